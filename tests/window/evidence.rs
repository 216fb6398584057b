//! What the window says of how far the evidence was checked.

use baton_testkit::Sandbox;
use baton_testkit::job::{FINAL, INVENTORY, NOTES, TRIAGE};

use crate::driver::Window;
use crate::{DIALOG, card, column};

/// The last pass has lost M-17, and has moved M-20 without a word. The triage has a wrong sample.
pub fn faulty_job() -> Sandbox {
    let job = Sandbox::job();
    job.replace(FINAL, "- M-17\n", "");
    job.replace(FINAL, "- M-20\n- M-22\n\n## mend\n\n", "- M-22\n\n## mend\n\n- M-20\n");
    job.replace(FINAL, "12\n- By verdict: keep 7, mend 5", "11\n- By verdict: keep 5, mend 6");
    job.replace(TRIAGE, "M-11, M-12, M-22", "M-11 (keep), M-12 (keep), M-22 (keep)");
    job
}

pub fn tour(window: &Window, at: &dyn Fn(&str)) {
    window.go_to("artifacts");
    window.click("[data-action=flow]");
    window.click("[data-fate=dropped] summary");
    window.see("[data-fate=dropped] a", "M-17");
    at("flow");
    window.click("[data-fate=dropped] a");
    window.click("[data-fault=sample]");
    window.see("tr[data-disputed=item]", "M-12");
    at("disputed");
}

#[test]
fn the_flow_names_what_is_unexplained_and_leads_to_its_row() {
    let job = faulty_job();
    let window = Window::open(&job);
    window.go_to("board");
    window.see(&format!("{} [data-tone=warn]", card("SP-003")), "Items relabelled");
    tour(&window, &|_| {});
    window.click(&format!("[data-path='{TRIAGE}']"));
    window.see("aside [data-flow]", "12 items came in from A-01-inventory.csv");
    window.click("[data-action=flow]");
    window.click_on(".notice a", "Final verdicts");
    window.see("[data-rule=items-relabelled]", "M-20 changed from “keep” to “mend”");
    window.see("aside [data-fate=moved][data-tone=bad]", "1 moved from “keep” to “mend”");
}

#[test]
fn only_a_recount_is_green() {
    let job = Sandbox::job();
    let window = Window::open(&job);
    window.go_to("board");
    window.see(&format!("{} [data-tone=ok]", card("SP-001")), "12 maps, recounted");
    window.click(&card("SP-001"));
    window.click(&format!("[data-path='{NOTES}']"));
    window.see("[data-verify=ok][data-tone=ok]", "The items are in A-01-inventory.csv.");
    window.click("[data-action=draw]");
    window.click("[data-drawn] button");
    window.see("[data-judged]", "Right");

    job.replace(INVENTORY, "M-14,sea\n", "");
    window.click("[data-fault=total]");
    window.see("tr[data-disputed=gap]", "M-13");

    job.write(FINAL, "# Final\n\n## Verify\n\n- Total: 12\n- By verdict: keep 7, mend 5\n- Samples: M-11, M-12, M-22\n");
    window.go_to("board");
    window.see(&card("SP-003"), "12 items, not recounted");
    window.drag(&card("SP-003"), &column("done"));
    window.see(
        &format!("{DIALOG} [data-verify=ok][data-tone=plain]"),
        "no list of its items was found",
    );
    job.replace(FINAL, "keep 7, mend 5", "passed 11, failed 1");
    window.click("[data-action=cancel]");
    window.see(&format!("{} [data-tone=warn]", card("SP-003")), "12 items, 1 failed");
}

#[test]
fn an_open_pass_that_nobody_has_begun_has_a_start_button() {
    let job = Sandbox::job();
    let window = Window::open(&job);
    window.go_to("board");
    window.click(&card("SP-004"));
    window.click("[data-action=start]");
    window.see_no("[data-action=start]");
    assert!(job.read("stage-plan/SP-004-maps.md").contains("**Status:** in-progress"));
}
