//! What is worked out from an earlier state, or from the cache, equals what is worked out afresh.

use std::fs;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use baton_core::board::Column;
use baton_core::items::{self, ItemFilter};
use baton_core::{
    Effort, Environment, Page, Project, check, overview, search, specs, stage_plans, timeline,
};
use baton_testkit::edits::{change, project_with_closed_passes};
use baton_testkit::files::*;
use baton_testkit::{Sandbox, eventually};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::{environment, open};

fn seen(project: &Project) -> Value {
    let (all, page) = (ItemFilter::default(), Page { offset: 0, limit: 100 });
    json!({
        "stage_plans": stage_plans::list(project),
        "cards": Column::ALL.map(|column| items::cards(project, &all, column, page)),
        "findings": check::all(project),
        "specs": specs::list(project, "", page),
    "counts": overview::project_outline(project).counts,
        "events": timeline::entries(project, &Default::default(), page).ok(),
        "found": (["w1", "shelf b-1", "é"].map(|query| search::matches(project, query, 100))),
    })
}

fn fresh(sandbox: &Sandbox) -> Value {
    let uncached = Environment { folders: Default::default(), ..environment(sandbox) };
    seen(&Project::open(&sandbox.root, uncached).unwrap())
}

fn with_own_cache(sandbox: &Sandbox) -> Project {
    let folders =
        baton_core::Folders { cache: Some(sandbox.beside("other-cache")), ..Default::default() };
    Project::open(&sandbox.root, Environment { folders, ..environment(sandbox) }).unwrap()
}

fn assert_same(own: &Value, fresh: &Value, when: &str) {
    for (part, expected) in fresh.as_object().unwrap() {
        assert_eq!(&own[part], expected, "{part} {when}");
    }
}

#[test]
fn after_any_edits_renames_and_checkouts_an_open_project_equals_a_fresh_one() {
    let seeds = std::env::var("INDEX_SEEDS").map_or(2, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let (sandbox, mut dice) = (project_with_closed_passes(), Rng::with_seed(seed));
        let (live, mut commits) = (open(&sandbox), vec![sandbox.head()]);
        for step in 0..45 {
            change(&sandbox, &mut dice, step, &mut commits);
            live.refresh();
            // Some snapshots are never looked at.
            if dice.u8(0..4) > 0 {
                let (fresh, when) = (fresh(&sandbox), format!("with seed {seed} at step {step}"));
                assert_same(&seen(&live), &fresh, &when);
                // It starts from what the last one cached, which may be several steps back.
                if dice.bool() {
                    assert_same(
                        &seen(&with_own_cache(&sandbox)),
                        &fresh,
                        &format!("cached, {when}"),
                    );
                }
            }
        }
    }
}

#[test]
fn so_do_a_watched_one_and_one_from_a_cache_that_is_cut_short_or_damaged() {
    let seed = std::env::var("INDEX_SEED").map_or(50, |seed| seed.parse().unwrap());
    let (sandbox, mut dice) = (project_with_closed_passes(), Rng::with_seed(seed));
    let live = Arc::new(with_own_cache(&sandbox));
    let (_watch, mut commits) = (live.watch(drop), vec![sandbox.head()]);
    for step in 0..30 {
        change(&sandbox, &mut dice, step, &mut commits);
        let (fresh, when) = (fresh(&sandbox), format!("at step {step}"));
        assert_same(&seen(&open(&sandbox)), &fresh, &when);
        eventually(&format!("the watched project follows {when}"), || seen(&live) == fresh);
        let caches =
            Vec::from_iter(sandbox.listing("../cache").into_keys().filter(|path| path.is_file()));
        let victim = &caches[dice.usize(..caches.len())];
        // SQLite may have just removed it, or have it mapped into memory.
        let Some(mut bytes) =
            fs::read(victim).ok().filter(|_| !victim.to_string_lossy().ends_with("-shm"))
        else {
            continue;
        };
        match dice.u8(0..4) {
            0 => bytes.truncate(dice.usize(..=bytes.len())),
            1 => bytes.fill(7),
            _ => continue,
        }
        let _ = fs::write(victim, bytes);
    }
}

/// A project of so many closed stage-plans and as many items of several other tools, beside the usual ones.
fn project_of(count: u32) -> Sandbox {
    let sandbox = project_with_closed_passes();
    for number in 100..100 + count {
        sandbox.write(&format!("stage-plan/SP-{number}-x.md"), stage_plan(number, "Old", "done"));
        sandbox.write(&format!("artifacts/SP-{number}/A-01-apply-log.md"), artifact(number));
        let task = format!("---\nid: TASK-{number}\ntitle: Old\nstatus: Done\n---\n");
        sandbox.write(&format!("backlog/tasks/task-{number} - x.md"), task);
        for folder in ["specs", "openspec/changes"] {
            sandbox.write(&format!("{folder}/{number}-x/tasks.md"), "- [ ] T001 Old\n");
        }
        sandbox.write(&format!(".planning/phases/{number}-x/{number}-01-PLAN.md"), "# Old\n");
    }
    let phases = (100..100 + count).map(|number| format!("### Phase {number}: X\n"));
    sandbox.write(".planning/ROADMAP.md", String::from_iter(phases));
    sandbox.commit_all("More work");
    sandbox
}

#[test]
fn an_edit_or_a_new_file_costs_an_open_project_the_same_whatever_its_size() {
    let [small, large] = [15, 60].map(|count| {
        let sandbox = project_of(count);
        let (live, (tell, changes)) = (Arc::new(open(&sandbox)), std::sync::mpsc::channel());
        let _watch = live.watch(move |paths| drop(tell.send(paths)));
        let paths = [
            "stage-plan/SP-100-x.md",
            "backlog/tasks/task-100 - x.md",
            "specs/100-x/tasks.md",
            "openspec/changes/100-x/tasks.md",
            ".planning/phases/100-x/100-01-PLAN.md",
        ];
        let write = |path: &str, text: String| {
            sandbox.write(path, text);
            while !changes.recv().unwrap().iter().any(|changed| changed == path) {}
            check::all(&live);
            live.effort()
        };
        let edit = |path: &str, new: &str| write(path, sandbox.read(path).replacen("Old", new, 1));
        // The watch looks at everything once, when it starts.
        let mut before = edit(paths[0], "Old one");
        let added = [
            "artifacts/SP-100/A-02-note.md",
            "specs/100-x/plan.md",
            "openspec/changes/100-x/design.md",
            ".planning/phases/100-x/100-01-SUMMARY.md",
        ];
        let efforts = paths.into_iter().map(|path| edit(path, "New"));
        let efforts =
            efforts.chain(added.into_iter().map(|path| write(path, "# Note\n".to_owned())));
        Vec::from_iter(efforts.map(|after| {
            let Effort { files_read, units_judged, .. } = std::mem::replace(&mut before, after);
            (after.files_read - files_read, after.units_judged - units_judged)
        }))
    });
    assert_eq!(small, large);
    assert!(small.iter().all(|(files, units)| *files == 1 && (1..25).contains(units)), "{small:?}");
}

#[test]
fn a_later_process_judges_only_the_passes_that_an_edit_reaches() {
    let sandbox = project_of(60);
    let effort = || {
        let project = open(&sandbox);
        stage_plans::list(&project);
        (project.effort().files_read, project.effort().units_judged)
    };
    assert!(effort().1 > 60);
    let (files, unsettled) = effort();
    assert!(files == 0 && unsettled < 5, "{files}, {unsettled}");
    sandbox.replace("stage-plan/SP-100-x.md", "Old", "New");
    assert_eq!(effort(), (1, unsettled + 9));
    assert_eq!(effort(), (0, unsettled));
}

#[test]
fn a_folder_of_many_files_is_listed_whole_and_in_order_before_and_after_some_go() {
    let (sandbox, mut numbers) = (Sandbox::repository(), Vec::from_iter(1..=1100));
    let path = |number: u32| format!("stage-plan/SP-{number:03}-x.md");
    for number in &numbers {
        sandbox.write(&path(*number), format!("# SP-{number:03} — X\n\n**Status:** planned\n"));
    }
    let listed =
        || Vec::from_iter(stage_plans::list(&open(&sandbox)).iter().map(|card| card.id.number));
    assert_eq!(listed(), numbers);
    numbers
        .extract_if(.., |number| *number % 100 == 0)
        .for_each(|number| sandbox.remove(&path(number)));
    assert_eq!(listed(), numbers);
}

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
    let _watch = live.watch(move |paths| drop(tell.send(paths)));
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

#[test]
fn a_summary_that_is_edited_and_put_back_leaves_its_phase_verified() {
    let (sandbox, summary) =
        (project_with_closed_passes(), ".planning/phases/01-x/01-01-SUMMARY.md");
    sandbox.write(".planning/phases/01-x/01-VERIFICATION.md", "---\nstatus: passed\n---\n");
    sandbox.commit_all("Verify");
    let write = |text: &str| {
        sandbox.write(summary, text);
        let later = SystemTime::now() + Duration::from_secs(60);
        fs::File::options()
            .write(true)
            .open(sandbox.path(summary))
            .unwrap()
            .set_modified(later)
            .unwrap();
    };
    let is_stale = || {
        let findings = check::all(&open(&sandbox)).findings;
        findings.iter().any(|one| one.message.contains("changed since it was verified"))
    };
    let [edit, put_back] = [("# New\n", true), ("# Old\n", false)].map(|(text, expected)| {
        move || {
            write(text);
            assert_eq!(is_stale(), expected);
        }
    });
    assert_follows(&sandbox, open, &[&edit, &put_back, &edit]);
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

#[test]
fn neither_gits_index_nor_a_replaced_commit_changes_what_was_edited_after_a_close() {
    let (sandbox, log) = (project_with_closed_passes(), "artifacts/SP-005/A-01-apply-log.md");
    let is_edited = || {
        let findings = check::all(&open(&sandbox)).findings;
        findings.iter().any(|one| one.rule == "sp-edited-after-close" && one.path == log)
    };
    sandbox.git(&["rm", "--quiet", "--cached", log]);
    assert!(!is_edited());
    sandbox.write(log, sandbox.read(log) + "\nMore.\n");
    sandbox.commit_all("Edit it");
    sandbox.git(&["replace", "--graft", "HEAD"]);
    assert!(is_edited());
}
