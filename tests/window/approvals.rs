use baton_testkit::{Sandbox, eventually};
use serde_json::{Value, json};

use crate::driver::{DESKTOP_CALLS, Window};
use crate::{CONFIRM, DIALOG, TOASTS, agent, ask, card, card_in, column, sample};

pub const PRICES: &str = "billing/prices.csv";

pub fn shop() -> Sandbox {
    let project = Sandbox::project();
    project.write(PRICES, "tea,3\n");
    project.commit_all("Add the prices");
    project
}

pub fn propose(project: &Sandbox, action: &str) -> String {
    let patch = format!("--- a/{PRICES}\n+++ b/{PRICES}\n@@ -1 +1 @@\n-tea,3\n+tea,4\n");
    std::fs::write(project.beside("patch"), patch).unwrap();
    let line = format!("propose --action '{action}' --reason 'Costs rose' --patch ../patch");
    ask(project, &line)["id"].as_str().unwrap().to_owned()
}

#[test]
fn an_agent_asks_and_waits_a_person_approves_and_the_action_runs_once() {
    let project = shop();
    let window = Window::open(&project);
    window.step_aside();
    window.go_to("approvals");
    window.see("main", "Nothing is waiting for a decision");
    let id = propose(&project, "Raise <b>tea</b> to 4");
    let waiting = agent(&project, &format!("approval wait {id}")).spawn().unwrap();
    window.see(&format!("[data-proposal='{id}']"), "the agent is waiting");
    window.see("article h2", "Raise <b>tea</b> to 4");
    window.see("[data-line=added] ins", "4");
    eventually("a notification announces it", || {
        let sent = std::fs::read_to_string(project.beside(DESKTOP_CALLS)).unwrap();
        sent.contains("Approval needed") && sent.contains("ada: Raise &lt;b&gt;tea")
    });

    window.click("[data-action=grant]");
    window.see(DIALOG, "You will be this project's first approver");
    window.submit(&[
        ("note", "After six"),
        ("passphrase", "open sesame"),
        ("again", "open sesame"),
    ]);
    let woken = waiting.wait_with_output().unwrap();
    let answer: Value = serde_json::from_slice(&woken.stdout).unwrap();
    assert_eq!((woken.status.code(), &answer["note"]), (Some(0), &json!("After six")));
    assert_eq!(
        window.run("return JSON.stringify(localStorage).includes('sesame')", json!(null)),
        false
    );

    let run = format!(
        "action run raise --proposal {id} -- sh -c 'git apply $BATON_PATCH; echo ran >> ../runs'"
    );
    assert_eq!(ask(&project, &run)["outcome"], "succeeded");
    assert_eq!(ask(&project, &run)["error"]["code"], "already-done");
    assert_eq!((project.read("../runs"), project.read(PRICES)), ("ran\n".into(), "tea,4\n".into()));

    window.see("[data-state=used]", "");
    window.click_on("button", "See what the agent did");
    window.see(".answers", "Lena Lead approved it");
    window.see(".answers", PRICES);
    window.see("[data-step=denial]", "");
    let steps =
        "return [...document.querySelectorAll('[data-step]')].map((step) => step.dataset.step)";
    assert_eq!(
        window.run(steps, json!(null)),
        json!(["proposal", "decision", "begin", "finish", "denial"])
    );

    let second = ask(&project, "propose --action Again --reason So")["id"].take();
    window.go_to("approvals");
    window.click("[data-action=reject]");
    window.type_into("[name=passphrase]", "open");
    window.click(CONFIRM);
    window.see(DIALOG, "That is not the key's passphrase");
    window.type_into("[name=passphrase]", " sesame\u{e007}");
    window.see_no(DIALOG);
    assert_eq!(ask(&project, &format!("approval check {second}"))["state"], "rejected");
}

#[test]
fn a_request_that_changes_under_the_open_dialog_cannot_be_approved() {
    let project = shop();
    let id = propose(&project, "Raise tea to 4");
    let window = Window::open(&project);
    window.click("[data-need=request] button");
    window.click("[data-action=grant]");
    window.see(&format!("{CONFIRM}:enabled"), "");
    project.write(PRICES, "tea,30\n");
    window.see(DIALOG, "billing/prices.csv changed after this request was made");
    window.see(&format!("{CONFIRM}:disabled"), "");
    assert_eq!(ask(&project, &format!("approval check {id}"))["state"], "stale");
}

#[test]
fn in_the_sample_a_lead_settles_all_that_waits() {
    let project = sample();
    let window = Window::open(&project);
    window.go_to("approvals");
    window.click("[data-action=reconcile]");
    window.click_on("[role=dialog] label", "It did not work");
    window.submit(&[("note", "Nobody got a mail")]);
    assert_eq!(ask(&project, "action show mail-the-writers")["outcome"], "failed");

    window.click("[data-request=proposal]");
    window.see("[data-replaces]", "Send them to the shipping section's own page");
    window.see("[data-replaces] ins", "Each now leads");
    for (verdict, state) in [("grant", "valid"), ("revoke", "revoked")] {
        window.click(&format!("[data-action={verdict}]"));
        window.submit(&[]);
        window.see(&format!("[data-state={state}]"), "Sample reviewer");
    }

    window.click("[data-request=step]");
    window.click("[data-action=revise]");
    window.submit(&[("note", "Add a limit")]);

    window.click("[data-request=join]");
    window.click("[data-action=let-in]");
    window.submit(&[]);
    window.see("main", "Nothing is waiting for a decision");
    window.click_on(".segmented button", "People");
    window.click("[data-approver='Tomás Reyes'] button");
    window.submit(&[]);
    window.see_no("[data-approver='Tomás Reyes']");

    window.click_on(".segmented button", "Audit");
    window.click("[data-trail=redirect-account]");
    window.click("[data-action=accept]");
    window.submit(&[("note", "Both pages are gone for good")]);
    window.see("[data-step=acceptance]", "Both pages are gone for good");

    window.click_on(".segmented button", "Who is working on what");
    window.click("[data-action=new-task]");
    window.pick_day("deadline", 0, "June 30");
    window.submit(&[("objective", "Mend the links"), ("scope", "site\u{e007}docs")]);
    window.see("[data-task=open]", "may change site, docs · until 30 Jun");
    assert_eq!(project.status(), "");
}

#[test]
fn a_held_pass_is_taken_over_and_closed_with_a_sign_off() {
    let project = shop();
    let window = Window::open(&project);
    window.go_to("approvals");
    window.click_on(".segmented button", "People");
    window.click("[data-action=policy]");
    window.click("[data-field=closing] button");
    window.click_on("[role=option]", "sign-off");
    window.submit(&[]);
    assert_eq!(ask(&project, "lease claim SP-002")["fence"], 1);
    assert_eq!(ask(&project, "sp close SP-002 --fence 1")["error"]["code"], "sign-off-needed");

    window.go_to("board");
    window.see(&card("SP-002"), "ada");
    window.drag(&card("SP-002"), &column("done"));
    window.see(DIALOG, "ada has reserved this until");
    window.click_on(CONFIRM, "Sign off and close");
    window.see(TOASTS, "SP-002 is closed");
    window.see(&card_in("SP-002", "done"), "");
    assert_eq!(ask(&project, "lease renew SP-002 --fence 1")["error"]["code"], "stale-fence");
    assert_eq!(ask(&project, "check")["findings"], json!([]));
}

#[test]
fn a_newcomer_confirms_the_first_approver_asks_to_join_and_can_start_over() {
    let project = shop();
    ask(&project, "approver new-key ../maya");
    ask(&project, "approver add --name Maya --key ../maya");
    let id = propose(&project, "Raise tea to 4");
    let window = Window::open(&project);
    window.go_to("approvals");
    window.see(".notice", "Is Maya this project's first approver?");
    window.click("[data-action=trust]");
    window.see_no("[data-action=trust]");
    window.click("[data-action=grant]");
    window.click("[data-action=ask-to-join]");
    window.see(DIALOG, "Ask to become an approver");
    window.submit(&[]);
    ask(&project, "approver let-in 'Lena Lead' --key ../maya");
    window.click("[data-action=grant]");
    window.submit(&[]);
    let check = format!("approval check {id}");
    assert_eq!(ask(&project, &check)["decided_by"], "Lena Lead");

    window.click_on(".segmented button", "People");
    window.click("[data-action=lost-key]");
    window.click_on("[role=dialog] button", "No approver has a key");
    window.see(DIALOG, "Reset the list of approvers");
    window.submit(&[]);
    window.see_no("[data-approver=Maya]");
    assert_eq!(ask(&project, &check)["state"], "untrusted");
}
