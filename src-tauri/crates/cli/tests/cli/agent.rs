//! An agent's whole way through a project, and its waits and races.

use std::process::{Child, Stdio};

use baton_testkit::Sandbox;
use baton_testkit::files::*;
use serde_json::{Value, json};

use crate::contract::{assert_holds, check};
use crate::{baton, failure, json};

fn in_background(sandbox: &Sandbox, args: &[&str]) -> Child {
    baton(sandbox, args).arg("--json").stdout(Stdio::piped()).spawn().unwrap()
}

fn answer(child: Child) -> Value {
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn from_an_empty_folder_to_the_goal() {
    let sandbox = Sandbox::empty();
    let init = ["init", "project", "--goal", "Sort 10 books"];
    assert_eq!(failure(&sandbox, &init), (2, "no-identity".into()));
    assert!(!sandbox.root.exists());
    std::fs::create_dir(sandbox.beside("home")).unwrap();
    std::fs::write(
        sandbox.beside("home/.gitconfig"),
        "[user]\nname = Ana\nemail = ana@example.org\n",
    )
    .unwrap();
    check(&sandbox, &init, 0, json!({ "id": "PLAN-v1" }));

    let new = [
        "sp",
        "new",
        "--title",
        "Sort",
        "--stage",
        "S-01",
        "--scope",
        "attic",
        "--context",
        "Ten books.",
        "--time-box",
        "90m",
    ];
    check(&sandbox, &new, 0, json!({ "id": "SP-001", "path": "stage-plan/SP-001-sort.md" }));
    check(&sandbox, &["sp", "start", "SP-001"], 0, json!({}));
    let path = "artifacts/SP-001/A-01-log.md";
    check(
        &sandbox,
        &["artifact", "new", "SP-001", "--title", "Log", "--lens", "apply-log"],
        0,
        json!({ "path": path }),
    );
    sandbox.write(path, artifact(1).replace("Total items: 4", "Processed 4 of 10"));
    check(
        &sandbox,
        &["artifact", "draw", path, "-n", "1"],
        0,
        json!({ "path": path, "rows": [{ "id": "B-13", "cells": { "Bucket": "keep" } }] }),
    );
    check(&sandbox, &["artifact", "judge", path, "B-13", "right"], 0, json!({}));
    check(
        &sandbox,
        &[
            "-C",
            "artifacts/SP-001",
            "comment",
            "A-01-log.md",
            "--text",
            "Neat",
            "--quote",
            "keep 3",
        ],
        0,
        json!({ "path": path }),
    );
    check(
        &sandbox,
        &["sp", "close", "SP-001", "--overflow", "Six are left"],
        0,
        json!({ "opened": "SP-002" }),
    );
    sandbox.write("../next.md", sandbox.read("plans/PLAN-v1.md").replace("10 books", "4 books"));
    check(
        &sandbox,
        &["plan", "bump", "--file", "../next.md", "--summary", "A smaller goal"],
        0,
        json!({ "id": "PLAN-v2" }),
    );
    check(&sandbox, &["plan", "met", "goal"], 0, json!({}));

    check(
        &sandbox,
        &["check"],
        0,
        json!({ "findings": [{ "rule": "verify-mismatch", "level": "warning" }] }),
    );
    check(
        &sandbox,
        &["search", "six", "LEFT"],
        0,
        json!({ "results": [{ "title": "The rest of “Sort”", "snippet": "Six are left" }] }),
    );
    let kinds =
        ["review", "plan", "close", "review", "review", "artifact", "start", "open", "plan"]
            .map(|kind| json!({ "kind": kind }));
    check(&sandbox, &["timeline"], 0, json!({ "events": kinds }));
    assert_holds(
        &json(&sandbox, &["timeline"]).1["events"][0],
        &json!({ "commit": sandbox.head(), "subject": "[PLAN-v2] met: goal" }),
    );
    assert_eq!(sandbox.status(), "");
}

#[test]
fn a_waiting_agent_wakes_with_the_note_and_a_later_one_finds_it() {
    let sandbox = Sandbox::project();
    let wait = ["sp", "wait", "SP-002", "--timeout", "60s"];
    assert_eq!(
        failure(&sandbox, &["sp", "wait", "SP-002", "--timeout", "1s"]),
        (1, "timeout".into())
    );
    let waiting = in_background(&sandbox, &wait);
    let sent_back = json!({ "column": "in-progress", "note": "Recount" });
    check(&sandbox, &["sp", "send-back", "SP-002", "--note", "Recount"], 0, sent_back.clone());
    assert_holds(&answer(waiting), &sent_back);
    check(&sandbox, &wait, 0, sent_back);

    sandbox.replace(READY_ARTIFACT, "Books", "Recounted books");
    let waiting = in_background(&sandbox, &wait);
    sandbox.hook("pre-commit", "rm \"$0\"; sleep 1; exit 1");
    assert_eq!(failure(&sandbox, &["sp", "close", "SP-002"]).1, "commit-refused");
    json(&sandbox, &["sp", "supersede", "SP-002", "--by", "SP-003"]);
    assert_holds(&answer(waiting), &json!({ "column": "superseded", "note": null }));
}

#[test]
fn a_question_wakes_its_asker() {
    let sandbox = Sandbox::project();
    let path = "workspace/blockers/domain/which-boxes.md";
    check(&sandbox, &["blocker", "raise", "--title", "Which boxes?"], 0, json!({ "path": path }));
    check(
        &sandbox,
        &["blocker", "raise", "--title", "Ladder", "--agent-inbox"],
        0,
        json!({ "path": "workspace/blockers/agent-inbox/ladder.md" }),
    );
    let waiting = in_background(&sandbox, &["blocker", "wait", path, "--timeout", "1m"]);
    check(
        &sandbox,
        &["blocker", "answer", path, "--text", "The blue ones"],
        0,
        json!({ "path": path }),
    );
    assert_holds(&answer(waiting), &json!({ "path": path, "answer": "The blue ones" }));
    check(
        &sandbox,
        &["blocker", "list"],
        0,
        json!({ "blockers": [{ "is_open": true }, { "path": path, "is_open": false }] }),
    );
}

#[test]
fn racing_processes_in_several_worktrees_never_share_a_number() {
    let sandbox = Sandbox::project();
    let trees =
        ["one", "two", "three", "four"].map(|name| sandbox.beside(name).display().to_string());
    trees.iter().for_each(|tree| drop(sandbox.git(&["worktree", "add", "--quiet", tree])));
    let racers: Vec<_> = trees
        .iter()
        .cycle()
        .take(12)
        .map(|tree| in_background(&sandbox, &["-C", tree, "sp", "new", "--title", "Same"]))
        .collect();
    let mut ids: Vec<_> =
        racers.into_iter().map(|racer| answer(racer)["id"].as_str().unwrap().to_owned()).collect();
    ids.sort();
    assert_eq!(ids, (4..16).map(|number| format!("SP-{number:03}")).collect::<Vec<_>>());
}

#[test]
fn every_write_has_a_dry_run_that_changes_nothing() {
    let sandbox = Sandbox::project();
    sandbox.write("workspace/blockers/domain/q.md", "# Q");
    sandbox.write("stage-plan/SP-003-twin.md", "# Twin");
    sandbox.write("next.md", sandbox.read("plans/PLAN-v2.md").replace("95%", "99%"));
    let listing = || sandbox.listing(".");
    let before = listing();
    for command in [
        "init fresh --goal 9",
        "sp new --title T",
        "sp send-back 2 --note no",
        "sp close 2 --overflow rest",
        "sp renumber SP-003-twin.md",
        "fix stage-plan/SP-003-twin.md",
        "artifact new 2 --title T --lens L",
        "artifact judge artifacts/SP-002/A-01-apply-log.md B-21 wrong",
        "comment plans/PLAN-v2.md --text hm",
        "plan bump --file next.md --summary more",
        "plan met goal",
        "blocker raise --title T",
        "blocker answer q.md --text yes",
    ] {
        check(
            &sandbox,
            &format!("{command} --dry-run").split(' ').collect::<Vec<_>>(),
            0,
            json!({ "dry_run": true, "commit": null }),
        );
    }
    assert_eq!(listing(), before);
}
