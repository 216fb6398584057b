//! A watched project announces each change that shows anywhere, and then equals a fresh one.

use std::fs;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use baton_core::{Project, branches, check};
use baton_testkit::edits::project_with_closed_passes;
use baton_testkit::files::*;
use baton_testkit::{Sandbox, eventually};

use crate::incremental::seen;
use crate::{environment, open};

const SUMMARY: &str = ".planning/phases/01-x/01-01-SUMMARY.md";
const REPORT: &str = ".planning/phases/01-x/01-VERIFICATION.md";

#[test]
fn a_watched_project_hears_of_an_output_outside_its_folders() {
    let sandbox = project_with_closed_passes();
    sandbox.replace("stage-plan/SP-005-x.md", "## Outputs\n", "## Outputs\n\n- `site/new/x.txt`\n");
    let (live, (tell, changes)) = (Arc::new(open(&sandbox)), std::sync::mpsc::channel());
    let _watch = live.watch(move |paths| drop(tell.send(paths)));
    let is_missing = || check::all(&live).findings.iter().any(|one| one.message.contains("x.txt"));
    assert!(is_missing());
    sandbox.write("site/new/x.txt", "here");
    eventually("the output is found", || !is_missing());
    eventually("that is announced", || changes.try_recv().is_ok());
    sandbox.remove("site/new/x.txt");
    eventually("the output is missed", is_missing);
}

/// Makes each change while the project is watched. It must be announced, and alter what a fresh reading shows.
fn assert_follows(sandbox: &Sandbox, open: impl Fn(&Sandbox) -> Project, changes: &[&dyn Fn()]) {
    let (live, (tell, announced)) = (Arc::new(open(sandbox)), std::sync::mpsc::channel());
    let _watch = branches::watch(&live, move |changed| _ = tell.send(changed));
    // The watch looks at everything once, when it starts.
    sandbox.replace(PLANNED, "is dusty", "is clean");
    eventually("the watch has started", || announced.try_recv().is_ok());
    for (number, change) in changes.iter().enumerate() {
        let before = seen(&live);
        announced.try_iter().for_each(drop);
        change();
        let fresh = seen(&open(sandbox));
        assert_ne!(before, fresh, "change {number} shows nowhere");
        eventually(&format!("change {number} is followed"), || seen(&live) == fresh);
        eventually(&format!("change {number} is announced"), || announced.try_recv().is_ok());
    }
}

#[test]
fn a_watched_project_follows_hidden_settings_and_the_code_that_a_verification_covers() {
    let (sandbox, change) = (project_with_closed_passes(), "openspec/changes/shelf-0");
    sandbox.write("openspec/schemas/own/schema.yaml", "apply:\n  tracks: todo.md\n");
    sandbox.write(&format!("{change}/todo.md"), "- [x] One\n- [x] Two\n");
    sandbox.write("src/a.js", "one");
    let digest =
        baton_core::formats::gsd::covered_digest([("src/a.js", b"one".to_vec())].into_iter());
    let report = format!(
        "---\nstatus: passed\ncovered_files: [src/a.js]\ncovered_digest: \"{digest}\"\n---\n"
    );
    sandbox.write(".planning/phases/01-x/01-VERIFICATION.md", report);
    sandbox.commit_all("Verify");
    let settings = format!("{change}/.openspec.yaml");
    assert_follows(
        &sandbox,
        open,
        &[
            &|| sandbox.write(&settings, "schema: own\n"),
            &|| sandbox.remove(&settings),
            &|| sandbox.write("src/a.js", "other"),
            &|| sandbox.write("src/a.js", "one"),
            &|| fs::remove_dir_all(sandbox.path("src")).unwrap(),
        ],
    );
}

#[test]
fn a_watched_project_follows_the_files_that_come_and_go_in_an_items_folder() {
    let sandbox = project_with_closed_passes();
    let write = |path: &str| sandbox.write(path, "# Feature Specification: Shelves\n");
    let (spec, bug) = ("specs/001-shelf-0/spec.md", ".kiro/specs/shelf-0/bugfix.md");
    let (proposal, plan) =
        ("openspec/changes/shelf-0/proposal.md", ".planning/phases/02-x/02-01-PLAN.md");
    assert_follows(
        &sandbox,
        open,
        &[
            &|| write(spec),
            &|| write(bug),
            &|| write(proposal),
            &|| write(".planning/phases/02-x/02-01-SUMMARY.md"),
            &|| write(".planning/phases/02-a/02-CONTEXT.md"),
            &|| sandbox.remove(".planning/phases/02-a/02-CONTEXT.md"),
            &|| write("backlog/tasks/task-1 - twin.md"),
            &|| [spec, bug, proposal, plan].into_iter().for_each(|path| sandbox.remove(path)),
            &|| sandbox.remove(".planning/phases/02-x/02-01-SUMMARY.md"),
        ],
    );
}

fn with_a_verified_phase() -> Sandbox {
    let sandbox = project_with_closed_passes();
    sandbox.write(REPORT, "---\nstatus: passed\n---\n");
    sandbox.commit_all("Verify");
    sandbox
}

fn touch(sandbox: &Sandbox, path: &str, minutes_ahead: u64) {
    let file = fs::File::options().write(true).open(sandbox.path(path)).unwrap();
    file.set_modified(SystemTime::now() + Duration::from_mins(minutes_ahead)).unwrap();
}

fn is_stale(sandbox: &Sandbox) -> bool {
    let findings = check::all(&open(sandbox)).findings;
    findings.iter().any(|one| one.message.contains("changed since it was verified"))
}

#[test]
fn a_summary_that_is_edited_and_put_back_leaves_its_phase_verified() {
    let sandbox = &with_a_verified_phase();
    let [edit, put_back] = [("# New\n", true), ("# Old\n", false)].map(|(text, expected)| {
        move || {
            sandbox.write(SUMMARY, text);
            touch(sandbox, SUMMARY, 1);
            assert_eq!(is_stale(sandbox), expected);
        }
    });
    assert_follows(sandbox, open, &[&edit, &put_back, &edit]);
}

#[test]
fn a_watched_project_follows_a_verdict_that_only_a_files_time_changes() {
    let sandbox = with_a_verified_phase();
    sandbox.write(SUMMARY, "# New\n");
    sandbox.write(REPORT, "---\nstatus: passed\n---\nAgain\n");
    assert_follows(
        &sandbox,
        open,
        &[&|| touch(&sandbox, SUMMARY, 1), &|| touch(&sandbox, REPORT, 2)],
    );
}

#[test]
fn a_replaced_commit_does_not_make_a_verification_current_again() {
    let sandbox = with_a_verified_phase();
    sandbox.write(SUMMARY, "# New\n");
    let mut commit = sandbox.command("git");
    commit.args(["commit", "--quiet", "--all", "--message", "Later"]);
    assert!(commit.env("GIT_COMMITTER_DATE", "2090-01-01T00:00:00Z").status().unwrap().success());
    sandbox.git(&["replace", "--graft", "HEAD"]);
    assert!(is_stale(&sandbox));
}

#[test]
fn a_watched_project_follows_a_worktree_to_another_branch_and_another_folder() {
    let (sandbox, tasks) = (project_with_closed_passes(), "specs/001-shelf-0/tasks.md");
    let (side, moved) = (sandbox.worktree("side"), sandbox.beside("moved"));
    side.write(tasks, "- [ ] T001 Count\n- [ ] T002 Pack\n");
    side.git(&["branch", "spare"]);
    let places = [&side.root, &moved].map(|path| path.to_str().unwrap());
    let git = |arguments: &[&str]| drop(side.git(arguments));
    let move_and_edit = || {
        sandbox.git(&["worktree", "move", places[0], places[1]]);
        fs::write(moved.join(tasks), "- [x] T001 Count\n- [ ] T002 Pack\n").unwrap();
    };
    assert_follows(
        &sandbox,
        open,
        &[
            &|| git(&["switch", "--quiet", "spare"]),
            &|| git(&["switch", "--quiet", "--detach"]),
            &move_and_edit,
            &|| fs::write(moved.join(tasks), "- [ ] T003 Weigh\n").unwrap(),
        ],
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_watched_project_reports_a_name_that_clashes_until_one_of_the_two_goes() {
    let sandbox = project_with_closed_passes();
    let (own, twin) = ("artifacts/SP-001/rows/a.txt", "artifacts/SP-001/Rows/b.txt");
    sandbox.write(own, "");
    assert_follows(&sandbox, open, &[&|| sandbox.write(twin, ""), &|| sandbox.remove(own)]);
}

#[cfg(unix)]
#[test]
fn a_watched_project_follows_the_targets_of_its_links() {
    let sandbox = project_with_closed_passes();
    let targets = ["docs/a.md", "plans/b.txt"];
    for (target, number) in targets.iter().zip(20..) {
        sandbox.write(target, stage_plan(number, "Old", "planned"));
        let link = sandbox.path(&format!("stage-plan/SP-0{number}-x.md"));
        std::os::unix::fs::symlink(format!("../{target}"), link).unwrap();
    }
    let edit = |at: usize| sandbox.replace(targets[at], "Old", "New");
    assert_follows(&sandbox, open, &[&|| edit(0), &|| edit(1)]);
}

#[test]
fn a_watched_project_withholds_from_visitors_what_git_ignores_by_now() {
    let sandbox = project_with_closed_passes();
    sandbox.write("stage-plan/SP-020-x.md", stage_plan(20, "w1", "planned"));
    sandbox.write(".git/info/exclude", "");
    let for_visitors =
        |own: &Sandbox| Project::open_for_visitors(&own.root, environment(own)).unwrap();
    assert_follows(
        &sandbox,
        for_visitors,
        &[
            &|| sandbox.write(".gitignore", "SP-020*\n"),
            &|| sandbox.write(".gitignore", "other\n"),
            &|| sandbox.write(".git/info/exclude", "SP-020*\n"),
        ],
    );
}
