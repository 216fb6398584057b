use fantoccini::key::Key;

use crate::driver::Window;
use crate::{DIALOG, ask, card, sample};

#[test]
fn the_palette_finds_text_and_runs_commands() {
    let project = sample();
    let window = Window::open(&project);
    window.see("[data-need]", "");
    window.press_with(Key::Control, 'k');
    window.type_into("[name=search]", "TIMÉD out");
    window.see("[role=option][aria-selected=true]", "The export timed out once");
    window.press(Key::Enter);
    window.see("[data-focused]", "The export timed out once");

    window.click("[data-action=search]");
    window.type_into("[name=search]", "close shipping");
    window.see("[role=option][aria-selected=true]", "Close SP-007");
    window.press(Key::Enter);
    window.see(DIALOG, "What will be saved");
}

#[test]
fn the_palette_reaches_sprints_and_decisions_only_after_their_verbs() {
    let project = sample();
    let window = Window::open(&project);
    window.command("Sprint M-SEARCH: Pause");
    window.submit(&[("note", "Waiting for the index")]);
    assert_eq!(ask(&project, "sprint show M-SEARCH")["status"], "paused");
    window.command("Retire: No new screenshots");
    window.submit(&[]);
    assert_eq!(ask(&project, "decision list")["decisions"][2]["expired"], true);

    window.press_with(Key::Control, 'k');
    window.type_into("[name=search]", "archive");
    window.see(".palette [role=status]", "Found in");
    assert!(window.texts("[role=option]").iter().all(|text| !text.contains(": Archive")));
}

#[test]
fn links_filters_the_timeline_and_the_news_lead_to_the_work() {
    let project = sample();
    let window = Window::open(&project);
    window.see("h2", "Last handoff");
    baton_testkit::eventually("the visit is noted", || {
        std::fs::read_to_string(project.beside("config/baton/settings.json"))
            .is_ok_and(|text| text.contains(&project.head()))
    });
    project.replace("artifacts/SP-008/A-01-review.md", "Total articles: 80", "Total articles: 74");
    project.commit_all("[SP-008] A-01: recounted");
    window.see("[data-news]", "Work: SP-008 recounted");

    window.hover("[data-news] a[href*='SP-008']");
    window.see("[role=tooltip]", "Ready for review · 74 articles, recounted");
    window.click("[data-news] a[href*='SP-008']");
    window.see("aside", "Mentioned in");
    window.click("[aria-label=More]");
    window.click_on("[role=menuitem]", "Show in the timeline");
    window.see("del", "80");
    assert_eq!(window.texts("[data-event] .tag"), ["Work", "Work", "Opened"]);

    window.go_to("board");
    window.type_into("[name=filter]", "billing");
    window.see_no(&card("SP-007"));
    window.click("[aria-label='Group the cards']");
    window.click_on("[role=option]", "Grouped by stage");
    window.see("[data-swimlane^=S-04] [data-sp]", "Publish the billing section");
    window.see("[data-swimlane^=S-02] [data-sp]", "Review the billing articles");
    assert_eq!(window.texts("[data-sp]").len(), 2);

    window.click_on("nav button", "Projects");
    window.see("[data-recent]", "8 waiting for you");
    window.click("[data-recent] button");
    window.see("h1", "Move or retire");
}
