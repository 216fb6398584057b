//! The work of other tools' conventions, with no set-up.

use baton_testkit::Sandbox;
use fantoccini::key::Key;

use crate::driver::Window;
use crate::other_tools::*;
use crate::{CONFIRM, DIALOG, TOASTS, ask, card, column};

const SEARCH: &str = "backlog-md:TASK-2";
const RESERVE: &str = "backlog-md:TASK-3";
const ALBUMS: &str = "spec-kit:001-photo-albums";
const TIMETABLE: &str = "task-master:1";
const JOURNEY: &str = "task-master:2";

pub fn item(key: &str) -> String {
    format!("[data-item='{key}']")
}

fn item_in(key: &str, name: &str) -> String {
    format!("{} {}", column(name), item(key))
}

fn board(sandbox: &Sandbox) -> Window {
    let window = Window::open(sandbox);
    window.go_to("board");
    window
}

fn commits_since(sandbox: &Sandbox, start: &str) -> String {
    sandbox.git(&["log", "--reverse", "--format=%s", &format!("{start}..")])
}

#[test]
fn a_drag_to_done_changes_the_tools_file_in_one_commit_and_undo_restores_it() {
    let backlog = (backlog_md as fn(&Sandbox), SEARCH, backlog_file(2), "status: Done");
    let master = (task_master as fn(&Sandbox), TIMETABLE, TASKS_JSON.to_owned(), r#""done""#);
    for (files, key, path, done) in [backlog, master] {
        let sandbox = project(&[files]);
        let (window, start, before) = (board(&sandbox), sandbox.head(), sandbox.read(&path));
        window.drag(&item(key), &column("done"));
        window.see("[role=dialog] [data-box=ticked]", "");
        window.submit(&[]);
        window.see(&item_in(key, "done"), "Reviewed");
        assert_eq!(sandbox.read(&path).matches(done).count(), before.matches(done).count() + 1);
        assert_eq!(commits_since(&sandbox, &start).lines().count(), 1);

        window.click("[data-action=undo]");
        window.see_no(&item_in(key, "done"));
        window.see(TOASTS, "was undone");
        assert_eq!((sandbox.read(&path), sandbox.status()), (before, String::new()));
    }
}

#[test]
fn open_boxes_and_dependencies_stop_a_close_until_a_reason_is_given() {
    let sandbox = project(&[backlog_md, spec_kit, task_master]);
    let window = board(&sandbox);
    for (key, obstacle, open) in [
        (RESERVE, "2 of its 3 criteria are still open", "The desk sees the queue"),
        (ALBUMS, "1 of its 2 tasks is still open", "List the albums"),
        (JOURNEY, "Read the timetable, which is not finished", "Direct buses"),
    ] {
        window.drag(&item(key), &column("done"));
        window.see("[data-check=failed]", obstacle);
        window.see("[data-box=open]", open);
        window.see(&format!("{CONFIRM}:disabled"), "Close anyway");
        window.submit(&[("reason", "The <b>rest</b> can wait")]);
        window.see(&item_in(key, "done"), "Closed anyway");
        assert!(sandbox.git(&["log", "-1", "--format=%b"]).contains("The <b>rest</b> can wait"));
    }
    window.click(&item(JOURNEY));
    window.see("aside dd", "The <b>rest</b> can wait");
}

#[test]
fn ticking_the_last_box_makes_a_feature_ready_and_the_keyboard_closes_it() {
    let sandbox = project(&[spec_kit]);
    let (window, tasks) = (board(&sandbox), "specs/001-photo-albums/tasks.md");
    let before = sandbox.read(tasks);
    window.click(&item_in(ALBUMS, "in-progress"));
    window.click_on("[aria-label=Documents] button", "Plan");
    window.see_across_reload("article", "Keep the pictures in SQLite");
    window.click_on("[aria-label=Documents] button", "Tasks");
    window.click("input[aria-label*='List the albums']");
    window.see("[data-check=passed]", "None of its tasks is still open");
    assert_eq!(sandbox.read(tasks), before.replace("[ ] T002", "[x] T002"));

    window.go_to("board");
    window.focus(&item_in(ALBUMS, "review"));
    window.press(' ');
    window.see("[data-column=review][data-over]", "");
    window.press(Key::Right);
    window.see("[data-column=done][data-over]", "Drop to close");
    window.press(' ');
    window.submit(&[]);
    window.see(&item_in(ALBUMS, "done"), "Reviewed");
    assert!(sandbox.last_commit().contains(".baton/"), "{}", sandbox.last_commit());
    window.click("[data-action=undo]");
    window.see(&item_in(ALBUMS, "review"), "2 of 2 tasks");
}

#[test]
fn a_tasks_page_ticks_comments_asks_and_leads_to_what_it_depends_on() {
    let sandbox = project(&[backlog_md]);
    let (window, start) = (board(&sandbox), sandbox.head());
    window.see(&item("backlog-md:TASK-4"), "Waiting for TASK-3");
    window.click(&item("backlog-md:TASK-4"));
    window.click_on("[aria-label='Depends on'] a", "Reserve a book online");
    window.see_across_reload("h1", "Reserve a book online");
    // The second click comes before the first is saved.
    window.click("input[aria-label*='The desk']");
    window.click("input[aria-label*='can cancel']");
    window.see("[data-check=passed]", "None of its criteria is still open");
    assert!(!sandbox.read(&backlog_file(3)).contains("[ ]"));

    window.click("[data-action=comment]");
    window.submit(&[("text", "Try it on a phone")]);
    window.see("[data-comment]", "Try it on a phone");
    window.click("[aria-label=More]");
    window.click_on("[role=menuitem]", "Send back");
    window.submit(&[("note", "The queue is out of order")]);
    window.see("aside", "The queue is out of order");
    window.click("[aria-label=More]");
    window.click_on("[role=menuitem]", "Ask a question");
    window.submit(&[("title", "How long is a book held?")]);
    window.see("aside a", "How long is a book held?");
    assert_eq!(commits_since(&sandbox, &start).lines().count(), 5);

    window.go_to("overview");
    window.see("[data-need=question]", "Holding up TASK-3");
    window.go_to("timeline");
    window.click_on("[data-event]", "Sent back");
    window.click_on("article a", "Open TASK-3");
    window.see("h1", "Reserve a book online");
    window.hover("article a[data-id=task-1]");
    window.see("[role=tooltip]", "Import the catalogue");
    window.click("article a[data-id=task-1]");
    window.see("h1", "Import the catalogue");
}

#[test]
fn search_finds_one_task_in_a_file_of_many_and_its_subtasks_can_be_ticked() {
    let sandbox = project(&[task_master]);
    let window = Window::open(&sandbox);
    window.click("[data-action=search]");
    window.type_into("[name=search]", "zebra");
    window.click_on("[role=option]", "Plan a journey");
    window.see("article", "Find the quickest connection.");
    window.click("input[aria-label*='Direct buses']");
    window.see("input[aria-label*='Direct buses']:checked[aria-busy=false]", "");
    let tasks: serde_json::Value = serde_json::from_str(&sandbox.read(TASKS_JSON)).unwrap();
    let subtasks = &tasks["master"]["tasks"][1]["subtasks"];
    assert_eq!([&subtasks[0]["status"], &subtasks[1]["status"]], ["done", "pending"]);
}

#[test]
fn a_team_is_asked_for_no_plan_and_can_review_what_it_finished_earlier() {
    let sandbox = project(&[backlog_md]);
    let window = Window::open(&sandbox);
    window.see("[data-progress]", "3 of 9 tasks done");
    window.see("[data-need=review]", "Search by title and author");
    window.see_no("[data-nav=artifacts], [data-nav=sprints], [data-nav=memory]");
    let speaks_of_stages = || window.texts("body")[0].to_lowercase().contains("stage");
    for screen in ["timeline", "findings", "export", "settings", "board"] {
        window.go_to(screen);
        window.see(".page h1", "");
        window.see_no(".loading");
        assert!(!speaks_of_stages(), "{screen}");
    }
    window.click("[data-action=search]");
    window.see("[role=option]", "Ask a question");
    assert!(!speaks_of_stages());
    window.press(Key::Escape);

    let (old, before) = ("backlog-md:TASK-1", sandbox.read(&backlog_file(1)));
    window.see(&item_in(old, "done"), "Not reviewed");
    window.click("[aria-label='Actions for TASK-1']");
    window.click_on("[role=menuitem]", "Review");
    window.see(DIALOG, "Accept task");
    window.submit(&[]);
    window.see(&item_in(old, "done"), "Reviewed");
    assert_eq!(sandbox.read(&backlog_file(1)), before);

    window.drag(&item("backlog-md:TASK-5"), &column("in-progress"));
    window.see(TOASTS, "TASK-5 is in progress");
    assert!(sandbox.read(&backlog_file(5)).contains("status: In Progress"));
}

#[test]
fn a_broken_item_shows_its_file_line_and_cause_and_hides_no_other() {
    let sandbox = project(&[backlog_md]);
    sandbox.replace(&backlog_file(3), "title: Reserve", "title: \"Reserve");
    let window = board(&sandbox);
    window.see(&item_in(SEARCH, "review"), "2 of 2 criteria");
    let broken = format!("{} [data-item]", column("other"));
    window.see(&format!("{broken} [data-fault]"), &format!("{}, line ", backlog_file(3)));
    window.drag(&broken, &column("done"));
    window.see(TOASTS, "This card's file cannot be read");
    window.click(&broken);
    window.see(".page [role=alert]", "line 3: a quote is never closed");
    window.see("article.source [data-focused]", "title: \"Reserve");

    sandbox.git(&["checkout", "--quiet", "--", "backlog"]);
    window.see("h1", "Reserve a book online");
    window.see_no(".page [role=alert]");
}

#[test]
fn a_board_whose_one_file_is_broken_says_so() {
    let sandbox = project(&[task_master]);
    sandbox.replace(TASKS_JSON, r#""high""#, "high");
    let window = board(&sandbox);
    window.see("[data-column=other] [data-fault]", "tasks.json, line 9");
    window.click("[data-column=other] [data-item]");
    window.see("article.source [data-focused]", "priority");
}

#[test]
fn a_held_task_is_taken_over_and_closed_with_a_sign_off() {
    let sandbox = project(&[backlog_md]);
    let window = Window::open(&sandbox);
    window.go_to("settings");
    window.click("[data-action=policy]");
    window.click("[data-field=closing] button");
    window.click_on("[role=option]", "sign-off");
    window.submit(&[]);
    assert_eq!(ask(&sandbox, "lease claim TASK-2")["fence"], 1);

    window.go_to("approvals");
    window.click_on("a", "Open the card and its evidence");
    window.see("aside [data-lease]", "ada");
    window.click("[data-action=close]");
    window.see(DIALOG, "ada has reserved this until");
    window.click_on(CONFIRM, "Sign off and close");
    window.see(TOASTS, "TASK-2 is closed");
    window.see("aside dl", "Signed off by");
    assert_eq!(ask(&sandbox, "check")["findings"], serde_json::json!([]));
}

#[test]
fn a_mixed_project_names_each_cards_convention_and_keeps_its_filters_in_the_url() {
    let sandbox = project(&[backlog_md, spec_kit, task_master]).with_project();
    let window = Window::open(&sandbox);
    window.see("[data-progress=spec-kit]", "0 of 2 features done");
    window.see("[data-stage]", "");
    window.go_to("board");
    window.see(&item(ALBUMS), "Spec Kit");
    window.see(&item(SEARCH), "Backlog.md");
    window.see(&item(JOURNEY), "Waiting for #1");
    let choose = |filter: &str, text: &str| {
        window.click(&format!("[aria-label='Filter by {filter}']"));
        window.click_on("[role=option]", text);
        window.see_no("[role=option]");
    };
    choose("convention", "Backlog.md");
    window.see_no(&card("SP-002"));
    choose("group", "Opening");
    choose("label", "search");
    choose("owner", "ada");
    window.type_into("[name=filter]", "author");
    window.see_url("/board?convention=backlog-md&group=Opening&label=search&owner=ada&text=author");
    window.see_across_reload("[data-item]", "Search by title and author");
    assert_eq!(window.texts("[data-item]").len(), 1);

    window.go_to("board");
    window.click(&item("stage-pass:SP-002"));
    window.see_url("/stage-plans/SP-002");
}

#[test]
fn a_column_of_six_hundred_tasks_draws_only_what_is_in_view() {
    let sandbox = project(&[backlog_md]);
    for number in 10..607 {
        sandbox.write(&backlog_file(number), backlog_task(number, "More", "Done", "", &[]));
    }
    let window = board(&sandbox);
    window.see(&column("done"), "Done 600");
    window.see("[data-column=done] [data-item]", "Not reviewed");
    assert!(window.texts("[data-item]").len() < 60);
}
