//! Messages and questions between people and agents.

use baton_core::Mode::Save;
use baton_core::blockers::{self, Blocker, NewBlocker};
use baton_core::inbox::{
    self, Entry, Filter, Mailboxes, Marked, NewMessage, Selection, Sent, State, Thread,
};
use baton_core::{Page, Project, Result, Written};

use crate::operation::rows;

rows! {
    Read[Messages] mailboxes() -> Mailboxes, for Reviewer = |project| inbox::mailboxes(project);
    Read[Messages] message_count(filter: Filter) -> u32, for Reviewer = |project| inbox::count(project, &filter);
    Read[Messages] messages(filter: Filter, page: Page) -> Vec<Entry>, for Reviewer =
        |project| inbox::entries(project, &filter, page);
    Read[Project] thread(target: String) -> Thread, for Reviewer = at target |project| inbox::thread(project, &target);
    Read[Project] agent_names() -> Vec<String>, for Reviewer = |project| inbox::agents(project);
    Read[Project] recipient_reading(typed: String) -> String, for Reviewer =
        |project| inbox::explain_recipient(project, &typed);
    Write mark_messages(selection: Selection, state: State) -> Marked, for Reviewer =
        at (first_of(&selection)) |project| inbox::mark(project, &selection, state, Save);
    Write send_message(to: String, text: String, reply_to: Option<String>) -> Sent, for Reviewer =
        at (reply_to.clone().unwrap_or_default()) |project| send(project, to, &text, reply_to);

    Read[Project] blockers() -> Vec<Blocker>, for Reviewer = |project| blockers::list(project);
    Write raise(blocker: NewBlocker) -> Written, for Reviewer =
        |project| blockers::raise(project, &blocker, Save);
    Write answer(path: String, text: String) -> Written, for Reviewer =
        at path |project| blockers::answer(project, &path, &text, Save);
}

fn send(project: &Project, to: String, text: &str, reply_to: Option<String>) -> Result<Sent> {
    let (from, payload) = (Some(inbox::USER.to_owned()), inbox::words_from(project, text)?);
    inbox::send(project, &NewMessage { to, from, payload, reply_to, is_home: false }, Save)
}

fn first_of(selection: &Selection) -> String {
    match selection {
        Selection::These(keys) => keys.first().cloned().unwrap_or_default(),
        Selection::All(_) => String::new(),
    }
}
