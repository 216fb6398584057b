//! Forms say how they understand what is typed, and keep it.

use baton_testkit::Sandbox;
use fantoccini::key::Key;
use serde_json::json;

use crate::driver::Window;
use crate::{CONFIRM, DIALOG, TOASTS, ask, card, sample};

const CANCEL: &str = "[data-action=cancel]";

impl Window {
    /// The field says this, and the dialog cannot be confirmed.
    #[track_caller]
    fn see_problem(&self, field: &str, text: &str) {
        self.see(&format!("[data-problem={field}]"), text);
        self.see(&format!("{CONFIRM}:disabled"), "");
    }

    fn go_back(&self) {
        self.press_with(Key::Alt, Key::Left.into());
    }
}

#[test]
fn days_and_names_are_picked_or_explained_at_their_fields() {
    let project = sample();
    let window = Window::open(&project);
    window.command("Add a decision");
    window.type_into("[name=title]", "Prices in EUR");
    window.type_into("[name=expires]", "31 February");
    window.see_problem("expires", "not a valid date");
    window.retype("[name=expires]", "None of the old servers remain");
    window.see("[data-remark=expires]", "This is a condition");
    window.click("[data-action=pick-day]");
    window.see(".calendar-day", "15");
    window.click_on(".calendar-day", "15");
    window.see("[data-remark=expires]", "15 ");
    window.retype("[name=expires]", "tomorrow");
    window.see("[data-remark=expires]", "Its last day is 12 June 2026");
    window.submit(&[]);
    assert!(project.read("DECISION_LOG.md").contains("2026-06-12"));

    window.command("Give agents a task");
    window.type_into("[name=objective]", "Mend the links");
    window.pick_day("deadline", 0, "June 1");
    window.see_problem("deadline", "has passed");
    window.click(CANCEL);

    window.command("Write to an agent");
    window.type_into("[name=to]", "lead");
    window.see("[data-remark=to]", "No one called lead");
    window.retype("[name=to]", "Sprint-Executor");
    window.see("[data-remark=to]", "the inbox of sprint-executor");
    window.click(CANCEL);

    window.go_to("sprints");
    window.click("[data-action=new-sprint]");
    window.type_into("[name=title]", "Search!");
    window.type_into("[name=criteria-1]", "It builds");
    window.see_problem("description-1", "Give this milestone a name");
    window.type_into("[name=description-1]", "Index");
    window.click(CONFIRM);
    window.see("[data-problem=title]", "There is already a sprint called M-SEARCH");
    window.submit(&[("id", "M-SEARCH-2")]);
    assert_eq!(ask(&project, "sprint show M-SEARCH-2")["total"], 1);
}

#[test]
fn forms_and_filters_are_kept_whole() {
    let project = sample();
    let window = Window::open(&project);
    window.go_to("sprints");
    window.click("[data-sprint=M-SEARCH] a");
    window.click("[data-milestone=M3] button");
    window.click_on("[role=dialog] label", "Failed");
    window.click(CANCEL);
    window.click("[data-milestone=M3] button");
    window.submit(&[]);
    window.see("[data-milestone=M3] .tag[data-tone=bad]", "");

    window.go_to("export");
    window.select("audience", "A colleague");
    window.click("[data-field=period] button");
    window.click_on("[role=option]", "Since a date");
    window.pick_day("since", 0, "June 2");
    window.go_to("timeline");
    window.type_into("[name=filter]", "close");
    window.click("header .select");
    window.click_on("[role=option]", "Closed cards");
    window.go_to("board");
    window.see(&card("SP-007"), "");
    window.type_into("[name=filter]", "SP-008");
    window.see_no(&card("SP-007"));
    window.click(&card("SP-008"));
    window.see("article", "");

    window.go_back();
    window.see("h1", "Board");
    assert_eq!(window.value("[name=filter]"), "SP-008");
    window.go_back();
    window.see("header .select", "Closed cards");
    assert_eq!(window.value("[name=filter]"), "close");
    window.go_back();
    window.see("[data-preview]", "since 2 June");
    window.see("[data-field=audience] .select", "A colleague");
}

#[test]
fn quick_ticks_on_a_step_are_all_saved() {
    let project = Sandbox::repository();
    project.write("artifacts/plan.md", "# Plan\n\n- [ ] One\n- [ ] Two\n- [ ] Three\n");
    project.commit_all("Plan");
    let window = Window::open(&project);
    window.click("[data-step='artifacts/plan.md']");
    window.click_quickly("article input", 3);
    window.see("[data-boxes]", "3 of 3 ticked");
    assert_eq!(
        (project.read("artifacts/plan.md").matches("[x]").count(), project.status()),
        (3, String::new())
    );
}

#[test]
fn a_hook_that_refuses_the_subject_leads_to_a_prefix() {
    let project = Sandbox::project();
    project.hook(
        "commit-msg",
        "grep -q '^chore' \"$1\" || { echo Use Conventional Commits; exit 1; }",
    );
    let window = Window::open(&project);
    window.command("Close SP-002");
    window.click(CONFIRM);
    window.see(DIALOG, "Use Conventional Commits");
    window.see("[name=prefix]", "");
    assert!(!window.texts(DIALOG)[0].contains("baton config"));
    window.click("[data-action=set-prefix]");
    window.see(DIALOG, "now begin with");
    window.submit(&[]);
    assert!(project.last_commit().starts_with("chore: [SP-002] close"));

    window.go_to("settings");
    window.click("[data-action=prefix]");
    window.retype("[name=wanted]", "chore(work):");
    window.submit(&[]);
    window.see(TOASTS, "The prefix is saved");
    window.see("[data-setting='Commit prefix']", "chore(work):");
    assert_eq!(ask(&project, "check")["findings"], json!([]));
}
