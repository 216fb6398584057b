//! The main tasks with no pointer, and no script that moves the focus.

use fantoccini::key::Key;
use serde_json::json;

use crate::driver::Window;
use crate::{CONFIRM, DIALOG, TOASTS, ask, card, sample};

impl Window {
    /// Presses Tab until the focus is on a match that holds `text`, where it has to be visible.
    #[track_caller]
    fn tab_to(&self, selector: &str, text: &str) {
        self.see(selector, text);
        let is_there = "const [selector, text] = arguments[0], at = document.activeElement;
            return at.matches(selector) && at.textContent.includes(text)";
        self.wait(&format!("Tab to reach {selector} {text}"), || {
            (0..20).any(|_| {
                let is_there = self.run(is_there, json!([selector, text])) == true;
                (!is_there).then(|| self.press(Key::Tab)).is_none()
            })
        });
    }

    #[track_caller]
    fn choose(&self, selector: &str, text: &str) {
        self.tab_to(selector, text);
        self.press(Key::Enter);
    }

    #[track_caller]
    fn fill_and_confirm(&self, fields: &[(&str, &str)]) {
        for (name, text) in fields {
            self.tab_to(&format!("{DIALOG} [name={name}]"), "");
            text.chars().for_each(|key| self.press(key));
        }
        self.choose(CONFIRM, "");
        self.see_no(DIALOG);
    }
}

#[test]
fn a_lead_reviews_approves_answers_and_exports_by_keyboard_alone() {
    let project = sample();
    let window = Window::open(&project);
    window.choose("[data-nav=plans]", "");
    window.choose(".segmented button", "Side by side");
    window.see("[aria-pressed=true]", "Side by side");

    window.choose("[data-nav=artifacts]", "");
    window.choose("[data-action=draw]", "");
    window.choose("[data-drawn] button", "Right");
    window.wait("the verdict's commit", || project.last_commit().contains("/review/"));

    window.choose("[data-nav=board]", "");
    window.choose(&card("SP-007"), "");
    window.choose(".page-header button", "Close");
    window.fill_and_confirm(&[]);
    assert_eq!(ask(&project, "sp show SP-007")["column"], "done");

    window.choose("[data-nav=approvals]", "");
    window.choose("[data-proposal]", "");
    window.choose("[data-action=grant]", "");
    window.fill_and_confirm(&[("note", "go")]);
    assert!(project.last_commit().contains("/decision/"), "{}", project.last_commit());

    window.choose("[data-nav=overview]", "");
    window.choose("[data-need] button", "Answer");
    window.fill_and_confirm(&[("answer", "keep them")]);
    assert!(ask(&project, "blocker list").to_string().contains("keep them"));

    window.choose("[data-nav=export]", "");
    window.choose("[data-action=copy]", "");
    window.see(TOASTS, "is copied");
    assert!(window.clipboard("text/html").contains("<h1"));
}
