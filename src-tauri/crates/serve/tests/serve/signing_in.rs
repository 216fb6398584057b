#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;

use baton_core::sharing::{self, Grant, GuestRole};
use baton_core::{Environment, Mode, standing};
use baton_testkit::Sandbox;
use serde_json::json;

use crate::serve;

#[test]
fn of_many_who_use_one_invitation_at_once_only_one_is_let_in() {
    let sandbox = Sandbox::project();
    let host = serve(&sandbox);
    let token = json!({ "token": host.invite("Rui", GuestRole::Reviewer) });
    assert_eq!(
        host.stranger().send("invitation", token.clone()).1,
        json!({ "name": "Rui", "role": "reviewer", "replaces": null })
    );
    let mut statuses = std::thread::scope(|scope| {
        [(); 6]
            .map(|()| scope.spawn(|| host.stranger().send("join", token.clone()).0))
            .map(|one| one.join().unwrap())
    });
    statuses.sort();
    assert_eq!(statuses, [200, 401, 401, 401, 401, 401]);
    let guests = sharing::guests(&host.environment).unwrap();
    assert_eq!((guests.devices.len(), guests.invitations.len()), (1, 0));
}

#[test]
fn an_expired_or_withdrawn_invitation_lets_nobody_in() {
    let sandbox = Sandbox::project();
    let host = serve(&sandbox);
    let long_ago =
        Environment { now: "2020-01-01T00:00Z".parse().ok(), ..host.environment.clone() };
    let grant = Grant {
        name: "Old".to_owned(),
        role: GuestRole::Lead,
        projects: vec![sandbox.root.clone()],
        client: None,
    };
    let link = sharing::invite(&long_ago, &grant, 3600, Mode::Save).unwrap().link;
    let join =
        |token: &str| host.stranger().send("join", json!({ "token": token })).1["code"].clone();
    assert_eq!(join(link.split_once('#').unwrap().1), "bad-invitation");
    let withdrawn = host.invite("Rui", GuestRole::Lead);
    sharing::revoke(&host.environment, "rui", Mode::Save).unwrap();
    assert_eq!(join(&withdrawn), "bad-invitation");
}

#[test]
fn no_token_is_in_a_file_or_the_log_and_the_cookie_is_out_of_the_pages_reach() {
    let sandbox = Sandbox::project();
    let host = serve(&sandbox);
    let [used, open] = ["Rui", "Mia"].map(|name| host.invite(name, GuestRole::Lead));
    let response = host.stranger().post("join", &json!({ "token": used }).to_string()).unwrap();
    let cookie = response.headers()["set-cookie"].to_str().unwrap();
    assert!(cookie.ends_with("; HttpOnly; SameSite=Strict"), "{cookie}");
    assert!(host.log().contains("Rui has joined"), "{}", host.log());
    for token in [&used, &open, cookie.split([';', '=']).nth(1).unwrap()] {
        let found = sandbox
            .command("grep")
            .args(["-rlF", "-e", token])
            .arg(sandbox.beside(""))
            .output()
            .unwrap();
        assert_eq!((found.status.code(), found.stdout), (Some(1), Vec::new()));
    }
    #[cfg(unix)]
    {
        let mut devices = sandbox.beside("config/baton/sharing/devices").read_dir().unwrap();
        let device = devices.next().unwrap().unwrap();
        assert_eq!(device.metadata().unwrap().permissions().mode() & 0o077, 0);
    }
}

#[test]
fn ten_failed_attempts_stop_further_ones_but_not_those_who_are_signed_in() {
    let sandbox = Sandbox::project();
    let host = serve(&sandbox);
    let (lead, token) = (host.browser("Lee", GuestRole::Lead), host.invite("Rui", GuestRole::Lead));
    // Without a stated proxy, this header is the caller's own word.
    let guess = |number| {
        host.stranger()
            .with("X-Forwarded-For", &format!("192.0.2.{number}"))
            .send("join", json!({ "token": "guess" }))
            .0
    };
    assert_eq!(Vec::from_iter((0..11).map(guess)), [vec![401; 10], vec![429]].concat());
    let (status, refusal) = host.stranger().send("join", json!({ "token": token }));
    assert_eq!(
        (status, refusal["hint"].as_str()),
        (429, Some("Wait ten minutes, then open your link again."))
    );
    lead.call("plans", json!({}));
}

#[test]
fn revoking_ends_a_devices_calls_and_its_stream_and_no_other_devices() {
    let sandbox = Sandbox::project();
    let host = serve(&sandbox);
    let [phone, laptop] = [(); 2].map(|()| host.browser("Lee", GuestRole::Lead));
    let events = phone.events();
    let first = sharing::guests(&host.environment).unwrap().devices.remove(0);
    sharing::revoke(&host.environment, &first.id, Mode::Save).unwrap();
    assert_eq!(phone.failure("plans", json!({})), "401 signed-out");
    assert!(events.take(10).count() < 10);
    laptop.call("plans", json!({}));
}

#[test]
fn a_second_invitation_adds_its_projects_to_the_same_browser() {
    let (sandbox, other) = (Sandbox::project(), Sandbox::project());
    let host = serve(&sandbox);
    let earlier = host.browser("Rui", GuestRole::Reviewer);
    let grant = Grant {
        name: "Rui".to_owned(),
        role: GuestRole::Reviewer,
        projects: vec![other.root.clone()],
        client: None,
    };
    let link = sharing::invite(&host.environment, &grant, 60, Mode::Save).unwrap().link;
    let now = earlier.joined(link.split_once('#').unwrap().1);
    now.with("Baton-Project", &standing::id_of(&other.root)).call("plans", json!({}));
    assert_eq!(now.call("waiting_elsewhere", json!({})), 1);
    assert_eq!(earlier.failure("plans", json!({})), "401 signed-out");
}
