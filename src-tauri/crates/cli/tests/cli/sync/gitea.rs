//! A team's story on a real host. `scripts/test-gitea` runs these.

use baton_testkit::gitea::Gitea;
use baton_testkit::{Sandbox, eventually};
use serde_json::json;

use crate::team::{PRICES, Team, ended};

fn hosted() -> (Gitea, Team) {
    let (host, lead) = (Gitea::start(), Team::new());
    lead.ok(&format!("connect {}", host.sign_in(&lead, "lena", "write")));
    lead.ok("config set coordination remote");
    lead.ok("sync");
    (host, lead)
}

fn joined(name: &str, sign_in: impl FnOnce(&Sandbox, &str) -> String) -> Team {
    let member = Team(Sandbox::empty());
    member.ok(&format!("clone {} project", sign_in(&member, name)));
    member.git(&["config", "user.name", name]);
    member.git(&["config", "user.email", &format!("{name}@example.org")]);
    member
}

#[test]
#[ignore = "needs Gitea"]
fn members_join_by_token_and_by_key_and_one_who_may_only_read_is_told_so() {
    let (host, lead) = hosted();
    let stranger = Team(Sandbox::empty());
    assert_eq!(
        stranger.refusal(&format!("clone {}/lena/shop.git project", host.site())),
        "2 bad-certificate"
    );
    assert_eq!(
        stranger.refusal(&format!("clone {} project", host.be_trusted_by(&stranger))),
        "2 sign-in"
    );
    let writer = joined("omar", |computer, name| host.add_key(computer, name, "write"));
    writer.ok("lease claim SP-003");
    let path = writer.ask("Which shelf?");
    writer.ok("sync");
    assert_eq!(lead.refusal("lease claim SP-003"), "3 lease-held");

    for reader in [
        joined("nina", |computer, name| host.sign_in(computer, name, "read")),
        joined("pia", |computer, name| host.add_key(computer, name, "read")),
    ] {
        assert!(reader.path(&path).exists());
        reader.ok("sync");
        let own = reader.ask("May I?");
        for command in ["sync", "lease claim SP-002", &format!("blocker wait {own} --timeout 1h")] {
            let (_, answer) = reader.run(command);
            let message = answer["error"]["message"].as_str().unwrap();
            assert!(
                message.contains("allowed to read the team's repository, but not to write"),
                "{answer}"
            );
        }
    }
}

#[test]
#[ignore = "needs Gitea"]
fn a_protected_main_gets_the_state_by_pull_requests_of_every_kind() {
    let (host, lead) = hosted();
    host.protect("main");
    let agent = joined("omar", |computer, name| host.add_key(computer, name, "write"));
    agent.write(PRICES, "tea,400\n");
    agent.commit_all("Raise the prices");
    for way in ["squash", "rebase", "merge"] {
        let path = agent.ask(&format!("Shall we {way}?"));
        let link = format!("{}/lena/shop/", host.site());
        let carrying = agent.ok("sync")["carrying"].take();
        assert!(carrying["link"].as_str().unwrap().starts_with(&link), "{carrying}");
        assert_eq!(carrying["kept_back"], json!([PRICES]));
        let waiting = agent.start(&format!("blocker wait {path} --timeout 90s"));
        eventually("the question arrives", || {
            lead.ok("sync");
            lead.path(&path).exists()
        });
        host.merge("baton-state/main", way);
        lead.ok(&format!("blocker answer {path} --text Yes"));
        lead.ok("sync");
        let answer = ended(waiting).1;
        assert_eq!(answer["answer"], "Yes", "{answer}");
    }
    host.merge("baton-state/main", "squash");
    assert_eq!(lead.ok("sync")["carrying"], json!(null));
    let newcomer = joined("nina", |computer, name| host.sign_in(computer, name, "write"));
    assert_eq!(
        newcomer.git(&["grep", "-l", "^Yes", "origin/main", "--", "workspace"]).lines().count(),
        3
    );
    assert_eq!(newcomer.read(PRICES), "tea,3\n");
    assert_eq!([newcomer.findings(), lead.findings()].concat(), [""; 0]);
}

#[test]
#[ignore = "needs Gitea"]
fn of_six_racing_clones_one_wins_in_the_ref_and_on_the_branch_and_all_their_work_arrives() {
    let (host, lead) = hosted();
    host.protect("main");
    let clones = Vec::from_iter((0..6).map(|number| {
        joined(&format!("agent{number}"), |computer, name| match number % 2 {
            0 => host.sign_in(computer, name, "write"),
            _ => host.add_key(computer, name, "write"),
        })
    }));
    let race = |line: &str| {
        let racers = Vec::from_iter(clones.iter().map(|clone| clone.start(line)));
        let mut answers = Vec::from_iter(racers.into_iter().map(ended));
        answers.sort_by_key(|(exit, _)| *exit);
        (Vec::from_iter(answers.iter().map(|(exit, _)| *exit)), answers)
    };
    let expect = |line: &str, wanted: [i32; 6]| {
        let (exits, answers) = race(line);
        assert_eq!(exits, wanted, "{line}: {answers:#?}");
    };
    expect("lease claim SP-002", [0, 3, 3, 3, 3, 3]);
    lead.ok("config set claims branch");
    expect("lease claim SP-002", [3; 6]);
    expect("action begin mail", [0, 3, 3, 3, 3, 3]);
    expect("sp new --title More", [0; 6]);
    expect("sync", [0; 6]);
    lead.ok("sync");
    assert_eq!(lead.ok("sp list")["stage_plans"].as_array().unwrap().len(), 9);
}

#[test]
#[ignore = "needs Gitea"]
fn a_host_that_dies_in_a_push_loses_nothing_and_lets_nothing_happen_twice() {
    let (mut host, lead) = hosted();
    let other = joined("omar", |computer, name| host.sign_in(computer, name, "write"));
    host.die_at("post-receive");
    assert_eq!(lead.refusal("action begin mail"), "2 unconfirmed");
    host.resume();
    assert_eq!(other.run("action begin mail").0, 3);

    host.protect("main");
    lead.write(PRICES, "tea,400\n");
    lead.commit_all("Raise the prices");
    lead.ask("First?");
    lead.ok("sync");
    for hook in ["pre-receive", "post-receive"] {
        let path = lead.ask(&format!("At {hook}?"));
        host.die_at(hook);
        assert_eq!(lead.refusal("sync"), "2 offline");
        host.resume();
        lead.ok(&format!("blocker answer {path} --text Yes"));
        lead.ok("sync");
        other.ok("sync");
        assert!(other.read(&path).contains("Yes"));
    }
}
