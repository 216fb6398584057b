//! Plans, for specs whose versions are in git.

use baton_testkit::Sandbox;
use baton_testkit::specs::{SPEC, TASK};

use crate::driver::Window;

const TAB: &str = ".segmented button";
const FR_001: &str = "[data-requirement=FR-001]";

pub fn revised(sandbox: Sandbox) -> Sandbox {
    let sandbox = sandbox.with_specs();
    sandbox.revise_spec();
    sandbox
}

pub fn tour(window: &Window, at: &dyn Fn(&str)) {
    window.go_to("plans");
    window.see(FR_001, "");
    at("specs");
    window.click_on(TAB, "What changed");
    window.click_on(TAB, "Since a date");
    window.see("[data-field=since]", "");
    window.see(".empty", "Nothing has changed");
    at("spec-changes");
}

#[test]
fn plans_opens_on_the_latest_change_and_compares_any_two_versions() {
    let sandbox = revised(Sandbox::repository());
    let window = Window::open(&sandbox);
    window.go_to("plans");
    window.see(&format!("{FR_001} ins"), "5");
    window.see("[data-requirement=FR-002][data-change=removed]", "receipt");
    window.see(".part del", "3");

    sandbox.replace(SPEC, "5 books", "9 books");
    window.see(&format!("{FR_001} ins"), "9");
    window.see(&format!("{FR_001} del"), "5");
    window.click("button[aria-label='Compare from']");
    window.click_on("[role=option]", "Write the specs");
    window.see(&format!("{FR_001} del"), "3");
    window.reload();
    window.see(&format!("{FR_001} del"), "3");

    window.type_into("[name=filter]", "shelves");
    window.see_no(&format!("[data-spec='{SPEC}']"));
    window.click(&format!("[data-spec='{TASK}']"));
    window.see("article", "The only version so far");
    window.see("article", "Every shelf has a paper label");
    sandbox.write(TASK, b"\0");
    window.see("article [role=alert]", "binary data");
}

#[test]
fn what_changed_is_shown_until_it_is_marked_as_seen() {
    let sandbox = revised(Sandbox::repository());
    sandbox.replace(TASK, "paper", "metal");
    let window = Window::open(&sandbox);
    window.go_to("plans");
    window.click_on(TAB, "What changed");
    window.see("[data-totals]", "1 changed");
    window.click("[data-action=mark-seen]");
    window.see(".empty", "Nothing has changed since you last looked");
    assert_eq!(sandbox.status().lines().count(), 1);

    sandbox.replace(SPEC, "5 books", "9 books");
    window.see(&format!("{FR_001} ins"), "9");
    window.click_on(TAB, "Since a date");
    window.see("[data-totals]", "since 4 June 2026: 2 changed");
    window.pick_day("since", 2, "April 4");
    window.see("[data-totals]", "since 4 April 2026: 1 added, 2 changed, 1 removed");
    window.click(&format!("[data-spec='{TASK}'] a"));
    window.see("article .part ins", "metal");
}

#[test]
fn a_project_with_frozen_plans_too_opens_on_those() {
    let sandbox = revised(Sandbox::project());
    let window = Window::open(&sandbox);
    window.go_to("plans");
    window.see("ins", "95%");
    window.click_on(TAB, "Specs");
    window.see(&format!("{FR_001} ins"), "5");
    window.click_on(TAB, "Agreed plans");
    window.see("ins", "95%");
}

#[test]
fn an_items_page_leads_to_its_versions() {
    let sandbox = revised(Sandbox::repository());
    let window = Window::open(&sandbox);
    window.go_to("board");
    window.click("[data-item='backlog-md:TASK-1']");
    window.click("[data-action=compare]");
    window.see("article", "The only version so far");
    window.see("[data-spec][aria-pressed=true]", "Label the shelves");
}
