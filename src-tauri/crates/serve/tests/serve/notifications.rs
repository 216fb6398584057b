use baton_core::notify::{self, Channel, NewSubscription};
use baton_core::sharing::GuestRole;
use baton_core::{Mode, standing};
use baton_testkit::receivers::Webhook;
use baton_testkit::{Sandbox, eventually, files};

use crate::{question, serve};

#[test]
fn the_server_tells_a_visitor_of_a_new_question_with_a_link_to_it_and_of_nothing_withheld() {
    let (sandbox, webhook) = (Sandbox::project(), Webhook::start());
    sandbox.write(".gitignore", "*private*\n");
    sandbox.write(
        "stage-plan/SP-004-private.md",
        files::stage_plan(4, "Private matter", "in-progress"),
    );
    sandbox.write("artifacts/SP-004/A-01-apply-log.md", files::artifact(4));
    let host = serve(&sandbox);
    let [_rui, lee] = ["Rui", "Lee"].map(|name| host.browser(name, GuestRole::Lead));
    let channel = Channel::Slack { address: webhook.address.clone() };
    let wanted = NewSubscription {
        person: Some("rui".to_owned()),
        projects: Vec::new(),
        channel,
        tells_of_requests: true,
        digest_at: None,
    };
    notify::add(&host.environment, &wanted, Mode::Save).unwrap();
    eventually("what waits already is sent", || webhook.posts().len() == 1);
    assert_eq!(webhook.posts()[0].json()["text"], "Library move: Ready for review");

    let path = lee.call("raise", question("Which shelf?"))["path"].clone();
    eventually("the question is sent", || webhook.posts().len() == 2);
    let link = &webhook.posts()[1].json()["blocks"][0]["elements"][1]["elements"][0]["elements"][0];
    let expected = format!(
        "{}/p/{}/files/{}",
        host.address,
        standing::id_of(&sandbox.root),
        path.as_str().unwrap()
    );
    assert_eq!(
        (link["text"].as_str(), link["url"].as_str()),
        (Some("Which shelf?"), Some(&*expected))
    );
    assert!(!host.log().contains("s3cret"));
}
