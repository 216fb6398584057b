//! The messages in AILANG's `collaboration.db`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use baton_testkit::Sandbox;
use serde_json::json;

use crate::contract::assert_holds;
use crate::team::{Team, one_winner};

const DATABASE: &str = "home/.ailang/state/collaboration.db";

fn team() -> Team {
    let team = Team(Sandbox::project().with_ailang_database());
    team.mail("msg_1", "builder", "user", "Which port?", "Is 80 <free>?");
    team.mail("msg_2", "user", "builder", "Build it", r#"{"type": "task", "port": 80}"#);
    team
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Python")]
fn a_message_is_read_answered_and_acknowledged_where_ailang_looks() {
    let (team, statuses) = (
        team(),
        "SELECT message_id, status, read_at IS NOT NULL FROM inbox_messages ORDER BY rowid LIMIT 2",
    );
    let head = team.head();
    team.write(
        "../home/.ailang/state/messages/inbox/user/_unread/msg_1.json",
        r#"{ "message": "Imported long ago" }"#,
    );
    let asked = json!([{ "id": "msg_1", "from": "builder", "subject": "Which port?", "payload": { "message": "Is 80 <free>?" } }]);
    assert_holds(&team.ok("agent inbox user")["messages"], &asked);
    assert_eq!(team.ok("agent inbox builder")["messages"][0]["payload"]["port"], 80);

    team.ok(r#"--as user agent send builder --reply-to msg_1 --text "It's free'); --""#);
    team.ok("--as user agent send builder --text Hurry");
    let sent = "SELECT to_inbox, message_type, payload, correlation_id = 'msg_1' FROM inbox_messages WHERE rowid > 2";
    assert_eq!(
        team.sql(sent),
        ["builder|response|It's free'); --|1", "builder|notification|Hurry|0"]
    );
    assert_eq!(team.race(|_| "agent ack msg_2".to_owned()), one_winner(3));
    assert_eq!(team.sql(statuses), ["msg_1|read|1", "msg_2|read|1"]);
    team.ok("agent archive msg_2");
    assert_eq!((team.sql(statuses)[1].as_str(), team.head()), ("msg_2|archived|1", head));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Python")]
fn an_inbox_may_have_a_name_that_no_folder_could() {
    let team = team();
    team.mail("msg_3", "builder", "pkg:shop/auth", "New version", "");
    assert_eq!(team.ok("agent inbox pkg:shop/auth")["messages"][0]["id"], "msg_3");
    team.ok("agent ack row-msg_3");
    team.ok("agent send pkg:shop/auth --text Thanks");
    assert_eq!(
        team.sql(
            "SELECT status FROM inbox_messages WHERE to_inbox = 'pkg:shop/auth' ORDER BY rowid"
        ),
        ["read", "unread"]
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Python")]
fn the_state_folder_can_be_elsewhere() {
    let team = team();
    std::fs::rename(team.beside("home/.ailang/state"), team.beside("state")).unwrap();
    assert_eq!(team.ok("agent inbox user")["messages"], json!([]));
    let output = team
        .baton("agent inbox user")
        .env("AILANG_STATE_DIR", team.beside("state"))
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("Which port?"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Python")]
fn an_unknown_schema_is_read_as_far_as_it_goes_and_not_written() {
    let team = team();
    team.sql("ALTER TABLE inbox_messages RENAME payload TO body");
    let (before, answer) =
        (std::fs::read(team.beside(DATABASE)).unwrap(), team.ok("agent inbox user"));
    assert!(
        answer["messages"][0]["subject"] == "Which port?"
            && answer["remark"].to_string().contains("structure")
    );
    for line in ["agent ack msg_1", "agent send builder --text Hello"] {
        assert_eq!(team.refusal(line), "1 unknown-schema");
    }
    assert_eq!(std::fs::read(team.beside(DATABASE)).unwrap(), before);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Python")]
fn a_busy_database_is_still_read_and_a_write_changes_nothing_until_it_is_free() {
    let team = team();
    let script = "import sqlite3, sys\nc = sqlite3.connect(sys.argv[1]); c.execute('BEGIN IMMEDIATE'); print(flush=True); sys.stdin.read()";
    let mut python = team.command("python3");
    let mut holder = python
        .args(["-c", script])
        .arg(team.beside(DATABASE))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    BufReader::new(holder.stdout.take().unwrap()).lines().next();
    assert_eq!(team.refusal("agent ack msg_1"), "3 busy");
    assert_eq!(team.ok("agent inbox user")["messages"][0]["read"], false);
    holder.wait().unwrap();
    team.ok("agent ack msg_1");
}
