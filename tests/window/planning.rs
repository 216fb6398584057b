//! Editing cards, the list beside the board, and cancelling work.

use baton_testkit::Sandbox;

use crate::driver::Window;
use crate::items::item;
use crate::{CONFIRM, ask, column};

const CARDS: &str = "kiro:gift-cards";

pub fn planned() -> Sandbox {
    let shop = crate::planners::all_four();
    ask(&shop, "item edit add-refunds --priority high --due 2026-01-15 --owner Ada");
    shop
}

pub fn tour(window: &Window, at: &dyn Fn(&str)) {
    window.see("[aria-label=Overdue]", "Refund returned orders");
    at("overdue");
    window.go_to("board");
    window.click_on("[aria-label='View of the board'] button", "List");
    window.click("[data-sort=due]");
    window.see("[data-row]:first-child", "Refund returned orders");
    window.click(&format!("[data-row='{CARDS}'] input"));
    window.click("[data-row='gsd:3'] input");
    at("list");
    window.click("[data-action=edit-many]");
    window.see(CONFIRM, "");
    at("edit-many");
    window.submit(&[("owner", "Bo")]);
    window.see("[data-row='gsd:3']", "Bo");
    window.click(&format!("[data-row='{CARDS}'] a"));
    window.click("[data-action=edit]");
    window.see(CONFIRM, "");
    at("edit");
}

#[test]
fn a_lead_assigns_two_cards_corrects_a_title_and_cancels_and_reopens_the_work() {
    let shop = planned();
    let window = Window::open(&shop);
    tour(&window, &|_| {});
    window.retype("[name=title]", "Gift <cards> & codes");
    window.submit(&[]);
    window.see("h1", "Gift <cards> & codes");
    assert_eq!(ask(&shop, "item show gift-cards")["owner"], "Bo");

    for (entry, lane) in [("Cancel this card", "superseded"), ("Reopen", "in-progress")] {
        window.click_on("main button", "More");
        window.click_on("[role=menuitem]", entry);
        window.submit(&[("reason", "The plan has changed.")]);
        window.go_to("board");
        window.click_on("[aria-label='View of the board'] button", "Columns");
        window.click(&format!("{} {}", column(lane), item(CARDS)));
    }
}

#[test]
fn the_list_is_saved_as_csv_and_the_board_is_grouped_by_owner() {
    let shop = planned();
    ask(&shop, "item edit gift-cards --title =1+1");
    let window = Window::open(&shop);
    window.go_to("board");
    window.click_on("header .select", "Not grouped");
    window.click_on("[role=option]", "by owner");
    window.see("[data-swimlane=Ada]", "Refund returned orders");
    window.click_on("[aria-label='View of the board'] button", "List");
    window.click_on("main button", "Save as CSV");
    window.answer_system_dialog("Save the export", shop.beside("items.csv").to_str().unwrap());
    window.see(crate::TOASTS, "items.csv");
    assert!(shop.read("../items.csv").contains(",'=1+1,"));
}
