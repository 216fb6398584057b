//! Changing a sprint's progress, which is all of it that Baton changes.

use baton_formats::sprint::{Editor, Item, Sprint};
use baton_formats::words::{key, shortened};
use baton_store::change::{Change, Edit};
use serde::{Deserialize, Serialize};
use specta::Type;

use super::{ARCHIVE, Mark, State, find, find_readable, id_of, is_archived};
use crate::base::error::{Error, Result};
use crate::base::input::{optional, required};
use crate::base::paths;
use crate::workspace::project::Project;
use crate::workspace::saving::{Mode, Saved};

#[derive(Debug, Clone, Deserialize, Type)]
#[serde(rename = "SprintStep", tag = "kind", content = "note", rename_all = "kebab-case")]
pub enum Step {
    Checkpoint(String),
    /// With where it is left off.
    Pause(Option<String>),
    /// Also starts one, or opens a completed one again.
    Resume,
    Complete,
    Archive,
    Unarchive,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct SprintSaved {
    pub id: String,
    pub path: String,
    /// The ID of the `plan_ready` message, if one was sent.
    pub message: Option<String>,
    #[serde(flatten)]
    pub saved: Saved,
}

/// `item` is an ID, or `PHASE/TASK`. A status that agreed with the milestones goes on agreeing.
pub fn mark(
    project: &Project,
    target: &str,
    item: &str,
    mark: &Mark,
    mode: Mode,
) -> Result<SprintSaved> {
    let mark = Mark { note: optional(&mark.note).map(str::to_owned), ..mark.clone() };
    edit(project, target, mode, |path, before, sprint| {
        let item = find_item(sprint, item)?;
        let marked = edited(project, path, before, |editor| editor.mark(item, &mark))?;
        let due = read(path, &marked)?.state_of_items();
        let follows = sprint.status.is_some()
            && sprint.contradiction().is_none()
            && matches!(
                (sprint.state(), due),
                (State::NotStarted | State::Completed, State::InProgress)
                    | (State::NotStarted | State::InProgress | State::Paused, State::Completed)
            );
        let after = edited(project, path, &marked, |editor| {
            if follows {
                editor.set_state(due);
            }
            if marked != before {
                editor.touch();
            }
        })?;
        let verb = mark.passes.map_or("reopen", |passes| if passes { "pass" } else { "fail" });
        Ok((after, verb, format!("{} {}", item.id, shortened(&item.title, 60))))
    })
}

pub fn advance(project: &Project, target: &str, step: &Step, mode: Mode) -> Result<SprintSaved> {
    let (verb, state, note) = match step {
        Step::Archive => return shelve(project, target, true, mode),
        Step::Unarchive => return shelve(project, target, false, mode),
        Step::Checkpoint(text) => {
            ("checkpoint", None, required("checkpoint", text).map(|_| Some(text.trim()))?)
        }
        Step::Pause(note) => ("pause", Some(State::Paused), optional(note)),
        Step::Resume => ("resume", Some(State::InProgress), None),
        Step::Complete => ("complete", Some(State::Completed), None),
    };
    edit(project, target, mode, |path, before, sprint| {
        let is_over = sprint.state() == State::Completed && state == Some(State::Paused);
        if let Some(status) =
            sprint.status.as_ref().filter(|_| is_over || state == Some(sprint.state()))
        {
            let message = format!("{target} is already {}.", status.replace('_', " "));
            return Err(Error::conflict("already-so", message, "Nothing was changed."));
        }
        let after = edited(project, path, before, |editor| {
            state.into_iter().for_each(|state| editor.set_state(state));
            note.into_iter().for_each(|note| editor.set_checkpoint(note));
            editor.touch();
        })?;
        Ok((after, verb, shortened(note.unwrap_or_default(), 60)))
    })
}

/// `change` gives the new bytes, and the verb and the rest of the commit's subject.
fn edit(
    project: &Project,
    target: &str,
    mode: Mode,
    change: impl FnOnce(&str, &[u8], &Sprint) -> Result<(Vec<u8>, &'static str, String)>,
) -> Result<SprintSaved> {
    let (saved, (id, path)) = project.save(mode, |snapshot| {
        let (file, _) = find_readable(snapshot, target)?;
        let (id, before) = (id_of(file), project.read(&file.path)?);
        let (after, verb, what) = change(&file.path, &before, &read(&file.path, &before)?)?;
        let subject = format!("[sprint] {verb}: {id} {what}").trim_end().to_owned();
        let edits = vec![Edit::new(&file.path, Some(before), Some(after))];
        Ok((Change { subject, edits, ..Change::default() }.into(), (id, file.path.clone())))
    })?;
    Ok(SprintSaved { id, path, message: None, saved })
}

/// A broken file can be archived too.
fn shelve(project: &Project, target: &str, to_archive: bool, mode: Mode) -> Result<SprintSaved> {
    let (saved, (id, path)) = project.save(mode, |snapshot| {
        let file = find(snapshot, target)?;
        let (id, name) = (id_of(file), paths::file_name(&file.path));
        if is_archived(&file.path) == to_archive {
            let message = format!(
                "{id} is {} the archive.",
                if to_archive { "already in" } else { "not in" }
            );
            return Err(Error::conflict("already-so", message, "Nothing was changed."));
        }
        let (verb, path) = match file.path.split_once(&format!("/{ARCHIVE}/")) {
            Some((folder, _)) => ("unarchive", format!("{folder}/{name}")),
            None => ("archive", format!("{}/{ARCHIVE}/{name}", paths::parent(&file.path))),
        };
        if project.folder.exists(&path) {
            return Err(Error::conflict(
                "exists",
                format!("{path} already exists."),
                "Rename one of the two files first.",
            ));
        }
        let edits = Edit::moving(&file.path, &path, project.read(&file.path)?).into();
        Ok((
            Change { subject: format!("[sprint] {verb}: {id}"), edits, ..Change::default() }.into(),
            (id, path),
        ))
    })?;
    Ok(SprintSaved { id, path, message: None, saved })
}

/// By its place or its ID, or else by the start of its ID, as `M1` is of `M1_PARSER`.
fn find_item<'a>(sprint: &'a Sprint, typed: &str) -> Result<&'a Item> {
    let tasks =
        || sprint.items.iter().flat_map(|phase| phase.tasks.iter().map(move |task| (phase, task)));
    let starts = |item: &&Item| {
        item.id.split(['_', ' ']).next().is_some_and(|start| key(start) == key(typed))
    };
    let tries: [Vec<_>; 5] = [
        sprint.all_items().filter(|item| item.place.join("/") == typed).collect(),
        sprint.items.iter().filter(|item| item.id == typed).collect(),
        tasks()
            .filter(|(phase, task)| {
                typed == task.id || typed == format!("{}/{}", phase.id, task.id)
            })
            .map(|(_, task)| task)
            .collect(),
        sprint.all_items().filter(|item| item.id.eq_ignore_ascii_case(typed)).collect(),
        sprint.all_items().filter(starts).collect(),
    ];
    match tries.iter().find(|found| !found.is_empty()).map(Vec::as_slice) {
        Some([item]) if item.place.is_empty() => Err(Error::failed(
            "no-state",
            format!(
                "The milestone {typed} is written as plain text, so a result cannot be recorded \
                 for it."
            ),
            "In the sprint's file, write the milestone as an object with a \"description\".",
        )),
        Some([item]) => Ok(item),
        Some(several) => {
            let places: Vec<_> = several.iter().map(|item| item.place.join("/")).collect();
            Err(Error::failed(
                "ambiguous",
                format!("More than one milestone is called {typed}."),
                format!("Use {} instead.", places.join(" or ")),
            ))
        }
        None => {
            let ids: Vec<_> = sprint.items.iter().take(30).map(|item| item.id.as_str()).collect();
            Err(Error::failed(
                "not-found",
                format!("The sprint has no milestone {typed}."),
                format!("Its milestones are: {}.", ids.join(", ")),
            ))
        }
    }
}

fn read(path: &str, bytes: &[u8]) -> Result<Sprint> {
    Sprint::read(bytes).map_err(|fault| Error::unreadable(path, &fault))
}

fn edited(
    project: &Project,
    path: &str,
    bytes: &[u8],
    change: impl FnOnce(&mut Editor),
) -> Result<Vec<u8>> {
    let mut editor = Editor::open(bytes, project.environment.now())
        .map_err(|fault| Error::unreadable(path, &fault))?;
    change(&mut editor);
    Ok(editor.into_bytes())
}
