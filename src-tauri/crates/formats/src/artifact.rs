//! `artifacts/SP-NNN/A-NN-what.md`: one pass's output.

use regex::regex;
use serde::{Deserialize, Serialize};

use crate::Located;
use crate::date::When;
use crate::id::{Id, Kind};
use crate::markdown::Document;
use crate::status::Status;
use crate::step::Step;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Artifact {
    pub title: Option<String>,
    pub parent: Option<Located<Id>>,
    pub lens: Option<Located<String>>,
    /// Its lens is a list, such as `security + style`.
    pub mixes_lenses: bool,
    pub status: Option<Status>,
    pub created_at: Option<Located<When>>,
    /// Of one that is in no pass's folder.
    pub step: Option<Box<Step>>,
}

impl Artifact {
    pub fn of(document: &Document) -> Self {
        let lens = document.field("lens").and_then(|field| {
            Some(Located { value: field.filled()?.to_owned(), line: field.line })
        });
        Self {
            title: document.name(Kind::Artifact),
            parent: document.reference("parent", Kind::StagePlan),
            mixes_lenses: lens.as_ref().is_some_and(|lens| is_list(&lens.value)),
            lens,
            status: document.status(),
            created_at: document.date("createdat"),
            step: None,
        }
    }

    pub fn is_partial(&self) -> bool {
        self.status.as_ref().is_some_and(|status| status.word == "partial")
    }

    pub fn is_complete(&self) -> bool {
        let is_done = |status: &Status| status.phase() == crate::status::Phase::Done;
        self.status.as_ref().is_some_and(is_done) && !self.is_partial()
    }
}

/// A remark after the lens does not make it one.
fn is_list(lens: &str) -> bool {
    let own_words = regex!(r"[(:]| [-–—] ").split(lens).next().unwrap_or_default();
    let is_word = |text: &str| text.chars().count() > 2 && regex!(r"^\w+$").is_match(text);
    let is_pair = own_words.trim().split_once('/').is_some_and(|(a, b)| is_word(a) && is_word(b));
    let parts: Vec<_> = regex!(r"[,;+&\n]| / | and ").split(own_words).collect();
    is_pair
        || (parts.len() > 1
            && parts.iter().all(|part| (1..=3).contains(&part.split_whitespace().count())))
}
