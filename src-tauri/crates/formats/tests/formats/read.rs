use baton_formats::blocker::Blocker;
use baton_formats::config::{Config, Level};
use baton_formats::date::When;
use baton_formats::id::{Id, Kind};
use baton_formats::listing::{self, Listing};
use baton_formats::markdown::{Document, Link, for_each_run, text_of_blocks};
use baton_formats::plan::{Plan, read_pointer};
use baton_formats::stage_plan::StagePlan;
use baton_formats::status::{Phase, Status};
use baton_formats::text::{line_at, line_in_windows_1252};
use jiff::civil::date;

use crate::{SAVED_AS, parse};

#[test]
fn a_header_reads_the_same_in_every_style() {
    for header in [
        "# SP-003 — Café list\n\n**Stage:** S-02\n**Scope:** north shelf\n**Status:** in-progress\n",
        "# SP-003: Café list\n**stage**: s-2\n**SCOPE**: north\nshelf\n**Status**: In Progress\n---\n",
        "# 🚚 SP-3 - Café list\n\nStage: 2\nScope: north shelf\nStatus: 🚧 in_progress (since May)\n",
        "## SP-003 Café list\n\n- **Stage:** `S-02` (sorting)\n- **Scope:** north\n  shelf\n- 📌 **Status:** **in progress**\n",
        "---\nstage: S-02\nscope: >\n  north\n  shelf\nstatus: \"in-progress\" # or done\n---\n# SP-003 — Café list\n",
        "#\u{a0}SP-003 — Café\u{a0}list\n\n-\u{a0}Stage: S-02\n-\u{a0}Scope: north shelf\n-\u{a0}Status: in\u{a0}progress\n",
        "---\ntitle: Café list\nstage: 'S-02'\nscope: north shelf\nstatus: in-progress\n---\n",
        "# SP-003 — Café list\n\n**Stage:** S-02 · **Scope:** north shelf | **Status:** in-progress\n",
        "# SP-003 — Café list\n\n| Field | Value |\n|---|---|\n| Stage | S-02 |\n| **Scope** | north shelf |\n| Status | in-progress |\n",
        "# SP-003 — Café list\n\n> **Stage:** S-02\\\n> **Scope:** north shelf  \n> **Status:**\u{a0}in-progress\n",
        "# SP-003 — Café list\n\n<!--\n**Status:** done\n-->\n```\nStatus: done\n```\n\n**Stage:** S-02\n**Scope:** north shelf <!-- or south -->\n**Status:** in-progress <!-- a | b | c -->\n",
    ] {
        let text = format!("{header}\n## Steps\n\nStatus: done\n");
        let saved = SAVED_AS
            .iter()
            .filter(|(name, _)| *name != "Windows-1252" || !text.contains(['🚚', '📌']));
        for bytes in saved.map(|(_, save)| save(&text)).chain([text.replace('\n', "\r").into()]) {
            let plan = StagePlan::of(&Document::read(&bytes));
            let found = (
                plan.title.as_deref(),
                plan.stage.map(|stage| stage.value),
                plan.scope.as_deref(),
                plan.status.map(|status| status.word),
            );
            assert_eq!(
                found,
                (
                    Some("Café list"),
                    Some(Id::new(Kind::Stage, 2)),
                    Some("north shelf"),
                    Some("in-progress".into())
                ),
                "{header}"
            );
        }
    }
}

#[test]
fn placeholders_are_unfilled() {
    let plan = StagePlan::of(&parse(
        "# SP-<NNN>\n\n**Prev:** SP-NNN\n**Scope:** —\n**Status:** planned | open | done\n**Closed-at:** YYYY-MM-DD\n**Time-box:** <minutes>\n**Stage:** ...\n",
    ));
    assert_eq!(StagePlan { title: None, ..plan }, StagePlan::default());
}

#[test]
fn a_status_is_its_leading_word() {
    for (value, word, note, phase) in [
        ("done (two files deferred)", "done", "two files deferred", Phase::Done),
        ("✅ Completed — all of it", "completed", "all of it", Phase::Done),
        ("Not started", "not-started", "", Phase::Planned),
        ("TO DO", "todo", "", Phase::Planned),
        ("WIP", "wip", "", Phase::Open),
        ("superseded by SP-009", "superseded", "by SP-009", Phase::Superseded),
        ("On hold", "on-hold", "", Phase::Other),
        ("not done", "not-done", "", Phase::Other),
    ] {
        let status = Status::parse(value).unwrap();
        assert_eq!(
            (status.word.as_str(), status.note.as_str(), status.phase()),
            (word, note, phase)
        );
    }
}

#[test]
fn dates_read_or_are_ambiguous() {
    for text in [
        "2026-03-14",
        "2026-03-14T23:10:00+02:00",
        "2026/3/14",
        "14 March 2026",
        "Mar. 14th, 2026",
        "Sat, 14-Mar-2026",
        "14/03/2026",
        "3/14/2026",
        "14.03.2026",
        "by 14 March",
    ] {
        assert_eq!(
            When::find(text, Some(date(2025, 11, 1))),
            Some(When::Day(date(2026, 3, 14))),
            "{text}"
        );
    }
    assert_eq!(When::find("03/04/2026", None), Some(When::Ambiguous("03/04/2026".into())));
    for text in ["2026-02-30", "14 March", "12 marketing pages", "soon"] {
        assert_eq!(When::find(text, None), None, "{text}");
    }
}

#[test]
fn lengths_of_time_read() {
    for text in [
        "90 min",
        "90m",
        "1h30m",
        "1 h 30 min",
        "1.5 hours",
        "1,5h",
        "60-90 minutes",
        "1h-1.5h",
        "30 min to 1 h 30 min",
        "45 min – 90 min",
        "~90 min (hard stop at 2 h)",
    ] {
        assert_eq!(baton_formats::date::seconds_in(text), Some(90 * 60), "{text}");
    }
    assert_eq!(
        ["one session", "2 months", "3 sessions"].map(baton_formats::date::seconds_in),
        [None; 3]
    );
}

#[test]
fn ids_sort_by_number() {
    let mut ids: Vec<_> =
        Id::all_in("SP-1000, sp_999, PLAN-v10, plan v9, S-04a; it's 3 of a 4, WASP-7")
            .map(|(id, _)| id)
            .collect();
    ids.sort();
    assert_eq!(
        ids.iter().map(Id::to_string).collect::<Vec<_>>(),
        ["PLAN-v9", "PLAN-v10", "S-04a", "SP-999", "SP-1000"]
    );
    assert_eq!(serde_json::from_value::<Vec<Id>>(serde_json::json!(ids)).unwrap(), ids);
}

#[test]
fn a_plan_has_its_goal_deadline_and_stages() {
    let plan = Plan::of(&parse(
        "# PLAN-v2 — Shelves\n\n**Frozen-at:** 2026-05-01\n**Diff vs prev:**\n- Goal: raised\n- S-02: split in\n  two\n\n\
         ## 1. Project goal\n\nMove **all** 90 shelves\nby 30 June.\n\n## Stages\n\n\
         ## S-01 — Count\nStatus: done\nExit criteria: A list\nexists.\nEstimated sessions: 2-3\n\n\
         ### Stage S-2: Move\n- **Exit criteria:**\n  - Room empty\n  - Keys: returned\n\n#### S-03 too deep\n",
    ));
    assert_eq!(
        (plan.title.as_deref(), plan.goal.as_deref()),
        (Some("Shelves"), Some("Move all 90 shelves by 30 June."))
    );
    assert_eq!(
        (plan.deadline, plan.declared.as_deref()),
        (Some(date(2026, 6, 30)), Some("Goal: raised\nS-02: split in two"))
    );
    let stages: Vec<_> = plan
        .stages
        .iter()
        .map(|stage| {
            (
                stage.id.number,
                stage.title.as_str(),
                stage.exit_criteria.as_deref(),
                stage.estimated_sessions,
            )
        })
        .collect();
    assert_eq!(
        stages,
        [
            (1, "Count", Some("A list exists."), Some(3)),
            (2, "Move", Some("Room empty\nKeys: returned"), None)
        ]
    );
}

#[test]
fn the_pointer_names_the_active_version() {
    for (text, expected) in [
        ("Current plan: [PLAN-v2.md](PLAN-v2.md)", Some(2)),
        ("# PLAN-current\n\n**Active:** `plans/PLAN-v10.md` (previous: PLAN-v9)", Some(10)),
        ("Previous plan: PLAN-v1\nActive plan: v2", Some(2)),
        ("# Current plan\n\n→ [the plan](./PLAN-v3.md)\n\nBefore it: PLAN-v2", Some(3)),
        ("PLAN-v4.md", Some(4)),
        ("PLAN-v2 is current; it supersedes PLAN-v1.", Some(2)),
        ("Active plan: none yet\n\nLater, write:\nActive plan: PLAN-v1.md", None),
        ("<!-- Current plan: PLAN-v1 -->\n```\nCurrent plan: PLAN-v1\n```", None),
    ] {
        assert_eq!(read_pointer(&parse(text)).map(|found| found.value.number), expected, "{text}");
    }
}

#[test]
fn outputs_are_the_promised_files_only() {
    let plan = StagePlan::of(&parse(
        "# SP-001\n\n## Outputs\n\n- `artifacts/SP-001/A-01.md`, `A-02.csv` — replaces `old.md`\n- [the log](../artifacts/SP-001/log%201.md)\n\
         - artifacts/SP-001/raw/ (ignored)\n- Updated `src/app.rs`\n- `artifacts/SP-NNN/A-NN.md`\n- `out/*.csv`\n- ~~`gone.md`~~\n\
         - `extra.md` (optional)\n- `docs/old.md` removed\n- The column `users.email`, and/or <https://example.org/a.md>\n- Run `python tools/x.py`\n",
    ));
    let outputs: Vec<_> =
        plan.outputs.iter().map(|output| (output.line, output.value.as_str())).collect();
    assert_eq!(
        outputs,
        [
            (5, "artifacts/SP-001/A-01.md"),
            (5, "A-02.csv"),
            (6, "../artifacts/SP-001/log 1.md"),
            (7, "artifacts/SP-001/raw/"),
            (8, "src/app.rs")
        ]
    );
}

#[test]
fn a_blocker_is_open_unless_it_says_otherwise() {
    let read = |text| {
        let blocker = Blocker::of(&parse(text));
        (blocker.is_open, blocker.blocks.iter().map(|id| id.number).collect::<Vec<_>>())
    };
    assert_eq!(read("# Which list?\n\n**Blocks:** nothing (SP-005 can go on)"), (true, vec![]));
    assert_eq!(read("# Which list?\n\nSP-004 cannot go on."), (true, vec![4]));
    assert_eq!(
        read(
            "# Which list?\n\n**Blocks:** SP-005, SP-006\n**Status:** waiting\n\nRaised in SP-004."
        ),
        (true, vec![5, 6])
    );
    assert_eq!(
        read("# Which list?\n\n## Answer\n\nThe new one.\n\nStatus: ✅ Resolved"),
        (false, vec![])
    );
    assert_eq!(read("# Which list?\n\n## Status\n\nanswered"), (false, vec![]));
}

#[test]
fn what_cannot_be_read_is_named_with_its_line() {
    let fault = |bytes: &[u8]| {
        Document::read(bytes).diagnostics.pop().map(|found| (found.line, found.cause)).unwrap()
    };
    assert_eq!(
        fault(b"# T\n\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> x\n"),
        (3, "it contains conflict markers from an unfinished merge".into())
    );
    assert_eq!(fault(b"# T\nab\0"), (2, "it contains binary data instead of text".into()));
    assert_eq!(
        fault(b"\xFF\xFEa\0\n\0b"),
        (2, "some of its characters are damaged or cut short".into())
    );
    assert_eq!(
        fault(format!("a\n\n{} deep", ">".repeat(5000)).as_bytes()),
        (3, "its content is nested more than 128 levels deep".into())
    );
    assert_eq!(fault(&vec![b'a'; 16 * 1024 * 1024 + 1]), (1, "it is larger than 16 MiB".into()));
    assert_eq!(
        parse("Title\n=======\n\n```\n<<<<<<< a\n=======\n>>>>>>> b\n```\n").diagnostics,
        []
    );
}

#[test]
fn html_stays_text_and_only_safe_links_survive() {
    let mut document = parse(
        "<script>go()</script>\n\n<b>x</b> [a](javascript:go()) [b](https://example.org) ![c](https://example.org/c.png) ![](d.png) [e](file:///etc/hosts)",
    );
    assert_eq!(text_of_blocks(&document.blocks), "<script>go()</script>\n<b>x</b> a b c Image e");
    let mut links = Vec::new();
    for_each_run(&mut document.blocks, &mut |run| links.extend(run.link.clone()));
    assert_eq!(
        links,
        [
            Link::Web("https://example.org".into()),
            Link::Web("https://example.org/c.png".into()),
            Link::Image("d.png".into())
        ]
    );
}

#[test]
fn the_config_sets_levels_or_says_what_is_wrong() {
    let config = Config::read(
        br#"{"format": 1, "rules": {"Verify_Missing": "Warning", "lens-mixed": "off"}}"#,
    )
    .unwrap();
    assert_eq!(
        config.levels,
        [("verifymissing".into(), Some(Level::Warning)), ("lensmixed".into(), None)].into()
    );
    assert_eq!(
        [r#"{"format": "1"}"#, r#"{"format": 1.0}"#]
            .map(|text| Config::read(text.as_bytes()).is_ok()),
        [true; 2]
    );
    assert_eq!(Config::read(br#"{"format": 7, "rules": 3}"#).unwrap().newer_format, Some(7));
    let fault = Config::read(b"{\"rules\": {\n\"unreadable\": 2}}").unwrap_err();
    assert_eq!(
        (fault.line, fault.cause.as_str()),
        (2, "2 is not a valid level for the rule unreadable")
    );
}

#[test]
fn lines_are_numbered_alike_whatever_their_ends() {
    let rows = |parts: Vec<Listing>| Vec::from_iter(parts[0].items.iter().map(|item| item.line));
    for end in ["\n", "\r\n", "\r"] {
        let saved = |text: &str| text.replace('\n', end);
        let notes = saved("# Notes\n\nSee H-2.\n\n| ID | Verdict |\n|---|---|\n| H-2 | keep |\n");
        assert_eq!(Document::read(notes.as_bytes()).line_with("H-2", &[]), Some(7), "{end:?}");
        assert_eq!(line_at(&notes, notes.find("See").unwrap()), 3, "{end:?}");
        let in_windows_1252 = [notes.as_bytes(), b"Caf\xe9 au lait"].concat();
        assert_eq!(line_in_windows_1252(&in_windows_1252), Some(8), "{end:?}");

        let json = saved(
            "[\n{\"id\": \"H-1\", \"verdict\": \"keep\"},\n{\"id\": \"H-2\", \"verdict\": \"keep\"}\n]\n",
        );
        assert_eq!(rows(listing::in_data(&[("items.json".to_owned(), json)])), [2, 3], "{end:?}");
        let html = saved(
            "# Notes\n\n<table>\n<tr><th>ID</th></tr>\n<tr><td>H-1</td></tr>\n<tr><td>H-2</td></tr>\n</table>\n",
        );
        let tables = listing::candidates(&Document::read(html.as_bytes()), &[]);
        assert_eq!(rows(tables), [5, 6], "{end:?}");
    }
}
