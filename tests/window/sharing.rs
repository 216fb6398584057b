use std::net::TcpListener;

use baton_testkit::receivers::Webhook;
use baton_testkit::{Sandbox, eventually};
use serde_json::json;

use crate::driver::{DESKTOP_CALLS, Window};
use crate::{CONFIRM, DIALOG, ask, sample};

/// The status of a request as the page would send it, or 0 if nothing listens.
fn post(address: &str, path: &str, body: &str) -> u16 {
    let agent =
        ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
    let response = agent.post(format!("{address}/api/{path}")).header("Origin", address).send(body);
    response.map_or(0, |response| response.status().as_u16())
}

#[test]
fn the_home_screen_has_one_queue_and_a_question_elsewhere_badges_and_notifies() {
    let (project, other) = (Sandbox::project(), sample());
    let known = json!({ "recent_projects": [other.root] });
    project.write("../config/baton/settings.json", known.to_string());
    let window = Window::open(&project);
    window.see(".sidebar-foot .tag", "8");
    ask(&other, "blocker raise --title 'Is <b>this</b> urgent?'");
    window.see(".sidebar-foot .tag", "9");
    eventually("the notification is shown", || {
        let calls = std::fs::read_to_string(project.beside(DESKTOP_CALLS)).unwrap();
        calls.contains("Help centre move\nIs &lt;b&gt;this&lt;/b&gt; urgent?")
    });

    window.click_on("nav button", "Projects");
    window.see(&format!("[data-recent='{}']", other.root.display()), "behind schedule");
    window.see(&format!("[data-recent='{}']", other.root.display()), "1 problem");
    window
        .see(&format!("[data-recent='{}']", project.root.display()), "due 30 June · 19 days left");
    window.see("[data-need=review]", "Library move");
    window.click("[aria-label='Answer: Is <b>this</b> urgent?']");
    window.click_on("button", "Answer…");
    window.submit(&[("answer", "No.")]);
    assert!(other.last_commit().contains("answer"), "{}", other.last_commit());
}

#[test]
fn the_owner_shares_invites_and_revokes_and_sharing_starts_again_with_the_window() {
    let project = Sandbox::project();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let address = format!("http://localhost:{port}");
    let window = Window::open(&project);
    window.command("Share with a browser or phone");
    window.click_on(CONFIRM, "Start sharing…");
    window.retype("[name=port]", &port);
    window.click(CONFIRM);
    window.see(DIALOG, "Choose another port");
    drop(taken);
    window.click(CONFIRM);
    window.see(DIALOG, &format!("Sharing at {address}"));

    window.click_on(CONFIRM, "Invite somebody…");
    window.type_into("[name=name]", "Rui");
    window.click_on(CONFIRM, "Make the link");
    window.click_on(CONFIRM, "Copy the link");
    window.see(CONFIRM, "Copied");
    let link = window.clipboard("UTF8_STRING");
    assert_eq!(window.texts("[data-link]"), [link.as_str()]);
    let picture = project.beside("invitation.png");
    // A picture can be a frame behind the page.
    eventually("the QR code gives the link", || {
        window.screenshot(&picture);
        let mut scanner = project.command("zbarimg");
        let scanned =
            scanner.args(["--quiet", "--raw", "--nodbus"]).arg(&picture).output().unwrap();
        String::from_utf8_lossy(&scanned.stdout).trim() == link
    });

    let token = link.strip_prefix(&format!("{address}/join#")).unwrap();
    assert_eq!(
        post(&address, "join", &json!({ "token": token, "label": "Pixel" }).to_string()),
        200
    );
    window.click("[data-action=cancel]");
    window.see("[data-guest=Rui]", "Pixel");
    window.click("[data-action=revoke]");
    window.see_no("[data-guest]");
    assert_eq!(ask(&project, "device list")["devices"], json!([]));
    drop(window);

    let window = Window::open(&project);
    eventually("it serves again", || post(&address, "call/caller", "{}") == 401);
    window.command("Share with a browser or phone");
    window.click("[data-action=stop-sharing]");
    window.see(CONFIRM, "Start sharing…");
    assert_eq!(post(&address, "call/caller", "{}"), 0);
}

#[test]
fn the_window_sends_to_a_webhook_and_shows_what_did_not_arrive() {
    let (project, webhook) = (Sandbox::project(), Webhook::start());
    let window = Window::open(&project);
    window.go_to("settings");
    window.click("[data-action=notify]");
    window.click_on(CONFIRM, "Add…");
    window.type_into("[name=address]", &webhook.address);
    window.click(CONFIRM);
    window.see("[data-subscription]", "Last sent");
    assert_eq!(webhook.posts()[0].json()["text"], "Library move: Ready for review");
    window.click("[data-action=cancel]");

    webhook.answer(&[410]);
    ask(&project, "blocker raise --title 'Is anybody there?'");
    window.see(".banner", "was not delivered, because the service answered 410 Gone");
    window.click_on(".banner button", "Show");
    window.click("[data-action=test]");
    window.see(DIALOG, "The test was delivered");
    window.see_no(".banner .notice");
    assert_eq!(webhook.posts().len(), 3);
}
