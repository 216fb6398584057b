//! Whether the author's `Diff vs prev` mentions a change. In doubt it does: this must not accuse.

use super::Vocabulary;
use crate::id::{Id, Kind};

/// Words that a declaration shares with almost any change.
const COMMON: &[&str] = &[
    "the", "and", "for", "with", "from", "into", "each", "every", "that", "this", "are", "was",
    "not", "now", "has", "have", "all", "new", "stage", "added", "removed", "changed",
];

pub(super) struct Declaration {
    words: Vocabulary,
    stages: Vec<Id>,
}

impl Declaration {
    pub fn of(text: &str) -> Self {
        let mut stages: Vec<_> =
            Id::all_in(text).map(|(id, _)| id).filter(|id| id.kind == Kind::Stage).collect();
        let spelled = regex::regex!(r"(?i)\bstages? ([0-9]{1,4})\b").captures_iter(text);
        stages.extend(spelled.filter_map(|found| Id::named_by(Kind::Stage, &found[1])));
        for range in regex::regex!(r"S-([0-9]{1,3}) ?(?:\.\.|–|to|through) ?S-([0-9]{1,3})")
            .captures_iter(text)
        {
            let (first, last) = (range[1].parse().unwrap_or(0), range[2].parse().unwrap_or(0));
            stages.extend((first..=last).map(|number| Id::new(Kind::Stage, number)));
        }
        Self { words: Vocabulary::of(text), stages }
    }

    pub fn names_stage(&self, id: Id) -> bool {
        self.stages.contains(&id)
    }

    /// Whether any telling word of `text` is in the declaration, in any inflection.
    pub fn mentions(&self, text: &str) -> bool {
        let stem = |word: &str| match word.contains(char::is_numeric) {
            true => word.trim_end_matches('%').to_owned(),
            false => word.chars().take(5).collect::<String>().trim_end_matches('s').to_owned(),
        };
        let is_telling = |word: &&String| {
            (word.contains(char::is_numeric) || word.len() > 2) && !COMMON.contains(&word.as_str())
        };
        let declared: Vec<_> =
            self.words.0.iter().filter(is_telling).map(|word| stem(word)).collect();
        Vocabulary::of(text).0.iter().filter(is_telling).any(|word| declared.contains(&stem(word)))
    }
}
