//! What a new session loads, and how much that is.

use baton_formats::note::Note;
use baton_formats::words::number;
use serde::{Deserialize, Serialize};
use specta::Type;

use super::notes;
use crate::base::finding::{Finding, Rule};
use crate::conventions::memory::layout::{CURRENT_TASKS, DECISION_LOGS, MEMORY, SOUL};
use crate::workspace::file::{Facts, File};
use crate::workspace::places::TOOLS;
use crate::workspace::project::Project;

const USUAL_BUDGET: u32 = 20_000;

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "SessionLoad")]
pub struct Load {
    /// In the order in which a loop loads them.
    pub files: Vec<Loaded>,
    pub tokens: u32,
    pub budget: u32,
    pub warning: Option<String>,
}

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "LoadedFile")]
pub struct Loaded {
    pub path: String,
    pub what: &'static str,
    pub tokens: u32,
}

/// The size of the current task's file.
#[derive(Serialize, Deserialize)]
pub(super) struct TaskTokens(pub u32);

impl Facts for TaskTokens {
    const NAME: &'static str = "task-tokens";
}

impl Facts for Note {
    const NAME: &'static str = "note";
}

pub fn load(project: &Project) -> Load {
    let (snapshot, today) = (project.snapshot(), project.environment.today());
    let loaded = |what, file: &File| {
        let counted = file
            .reading::<Note>()
            .map(|note| note.tokens)
            .or(file.reading().map(|TaskTokens(tokens)| *tokens));
        let tokens =
            counted.filter(|_| file.fault().is_none()).unwrap_or(by_size(file.entry.stamp.size));
        Loaded { path: file.path.clone(), what, tokens }
    };
    let single = |what, places: &[&str]| snapshot.first_of(places).map(|file| loaded(what, file));
    let of_day = |what, day| {
        notes::dated(&snapshot, today)
            .filter(move |(_, own)| Some(*own) == day)
            .map(move |(file, _)| loaded(what, file))
    };
    // It is measured without being opened.
    let tools = project.folder.size_and_time(TOOLS).map(|(size, _)| Loaded {
        path: TOOLS.to_owned(),
        what: "Tools",
        tokens: by_size(size),
    });
    let files: Vec<_> = (single("Values", &[SOUL]).into_iter())
        .chain(single("Curated memory", &[MEMORY]))
        .chain(of_day("Today's notes", Some(today)))
        .chain(of_day("Yesterday's notes", today.yesterday().ok()))
        .chain(single("Current task", &CURRENT_TASKS))
        .chain(single("Decisions", &DECISION_LOGS))
        .chain(tools)
        .collect();
    let tokens = files.iter().fold(0u32, |sum, file| sum.saturating_add(file.tokens));
    let budget = snapshot.config.memory_budget.unwrap_or(USUAL_BUDGET);
    let warning = largest(&files).filter(|_| tokens > budget).map(|largest| {
        format!(
            "A new agent session loads about {} tokens, which is over its budget of {}. The \
             largest share is in {}",
            number(tokens.into()),
            number(budget.into()),
            largest.path
        )
    });
    Load { files, tokens, budget, warning }
}

pub(crate) fn bloat(project: &Project) -> Option<Finding> {
    let Load { files, warning, .. } = load(project);
    Some(Rule::MemoryBloat.at(
        &largest(&files)?.path,
        1,
        warning?,
        "Under Memory, archive anything that agents no longer need.",
    ))
}

fn largest(files: &[Loaded]) -> Option<&Loaded> {
    files.iter().max_by_key(|file| file.tokens)
}

fn by_size(bytes: u64) -> u32 {
    bytes.div_ceil(4).min(u32::MAX.into()) as u32
}
