use baton_testkit::files::*;
use serde_json::json;

use super::{converge, pair};
use crate::team::{PRICES, Team, ended};

#[test]
fn of_six_racing_clones_one_wins_each_lease_key_and_grant_and_no_number_is_taken_twice() {
    let lead = Team::new().shared();
    let grant = lead.granted();
    lead.ok("sync");
    let clones: Vec<_> = (0..6).map(|number| lead.colleague(&format!("Agent {number}"))).collect();
    let race = |line: &dyn Fn(usize) -> String| {
        let racers: Vec<_> =
            clones.iter().enumerate().map(|(at, clone)| clone.start(&line(at))).collect();
        racers.into_iter().map(ended).collect::<Vec<_>>()
    };
    let exits = |line: &dyn Fn(usize) -> String| {
        let mut exits: Vec<_> = race(line).into_iter().map(|(exit, _)| exit).collect();
        exits.sort();
        exits
    };
    assert_eq!(exits(&|_| "lease claim SP-002".into()), [0, 3, 3, 3, 3, 3]);
    assert_eq!(exits(&|_| "action begin mail".into()), [0, 3, 3, 3, 3, 3]);
    assert_eq!(
        exits(&|at| format!("action begin raise-{at} --proposal {grant}")),
        [0, 1, 1, 1, 1, 1]
    );
    let mut ids: Vec<_> = race(&|_| "sp new --title More".into())
        .into_iter()
        .map(|(_, made)| made["id"].to_string())
        .collect();
    ids.sort();
    assert_eq!(ids, Vec::from_iter((4..10).map(|number| format!("\"SP-00{number}\""))));
    assert_eq!(exits(&|_| "sync".into()), [0; 6]);
    lead.ok("sync");
    assert_eq!(lead.ok("sp list")["stage_plans"].as_array().unwrap().len(), 9);
    assert_eq!(lead.findings(), [""; 0]);
}

#[test]
fn a_decision_and_a_revocation_hold_in_another_clone_without_a_sync() {
    let (lead, agent) = pair();
    let id = agent.propose();
    let waiting = agent.start(&format!("approval wait {id} --timeout 60s"));
    lead.ok(&format!("approval grant {id} --key ../lena --note Fine"));
    let (exit, answer) = ended(waiting);
    assert_eq!((exit, &answer["note"]), (0, &json!("Fine")));
    lead.ok(&format!("approval revoke {id} --key ../lena"));
    assert_eq!(agent.refusal(&format!("action begin raise --proposal {id}")), "1 not-approved");
    agent.ok("lease claim SP-002");
    assert_eq!(lead.refusal("sp close SP-002"), "3 fence-needed");
}

#[test]
fn a_waiting_agent_sends_its_question_and_gets_the_answer_from_another_clone() {
    let (lead, agent) = pair();
    let path = agent.ok("blocker raise --title 'Which van?'")["path"].take();
    let waiting = agent.start(&format!("blocker wait {path} --timeout 60s"));
    baton_testkit::eventually("the question arrives", || lead.ok("sync")["received"] == 1);
    lead.ok(&format!("blocker answer {path} --text 'The red one'"));
    lead.ok("sync");
    assert_eq!(ended(waiting).1["answer"], "The red one");
}

#[test]
fn offline_ordinary_work_goes_on_and_what_needs_the_remote_says_so() {
    let (lead, other) = pair();
    let grant = lead.granted();
    lead.write("../draft.md", lead.read("plans/PLAN-v2.md").replace("95%", "99%"));
    let proposal = lead.offline(|| {
        for line in [
            "lease claim SP-002",
            "action begin mail",
            "sync",
            "plan bump --file ../draft.md --summary Goal",
            &format!("approval check {grant}"),
            &format!("approval revoke {grant} --key ../lena"),
        ] {
            assert_eq!(lead.refusal(line), "2 remote-not-found", "{line}");
        }
        for line in [
            "status",
            "brief",
            "sp close SP-002",
            "decision add --title Tea",
            "agent send bob --text Hi",
        ] {
            lead.ok(line);
        }
        assert!(lead.ok("lease list")["stale"].is_string());
        assert!(
            lead.ok("sp new --title Offline")["remarks"][0]
                .as_str()
                .unwrap()
                .contains("provisional")
        );
        lead.propose()
    });
    assert_eq!(lead.ok("sync --status")["words"], "7 changes to send");
    lead.ok("sync");
    assert_eq!(other.state(&proposal), "pending");
    assert_eq!(other.id("sp new --title Next"), "SP-005");
}

#[test]
fn a_provisional_number_yields_to_one_that_was_claimed_even_if_it_syncs_first() {
    let (first, second) = pair();
    assert_eq!(first.offline(|| first.id("sp new --title Offline")), "SP-004");
    assert_eq!(second.id("sp new --title Online"), "SP-004");
    converge(&first, &second);
    assert_eq!(first.ok("sp show SP-004")["title"], "Online");
    assert_eq!(second.ok("sp show SP-005")["title"], "Offline");
}

#[test]
fn claims_from_before_team_sync_are_joined() {
    let first = Team::new().shared();
    first.ok("config set coordination local");
    first.ok("sync");
    let second = first.colleague("Omar");
    first.ok("lease claim here");
    second.ok("lease claim there");
    second.ok(&format!("action run mail -- touch {PRICES}"));
    first.ok("config set coordination remote");
    converge(&first, &second);
    assert_eq!(second.refusal("lease claim here"), "3 lease-held");
    assert_eq!(first.refusal("lease claim there"), "3 lease-held");
    assert_eq!(first.run("action begin mail").0, 3);
}

#[test]
fn claims_that_vanish_from_the_remote_are_reported_and_rebuilt() {
    let (first, second) = pair();
    first.ok("lease claim SP-002");
    second.ok("lease list");
    first.git(&["push", "--quiet", "origin", ":refs/baton/claims"]);
    assert_eq!(first.refusal("lease claim SP-003"), "1 claims-lost");
    assert_eq!(second.refusal("lease claim SP-003"), "1 claims-lost");
    assert!(first.ok("sync")["remarks"].to_string().contains("is missing or has been reset"));
    assert_eq!(first.findings(), ["claims-lost refs/baton/claims"]);
    first.ok("fix refs/baton/claims");
    assert_eq!(second.refusal("lease claim SP-002"), "3 lease-held");
    first.ok("lease claim SP-003");
}

#[test]
fn what_is_addressed_to_a_colleague_needs_them_and_nobody_else() {
    let (lead, omar) = pair();
    lead.ok("blocker raise --title 'Which van?' --for omar");
    lead.ok("sp assign SP-003 --for Omar");
    assert!(lead.read(PLANNED).contains("**Status:** planned\n**For:** Omar\n"));
    converge(&lead, &omar);
    let kinds = |team: &Team| {
        let needs = team.ok("status")["needs_you"].take();
        needs
            .as_array()
            .unwrap()
            .iter()
            .map(|need| need["kind"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(kinds(&lead), ["review"]);
    assert_eq!(kinds(&omar), ["review", "assigned", "question"]);
    let is_told_to = |team: &Team| team.ok("brief")["text"].as_str().unwrap().contains("**SP-003");
    assert!(is_told_to(&omar) && !is_told_to(&lead));
}

#[test]
fn after_a_renumbering_leases_and_tasks_follow_their_stage_plan() {
    let (lead, agent) = pair();
    agent.offline(|| agent.ok("sp new --title Mine"));
    lead.ok("sp new --title Theirs");
    lead.ok("sync");
    agent.ok("lease claim SP-004");
    let task = agent
        .id("task new --objective 'Finish SP-004' --scope 'artifacts/SP-004/**' --max-actions 2");
    let begin = |key: &str, number: u32, lease: &str| {
        agent
            .run(&format!(
                "action begin {key} --task {task} --resource artifacts/SP-00{number}/a.md {lease}"
            ))
            .0
    };
    assert_eq!(begin("first", 4, "--lease SP-004 --fence 1"), 0);
    converge(&agent, &lead);

    let leases = lead.ok("lease list")["leases"].take();
    assert_eq!(leases.as_array().unwrap().len(), 1);
    assert_eq!((&leases[0]["name"], &leases[0]["holder"]), (&json!("SP-005"), &json!("Omar")));
    agent.ok("lease renew SP-005 --fence 1");
    assert_eq!(lead.ok(&format!("task show {task}"))["objective"], "Finish SP-005");
    let own = "--lease SP-005 --fence 1";
    assert_eq!(
        [begin("theirs", 4, ""), begin("second", 5, own), begin("third", 5, own)],
        [1, 0, 1]
    );
    assert_eq!(lead.findings(), [""; 0]);
}

#[test]
fn a_colleagues_lease_stays_on_the_number_that_they_keep() {
    let (lead, agent) = pair();
    agent.offline(|| agent.ok("sp new --title Mine"));
    lead.ok("sp new --title Theirs");
    lead.ok("lease claim SP-004");
    converge(&lead, &agent);
    assert_eq!(agent.ok("lease list")["leases"][0]["name"], "SP-004");
    agent.ok("lease claim SP-005");
}
