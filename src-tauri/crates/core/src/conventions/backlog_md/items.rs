//! A backlog's tasks as items, and its milestones as their groups.

use std::collections::HashMap;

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

/// Finds the task that a link means. After a change of prefix, links keep the old one.
pub(super) struct Links(HashMap<Vec<u64>, Vec<ItemKey>>);

/// In the order of Backlog.md's own board, and otherwise by their numbers.
pub(super) fn of(files: &Files, backlog: &Backlog, about: &About) -> Vec<Item> {
    let milestones = milestones(files, backlog, &["milestones", "archive/milestones"]);
    let mut all = Vec::new();
    for folder in [TASKS, COMPLETED].map(|name| format!("{}/{name}", backlog.folder)) {
        let own = files.below(&folder).iter().filter(|file| paths::parent(&file.path) == folder);
        all.extend(own.filter_map(|file| {
            let task = file.reading::<Task>()?;
            let item = item(file, task, backlog, &milestones, about);
            Some((layout::number_of(&item.id), task, item))
        }));
    }
    let place = |task: &Task| task.ordinal.unwrap_or(f64::MAX);
    all.sort_by(|one, other| {
        place(one.1).total_cmp(&place(other.1)).then_with(|| one.0.cmp(&other.0))
    });
    let links = Links::among(all.iter().map(|(.., item)| item));
    let linked = all.into_iter().map(|(_, task, item)| Item {
        parent: task.parent.as_ref().and_then(|id| links.find(id)).filter(|key| *key != item.key),
        depends_on: task.dependencies.iter().filter_map(|id| links.find(&id.value)).collect(),
        ..item
    });
    linked.collect()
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
    let id = task
        .id
        .clone()
        .filter(|_| file.fault().is_none())
        .or_else(|| layout::id_in_name(&file.path))
        .unwrap_or_default();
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

    pub fn find(&self, id: &str) -> Option<ItemKey> {
        let keys = self.0.get(&layout::number_of(id)?)?;
        let exact = keys.iter().find(|key| key.parts().1.eq_ignore_ascii_case(id));
        // Drafts are numbered apart from tasks.
        let is_draft = id.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("draft-"));
        exact.or(keys.first().filter(|_| !is_draft)).cloned()
    }
}
