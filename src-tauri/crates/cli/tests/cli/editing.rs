//! Rewriting texts, and putting cards in order.

use baton_testkit::Sandbox;
use baton_testkit::files::*;

use crate::team::Team;

/// Edits as an editor would: from the text as it was, while `meanwhile` happens.
pub fn edit(team: &Team, target: &str, [old, new]: [&str; 2], meanwhile: impl FnOnce()) -> String {
    let texts = team.ok(&format!("edit {target}"))["texts"].take();
    let base = texts[0]["text"].as_str().unwrap();
    assert!(base.contains(old), "no {old} in {base}");
    team.write("../base.md", base);
    team.write("../new.md", base.replace(old, new));
    meanwhile();
    team.refusal(&format!("edit {target} --file ../new.md --base ../base.md"))
}

#[test]
fn an_edit_is_merged_with_what_an_agent_wrote_meanwhile_unless_they_clash() {
    let team = Team(Sandbox::project());
    team.write(READY, format!("\u{feff}{}", team.read(READY).replace('\n', "\r\n")));
    let before = team.read(READY);
    let agent = || team.replace(READY, "shelf-2", "shelf-two");
    assert_eq!(edit(&team, "SP-002", ["dusty", "clean"], agent), "0 no error");
    assert_eq!(team.read(READY), before.replace("dusty", "clean").replace("shelf-2", "shelf-two"));
    assert_eq!(
        (team.status(), team.git(&["log", "-1", "--format=%s"])),
        (String::new(), "[SP-002] edit: Sort the shelf".to_owned())
    );

    let agent = || team.replace(READY, "clean", "wet");
    assert_eq!(edit(&team, READY, ["clean", "dry"], agent), "3 clash");
    assert!(team.read(READY).contains("is wet"));
}

#[test]
fn an_edit_gets_past_no_protection() {
    let team = Team::new();
    team.write("TOOLS.md", "A secret\n");
    #[cfg(unix)]
    std::os::unix::fs::symlink(
        "../../plans/PLAN-v2.md",
        team.path("artifacts/SP-002/A-02-link.md"),
    )
    .unwrap();
    for (target, refusal) in [
        ("plans/PLAN-v2.md", "1 frozen"),
        ("plans/PLAN-current.md", "1 frozen"),
        ("SP-001", "3 already-closed"),
        ("artifacts/SP-001/A-01-apply-log.md", "3 already-closed"),
        #[cfg(unix)]
        ("artifacts/SP-002/A-02-link.md", "1 frozen"),
        ("TOOLS.md", "1 not-editable"),
        (HANDOFF, "1 not-editable"),
    ] {
        assert_eq!(team.refusal(&format!("edit {target}")), refusal, "{target}");
    }
    assert_eq!(edit(&team, READY, ["in-progress", "done"], || {}), "1 status-edited");
    team.ok("--as robot lease claim SP-002");
    assert_eq!(edit(&team, READY_ARTIFACT, ["Books", "Maps"], || {}), "3 lease-held");
    team.ok("policy set --needs-approval 'stage-plan/**' --key ../lena");
    assert!(edit(&team, PLANNED, ["dusty", "clean"], || {}).starts_with("1 "));
}

#[test]
fn the_brief_follows_the_order_of_the_cards() {
    let team = Team(Sandbox::project());
    team.ok("sp close SP-002");
    for title in ["Label them", "Load the van"] {
        team.ok(&format!("sp new --title '{title}'"));
    }
    let next = || {
        let brief = team.ok("brief")["text"].take();
        let text = brief.as_str().unwrap().split("## Your").nth(1).unwrap();
        text[text.find("SP-").unwrap()..][..6].to_owned()
    };
    team.ok("item edit SP-004 --priority high");
    team.ok("item reorder SP-005 --first");
    assert_eq!(next(), "SP-005");
    team.ok("item reorder SP-005 --after SP-003");
    assert_eq!(next(), "SP-004");
    team.ok("undo");
    assert_eq!(next(), "SP-005");
    team.ok("item reorder SP-003 --before SP-005");
    assert_eq!(
        (next(), team.git(&["ls-files", ".baton/order"]).lines().count()),
        ("SP-003".to_owned(), 1)
    );
    team.ok("item reorder SP-003 --by-priority");
    assert_eq!(next(), "SP-005");
    let refusals = ["SP-005 --first", "SP-005 --after SP-001", "SP-001 --first"];
    assert_eq!(
        refusals.map(|rest| team.refusal(&format!("item reorder {rest}"))),
        ["3 already-so", "1 other-column", "1 already-closed"]
    );
}
