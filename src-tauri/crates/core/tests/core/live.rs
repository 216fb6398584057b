//! An open project follows the disk.

use std::fs;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use baton_core::stage_plans::{self, CloseRequest};
use baton_core::{Mode, Project, Watch, documents, overview};
use baton_testkit::files::*;
use baton_testkit::{Sandbox, eventually};

use crate::{close, columns, open};

fn watched(sandbox: &Sandbox) -> (Arc<Project>, Receiver<Vec<String>>, Watch) {
    let project = Arc::new(open(sandbox));
    let (sender, events) = channel();
    let watch = project.watch(move |paths| drop(sender.send(paths)));
    (project, events, watch)
}

fn artifact_titles(project: &Project) -> Vec<String> {
    stage_plans::show(project, "SP-003")
        .unwrap()
        .artifacts
        .into_iter()
        .map(|file| file.title)
        .collect()
}

#[test]
fn new_folders_and_files_replaced_by_rename_are_seen() {
    let sandbox = Sandbox::project();
    sandbox.remove("artifacts");
    let (project, _events, _watch) = watched(&sandbox);
    for round in 0..2 {
        sandbox.write("artifacts/SP-003/deep/A-01.md", "# First");
        eventually("the new file is seen", || artifact_titles(&project) == ["First"]);
        for version in 0..4 {
            let title = format!("Version {round}.{version}");
            sandbox.write("artifacts/SP-003/deep/A-01.md.tmp", format!("# {title}"));
            fs::rename(
                sandbox.path("artifacts/SP-003/deep/A-01.md.tmp"),
                sandbox.path("artifacts/SP-003/deep/A-01.md"),
            )
            .unwrap();
            eventually("the replacement is seen", || artifact_titles(&project) == [title.as_str()]);
        }
        sandbox.remove("artifacts");
        eventually("the removal is seen", || artifact_titles(&project).is_empty());
    }
    sandbox.write("workspace/blockers/domain/new.md", "# Why?");
    eventually("the question is seen", || {
        overview::overview(&project)
            .needs_you
            .iter()
            .any(|need| matches!(need, overview::Need::Question { .. }))
    });
}

#[test]
fn after_its_own_write_it_falls_silent() {
    let sandbox = Sandbox::project();
    let (project, events, _watch) = watched(&sandbox);
    stage_plans::close(&project, "SP-002", &CloseRequest::default(), Mode::Save).unwrap();
    let mut announced = Vec::new();
    eventually("the write is announced", || {
        announced.extend(events.try_iter().flatten());
        announced.contains(&READY.to_owned())
    });
    while events.recv_timeout(Duration::from_secs(1)).is_ok() {}

    // All that the window does in answer to an event.
    let _ = (
        overview::overview(&project),
        baton_core::access::access(&project),
        documents::view(&project, READY),
    );
    project.refresh();
    assert!(events.recv_timeout(Duration::from_secs(1)).is_err());
}

#[test]
fn a_reset_or_a_branch_switch_shows_what_is_on_disk() {
    let sandbox = Sandbox::project();
    let (project, _events, _watch) = watched(&sandbox);
    let expect = |second: &str, count: usize| {
        let is_right = |columns: Vec<String>| {
            columns.len() == count && columns.get(1).is_some_and(|card| card == second)
        };
        eventually("the open project follows", || is_right(columns(&project)));
        assert!(is_right(columns(&open(&sandbox))), "and so does one that was closed");
    };
    close(&sandbox, "SP-002").unwrap();
    expect("SP-002 Done", 3);
    sandbox.git(&["reset", "--quiet", "--hard", "HEAD~"]);
    expect("SP-002 Review", 3);
    sandbox.git(&["switch", "--quiet", "--create", "small"]);
    sandbox.remove(READY);
    sandbox.commit_all("Drop one");
    expect("SP-003 UpNext", 2);
    sandbox.git(&["switch", "--quiet", "main"]);
    expect("SP-002 Review", 3);
}

#[test]
fn a_switch_that_changes_no_file_is_announced_too() {
    let sandbox = Sandbox::project();
    let (project, events, _watch) = watched(&sandbox);
    sandbox.git(&["switch", "--quiet", "--create", "other"]);
    assert_eq!(events.recv_timeout(Duration::from_secs(30)), Ok(Vec::new()));
    assert_eq!(overview::summary(&project).branch.as_deref(), Some("other"));
}
