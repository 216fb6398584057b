//! From each of an item's requirements to its tasks, commits and evidence.

use std::collections::{BTreeSet, HashMap, HashSet};

use baton_formats::checklist;
use baton_formats::markdown::plain;
use baton_formats::requirements::cited;
use baton_formats::text::Text;
use baton_formats::words::find_word;
use serde::Serialize;
use specta::Type;

use crate::base::error::Result;
use crate::model::check::{ItemCheck, TaskBox};
use crate::model::requirement::Cited;
use crate::registry;
use crate::views::code;
use crate::workspace::project::Project;

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct Traced {
    pub id: String,
    pub text: String,
    pub path: String,
    pub line: u32,
    /// Those that cite it.
    pub tasks: Vec<TaskBox>,
    /// Those of the item that name it or one of those tasks, and those that ticked one.
    pub commits: Vec<TracedCommit>,
    pub evidence: Vec<ItemCheck>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[non_exhaustive]
pub struct TracedCommit {
    pub commit: String,
    pub subject: String,
}

/// It is empty where nothing cites any of the requirements.
pub fn trace(project: &Project, target: &str) -> Result<Vec<Traced>> {
    let item = super::find(project, target)?;
    let all = registry::of(&item).cited(project, &item);
    if all.iter().all(|one| one.boxes.is_empty() && one.evidence.is_empty()) {
        return Ok(Vec::new());
    }
    let (boxes, own) = (
        registry::of(&item).boxes(project, &item),
        code::commits(project, target).unwrap_or_default(),
    );
    let requirements = Vec::from_iter(all.iter().map(|one| one.requirement.clone()));
    let (ticking, citing) = (
        ticking(project, &boxes),
        Vec::from_iter(own.iter().map(|one| cited(&one.subject, &requirements))),
    );
    let traced = |Cited { requirement, path, boxes: places, evidence }| {
        let tasks = Vec::from_iter(places.iter().filter_map(|at| boxes.get(*at)).cloned());
        let names_task = |subject: &str| {
            tasks
                .iter()
                .filter_map(|one| one.id.as_ref())
                .any(|id| find_word(subject, id).is_some())
        };
        let naming = own
            .iter()
            .zip(&citing)
            .filter(|(one, cited)| cited.contains(&&requirement) || names_task(&one.subject));
        let naming = naming.map(|(one, _)| TracedCommit {
            commit: one.commit.clone(),
            subject: one.subject.clone(),
        });
        let ticks = tasks
            .iter()
            .filter(|one| one.is_ticked)
            .filter_map(|one| ticking.get(&one.text))
            .cloned();
        let mut seen = HashSet::new();
        let commits = naming.chain(ticks).filter(|one| seen.insert(one.commit.clone())).collect();
        Traced {
            id: requirement.id,
            text: requirement.text,
            line: requirement.line,
            path,
            tasks,
            commits,
            evidence,
        }
    };
    Ok(all.into_iter().map(traced).collect())
}

/// By its text, the commit that ticked each box. One that arrived ticked has none.
fn ticking(project: &Project, boxes: &[TaskBox]) -> HashMap<String, TracedCommit> {
    const MOST_VERSIONS: usize = 200;
    let (history, mut found) = (project.history().unwrap_or_default(), HashMap::new());
    for path in BTreeSet::from_iter(boxes.iter().map(|one| &one.path)) {
        let life = history.of(path);
        let life = &life[life.len().saturating_sub(MOST_VERSIONS)..];
        let (contents, mut open) = (project.contents(life), HashSet::new());
        for revision in life {
            let bytes = revision.file.after.as_ref().and_then(|blob| contents.get(blob));
            let Some(text) = bytes.and_then(|bytes| Text::decode(bytes).ok()) else { continue };
            for one in checklist::read(&text).boxes {
                if !one.is_ticked() {
                    open.insert(one.text.to_owned());
                } else if open.remove(one.text) {
                    let (commit, subject) =
                        (revision.commit.id.clone(), revision.commit.subject.clone());
                    found.insert(
                        plain(one.text.trim_start_matches("* ")),
                        TracedCommit { commit, subject },
                    );
                }
            }
        }
    }
    found
}
