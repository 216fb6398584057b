use baton_formats::handoff::{self, BlockerState, Handoff, LastSession, NextSession, Update};
use baton_formats::id::{Id, Kind};

use crate::SAVED_AS;

pub fn update(scope: &str) -> Update {
    let blocker = |name: &str, is_open| BlockerState {
        path: format!("workspace/blockers/domain/{name}.md"),
        is_open,
    };
    Update {
        current_plan: Some(Id::new(Kind::Plan, 2)),
        last: Some(LastSession {
            id: Id::new(Kind::StagePlan, 4),
            closed_at: "2026-05-04".into(),
            scope: Some(scope.into()),
        }),
        next: Some(NextSession { id: Id::new(Kind::StagePlan, 5), planned: None }),
        domain_blockers: vec![blocker("old", false), blocker("kept", true), blocker("new", true)],
        agent_inbox: Vec::new(),
    }
}

#[test]
fn an_update_keeps_notes_unknown_keys_and_layout() {
    let before = "{\n\t\"mine\": 1.50,\n\t\"currentPlan\": \"plans/PLAN-v2.md\",\n\t\"last_session\": {\"sp_id\": \"SP-003\", \"closed_at\": null, \"scope\": \"a\"},\n\t\"next_session\": {\n\t\t\"notes\": \"Café\",\n\t\t\"expected_sp_id\": \"SP-004\",\n\t\t\"scope\": \"b\"\n\t},\n\t\"open_blockers\": {\"domain\": [\"ask legal\", \"old\", \"kept.md\"]}\n}";
    let after = "{\n\t\"mine\": 1.50,\n\t\"currentPlan\": \"plans/PLAN-v2.md\",\n\t\"last_session\": {\"sp_id\": \"SP-004\", \"closed_at\": \"2026-05-04\", \"scope\": \"b\"},\n\t\"next_session\": {\n\t\t\"notes\": \"Café\",\n\t\t\"expected_sp_id\": \"SP-005\",\n\t\t\"scope\": null\n\t},\n\t\"open_blockers\": {\"domain\": [\"ask legal\", \"kept.md\", \"workspace/blockers/domain/new.md\"]}\n}";
    for (name, save) in SAVED_AS {
        let edited = handoff::edit(Some(&save(before)), &update("b")).unwrap();
        assert!(edited == save(after), "as {name}:\n{}", String::from_utf8_lossy(&edited));
    }
}

#[test]
fn a_missing_or_bare_file_gets_its_fields() {
    for before in [None, Some(&b"{}"[..]), Some(br#"{"last_session": null}"#)] {
        let handoff = Handoff::read(&handoff::edit(before, &update("b")).unwrap()).unwrap();
        assert_eq!(
            [handoff.current_plan, handoff.last, handoff.next].map(|id| id.unwrap().to_string()),
            ["PLAN-v2", "SP-004", "SP-005"]
        );
    }
}

#[test]
fn another_tools_file_is_recognised() {
    assert!(Handoff::read(br#"{"phase": 3, "next_action": "go"}"#).unwrap().is_foreign);
}

#[test]
fn broken_json_is_named_with_its_line() {
    let fault = |text: &str| {
        Handoff::read(text.as_bytes()).map_err(|fault| (fault.line, fault.cause)).unwrap_err()
    };
    assert_eq!(fault("{\n\"a\": 1,\n}"), (3, "it is not valid JSON (trailing comma)".into()));
    assert_eq!(fault("{\n\"a\": "), (2, "it ends before its JSON is complete".into()));
    assert_eq!(fault("[]"), (1, "it is not a JSON object (enclosed in { and })".into()));
    assert_eq!(
        fault("{\n<<<<<<< HEAD\n=======\n>>>>>>> b\n}"),
        (2, "it contains conflict markers from an unfinished merge".into())
    );
    assert_eq!(
        fault(&"[".repeat(9000)),
        (1, "its content is nested more than 128 levels deep".into())
    );
}
