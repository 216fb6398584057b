//! Claims for a host that takes only branches, and for a clone that comes while they are lost.

use baton_testkit::{servers, write_script};

use super::pair;
use crate::team::{Team, ended};

const BEGIN: &str = "action begin";

#[test]
fn a_host_that_takes_only_branches_gets_the_claims_on_one() {
    let lead = Team::new();
    lead.ok(&format!("connect {}", servers::bare(&lead).display()));
    lead.refuse("refs/baton/*");
    lead.ok("config set coordination remote");
    let (_, refused) = lead.run("lease claim SP-002");
    assert!(
        refused["error"]["hint"].as_str().unwrap().contains("config set claims branch"),
        "{refused}"
    );
    lead.ok("config set claims branch");
    lead.ok("sync");
    let other = lead.colleague("Omar");
    lead.ok("lease claim SP-002");
    assert_eq!(other.refusal("lease claim SP-002"), "3 lease-held");
    assert_eq!(
        lead.on_remote(&["for-each-ref", "--format=%(refname)"]),
        "refs/heads/baton-claims\nrefs/heads/main"
    );
    assert_eq!(other.refusal("config set claims ref"), "2 usage");
}

#[test]
fn while_the_claims_move_each_key_has_one_winner() {
    let (lead, other) = pair();
    let clones = [other, lead.colleague("Nina"), lead.colleague("Pia")];
    clones[0].ok("lease claim SP-002");
    let moving = lead.start("config set claims branch");
    for key in 0..4 {
        let racers = clones.each_ref().map(|clone| clone.start(&format!("{BEGIN} key-{key}")));
        let answers = racers.map(ended);
        assert_eq!(answers.iter().filter(|(exit, _)| *exit == 0).count(), 1, "{answers:?}");
    }
    assert_eq!(ended(moving).0, 0);
    // None of them has the new setting yet.
    assert_eq!(clones[1].refusal("lease claim SP-002"), "3 lease-held");
    assert_eq!(clones[1].ok("config show")["claims"], "branch");
    assert_ne!(lead.run(&format!("{BEGIN} key-0")).0, 0);

    // This is the push by which an older Baton claims.
    let mut older = lead.command("git");
    assert!(
        !older.args(["push", "origin", "refs/baton/claims"]).output().unwrap().status.success()
    );
}

#[test]
fn claims_that_an_older_baton_makes_in_the_middle_of_a_move_still_count() {
    let (lead, other) = pair();
    let before = lead.on_remote(&["rev-parse", "refs/baton/claims"]);
    other.ok("lease claim SP-002");
    lead.on_remote(&["update-ref", "refs/heads/baton-claims", &before]);
    assert_eq!(lead.refusal("lease claim SP-002"), "3 lease-held");
    assert_eq!(
        lead.on_remote(&["for-each-ref", "--format=%(refname:lstrip=3)", "refs/baton"]),
        "moved-to-the-branch-baton-claims"
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs ssh-keygen")]
fn claims_are_signed_where_the_host_demands_it() {
    let (lead, _) = pair();
    let script = "for commit in $(git rev-list $3 --not --all); do \
        git cat-file commit $commit | grep -q ^gpgsig || { echo unsigned; exit 1; }; done";
    write_script(&lead.beside("remote.git/hooks/update"), script);
    let error = lead.run("lease claim SP-002").1["error"].take();
    assert!(
        error["code"] == "push-refused" && error["hint"].to_string().contains("commit.gpgSign"),
        "{error}"
    );
    for (name, value) in
        [("commit.gpgSign", "true"), ("gpg.format", "ssh"), ("user.signingKey", "../lena")]
    {
        lead.git(&["config", name, value]);
    }
    lead.ok("lease claim SP-002");
    lead.ok("config set claims branch");
    lead.ok("lease claim SP-003");
    assert_eq!(lead.colleague("Nina").refusal("lease claim SP-003"), "3 lease-held");
}

#[test]
fn a_clone_that_is_made_while_the_claims_are_lost_wins_nothing_until_they_are_back() {
    let (lead, _) = pair();
    lead.ok(&format!("{BEGIN} invoice"));
    lead.on_remote(&["update-ref", "-d", "refs/baton/claims"]);
    let newcomer = lead.colleague("Nina");
    assert_eq!(newcomer.refusal(&format!("{BEGIN} invoice")), "1 claims-lost");
    assert_eq!(newcomer.refusal("fix refs/baton/claims"), "1 claims-lost");
    assert_eq!(newcomer.refusal("config set claims branch"), "1 claims-lost");

    lead.ok("sync");
    lead.ok("fix refs/baton/claims");
    assert_ne!(newcomer.run(&format!("{BEGIN} invoice")).0, 0);
    newcomer.ok(&format!("{BEGIN} reminder"));
}

#[test]
fn with_no_older_clone_left_a_new_list_can_be_begun() {
    let (lead, _) = pair();
    lead.on_remote(&["update-ref", "-d", "refs/baton/claims"]);
    let newcomer = lead.colleague("Nina");
    assert_eq!(newcomer.refusal("lease claim SP-002"), "1 claims-lost");
    newcomer.ok("config set coordination remote");
    newcomer.ok("lease claim SP-002");
}

#[test]
fn a_team_that_could_not_tell_a_loss_is_told_how_to_mend_that() {
    let (lead, _) = pair();
    lead.write(".baton/config.json", r#"{ "format": 1, "coordination": "remote" }"#);
    lead.commit_all("As the first release wrote it");
    let is_told =
        || lead.ok("sync")["remarks"].to_string().contains("config set coordination remote");
    assert!(is_told());
    lead.ok("config set coordination remote");
    assert!(!is_told());
}
