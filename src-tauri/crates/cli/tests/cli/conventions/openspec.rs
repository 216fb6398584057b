//! OpenSpec's changes, with the real tool as the judge of every archive.

use baton_testkit::Sandbox;
use baton_testkit::planners::{CHANGE, DELTA, PAYMENTS};
use serde_json::json;

use super::{board, findings, tool};
use crate::contract::assert_holds;
use crate::team::Team;

fn shop() -> Team {
    Team(Sandbox::repository().with_openspec())
}

/// Archives a change with Baton, then with OpenSpec from the same start. Says whether they did.
fn archive_both_ways(team: &Team, name: &str) -> bool {
    let start = team.head();
    let mut close = team.baton(&format!("item close {name} --force --reason 'For the comparison'"));
    let is_closed = close.env_remove("BATON_NOW").output().unwrap().status.success();
    assert_eq!((team.status(), team.head() != start), (String::new(), is_closed), "{name}");
    assert_eq!(team.path(&format!("openspec/changes/{name}")).exists(), !is_closed, "{name}");
    let ours = team.git(&["rev-parse", "HEAD:openspec"]);
    team.git(&["reset", "--quiet", "--hard", &start]);

    let said = tool(team, "openspec", &format!("archive {name} --yes")).output().unwrap();
    team.git(&["add", "--all"]);
    let theirs = team.git(&["write-tree", "--prefix=openspec"]);
    assert_eq!(team.git(&["diff", &ours, &theirs]), "", "{name}: {said:?}");
    team.git(&["reset", "--quiet", "--hard", &start]);
    is_closed
}

#[test]
fn a_change_shows_its_deltas_and_its_close_merges_and_moves_it_in_one_commit() {
    let team = shop();
    assert_eq!(board(&team), ["2026-03-01-add-cards done 1/1", "add-refunds review 2/2"]);
    let changed = json!({
        "name": "Card payment",
        "change": "changed",
        "text": [{}, { "text": "500", "mark": "removed" }, { "text": "900", "mark": "added" }, {}],
        "scenarios": [{ "id": "Accepted card", "change": "changed" }],
    });
    let requirements =
        json!([{ "change": "added" }, changed, { "name": "Cheques", "change": "removed" }]);
    assert_holds(
        &team.ok("item show add-refunds"),
        &json!({ "title": "Refund returned orders", "deltas": [{ "requirements": requirements }] }),
    );

    team.write(&format!("{CHANGE}/notes/draft.txt"), "Not committed");
    std::fs::create_dir(team.path(&format!("{CHANGE}/empty"))).unwrap();
    let (start, spec) = (team.head(), team.read(PAYMENTS));
    team.ok("item close add-refunds --dry-run");
    assert_holds(
        &team.ok("item close add-refunds"),
        &json!({ "key": "openspec:add-refunds", "column": "done" }),
    );
    assert_eq!((team.git(&["rev-parse", "HEAD^"]), team.status()), (start, String::new()));
    assert!(team.read(PAYMENTS).contains("900 euros") && !team.path(CHANGE).exists());
    assert_eq!(team.ok("item show add-refunds")["is_unreviewed"], false);
    assert_eq!(
        team.ok("spec diff openspec/specs/payments/spec.md")["requirements"]
            .as_array()
            .unwrap()
            .len(),
        3
    );

    team.ok("undo");
    assert_eq!(
        (team.read(PAYMENTS), team.read(&format!("{CHANGE}/notes/draft.txt"))),
        (spec, "Not committed".to_owned())
    );
    assert_eq!(board(&team), ["2026-03-01-add-cards done 1/1", "add-refunds review 2/2"]);
}

#[test]
fn a_change_that_would_drop_a_scenario_is_a_finding_and_no_reason_closes_it() {
    let team = shop();
    team.replace(DELTA, "Scenario: Accepted card", "Scenario: Good card");
    team.commit_all("Rename the scenario");
    assert_eq!(findings(&team.run("check").1), ["change-unarchivable 10"]);
    let (head, (code, answer)) =
        (team.head(), team.run("item close add-refunds --force --reason 'It is urgent'"));
    assert!(code == 1 && answer.to_string().contains("“Accepted card”"), "{answer}");
    assert_eq!((team.head(), team.status()), (head, String::new()));
}

#[test]
fn any_mark_but_x_is_open_and_can_be_ticked() {
    let team = shop();
    team.write(
        &format!("{CHANGE}/tasks.md"),
        "- [~] 1.1 Half\n+ [] 1.2 Bare\n- [A](b)\n```\n1) [ ] 1.3 Fenced\n```\n",
    );
    assert_eq!(board(&team)[1], "add-refunds up-next 0/3");
    assert_eq!(team.ok("item start add-refunds")["column"], "in-progress");
    for name in ["1.1", "1.2", "1.3"] {
        team.ok(&format!("item tick add-refunds --box {name}"));
    }
    assert_eq!(board(&team)[1], "add-refunds review 3/3");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a tool from npm")]
fn openspec_itself_gives_the_same_verdict_and_the_same_files() {
    const REMOVE_ALL: &str =
        "## REMOVED Requirements\n### Requirement: Cheques\n### Requirement: Card payment\n";
    let team = shop();
    let (start, delta) = (team.head(), team.read(DELTA));
    let added = delta.split("## MODIFIED").next().unwrap();
    let rename = "## RENAMED Requirements\n- FROM: `### Requirement: Cheques`\n- TO: `### Requirement: Paper`\n";
    let cases: [(&[(&str, &str)], bool); 12] = [
        (&[], true),
        (&[("specs/returns/spec.md", added)], true),
        (&[("specs/payments/spec.md", rename)], true),
        (&[("specs/payments/spec.md", &delta.replace('\n', "\r\n"))], true),
        (
            &[
                ("specs/payments/spec.md", REMOVE_ALL),
                (".openspec.yaml", "schema: spec-driven\nretire_capabilities: true\n"),
            ],
            true,
        ),
        (&[("specs/payments/spec.md", REMOVE_ALL)], false),
        (
            &[(
                "specs/payments/spec.md",
                &delta.replace("Requirement: Card payment", "Requirement: card payment"),
            )],
            false,
        ),
        (
            &[(
                "specs/payments/spec.md",
                &added.replace("Requirement: Refunds", "Requirement: Cheques"),
            )],
            false,
        ),
        (&[("specs/payments/spec.md", added.split("####").next().unwrap())], false),
        (&[("specs/returns/spec.md", &delta)], false),
        (&[("specs/spec.md", added)], false),
        (&[(".openspec.yaml", "schema: spec-driven\nskip_specs: true\n")], false),
    ];
    for (files, is_archived) in cases {
        files.iter().for_each(|(name, text)| team.write(&format!("{CHANGE}/{name}"), text));
        team.write("case", format!("{files:?}"));
        team.commit_all("Vary the change");
        assert_eq!(archive_both_ways(&team, "add-refunds"), is_archived, "{files:?}");
        team.git(&["reset", "--quiet", "--hard", &start]);
    }
}

#[test]
#[ignore = "needs BATON_CORPUS"]
fn every_change_in_the_corpus_is_archived_or_refused_as_by_openspec_itself() {
    let team = Team(Sandbox::repository());
    let source = format!("{}/openspec/OpenSpec/openspec", std::env::var("BATON_CORPUS").unwrap());
    assert!(
        team.command("cp")
            .args(["-r", "--no-preserve=mode", &source, "."])
            .status()
            .unwrap()
            .success()
    );
    team.commit_all("Begin");
    let items = team.ok("item list")["items"].take();
    let active = items.as_array().unwrap().iter().filter(|item| item["is_finished"] == false);
    let verdicts =
        Vec::from_iter(active.map(|item| archive_both_ways(&team, item["id"].as_str().unwrap())));
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}
