//! A decision covers what the person saw, and is made once.

use baton_testkit::Sandbox;
use serde_json::json;

use crate::approvals::{PRICES, propose, shop};
use crate::driver::Window;
use crate::{CONFIRM, DIALOG, TOASTS, agent, ask};

fn subjects_with(project: &Sandbox, words: &str) -> usize {
    project.git(&["log", "--format=%s"]).matches(words).count()
}

#[test]
fn a_double_click_approves_once_and_a_late_revocation_says_that_the_action_ran() {
    let project = shop();
    let mut proposing = agent(&project, "propose --action Tidy --reason Mess -- true");
    proposing.current_dir(project.path("billing")).output().unwrap();
    let window = Window::open(&project);
    window.go_to("approvals");
    window.see("[data-folder]", "in the folder billing");
    let id = window
        .run("return document.querySelector('[data-proposal]').dataset.proposal", json!(null));
    window.double_click("[data-action=grant]");
    window.see(DIALOG, "in the folder billing");
    window.see(&format!("{CONFIRM}:enabled"), "");
    window.double_click(CONFIRM);
    window.see(TOASTS, "Approved");
    assert_eq!(ask(&project, &format!("approval check {id}"))["state"], "valid");
    assert_eq!((subjects_with(&project, "[approver]"), subjects_with(&project, "grant")), (1, 1));

    window.click("[data-action=revoke]");
    window.see(CONFIRM, "");
    let mut running = agent(&project, &format!("action run tidy --proposal {id} -- true"));
    assert!(running.current_dir(project.path("billing")).output().unwrap().status.success());
    window.submit(&[]);
    window.see(TOASTS, "the action has already run");
}

#[test]
fn a_colleagues_rejection_is_not_overridden_from_an_open_dialog() {
    let project = shop();
    propose(&project, "Raise tea to 4");
    let window = Window::open(&project);
    window.go_to("approvals");
    window.click("[data-action=grant]");
    window.submit(&[]);
    ask(&project, "approver new-key ../maya");
    ask(&project, "approver ask --name Maya --key ../maya");
    window.click("[data-request=join]");
    window.click("[data-action=let-in]");
    window.submit(&[]);

    let id = propose(&project, "Raise tea again");
    window.click(&format!("[data-proposal='{id}']"));
    window.click("[data-action=grant]");
    window.see(&format!("{CONFIRM}:enabled"), "");
    ask(&project, &format!("approval reject {id} --key ../maya"));
    window.see(DIALOG, "This request changed while you were looking at it");
    window.see(&format!("{CONFIRM}:disabled"), "");
    assert_eq!(ask(&project, &format!("approval check {id}"))["state"], "rejected");
}

#[test]
fn the_policy_takes_patterns_on_one_line_and_the_trust_question_names_every_program() {
    let project = shop();
    project.git(&["config", "filter.shout.clean", "cat"]);
    project.git(&["config", "gpg.program", "true"]);
    let window = Window::open(&project);
    window.go_to("settings");
    window.click("[data-action=policy]");
    window.see(DIALOG, "filter.shout.clean");
    window.see(DIALOG, "gpg.program");
    window.submit(&[("paths", "billing, *.sql")]);
    window.see(TOASTS, "*.sql");
    window.see("[data-policy] .tag", "billing");
    assert_eq!(window.texts("[data-policy] .tag"), ["billing", "*.sql"]);
}

#[test]
fn a_patch_shows_its_picture_and_its_deletion() {
    let project = shop();
    let picture = concat!(env!("CARGO_MANIFEST_DIR"), "/icons/128x128.png");
    project.write("logo.png", std::fs::read(picture).unwrap());
    project.remove(PRICES);
    project.git(&["add", "-A"]);
    project.git(&["diff", "--cached", "--binary", "--output=../patch"]);
    project.git(&["reset", "--hard"]);
    ask(&project, "propose --action Rebrand --reason New --patch ../patch");
    let window = Window::open(&project);
    window.go_to("approvals");
    window.see(".patch summary", &format!("{PRICES} Deleted"));
    window.wait("the picture is drawn", || {
        window.run("return document.querySelector('.patch img')?.naturalWidth", json!(null)) == 128
    });
    assert!(!window.texts("article")[0].contains("literal"));
}
