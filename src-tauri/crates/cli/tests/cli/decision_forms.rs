//! Decision logs and sprints in the shapes that other teams give them.

use baton_testkit::Sandbox;
use serde_json::{Value, json};

use crate::team::Team;

/// Each as `state name`.
fn decisions(team: &Team) -> Vec<String> {
    let line = |one: &Value| {
        let state =
            if one["is_proposed"] == true { "proposed" } else { one["state"].as_str().unwrap() };
        format!("{state} {}", one["name"].as_str().unwrap())
    };
    team.ok("decision list")["decisions"].as_array().unwrap().iter().map(line).collect()
}

fn add(team: &Team) {
    let mut add = team.baton("decision add --title 'Pay in euros' --why 'No fees'");
    assert!(add.env("BATON_NOW", "2026-05-04T12:00Z").output().unwrap().status.success());
}

#[test]
fn a_table_or_a_list_is_read_entry_by_entry_and_continued_in_its_own_form() {
    let logs = [
        (
            "# 2026-04-03T14:08:55-06:00 - Decision Log\n\n| Timestamp | Decision | Rationale |\n|---|---|---|\n| 2026-04-01T09:00:00-06:00 | Use Rust | Speed |\n| 2026-04-02T09:00:00-06:00 | Ship weekly | Trust |\n",
            "| 2026-05-04 | Pay in euros | No fees |\n",
        ),
        (
            "# Decisions\n\n* 2026-04-01: Use Rust\n  * Why: Speed\n* 2026-04-02: Ship weekly\n",
            "* 2026-05-04: Pay in euros\n  - Why: No fees\n",
        ),
        (
            "# Log\n\n1. **2026-04-01** — Use Rust\n2. **2026-04-02** — Ship weekly\n",
            "3. **2026-05-04** — Pay in euros\n   - Why: No fees\n",
        ),
        (
            "## Rules\n\n- One line each\n\n## 2026-04-01\n\n- Use Rust\n\n## 2026-04-02\n\n- Ship weekly\n",
            "\n## 2026-05-04\n\n- Pay in euros\n  - Why: No fees\n",
        ),
    ];
    for (log, added) in logs {
        let team = Team(Sandbox::repository());
        team.write("DECISION_LOG.md", log);
        add(&team);
        assert_eq!(team.read("DECISION_LOG.md"), [log, added].concat());
        team.ok("decision retire 'Ship weekly'");
        let expected = [
            "in-force Use Rust (2026-04-01)",
            "retired Ship weekly (2026-04-02)",
            "in-force Pay in euros (2026-05-04)",
        ];
        assert_eq!(decisions(&team), expected, "{log}");
    }
}

#[test]
fn a_folder_of_records_is_read_continued_and_retired_in_place() {
    let team = Team(Sandbox::repository());
    team.write(
        "docs/adr/0001-rust.md",
        "# 1. Use Rust\n\nDate: 2026-04-01\n\n## Status\n\nAccepted\n\n## Decision\n\nAll of it.\n",
    );
    team.write("docs/adr/0002-weekly.md", "---\nstatus: accepted\n---\n# Ship weekly\n");
    team.write(
        "docs/adr/0003-java.md",
        "# ADR-003: Use Java\n\n* Status: superseded by [ADR-1](0001-rust.md)\n",
    );
    team.write("docs/adr/0004-cash.md", "# Take cash\n\n**Status:** Proposed\n");
    team.write("docs/adr/0000-template.md", "# Title\n");
    team.write("docs/adr/README.md", "# Records\n");
    team.write("docs/adr/0000-empty.md", "");
    team.commit_all("Decide");
    add(&team);
    assert!(team.read("docs/adr/0005-pay-in-euros.md").contains("No fees"));
    let brief = team.ok("brief")["text"].to_string();
    assert!(
        brief.contains("All of it.") && !brief.contains("Java") && !brief.contains("cash"),
        "{brief}"
    );
    ["Rust", "weekly"]
        .iter()
        .for_each(|name| drop(team.ok(&format!("decision retire {name} --why 'Too slow'"))));
    let expected = [
        "retired ADR-0001 Use Rust",
        "retired ADR-0002 Ship weekly",
        "retired ADR-0003 Use Java",
        "proposed ADR-0004 Take cash",
        "in-force ADR-0005 Pay in euros",
    ];
    assert_eq!(decisions(&team), expected);
}

#[test]
fn a_sprint_may_keep_its_work_in_sessions_or_progress() {
    let shapes = [
        (
            json!({ "sessions": { "one": { "status": "completed" }, "two": { "tasks": [{ "name": "Test", "status": "pending" }] } } }),
            [1, 2],
        ),
        (
            json!({ "progress": { "percent": 33, "completed": ["Parse"], "in_progress": ["Check"], "remaining": ["Ship"] } }),
            [1, 3],
        ),
        (
            json!({ "progress": { "status": "in_progress", "M1": "completed", "M2": "not_started" } }),
            [1, 2],
        ),
        (json!({ "sessions": [{ "status": "completed" }, { "name": "Types" }] }), [1, 2]),
        (
            json!({ "sessions": [{ "status": "done" }], "progress": { "M1": "done", "M2": "50%", "blocked": ["M3"] } }),
            [1, 3],
        ),
        (json!({ "progress": { "total_tasks": 9, "tasks_completed": 3 } }), [0, 0]),
    ];
    let team = Team(Sandbox::repository());
    for (shape, [done, total]) in shapes {
        team.write(".ailang/state/sprints/sprint_A.json", shape.to_string());
        let row = team.ok("sprint list")["sprints"][0].take();
        assert_eq!([&row["done"], &row["total"]], [done, total], "{shape}");
    }
    let said = baton_testkit::Sandbox::command(&team, env!("CARGO_BIN_EXE_baton"))
        .args(["sprint", "list"])
        .output()
        .unwrap()
        .stdout;
    assert!(String::from_utf8_lossy(&said).contains("format that Baton understands"));
}

#[test]
fn only_what_was_decided_binds_and_an_index_or_an_option_is_no_entry() {
    let logs = [
        (
            "## Use Rust\n### Decision\nAll of it.\n### Options\n- Use Java\n",
            &["in-force Use Rust"][..],
        ),
        (
            "| ID | Decision |\n|-|-|\n| DEC-2026-001 | Use Rust |\n\n## DEC-2026-001 — Use Rust\n",
            &["in-force DEC-2026-001 Use Rust"],
        ),
        (
            "| ID | Decision | Status | Supersedes |\n|-|-|-|-|\n| D1 | Use Rust | Accepted | - |\n| D2 | Use Java | Proposed | D1 |\n",
            &["in-force D1 Use Rust", "proposed D2 Use Java"],
        ),
    ];
    let team = Team(Sandbox::repository());
    for (log, expected) in logs {
        team.write("DECISION_LOG.md", log);
        assert_eq!(decisions(&team), expected);
    }
    team.write("DECISION_LOG.md", logs[1].0);
    add(&team);
    assert!(team.read("DECISION_LOG.md").contains("## DEC-2026-002 — Pay in euros"));
}

#[test]
fn a_records_status_is_read_in_any_layout_and_retiring_it_loses_no_words() {
    let statuses = [
        "Superceded by [9](9.md)",
        "Accepted\n\nSuperseded by [9](9.md)",
        "- 2024-05-24: Accepted\n- 2025-03-03: Superseded by 9",
        "| Status | Date |\n|-|-|\n| Rejected | 2024-01-01 |",
        "Accepted",
        "Accepted\n\nSupersedes [5. Old](5-a.md)\n\nOnly within the EU.",
    ];
    let team = Team(Sandbox::repository());
    for (status, number) in statuses.iter().zip(1..) {
        team.write(
            &format!("adr/{number}-a.md"),
            format!("# Title\n\n## Status\n\n{status}\n\n## Context\n"),
        );
    }
    assert_eq!(
        Vec::from_iter(decisions(&team).into_iter().filter(|one| !one.starts_with("retired"))),
        ["in-force ADR-6 Title"]
    );
    let before = team.read("adr/6-a.md");
    team.ok("decision retire ADR-6 --why Gone");
    assert_eq!(team.read("adr/6-a.md"), before.replace("Accepted", "Deprecated: Gone"));
}
