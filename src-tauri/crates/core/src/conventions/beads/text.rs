//! An issue's long texts, which are read from the export only when they are shown or searched.

use std::collections::HashMap;
use std::sync::Arc;

use baton_formats::markdown::Block;
use baton_formats::text::Text;
use serde_json::Value;

use super::export::{self, TEXTS};
use crate::model::item::Item;
use crate::model::text::EditableText;
use crate::report::text::{bold, embedded, heading, plain};
use crate::workspace::project::Project;

/// By their lines.
pub(super) struct Texts(HashMap<u32, Value>);

impl Texts {
    pub fn of(project: &Project, path: &str) -> Arc<Self> {
        let snapshot = project.snapshot();
        snapshot.derived.get_or(|| {
            let text = Text::decode(&snapshot.bytes_of(path)).unwrap_or_else(|_| Text::from(""));
            Self(export::lines(&text).filter_map(|(line, value)| Some((line, value?))).collect())
        })
    }

    pub fn blocks(&self, item: &Item) -> Vec<Block> {
        let (value, mut blocks) = (self.value_of(item), Vec::new());
        for (key, title) in TEXTS {
            // That is the reason which bd gives by itself.
            let Some(text) =
                value[key].as_str().filter(|text| !["", "Closed"].contains(&text.trim()))
            else {
                continue;
            };
            blocks.extend((!title.is_empty()).then(|| heading(plain(title))));
            blocks.extend(embedded(text));
        }
        blocks.extend(comments(value).next().map(|_| heading(plain("Comments in Beads"))));
        for comment in comments(value) {
            let [author, time, text] = ["author", "created_at", "text"]
                .map(|key| comment[key].as_str().unwrap_or_default());
            blocks.push(bold(author).plain(format!(", {time:.10}")).paragraph());
            blocks.extend(embedded(text));
        }
        blocks
    }

    pub fn editable(&self, item: &Item) -> Vec<EditableText> {
        let own = TEXTS[..4].iter().map(|(key, title)| {
            let label = if title.is_empty() { "Description" } else { title };
            EditableText::new(*key, label, self.value_of(item)[key].as_str().unwrap_or_default())
        });
        own.collect()
    }

    pub fn words(&self, item: &Item) -> String {
        let value = self.value_of(item);
        let texts = TEXTS
            .iter()
            .map(|(key, _)| &value[key])
            .chain(comments(value).map(|comment| &comment["text"]));
        Vec::from_iter(
            [item.title.as_str(), &item.id].into_iter().chain(texts.filter_map(Value::as_str)),
        )
        .join("\n")
    }

    fn value_of(&self, item: &Item) -> &Value {
        self.0
            .get(&item.line)
            .filter(|value| value["id"] == item.id.as_str())
            .unwrap_or(&Value::Null)
    }
}

fn comments(issue: &Value) -> impl Iterator<Item = &Value> {
    issue["comments"].as_array().into_iter().flatten()
}

/// The whole export as one document, for comparing its versions.
pub(super) fn as_markdown(text: &Text) -> String {
    let sections = issues(text)
        .map(|(_, id, words)| format!("## {id}\n\n> {}\n\n", words.replace('\n', "\n> ")));
    sections.collect()
}

/// Each with its line, its ID and what it asks for.
pub(super) fn issues(text: &Text) -> impl Iterator<Item = (u32, String, String)> {
    export::lines(text).filter_map(|(line, value)| {
        let value = value.filter(|value| value["status"] != "tombstone")?;
        let asked = ["title", "description", "design", "acceptance_criteria"]
            .into_iter()
            .filter_map(|key| value[key].as_str());
        Some((line, value["id"].as_str()?.to_owned(), Vec::from_iter(asked).join("\n\n")))
    })
}
