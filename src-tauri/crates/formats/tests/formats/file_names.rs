use baton_formats::file_names::{Cause, fault_on_windows, is_portable_among, unportable};
use proptest::prelude::*;

use crate::properties::seeded;

#[test]
fn names_that_windows_refuses() {
    for name in [
        "CON",
        "aux.md",
        "Nul.tar.gz",
        "com1",
        "LPT²",
        "prn .txt",
        "a:b",
        "a\\b",
        "a\tb",
        "a.",
        "a ",
    ] {
        assert!(fault_on_windows(name).is_some(), "{name}");
    }
    for name in ["console", "com", "com12", "SP-001-con.md", ".aux", "日本語.md", "aé1", "a b"]
    {
        assert_eq!(fault_on_windows(name), None, "{name}");
    }
}

#[test]
fn a_folder_is_told_once_and_not_again_for_its_files() {
    let files = ["A/x.md", "a/x.md", "a/y.md", "ab", "aux/x.md", "aux/y.md", "e\u{301}", "\u{c9}"];
    let found = unportable(files).into_iter().map(|one| match one.cause {
        Cause::SameAs(other) => (one.file, one.path, other),
        Cause::NotOnWindows(_) => (one.file, one.path, ""),
    });
    let expected =
        [("a/x.md", "a", "A"), ("aux/x.md", "aux", ""), ("\u{c9}", "\u{c9}", "e\u{301}")];
    assert_eq!(Vec::from_iter(found), expected);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn looking_at_each_name_by_itself_agrees_with_looking_at_all(
        files in prop::collection::btree_set("((a|A|b|é|É|e\u{301})/){0,2}(a|A|k|\u{212A}|é|É|aux)\\.md", 0..5),
    ) {
        let all = || files.iter().map(String::as_str);
        assert_eq!(all().all(|path| is_portable_among(path, all())), unportable(all()).is_empty());
    }
}
