//! Which requirements were added, removed or reworded between two versions.

use serde::Serialize;
use specta::Type;

use super::pairs::Pairs;
use super::{Change, Vocabulary, diff_words};
use crate::markdown::Run;
use crate::requirements::Requirement;
use crate::words::one_line;

/// Numbered requirements at least this alike are one requirement, reworded.
const SAME_REQUIREMENT: f32 = 0.5;

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[non_exhaustive]
pub struct RequirementChange {
    pub id: String,
    /// Its ID in the old version, if that was another.
    pub was: Option<String>,
    /// Added, removed or changed.
    pub change: Change,
    /// In the new version or, if it was removed, in the old one.
    pub line: u32,
    pub text: Vec<Run>,
}

/// What makes two requirements the same one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum PairBy {
    /// The ID is a name that others cite.
    Id,
    /// The ID is only a place in a list, so a renumbering is no change.
    Text,
}

/// The changes, in the order of the new version. Wrapping and order are no change.
pub fn diff_requirements(
    old: &[Requirement],
    new: &[Requirement],
    pair_by: PairBy,
) -> Vec<RequirementChange> {
    let [old_texts, new_texts] =
        [old, new].map(|list| list.iter().map(|own| one_line(&own.text)).collect::<Vec<_>>());
    let mut pairs = Pairs::new(old.len(), new.len());
    pairs.join_equal(
        |at| Some((&old[at].id, &old_texts[at])),
        |at| Some((&new[at].id, &new_texts[at])),
    );
    match pair_by {
        PairBy::Id => pairs.join_equal(|at| Some(&old[at].id), |at| Some(&new[at].id)),
        PairBy::Text => {
            pairs.join_equal(|at| Some(&old_texts[at]), |at| Some(&new_texts[at]));
            let [old_words, new_words] = [&old_texts, &new_texts]
                .map(|texts| texts.iter().map(|text| Vocabulary::of(text)).collect::<Vec<_>>());
            pairs.join_alike(
                SAME_REQUIREMENT,
                |_| true,
                |from, to| old_words[from].likeness(&new_words[to]),
            );
        }
    }
    let changes = pairs.side_by_side().into_iter().filter_map(|(from, to)| {
        let change = match (from, to) {
            (Some(from), Some(to)) if old_texts[from] == new_texts[to] => return None,
            (Some(_), Some(_)) => Change::Changed,
            (Some(_), None) => Change::Removed,
            (None, _) => Change::Added,
        };
        let (old, new) = (from.map(|at| &old[at]), to.map(|at| &new[at]));
        let Requirement { id, line, .. } = new.or(old)?;
        Some(RequirementChange {
            id: id.clone(),
            was: old.map(|old| old.id.clone()).filter(|was| was != id),
            change,
            line: *line,
            text: diff_words(old.map_or("", |old| &old.text), new.map_or("", |new| &new.text)),
        })
    });
    changes.collect()
}
