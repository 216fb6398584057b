use baton_testkit::Sandbox;
use serde_json::json;

use crate::contract::assert_holds;
use crate::team::Team;

const LOG: &str = "DECISION_LOG.md";

#[test]
fn sixteen_racing_appends_all_land_also_without_a_final_line_end() {
    let team = Team(Sandbox::repository());
    let start = "# Log\n\n## D1 — First\n- **Decision:** x";
    team.write(LOG, start);
    team.write("memory/2026-05-04.md", "- first");
    for command in [
        "decision add --title Loop-",
        "memory note loop-",
        "current-task set --completed loop-",
        "context decide loop-",
    ] {
        assert_eq!(team.race(|number| format!("{command}{number}")), [0; 16], "{command}");
    }
    let ids: Vec<_> =
        (1..=17).map(|number| json!({ "id": format!("D{number}"), "expired": false })).collect();
    assert_holds(&team.ok("decision list")["decisions"], &json!(ids));
    assert!(team.read(LOG).starts_with(&format!("{start}\n\n## D2 — Loop-")));
    assert_eq!(
        team.read("memory/2026-05-04.md")
            .lines()
            .filter(|line| line.starts_with("- loop-"))
            .count(),
        16
    );
    let lengths = [&team.ok("current-task show")["completed"], &team.ok("context")["decisions"]]
        .map(|list| list.as_array().unwrap().len());
    assert_eq!((lengths, team.status()), ([16, 16], String::new()));
}

#[test]
fn decisions_expire_are_retired_and_move_to_the_archive_whole() {
    let team = Team(Sandbox::repository());
    team.write(LOG, "| ID | Decision | Expires |\n|-|-|-|\n| D1 | Keep | |\n");
    for (title, expires) in [
        ("Past", "2026-05-03"),
        ("Today", "'4 May'"),
        ("Month", "30d"),
        ("Audit", "'when the audit is over'"),
    ] {
        team.ok(&format!("decision add --title {title} --expires {expires}"));
    }
    assert_eq!(team.refusal("decision add --title Odd --expires 03/04/2027"), "2 bad-date");
    let states = |states: &[&str]| json!({ "decisions": states.iter().map(|state| json!({ "state": state, "expired": state.ends_with("red") })).collect::<Vec<_>>() });
    assert_holds(
        &team.ok("decision list"),
        &states(&["in-force", "expired", "in-force", "in-force", "conditional"]),
    );
    let before = team.read(LOG);
    team.ok("decision retire audit --why 'It is over'");
    assert!(team.read(LOG).starts_with(&before) && before.contains("| Month | 2026-06-03 |"));
    assert_eq!(team.refusal("decision retire D5"), "3 already-so");

    let whole = team.read(LOG);
    team.ok("memory prune DECISION_LOG.md");
    assert_holds(&team.ok("decision list"), &states(&["in-force"; 3]));
    let both = team.read(LOG) + &team.read("memory/archive/DECISION_LOG.md");
    assert!(whole.lines().all(|line| both.contains(line)), "{both}");
    team.ok("decision add --title Next");
    assert_eq!(team.ok("decision list")["decisions"][3]["id"], "D7");
}

#[test]
fn a_session_is_measured_and_pruning_loses_nothing() {
    let team = Team(Sandbox::repository());
    let old = format!("## Old\n\n<!-- why -->\n{}\n\n", "word ".repeat(800));
    team.write("MEMORY.md", format!("# Memory\n\n{old}## People\n\n- Maya\n"));
    team.write(
        "memory/2026-05-03-night.md",
        "# Night\n\n- One\n  more\n- Two\n\n## Improvement\n\nSleep.",
    );
    team.write("memory/2026-05-01.md", "Not loaded");
    team.write("TOOLS.md", "password: hunter2hunter2");
    team.write(".baton/config.json", r#"{"memory_budget": 500}"#);
    let files = json!([{ "path": "MEMORY.md" }, { "path": "memory/2026-05-03-night.md" }, { "path": "TOOLS.md", "tokens": 6 }]);
    assert_holds(&team.ok("memory"), &json!({ "files": files, "budget": 500 }));
    assert_holds(
        &team.ok("check")["findings"],
        &json!([{ "rule": "memory-bloat", "path": "MEMORY.md" }]),
    );

    assert_eq!(team.refusal("memory prune MEMORY.md"), "2 usage");
    team.ok("memory prune MEMORY.md --section old");
    team.ok("memory promote memory/2026-05-03-night.md --line 3 --under People");
    assert_eq!(team.read("MEMORY.md"), "# Memory\n\n## People\n\n- Maya\n- One\n  more\n");
    assert!(team.read("memory/archive/MEMORY.md").contains(old.trim_end()));
    assert_eq!(team.ok("check")["findings"], json!([]));
    team.ok("memory improve 'Count *twice*'");
    assert_eq!(
        team.ok("memory improvements")["improvements"],
        json!([{ "day": "2026-05-04", "text": "Count *twice*" }, { "day": "2026-05-03", "text": "Sleep." }])
    );
}

#[test]
fn tools_md_reaches_neither_search_nor_the_index() {
    let team = Team(Sandbox::repository());
    for path in ["TOOLS.md", "memory/TOOLS.md", "artifacts/tools.md"] {
        team.write(path, "# hunter2\n\npassword: hunter2");
    }
    team.write("MEMORY.md", "# Memory\n\nplainword");
    assert_eq!(
        [team.ok("search hunter2")["total"].take(), team.ok("search plainword")["total"].take()],
        [0, 1]
    );
    let is_cached = |word: &str| {
        let mut files = team.listing("../cache").into_keys().flat_map(std::fs::read);
        files.any(|bytes| String::from_utf8_lossy(&bytes).contains(word))
    };
    assert!(is_cached("plainword") && !is_cached("hunter2"));
}

#[test]
fn the_task_and_the_focus_change_in_place() {
    let team = Team(Sandbox::repository());
    team.write("state/current-task.json", "");
    assert_eq!(team.ok("current-task")["is_empty"], true);
    assert_eq!(team.refusal("current-task done"), "2 no-task");
    team.ok("current-task set 'Mend links'");
    team.ok("current-task done");
    let done = json!({ "path": "state/current-task.json", "title": "Mend links", "status": "completed", "completed": ["Mend links"] });
    assert_holds(&team.ok("current-task show"), &done);

    let context = "# Context\n\n## Current Focus\n\nOld\n\n---\n*Last updated: 2026-01-01*";
    team.write("artifacts/context.md", context);
    team.ok("context focus New");
    assert_eq!(
        team.read("artifacts/context.md"),
        context.replace("Old", "New").replace("01-01", "05-04")
    );
    assert_eq!(team.ok("context")["focus"], "New");
}

#[test]
fn what_binds_or_was_not_meant_is_never_cut() {
    let team = Team(Sandbox::repository());
    let log = "## D1 — Use pg\n\n- Decision: pg\n- FORBIDDEN: mysql\n\n## D2 — Redis\n\n- Decision: s\n- Status: Rejected\n- Supersedes: D1\n\n## D3 — Old (superseded by D1)\n\n- Decision: x\n";
    team.write("DECISION_LOG.md", log);
    let states = json!([{ "expired": false }, { "expired": true }, { "expired": true }]);
    assert_holds(&team.ok("decision list")["decisions"], &states);
    assert_eq!(team.refusal("memory prune DECISION_LOG.md --line 4"), "1 in-force");

    let context = "## Current Focus\n\n<!-- keep short -->\n\nOld\n\n### Notes\n\nimportant\n";
    team.write("context.md", context);
    team.ok("context focus New");
    assert_eq!(team.read("context.md"), context.replace("Old", "New"));

    team.write("current-task.json", r#"{"name":"bob","task":null,"completed_this_loop":3}"#);
    team.ok("current-task set New --completed x");
    assert!(
        team.read("current-task.json")
            .starts_with(r#"{"name":"bob","task":"New","completed_this_loop":4"#)
    );

    team.write(".ailang/state/messages/bob/m5.pending.json", "{");
    assert_eq!(team.ok("agent ack --all bob")["count"], 0);
}

#[test]
fn pruning_never_puts_a_retired_decision_back_in_force() {
    let team = Team(Sandbox::repository());
    team.ok("decision add --title Tea");
    team.ok("decision retire Tea --why 'No cups'");
    let line = team.read(LOG).lines().position(|line| line.contains("No cups")).unwrap() + 1;
    assert_eq!(team.refusal(&format!("memory prune {LOG} --line {line}")), "1 in-force");
}
