//! What the index keeps of a file that a new session loads.

use serde::{Deserialize, Serialize};

use crate::markdown::Document;
use crate::words;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Note {
    /// Its first words.
    pub summary: String,
    pub tokens: u32,
    /// Under a label or heading such as "Improvement" or "Tonight's one improvement".
    pub improvements: Vec<String>,
}

impl Note {
    pub fn of(document: &Document) -> Self {
        let names_one = |label: &str| words::key(label).ends_with("improvement");
        let fields = document.fields_in(0..document.visible.len());
        let labelled = fields
            .iter()
            .filter(|field| names_one(&field.label))
            .filter_map(|field| field.filled());
        let sections = document.body_sections().iter().filter(|section| names_one(&section.title));
        let headed = sections.map(|section| document.filled_texts(&section.body).join("\n"));
        let body = document.blocks.iter().skip(usize::from(document.title().is_some())).take(3);
        Self {
            summary: words::shortened(
                &body.map(|block| block.text()).collect::<Vec<_>>().join(" "),
                120,
            ),
            tokens: tokens(document.text.content.trim_end()),
            improvements: labelled
                .map(str::to_owned)
                .chain(headed)
                .filter(|text| !text.is_empty())
                .collect(),
        }
    }
}

/// An estimate: four ASCII characters to a token, two of other alphabets, and one of CJK or emoji.
pub fn tokens(text: &str) -> u32 {
    let quarters = text.chars().filter(|c| *c != '\r').map(|c| [1u64, 2, 4, 4][c.len_utf8() - 1]);
    quarters.sum::<u64>().div_ceil(4) as u32
}
