//! A plan as a form: its goal, its deadline and its stages. All that the form leaves alone keeps its text.

use std::collections::BTreeMap;
use std::ops::Range;

use jiff::civil::Date;
use regex::regex;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::id::{Id, Kind};
use crate::listed_stages;
use crate::markdown::{Content, Document, Field, Section, escape, escape_heading};
use crate::plan::{FORMERLY, GOAL_SECTION, Plan, outside_stages, stage_sections};
use crate::text::{Text, lines_in};
use crate::words::key;

/// Each field of a stage, with the start of its key and its label.
const FIELDS: [(&str, &str); 3] = [
    ("goal", "Goal"),
    ("exitcriteri", "Exit criteria"),
    ("estimatedsession", "Estimated sessions"),
];

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Type)]
pub struct PlanForm {
    pub goal: String,
    #[specta(type = Option<String>)]
    pub deadline: Option<Date>,
    /// `None` where they are the rows of a table or a list, which only the text can change.
    pub stages: Option<Vec<StageForm>>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Type)]
pub struct StageForm {
    /// Its place among the stages of the text that was read. A new one has none.
    pub origin: Option<u32>,
    pub title: String,
    pub goal: String,
    pub exit_criteria: String,
    pub estimate: String,
}

impl PlanForm {
    /// `text` has line feeds alone, here and in `applied_to`.
    pub fn read(text: &str) -> Self {
        let document = parse(text);
        let plan = Plan::of(&document);
        let stages = own_stages(&document).into_iter().zip(0..).map(|((_, title, section), at)| {
            let fields = document.fields_in(section.body.clone());
            let [goal, exit_criteria, estimate] = FIELDS.map(|(key, _)| {
                field(&fields, key).map(|own| own.value.clone()).unwrap_or_default()
            });
            StageForm { origin: Some(at), title: title.to_owned(), goal, exit_criteria, estimate }
        });
        Self {
            goal: plan.goal.unwrap_or_default(),
            deadline: plan.deadline,
            stages: listed_stages::of(&document).is_none().then(|| stages.collect()),
        }
    }

    /// If stages were added, moved or removed, all are numbered in order, and so is each mention of them.
    pub fn applied_to(&self, text: &str) -> String {
        let (was, mut text) = (Self::read(text), text.to_owned());
        if let Some((old, new)) =
            was.stages.as_ref().zip(self.stages.as_ref()).filter(|(a, b)| a != b)
        {
            text = with_stages(&text, old, new);
        }
        if self.goal != was.goal {
            text = with_goal(&text, &self.goal);
        }
        // A goal that names a day may have given the plan its deadline.
        if self.deadline != Plan::of(&parse(&text)).deadline && self.deadline != was.deadline {
            text = with_deadline(&text, self.deadline);
        }
        text
    }
}

fn parse(text: &str) -> Document {
    Document::parse(Text::from(text))
}

/// A stage's heading below another's is part of that one.
fn own_stages(document: &Document) -> Vec<(Id, &str, &Section)> {
    let mut stages = Vec::from_iter(stage_sections(document));
    stages.dedup_by(|(.., later), (.., earlier)| earlier.body.contains(&later.start));
    stages
}

fn field<'a>(fields: &'a [Field], key: &str) -> Option<&'a Field> {
    fields.iter().find(|field| field.key.starts_with(key))
}

fn spliced(text: &str, span: Range<usize>, new: &str) -> String {
    [&text[..span.start], new, &text[span.end..]].concat()
}

/// Like `spliced`, with a blank line below, so that `new` does not run into what follows.
fn spaced(text: &str, span: Range<usize>, new: &str) -> String {
    let is_apart = text[span.end..].starts_with("\n\n");
    spliced(text, span, &format!("{new}{}", if is_apart { "" } else { "\n" }))
}

/// Without the blank lines at its end.
fn trimmed(text: &str, span: Range<usize>) -> Range<usize> {
    span.start..span.start + text[span].trim_end().len()
}

fn with_stages(text: &str, old: &[StageForm], new: &[StageForm]) -> String {
    let origin =
        |stage: &StageForm| stage.origin.map(|at| at as usize).filter(|at| *at < old.len());
    let ids = Vec::from_iter(own_stages(&parse(text)).into_iter().map(|(id, ..)| id));
    let is_rearranged = !new.iter().map(origin).eq((0..old.len()).map(Some));
    let id_at = |at: usize| match is_rearranged {
        true => Id::new(Kind::Stage, at as u32 + 1),
        false => ids[at],
    };
    let moved = new.iter().enumerate().filter_map(|(at, one)| Some((origin(one)?, id_at(at))));
    let moved: BTreeMap<_, _> = moved.collect();
    let text = &with_mentions(text, &ids, &moved, old);

    let document = parse(text);
    let sections = own_stages(&document);
    let spans = sections.iter().map(|(.., one)| trimmed(text, one.start..one.body.end));
    let spans = Vec::from_iter(spans);
    let hashes = "#".repeat(sections.first().map_or(3, |(.., first)| first.level.into()));
    let mut written = new.iter().enumerate().map(|(at, stage)| {
        let kept = origin(stage).and_then(|from| Some((spans.get(from)?.clone(), &old[from])));
        match kept {
            Some((span, was)) => with_values(&text[span], id_at(at), &hashes, was, stage),
            None => with_values(&hashes, id_at(at), &hashes, &StageForm::default(), stage),
        }
    });
    let Some(last) = spans.last() else {
        return added_under(text, "Stages", &Vec::from_iter(written).join("\n\n"), "\n\n");
    };
    // Each stage takes the place of an earlier one, so that what stands between them stays.
    let (mut result, mut done) = (String::new(), 0);
    for span in &spans {
        let before = &text[done..span.start];
        result +=
            &written.next().map_or(before.trim_end().to_owned(), |one| before.to_owned() + &one);
        done = span.end;
    }
    result.extend(written.map(|stage| format!("\n\n{stage}")));
    result + &text[last.end..]
}

/// The text with each stage's new number. A mention of a removed stage gets its name, since its
/// number may now be another's.
fn with_mentions(text: &str, ids: &[Id], moved: &BTreeMap<usize, Id>, old: &[StageForm]) -> String {
    let document = parse(text);
    let headings = Vec::from_iter(
        own_stages(&document).into_iter().map(|(.., one)| one.start..one.body.start),
    );
    let mut result = text.to_owned();
    for (id, span) in Vec::from_iter(Id::all_in(&document.visible)).into_iter().rev() {
        let heading = headings.iter().position(|heading| heading.contains(&span.start));
        let own = heading.filter(|at| ids[*at] == id);
        let Some(at) = own.or_else(|| ids.iter().position(|other| *other == id)) else { continue };
        match moved.get(&at) {
            Some(new) if *new != id => new.put_at(&mut result, span),
            None if own.is_none() && text[span.clone()].contains('-') => {
                result.replace_range(span, &format!("“{}”", escape(&old[at].title)));
            }
            _ => {}
        }
    }
    result
}

/// One stage's text, with the values that differ from `was`.
fn with_values(text: &str, id: Id, hashes: &str, was: &StageForm, new: &StageForm) -> String {
    let mut text = text.to_owned();
    if new.title != was.title || was.origin.is_none() {
        let heading = format!("{hashes} {id} — {}", escape_heading(&new.title));
        text.replace_range(
            ..text.find('\n').unwrap_or(text.len()),
            heading.trim_end_matches([' ', '—']),
        );
    }
    let values =
        |stage: &StageForm| [&stage.goal, &stage.exit_criteria, &stage.estimate].map(String::clone);
    for (((key, label), old), new) in FIELDS.into_iter().zip(values(was)).zip(values(new)) {
        if old == new {
            continue;
        }
        let heading_end = text.find('\n').unwrap_or(text.len());
        let fields = parse(&text).fields_in(heading_end..text.len());
        let line = field_line(label, &new);
        text = match field(&fields, key) {
            Some(own) if new.trim().is_empty() => spliced(&text, own.removal_span(&text), ""),
            Some(own) if line.contains('\n') => spaced(&text, own.own_span(), &line),
            Some(own) => spliced(&text, own.own_span(), &line),
            None if new.trim().is_empty() => text,
            None => {
                let at = fields.last().map_or(heading_end, |last| last.span.end);
                let is_after_list = fields.last().is_some_and(|last| last.value.contains('\n'));
                spaced(
                    &text,
                    at..at,
                    &format!("{}{line}", if is_after_list { "\n\n" } else { "\n" }),
                )
            }
        };
    }
    if key(&new.title) != key(&was.title) && !was.title.is_empty() {
        text = format!("{}\n\n**{FORMERLY}:** {}", text.trim_end(), escape(&was.title));
    }
    text.trim_end().to_owned()
}

/// Several lines become bullets under the label, and read back as those lines.
fn field_line(label: &str, value: &str) -> String {
    let lines = Vec::from_iter(value.lines().filter(|line| !line.trim().is_empty()));
    let bullet = regex!(r"^\s*[-*•]\s+");
    let is_typed_list = lines.len() > 1 && lines.iter().all(|line| bullet.is_match(line));
    let lines = lines.iter().map(|line| match is_typed_list {
        true => escape(&bullet.replace(line, "")),
        false => escape(line),
    });
    match &Vec::from_iter(lines)[..] {
        [one] => format!("**{label}:** {one}"),
        several => format!("**{label}:**\n- {}", several.join("\n- ")),
    }
}

fn with_goal(text: &str, goal: &str) -> String {
    let document = parse(text);
    let in_section = outside_stages(&document, GOAL_SECTION).and_then(|section| {
        let blocks = document.blocks_in(&section.body).iter();
        let mut own = blocks.take_while(|block| !matches!(block.content, Content::Heading { .. }));
        let first = own.next()?;
        let last = own.next().filter(|_| first.text().ends_with(':')).unwrap_or(first);
        Some(trimmed(text, first.span.start..last.span.end))
    });
    match (in_section, GOAL_SECTION.iter().find_map(|key| document.field(key))) {
        (Some(span), _) => spliced(text, span, &escape(goal)),
        (None, Some(own)) => {
            spliced(text, own.own_span(), &format!("**{}:** {}", own.label, escape(goal)))
        }
        (None, None) => added_under(text, "Project goal", &escape(goal), "\n\n"),
    }
}

fn with_deadline(text: &str, deadline: Option<Date>) -> String {
    let document = parse(text);
    let constraints =
        outside_stages(&document, &["constraint"]).map_or(0..0, |one| one.body.clone());
    let listed = lines_in(&document.visible, constraints).find_map(|(start, line)| {
        let label = regex!(r"(?i)^[\s*+_-]*(?:deadline|due)\b[\s*_:]*").find(line)?;
        Some((start..start + line.len(), label.len()))
    });
    match (document.field("deadline"), listed, deadline) {
        (Some(own), _, Some(day)) => spliced(text, own.own_span(), &format!("**Deadline:** {day}")),
        (Some(own), _, None) => spliced(text, own.removal_span(text), ""),
        (_, Some((line, label)), Some(day)) => {
            spliced(text, line.start + label..line.end, &day.to_string())
        }
        (_, Some((line, _)), None) => spliced(text, line.start..text.len().min(line.end + 1), ""),
        (_, None, Some(day)) => {
            added_under(text, "Constraints", &format!("- Deadline: {day}"), "\n")
        }
        (_, None, None) => text.to_owned(),
    }
}

/// At the start of the section with this heading, which is added if it is missing. `gap` sets it
/// apart from a list that is there.
fn added_under(text: &str, heading: &str, new: &str, gap: &str) -> String {
    let document = parse(text);
    let key = key(heading);
    let keys = [key.trim_end_matches('s'), key.trim_start_matches("project")];
    let Some(section) = outside_stages(&document, &keys) else {
        return format!("{}\n\n## {heading}\n\n{new}\n", text.trim_end());
    };
    let at = text[..section.body.start].trim_end().len();
    let rest = text[at..].trim_start();
    let gap = if rest.is_empty() {
        "\n"
    } else if rest.starts_with("- ") {
        gap
    } else {
        "\n\n"
    };
    format!("{}\n\n{new}{gap}{rest}", &text[..at])
}
