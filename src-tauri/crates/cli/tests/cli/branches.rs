//! Agents who work side by side, in worktrees and on local and fetched branches.

use baton_testkit::Sandbox;
use baton_testkit::software::{PRICE, RUN_TESTS, TASK_FILE};
use serde_json::{Value, json};

use crate::team::{Team, ended};

const TASKS: &str = ".taskmaster/tasks/tasks.json";

/// A shop whose one task has not been begun.
fn lead() -> Team {
    Team(Sandbox::shop().with_task_to_do())
}

/// Each way for the agent's branch to be seen: in its worktree, in this clone, or on the remote.
fn in_each_place(test: impl Fn(&Team, &Team, &str, &dyn Fn(), &dyn Fn())) {
    let lead = self::lead();
    test(&lead, &Team(lead.worktree("work")), "work", &|| {}, &|| {});

    let lead = self::lead();
    let agent = Team(lead.worktree("work"));
    let switch = |to: &[&str]| drop(agent.git(&[&["switch", "--quiet"], to].concat()));
    test(&lead, &agent, "work", &|| switch(&["--detach", "main"]), &|| switch(&["work"]));

    let lead = self::lead();
    let remote = lead.beside("remote.git").display().to_string();
    lead.git(&["clone", "--quiet", "--bare", ".", &remote]);
    lead.git(&["remote", "add", "origin", &remote]);
    let agent = lead.cloned();
    agent.git(&["remote", "set-url", "origin", &remote]);
    agent.git(&["switch", "--quiet", "--create", "work"]);
    let hand_over = || {
        agent.git(&["push", "--quiet", "origin", "work"]);
        lead.git(&["fetch", "--quiet", "origin"]);
    };
    test(&lead, &agent, "origin/work", &hand_over, &|| {
        drop(agent.git(&["pull", "--quiet", "origin", "work"]))
    });
}

/// Such as `review on work`.
fn standing(team: &Team, id: &str) -> String {
    let items = team.ok("item list")["items"].take();
    let item =
        items.as_array().unwrap().iter().find(|item| item["id"] == id).unwrap_or(&Value::Null);
    let place = item["location"]["name"].as_str().unwrap_or("here");
    format!("{} on {place}", item["column"].as_str().unwrap_or("nothing"))
}

fn needs(team: &Team) -> Vec<String> {
    let needs = team.ok("status")["needs"].take();
    needs.as_array().unwrap().iter().map(|need| need["kind"].as_str().unwrap().to_owned()).collect()
}

/// Two commits in one second cannot be told apart by their times.
fn commit_later(team: &Team, subject: &str) {
    team.git(&["add", "--all"]);
    team.git(&["commit", "--quiet", "--date=2035-01-01T12:00:00", "--message", subject]);
}

fn finish_task(agent: &Team) {
    agent.ok("item start TASK-1");
    agent.attempt_discount("Add the discount");
    agent.ok("item tick TASK-1 --box 1");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Node")]
fn a_failing_attempt_is_sent_back_mended_tested_and_merged_wherever_its_branch_is() {
    in_each_place(|lead, agent, name, hand_over, take_back| {
        lead.ok(&format!("test add unit --junit report.xml -- {RUN_TESTS}"));
        lead.write("notes.txt", "Not committed\n");
        finish_task(agent);
        hand_over();
        let before = lead.head();
        assert_eq!(standing(lead, "TASK-1"), format!("review on {name}"));
        assert_eq!(needs(lead), ["review"]);
        assert_eq!(lead.ok("item changes TASK-1")["commits"][0]["branch"], name);

        assert_eq!(lead.refusal("test run --item TASK-1"), "1 tests-failed");
        assert_eq!(lead.refusal("item close TASK-1 --merge"), "1 checks-failed");
        lead.ok(&format!("item comment TASK-1 --file {PRICE} --line 4 --text 'A tenth, please'"));
        lead.ok("item send-back TASK-1 --note 'See the comment'");
        assert_eq!(standing(lead, "TASK-1"), format!("in-progress on {name}"));
        assert_eq!(lead.head(), before);
        assert!(!lead.read(".git/config").contains("[branch"));

        take_back();
        let heard = agent.ok("item wait TASK-1 --timeout 20s");
        assert_eq!(heard["comments"][0]["remarks"][0]["text"], "A tenth, please");
        agent.mend_discount();
        hand_over();
        assert_eq!(standing(lead, "TASK-1"), format!("review on {name}"));
        assert_eq!(lead.rules("item close TASK-1 --merge"), ["tests-stale"]);
        lead.ok("test run --item TASK-1");
        lead.ok("item close TASK-1 --merge --dry-run");
        assert_eq!(lead.head(), before);
        assert_eq!(lead.ok("item close TASK-1 --merge")["commit"], lead.head());

        assert_eq!(standing(lead, "TASK-1"), "done on here");
        assert!(lead.read(PRICE).contains("0.9"));
        assert_eq!(lead.status(), "?? notes.txt");
        assert_eq!(lead.ok("item changes TASK-1")["commits"].as_array().unwrap().len(), 2);
        assert_eq!(lead.refusal("undo"), "1 final");
        take_back();
        assert_eq!(agent.ok("item wait TASK-1 --timeout 20s")["column"], "done");
    });
}

#[test]
fn a_question_a_message_and_a_proposal_reach_the_lead_and_the_answers_reach_the_agent() {
    in_each_place(|lead, agent, name, hand_over, take_back| {
        lead.ok("approver new-key ../lena");
        lead.ok("approver add --name Lena --key ../lena");
        if name == "origin/work" {
            lead.git(&["push", "--quiet", "origin", "main"]);
            agent.git(&["pull", "--quiet", "origin", "main"]);
        }
        agent.attempt_discount("Try a discount");
        let question = agent.ok("blocker raise --title 'Round up?' --blocks TASK-1")["path"].take();
        let message = agent.id("--as coder agent send user --text 'Is a tenth right?'");
        let proposal =
            agent.id(&format!("propose --action Deploy --reason Ready --resource {PRICE}"));
        hand_over();

        assert_eq!(needs(lead), ["request", "question", "message"]);
        assert_eq!(lead.ok("blocker list")["blockers"][0]["location"]["name"], name);
        lead.ok("export --audience colleague --out ../report.md");
        let report = lead.read("../report.md");
        assert!(
            ["Round up?", "needed for TASK-1", "Deploy"].iter().all(|text| report.contains(text)),
            "{report}"
        );

        lead.ok(&format!("blocker answer {question} --text '2. But not before Friday.'"));
        lead.ok(&format!("--as user agent send coder --reply-to {message} --text Yes"));
        lead.ok(&format!("approval grant {proposal} --key ../lena"));
        assert_eq!(needs(lead), [""; 0]);
        take_back();
        assert_eq!(
            agent.ok(&format!("blocker wait {question}"))["answer"],
            "2. But not before Friday."
        );
        assert_eq!(agent.ok("agent inbox coder")["messages"][0]["payload"]["message"], "Yes");
        assert_eq!(agent.state(&proposal), "valid");
    });
}

#[test]
fn an_answer_wakes_the_agent_leaves_its_uncommitted_work_alone_and_can_be_undone() {
    let lead = lead();
    let agent = Team(lead.worktree("work"));
    let question = agent.ok("blocker raise --title 'Round up?'")["path"].take();
    agent.write(PRICE, "half done");
    agent.write("staged.js", "staged");
    agent.git(&["add", "staged.js"]);
    let (status, waiting) = (agent.status(), agent.start(&format!("blocker wait {question}")));

    lead.ok(&format!("blocker answer {question} --text Down"));
    assert_eq!(ended(waiting).1["answer"], "Down");
    assert_eq!(agent.status(), status);
    lead.ok("undo");
    assert_eq!(needs(&lead), ["question"]);
    lead.ok("redo");
    assert_eq!(needs(&lead), [""; 0]);
}

#[test]
fn a_conflict_or_uncommitted_work_stops_the_merge_and_the_close_with_it() {
    let lead = lead();
    let agent = Team(lead.worktree("work"));
    finish_task(&agent);
    lead.replace(PRICE, "return sum;", "return sum + 1;");
    assert_eq!(lead.refusal("item close TASK-1 --merge"), "3 uncommitted-work");
    lead.commit_all("Charge a cent more");
    let heads = [lead.head(), agent.head()];
    assert_eq!(lead.refusal("item close TASK-1 --merge"), "3 merge-conflict");
    assert_eq!(([lead.head(), agent.head()], lead.status()), (heads, String::new()));

    let sent = lead.ok("item send-back TASK-1 --note 'Not yet'");
    assert!(sent["note"].as_str().unwrap().contains("conflicts with main in src/price.js"));
    agent.git(&["merge", "--quiet", "--no-edit", "--strategy-option=ours", "main"]);
    assert_eq!(standing(&lead, "TASK-1"), "review on work");
    assert_eq!(lead.refusal("item merge TASK-1"), "1 not-closed");
    lead.ok("item close TASK-1");
    assert_eq!(
        (standing(&lead, "TASK-1"), needs(&lead)),
        ("done on work".to_owned(), vec!["merge".to_owned()])
    );
    lead.ok("item merge TASK-1");
    assert_eq!(lead.refusal("item merge TASK-1"), "1 nothing-to-merge");
}

#[test]
fn an_item_shows_from_where_it_has_got_furthest_whether_or_not_that_is_committed() {
    let lead = lead();
    let agent = Team(lead.worktree("work"));
    assert_eq!(standing(&lead, "TASK-1"), "up-next on here");
    // The second list is answered from the cache, which has to notice the edit after it.
    std::thread::sleep(std::time::Duration::from_millis(100));
    assert_eq!(standing(&lead, "TASK-1"), "up-next on here");
    agent.replace(TASK_FILE, "To Do", "In Progress");
    assert_eq!(standing(&lead, "TASK-1"), "in-progress on work");
    agent.write(
        "backlog/tasks/task-2 - Tax.md",
        "---\nid: TASK-2\ntitle: Add tax\nstatus: To Do\n---\n",
    );
    assert_eq!(standing(&lead, "TASK-2"), "up-next on work");
    assert!(!lead.ok("brief")["text"].as_str().unwrap().contains("A member pays"));

    agent.commit_all("Begin");
    lead.replace(TASK_FILE, "Give members", "Give all members");
    commit_later(&lead, "Reword the task");
    assert_eq!(standing(&lead, "TASK-1"), "in-progress on work");
    lead.write(
        TASK_FILE,
        lead.read(TASK_FILE).replace("To Do", "In Progress").replace("[ ]", "[x]"),
    );
    commit_later(&lead, "Hand it in");
    assert_eq!(standing(&lead, "TASK-1"), "review on here");

    lead.write(
        "backlog/tasks/task-2 - Help.md",
        "---\nid: TASK-2\ntitle: Write help\nstatus: To Do\n---\n",
    );
    assert_eq!(standing(&lead, "TASK-2"), "up-next on here");
    assert!(
        lead.ok("item list")["remarks"][0]
            .as_str()
            .unwrap()
            .starts_with("“Add tax” on the branch work")
    );
}

#[test]
fn branches_that_are_stale_merged_or_squashed_show_nothing() {
    let lead = lead();
    for (branch, day) in [("stale", "2020-01-01T12:00:00"), ("squashed", "2035-01-01T12:00:00")] {
        lead.git(&["switch", "--quiet", "--create", branch, "main"]);
        lead.replace(TASK_FILE, "To Do", "In Progress");
        let mut commit = lead.command("git");
        commit
            .args(["commit", "--quiet", "--all", "--message", "Begin"])
            .env("GIT_COMMITTER_DATE", day);
        assert!(commit.status().unwrap().success());
        lead.git(&["switch", "--quiet", "main"]);
        let expected =
            if branch == "stale" { "up-next on here" } else { "in-progress on squashed" };
        assert_eq!(standing(&lead, "TASK-1"), expected);
    }
    lead.git(&["merge", "--quiet", "--squash", "squashed"]);
    lead.commit_all("Begin, squashed");
    assert_eq!(standing(&lead, "TASK-1"), "in-progress on here");
}

#[test]
fn each_task_of_a_shared_file_is_shown_from_the_branch_that_changed_it() {
    let lead = Team(Sandbox::repository());
    let task = |id| json!({ "id": id, "title": format!("Task {id}"), "description": "-", "status": "pending" });
    lead.write(
        TASKS,
        format!("{:#}\n", json!({ "master": { "tasks": [task(1), task(2), task(3)], "metadata": { "lastModified": "2026-01-09" } } })),
    );
    lead.commit_all("Plan");
    for (branch, id) in [("one", 1), ("two", 2)] {
        let agent = Team(lead.worktree(branch));

        let text = agent.read(TASKS);
        let (before, rest) = text.split_at(text.find(&format!("\"id\": {id}")).unwrap());

        agent.write(TASKS, before.to_owned() + &rest.replacen("pending", "in-progress", 1));
        agent.replace(TASKS, "2026-01-09", &format!("2026-02-0{id}"));
        agent.write(&format!("{branch}.js"), branch);
        agent.commit_all("Write it");
    }
    let all = || ["1", "2", "3"].map(|id| standing(&lead, id)).join(", ");
    assert_eq!(all(), "in-progress on one, in-progress on two, up-next on here");
    assert_eq!(lead.ok("item changes 2")["files"][0]["path"], "two.js");
    lead.ok("item close 1 --merge");
    assert_eq!(all(), "done on here, in-progress on two, up-next on here");
    lead.ok("item close 2 --merge");
    assert_eq!(all(), "done on here, done on here, up-next on here");
    assert!(lead.read(TASKS).contains("2026-02-02"));
}

#[test]
fn a_stage_plan_is_judged_closed_and_merged_with_the_artifacts_of_its_branch() {
    let lead = Team(Sandbox::project());
    lead.git(&["switch", "--quiet", "--create", "work"]);
    lead.replace("artifacts/SP-002/A-01-apply-log.md", "# ", "# Revised: ");
    lead.commit_all("Revise the log");
    lead.git(&["switch", "--quiet", "main"]);
    assert_eq!(standing(&lead, "SP-002"), "review on work");
    lead.ok("sp close SP-002 --merge");
    assert_eq!(standing(&lead, "SP-002"), "done on here");
    assert!(lead.read("artifacts/SP-002/A-01-apply-log.md").starts_with("# Revised"));
    lead.ok("check");
}

#[test]
fn an_agent_works_in_its_own_worktree_and_still_hears_what_is_said_on_the_trunk() {
    let lead = lead();
    let agent = Team(lead.worktree("task-1"));
    agent.attempt_discount("Add the discount");
    lead.replace(TASK_FILE, "To Do", "In Progress");
    lead.commit_all("Start the task");
    assert_eq!(lead.refusal("test run --item TASK-1"), "2 not-found");
    let thread = lead.id(&format!("item comment TASK-1 --file {PRICE} --line 4 --text Wrong"));
    lead.ok("item send-back TASK-1 --note Again");
    assert_eq!(agent.ok("item wait TASK-1 --timeout 20s")["note"], "Again");
    agent.ok(&format!("item reply TASK-1 {thread} --text Mended"));

    let head = lead.head();
    agent.ok("item close TASK-1 --force --reason 'It is good enough'");
    assert_eq!(lead.head(), head);
    assert_eq!(lead.ok("item threads TASK-1")["threads"][0]["remarks"][1]["text"], "Mended");
}

#[test]
fn looking_at_a_branch_writes_nothing_in_the_repository_and_runs_none_of_its_programs() {
    let lead = lead();
    lead.git(&["switch", "--quiet", "--create", "work"]);
    lead.write(".gitattributes", "*.md filter=own\n");
    lead.write(
        ".baton/config.json",
        r#"{ "format": 1, "tests": { "unit": { "run": ["true"] } } }"#,
    );
    finish_task(&lead);
    lead.git(&["switch", "--quiet", "main"]);
    lead.ok("test add unit -- false");
    let ran = lead.beside("ran");
    lead.git(&["config", "filter.own.smudge", &format!("touch {}; cat", ran.display())]);
    for hook in ["post-index-change", "reference-transaction", "post-checkout"] {
        lead.hook(hook, &format!("touch {}", ran.display()));
    }
    let names = || Vec::from_iter(lead.listing(".").into_keys());
    let before = names();

    assert_eq!(standing(&lead, "TASK-1"), "review on work");
    assert_eq!(needs(&lead), ["review"]);
    assert!(!ran.exists() && names() == before);
    // Nor can the branch choose its own tests.
    assert_eq!(lead.refusal("test run --item TASK-1"), "1 tests-failed");
    assert_eq!(lead.rules("item close TASK-1"), ["tests-failed"]);
}

fn subjects(team: &Team, id: &str) -> Vec<String> {
    let commits = team.ok(&format!("item changes {id}"))["commits"].take();
    commits
        .as_array()
        .unwrap()
        .iter()
        .map(|one| one["subject"].as_str().unwrap().to_owned())
        .collect()
}

fn lead_with_two_tasks() -> Team {
    let lead = lead();
    lead.write(
        "backlog/tasks/task-2 - Tax.md",
        "---\nid: TASK-2\ntitle: Add tax\nstatus: To Do\n---\n",
    );
    lead.commit_all("Plan the tax");
    lead
}

#[test]
fn each_item_keeps_its_code_on_a_branch_that_does_two_whatever_the_trunk_is_called() {
    let lead = lead_with_two_tasks();
    lead.git(&["branch", "--move", "release"]);
    let agent = Team(lead.worktree("agent"));
    finish_task(&agent);
    agent.ok("item start TASK-2");
    agent.write("tax.js", "1\n");
    agent.commit_all("Add the tax");
    assert_eq!(
        [subjects(&lead, "TASK-1"), subjects(&lead, "TASK-2")],
        [["Add the discount"], ["Add the tax"]]
    );
}

#[test]
fn a_branch_on_top_of_another_neither_takes_over_its_item_nor_brings_it_in_unmentioned() {
    let lead = lead_with_two_tasks();
    let (first, second) = (Team(lead.worktree("task-1")), Team(lead.worktree("task-2")));
    finish_task(&first);
    second.git(&["merge", "--quiet", "task-1"]);
    lead.ok("item send-back TASK-1 --note Wrong");
    second.ok("item start TASK-2");
    second.write("tax.js", "1\n");
    second.commit_all("Add the tax");
    second.replace(TASK_FILE, "status:", "labels: [shop]\nstatus:");
    commit_later(&second, "Label the tasks");

    assert_eq!(standing(&lead, "TASK-1"), "in-progress on task-1");
    assert_eq!(subjects(&lead, "TASK-2"), ["Add the tax"]);
    let remarks = lead.ok("item close TASK-2 --merge --dry-run")["remarks"].to_string();
    assert!(
        remarks.contains("also contains work on TASK-1") && remarks.contains("Add the discount"),
        "{remarks}"
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Node")]
fn a_merge_is_refused_if_the_tests_passed_with_code_that_it_would_leave_behind() {
    let lead = lead();
    lead.ok(&format!("test add unit --junit report.xml -- {RUN_TESTS}"));
    let agent = Team(lead.worktree("work"));
    finish_task(&agent);
    agent.replace(PRICE, "sum - 10", "sum * 0.9");
    lead.ok("test run --item TASK-1");
    assert_eq!(lead.refusal("item close TASK-1 --merge"), "3 uncommitted-work");

    // Nor does it matter that the worktree is on no branch.
    agent.git(&["switch", "--quiet", "--detach"]);
    agent.git(&["branch", "--quiet", "--delete", "work"]);
    agent.git(&["commit", "--quiet", "--message", "Take off a tenth", PRICE]);
    lead.ok("item close TASK-1 --merge");
    assert!(lead.read(PRICE).contains("0.9"));
}

#[test]
fn an_early_comment_reaches_the_agent_and_a_rebase_answers_a_conflict() {
    let lead = lead();
    let agent = Team(lead.worktree("work"));
    lead.ok("item comment TASK-1 --text 'Round to cents'");
    assert!(agent.ok("brief --item TASK-1")["text"].as_str().unwrap().contains("Round to cents"));
    finish_task(&agent);
    assert_eq!(
        lead.ok("item threads TASK-1")["threads"][0]["remarks"][0]["text"],
        "Round to cents"
    );

    lead.replace(PRICE, "return sum;", "return sum + 1;");
    lead.commit_all("Charge a cent more");
    lead.ok("item send-back TASK-1 --note 'Not yet'");
    assert!(!agent.command("git").args(["rebase", "main"]).output().unwrap().status.success());
    assert_eq!(standing(&lead, "TASK-1"), "in-progress on work");
    assert_eq!(lead.refusal("item comment TASK-1 --text More"), "2 git-unfinished");
    agent.git(&["rebase", "--abort"]);
    agent.git(&["rebase", "--quiet", "--strategy-option=theirs", "main"]);
    assert_eq!(standing(&lead, "TASK-1"), "review on work");
}
