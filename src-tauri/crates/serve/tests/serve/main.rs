#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod approvals;
mod front_door;
mod host;
mod notifications;
mod roles;
mod secrets;
mod signing_in;
mod writes;

use baton_core::Project;
use baton_testkit::Sandbox;
use serde_json::{Value, json};

use crate::host::{Host, environment};

const SERVER: &str = env!("CARGO_BIN_EXE_baton-serve");

fn serve(sandbox: &Sandbox) -> Host {
    Host::start(SERVER, sandbox, json!({ "listen": "0" }))
}

/// As its owner has it.
fn open(sandbox: &Sandbox) -> Project {
    Project::open(&sandbox.root, environment(sandbox)).unwrap()
}

fn question(title: &str) -> Value {
    json!({ "blocker": { "title": title, "blocks": [], "is_for_agents": false } })
}
