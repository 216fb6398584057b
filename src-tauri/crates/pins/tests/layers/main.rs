//! Imports point one way, as docs/architecture.md draws them.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod imports;
mod modules;
mod packages;
mod page;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../..");
