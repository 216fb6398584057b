use baton_formats::diff::{Change, diff_documents};
use baton_formats::markdown::{Mark, Run, for_each_text};
use proptest::prelude::*;

use crate::parse;
use crate::properties::{seeded, soup};

pub fn marked(runs: &[Run]) -> String {
    let marked = runs.iter().map(|run| match run.mark {
        Some(Mark::Removed) => format!("[-{}]", run.text),
        Some(Mark::Added) => format!("[+{}]", run.text),
        None => run.text.clone(),
    });
    marked.collect()
}

/// The sections that are not the same.
fn changes(old: &str, new: &str) -> Vec<String> {
    let sections = diff_documents(&parse(old), &parse(new)).sections.into_iter();
    let changed = sections.filter(|section| section.change != Change::Same).map(|mut section| {
        let mut text = format!("{:?} {}:", section.change, marked(&section.title));
        for_each_text(&mut section.blocks, &mut |runs| text += &format!(" {}", marked(runs)));
        text
    });
    changed.collect()
}

#[test]
fn sections_are_paired_through_renaming_renumbering_and_moving() {
    let old = "# T\n## 1. Scope\nAll north shelves\n## 2. Risks\nRain in May\n## Notes\nNone yet\n";
    for (new, expected) in [
        (
            &old.replace("north ", "*north*\n").replace("## Notes", "\n---\n<!-- a -->\n## Notes"),
            &[][..],
        ),
        (&old.replace("May", "June"), &["Changed 2. Risks: Rain in [-May][+June]"]),
        (&old.replace("Risks", "Dangers"), &["Changed 2. [-Risks][+Dangers]: Rain in May"]),
        (&old.replace("None yet", "Ask Ann"), &["Changed Notes: [-None yet] [+Ask Ann]"]),
        (&old.replace("## Notes", "### Notes"), &["Moved Notes: None yet"]),
        (&old.replace("## Notes\nNone yet\n", ""), &["Removed [-Notes]: [-None yet]"]),
        (
            &old.replace("## 2.", "## 2. Cost\nTen days\n## 3."),
            &["Added [+2. Cost]: [+Ten days]", "Moved [-2][+3]. Risks: Rain in May"],
        ),
        (
            &old.replace("## Notes\nNone yet\n", "").replace("# T\n", "# T\n## Notes\nNone yet\n"),
            &["Moved Notes: None yet"],
        ),
        (&format!("---\nstatus: open\n---\nWords\n{old}"), &["Added : [+status: open] [+Words]"]),
    ] {
        assert_eq!(changes(old, new), expected, "{new}");
    }
}

#[test]
fn a_repeated_heading_goes_with_the_section_that_it_is_under() {
    let document = |parts: &[(&str, &str)]| -> String {
        let numbered = parts.iter().zip(1..);
        numbered
            .map(|((story, test), n)| {
                format!("## Requirement {n}\n{story}\n### Criteria\n{test}\n")
            })
            .collect()
    };
    let old =
        document(&[("Users sign in", "Wrong passwords fail"), ("Admins export rows", "One file")]);
    let new =
        document(&[("Admins export rows", "One CSV file"), ("Guests read pages", "No account")]);
    assert_eq!(
        changes(&old, &new),
        [
            "Removed [-Requirement 1]: [-Users sign in]",
            "Removed [-Criteria]: [-Wrong passwords fail]",
            "Moved Requirement [-2][+1]: Admins export rows",
            "Changed Criteria: One [+CSV ]file",
            "Added [+Requirement 2]: [+Guests read pages]",
            "Added [+Criteria]: [+No account]",
        ]
    );
}

#[test]
fn a_long_document_whose_headings_all_changed_is_still_paired() {
    let document = |word: &str| -> String {
        (0..1250).map(|n| format!("## {word} h{n}\n\nKeep a{n} b{n} c{n} {word}\n\n")).collect()
    };
    let sections = diff_documents(&parse(&document("Old")), &parse(&document("New"))).sections;
    assert_eq!(sections.len(), 1250);
    assert!(
        sections.iter().all(|own| own.change == Change::Changed && own.old_line == own.new_line)
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_section_of_both_versions_appears_once(old in soup(), shared in soup(), new in soup()) {
        let (old, new) = (parse(&format!("{old}\n{shared}")), parse(&format!("{shared}\n{new}")));
        prop_assert!(diff_documents(&new, &new).sections.iter().all(|own| own.change == Change::Same));
        let mut sections = diff_documents(&old, &new).sections;
        let unchanged = sections.iter_mut().filter(|own| own.change == Change::Same);
        for section in unchanged {
            for_each_text(&mut section.blocks, &mut |runs| assert!(runs.iter().all(|run| run.mark.is_none())));
        }
        sections.retain(|section| section.level > 0);
        let new_lines: Vec<_> = sections.iter().filter_map(|own| own.new_line).collect();
        let mut old_lines: Vec<_> = sections.iter().filter_map(|own| own.old_line).collect();
        old_lines.sort_unstable();
        prop_assert_eq!(new_lines, new.sections.iter().map(|own| own.line).collect::<Vec<_>>());
        prop_assert_eq!(old_lines, old.sections.iter().map(|own| own.line).collect::<Vec<_>>());
    }
}
