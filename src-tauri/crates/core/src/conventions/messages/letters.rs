//! Every message and blocker as one list, with its threads.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use baton_formats::date::Time;
use baton_formats::message::Header;
use baton_store::Folder;
use baton_store::index::Entry;
use baton_store::mail::Row;
use jiff::Timestamp;

use super::database::{self, Database};
use super::home::Home;
use super::reader::Messages;
use super::slot::{DEAD_LETTERS, Slot, State, USER};
use crate::base::environment::instant;
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::conventions::messages::slot::MESSAGES;
use crate::ledger::elsewhere::Elsewhere;
use crate::ledger::questions;
use crate::model::location::Location;
use crate::model::role::Role;
use crate::workspace::file::File;
use crate::workspace::layout::Layout;
use crate::workspace::project::Project;

/// Names that no agent can have.
pub(super) const QUESTIONS: &str = ":questions";
pub(super) const NOTES: &str = ":notes";

#[derive(Clone)]
pub(crate) struct Letter {
    /// Names it wherever it is moved.
    pub key: String,
    pub file: File,
    pub is_home: bool,
    pub slot: Slot,
    pub header: Header,
    /// When it was sent or, failing that, written.
    pub time: Time,
    at: Timestamp,
    /// The same for all letters of one thread.
    pub thread: usize,
    pub thread_size: u32,
    /// Identical files that say it is less far on.
    pub copies: Vec<String>,
    /// The other branch or worktree that it is from.
    pub location: Option<Location>,
    /// It is in AILANG's database, and its `file` only stands for it.
    pub row: Option<Arc<Row>>,
}

/// The latest first.
pub(crate) fn letters(project: &Project) -> Arc<Vec<Letter>> {
    let snapshot = project.snapshot();
    let gather = || {
        let own =
            snapshot.below(MESSAGES).iter().filter_map(|file| Letter::of_message(file, false));
        let at_home = Home::of(project).map(|home| home.files()).unwrap_or_default();
        let at_home = at_home.iter().filter_map(|file| Letter::of_message(file, true));
        let stored = in_database(project);
        // AILANG has imported those files, and goes by the database alone.
        let imported: HashSet<_> = stored.iter().map(|letter| letter.key.clone()).collect();
        let at_home = at_home.filter(|letter| !imported.contains(&letter.key)).chain(stored);
        let blockers = questions::all(&snapshot).filter_map(|(file, _)| Letter::of_blocker(file));
        let mut letters = without_copies(own.chain(at_home).chain(blockers).collect());
        letters.sort_by(|a, b| (b.at, &b.key).cmp(&(a.at, &a.key)));
        thread(&mut letters);
        letters
    };
    snapshot
        .kept(|path| paths::is_within(path, MESSAGES) || questions::role(path).is_some(), gather)
}

fn in_database(project: &Project) -> Vec<Letter> {
    let Some(database) = Database::of(project) else { return Vec::new() };
    let mail = database.mail();
    let layout = LazyCell::new(|| Layout::of(&[&Messages], &project.folder));
    let letter = |row: &Row| {
        let mut slot =
            Slot::new(if row.to.is_empty() { USER } else { &row.to }, database::id_of(row));
        slot.state = database::state_of(row);
        let entry = Entry::of(&*layout, &Slot::new(USER, "row").path(), &database::as_file(row));
        let file = File::new(&format!("{}#{}", database.file().display(), slot.id), entry);
        let (key, header) =
            (format!("~/{}/{}", slot.inbox, slot.id), file.reading().cloned().unwrap_or_default());
        Letter { row: Some(Arc::new(row.clone())), ..Letter::new(key, &file, true, slot, header) }
    };
    mail.rows.iter().map(letter).collect()
}

/// With the person's own mail and the questions from other branches and worktrees, for lists.
pub(crate) fn all_letters(project: &Project) -> Arc<Vec<Letter>> {
    struct Everywhere(Arc<Vec<Letter>>);
    let gather = || {
        let is_letter =
            |path: &str| Slot::at(path).is_some() || questions::role(path) == Some(Role::Question);
        let (own, files) = (letters(project), Elsewhere::of(project).files(project, is_letter));
        let others = files.iter().filter_map(|(file, there)| {
            let letter = letters(there)
                .iter()
                .find(|letter| !letter.is_home && letter.file.path == file.path)?
                .clone();
            let is_the_persons = letter.is_blocker()
                || letter.slot.inbox == USER
                || letter.header.from.as_deref() == Some(USER);
            let is_new = own.iter().all(|known| known.key != letter.key);
            (is_the_persons && is_new)
                .then(|| Letter { location: there.location().cloned(), ..letter })
        });
        let mut all = Vec::from_iter(others);
        if all.is_empty() {
            return Everywhere(own);
        }
        all.extend(own.iter().cloned());
        all.sort_by(|a, b| (b.at, &b.key).cmp(&(a.at, &a.key)));
        Everywhere(Arc::new(all))
    };
    Arc::clone(&project.snapshot().derived.get_or(gather).0)
}

/// By its key, its path or its ID. Of several with one ID, `prefers` picks; the project's goes first.
pub(super) fn find<'a>(
    letters: &'a [Letter],
    target: &str,
    prefers: impl Fn(&Letter) -> bool,
) -> Result<&'a Letter> {
    let stem = target.trim_end_matches(".json").trim_end_matches(".pending");
    let is_named = |letter: &&Letter| {
        letter.key == target
            || letter.shown_path() == target
            || letter.slot.id == stem
            || letter.header.id.as_deref() == Some(target)
            || letter.row.as_ref().is_some_and(|row| row.id == target)
    };
    let mut named: Vec<_> = letters.iter().filter(is_named).collect();
    let rank = |letter: &Letter| (letter.key != target, !prefers(letter), letter.is_home);
    named.sort_by_key(|letter| rank(letter));
    match named[..] {
        [] => Err(Error::failed(
            "not-found",
            format!("There is no message {target}."),
            "Look for the message under Inbox. On the command line, use `baton agent inbox AGENT`.",
        )),
        [one, other, ..] if rank(one) == rank(other) && prefers(one) => Err(Error::failed(
            "ambiguous",
            format!("More than one message is called {target}."),
            format!("Use the full name, {} or {}.", one.key, other.key),
        )),
        [best, ..] => Ok(best),
    }
}

impl Letter {
    pub fn is_blocker(&self) -> bool {
        [QUESTIONS, NOTES].contains(&self.slot.inbox.as_str())
    }

    pub fn is_unread_for_person(&self) -> bool {
        self.slot.state == State::Unread && self.slot.inbox == USER && self.file.fault().is_none()
    }

    pub fn is_unread_for_agent(&self) -> bool {
        let is_for_agent = ![USER, DEAD_LETTERS].contains(&self.slot.inbox.as_str());
        is_for_agent && !self.is_home && !self.is_blocker() && self.slot.state == State::Unread
    }

    pub fn shown_path(&self) -> String {
        format!("{}{}", if self.is_home && self.row.is_none() { "~/" } else { "" }, self.file.path)
    }

    pub fn folder(&self, project: &Project) -> Folder {
        let at_home = || Home::of(project).filter(|_| self.is_home).map(|home| home.folder.clone());
        let elsewhere = |location: &Location| {
            Elsewhere::of(project)
                .places()
                .find(|place| place.location == *location)?
                .folder(project)
        };
        self.location
            .as_ref()
            .and_then(elsewhere)
            .or_else(at_home)
            .unwrap_or_else(|| project.folder.clone())
    }

    fn of_message(file: &File, is_home: bool) -> Option<Self> {
        let slot = Slot::at(&file.path)?;
        let header = match file.reading() {
            Some(header) => Header::clone(header),
            _ => Header {
                subject: format!("{} cannot be read", paths::file_name(&file.path)),
                ..Header::default()
            },
        };
        let key = format!("{}{}/{}", if is_home { "~/" } else { "" }, slot.inbox, slot.id);
        Some(Self::new(key, file, is_home, slot, header))
    }

    fn of_blocker(file: &File) -> Option<Self> {
        let blocker = questions::facts_of(file)?;
        let mut slot =
            Slot::new(if file.role() == Role::Question { QUESTIONS } else { NOTES }, &file.path);
        slot.state = if blocker.is_open { State::Unread } else { State::Read };
        let header = Header {
            from: blocker.author.clone(),
            to: blocker.addressee.clone(),
            subject: file.title(),
            sent: blocker.raised_on().map(Time::Day),
            ..Header::default()
        };
        Some(Self::new(file.path.clone(), file, false, slot, header))
    }

    fn new(key: String, file: &File, is_home: bool, slot: Slot, header: Header) -> Self {
        let time = header.sent.unwrap_or(Time::Exact(file.modified()));
        let at = instant(time).unwrap_or_default();
        Self {
            key,
            file: file.clone(),
            is_home,
            slot,
            header,
            time,
            at,
            thread: 0,
            thread_size: 1,
            copies: Vec::new(),
            location: None,
            row: None,
        }
    }
}

/// Files with one name and one content are one message. With other content they are two.
fn without_copies(mut letters: Vec<Letter>) -> Vec<Letter> {
    letters.sort_by(|a, b| {
        let rank =
            |letter: &Letter| (letter.file.entry.version.0.clone(), Reverse(letter.slot.state));
        a.key.cmp(&b.key).then_with(|| rank(a).cmp(&rank(b)))
    });
    letters.dedup_by(|copy, kept| {
        let is_copy = copy.key == kept.key && copy.file.entry.version == kept.file.entry.version;
        kept.copies.extend(is_copy.then(|| copy.file.path.clone()));
        is_copy
    });
    for namesakes in letters.chunk_by_mut(|a, b| a.key == b.key).filter(|group| group.len() > 1) {
        namesakes.iter_mut().for_each(|letter| letter.key = letter.shown_path());
    }
    letters
}

/// Letters are joined by any ID that they share: their own, their parent's or their correlation's.
fn thread(letters: &mut [Letter]) {
    fn root(parents: &mut [usize], mut at: usize) -> usize {
        while parents[at] != at {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        at
    }
    let mut parents: Vec<_> = (0..letters.len()).collect();
    let mut first_with = HashMap::new();
    for (at, Letter { header, slot, .. }) in letters.iter().enumerate() {
        let ids = [&header.id, &header.parent, &header.correlation].into_iter().flatten();
        for id in ids.chain([&slot.id]) {
            let other = root(&mut parents, *first_with.entry(id).or_insert(at));
            let own = root(&mut parents, at);
            parents[own] = other;
        }
    }
    let threads: Vec<_> = (0..letters.len()).map(|at| root(&mut parents, at)).collect();
    let mut sizes = vec![0; letters.len()];
    threads.iter().for_each(|thread| sizes[*thread] += 1);
    for (letter, thread) in letters.iter_mut().zip(threads) {
        (letter.thread, letter.thread_size) = (thread, sizes[thread]);
    }
}
