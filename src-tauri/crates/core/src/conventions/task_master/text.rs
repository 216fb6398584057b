//! A task's long texts, which are read from the file only when they are shown or searched.

use baton_formats::Diagnostic;
use baton_formats::json::{self, Object};
use baton_formats::markdown::{self, Block, Content};
use baton_formats::text::Text;
use baton_formats::words::label;
use serde_json::Value;

use super::items::Placed;
use super::tasks::{Status, Tag, Task, entries, lists_in};
use crate::model::text::EditableText;
use crate::report::text::{block, bold, embedded, heading, plain};
use crate::workspace::project::Project;

const TEXTS: [&str; 3] = ["description", "details", "testStrategy"];

pub(super) struct Texts(Object);

impl Texts {
    pub fn read(project: &Project, path: &str) -> Option<Self> {
        Self::of(&Text::decode(&project.read(path).ok()?).ok()?).ok()
    }

    pub fn of(text: &Text) -> Result<Self, Diagnostic> {
        json::read_object(text).map(Self)
    }

    pub fn blocks_at(&self, tag: &Tag, position: usize) -> Vec<Block> {
        let (task, value) = (&tag.tasks[position], self.value_at(tag, position));
        let mut blocks = blocks_in(&value["description"]);
        let parts = task.subtasks.iter().zip(entries(value.get("subtasks")));
        let items: Vec<_> = parts.map(|(part, value)| subtask(task, part, value)).collect();
        let list = Vec::from_iter(
            (!items.is_empty()).then(|| block(Content::List { start: None, items })),
        );
        let sections = [
            ("Subtasks", list),
            ("Details", blocks_in(&value["details"])),
            ("How to test it", blocks_in(&value["testStrategy"])),
        ];
        for (title, own) in sections.into_iter().filter(|(_, own)| !own.is_empty()) {
            blocks.push(heading(plain(title)));
            blocks.extend(own);
        }
        blocks
    }

    /// A subtask's are named with its ID, as in `2.title`.
    pub fn editable(&self, placed: Placed) -> Vec<EditableText> {
        let value = self.value_at(placed.tag, placed.position);
        let text = |value: &Value, key: &str, name: String, label: String| {
            EditableText::new(name, label, value[key].as_str().unwrap_or_default())
        };
        let labels = ["Description", "Details", "How to test it"];
        let own = TEXTS
            .into_iter()
            .zip(labels)
            .map(|(key, label)| text(value, key, key.into(), label.into()));
        let parts = placed.task.subtasks.iter().zip(entries(value.get("subtasks")));
        let parts = parts.flat_map(|(part, value)| {
            let (id, label) = (&part.id, format!("Subtask {}.{}", placed.task.id, part.id));
            [
                text(value, "title", format!("{id}.title"), label.clone()).in_one_line(),
                text(
                    value,
                    "description",
                    format!("{id}.description"),
                    format!("{label}: description"),
                ),
            ]
        });
        own.chain(parts).collect()
    }

    /// With those of its subtasks.
    pub fn words_of(&self, placed: Placed) -> String {
        let value = self.value_at(placed.tag, placed.position);
        let all = std::iter::once(value).chain(entries(value.get("subtasks")));
        let texts = all
            .flat_map(|one| ["title"].into_iter().chain(TEXTS).filter_map(|key| one[key].as_str()));
        texts.chain([placed.item.id.as_str()]).collect::<Vec<_>>().join("\n")
    }

    pub fn value_at(&self, tag: &Tag, position: usize) -> &Value {
        let list = lists_in(&self.0).into_iter().find(|(name, _)| *name == tag.name.as_deref());
        list.map_or(&Value::Null, |(_, list)| &list[position])
    }
}

fn subtask(parent: &Task, part: &Task, value: &Value) -> markdown::Item {
    let status =
        part.status.as_ref().filter(|_| !matches!(part.state(), Status::Done | Status::Pending));
    let name = bold(format!("{}.{} {}", parent.id, part.id, part.title));
    let name = name.plain(
        status.map(|status| format!(" ({})", label(status).to_lowercase())).unwrap_or_default(),
    );
    let blocks = std::iter::once(name.paragraph())
        .chain(TEXTS.iter().flat_map(|key| blocks_in(&value[key])));
    markdown::Item {
        line: part.line,
        checked: Some(part.state() == Status::Done),
        mark: None,
        blocks: blocks.collect(),
    }
}

pub(super) fn blocks_in(value: &Value) -> Vec<Block> {
    let lines = value.as_str().unwrap_or_default().lines().map(|line| {
        match (line.strip_prefix("<info added on "), line.starts_with("</info added on ")) {
            (Some(time), _) => {
                format!("\n**Added on {}**\n", time.split(['T', '>']).next().unwrap_or(time))
            }
            (None, true) => String::new(),
            (None, false) => line.to_owned(),
        }
    });
    embedded(&Vec::from_iter(lines).join("\n"))
}
