//! Each top-level task as an item, with its subtasks as its boxes.

use serde::{Deserialize, Serialize};

use super::dependencies::Graph;
use super::tasks::{FILES, Status, Tag, Tags, Task};
use crate::base::environment::{day_of, instant};
use crate::base::error::{Error, Result};
use crate::ledger::items::Items;
use crate::model::about::About;
use crate::model::column::Column;
use crate::model::item::{Item, ItemKey, Tally};
use crate::workspace::file::Facts;
use crate::workspace::snapshot::Files;

/// The tag that is in use on this computer.
#[derive(Serialize, Deserialize)]
pub(super) struct CurrentTag(pub String);

impl Facts for CurrentTag {
    const NAME: &'static str = "task-master-tag";
}

/// An item with its place in the file.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub item: &'a Item,
    pub tag: &'a Tag,
    pub position: usize,
    pub task: &'a Task,
}

pub(super) fn of(files: &Files, about: &About) -> Vec<Item> {
    let Some((file, tags)) = Tags::of(files) else {
        let broken = files.first_of(&FILES).and_then(|file| Some((file, file.fault()?.clone())));
        return Vec::from_iter(broken.map(|(file, fault)| Item {
            column: Column::Other,
            line: fault.line,
            fault: Some(fault),
            ..Item::new(
                about,
                "tasks.json",
                "Task Master's tasks cannot be read".to_owned(),
                &file.path,
            )
        }));
    };
    let current = files.with::<CurrentTag>().next().map_or("master", |(_, tag)| &tag.0);
    let of_tag = |tag: &Tag| -> Vec<Item> {
        let graph = Graph::of(tag);
        let key = |other: usize| ItemKey::new(about.name, &tag.id_of(&tag.tasks[other].id));
        let items = tag.tasks.iter().enumerate().map(|(position, task)| {
            let id = if task.id.is_empty() {
                format!("entry-{}", position + 1)
            } else {
                task.id.clone()
            };
            Item {
                group: (tags.len() > 1).then(|| tag.title().to_owned()),
                depends_on: graph.tasks_before(position).into_iter().map(key).collect(),
                aliases: vec![format!("{}/{id}", tag.title()), id.clone()],
                is_in_hand: tag.title() == current,
                ..item(task, Item::new(about, &tag.id_of(&id), task.title.clone(), &file.path))
            }
        });
        items.collect()
    };
    tags.iter().flat_map(of_tag).collect()
}

/// Items keep the file's order, which tells apart even two with one ID.
pub(super) fn placed<'a>(files: &'a Files, items: &'a Items, about: &About) -> Vec<Placed<'a>> {
    let tags = Tags::of(files).into_iter().flat_map(|(_, tags)| tags);
    let tasks = tags.flat_map(|tag| {
        tag.tasks.iter().enumerate().map(move |(position, task)| (tag, position, task))
    });
    let pairs = tasks.zip(items.of_convention(about));
    pairs.map(|((tag, position, task), item)| Placed { item, tag, position, task }).collect()
}

pub(super) fn place_of<'a>(
    files: &'a Files,
    items: &'a Items,
    about: &About,
    item: &Item,
) -> Result<Placed<'a>> {
    let is_it =
        |placed: &Placed| placed.item.key == item.key && placed.task.version == item.version;
    placed(files, items, about)
        .into_iter()
        .find(is_it)
        .ok_or_else(|| Error::from(baton_store::Error::Changed { path: item.file.clone() }))
}

fn item(task: &Task, blank: Item) -> Item {
    let with = |status| task.subtasks.iter().filter(|part| part.state() == status).count() as u32;
    let tasks = Tally { done: with(Status::Done), total: task.subtasks.len() as u32 };
    let (open_tasks, status, fault) =
        (tasks.total - tasks.done - with(Status::Cancelled), task.state(), task.diagnostic());
    let column = match status {
        _ if fault.is_some() => Column::Other,
        Status::Pending => Column::UpNext,
        Status::InProgress if tasks.done > 0 && open_tasks == 0 => Column::Review,
        Status::InProgress | Status::Blocked => Column::InProgress,
        Status::Review => Column::Review,
        Status::Done => Column::Done,
        Status::Cancelled => Column::Superseded,
        Status::Deferred | Status::Unknown => Column::Other,
    };
    Item {
        column,
        status: task.status.clone(),
        is_finished: status == Status::Done,
        tasks,
        open_tasks,
        priority: task.priority.clone(),
        closed_on: task.updated.and_then(instant).map(day_of).filter(|_| column.is_closed()),
        is_blocked: status == Status::Blocked,
        line: task.line,
        shares_file: true,
        version: task.version.clone(),
        is_handed_in: status == Status::Review,
        fault,
        ..blank
    }
}
