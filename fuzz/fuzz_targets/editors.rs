//! The editors of Markdown and YAML and the merges return, and an edit that is not refused reads back.
#![no_main]

use baton_formats::id::{Id, Kind};
use baton_formats::markdown::{Document, Editor};
use baton_formats::merge::Sides;
use baton_formats::*;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    edit_yaml(bytes);
    tick_a_box(bytes);
    let Ok(untouched) = Editor::open(bytes) else { return };
    assert_eq!(untouched.into_bytes(), bytes);
    let (words, today) = (
        text::Text::preview(&bytes[bytes.len().saturating_sub(24)..]),
        jiff::civil::date(2026, 5, 4),
    );
    let edited = |edit: &dyn Fn(&mut Editor)| {
        let mut editor = Editor::open(bytes).unwrap();
        edit(&mut editor);
        editor.into_bytes()
    };
    let mut editor = Editor::open(bytes).unwrap();
    if editor
        .set_status("done")
        .and_then(|()| editor.set_field("Closed-at", "2026-05-04", &["status"]))
        .is_ok()
    {
        assert_eq!(Document::read(&editor.into_bytes()).status().unwrap().word, "done");
    }
    // One kind of edit for each input keeps the runs short.
    let line = bytes.len() as u32 % 20;
    let ours = edited(&|editor| match bytes.len() % 9 {
        0 => editor.add_bullet(&["handoff"], "Handoff", &words),
        1 => editor.set_title("SP-001", &words),
        2 => editor.set_section(&["context"], "Context", &words),
        3 => editor.set_own_text(&["context"], "Context", &words),
        4 => editor.set_body(&words),
        5 => editor.replace_id(Id::new(Kind::StagePlan, 1), Id::new(Kind::StagePlan, 22), None),
        6 => editor.append_lines(Some("Result"), std::slice::from_ref(&words)),
        7 => drop((editor.set_tick(line, true), editor.remove_lines(|at| at == line))),
        _ => editor.set_last_updated(today),
    });
    let _ = (
        plan::point_to(Some(bytes), Id::new(Kind::Plan, 3)),
        agent_tools::with_section(Some(bytes), "A"),
    );
    let appended = |title: &str| {
        decisions::append(
            bytes,
            &decisions::NewEntry { title: title.into(), ..Default::default() },
            today,
            &[],
        )
    };
    if let (Ok(one), Ok(theirs)) = (appended("One"), appended("Other")) {
        for ours in [&one, &ours] {
            let sides = Sides { base: bytes, ours, theirs: &theirs };
            let _ = (merge::decision_log(sides), merge::appended(sides));
        }
    }
});

fn edit_yaml(bytes: &[u8]) {
    let words = text::Text::preview(&bytes[bytes.len().saturating_sub(24)..]);
    for open in [yaml::Editor::open, yaml::Editor::open_front_matter] {
        let Ok(mut editor) = open(bytes) else { continue };
        let is_set = editor.set("status", &words, &["title"]).is_ok();
        let edited = editor.into_bytes();
        if is_set {
            let value = open(&edited).unwrap().yaml().root.get("status").unwrap().value.clone();
            assert_eq!(value, yaml::Value::Text(words.clone()));
        } else {
            assert_eq!(edited, bytes);
        }
    }
}

fn tick_a_box(bytes: &[u8]) {
    let Ok(before) = text::Text::decode(bytes) else { return };
    let Some(last) = checklist::read(&before).boxes.pop() else { return };
    if let Ok(edited) = checklist::set_tick(bytes, last.line, true) {
        let after = text::Text::decode(&edited).unwrap();
        assert!(checklist::read(&after).boxes.pop().unwrap().is_ticked());
    }
}
