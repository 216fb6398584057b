#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod change;
mod index;
mod watch;
