//! A status: its leading word, and the note after it.

use std::ops::Range;

use regex::regex;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    /// Lower case with hyphens, such as `in-progress`.
    pub word: String,
    pub note: String,
}

/// Where a status puts a stage-plan.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Planned,
    Open,
    Done,
    Superseded,
    Other,
}

impl Status {
    pub fn parse(value: &str) -> Option<Self> {
        let span = word_span(value)?;
        let word = match crate::words::key(&value[span.clone()]).as_str() {
            "inprogress" => "in-progress".to_owned(),
            "notstarted" | "notyetstarted" => "not-started".to_owned(),
            "todo" => "todo".to_owned(),
            _ => regex!(r"[\s_‐‑–]+").replace_all(&value[span.clone()], "-").to_lowercase(),
        };
        let note =
            value[span.end..].trim_matches(|c: char| c.is_whitespace() || "-–—:,.;".contains(c));
        let note = note.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(note);
        Some(Self { word, note: note.to_owned() })
    }

    /// As in "complete?" and "Complete: no".
    pub fn is_in_doubt(&self) -> bool {
        regex!(r"(?i)^(?:\?|(?:no|false|not yet|maybe)\W*$)").is_match(&self.note)
    }

    pub fn is_blocked(&self) -> bool {
        self.word == "blocked"
    }

    pub fn phase(&self) -> Phase {
        match self.word.as_str() {
            "not-started" | "planned" | "todo" | "pending" => Phase::Planned,
            "in-progress" | "open" | "active" | "wip" | "blocked" => Phase::Open,
            "done" | "closed" | "complete" | "completed" | "partial" => Phase::Done,
            "superseded" => Phase::Superseded,
            _ => Phase::Other,
        }
    }
}

/// Where the status word is in `value`, after any emoji or markup.
pub(crate) fn word_span(value: &str) -> Option<Range<usize>> {
    let pattern = regex!(
        r"(?xi)^(?:~~[^~]*~~ | :[a-z_]+: | \[[x\ ]\] | [^\p{L}\p{N}])*
        ( (?:in|not(?:\ yet)?|on|needs|under)[-_‐‑–\s]+\p{L}+ | to[-_\s]do(?-u:\b)
        | [\p{L}\p{N}]+(?:[-_][\p{L}\p{N}]+)* )"
    );
    let word = pattern.captures(value)?.get(1)?;
    let is_struck_out = value[..word.start()].matches("~~").count() % 2 == 1;
    (!is_struck_out).then(|| word.range())
}

/// How much of what follows a status word would be false after another: the rest of its phrase, as in
/// "ready for review", or the reason for a wait that is now over.
pub(crate) fn stale_rest(word: &str, rest: &str) -> usize {
    let is_wait = regex!(r"(?i)blocked|hold|waiting|pending|paused").is_match(word);
    let phrase = if is_wait {
        regex!(r#"^(?:[ ,:—–-]*[\p{L}\p{N}(](?:[^\n"'*`_<]*[^\s"'*`_<])?)?"#)
    } else {
        regex!(r"^(?: [\p{L}\p{N}-]*\p{L}[\p{L}\p{N}-]*)*")
    };
    phrase.find(rest).map_or(0, |found| found.end())
}
