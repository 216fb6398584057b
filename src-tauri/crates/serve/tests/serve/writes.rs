use baton_core::access::{self, Consent};
use baton_core::sharing::GuestRole;
use baton_testkit::{Sandbox, eventually, files, servers};
use serde_json::json;

use crate::{open, question, serve};

#[test]
fn a_write_is_made_under_the_visitors_name_and_announced_to_the_others() {
    let sandbox = Sandbox::project();
    let host = serve(&sandbox);
    let (rui, lee) =
        (host.browser("Rui Sá", GuestRole::Reviewer), host.browser("Lee", GuestRole::Lead));
    let events = lee.events();
    let path = rui.call("raise", question("Which shelf?"))["path"].clone();
    assert_eq!(sandbox.git(&["log", "-1", "--format=%an, %cn"]), "Rui Sá, Lena Lead");
    assert!(sandbox.read(path.as_str().unwrap()).contains("**From:** Rui Sá"));
    let changed = r#"data: {"name":"changed","payload":["git","messages","project","projects"]}"#;
    assert!(events.take(10).any(|line| line.unwrap() == changed));
}

#[test]
fn a_write_on_another_branch_is_made_under_the_visitors_name_too() {
    let sandbox = Sandbox::project();
    let agent = sandbox.worktree("agent");
    agent.replace(files::PLANNED, "planned", "in-progress");
    agent.commit_all("Start packing");
    agent.write(".env", "SECRET=1");
    let host = serve(&sandbox);
    for name in ["Rui", "Mia"] {
        host.browser(name, GuestRole::Reviewer)
            .call("comment_on_item", json!({ "target": "SP-003", "text": "Looks right." }));
        assert_eq!(agent.git(&["log", "-1", "--format=%an"]), name);
    }
    let sides = json!({ "item": "SP-003", "sides": { "path": ".env", "is_uncommitted": true }, "is_whole": true });
    assert_eq!(host.browser("Lee", GuestRole::Lead).failure("code_diff", sides), "403 withheld");
}

#[test]
fn a_request_that_is_sent_again_is_done_once_even_at_the_same_time_or_after_a_kill() {
    let sandbox = Sandbox::project();
    let host = serve(&sandbox);
    let mut rui = host.browser("Rui", GuestRole::Reviewer).with("Baton-Request", "one");
    let answers = std::thread::scope(|scope| {
        [(); 4]
            .map(|()| scope.spawn(|| rui.call("raise", question("Once?"))))
            .map(|one| one.join().unwrap())
    });
    assert!(answers.iter().all(|answer| *answer == answers[0]));
    let port = json!({ "listen": host.address.rsplit(':').next() });
    drop(host);
    let _host = crate::host::Host::start(crate::SERVER, &sandbox, port);
    assert_eq!(rui.call("raise", question("Once?")), answers[0]);
    assert_eq!(sandbox.git(&["rev-list", "--count", "HEAD"]), "2");
    rui = rui.with("Baton-Request", "two");
    rui.call("raise", question("Once?"));
    assert_eq!(sandbox.git(&["rev-list", "--count", "HEAD"]), "3");
}

#[test]
fn a_write_that_a_kill_cut_off_is_not_repeated_blindly() {
    let sandbox = Sandbox::project();
    let host = serve(&sandbox);
    sandbox.hook("post-commit", &format!("kill -9 {}", host.process.id()));
    access::grant(&open(&sandbox), &Consent { trusts_hooks: true, ..Consent::default() }).unwrap();
    let rui = host.browser("Rui", GuestRole::Reviewer).with("Baton-Request", "one");
    assert!(rui.post("call/raise", &question("Once?").to_string()).is_err());
    let port = json!({ "listen": host.address.rsplit(':').next() });
    drop(host);
    let _host = crate::host::Host::start(crate::SERVER, &sandbox, port);
    assert_eq!(rui.failure("raise", question("Once?")), "409 unconfirmed-write");
    assert_eq!(rui.call("blockers", json!({})).as_array().unwrap().len(), 1);
}

#[test]
fn a_visitor_runs_neither_hooks_nor_tests_that_the_owner_has_not_allowed() {
    let sandbox = Sandbox::project();
    let (trace, host) = (sandbox.beside("ran"), serve(&sandbox));
    let test = baton_core::tests::NewTest {
        name: "unit".to_owned(),
        line: format!("touch {}", trace.display()),
        junit: None,
    };
    baton_core::tests::declare(&open(&sandbox), &test, baton_core::Mode::Save).unwrap();
    let lead = host.browser("Lee", GuestRole::Lead);
    assert_ne!(lead.try_call("run_tests", json!({ "item": "SP-002" })).0, 200);

    sandbox.hook("pre-commit", &format!("touch '{}'", trace.display()));
    assert_eq!(lead.failure("raise", question("Now?")), "422 untrusted-hooks");
    assert_eq!(lead.call("access", json!({}))["obstacle"]["code"], "read-only");
    assert!(!trace.exists());
}

#[test]
fn a_served_project_syncs_through_git_by_itself() {
    let sandbox = Sandbox::project();
    let remote = servers::bare(&sandbox).display().to_string();
    sandbox.git(&["remote", "add", "origin", &remote]);
    sandbox.git(&["push", "--quiet", "--set-upstream", "origin", "main"]);
    let host = serve(&sandbox);
    host.browser("Rui", GuestRole::Reviewer).call("raise", question("Does it travel?"));
    eventually("the remote has it", || {
        sandbox.git(&["-C", &remote, "log", "-1", "--format=%an", "main"]) == "Rui"
    });
}
