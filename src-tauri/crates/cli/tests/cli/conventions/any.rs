//! What holds for the items of every convention, in one repository that has them all.

use baton_testkit::{Sandbox, planners};
use serde_json::json;

use super::{backlog_md, board, spec_kit, task_master};
use crate::contract::assert_holds;
use crate::saved_as::FORMS;
use crate::team::{Team, ended};

/// One of each that is ready for review, with its file.
const READY: [(&str, &str); 6] = [
    ("spec-kit:001-cards", "specs/001-cards/tasks.md"),
    ("backlog-md:TASK-1", backlog_md::FIRST),
    ("task-master:login/2", task_master::FILE),
    ("kiro:gift-cards", planners::KIRO_TASKS),
    ("gsd:2", planners::REPORT),
    ("openspec:add-refunds", planners::PAYMENTS),
];

fn mixed() -> Team {
    let team = Team(Sandbox::project().with_openspec().with_gsd().with_kiro().with_beads());
    team.write(READY[3].1, team.read(READY[3].1).replace("[ ] ", "[x] ").replace("[-]", "[x]"));
    team.replace(READY[4].1, "human_needed", "passed");
    team.write("specs/001-cards/spec.md", spec_kit::SPEC);
    team.write(READY[0].1, spec_kit::TASKS.replace("[ ] T002", "[x] T002"));
    team.write(READY[1].1, backlog_md::task("TASK-1", "In Progress", "", "xx"));
    team.write(READY[2].1, format!("{:#}\n", task_master::tags()));
    team.commit_all("Work in every way");
    team
}

#[test]
fn one_repository_holds_them_all() {
    let team = mixed();
    let total = |name| team.ok(&format!("item list --convention {name}"))["total"].take();
    assert_eq!(["stage-pass", "spec-kit", "backlog-md", "task-master"].map(total), [3, 1, 1, 5]);
    assert_eq!(team.ok("status")["counts"]["review"], 7);
    assert_eq!(team.ok("sp list")["stage_plans"].as_array().unwrap().len(), 3);
    assert_eq!(team.status(), "");
}

#[test]
fn a_review_reaches_the_agent_the_timeline_and_the_report() {
    let note = "2. Not \"yet\": *see* <b>this</b>";
    for (key, _) in READY {
        let team = mixed();
        let waiting = team.start(&format!("item wait {key}"));
        team.ok(&format!("item comment {key} --text 'Mind the rounding'"));
        team.ok(&format!("item send-back {key} --note '{note}'"));
        assert_holds(&ended(waiting).1, &json!({ "column": "in-progress", "note": note }));
        let brief = team.ok(&format!("brief --item {key}"))["text"].take();
        assert!(brief.as_str().unwrap().contains("Mind the rounding"), "{brief}");

        assert!(brief.as_str().unwrap().contains("baton item hand-in"), "{brief}");
        assert_eq!(
            team.ok(&format!("item hand-in {key} --note Mended"))["column"].as_str(),
            Some("review")
        );

        team.ok(&format!("item close {key}"));
        assert_holds(
            &team.ok("timeline")["events"][0],
            &json!({ "kind": "close", "item": { "key": key } }),
        );
        team.ok("export --format md --out ../report.md");
        let title = team.ok(&format!("item show {key}"))["title"].take();
        let report = std::fs::read_to_string(team.beside("report.md")).unwrap();
        assert!(report.contains(title.as_str().unwrap()), "{report}");
    }
}

#[test]
fn any_card_can_be_edited_to_the_letter_and_the_edit_undone() {
    let (team, title) = (mixed(), "=2: \"Café\" *and* <b>#tea</b>");
    let fields = |key: &str| {
        ["title", "priority", "due", "owner"]
            .map(|name| team.ok(&format!("item show {key}"))[name].take())
    };
    for key in READY.map(|(key, _)| key).into_iter().chain(["SP-003", "sh-a1"]) {
        let before = fields(key);
        team.ok(&format!(
            "item edit {key} --title '{title}' --priority Low --due 2027-04-03 --owner @Ada"
        ));
        assert_eq!(fields(key), [title, "low", "2027-04-03", "Ada"], "{key}");
        team.ok(&format!("item edit {key} --priority none --due none --owner ''"));
        assert_eq!(fields(key), [json!(title), json!(null), json!(null), json!(null)], "{key}");
        (0..2).for_each(|_| drop(team.ok("undo")));
        assert_eq!((fields(key), team.status()), (before, String::new()), "{key}");
    }
    let refusals = ["SP-003 --due 03/04/2027", "SP-003 --priority soon", "SP-001 --title Later"]
        .map(|rest| team.refusal(&format!("item edit {rest}")));
    assert_eq!(refusals, ["2 bad-date", "2 bad-priority", "3 already-closed"]);

    team.ok(&format!("item edit 001-cards --title '{title}'"));
    team.ok("item list --convention spec-kit --csv ../items.csv");
    assert!(
        team.read("../items.csv")
            .contains("\r\n001-cards,\"'=2: \"\"Café\"\" *and* <b>#tea</b>\",Ready for review,")
    );
    // What its author writes afterwards goes before Baton's note.
    team.write("specs/001-cards/spec.md", "# Vouchers\n");
    assert_eq!(fields("001-cards")[0], "Vouchers");
}

#[test]
fn any_card_can_be_cancelled_and_reopened_and_a_closed_one_goes_back_with_the_reason() {
    let team = mixed();
    for (key, _) in READY {
        team.ok(&format!("item cancel {key} --reason 'Not wanted'"));
        assert_holds(
            &team.ok(&format!("item show {key}")),
            &json!({ "column": "superseded", "status_note": "Not wanted" }),
        );
        assert_eq!(
            team.ok(&format!("item edit {key} --title Corrected"))["column"],
            "superseded",
            "{key}"
        );
        team.ok(&format!("item reopen {key} --reason Wanted"));
        team.ok(&format!("item edit {key} --title Again"));
        assert_eq!(team.ok(&format!("item wait {key} --timeout 5s"))["note"], "Wanted", "{key}");
        team.ok(&format!("item close {key}"));
        let reopened = team.run(&format!("item reopen {key} --reason 'One more thing'"));
        match key.starts_with("openspec") {
            true => assert_eq!(reopened.1["error"]["code"], "already-closed"),
            false => assert_holds(
                &team.ok(&format!("item wait {key}")),
                &json!({ "column": "in-progress", "note": "One more thing" }),
            ),
        }
    }
    assert_eq!(team.refusal("item cancel SP-003 --reason Late"), "1 not-cancellable");
}

#[test]
fn the_brief_follows_priority_and_then_the_due_date() {
    let task = |id| format!("---\nid: {id}\ntitle: Work\nstatus: To Do\n---\n");
    let team = super::project(&[
        ("backlog/config.yml", "project_name: Shop\n"),
        (backlog_md::FIRST, &task("TASK-1")),
        ("backlog/tasks/task-2 - B.md", &task("TASK-2")),
        ("backlog/tasks/task-3 - C.md", &task("TASK-3")),
    ]);
    for (id, flag) in [("TASK-2", "--due 2027-01-01"), ("TASK-3", "--priority high")] {
        team.ok(&format!("item edit {id} {flag}"));
        assert!(
            team.ok("brief")["text"].to_string().contains(&format!("item start backlog-md:{id}"))
        );
    }
}

#[test]
fn questions_leases_and_sign_offs_attach_to_any_item() {
    let team = mixed();
    team.ok("approver new-key ../lena");
    team.ok("approver add --name Lena --key ../lena");
    team.ok("policy set --needs-sign-off true --key ../lena");
    for (key, _) in READY {
        team.ok(&format!("blocker raise --title 'Which currency?' --blocks {key}"));
        let fence = team.ok(&format!("--as robot lease claim {key}"))["fence"].take();
        let expected = json!({ "questions": [{ "title": "Which currency?" }], "lease": { "holder": "robot" } });
        assert_holds(&team.ok(&format!("item show {key}")), &expected);
        assert_eq!(team.run(&format!("--as other item close {key}")).0, 3);
        let close = format!("--as robot item close {key} --fence {fence}");
        assert_eq!(team.run(&close).0, 1);
        team.ok(&format!("item sign-off {key} --key ../lena"));
        assert_eq!(team.ok(&close)["column"], "done");
    }
}

#[test]
fn a_file_reads_alike_however_it_is_saved_and_keeps_its_form() {
    let clean = mixed();
    let before = board(&clean);
    READY.iter().for_each(|(key, _)| drop(clean.ok(&format!("item close {key}"))));
    for form in FORMS {
        let team = mixed();
        READY.iter().for_each(|(_, path)| team.write(path, form(&team.read(path))));
        team.commit_all("Save");
        assert_eq!(board(&team), before);
        for (key, path) in READY {
            team.ok(&format!("item close {key}"));
            let mut written = std::fs::read(team.path(path)).unwrap();
            // OpenSpec ends every spec that it writes with a line break.
            written.pop_if(|_| path == planners::PAYMENTS && form("\n").is_empty());
            assert_eq!(written, form(&clean.read(path)), "{path}");
        }
    }
}

#[test]
fn damage_anywhere_in_a_file_costs_no_other_item_and_any_move_can_be_undone() {
    let (team, mut dice) = (mixed(), fastrand::Rng::with_seed(15));
    let scraps =
        ["", "\"", ":", "\n", "[", "}", "---\n", "```\n", "é", "\r", "- [ ] ", "\0", "null"];
    let moves =
        ["close --force --reason Anyway", "send-back --note Again", "tick --line 10 --untick"];
    let mut made = 0;
    for round in 0..36 {
        let (key, path) = READY[round % READY.len()];
        let (clean, mut text) = (team.read(path), team.read(path));
        let from = dice.usize(..text.len());
        text.replace_range(
            from..(from + dice.usize(..6)).min(text.len()),
            dice.choice(scraps).unwrap(),
        );
        team.write(path, &text);
        team.commit_all("Damage");
        let items = team.ok("item list")["items"].take();
        let is_listed = |key| items.as_array().unwrap().iter().any(|item| item["key"] == key);
        assert!(READY.iter().all(|(other, _)| *other == key || is_listed(*other)), "{text}");
        if team.run(&format!("item {} {key}", dice.choice(moves).unwrap())).0 == 0 {
            team.ok("undo");
            made += 1;
        }
        assert_eq!((team.read(path), team.status()), (text, String::new()));
        team.write(path, clean);
    }
    assert!(made >= 8, "only {made} moves were made");
}
