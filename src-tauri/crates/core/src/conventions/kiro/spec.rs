//! A spec's folder as an item. It has no status, so its files and boxes say how far it is.

use baton_formats::kiro::{self, Task};
use baton_formats::requirements::Requirement;
use baton_formats::text::Text;
use baton_formats::{Diagnostic, checklist, markdown, version, words};
use serde::{Deserialize, Serialize};

use super::approvals::{self, Approvals};
use crate::base::paths;
use crate::contract::usual;
use crate::model::about::About;
use crate::model::check::TaskBox;
use crate::model::column::Column;
use crate::model::item::{Item, Tally};
use crate::model::requirement::Cited;
use crate::workspace::file::{Facts, File};
use crate::workspace::snapshot::Files;

pub(super) const ROOT: &str = ".kiro/specs";
pub(super) const TASKS: &str = "tasks.md";
/// A spec has one of these.
pub(super) const CRITERIA: [&str; 2] = ["requirements.md", "bugfix.md"];
/// A folder with any of these is a spec. Each is given with its title.
pub(super) const MAIN: [(&str, &str); 4] = [
    (CRITERIA[0], "Requirements"),
    (CRITERIA[1], "Bug"),
    ("design.md", "Design"),
    (TASKS, "Tasks"),
];

/// One of the main files.
#[derive(Serialize, Deserialize)]
pub(super) struct Part {
    version: String,
    pub tasks: Vec<Task>,
    /// Why some tasks may be missing.
    pub doubt: Option<Diagnostic>,
    criteria: Vec<Requirement>,
}

impl Facts for Part {
    const NAME: &'static str = "kiro-part";
}

impl Part {
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let (text, is_list) = (Text::decode(bytes)?, name == TASKS);
        Ok(Self {
            version: version::of_file(text.content.as_bytes()),
            tasks: if is_list { kiro::tasks(&text) } else { Vec::new() },
            doubt: is_list.then(|| checklist::read(&text).diagnostics.into_iter().next()).flatten(),
            criteria: if CRITERIA.contains(&name) { kiro::criteria(&text) } else { Vec::new() },
        })
    }

    pub fn is_finished(&self) -> bool {
        self.tasks.iter().any(|task| task.is_done) && open_in(&self.tasks) == 0
    }
}

#[derive(Clone, Copy)]
pub(super) struct Spec<'a> {
    own: &'a [File],
    pub folder: &'a str,
}

/// A path's spec folder, and the rest of it.
pub(super) fn split(path: &str) -> Option<(&str, &str)> {
    paths::split_below(ROOT, path)
}

pub(super) fn kind_of(name: &str) -> Option<&'static str> {
    MAIN.into_iter().find(|(main, _)| *main == name).map(|(_, kind)| kind)
}

/// The first headings are often the same in every spec.
pub(super) fn title_of(folder: &str) -> String {
    words::capitalised(&paths::file_name(folder).replace(['-', '_'], " "))
}

pub(super) fn all(files: &Files) -> Vec<Spec<'_>> {
    let places = files.below(ROOT).iter().filter_map(|file| split(&file.path));
    let main = places.filter(|(_, name)| kind_of(name).is_some() || *name == approvals::FILE);
    let mut folders = Vec::from_iter(main.map(|(folder, _)| folder));
    folders.dedup();
    folders.into_iter().map(|folder| Spec { own: files.below(folder), folder }).collect()
}

impl<'a> Spec<'a> {
    pub fn of(files: &'a Files, item: &'a Item) -> Self {
        Self { own: files.below(&item.path), folder: &item.path }
    }

    pub fn path(&self, name: &str) -> String {
        format!("{}/{name}", self.folder)
    }

    pub fn file(&self, name: &str) -> Option<&'a File> {
        self.own.iter().find(|file| file.path[self.folder.len() + 1..] == *name)
    }

    pub fn part(&self, name: &str) -> Option<&'a Part> {
        self.file(name)?.reading()
    }

    pub fn tasks(&self) -> &'a [Task] {
        self.part(TASKS).map_or(&[], |part| &part.tasks)
    }

    pub fn approvals(&self) -> &'a [(String, bool)] {
        self.file(approvals::FILE).and_then(File::reading).map_or(&[], |Approvals(all)| all)
    }

    pub fn item(&self, about: &About) -> Item {
        let (tasks, is_finished) = (self.tasks(), self.part(TASKS).is_some_and(Part::is_finished));
        let (column, status) = match self.file(TASKS) {
            _ if is_finished => (Column::Review, "All required tasks ticked"),
            _ if tasks.iter().any(|task| task.is_done || task.is_under_way) => {
                (Column::InProgress, "Under way")
            }
            Some(_) => (Column::UpNext, "Tasks listed"),
            None if self.file(MAIN[2].0).is_some() => (Column::UpNext, "Designed"),
            None => (Column::UpNext, "Specified"),
        };
        let names = [TASKS].into_iter().chain(MAIN.map(|(name, _)| name)).chain([approvals::FILE]);
        let present = Vec::from_iter(names.filter_map(|name| self.file(name)));
        let broken = present.iter().find(|file| file.fault().is_some());
        let versions = MAIN.map(|(name, _)| self.part(name).map_or("", |part| &part.version));
        // Once the work has begun, nobody waits for an approval.
        let unapproved = self
            .approvals()
            .iter()
            .filter(|(_, is_approved)| !is_approved && column == Column::UpNext);
        Item {
            column: if broken.is_some() { Column::Other } else { column },
            status: Some(status.to_owned()),
            is_finished,
            tasks: Tally::of(tasks.iter().map(|task| task.is_done)),
            open_tasks: open_in(tasks),
            open_checks: unapproved.count() as u32,
            labels: Vec::from_iter(self.file(CRITERIA[1]).map(|_| "bug fix".to_owned())),
            file: broken.or(present.first()).map_or(self.folder, |file| &file.path).to_owned(),
            fault: broken.and_then(|file| file.fault()).cloned(),
            version: version::digest(versions.join(" ").as_bytes()),
            has_own_status: false,
            ..Item::new(about, paths::file_name(self.folder), title_of(self.folder), self.folder)
        }
    }

    /// A parent stands for its children, so only they have an ID and a turn.
    pub fn boxes(&self) -> Vec<TaskBox> {
        let tasks = self.tasks();
        let is_leaf =
            |at: usize| tasks.iter().all(|task| task.parent != Some(at) || task.is_optional);
        let leaves_of = |number: &String| {
            let below = format!("{number}.");
            let leaves = (0..tasks.len())
                .filter(|at| is_leaf(*at))
                .filter_map(|at| tasks[at].number.clone());
            Vec::from_iter(leaves.filter(|own| own == number || own.starts_with(&below)))
        };
        let mut boxes = Vec::from_iter(tasks.iter().enumerate().map(|(at, task)| TaskBox {
            path: self.path(TASKS),
            line: task.line,
            text: markdown::plain(&task.text),
            is_ticked: task.is_done,
            id: task.number.clone().filter(|_| is_leaf(at)),
            is_optional: is_optional(tasks, task),
            is_under_way: task.is_under_way,
            waits_for: task.waits_for.iter().flat_map(leaves_of).collect(),
        }));
        // A graph of waves takes the place of the list's order.
        let in_waves =
            |one: &TaskBox| tasks.iter().any(|task| task.line == one.line && task.is_in_wave);
        usual::in_turn(boxes.iter_mut().filter(|one| one.id.is_some() && !in_waves(one)), |one| {
            one.text.contains("(P)")
        });
        boxes
    }

    pub fn cited(&self) -> Vec<Cited> {
        let tasks = self.tasks();
        let defining =
            CRITERIA.into_iter().filter_map(|name| Some((name, self.part(name)?))).take(1);
        let cited = defining.flat_map(|(name, part)| {
            part.criteria.iter().map(move |one| Cited {
                boxes: (0..tasks.len()).filter(|at| tasks[*at].cites(&one.id)).collect(),
                requirement: one.clone(),
                path: self.path(name),
                evidence: Vec::new(),
            })
        });
        cited.collect()
    }
}

fn is_optional(tasks: &[Task], task: &Task) -> bool {
    std::iter::successors(Some(task), |own| tasks.get(own.parent?)).any(|own| own.is_optional)
}

fn open_in(tasks: &[Task]) -> u32 {
    tasks.iter().filter(|task| !task.is_done && !is_optional(tasks, task)).count() as u32
}
