//! What the project and a task demand is enforced, and each denial is on record.

use baton_testkit::files::*;
use serde_json::json;

use crate::contract::assert_holds;
use crate::team::{PRICES, Team};

#[test]
fn no_spelling_of_a_guarded_path_slips_past() {
    let team = Team::new();
    team.ok("policy set --needs-approval billing");
    #[cfg(unix)]
    std::os::unix::fs::symlink("billing", team.path("shortcut")).unwrap();
    let absolute = team.path(PRICES).display().to_string();
    let own_way = if cfg!(unix) { "shortcut/prices.csv" } else { r"'billing\prices.csv'" };
    let spellings = [PRICES, "plans/../billing/new", "Billing/x", own_way, ".", &absolute];
    for path in spellings {
        assert_eq!(
            team.refusal(&format!("action begin raise --resource {path}")),
            "1 needs-approval",
            "{path}"
        );
    }
    assert_eq!(
        team.refusal("-C billing action begin raise --resource prices.csv"),
        "1 needs-approval"
    );
    assert_eq!(team.denials("raise"), json!(vec!["needs-approval"; 7]));
    team.ok("action begin tidy --resource notes.txt");
    team.ok(&format!("action begin raise --proposal {}", team.granted()));
}

#[test]
fn an_agent_can_tighten_the_policy_but_not_loosen_it() {
    let team = Team::new();
    team.write(".baton/config.json", r#"{"policy": {"needs_approval": ["**"]}}"#);
    assert_eq!(team.refusal("action begin go"), "1 needs-approval");
    team.remove(".baton/config.json");
    assert_eq!(team.refusal("action begin go"), "1 needs-approval");
    assert_eq!(team.refusal("policy set --lift '**'"), "1 signature-needed");
    team.ok("policy set --lift '**' --key ../lena");
    team.write(".baton/config.json", r#"{"policy": {"need_aproval": ["**"]}}"#);
    assert_eq!(team.refusal("action begin go"), "2 unreadable");
    team.remove(".baton/config.json");
    team.ok("action begin go");
}

#[test]
fn a_task_has_a_scope_and_stops() {
    let team = Team::new();
    let task = |flags: &str| team.id(&format!("task new --objective Tidy {flags}"));
    let run =
        |key: &str, task: &str| team.refusal(&format!("action run {key} --task {task} -- true"));

    let scoped = task("--scope docs");
    assert_eq!(run(&format!("a --resource {PRICES}"), &scoped), "1 out-of-scope");
    assert_eq!(run("a --resource docs/new.md", &scoped), "0 no error");
    let id =
        team.id(&format!("propose --action Raise --reason So --resource {PRICES} --task {scoped}"));
    team.ok(&format!("approval grant {id} --key ../lena"));
    assert_eq!(team.refusal(&format!("action begin b --proposal {id}")), "1 out-of-scope");
    assert_eq!(
        team.refusal(&format!("action begin b --proposal {id} --task {}", task(""))),
        "1 beyond-approval"
    );
    assert_eq!(team.denials("a"), json!(["scope"]));

    let (counted, checked, ended) =
        (task("--max-actions 1"), task("--stop-on-failed-verification"), task(""));
    assert_eq!([run("c", &counted), run("d", &checked)], ["0 no error"; 2]);
    team.ok("verification d --check Works --result failed --evidence 'It does not'");
    team.ok(&format!("task cancel {ended}"));
    for stopped in [counted, checked, ended, task("--deadline 2026-05-03")] {
        assert_eq!(run("e", &stopped), "1 task-stopped");
    }
    assert_eq!(team.denials("e"), json!(vec!["stop-condition"; 4]));
}

#[test]
fn a_close_needs_a_sign_off_on_the_pass_as_it_stands() {
    let team = Team::new();
    team.ok("policy set --needs-sign-off true");
    assert_eq!(team.refusal("sp close SP-002 --force --reason Please"), "1 sign-off-needed");
    assert_eq!(team.denials("close SP-002"), json!(["sign-off"]));
    assert_holds(
        &team.ok("approval list"),
        &json!({ "requests": [{ "kind": "sign-off", "id": READY }] }),
    );
    team.ok("sp sign-off SP-002 --key ../lena");
    team.replace(READY_ARTIFACT, "Books", "Tomes");
    assert_eq!(team.refusal("sp close SP-002"), "1 sign-off-needed");
    team.ok("sp sign-off SP-002 --key ../lena");
    assert_eq!(team.ok("sp wait SP-002")["signed_off_by"], "Lena");
    team.ok("sp close SP-002");
    team.ok("check");

    team.replace(PLANNED, "planned", "done");
    let findings = team.run("check").1["findings"].take();
    assert!(
        findings.as_array().unwrap().iter().any(|found| found["rule"] == "sign-off-missing"),
        "{findings}"
    );
}

#[test]
fn work_on_an_older_branch_does_not_bring_back_what_was_lifted() {
    let team = Team::new();
    team.ok("policy set --needs-approval billing");
    team.git(&["branch", "old"]);
    team.ok("policy set --lift billing --key ../lena");
    team.git(&["switch", "--quiet", "old"]);
    team.ok("action begin tidy");
    team.git(&["switch", "--quiet", "main"]);
    assert_eq!(team.ok("policy show")["needs_approval"], json!([]));
}
