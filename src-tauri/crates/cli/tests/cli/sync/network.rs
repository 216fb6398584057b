use baton_testkit::servers::{Fault, Http, PASSWORD, Ssh, helper};
use baton_testkit::write_script;

use super::pair;
use crate::team::Team;

fn over_http(team: &Team) -> Http {
    let server = Http::serve(&team.beside("remote.git"));
    team.git(&["config", "credential.helper", &helper(PASSWORD)]);
    team.ok(&format!("connect {}", server.address));
    server
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs git's HTTP support")]
fn a_push_that_is_cut_loses_nothing_and_doubles_nothing() {
    let (team, other) = pair();
    let server = over_http(&team);
    let faults = [Fault::CutBefore, Fault::CutDuring, Fault::CutAfter, Fault::LoseAnswer];
    for (done, fault) in faults.into_iter().enumerate() {
        team.ok(&format!("decision add --title {fault:?}"));
        server.set(fault);
        assert_eq!(
            team.refusal("sync"),
            if fault == Fault::LoseAnswer { "0 no error" } else { "2 offline" }
        );
        server.set(Fault::None);
        team.ok("sync");
        other.ok("sync");
        assert_eq!((team.head(), team.status()), (other.head(), String::new()));
        assert_eq!(other.ok("decision list")["decisions"].as_array().unwrap().len(), done + 1);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs git's HTTP support")]
fn a_claim_that_is_cut_never_lets_an_action_run_twice() {
    let (team, other) = pair();
    let server = over_http(&team);
    for (fault, first, retry, runs) in [
        (Fault::CutBefore, "2 unconfirmed", "0 no error", 1),
        (Fault::CutDuring, "2 unconfirmed", "0 no error", 1),
        (Fault::CutAfter, "2 unconfirmed", "3 outcome-unknown", 0),
        (Fault::LoseAnswer, "0 no error", "3 already-done", 1),
    ] {
        let log = team.beside(&format!("{fault:?}"));
        let line = format!("action run {fault:?} -- sh -c 'echo ran >> {}'", log.display());
        server.set(fault);
        assert_eq!(team.refusal(&line), first, "{fault:?}");
        server.set(Fault::None);
        assert_eq!(other.refusal(&line), retry, "{fault:?}");
        assert_eq!(std::fs::read_to_string(log).unwrap_or_default().lines().count(), runs);
    }
    // The proposal arrives although its answer does not, and must not be made a second time.
    server.set(Fault::CutAfter);
    team.propose();
    server.set(Fault::None);
    team.ok("sync");
    assert_eq!(other.ok("approval list --all")["proposals"].as_array().unwrap().len(), 1);
}

#[test]
fn an_outcome_is_kept_when_the_connection_goes_while_the_command_runs() {
    let (team, other) = pair();
    let address = team.git(&["config", "remote.origin.url"]);
    team.ok("action run mail -- git config remote.origin.url /nowhere");
    team.git(&["config", "remote.origin.url", address.trim()]);
    team.ok("sync");
    assert_eq!(other.ok("action show mail")["outcome"], "succeeded");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs git's HTTP support")]
fn a_wrong_or_missing_password_and_a_protected_branch_each_say_so() {
    let (team, _) = pair();
    let server = over_http(&team);
    team.ok("decision add --title Tea");
    for helper in [helper("wrong"), String::new()] {
        team.git(&["config", "credential.helper", &helper]);
        assert_eq!(team.refusal("sync"), "2 sign-in");
    }
    let wrong = server.address.replace("://", "://kim:n0t-this@");
    let (_, answer) = team.run(&format!("clone {wrong} ../copy"));
    assert!(
        answer["error"]["code"] == "sign-in" && !answer.to_string().contains("n0t-this"),
        "{answer}"
    );
    assert!(!team.beside("copy").exists());
    assert_eq!(team.refusal(&format!("clone {wrong} plans")), "2 not-empty");

    team.git(&["config", "credential.helper", &helper(PASSWORD)]);
    write_script(
        &team.beside("remote.git/hooks/update"),
        "case $1 in refs/heads/*) echo 'main is protected'; exit 1;; esac",
    );
    let (exit, answer) = team.run("sync");
    assert_eq!((exit, answer["error"]["code"].as_str()), (2, Some("push-refused")));
    assert!(answer["error"]["output"].as_str().unwrap().contains("main is protected"));
    assert_eq!(team.ok("sync --status")["ahead"], 1);
    team.ok("lease claim SP-002");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs git's HTTP support")]
fn a_remote_that_never_answers_is_given_up() {
    let (team, _) = pair();
    over_http(&team).set(Fault::Silent);
    assert_eq!(team.refusal("lease claim SP-002"), "2 offline");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sshd")]
fn a_host_alias_in_the_ssh_config_works_and_an_unknown_host_hangs_nothing() {
    let (team, other) = pair();
    let server = Ssh::serve(&team, &team.beside("remote.git"));
    assert_eq!(team.refusal(&format!("connect {}", server.address)), "2 unknown-host");
    server.confirm_host();
    team.ok(&format!("connect {}", server.address));
    team.ok("lease claim SP-003");
    team.ok("sp close SP-002");
    team.ok("sync");
    team.ok(&format!("clone {} ../copy", server.address));
    assert_eq!(team.ok("-C ../copy sp show SP-002")["column"], "done");
    assert_eq!(other.refusal("lease claim SP-003"), "3 lease-held");
    std::fs::remove_file(team.beside("client")).unwrap();
    assert_eq!(team.refusal("sync"), "2 sign-in");
}
