//! Narrowing the board, and cutting it into swimlanes.

use std::collections::BTreeMap;

use baton_formats::id::{Id, Kind};
use baton_formats::words::fold;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::snapshot::{Pass, Snapshot};
use crate::{Project, layout};

/// A project may give each pass its own scope. Those with the most open work are kept.
const MOST_SCOPES: usize = 30;

#[derive(Debug, Clone, Default, Deserialize, Type)]
#[serde(rename = "BoardFilter")]
pub struct Filter {
    /// A `Group`'s key.
    pub stage: Option<String>,
    pub scope: Option<String>,
    pub text: String,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Facets {
    pub stages: Vec<Group>,
    pub scopes: Vec<Group>,
    pub scopes_left_out: u32,
    pub other_work: Vec<OtherWork>,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Group {
    /// Empty for the passes that have none.
    pub key: String,
    pub title: String,
}

/// Stage-plans that another worktree has and this one lacks.
#[derive(Debug, Clone, Serialize, Type)]
pub struct OtherWork {
    pub folder: String,
    pub branch: Option<String>,
    pub ids: Vec<Id>,
}

pub fn facets(project: &Project) -> Facets {
    let snapshot = project.snapshot();
    let planned = snapshot.current_plan().into_iter().flat_map(|(_, plan)| &plan.stages);
    let mut stages: Vec<_> = planned
        .map(|stage| Group {
            key: stage.id.to_string(),
            title: format!("{} {}", stage.id, stage.title),
        })
        .collect();
    if snapshot.passes.iter().any(|pass| snapshot.stage_of(pass).is_none()) {
        stages.push(Group { key: String::new(), title: "No stage".to_owned() });
    }
    let mut open_in: BTreeMap<&str, (usize, Id)> = BTreeMap::new();
    for pass in &snapshot.passes {
        let (open, newest) =
            open_in.entry(pass.plan.scope.as_deref().unwrap_or_default()).or_insert((0, pass.id));
        (*open, *newest) = (*open + usize::from(!pass.is_closed()), pass.id);
    }
    let mut scopes = Vec::from_iter(open_in);
    scopes.sort_by_key(|(_, work)| std::cmp::Reverse(*work));
    let group = |(scope, _): &(&str, _)| Group {
        key: (*scope).to_owned(),
        title: if scope.is_empty() { "No scope" } else { scope }.to_owned(),
    };
    Facets {
        stages,
        scopes_left_out: scopes.len().saturating_sub(MOST_SCOPES) as u32,
        scopes: scopes.iter().take(MOST_SCOPES).map(group).collect(),
        other_work: other_work(project),
    }
}

fn other_work(project: &Project) -> Vec<OtherWork> {
    let worktrees = project.repo().map(|repo| repo.other_worktrees()).unwrap_or_default();
    let here = std::cell::LazyCell::new(|| project.folder.names_in(layout::STAGE_PLANS));
    let work = worktrees.into_iter().map(|worktree| {
        let only_there = worktree
            .folder
            .names_in(layout::STAGE_PLANS)
            .into_iter()
            .filter(|name| here.binary_search(name).is_err());
        let ids = only_there.filter_map(|name| layout::id_of(Kind::StagePlan, &name)).collect();
        OtherWork {
            folder: worktree.folder.root().display().to_string(),
            branch: worktree.branch,
            ids,
        }
    });
    work.filter(|work| !work.ids.is_empty()).collect()
}

impl Filter {
    pub(super) fn passes<'a>(&self, snapshot: &'a Snapshot) -> Vec<&'a Pass> {
        let words = fold(&self.text);
        let holds_words = |pass: &Pass| {
            let text = fold(&format!(
                "{} {} {}",
                pass.id,
                pass.file.title(),
                pass.plan.scope.as_deref().unwrap_or_default()
            ));
            words.split_whitespace().all(|word| text.contains(word))
        };
        let fits = |pass: &&Pass| {
            self.stage.as_ref().is_none_or(|key| {
                snapshot.stage_of(pass).map(|stage| stage.id.to_string()).unwrap_or_default()
                    == *key
            }) && self
                .scope
                .as_ref()
                .is_none_or(|key| pass.plan.scope.as_deref().unwrap_or_default() == key)
                && (words.is_empty() || holds_words(pass))
        };
        snapshot.passes.iter().filter(fits).collect()
    }
}
