//! A lead's week, with no terminal and no raw Markdown.

use std::path::Path;

use baton_testkit::{Sandbox, pdf_text};
use fantoccini::key::Key;

use crate::driver::{Theme, Window};
use crate::editor::PICTURE;
use crate::{DIALOG, TOASTS, ask, card, card_in, column, sample};

const PREVIEW: &str = "[data-preview]";

/// So that a person can look at its pages.
pub fn keep_for_looking(file: &Path) {
    std::fs::copy(file, Path::new(env!("CARGO_TARGET_TMPDIR")).join(file.file_name().unwrap()))
        .unwrap();
}

fn plan(window: &Window, project: &Sandbox) {
    window.see("[data-pace=behind]", "5 of 13 stage-plans are finished");
    window.go_to("plans");
    window.click("[data-action=draft]");
    window.pick_day("deadline", 0, "June 30");
    window.click("[data-stage='4'] [data-action=up]");
    window.click("[data-action=add-stage]");
    window.type_into("[name=title-5]", "Switch off the old site");
    window.type_into("[name=exit_criteria-5]", "It answers no request.");
    window.type_into("[name=summary]", "We publish before we redirect, and have one more day.");
    window.see("[aria-label=Comparison]", "It answers no request.");
    window.click("[data-action=freeze]");
    window.submit(&[]);
    let plan = project.read("plans/PLAN-v3.md");
    for line in ["Deadline: 2026-06-30", "S-03 — Publish", "S-04 — Redirect", "S-05 — Switch off"]
    {
        assert!(plan.contains(line), "no {line} in {plan}");
    }
}

fn reorder_and_correct(window: &Window, project: &Sandbox) {
    let first = format!("{} li:first-child", column("up-next"));
    window.go_to("board");
    window.see(&card("SP-011"), "Publish on the new site");
    window.drag(&card("SP-011"), &card("SP-010"));
    window.see(&first, "SP-011");
    window.focus(&card("SP-011"));
    window.press_with(Key::Alt, Key::Down.into());
    window.see(&first, "SP-010");

    window.click(&card("SP-010"));
    window.click("h1 button");
    window.retype("h1 textarea", "Redirect old addresses");
    window.press(Key::Enter);
    window.see("h1 button", "Redirect old addresses");
    window.click("[data-action=edit]");
    window.pick_day("due", 0, "June 19");
    window.submit(&[]);
    window.click("[data-action=edit-text]");
    window.go_to_end_of("Goal of this session");
    window.press(Key::Enter);
    window.type_keys("Start with billing.");
    window.save_text();
    window.see("article p", "Start with billing.");
    assert_eq!(ask(project, "item show SP-010")["due"], "2026-06-19");
}

fn review(window: &Window) {
    window.go_to("board");
    window.drag(&card("SP-007"), &column("done"));
    window.submit(&[]);
    window.click(&card_in("SP-007", "done"));
    window.see("[data-action=edit-text][title*='is closed']:disabled", "");
}

fn report(window: &Window, project: &Sandbox) -> String {
    window.go_to("export");
    window.select("client", "Add a client");
    window.submit(&[("client", "Northwind")]);
    window.select("period", "This week");
    window.select("status", "At risk");
    window
        .type_into("[name=summary]", "Shipping is reviewed. We need your answer on translations.");
    window.type_into("[name=author]", "Lena Lead");
    window.type_into("[name=logo]", PICTURE);
    window.see(&format!("{PREVIEW} .export-logo"), "");

    window.see("[data-failed-checks=mentioned]", "");
    window.click("[data-section=problems] [data-line] input");
    window.see("[data-failed-checks=left-out]", "6 articles are unaccounted for");
    window.click("[data-section=problems] [data-line] input");
    window.see("[data-failed-checks=mentioned]", "");
    window.click_on("[data-section=problems] .in-place", "unaccounted");
    window.retype(&format!("{PREVIEW} textarea"), "Returns: We are recounting six articles.");
    window.press(Key::Enter);
    window.see("[data-section=problems] .in-place", "We are recounting");
    window.click("[data-line='stage-pass:SP-011'] input");

    let file = project.beside("week.pdf");
    window.click("[data-action=save-pdf]");
    window.answer_system_dialog("Save the export", file.to_str().unwrap());
    window.see(TOASTS, "week.pdf");
    keep_for_looking(&file);
    pdf_text(&file)
}

#[test]
fn a_lead_plans_reorders_corrects_reviews_and_reports() {
    let project = sample();
    let window = Window::open(&project);
    plan(&window, &project);
    reorder_and_correct(&window, &project);
    review(&window);
    let text = report(&window, &project);
    for words in [
        "report for Northwind",
        "week of 8 June",
        "At risk",
        "Lena Lead",
        "We are recounting six",
        "SP-007 Review",
        "Redirect old addresses",
    ] {
        assert!(text.contains(words), "no {words} in {text}");
    }
    for words in ["SP-011", "unaccounted", "approver", "support tickets", "SP-001"] {
        assert!(!text.contains(words), "{words} in {text}");
    }
    drop(window);

    let window = Window::open(&project);
    window.go_to("export");
    window.see(PREVIEW, "We are recounting six articles.");
    ask(&project, "export --client northwind --out ../next.md");
    let next = project.read("../next.md");
    assert!(next.contains("We are recounting") && !next.contains("SP-011"), "{next}");
    assert_eq!(project.status(), "");
}

#[test]
fn the_boards_filters_outlast_a_reload_until_they_are_cleared() {
    let project = sample();
    let window = Window::open(&project);
    window.go_to("board");
    window.see(&card("SP-007"), "");
    window.type_into("[name=filter]", "returns");
    window.see_no(&card("SP-007"));
    window.go_to("overview");
    window.reload();
    window.go_to("board");
    window.see("[data-announcer]", "Board");
    window.click("[data-action=clear-filters]");
    window.see(&card("SP-007"), "");
}

#[test]
fn the_sample_begins_with_a_tour_that_can_be_skipped_and_words_are_explained() {
    let sandbox = Sandbox::empty();
    let window = Window::start(&sandbox, None, Theme::Light);
    window.click("[data-action=sample]");
    window.see("[aria-label=Tour]", "Step 1 of 6");
    window.click("[data-action=next-step]");
    window.see(".term[title*='accept it or send it back']", "Ready for review");
    window.click("[data-action=skip-tour]");
    window.click_on("nav button", "Projects");
    window.click("[data-action=sample]");
    window.see("[data-need]", "");
    window.see_no(&format!("[aria-label=Tour], {DIALOG}"));
}
