//! An AILANG sprint, in any of the shapes that real files have.

mod edit;
mod other_shapes;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use specta::Type;

pub use edit::{Editor, Mark, NewItem, NewSprint};

use crate::Diagnostic;
use crate::date::Time;
use crate::json::{self, Object};
use crate::status::Status;
use crate::text::Text;
use crate::words::{self, count};

const ITEM_KEYS: [&str; 3] = ["features", "milestones", "phases"];
const LAST_SESSION: [&str; 2] = ["last_session", "last_updated"];

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Type)]
pub struct Sprint {
    /// Empty if the file has none.
    pub id: String,
    pub title: Option<String>,
    /// As written.
    pub status: Option<String>,
    pub plan: Option<String>,
    pub design_doc: Option<String>,
    pub created: Option<Time>,
    pub last_session: Option<Time>,
    pub checkpoint: Option<String>,
    pub notes: Vec<String>,
    pub velocity: Velocity,
    pub items: Vec<Item>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Type)]
pub struct Velocity {
    pub target_loc_per_day: Option<f64>,
    pub actual_loc_per_day: Option<f64>,
    /// Each total is the file's own or, failing that, the sum of its items'.
    pub estimated_total_loc: Option<f64>,
    pub actual_total_loc: Option<f64>,
    pub estimated_days: Option<f64>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename = "Milestone")]
pub struct Item {
    /// Its position, counted from 1, if the file gives it none.
    pub id: String,
    pub name: Option<String>,
    pub description: Option<String>,
    /// Its name, or else its description, or else its ID.
    pub title: String,
    pub state: ItemState,
    /// The file's word for a state that is not understood.
    pub as_written: Option<String>,
    pub criteria: Vec<String>,
    pub dependencies: Vec<String>,
    pub estimated_loc: Option<f64>,
    pub actual_loc: Option<f64>,
    /// Such as `6 h` or `2 days`.
    pub estimated_time: Option<String>,
    pub started: Option<Time>,
    pub completed: Option<Time>,
    pub notes: Vec<String>,
    pub tasks: Vec<Item>,
    /// The keys that lead to it. It is empty for an item that is only a text, and holds no state.
    pub place: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename = "MilestoneState", rename_all = "kebab-case")]
pub enum ItemState {
    #[default]
    Open,
    InProgress,
    Partial,
    Failed,
    Done,
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Type)]
#[serde(rename = "SprintState", rename_all = "kebab-case")]
pub enum State {
    InProgress,
    Paused,
    NotStarted,
    Other,
    Completed,
}

impl Sprint {
    pub fn read(bytes: &[u8]) -> Result<Self, Diagnostic> {
        let text = Text::decode(bytes)?;
        let file = json::read_object(&text)?;
        let mut items = Vec::new();
        for key in ITEM_KEYS {
            match json::member(&file, key).filter(|_| items.is_empty()) {
                None | Some(Value::Null) => {}
                Some(list @ (Value::Array(_) | Value::Object(_))) => {
                    items = items_in(list, &[key.to_owned()])
                }
                Some(_) => {
                    let cause = format!("“{key}” is not a list");
                    return Err(Diagnostic::new(
                        json::line_of(&text, key),
                        cause,
                        "Put the list between [ and ], and each entry between { and }.",
                    ));
                }
            }
        }
        if items.is_empty() {
            items = other_shapes::items(&file);
        }
        Ok(Self {
            id: json::text(&file, &["sprint_id", "id"]).unwrap_or_default(),
            title: json::text(&file, &["title", "name", "sprint_name"]),
            status: json::text(&file, &["status"]),
            plan: json::text(
                &file,
                &["sprint_plan", "markdown_plan", "plan", "sprint_plan_path", "plan_path"],
            ),
            design_doc: json::text(&file, &["design_doc", "design_doc_path"]),
            created: json::time(&file, &["created", "created_at", "started"]),
            last_session: json::time(&file, &LAST_SESSION),
            checkpoint: Some(json::texts(&file, &["last_checkpoint"]).join("\n"))
                .filter(|text| !text.is_empty()),
            notes: json::texts(&file, &["notes"]),
            velocity: Velocity::of(&file, &items),
            items,
        })
    }

    /// Of its top-level items.
    pub fn done(&self) -> usize {
        self.items.iter().filter(|item| item.state == ItemState::Done).count()
    }

    /// What its status says or, without one, its items.
    pub fn state(&self) -> State {
        match self
            .status
            .as_deref()
            .and_then(Status::parse)
            .map(|status| words::key(&status.word))
            .as_deref()
        {
            Some("notstarted" | "planned" | "pending" | "todo") => State::NotStarted,
            Some("inprogress" | "active" | "started") => State::InProgress,
            Some("paused") => State::Paused,
            Some("completed" | "complete" | "done") => State::Completed,
            Some(_) => State::Other,
            None => self.state_of_items(),
        }
    }

    pub fn state_of_items(&self) -> State {
        match self.done() {
            _ if self.items.iter().all(|item| item.state == ItemState::Open) => State::NotStarted,
            done if done == self.items.len() => State::Completed,
            _ => State::InProgress,
        }
    }

    /// How its status and its items disagree, if they do.
    pub fn contradiction(&self) -> Option<String> {
        let (done, total) = (self.done(), self.items.len());
        let tally = format!("{done} of {}", count(total, "milestone"));
        let is_sure = self
            .items
            .iter()
            .all(|item| item.state != ItemState::Unknown && !item.place.is_empty());
        match self.state() {
            State::Completed if done < total && is_sure => {
                Some(format!("The sprint is marked as completed, with only {tally} passed"))
            }
            State::NotStarted if done > 0 => {
                Some(format!("The sprint is marked as not started, with {tally} already passed"))
            }
            State::InProgress | State::Paused if done == total && total > 0 => Some(
                "Every milestone has passed, but the sprint is not marked as completed".to_owned(),
            ),
            _ => None,
        }
    }

    /// Each item, and each of their tasks after it.
    pub fn all_items(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().flat_map(|item| std::iter::once(item).chain(&item.tasks))
    }
}

impl Item {
    fn of(value: &Value, id: String, place: Vec<String>) -> Self {
        let item = Self::untitled(value, id, place);
        let own = item.name.as_ref().or(item.description.as_ref());
        let title =
            own.map_or(&*item.id, |text| text.trim_start_matches(['—', '–', '-', ':', ' ']));
        Self { title: title.to_owned(), ..item }
    }

    fn untitled(value: &Value, id: String, place: Vec<String>) -> Self {
        let Value::Object(item) = value else {
            let description = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            return Self { id, description: Some(description), ..Self::default() };
        };
        let below = [&place[..], &["tasks".to_owned()]].concat();
        let tasks =
            json::member(item, "tasks").map(|tasks| items_in(tasks, &below)).unwrap_or_default();
        let written = ["passes", "status"]
            .iter()
            .find_map(|key| json::member(item, key).filter(|value| !value.is_null()))
            .or(["done", "completed"]
                .iter()
                .find_map(|key| json::member(item, key).filter(|value| **value == true)));
        let started = json::time(item, &["started", "started_at"]);
        let tally = |state| tasks.iter().filter(|task| task.state == state).count();
        let state = match written {
            Some(written) => state_of(written),
            None if !tasks.is_empty() && tally(ItemState::Done) == tasks.len() => ItemState::Done,
            None if tally(ItemState::Open) < tasks.len() => ItemState::InProgress,
            None => ItemState::Open,
        };
        let hours = json::number(item, &["estimated_hours"]).map(|hours| format!("{hours} h"));
        Self {
            id: json::text(item, &["id", "phase", "task_id"]).unwrap_or(id),
            name: json::text(item, &["name", "title"]),
            description: json::text(item, &["description", "task"]),
            title: String::new(),
            state: if state == ItemState::Open && started.is_some() {
                ItemState::InProgress
            } else {
                state
            },
            as_written: written
                .filter(|_| state == ItemState::Unknown)
                .map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned)),
            criteria: json::texts(item, &["acceptance_criteria", "acceptance"]),
            dependencies: json::texts(item, &["dependencies", "depends_on"]),
            estimated_loc: json::number(item, &["estimated_loc"]),
            actual_loc: json::number(item, &["actual_loc"]),
            estimated_time: hours
                .or_else(|| json::text(item, &["estimated_duration", "estimated_hours"])),
            started,
            completed: json::time(item, &["completed", "completed_at"]),
            notes: json::texts(item, &["notes"]),
            tasks,
            place,
        }
    }
}

impl Velocity {
    fn of(file: &Object, items: &[Item]) -> Self {
        let velocity = json::member(file, "velocity").and_then(Value::as_object);
        let number = |keys: &[&str]| {
            velocity.and_then(|own| json::number(own, keys)).or_else(|| json::number(file, keys))
        };
        let sum =
            |of: fn(&Item) -> Option<f64>| items.iter().filter_map(of).reduce(|sum, one| sum + one);
        Self {
            target_loc_per_day: number(&["target_loc_per_day"]),
            actual_loc_per_day: number(&["actual_loc_per_day"]),
            estimated_total_loc: number(&["estimated_total_loc", "estimated_loc"])
                .or(sum(|item| item.estimated_loc)),
            actual_total_loc: number(&["actual_total_loc", "actual_loc"])
                .or(sum(|item| item.actual_loc)),
            estimated_days: number(&["estimated_days", "estimated_duration_days"]),
        }
    }
}

/// Of an object, the keys are the IDs.
fn items_in(list: &Value, place: &[String]) -> Vec<Item> {
    let item = |value, id: String, key: String| Item::of(value, id, [place, &[key]].concat());
    match list {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .map(|(at, one)| item(one, (at + 1).to_string(), at.to_string()))
            .collect(),
        Value::Object(items) => {
            items.iter().map(|(key, one)| item(one, key.clone(), key.clone())).collect()
        }
        _ => Vec::new(),
    }
}

fn state_of(written: &Value) -> ItemState {
    let word = written.as_str().map_or_else(|| written.to_string(), str::to_owned);
    match Status::parse(&word).map(|status| words::key(&status.word)).as_deref() {
        Some("true" | "yes" | "pass" | "passed" | "completed" | "complete" | "done") => {
            ItemState::Done
        }
        Some("false" | "no" | "fail" | "failed") => ItemState::Failed,
        Some("partial") => ItemState::Partial,
        Some("inprogress" | "active" | "started") => ItemState::InProgress,
        Some("null" | "pending" | "notstarted" | "planned" | "todo") => ItemState::Open,
        None if written.is_string() => ItemState::Open,
        _ => ItemState::Unknown,
    }
}
