//! What a delta does to each requirement and scenario, word by word.

use serde::Serialize;
use specta::Type;

use super::delta::Delta;
use super::outline::{Block, Line, joined, lines_of, main_blocks};
use crate::diff::{Change, PairBy, RequirementChange, diff_requirements, diff_words};
use crate::markdown::Run;
use crate::requirements::{Requirement, plain_text};
use crate::text::Text;

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[non_exhaustive]
pub struct RequirementDelta {
    pub name: String,
    /// Its name in the present spec, if that is another.
    pub was: Option<String>,
    /// `Same` if the spec says this already.
    pub change: Change,
    /// In the delta.
    pub line: u32,
    pub text: Vec<Run>,
    /// Those that differ.
    pub scenarios: Vec<RequirementChange>,
}

/// In the delta's order. It does not ask whether the two can be merged, so it also shows why not.
pub fn compare(delta: &Text, spec: Option<&Text>) -> Vec<RequirementDelta> {
    let (delta_lines, spec_lines) = (lines_of(delta), spec.map(lines_of).unwrap_or_default());
    let (delta, present) = (Delta::of(&delta_lines), main_blocks(&spec_lines));
    let named = |name: &str| present.iter().find(|block| block.name == name);
    let before = |name: &str| {
        let rename = delta.renamed.iter().find(|rename| rename.value.1 == name);
        rename.and_then(|rename| named(&rename.value.0)).or_else(|| named(name))
    };
    let written = delta.added.iter().chain(&delta.modified);
    let written =
        written.map(|block| between(&block.name, block.line, before(&block.name), Some(block)));
    let removed =
        delta.removed.iter().map(|name| between(&name.value, name.line, named(&name.value), None));
    let renamed = delta
        .renamed
        .iter()
        .filter(|rename| delta.modified.iter().all(|block| block.name != rename.value.1));
    let renamed = renamed.map(|rename| {
        let block = before(&rename.value.1);
        between(&rename.value.1, rename.line, block, block)
    });
    let mut all = Vec::from_iter(written.chain(removed).chain(renamed));
    all.sort_by_key(|one| one.line);
    all
}

/// A spec's requirements, each with its scenarios. The name is the ID.
pub fn requirements(spec: &Text) -> Vec<Requirement> {
    let lines = lines_of(spec);
    main_blocks(&lines)
        .into_iter()
        .map(|block| Requirement::new(block.name, block.line, words_in(block.body)))
        .collect()
}

fn between(name: &str, line: u32, old: Option<&Block>, new: Option<&Block>) -> RequirementDelta {
    let statement =
        |block: Option<&Block>| block.map(|block| words_in(block.statement())).unwrap_or_default();
    let scenarios = |block: Option<&Block>| {
        let all = block.into_iter().flat_map(Block::scenarios);
        Vec::from_iter(all.map(|one| Requirement::new(one.name, one.line, words_in(one.body))))
    };
    let text = diff_words(&statement(old), &statement(new));
    let scenarios = diff_requirements(&scenarios(old), &scenarios(new), PairBy::Id);
    let was = old.map(|old| old.name.clone()).filter(|was| was != name);
    let is_same =
        was.is_none() && scenarios.is_empty() && text.iter().all(|run| run.mark.is_none());
    let change = match (old, new) {
        _ if is_same => Change::Same,
        (None, _) => Change::Added,
        (_, None) => Change::Removed,
        _ => Change::Changed,
    };
    RequirementDelta { name: name.to_owned(), was, change, line, text, scenarios }
}

fn words_in(lines: &[Line]) -> String {
    plain_text(&joined(lines))
}
