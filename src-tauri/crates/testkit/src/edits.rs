//! Seeded changes to a project of several conventions, for comparing what is kept with a fresh reading.

use std::fs;

use fastrand::Rng;

use crate::Sandbox;
use crate::files::{artifact, stage_plan};

const MOST_PASSES: u32 = 14;

/// Whether it finds something to act on is part of the chance.
pub fn change(sandbox: &Sandbox, dice: &mut Rng, step: usize, commits: &mut Vec<String>) {
    let (number, other) = (dice.u32(1..MOST_PASSES), dice.u32(1..MOST_PASSES));
    let [own, renamed] = [number, other].map(|number| format!("stage-plan/SP-{number:03}-x.md"));
    let [folder, moved] = [number, other].map(|number| format!("artifacts/SP-{number:03}"));
    let log = format!("{folder}/A-01-apply-log.md");
    let plan = |status: &str| stage_plan(number, &format!("w{step}"), status);
    match dice.u8(0..41) {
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
        25 => sandbox.write(&log, artifact(number).replace("**Parent:** SP-", "**Parent:** SP-1")),
        26 => sandbox.write(
            &format!("stage-plan/SP-1{number:03}-x.md"),
            stage_plan(1000 + number, "Late", "done"),
        ),
        27 | 28 => {
            let ticks = ["[ ]", "[x]"].map(|mark| format!("- {mark} T00{step} Count w{step}\n"));
            let folder = ["specs/001-", ".kiro/specs/", "openspec/changes/"][step % 3];
            sandbox.write(
                &format!("{folder}shelf-{}/tasks.md", number % 2),
                ticks[other as usize % 2..].concat(),
            );
        }
        29 | 30 => sandbox.write(
            &format!("backlog/tasks/task-{} - x.md", number % 3),
            format!(
                "---\nid: TASK-{}\ntitle: w{step}\nstatus: To Do\nordinal: {}\n---\n",
                number % 3,
                other % 3
            ),
        ),
        31 => sandbox.write(
            "specs/001-shelf-0/spec.md",
            format!("# w{step}\n\n- **FR-00{}**: It MUST count.\n", other % 3),
        ),
        32 => {
            let level = ["off", "error"][step % 2];
            sandbox.write(
                ".baton/config.json",
                format!(r#"{{"rules": {{"reference-unknown": "{level}"}}}}"#),
            );
        }
        33 => sandbox
            .write("plans/PLAN-v2.md", sandbox.read("plans/PLAN-v2.md").replacen("S-0", "S-1", 1)),
        34..37 => {
            let (name, text) = [
                ("01-PLAN", format!("<objective>\nw{step}\n</objective>\n")),
                ("01-SUMMARY", format!("---\nstatus: {}\n---\n", ["done", "blocked"][step % 2])),
                (
                    "VERIFICATION",
                    format!("---\nstatus: {}\n---\n", ["passed", "gaps_found"][step % 2]),
                ),
            ][other as usize % 3]
                .clone();
            sandbox.write(&phase_file(1 + number % 2, name), text);
        }
        37 => sandbox.write(".planning/ROADMAP.md", roadmap(1 + other % 3)),
        38 => {
            let empty = sandbox.path("openspec/changes/idea");
            let _ = fs::remove_dir(&empty).or_else(|_| fs::create_dir(&empty));
        }
        _ => {
            let earlier = &commits[dice.usize(..commits.len())];
            sandbox.git(&["checkout", "--quiet", "--force", "-B", "main", earlier]);
        }
    }
}

pub fn project_with_closed_passes() -> Sandbox {
    let sandbox = Sandbox::project();
    for number in 4..MOST_PASSES - 2 {
        sandbox
            .write(&format!("stage-plan/SP-{number:03}-x.md"), stage_plan(number, "Old", "done"));
        sandbox.write(&format!("artifacts/SP-{number:03}/A-01-apply-log.md"), artifact(number));
    }
    sandbox.write("backlog/config.yml", "project_name: shelves\n");
    for number in 0..3 {
        let task = format!("---\nid: TASK-{number}\ntitle: Old\nstatus: To Do\n---\n");
        sandbox.write(&format!("backlog/tasks/task-{number} - x.md"), task);
    }
    for folder in ["specs/001-", ".kiro/specs/", "openspec/changes/"] {
        for number in 0..2 {
            sandbox.write(&format!("{folder}shelf-{number}/tasks.md"), "- [ ] T001 Count\n");
        }
    }
    sandbox.write(".planning/ROADMAP.md", roadmap(2));
    for (number, name) in [(1, "01-PLAN"), (1, "01-SUMMARY"), (1, "VERIFICATION"), (2, "01-PLAN")] {
        sandbox.write(&phase_file(number, name), "# Old\n");
    }
    sandbox.commit_all("Earlier work");
    sandbox
}

/// GSD's, with two phases, of which the first is ticked. The second may repeat its number.
fn roadmap(second: u32) -> String {
    format!("- [x] **Phase 1: Count**\n\n### Phase 1: Count\n\n### Phase {second}: Pack\n")
}

fn phase_file(number: u32, name: &str) -> String {
    format!(".planning/phases/0{number}-x/0{number}-{name}.md")
}
