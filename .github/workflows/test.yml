# Lints and tests on all three systems. Only Linux has the WebDriver that the tests of the window need.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  CARGO_INCREMENTAL: "0"

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup component add clippy rustfmt
      - run: scripts/lint
      - run: scripts/test

  others:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install 1.95.0 --component clippy && rustup default 1.95.0
      - run: npm --prefix ui ci && npm --prefix ui run build
      - run: npm --prefix ui run lint && npm --prefix ui test
      - run: cargo clippy --locked --workspace --all-targets -- --deny warnings
      - run: cargo test --locked --no-fail-fast --package=baton-{windows,formats,store,core,cli}
