//! The diff of two plan versions, by section and stage and then by word.

use std::collections::HashMap;

use serde::Serialize;
use specta::Type;

use super::blocks::{all_marked, diff_blocks, marked_words};
use super::declared::Declaration;
use super::marks::{marked_blocks, marked_text};
use super::pairing::pair;
use super::pairs::Pairs;
use super::pieces::{Piece, pieces};
use super::summary::points;
use super::words::diff_runs;
use crate::id::Id;
use crate::markdown::{Block, Document, Mark, Run, for_each_run};

#[derive(Debug, Clone, Serialize, Type)]
pub struct PlanDiff {
    pub goal_changed: bool,
    pub stages: Vec<StageChange>,
    /// What changed, in the order of the plan.
    pub summary: Vec<Point>,
    pub parts: Vec<Part>,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct StageChange {
    pub id: Id,
    pub title: String,
    pub change: Change,
    /// Its ID in the old version, if that was another.
    pub was: Option<Id>,
}

/// One line of the summary.
#[derive(Debug, Clone, Serialize, Type)]
pub struct Point {
    pub label: String,
    pub change: Change,
    /// The goal, a constraint or a stage changed, and the author did not say so.
    pub is_undeclared: bool,
    /// An index into `parts`.
    pub part: u32,
}

/// A section or stage of either version.
#[derive(Debug, Clone, Serialize, Type)]
pub struct Part {
    pub kind: PartKind,
    pub change: Change,
    pub id: Option<Id>,
    pub was: Option<Id>,
    pub title: Vec<Run>,
    pub blocks: Vec<Block>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum PartKind {
    Goal,
    Constraints,
    Stage,
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    Added,
    Removed,
    Changed,
    /// Only renumbered, or put in another place.
    Moved,
    Same,
}

/// `declared` is what the authors of the versions after `old` said they changed.
pub fn diff_plans(old: &Document, new: &Document, declared: &str) -> PlanDiff {
    let (old, new) = (pieces(old), pieces(new));
    let candidates = |pieces: &[Piece]| pieces.iter().map(Piece::candidate).collect::<Vec<_>>();
    let pairs = pair(&candidates(&old), &candidates(&new));
    let renumbered = pairs
        .old_of
        .iter()
        .zip(&new)
        .filter_map(|(from, piece)| Some((old[(*from)?].id?, piece.id?)))
        .collect();

    let reordered = reordered_stages(&pairs, &new);

    let declaration = Declaration::of(declared);
    let mut diff = PlanDiff {
        goal_changed: false,
        stages: Vec::new(),
        summary: Vec::new(),
        parts: Vec::new(),
    };
    for (from, to) in pairs.side_by_side() {
        let (old, new) = (from.map(|at| &old[at]), to.map(|at| &new[at]));
        let Some(piece) = new.or(old) else { continue };
        let mut part = compare(old, new, piece, &renumbered);
        if part.change == Change::Same && to.is_some_and(|to| reordered.contains(&to)) {
            part.change = Change::Moved;
        }
        diff.goal_changed |= part.kind == PartKind::Goal && part.change != Change::Same;
        diff.stages.extend(part.id.map(|id| StageChange {
            id,
            title: piece.title.clone(),
            change: part.change,
            was: part.was,
        }));
        diff.summary.extend(points(&part, &piece.title, diff.parts.len() as u32, &declaration));
        diff.parts.push(part);
    }
    diff
}

/// Of the new pieces, the fewest stages that explain the new order, and both of two that swapped places.
fn reordered_stages(pairs: &Pairs, new: &[Piece]) -> Vec<usize> {
    let stages = (0..new.len()).filter(|to| new[*to].id.is_some());
    let kept: Vec<_> = stages.filter_map(|to| Some((pairs.old_of[to]?, to))).collect();
    let old_places: Vec<_> = (kept.iter())
        .map(|(from, _)| kept.iter().filter(|(other, _)| other < from).count())
        .collect();
    let mut places = Pairs::new(kept.len(), kept.len());
    old_places.iter().enumerate().for_each(|(place, old)| places.join(*old, place));
    let is_out_of_order = places.reordered();
    let has_moved = |place: &usize| {
        let old = old_places[*place];
        is_out_of_order[old] || (old != *place && old_places[old] == *place)
    };
    (0..kept.len()).filter(has_moved).map(|place| kept[place].1).collect()
}

fn compare(
    old: Option<&Piece>,
    new: Option<&Piece>,
    piece: &Piece,
    renumbered: &HashMap<Id, Id>,
) -> Part {
    let part = |change, was, title, blocks| Part {
        kind: piece.kind,
        change,
        id: piece.id,
        was,
        title,
        blocks,
    };
    let title = |piece: &Piece| vec![Run::plain(&piece.title)];
    let (Some(old), Some(new)) = (old, new) else {
        let (change, mark) = if old.is_some() {
            (Change::Removed, Mark::Removed)
        } else {
            (Change::Added, Mark::Added)
        };
        return part(
            change,
            None,
            vec![Run { mark: Some(mark), ..Run::plain(&piece.title) }],
            all_marked(&piece.blocks, mark),
        );
    };
    let blocks = diff_blocks(&old.blocks, &new.blocks);
    // A reference that only follows a stage to its new number is no change.
    let is_body_same = marked_words(&blocks).is_empty()
        || marked_words(&diff_blocks(&with_new_ids(&old.blocks, renumbered), &new.blocks))
            .is_empty();
    let is_title_same =
        old.candidate().title.to_lowercase() == new.candidate().title.to_lowercase();
    let was = old.id.filter(|id| Some(*id) != new.id);
    let change = match (is_body_same && is_title_same, was) {
        (false, _) => Change::Changed,
        (true, Some(_)) => Change::Moved,
        (true, None) => Change::Same,
    };
    part(
        change,
        was,
        if is_title_same { title(new) } else { diff_runs(&title(old), &title(new)) },
        blocks,
    )
}

fn with_new_ids(blocks: &[Block], renumbered: &HashMap<Id, Id>) -> Vec<Block> {
    let mut blocks = blocks.to_vec();
    for_each_run(&mut blocks, &mut |run| {
        for (id, span) in Id::all_in(&run.text).collect::<Vec<_>>().into_iter().rev() {
            if let Some(new) = renumbered.get(&id).filter(|new| **new != id) {
                run.text.replace_range(span, &new.to_string());
            }
        }
    });
    blocks
}

impl Part {
    /// As plain text, with the marks of `git diff --word-diff`.
    fn marked_text(&self) -> String {
        let id = self.id.map(|id| format!("{id} ")).unwrap_or_default();
        format!("## {id}{}\n{}", marked_text(&self.title), marked_blocks(&self.blocks))
    }
}

impl PlanDiff {
    /// Each part whose words changed, as `Part::marked_text`.
    pub fn marked_text(&self) -> String {
        let changed =
            self.parts.iter().filter(|part| !matches!(part.change, Change::Same | Change::Moved));
        changed.map(Part::marked_text).collect::<Vec<_>>().join("\n\n")
    }
}
