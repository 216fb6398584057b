//! `plans/PLAN-vN.md`, a frozen plan, and `plans/PLAN-current.md`, which names the active one.

use jiff::civil::Date;
use regex::regex;
use serde::{Deserialize, Serialize};

use crate::Located;
use crate::date::When;
use crate::id::{Id, Kind};
use crate::markdown::{Content, Document, Section, plain, text_of_blocks};
use crate::text::lines_in;
use crate::words;

pub(crate) const GOAL_SECTION: &[&str] = &["projectgoal", "goal"];

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub title: Option<String>,
    pub goal: Option<String>,
    pub deadline: Option<Date>,
    pub frozen_at: Option<Located<When>>,
    /// What the author says has changed since the version before.
    pub declared: Option<String>,
    pub stages: Vec<Stage>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub id: Id,
    pub title: String,
    pub line: u32,
    pub exit_criteria: Option<String>,
    pub estimated_sessions: Option<u32>,
}

impl Plan {
    pub fn of(document: &Document) -> Self {
        let text_under =
            |keys| Some(text_of_blocks(document.blocks_in(&outside_stages(document, keys)?.body)));
        let frozen_at = document.date("frozenat");
        let since = frozen_at.as_ref().and_then(|frozen| frozen.value.day());
        let goal = goal(document);
        let constraints = text_under(&["constraint"]).unwrap_or_default();
        let deadline_lines =
            constraints.lines().filter(|line| regex!(r"(?i-u)\b(?:deadline|due)\b").is_match(line));
        let deadline = (document.value("deadline").into_iter().chain(deadline_lines))
            .chain(
                goal.as_deref()
                    .and_then(|goal| regex!(r"(?i)\b(?:by|before|until)\s.*").find(goal))
                    .map(|by| by.as_str()),
            )
            .find_map(|text| When::find(text, since));
        Self {
            title: document.name(Kind::Plan),
            deadline: deadline.and_then(|when| when.day()),
            goal,
            frozen_at,
            declared: document
                .value("diffvsprev")
                .map(str::to_owned)
                .or_else(|| text_under(&["diffvsprev"])),
            stages: stage_sections(document)
                .map(|(id, title, section)| stage(document, id, title, section))
                .collect(),
        }
    }
}

/// The version that a pointer file names, if any.
pub fn read_pointer(document: &Document) -> Option<Located<Id>> {
    let mut fallback = None;
    for (start, line) in lines_in(&document.visible, 0..document.visible.len()) {
        let text = plain(line);
        if regex!(r"(?i)\b(?:active|current)\b.*?\b(?:none|no plan)\b").is_match(&text)
            && Id::find(Kind::Plan, &text).is_none()
        {
            return None;
        }
        // The version before may follow on the same line, or have a line of its own.
        let aside = regex!(
            r"(?i)\b(?:previous|prev|prior|supersedes|superseded|replaces|was|example|e\.g)\b[^.;]*?(?:v[0-9]+\S*|$)"
        );
        let labelled = regex!(r"(?i)\b(?:active|current)\b.*");
        let own_words = aside.replace_all(&text, "");
        let named = |words: &str| {
            let short = regex!(r"(?-u:\b)v[0-9]+").find(words).map(|found| found.as_str());
            Id::find(Kind::Plan, words).or_else(|| Id::named_by(Kind::Plan, short?))
        };
        let located = |value| Located { value, line: document.lines.number_at(start) };
        let is_labelled = labelled.is_match(&own_words);
        let after_label = labelled.find(&own_words).and_then(|found| named(found.as_str()));
        let in_link = || Id::find(Kind::Plan, line).filter(|_| own_words == text);
        match after_label.or_else(|| named(&own_words)).or_else(in_link) {
            Some(id) if is_labelled => return Some(located(id)),
            Some(id) => fallback = fallback.or(Some(located(id))),
            None => {}
        }
    }
    fallback
}

/// Each stage's ID, title and section.
pub(crate) fn stage_sections(document: &Document) -> impl Iterator<Item = (Id, &str, &Section)> {
    document.sections.iter().filter(|section| matches!(section.level, 2 | 3)).filter_map(
        |section| {
            let heading = regex!(r"^(?i-u:stage) +")
                .find(&section.title)
                .map_or(section.title.as_str(), |word| &section.title[word.end()..]);
            let (id, title) = Id::leading(Kind::Stage, heading)?;
            Some((id, title, section))
        },
    )
}

/// A section of the plan itself, not a stage's subsection of the same name.
pub(crate) fn outside_stages<'a>(document: &'a Document, keys: &[&str]) -> Option<&'a Section> {
    let is_in_stage = |section: &Section| {
        stage_sections(document).any(|(_, _, stage)| stage.body.contains(&section.start))
    };
    keys.iter().find_map(|key| {
        document.body_sections().iter().find(|section| section.is(key) && !is_in_stage(section))
    })
}

fn goal(document: &Document) -> Option<String> {
    let in_section = outside_stages(document, GOAL_SECTION).and_then(|section| {
        let blocks = document.blocks_in(&section.body);
        let is_heading =
            |block: &&crate::markdown::Block| matches!(block.content, Content::Heading { .. });
        let mut texts =
            blocks.iter().take_while(|block| !is_heading(block)).map(|block| block.text());
        let first = texts.next()?;
        Some(if first.ends_with(':') {
            format!("{first} {}", texts.next().unwrap_or_default())
        } else {
            first
        })
    });
    let in_header = || GOAL_SECTION.iter().find_map(|key| document.value(key)).map(str::to_owned);
    in_section
        .or_else(in_header)
        .map(|goal| words::one_line(&goal))
        .filter(|goal| !words::is_placeholder(goal))
}

fn stage(document: &Document, id: Id, title: &str, section: &Section) -> Stage {
    let fields = document.fields_in(section.body.clone());
    let value = |key: &str| fields.iter().find(|field| field.key.starts_with(key))?.filled();
    // Of a range such as "2-3", the upper end.
    let estimate = regex!(r"^\D*(?:[0-9]+\s*(?:-|–|to)\s*)?([0-9]{1,6})");
    Stage {
        id,
        title: title.to_owned(),
        line: section.line,
        exit_criteria: value("exitcriteri").map(str::to_owned),
        estimated_sessions: value("estimatedsession")
            .and_then(|text| estimate.captures(text)?[1].parse().ok()),
    }
}
