use baton_testkit::Sandbox;

use crate::driver::Window;
use crate::{DIALOG, TOASTS, ask, sample};

#[test]
fn a_gate_passes_after_a_decision_in_the_window_and_a_changed_report() {
    let project = sample();
    let window = Window::open(&project);
    window.go_to("artifacts");
    window.click("[data-action=workflow]");
    window.see("[data-gate=release][data-passed=false]", "2 tests failed");
    window.see("[data-step='artifacts/translations.md']", "Blocked");

    window.go_to("approvals");
    window.click("[data-request=step]");
    window.see("article tbody tr:first-of-type", "Medium");
    window.click_on(".line-reference", "site/form.js:8");
    window.see(&format!("{DIALOG} [data-focused]"), "await fetch");
    window.click("[data-action=cancel]");
    window.click("[data-action=approve]");
    window.submit(&[("note", "The limit can follow")]);
    assert_eq!(
        project.last_commit(),
        "[step] approve: Security review\nartifacts/security/review.md"
    );

    window.go_to("artifacts");
    window.click("[data-action=workflow]");
    window.see("[data-gate=release][data-passed=false]", "The step is approved");
    project.replace("artifacts/test-report.md", "| 9 | 2 |", "| 11 | 0 |");
    window.see("[data-gate=release][data-passed=true]", "29 tests passed");
    window.see("[data-step='artifacts/release-notes.md']", "Out of date");
    assert_eq!(ask(&project, "gate release")["passed"], true);

    window.click("[data-step='artifacts/plan-v2.md']");
    window.click("article input:not(:checked)");
    window.see("[data-boxes]", "4 of 4 ticked");
    window.click_on(".segmented button", "Compare");
    window.see("article ins", "Suggest three articles");
    window.click("[data-path='artifacts/translations.md']");
    window.see("[data-blocked]", "Run /translate again");
}

#[test]
fn a_lead_retires_a_decision_and_tends_the_memory() {
    let project = sample();
    let window = Window::open(&project);
    window.go_to("memory");
    window.see("[data-current-task]", "Billing: 90 articles");
    window.click_on(".segmented button", "Decisions");
    window.click("[data-decision=conditional] button");
    window.submit(&[("why", "The checkout is live")]);
    window.see("[data-decision=retired]", "The checkout is live");
    assert_eq!(ask(&project, "decision list")["decisions"][2]["expired"], true);

    window.click_on(".segmented button", "notes");
    window.click("[data-passage='13'] input");
    window.click("[data-action=prune]");
    window.see(TOASTS, "moved to the archive");
    window.click("[data-path='memory/2026-06-10.md']");
    window.see("[data-passage='3']", "The courier's");
    window.click("[data-passage='3'] input");
    window.click("[data-action=promote]");
    window.click_on(&format!("{DIALOG} button"), "The two sites");
    window.submit(&[]);
    let memory = project.read("MEMORY.md");
    assert!(
        memory.contains("after that.\n- The courier's") && !memory.contains("zip file"),
        "{memory}"
    );
    assert!(project.read("memory/archive/MEMORY.md").contains("zip file"));
}

#[test]
fn a_project_with_one_convention_leads_with_that() {
    let project = Sandbox::repository();
    project.write("state/current-task.json", r#"{"phase": 3, "owner": "Kim"}"#);
    let window = Window::open(&project);
    window.see("[data-current-task]", "does not name a task");
    window.see("[data-current-task] dd", "Kim");
    assert_eq!(
        window.texts("a[data-nav]"),
        ["Overview", "Approvals", "Memory", "Timeline", "Problems and warnings", "Export"]
    );
    project.remove("state");
    project.write("artifacts/a.md", "# First\n\nInput: artifacts/b.md\n");
    project.write("artifacts/b.md", "# Second\n\nInput: artifacts/a.md, artifacts/gone.md\n");
    window.see("[data-step='artifacts/a.md']", "Circular");
    window.see("[data-step='artifacts/gone.md']", "Missing");
    window.see_no("[data-nav=memory]");
}
