use baton_formats::message::Message;
use baton_formats::words::shortened;
use baton_store::git::merge::Settled;

use super::letters::{all_letters, letters};
use super::reader::Messages;
use super::slot::Slot;
use crate::contract::convention::Convention;
use crate::contract::merging::Clashing;
use crate::model::event::{EventKind, Subject, Told};
use crate::model::request::Notice;
use crate::report::contribution;
use crate::report::contribution::Contribution;
use crate::report::model::Audience;
use crate::report::sources::Sources;
use crate::report::text::Line;
use crate::workspace::project::Project;

impl Convention for Messages {
    fn is_used(&self, project: &Project) -> bool {
        !all_letters(project).is_empty()
    }

    fn notices(&self, project: &Project) -> Vec<Notice> {
        let letters = all_letters(project);
        let unread = letters.iter().filter(|letter| letter.is_unread_for_person());
        let notices = unread.map(|letter| Notice {
            key: letter.key.clone(),
            path: letter.shown_path(),
            title: letter.header.subject.clone(),
            by: letter.header.from.clone(),
            time: letter.time,
            is_elsewhere: letter.is_home,
            location: letter.location.clone(),
        });
        notices.collect()
    }

    fn tell<'a>(&self, subject: &Subject<'a>) -> Option<Told<'a>> {
        let verb = match subject.verb {
            _ if subject.tag != "message" => return None,
            "send" => "Sent",
            "ack" => "Read",
            "unack" => "Unread",
            "archive" => "Archived",
            _ => return Some((EventKind::Message, "Inbox", subject.rest)),
        };
        Some((EventKind::Message, verb, subject.text))
    }

    fn contribute(&self, sources: &Sources, summary: &mut Contribution) {
        if sources.audience == Audience::Agent {
            let unread = sources.listed(0, unread(sources));
            summary.add_text(
                contribution::Slot::Messages,
                "Unread messages",
                unread,
                "baton agent list",
            );
        }
    }

    /// Of a message that the two sides have moved differently, the copy that is furthest on stays.
    fn settle(
        &self,
        _project: &Project,
        &Clashing { repo, merge, clash, path, .. }: &Clashing,
    ) -> Option<Settled> {
        let slot = Slot::at(path).filter(|_| clash.ours.is_none() || clash.theirs.is_none())?;
        let copies =
            merge.clashes.iter().filter(|other| other.ours.is_some() || other.theirs.is_some());
        let mut copies = copies.filter_map(|other| Slot::at(&repo.in_project(&other.path)?));
        let is_behind = copies.any(|copy| {
            (&copy.inbox, &copy.id) == (&slot.inbox, &slot.id) && copy.state > slot.state
        });
        Some(Settled::As(clash.theirs.clone().or(clash.ours.clone()).filter(|_| !is_behind)))
    }
}

/// The agent's own inbox first. Reading them here acknowledges none.
fn unread(sources: &Sources) -> Vec<Line> {
    let (letters, me) = (letters(sources.project), sources.project.actor());
    let mut unread: Vec<_> = letters.iter().filter(|letter| letter.is_unread_for_agent()).collect();
    unread.sort_by_key(|letter| letter.slot.inbox != me);
    let lines = unread.into_iter().enumerate().map(|(position, letter)| {
        let bytes =
            (position < sources.room(0)).then(|| sources.project.read(&letter.file.path).ok());
        let message = bytes.flatten().and_then(|bytes| Message::read(&bytes).ok());
        let from = letter.header.from.as_deref().unwrap_or("somebody");
        let line = Line::default()
            .code(&letter.slot.id)
            .plain(format!(" from {from} to {}:", letter.slot.inbox));
        match message.map(|message| (message.content().text, message.payload)) {
            Some((Some(text), _)) => line.then(Some(shortened(&text, 600))),
            Some((None, payload)) => {
                line.plain(" ").code(shortened(&serde_json::json!(payload).to_string(), 600))
            }
            None => line.then(Some(&letter.header.subject)),
        }
    });
    lines.collect()
}
