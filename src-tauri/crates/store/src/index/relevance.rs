//! How well a text answers a search.

use memchr::memmem::Finder;

/// The constants of BM25, with a fixed usual length, so that a file's score does not depend on other files.
const SATURATION: f32 = 1.2;
const LENGTH_WEIGHT: f32 = 0.4;
const USUAL_BYTES: f32 = 2000.0;
/// More than this would hardly raise the score.
const MOST_COUNTED: usize = 12;

pub struct Terms<'a> {
    each: Vec<Finder<'a>>,
    /// All in a row, if there are several.
    phrase: Option<Finder<'static>>,
}

impl<'a> Terms<'a> {
    pub fn of(terms: &[&'a str]) -> Self {
        let phrase = (terms.len() > 1).then(|| Finder::new(&terms.join(" ")).into_owned());
        Self { each: terms.iter().map(|term| Finder::new(*term)).collect(), phrase }
    }

    /// `None` unless the text holds every term. A whole word counts for more than a part of one, a short
    /// text for more than a long one, and the terms in a row for most.
    pub fn score(&self, text: &str) -> Option<u32> {
        let length = 1.0 - LENGTH_WEIGHT + LENGTH_WEIGHT * text.len() as f32 / USUAL_BYTES;
        let weight = |term: &Finder| {
            let is_edge = |at: Option<usize>| {
                at.and_then(|at| text.as_bytes().get(at))
                    .is_none_or(|byte| !byte.is_ascii_alphanumeric())
            };
            let worth = |at: usize| match (
                is_edge(at.checked_sub(1)),
                is_edge(Some(at + term.needle().len())),
            ) {
                (true, true) => 1.0,
                (true, false) => 0.4,
                (false, _) => 0.1,
            };
            let count: f32 = term.find_iter(text.as_bytes()).take(MOST_COUNTED).map(worth).sum();
            (count > 0.0).then(|| count / (count + SATURATION * length))
        };
        let each: f32 = self.each.iter().map(weight).sum::<Option<_>>()?;
        let in_a_row =
            self.phrase.as_ref().and_then(weight).unwrap_or(0.0) * self.each.len() as f32;
        // Coarse, so that texts which differ only a little in length are left in the caller's order.
        Some(((each + in_a_row) * 20.0).round() as u32)
    }
}
