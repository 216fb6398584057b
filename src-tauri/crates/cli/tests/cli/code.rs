//! An item's code, and the rounds of its review.

use baton_testkit::Sandbox;
use baton_testkit::software::PRICE;
use serde_json::{Value, json};

use crate::team::Team;

fn each(list: &Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|one| one[key].as_str().unwrap_or("-").to_owned()).collect()
}

fn commit(team: &Team, path: &str, subject: &str) -> String {
    team.write(path, format!("{subject}\n"));
    team.commit_all(subject);
    team.head()
}

#[test]
fn a_commit_is_an_items_by_its_message_its_branch_or_a_persons_word() {
    let team = Team(Sandbox::shop());
    team.attempt_discount("Add the discount (task-1)");
    let wrong = commit(&team, "src/a.js", "TASK-1 is mentioned by mistake");
    commit(&team, "src/b.js", "TASK-10: something else");
    let unnamed = commit(&team, "src/c.js", "Tidy up");
    team.git(&["switch", "--quiet", "--create", "feature/task-1-discount"]);
    commit(&team, "src/d.js", "Round the sum");
    team.git(&["switch", "--quiet", "-"]);
    team.ok(&format!("item remove-commit TASK-1 {wrong}"));
    team.ok(&format!("item add-commit TASK-1 {unnamed}"));
    let changes = team.ok("item changes TASK-1");
    assert_eq!(each(&changes["commits"], "tie"), ["branch", "added", "message"]);
    assert_eq!(each(&changes["commits"], "branch"), ["feature/task-1-discount", "-", "-"]);
    let files = ["src/c.js", "src/d.js", PRICE, "test/price.test.js"];
    assert_eq!(each(&changes["files"], "path"), files);

    let said = [
        "This work changes 4 files, with 5 lines added and 2 removed.",
        "The work is in src (3 files) and test (1 file).",
        "It adds 1 test.",
    ];
    assert_eq!(changes["summary"]["sentences"], json!(said));
    assert!(
        each(&team.ok("item show TASK-1")["commits"], "subject")
            .contains(&"Round the sum".to_owned())
    );

    team.git(&["switch", "--quiet", "-"]);
    team.write("src/e.js", "draft\n");
    let draft = team.ok("item changes TASK-1")["files"][4].take();
    assert_eq!((&draft["path"], &draft["is_uncommitted"]), (&json!("src/e.js"), &json!(true)));
}

#[test]
fn a_commit_under_a_lease_is_the_items_and_a_test_that_is_switched_off_is_pointed_out() {
    let team = Team(Sandbox::shop());
    let mut claim = team.baton("--as ada lease claim TASK-1 --ttl 2h");
    assert!(claim.env("BATON_NOW", "2026-05-02T11:00Z").output().unwrap().status.success());
    team.replace("test/price.test.js", "test(\"prices", "test.skip(\"prices");
    team.commit_on("2026-05-02", "Get it green");
    team.write("later.js", "1\n");
    team.commit_on("2026-05-03", "After the lease");

    let changes = team.ok("item changes TASK-1");
    assert_eq!(each(&changes["commits"], "tie"), ["lease"]);
    assert_eq!(changes["summary"]["warning"], "It switches off 1 test.");
}

#[test]
fn comments_reach_the_agent_and_a_fix_to_the_code_alone_brings_the_card_back() {
    const ASKED: &str = "2. That is <b>ten</b> cents,\nnot a *tenth*.";
    let team = Team(Sandbox::shop());
    team.attempt_discount("TASK-1: add the discount");
    let id = team.id(&format!("item comment TASK-1 --file {PRICE} --line 4 --text '{ASKED}'"));
    team.ok("item send-back TASK-1 --note 'See the comment'");
    assert_eq!(team.ok("item show TASK-1")["column"], "in-progress");

    let comment = team.ok("item wait TASK-1 --timeout 1s")["comments"][0].take();
    assert_eq!(
        json!([comment["path"], comment["line"], comment["remarks"][0]["text"]]),
        json!([PRICE, 4, ASKED])
    );
    let brief = team.ok("brief --item TASK-1")["text"].take();
    assert!(brief.as_str().unwrap().contains(&format!("baton item reply TASK-1 {id}")), "{brief}");

    commit(&team, "README.md", "Write something else");
    assert_eq!(team.ok("item show TASK-1")["column"], "in-progress");
    team.ok(&format!("--as ada item reply TASK-1 {id} --text Mended"));
    team.mend_discount();
    assert_eq!(team.ok("item show TASK-1")["column"], "review");
    let since = team.ok("item changes TASK-1 --since-review")["files"].take();
    assert_eq!((each(&since, "path"), &since[0]["added"]), (vec![PRICE.to_owned()], &json!(1)));

    team.ok(&format!("item resolve TASK-1 {id}"));
    let thread = team.cloned().ok("item threads TASK-1")["threads"][0].take();
    assert_eq!(each(&thread["remarks"], "text"), [ASKED, "Mended"]);
    assert!(thread["resolved_by"].is_string());
    assert_eq!(team.refusal(&format!("item resolve TASK-1 {id}")), "3 already-so");
    assert_eq!((team.run("check").0, team.status()), (0, String::new()));
}

#[test]
fn a_comment_on_what_is_not_there_is_refused() {
    let team = Team(Sandbox::shop());
    team.attempt_discount("TASK-1: add the discount");
    let head = team.head();
    for line in [
        "comment TASK-1 --file package.json --text x",
        "comment TASK-1 --file src/price.js --line 0 --text x",
        "comment TASK-1 --file src/price.js --line 99 --text x",
        "reply TASK-1 nothing --text x",
        "add-commit TASK-1 0123abcd",
    ] {
        assert_eq!(team.refusal(&format!("item {line}")), "2 not-found", "{line}");
    }
    assert_eq!(team.head(), head);
}

#[test]
fn a_persons_own_check_closes_a_pass_with_nothing_to_count_and_leaves_no_finding() {
    let team = Team(Sandbox::project());
    team.write(
        "artifacts/SP-003/A-01-apply-log.md",
        "# Help\n\n**Status:** complete\n\nPress F1.\n",
    );
    team.ok("sp start SP-003");
    assert_eq!(team.run("sp close SP-003").0, 1);
    team.ok("--as Lena sp close SP-003 --checked");
    assert!(team.read(baton_testkit::files::PLANNED).contains("Lena"));
    let findings = team.ok("check")["findings"].take();
    assert!(each(&findings, "rule").iter().all(|rule| !rule.starts_with("verify")), "{findings}");

    // It stands in for missing evidence, and never for evidence that is wrong.
    team.write(
        baton_testkit::files::READY_ARTIFACT,
        "# Log\n\n## Verify\n\n- Total: 9\n- By label: a 1, b 2\n",
    );
    assert_eq!(team.run("sp close SP-002 --checked").0, 1);
}

#[test]
fn a_fix_that_is_amended_or_squashed_in_is_new_and_a_plain_rebase_is_not() {
    for (git, column) in [
        ("true", "in-progress"),
        ("echo 1 >> src/price.js; git commit --all --amend --no-edit", "review"),
        ("echo 1 >> src/price.js; git commit --all --fixup HEAD~", "review"),
    ] {
        let team = Team(Sandbox::shop());
        team.git(&["switch", "--quiet", "--create", "task-1"]);
        team.attempt_discount("Add the discount");
        team.ok("item send-back TASK-1 --note Wrong");
        let rebase = "git switch main; git commit --allow-empty -m Other; git switch -; git -c sequence.editor=: rebase -i --autosquash main";
        assert!(
            team.command("sh")
                .args(["-ec", &format!("{git}; {rebase}")])
                .output()
                .unwrap()
                .status
                .success()
        );
        assert_eq!(team.ok("item show TASK-1")["column"], column, "{git}");
        let since = each(&team.ok("item changes TASK-1 --since-review")["files"], "path");
        assert_eq!(since.contains(&PRICE.to_owned()), column == "review", "{git}");
    }
}

#[test]
fn other_work_is_not_the_items_on_a_stacked_branch_or_after_its_close() {
    let team = Team(Sandbox::shop());
    let subjects = || each(&team.ok("item changes TASK-1")["commits"], "subject");
    for (branch, path) in [("task-7", "a.js"), ("task-1", "artifacts/store.js"), ("task-8", "c.js")]
    {
        team.git(&["switch", "--quiet", "--create", branch]);
        commit(&team, path, &format!("Write {path}"));
    }
    assert_eq!(subjects(), ["Write artifacts/store.js"]);

    team.ok("item send-back TASK-1 --note Wrong");
    commit(&team, "artifacts/store.js", "Mend it");
    commit(&team, "d.js", "TASK-2: go on\n\nThis follows TASK-1.");
    team.ok("item close TASK-1");
    commit(&team, "artifacts/store.js", "Much later");
    assert_eq!(subjects(), ["Mend it", "Write artifacts/store.js"]);
}
