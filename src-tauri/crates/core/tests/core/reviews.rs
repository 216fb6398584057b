use std::collections::BTreeSet;

use baton_core::blockers::{self, NewBlocker};
use baton_core::reviews::{self, NewComment, NewJudgement};
use baton_core::{Mode, documents, overview, stage_plans, undo};
use baton_testkit::Sandbox;
use baton_testkit::files::*;

use crate::{close, columns, findings, open};

const NOTE: &str = "workspace/blockers/agent-inbox/sp-002-was-sent-back.md";

fn card(sandbox: &Sandbox) -> stage_plans::Card {
    stage_plans::show(&open(sandbox), "SP-002").unwrap().card
}

#[test]
fn a_pass_stays_sent_back_until_its_files_change() {
    let sandbox = Sandbox::project();
    stage_plans::send_back(&open(&sandbox), "SP-002", "Recount\nStatus: resolved", Mode::Save)
        .unwrap();
    assert_eq!(
        (columns(&open(&sandbox))[1].as_str(), card(&sandbox).sent_back.as_deref()),
        ("SP-002 InProgress", Some("Recount\nStatus: resolved"))
    );
    assert!(
        blockers::list(&open(&sandbox))[0].is_open
            && sandbox.read(HANDOFF).contains(NOTE)
            && sandbox.status().is_empty()
    );
    assert_eq!(undo::undo(&open(&sandbox), None, Mode::Save).unwrap_err().code, "final");

    sandbox.write(READY_ARTIFACT, sandbox.read(READY_ARTIFACT).replace('\n', "\r\n"));
    assert!(card(&sandbox).sent_back.is_some(), "line ends are no change");
    sandbox.replace(READY_ARTIFACT, "Books", "Recounted books");
    assert_eq!(columns(&open(&sandbox))[1], "SP-002 Review");

    close(&sandbox, "SP-002").unwrap();
    assert!(!blockers::list(&open(&sandbox))[0].is_open && !sandbox.read(HANDOFF).contains(NOTE));
    assert_eq!((findings(&sandbox), sandbox.status()), (vec![], String::new()));
}

#[test]
fn a_review_outlives_a_refused_commit_and_the_next_write_commits_it() {
    let sandbox = Sandbox::project();
    sandbox.hook("pre-commit", "rm \"$0\"; exit 1");
    let error =
        stage_plans::send_back(&open(&sandbox), "SP-002", "Recount", Mode::Save).unwrap_err();
    assert!(error.hint.contains("still counts") && card(&sandbox).sent_back.is_some());

    stage_plans::start(&open(&sandbox), "SP-003", Mode::Save).unwrap();
    assert_eq!(
        sandbox.git(&["log", "-2", "--format=%s"]),
        "[SP-003] start: Pack the boxes\n[record] add: earlier records"
    );
    assert_eq!(sandbox.status(), "");
}

#[test]
fn drawn_rows_are_fresh_and_random() {
    let sandbox = Sandbox::project();
    sandbox.write(
        "artifacts/SP-002/rows.jsonl",
        (1..=40).map(|n| format!("{{\"n\": {n}, \"book_id\": \"J-{n}\"}}\n")).collect::<String>(),
    );
    let project = open(&sandbox);
    let ids = |path, count| {
        reviews::draw(&project, path, count)
            .unwrap()
            .into_iter()
            .map(|row| row.id)
            .collect::<Vec<_>>()
    };
    assert_eq!(ids(READY_ARTIFACT, 1), ["B-23"], "the one row that the author did not quote");
    assert_eq!(ids(READY_ARTIFACT, 9).len(), 4);
    let drawn: BTreeSet<_> = (0..10).flat_map(|_| ids("artifacts/SP-002/rows.jsonl", 3)).collect();
    assert!(drawn.len() > 3 && drawn.iter().all(|id| id.starts_with("J-")));
    assert_eq!(reviews::draw(&project, READY, 3).unwrap_err().code, "no-rows");
}

#[test]
fn a_wrong_row_shows_until_it_is_mended_or_judged_again() {
    let sandbox = Sandbox::project();
    let judge = |item: &str, is_right, seen| {
        let judgement =
            NewJudgement { item: item.into(), seen, is_right, note: Some("It is torn".into()) };
        reviews::judge(&open(&sandbox), READY_ARTIFACT, &judgement, Mode::Save)
            .map(|_| ())
            .map_err(|error| error.code)
    };
    let tally = || (card(&sandbox).spot_checks.right, card(&sandbox).spot_checks.wrong);
    // Every record here has the same time, so only `follows` can order them.
    for (item, is_right) in [("B-23", true), ("B-23", false), ("B-21", false), ("B-21", true)] {
        judge(item, is_right, None).unwrap();
    }
    assert_eq!(tally(), (1, 1));
    let checks = stage_plans::preview_close(&open(&sandbox), "SP-002", None).unwrap().checks;
    assert_eq!(checks[0].text, "Lena Lead found B-23 to be wrong: It is torn");

    sandbox.replace(READY_ARTIFACT, "Books of", "All books of");
    assert_eq!(tally(), (1, 1));
    sandbox.replace(READY_ARTIFACT, "| B-23 | keep", "| B-23 | drop");
    assert_eq!(tally(), (1, 0));
    assert_eq!(
        [judge("B-23", true, Some(vec!["B-23".into(), "keep".into()])), judge("B-99", true, None)],
        [Err("changed"), Err("not-found")]
    );
}

#[test]
fn a_comment_follows_its_passage() {
    let sandbox = Sandbox::project();
    let comment = |quote: &str| {
        reviews::comment(
            &open(&sandbox),
            READY,
            &NewComment { text: "How so?".into(), quote: Some(quote.into()) },
            Mode::Save,
        )
    };
    comment("2 is\ndusty").unwrap();
    assert_eq!(comment("is wet").unwrap_err().code, "not-found");
    let place = || {
        reviews::comments(&open(&sandbox), READY)
            .iter()
            .map(|comment| (comment.line, comment.is_on_earlier_version))
            .collect::<Vec<_>>()
    };
    assert_eq!(place(), [(Some(14), false)]);
    sandbox.replace(READY, "- Shelf", "- First.\n- Shelf");
    assert_eq!(place(), [(Some(15), true)]);
    sandbox.replace(READY, "dusty", "clean");
    assert_eq!(place(), [(None, true)]);
}

#[test]
fn criteria_stay_met_until_their_words_change() {
    let sandbox = Sandbox::project();
    let mark = |target, is_met| reviews::mark(&open(&sandbox), target, is_met, &None, Mode::Save);
    let met = || {
        let overview = overview::overview(&open(&sandbox));
        (overview.stages[0].met.is_some(), overview.goal_met.is_some())
    };
    let saved = mark("S-01", true).unwrap().saved;
    assert_eq!(
        (saved.subject.as_str(), saved.remarks[0].as_str(), met()),
        (
            "[PLAN-v2] met: S-01 Sort",
            "These stage-plans are still open: SP-002, SP-003.",
            (true, false)
        )
    );
    mark("goal", true).unwrap();
    mark("goal", false).unwrap();
    assert_eq!(met(), (true, false));
    mark("goal", true).unwrap();

    sandbox.write("plans/PLAN-v3.md", sandbox.read("plans/PLAN-v2.md").replace("95%", "99%"));
    sandbox.remove("plans/PLAN-current.md");
    assert_eq!(met(), (true, false));
    assert_eq!(
        [mark("S-01", true), mark("S-07", true)].map(|outcome| outcome.unwrap_err().code),
        ["already-marked", "not-found"]
    );
}

#[test]
fn a_question_is_raised_and_answered_once() {
    let sandbox = Sandbox::project();
    let new = NewBlocker {
        title: "Keep atlases?".into(),
        text: Some("They are big.".into()),
        blocks: vec!["2".into()],
        ..NewBlocker::default()
    };
    let paths = [(); 2].map(|()| blockers::raise(&open(&sandbox), &new, Mode::Save).unwrap().path);
    assert_eq!(
        paths,
        [
            "workspace/blockers/domain/keep-atlases.md",
            "workspace/blockers/domain/keep-atlases-2.md"
        ]
    );
    assert_eq!(
        (card(&sandbox).questions.len(), sandbox.last_commit()),
        (2, format!("[blocker] domain: Keep atlases?\n{HANDOFF}\n{}", paths[1]))
    );

    blockers::answer(&open(&sandbox), "keep-atlases", "Yes.\n\n- All of them", Mode::Save).unwrap();
    let text = sandbox.read(&paths[0]);
    assert!(
        text.contains("**Status:** resolved\n**Answered-by:** Lena Lead\n")
            && text
                .ends_with("They are big.\n\n## Answer\n\n```text\nYes.\n\n- All of them\n```\n"),
        "{text}"
    );
    assert_eq!((card(&sandbox).questions.len(), findings(&sandbox)), (1, vec![]));
    assert_eq!(
        blockers::answer(&open(&sandbox), &paths[0], "No", Mode::Save).unwrap_err().code,
        "already-answered"
    );
}

#[test]
fn an_artifact_shows_its_earlier_versions_and_the_totals_before_it() {
    let sandbox = Sandbox::project();
    sandbox.replace(READY_ARTIFACT, "| B-23 | keep", "| B-23 | drop");
    sandbox.replace(
        READY,
        "## Outputs",
        "## Inputs\n\n- `artifacts/SP-001/A-01-apply-log.md`\n\n## Outputs",
    );
    sandbox.commit_all("Rework");
    sandbox.replace(READY_ARTIFACT, "Books", "Tomes");
    let project = open(&sandbox);
    let changes =
        documents::revisions(&project, READY_ARTIFACT).unwrap().into_iter().map(|revision| {
            let blocks = documents::revision(&project, READY_ARTIFACT, revision.commit.as_deref())
                .unwrap()
                .blocks;
            format!(
                "{}: {}",
                revision.subject,
                baton_core::formats::markdown::text_of_blocks(&blocks)
            )
        });
    assert_eq!(
        changes.take(2).collect::<Vec<_>>(),
        [
            "Not committed yet: A-01 — BooksTomes of shelf 2",
            "Rework: Result\nID Bucket\nB-23 keepdrop"
        ]
    );
    let (id, link) = documents::view(&project, READY_ARTIFACT).unwrap().earlier.remove(0);
    assert_eq!((id.number, link.verify.unwrap().total), (1, Some(4)));
}
