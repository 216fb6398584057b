//! When an approval is valid, and all the ways in which it is not.

use baton_core::formats::record::{Decision, Kind, Record, Verdict};
use baton_core::formats::signing::{Key, Signed, Statement};
use baton_testkit::eventually;
use baton_testkit::files::*;
use serde_json::json;

use crate::contract::assert_holds;
use crate::json_of;
use crate::team::{PRICES, Team, ended};

/// Rewrites the project's one decision, under the ID that fits what it then says.
fn forge(team: &Team, change: impl FnOnce(Signed<Decision>) -> Signed<Decision>) {
    let path = team.records("decision").remove(0);
    let id = path.rsplit('/').next().unwrap().trim_end_matches(".json");
    let Record { at, by, nonce, body, .. } = Record::read(id, team.read(&path).as_bytes()).unwrap();
    let forged = Record::new(at, by, nonce, Vec::new(), change(body));
    team.write(&format!(".baton/records/{}", forged.file()), forged.to_bytes());
}

#[test]
fn a_waiting_agent_wakes_with_the_note_and_a_later_one_finds_it() {
    let team = Team::new();
    let id = team.propose();
    assert_eq!(team.refusal(&format!("approval wait {id} --timeout 0")), "1 timeout");
    let waiting = team.start(&format!("approval wait {id}"));
    eventually("the queue says that the agent waits", || {
        team.ok("approval list")["requests"][0]["remark"] == "the agent is waiting"
    });
    team.ok(&format!("approval grant {id} --key ../lena --note 'After six'"));
    let answer = json!({ "state": "valid", "note": "After six", "decided_by": "Lena" });
    let (exit, woken) = ended(waiting);
    assert_eq!(exit, 0);
    assert_holds(&woken, &answer);
    assert_holds(&team.ok(&format!("approval wait {}", &id[..8])), &answer);
    assert_holds(&team.cloned().ok(&format!("approval check {id}")), &answer);
    assert_eq!(team.status(), "");
}

#[test]
fn a_grant_that_is_written_by_hand_or_by_a_stranger_is_not_valid() {
    let team = Team::new();
    let (by_hand, by_stranger) = (team.propose(), team.propose());
    let payload = json!({ "kind": "decision", "verdict": "grant", "proposal": by_hand });
    let record = json!({ "format": 1, "id": "mine", "payload": payload.to_string() });
    team.write(".baton/records/decision/mine.json", record.to_string());
    assert_eq!(team.state(&by_hand), "untrusted");

    let at = "2026-05-04T11:00Z".parse().unwrap();
    let expires = "2030-01-01T00:00Z".parse().ok();
    let says =
        Decision { verdict: Verdict::Grant, proposal: by_stranger.clone(), note: None, expires };
    let project = team.ok("approver list")["project"].as_str().map(str::to_owned);
    let statement = Statement { project, kind: Kind::Decision, at, seen: Vec::new(), says };
    let signed = Key::generate().unwrap().sign(&statement).unwrap();
    let record = Record::new(at, "Lena".into(), "1".into(), Vec::new(), signed);
    team.write(&format!(".baton/records/{}", record.file()), record.to_bytes());
    assert_eq!(team.state(&by_stranger), "untrusted");
    assert_eq!(
        team.refusal(&format!("action begin raise --proposal {by_stranger}")),
        "1 not-approved"
    );

    team.ok(&format!("approval grant {by_stranger} --key ../lena"));
    assert_eq!(
        team.state(&by_stranger),
        "valid",
        "a person who has seen the forgery can still approve"
    );
}

#[test]
fn an_edited_grant_or_proposal_is_not_valid() {
    for (kind, old, new) in [("decision", "T12:00", "T23:00"), ("proposal", "Raise", "Halve")] {
        let team = Team::new();
        let id = team.granted();
        let path = team.records(kind).remove(0);
        team.replace(&path, old, new);
        assert_eq!(team.state(&id), "untrusted", "{kind}");
        assert_holds(
            &team.run("check").1,
            &json!({ "findings": [{ "rule": "record-altered", "path": path }] }),
        );
        team.ok(&format!("fix {path}"));
        assert_eq!(team.state(&id), "valid");
    }
}

#[test]
fn an_edited_grant_casts_no_doubt_on_another_proposal() {
    let team = Team::new();
    let edited = team.granted();
    let path = team.records("decision").remove(0);
    let other = team.granted();
    team.replace(&path, "T12:00", "T23:00");
    assert_eq!([team.state(&edited), team.state(&other)], ["untrusted", "valid"]);
}

#[test]
fn a_signature_cannot_be_moved_to_another_proposal() {
    let team = Team::new();
    let (granted, other) = (team.granted(), team.propose());
    forge(&team, |mut signed| {
        signed.payload = signed.payload.replace(&granted, &other);
        signed
    });
    assert_eq!(team.state(&other), "untrusted");
}

#[test]
fn a_grant_from_another_project_is_not_valid_though_the_approver_is_the_same() {
    let (team, other) = (Team::new(), Team(baton_testkit::Sandbox::project()));
    let id = team.granted();
    other.write(PRICES, team.read(PRICES));
    other.ok(&format!("approver add --name Lena --key {}", team.beside("lena").display()));
    let copy = |kind| team.records(kind).iter().for_each(|path| other.write(path, team.read(path)));
    copy("proposal");
    copy("decision");
    assert_eq!(other.state(&id), "untrusted");
    copy("approver");
    assert_eq!(other.state(&id), "untrusted");
}

#[test]
fn a_grant_runs_out_and_has_one_use() {
    let team = Team::new();
    let id = team.granted();
    let mut later = team.baton(&format!("approval check {id}"));
    later.env("BATON_NOW", "2026-05-04T12:00Z");
    assert_holds(&json_of(later).1, &json!({ "state": "expired" }));
    let before = team.head();
    team.ok(&format!("action run raise --proposal {id} -- true"));
    team.git(&["reset", "--quiet", "--hard", &before]);
    assert_eq!(team.state(&id), "used");
    assert_eq!(team.refusal(&format!("action begin again --proposal {id}")), "1 not-approved");
    assert_eq!(team.denials("again"), json!(["approval"]));
}

#[test]
fn a_grant_goes_stale_with_its_resources_and_only_with_them() {
    let team = Team::new();
    team.replace(READY, "## Outputs", "- [ ] Dust it\n\n## Outputs");
    let granted = |resource: &str| {
        let id = team.id(&format!("propose --action Go --reason So --resource {resource}"));
        team.id(&format!("approval grant {id} --key ../lena"))
    };
    let ids = ["SP-002", PRICES, "billing", "billing/new.csv", "branch:main"].map(granted);
    let states = || ids.each_ref().map(|id| team.state(id)).join(" ");
    team.replace(READY, "- [ ]", "- [x]");
    team.replace(READY, "in-progress", "blocked");
    team.write(PRICES, "tea,3\r\n");
    assert_eq!(states(), "valid valid valid valid valid");
    team.replace(READY, "shelf-2", "shelf-9");
    assert_eq!(states(), "stale valid valid valid valid");
    team.write("billing/new.csv", "");
    assert_eq!(states(), "stale valid stale stale valid");
    team.write(PRICES, "tea,4\n");
    team.commit_all("Raise");
    assert_eq!(states(), "stale stale stale stale stale");
    assert_eq!(team.refusal(&format!("approval grant {} --key ../lena", ids[1])), "3 too-late");
}

#[test]
fn a_revoked_grant_stays_dead() {
    let team = Team::new();
    let id = team.granted();
    let (before, grant) = (team.head(), team.records("decision"));
    team.ok(&format!("approval revoke {id} --key ../lena"));
    let revocation =
        team.records("decision").into_iter().find(|path| !grant.contains(path)).unwrap();
    team.remove(&revocation);
    assert_eq!(team.state(&id), "revoked");
    team.commit_all("Tidy up");
    assert_eq!(team.cloned().state(&id), "revoked", "a clone has only the history to go by");
    team.git(&["reset", "--quiet", "--hard", &before]);
    assert_eq!(team.state(&id), "revoked");
    assert_eq!(team.refusal(&format!("approval grant {id} --key ../lena")), "3 too-late");

    team.git(&["update-ref", "-d", "refs/baton/claims"]);
    assert_eq!(team.state(&id), "untrusted");
    assert_eq!(team.refusal(&format!("action begin raise --proposal {id}")), "1 claims-lost");
    assert_holds(&team.run("check").1, &json!({ "findings": [{ "rule": "claims-lost" }] }));
    team.ok("fix refs/baton/claims");
    assert_eq!(team.state(&id), "revoked");
    assert!(team.path(&revocation).exists(), "the next write puts the record back");
}

#[test]
fn a_rejection_beats_a_grant_that_had_not_seen_it() {
    let team = Team::new();
    let id = team.propose();
    let other = team.cloned();
    team.ok(&format!("approval grant {id} --key ../lena"));
    other.ok(&format!("approval reject {id} --key {} --note No", team.beside("lena").display()));
    team.git(&["pull", "--quiet", "--no-rebase", "--no-edit", other.root.to_str().unwrap()]);
    assert_eq!(team.state(&id), "rejected");
    team.ok(&format!("approval grant {id} --key ../lena"));
    assert_eq!(team.state(&id), "valid");
}

#[test]
fn a_replacement_shows_what_changed_and_voids_the_one_before() {
    let team = Team::new();
    let propose = |price: u32, more: &str| {
        let patch = format!("--- a/{PRICES}\n+++ b/{PRICES}\n@@ -1 +1 @@\n-tea,3\n+tea,{price}\n");
        std::fs::write(team.beside("patch"), patch).unwrap();
        team.id(&format!(
            "propose --action 'Raise to {price}' --reason Costs --patch ../patch {more}"
        ))
    };
    let first = propose(9, "");
    assert_eq!(
        team.refusal(&format!("approval request-changes {first} --key ../lena")),
        "2 text-needed"
    );
    team.ok(&format!("approval request-changes {first} --key ../lena --note 'Too much'"));
    assert_eq!(team.state(&first), "changes-requested");
    let second = propose(4, &format!("--replaces {first}"));
    let replaces = json!({ "id": first, "note": "Too much", "patch": ["-+tea,9", "++tea,4"] });
    let shown = json!({ "resources": [{ "name": PRICES }], "replaces": replaces });
    assert_holds(&team.ok(&format!("approval show {second}")), &shown);
    assert_eq!(team.refusal(&format!("approval grant {first} --key ../lena")), "3 too-late");

    team.ok(&format!("approval grant {second} --key ../lena"));
    std::fs::write(team.beside("patch"), "something else").unwrap();
    team.ok(&format!("action run raise --proposal {second} -- sh -c 'git apply \"$BATON_PATCH\"'"));
    assert_eq!(team.read(PRICES), "tea,4\n");
}

#[test]
fn a_refusing_hook_or_a_merge_under_way_loses_no_record() {
    let team = Team::new();
    let id = team.granted();
    let before = team.head();
    team.hook("pre-commit", "echo Not today >&2; exit 1");
    let revoked = team.ok(&format!("approval revoke {id} --key ../lena"));
    assert!(revoked["remarks"][0].as_str().unwrap().contains("Not today"), "{revoked}");
    team.write(".git/MERGE_HEAD", &before);
    team.ok("action run mail -- true");
    assert_eq!((team.head(), team.state(&id)), (before, "revoked".into()));

    team.remove(".git/hooks/pre-commit");
    team.remove(".git/MERGE_HEAD");
    team.ok("sp start SP-003");
    assert_eq!(team.status(), "");
    let clone = team.cloned();
    assert_eq!(
        (clone.state(&id), clone.ok("action show mail")["outcome"].take()),
        ("revoked".into(), json!("succeeded"))
    );
}

#[test]
fn the_queue_puts_the_most_urgent_first() {
    let team = Team::new();
    let propose = |action: &str, more: &str| {
        team.id(&format!("propose --action {action} --reason So {more}"))
    };
    propose("Whenever", "");
    for (action, due) in [("Later", "5h"), ("Soon", "1h")] {
        let task = team.id(&format!("task new --objective Go --deadline {due}"));
        propose(action, &format!("--task {task}"));
    }
    team.run("action run cut -- sh -c 'exit 137'");
    let titles = ["Cut", "Soon", "Later", "Whenever"].map(|title| json!({ "title": title }));
    assert_holds(&team.ok("approval list"), &json!({ "requests": titles }));
}

#[test]
fn bad_input_is_named_and_writes_nothing() {
    let team = Team::new();
    let (id, before) = (team.propose(), team.git(&["for-each-ref"]));
    std::fs::write(team.beside("prose"), "Just words").unwrap();
    for (line, refusal) in [
        ("propose --action ' ' --reason So".to_owned(), "2 text-needed"),
        ("propose --action Go --reason So --resource ../lena".to_owned(), "2 outside-project"),
        ("propose --action Go --reason So --patch ../prose".to_owned(), "2 bad-patch"),
        ("propose --action Go --reason So --task 123456".to_owned(), "2 not-found"),
        ("approval check 12".to_owned(), "2 not-found"),
        (format!("approval grant {id}"), "2 usage"),
        (format!("approval grant {id} --key ../lena.pub"), "2 not-a-key"),
        (format!("approval grant {id} --key ../lena --dry-run"), "0 no error"),
        ("action run go --dry-run -- touch ran".to_owned(), "0 no error"),
        ("lease claim SP-002 --dry-run".to_owned(), "0 no error"),
        ("task new --objective Go --deadline someday".to_owned(), "2 bad-date"),
        ("policy set --needs-approval 'a['".to_owned(), "2 bad-pattern"),
    ] {
        assert_eq!(team.refusal(&line), refusal, "{line}");
    }
    assert_eq!((team.git(&["for-each-ref"]), team.status()), (before, String::new()));
}
