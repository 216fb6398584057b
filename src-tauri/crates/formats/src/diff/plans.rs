//! The diff of two plan versions, by section and stage and then by word.

use std::collections::HashMap;

use serde::Serialize;
use specta::Type;

use super::blocks::{all_marked, diff_blocks, marked_words};
use super::declared::Declaration;
use super::pairing::pair;
use super::pieces::{Piece, pieces};
use super::summary::points;
use super::words::diff_runs;
use crate::id::Id;
use crate::markdown::{Block, Document, Mark, Run, for_each_run, text_of_blocks};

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
    /// Only renumbered.
    Moved,
    Same,
}

/// `declared` is what the authors of the versions after `old` said they changed.
pub fn diff_plans(old: &Document, new: &Document, declared: &str) -> PlanDiff {
    let (old, new) = (pieces(old), pieces(new));
    let candidates = |pieces: &[Piece]| pieces.iter().map(Piece::candidate).collect::<Vec<_>>();
    let pairs = pair(&candidates(&old), &candidates(&new));
    let renumbered = pairs
        .iter()
        .zip(&new)
        .filter_map(|(from, piece)| Some((old[(*from)?].id?, piece.id?)))
        .collect();

    // A removed piece is shown after the one that it used to follow.
    let mut is_kept = vec![false; old.len()];
    pairs.iter().flatten().for_each(|from| is_kept[*from] = true);
    let removed_from = |start: usize| {
        (start..old.len())
            .take_while(|index| !is_kept[*index])
            .map(|index| (Some(&old[index]), None))
    };
    let mut sides: Vec<(Option<&Piece>, Option<&Piece>)> = removed_from(0).collect();
    for (piece, from) in new.iter().zip(pairs) {
        sides.push((from.map(|from| &old[from]), Some(piece)));
        sides.extend(from.into_iter().flat_map(|from| removed_from(from + 1)));
    }

    let declaration = Declaration::of(declared);
    let mut diff = PlanDiff {
        goal_changed: false,
        stages: Vec::new(),
        summary: Vec::new(),
        parts: Vec::new(),
    };
    for (old, new) in sides {
        let Some(piece) = new.or(old) else { continue };
        let part = compare(old, new, piece, &renumbered);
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
        let (mut title, mut blocks) = (self.title.clone(), self.blocks.clone());
        let mut mark = |run: &mut Run| match run.mark {
            Some(Mark::Removed) => run.text = format!("[-{}-]", run.text),
            Some(Mark::Added) => run.text = format!("{{+{}+}}", run.text),
            None => {}
        };
        title.iter_mut().for_each(&mut mark);
        for_each_run(&mut blocks, &mut mark);
        let id = self.id.map(|id| format!("{id} ")).unwrap_or_default();
        format!(
            "## {id}{}\n{}",
            crate::markdown::text_of(&title),
            text_of_blocks(&blocks).replace("+}{+", "").replace("-][-", "")
        )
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
