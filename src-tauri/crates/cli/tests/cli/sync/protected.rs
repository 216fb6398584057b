//! A team whose main branch takes no pushes.

use serde_json::json;

use super::pair;
use crate::team::{PRICES, Team, ended};

const CARRIER: &str = "baton-state/main";

fn protected() -> (Team, Team) {
    let (first, second) = pair();
    first.refuse("refs/heads/main");
    (first, second)
}

impl Team {
    /// Changes main as a host does, which its protection allows.
    fn as_host(&self, work: impl FnOnce(&dyn Fn(&[&str]))) {
        let folder = self.beside("host");
        let _ = std::fs::remove_dir_all(&folder);
        self.git(&["clone", "--quiet", "--branch=main", "../remote.git", "../host"]);
        let who = ["-C", "../host", "-c", "user.name=Host", "-c", "user.email=host@example.org"];
        work(&|args| drop(self.git(&[&who, args].concat())));
        self.on_remote(&["fetch", "--quiet", folder.to_str().unwrap(), "HEAD:main"]);
    }

    fn merge_request(&self, way: &str) {
        let theirs = format!("origin/{CARRIER}");
        self.as_host(|git| match way {
            "merge" => git(&["merge", "--no-ff", "-m", "Merge the state", &theirs]),
            "squash" => {
                git(&["merge", "--squash", &theirs]);
                git(&["commit", "-m", "The state"]);
            }
            _ => git(&["rebase", "--force-rebase", "main", &theirs]),
        });
    }

    fn change_main(&self, text: &str) {
        self.as_host(|git| {
            self.write("../host/src/main.js", text);
            git(&["add", "src"]);
            git(&["commit", "-m", "Accepted code"]);
        });
    }

    fn tree(&self) -> String {
        let files = self.git(&["ls-tree", "-r", "HEAD"]);
        String::from_iter(files.split_inclusive('\n').filter(|line| !line.contains("carried.txt")))
    }

    fn events(&self) -> Vec<String> {
        let events = self.ok("timeline")["events"].take();
        let mut texts =
            Vec::from_iter(events.as_array().unwrap().iter().map(|one| one["subject"].to_string()));
        texts.sort();
        texts
    }
}

fn settle(first: &Team, second: &Team) {
    [first, second, first].iter().for_each(|clone| drop(clone.ok("sync")));
    assert_eq!(first.tree(), second.tree());
    let refs = first.on_remote(&["for-each-ref"]);
    for clone in [second, first] {
        let synced = clone.ok("sync");
        assert_eq!((&synced["received"], &synced["sent"]), (&json!(0), &json!(0)), "{synced}");
        let status = clone.ok("sync --status");
        assert_eq!((&status["ahead"], &status["behind"]), (&json!(0), &json!(0)), "{status}");
    }
    assert_eq!(first.on_remote(&["for-each-ref"]), refs);
}

#[test]
fn a_question_and_its_answer_go_by_the_carrier_and_main_stays_as_it_is() {
    let (lead, agent) = protected();
    let main = lead.on_remote(&["rev-parse", "main"]);
    let path = agent.ask("Which shelf?");
    let waiting = agent.start(&format!("blocker wait {path} --timeout 60s"));
    baton_testkit::eventually("the question arrives", || lead.ok("sync")["received"] == 1);
    lead.ok(&format!("blocker answer {path} --text 'The red one'"));
    let synced = lead.ok("sync");
    assert_eq!((&synced["sent"], &synced["carrying"]["branch"]), (&json!(1), &json!(CARRIER)));
    assert!(synced["remarks"][0].as_str().unwrap().contains("main is protected"), "{synced}");
    assert_eq!(ended(waiting).1["answer"], "The red one");
    assert_eq!(lead.on_remote(&["rev-parse", "main"]), main);
    assert!(lead.colleague("Nina").read(&path).contains("The red one"));
}

#[test]
fn code_stays_behind_and_is_named_while_the_state_of_the_same_commit_goes() {
    let (lead, agent) = protected();
    agent.write(PRICES, "tea,400\n");
    agent.write("artifacts/SP-003/A-01-notes.md", "# Notes\n");
    agent.commit_all("SP-003: raise the prices");
    let synced = agent.ok("sync");
    assert_eq!(synced["carrying"]["kept_back"], json!([PRICES]));
    assert!(synced["remarks"][1].as_str().unwrap().contains(PRICES));
    agent.ask("Is that too much?");
    settle_state(&lead, &agent);
    assert_eq!((lead.read(PRICES), agent.read(PRICES)), ("tea,3\n".into(), "tea,400\n".into()));
    let log = lead.git(&["log", "--format=%an: %s", "--", "artifacts/SP-003"]);
    assert_eq!(log, "Omar: SP-003: raise the prices");
    let secret = agent.git(&["rev-parse", &format!("HEAD:{PRICES}")]);
    assert!(!lead.on_remote(&["rev-list", "--objects", "--all"]).contains(&secret));
    assert_eq!(agent.events(), lead.events());

    lead.change_main("accepted\n");
    settle_state(&agent, &lead);
    assert_eq!(lead.on_remote(&["rev-list", "--count", &format!("{CARRIER}..main")]), "0");
    assert_eq!(lead.on_remote(&["show", &format!("{CARRIER}:{PRICES}")]), "tea,3");
    assert_eq!(agent.read("src/main.js"), "accepted\n");
}

fn settle_state(first: &Team, second: &Team) {
    [first, second, first].iter().for_each(|clone| drop(clone.ok("sync")));
}

#[test]
fn a_wait_sends_its_question_past_code_that_nobody_has_agreed_to_send() {
    let (lead, agent) = protected();
    lead.ask("First?");
    lead.ok("sync");
    agent.write(PRICES, "tea,400\n");
    agent.commit_all("Raise the prices");
    let path = agent.ask("Second?");
    assert_eq!(agent.refusal(&format!("blocker wait {path} --timeout 0s")), "1 timeout");
    lead.ok("sync");
    assert!(lead.path(&path).exists() && lead.read(PRICES) == "tea,3\n");
}

#[test]
fn code_that_somebody_pushes_to_the_carrier_reaches_nobody() {
    let (lead, agent) = protected();
    agent.ask("First?");
    agent.ok("sync");
    agent.write(PRICES, "tea,400\n");
    agent.commit_all("Raise the prices");
    agent.git(&["push", "--quiet", "origin", &format!("HEAD:{CARRIER}")]);
    assert_eq!(lead.refusal("sync"), "2 code-on-state-branch");
    assert_eq!([lead.read(PRICES), lead.colleague("Nina").read(PRICES)], ["tea,3\n"; 2]);
    lead.merge_request("merge");
    lead.ok("sync");
    assert_eq!(lead.read(PRICES), "tea,400\n");
}

/// Work goes on while the request is merged, so each side has undone something that the other still has.
fn outlives(way: &str, is_deleted: bool) {
    let (lead, agent) = protected();
    let (question, dropped, approval) =
        (agent.ask("Which shelf?"), agent.ask("Never mind?"), lead.granted());
    lead.ok("sp new --title 'Count the shelves'");
    settle(&lead, &agent);
    lead.change_main("one\n");
    lead.merge_request(way);
    if is_deleted {
        lead.on_remote(&["branch", "-D", CARRIER]);
    }
    let newcomer = lead.colleague("Nina");

    lead.ok(&format!("blocker answer {question} --text 'The red one'"));
    lead.ok(&format!("approval revoke {approval} --key ../lena --note No"));
    agent.git(&["rm", "--quiet", &dropped]);
    agent.commit_all("Drop a question");
    settle(&lead, &agent);
    settle(&newcomer, &lead);
    let changed = lead.on_remote(&["diff", "--name-only", &format!("main...{CARRIER}")]);
    assert!(changed.contains(&question) && !changed.contains("stage-plan/"), "{changed}");

    lead.merge_request(way);
    for clone in [&agent, &lead, &newcomer, &lead.colleague("Pia")] {
        assert_eq!(clone.ok("sync")["carrying"], json!(null));
        assert_eq!(
            clone.git(&["diff", "--name-only", "origin/main", "--", ":!.baton/carried.txt"]),
            ""
        );
        assert!(clone.read(&question).contains("The red one") && !clone.path(&dropped).exists());
        assert_eq!(clone.state(&approval), "revoked");
        assert_eq!(clone.ok("sp list")["stage_plans"].as_array().unwrap().len(), 4);
        assert_eq!(clone.findings(), Vec::<String>::new());
    }
    settle(&lead, &agent);
    let mut once = lead.events();
    once.dedup();
    assert_eq!((lead.events(), agent.events()), (once.clone(), once));
}

#[test]
fn it_outlives_a_merge() {
    outlives("merge", true);
}

#[test]
fn it_outlives_a_squash() {
    outlives("squash", false);
}

#[test]
fn it_outlives_a_squash_and_the_deletion_of_its_branch() {
    outlives("squash", true);
}

#[test]
fn it_outlives_a_rebase() {
    outlives("rebase", false);
}

#[test]
fn a_carrier_that_is_deleted_without_a_merge_comes_back_whole() {
    let (lead, agent) = protected();
    agent.write(PRICES, "tea,400\n");
    agent.commit_all("Raise the prices");
    let path = agent.ask("Which shelf?");
    settle_state(&agent, &lead);
    lead.on_remote(&["branch", "-D", CARRIER]);
    assert_eq!(agent.ok("sync")["carrying"]["branch"], CARRIER);
    assert!(lead.colleague("Nina").path(&path).exists());
    assert_eq!(lead.on_remote(&["rev-list", "--count", CARRIER, "--", &path]), "1");
}

#[test]
fn where_no_branch_may_be_replaced_it_builds_on_the_squashed_one() {
    let (lead, agent) = protected();
    lead.on_remote(&["config", "receive.denyNonFastForwards", "true"]);
    let path = agent.ask("Which shelf?");
    settle(&agent, &lead);
    lead.merge_request("squash");
    lead.ok(&format!("blocker answer {path} --text 'The red one'"));
    settle(&lead, &agent);
    assert!(agent.read(&path).contains("The red one"));
}

#[test]
fn once_protection_is_lifted_and_the_request_merged_changes_go_straight_to_main() {
    let (lead, agent) = protected();
    agent.ask("First?");
    settle(&agent, &lead);
    lead.merge_request("squash");
    lead.refuse("nothing");
    let path = lead.ask("Second?");
    assert_eq!(lead.ok("sync")["carrying"], json!(null));
    assert!(lead.on_remote(&["show", &format!("main:{path}")]).contains("Second?"));
}

#[test]
fn round_after_round_of_squashes_and_rebases_brings_no_conflict() {
    let (lead, agent) = protected();
    agent.write(PRICES, "tea,400\n");
    agent.commit_all("Raise the prices");
    let mut random = fastrand::Rng::with_seed(7);
    for round in 0..6 {
        let path = agent.ask(&format!("Round {round}?"));
        agent.ok("sync");
        if random.bool() {
            lead.change_main(&format!("{round}\n"));
        }
        lead.ok("sync");
        lead.merge_request(["squash", "rebase", "squash"][round % 3]);
        if random.bool() {
            lead.on_remote(&["branch", "-D", CARRIER]);
        }
        lead.ok(&format!("blocker answer {path} --text Yes"));
        lead.ok("sync");
        agent.ok("sync");
        assert!(agent.read(&path).contains("Yes"), "{round}");
    }
    assert_eq!(lead.events(), agent.events());
}

#[test]
fn a_project_in_a_subfolder_sends_nothing_from_outside_it() {
    let lead = Team(baton_testkit::Sandbox::project());
    std::fs::create_dir(lead.path("work")).unwrap();
    for name in lead.git(&["ls-tree", "--name-only", "HEAD"]).lines() {
        lead.git(&["mv", name, "work"]);
    }
    lead.commit_all("Move the project");
    lead.ok(&format!("-C work connect {}", baton_testkit::servers::bare(&lead).display()));
    lead.ok("-C work sync");
    lead.refuse("refs/heads/main");
    lead.write("artifacts/SP-009/A-01-notes.md", "# Somebody else's\n");
    lead.commit_all("Other work");
    let path = lead.ok("-C work blocker raise --title Why")["path"].take();
    let synced = lead.ok("-C work sync");
    assert_eq!(synced["carrying"]["kept_back"], json!(["artifacts/SP-009/A-01-notes.md"]));
    let carrier = synced["carrying"]["branch"].as_str().unwrap();
    let sent = lead.on_remote(&["diff", "--name-only", "main", carrier]);
    assert_eq!(
        sent,
        format!(
            "work/.baton/carried.txt\nwork/.planning/HANDOFF.json\nwork/{}",
            path.as_str().unwrap()
        )
    );
}

#[test]
fn a_programs_tests_stay_behind_even_in_a_folder_that_looks_like_a_feature() {
    let (_lead, agent) = protected();
    agent.write("specs/models/user_spec.rb", "describe User\n");
    agent.commit_all("Test the users");
    agent.ask("Enough?");
    assert_eq!(agent.ok("sync")["carrying"]["kept_back"], json!(["specs/models/user_spec.rb"]));
}

#[test]
fn what_two_people_did_at_once_can_be_rebased() {
    let (lead, agent) = protected();
    let questions = [agent.ask("First?"), lead.ask("Second?")];
    settle(&agent, &lead);
    lead.merge_request("rebase");
    let handoff = lead.on_remote(&["show", "main:.planning/HANDOFF.json"]);
    assert!(["first", "second"].iter().all(|name| handoff.contains(name)), "{handoff}");
    settle(&agent, &lead);
    assert!(questions.iter().all(|path| lead.path(path).exists()));
}

#[test]
fn a_carrier_that_was_deleted_restored_and_squashed_brings_no_conflict() {
    let (lead, agent) = protected();
    let delete = || lead.on_remote(&["update-ref", "-d", &format!("refs/heads/{CARRIER}")]);
    agent.write(PRICES, "tea,400\n");
    agent.commit_all("Raise the prices");
    agent.ask("First?");
    settle_state(&agent, &lead);
    lead.ask("Second?");
    lead.ok("sync");
    delete();
    settle_state(&agent, &lead);
    let last = lead.ask("Third?");
    lead.ok("sync");
    lead.merge_request("squash");
    delete();
    agent.ok("sync");
    assert!(agent.path(&last).exists() && agent.read(".planning/HANDOFF.json").contains("third"));
}

#[test]
fn code_that_was_kept_back_does_not_go_with_a_wait_once_protection_is_lifted() {
    let (lead, agent) = protected();
    agent.write(PRICES, "tea,400\n");
    agent.commit_all("Raise the prices");
    agent.ask("First?");
    agent.ok("sync");
    lead.merge_request("squash");
    lead.refuse("nothing");
    let path = agent.ask("Second?");
    assert_eq!(agent.refusal(&format!("blocker wait {path} --timeout 0s")), "1 timeout");
    lead.ok("sync");
    assert!(lead.path(&path).exists() && lead.read(PRICES) == "tea,3\n");
}
