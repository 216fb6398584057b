//! Waiting for somebody who cannot see the request.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::pair;
use crate::released::client::McpClient;
use crate::team::{Team, ended};

/// The first thing that a long wait says, after which it still hears an answer from this computer.
fn first_note(agent: &Team) -> String {
    let path = agent.ask("Which shelf?");
    let mut wait = agent.baton(&format!("blocker wait {path} --timeout 60s"));
    let mut waiting = wait.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut notes, mut note) = (BufReader::new(waiting.stderr.take().unwrap()), String::new());
    notes.read_line(&mut note).unwrap();
    agent.ok(&format!("blocker answer {path} --text 'The red one'"));
    assert_eq!(ended(waiting).1["answer"], "The red one");
    note
}

#[test]
fn a_wait_whose_request_is_refused_ends_with_the_cause() {
    let (lead, agent) = pair();
    let sent = agent.ask("Sent?");
    agent.ok("sync");
    lead.refuse("refs/*");
    let path = agent.ask("Which shelf?");
    let (exit, answer) = agent.run(&format!("blocker wait {path} --timeout 1h"));
    assert_eq!((exit, answer["error"]["code"].as_str()), (1, Some("not-sent")));
    assert!(answer["error"]["output"].as_str().unwrap().contains("is protected"), "{answer}");
    let wait = serde_json::json!({ "operation": "answer", "path": path, "timeout": "1h" });
    let reply = McpClient::start(&agent).call("wait", &wait).to_string();
    assert!(reply.contains("not-sent") && reply.contains("has not left this computer"), "{reply}");
    assert_eq!(agent.refusal("sp wait SP-002 --timeout 1h"), "1 not-sent");
    assert_eq!(agent.refusal(&format!("blocker wait {sent} --timeout 0s")), "1 timeout");
}

#[test]
fn offline_a_wait_says_so_at_once_and_goes_on() {
    let (_lead, agent) = pair();
    let note = agent.offline(|| first_note(&agent));
    assert!(
        note.contains("has not left this computer") && note.contains("cannot be reached"),
        "{note}"
    );
    let (_, answer) =
        agent.offline(|| agent.run(&format!("blocker wait {} --timeout 0s", agent.ask("And?"))));
    assert_eq!(answer["error"]["code"], "timeout");
    assert!(answer["error"]["message"].as_str().unwrap().contains("has not left this computer"));
}

#[test]
fn without_team_sync_a_wait_says_that_it_sends_nothing() {
    let (_lead, agent) = pair();
    agent.ok("config set coordination local");
    let note = first_note(&agent);
    assert!(
        note.contains("has not left this computer") && note.contains("Team sync is off"),
        "{note}"
    );
}
