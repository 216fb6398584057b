use baton_testkit::Sandbox;
use baton_testkit::files::*;
use fantoccini::key::Key;

use crate::driver::Window;
use crate::{CONFIRM, DIALOG, TOASTS, card, card_in, column};

fn board(sandbox: &Sandbox) -> Window {
    let window = Window::open(sandbox);
    window.go_to("board");
    window
}

#[test]
fn the_keyboard_alone_closes_a_card() {
    let sandbox = Sandbox::project();
    let window = board(&sandbox);
    window.focus(&card("SP-002"));
    window.press(' ');
    window.see("[data-column=review][data-over]", "");
    window.press(Key::Right);
    window.see("[data-column=done][data-over]", "Drop to close");
    window.press(' ');
    window.focus(CONFIRM);
    window.press(Key::Enter);
    window.see(&format!("{}:focus", card_in("SP-002", "done")), "");
    assert_eq!(
        sandbox.last_commit(),
        format!("[SP-002] close: Sort the shelf\n{HANDOFF}\n{READY}")
    );
    window.press(Key::Enter);
    window.see("h1", "Sort the shelf");
}

#[test]
fn drops_start_supersede_or_say_why_not() {
    let sandbox = Sandbox::project();
    let (window, before) = (board(&sandbox), sandbox.head());
    window.drag(&card("SP-001"), &column("up-next"));
    window.see(TOASTS, "A closed stage-plan cannot be reopened");
    window.drag(&card("SP-003"), &column("review"));
    window.see(TOASTS, "moves to this column automatically");
    assert_eq!(sandbox.head(), before);

    window.drag(&card("SP-003"), &column("in-progress"));
    window.see(TOASTS, "SP-003 is in progress");
    window.see(&card_in("SP-003", "in-progress"), "");
    window.drag(&card("SP-002"), &column("superseded"));
    window.click("[role=dialog] .select");
    window.click_on("[role=option]", "SP-003");
    window.click(CONFIRM);
    window.see(TOASTS, "SP-002 has been replaced");
    window.see(&card_in("SP-002", "superseded"), "by SP-003");
    assert_eq!(
        sandbox.git(&["log", "-2", "--format=%s"]),
        "[SP-002] supersede: Sort the shelf\n[SP-003] start: Pack the boxes"
    );
}

#[test]
fn an_edit_under_the_dialog_shows_and_a_failed_check_needs_a_reason() {
    let sandbox = Sandbox::project();
    let window = board(&sandbox);
    window.drag(&card("SP-002"), &column("done"));
    window.type_into("[name=note]", "Half typed");

    sandbox.replace(READY, "is dusty.", "is high.");
    sandbox.replace(READY_ARTIFACT, "Total items: 4", "Total items: 6");
    window.see("[data-check=failed]", "2 items are unaccounted for");
    window.see(DIALOG, "changed while you were looking");
    window.see(&format!("{CONFIRM}:disabled"), "Close anyway");
    window.type_into("[name=reason]", "Two are lent out");
    window.click(CONFIRM);

    window.see(TOASTS, "SP-002 is closed");
    window.see(&card_in("SP-002", "done"), "Closed anyway");
    let text = sandbox.read(READY);
    assert!(
        text.contains("**Waived-because:** Two are lent out\n")
            && text.ends_with("- Shelf 2 is high.\n- Half typed\n"),
        "{text}"
    );
}

#[test]
fn it_asks_for_a_name_and_for_trust_and_shows_a_hooks_refusal() {
    let sandbox = Sandbox::project();
    sandbox.git(&["config", "--remove-section", "user"]);
    sandbox.hook("pre-commit", "echo 'no <b>commits</b> on Friday'; exit 1");
    let (window, before) = (board(&sandbox), sandbox.head());
    window.drag(&card("SP-002"), &column("done"));
    window.see(CONFIRM, "Trust and close");
    window.type_into("[name=git-name]", "Noor");
    window.type_into("[name=git-email]", "noor@example.org");
    window.click(CONFIRM);

    window.see("[role=dialog] [role=alert]", "no <b>commits</b> on Friday");
    window.see(&card_in("SP-002", "review"), "");
    assert_eq!((sandbox.head(), sandbox.status()), (before, String::new()));

    sandbox.hook("pre-commit", "exit 0");
    window.click_on(CONFIRM, "Close stage-plan");
    window.see(TOASTS, "SP-002 is closed");
    assert_eq!(sandbox.git(&["log", "-1", "--format=%an <%ae>"]), "Noor <noor@example.org>");
}

#[test]
fn a_long_column_draws_only_what_is_in_view_and_keeps_its_place() {
    let sandbox = Sandbox::project();
    for number in 4..=400 {
        sandbox
            .write(&format!("stage-plan/SP-{number:03}.md"), stage_plan(number, "More", "planned"));
    }
    let window = board(&sandbox);
    window.see(&column("up-next"), "Up next 398");
    let list = "[data-column=up-next] .paged-list";
    baton_testkit::eventually("the last card is drawn", || {
        window.run("document.querySelector(arguments[0]).scrollTop = 1e6", list.into());
        !window.texts(&card("SP-400")).is_empty()
    });
    sandbox.replace("stage-plan/SP-400.md", "More", "Last");
    window.see(&card("SP-400"), "Last");
    assert!(window.texts("[data-sp]").len() < 60);
}
