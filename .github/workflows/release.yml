# A tag such as v0.1.0 builds the three installers and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  installer:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Debian 12 is the oldest system that has git 2.39, so its package runs on the most.
          - { system: ubuntu-latest, container: "rust:1.95-bookworm", installer: deb/*.deb }
          - { system: macos-latest, installer: pkg/*.pkg }
          - { system: windows-latest, installer: nsis/*.exe }
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup default 1.95.0
      - run: scripts/package
      - if: matrix.container
        run: apt-get install --yes ./target/release/bundle/deb/*.deb && baton --version
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.system }}
          path: target/release/bundle/${{ matrix.installer }}
          if-no-files-found: error

  draft:
    needs: installer
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: installers
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" installers/* --draft --generate-notes --verify-tag
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
