//! The board of stage-plans alone.

use std::collections::BTreeMap;

use baton_formats::id::{Id, Kind};
use baton_formats::words::fold;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::base::page::Page;
use crate::conventions::stage_pass::assembly::work_of;
use crate::conventions::stage_pass::items::effect;
use crate::conventions::stage_pass::layout;
use crate::conventions::stage_pass::stage_plans::Card;
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::model::column::{Column, Move};
use crate::workspace::project::Project;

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

#[derive(Debug, Clone, Serialize, Type)]
pub struct Lane {
    pub column: Column,
    pub title: &'static str,
    pub count: u32,
    /// What dropping one of its cards on each other column does.
    pub moves: Vec<Move>,
}

pub fn lanes(project: &Project, filter: &Filter) -> Vec<Lane> {
    let work = work_of(project);
    let passes = filter.passes(&work);
    let lane = |column: Column| Lane {
        column,
        title: column.title(),
        count: passes.iter().filter(|pass| pass.column == column).count() as u32,
        moves: Column::ALL
            .into_iter()
            .filter(|to| *to != column)
            .map(|to| Move { to, effect: effect(column, to) })
            .collect(),
    };
    Column::ALL.map(lane).into()
}

/// Open cards in the order of their numbers; closed ones with the latest first.
pub fn cards(project: &Project, filter: &Filter, column: Column, page: Page) -> Vec<Card> {
    let work = work_of(project);
    let mut passes = filter.passes(&work);
    passes.retain(|pass| pass.column == column);
    if matches!(column, Column::Done | Column::Superseded) {
        passes.sort_by_key(|pass| std::cmp::Reverse((pass.closed_on(), pass.id)));
    }
    page.of(passes.into_iter()).map(|pass| Card::with_clock(project, &work, pass)).collect()
}

pub fn facets(project: &Project) -> Facets {
    let work = work_of(project);
    let planned = work.current_plan().into_iter().flat_map(|(_, plan)| &plan.stages);
    let mut stages: Vec<_> = planned
        .map(|stage| Group {
            key: stage.id.to_string(),
            title: format!("{} {}", stage.id, stage.title),
        })
        .collect();
    if work.passes.iter().any(|pass| work.stage_of(pass).is_none()) {
        stages.push(Group { key: String::new(), title: "No stage".to_owned() });
    }
    let mut open_in: BTreeMap<&str, (usize, Id)> = BTreeMap::new();
    for pass in &work.passes {
        let (open, newest) =
            open_in.entry(pass.plan().scope.as_deref().unwrap_or_default()).or_insert((0, pass.id));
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
    fn passes<'a>(&self, work: &'a Work) -> Vec<&'a Pass> {
        let words = fold(&self.text);
        let holds_words = |pass: &Pass| {
            let text = fold(&format!(
                "{} {} {}",
                pass.id,
                pass.file.title(),
                pass.plan().scope.as_deref().unwrap_or_default()
            ));
            words.split_whitespace().all(|word| text.contains(word))
        };
        let fits = |pass: &&Pass| {
            self.stage.as_ref().is_none_or(|key| {
                work.stage_of(pass).map(|stage| stage.id.to_string()).unwrap_or_default() == *key
            }) && self
                .scope
                .as_ref()
                .is_none_or(|key| pass.plan().scope.as_deref().unwrap_or_default() == key)
                && (words.is_empty() || holds_words(pass))
        };
        work.passes.iter().filter(fits).collect()
    }
}
