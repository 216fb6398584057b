use baton_testkit::Sandbox;
use serde_json::{Value, json};

use crate::contract::assert_holds;
use crate::team::{Team, one_winner};

const MESSAGES: &str = ".ailang/state/messages";

fn team() -> Team {
    let team = Team(Sandbox::repository());
    std::fs::create_dir(team.beside("home")).unwrap();
    team
}

fn files(team: &Team) -> String {
    team.git(&["ls-files", "--cached", "--others"]).replace(&format!("{MESSAGES}/"), "")
}

fn ids(team: &Team, arguments: &str) -> Vec<Value> {
    let messages = team.ok(&format!("agent inbox {arguments}"))["messages"].take();
    messages.as_array().unwrap().iter().map(|message| message["id"].clone()).collect()
}

#[test]
fn a_sent_message_is_ailangs_envelope_and_a_reply_joins_its_thread() {
    let team = team();
    team.write("src/main.c", "");
    let id = team.id(r#"-C src --as planner agent send builder '{"type": "plan_ready", "correlation_id": "sprint_A"}'"#);
    assert!(id.starts_with("msg_20260504_110000_") && id.len() == 32, "{id}");
    let envelope: Value =
        serde_json::from_str(&team.read(&format!("{MESSAGES}/builder/{id}.pending.json"))).unwrap();
    let payload = json!({ "type": "plan_ready", "correlation_id": "sprint_A" });
    let expected = json!({
        "protocol_version": "1.0.0", "schema_version": "1.0.0", "message_id": id, "correlation_id": "sprint_A",
        "trace_id": id.replace("msg", "trace"), "parent_message_id": null, "timestamp": "2026-05-04T11:00:00Z",
        "ttl_seconds": 2592000, "from_agent": "planner", "to_agent": "builder", "message_type": "request", "retries": 0,
        "payload_schema": "plan_ready.v1", "payload": payload, "declared_effects": [],
    });
    assert_eq!(envelope, expected);
    let listed = json!({ "id": id, "from": "planner", "type": "plan_ready", "read": false, "payload": payload });
    assert_holds(&team.ok("agent inbox builder --unread-only"), &json!({ "messages": [listed] }));

    team.ok(&format!("--as builder agent send planner --text 'On it' --reply-to {id}"));
    let reply = json!({ "correlation_id": "sprint_A", "parent_message_id": id, "payload": { "message": "On it" } });
    assert_holds(&team.ok("agent inbox planner"), &json!({ "messages": [reply] }));
    assert_eq!(team.status(), "?? src/main.c");
}

#[test]
fn ack_unack_and_archive_only_rename() {
    for [agent, unread, read, archived] in [
        [
            "builder",
            "builder/m.pending.json",
            "builder/_processed/m.json",
            "builder/_archive/m.json",
        ],
        [
            "claude-code",
            "claude-code/m.pending.json",
            "claude-code/_processed/m.pending.json",
            "claude-code/_archive/m.json",
        ],
        [
            "user",
            "inbox/user/_unread/m.json",
            "inbox/user/_read/m.json",
            "inbox/user/_archive/m.json",
        ],
        ["user", "user/m.pending.json", "user/_processed/m.json", "inbox/user/_archive/m.json"],
    ] {
        let (team, bytes) = (team(), "\u{feff}{ \"task\":\t\"bare\" }\r\n");
        team.write(&format!("{MESSAGES}/{unread}"), bytes);
        for (verb, path, flag) in [
            ("ack", read, "--read-only"),
            ("unack", unread, "--unread-only"),
            ("archive", archived, "--archived"),
        ] {
            assert_eq!(team.id(&format!("agent {verb} m")), "m");
            assert_eq!(
                (files(&team), team.read(&format!("{MESSAGES}/{path}"))),
                (path.to_owned(), bytes.to_owned())
            );
            assert_eq!(ids(&team, &format!("{agent} {flag}")), ["m"]);
            assert_eq!(team.run(&format!("agent {verb} m")).0, 3);
        }
        team.ok("undo");
        assert_eq!((files(&team), team.status()), (unread.to_owned(), String::new()));
    }
}

#[test]
fn of_sixteen_that_ack_one_message_one_wins() {
    for place in ["", "--home"] {
        let team = team();
        let id = team.id(&format!("agent send builder '{{}}' {place}"));
        assert_eq!(team.race(|_| format!("agent ack {id}")), one_winner(3), "{place}");
        assert_eq!(ids(&team, "builder"), [id.as_str()]);
        let at_home = team.beside("home").join(format!("{MESSAGES}/builder/_processed/{id}.json"));
        assert_eq!(
            (at_home.exists(), files(&team).is_empty()),
            (!place.is_empty(), !place.is_empty())
        );
    }
}

#[test]
fn copies_are_one_message_and_a_name_that_is_used_again_is_another() {
    let team = team();
    let write = |path: &str, text: &str| team.write(&format!("{MESSAGES}/a/{path}"), text);
    for (path, text) in [
        ("m.pending.json", "{}"),
        ("_processed/m.json", "{}"),
        ("n.pending.json", "{\"v\":2}"),
        ("_processed/n.json", "{}"),
    ] {
        write(path, text);
    }
    assert_eq!(ids(&team, "a --unread-only"), ["n"]);
    team.ok("agent ack n");
    team.ok("agent unack m");
    team.commit_all("Keep the rest");
    assert_eq!(files(&team), "a/_processed/n-2.json\na/_processed/n.json\na/m.pending.json");
}

#[test]
fn a_whole_inbox_is_acknowledged_at_once_even_if_git_ignores_it() {
    let team = team();
    team.write(".gitignore", ".ailang\n");
    (0..1100).for_each(|number| team.write(&format!("{MESSAGES}/a/m{number}.pending.json"), "{}"));
    assert_holds(&team.ok("agent ack --all a"), &json!({ "count": 1100, "commit": null }));
    assert_holds(
        &team.ok("agent list")["mailboxes"][1],
        &json!({ "name": "a", "unread": 0, "total": 1100 }),
    );
}

#[test]
fn a_broken_file_is_named_and_hides_no_other() {
    let team = team();
    let broken = [
        ("cut", "{\"type\": \"no", "it ends before its JSON is complete"),
        ("list", "[1]", "it is not a JSON object"),
        ("merge", "<<<<<<< a\n{}\n=======\n{}\n>>>>>>> b\n", "unfinished merge"),
        ("payload", "{\"message_id\": \"x\", \"payload\": 3}", "its payload is not a JSON object"),
    ];
    broken
        .iter()
        .for_each(|(id, text, _)| team.write(&format!("{MESSAGES}/a/{id}.pending.json"), text));
    team.write(&format!("{MESSAGES}/a/half.tmp"), "{");
    team.write(&format!("{MESSAGES}/a/good.pending.json"), "{}");
    team.write("../home/.ailang/state/collaboration.db", "");
    let answer = team.ok("agent inbox a");
    assert_holds(
        &answer,
        &json!({ "messages": [{ "id": "good" }], "unreadable": [{}, {}, {}, {}] }),
    );
    assert!(answer["remark"].as_str().unwrap().contains("collaboration.db"));
    for (id, _, cause) in broken {
        let faults = answer["unreadable"]
            .as_array()
            .unwrap()
            .iter()
            .map(|fault| fault["message"].as_str().unwrap());
        assert_eq!(
            faults
                .filter(|fault| fault.contains(&format!("{id}.pending")) && fault.contains(cause))
                .count(),
            1,
            "{id}"
        );
    }
    team.ok("agent archive cut");
}

#[test]
fn no_name_leads_outside_and_bad_json_writes_nothing() {
    let team = team();
    for name in [
        "..",
        "../../x",
        "a/b",
        "a\\b",
        "/tmp/x",
        ".hidden",
        "",
        "inbox",
        "dead_letter",
        "NUL",
        "_processed",
    ] {
        for place in ["", "--home"] {
            assert_eq!(
                team.refusal(&format!("agent send '{name}' '{{}}' {place}")),
                "2 bad-name",
                "{name}"
            );
        }
    }
    for payload in ["{", "[]", "{a: 1}", ""] {
        assert_eq!(
            team.refusal(&format!("agent send builder '{payload}'")),
            "2 bad-json",
            "{payload}"
        );
    }
    team.ok("agent send builder '{}' --home --dry-run");
    assert!(!team.path(".ailang").exists() && !team.beside("home/.ailang").exists());
}

#[test]
#[cfg(unix)]
fn no_message_is_sent_through_a_link() {
    let team = Team(Sandbox::project());
    std::fs::create_dir_all(team.path(MESSAGES)).unwrap();
    std::fs::create_dir(team.beside("home")).unwrap();
    std::os::unix::fs::symlink(team.beside("home"), team.path(&format!("{MESSAGES}/builder")))
        .unwrap();
    assert_eq!(team.refusal("agent send builder '{}'"), "2 outside-project");
}

#[test]
fn dead_letters_can_be_listed_and_a_dry_run_of_nothing_is_still_one() {
    let team = Team(Sandbox::project());
    team.write(".ailang/state/messages/dead_letter/m1.dlq.json", r#"{"to_agent": "bob"}"#);
    assert_eq!(team.ok("agent inbox dead_letter")["messages"].as_array().unwrap().len(), 1);
    assert_holds(
        &team.ok("agent ack --all bob --dry-run"),
        &json!({ "count": 0, "dry_run": true }),
    );
}
