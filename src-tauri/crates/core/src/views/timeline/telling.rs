//! What a commit is about, and what it did.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use baton_store::git::history::Commit;

use crate::ledger::item_log;
use crate::ledger::items::Items;
use crate::model::event::{EventKind, Subject, Told};
use crate::model::item::{Item, ItemKey};
use crate::registry;
use crate::workspace::layout::Layout;
use crate::workspace::project::Project;

pub(super) struct Teller {
    items: Arc<Items>,
    layout: Arc<Layout>,
    /// By their IDs in small letters. Two conventions may have the same.
    keys: Arc<HashMap<String, Vec<ItemKey>>>,
}

impl Teller {
    pub fn of(project: &Project) -> Self {
        let items = Items::of(project);
        let keys = items.by_names.get_or(|| {
            let mut keys: HashMap<_, Vec<_>> = HashMap::new();
            for item in &items.all {
                // An item may have had the ID that is still in its key.
                for id in BTreeSet::from([item.id.as_str(), item.key.parts().1]) {
                    keys.entry(id.to_lowercase()).or_default().push(item.key.clone());
                }
            }
            keys
        });
        Self { items, layout: project.layout(), keys }
    }

    /// The item that a filter names. A bare number is more likely a word of a subject.
    pub fn key_for(&self, typed: &str) -> Option<ItemKey> {
        let is_number = typed.bytes().all(|byte| byte.is_ascii_digit());
        let gone = || {
            registry::ALL
                .iter()
                .find_map(|one| Some(ItemKey::new(one.about().name, &one.name_for(typed)?)))
        };
        (!is_number)
            .then(|| self.items.find(typed).ok().map(|item| item.key.clone()).or_else(gone))?
    }

    pub fn concerns(&self, commit: &Commit, key: &ItemKey) -> bool {
        self.named_by(commit) == Some(key)
            || self.touched_by(commit).any(|touched| touched == *key)
            || registry::ALL.iter().any(|one| {
                one.subject_of(commit)
                    .is_some_and(|id| (one.about().name, id.as_str()) == key.parts())
            })
    }

    /// Work on other files, such as code, is part of the story only if its subject names what it is for.
    pub fn is_told(&self, commit: &Commit) -> bool {
        !commit.files.is_empty() || self.name_of(commit).is_some()
    }

    /// Of what it is about, even if that is gone.
    pub fn name_of(&self, commit: &Commit) -> Option<String> {
        let own = registry::ALL.iter().find_map(|convention| convention.subject_of(commit));
        own.or_else(|| {
            let key = self.key_of(commit)?;
            let name = self.items.get(&key).map(|item| item.name.clone());
            name.or_else(|| {
                registry::ALL.iter().find_map(|one| {
                    one.name_for(key.parts().1).filter(|_| one.about().name == key.parts().0)
                })
            })
        })
    }

    pub fn item_of(&self, commit: &Commit) -> Option<&Item> {
        self.items.get(&self.key_of(commit)?)
    }

    /// Reads a subject such as `[SP-003] close: title`.
    pub fn tell<'a>(&self, commit: &'a Commit) -> Told<'a> {
        let Some(subject) = Subject::of(&commit.subject) else {
            return (EventKind::Other, "Changed", &commit.subject);
        };
        if subject.verb == "undo" {
            return (EventKind::Undo, "Undone", subject.rest.trim_start_matches("undo "));
        }
        if subject.verb == "redo" {
            return (EventKind::Undo, "Redone", subject.rest.trim_start_matches("redo "));
        }
        let is_work = || {
            commit.files.iter().any(|file| {
                self.layout.role(&file.path).is_result() && self.layout.key_in(&file.path).is_some()
            })
        };
        (registry::ALL.iter().find_map(|convention| convention.tell(&subject)))
            .or_else(|| of_batons_own(&subject))
            .unwrap_or_else(|| {
                if is_work() {
                    (EventKind::Artifact, "Work", subject.text)
                } else {
                    (EventKind::Other, "Changed", subject.rest)
                }
            })
    }

    /// The item that its subject begins with, or else the only one that it touches.
    fn key_of(&self, commit: &Commit) -> Option<ItemKey> {
        let mut touched = self.touched_by(commit);
        self.named_by(commit)
            .cloned()
            .or_else(|| touched.next().filter(|first| touched.all(|other| other == *first)))
    }

    fn named_by(&self, commit: &Commit) -> Option<&ItemKey> {
        let tagged = Subject::of(&commit.subject).map(|subject| subject.tag);
        let words = commit.subject.split([' ', ':', ',', '(', ')', '[', ']']);
        let ids = words
            .filter(|word| word.contains(char::is_alphabetic) && word.contains(char::is_numeric));
        let is_touched = |key: &&ItemKey| {
            let (log, file) = (item_log::path_of(key), self.items.get(key).map(|item| &item.file));
            commit.files.iter().any(|own| own.path == log || Some(&own.path) == file)
                || self.touched_by(commit).any(|own| own == **key)
        };
        let key = |id: &str| match &self.keys.get(&id.trim_end_matches('.').to_lowercase())?[..] {
            [only] => Some(only),
            several => several.iter().find(is_touched).or(several.first()),
        };
        // Anywhere in the subject of a commit of code, and otherwise only at its start.
        let is_meant = |id: &&str| commit.files.is_empty() || commit.subject.starts_with(id);
        tagged.map_or_else(|| ids.filter(is_meant).find_map(key), key)
    }

    fn touched_by(&self, commit: &Commit) -> impl Iterator<Item = ItemKey> {
        let key = |path: &str| {
            self.items.at(path).map(|item| item.key.clone()).or_else(|| self.layout.key_in(path))
        };
        commit.files.iter().filter_map(move |file| key(&file.path))
    }
}

fn of_batons_own<'a>(&Subject { tag, verb, rest, text }: &Subject<'a>) -> Option<Told<'a>> {
    use EventKind::*;
    Some(match (tag, verb) {
        (_, "restore") => (Review, "Restored", text),
        ("approval", "propose") => (Approval, "Requested", text),
        ("approval", "grant") => (Approval, "Approved", text),
        ("approval", "reject") => (Approval, "Rejected", text),
        ("approval", "revoke") => (Approval, "Revoked", text),
        ("approval", _) => (Approval, "Sent back", text),
        ("approver", "ask") => (Approval, "Asked to join", text),
        ("approver", "add") => (Approval, "Joined", text),
        ("approver", "remove") => (Approval, "Removed", text),
        ("approver", "decline") => (Approval, "Declined", text),
        ("approver", _) => (Approval, "Approvers", rest),
        ("policy", _) => (Approval, "Policy", text),
        ("task", "open") => (Action, "Task", text),
        ("task", _) => (Action, "Task ended", text),
        ("observation", _) => (Action, "Observed", text),
        ("action", "begin") => (Action, "Began", text),
        ("action", "deny") => (Action, "Denied", text),
        ("action", "accept") => (Action, "Accepted", text),
        ("action", _) => (Action, "Ended", text),
        ("verification", "pass") => (Action, "Check passed", text),
        ("verification", _) => (Action, "Check failed", text),
        ("record", _) => (Other, "Recorded", text),
        (_, "sign") => (Review, "Signed off", text),
        ("blocker", "answer") => (Blocker, "Answered", text),
        ("blocker", "domain") => (Blocker, "Asked", text),
        ("blocker", _) => (Blocker, "Note", text),
        ("sync", _) => (Workspace, "Sync", rest),
        (_, "assign") => (Open, "Assigned", text),
        ("workspace", _) => (Workspace, "Workspace", text),
        (_, "open") => (Open, "Opened", text),
        (_, "start") => (Start, "Started", text),
        (_, "close") => (Close, "Closed", text),
        (_, "merge") => (Workspace, "Merged", text),
        (_, "send") => (Review, "Sent back", text),
        (_, "edit") => (Other, "Edited", text),
        (_, "cancel") => (Review, "Cancelled", text),
        (_, "reopen") => (Review, "Reopened", text),
        (_, "pass") => (Review, "Passed a test", text),
        (_, "approve") => (Review, "Approved a document", text),
        (_, "hand") => (Review, "Handed in again", text),
        (_, "tick") => (Review, "Ticked a box", text),
        (_, "untick") => (Review, "Unticked a box", text),
        (_, "comment") | ("review", _) => (Review, "Comment", text),
        _ => return None,
    })
}
