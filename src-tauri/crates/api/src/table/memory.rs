//! What agents remember between sessions: the task, the context, decisions and notes.

use baton_core::Mode::Save;
use baton_core::Written;
use baton_core::memory::{self, Load, context, current_task, decisions, notes, passages};

use crate::operation::rows;

rows! {
    Read[Project] session_load() -> Load, for Reviewer = |project| memory::load(project);

    Read[Project] current_task() -> current_task::View, for Reviewer = |project| current_task::show(project);
    Write set_current_task(update: current_task::Update) -> Written, for Lead =
        |project| current_task::set(project, &update, Save);
    Write finish_current_task() -> Written, for Lead = |project| current_task::done(project, &None, Save);

    Read[Project] context() -> context::Context, for Reviewer = |project| context::show(project);
    Write decide_in_context(text: String) -> Written, for Lead =
        |project| context::decide(project, &text, Save);
    Write set_focus(text: String) -> Written, for Lead = |project| context::focus(project, &text, Save);

    Read[Project] decisions() -> decisions::All, for Reviewer = |project| decisions::all(project);
    Read[Project] expiry_reading(typed: String) -> String, for Reviewer =
        |project| decisions::explain_expiry(project, &typed);
    Write add_decision(entry: decisions::NewEntry) -> Written, for Lead =
        |project| decisions::add(project, &entry, Save);
    Write retire_decision(name: String, why: Option<String>) -> Written, for Lead =
        |project| decisions::retire(project, &name, &why, Save);
    Write prune_decisions() -> Written, for Lead = |project| decisions::prune(project, Save);

    Read[Project] daily_notes() -> Vec<notes::DailyNote>, for Reviewer = |project| notes::list(project);
    Write add_note(text: String) -> Written, for Lead = |project| notes::add(project, &text, Save);
    Write add_improvement(text: String) -> Written, for Lead = |project| notes::improve(project, &text, Save);

    Read[Project] passages(path: String) -> passages::Passages, for Reviewer =
        |project| passages::list(project, &path);
    Write promote(chosen: passages::Chosen, section: Option<String>) -> Written, for Lead =
        |project| passages::promote(project, &chosen, &section, Save);
    Write prune(chosen: passages::Chosen) -> Written, for Lead =
        |project| passages::prune(project, &chosen, Save);
}
