use baton_api::{Role, operations};
use baton_testkit::Sandbox;
use serde_json::{Value, json};

use crate::Page;

fn set_policy(path: &str, passphrase: &str) -> Value {
    json!({
        "wanted": { "needs_approval": [path], "needs_sign_off": false },
        "credentials": { "name": "Lena", "passphrase": passphrase },
    })
}

#[test]
fn each_role_reaches_exactly_the_operations_listed_here() {
    let sandbox = Sandbox::project();
    let page = Page::open(&sandbox);
    let reached = |role| {
        // No operation takes this input, so whichever is reached refuses it without running.
        let code = |name| page.call_as(role, name, json!({ "?": 0 })).unwrap_err().code;
        let names = operations().map(|operation| operation.name);
        Vec::from_iter(names.filter(|name| match code(*name) {
            "bad-input" => true,
            "not-allowed" => false,
            other => panic!("{name} failed with {other}"),
        }))
    };
    assert_eq!(reached(Role::Client), [""; 0]);
    assert_eq!(
        reached(Role::Reviewer),
        ["item_lanes", "item_cards", "item_rows", "overdue_items", "item_order", "item_facets"]
    );
    assert_eq!(
        reached(Role::Lead),
        ["item_lanes", "item_cards", "item_rows", "overdue_items", "item_order", "item_facets"]
    );
    assert_eq!(reached(Role::Owner).len(), operations().count());
}

#[test]
fn a_lead_gets_the_answer_of_an_open_row_and_changes_nothing_through_a_closed_one() {
    let sandbox = Sandbox::project();
    let (page, before) = (Page::open(&sandbox), sandbox.head());
    let facets = page.call_as(Role::Lead, "item_facets", json!({})).unwrap();
    assert_eq!(facets, page.call("item_facets", json!({})));
    let refusal =
        page.call_as(Role::Lead, "start_item", json!({ "target": "SP-003" })).unwrap_err();
    assert_eq!((refusal.code, sandbox.head()), ("not-allowed", before));
}

#[test]
fn nothing_is_written_or_signed_until_the_hooks_are_trusted() {
    let sandbox = Sandbox::project();
    let trace = sandbox.beside("hook-ran");
    sandbox.hook("pre-commit", &format!("touch '{}'", trace.display()));
    let (page, before) = (Page::open(&sandbox), sandbox.head());

    assert_eq!(page.failure("start_item", json!({ "target": "SP-003" })), "untrusted-hooks");
    assert_eq!(page.failure("set_policy", set_policy("billing", "")), "untrusted-hooks");
    assert_eq!(page.call("access", json!({}))["untrusted_hooks"], json!(["pre-commit"]));
    assert_eq!((sandbox.head(), trace.exists()), (before.clone(), false));

    page.call("grant", json!({ "consent": { "trusts_hooks": true, "starts_repository": false } }));
    page.call("start_item", json!({ "target": "SP-003" }));
    assert!(sandbox.head() != before && trace.exists());
}

#[test]
fn signing_needs_the_passphrase_of_the_owners_key() {
    let sandbox = Sandbox::project();
    let page = Page::open(&sandbox);
    let guarded = || page.call("policy", json!({}))["needs_approval"].clone();
    page.call("set_policy", set_policy("billing", "open sesame"));

    assert_eq!(page.failure("set_policy", set_policy("src", "open barley")), "wrong-passphrase");
    let unsigned = json!({ "wanted": set_policy("src", "")["wanted"] });
    assert_eq!(page.failure("set_policy", unsigned), "bad-input");
    assert_eq!(guarded(), json!(["billing"]));

    page.call("set_policy", set_policy("src", "open sesame"));
    assert_eq!(guarded(), json!(["src"]));
}

#[test]
fn bad_input_to_a_signing_operation_makes_no_first_key() {
    let sandbox = Sandbox::project();
    let page = Page::open(&sandbox);
    let (roster, mut input) = (page.call("roster", json!({})), set_policy("billing", ""));
    input["wanted"] = json!("everything");
    assert_eq!(page.failure("set_policy", input), "bad-input");
    assert_eq!(page.call("roster", json!({})), roster);
}
