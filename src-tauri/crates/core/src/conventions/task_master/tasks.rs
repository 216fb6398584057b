//! What `tasks.json` says, apart from its long texts.

use baton_formats::date::Time;
use baton_formats::json::{self, Object, Step};
use baton_formats::text::Text;
use baton_formats::words::{key, one_line};
use baton_formats::{Diagnostic, version};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::workspace::file::{Facts, File};
use crate::workspace::snapshot::Files;

/// The second is where it used to be.
pub(super) const FILES: [&str; 2] = [".taskmaster/tasks/tasks.json", "tasks/tasks.json"];
const USUAL_TAG: &str = "master";
const REMEDY: &str = "Correct the file at that line, or restore its last good version.";

#[derive(Serialize, Deserialize)]
pub(super) struct Tags(pub Vec<Tag>);

#[derive(Serialize, Deserialize)]
pub(super) struct Tag {
    /// An old file has only one list, with no name.
    pub name: Option<String>,
    pub tasks: Vec<Task>,
    /// Why its list cannot be read.
    pub fault: Option<Diagnostic>,
}

/// A task or a subtask.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Task {
    /// It may be a number or a string in the file, and is compared as text.
    pub id: String,
    pub line: u32,
    pub title: String,
    pub status: Option<String>,
    pub priority: Option<String>,
    pub updated: Option<Time>,
    pub dependencies: Vec<String>,
    pub subtasks: Vec<Task>,
    /// Of its words apart from its title, and of its subtasks' statuses, which Task Master's own save leaves as they are.
    pub version: String,
    /// Why it cannot be read.
    pub fault: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Pending,
    InProgress,
    Review,
    Blocked,
    Deferred,
    Done,
    Cancelled,
    Unknown,
}

impl Facts for Tags {
    const NAME: &'static str = "task-master-tags";
}

impl Tags {
    pub fn read(bytes: &[u8]) -> Result<Self, Diagnostic> {
        let text = Text::decode(bytes)?;
        let root = json::Placed::read(&text)?;
        let lists = lists_in(&root.object);
        let mut paths = Vec::new();
        for (name, list) in &lists {
            paths.push(path_to(*name, &[]));
            for (index, task) in entries(Some(list)).iter().enumerate() {
                paths.push(path_to(*name, &[index]));
                paths.extend(
                    (0..entries(task.get("subtasks")).len())
                        .map(|part| path_to(*name, &[index, part])),
                );
            }
        }
        // The lines come in the order of those paths, which is the order of reading too.
        let mut lines = root.lines_of(paths).into_iter();
        let mut next_line = || lines.next().flatten().unwrap_or(1);
        let tags = lists.into_iter().map(|(name, list)| {
            let line = next_line();
            let cause =
                || format!("the tasks of the tag {} are not a list", name.unwrap_or(USUAL_TAG));
            let tasks = entries(Some(list)).iter().map(|value| {
                let task = Task::of(value, next_line());
                let subtasks =
                    entries(value.get("subtasks")).iter().map(|part| Task::of(part, next_line()));
                task.with(subtasks.collect())
            });
            Tag {
                name: name.map(str::to_owned),
                tasks: tasks.collect(),
                fault: (!list.is_array()).then(|| Diagnostic::new(line, cause(), REMEDY)),
            }
        });
        Ok(Self(tags.collect()))
    }

    /// The file that Task Master uses, with its tags unless it is broken.
    pub fn of(files: &Files) -> Option<(&File, &[Tag])> {
        let file = files.first_of(&FILES)?;
        Some((file, &file.reading::<Self>()?.0))
    }
}

impl Tag {
    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or(USUAL_TAG)
    }

    /// IDs start again in each tag, so they carry its name outside the usual one.
    pub fn id_of(&self, id: &str) -> String {
        if self.title() == USUAL_TAG { id.to_owned() } else { format!("{}/{id}", self.title()) }
    }
}

impl Task {
    pub fn state(&self) -> Status {
        match self.status.as_deref().map(key).as_deref() {
            None | Some("pending") => Status::Pending,
            Some("inprogress") => Status::InProgress,
            Some("review") => Status::Review,
            Some("blocked") => Status::Blocked,
            Some("deferred") => Status::Deferred,
            Some("done" | "completed") => Status::Done,
            Some("cancelled" | "canceled") => Status::Cancelled,
            Some(_) => Status::Unknown,
        }
    }

    pub fn diagnostic(&self) -> Option<Diagnostic> {
        let broken = std::iter::once(self).chain(&self.subtasks).find(|one| one.fault.is_some())?;
        Some(Diagnostic::new(broken.line, broken.fault.clone()?, REMEDY))
    }

    fn of(value: &Value, line: u32) -> Self {
        let word = |key| scalar(value.get(key)?);
        let is_odd = |key, is_right: fn(&Value) -> bool| {
            value.get(key).is_some_and(|one| !one.is_null() && !is_right(one))
        };
        let fault = match value {
            Value::Object(_) if word("id").is_none() => Some("a task has no id"),
            Value::Object(_) if is_odd("status", Value::is_string) => {
                Some("a task's status is not a word")
            }
            Value::Object(_) if is_odd("subtasks", Value::is_array) => {
                Some("a task's subtasks are not a list")
            }
            Value::Object(_) if is_odd("dependencies", Value::is_array) => {
                Some("a task's dependencies are not a list")
            }
            Value::Object(_) => None,
            _ => Some("a task is not an object in { }"),
        };
        let words = ["description", "details", "testStrategy"]
            .map(|key| value[key].as_str().unwrap_or_default());
        Self {
            id: word("id").unwrap_or_default(),
            line,
            title: word("title").unwrap_or_else(|| "Untitled".to_owned()),
            status: word("status"),
            priority: word("priority"),
            updated: word("updatedAt").and_then(|time| Time::read(&time)),
            dependencies: entries(value.get("dependencies")).iter().filter_map(scalar).collect(),
            subtasks: Vec::new(),
            version: version::digest(words.join("\0").as_bytes()),
            fault: fault.map(str::to_owned),
        }
    }

    fn with(self, subtasks: Vec<Self>) -> Self {
        let parts = subtasks.iter().map(|part| {
            format!("{}{}{}", part.title, part.version, part.status.as_deref().unwrap_or("pending"))
        });
        let version =
            version::digest(format!("{}{}", self.version, String::from_iter(parts)).as_bytes());
        Self { subtasks, version, ..self }
    }
}

/// To a tag's list, to the task at the first position in it, or to that task's subtask at the second.
pub(super) fn path_to<'a>(tag: Option<&'a str>, positions: &[usize]) -> Vec<Step<'a>> {
    let mut path: Vec<_> = tag.into_iter().chain(["tasks"]).map(Step::from).collect();
    path.extend(positions.first().copied().map(Step::from));
    path.extend(
        positions.get(1).into_iter().flat_map(|part| ["subtasks".into(), Step::from(*part)]),
    );
    path
}

/// Each tag's name with its tasks.
pub(super) fn lists_in(root: &Object) -> Vec<(Option<&str>, &Value)> {
    let untagged = root.get("tasks").filter(|list| list.is_array()).map(|list| (None, list));
    let tagged =
        root.iter().filter_map(|(name, tag)| Some((Some(name.as_str()), tag.get("tasks")?)));
    untagged.into_iter().chain(tagged).collect()
}

pub(super) fn entries(list: Option<&Value>) -> &[Value] {
    list.and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(one_line(text)).filter(|text| !text.is_empty()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}
