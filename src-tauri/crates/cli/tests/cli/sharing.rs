use baton_testkit::Sandbox;
use baton_testkit::receivers::{Certificate, MailServer, Webhook};

use crate::{baton, failure, json, json_of};

#[test]
fn an_invitation_is_listed_without_its_link_and_can_be_withdrawn_by_name() {
    let sandbox = Sandbox::project();
    let (_, invited) =
        json(&sandbox, &["device", "invite", "Rui Sá", "--role", "reviewer", "--expires", "2h"]);
    assert!(
        invited["link"].as_str().unwrap().starts_with("http://localhost:7420/join#"),
        "{invited}"
    );
    assert_eq!(
        ["/expires", "/projects/0"].map(|at| invited
            .pointer(at)
            .unwrap()
            .as_str()
            .unwrap()
            .replace('\\', "/")),
        ["2026-05-04T13:00:00Z", sandbox.root.to_str().unwrap()]
    );
    json(&sandbox, &["device", "invite", "Nobody", "--role", "lead", "--dry-run"]);
    let listed = json(&sandbox, &["device", "list"]).1["invitations"].to_string();
    assert!(
        listed.contains("Rui Sá") && !listed.contains("Nobody") && !listed.contains("join#"),
        "{listed}"
    );
    assert_eq!(
        json(&sandbox, &["device", "revoke", "rui sá"]).1["invitations"][0]["id"],
        invited["id"]
    );
    assert_eq!(failure(&sandbox, &["device", "revoke", "rui sá"]), (2, "not-found".to_owned()));
    assert_eq!(sandbox.status(), "");
}

#[test]
fn bad_input_for_sharing_and_notifications_is_refused() {
    let sandbox = Sandbox::project();
    for (line, exit, code) in [
        ("device invite <Rui> --role lead", 2, "bad-name"),
        ("device invite Rui --role owner", 2, "usage"),
        ("device invite Rui --role lead --expires 31d", 2, "usage"),
        ("device invite Rui --role lead --project ..", 2, "no-state"),
        ("serve --listen 0.0.0.0:7420", 1, "tls-needed"),
        ("serve --behind-proxy", 2, "bad-serving"),
        ("notify add slack http://hooks.example.test/a", 2, "bad-channel"),
        ("notify add ntfy https://ntfy.example.test", 2, "bad-channel"),
        ("notify add ntfy https://ntfy.example.test/a --digest 25:00", 2, "bad-time"),
        ("notify add teams https://example.test/a --for Nobody", 2, "not-found"),
        ("notify add mail maya --server smtp.example.test", 2, "bad-channel"),
        (
            "notify add mail maya@example.test --server smtp.example.test --user maya",
            2,
            "bad-channel",
        ),
        ("notify test ../devices/a", 2, "not-found"),
    ] {
        assert_eq!(
            failure(&sandbox, &Vec::from_iter(line.split(' '))),
            (exit, code.to_owned()),
            "{line}"
        );
    }
}

#[test]
fn a_subscription_is_kept_outside_the_project_and_never_shows_its_address() {
    let (sandbox, webhook) = (Sandbox::project(), Webhook::start());
    json(&sandbox, &["notify", "add", "slack", &webhook.address]);
    let id =
        json(&sandbox, &["notify", "add", "slack", &webhook.address, "--digest", "8:00"]).1["id"]
            .clone();
    let (id, listed) =
        (id.as_str().unwrap(), json(&sandbox, &["notify", "list"]).1["subscriptions"].clone());
    assert_eq!((listed.as_array().unwrap().len(), &listed[0]["digest_at"]), (1, &"08:00".into()));
    assert_eq!(json(&sandbox, &["notify", "test", id]).0, 0);
    assert_eq!(webhook.posts()[0].json()["text"], "A test from Baton");
    webhook.answer(&[404]);
    let (exit, refusal) = json(&sandbox, &["notify", "test", id]);
    assert_eq!((exit, &refusal["error"]["code"]), (2, &"not-delivered".into()));
    assert!(!format!("{listed}{refusal}").contains("s3cret"));
    json(&sandbox, &["notify", "remove", id]);
    assert_eq!(
        (failure(&sandbox, &["notify", "test", id]).1, sandbox.status()),
        ("not-found".to_owned(), String::new())
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs aiosmtpd")]
fn a_password_goes_to_a_mail_server_over_tls_and_only_if_its_certificate_is_trusted() {
    let sandbox = Sandbox::project();
    let certificate = Certificate::new(&sandbox);
    let server = MailServer::start(&sandbox, Some(&certificate));
    sandbox.write("../password", "\u{feff}sesame\r\n");
    let line = format!(
        "notify add mail maya@example.org --server {} --user baton --secret-file ../password",
        server.address
    );
    let id = json(&sandbox, &Vec::from_iter(line.split(' '))).1["id"].clone();
    let test = ["notify", "test", id.as_str().unwrap()];
    assert_eq!((failure(&sandbox, &test).1, server.mails().len()), ("not-delivered".to_owned(), 0));
    let mut trusting = baton(&sandbox, &test);
    trusting.env("SSL_CERT_FILE", &certificate.chain);
    assert_eq!(json_of(trusting).1["error"], serde_json::Value::Null);
    assert_eq!(server.mails()[0]["is_encrypted"], true);
}

#[test]
fn projects_shows_each_projects_standing_and_one_that_is_gone_hides_no_other() {
    let (sandbox, other) = (Sandbox::project(), Sandbox::job());
    let (exit, all) = json(&sandbox, &["projects", "gone", ".", other.root.to_str().unwrap()]);
    let [gone, own, other] = &all["projects"].as_array().unwrap()[..] else { panic!("{all}") };
    assert_eq!((exit, &gone["error"]["code"]), (0, &"disk".into()));
    let own = &own["standing"];
    assert_eq!(
        [&own["name"], &own["goal"]["deadline"], &own["needs_you"][0]["kind"]],
        ["Library move", "2026-06-30", "review"]
    );
    assert_ne!(other["standing"]["name"], own["name"]);
}
