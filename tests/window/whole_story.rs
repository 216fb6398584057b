use baton_testkit::Sandbox;
use baton_testkit::files::artifact;
use fantoccini::key::Key;
use serde_json::json;

use crate::driver::Window;
use crate::{CONFIRM, DIALOG, TOASTS, card, card_in, column};

const LOG: &str = "artifacts/SP-001/A-01-apply-log.md";

/// Only the artifacts are written outside the window, as an agent would.
#[test]
fn a_lead_takes_a_project_from_an_empty_folder_to_its_goal() {
    let sandbox = Sandbox::empty();
    std::fs::create_dir(&sandbox.root).unwrap();
    let window = Window::open(&sandbox);
    window.click("[data-action=new-project]");
    window.type_into("[name=goal]", "Sort 14 books");
    window.submit(&[
        ("stages", "Sort: every book has a bucket"),
        ("git-name", "Noor"),
        ("git-email", "noor@example.org"),
    ]);
    window.see("h1", "Sort 14 books");

    window.click_on("button", "Write the first stage-plan");
    window.submit(&[
        ("title", "Sort the attic"),
        ("time_box", "90 min"),
        ("context", "Four books."),
    ]);
    window.drag(&card_in("SP-001", "up-next"), &column("in-progress"));
    window.see(&card_in("SP-001", "in-progress"), "90 min left");
    sandbox.write(LOG, artifact(1));
    window.see(&card_in("SP-001", "review"), "4 items, recounted");

    window.go_to("artifacts");
    window.click("[data-action=draw]");
    window.click("[aria-label='B-13 is wrong']");
    window.submit(&[("note", "It is torn")]);
    window.go_to("board");
    window.see(&card("SP-001"), "1 wrong row");
    window.drag(&card("SP-001"), &column("done"));
    window.see("[data-check=warning]", "Noor found B-13 to be wrong: It is torn");
    window.click("[data-action=send-back]");
    window.see(DIALOG, "What has to change?");
    window.submit(&[("note", "Drop the torn one")]);
    window.see(&card_in("SP-001", "in-progress"), "Sent back");

    sandbox.write(
        LOG,
        artifact(1)
            .replace("B-13 | keep", "B-13 | drop")
            .replace("keep 3, drop 1", "keep 2, drop 2"),
    );
    window.drag(&card_in("SP-001", "review"), &column("done"));
    window.click_on("[role=dialog] button", "Open the next stage-plan");
    window.submit(&[("next-title", "Sort the cellar"), ("next-context", "Ten books.")]);
    window.drag(&card_in("SP-002", "up-next"), &column("in-progress"));
    window.see(&card_in("SP-002", "in-progress"), "");

    sandbox.write(
        "artifacts/SP-002/A-01-apply-log.md",
        artifact(2).replace("Total items: 4", "Processed 4 of 10"),
    );
    window.see(&card("SP-002"), "6 unaccounted");
    window.drag(&card("SP-002"), &column("done"));
    window.click_on("[role=dialog] .notice button", "Carry over the rest");
    window.see(CONFIRM, "Close stage-plan");
    window.submit(&[("next-context", "Six books are left.")]);
    window.see(&card_in("SP-002", "done"), "Continued in SP-003");

    window.go_to("plans");
    window.click("[data-action=draft]");
    window.see("[name=goal]", "Sort 14 books");
    let select_number = "const box = document.querySelector(arguments[0]), at = box.value.indexOf('14 books'); box.focus(); box.setSelectionRange(at, at + 2)";
    window.run(select_number, json!("[name=goal]"));
    window.press(Key::Backspace);
    window.press('8');
    window.see("ins", "8");
    window.type_into("[name=summary]", "A smaller goal");
    window.click("[data-action=freeze]");
    window.submit(&[]);
    window.see("del", "14");

    window.go_to("overview");
    window.click("[data-stage=S-01] button");
    window.submit(&[]);
    window.click_on("button", "Mark the goal as reached");
    window.submit(&[]);
    window.see(TOASTS, "The goal is marked as reached");
    window.see(".page-header", "Goal marked as reached by Noor");

    let story = [
        "[PLAN-v1] first version",
        "[SP-001] open: Sort the attic",
        "[SP-001] start: Sort the attic",
        "[SP-001] spot check: B-13 is wrong",
        "[SP-001] send back: Sort the attic",
        "[SP-001] close: Sort the attic",
        "[SP-002] start: Sort the cellar",
        "[SP-002] close: Sort the cellar",
        "[PLAN-v2] bump from v1: A smaller goal",
        "[PLAN-v2] met: S-01 Sort",
        "[PLAN-v2] met: goal",
    ];
    assert_eq!(
        (sandbox.git(&["log", "--reverse", "--format=%s"]), sandbox.status()),
        (story.join("\n"), String::new())
    );
    window.go_to("findings");
    window.see("[data-rule]", "The rest was carried over to SP-003");
    assert_eq!(window.texts("[data-rule]").len(), 1);
}

#[test]
fn questions_comments_and_remedies_need_no_terminal() {
    let sandbox = crate::sample();
    sandbox.replace("plans/PLAN-v2.md", "retire 98%", "retire 99%");
    let window = Window::open(&sandbox);
    window.click("[data-need=question] button");
    window.see(DIALOG, "German and French");
    window.submit(&[("answer", "Retire them")]);
    window.see_no("[data-need=question]");

    window.go_to("findings");
    window.click_on("[data-rule=plan-edited] button", "Publish as a new version");
    window.submit(&[("summary", "Goal raised")]);
    window.see("ins", "99%");

    window.go_to("artifacts");
    window.see("article p", "Each article was read");
    window.run(
        "getSelection().selectAllChildren(document.querySelector(arguments[0]))",
        json!("article > p"),
    );
    window.click("[data-action=comment]");
    window.submit(&[("text", "By whom?")]);
    window.see("[data-comment]", "Each article was read in full");

    let subjects = "[SP-008] comment on A-01-review.md: By whom?\n[PLAN-v3] bump from v2: Goal raised\n[blocker] answer: Do the translated articles move too?";
    assert_eq!(
        (sandbox.git(&["log", "-3", "--format=%s"]).as_str(), sandbox.status().as_str()),
        (subjects, "")
    );
}
