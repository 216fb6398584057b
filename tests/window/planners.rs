//! OpenSpec, GSD, Kiro and Beads, and AILANG's database.

use baton_testkit::Sandbox;
use baton_testkit::planners::{DELTA, PAYMENTS, REPORT};

use crate::driver::Window;
use crate::items::item;
use crate::{CONFIRM, DIALOG, ask, column};

const CHANGE: &str = "openspec:add-refunds";

pub fn all_four() -> Sandbox {
    Sandbox::repository().with_gsd().with_openspec().with_kiro().with_beads()
}

fn open_card(window: &Window, key: &str) {
    window.go_to("board");
    window.click(&item(key));
}

pub fn tour(window: &Window, at: &dyn Fn(&str)) {
    window.see("[data-need=checklist]", "What should happen: The order shows as paid");
    at("checklist-overview");
    window.click("[data-need=checklist] button");
    window.see("[data-person-check]", "Pay on a phone");
    at("checklist");
    window.click("[data-action=cancel]");
    open_card(window, "gsd:2");
    window.see("article", "Customers pay for their basket");
    at("phase");
    window.click_on("[aria-label=Documents] button", "Verification");
    window.see("main", "The verifier confirmed 2 of 2 truths");
    at("verification");
    window.click_on("[aria-label=Documents] button", "Coverage");
    window.see("[data-traced=PAY-01]", "pay.js charges the card");
    at("coverage");
    open_card(window, "kiro:gift-cards");
    window.click_on("[aria-label=Documents] button", "Order");
    window.see("[data-turn='1.2']", "In progress");
    window.go_to("board");
    window.see("main", "may be older than");
    at("four-tools");
    window.click_on("[aria-label='View of the board'] button", "Order");
    window.see("[data-turn=sh-b2]", "Waiting");
    window.see("[aria-label='Can start now']", "Count the stock");
    at("order");
    window.click_on("[aria-label='View of the board'] button", "Columns");
    window.click(&item(CHANGE));
    window.see("[data-delta='Card payment'] ins", "900");
    at("deltas");
    window.click("[data-action=close]");
    window.see("[data-deltas]", "1 requirement added, 1 changed, 1 removed");
    at("archive");
}

#[test]
fn a_change_is_archived_from_its_page_and_undone_and_a_stale_one_cannot_be() {
    let shop = all_four();
    let window = Window::open(&shop);
    tour(&window, &|_| {});
    window.submit(&[]);
    window.see("main", "OpenSpec · Done");
    assert!(shop.read(PAYMENTS).contains("900"));
    window.click_on(".toast button", "Undo");
    window.see("[data-delta='Card payment'] ins", "900");

    shop.replace(DELTA, "Scenario: Accepted card", "Scenario: Good card");
    window.click("[data-action=close]");
    window.see("[role=dialog] [data-check=failed]", "would remove the scenario “Accepted card”");
    window.see(&format!("{CONFIRM}:disabled"), "");
    window.see_no("[name=reason]");
}

#[test]
fn a_lead_tries_a_phases_tests_sends_it_back_and_then_passes_and_closes_it() {
    let shop = Sandbox::repository().with_gsd();
    let window = Window::open(&shop);
    window.click("[data-need=checklist] button");
    window.click("[data-person-check=open] [data-action=pass]");
    window.see("[data-person-check=passed]", "Pay with a test card");
    window.click("[data-person-check=open] [data-action=issue]");
    window.type_into("[name=issue]", "The <form> is too wide");
    window.click("[data-action=send-issue]");
    window.see("[data-person-check=issue]", "The <form> is too wide");
    assert_eq!(ask(&shop, "item wait 2")["note"], "Pay on a phone: The <form> is too wide");

    window.click("[data-person-check=issue] [data-action=pass]");
    window.click_on(CONFIRM, "Continue to closing");
    window.see(DIALOG, "It passed verification");
    window.submit(&[]);
    window.go_to("board");
    window.see(&format!("{} {}", column("done"), item("gsd:2")), "Reviewed");
    assert!(shop.read(REPORT).contains("status: passed") && shop.status().is_empty());
}

#[test]
fn mail_in_ailangs_database_arrives_while_the_window_is_open() {
    let shop = Sandbox::project().with_ailang_database();
    let window = Window::open(&shop);
    window.go_to("inbox");
    shop.mail("msg_1", "builder", "user", "Which port?", "Is 80 <free>?");
    window.click_on("[data-message]", "Which port?");
    window.see(".letter", "Is 80 <free>?");
    shop.sql("UPDATE inbox_messages SET status = 'deleted'");
    window.see_no("[data-message]");
}
