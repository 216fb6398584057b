//! What is worked out from an earlier state, or from the cache, equals what is worked out afresh.

use std::fs;
use std::sync::Arc;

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

pub fn seen(project: &Project) -> Value {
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
