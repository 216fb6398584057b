#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod authoring;
mod board;
mod close;
mod documents;
mod finding;
mod following;
mod incremental;
mod live;
mod notify;
mod overview;
mod plans;
mod reviews;
mod rules;
mod rules_over_time;
mod shown;
mod undo;

use baton_core::stage_plans::{self, CloseRequest, Moved};
use baton_core::{Environment, Folders, Mode, Project, Result};
use baton_testkit::Sandbox;

fn environment(sandbox: &Sandbox) -> Environment {
    let folders = Folders {
        cache: Some(sandbox.beside("cache")),
        config: Some(sandbox.beside("config")),
        data: None,
        home: Some(sandbox.beside("home")),
    };
    Environment { folders, now: "2026-05-04T11:00Z".parse().ok(), ..Environment::default() }
}

fn open(sandbox: &Sandbox) -> Project {
    Project::open(&sandbox.root, environment(sandbox)).unwrap()
}

fn close(sandbox: &Sandbox, target: &str) -> Result<Moved> {
    stage_plans::close(&open(sandbox), target, &CloseRequest::default(), Mode::Save)
}

/// Each card as `SP-001 Done`.
fn columns(project: &Project) -> Vec<String> {
    stage_plans::list(project).iter().map(|card| format!("{} {:?}", card.id, card.column)).collect()
}

/// Each finding as `Error verify-mismatch path:line`.
fn findings(sandbox: &Sandbox) -> Vec<String> {
    let findings = baton_core::rules::check(&open(sandbox)).findings;
    findings
        .iter()
        .map(|found| {
            format!("{:?} {} {}:{}", found.level, found.rule.name(), found.path, found.line)
        })
        .collect()
}

/// The lines that the last commit removed from and added to a file.
fn changed_lines(sandbox: &Sandbox, path: &str) -> Vec<String> {
    let diff = sandbox.git(&["show", "--format=", "--unified=0", "--", path]);
    diff.lines().skip(4).filter(|line| line.starts_with(['+', '-'])).map(str::to_owned).collect()
}
