use baton_testkit::Sandbox;
use baton_testkit::files::HANDOFF;

use crate::driver::{Theme, Window};
use crate::{CONFIRM, DIALOG, TOASTS, card, card_in, column, sample};

#[test]
fn read_the_plan_diff_close_a_pass_and_see_its_evidence_turn_red() {
    let project = sample();
    let before = project.head();
    let window = Window::open(&project);
    window.see("h1", "Move or retire 98% of our 420 help articles");
    window.see("[data-need]", "");
    assert_eq!(
        window.texts("[data-need] .tag"),
        [
            "Result unknown",
            "Approval",
            "Approval",
            "New approver",
            "Review",
            "Problem",
            "Question",
            "Message"
        ]
    );

    window.go_to("plans");
    window.see("ins", "98%");
    assert_eq!(window.texts("del"), ["90%", "10", "5"]);
    window.click_on("button", "Side by side");
    window.see("[data-side=old]", "Move or retire 90% of our");
    window.see("[data-side=new]", "Move or retire 98% of our");

    window.go_to("board");
    window.carry(&card_in("SP-007", "review"), &column("done"));
    window.see(&column("done"), "Drop to close");
    window.let_go();
    window.see("[role=dialog] [data-verify=ok]", "64 keep + 22 rewrite + 14 retire = 100");
    assert_eq!((project.head(), project.status()), (before.clone(), String::new()));
    window.click(CONFIRM);
    window.see(TOASTS, "SP-007 is closed");
    window.see(&card_in("SP-007", "done"), "Today");

    let stage_plan = "stage-plan/SP-007-review-the-shipping-articles.md";
    assert_eq!(
        project.last_commit(),
        format!("[SP-007] close: Review the shipping articles\n{HANDOFF}\n{stage_plan}")
    );
    assert_eq!((project.git(&["rev-parse", "HEAD~"]), project.status()), (before, String::new()));
    assert_eq!(
        project.git(&["show", "--format=", "--numstat", "--", stage_plan]),
        format!("2\t1\t{stage_plan}")
    );
    assert!(
        project
            .read(stage_plan)
            .contains("**Status:** done\n**Opened-at:** 2026-06-08\n**Closed-at:** 2026-06-11\n")
    );
    assert!(project.read(HANDOFF).contains(r#""sp_id": "SP-007""#));

    let artifact = "artifacts/SP-007/A-01-review.md";
    window.go_to("artifacts");
    window.see("[data-path='artifacts/SP-008/A-01-review.md']", "");
    window.click("[data-pass=SP-007]");
    window.click(&format!("[data-path='{artifact}']"));
    window.see("[data-verify=ok]", "100 articles, recounted");
    project.replace(artifact, "Total articles: 100", "Total articles: 120");
    window.see("[data-verify=mismatch]", "20 articles are unaccounted for");
    let border = window.run(
        "return getComputedStyle(document.querySelector(arguments[0])).borderTopColor",
        "[data-verify]".into(),
    );
    assert_eq!(border, "rgb(179, 38, 30)");
}

#[test]
fn a_newcomer_tries_the_sample_undoes_a_close_and_finds_the_project_again() {
    let home = Sandbox::empty();
    let window = Window::start(&home, None, Theme::Light);
    window.see("[data-action=open]", "Open a folder");
    window.click("[data-action=sample]");
    window.click("[data-need=review] button");
    window.click(CONFIRM);
    window.see_no(DIALOG);
    window.see_no("[data-need=review]");
    window.click("[data-action=undo]");
    window.see("[data-need=review]", "is ready to close");
    drop(window);

    let window = Window::start(&home, None, Theme::Light);
    window.go_to("board");
    window.see(&card("SP-007"), "");
}

#[test]
fn an_empty_folder_says_what_baton_looks_for_until_a_project_appears() {
    let sandbox = Sandbox::repository();
    let window = Window::open(&sandbox);
    window.see("main", "stage-plan/SP-001");
    sandbox.write("stage-plan/SP-001-first.md", "# SP-001 — 第一步 <b>\n\nStatus: planned\n");
    window.go_to("board");
    window.see(&card_in("SP-001", "up-next"), "第一步 <b>");
    for (screen, words) in [
        ("plans", "No plan yet"),
        ("artifacts", "No artifacts yet"),
        ("overview", "Nothing is waiting for you"),
    ] {
        window.go_to(screen);
        window.see("main", words);
    }
    assert_eq!(sandbox.status(), "?? stage-plan/SP-001-first.md");
}
