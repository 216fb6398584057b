use baton_formats::json::{Editor, Placed, Step, read_object};
use baton_formats::text::Text;
use proptest::prelude::*;
use serde_json::json;

use crate::SAVED_AS;
use crate::properties::{seeded, soup};

const TASKS: &str = r#"{
  "main": {
    "tasks": [
      { "id": 1.0, "updated_at": "é" },
      {
        "id": "2",
        "status":   "pending"
      }
    ]
  }
}"#;

fn path(index: usize, key: &str) -> [Step<'_>; 4] {
    ["main".into(), "tasks".into(), index.into(), key.into()]
}

fn open(bytes: &[u8]) -> Editor {
    Editor::open(Text::decode(bytes).unwrap()).unwrap()
}

#[test]
fn a_member_is_set_or_added_by_its_exact_path() {
    for (_, save) in SAVED_AS {
        let mut editor = open(&save(TASKS));
        editor.put(&path(1, "status"), "done".into()).unwrap();
        editor.put(&path(1, "updatedAt"), "now".into()).unwrap();
        editor.put(&path(0, "updatedAt"), 3.into()).unwrap();
        let expected = TASKS
            .replace("\"pending\"", "\"done\",\n        \"updatedAt\":   \"now\"")
            .replace("\"é\"", "\"é\", \"updatedAt\": 3");
        assert_eq!(editor.into_bytes(), save(&expected));
    }
}

#[test]
fn a_path_that_leads_nowhere_is_refused() {
    let mut editor = open(TASKS.as_bytes());
    let refusal = editor.put(&path(2, "status"), "done".into()).unwrap_err();
    assert_eq!(refusal.cause, "there is nowhere in the file to put main.tasks[2].status");
    let into_text = [&path(1, "id")[..], &["a".into()]].concat();
    for path in [&[][..], &["Main".into(), "a".into()], &["main".into(), 0.into()], &into_text] {
        assert!(editor.put(path, "done".into()).is_err(), "{path:?}");
    }
    assert_eq!(editor.into_bytes(), TASKS.as_bytes());
}

#[test]
fn ten_thousand_paths_get_their_lines() {
    let tasks: Vec<_> = (0..10_000).map(|id| json!({ "id": id, "status": "pending" })).collect();
    let text = Text::from(format!("{:#}", json!({ "main": { "tasks": tasks } })).as_str());
    let lines =
        Placed::read(&text).unwrap().lines_of((0..=10_000).map(|index| path(index, "status")));
    let expected: Vec<_> = (0..10_000).map(|index| Some(6 + 4 * index)).chain([None]).collect();
    assert_eq!(lines, expected);
    assert_eq!(Placed::read(&Text::from(TASKS)).unwrap().lines_of([&path(1, "")[..3]]), [Some(5)]);
    assert_eq!(Placed::read(&Text::from("{\n,")).err().unwrap().line, 2);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn an_edit_changes_only_its_bytes_and_reads_back(key in soup(), value in soup(), index in 0..2usize, saved in 0..SAVED_AS.len()) {
        let before = Text::decode(&SAVED_AS[saved].1(TASKS)).unwrap();
        let mut editor = open(&SAVED_AS[saved].1(TASKS));
        let key = format!("new {key}");
        editor.put(&path(index, &key), "first".into()).unwrap();
        editor.put(&path(index, &key), value.as_str().into()).unwrap();
        let after = Text::decode(&editor.into_bytes()).unwrap();
        let mut expected = read_object(&before).unwrap();
        expected["main"]["tasks"][index][&key] = value.into();
        prop_assert_eq!(read_object(&after).unwrap(), expected);
        let kept = before.content.bytes().zip(after.content.bytes()).take_while(|(old, new)| old == new).count();
        prop_assert!(after.content.ends_with(&before.content[kept..]));
    }
}
