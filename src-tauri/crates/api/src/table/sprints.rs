//! Sprints and their milestones.

use baton_core::Mode::Save;
use baton_core::sprints::{
    self, Handing, Mark, NewSprint, Shelf, SprintRow, SprintSaved, SprintView, Step,
};
use baton_core::{Page, inbox};

use crate::operation::rows;

rows! {
    /// Gives one page of a shelf, and how many sprints the whole shelf holds.
    Read[Project] sprints(shelf: Shelf, page: Page) -> (Vec<SprintRow>, u32), for Reviewer =
        |project| sprints::shelf(project, shelf, page);
    Read[Project] sprint(target: String) -> SprintView, for Reviewer = |project| sprints::show(project, &target);
    Write mark_milestone(target: String, item: String, mark: Mark) -> SprintSaved, for Lead =
        |project| sprints::mark(project, &target, &item, &mark, Save);
    Write advance_sprint(target: String, step: Step) -> SprintSaved, for Lead =
        |project| sprints::advance(project, &target, &step, Save);
    Write new_sprint(sprint: NewSprint, agent: Option<String>) -> SprintSaved, for Lead =
        |project| sprints::create(project, &sprint, agent.map(handing).as_ref(), Save);
    Write hand_sprint(target: String, agent: String) -> SprintSaved, for Lead =
        |project| sprints::hand(project, &target, &handing(agent), Save);
}

/// The agent's answers come to the person's inbox.
fn handing(to: String) -> Handing {
    Handing { to, from: Some(inbox::USER.to_owned()) }
}
