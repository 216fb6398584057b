use std::collections::BTreeMap;

use baton_api::{Effect, Event, Topic, operations};
use baton_testkit::{Sandbox, eventually, files};
use serde_json::{Value, json};

use crate::Page;

#[test]
fn an_edit_from_outside_is_announced_as_a_change_of_the_project() {
    let sandbox = Sandbox::project();
    let page = Page::open(&sandbox);
    let answers = answers(&page);
    sandbox.replace("plans/PLAN-v2.md", "95%", "99%");
    sandbox.replace(files::PLANNED, "planned", "in-progress");
    eventually("the overview has the new goal", || {
        page.call("overview", json!({}))["goal"].to_string().contains("99%")
    });
    let told = |topics: &[Topic]| page.events().contains(&Event::Changed(topics.to_vec()));
    eventually("the change is announced", || told(&[Topic::Project, Topic::Projects]));
    assert!(changed_since(&page, &answers, Topic::Project).contains(&"overview"));
    assert!(!told(&[Topic::Git, Topic::Messages, Topic::Project, Topic::Projects]));

    sandbox.commit_all("Start packing");
    eventually("the commit is announced", || {
        told(&[Topic::Git, Topic::Messages, Topic::Project, Topic::Projects])
    });
}

#[test]
fn a_new_message_or_question_is_announced_as_a_change_of_the_mailboxes() {
    let message = r#"{"from": "claude", "to": "user", "payload": "Done"}"#;
    for (path, text) in [
        (".ailang/state/messages/inbox/user/_unread/one.json", message),
        ("workspace/blockers/domain/shelf.md", "# Which shelf?\n\n**Status:** open\n"),
    ] {
        let sandbox = Sandbox::project();
        let page = Page::open(&sandbox);
        let before = page.call("mailboxes", json!({}));
        sandbox.write(path, text);
        let names_them = |event: &Event| matches!(event, Event::Changed(topics) if topics.contains(&Topic::Messages));
        eventually(path, || page.events().iter().any(names_them));
        assert_ne!(page.call("mailboxes", json!({})), before);
    }
}

#[test]
fn a_change_in_a_project_that_is_not_open_is_announced_as_only_that() {
    let (sandbox, other) = (Sandbox::project(), Sandbox::project());
    let page = Page::open(&sandbox);
    for folder in [&other.root, &sandbox.root] {
        page.call("open_folder", json!({ "folder": folder }));
    }
    let answers = answers(&page);
    other.write("workspace/blockers/domain/shelf.md", "# Which shelf?\n\n**Status:** open\n");
    eventually("the change is announced", || !page.events().is_empty());
    assert!(page.events().iter().all(|event| *event == Event::Changed(vec![Topic::Projects])));
    assert_eq!(changed_since(&page, &answers, Topic::Projects), ["waiting_elsewhere"]);
    assert_eq!(page.call("waiting_elsewhere", json!({})), 2);
}

#[test]
fn a_change_of_the_settings_is_announced_and_alters_only_answers_that_read_them() {
    let sandbox = Sandbox::project();
    sandbox.hook("pre-commit", "true");
    let page = Page::open(&sandbox);
    let answers = answers(&page);
    page.call("set_preferences", json!({ "wanted": { "theme": "dark", "notifies": false } }));
    page.call("set_automatic_sync", json!({ "is_on": true }));
    page.call("forget_project", json!({ "folder": sandbox.root }));
    assert_eq!(page.events(), vec![Event::Changed(vec![Topic::Settings]); 3]);
    assert_eq!(
        changed_since(&page, &answers, Topic::Settings),
        ["my_projects", "preferences", "sync_status"]
    );
}

#[test]
fn a_background_sync_that_brings_nothing_is_no_change_of_the_project() {
    let sandbox = Sandbox::project();
    let remote = sandbox.beside("remote.git").display().to_string();
    sandbox.git(&["init", "--quiet", "--bare", "--initial-branch=main", &remote]);
    sandbox.git(&["remote", "add", "origin", &remote]);
    sandbox.git(&["push", "--quiet", "--set-upstream", "origin", "main"]);
    let page = Page::open(&sandbox);
    let answers = answers(&page);
    page.call("set_automatic_sync", json!({ "is_on": true }));
    eventually("the sync is announced", || {
        page.events().contains(&Event::Changed(vec![Topic::Sync]))
    });
    let is_of_project =
        |event: &Event| matches!(event, Event::Changed(topics) if topics.contains(&Topic::Project));
    assert!(!page.events().iter().any(is_of_project));
    assert_eq!(changed_since(&page, &answers, Topic::Sync), ["sync_status"]);
}

/// The answer or the error of each read that takes no arguments, with the topics that it reads.
type Answers = BTreeMap<&'static str, (&'static [Topic], Result<Value, String>)>;

fn answers(page: &Page) -> Answers {
    let reads = operations().filter(|operation| operation.arguments().next().is_none());
    reads
        .filter_map(|operation| {
            let Effect::Read(topics) = operation.effect else { return None };
            let answer = page.call_as(baton_api::Role::Owner, operation.name, json!({}));
            Some((operation.name, (topics, answer.map_err(|error| error.message))))
        })
        .collect()
}

/// The reads whose answers differ now. Each of them has to name `topic`.
fn changed_since(page: &Page, before: &Answers, topic: Topic) -> Vec<&'static str> {
    let changed = answers(page).into_iter().filter(|(name, now)| before[name] != *now);
    changed
        .map(|(name, (topics, _))| {
            assert!(topics.contains(&topic), "{name} has changed, but does not read {topic:?}");
            name
        })
        .collect()
}
