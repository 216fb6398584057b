//! What is taken back can be had again.

use baton_testkit::Sandbox;
use baton_testkit::files::READY;

use crate::driver::Window;
use crate::{DIALOG, TOASTS, ask};

#[test]
fn undo_says_what_it_takes_back_spares_an_agents_work_and_can_be_redone() {
    let project = Sandbox::project();
    let window = Window::open(&project);
    window.command("Close SP-002");
    window.submit(&[]);
    let artifact = ask(&project, "artifact new SP-003 --title Boxes --lens list")["path"].take();
    let is_closed = || project.read(READY).contains("done");

    window.command("Undo the last change");
    window.see("[data-last-change]", "[SP-002] close: Sort the shelf");
    window.see(DIALOG, READY);
    assert!(is_closed());
    window.submit(&[]);
    assert!(!is_closed() && project.path(artifact.as_str().unwrap()).exists());
    window.click("[data-action=redo]");
    window.see(TOASTS, "made again");
    assert!(is_closed());

    window.click("[data-action=undo]");
    window.see(TOASTS, "was undone");
    window.command("Redo what was undone");
    window.see(TOASTS, "made again");
    assert!(is_closed());
}

#[test]
fn a_plan_draft_is_checked_and_comes_back_after_starting_over_and_after_an_undone_freeze() {
    const PLAN: &str = "[name=plan]";
    let project = Sandbox::project();
    let window = Window::open(&project);
    window.go_to("plans");
    window.click("[data-action=draft]");
    window.click_on(".segmented button", "Source");
    window.type_into("[name=summary]", "Label them");
    window.type_into(PLAN, "\u{e007}### S-02");
    window.see("[data-problem=plan]", "are both numbered S-02");
    window.see("[data-action=freeze]:disabled", "");
    window.type_into(PLAN, "\u{e003}3 Label");
    let draft = window.value(PLAN);

    window.click("[data-action=start-over]");
    window.click("[data-action=bring-back]");
    window.click("[data-action=freeze]");
    window.submit(&[]);
    assert!(project.read("plans/PLAN-v3.md").contains("S-03 Label"));
    window.click("[data-action=undo]");
    window.see(TOASTS, "was undone");
    window.click("[data-action=draft]");
    window.click("[data-action=bring-back]");
    window.click_on(".segmented button", "Source");
    assert_eq!((window.value(PLAN), window.value("[name=summary]")), (draft, "Label them".into()));
}
