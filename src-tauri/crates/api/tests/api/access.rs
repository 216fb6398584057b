use baton_api::{Role, operations};
use baton_testkit::Sandbox;
use serde_json::{Value, json};

use crate::Page;

const FOR_A_CLIENT: &str = "
    client_report download_client_report caller my_projects";
const FOR_A_REVIEWER: &str = "
    runs queue proposal_count proposals proposal decide roster ask_to_join policy action
    trail_count trails trail leases tasks deadline_reading location_of preview_merge
    item_changes commit_code code_diff set_file_seen other_commits review_threads
    comment_on_code reply_to_comment resolve_comment declared_tests test_progress document
    source image excerpt table_rows revisions revision compare_files resolve backlinks
    artifact_tree artifact_rows recounts evidence_badge item_flow flow_into draw judge comment
    editable merge_text preview_text export_preview report_clients keep_report_client
    forget_report_client period_starts attachable download_export download_item_list
    project_standing waiting_elsewhere mailboxes message_count messages thread agent_names
    recipient_reading mark_messages send_message blockers raise answer item_lanes item_cards
    item_rows overdue_items item_order item_facets item item_card item_handoff
    item_trace task_order item_at item_named send_item_back judge_item comment_on_item
    sign_item_off preview_item_close session_load current_task context decisions expiry_reading
    daily_notes passages plans compare_plans plan_draft preview_plan plan_form apply_plan_form
    check_plan_draft workflow gates decide_step summary access last_change commit_prefix redo
    undo spec_count specs compare_spec spec_changes mark_specs_seen sprints sprint stage_plan
    preview_close successors sync_status carrying overview outline stages last_handoff findings
    file_findings search event_count timeline record_words news mark_seen";
const FOR_A_LEAD: &str = "
    let_in remove_approver reconcile accept take_over release open_task end_task merge
    close_and_merge_item close_and_merge choose_commit run_tests new_artifact mark_met
    keep_picture save_texts start_item tick_item edit_item reorder_item cancel_item reopen_item
    close_item set_current_task finish_current_task decide_in_context set_focus add_decision
    retire_decision prune_decisions add_note add_improvement promote prune freeze_plan tick
    mark_milestone advance_sprint new_sprint hand_sprint new_stage_plan assign close
    close_as_checked supersede fix";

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
    let [client, reviewer, lead] = [Role::Client, Role::Reviewer, Role::Lead].map(reached);
    let beyond = |names: &[&'static str], lower: &[&str]| {
        assert!(lower.iter().all(|name| names.contains(name)));
        Vec::from_iter(names.iter().copied().filter(|name| !lower.contains(name))).join(" ")
    };
    let listed = |names: &str| Vec::from_iter(names.split_whitespace()).join(" ");
    assert_eq!(beyond(&client, &[]), listed(FOR_A_CLIENT));
    assert_eq!(beyond(&reviewer, &client), listed(FOR_A_REVIEWER));
    assert_eq!(beyond(&lead, &reviewer), listed(FOR_A_LEAD));
    assert_eq!(reached(Role::Owner).len(), operations().count());
}

#[test]
fn a_reviewer_gets_the_answer_of_an_open_row_and_changes_nothing_through_a_closed_one() {
    let sandbox = Sandbox::project();
    let (page, before) = (Page::open(&sandbox), sandbox.head());
    let facets = page.call_as(Role::Reviewer, "item_facets", json!({})).unwrap();
    assert_eq!(facets, page.call("item_facets", json!({})));
    let refusal =
        page.call_as(Role::Reviewer, "start_item", json!({ "target": "SP-003" })).unwrap_err();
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
