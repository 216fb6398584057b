//! What a screen says has to be what is so.

use baton_core::formats::diff::Change;
use baton_core::formats::markdown::Content;
use baton_core::memory::{current_task, notes, passages};
use baton_core::plans::{self, Source};
use baton_core::reviews::{self, NewComment, NewJudgement};
use baton_core::steps::{self, State};
use baton_core::{Mode, Page, approvals, inbox, items, search, stage_plans, tasks, timeline, undo};
use baton_testkit::Sandbox;
use baton_testkit::files::*;
use serde_json::json;

use crate::open;

const SORT: &str = "### S-01 — Sort\n**Exit criteria:** Every book has a bucket.\n";
const PACK: &str = "### S-02 — Pack\n**Goal:** Fill the boxes.\n";

fn comment(sandbox: &Sandbox, text: &str) {
    let new = NewComment { text: text.into(), quote: Some("Books of shelf 2".into()) };
    reviews::comment(&open(sandbox), READY_ARTIFACT, &new, Mode::Save).unwrap();
}

fn draft_with(sandbox: &Sandbox, stages: &str) -> String {
    let text = plans::draft(&open(sandbox)).unwrap().text;
    format!("{}## Stages\n\n{stages}", text.split_once("## Stages").unwrap().0)
}

fn freeze(sandbox: &Sandbox, stages: &str) -> baton_core::Result<()> {
    let source = Source::Text { text: draft_with(sandbox, stages), base: None };
    plans::bump(&open(sandbox), &source, "Stages", Mode::Save).map(drop)
}

#[test]
fn a_comment_on_an_artifact_shows_on_its_card_and_in_the_timeline() {
    let sandbox = Sandbox::project();
    comment(&sandbox, "Which shelf?");
    let project = open(&sandbox);
    let badges = |id| items::card(&project, id).unwrap().badges.into_iter().map(|badge| badge.text);
    assert!(badges("SP-002").any(|text| text == "1 comment"));
    assert!(!badges("SP-003").any(|text| text.contains("comment")));
    assert_eq!(items::show(&project, "SP-002").unwrap().comments[0].text, "Which shelf?");

    let events = timeline::events(&project, &timeline::Filter::default(), Page::ALL).unwrap();
    assert_eq!(
        timeline::words_in(&project, &events[0].paths)[0].fields,
        [("File", READY_ARTIFACT), ("Passage", "Books of shelf 2"), ("Text", "Which shelf?")]
            .map(|(label, text)| (label, text.to_owned()))
    );
}

#[test]
fn a_stage_without_a_number_of_its_own_is_not_frozen() {
    let sandbox = Sandbox::project();
    for (stage, message) in [
        ("### S-02 — Label\n", "“Pack” and “Label” are both numbered S-02"),
        ("### S-2: Label\n", "“Pack” and “Label” are both numbered S-02"),
        ("### S-02.1 — Label\n", "are both numbered S-02"),
        ("### Label\nEach box.\n", "The stage “Label” has no number"),
        ("### S-?? — Label\n", "has no number"),
        ("## Later\n\n### Label\n**Exit criteria:** All.\n", "The stage “Label” has no number"),
    ] {
        let error = freeze(&sandbox, &format!("{SORT}\n{PACK}\n{stage}")).unwrap_err();
        assert!(error.message.contains(message) && error.hint.contains("S-03"), "{stage}: {error}");
    }
    let harmless = "#### Details\n**Exit criteria:** Taped.\n\n## Risks\n\n### Rain\nIt is wet.\n";
    freeze(&sandbox, &format!("{SORT}\n{PACK}\n{harmless}")).unwrap();
}

#[test]
fn swapped_stages_are_moved() {
    let sandbox = Sandbox::project();
    let changes = |stages: String| {
        let diff = plans::preview(&open(&sandbox), &draft_with(&sandbox, &stages), "").unwrap();
        Vec::from_iter(diff.stages.into_iter().map(|stage| stage.change))
    };
    assert_eq!(changes(format!("{PACK}\n{SORT}")), [Change::Moved, Change::Moved]);
    assert_eq!(
        changes(format!("### S-03 — Dust\n\n{SORT}\n{PACK}")),
        [Change::Added, Change::Same, Change::Same]
    );
    freeze(&sandbox, &format!("{PACK}\n{SORT}")).unwrap();
}

#[test]
fn a_card_follows_its_stage_to_a_new_number_and_name() {
    let sandbox = Sandbox::project();
    let renamed = SORT.replace("S-01 — Sort", "S-03 — Divide");
    freeze(&sandbox, &format!("### S-01 — Dust\n\n{PACK}\n{renamed}")).unwrap();
    let card = stage_plans::show(&open(&sandbox), "SP-002").unwrap().card;
    assert_eq!(
        (card.stage.unwrap().to_string(), card.stage_title.unwrap()),
        ("S-03".to_owned(), "Divide".to_owned())
    );
}

#[test]
fn each_row_with_the_same_id_has_its_own_verdict_which_can_be_corrected() {
    const TABLE: &str = "artifacts/SP-002/clients.csv";
    let sandbox = Sandbox::project();
    sandbox.write(TABLE, "id,city\nAcme,Oslo\nAcme,Bern\nAcme,Bern\n");
    let judge = |item: &str, seen, is_right| {
        let new = NewJudgement { item: item.into(), seen, is_right, note: None };
        reviews::judge(&open(&sandbox), TABLE, &new, Mode::Save).map(drop)
    };
    let verdicts = || {
        let all = stage_plans::show(&open(&sandbox), "SP-002").unwrap().judgements;
        let mut all = Vec::from_iter(all.into_iter().map(|one| (one.line, one.is_right)));
        all.sort_unstable();
        all
    };
    for _ in 0..3 {
        let row = reviews::draw(&open(&sandbox), TABLE, 1).unwrap().remove(0);
        judge(&row.id, Some(row.cells.into_iter().map(|(_, value)| value).collect()), true)
            .unwrap();
    }
    assert_eq!(verdicts(), [(2, true), (3, true), (4, true)]);
    assert_eq!(judge("Acme", None, false).unwrap_err().code, "ambiguous");
    judge("line 3", None, false).unwrap();
    assert_eq!(verdicts(), [(2, true), (3, false), (4, true)]);
}

#[test]
fn search_finds_comments_tasks_and_short_ids() {
    let sandbox = Sandbox::project();
    comment(&sandbox, "Mind the zebra");
    let project = open(&sandbox);
    let update =
        current_task::Update { title: Some("Feed the okapi".into()), ..Default::default() };
    current_task::set(&project, &update, Mode::Save).unwrap();
    let task = json!({ "objective": "Wash the llama", "requester": "", "scope": [], "constraints": [],
        "stop": { "on_failed_verification": true } });
    tasks::open(&project, &serde_json::from_value(task).unwrap(), None, Mode::Save).unwrap();
    for (query, title) in [
        ("ZEBRA", "Comment on Books of shelf 2"),
        ("okapi", "Current task: Feed the okapi"),
        ("llama", "Task: Wash the llama"),
        ("SP-3", "Pack the boxes"),
        ("sp3 boxes", "Pack the boxes"),
    ] {
        assert_eq!(search::search(&project, query, 5).results[0].title, title, "{query}");
    }
}

#[test]
fn an_approved_step_that_is_rewritten_waits_again() {
    const STEP: &str = "artifacts/design.md";
    let sandbox = Sandbox::repository();
    sandbox.write(
        STEP,
        "# Design\n\nUse glue.\n\n- [ ] Try it\n\n## Approval\n\n- [ ] Ready to proceed\n",
    );
    sandbox.write(
        ".baton/config.json",
        json!({ "gates": { "build": [format!("{STEP}: approved")] } }).to_string(),
    );
    sandbox.commit_all("Design");
    let approve = || steps::decide(&open(&sandbox), STEP, true, &None, None, Mode::Save).unwrap();
    let holds = || {
        let project = open(&sandbox);
        let passed = steps::gate(&project, "build").unwrap().passed;
        assert_eq!(approvals::queue(&project).unwrap().is_empty(), passed);
        assert_eq!(steps::workflow(&project)[0].state == State::Stale, !passed);
        passed
    };
    approve();
    steps::tick(&open(&sandbox), STEP, 5, true, None, Mode::Save).unwrap();
    assert!(holds());
    sandbox.replace(STEP, "glue", "nails");
    assert!(!holds());
    sandbox.commit_all("[step] approve: Design");
    assert!(!holds());
    approve();
    assert!(holds());
    undo::undo(&open(&sandbox), None, Mode::Save).unwrap();
    assert!(!holds());
    sandbox.replace(STEP, "nails", "glue");
    assert!(holds());
}

#[test]
fn a_note_is_shown_as_prose_and_promoted_only_once() {
    const TYPED: &str = "2. Ask *Kim*\n> 100 EUR";
    let sandbox = Sandbox::project();
    let project = open(&sandbox);
    let path = notes::add(&project, TYPED, Mode::Save).unwrap().path;
    let passage = passages::list(&project, &path).unwrap().passages.pop().unwrap();
    let blocks = [passage.block];
    assert!(baton_core::formats::markdown::descendants(&blocks).iter().any(|block| {
        matches!(block.content, Content::Paragraph { .. }) && block.text() == TYPED
    }));

    let chosen = passages::Chosen { path, lines: vec![passage.line], ..Default::default() };
    let promote = || passages::promote(&project, &chosen, &None, Mode::Save);
    promote().unwrap();
    assert_eq!(promote().unwrap_err().code, "already-so");
    assert_eq!(sandbox.read("MEMORY.md").matches("Kim").count(), 1);
}

#[test]
fn a_deadline_and_a_name_are_explained_before_they_are_saved() {
    let sandbox = Sandbox::project();
    let project = open(&sandbox);
    assert!(tasks::explain_deadline(&project, "30 June").unwrap().contains("2026-0"));
    assert!(
        tasks::explain_deadline(&project, "2026-05-01").unwrap_err().message.contains("has passed")
    );

    sandbox.write(".ailang/state/messages/builder/m1.pending.json", r#"{"message": "Hello"}"#);
    let project = open(&sandbox);
    let explain = |name| inbox::explain_recipient(&project, name).unwrap();
    assert_eq!(inbox::agents(&project), ["builder"]);
    assert_eq!(
        [explain("builder"), explain("Builder")],
        ["", "The message will be sent to the inbox of builder."]
    );
    assert!(explain("lead").starts_with("No one called lead"));
}

#[test]
fn the_close_dialog_warns_of_a_file_that_cannot_be_pushed() {
    let sandbox = Sandbox::project();
    let file = std::fs::File::create(sandbox.path("artifacts/SP-002/scan.bin")).unwrap();
    file.set_len(110 << 20).unwrap();
    let preview = stage_plans::preview_close(&open(&sandbox), "SP-002", None).unwrap();
    assert!(preview.needs_reason && preview.checks[0].text.contains("scan.bin is 110 MiB"));
}
