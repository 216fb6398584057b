//! Every reader of JSON returns, and what its editor or a merge writes can be read again.
#![no_main]

use baton_formats::id::{Id, Kind};
use baton_formats::merge::Sides;
use baton_formats::*;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let now = jiff::Timestamp::UNIX_EPOCH;
    let _ = (data::read_json_lines(&text::Text::preview(bytes)), json::all_text(bytes));
    let _ = (
        message::Message::read(bytes).map(|message| message.content()),
        record::newer_format(bytes),
    );
    let _ = ["review", "action", "decision", "task"]
        .map(|kind| record::Kind::named(kind)?.fault_in("", bytes));

    let next = handoff::NextSession {
        id: Id::new(Kind::StagePlan, 2),
        planned: Some((None, Some("é\"".into()))),
    };
    let domain_blockers = vec![handoff::BlockerState { path: "a.md".into(), is_open: true }];
    if let Ok(edited) = handoff::edit(
        Some(bytes),
        &handoff::Update { next: Some(next), domain_blockers, ..Default::default() },
    ) {
        handoff::Handoff::read(&edited).unwrap();
        let merged = merge::handoff(Sides { base: b"{}", ours: bytes, theirs: &edited });
        merged.iter().for_each(|merged| drop(handoff::Handoff::read(merged).unwrap()));
    }
    if let Ok(sprint) = sprint::Sprint::read(bytes) {
        let marked = |passes| {
            let mut editor = sprint::Editor::open(bytes, now).unwrap();
            let mark = sprint::Mark { passes, actual_loc: Some(3), note: Some("n".into()) };
            sprint.all_items().take(3).for_each(|item| editor.mark(item, &mark));
            editor.set_checkpoint("c");
            editor.set_state(sprint::State::Paused);
            editor.into_bytes()
        };
        let (ours, theirs) = (marked(Some(true)), marked(None));
        assert_eq!(sprint::Sprint::read(&ours).unwrap().items.len(), sprint.items.len());
        let _ = merge::sprint(Sides { base: bytes, ours: &ours, theirs: &theirs }, now);
    }
    let update = current_task::Update {
        title: Some("t".into()),
        status: Some("s".into()),
        completed: Some("c".into()),
    };
    if let Ok(edited) = current_task::edit(bytes, &update, now) {
        current_task::CurrentTask::read(&edited).unwrap();
    }
    if let Ok(edited) = config::with_coordination(Some(bytes), config::Coordination::Remote) {
        config::Config::read(&edited).unwrap();
    }
    for add in [agent_tools::with_hook, agent_tools::with_server] {
        if let Ok(once) = add(Some(bytes)) {
            assert_eq!(add(Some(&once)).unwrap(), once);
        }
    }
    if let Ok(mut editor) = text::Text::decode(bytes).and_then(json::Editor::open) {
        let path = ["features".into(), 0.into(), "status".into()];
        for path in [&path[..], &path[2..]] {
            let _ = editor.put(path, "é".into());
        }
        let edited = text::Text::decode(&editor.into_bytes()).unwrap();
        assert!(json::Placed::read(&edited).unwrap().lines_of([&path[2..]])[0].is_some());
    }
});
