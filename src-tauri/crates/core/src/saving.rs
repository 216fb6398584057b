//! How every operation is planned and saved.

use baton_formats::Diagnostic;
use baton_formats::config::FORMAT;
use baton_formats::diff::changed_lines;
use baton_formats::id::Id;
use baton_formats::markdown::Editor;
use baton_store::change::{Change, Writer};
use serde::Serialize;
use specta::Type;

use crate::facts::FileFacts;
use crate::project::locked;
use crate::snapshot::Snapshot;
use crate::{Error, Project, Result, ledger, numbers};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Save,
    /// Says what would be saved. Takes no lock and writes nothing.
    DryRun,
}

#[derive(Debug, Clone, Default, Serialize, Type)]
pub struct Saved {
    pub subject: String,
    pub files: Vec<SavedFile>,
    /// `None` after a dry run, or if git ignores every file.
    pub commit: Option<String>,
    /// Names this change to `undo`.
    pub operation: Option<String>,
    pub remarks: Vec<String>,
    pub dry_run: bool,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct SavedFile {
    pub path: String,
    /// The lines that Baton removes and adds. None for the agent's own work, committed as it is.
    pub changes: Vec<String>,
}

/// A change, and what its author wants said about it.
#[derive(Clone, Default)]
pub(crate) struct Draft {
    pub change: Change,
    pub remarks: Vec<String>,
    /// Given back if the change fails.
    pub claims: Vec<Id>,
}

impl From<Change> for Draft {
    fn from(change: Change) -> Self {
        Self { change, ..Self::default() }
    }
}

/// What an operation made or changed.
#[derive(Debug, Clone, Serialize, Type)]
pub struct Written {
    pub id: Option<Id>,
    pub path: String,
    #[serde(flatten)]
    pub saved: Saved,
}

impl Project {
    /// Plans from fresh files while holding the lock, so that racing Batons simply take turns.
    pub(crate) fn save<T>(
        &self,
        mode: Mode,
        plan: impl FnOnce(&Snapshot) -> Result<(Draft, T)>,
    ) -> Result<(Saved, T)> {
        let writer = self.writer(mode)?;
        let (draft, outcome) = plan(&self.snapshot())?;
        Ok((self.save_with(writer.as_ref(), draft)?, outcome))
    }

    /// Like `save`, for an operation about one file.
    pub(crate) fn write(
        &self,
        mode: Mode,
        plan: impl FnOnce(&Snapshot) -> Result<(Draft, Option<Id>, String)>,
    ) -> Result<Written> {
        let (saved, (id, path)) = self
            .save(mode, |snapshot| plan(snapshot).map(|(draft, id, path)| (draft, (id, path))))?;
        Ok(Written { id, path, saved })
    }

    /// `None` for a dry run.
    pub(crate) fn writer(&self, mode: Mode) -> Result<Option<Writer>> {
        require_known_format(&self.snapshot())?;
        let repo = self.repo()?;
        if mode == Mode::DryRun {
            return repo.obstacle().map_or(Ok(None), |obstacle| Err(obstacle.into()));
        }
        let writer = Writer::acquire(repo)?;
        self.refresh_for(&writer);
        ledger::commit_stragglers(self, &writer);
        Ok(Some(writer))
    }

    pub(crate) fn save_with(
        &self,
        writer: Option<&Writer>,
        Draft { mut change, mut remarks, claims }: Draft,
    ) -> Result<Saved> {
        change.actor.clone_from(&self.environment.actor);
        let Some(writer) = writer else { return self.preview(Draft { change, remarks, claims }) };
        let applied = std::thread::scope(|scope| {
            // A command has yet to compile the parsers' patterns, and can do so while git commits.
            if self.environment.is_one_command {
                scope.spawn(|| change.edits.iter().for_each(FileFacts::rehearse));
            }
            writer.apply(&change)
        });
        self.refresh_paths(
            &change.edits.iter().chain(&change.records).map(|edit| &edit.path).collect::<Vec<_>>(),
        );
        let applied = applied.map_err(|error| {
            numbers::release(self, &claims);
            let is_recorded = change.records.iter().any(|record| self.folder.exists(&record.path));
            let hint =
                "Your review counts all the same, and will be committed with the next change.";
            let error = Error::from(error);
            if is_recorded { Error { hint: hint.to_owned(), ..error } } else { error }
        })?;
        remarks.extend(
            writer
                .rolled_back
                .iter()
                .map(|subject| format!("An interrupted change was taken back first: {subject}")),
        );
        remarks.extend(applied.remarks.into_iter().chain(numbers::remarks(self, &claims)));
        locked(&self.own_commits).extend(applied.commit.clone());
        Ok(Saved {
            commit: applied.commit,
            operation: applied.operation,
            dry_run: false,
            ..describe(change, applied.committed, remarks)
        })
    }

    pub(crate) fn preview(&self, Draft { change, remarks, .. }: Draft) -> Result<Saved> {
        let committed = self.repo().map_or(Ok(Vec::new()), |repo| change.files_to_commit(&repo))?;
        Ok(describe(change, committed, remarks))
    }
}

pub(crate) fn require_known_format(snapshot: &Snapshot) -> Result<()> {
    snapshot.config.newer_format.map_or(Ok(()), |format| {
        let message = format!("This project is in format {format} (.baton/config.json), and this Baton writes only format {FORMAT}.");
        Err(Error::failed("newer-format", message, "Install a newer Baton."))
    })
}

pub(crate) fn describe(change: Change, committed: Vec<String>, remarks: Vec<String>) -> Saved {
    let edited =
        change.edits.iter().chain(&change.records).filter(|edit| edit.before != edit.after).map(
            |edit| SavedFile {
                path: edit.path.clone(),
                changes: changed_lines(
                    edit.before.as_deref().unwrap_or_default(),
                    edit.after.as_deref().unwrap_or_default(),
                ),
            },
        );
    let mut files: Vec<_> = edited.collect();
    let along: Vec<_> =
        committed.into_iter().filter(|path| !files.iter().any(|file| file.path == *path)).collect();
    files.extend(along.into_iter().map(|path| SavedFile { path, changes: Vec::new() }));
    Saved { subject: change.subject, files, commit: None, operation: None, remarks, dry_run: true }
}

/// A Markdown file, or a template, after `apply`.
pub(crate) fn edited(
    path: &str,
    bytes: &[u8],
    apply: impl FnOnce(&mut Editor) -> Result<(), Diagnostic>,
) -> Result<Vec<u8>> {
    let edited =
        Editor::open(bytes).and_then(|mut editor| apply(&mut editor).map(|()| editor.into_bytes()));
    edited.map_err(|fault| Error::unreadable(path, &fault))
}
