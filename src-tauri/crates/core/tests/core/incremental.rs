//! What is worked out from an earlier state, or from the cache, equals what is worked out afresh.

use std::fs;
use std::sync::Arc;

use baton_core::board::Column;
use baton_core::items::{self, ItemFilter};
use baton_core::{Environment, Page, Project, check, overview, search, stage_plans, timeline};
use baton_testkit::files::*;
use baton_testkit::{Sandbox, eventually};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::{environment, open};

const MOST_PASSES: u32 = 14;

fn seen(project: &Project) -> Value {
    let (all, page) = (ItemFilter::default(), Page { offset: 0, limit: 100 });
    json!({
        "stage_plans": stage_plans::list(project),
        "cards": Column::ALL.map(|column| items::cards(project, &all, column, page)),
        "findings": check::all(project),
        "counts": overview::project_outline(project).counts,
        "events": timeline::entries(project, &Default::default(), page).ok(),
        "found": (["w1", "shelf b-1", "é"].map(|query| search::matches(project, query, 100))),
    })
}

fn fresh(sandbox: &Sandbox) -> Value {
    let uncached = Environment { folders: Default::default(), ..environment(sandbox) };
    seen(&Project::open(&sandbox.root, uncached).unwrap())
}

/// Whether it finds something to act on is part of the chance.
fn change(sandbox: &Sandbox, dice: &mut Rng, step: usize, commits: &mut Vec<String>) {
    let (number, other) = (dice.u32(1..MOST_PASSES), dice.u32(1..MOST_PASSES));
    let [own, renamed] = [number, other].map(|number| format!("stage-plan/SP-{number:03}-x.md"));
    let [folder, moved] = [number, other].map(|number| format!("artifacts/SP-{number:03}"));
    let log = format!("{folder}/A-01-apply-log.md");
    let plan = |status: &str| stage_plan(number, &format!("w{step}"), status);
    match dice.u8(0..26) {
        0..4 => sandbox.write(&own, plan(["done", "done", "open", "planned"][step % 4])),
        4 => sandbox.write(&own, plan(&format!("done\n**Prev:** SP-{other:03}"))),
        5 => sandbox.write(&own, plan("done") + &format!("- Goes on from SP-{other:03}, café.\n")),
        6 | 7 => sandbox.write(&log, artifact(number)),
        8 | 9 => sandbox.write(&log, artifact(other).replace("4 | drop", "5 | drop")),
        10 => {
            sandbox.write(&log, artifact(number) + &format!("\nSee `{moved}/A-01-apply-log.md`.\n"))
        }
        11 => sandbox.write(&format!("{folder}/rows.csv"), format!("id,bucket\nB-{other}1,keep\n")),
        12 => sandbox.write(&log, b"# Caf\xE9\n<<<<<<< ours\n".split_at(7 + 13 * (step % 2)).0),
        13 => drop(fs::rename(sandbox.path(&own), sandbox.path(&renamed))),
        14 => drop(fs::rename(sandbox.path(&folder), sandbox.path(&moved))),
        15 => drop(fs::remove_file(sandbox.path(&log))),
        16 => sandbox.write(
            "workspace/blockers/domain/why.md",
            format!("# Why?\n\n**Status:** open\n**Blocks:** SP-{number:03}\n"),
        ),
        17 | 18 => sandbox.write(
            &format!("backlog/tasks/task-{} - x.md", number % 3),
            format!(
                "---\nid: TASK-{}\ntitle: w{step}\nstatus: {}\ndependencies: [TASK-{}]\n---\n",
                number % 3,
                ["To Do", "Done"][step % 2],
                other % 3
            ),
        ),
        19 => sandbox.write(".gitignore", if step.is_multiple_of(2) { "*.csv" } else { "" }),
        20..25 => {
            sandbox.write("step", step.to_string());
            sandbox.commit_all("Work");
            commits.push(sandbox.head());
        }
        _ => {
            let earlier = &commits[dice.usize(..commits.len())];
            sandbox.git(&["checkout", "--quiet", "--force", "-B", "main", earlier]);
        }
    }
}

fn project_with_closed_passes() -> Sandbox {
    let sandbox = Sandbox::project();
    for number in 4..MOST_PASSES - 2 {
        sandbox
            .write(&format!("stage-plan/SP-{number:03}-x.md"), stage_plan(number, "Old", "done"));
        sandbox.write(&format!("artifacts/SP-{number:03}/A-01-apply-log.md"), artifact(number));
    }
    sandbox.write("backlog/config.yml", "project_name: shelves\n");
    sandbox.commit_all("Earlier work");
    sandbox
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
                assert_same(
                    &seen(&live),
                    &fresh(&sandbox),
                    &format!("with seed {seed} at step {step}"),
                );
            }
        }
    }
}

#[test]
fn so_do_a_watched_one_and_one_from_a_cache_that_is_cut_short_or_damaged() {
    let (sandbox, mut dice) = (project_with_closed_passes(), Rng::with_seed(50));
    let own_cache =
        baton_core::Folders { cache: Some(sandbox.beside("other-cache")), ..Default::default() };
    let live = Arc::new(
        Project::open(&sandbox.root, Environment { folders: own_cache, ..environment(&sandbox) })
            .unwrap(),
    );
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
