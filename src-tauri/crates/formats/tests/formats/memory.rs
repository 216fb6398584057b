//! The decision log, the current task, and moving passages.

use baton_formats::current_task::{self, CurrentTask, Update};
use baton_formats::decisions::{self, NewEntry};
use baton_formats::markdown::{Document, Editor};
use baton_formats::words::one_line;
use jiff::civil::date;
use proptest::prelude::*;
use proptest::sample::select;

use crate::properties::{seeded, soup};
use crate::{SAVED_AS, parse};

/// Each log, and what an entry called "Café" with an expiry adds to it.
const LAYOUTS: [(&str, &str); 8] = [
    ("# Log é", "\n\n## [2026-05-04] Café\n\n**Expires:** soon"),
    (
        "# Lóg\n\n### [2026-03-07] Old\n- **Decision**: x",
        "\n\n### [2026-05-04] Café\n- **Expires**: soon",
    ),
    ("## D9 — Óld (2026-07)\n\nWords.", "\n\n## D10 — Café (2026-05-04)\n\n**Expires:** soon"),
    (
        "## Decision 1: Óld (November 6, 2025)\n\nExpiry: never",
        "\n\n## Decision 2: Café (May 4, 2026)\n\nExpiry: soon",
    ),
    (
        "## [DECISION-008] Óld\n\n**Date:** 2026-01-01\n\n---",
        "\n\n## [DECISION-009] Café\n\n**Date:** 2026-05-04\n**Expires:** soon\n\n---",
    ),
    (
        "| ID | Date | Decision | Expires |\n|-|-|-|-|\n| D-01 | 2026-01-01 | Óld | |",
        "\n| D-02 | 2026-05-04 | Café | soon |",
    ),
    ("| Decision | Why |\n|-|-|\n| Óld | x |", "\n| Café · Expires: soon |  |"),
    ("é\n\n| # | Decision |\n|-|-|", "\n| 1 | Café · Expires: soon |"),
];

fn appended(bytes: &[u8], title: &str, expires: Option<&str>) -> Vec<u8> {
    let new =
        NewEntry { title: title.into(), expires: expires.map(Into::into), ..NewEntry::default() };
    decisions::append(bytes, &new, date(2026, 5, 4), &[]).unwrap()
}

#[test]
fn an_entry_is_added_in_the_logs_own_layout_however_it_is_saved() {
    for (log, entry) in LAYOUTS {
        for ((name, save), end) in
            SAVED_AS.into_iter().flat_map(|saved| [(saved, ""), (saved, "\n")])
        {
            if name.contains("CRLF") && !format!("{log}{end}").contains('\n') {
                continue;
            }
            let after = appended(&save(&format!("{log}{end}")), "Café", Some("soon"));
            assert!(
                after == save(&format!("{log}{entry}{end}")),
                "{name}: {}",
                String::from_utf8_lossy(&after)
            );
            let last = decisions::read(&Document::read(&after)).pop().unwrap();
            assert_eq!((last.title.as_str(), last.expires.as_deref()), ("Café", Some("soon")));
        }
    }
}

#[test]
fn an_expiry_is_a_date_a_condition_or_none() {
    for (written, is_kept, last_day) in [
        ("2026-04-01", true, Some(date(2026, 4, 1))),
        ("April 1, 2026 (then review)", true, Some(date(2026, 4, 1))),
        ("When the audit of 2026-04-01 is over", true, None),
        ("03/04/2026", true, None),
        ("Never", false, None),
        ("YYYY-MM-DD", false, None),
    ] {
        let [entry] = &decisions::read(&parse(&format!(
            "## [2026-03-07] T\n**FORBIDDEN:** x\n**Expires:** {written}"
        )))[..] else {
            panic!()
        };
        assert_eq!(
            (entry.expires.is_some(), entry.last_day, entry.field("forbidden")),
            (is_kept, last_day, Some("x")),
            "{written}"
        );
    }
}

#[test]
fn templates_and_groups_are_no_entries() {
    let log = "# Log\n\n## Format\n\n**Decision:** what\n\n```\n## [2026-01-01] Fenced\n```\n\n## [YYYY-MM-DD] Title\n\n**Decision:** what\n\n\
               ## 2026-03-07\n\n### D1 — One\n\n#### Decision\n\nDo it.\n\n### Two\n\n**Decision:** Also.\n**Supersedes:** D1\n";
    let entries = decisions::read(&parse(log));
    let read: Vec<_> = entries
        .iter()
        .map(|entry| (entry.title.as_str(), entry.field("decision"), entry.retired.is_some()))
        .collect();
    assert_eq!(read, [("One", Some("Do it."), true), ("Two", Some("Also."), false)]);
}

#[test]
fn a_current_task_has_no_fixed_schema() {
    for (text, title, time) in [
        (
            r#"{"task": "A", "updatedAt": "2026-01-02T03:04Z"}"#,
            Some("A"),
            Some("2026-01-02T03:04:00Z"),
        ),
        (r#"{"name": "A", "timestamp": 1767323040000}"#, Some("A"), Some("2026-01-02T03:04:00Z")),
        (
            r#"{"context": {"description": "A", "created_at": "2026-01-02T03:04:00"}}"#,
            Some("A"),
            Some("2026-01-02T03:04:00"),
        ),
        (r#"{"task": {"id": 3}, "started": "2026-01-02"}"#, None, Some("2026-01-02")),
        (" \n", None, None),
    ] {
        let task = CurrentTask::read(text.as_bytes()).unwrap();
        assert_eq!(
            (task.title.as_deref(), task.time.map(String::from).as_deref(), task.is_empty),
            (title, time, time.is_none())
        );
        let update = Update { title: Some("B".into()), completed: Some("C".into()), status: None };
        let after =
            current_task::edit(text.as_bytes(), &update, "2026-05-04T11:00Z".parse().unwrap())
                .unwrap();
        let read = CurrentTask::read(&after).unwrap();
        assert_eq!(
            (read.title.as_deref(), read.completed, read.time.map(String::from)),
            (Some("B"), vec!["C".to_owned()], Some("2026-05-04T11:00:00Z".into()))
        );
        assert!(
            !after.windows(3).any(|bytes| bytes == b"\"A\"")
                && (title.is_some()
                    || task.is_empty
                    || after.starts_with(br#"{"task": {"id": 3}"#))
        );
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_title_reads_back_and_can_be_retired(layout in 0..LAYOUTS.len(), words in select(vec!["", "# ", "| ", "**a:** ", "<!-- ", "`"]), rest in "[a-zé(\\[#.]{1,8}") {
        let title = one_line(&format!("x {words}{rest}"));
        let log = appended(LAYOUTS[layout].0.as_bytes(), &title, None);
        let added = decisions::read(&Document::read(&log)).pop().unwrap();
        prop_assert_eq!(&added.title, &title);
        let after = appended(&log, &format!("{}{}", decisions::RETIRED, added.name()), None);
        let retired: Vec<_> = decisions::read(&Document::read(&after)).into_iter().filter(|entry| entry.retired.is_some()).map(|entry| entry.title).collect();
        prop_assert_eq!(retired, [title]);
    }

    #[test]
    fn an_append_to_any_text_only_adds_or_is_refused(text in soup()) {
        let _ = (baton_formats::step::Step::of(&parse(&text)), baton_formats::gate::in_skill(&parse(&text)));
        let new = NewEntry { title: "New".into(), ..NewEntry::default() };
        let after = decisions::append(text.as_bytes(), &new, date(2026, 5, 4), &[]);
        prop_assume!(after.is_ok());
        let mut added = after.unwrap().into_iter();
        prop_assert!(text.trim().bytes().all(|byte| added.any(|other| other == byte)));
    }

    #[test]
    fn no_line_is_lost_when_a_passage_is_removed(text in soup(), choice in any::<prop::sample::Index>()) {
        let (mut editor, passages) = (Editor::open(text.as_bytes()).unwrap(), parse(&text).passages());
        prop_assume!(!passages.is_empty());
        let mut lines = editor.remove_lines(|line| choice.get(&passages).lines.contains(&line));
        prop_assert!(!lines.is_empty());
        lines.push(String::from_utf8(editor.into_bytes()).unwrap());
        let sorted = |text: &str| { let mut all: Vec<_> = text.chars().filter(|c| !"\r\n".contains(*c)).collect(); all.sort(); all };
        prop_assert_eq!(sorted(&lines.concat()), sorted(&text));
    }
}

#[test]
fn a_decision_about_a_format_is_no_template() {
    let count = |title| decisions::read(&parse(&format!("## {title}\n\n**Decision:** x"))).len();
    for title in ["Never log customer information", "Format dates as ISO", "Use the new template"] {
        assert_eq!(count(title), 1, "{title}");
    }
    for title in ["Entry format", "Decision template", "Example: use Postgres", "Example entry"] {
        assert_eq!(count(title), 0, "{title}");
    }
}
