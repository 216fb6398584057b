//! Each shape that real sprint files have, and edits to them.

use baton_formats::date::Time;
use baton_formats::message::Message;
use baton_formats::sprint::{Editor, ItemState, Mark, Sprint, State};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::SAVED_AS;
use crate::properties::seeded;

fn read(json: Value) -> Sprint {
    Sprint::read(json.to_string().as_bytes()).unwrap()
}

fn marked(before: &[u8], position: usize, mark: &Mark) -> Vec<u8> {
    let mut editor = Editor::open(before, "2026-05-04T11:00Z".parse().unwrap()).unwrap();
    editor.mark(Sprint::read(before).unwrap().all_items().nth(position).unwrap(), mark);
    editor.into_bytes()
}

#[test]
fn the_id_and_the_plan_have_several_names() {
    assert_eq!([read(json!({ "sprint_id": "A" })).id, read(json!({ "id": 7 })).id], ["A", "7"]);
    for key in ["sprint_plan", "markdown_plan", "plan", "sprint_plan_path", "plan_path"] {
        assert_eq!(read(json!({ key: "a.md" })).plan.as_deref(), Some("a.md"), "{key}");
    }
}

#[test]
fn items_are_features_milestones_or_phases_with_tasks() {
    let items = json!([{ "id": "A", "passes": true }, { "id": "B", "passes": null }]);
    let (done, open) = (json!({ "status": "completed" }), json!({ "status": "pending" }));
    for file in [
        json!({ "features": items }),
        json!({ "features": [], "milestones": items }),
        json!({ "phases": [{ "id": "A", "status": "complete", "tasks": ["x"] }, { "id": "B", "tasks": [done, open] }] }),
        json!({ "phases": { "A": { "tasks": [done, done] }, "B": { "status": "in_progress", "tasks": { "t": done } } } }),
    ] {
        let sprint = read(file.clone());
        let ids: Vec<_> = sprint.items.iter().map(|item| item.id.as_str()).collect();
        assert_eq!((ids, sprint.done()), (vec!["A", "B"], 1), "{file}");
    }
    let fault = Sprint::read(b"{\n\"features\": \"soon\"}").unwrap_err();
    assert_eq!((fault.line, fault.cause.as_str()), (2, "“features” is not a list"));
}

#[test]
fn only_a_clear_pass_is_done() {
    use ItemState::*;
    let passes =
        [json!(true), json!(false), json!(null), json!("partial"), json!("maybe"), json!(1)];
    let sprint = read(json!({ "features": passes.map(|passes| json!({ "passes": passes })) }));
    let states: Vec<_> = sprint.items.iter().map(|item| item.state).collect();
    assert_eq!(states, [Done, Failed, Open, Partial, Unknown, Unknown]);
    assert_eq!(sprint.items[4].as_written.as_deref(), Some("maybe"));
}

#[test]
fn a_status_may_be_absent_or_contradict_its_items() {
    for (status, passes, state, contradicts) in [
        (json!("not_started"), [false, false], State::NotStarted, false),
        (json!("planned"), [true, false], State::NotStarted, true),
        (json!("in_progress"), [true, false], State::InProgress, false),
        (json!("In Progress"), [true, true], State::InProgress, true),
        (json!("paused"), [true, false], State::Paused, false),
        (json!("completed"), [true, true], State::Completed, false),
        (json!("complete"), [true, false], State::Completed, true),
        (json!("abandoned"), [true, true], State::Other, false),
        (json!(null), [true, false], State::InProgress, false),
        (json!(null), [true, true], State::Completed, false),
    ] {
        let sprint = read(
            json!({ "status": status, "features": passes.map(|passes| json!({ "passes": passes })) }),
        );
        assert_eq!(
            (sprint.state(), sprint.contradiction().is_some()),
            (state, contradicts),
            "{status}"
        );
    }
}

#[test]
fn times_are_dates_offsets_microseconds_or_no_time_at_all() {
    for (written, time) in [
        (json!("2026-03-13"), Some("2026-03-13")),
        (json!("2026-03-13T18:00:00+01:00"), Some("2026-03-13T17:00:00Z")),
        (json!("2026-03-13T12:37:18.226032+00:00"), Some("2026-03-13T12:37:18.226032Z")),
        (json!("2026-03-13 01:33:28"), Some("2026-03-13T01:33:28")),
        (json!(1773421200), Some("2026-03-13T17:00:00Z")),
        (json!(true), None),
    ] {
        for [created, session] in [["created", "last_session"], ["created_at", "last_updated"]] {
            let sprint = read(
                json!({ created: written, session: written, "features": [{ "started": written, "completed": written }] }),
            );
            let times = [
                sprint.created,
                sprint.last_session,
                sprint.items[0].started,
                sprint.items[0].completed,
            ];
            assert_eq!(
                times.map(|time| time.map(String::from)),
                [time; 4].map(|time| time.map(str::to_owned))
            );
        }
    }
    assert_eq!(Time::read("03/04/2026"), None);
}

#[test]
fn sizes_come_from_the_velocity_or_else_the_items() {
    let items = json!([{ "estimated_loc": 100, "actual_loc": -40, "estimated_hours": 1.5 }, { "estimated_loc": "50", "estimated_duration": "2 days" }]);
    let sprint = read(json!({ "features": items }));
    assert_eq!(
        (sprint.velocity.estimated_total_loc, sprint.velocity.actual_total_loc),
        (Some(150.0), Some(-40.0))
    );
    let times: Vec<_> =
        sprint.items.iter().filter_map(|item| item.estimated_time.clone()).collect();
    assert_eq!(times, ["1.5 h", "2 days"]);
    let velocity = json!({ "target_loc_per_day": 1.0, "actual_loc_per_day": 2.0, "estimated_total_loc": 3.0, "actual_total_loc": 4.0, "estimated_days": 0.5 });
    assert_eq!(json!(read(json!({ "features": items, "velocity": velocity })).velocity), velocity);
}

#[test]
fn notes_criteria_and_a_duplicate_key() {
    let text = r#"{"last_checkpoint": "Half", "status": "paused", "status": "completed", "features": [
        {"notes": "a", "acceptance": ["b"], "dependencies": ["c"]}, {"notes": ["a"], "acceptance_criteria": "b", "dependencies": "c"},
        {"notes": null, "passes": true, "passes": null}]}"#;
    let sprint = Sprint::read(text.as_bytes()).unwrap();
    for item in &sprint.items[..2] {
        assert_eq!(
            [item.notes.clone(), item.criteria.clone(), item.dependencies.clone()],
            [["a"], ["b"], ["c"]]
        );
    }
    assert_eq!(
        (sprint.checkpoint.as_deref(), sprint.state(), sprint.done()),
        (Some("Half"), State::Completed, 0)
    );
    let after = marked(text.as_bytes(), 2, &Mark { passes: Some(false), ..Mark::default() });
    assert_eq!(
        String::from_utf8(after).unwrap(),
        text.replace("\"passes\": null", "\"passes\": false")
    );
}

#[test]
fn a_mark_changes_its_own_bytes_in_the_files_own_layout() {
    let mark = Mark { passes: Some(true), actual_loc: Some(-3), note: Some("Voilà".into()) };
    for (before, position, after) in [
        (
            "{\"features\":[{\"id\":\"é\"}]}",
            0,
            "{\"features\":[{\"id\":\"é\",\"passes\":true,\"actual_loc\":-3,\"notes\":\"Voilà\"}]}",
        ),
        (
            "{\n\t\"features\": [\n\t\t{\n\t\t\t\"passes\": null,\n\t\t\t\"completed\": null,\n\t\t\t\"notes\": \"\\u00e9\"\n\t\t}\n\t],\n\t\"velocity\": { \"actual_total_loc\": 10.0 }\n}",
            0,
            "{\n\t\"features\": [\n\t\t{\n\t\t\t\"passes\": true,\n\t\t\t\"completed\": \"2026-05-04T11:00:00Z\",\n\t\t\t\"notes\": \"é\\nVoilà\",\n\t\t\t\"actual_loc\": -3\n\t\t}\n\t],\n\t\"velocity\": { \"actual_total_loc\": 7 }\n}",
        ),
        (
            "{\"phases\": {\"1\": {\"tasks\": [{\"status\": \"pending\", \"actual_loc\": 1, \"notes\": [\"é\"]}]}}}\n",
            1,
            "{\"phases\": {\"1\": {\"tasks\": [{\"status\": \"completed\", \"actual_loc\": -3, \"notes\": [\"é\", \"Voilà\"]}]}}}\n",
        ),
    ] {
        for (name, save) in SAVED_AS.into_iter().filter(|_| !before.is_ascii()).chain([SAVED_AS[0]])
        {
            assert!(
                marked(&save(before), position, &mark) == save(after),
                "{name}: {}",
                String::from_utf8_lossy(&marked(&save(before), position, &mark))
            );
        }
    }
}

#[test]
fn a_milestone_with_a_flag_can_be_reopened_and_passed_again() {
    for flag in ["done", "completed"] {
        let mut bytes = json!({ "features": [{ "id": "A", flag: true }] }).to_string().into_bytes();
        for (passes, state) in [(None, ItemState::Open), (Some(true), ItemState::Done)] {
            bytes = marked(&bytes, 0, &Mark { passes, ..Mark::default() });
            assert_eq!(Sprint::read(&bytes).unwrap().items[0].state, state, "{flag}");
            let file: Value = serde_json::from_slice(&bytes).unwrap();
            assert_eq!(file["features"][0][flag], passes.is_some());
        }
    }
}

fn any_json() -> impl Strategy<Value = Value> {
    const KEYS: &[&str] = &[
        "features",
        "phases",
        "tasks",
        "passes",
        "status",
        "notes",
        "completed",
        "velocity",
        "actual_total_loc",
        "id",
        "payload",
        "message_id",
        "type",
        "milestones",
        "0",
        "",
    ];
    let leaf = select(vec![
        json!(null),
        json!(true),
        json!(-1.5),
        json!(1e300),
        json!("done"),
        json!("plan_ready"),
        json!(""),
    ]);
    leaf.prop_recursive(4, 40, 4, |inner| {
        let object = prop::collection::vec((select(KEYS), inner.clone()), 0..4);
        prop_oneof![
            prop::collection::vec(inner, 0..3).prop_map(Value::from),
            object.prop_map(Value::from_iter)
        ]
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_item_that_can_be_marked_reads_back_and_the_others_stay(items in prop::collection::vec(any_json(), 1..4), is_pretty: bool, passes: bool, note: String) {
        let file = json!({ "phases": items });
        let before = if is_pretty { format!("{file:#}") } else { file.to_string() };
        let _ = Message::read(before.replace("phases", "payload").as_bytes()).map(|message| message.content());
        let sprint = Sprint::read(before.as_bytes());
        prop_assume!(sprint.as_ref().is_ok_and(|sprint| sprint.all_items().any(|item| !item.place.is_empty())));
        let sprint = sprint.unwrap();
        for (position, item) in sprint.all_items().enumerate().filter(|(_, item)| !item.place.is_empty()) {
            let mark = Mark { passes: Some(passes), actual_loc: Some(5), note: Some(note.clone()) };
            let after = Sprint::read(&marked(before.as_bytes(), position, &mark)).unwrap();
            let own = after.all_items().nth(position).unwrap();
            prop_assert_eq!((own.state, own.actual_loc), (if passes { ItemState::Done } else { ItemState::Failed }, Some(5.0)));
            let others = |sprint: &Sprint| sprint.items.iter().filter(|other| !item.place.starts_with(&other.place)).cloned().collect::<Vec<_>>();
            prop_assert_eq!(others(&after), others(&sprint));
        }
    }
}
