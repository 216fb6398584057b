//! Moving a task, or ticking a subtask. Only the values in question and `updatedAt` change.

use baton_formats::json::Editor;
use baton_formats::text::Text;
use baton_store::Hash;
use baton_store::change::{Change, Edit};

use super::items::Placed;
use super::tasks::{Status, path_to};
use crate::base::error::{Error, Result};
use crate::contract::moves::Step;
use crate::contract::usual;
use crate::model::field::{Field, Values};
use crate::model::text::EditableText;
use crate::workspace::project::Project;
use crate::workspace::saving::Draft;

/// `seen` is the version of the file in which the task has this place.
pub(super) fn plan(project: &Project, placed: Placed, seen: &Hash, step: &Step) -> Result<Draft> {
    let own = |status, word| {
        Vec::from_iter((placed.task.state() != status).then(|| (vec![placed.position], word)))
    };
    let statuses = match *step {
        Step::Start | Step::SendBack { .. } => own(Status::InProgress, "in-progress"),
        Step::Judge { .. } => return Err(usual::unknown_step(placed.item)),
        Step::Cancel { is_cancelled: true, .. } => own(Status::Cancelled, "cancelled"),
        Step::Cancel { .. } if placed.item.tasks.done > 0 => own(Status::InProgress, "in-progress"),
        Step::Cancel { .. } => own(Status::Pending, "pending"),
        Step::Close { .. } => own(Status::Done, "done"),
        Step::Tick { line, is_ticked, .. } => ticked(placed, line, is_ticked)?,
    };
    let values = statuses.into_iter().map(|(positions, status)| (positions, "status", status));
    Ok(Change {
        edits: with_values(project, placed, seen, &Vec::from_iter(values))?,
        ..Change::default()
    }
    .into())
}

/// Task Master demands a priority, so only Baton's note can clear one.
pub(super) fn set_fields(
    project: &Project,
    placed: Placed,
    seen: &Hash,
    values: &mut Values,
) -> Result<Vec<Edit>> {
    let own = Vec::from_iter(values.extract_if(.., |(field, value)| {
        matches!(field, Field::Title | Field::Priority) && !value.is_empty()
    }));
    let own =
        own.iter().map(|(field, value)| (vec![placed.position], field.name(), value.as_str()));
    with_values(project, placed, seen, &Vec::from_iter(own))
}

pub(super) fn set_texts(
    project: &Project,
    placed: Placed,
    seen: &Hash,
    texts: &[EditableText],
) -> Result<Draft> {
    let values = texts.iter().map(|EditableText { name, text, .. }| {
        let (id, key) = name.rsplit_once('.').unwrap_or(("", name));
        let part = placed.task.subtasks.iter().position(|part| part.id == id);
        (Vec::from_iter(std::iter::once(placed.position).chain(part)), key, text.as_str())
    });
    let edits = with_values(project, placed, seen, &Vec::from_iter(values))?;
    Ok(Change { edits, ..Change::default() }.into())
}

/// Each value comes with the place of its task or subtask, and its key.
fn with_values(
    project: &Project,
    placed: Placed,
    seen: &Hash,
    values: &[(Vec<usize>, &str, &str)],
) -> Result<Vec<Edit>> {
    let path = &placed.item.file;
    let before = project.read_as_seen(path, Some(&seen.0))?;
    let now = format!("{:.3}", project.environment.now());
    let edited = Text::decode(&before).and_then(Editor::open).and_then(|mut editor| {
        for (positions, key, value) in values {
            for (key, value) in [(*key, *value), ("updatedAt", &now)] {
                let path =
                    [path_to(placed.tag.name.as_deref(), positions), vec![key.into()]].concat();
                editor.put(&path, value.into())?;
            }
        }
        Ok(editor.into_bytes())
    });
    let after = edited.map_err(|fault| Error::unreadable(path, &fault))?;
    Ok(Vec::from_iter((!values.is_empty()).then(|| Edit::new(path, Some(before), Some(after)))))
}

/// The subtask's new status, and the one that Task Master then gives its parent. Only the last tick
/// differs: it would close the task, past its gate and its review.
fn ticked(placed: Placed, line: u32, is_ticked: bool) -> Result<Vec<(Vec<usize>, &'static str)>> {
    let Placed { item, position, task, .. } = placed;
    let on_line: Vec<_> =
        (0..task.subtasks.len()).filter(|at| task.subtasks[*at].line == line).collect();
    let [part] = on_line[..] else {
        let (how_many, hint) = match on_line.len() {
            0 => ("No subtask", "`baton item show KEY` gives each subtask's line."),
            _ => (
                "More than one subtask",
                "Set the subtask's status with Task Master, which also rewrites the file on \
                 separate lines.",
            ),
        };
        return Err(Error::failed(
            "no-box",
            format!("{how_many} of {} begins on line {line} of {}.", item.id, item.file),
            hint,
        ));
    };
    let mut states: Vec<_> = task.subtasks.iter().map(|subtask| subtask.state()).collect();
    if (states[part] == Status::Done) == is_ticked {
        return Ok(Vec::new());
    }
    states[part] = if is_ticked { Status::Done } else { Status::Pending };
    let parent = match &states {
        all if all.iter().all(|state| *state == Status::Done)
            && matches!(task.state(), Status::Done | Status::Review) =>
        {
            None
        }
        all if all.iter().all(|state| *state == Status::Pending) => {
            Some((Status::Pending, "pending"))
        }
        all if all.contains(&Status::Done) || all.contains(&Status::InProgress) => {
            Some((Status::InProgress, "in-progress"))
        }
        _ => None,
    };
    let own = (vec![position, part], if is_ticked { "done" } else { "pending" });
    let parent = parent
        .filter(|(status, _)| *status != task.state())
        .map(|(_, word)| (vec![position], word));
    Ok([own].into_iter().chain(parent).collect())
}
