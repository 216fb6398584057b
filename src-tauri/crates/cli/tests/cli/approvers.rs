//! Keys, joining, leaving, and the first approver.

use std::fs::{self, File};
use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::contract::assert_holds;
use crate::team::Team;
use crate::{BATON, json_of};

/// Runs a command in a terminal, and types `answer` there.
fn in_terminal(team: &Team, line: &str, answer: &str) -> bool {
    let mut script = team.command("script");
    script.args(["--quiet", "--return", "--command", &format!("{BATON} {line}"), "/dev/null"]);
    let mut child = script.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "{answer}").unwrap();
    child.wait().unwrap().success()
}

#[test]
fn a_colleague_joins_approves_and_is_removed() {
    let team = Team::new();
    team.ok("approver new-key ../omar");
    let id = team.propose();
    team.ok("approver ask --name Omar --key ../omar");
    for line in
        [&format!("approval grant {id}"), "approver let-in Omar", "approver add --name Omar"]
    {
        assert_eq!(team.refusal(&format!("{line} --key ../omar")), "1 not-an-approver", "{line}");
    }
    assert_eq!(team.refusal("approver remove Lena --key ../lena"), "1 last-approver");
    team.ok("approver let-in Omar --key ../lena");
    team.ok(&format!("approval grant {id} --key ../omar"));
    assert_eq!(team.state(&id), "valid");

    let before = team.head();
    team.ok("approver remove Omar --key ../lena");
    team.git(&["reset", "--quiet", "--hard", &before]);
    assert_eq!(team.state(&id), "untrusted");
    assert_eq!(
        team.refusal("approver add --name Omar --key ../lena --public-key ../omar.pub"),
        "3 key-known"
    );
}

#[test]
fn an_agent_cannot_put_itself_in_the_first_approvers_place() {
    let team = Team::new();
    let id = team.granted();
    team.ok("approver new-key ../agent");
    assert_eq!(team.refusal("approver start-over --name Lena --key ../agent"), "1 person-needed");

    for gone in [".baton/records/approver", ".baton/records/decision"] {
        team.remove(gone);
    }
    std::fs::rename(team.path(".git"), team.beside("gone")).unwrap();
    team.git(&["init", "--quiet"]);
    team.git(&["config", "user.name", "Agent"]);
    team.git(&["config", "user.email", "agent@example.org"]);
    team.commit_all("Start again");
    team.ok("approver add --name Lena --key ../agent");
    assert_eq!(team.refusal(&format!("approval grant {id} --key ../agent")), "1 untrusted");
    assert_eq!(team.refusal("approver trust Lena"), "1 person-needed");
    assert_holds(&team.ok("approval list")["requests"][0], &json!({ "kind": "trust" }));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs script")]
fn after_a_lost_key_one_starts_over_and_the_others_accept_it() {
    let team = Team::new();
    let earlier = team.granted();
    let other = team.cloned();
    assert_eq!(other.state(&earlier), "valid");
    team.ok("approver new-key ../new");
    let start_over = "approver start-over --name 'Lena anew' --key ../new";
    assert!(!in_terminal(&team, start_over, "no"));
    assert!(in_terminal(&team, start_over, "yes"));
    let later = team.id(&format!("approval grant {} --key ../new", team.propose()));
    assert_eq!([team.state(&earlier), team.state(&later)], ["untrusted", "valid"]);

    other.git(&["pull", "--quiet"]);
    assert_eq!([other.state(&earlier), other.state(&later)], ["untrusted"; 2]);
    assert!(in_terminal(&other, "approver trust 'Lena anew'", "yes"));
    assert_eq!([other.state(&earlier), other.state(&later)], ["untrusted", "valid"]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs ssh-keygen")]
fn keys_and_signatures_work_both_ways_with_openssh() {
    for kind in ["ed25519", "ecdsa", "rsa"] {
        let team = Team::new();
        let keygen = |args: &[&str]| {
            let mut command = team.command("ssh-keygen");
            command.args(args).stdout(Stdio::null());
            command
        };
        assert!(keygen(&["-t", kind, "-N", "sésame", "-f", "../omar"]).status().unwrap().success());
        team.ok("approver add --name Omar --key ../lena --public-key ../omar.pub");
        let id = team.propose();
        let grant = format!("approval grant {id} --key ../omar");
        assert_eq!(team.refusal(&grant), "2 passphrase-needed");
        for (passphrase, exit) in [("sesame", 2), ("sésame", 0)] {
            let mut command = team.baton(&grant);
            command.env("BATON_PASSPHRASE", passphrase);
            assert_eq!(json_of(command).0, exit, "{kind}");
        }
        assert_eq!(team.state(&id), "valid");

        let record: Value = serde_json::from_str(&team.read(&team.records("decision")[0])).unwrap();
        for part in ["payload", "signature"] {
            fs::write(team.beside(part), record[part].as_str().unwrap()).unwrap();
        }
        fs::write(team.beside("signers"), format!("omar {}", team.read("../omar.pub"))).unwrap();
        let verify = [
            "-Y",
            "verify",
            "-f",
            "../signers",
            "-I",
            "omar",
            "-n",
            "baton-record-v1",
            "-s",
            "../signature",
        ];
        let payload = File::open(team.beside("payload")).unwrap();
        assert!(keygen(&verify).stdin(payload).status().unwrap().success(), "{kind}");
        assert!(keygen(&["-y", "-f", "../lena"]).status().unwrap().success());
    }
}

#[test]
fn a_key_that_could_be_committed_is_pointed_out() {
    let team = Team::new();
    let is_warned = |file: &str| {
        team.ok(&format!("approver new-key {file}"))["remarks"]
            .to_string()
            .contains("Move it somewhere else")
    };
    assert_eq!([is_warned("keys/omar"), is_warned("../omar")], [true, false]);
}
