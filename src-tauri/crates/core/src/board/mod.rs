//! The board: which column a stage-plan is in, and what dropping it on another one means.

use baton_formats::status::Phase;
use serde::{Deserialize, Serialize};
use specta::Type;

mod filter;

pub use filter::{Facets, Filter, Group, OtherWork, facets};

use crate::rules::{self, Finding, Moment};
use crate::snapshot::{Pass, Snapshot};
use crate::stage_plans::Card;
use crate::{Page, Project};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum Column {
    UpNext,
    InProgress,
    /// Open, with nothing to stop its close. Derived, never stored.
    Review,
    Done,
    Superseded,
    Other,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Lane {
    pub column: Column,
    pub title: &'static str,
    pub count: u32,
    /// What dropping one of its cards on each other column does.
    pub moves: Vec<Move>,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Move {
    pub to: Column,
    pub effect: Effect,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(tag = "kind", content = "why", rename_all = "kebab-case")]
pub enum Effect {
    Start,
    Close,
    Supersede,
    SendBack,
    Refused(&'static str),
}

pub fn lanes(project: &Project, filter: &Filter) -> Vec<Lane> {
    let snapshot = project.snapshot();
    let passes = filter.passes(&snapshot);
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
    let snapshot = project.snapshot();
    let mut passes = filter.passes(&snapshot);
    passes.retain(|pass| pass.column == column);
    if matches!(column, Column::Done | Column::Superseded) {
        passes.sort_by_key(|pass| std::cmp::Reverse((pass.closed_on(), pass.id)));
    }
    page.of(passes.into_iter()).map(|pass| Card::with_clock(project, &snapshot, pass)).collect()
}

impl Column {
    pub const ALL: [Self; 6] =
        [Self::UpNext, Self::InProgress, Self::Review, Self::Done, Self::Superseded, Self::Other];

    pub(crate) fn of(snapshot: &Snapshot, pass: &Pass) -> Self {
        match pass.phase() {
            // Of the two statuses in an unfinished merge, neither is the status.
            _ if pass.file.facts().fault.is_some() => Self::Other,
            Phase::Planned => Self::UpNext,
            Phase::Open
                if rules::of_pass(snapshot, pass, Moment::AtClose, Vec::new())
                    .iter()
                    .any(Finding::is_error) =>
            {
                Self::InProgress
            }
            Phase::Open if snapshot.reviews.send_back(pass.id).is_some() => Self::InProgress,
            Phase::Open => Self::Review,
            Phase::Done => Self::Done,
            Phase::Superseded => Self::Superseded,
            Phase::Other => Self::Other,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::UpNext => "Up next",
            Self::InProgress => "In progress",
            Self::Review => "Ready for review",
            Self::Done => "Done",
            Self::Superseded => "Superseded",
            Self::Other => "Other",
        }
    }
}

fn effect(from: Column, to: Column) -> Effect {
    use Column::*;
    match (from, to) {
        (Done | Superseded, _) => {
            Effect::Refused("A closed stage-plan stays closed. Further work goes into a new one.")
        }
        (_, Done) => Effect::Close,
        (_, Superseded) => Effect::Supersede,
        (UpNext | Other, InProgress) => Effect::Start,
        (_, Review) => Effect::Refused(
            "A card moves there by itself, once its outputs exist and its counts add up.",
        ),
        (_, InProgress) => Effect::SendBack,
        (Other, UpNext) => Effect::Refused(
            "Its author gave it another status. You can start it, close it or supersede it.",
        ),
        (_, UpNext) => {
            Effect::Refused("Work on it has begun. If the plan has changed, supersede it.")
        }
        (_, Other) => {
            Effect::Refused("That column only collects statuses that Baton does not know.")
        }
    }
}
