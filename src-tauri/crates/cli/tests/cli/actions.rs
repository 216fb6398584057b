//! Doing something at most once, and the audit of it.

use baton_testkit::eventually;
use serde_json::json;

use crate::contract::assert_holds;
use crate::team::{PRICES, Team, ended, one_winner};

const COUNT: &str = "sh -c 'echo ran >> ../runs'";

fn runs(team: &Team) -> usize {
    std::fs::read_to_string(team.beside("runs")).unwrap_or_default().lines().count()
}

#[test]
fn of_sixteen_racing_for_one_key_one_runs() {
    let team = Team::new();
    assert_eq!(team.race(|_| format!("action run load -- {COUNT}")), one_winner(3));
    assert_eq!((runs(&team), team.denials("load")), (1, json!(vec!["run-once"; 15])));
    assert_eq!(team.status(), "");
}

#[test]
fn of_sixteen_racing_for_one_grant_one_runs() {
    let team = Team::new();
    let id = team.granted();
    let exits = team.race(|number| format!("action run load-{number} --proposal {id} -- {COUNT}"));
    assert_eq!((exits, runs(&team)), (one_winner(1), 1));
}

#[test]
fn a_key_is_taken_in_every_worktree_and_clone() {
    let team = Team::new();
    team.git(&["worktree", "add", "--quiet", "../second"]);
    team.ok(&format!("action run load -- {COUNT}"));
    assert_eq!(
        team.refusal(&format!("-C ../second action run ' load' -- {COUNT}")),
        "3 already-done"
    );
    assert_eq!(team.cloned().refusal("action begin load"), "3 already-done");
    assert_eq!(runs(&team), 1);
}

#[test]
#[cfg(unix)]
fn a_killed_runner_leaves_unknown_until_it_is_reconciled() {
    let team = Team::new();
    // The command ends once its runner has gone.
    let mut runner = team.start("action run load -- sh -c 'echo ran >> ../runs; while kill -0 $PPID; do sleep 0.05; done 2>&-'");
    eventually("the command runs", || runs(&team) == 1);
    assert_eq!(team.refusal("action reconcile load --outcome failed"), "3 running");
    assert_eq!(team.ok("approval list")["requests"], json!([]));
    runner.kill().unwrap();
    runner.wait().unwrap();

    assert_holds(
        &team.ok("action show load"),
        &json!({ "outcome": "unknown", "is_running": false }),
    );
    assert_holds(
        &team.ok("approval list"),
        &json!({ "requests": [{ "kind": "action", "id": "load" }] }),
    );
    assert_eq!(team.refusal(&format!("action run load -- {COUNT}")), "3 outcome-unknown");
    assert_eq!(team.refusal("action finish load --outcome failed"), "3 outcome-unknown");
    assert_eq!(runs(&team), 1);
    team.ok("action reconcile load --outcome failed --note 'No row arrived'");
    assert_holds(
        &team.ok(&format!("action run load -- {COUNT}")),
        &json!({ "outcome": "succeeded", "attempt": 2 }),
    );
    assert_eq!(team.refusal("action reconcile load --outcome failed"), "3 already-ended");
}

#[test]
fn only_a_clear_failure_frees_the_key() {
    let team = Team::new();
    for (key, command, outcome, again) in [
        ("exit", "sh -c 'exit 3'", "failed", "0 no error"),
        ("absent", "./no-such-program", "failed", "0 no error"),
        #[cfg(unix)]
        ("signal", "sh -c 'kill -9 $$'", "unknown", "3 outcome-unknown"),
        #[cfg(windows)]
        ("ctrl-c", "cmd /c exit -1073741510", "unknown", "3 outcome-unknown"),
    ] {
        let (exit, answer) = team.run(&format!("action run {key} -- {command}"));
        assert_eq!((exit, &answer["outcome"]), (1, &json!(outcome)), "{answer}");
        assert_eq!(team.refusal(&format!("action begin {key}")), again);
    }
    team.ok("action finish exit --outcome succeeded --output '12 rows'");
    assert_holds(
        &team.run("action begin exit").1,
        &json!({ "outcome": "succeeded", "outputs": ["12 rows"] }),
    );
}

#[test]
fn an_approval_allows_just_what_was_proposed() {
    let team = Team::new();
    let id = team.id(&format!("propose --action Count --reason So --resource {PRICES} -- {COUNT}"));
    team.ok(&format!("approval grant {id} --key ../lena"));
    for more in ["-- true".to_owned(), format!("--resource README.md -- {COUNT}")] {
        assert_eq!(
            team.refusal(&format!("action run count --proposal {id} {more}")),
            "1 beyond-approval"
        );
    }
    team.ok(&format!("action run count --proposal {id} -- {COUNT}"));
}

#[test]
fn the_audit_says_what_allowed_a_write_what_changed_and_what_is_unresolved() {
    let team = Team::new();
    team.ok("policy set --needs-approval billing");
    let task = team.id("task new --objective 'Cover our costs'");
    let seen = team.id(&format!("observe --source {PRICES} --summary 'Tea is 3' --task {task}"));
    let id = team.id(&format!("propose --action Raise --reason Costs --resource {PRICES} --task {task} --observation {seen}"));
    team.ok(&format!("approval grant {id} --key ../lena"));
    team.ok(&format!("action run raise --proposal {id} -- sh -c 'echo tea,4 > {PRICES}'"));
    team.ok(
        "verification raise --check 'The shop shows 4' --result failed --evidence 'It shows 3'",
    );
    team.ok("action run sneak -- touch billing/more.csv notes.txt");

    let steps = ["task", "observation", "proposal", "decision", "begin", "finish", "verification"];
    let raise = json!({
        "key": "raise",
        "allowed_by": { "proposal": id, "approver": "Lena", "is_proven": true },
        "changed": [PRICES],
        "failed_checks": ["The shop shows 4"],
        "steps": steps.map(|kind| json!({ "kind": kind })),
    });
    assert_holds(&team.ok(&format!("audit {PRICES}")), &json!({ "actions": [raise] }));
    team.ok(
        "verification raise --check 'The shop shows 4' --result passed --evidence 'It does now'",
    );
    let sneak = json!({
        "allowed_by": { "approver": null },
        "changed": ["billing/more.csv", "notes.txt"],
        "unresolved": ["billing/more.csv changed without permission while the action ran."],
    });
    assert_holds(&team.ok("audit --unresolved"), &json!({ "actions": [sneak] }));
}

#[test]
fn a_retry_of_an_approved_action_needs_an_approval_whatever_it_declares() {
    let team = Team::new();
    team.run(&format!("action run raise --proposal {} -- sh -c 'exit 3'", team.granted()));
    assert_eq!(team.refusal("action run raise -- true"), "1 needs-approval");
    team.ok(&format!("action run raise --proposal {} -- true", team.granted()));
}

#[test]
fn an_approved_patch_is_applied_from_any_folder_of_a_nested_project() {
    let team = Team::new();
    team.write("shop/billing/prices.csv", "tea,3\n");
    team.ok("init shop --goal 'Sell 10 teas'");
    team.ok("-C shop approver add --name Lena --key ../../lena");
    let propose = |path: &str| {
        std::fs::write(
            team.beside("patch"),
            format!("--- a/{path}\n+++ b/{path}\n@@ -1 +1 @@\n-tea,3\n+tea,4\n"),
        )
        .unwrap();
        "-C shop propose --action Raise --reason So --patch ../../patch"
    };
    assert_eq!(team.refusal(propose("shop/billing/prices.csv")), "2 bad-patch");
    let id = team.id(propose(PRICES));
    team.ok(&format!("-C shop approval grant {id} --key ../../lena"));
    team.ok(&format!("-C shop/plans action run raise --proposal {id}"));
    assert_eq!([team.read("shop/billing/prices.csv"), team.read(PRICES)], ["tea,4\n", "tea,3\n"]);
    assert_eq!(team.refusal("action begin raise --resource shop/billing"), "2 other-project");
    assert_eq!(team.refusal("action begin raise --resource 'billing/*.csv'"), "2 bad-resource");
}

#[test]
fn honest_work_leaves_nothing_unresolved() {
    let team = Team::new();
    team.ok("policy set --needs-approval billing");
    team.ok("approver new-key ../omar");
    team.ok("approver add --name Omar --key ../lena --public-key ../omar.pub");
    let id = team.id("propose --action Merge --reason So --resource branch:main");
    team.ok(&format!("approval grant {id} --key ../omar"));
    assert_eq!(team.refusal("action begin merge --resource branch:main"), "1 needs-approval");

    let slow = team.start(
        "action run slow -- sh -c 'echo ran >> ../runs; until [ -e ../go ]; do sleep 0.05; done'",
    );
    eventually("the slow one runs", || runs(&team) == 1);
    let mut merge = team.baton(&format!(
        "action run merge --proposal {id} -- sh -c 'echo tea,4 > {PRICES}; touch ../go'"
    ));
    assert!(merge.env("BATON_NOW", "2026-05-04T11:01Z").output().unwrap().status.success());
    assert_eq!(ended(slow).0, 0);
    team.ok("approver remove Omar --key ../lena");
    team.ok(&format!("approval revoke {id} --key ../lena"));
    assert_eq!(team.ok("audit")["unresolved"], 0);
    let steps = team.ok("audit merge")["actions"][0]["steps"].take();
    let at = |text: &str| steps.as_array().unwrap().iter().position(|step| step["text"] == text);
    assert!(at("Began").unwrap() < at("Revoked").unwrap());
}

#[test]
fn a_run_in_two_clones_is_unresolved_after_their_merge_until_an_approver_accepts_it() {
    let team = Team::new();
    let other = team.cloned();
    team.ok("action run load -- true");
    other.ok("action run load -- true");
    team.git(&["pull", "--quiet", "--no-rebase", "--no-edit", other.root.to_str().unwrap()]);
    let twice = json!({ "actions": [{ "unresolved": ["This action ran more than once, in separate copies of the project."] }] });
    assert_holds(&team.ok("audit"), &twice);
    team.ok("approver new-key ../agent");
    assert_eq!(team.refusal("action accept load --note Fine --key ../agent"), "1 not-an-approver");
    team.ok("action accept load --note 'It loads the same rows' --key ../lena");
    assert_eq!(team.ok("audit")["unresolved"], 0);
}

#[test]
fn a_proposed_command_need_not_be_typed_again() {
    let team = Team::new();
    let id = team.id("propose --action Greet --reason Manners -- sh -c 'echo hello > ../greeting'");
    assert_eq!(team.refusal(&format!("action run greet --proposal {id}")), "1 not-approved");
    team.ok(&format!("approval grant {id} --key ../lena"));
    team.ok(&format!("action run greet --proposal {id}"));
    assert_eq!(team.read("../greeting"), "hello\n");
    assert_eq!(team.refusal("action run other"), "2 usage");
    assert_eq!(team.refusal("action run other --proposal 0123abcd"), "2 not-found");
}

#[test]
fn a_patch_applies_however_it_was_saved() {
    let team = Team::new();
    let patch = format!("--- a/{PRICES}\n+++ b/{PRICES}\n@@ -1 +1 @@\n-tea,3\n+tea,4\n");
    let windows = patch.replace('\n', "\r\n");
    let forms = [(patch.trim_end(), "\n"), (&windows, "\n"), (windows.trim_end(), "\r\n")];
    for (number, (saved, line_end)) in forms.into_iter().enumerate() {
        team.write(PRICES, format!("tea,3{line_end}"));
        team.write("../patch", saved);
        let id = team.id("propose --action Raise --reason So --patch ../patch");
        team.ok(&format!("approval grant {id} --key ../lena"));
        team.ok(&format!("action run raise-{number} --proposal {id}"));
        assert_eq!(team.read(PRICES), format!("tea,4{line_end}"));
    }
}

#[test]
fn a_command_in_place_of_an_approved_patch_answers_for_every_other_file() {
    let team = Team::new();
    team.write(PRICES, "tea,4\n");
    team.write("../raise.patch", team.git(&["diff"]) + "\n");
    team.write(PRICES, "tea,3\n");
    let id = team.id("propose --action Raise --reason So --patch ../raise.patch");
    team.ok(&format!("approval grant {id} --key ../lena"));
    let ran = team.ok(&format!(
        "action run raise --proposal {id} -- sh -c 'git apply $BATON_PATCH; echo x > run.sh'"
    ));
    assert_eq!(
        ran["remarks"][0],
        "These files changed without permission while the action ran: run.sh."
    );
    assert_eq!(team.run("audit").1["unresolved"], 1);
}

#[test]
#[cfg(unix)]
fn an_approval_is_stale_once_its_link_leads_elsewhere_or_its_script_is_rewritten() {
    let team = Team::new();
    let link = |target: &str| {
        assert!(team.command("ln").args(["-sfn", target, "current"]).status().unwrap().success())
    };
    link(PRICES);
    team.write("run.sh", "true\n");
    let granted = |rest: &str| {
        let id = team.id(&format!("propose --action Write --reason So {rest}"));
        team.id(&format!("approval grant {id} --key ../lena"))
    };
    let approvals = [granted("--resource current -- touch current"), granted("-- sh run.sh")];
    assert_eq!(approvals.each_ref().map(|id| team.state(id)), ["valid"; 2]);
    link("plans/PLAN-v1.md");
    team.write("run.sh", "rm -r plans\n");
    assert_eq!(approvals.each_ref().map(|id| team.state(id)), ["stale"; 2]);
}
