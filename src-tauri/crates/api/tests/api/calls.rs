use std::collections::BTreeSet;

use baton_api::{Role, dispatch, operations};
use baton_testkit::{Sandbox, files};
use heck::ToLowerCamelCase;
use serde_json::json;

use crate::Page;

#[test]
fn no_two_operations_share_a_name_even_as_the_page_spells_it() {
    let mut names = BTreeSet::new();
    for operation in operations() {
        assert!(names.insert(operation.name.to_lower_camel_case()), "{}", operation.name);
    }
    assert!(names.contains("stagePlan"));
}

#[test]
fn a_write_is_committed_and_the_next_read_shows_it() {
    let sandbox = Sandbox::project();
    let page = Page::open(&sandbox);
    page.call("close", json!({ "target": "SP-002", "request": {} }));
    assert!(sandbox.last_commit().contains(files::READY), "{}", sandbox.last_commit());
    assert_eq!(page.call("stage_plan", json!({ "target": "SP-002" }))["card"]["column"], "done");
}

#[test]
fn an_optional_argument_may_be_left_out() {
    let sandbox = Sandbox::project();
    let found = Page::open(&sandbox).call("resolve", json!({ "id": "SP-002" }));
    assert_eq!(found["path"], files::READY);
}

#[test]
fn bad_input_is_an_error_that_names_the_fault_and_changes_nothing() {
    let sandbox = Sandbox::project();
    let (page, before) = (Page::open(&sandbox), sandbox.head());
    for (name, input, code, words) in [
        ("begin", "{}", "unknown-operation", r#"no operation named "begin""#),
        ("", "{}", "unknown-operation", r#"no operation named """#),
        ("start_item", "", "bad-input", "not a JSON object"),
        ("start_item", r#"{"target": "SP-003""#, "bad-input", "not a JSON object"),
        ("start_item", r#"["SP-003"]"#, "bad-input", "not a JSON object"),
        ("start_item", "{}", "bad-input", "the argument target is missing"),
        ("start_item", r#"{"target": 3}"#, "bad-input", "the argument target has the wrong form"),
        (
            "start_item",
            r#"{"target": null}"#,
            "bad-input",
            "the argument target has the wrong form",
        ),
        ("excerpt", r#"{"path": "a", "line": -1}"#, "bad-input", "line has the wrong form"),
        ("assign", r#"{"target": "SP-003", "too": "Ann"}"#, "bad-input", r#"named "too""#),
        ("start_item", r#"{"target": "SP-099"}"#, "not-found", "SP-099"),
    ] {
        let error = dispatch(&page.session, name, input).unwrap_err();
        assert_eq!(error.code, code, "{name} {input}");
        assert!(error.message.contains(words), "{name} {input}: {error}");
    }
    assert_eq!((sandbox.head(), sandbox.status()), (before, String::new()));
}

#[test]
fn the_message_of_bad_input_is_logged_and_so_never_quotes_a_value() {
    let sandbox = Sandbox::project();
    let input = json!({ "code": "abc", "credentials": "open sesame" });
    let error = Page::open(&sandbox).call_as(Role::Owner, "let_in", input).unwrap_err();
    assert!(!error.message.contains("sesame"), "{error}");
    assert!(error.output.unwrap().contains("expected struct Credentials"));
}

#[test]
fn without_a_project_or_a_desktop_only_what_needs_one_fails() {
    let sandbox = Sandbox::project();
    let page = Page::open(&sandbox);
    page.call("leave_project", json!({}));
    assert_eq!(page.call("summary", json!({})), json!(null));
    assert_eq!(page.failure("plans", json!({})), "no-project");
    assert_eq!(page.failure("start_item", json!({ "target": "SP-003" })), "no-project");
    assert_eq!(page.failure("choose_folder", json!({})), "no-desktop");

    page.call("open_folder", json!({ "folder": sandbox.root }));
    assert_eq!(page.call("plans", json!({})).as_array().unwrap().len(), 2);
}
