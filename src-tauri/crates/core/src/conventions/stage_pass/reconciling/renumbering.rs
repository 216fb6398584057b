//! Giving our side of a collision new numbers, in a commit of its own before the merge.
//!
//! Until then only our work is here, so every line that we added and that names the number means ours.

use std::collections::{BTreeMap, HashMap, HashSet};

use baton_formats::MAX_PARSED_BYTES;
use baton_formats::id::{Id, Kind};
use baton_formats::record::{Assignment, Record, Review, Task, TaskStatus};
use baton_formats::text::Text;
use baton_store::change::{Change, Edit, Writer};
use baton_store::git::Repo;

use super::collisions::{Taken, owner};
use crate::base::error::Result;
use crate::base::paths;
use crate::contract::merging::require_clear;
use crate::conventions::stage_pass::assembly::work_of;
use crate::conventions::stage_pass::numbers;
use crate::conventions::stage_pass::stage_plans::renumbered_path;
use crate::ledger::leases;
use crate::ledger::transaction::new_record;
use crate::model::role::Role;
use crate::workspace::places;
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, Mode, edited};

type Numbers = BTreeMap<Id, Id>;

/// Returns what to tell the person.
pub(super) fn apply(
    project: &Project,
    repo: &Repo,
    writer: &Writer,
    taken: &Taken,
) -> Result<Vec<String>> {
    if taken.ids.is_empty() {
        return Ok(Vec::new());
    }
    let files = concerned(project, repo, taken)?;
    let mut dirty = Vec::from_iter(repo.uncommitted(&["."])?);
    dirty.retain(|path| {
        files.contains_key(path) || owner(path).is_some_and(|id| taken.ids.contains(&id))
    });
    require_clear(&dirty, "need a new number, because a colleague has used the same number")?;

    let work = work_of(project);
    let claim = |old: &Id| Ok((*old, numbers::claim(project, &work, old.kind, Mode::Save)?));
    let numbers: Numbers = taken.ids.iter().map(claim).collect::<Result<_>>()?;
    let mut change = Change::default();
    for (path, File { now, before }) in &files {
        let to = moved(path, &numbers);
        let after = rewritten(project, path, now, before, &numbers)?;
        change.edits.extend(match to == *path {
            true => vec![Edit::new(path, Some(now.clone()), Some(after))],
            false => {
                vec![Edit::new(to, None, Some(after)), Edit::new(path, Some(now.clone()), None)]
            }
        });
    }
    change.edits.extend(reissued_reviews(project, taken, &numbers)?);
    change.records = continued_tasks(project, taken, &numbers)?;
    let told: Vec<_> = numbers.iter().map(|(old, new)| told(*old, *new)).collect();
    let [old, new] = [numbers.keys().next(), numbers.values().next()]
        .map(|id| id.map(Id::to_string).unwrap_or_default());
    change.subject = format!("[{new}] renumber from {old}: a colleague has used that number");
    change.body.clone_from(&told);
    let mut draft = Draft::from(change);
    numbers.values().for_each(|id| numbers::hold(project, &mut draft, *id));
    project.save_with(Some(writer), draft)?;
    Ok(told
        .into_iter()
        .chain(numbers.iter().filter_map(|(old, new)| move_lease(project, *old, *new)))
        .collect())
}

/// Returns what to tell the person.
fn move_lease(project: &Project, old: Id, new: Id) -> Option<String> {
    match leases::rename(project, &old.to_string(), &new.to_string()) {
        Ok(holder) => Some(format!(
            "The reservation by {} has moved to {new}, with the same fencing number.",
            holder?
        )),
        Err(error) => leases::held(project, &old.to_string()).map(|lease| {
            format!(
                "The reservation by {} is still on {old}. {} Release it, and reserve {new}.",
                lease.holder, error.message
            )
        }),
    }
}

/// A task cannot be edited, and the team may have it already. It ends, and a task for the new
/// number continues it.
fn continued_tasks(project: &Project, taken: &Taken, numbers: &Numbers) -> Result<Vec<Edit>> {
    let (ledger, now, by) = (project.ledger()?, project.environment.now(), project.actor());
    let renamed = |text: &String| {
        let renamed = Text::decode(text.as_bytes()).map(|text| text.with_ids(numbers, |_| true));
        renamed.map_or_else(|_| text.clone(), |bytes| Text::preview(&bytes))
    };
    let new = taken.ours.keys().filter(|path| !taken.base.contains_key(*path));
    let own = new.filter_map(|path| ledger.tasks.get(places::record_at(path)?.1));
    let mut records = Vec::new();
    for task in own.filter(|task| !ledger.task_ends.contains_key(&task.id)) {
        let Assignment { objective, scope, constraints, .. } = &task.body;
        let body = Assignment {
            objective: renamed(objective),
            scope: scope.iter().map(renamed).collect(),
            constraints: constraints.iter().map(renamed).collect(),
            ..task.body.clone()
        };
        if body != task.body {
            let follows = || vec![task.id.clone()];
            let (id, opened) = new_record(now, by.clone(), follows(), Task::Open(body));
            let note = Some(format!("its stage-plan has a new number, so it continues as {id:.8}"));
            let end = Task::End { task: task.id.clone(), status: TaskStatus::Cancelled, note };
            records.extend([opened, new_record(now, by.clone(), follows(), end).1]);
        }
    }
    Ok(records)
}

struct File {
    now: Vec<u8>,
    /// As the two sides last had it in common.
    before: Vec<u8>,
}

/// Those of our new and changed state files that bear one of the numbers, or name one.
fn concerned(project: &Project, repo: &Repo, taken: &Taken) -> Result<BTreeMap<String, File>> {
    let changed = taken.ours.iter().filter(|(path, blob)| taken.base.get(*path) != Some(*blob));
    let mut files = BTreeMap::new();
    for (path, _) in changed
        .filter(|(path, _)| !matches!(project.layout().role(path), Role::Record | Role::Config))
    {
        let moves =
            !taken.base.contains_key(path) && owner(path).is_some_and(|id| taken.ids.contains(&id));
        let is_state = project.layout().claims(path).any(|(reader, _)| !reader.about().is_foreign)
            && is_rewritten(project, path);
        let Some(now) =
            (moves || is_state).then(|| project.folder.read(path, u64::MAX)).transpose()?.flatten()
        else {
            continue;
        };
        if moves || Id::all_in(&Text::preview(&now)).any(|(id, _)| taken.ids.contains(&id)) {
            let old = Vec::from_iter(taken.base.get(path).map(String::as_str));
            let before =
                repo.blobs(&old, MAX_PARSED_BYTES)?.into_values().next().unwrap_or_default();
            files.insert(path.clone(), File { now, before });
        }
    }
    Ok(files)
}

/// Data is a result, whose cells are not Baton's to change.
fn is_rewritten(project: &Project, path: &str) -> bool {
    paths::is_markdown(path)
        || matches!(
            project.layout().role(path),
            Role::Handoff | Role::Sprint | Role::Message | Role::CurrentTask
        )
}

fn rewritten(
    project: &Project,
    path: &str,
    now: &[u8],
    before: &[u8],
    numbers: &Numbers,
) -> Result<Vec<u8>> {
    let Some(text) = Text::decode(now).ok().filter(|_| is_rewritten(project, path)) else {
        return Ok(now.to_vec());
    };
    let before = Text::preview(before);
    let old_lines: HashSet<_> = before.lines().collect();
    let after = text.with_ids(numbers, |line| !old_lines.contains(line));
    match owner(path).filter(|id| id.kind == Kind::Plan).and_then(|id| numbers.get(&id)) {
        Some(new) => edited(path, &after, |editor| match editor.document().field("version") {
            Some(_) => editor.set_field("Version", &new.number.to_string(), &[]),
            None => Ok(()),
        }),
        None => Ok(after),
    }
}

fn moved(path: &str, numbers: &Numbers) -> String {
    match owner(path).and_then(|id| numbers.get(&id)) {
        Some(new) if new.kind == Kind::Plan => format!("{}/{new}.md", paths::parent(path)),
        Some(new) => renumbered_path(path, *new),
        None => path.to_owned(),
    }
}

/// A review cannot be edited, and would be taken for one of the colleague's pass. As nobody else has
/// it yet, one that says the same of the new number takes its place.
fn reissued_reviews(project: &Project, taken: &Taken, numbers: &Numbers) -> Result<Vec<Edit>> {
    let mut reviews = Vec::new();
    for path in taken.ours.keys().filter(|path| !taken.base.contains_key(*path)) {
        if let Some((baton_formats::record::Kind::Review, id)) = places::record_at(path) {
            let bytes = project.read(path)?;
            reviews.extend(Record::<Review>::read(id, &bytes).map(|record| (record, path, bytes)));
        }
    }
    reviews.sort_by_key(|(record, ..)| (record.at, record.follows.len()));
    let (mut edits, mut successors) = (Vec::new(), HashMap::new());
    for (record, path, bytes) in reviews {
        let mut body = record.body.clone();
        match &mut body {
            Review::Comment { path, .. } | Review::Sample { path, .. } => {
                *path = moved(path, numbers)
            }
            Review::SendBack { stage_plan: id, .. } | Review::Milestone { plan: id, .. } => {
                *id = numbers.get(id).copied().unwrap_or(*id);
            }
            Review::Unknown => {}
        }
        if body != record.body {
            let follows =
                record.follows.iter().map(|id| successors.get(id).unwrap_or(id)).cloned().collect();
            let (id, file) = new_record(record.at, record.by, follows, body);
            successors.insert(record.id, id);
            edits.extend([file, Edit::new(path, Some(bytes), None)]);
        }
    }
    Ok(edits)
}

fn told(old: Id, new: Id) -> String {
    let advice = format!(
        " Your version was written without seeing their {old}, so compare the two under Plans."
    );
    let advice = if old.kind == Kind::Plan { advice.as_str() } else { "" };
    format!("A colleague has also used the number {old}, so yours is now {new}.{advice}")
}
