//! What a person has said shows wherever the work does.

use baton_testkit::Sandbox;
use baton_testkit::files::READY_ARTIFACT;
use fantoccini::key::Key;

use crate::driver::Window;
use crate::{DIALOG, ask, card};

#[test]
fn comments_and_wrong_rows_show_on_the_card_its_page_the_close_dialog_the_timeline_and_in_search() {
    const TABLE: &str = "artifacts/SP-002/clients.csv";
    let project = Sandbox::project();
    project.write(TABLE, "id,city\nAcme,Oslo\nAcme,Bern\nAcme,Rome\n");
    project.commit_all("Clients");
    let window = Window::open(&project);
    window.go_to("artifacts");
    window.click(&format!("[data-path='{TABLE}']"));
    window.see("h1", "clients.csv");
    window.click("[data-action=draw]");
    for line in 2..5 {
        window.double_click("[data-drawn] button");
        window.see(&format!("[data-judged='{line}']"), "Right");
        assert_eq!(window.texts("[data-drawn]").len(), 4 - line);
    }
    window.click("[data-judged='3'] button");
    window.submit(&[("note", "They left Bern")]);
    window.see("[data-judged='3']", "Wrong");

    window.click(&format!("[data-path='{READY_ARTIFACT}']"));
    window.click("[data-action=comment]");
    window.submit(&[("text", "Mind the zebra"), ("quote", "B-23")]);
    window.go_to("board");
    window.see(&card("SP-002"), "1 comment");
    window.see(&card("SP-002"), "1 wrong row");
    window.click(&card("SP-002"));
    window.see("aside [data-comment]", "Mind the zebra");
    window.see("aside [data-judged]", "They left Bern");
    window.click("[data-action=close]");
    window.see(&format!("{DIALOG} [data-comment]"), "Mind the zebra");
    window.see(DIALOG, "They left Bern");
    window.click("[data-action=cancel]");

    window.go_to("timeline");
    window.see("[data-words]", "Mind the zebra");

    window.press_with(Key::Control, 'k');
    window.type_into("[name=search]", "zebra");
    window.see("[role=option]", "Comment on");
    window.retype("[name=search]", "the");
    window.click_on("[aria-label='Kind of result'] button", "Comments");
    window.see(".palette [role=status]", "Found in 2 places");
    window.see(".palette [role=option]", "Spot check of clients.csv");
    window.click_on("[aria-label='Kind of result'] button", "All");
    window.type_into("[name=search]", &format!("{}SP-3\u{e007}", "\u{e003}".repeat(3)));
    window.see("h1", "Pack the boxes");
}

#[test]
fn an_answer_reads_as_it_was_typed() {
    const ANSWER: &str = "2. But not before Friday.\n> 100 EUR in src/__init__.py";
    let project = Sandbox::project();
    ask(&project, "blocker raise --title 'Which one?'");
    let window = Window::open(&project);
    window.go_to("inbox");
    window.click("[data-action=answer]");
    window.submit(&[("answer", &ANSWER.replace('\n', "\u{e007}"))]);
    window.see(".letter p", ANSWER);
    window.see_no(".letter pre");
}
