//! An approval, a lease and the policy cover what a person saw, and no more.

use baton_testkit::files::*;
use serde_json::json;

use crate::team::{PRICES, Team};

const NAMESAKE: &str = "docs/billing/prices.csv";

/// Proposes and grants `tea,4` in a file, with the patch that these arguments make git write.
fn granted_patch(team: &Team, path: &str, diff: &[&str]) -> String {
    team.write(path, "tea,4\n");
    team.write("../change.patch", team.git(diff) + "\n");
    team.git(&["checkout", "--", path]);
    let id = team.id("propose --action Raise --reason Costs --patch ../change.patch");
    team.id(&format!("approval grant {id} --key ../lena"))
}

fn is_audit_clean(team: &Team) -> bool {
    team.run("audit --unresolved").1["actions"] == json!([])
}

#[test]
fn a_patch_changes_the_file_that_was_shown_however_git_names_it() {
    for diff in [
        &["diff", "--no-prefix"][..],
        &["-c", "diff.mnemonicPrefix=true", "diff", "--no-color", "--relative"],
        &["-c", "diff.noprefix=true", "diff", "--no-color", "--relative"],
        &["diff", "--src-prefix=old/", "--dst-prefix=new/"],
    ] {
        let team = Team::new();
        team.write(NAMESAKE, "tea,3\n");
        team.commit_all("A namesake");
        let id = granted_patch(&team, NAMESAKE, diff);
        team.ok(&format!("action run raise --proposal {id}"));
        assert_eq!(
            [NAMESAKE, PRICES].map(|path| team.read(path)),
            ["tea,4\n", "tea,3\n"],
            "{diff:?}"
        );
        assert!(is_audit_clean(&team));
    }
}

#[test]
fn a_result_other_than_the_patchs_is_held_against_the_action() {
    for (price, is_begun_alone) in [(400, false), (400, true), (4, false), (4, true)] {
        let team = Team::new();
        let id = granted_patch(&team, PRICES, &["diff"]);
        if is_begun_alone {
            team.ok(&format!("action begin raise --proposal {id}"));
            team.write(PRICES, format!("tea,{price}\n"));
            team.run("action finish raise --outcome succeeded");
        } else {
            team.run(&format!(
                "action run raise --proposal {id} -- sh -c 'echo tea,{price} > {PRICES}'"
            ));
        }
        assert_eq!(team.read(PRICES), format!("tea,{price}\n"));
        assert_eq!(is_audit_clean(&team), price == 4, "{price}, {is_begun_alone}");
    }
}

#[test]
fn a_command_runs_only_in_the_folder_that_was_shown() {
    let team = Team::new();
    ["build/a", "src/build/b"].iter().for_each(|path| team.write(path, "x"));
    let id = team.id("propose --action Clean --reason Old -- rm -rf build");
    team.ok(&format!("approval grant {id} --key ../lena"));
    assert_eq!(team.ok(&format!("approval show {id}"))["folder"], ".");
    let ran = team.ok(&format!("-C src action run clean --proposal {id} -- rm -rf build"));
    assert!(ran["remarks"].to_string().contains("in which it was requested"), "{ran}");
    assert_eq!(["build", "src/build"].map(|path| team.path(path).exists()), [false, true]);
}

#[test]
fn every_write_to_a_pass_answers_to_its_lease_and_to_the_policy() {
    let team = Team::new();
    let writes = [
        format!("artifact write {READY_ARTIFACT} --text Mine"),
        "artifact new SP-002 --title Mine --lens notes".to_owned(),
    ];
    team.ok("--as a lease claim SP-002");
    team.ok("--as a lease claim SP-003");
    for line in writes.iter().map(String::as_str).chain([
        "sp start SP-003",
        "item start SP-003",
        "sp assign SP-003 --for b",
    ]) {
        assert_eq!(team.refusal(&format!("--as b {line}")), "3 lease-held", "{line}");
    }
    team.ok(&format!("--as b comment {READY_ARTIFACT} --text Hm"));
    writes.iter().for_each(|line| drop(team.ok(&format!("--as a {line}"))));
    team.ok("policy set --needs-approval artifacts --key ../lena");
    let before = team.read(READY_ARTIFACT);
    for line in writes {
        assert_eq!(team.run(&format!("--as a {}", line.replace("Mine", "More"))).0, 1, "{line}");
    }
    assert_eq!((team.read(READY_ARTIFACT), team.status()), (before, String::new()));
}

#[test]
fn patterns_on_one_line_are_several_and_one_that_fits_nothing_is_pointed_out() {
    let team = Team::new();
    let set = team.ok("policy set --needs-approval 'billing, *.sql' --key ../lena");
    assert_eq!(
        set["remarks"],
        json!(["No file matches “*.sql” at the moment. Check the spelling."])
    );
    for resource in [PRICES, "new.sql"] {
        assert_eq!(
            team.run(&format!("action begin write --resource {resource}")).0,
            1,
            "{resource}"
        );
    }
}

#[test]
fn revoking_a_grant_that_was_used_says_that_the_action_ran() {
    let team = Team::new();
    let id = team.granted();
    team.ok(&format!("action run raise --proposal {id} -- true"));
    let said = team.run(&format!("approval revoke {id} --key ../lena")).1.to_string();
    assert!(said.contains("already") && said.contains("raise"), "{said}");
}
