//! What agents remember between sessions: the task, the context, decisions and notes.

use baton_core::Mode::Save;
use baton_core::Written;
use baton_core::memory::{self, Load, context, current_task, decisions, notes, passages};

use crate::operation::rows;

rows! {
    Read[Project] session_load() -> Load = |project| memory::load(project);

    Read[Project] current_task() -> current_task::View = |project| current_task::show(project);
    Write set_current_task(update: current_task::Update) -> Written =
        |project| current_task::set(project, &update, Save);
    Write finish_current_task() -> Written = |project| current_task::done(project, &None, Save);

    Read[Project] context() -> context::Context = |project| context::show(project);
    Write decide_in_context(text: String) -> Written =
        |project| context::decide(project, &text, Save);
    Write set_focus(text: String) -> Written = |project| context::focus(project, &text, Save);

    Read[Project] decisions() -> decisions::All = |project| decisions::all(project);
    Read[Project] expiry_reading(typed: String) -> String =
        |project| decisions::explain_expiry(project, &typed);
    Write add_decision(entry: decisions::NewEntry) -> Written =
        |project| decisions::add(project, &entry, Save);
    Write retire_decision(name: String, why: Option<String>) -> Written =
        |project| decisions::retire(project, &name, &why, Save);
    Write prune_decisions() -> Written = |project| decisions::prune(project, Save);

    Read[Project] daily_notes() -> Vec<notes::DailyNote> = |project| notes::list(project);
    Write add_note(text: String) -> Written = |project| notes::add(project, &text, Save);
    Write add_improvement(text: String) -> Written = |project| notes::improve(project, &text, Save);

    Read[Project] passages(path: String) -> passages::Passages =
        |project| passages::list(project, &path);
    Write promote(chosen: passages::Chosen, section: Option<String>) -> Written =
        |project| passages::promote(project, &chosen, &section, Save);
    Write prune(chosen: passages::Chosen) -> Written =
        |project| passages::prune(project, &chosen, Save);
}
