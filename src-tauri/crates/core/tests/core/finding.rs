//! Search, links, the timeline and the board's filters.

use baton_core::Page;
use baton_core::board::{self, Filter};
use baton_core::timeline::{self, EventKind};
use baton_core::{Mode, Project, mentions, search, stage_plans};
use baton_testkit::Sandbox;
use baton_testkit::files::*;

use crate::{close, environment, findings, open};

fn found(project: &Project, query: &str) -> Vec<String> {
    search::search(project, query, 9)
        .results
        .into_iter()
        .map(|hit| format!("{}:{}", hit.path, hit.line))
        .collect()
}

#[test]
fn search_ignores_case_accents_and_script_with_or_without_a_cache() {
    let sandbox = Sandbox::project();
    sandbox.replace(
        READY,
        "is dusty",
        "holds Ёлка, Straße, cafe\u{301}, 合同管理, ＡＢＣ and 50%_off \"q\"",
    );
    sandbox.write("artifacts/SP-001/rows.csv", b"id,name\nR-7,Zo\xEB\n");
    sandbox.write("workspace/raw/secret.md", "strasse");
    let uncached = Project::open(
        &sandbox.root,
        baton_core::Environment { folders: Default::default(), ..environment(&sandbox) },
    )
    .unwrap();
    for project in [open(&sandbox), open(&sandbox), uncached] {
        for query in
            ["елка", "STRASSE", "café", "cafe", "合同", "同", "abc ёлка", "50%_off", "\"q\""]
        {
            assert_eq!(found(&project, query), [format!("{READY}:14")], "{query}");
        }
        assert_eq!(found(&project, "zoe"), ["artifacts/SP-001/rows.csv:2"]);
        assert_eq!(
            [found(&project, "%%"), found(&project, " "), found(&project, "елка zoe")],
            [[""; 0]; 3]
        );
        assert_eq!(found(&project, "SP-003")[0], format!("{PLANNED}:1"));
    }
    sandbox.git(&["checkout", "--quiet", "--", READY]);
    assert_eq!(found(&open(&sandbox), "елка"), [""; 0]);
}

#[test]
fn search_tells_words_apart_by_a_mark_that_is_no_accent() {
    let sandbox = Sandbox::project();
    sandbox.write("artifacts/SP-001/one.txt", "काम ज़रा ガス かぎ ป่า");
    sandbox.write("artifacts/SP-001/two.txt", "कम カス かき ปู");
    let project = open(&sandbox);
    for query in ["काम", "\u{93E}", "जरा", "ガス", "ｶﾞｽ", "ป่า"] {
        assert_eq!(found(&project, query), ["artifacts/SP-001/one.txt:1"], "{query}");
    }
    for query in ["कम", "カ", "かき", "ปู"] {
        assert_eq!(found(&project, query), ["artifacts/SP-001/two.txt:1"], "{query}");
    }
}

#[test]
fn an_id_leads_to_its_file_and_back() {
    let sandbox = Sandbox::project();
    sandbox.replace(PLANNED, "is dusty", "follows SP-001");
    let project = open(&sandbox);
    let path =
        |id, from| mentions::resolve(&project, id, from).map(|target| (target.path, target.line));
    assert_eq!(path("A-01", Some(READY)), Some((READY_ARTIFACT.into(), None)));
    assert_eq!(path("SP-002/A-01", None), Some((READY_ARTIFACT.into(), None)));
    assert_eq!(path("S-02", Some(READY)), Some(("plans/PLAN-v2.md".into(), Some(15))));
    assert_eq!(
        [path("A-01", None), path("SP-077", None), path("S-02", Some("plans/PLAN-v1.md"))],
        [None, None, None]
    );
    assert_eq!(
        mentions::resolve(&project, "SP-002", None).unwrap().detail.unwrap(),
        "Ready for review · 4 items, recounted"
    );
    let backlinks = mentions::backlinks(&project, "stage-plan/SP-001-count-the-shelf.md");
    assert_eq!(backlinks.into_iter().map(|target| target.path).collect::<Vec<_>>(), [PLANNED]);
}

#[test]
fn the_timeline_tells_the_story_in_any_kind_of_repository() {
    let knows_reftable = Sandbox::empty()
        .command("git")
        .args(["init", "--quiet", "--ref-format=reftable", "probe"])
        .output()
        .unwrap()
        .status
        .success();
    let kinds = [&[][..], &["--object-format=sha256"], &["--ref-format=reftable"]];
    for flags in &kinds[..if knows_reftable { 3 } else { 2 }] {
        let sandbox = Sandbox::repository_with(flags).with_project();
        stage_plans::create(
            &open(&sandbox),
            &stage_plans::NewStagePlan { title: "More".into(), ..Default::default() },
            Mode::Save,
        )
        .unwrap();
        close(&sandbox, "SP-002").unwrap();
        let story = |kind, text: &str| {
            let events = timeline::events(
                &open(&sandbox),
                &timeline::Filter { kind, text: text.into() },
                Page { offset: 0, limit: 9 },
            )
            .unwrap();
            events.iter().map(|event| format!("{} {}", event.verb, event.text)).collect::<Vec<_>>()
        };
        assert_eq!(story(None, ""), ["Closed Sort the shelf", "Opened More", "Changed Start"]);
        assert_eq!(
            [story(None, "sp-4"), story(Some(EventKind::Open), "lena")],
            [["Opened More"]; 2]
        );
        sandbox.replace("plans/PLAN-v1.md", "90%", "9%");
        sandbox.replace(READY, "dusty", "clean");
        assert_eq!(
            findings(&sandbox),
            [
                "Error plan-edited plans/PLAN-v1.md:8".to_owned(),
                format!("Warning sp-edited-after-close {READY}:1")
            ]
        );
        sandbox.git(&["reset", "--quiet", "--hard", "HEAD~2"]);
        assert_eq!(story(None, ""), ["Changed Start"]);
    }
}

#[test]
fn the_news_are_what_others_did_since_the_last_visit() {
    let sandbox = Sandbox::project();
    let news = |project: &Project| {
        timeline::news(project)
            .unwrap()
            .unwrap()
            .events
            .into_iter()
            .map(|event| event.verb)
            .collect::<Vec<_>>()
    };
    assert_eq!(news(&open(&sandbox)), [""; 0]);
    close(&sandbox, "SP-002").unwrap();

    let visit = open(&sandbox);
    stage_plans::start(&visit, "SP-003", Mode::Save).unwrap();
    assert_eq!([news(&visit), news(&visit)], [["Closed"]; 2]);
    assert_eq!(news(&open(&sandbox)), [""; 0]);
    timeline::mark_seen(&visit);
    assert_eq!(news(&visit), [""; 0]);
}

#[test]
fn filters_narrow_the_board() {
    let sandbox = Sandbox::project();
    sandbox.replace(PLANNED, "S-01", "S-02");
    let project = open(&sandbox);
    let count =
        |filter: Filter| board::lanes(&project, &filter).iter().map(|lane| lane.count).sum::<u32>();
    assert_eq!(count(Filter { stage: Some("S-01".into()), ..Filter::default() }), 2);
    assert_eq!(count(Filter { scope: Some("shelf-3".into()), ..Filter::default() }), 1);
    assert_eq!(count(Filter { text: "SHÉLF sort".into(), ..Filter::default() }), 1);
    assert_eq!(
        board::facets(&project).scopes.iter().map(|group| group.key.as_str()).collect::<Vec<_>>(),
        ["shelf-3", "shelf-2", "shelf-1"]
    );
}

#[test]
fn work_on_code_is_in_the_timeline_if_it_names_its_pass() {
    let sandbox = Sandbox::project();
    for subject in ["[SP-002] Write the sorter", "Mend a typo"] {
        sandbox.write("src/sort.py", subject);
        sandbox.commit_all(subject);
    }
    let events =
        timeline::events(&open(&sandbox), &timeline::Filter::default(), Page::ALL).unwrap();
    let told: Vec<_> = events.iter().map(|event| (&*event.subject, event.other_files)).collect();
    assert_eq!(told, [("[SP-002] Write the sorter", 1), ("Start", 0)]);
}

#[test]
fn search_puts_the_most_relevant_first_and_can_be_narrowed_to_a_kind() {
    use search::MatchKind::{Artifact, Question};
    let sandbox = Sandbox::project();
    for (name, text) in [
        ("1-phrase", "The red cart is here.".to_owned()),
        ("2-words", "The cart is not red.".to_owned()),
        ("3-long", format!("The cart is not red. {}", "More words. ".repeat(600))),
        ("4-parts", format!("The cartographer is bored. {}", "More words. ".repeat(50))),
    ] {
        sandbox.write(&format!("artifacts/SP-002/{name}.md"), format!("# Notes\n\n{text}\n"));
    }
    sandbox.write("workspace/blockers/domain/0-title.md", "# Which cart is red?\n");
    let project = open(&sandbox);
    let order = |kind| {
        let found = search::matches_of_kind(&project, "red cart", kind, 9);
        let counts = Vec::from_iter(found.kinds.iter().map(|one| (one.kind, one.count)));
        assert_eq!(counts, [(Artifact, 4), (Question, 1)]);
        String::from_iter(
            found.results.iter().map(|one| &one.hit.path.rsplit('/').next().unwrap()[..1]),
        )
    };
    assert_eq!([None, Some(Artifact), Some(Question)].map(order), ["01234", "1234", "0"]);
}
