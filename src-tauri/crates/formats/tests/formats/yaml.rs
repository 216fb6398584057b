use baton_formats::Located;
use baton_formats::markdown;
use baton_formats::text::Text;
use baton_formats::yaml::{Editor, Map, Node, Value, Yaml};
use proptest::prelude::*;
use proptest::sample::select;

use crate::properties::seeded;
use crate::{SAVED_AS, parse};

fn read(text: &str) -> Yaml {
    Yaml::parse(&Text::from(text))
}

fn shown(map: &Map) -> String {
    fn value(node: &Node) -> String {
        match &node.value {
            Value::Text(text) => format!("<{text}>"),
            Value::List(items) => format!("[{}]", items.iter().map(value).collect::<String>()),
            Value::Map(map) => format!("{{{}}}", shown(map)),
            _ => "null".into(),
        }
    }
    let entries = map.entries.iter().map(|entry| format!("{}={}", entry.key, value(&entry.node)));
    entries.collect::<Vec<_>>().join(" ")
}

#[test]
fn values_are_the_text_that_was_written() {
    for (text, expected) in [
        ("a: 007\nb: 1.10\nc: 2026-01-02\nd: no", "a=<007> b=<1.10> c=<2026-01-02> d=<no>"),
        ("a:\nb: ~\nc: 'null'\nd: ''", "a=null b=null c=<null> d=<>"),
        ("a: [01-01, \"b, c\"] # d\ne:\n- f\n-\ng: []", "a=[<01-01><b, c>] e=[<f>null] g=[]"),
        ("a: >-\n  b\n  c\nd: |\n  e\n  f\n", "a=<b c> d=<e\nf\n>"),
        ("a:\n  - b: c\n    d: {e: f}", "a=[{b=<c> d={e=<f>}}]"),
        ("a: @b\nc: [@d, @e]\nf:\n  - @g\nh: 'i [@j'", "a=<@b> c=[<@d><@e>] f=[<@g>] h=<i [@j>"),
        ("a: &x [b]\nc: *x", "a=[<b>] c=[<b>]"),
        ("a: [\n  b,\n  c\n]\nd:\te", "a=[<b><c>] d=<e>"),
        ("a: \"\\ud83d\\udea7\"\nb: c", "a=<🚧> b=<c>"),
        ("---\n# Nothing yet\n", ""),
    ] {
        let yaml = read(text);
        assert_eq!((shown(&yaml.root).as_str(), yaml.diagnostics), (expected, vec![]), "{text}");
    }
}

#[test]
fn front_matter_has_the_files_lines_and_spans_however_it_is_saved() {
    let text = "---\n# é\ntitle: 'Café' # é é\nowner: @ann\ntags:\n  - é\n  - b\nnone:\nlist: [a] # é\n---\nbody: no\n";
    for bytes in
        SAVED_AS.map(|(_, save)| save(text)).into_iter().chain([text.replace('\n', "\r").into()])
    {
        let text = Text::decode(&bytes).unwrap();
        let root = Yaml::front_matter(&text).unwrap().root;
        assert_eq!(root.text("title"), Some(Located { value: "Café", line: 3 }));
        assert_eq!(root.texts("owner"), Some(Located { value: vec!["@ann"], line: 4 }));
        assert_eq!(root.texts("tags"), Some(Located { value: vec!["é", "b"], line: 5 }));
        assert_eq!(root.texts("none"), Some(Located { value: vec![], line: 8 }));
        assert_eq!((root.text("none"), root.text("tags"), root.get("body")), (None, None, None));
        assert_eq!(root.get("tags").unwrap().items()[1].line, 7);
        let written = ["title", "owner", "list"]
            .map(|key| &text.content[root.get(key).unwrap().span.clone()]);
        assert_eq!(written, ["'Café'", "@ann", "[a]"]);
    }
    assert_eq!(Yaml::front_matter(&Text::from("---\n\nSome words.\n\n---\n")), None);
}

#[test]
fn a_fault_has_its_line_and_the_other_keys_are_still_read() {
    for (broken, line, cause, read) in [
        ("title: Fix: it", 3, "a colon", "title=<Fix: it> "),
        ("title: \"Fix it", 3, "never closed", "title=<Fix it> "),
        ("title: 'It's'", 3, "closing quote", "title=<It's> "),
        ("title: \"C:\\dir\"", 3, "backslash", "title=<C:\\dir> "),
        ("title: `a` b # c", 3, "reserves", "title=<`a` b> "),
        ("title: *a* b", 3, "starts with *", "title=<*a* b> "),
        ("tags: [a, b", 3, "not closed", "tags=<[a, b> "),
        ("tags:\n  - a\n  - `b`", 5, "reserves", "tags=[<a><`b`>] "),
        ("some words", 3, "no key", ""),
        ("id: 2", 3, "appears twice", "id=<2> "),
        ("<<<<<<< ours\na: 1\n=======\nb: 2\n>>>>>>> theirs", 3, "merge", "a=<1> b=<2> "),
    ] {
        let text = format!("---\nid: 1\n{broken}\nstatus: [Done]\n---\n");
        let yaml = Yaml::front_matter(&Text::from(text.as_str())).unwrap();
        assert_eq!(shown(&yaml.root), format!("id=<1> {read}status=[<Done>]"));
        let [fault] = &yaml.diagnostics[..] else { panic!("{broken}: {:?}", yaml.diagnostics) };
        assert!(fault.line == line && fault.cause.contains(cause), "{broken}: {fault:?}");
        assert_eq!(&Editor::open_front_matter(text.as_bytes()).unwrap_err(), fault);
    }
    let unended = Yaml::front_matter(&Text::from("---\ntitle: A\n\nWords: here\n")).unwrap();
    assert_eq!((shown(&unended.root).as_str(), unended.diagnostics[0].line), ("title=<A>", 1));
    assert!(read("a: 1\n---\nb: 2\n").diagnostics[0].cause.contains("second"));
}

#[test]
fn alias_bombs_and_deep_nesting_are_refused() {
    let doubling =
        (1..60).map(|n| format!("k{n}: &k{n} [*k{0}, *k{0}]\n", n - 1)).collect::<String>();
    let deepening =
        (1..60).map(|n| format!("k{n}: &k{n} [[[[*k{}]]]]\n", n - 1)).collect::<String>();
    for (text, cause) in [
        (format!("k0: &k0 a\n{doubling}"), "aliases expand"),
        (format!("k0: &k0 a\n{deepening}"), "levels deep"),
        (format!("a: {}", "[".repeat(100_000)), "levels deep"),
        (format!("a:\n  {}b", "- ".repeat(100_000)), "levels deep"),
    ] {
        let yaml = read(&format!("title: Kept\n{text}"));
        assert!(yaml.diagnostics[0].cause.contains(cause), "{:?}", yaml.diagnostics);
        assert_eq!(yaml.root.text("title").unwrap().value, "Kept");
    }
}

#[test]
fn an_edit_keeps_the_style_and_quotes_what_needs_it() {
    for (before, text, after) in [
        ("k: To Do # why\nz: 1\n", "In Progress", "k: In Progress # why\nz: 1\n"),
        ("k:   'a''b'  # 'c'", "it's", "k:   'it''s'  # 'c'"),
        ("k: \"a\\\"\" # \"c\"\r\n", "é \"b\"", "k: \"é \\\"b\\\"\" # \"c\"\r\n"),
        ("k:\nz: 1", "b", "k: b\nz: 1"),
        ("k: # why\n", "b", "k: b # why\n"),
        ("k: a\n  b\nz: 1", "c", "k: c\nz: 1"),
        ("k: >- # why\n    a\n    b\n\nz: 1", "c: d", "k: >- # why\n    c: d\n\nz: 1"),
        ("k: | # why\n  a\nz: 1", "b", "k: b # why\nz: 1"),
        ("k: >-\n  a\n", "b\n  ", "k: \"b\\n  \"\n"),
        ("k: a", "007", "k: '007'"),
        ("k: a", "No", "k: 'No'"),
        ("k: a", "@b", "k: '@b'"),
        ("k: a", "b: c #d", "k: 'b: c #d'"),
        ("k: a", "", "k: ''"),
        ("k: a", "b\n---\u{85}", "k: \"b\\n---\\u0085\""),
        (
            "a:\n  - b # c\n# d\nz: 1",
            "2026-01-02 10:00",
            "a:\n  - b # c\nk: '2026-01-02 10:00'\n# d\nz: 1",
        ),
        ("a:\n- b\n-\nz: 1", "b", "a:\n- b\n-\nk: b\nz: 1"),
        ("k: !later\nz: 1", "b", "k: b\nz: 1"),
        ("a:\r\nz: 1\r\n", "b", "a:\r\nk: b\r\nz: 1\r\n"),
        ("  y: @b\n  z: [c]", "b", "  y: @b\n  z: [c]\n  k: b"),
        ("# Nothing yet\n", "b", "# Nothing yet\nk: b\n"),
    ] {
        let mut editor = Editor::open(before.as_bytes()).unwrap();
        editor.set("k", text, &["missing", "a"]).unwrap();
        assert_eq!(String::from_utf8(editor.into_bytes()).unwrap(), after);
    }
    let mut editor = Editor::open(b"a: \xE9\nb: '1'\n").unwrap();
    editor.set("a", "é🚧", &[]).unwrap();
    editor.set_unquoted("b", "-2.5", &[]).unwrap();
    assert!(editor.set_unquoted("b", "c: d", &[]).is_err());
    assert_eq!(editor.into_bytes(), b"a: \"\\u00e9\\U0001f6a7\"\nb: -2.5\n");
}

#[test]
fn an_edit_that_would_lose_something_is_refused() {
    for before in ["k: [a]\n", "k:\n  a: b\n", "k: &x a\nz: *x\n", "{a: b}\n"] {
        let mut editor = Editor::open(before.as_bytes()).unwrap();
        assert!(editor.set("k", "c", &[]).is_err(), "{before}");
        assert_eq!(editor.into_bytes(), before.as_bytes());
    }
    assert!(Editor::open_front_matter(b"# Title\n").unwrap_err().cause.contains("no front matter"));
}

#[test]
fn a_documents_header_need_not_be_valid_yaml() {
    for (written, value) in [
        ("north: the top shelf # or south", "north: the top shelf"),
        ("**north** shelf", "**north** shelf"),
        ("!north shelf", "!north shelf"),
        ("[north] shelf\n  and floor", "[north] shelf and floor"),
        ("north\n  - top", "north\ntop"),
        ("[north, south]", "[north, south]"),
        ("\"docs\\api\"", "docs\\api"),
        ("\"\\ud83d\\udea7 north\"", "🚧 north"),
        ("|\n  north\n  shelf\n  - top", "north shelf\ntop"),
        ("# which\n\t- 'north'\n\t- fix #5", "north\nfix #5"),
        ("\n  side: north", "side: north"),
    ] {
        let text = format!("---\nstage: 2\nstray words\nscope: {written}\nstatus: open\n---\n");
        for text in [text.replace("stray words\n", ""), text] {
            let document = parse(&text);
            let values =
                ["stage", "scope", "status"].map(|key| document.field(key).unwrap().value.as_str());
            assert_eq!(values, ["2", value, "open"], "{text}");
            let mut editor = markdown::Editor::open(text.as_bytes()).unwrap();
            editor.set_field("Scope", "south", &[]).unwrap();
            let edited = String::from_utf8(editor.into_bytes()).unwrap();
            assert!(
                edited.replace('"', "").contains("\nscope: south")
                    && edited.ends_with("\nstatus: open\n---\n"),
                "{edited}"
            );
        }
    }
}

const PIECES: &[&str] = &[
    "\n", "\n", "\n  ", "\r\n", "\r", " ", "\t", "a", "k: ", "b: ", ":", "- ", "? ", "#", " #",
    "'", "\"", "\\", "[", "]", "{", "}", ",", "|", ">-", "&x ", "*x", "!t ", "@", "%", "---",
    "...", "~", "null", "07", "é", "文", "🚧", "\u{a0}", "\u{85}", "\u{feff}", "\u{fdd0}", "\u{1}",
];

fn yaml_soup() -> impl Strategy<Value = String> {
    prop::collection::vec(select(PIECES), 0..14).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_text_is_read_and_a_sound_first_key_survives(soup in yaml_soup()) {
        let text = format!("---\ntitle: Kept\nk: {soup}\n---\n");
        let yaml = Yaml::front_matter(&Text::from(text.as_str())).unwrap();
        prop_assert_eq!(yaml.root.text("title"), Some(Located { value: "Kept", line: 2 }));
        prop_assert!(yaml.root.entries.iter().all(|entry| text.get(entry.node.span.clone()).is_some()));
        let lines = text.matches(['\n', '\r']).count() as u32;
        prop_assert!(yaml.diagnostics.iter().all(|fault| (3..=lines).contains(&fault.line)));
        let mut header = markdown::Editor::open(text.as_bytes()).unwrap();
        let _ = (header.set_status("done"), header.set_field("k", "b", &[]));
        prop_assert_eq!(header.document().value("title"), Some("Kept"));
        if let Ok(mut editor) = Editor::open(soup.as_bytes()) && editor.set("k", "v", &["b"]).is_ok() {
            prop_assert_eq!(editor.yaml().root.text("k").unwrap().value, "v");
        }
    }

    #[test]
    fn an_edit_changes_only_its_bytes_and_reads_back(
        text in yaml_soup(),
        old in select(&["\nk: a", "\nk: 'a'", "\nk: \"a\"", "\nk:", "\nk: >-\n  a", "\nk: |\n  a", ""][..]),
        saved in 0..SAVED_AS.len(),
    ) {
        let (above, below) = ("---\n# é\nowner: @é # é", "\n\nz: [1]\n---\n\nk: é");
        let save = SAVED_AS[saved].1;
        let mut editor = Editor::open_front_matter(&save(&format!("{above}{old}{below}"))).unwrap();
        editor.set("k", &text, &["owner"]).unwrap();
        let bytes = editor.into_bytes();
        let edited = Text::decode(&bytes).unwrap();
        let root = Yaml::front_matter(&edited).unwrap().root;
        let node = root.get("k").unwrap();
        prop_assert_eq!(&node.value, &Value::Text(text));
        let written = edited.content[node.span.clone()].replace("\r\n", "\n");
        prop_assert_eq!(bytes, save(&format!("{above}\nk: {written}{below}")));
    }
}
