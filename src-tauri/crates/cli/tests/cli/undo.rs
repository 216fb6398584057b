//! An undo takes back one's own change and no more, and can be taken back in turn.

use baton_testkit::Sandbox;
use baton_testkit::files::*;

use crate::json_of;
use crate::team::Team;

#[test]
fn an_undo_spares_what_somebody_else_has_added_since_and_can_be_redone() {
    let team = Team(Sandbox::project());
    team.ok("sp close SP-002");
    let closed = team.read(READY);
    let artifact =
        team.ok("--as ada artifact new SP-003 --title Boxes --lens notes")["path"].take();
    assert_eq!(team.refusal("--as bob undo"), "1 nothing-to-undo");
    for _ in 0..2 {
        assert_eq!(team.ok("undo")["subject"], "[SP-002] undo close: Sort the shelf");
        assert_eq!(team.refusal("undo"), "1 nothing-to-undo");
        assert_eq!(team.ok("redo")["subject"], "[SP-002] redo close: Sort the shelf");
        assert_eq!(team.refusal("redo"), "1 nothing-to-redo");
    }
    assert!(team.path(artifact.as_str().unwrap()).exists());
    assert_eq!((team.read(READY), team.status()), (closed, String::new()));
    assert!(!team.run("check").1.to_string().contains("after-close"));
}

#[test]
fn undoing_a_close_leaves_the_time_box_as_it_was() {
    let team = Team(Sandbox::project());
    team.replace(PLANNED, "**Status:**", "**Time-box:** 90 min\n**Status:**");
    team.commit_all("A time-box");
    let at = |time: &str, line: &str| {
        let (mut command, time) = (team.baton(line), format!("2026-05-04T{time}:00Z"));
        command
            .envs(["BATON_NOW", "GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"].map(|name| (name, &time)));
        let (exit, answer) = json_of(command);
        assert_eq!(exit, 0, "{answer}");
        answer
    };
    at("09:00", "sp start SP-003");
    let before = at("10:00", "sp show SP-003")["due_at"].take();
    at("10:00", "sp close SP-003 --force --reason Late");
    at("10:00", "undo");
    assert!(before == "2026-05-04T10:30:00Z", "{before}");
    assert_eq!(at("10:00", "sp show SP-003")["due_at"], before);
}

#[test]
fn an_undo_answers_to_the_lease_that_somebody_has_taken_since() {
    let team = Team(Sandbox::project());
    team.ok("--as bo sp start SP-003");
    team.ok("--as ada lease claim SP-003");
    assert_eq!(team.refusal("--as bo undo"), "3 lease-held");
}
