use std::sync::Arc;

use baton_core::blockers::{self, NewBlocker};
use baton_core::notify::{self, Channel, Courier, NewSubscription};
use baton_core::sharing::{self, Grant, GuestRole, Running};
use baton_core::{Mode, items, standing};
use baton_testkit::receivers::{HANG_UP, MailServer, Webhook};
use baton_testkit::{Sandbox, files};
use serde_json::json;

use crate::{close, environment, open};

const HOSTILE: &str = "Ping <!channel> & *all* [here](https://evil.test) {{DATE(x)}} — 好吗?";

/// A project in which nothing waits, with one subscription.
fn subscribed(sandbox: Sandbox, channel: Channel, digest_at: Option<&str>) -> (Sandbox, Courier) {
    close(&sandbox, "SP-002").unwrap();
    let environment = environment(&sandbox);
    Running::claim(&environment).unwrap().announce(&environment, "https://baton.test").unwrap();
    let wanted = NewSubscription {
        person: None,
        projects: vec![sandbox.root.clone()],
        channel,
        tells_of_requests: digest_at.is_none(),
        digest_at: digest_at.map(str::to_owned),
    };
    notify::add(&environment, &wanted, Mode::Save).unwrap();
    (sandbox, Courier::new(environment, true))
}

fn by_slack(webhook: &Webhook) -> (Sandbox, Courier) {
    subscribed(Sandbox::project(), Channel::Slack { address: webhook.address.clone() }, None)
}

/// Returns the question's link.
fn ask(sandbox: &Sandbox, title: &str) -> String {
    let question = NewBlocker {
        title: title.to_owned(),
        text: None,
        addressee: None,
        blocks: Vec::new(),
        is_for_agents: false,
    };
    let path = blockers::raise(&open(sandbox), &question, Mode::Save).unwrap().path;
    format!(
        "https://baton.test/p/{}/files/{}",
        standing::id_of(&sandbox.root),
        baton_core::formats::address::escaped(&path)
    )
}

/// A round so many seconds after the test's clock. It gives the seconds until the next is due.
fn round(sandbox: &Sandbox, courier: &mut Courier, seconds: i64) -> Option<u64> {
    let now =
        jiff::Timestamp::from_second(environment(sandbox).now().as_second() + seconds).unwrap();
    courier.round_at(now, |_| Some(Arc::new(open(sandbox)))).unwrap().map(|wait| wait.as_secs())
}

fn failure(sandbox: &Sandbox) -> String {
    notify::list(&environment(sandbox)).unwrap().remove(0).failure.unwrap_or_default()
}

#[test]
fn slack_gets_a_projects_words_only_as_plain_rich_text() {
    let (sandbox, webhook) = (Sandbox::project(), Webhook::start());
    sandbox.replace("plans/PLAN-v2.md", "Library move", "R&D <!here>");
    sandbox.commit_all("Rename");
    let (sandbox, mut courier) =
        subscribed(sandbox, Channel::Slack { address: webhook.address.clone() }, None);
    let link = ask(&sandbox, HOSTILE);
    assert_eq!(round(&sandbox, &mut courier, 0), None);
    let [post] = &webhook.posts()[..] else { panic!("{:?}", webhook.posts()) };
    assert!(
        post.head.starts_with("POST /hooks/s3cret HTTP/1.1")
            && post.head.contains("application/json")
    );
    let section = |element| json!({ "type": "rich_text_section", "elements": [element] });
    let title = section(
        json!({ "type": "text", "text": "R&D <!here>: A question for you", "style": { "bold": true } }),
    );
    let line = section(json!({ "type": "link", "url": link, "text": HOSTILE }));
    let list = json!({ "type": "rich_text_list", "style": "bullet", "elements": [line] });
    let blocks = json!([{ "type": "rich_text", "elements": [title, list] }]);
    let fallback = "R&amp;D &lt;!here&gt;: A question for you";
    assert_eq!(
        post.json(),
        json!({ "text": fallback, "mrkdwn": false, "unfurl_links": false, "blocks": blocks })
    );
}

#[test]
fn teams_gets_an_adaptive_card_whose_text_runs_read_no_markup() {
    let webhook = Webhook::start();
    let (sandbox, mut courier) =
        subscribed(Sandbox::project(), Channel::Teams { address: webhook.address.clone() }, None);
    let link = ask(&sandbox, HOSTILE);
    round(&sandbox, &mut courier, 0);
    let post = webhook.posts()[0].json();
    let card = &post["attachments"][0];
    assert_eq!(
        [&post["type"], &card["contentType"], &card["content"]["type"]],
        ["message", "application/vnd.microsoft.card.adaptive", "AdaptiveCard"]
    );
    let run = json!({ "type": "TextRun", "text": HOSTILE.replace("{{", "{\u{2060}{"), "selectAction": { "type": "Action.OpenUrl", "url": link } });
    assert_eq!(card["content"]["body"][1], json!({ "type": "RichTextBlock", "inlines": [run] }));
}

#[test]
fn ntfy_gets_the_text_as_the_body_and_many_requests_in_one_message_that_fits() {
    let webhook = Webhook::start();
    let channel =
        Channel::Ntfy { address: webhook.address.clone(), token: Some("tk_1".to_owned()) };
    let (sandbox, mut courier) = subscribed(Sandbox::project(), channel, None);
    let link = ask(&sandbox, HOSTILE).replace('%', "%25").replace(':', "%3A");
    round(&sandbox, &mut courier, 0);
    let post = webhook.posts().remove(0);
    let request = format!(
        "POST /hooks/s3cret?title=Library%20move%3A%20A%20question%20for%20you&click={link} "
    );
    assert!(post.head.starts_with(&request) && post.head.contains("Bearer tk_1"), "{}", post.head);
    assert_eq!(post.body, HOSTILE);

    (0..10).for_each(|number| drop(ask(&sandbox, &format!("{number} {}", "好".repeat(190)))));
    round(&sandbox, &mut courier, 0);
    let [_, many] = &webhook.posts()[..] else { panic!() };
    assert!(
        many.head.contains("10%20things")
            && many.body.len() <= 4096
            && many.body.ends_with("for the rest.")
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs aiosmtpd")]
fn mail_is_plain_text_and_a_wrong_password_is_shown() {
    let sandbox = Sandbox::project();
    let server = MailServer::start(&sandbox, None);
    let channel = |password: &str| Channel::Mail {
        to: "maya@example.org".to_owned(),
        from: "Baton <baton@example.org>".to_owned(),
        server: server.address.clone(),
        user: Some("baton".to_owned()),
        password: Some(password.to_owned()),
    };
    let (sandbox, mut courier) = subscribed(sandbox, channel("sesame"), None);
    let link = ask(&sandbox, HOSTILE);
    round(&sandbox, &mut courier, 0);
    let [mail] = &server.mails()[..] else { panic!("{}", failure(&sandbox)) };
    assert_eq!(
        [&mail["to"][0], &mail["type"], &mail["subject"]],
        ["maya@example.org", "text/plain", "Library move: A question for you"]
    );
    assert_eq!(mail["text"], format!("{HOSTILE}\n{link}"));

    let (sandbox, mut courier) = subscribed(Sandbox::project(), channel("barley"), None);
    ask(&sandbox, "Again?");
    assert_eq!(round(&sandbox, &mut courier, 0), None);
    assert!(
        failure(&sandbox).contains("was not delivered") && failure(&sandbox).contains("535"),
        "{}",
        failure(&sandbox)
    );
}

#[test]
fn nothing_is_announced_twice_by_a_second_process_after_a_restart_or_after_a_change_of_branch() {
    let webhook = Webhook::start();
    let (sandbox, mut first) = by_slack(&webhook);
    let mut second = Courier::new(environment(&sandbox), true);
    ask(&sandbox, "Once?");
    for courier in [&mut first, &mut second] {
        round(&sandbox, courier, 0);
    }
    drop(first);
    let tip = sandbox.head();
    for commit in ["HEAD~1", &tip] {
        sandbox.git(&["reset", "--quiet", "--hard", commit]);
        round(&sandbox, &mut second, 60);
    }
    assert_eq!(webhook.posts().len(), 1);
    ask(&sandbox, "And this?");
    round(&sandbox, &mut second, 60);
    assert_eq!(webhook.posts().len(), 2);
}

#[test]
fn work_that_was_sent_back_and_is_ready_again_is_a_new_request() {
    let webhook = Webhook::start();
    let (sandbox, mut courier) = by_slack(&webhook);
    sandbox.replace(files::PLANNED, "planned", "in-progress");
    sandbox.write("artifacts/SP-003/A-01-apply-log.md", files::artifact(3));
    round(&sandbox, &mut courier, 0);
    items::send_back(&open(&sandbox), "SP-003", "Count again.", Mode::Save).unwrap();
    round(&sandbox, &mut courier, 0);
    assert_eq!(webhook.posts().len(), 1);
    sandbox.replace(
        "artifacts/SP-003/A-01-apply-log.md",
        "## Result",
        "Counted again.\n\n## Result",
    );
    round(&sandbox, &mut courier, 0);
    assert_eq!(webhook.posts().len(), 2);
}

#[test]
fn a_failure_is_tried_again_later_and_shown_without_the_address() {
    let webhook = Webhook::start();
    let (sandbox, mut courier) = by_slack(&webhook);
    webhook.answer(&[503, 429]);
    ask(&sandbox, "Patience?");
    assert_eq!(round(&sandbox, &mut courier, 0), Some(5));
    let shown = "“Library move: A question for you” has not been delivered yet, because the service answered 503 Service Unavailable. Baton will try again.";
    assert_eq!(failure(&sandbox), shown);
    assert_eq!(
        [4, 5, 35].map(|seconds| round(&sandbox, &mut courier, seconds)),
        [Some(1), Some(30), None]
    );
    assert_eq!((webhook.posts().len(), failure(&sandbox)), (3, String::new()));

    webhook.answer(&[500; 6]);
    ask(&sandbox, "For ever?");
    (1..=7).for_each(|hour| _ = round(&sandbox, &mut courier, hour * 3600));
    assert_eq!(webhook.posts().len(), 9);
    assert!(
        failure(&sandbox).ends_with(
            "was not delivered, because the service answered 500 Internal Server Error."
        )
    );
}

#[test]
fn what_was_refused_or_may_have_arrived_is_not_sent_again() {
    for (status, shown) in
        [(404, "was not delivered"), (302, "was not delivered"), (HANG_UP, "may not have arrived")]
    {
        let webhook = Webhook::start();
        let (sandbox, mut courier) = by_slack(&webhook);
        webhook.answer(&[status]);
        ask(&sandbox, "Once?");
        assert_eq!([0, 3600].map(|seconds| round(&sandbox, &mut courier, seconds)), [None, None]);
        assert!(
            webhook.posts().len() == 1 && failure(&sandbox).contains(shown),
            "{}",
            failure(&sandbox)
        );
    }
}

#[test]
fn a_digest_comes_once_a_day_and_only_once_for_days_that_were_missed() {
    const DAY: i64 = 86_400;
    let webhook = Webhook::start();
    let channel = Channel::Ntfy { address: webhook.address.clone(), token: None };
    let in_an_hour = &baton_core::clock_time("2026-05-04T12:00Z".parse().unwrap())[11..];
    let (sandbox, mut courier) = subscribed(Sandbox::project(), channel, Some(in_an_hour));
    let link = ask(&sandbox, "Which shelf?");
    let sent = [0, 3600, 7200, 3 * DAY + 7200, 3 * DAY + 7300]
        .map(|seconds| (round(&sandbox, &mut courier, seconds), webhook.posts().len()));
    assert_eq!(
        sent,
        [
            (Some(3600), 0),
            (Some(86_400), 1),
            (Some(82_800), 1),
            (Some(82_800), 2),
            (Some(82_700), 2)
        ]
    );
    let digest = webhook.posts().remove(0).body;
    assert!(
        digest.starts_with("Library move: 2 of ")
            && digest.contains("due on 30 June 2026, 1 waiting for you"),
        "{digest}"
    );
    assert!(digest.ends_with(&format!("A question for you: Which shelf?\n{link}")), "{digest}");
}

#[test]
fn a_visitor_is_told_only_by_the_server_and_only_while_they_have_a_device() {
    let (sandbox, webhook) = (Sandbox::project(), Webhook::start());
    let environment = environment(&sandbox);
    let subscribe = |name: &str, role| {
        let grant = Grant {
            name: name.to_owned(),
            role,
            projects: vec![sandbox.root.clone()],
            client: None,
        };
        let link = sharing::invite(&environment, &grant, 60, Mode::Save).unwrap().link;
        sharing::join(&environment, link.split_once('#').unwrap().1, "", None).unwrap();
        let channel = Channel::Slack { address: webhook.address.clone() };
        let wanted = NewSubscription {
            person: Some(name.to_owned()),
            projects: Vec::new(),
            channel,
            tells_of_requests: true,
            digest_at: None,
        };
        notify::add(&environment, &wanted, Mode::Save).map(drop).map_err(|error| error.code)
    };
    assert_eq!(
        [subscribe("Acme", GuestRole::Client), subscribe("Rui", GuestRole::Reviewer)],
        [Err("not-found"), Ok(())]
    );
    round(&sandbox, &mut Courier::new(environment.clone(), false), 0);
    assert_eq!(webhook.posts().len(), 0);
    let mut server = Courier::new(environment.clone(), true);
    round(&sandbox, &mut server, 0);
    sharing::revoke(&environment, "Rui", Mode::Save).unwrap();
    ask(&sandbox, "Still there?");
    round(&sandbox, &mut server, 0);
    assert_eq!(webhook.posts().len(), 1);
}
