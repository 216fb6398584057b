use baton_formats::diff::{Change, PairBy, diff_requirements};
use baton_formats::requirements::{Requirement, cited, find};
use baton_formats::text::Text;
use proptest::prelude::*;
use proptest::sample::select;

use crate::SAVED_AS;
use crate::document_diff::marked;
use crate::properties::{seeded, soup};

fn list_of(text: &str) -> Vec<Requirement> {
    find(&Text::from(text))
}

fn found(text: &str) -> Vec<String> {
    list_of(text).iter().map(|own| format!("{} {} {}", own.line, own.id, own.text)).collect()
}

fn changes(old: &[Requirement], new: &[Requirement], pair_by: PairBy) -> Vec<String> {
    let changes = diff_requirements(old, new, pair_by).into_iter();
    changes.map(|own| format!("{:?} {} {}", own.change, own.id, marked(&own.text))).collect()
}

#[test]
fn a_definition_has_many_forms() {
    for (text, expected) in [
        ("- **FR-001**: Save *all* `rows`", &["1 FR-001 Save all rows"][..]),
        (
            "* **SC-001:** a\n+ NFR-001: b\n1. [x] **FR-A1** c",
            &["1 SC-001 a", "2 NFR-001 b", "3 FR-A1 c"],
        ),
        ("**FR-001** (note): a\n**FR-002: Title** b", &["1 FR-001 (note): a", "2 FR-002 Title b"]),
        ("- **FR-001**: a\nb\n  c\n\n  - d\n- e\n\nf", &["1 FR-001 a b c\nd"]),
        ("- **FR-001**: a\n  - **FR-001a**: b\n  - c", &["1 FR-001 a\nc", "2 FR-001a b"]),
        (
            "- FR-001: a\n  ```\n  - FR-002: b\n  ```\n<!--\n- FR-003: c\n-->",
            &["1 FR-001 a\n- FR-002: b"],
        ),
        (
            "### FR-001 Save\nAll rows.\n#### Why\nLoss.\n### Other\nNo.",
            &["1 FR-001 Save\nAll rows.\nWhy\nLoss."],
        ),
        ("| ID | Text | Who |\n|-|-|-|\n| **FR-001** | a   | b |", &["3 FR-001 a | b"]),
        (
            "### User Story 1 - Save (Priority: P1)\n\nA user saves.\n\n---\n## More",
            &["1 US1 Save (Priority: P1)\nA user saves."],
        ),
        (
            "- [ ] **AUTH-09**: a\n- [ ] **AUTH-10**: b\n\n| AUTH-09 | Phase 1 |",
            &["1 AUTH-09 a", "2 AUTH-10 b"],
        ),
        ("```yaml\na: b\n```\"\n\n- **FR-001**: c", &["5 FR-001 c"]),
        ("- **UTF-8**: a\n- FR-001 is met\n- **FR-001** - **FR-003**: b\n\nSee FR-002: c", &[]),
    ] {
        assert_eq!(found(text), expected, "{text}");
    }
    let text = "# T\n\n- **FR-001**: café\n  open\n";
    for bytes in
        SAVED_AS.map(|(_, save)| save(text)).into_iter().chain([text.replace('\n', "\r").into()])
    {
        assert_eq!(
            find(&Text::decode(&bytes).unwrap()),
            [Requirement::new("FR-001", 3, "café open")]
        );
    }
}

#[test]
fn only_a_change_of_meaning_is_a_change() {
    let old = "- [ ] **FR-001**: Keep 30 days of [logs](a.md)\n  - [ ] daily\n- **FR-002**: Export";
    for (new, expected) in [
        (
            "- **FR-002:** *Export*\n- [x] **FR-001**: Keep 30\n  days of [logs](a.md)\n  - [x] daily",
            &[][..],
        ),
        (&old.replace("30", "90"), &["Changed FR-001 Keep [-30][+90] days of logs (a.md)\ndaily"]),
        (
            &old.replace("daily", "weekly"),
            &["Changed FR-001 Keep 30 days of logs (a.md)\n[-daily][+weekly]"],
        ),
        (
            &old.replace("a.md", "b.md"),
            &["Changed FR-001 Keep 30 days of logs ([-a][+b].md)\ndaily"],
        ),
        (
            &old.replace("**FR-002**: Export", "~~**FR-002**: Export~~"),
            &["Changed FR-002 [+~~]Export[+~~]"],
        ),
        (&old.replace("FR-002", "FR-003"), &["Removed FR-002 [-Export]", "Added FR-003 [+Export]"]),
    ] {
        assert_eq!(changes(&list_of(old), &list_of(new), PairBy::Id), expected, "{new}");
    }
}

#[test]
fn renumbering_a_list_is_no_change() {
    let list = |texts: &[&str]| -> Vec<_> {
        texts.iter().zip(1..).map(|(text, n)| Requirement::new(format!("#{n}"), n, *text)).collect()
    };
    let old = list(&["Shows help", "Checks the port first", "Exits with code 0"]);
    let new = list(&["Checks the port first", "Exits with code 1", "Logs errors"]);
    assert_eq!(
        changes(&old, &new, PairBy::Text),
        [
            "Removed #1 [-Shows help]",
            "Changed #2 Exits with code [-0][+1]",
            "Added #3 [+Logs errors]"
        ]
    );
    assert_eq!(diff_requirements(&old, &new, PairBy::Text)[1].was.as_deref(), Some("#3"));
}

#[test]
fn citations_include_ranges() {
    let ids = ["FR-001", "FR-002", "FR-002a", "FR-003", "FR-010", "NFR-001", "FR-A1", "US1", "US2"];
    let all = ids.map(|id| Requirement::new(id, 1, ""));
    for (text, expected) in [
        ("(NFR-001), _FR-2_, FR-A1 and FR-0100", "FR-002 NFR-001 FR-A1"),
        ("FR-001–FR-003", "FR-001 FR-002 FR-002a FR-003"),
        ("**FR-003** through **FR-010**", "FR-003 FR-010"),
        ("FR-001..003", "FR-001 FR-002 FR-002a FR-003"),
        ("FR-002a-999999999999999999999", "FR-002a FR-003 FR-010"),
        ("FR-001/003/010", "FR-001 FR-003 FR-010"),
        ("FR-001, 003 and FR-010 - NFR-001", "FR-001 FR-003 FR-010 NFR-001"),
        ("FR-001 - 5 retries, FR-002 to 10 users", "FR-001 FR-002"),
        ("T012 [P] [US1] on the BUS2", "US1"),
        ("Tests for User Story 2", "US2"),
    ] {
        let found: Vec<_> = cited(text, &all).iter().map(|own| own.id.as_str()).collect();
        assert_eq!(found.join(" "), expected, "{text}");
    }
}

fn specification() -> impl Strategy<Value = String> {
    let starts = [
        "\n- **FR-001**: ",
        "\nFR-002: ",
        "\n### User Story 1 ",
        "\n| SC-1 |",
        "\n  - [x] FR-A1",
        "FR-001..",
    ];
    let parts = prop::collection::vec((select(starts.to_vec()), soup()), 0..4);
    parts
        .prop_map(|parts| parts.into_iter().map(|(start, rest)| format!("{start}{rest}")).collect())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_changes_account_for_both_versions(old in specification(), new in specification(), pair_by in select(&[PairBy::Id, PairBy::Text][..])) {
        let (before, after) = (list_of(&old), list_of(&new));
        prop_assert_eq!(diff_requirements(&after, &after, pair_by), []);
        let changes = diff_requirements(&before, &after, pair_by);
        let count = |change| changes.iter().filter(|own| own.change == change).count();
        prop_assert_eq!(before.len() + count(Change::Added), after.len() + count(Change::Removed));
        prop_assert!(cited(&old, &after).len() <= after.len());
        prop_assert!(after.iter().all(|own| cited(&own.id, &after).contains(&own)));
    }

    #[test]
    fn wrapping_is_no_change(words in prop::collection::vec((select(&["a", "Must", "Note:", "**b**", "`c`", "FR-002", "é,"][..]), select(&[" ", "\n", "\n  ", "\r\n    "][..])), 1..12)) {
        let flat: String = words.iter().flat_map(|(word, _)| [" ", word]).collect();
        let wrapped: String = words.iter().flat_map(|(word, gap)| [*gap, word]).collect();
        let [old, new] = [flat, wrapped].map(|text| list_of(&format!("- **FR-001**: x{text}")));
        prop_assert_eq!((old.len(), diff_requirements(&old, &new, PairBy::Id)), (1, vec![]));
    }
}
