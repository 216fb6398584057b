//! Reviewing software: the code, comments on its lines, and tests that Baton runs.

use baton_testkit::Sandbox;
use baton_testkit::software::{PRICE, RUN_TESTS};

use crate::driver::Window;
use crate::items::item;
use crate::{DIALOG, ask, card, card_in, column};

const TASK: &str = "backlog-md:TASK-1";

pub fn first_attempt() -> Sandbox {
    let shop = Sandbox::shop();
    shop.attempt_discount("TASK-1: add the discount");
    ask(&shop, &format!("test add unit --junit report.xml -- {RUN_TESTS}"));
    shop
}

fn open_changes(window: &Window) {
    window.go_to("board");
    window.click(&item(TASK));
    window.click_on("[aria-label='Part of this card'] button", "Changes");
}

pub fn tour(window: &Window, at: &dyn Fn(&str)) {
    open_changes(window);
    window.see("[data-code-summary]", "This work changes 2 files");
    window.click("[data-action=run-tests]");
    window.see(".tests pre", "node --test");
    window.click("[data-action=allow-tests]");
    window.see("[data-state=failed] [data-failure]", "a member pays a tenth less");
    window.click(&format!(
        "[data-file='{PRICE}'] [data-line=added] [aria-label='Comment on line 4']"
    ));
    window.submit(&[("text", "This takes off ten cents, and not a tenth.")]);
    window.see("[data-file] [data-thread]", "ten cents");
    window.see("[data-token]", "return");
    at("changes");
    window.click_on("[aria-label=Layout] button", "Side by side");
    window.see(".code-pair [data-line=removed]", "return sum;");
    at("side-by-side");
}

#[test]
fn a_failing_attempt_goes_back_with_a_comment_and_its_fix_is_tested_and_closed() {
    let shop = first_attempt();
    let window = Window::open(&shop);
    window.go_to("board");
    window.see(&item(TASK), "The agent says the tests pass");
    tour(&window, &|_| {});
    window.click_on("[data-action=send-back]", "Send back with 1 comment");
    window.submit(&[]);

    let comment = ask(&shop, "item wait TASK-1")["comments"][0].take();
    assert_eq!(comment["quote"], "  return isMember ? sum - 10 : sum;");
    ask(&shop, &format!("item reply TASK-1 {} --text 'It is <b>a tenth</b> now'", comment["id"]));
    shop.mend_discount();
    window.go_to("board");
    window.see(&format!("{} {}", column("review"), item(TASK)), "Changed since the tests ran");

    open_changes(&window);
    window.see("[data-thread]", "It is <b>a tenth</b> now");
    window.see("[data-line=removed]", "sum - 10");
    window.see_no("[data-file='test/price.test.js']");
    window.click("[data-action=resolve]");
    window.see("[data-resolved=true]", "");
    window.click(&format!("[data-file='{PRICE}'] [data-action=seen]"));
    window.see("[data-seen]", "1 of 1 file seen");

    window.go_to("board");
    window.drag(&item(TASK), &column("done"));
    window.see("[data-check=failed]", "has changed since Baton ran");
    window.see(DIALOG, "Members now get their discount");
    window.click("[role=dialog] [data-action=run-tests]");
    window.see("[data-check=passed]", "2 tests passed");
    window.submit(&[]);
    window.see(&format!("{} {}", column("done"), item(TASK)), "Reviewed");
}

#[test]
fn a_run_shows_its_output_and_can_be_cancelled_and_a_changed_command_is_asked_about_again() {
    let shop = Sandbox::shop();
    let window = Window::open(&shop);
    open_changes(&window);
    window.click("[data-action=declare-test]");
    assert_eq!(window.value("[name=line]"), "npm test");
    window.retype("[name=line]", "sh -c 'echo \"<i>begun\"; sleep 600'");
    window.submit(&[]);
    window.click("[data-action=run-tests]");
    window.click("[data-action=allow-tests]");
    window.see(".test-output", "<i>begun");
    window.click("[data-action=cancel-tests]");
    window.see("[data-action=run-tests]", "");
    window.see("[data-state=never]", "");

    ask(&shop, "test add all -- touch ran");
    window.see("[data-test=all]", "touch ran");
    window.click("[data-action=run-tests]");
    window.see("[data-action=allow-tests]", "");
    assert!(!shop.path("ran").exists());
}

#[test]
fn the_close_dialog_lets_the_lead_tick_a_box_or_vouch_for_work_with_nothing_to_count() {
    let shop = Sandbox::shop().with_project();
    shop.replace("backlog/tasks/task-1 - Discount.md", "[x]", "[ ]");
    shop.write("artifacts/SP-002/A-01-apply-log.md", "# Help\n\nPress F1.\n");
    shop.commit_all("Write the help");
    let window = Window::open(&shop);
    window.go_to("board");
    window.drag(&item(TASK), &column("done"));
    window.click("[data-box=open] input");
    window.see_no("[data-check=failed]");
    window.submit(&[]);
    window.see(&format!("{} {}", column("done"), item(TASK)), "Reviewed");

    window.drag(&card("SP-002"), &column("done"));
    window.click("[data-action=checked-myself]");
    window.see_no("[data-check=failed]");
    window.submit(&[]);
    window.see(&card_in("SP-002", "done"), "Reviewed");
}
