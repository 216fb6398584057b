use baton_api::{Role, operations};
use baton_core::export::{self, ReportChoices, Request};
use baton_core::sharing::GuestRole;
use baton_core::standing;
use baton_testkit::Sandbox;
use serde_json::json;

use crate::{open, question, serve};

/// The `api` suite lists which operations each role has.
#[test]
fn over_http_each_role_reaches_only_its_own_operations_and_a_stranger_none() {
    let sandbox = Sandbox::project();
    let (host, before) = (serve(&sandbox), sandbox.head());
    for role in [GuestRole::Client, GuestRole::Reviewer, GuestRole::Lead] {
        let browser = host.browser("Rui", role);
        for operation in operations() {
            // No operation takes this input, so whichever is reached refuses it without running.
            let expected = if Role::from(role) >= operation.least_role {
                "400 bad-input"
            } else {
                "403 not-allowed"
            };
            assert_eq!(
                browser.failure(operation.name, json!({ "?": 0 })),
                expected,
                "{role:?} {}",
                operation.name
            );
        }
    }
    for operation in operations() {
        assert_eq!(host.stranger().failure(operation.name, json!({})), "401 signed-out");
    }
    assert_eq!(host.stranger().get("/api/events").status(), 401);
    assert_eq!(sandbox.head(), before);
}

#[test]
fn a_device_opens_only_the_projects_that_it_was_invited_to() {
    let (sandbox, other) = (Sandbox::project(), Sandbox::project());
    let host = serve(&sandbox);
    let (lead, id) = (host.browser("Lee", GuestRole::Lead), standing::id_of(&other.root));
    assert_eq!(lead.with("Baton-Project", &id).failure("overview", json!({})), "403 not-shared");
    assert_eq!(lead.failure("project_standing", json!({ "id": id })), "403 not-shared");
    let own =
        json!([{ "id": standing::id_of(&sandbox.root), "name": "Library move", "folder": null }]);
    assert_eq!(lead.call("my_projects", json!({})), own);
}

#[test]
fn a_client_sees_the_report_as_the_owner_has_tailored_it_for_them() {
    let sandbox = Sandbox::project();
    let (host, project) = (serve(&sandbox), open(&sandbox));
    let request = Request { audience: export::Audience::Stakeholder, ..Request::default() };
    let outline = export::tailor(&project, &request, &ReportChoices::default()).unwrap().outline;
    let shown = outline.iter().map(|section| (section.key.to_owned(), false)).collect();
    let choices = ReportChoices {
        client: "Acme".to_owned(),
        summary: "All is well.".to_owned(),
        shown,
        ..ReportChoices::default()
    };
    export::keep_client(&project, "", &choices).unwrap();

    let report =
        |name| host.browser(name, GuestRole::Client).call("client_report", json!({})).to_string();
    let (tailored, usual) = (report("Acme"), report("Another"));
    assert!(tailored.contains("All is well.") && !tailored.contains("the shelf"), "{tailored}");
    assert!(!usual.contains("All is well.") && usual.contains("the shelf"), "{usual}");
}

#[test]
fn each_visitor_has_their_own_queue_and_takes_back_only_their_own_changes() {
    let sandbox = Sandbox::project();
    let host = serve(&sandbox);
    let [lee, mia] = ["Lee", "Mia"].map(|name| host.browser(name, GuestRole::Lead));
    let mut for_mia = question("Which shelf?");
    for_mia["blocker"]["addressee"] = json!("Mia");
    let operation = lee.call("raise", for_mia)["operation"].clone();
    let waiting =
        [&lee, &mia].map(|one| one.call("overview", json!({}))["needs_you_count"].clone());
    assert_eq!(waiting, [1, 2]);

    assert_eq!(mia.failure("undo", json!({ "operation": operation })), "422 nothing-to-undo");
    assert_eq!(mia.failure("undo", json!({})), "422 nothing-to-undo");
    lee.call("undo", json!({ "operation": operation }));
    assert_eq!(mia.call("blockers", json!({})), json!([]));
}
