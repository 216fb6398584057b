use baton_formats::rewriting::{editable, joined, merge, rewritten};
use proptest::prelude::*;
use proptest::sample::select;

use crate::SAVED_AS;
use crate::properties::seeded;

#[test]
fn only_the_edited_line_changes_however_the_file_is_saved() {
    let text = "---\nid:   1 # café\n---\n*  One  \n\tTwo\nThree";
    for (form, save) in SAVED_AS {
        let shown = editable(&save(text)).unwrap();
        assert_eq!(shown, "*  One  \n\tTwo\nThree", "{form}");
        let edited = rewritten(&save(text), &shown.replace("Two", "2\n3")).unwrap();
        assert_eq!(edited, save(&text.replace("Two", "2\n3")), "{form}");
    }
    assert_eq!(rewritten(b"a\r\nb\nc\rd\n", "a\nb\nc\nD\n").unwrap(), b"a\r\nb\nc\rD\r\n");
}

/// A clash is written as `<mine|theirs>`, and a line feed as `/`.
fn merged(texts: [&str; 3]) -> String {
    let [base, mine, theirs] = texts.map(|text| text.replace('/', "\n"));
    let stretches = merge(&base, &mine, &theirs).into_iter().map(|one| match one.theirs {
        Some(theirs) => format!("<{}|{theirs}>", one.text),
        None => one.text,
    });
    String::from_iter(stretches).replace('\n', "/")
}

#[test]
fn both_sides_are_kept() {
    for (sides, result) in [
        (["a/b/", "A/b/", "a/B/"], "A/B/"),
        (["a/b", "a/B", "a/b/c"], "a/B/c"),
        (["a/b/c/", "A/b/C/", "A/b/c/"], "A/b/C/"),
        (["a/b/c/", "a/mine/c/", "a/theirs/c/"], "a/<mine/|theirs/>c/"),
        (["a/b/", "a/", "a/B/"], "a/<|B/>"),
        (["a/", "a/x/", "a/y/"], "a/<x/|y/>"),
    ] {
        assert_eq!(merged(sides), result, "{sides:?}");
    }
}

fn text() -> impl Strategy<Value = String> {
    let pieces = select(&["a", "b", "é", "\n", "\n", "\r\n", "\r", "---\n"][..]);
    prop::collection::vec(pieces, 0..20).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn an_edit_that_changes_nothing_gives_the_same_bytes(text in text(), (_, save) in select(&SAVED_AS[..])) {
        let bytes = save(&text);
        prop_assert_eq!(rewritten(&bytes, &editable(&bytes).unwrap()).unwrap(), bytes);
    }

    #[test]
    fn a_merge_loses_no_new_line(edits in prop::collection::vec((0..4u8, 0..4u8), 0..12)) {
        let side = |name: &str, pick: fn(&(u8, u8)) -> u8| String::from_iter(edits.iter().enumerate().map(|(at, edit)| match pick(edit) {
            0 => format!("{name} {at}\n"),
            1 => format!("{name} {at}\nold {at}\n"),
            2 if at % 2 == 0 => String::new(),
            _ => format!("old {at}\n"),
        }));
        let (base, mine, theirs) = (side("", |_| 3), side("mine", |edit| edit.0), side("theirs", |edit| edit.1));
        let all = merged([&base, &mine, &theirs]);
        for line in mine.lines().chain(theirs.lines()).filter(|line| !line.starts_with("old")) {
            prop_assert_eq!(all.matches(&format!("{line}/")).count(), 1, "{} in {}", line, all);
        }
        prop_assert_eq!(joined(merge(&base, &base, &theirs)), Some(theirs));
    }
}
