//! Tests that Baton runs itself.

use baton_testkit::Sandbox;
use baton_testkit::software::{PRICE, RUN_TESTS};
use serde_json::json;

use crate::released::client::McpClient;
use crate::team::Team;

fn state(team: &Team) -> String {
    team.ok("test list")["tests"][0]["state"].as_str().unwrap().to_owned()
}

fn gate(team: &Team) -> Vec<String> {
    team.rules("item close TASK-1 --dry-run")
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Node")]
fn a_result_holds_for_the_content_that_was_tested_and_a_bad_one_stops_a_close() {
    let team = Team(Sandbox::shop());
    assert_eq!(team.ok("test list")["suggested"], json!(["npm test"]));
    team.attempt_discount("TASK-1: add the discount");
    team.ok(&format!("test add unit --junit report.xml -- {RUN_TESTS}"));
    assert_eq!((state(&team), gate(&team)), ("never".into(), vec![]));

    let (exit, ran) = team.run("test run");
    assert_eq!((exit, &ran["error"]["code"]), (1, &json!("tests-failed")));
    assert_eq!(
        ran["tests"][0]["last"]["report"]["failures"][0]["name"],
        "a member pays a tenth less"
    );
    assert_eq!(gate(&team), ["tests-failed"]);
    team.mend_discount();
    assert_eq!(gate(&team), ["tests-stale"]);

    team.ok("test run");
    team.ok("item comment TASK-1 --text 'Better now'");
    assert_eq!([state(&team), state(&team.cloned())], ["passed", "passed"]);
    team.replace(PRICE, "0.9", "0.8");
    assert_eq!(state(&team), "stale");
    team.replace(PRICE, "0.8", "0.9");
    team.write("src/new.js", "1\n");
    assert_eq!(state(&team), "stale");
    team.remove("src/new.js");
    team.ok("item close TASK-1");
}

#[test]
fn a_failed_test_stops_the_close_of_a_stage_plan_until_a_reason_is_given() {
    let team = Team(Sandbox::project());
    team.ok("test add unit -- false");
    assert_eq!(team.refusal("test run"), "1 tests-failed");
    assert_eq!(team.run("sp close SP-002").0, 1);
    team.ok("sp close SP-002 --force --reason 'It is flaky'");
    assert!(team.read(baton_testkit::files::READY).contains("tests-failed"));
}

#[test]
fn a_missing_program_and_a_hang_are_no_failed_tests() {
    let team = Team(Sandbox::shop());
    for (run, code) in [
        (json!(["no-such-program"]), "program-missing"),
        (json!(["sh", "-c", "no-such-program"]), "program-missing"),
        (json!(["sh", "-c", "sleep 600 & sleep 600"]), "test-timeout"),
    ] {
        let config = json!({ "format": 1, "tests": { "unit": { "run": run, "timeout": "1s" } } });
        team.write(".baton/config.json", config.to_string());
        assert_eq!((team.refusal("test run"), state(&team)), (format!("2 {code}"), "never".into()));
    }
}

#[test]
fn what_goes_on_record_of_the_output_is_its_masked_end() {
    let team = Team(Sandbox::shop());
    team.write(
        "t.sh",
        "seq 100000\nprintf '\\033[31m<b>password=%s\\033[0m\\n' Zq81hunter2xx\nexit 3\n",
    );
    team.ok("test add unit -- sh t.sh");
    let last = team.run("test run").1["tests"][0]["last"].take();
    let output = last["output"].as_str().unwrap();
    assert!(output.len() < 8100 && output.ends_with("100000\n<b>password=[masked]"), "{output}");
    assert_eq!(last["exit_code"], 3);
    assert!(!team.git(&["log", "--patch"]).contains("hunter2"));
}

#[test]
fn over_mcp_a_command_that_nobody_has_allowed_does_not_run() {
    let team = Team(Sandbox::shop());
    team.ok("test add unit -- touch ran");
    let answer = McpClient::start(&team).call("test", &json!({ "operation": "run" }));
    assert!(answer.to_string().contains("not-allowed"), "{answer}");
    assert!(!team.path("ran").exists());
}

#[test]
fn what_a_run_leaves_behind_is_no_code_until_it_is_committed() {
    let team = Team(Sandbox::shop());
    team.ok("test add unit -- sh -c 'echo $$ > left.js'");
    team.ok("test run");
    team.write("left.js", "2\n");
    assert_eq!(state(&team), "passed");
    team.commit_all("Keep it");
    assert_eq!(state(&team), "stale");

    team.write("draft.js", "1\n");
    team.ok("test add unit -- sh -c 'echo 2 >> draft.js'");
    assert_eq!(team.refusal("test run"), "1 tests-stale");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs git's scripts")]
fn a_change_in_a_submodule_makes_a_result_stale() {
    let (team, library) = (Team(Sandbox::shop()), Sandbox::shop());
    let address = library.root.to_str().unwrap();
    team.git(&["-c", "protocol.file.allow=always", "submodule", "add", "--quiet", address, "lib"]);
    team.commit_all("Use the library");
    team.ok("test add unit -- true");
    team.ok("test run");
    team.write(&format!("lib/{PRICE}"), "broken(\n");
    assert_eq!(state(&team), "stale");
}
