//! Work that agents do in worktrees and on branches.

use baton_testkit::Sandbox;
use baton_testkit::software::{PRICE, RUN_TESTS, TASK_FILE};

use crate::driver::Window;
use crate::items::item;
use crate::{DIALOG, ask, column};

const TASK: &str = "backlog-md:TASK-1";

fn card_in(name: &str) -> String {
    format!("{} {}", column(name), item(TASK))
}

fn finish_task(agent: &Sandbox) {
    ask(agent, "item start TASK-1");
    agent.attempt_discount("Add the discount");
    ask(agent, "item tick TASK-1 --box 1");
}

/// The work is on a branch that is checked out nowhere.
pub fn finished_on_a_branch() -> Sandbox {
    let shop = Sandbox::shop().with_task_to_do();
    shop.git(&["switch", "--quiet", "--create", "member-discount"]);
    finish_task(&shop);
    shop.git(&["switch", "--quiet", "main"]);
    shop
}

pub fn tour(window: &Window, at: &dyn Fn(&str)) {
    window.go_to("board");
    window.see(&card_in("review"), "On member-discount");
    at("board-with-branches");
    window.drag(&item(TASK), &column("done"));
    window.see("[data-merge]", "Add the discount");
    at("merge");
}

#[test]
fn a_failing_attempt_on_a_branch_goes_back_with_a_comment_and_ends_merged_and_closed() {
    let shop = Sandbox::shop().with_task_to_do();
    ask(&shop, &format!("test add unit --junit report.xml -- {RUN_TESTS}"));
    let window = Window::open(&shop);
    window.go_to("board");
    window.see(&card_in("up-next"), "");
    let agent = shop.worktree("discount");
    agent.replace(TASK_FILE, "To Do", "In Progress");
    window.see(&card_in("in-progress"), "On discount");

    let question =
        ask(&agent, "blocker raise --title 'Round up?' --text 'For <b>odd</b> sums'")["path"]
            .take();
    window.go_to("overview");
    window.click("[data-need=question] button");
    window.see(DIALOG, "For <b>odd</b> sums");
    window.submit(&[("answer", "To the nearest cent.")]);
    assert_eq!(ask(&agent, &format!("blocker wait {question}"))["answer"], "To the nearest cent.");

    agent.attempt_discount("Add the discount");
    ask(&agent, "item tick TASK-1 --box 1");
    window.go_to("board");
    window.click(&card_in("review"));
    window.click_on("[aria-label='Part of this card'] button", "Changes");
    window.click("[data-action=run-tests]");
    window.click("[data-action=allow-tests]");
    window.see("[data-state=failed] [data-failure]", "a member pays a tenth less");
    window.click(&format!(
        "[data-file='{PRICE}'] [data-line=added] [aria-label='Comment on line 4']"
    ));
    window.submit(&[("text", "This takes off ten cents.")]);
    window.click_on("[data-action=send-back]", "Send back with 1 comment");
    window.submit(&[]);

    assert_eq!(ask(&agent, "item wait TASK-1")["comments"][0]["line"], 4);
    agent.mend_discount();
    window.go_to("board");
    window.see(&card_in("review"), "Changed since the tests ran");
    window.drag(&item(TASK), &column("done"));
    window.click("[role=dialog] [data-action=run-tests]");
    window.see("[data-check=passed]", "2 tests passed");
    window.see("[role=dialog] [data-action=confirm]", "Close and merge");
    window.submit(&[]);
    window.see(&card_in("done"), "Reviewed");
    assert!(shop.read(PRICE).contains("0.9") && shop.read(TASK_FILE).contains("status: Done"));
    assert_eq!(shop.status(), "");
}

#[test]
fn a_conflict_is_shown_before_the_close_and_goes_back_to_the_agent_in_words() {
    let shop = finished_on_a_branch();
    let window = Window::open(&shop);
    tour(&window, &|_| {});
    shop.replace(PRICE, "return sum;", "return sum + 1;");
    shop.commit_all("Charge a cent more");
    window.see("[data-merge]", "have changed the same lines in src/price.js");
    window.see("[role=dialog] [data-action=confirm]:disabled", "");
    window.click("[role=dialog] [data-action=send-back]");
    window.see("[role=dialog]", "The agent gets your note");
    window.submit(&[]);
    window.see(&card_in("in-progress"), "Sent back");
    assert!(ask(&shop, "item wait TASK-1")["note"].as_str().unwrap().contains(PRICE));
}

#[test]
fn work_that_is_closed_without_a_merge_waits_under_needs_you() {
    let shop = finished_on_a_branch();
    let window = Window::open(&shop);
    tour(&window, &|_| {});
    window.click("[data-action=merges]");
    window.submit(&[]);
    window.see(&card_in("done"), "Not merged from member-discount");
    window.go_to("overview");
    window.click("[data-need=merge] button");
    window.see("[data-merge]", "Add the discount");
    window.submit(&[]);
    window.see_no("[data-need=merge]");
    assert!(shop.read(PRICE).contains("isMember"));
}
