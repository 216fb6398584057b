//! A backlog's tasks as items, and its milestones as their groups.

use std::cmp::Ordering;
use std::collections::HashMap;

use rayon::prelude::*;

use super::layout::{self, COMPLETED, TASKS};
use super::settings::{self, Backlog};
use super::task::Task;
use crate::base::paths;
use crate::model::about::About;
use crate::model::column::Column;
use crate::model::goal::Group;
use crate::model::item::{Item, ItemKey};
use crate::workspace::file::File;
use crate::workspace::snapshot::Files;

const MILESTONES: &[&str] = &["milestones", "archive/milestones"];

/// Finds the task that a link means. After a change of prefix, links keep the old one.
pub(super) struct Links(HashMap<Vec<u64>, Vec<ItemKey>>);

/// In the order of Backlog.md's own board, and otherwise by their numbers.
pub(super) fn of(files: &Files, backlog: &Backlog, about: &About) -> Vec<Item> {
    let milestones = milestones(files, backlog, MILESTONES);
    let folders = [TASKS, COMPLETED].map(|name| format!("{}/{name}", backlog.folder));
    let own = folders.iter().flat_map(|folder| {
        files.below(folder).iter().filter(move |file| paths::parent(&file.path) == folder)
    });
    let own = Vec::from_iter(own);
    let read = own.par_iter().with_min_len(128).filter_map(|file| {
        let task = file.reading::<Task>()?;
        Some((place_of(task, &id_of(file, task)), *file, task))
    });
    let mut tasks = Vec::from_par_iter(read);
    tasks.sort_by(|one, other| compare(&one.0, &other.0));
    let items = tasks.par_iter().with_min_len(128);
    let mut all = Vec::from_par_iter(
        items.map(|(_, file, task)| item(file, task, backlog, &milestones, about)),
    );
    if tasks.iter().any(|(.., task)| has_links(task)) {
        let links = Links::among(all.iter());
        all.iter_mut().zip(tasks).for_each(|(item, (.., task))| links.add_to(item, task));
    }
    all
}

/// One of `known` after an edit; `None` if it may have moved among them.
pub(super) fn again(
    files: &Files,
    backlogs: &[Backlog],
    known: &[Item],
    at: usize,
    about: &About,
) -> Option<Item> {
    let folder_of = |item: &Item| paths::parent(paths::parent(&item.path)).to_owned();
    let backlog = backlogs.iter().find(|backlog| backlog.folder == folder_of(&known[at]))?;
    let is_its = |item: &&Item| paths::parent(paths::parent(&item.path)) == backlog.folder;
    let near = known[at.saturating_sub(1)..known.len().min(at + 2)].iter().filter(is_its);
    let places = near.map(|item| Some(place_of(files.file(&item.path)?.reading()?, &item.id)));
    let places = places.collect::<Option<Vec<_>>>()?;
    places.is_sorted_by(|one, other| compare(one, other).is_lt()).then_some(())?;
    let file = files.file(&known[at].path)?;
    let task = file.reading()?;
    let mut item = item(file, task, backlog, &milestones(files, backlog, MILESTONES), about);
    if has_links(task) {
        Links::among(known.iter().filter(is_its)).add_to(&mut item, task);
    }
    Some(item)
}

/// Its ordinal, and then its number.
type Place = (f64, Option<Vec<u64>>);

fn place_of(task: &Task, id: &str) -> Place {
    (task.ordinal.unwrap_or(f64::MAX), layout::number_of(id))
}

fn compare(one: &Place, other: &Place) -> Ordering {
    one.0.total_cmp(&other.0).then_with(|| one.1.cmp(&other.1))
}

fn has_links(task: &Task) -> bool {
    task.parent.is_some() || !task.dependencies.is_empty()
}

fn id_of(file: &File, task: &Task) -> String {
    let written = task.id.clone().filter(|_| file.fault().is_none());
    written.or_else(|| layout::id_in_name(&file.path)).unwrap_or_default()
}

/// Those in these folders of the backlog, by their numbers.
pub(super) fn milestones(files: &Files, backlog: &Backlog, folders: &[&str]) -> Vec<Group> {
    let below = folders.iter().flat_map(|name| files.below(&format!("{}/{name}", backlog.folder)));
    let groups = below.filter(|file| layout::is_milestone(&file.path)).filter_map(|file| {
        Some(Group {
            key: layout::id_in_name(&file.path)?.to_lowercase(),
            title: file.title(),
            ..Group::default()
        })
    });
    let mut groups: Vec<_> = groups.collect();
    groups.sort_by_cached_key(|group| layout::number_of(&group.key));
    groups
}

fn item(file: &File, task: &Task, backlog: &Backlog, milestones: &[Group], about: &About) -> Item {
    let id = id_of(file, task);
    let status = task.status.as_ref().map(|status| status.value.as_str());
    let (stated, tasks) = (backlog.settings.column_of(status), task.criteria);
    let is_blocked = status.is_some_and(settings::is_blocked);
    let column = match stated {
        _ if layout::is_completed(&file.path) => Column::Done,
        _ if file.fault().is_some() => Column::Other,
        Column::InProgress if tasks.total > 0 && tasks.done == tasks.total && !is_blocked => {
            Column::Review
        }
        _ => stated,
    };
    // A task names its milestone by its ID or, in older files, by its title.
    let group = task.milestone.as_ref().map(|name| {
        let is_it = |group: &&Group| {
            group.key.eq_ignore_ascii_case(name) || group.title.eq_ignore_ascii_case(name)
        };
        milestones.iter().find(is_it).map_or(name, |group| &group.key).clone()
    });
    Item {
        column,
        status: status.map(str::to_owned),
        is_finished: stated == Column::Done,
        tasks,
        open_tasks: tasks.total - tasks.done,
        group,
        labels: task.labels.clone(),
        owner: task.assignee.clone(),
        priority: task.priority.clone(),
        due: task.due,
        closed_on: task.last_changed.filter(|_| column.is_closed()),
        is_blocked,
        version: task.version.clone(),
        aliases: id.rsplit_once('-').map(|(_, number)| number.to_owned()).into_iter().collect(),
        is_handed_in: stated == Column::Review,
        fault: file.fault().cloned(),
        ..Item::new(about, &id, file.title(), &file.path)
    }
}

impl Links {
    pub fn among<'a>(items: impl Iterator<Item = &'a Item>) -> Self {
        let mut by_number: HashMap<_, Vec<_>> = HashMap::new();
        for (number, item) in items.filter_map(|item| Some((layout::number_of(&item.id)?, item))) {
            by_number.entry(number).or_default().push(item.key.clone());
        }
        Self(by_number)
    }

    fn add_to(&self, item: &mut Item, task: &Task) {
        item.parent =
            task.parent.as_ref().and_then(|id| self.find(id)).filter(|key| *key != item.key);
        item.depends_on = task.dependencies.iter().filter_map(|id| self.find(&id.value)).collect();
    }

    pub fn find(&self, id: &str) -> Option<ItemKey> {
        let keys = self.0.get(&layout::number_of(id)?)?;
        let exact = keys.iter().find(|key| key.parts().1.eq_ignore_ascii_case(id));
        // Drafts are numbered apart from tasks.
        let is_draft = id.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("draft-"));
        exact.or(keys.first().filter(|_| !is_draft)).cloned()
    }
}
