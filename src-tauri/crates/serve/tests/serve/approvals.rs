//! What somebody on the host can do by calling the port. The page's tests cover a real browser's signature.

use baton_core::approvals::{self, NewProposal};
use baton_core::approvers::{self, Credentials, Signer};
use baton_core::sharing::GuestRole;
use baton_core::{Mode, Project};
use baton_testkit::Sandbox;
use serde_json::{Value, json};

use crate::{open, serve};

/// The generator of P-256, as WebCrypto would export it and as OpenSSH writes it.
const POINT: &str =
    "BGsX0fLhLEJH+Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT+NC4v4af5uO5+tKfA+eFivOM1drMV7Oy7ZAaDe/UfU=";
const PUBLIC: &str = "ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBGsX0fLhLEJH+Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT+NC4v4af5uO5+tKfA+eFivOM1drMV7Oy7ZAaDe/UfU=";

fn credentials() -> Value {
    json!({ "name": "Lena Lead", "passphrase": "" })
}

/// The input with which to approve a new proposal.
fn grant(project: &Project) -> Value {
    let proposal = NewProposal {
        action: "Deploy".to_owned(),
        reason: "It is ready.".to_owned(),
        ..NewProposal::default()
    };
    let id = approvals::propose(project, &proposal, Mode::Save).unwrap().id;
    json!({ "id": id, "decision": { "verdict": "grant", "seconds": 3600 }, "credentials": credentials() })
}

/// Its key has no passphrase, so the server could read it.
fn owner(project: &Project) -> Signer {
    approvers::own_signer(
        project,
        &Credentials { name: "Lena Lead".to_owned(), passphrase: String::new() },
    )
    .unwrap()
}

#[test]
fn the_owners_key_signs_nothing_for_a_visitor_even_one_with_the_owners_name() {
    let sandbox = Sandbox::project();
    let project = open(&sandbox);
    owner(&project);
    let (grant, host) = (grant(&project), serve(&sandbox));
    let (agent, before) = (host.browser("Lena Lead", GuestRole::Lead), sandbox.head());
    for agent in [agent.with("Baton-Key", POINT), agent] {
        assert_eq!(agent.call("roster", json!({}))["me"]["kind"], "outsider");
        assert_eq!(agent.failure("decide", grant.clone()), "422 not-an-approver");
        assert_eq!(
            agent.failure("start_over", json!({ "credentials": credentials() })),
            "403 not-allowed"
        );
    }
    assert_eq!(sandbox.head(), before);
}

#[test]
fn nobody_becomes_the_first_approver_from_a_browser() {
    let sandbox = Sandbox::project();
    let (grant, host) = (grant(&open(&sandbox)), serve(&sandbox));
    let (agent, before) =
        (host.browser("Agent", GuestRole::Lead).with("Baton-Key", POINT), sandbox.head());
    assert_eq!(agent.failure("decide", grant), "422 not-an-approver");
    assert_eq!(
        agent.failure("ask_to_join", json!({ "credentials": credentials() })),
        "422 not-an-approver"
    );
    assert_eq!(sandbox.head(), before);
    assert!(!sandbox.beside("config/baton/keys").exists());
}

#[test]
fn an_approvers_cookie_and_public_key_are_not_enough() {
    let sandbox = Sandbox::project();
    let project = open(&sandbox);
    approvers::add(&project, &owner(&project), "Rui", Some(PUBLIC), Mode::Save).unwrap();
    let (grant, host) = (grant(&project), serve(&sandbox));
    let thief = host
        .browser("Rui", GuestRole::Reviewer)
        .with("Baton-Key", POINT)
        .with("Baton-Request", "1");
    let before = sandbox.head();
    assert_eq!(thief.call("roster", json!({}))["me"]["kind"], "approver");
    for forged in [format!("{}==", "Q".repeat(86)), "AAAA".to_owned()] {
        let (status, asked) = thief.try_call("decide", grant.clone());
        assert!(status == 202 && asked["challenge"].is_string(), "{asked}");
        assert_eq!(
            thief.with("Baton-Signature", &forged).failure("decide", grant.clone()),
            "422 bad-signature"
        );
    }
    assert_eq!(thief.call("proposal", json!({ "id": grant["id"] }))["state"], "pending");
    assert_eq!(sandbox.head(), before);

    // One who never signs holds the project's lock only for a while.
    assert_eq!(thief.try_call("decide", grant).0, 202);
    baton_core::items::start(&project, "SP-003", Mode::Save).unwrap();
}
