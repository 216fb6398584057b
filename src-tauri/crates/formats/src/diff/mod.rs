//! Differences between documents, as one tree in which the changed pieces are marked.

mod blocks;
mod code;
mod declared;
mod documents;
mod marks;
mod pairing;
mod pairs;
mod patch;
mod pieces;
mod plans;
mod requirements;
mod sections;
mod summary;
mod words;

pub use blocks::{changes_only, diff_blocks};
pub use code::{CodeLine, code_lines, removed_and_added};
pub use documents::{DocumentDiff, SectionDiff, diff_documents};
pub use marks::marked_text;
pub use patch::{LineKind, PatchLine, PatchedFile, has_prefixes, mark_words, read_patch};
pub use plans::{Change, Part, PartKind, PlanDiff, Point, StageChange, diff_plans};
pub use requirements::{PairBy, RequirementChange, diff_requirements};

use std::collections::HashSet;
use std::hash::Hash;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp, DiffTag};

use crate::markdown::Run;
use crate::text::Text;

/// `new` with the removed words put back in, and both kinds of change marked.
pub fn diff_words(old: &str, new: &str) -> Vec<Run> {
    words::diff_runs(&[Run::plain(old)], &[Run::plain(new)])
}

/// The lines that an edit removes and adds, each with `-` or `+` in front.
pub fn changed_lines(before: &[u8], after: &[u8]) -> Vec<String> {
    let (before, after) = (Text::preview(before), Text::preview(after));
    let (old, new): (Vec<_>, Vec<_>) = (before.lines().collect(), after.lines().collect());
    let mut changed = Vec::new();
    for (tag, from, to) in operations(&old, &new).iter().map(DiffOp::as_tag_tuple) {
        if tag != DiffTag::Equal {
            changed.extend(old[from].iter().map(|line| format!("-{line}")));
            changed.extend(new[to].iter().map(|line| format!("+{line}")));
        }
    }
    changed
}

/// Past the time limit the diff is coarser, but still right.
fn operations<T: Eq + Hash>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    let deadline = Instant::now() + Duration::from_secs(2);
    similar::capture_diff_slices_deadline(Algorithm::Myers, old, new, Some(deadline))
}

/// The distinct words of a text, for telling how alike two texts are.
struct Vocabulary(HashSet<String>);

impl Vocabulary {
    fn of(text: &str) -> Self {
        Self(
            words::split(text)
                .filter(|word| word.contains(char::is_alphanumeric))
                .map(str::to_lowercase)
                .collect(),
        )
    }

    /// From 0, no word in common, to 1.
    fn likeness(&self, other: &Self) -> f32 {
        let shared = self.0.intersection(&other.0).count();
        2.0 * shared as f32 / (self.0.len() + other.0.len()).max(1) as f32
    }
}
