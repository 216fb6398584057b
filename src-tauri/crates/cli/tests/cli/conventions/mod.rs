//! Projects that other tools keep, opened as they are.

mod any;
mod backlog_md;
mod backlog_md_itself;
mod beads;
mod gsd;
mod kiro;
mod openspec;
mod spec_kit;
mod task_master;
mod task_master_itself;

use std::path::Path;
use std::process::Command;

use baton_testkit::Sandbox;
use serde_json::Value;

use crate::team::Team;

fn project(files: &[(&str, &str)]) -> Team {
    let team = Team(Sandbox::repository());
    files.iter().for_each(|(path, text)| team.write(path, text));
    team.commit_all("Begin");
    team
}

/// Each item as `ID column done/total`.
fn board(team: &Team) -> Vec<String> {
    let line = |item: &Value| {
        let [id, column] = ["id", "column"].map(|key| item[key].as_str().unwrap());
        format!("{id} {column} {}/{}", item["tasks"]["done"], item["tasks"]["total"])
    };
    team.ok("item list")["items"].as_array().unwrap().iter().map(line).collect()
}

/// Each finding of an answer as `rule line`.
fn findings(answer: &Value) -> Vec<String> {
    let line = |one: &Value| format!("{} {}", one["rule"].as_str().unwrap(), one["line"]);
    answer["findings"].as_array().unwrap().iter().map(line).collect()
}

/// Each turn of `item order` as `ID state`.
fn order(team: &Team, key: &str) -> Vec<String> {
    let line = |turn: &Value| ["id", "state"].map(|key| turn[key].as_str().unwrap()).join(" ");
    team.ok(&format!("item order {key}"))["turns"].as_array().unwrap().iter().map(line).collect()
}

/// The lines that the last commit removed from a file and added to it.
fn changed(team: &Team, path: &str) -> Vec<String> {
    let patch = team.git(&["show", "--format=", "--unified=0", "--", path]);
    let lines = patch.lines().skip_while(|line| !line.starts_with("@@"));
    lines.filter(|line| line.starts_with(['+', '-'])).map(str::to_owned).collect()
}

/// Another tool, as the scripts install it, with its telemetry and updates off.
fn tool(team: &Team, name: &str, line: &str) -> Command {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..");
    let program = root.join(format!("target/peers/{name}/node_modules/.bin/{name}"));
    assert!(program.exists(), "{name} is not installed; the scripts in scripts/ install it");
    let mut command = team.command(program);
    command.envs([
        ("DO_NOT_TRACK", "1"),
        ("TASKMASTER_SKIP_AUTO_UPDATE", "1"),
        ("OPENSPEC_TELEMETRY", "0"),
    ]);
    command.args(shlex::split(line).unwrap());
    command
}

#[track_caller]
fn output_of(mut command: Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}
