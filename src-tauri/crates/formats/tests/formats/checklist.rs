use baton_formats::checklist::{read, set_tick};
use baton_formats::markdown::{Content, descendants, text_of_blocks};
use baton_formats::text::Text;
use proptest::prelude::*;
use proptest::sample::select;

use crate::properties::seeded;
use crate::{SAVED_AS, parse};

fn lines(text: &str) -> Vec<u32> {
    read(&Text::from(text)).boxes.iter().map(|found| found.line).collect()
}

/// The lines of the boxes that a page shows.
fn rendered(text: &str) -> Vec<u32> {
    let document = parse(text);
    let items = descendants(&document.blocks).into_iter().flat_map(|block| match &block.content {
        Content::List { items, .. } => &items[..],
        _ => &[],
    });
    let mut lines: Vec<_> =
        items.filter(|item| item.checked.is_some()).map(|item| item.line).collect();
    lines.sort_unstable();
    lines
}

#[test]
fn a_box_has_its_depth_mark_text_and_heading_however_the_file_is_saved() {
    let text = "- [X] First\n## Café ##\n* Group\n  1. [-] T2 `é`\n     more\n\n     - _Detail_\n\t\t+ [ ]* T3\nWords.\n  2) [x]";
    for bytes in
        SAVED_AS.map(|(_, save)| save(text)).into_iter().chain([text.replace('\n', "\r").into()])
    {
        let text = Text::decode(&bytes).unwrap();
        let boxes = read(&text).boxes;
        let found: Vec<_> = boxes
            .iter()
            .map(|own| (own.line, own.depth, own.mark, own.is_ticked(), own.text))
            .collect();
        assert_eq!(
            found,
            [
                (1, 0, 'X', true, "First"),
                (4, 1, '-', false, "T2 `é`"),
                (8, 3, ' ', false, "* T3"),
                (10, 0, 'x', true, "")
            ]
        );
        let heading = boxes[1].heading.unwrap();
        assert_eq!(
            (boxes[0].heading, heading.line, heading.level, heading.text),
            (None, 2, 2, "Café")
        );
        assert_eq!(
            boxes[1].details.split_whitespace().collect::<Vec<_>>(),
            ["more", "-", "_Detail_"]
        );
    }
}

#[test]
fn boxes_are_counted_line_by_line() {
    for (text, expected) in [
        ("Words\n\n        - [ ] indented code", &[3][..]),
        ("Words\n7. [ ] a lazy continuation", &[2]),
        ("<details>\n- [ ] in HTML\n</details>", &[2]),
        ("<!-- AC:BEGIN -->\n- [ ] #1 a\n<!-- AC:END -->", &[2]),
        ("- [P] a\n- [1] b\n- [x](c.md)\n- [Story] d\n-[ ] e\n[ ] f\n- []\n> - [ ] g", &[]),
        ("---\nlist:\n- [x]\n---\n- [ ] a", &[5]),
        ("```\n- [ ] a\n```\n- [ ] b\n~~~ md\n```\n- [ ] c\n~~~\n- [ ] d", &[4, 9]),
        ("````\n```\n- [ ] a\n```\n````\n- [ ] b", &[6]),
        ("- ```sh\n  - [ ] a\n  ```\n- [ ] b", &[4]),
        ("```code``` in a line\n- [ ] a", &[2]),
    ] {
        assert_eq!(lines(text), expected, "{text}");
        assert_eq!(read(&Text::from(text)).diagnostics, []);
    }
}

#[test]
fn what_may_falsify_a_count_is_reported() {
    let text = Text::from(
        "- [ ] a\n<!--\n# Old\n- [ ] b\n-->\n- [ ] c\n<!-- unclosed\n- [ ] d\n```\n- [ ] e",
    );
    let checklist = read(&text);
    let hidden: Vec<_> =
        checklist.boxes.iter().map(|own| (own.is_commented_out, own.heading)).collect();
    assert_eq!(hidden, [(false, None), (true, None), (false, None), (false, None)]);
    assert_eq!(checklist.diagnostics[0].line, 9);

    let merging = "# T\n<<<<<<< ours\n- [ ] a\n=======\n- [x] a\n>>>>>>> theirs\n";
    let refusal = set_tick(merging.as_bytes(), 3, true).unwrap_err();
    assert_eq!((refusal.line, read(&Text::from(merging)).diagnostics), (2, vec![refusal]));
}

#[test]
fn a_tick_changes_one_character_or_is_refused() {
    let text = "- [ ] é [ ]\n- [X] b\n- [~]* c\n- [P] d\n```\n- [ ] e\n```";
    for (_, save) in SAVED_AS {
        for (line, is_ticked, old, new) in [
            (1, true, "- [ ] é", "- [x] é"),
            (2, true, "", ""),
            (2, false, "[X]", "[ ]"),
            (3, true, "[~]", "[x]"),
        ] {
            assert_eq!(set_tick(&save(text), line, is_ticked), Ok(save(&text.replace(old, new))));
        }
        for line in [0, 4, 6, 99] {
            assert_eq!(set_tick(&save(text), line, true).unwrap_err().line, line);
        }
    }
}

#[test]
fn a_page_gets_each_boxs_line_and_no_comments() {
    let text = "---\nid: 1\n---\n## Criteria\n<!-- AC:BEGIN -->\n- [ ] a <!-- b -->\n\t- [x] c\n\n\t- [ ] d\n<!-- AC:END -->\n\n<!-- X:BEGIN -->\nWords\n<!-- X:END -->\n> 1. [ ] e\n";
    for text in [text.to_owned(), text.replace('\n', "\r\n")] {
        assert_eq!(rendered(&text), [6, 7, 9, 15]);
        let shown = text_of_blocks(&parse(&text).blocks);
        assert_eq!(
            shown.split_whitespace().collect::<Vec<_>>(),
            ["Criteria", "a", "c", "d", "Words", "e"]
        );
    }
}

fn soup(extra: &'static [&'static str]) -> impl Strategy<Value = String> {
    let pieces = [
        "\n",
        "\n",
        "\r\n",
        "  ",
        "\t",
        "- ",
        "1. ",
        "> ",
        "\n- [ ] a",
        "[x] b",
        "[ ] c",
        "[P]",
        "# ",
        "é",
        "<!--",
        "-->",
    ];
    prop::collection::vec(select([&pieces[..], extra].concat()), 0..24)
        .prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_box_can_be_ticked_and_nothing_else_changes(text in soup(&["```", "~~~", "\r", "[-]", "\u{a0}", "---\n"])) {
        let before = Text::from(text.as_str());
        for (index, own) in read(&before).boxes.iter().enumerate() {
            let after = Text::decode(&set_tick(text.as_bytes(), own.line, !own.is_ticked()).unwrap()).unwrap();
            prop_assert_eq!(after.content.len(), text.len());
            prop_assert_eq!(text.bytes().zip(after.content.bytes()).filter(|(old, new)| old != new).count(), 1);
            prop_assert_eq!(read(&after).boxes[index].is_ticked(), !own.is_ticked());
        }
    }

    #[test]
    fn every_box_on_a_page_can_be_ticked_by_its_line(text in soup(&[])) {
        // A box below its bullet is the one kind that only CommonMark sees.
        let is_below_bullet = |line: u32| text.lines().nth(line as usize - 1).unwrap().trim_start_matches([' ', '\t', '>']).starts_with('[');
        for line in rendered(&text).into_iter().filter(|line| !is_below_bullet(*line)) {
            prop_assert!(set_tick(text.as_bytes(), line, true).is_ok(), "line {}", line);
        }
    }
}
