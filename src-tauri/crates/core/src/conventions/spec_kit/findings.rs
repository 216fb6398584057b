//! What is worth saying about a feature.

use baton_formats::checklist;
use baton_formats::requirements::cited;
use baton_formats::words::count;

use super::feature::Feature;
use super::layout::{SPEC, TASKS};
use crate::base::paths;
use crate::contract::usual;
use crate::model::item::Item;
use crate::model::problem::Problem;
use crate::model::requirement::Cited;
use crate::workspace::project::Project;

/// A citation anywhere in the list of tasks counts.
pub(super) fn uncited_requirements(feature: Feature, item: &Item) -> Vec<Problem> {
    let Some((spec, tasks)) = feature.part(SPEC).zip(feature.part(TASKS)) else {
        return Vec::new();
    };
    let cited = cited(&tasks.citing, &spec.requirements);
    let all = spec.requirements.iter().map(|one| Cited {
        requirement: one.clone(),
        path: feature.path(SPEC),
        boxes: Vec::from_iter(cited.iter().position(|own| *own == one)),
        evidence: Vec::new(),
    });
    usual::uncited(item, &Vec::from_iter(all))
}

pub(super) fn hidden_tasks(feature: Feature, item: &Item) -> Option<Problem> {
    let doubt = feature.part(TASKS)?.doubt.as_ref().filter(|_| item.fault.is_none())?;
    Some(usual::hidden_tasks(item, &feature.path(TASKS), doubt))
}

pub(super) fn open_questions(feature: Feature, item: &Item) -> Vec<Problem> {
    let problems = feature.questions().into_iter().map(|(path, question)| {
        let message = format!("This still needs clarification: {}", question.value);
        let remedy = "Replace the marker with the answer.";
        Problem::warning("needs-clarification", item, message, remedy).at(&path, question.line)
    });
    problems.collect()
}

/// They judge the spec's wording and not the work, so they are never counted as tasks.
pub(super) fn open_checklists(feature: Feature, item: &Item) -> Vec<Problem> {
    let open = feature.checklists().filter(|(_, list)| list.boxes.done < list.boxes.total);
    let problems = open.map(|(file, list)| {
        let points = count((list.boxes.total - list.boxes.done) as usize, "unticked point");
        let message = format!("The checklist {} has {points}", paths::file_name(&file.path));
        let remedy =
            "An agent will ask before it starts on the tasks. Tick the points that the spec meets.";
        Problem::warning("checklist-open", item, message, remedy).at(&file.path, 1)
    });
    problems.collect()
}

/// A box such as `[~]` is in no count, so a feature could look finished in spite of it.
pub(super) fn unknown_marks(feature: Feature, item: &Item) -> Option<Problem> {
    let boxes = &feature.part(TASKS)?.unclear;
    let (line, mark) = boxes.first()?;
    let message = format!(
        "The count leaves out {} with a different mark in the box, such as [{mark}]",
        count(boxes.len(), "task")
    );
    Some(
        Problem::error(
            "task-mark-unknown",
            item,
            message,
            "Write [x] if the task is done, or [ ] if it is not.",
        )
        .at(&feature.path(TASKS), *line),
    )
}

/// Most such files were only renamed or generated, so this never stops a close.
pub(super) fn missing_files(project: &Project, feature: Feature, item: &Item) -> Option<Problem> {
    const MOST_NAMED: usize = 3;
    let (path, document) = (feature.path(TASKS), project.document(&feature.path(TASKS)));
    let is_there =
        |name: &str| project.folder.exists(name) || project.folder.exists(&feature.path(name));
    let mut missing: Vec<(&str, u32)> = Vec::new();
    for task in checklist::read(&document.text).boxes.iter().filter(|found| found.is_ticked()) {
        for name in files_named_in(task.text) {
            if missing.iter().all(|(known, _)| *known != name) && !is_there(name) {
                missing.push((name, task.line));
            }
        }
    }
    let (_, line) = missing.first()?;
    let names: Vec<_> = missing.iter().take(MOST_NAMED).map(|(name, _)| *name).collect();
    let more = if missing.len() > MOST_NAMED { ", and more" } else { "" };
    let message = format!(
        "Ticked tasks mention {} that Baton cannot find: {}{more}",
        count(missing.len(), "file"),
        names.join(", ")
    );
    let remedy = "The files may have been renamed or removed, or they may be generated. If you \
        expected them to be there, ask the agent.";
    Some(Problem::warning("named-file-missing", item, message, remedy).at(&path, *line))
}

/// Paths with a folder and an extension. A pattern, an address or a package is none.
fn files_named_in(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || "`\"'(),;".contains(c));
    words.map(|word| word.trim_end_matches(['.', ':']).trim_start_matches("./")).filter(|word| {
        let ending = paths::extension(word);
        let is_plain = word.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c));
        let first = word.split_once('/').map_or("", |(first, _)| first);
        is_plain
            && !first.is_empty()
            && !first[first.ceil_char_boundary(1)..].contains('.')
            && (1..=5).contains(&ending.len())
            && ending.starts_with(|c: char| c.is_ascii_alphabetic())
    })
}
