//! The sections, requirements and scenarios of a spec or a delta.

use regex::regex;

use crate::text::Text;

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: u32,
    pub text: &'a str,
    pub is_fenced: bool,
}

/// A requirement's heading, and all up to the next one or the next section.
#[derive(Clone)]
pub(super) struct Block<'a> {
    pub name: String,
    pub heading: String,
    pub line: u32,
    pub body: &'a [Line<'a>],
}

pub(super) struct Scenario<'a> {
    pub name: String,
    pub line: u32,
    pub body: &'a [Line<'a>],
}

pub(super) fn lines_of(text: &Text) -> Vec<Line<'_>> {
    let mut open: Option<&str> = None;
    let lines = text.lines().into_iter().zip(1..).map(|(text, number)| {
        let fence = regex!(r"^(?:`{3,}|~{3,})").find(text.trim_start()).map(|found| found.as_str());
        let is_fenced = open.is_some() || fence.is_some();
        open = match (open, fence) {
            (Some(opening), Some(own)) if own.starts_with(opening) && text.trim() == own => None,
            (opening, own) => opening.or(own),
        };
        Line { number, text, is_fenced }
    });
    lines.collect()
}

impl<'a> Line<'a> {
    /// Its level and its title.
    pub fn heading(&self) -> Option<(usize, &'a str)> {
        let title = self.text.trim_start_matches('#');
        let level = self.text.len() - title.len();
        let is_one =
            !self.is_fenced && (1..=6).contains(&level) && title.starts_with(char::is_whitespace);
        is_one.then(|| (level, title.trim()))
    }

    pub fn section(&self) -> Option<&'a str> {
        self.heading().filter(|(level, _)| *level == 2).map(|(_, title)| title)
    }

    pub fn requirement(&self) -> Option<String> {
        let found = regex!(r"^###\s*(?i-u:Requirement):\s*(.+)").captures(self.text);
        found.filter(|_| !self.is_fenced).map(|found| name_in(&found[1]))
    }
}

/// Each heading of the second level, with the lines below it.
pub(super) fn sections<'a>(
    lines: &'a [Line<'a>],
) -> impl Iterator<Item = (&'a Line<'a>, &'a [Line<'a>])> {
    let parts = lines.chunk_by(|_, next| next.section().is_none());
    parts.filter_map(<[Line]>::split_first).filter(|(first, _)| first.section().is_some())
}

pub(super) fn is_titled(line: &Line, title: &str) -> bool {
    line.section().is_some_and(|own| own.eq_ignore_ascii_case(title))
}

pub(super) fn blocks<'a>(section: &'a [Line<'a>]) -> Vec<Block<'a>> {
    let parts = section.chunk_by(|_, next| next.requirement().is_none());
    let block = |(first, body): (&Line, _)| {
        Some(Block {
            name: first.requirement()?,
            heading: first.text.to_owned(),
            line: first.number,
            body,
        })
    };
    parts.filter_map(<[Line]>::split_first).filter_map(block).collect()
}

/// Those of a spec's own section of requirements.
pub(super) fn main_blocks<'a>(lines: &'a [Line<'a>]) -> Vec<Block<'a>> {
    let own = sections(lines).find(|(heading, _)| is_titled(heading, "Requirements"));
    own.map(|(_, body)| blocks(body)).unwrap_or_default()
}

impl<'a> Block<'a> {
    pub fn written(&self) -> String {
        format!("{}\n{}", self.heading, joined(self.body)).trim_end().to_owned()
    }

    /// What stands above its first scenario.
    pub fn statement(&self) -> &'a [Line<'a>] {
        up_to_heading(self.body, 6)
    }

    pub fn has_statement(&self) -> bool {
        self.statement().iter().any(|line| !line.is_fenced && !line.text.trim().is_empty())
    }

    pub fn scenarios(&self) -> Vec<Scenario<'a>> {
        let found = self.body.iter().enumerate().filter_map(|(at, line)| {
            let (_, title) = line.heading().filter(|(level, _)| *level == 4)?;
            let name = regex!(r"^(?i-u:Scenario):").replace(&name_in(title), "").trim().to_owned();
            Some(Scenario { name, line: line.number, body: up_to_heading(&self.body[at + 1..], 4) })
        });
        found.collect()
    }
}

/// The lines above the first heading of this level or a higher one.
pub(super) fn up_to_heading<'a>(lines: &'a [Line<'a>], level: usize) -> &'a [Line<'a>] {
    let end = lines.iter().position(|line| line.heading().is_some_and(|(own, _)| own <= level));
    &lines[..end.unwrap_or(lines.len())]
}

pub(super) fn is_blank(lines: &[Line]) -> bool {
    lines.iter().all(|line| line.text.trim().is_empty())
}

pub(super) fn joined(lines: &[Line]) -> String {
    Vec::from_iter(lines.iter().map(|line| line.text)).join("\n")
}

/// Without the marks that may close a heading.
pub(super) fn name_in(title: &str) -> String {
    regex!(r"[ \t]+#+[ \t]*$").replace(title, "").trim().to_owned()
}

/// Whether two names differ in nothing but case and spacing.
pub(super) fn are_alike(one: &str, other: &str) -> bool {
    one.to_lowercase().split_whitespace().eq(other.to_lowercase().split_whitespace())
}
