//! Properties of the readers and editors for OpenSpec, GSD, Kiro and decision records.

use baton_formats::decisions::{self, NewEntry, records};
use baton_formats::gsd::{self, Closing, HumanCheck, Report, Roadmap};
use baton_formats::markdown::Document;
use baton_formats::openspec::{self, Outcome, Target};
use baton_formats::text::Text;
use baton_formats::words::one_line;
use baton_formats::{kiro, yaml};
use jiff::Timestamp;
use jiff::civil::date;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::properties::{seeded, soup};

const LINES: &[&str] = &[
    "## ADDED Requirements",
    "## MODIFIED Requirements",
    "## REMOVED Requirements",
    "## RENAMED Requirements",
    "## Requirements",
    "## Purpose",
    "### Requirement: É",
    "### Requirement 1",
    "#### Scenario: A",
    "It SHALL.",
    "- FROM: `### Requirement: É`",
    "- TO: `### Requirement: B`",
    "```",
    "",
    "---",
    "status: human_needed",
    "### Phase 2: É",
    "### Phasé 2",
    "- [ ] **Phase 2: É**",
    "**Depends on**: Phases 1-3",
    "<details>",
    "</details>",
    "| Phase | Status |",
    "| 2. É |",
    "|-|-|",
    "| Truth | Status |",
    "## Tests",
    "### 1. É",
    "result: issue",
    "status: failed",
    "- [ ] 1. É",
    "  - [-]* 1.1 É",
    "- [x] 1.1 É",
    "  - _Requirements: 1.1-4_",
    "1. WHEN",
];

fn document() -> impl Strategy<Value = String> {
    let line = prop_oneof![8 => select(LINES).prop_map(str::to_owned), 1 => soup()];
    prop::collection::vec(line, 0..25).prop_map(|lines| lines.join("\n"))
}

fn requirement(name: &str, words: &str) -> String {
    format!(
        "### Requirement: {name}\nIt SHALL {words}.\n\n#### Scenario: One\n- **WHEN** asked\n\n"
    )
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_text_is_read_at_its_own_lines_and_edited_or_refused(one in document(), other in document(), line in 0..26u32) {
        let (text, spec) = (Text::from(one.as_str()), Text::from(other.as_str()));
        let lines = text.lines().len() as u32;
        prop_assert!(kiro::tasks(&text).iter().map(|task| task.line).chain(kiro::criteria(&text).iter().map(|own| own.line)).all(|at| at <= lines));
        prop_assert!(openspec::compare(&text, Some(&spec)).iter().all(|own| own.line <= lines));
        let _ = openspec::merge(&text, &Target { capability: "a", spec: Some(&spec), change: "b", may_retire: true });
        if let Ok(ticked) = openspec::set_tick(one.as_bytes(), line, true) {
            prop_assert!(openspec::tasks(&Text::decode(&ticked).unwrap()).iter().all(|task| task.line != line || task.is_done));
        }
        if let Ok(ticked) = kiro::set_tick(one.as_bytes(), line, true) {
            prop_assert_eq!(ticked.len(), one.len());
        }
        let parsed = Document::parse(text.clone());
        let _ = (gsd::truths(&parsed), Report::of(&parsed), records::read("1.md", &parsed), records::retire(one.as_bytes(), "Over"));
        let check = HumanCheck::of_the_whole();
        let _ = gsd::record_result(Some(one.as_bytes()), ("2", "a"), std::slice::from_ref(&check), (&check, None), Timestamp::UNIX_EPOCH);
        for phase in Roadmap::read(&text).current(None) {
            let closing = Closing { phase, plans: (vec![], 0), requirements: vec![], complete_phases: 1, next: None, now: Timestamp::UNIX_EPOCH, today: date(2026, 5, 4) };
            let Ok(closed) = closing.roadmap(one.as_bytes()) else { continue };
            prop_assert_eq!(closing.roadmap(&closed).unwrap(), closed);
        }
    }

        #[test]
    fn a_list_in_any_style_is_replaced_and_nothing_else(
        old in select(&["", "who:\n", "who: []\n", "who: ada # lead\n", "who: [a, 'b']\n", "who:\n  - '@a'\n  - b\n"][..]),
        name in soup(),
    ) {
        let mut editor = yaml::Editor::open(format!("id: 1\n{old}next: é\n").as_bytes()).unwrap();
        let name = one_line(&format!("@{name}"));
        editor.set_list("who", &[&name], &["id"]).unwrap();
        prop_assert_eq!(editor.yaml().root.texts("who").unwrap().value, [&name]);
        let written = String::from_utf8(editor.into_bytes()).unwrap();
        prop_assert!(written.starts_with("id: 1\nwho: [") && written.ends_with("\nnext: é\n") && written.lines().count() == 3);
    }

    #[test]
    fn a_merge_leaves_just_the_requirements_that_it_should_and_a_second_changes_nothing(
        removed in subsequence(vec!["A", "B"], 0..=2),
        added in subsequence(vec!["D", "É"], 1..=2),
    ) {
        let present = String::from_iter(["A", "B", "C"].map(|name| requirement(name, "be")));
        let spec = Text::from(format!("## Purpose\nTo be.\n\n## Requirements\n{present}").as_str());
        let section = |title, names: &[&str]| String::from_iter(names.iter().map(|name| format!("## {title} Requirements\n{}", requirement(name, "do"))));
        let delta = Text::from([section("ADDED", &added), section("REMOVED", &removed), section("MODIFIED", &["C"])].concat().as_str());
        let merge = |spec| openspec::merge(&delta, &Target { capability: "a", spec: Some(spec), change: "b", may_retire: false }).unwrap().outcome;
        let Outcome::Written(bytes) = merge(&spec) else { panic!("nothing was written") };
        let merged = Text::decode(&bytes).unwrap();
        let names = Vec::from_iter(openspec::requirements(&merged).into_iter().map(|own| own.id));
        prop_assert_eq!(names, Vec::from_iter(["A", "B", "C"].into_iter().filter(|name| !removed.contains(name)).chain(added.clone())));
        prop_assert_eq!(merge(&merged), Outcome::Unchanged);
    }

    #[test]
    fn a_persons_words_come_back_from_a_test_file_and_from_a_list_of_decisions(words in soup()) {
        let check = HumanCheck::of_the_whole();
        let bytes = gsd::record_result(None, ("2", "a"), std::slice::from_ref(&check), (&check, Some(&words)), Timestamp::UNIX_EPOCH).unwrap();
        let results = gsd::results(&Text::decode(&bytes).unwrap());
        prop_assert_eq!(Vec::from_iter(results.iter().map(|own| own.reported.as_ref())), [Some(&words)]);

        let new = NewEntry { title: one_line(&format!("Use {words}")), ..NewEntry::default() };
        let log = decisions::append_in_force(b"- Old\n", &new, date(2026, 5, 4), &[]).unwrap();
        prop_assert_eq!(&decisions::read(&Document::read(&log))[1].title, &new.title);
    }
}
