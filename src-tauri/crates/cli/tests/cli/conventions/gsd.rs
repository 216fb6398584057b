//! GSD's phases, with the real tool as the judge of a close.

use baton_testkit::Sandbox;
use baton_testkit::planners::REPORT;
use serde_json::{Value, json};

use super::{board, changed, findings, order, output_of, tool};
use crate::contract::assert_holds;
use crate::team::Team;

const ROADMAP: &str = ".planning/ROADMAP.md";
const TESTS: &str = ".planning/phases/02-checkout/02-UAT.md";

fn shop() -> Team {
    Team(Sandbox::repository().with_gsd())
}

fn analysed(team: &Team) -> Value {
    serde_json::from_str(&output_of(tool(team, "gsd-tools", "roadmap analyze"))).unwrap()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a tool from npm")]
fn a_person_tries_each_test_and_closes_the_phase_and_gsd_agrees() {
    let team = shop();
    assert_eq!(board(&team), ["1 done 1/1", "2 review 1/1", "3 up-next 0/0"]);
    assert_eq!(order(&team, ""), ["1 finished", "2 under-way", "3 waiting"]);
    let checks =
        json!([{ "title": "Pay with a test card", "expected": "The order shows as paid" }, {}]);
    assert_holds(&team.ok("status")["needs"], &json!([{ "kind": "checklist", "checks": checks }]));
    assert_eq!(team.refusal("item close 02 --force --reason 'It is urgent'"), "1 cannot-close");

    team.ok("item judge 2 1");
    assert!(team.read(REPORT).contains("human_needed"));
    team.ok("item judge 2 2");
    assert_eq!(changed(&team, REPORT), ["-status: human_needed", "+status: passed"]);
    assert_eq!(team.ok("status")["needs"][0]["kind"], "review");
    let before = team.git(&["rev-parse", "HEAD^{tree}"]);

    team.ok("item close 2");
    assert_eq!((board(&team)[1].as_str(), order(&team, "")[1].as_str()), ("2 done 1/1", "3 ready"));
    let expected = json!({ "completed_phases": 2, "next_phase": "3", "phases": [{}, { "disk_status": "complete", "roadmap_complete": true }, {}] });
    assert_holds(&analysed(&team), &expected);
    // The other requirement is the next phase's too.
    let requirements = changed(&team, ".planning/REQUIREMENTS.md");
    assert!(requirements.len() == 4 && requirements.iter().all(|line| line.contains("PAY-01")));
    assert!(team.read(ROADMAP).contains("| 2. Checkout | 1/1 | Complete |"));
    assert!(team.read(".planning/STATE.md").contains("Phase: 3 of 3 (Receipts)"));
    team.ok("check");
    team.ok("undo");
    assert_eq!((team.git(&["rev-parse", "HEAD^{tree}"]), team.status()), (before, String::new()));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a tool from npm")]
fn an_issue_sends_the_phase_back_and_a_fix_brings_the_test_up_again() {
    let team = shop();
    let issue = "It says \"failed\": see <b>this</b>\nresult: pass";
    assert_eq!(team.ok(&format!("item judge 2 1 --issue '{issue}'"))["column"], "in-progress");
    team.ok("item judge 2 2");
    assert_eq!(team.ok("item wait 2")["note"], format!("Pay with a test card: {issue}"));
    assert_holds(
        &team.ok("item show 2")["person_checks"],
        &json!([{ "issue": issue, "has_passed": false }, { "has_passed": true }]),
    );
    assert!(team.read(TESTS).contains("issues: 1") && team.read(REPORT).contains("human_needed"));
    assert_eq!(team.ok("status")["needs"], json!([]));

    team.write("pay.js", "mended");
    team.commit_all("fix(02-01): report the payment");
    assert_eq!(team.ok("status")["needs"][0]["kind"], "checklist");
    assert_eq!(team.ok("item judge 2 1")["column"], "review");
    assert_eq!(analysed(&team)["completed_phases"], 2);
    let traced = json!([
        { "id": "PAY-01", "tasks": [{ "id": "02-01" }], "commits": [{ "subject": "fix(02-01): report the payment" }], "evidence": [{ "outcome": "passed" }, {}] },
        { "id": "PAY-02", "tasks": [] },
    ]);
    assert_holds(&team.ok("item trace 2")["requirements"], &traced);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a tool from npm")]
fn a_tick_without_a_fresh_pass_or_without_summaries_is_an_error() {
    let team = shop();
    team.write(".planning/phases/01-catalogue/01-01-SUMMARY.md", "# Listed again\n");
    team.write(".planning/phases/01-catalogue/01-02-PLAN.md", "Sort them");
    team.write(".planning/phases/01-catalogue/01-03-PLAN.md", "---\nstatus: superseded\n---\n");
    team.git(&["add", "--all"]);
    let mut commit = team.command("git");
    assert!(
        commit
            .args(["commit", "--quiet", "--message", "More"])
            .env("GIT_COMMITTER_DATE", "2035-01-01T12:00:00")
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(board(&team)[0], "1 in-progress 1/2");
    assert_eq!(
        findings(&team.run("check").1),
        ["phase-ticked-unverified 5", "phase-ticked-unexecuted 5"]
    );
    assert_eq!(analysed(&team)["completed_phases"], 0);
}

#[test]
fn gsd_and_stage_pass_leave_each_others_files_alone() {
    let team = Team(Sandbox::project().with_gsd());
    let touched = |line: &str| {
        team.ok(line);
        team.git(&["show", "--format=", "--name-only", "--", ".planning"])
    };
    assert_eq!(touched("sp close SP-002"), ".planning/HANDOFF.json");
    for line in ["item judge gsd:2 1", "item judge gsd:2 2", "item close gsd:2"] {
        assert!(!touched(line).contains("HANDOFF"), "{line}");
    }
    assert_eq!(team.status(), "");

    // GSD writes a file of that name too, when its work is paused.
    let paused = r#"{ "version": "1.0", "timestamp": "2026-05-01T10:00:00Z", "phase": "03", "phase_name": "Receipts", "status": "paused", "next_action": "Plan it" }"#;
    team.write(".planning/HANDOFF.json", paused);
    team.commit_all("Pause");
    team.ok("sp new --title More");
    team.ok("sp close SP-003 --force --reason 'It is not needed'");
    assert_eq!(team.read(".planning/HANDOFF.json"), paused);
    assert!(!team.run("check").1.to_string().contains("HANDOFF.json"));
}

#[test]
fn a_shipped_phase_is_no_card_although_its_section_stays() {
    let (team, shipped) = (shop(), "- [x] **Phase 1: Catalogue** - Show the goods\n");
    team.replace(
        ROADMAP,
        shipped,
        &format!("<details>\n<summary>✅ v1.0 SHIPPED</summary>\n\n{shipped}\n</details>\n\n"),
    );
    assert_eq!(board(&team), ["2 review 1/1", "3 up-next 0/0"]);
}
