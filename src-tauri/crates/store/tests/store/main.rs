#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod change;
mod history;
mod index;
mod text;
mod units;
mod watch;
