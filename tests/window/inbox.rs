use baton_testkit::{Sandbox, eventually};
use serde_json::json;

use crate::driver::{DESKTOP_CALLS, Window};
use crate::{DIALOG, TOASTS, ask, sample};

const MESSAGES: &str = ".ailang/state/messages";

#[test]
fn a_message_from_the_command_line_is_read_and_answered_in_the_window() {
    let project = Sandbox::project();
    std::fs::create_dir(project.beside("home")).unwrap();
    let window = Window::open(&project);
    window.step_aside();
    window.go_to("inbox");
    window.see("main", "No messages here");
    let payload =
        r#"{"type": "question", "message": "Keep <i>both</i>?", "rowCounts": {"old_rows": 12}}"#;
    let id = ask(&project, &format!("agent send user '{payload}'"))["id"].take();
    window.see(&format!("[data-message={id}][data-unread]"), "ada → you");
    window.see(".letter p", "Keep <i>both</i>?");
    assert_eq!(window.texts(".letter dt"), ["Row counts", "Old rows"]);
    eventually("a notification announces it", || {
        project.read(&format!("../{DESKTOP_CALLS}")).contains("A message for you")
    });
    assert_eq!(ask(&project, "agent inbox user")["messages"][0]["read"], false);

    window.click("[data-action=reply]");
    window.submit(&[("text", "Only the \"new\" one")]);
    window.see(".letter", "Lena Lead → ada");
    let reply = ask(&project, "agent inbox ada --unread-only")["messages"][0].take();
    assert_eq!(
        [&reply["from"], &reply["parent_message_id"], &reply["payload"]["message"]],
        [&json!("user"), &id, &json!("Only the \"new\" one")]
    );
    window.see_no(&format!("[data-message={id}][data-unread]"));

    let at_home = ask(&project, "agent send user --text 'From elsewhere' --home")["id"].take();
    window.click_on(&format!("[data-message={at_home}]"), "Home");
    window.click("[data-action=archive]");
    window.see_no(&format!("[data-message={at_home}]"));
    assert_eq!(project.status(), "");
}

#[test]
fn of_ten_thousand_messages_only_those_in_view_are_drawn() {
    let project = Sandbox::repository();
    for number in 0..10_000 {
        let message = json!({ "message": format!("Batch b{number} is in"), "timestamp": 1_780_000_000 - number });
        project.write(&format!("{MESSAGES}/loader/m{number}.pending.json"), message.to_string());
    }
    project.write(
        &format!("{MESSAGES}/dead_letter/x.dlq.json"),
        r#"{"message_id": "x", "failure_reason": "No such agent", "payload": {}}"#,
    );
    let window = Window::open(&project);
    window.go_to("inbox");
    window.see(".letter", "No such agent");
    window.see_no("[data-nav=board]");
    eventually("the end of the list is drawn", || {
        window.run("document.querySelector('.paged-list').scrollTop = 1e7", json!(null));
        !window.texts("[data-message=m9999]").is_empty()
    });
    assert!(window.texts("[data-message]").len() < 50);

    window.type_into("[name=filter]", "batch b999");
    // Before the last digit has been typed, it says "All 111".
    window.wait("all 11 are listed", || window.texts(".inbox-bulk") == ["All 11"]);
    window.click("[name=all]");
    window.click("[data-action=all-read]");
    window.see(TOASTS, "were left unread");
    assert_eq!(ask(&project, "agent inbox loader --read-only")["messages"], json!([]));

    window.click("header button[aria-label=Inbox]");
    window.click_on("[role=option]", "loader");
    window.see("[data-inbox=loader]", "All 11");
    window.click("[name=all]");
    window.click("[data-action=all-read]");
    window.see(TOASTS, "11 messages marked as read");
    assert_eq!(
        ask(&project, "agent inbox loader --read-only")["messages"].as_array().unwrap().len(),
        11
    );
}

#[test]
fn a_lead_follows_a_card_to_its_sprint_moves_that_on_and_hands_out_another() {
    let project = sample();
    let window = Window::open(&project);
    window.go_to("inbox");
    window.click_on("[data-message]", "The plan for sprint M-SEARCH is ready");
    window.see(".letter", "M2 Forgive spelling mistakes");
    window.click_on(".letter a", "M-SEARCH");
    window.see(".panel", "Ranking by visits works");
    window.see("[data-milestone=M4]", "waiting for M3");
    window.click("[data-milestone=M3] button");
    window.submit(&[("lines", "300")]);
    window.see(".panel", "3 of 4 milestones passed");
    window.click("[data-action=pause]");
    window.submit(&[("note", "Only the report is left")]);
    window.see("[data-action=resume]", "Resume");
    let sprint = ask(&project, "sprint show M-SEARCH");
    assert_eq!(
        [&sprint["status"], &sprint["velocity"]["actual_total_loc"]],
        [&json!("paused"), &json!(970.0)]
    );

    window.go_to("sprints");
    window.click("[data-action=new-sprint]");
    window.click_on(&format!("{DIALOG} button"), "sprint-executor");
    window.click("[data-action=add-milestone]");
    window.submit(&[
        ("title", "Print view"),
        ("description-1", "Hide the menus"),
        ("description-2", "Number the pages"),
    ]);
    window.see("[data-milestone=M2]", "Number the pages");
    let handed = ask(&project, "agent inbox sprint-executor --unread-only")["messages"][0].take();
    assert_eq!([&handed["type"], &handed["payload"]["sprint_id"]], ["plan_ready", "M-PRINT-VIEW"]);
}
