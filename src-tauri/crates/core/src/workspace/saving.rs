//! How every operation is planned and saved.

use baton_formats::Diagnostic;
use baton_formats::config::{self, FORMAT};
use baton_formats::diff::changed_lines;
use baton_formats::id::Id;
use baton_formats::markdown::Editor;
use baton_formats::record::Kind;
use baton_formats::words::command_line;
use baton_store::change::{Author, Change, Edit, Writer};
use baton_store::folder_lock::FolderLock;
use baton_store::git::claims;
use baton_store::index;
use serde::Serialize;
use specta::Type;

use crate::base::cache::locked;
use crate::base::error::{Error, Result};
use crate::workspace::project::Project;
use crate::workspace::reader::ToolLock;
use crate::workspace::snapshot::Snapshot;
use crate::workspace::visit::Visit;
use crate::workspace::{new_names, other_tools, places};

/// The subject of a commit of records that were made earlier, or in another worktree.
pub(crate) const STRAGGLERS: &str = "[record] add: earlier records";
const PREFIX_OFFER: &str = "If the hook requires commit subjects in a different form, give Baton's \
    subjects a prefix with `baton config set commit-prefix chore:`.";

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
    /// Each name that was won for it, with its list in the claims ref. They are given back if it fails.
    pub claims: Vec<(&'static str, String)>,
    /// The command lines of another tool that make its part of the change. They run first.
    pub programs: Vec<Vec<String>>,
    /// A folder that it moves away, and of which no empty part may stay behind.
    pub emptied: Option<String>,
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
        let mut repo = self.repo()?;
        repo.subject_prefix = self.commit_prefix();
        if mode == Mode::DryRun {
            return repo.obstacle().map_or(Ok(None), |obstacle| Err(obstacle.into()));
        }
        self.visit.as_ref().map(Visit::before_writing).transpose()?;
        let mut writer = Writer::acquire(repo)?;
        writer.author = Some(self.author());
        self.refresh_for(&writer);
        commit_stragglers(self, &writer);
        Ok(Some(writer))
    }

    pub(crate) fn author(&self) -> Author {
        Author::new(self.named_actor(), !self.environment.is_one_command)
    }

    /// What the reader has done themselves is no news to them.
    pub(crate) fn note_own_commit(&self, commit: String) {
        locked(&self.own_commits).push((self.named_actor(), commit));
    }

    pub(crate) fn commit_prefix(&self) -> Option<String> {
        config::commit_prefix(&self.read(places::CONFIG).ok()?)
    }

    /// Whether a hook looks at commit messages, and so may be what refuses Baton's.
    pub(crate) fn checks_subjects(&self) -> bool {
        self.repo().is_ok_and(|repo| repo.hooks().iter().any(|name| name == "commit-msg"))
    }

    /// What a person would not expect of a commit of these files.
    fn cautions(&self, change: &Change, committed: &[String]) -> Vec<String> {
        let Ok(repo) = self.repo() else { return Vec::new() };
        let large = repo
            .too_large_to_push(committed)
            .into_iter()
            .map(|(path, size)| too_large(&path, size) + ".");
        let nested = repo.nested_with_work(&change.along_with).into_iter();
        large
            .chain(nested.map(|path| {
                format!(
                    "{path} is a separate repository, and the new work in it has not been \
                     committed. Commit that work in its own repository."
                )
            }))
            .collect()
    }

    /// A remark for each edited file that the commit lacks.
    fn ignored(&self, change: &Change, committed: &[String]) -> Vec<String> {
        let is_edited =
            |edit: &&Edit| edit.before != edit.after && !change.left_out.contains(&edit.path);
        let edited: Vec<_> =
            change.edits.iter().filter(is_edited).map(|edit| edit.path.as_str()).collect();
        let lacks_some = committed.len() < change.edits.len() + change.records.len();
        let ignored = self
            .repo()
            .ok()
            .filter(|_| lacks_some && !edited.is_empty())
            .map(|repo| repo.ignored(&edited));
        ignored
            .into_iter()
            .flatten()
            .map(|path| format!("Git ignores {path}, so it has been saved but not committed."))
            .collect()
    }

    pub(crate) fn save_with(&self, writer: Option<&Writer>, mut draft: Draft) -> Result<Saved> {
        draft.change.actor.clone_from(&self.environment.actor);
        new_names::require_portable(&self.folder, &draft.change)?;
        let Some(writer) = writer else { return self.preview(draft) };
        let Draft { change, mut remarks, claims, programs, emptied } = draft;
        programs.iter().try_for_each(|words| other_tools::run(&self.folder, words))?;
        let applied = std::thread::scope(|scope| {
            // A command has yet to compile the parsers' patterns, and can do so while git commits.
            if self.environment.is_one_command {
                scope.spawn(|| change.edits.iter().for_each(|edit| self.rehearse(edit)));
            }
            writer.apply(&change)
        });
        emptied
            .iter()
            .filter(|_| applied.is_ok())
            .for_each(|folder| self.folder.remove_if_hollow(folder));
        let edited = change.edits.iter().chain(&change.records).map(|edit| &edit.path);
        let exported = change.along_with.iter().filter(|_| !programs.is_empty());
        self.refresh_paths(&Vec::from_iter(edited.chain(exported).chain(&emptied)));
        let applied = applied.map_err(|error| {
            // If this fails, a number is skipped, which harms nothing.
            for (list, name) in &claims {
                let _ =
                    self.repo().map(|repo| baton_store::git::claims::release(&repo, list, name));
            }
            let is_recorded = change.records.iter().any(|record| self.folder.exists(&record.path));
            let hint = "Your review still counts, and will be committed with the next change.";
            let error = Error::from(error);
            match error.code {
                "commit-refused" if self.checks_subjects() && self.commit_prefix().is_none() => {
                    Error {
                        hint: format!(
                            "{} {PREFIX_OFFER}",
                            if is_recorded { hint } else { &error.hint }
                        ),
                        ..error
                    }
                }
                _ if is_recorded => Error { hint: hint.to_owned(), ..error },
                _ if !programs.is_empty() => Error {
                    message: format!(
                        "{} {} has still made its change.",
                        error.message, programs[0][0]
                    ),
                    ..error
                },
                _ => error,
            }
        })?;
        remarks.extend(
            writer
                .rolled_back
                .iter()
                .map(|subject| format!("An interrupted change was undone first: {subject}")),
        );
        if let Some(visit) = self.visit.as_ref().filter(|_| applied.commit.is_some()) {
            remarks.push(visit.after_writing(self.author(), &change, applied.operation.clone())?);
        }
        remarks.extend(applied.remarks);
        remarks
            .extend(applied.commit.iter().flat_map(|_| self.ignored(&change, &applied.committed)));
        remarks.extend(self.cautions(&change, &applied.committed));
        applied.commit.iter().for_each(|commit| self.note_own_commit(commit.clone()));
        Ok(Saved {
            commit: applied.commit,
            operation: applied.operation,
            dry_run: false,
            ..describe(change, applied.committed, remarks)
        })
    }

    /// Waits for the tools that own these files, and keeps them out until the result is dropped.
    pub(crate) fn lock_out_tools(&self, paths: &[&str]) -> Result<Vec<FolderLock>> {
        let (snapshot, layout) = (self.snapshot(), self.layout());
        let mut wanted: Vec<(ToolLock, &str, &str)> = Vec::new();
        for path in paths {
            for (reader, _) in layout.claims(path) {
                let is_new = |lock: &ToolLock| wanted.iter().all(|(other, ..)| other != lock);
                let lock = reader.lock_for(&snapshot, path).filter(is_new);
                wanted.extend(lock.map(|lock| (lock, reader.about().title, *path)));
            }
        }
        let take = |(lock, tool, path): (ToolLock, &str, _)| {
            FolderLock::acquire(&lock.path, lock.stale, lock.content.as_deref())?.ok_or_else(|| {
                let message = format!("{tool} is still writing to {path}.");
                Error::conflict(
                    "busy",
                    message,
                    "Nothing was changed. Try again when it has finished.",
                )
            })
        };
        wanted.into_iter().map(take).collect()
    }

    /// Reads the edit's result as the index soon will, and keeps nothing.
    fn rehearse(&self, edit: &Edit) {
        if let Some(bytes) = &edit.after {
            index::Reader::read(&*self.layout(), &edit.path, None, index::Content::Bytes(bytes));
        }
    }

    pub(crate) fn preview(
        &self,
        Draft { change, mut remarks, programs, .. }: Draft,
    ) -> Result<Saved> {
        remarks.extend(
            programs.iter().map(|words| format!("Baton would run `{}`.", command_line(words))),
        );
        let committed = self.repo().map_or(Ok(Vec::new()), |repo| change.files_to_commit(&repo))?;
        remarks.extend(self.cautions(&change, &committed));
        Ok(describe(change, committed, remarks))
    }
}

pub(crate) fn too_large(path: &str, mebibytes: u64) -> String {
    format!(
        "{path} is {mebibytes} MiB in size, and most git hosts refuse any push that contains a \
         file over 100 MiB"
    )
}

pub(crate) fn require_known_format(snapshot: &Snapshot) -> Result<()> {
    snapshot.config.newer_format.map_or(Ok(()), |format| {
        let message = format!(
            "This project is in format {format} (.baton/config.json), but this version of Baton \
             can only write format {FORMAT}."
        );
        Err(Error::failed("newer-format", message, "Install a newer version of Baton."))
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
    let listed: std::collections::HashSet<_> = files.iter().map(|file| &file.path).collect();
    let along: Vec<_> = committed.into_iter().filter(|path| !listed.contains(path)).collect();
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

/// Commits the records whose own commit failed. If this one does too, the next write tries again.
pub(crate) fn commit_stragglers(project: &Project, writer: &Writer) {
    // They are the business of whoever works there.
    if project.visit.is_some() {
        return;
    }
    let Some(repo) = project.repo().ok().filter(|_| project.folder.exists(places::RECORDS)) else {
        return;
    };
    let mut stragglers = Vec::from_iter(repo.uncommitted(&[places::RECORDS]).unwrap_or_default());
    let claimed = std::cell::LazyCell::new(|| {
        claims::files(&repo, claims::tip(&repo).as_deref(), places::RECORDS_IN_REF)
            .unwrap_or_default()
    });
    // What was altered or forged must stay visible as that, and not be committed as Baton's own.
    stragglers.retain(|path| {
        places::record_at(path).is_some_and(|(kind, id)| {
            (kind == Kind::Review || claimed.contains_key(&path[places::RECORDS.len() + 1..]))
                && project.read(path).is_ok_and(|bytes| kind.fault_in(id, &bytes).is_none())
                && project.history().is_ok_and(|history| history.of(path).is_empty())
        })
    });
    if !stragglers.is_empty() {
        let _ = writer.apply(&Change {
            subject: STRAGGLERS.to_owned(),
            along_with: stragglers,
            ..Change::default()
        });
    }
}
