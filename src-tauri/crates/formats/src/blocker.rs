//! `workspace/blockers/`: questions for people, and notes for the next agent.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::Located;
use crate::date::When;
use crate::id::{Id, Kind};
use crate::markdown::{Block, Content, Document, text_of_blocks, unescape_lines};
use crate::status::Status;
use crate::words;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Blocker {
    pub title: Option<String>,
    pub is_open: bool,
    pub author: Option<String>,
    pub addressee: Option<String>,
    /// The stage-plans in its `Blocks` field or, without that field, any that it names.
    pub blocks: Vec<Id>,
    pub raised_at: Option<Located<When>>,
    pub answer: Option<String>,
}

impl Blocker {
    pub fn of(document: &Document) -> Self {
        // Blockers are free Markdown, so their fields may stand anywhere.
        let mut everywhere = document.fields_in(0..document.visible.len());
        // In one that Baton raised, the header is complete, and the rest is somebody's words.
        everywhere.retain(|_| {
            ["from", "raisedat", "status"].iter().any(|key| document.field(key).is_none())
        });
        let field = |key: &str| {
            document.field(key).or_else(|| everywhere.iter().find(|field| field.key == key))
        };
        let value = |key: &str| field(key)?.filled();
        let under_heading =
            |key: &str| Some(text_of_blocks(document.blocks_in(&document.section(&[key])?.body)));
        let status = value("status").map(str::to_owned).or_else(|| under_heading("status"));
        let named_in =
            field("blocks").map(|field| field.value.clone()).or_else(|| under_heading("blocks"));
        let blocks_nothing =
            |text: &&str| regex::regex!(r"(?i)^\W*(?:nothing|none|no)\b").is_match(text);
        let named_in =
            named_in.as_deref().map(|text| if blocks_nothing(&text) { "" } else { text });
        let named = Id::all_in(named_in.unwrap_or(&document.visible)).map(|(id, _)| id);
        let mut blocks: Vec<_> = named.filter(|id| id.kind == Kind::StagePlan).collect();
        blocks.sort();
        blocks.dedup();
        let heading = document.sections.first().map(|section| section.title.as_str());
        Self {
            title: document
                .value("title")
                .or(heading)
                .map(words::one_line)
                .filter(|title| !title.is_empty()),
            is_open: !status
                .as_deref()
                .and_then(Status::parse)
                .is_some_and(|status| is_settled(&status)),
            author: value("from").map(words::one_line),
            addressee: value("for").map(words::one_line),
            blocks,
            answer: words_under(document, "answer"),
            raised_at: ["raisedat", "raised", "openedat", "createdat", "date"].iter().find_map(
                |key| {
                    Some(Located { value: When::find(value(key)?, None)?, line: field(key)?.line })
                },
            ),
        }
    }

    pub fn raised_on(&self) -> Option<Date> {
        self.raised_at.as_ref()?.value.day()
    }
}

/// What it asks or tells: a question as the Markdown that it is, and a note as it was typed.
pub fn text_of(document: &Document) -> Option<String> {
    let question = document
        .section(&["question"])
        .map(|section| document.text.content[section.body.clone()].trim().replace("\r\n", "\n"));
    question.map(|text| unescape_lines(&text)).or_else(|| words_under(document, "note"))
}

/// A list keeps its numbers, since "2." may be the whole point.
fn words_under(document: &Document, heading: &str) -> Option<String> {
    let body = &document.section(&[heading])?.body;
    let blocks = document.blocks_in(body);
    let is_none = |block: &Block| words::key(&block.text()) == "none";
    if document.filled_texts(body).is_empty() && !blocks.iter().any(is_none) {
        return None;
    }
    let texts = blocks.iter().map(|block| match &block.content {
        Content::List { start: Some(_), .. } | Content::Quote { .. } => {
            document.text.content[block.span.clone()].trim().replace("\r\n", "\n")
        }
        _ => block.text(),
    });
    Some(texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n"))
}

fn is_settled(status: &Status) -> bool {
    const SETTLED: &[&str] = &[
        "resolved",
        "answered",
        "closed",
        "done",
        "complete",
        "completed",
        "decided",
        "superseded",
        "withdrawn",
        "cancelled",
        "canceled",
        "obsolete",
        "fixed",
        "wontfix",
        "read",
        "acknowledged",
    ];
    SETTLED.contains(&words::key(&status.word).as_str())
}
