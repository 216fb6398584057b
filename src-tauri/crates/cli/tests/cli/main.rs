#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod actions;
mod agent;
mod agents;
mod approvals;
mod approvers;
mod branches;
mod client_report;
mod code;
mod contract;
mod conventions;
mod corpus;
mod coverage;
mod crashes;
mod decision_forms;
mod editing;
mod evidence;
mod export;
mod faults;
mod format_1;
mod git_setups;
mod hooks;
mod inbox;
mod inbox_database;
mod index;
mod leases;
mod limits;
mod memory;
mod method;
mod policy;
mod released;
mod runs;
mod saved_as;
mod sharing;
mod specs;
mod sprints;
mod steps;
mod sync;
mod systems;
mod team;
mod test_runs;
mod text;
mod undo;
mod words;

use std::process::Command;

use baton_testkit::Sandbox;
use serde_json::Value;

const BATON: &str = env!("CARGO_BIN_EXE_baton");
const NOW: &str = "2026-05-04T11:00Z";

fn baton(sandbox: &Sandbox, args: &[&str]) -> Command {
    let mut command = sandbox.command(BATON);
    command.env("BATON_NOW", NOW).args(args);
    command
}

/// The exit code and the one object on standard output.
fn json(sandbox: &Sandbox, args: &[&str]) -> (i32, Value) {
    json_of(baton(sandbox, args))
}

fn json_of(mut command: Command) -> (i32, Value) {
    if !command.get_args().any(|argument| argument == "--json") {
        command.arg("--json");
    }
    let output = command.output().unwrap();
    (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap())
}

/// The exit code and the error's code.
fn failure(sandbox: &Sandbox, args: &[&str]) -> (i32, String) {
    let (exit, json) = json(sandbox, args);
    assert!(
        ["message", "hint"]
            .iter()
            .all(|key| json["error"][key].as_str().is_some_and(|text| !text.is_empty())),
        "{json}"
    );
    (exit, json["error"]["code"].as_str().unwrap().to_owned())
}
