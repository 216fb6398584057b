//! Beads' export. The real `bd` needs a Dolt server, so a script that notes its arguments stands in.

use baton_testkit::planners::EXPORT;
use baton_testkit::{Sandbox, write_script};
use serde_json::json;

use super::{board, findings, order};
use crate::contract::assert_holds;
use crate::team::Team;

fn shop() -> Team {
    Team(Sandbox::repository().with_beads())
}

/// Runs Baton with `bd` on the path. Gives its exit code, and each argument that `bd` got.
fn with_bd(team: &Team, script: &str, line: &str) -> (i32, String) {
    let (folder, calls) = (team.beside("bin"), team.beside("calls"));
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(&calls, "").unwrap();
    write_script(
        &folder.join("bd"),
        &format!("printf '%s|' \"$@\" >> {}\n{script}", calls.display()),
    );
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    let status = team.baton(line).env("PATH", path).output().unwrap().status;
    (status.code().unwrap(), std::fs::read_to_string(calls).unwrap())
}

#[test]
fn without_bd_the_issues_are_shown_and_cannot_be_moved() {
    let team = shop();
    assert_eq!(board(&team), ["sh-a1 up-next 0/0", "sh-b2 up-next 0/0", "sh-c3 done 0/0"]);
    assert_eq!(order(&team, ""), ["sh-a1 ready", "sh-b2 waiting"]);
    let remark = team.ok("item list")["remarks"][0].to_string();
    assert!(remark.contains("may be older") && remark.contains("not installed"), "{remark}");
    assert_eq!(team.ok("item show sh-c3")["text"], "Why it was closed\nThe door is open.");
    assert_holds(&team.ok("search shelves")["results"], &json!([{ "item": "beads:sh-a1" }]));
    assert_eq!(
        [team.refusal("item start sh-a1"), team.refusal("item close sh-a1")],
        ["1 read-only", "1 cannot-close"]
    );
    team.ok("item accept sh-c3");
    assert_eq!(team.git(&["diff", "HEAD^", "--", ".beads"]), "");
}

#[test]
fn a_move_and_its_undo_go_through_bd_and_show_before_the_export_has_caught_up() {
    let (team, column) = (shop(), |team: &Team| board(team).swap_remove(0));
    let export = team.read(EXPORT);
    assert_eq!(with_bd(&team, "", "item start sh-a1 --dry-run"), (0, String::new()));
    assert_eq!(
        with_bd(&team, "", "item start sh-a1"),
        (0, "update|--status=in_progress|--|sh-a1|".to_owned())
    );
    assert_eq!(with_bd(&team, "", "item close sh-b2").0, 1);
    let close = with_bd(&team, "", "item close sh-a1 --note '--all $(done)'");
    assert_eq!(
        (close.1.as_str(), column(&team)),
        ("close|--reason=--all $(done)|--|sh-a1|", "sh-a1 done 0/0".to_owned())
    );
    let undo = with_bd(&team, "", "undo").1;
    assert_eq!(
        undo,
        "reopen|--reason=Restored in Baton|--|sh-a1|update|--status=in_progress|--|sh-a1|"
    );
    assert_eq!((column(&team), team.read(EXPORT)), ("sh-a1 in-progress 0/0".to_owned(), export));

    team.replace(EXPORT, "2026-05-01T10", "2026-05-09T10");
    assert_eq!(column(&team), "sh-a1 up-next 0/0");
    with_bd(&team, &format!("sed -i 1s/open/closed/ {EXPORT}"), "item close sh-a1");
    assert_eq!(
        (team.ok("item show sh-a1")["is_unreviewed"].take(), team.status()),
        (json!(false), String::new())
    );
}

#[test]
fn a_refusal_by_bd_records_nothing_and_a_broken_line_costs_no_other_issue() {
    let team = shop();
    let head = team.head();
    assert_eq!(with_bd(&team, "echo 'no database' >&2; exit 1", "item close sh-a1").0, 1);
    assert_eq!((team.head(), team.status()), (head, String::new()));

    team.replace(EXPORT, "{\"id\":\"sh-b2\"", "<<<<<<< ours\n{\"id\":\"sh-b2\"");
    assert_eq!(
        (board(&team).len(), findings(&team.run("check").1)),
        (3, vec!["unreadable 2".to_owned()])
    );
    team.write(".beads/metadata.json", r#"{ "jsonl_export": "work.jsonl" }"#);
    team.write(".beads/work.jsonl", r#"{"id":"UI-100","title":"Named","status":"hooked"}"#);
    assert_eq!(board(&team), ["UI-100 in-progress 0/0"]);
}

#[test]
fn an_issue_that_is_blocked_deferred_or_in_a_cycle_is_not_offered() {
    let waits = |id, other| json!({ "id": id, "dependencies": [{ "depends_on_id": other, "type": "blocks" }] });
    let issues = [
        json!({ "id": "a", "status": "blocked" }),
        json!({ "id": "b", "defer_until": "2999-01-01T00:00:00Z" }),
        waits("c", "d"),
        waits("d", "c"),
        waits("e", "gone"),
    ];
    let team = shop();
    team.write(EXPORT, issues.map(|issue| issue.to_string()).join("\n"));
    assert_eq!(order(&team, ""), ["a waiting", "b waiting", "c waiting", "d waiting", "e ready"]);
    assert_eq!(findings(&team.run("check").1), ["dependency-cycle 3"]);
    assert!(team.ok("brief")["text"].to_string().contains("item start beads:e"));
}

#[test]
fn a_text_is_edited_through_bd() {
    let team = shop();
    team.write("../new.md", "--all is counted");
    let line = "edit sh-a1 --part acceptance_criteria --file ../new.md";
    assert_eq!(team.refusal(line), "1 read-only");
    assert_eq!(
        with_bd(&team, "", line),
        (0, "update|--acceptance=--all is counted|--|sh-a1|".to_owned())
    );
}
