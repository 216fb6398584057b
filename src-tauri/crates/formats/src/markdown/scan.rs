//! Markdown read line by line, with no tree: fences, comments, headings, bullets and boxes.

use std::ops::Range;

use regex::regex;

use crate::Diagnostic;
use crate::text::{conflict_start, indent_of, lines_in};
use crate::yaml::FrontMatter;

pub(crate) struct Scan<'a> {
    source: &'a str,
    /// Those after the front matter.
    pub lines: Vec<Line<'a>>,
    /// The line of a fence that is never closed.
    pub open_fence: Option<u32>,
}

pub(crate) struct Line<'a> {
    pub number: u32,
    pub start: usize,
    pub text: &'a str,
    pub indent: usize,
    pub is_fenced: bool,
    pub is_comment: bool,
}

impl<'a> Scan<'a> {
    /// `source` has no lone carriage returns.
    pub fn of(source: &'a str) -> Self {
        let (body, last_comment_end) = (FrontMatter::end_in(source), source.rfind("-->"));
        let (mut lines, mut fence, mut comment_end) = (Vec::new(), None::<Fence>, 0);
        let numbered = lines_in(source, 0..source.len()).zip(1..);
        for ((start, text), number) in numbered.skip_while(|((start, _), _)| *start < body) {
            let was_fenced = fence.is_some();
            fence = match fence {
                Some(open) => (!open.is_closed_by(text)).then_some(open),
                None => Fence::opened_by(text, number),
            };
            let is_fenced = was_fenced || fence.is_some();
            // In the middle of a line, `<!--` is more often quoted than meant.
            let opens_comment = !is_fenced && text.trim_start().starts_with("<!--");
            if opens_comment && start >= comment_end && last_comment_end > Some(start) {
                comment_end = start + source[start..].find("-->").unwrap_or(0);
            }
            let (indent, is_comment) = (indent_of(text), start < comment_end);
            lines.push(Line { number, start, text, indent, is_fenced, is_comment });
        }
        Self { source, lines, open_fence: fence.map(|fence| fence.line) }
    }

    pub fn conflict(&self) -> Option<Diagnostic> {
        let mut lines = self.lines.iter();
        let first = lines.find(|line| !line.is_fenced && line.text.starts_with("<<<<<<<"))?;
        conflict_start(&self.source[first.start..])
            .map(|_| Diagnostic::conflict_markers(first.number))
    }
}

/// The length of a list item's indentation, its bullet or number, and the spaces after that.
pub(crate) fn bullet_length(line: &str) -> Option<usize> {
    let line_start = line.trim_start();
    let rest = match line_start.trim_start_matches(|c: char| c.is_ascii_digit()) {
        rest if rest.len() < line_start.len() => rest.strip_prefix(['.', ')'])?,
        rest => rest.strip_prefix(['-', '*', '+'])?,
    };
    rest.starts_with(char::is_whitespace).then(|| line.len() - rest.trim_start().len())
}

/// The level and the text of a heading that starts with `#`.
pub(crate) fn heading_on(line: &str) -> Option<(u8, &str)> {
    let marks = line.trim_start_matches(' ');
    let rest = marks.trim_start_matches('#');
    let level = marks.len() - rest.len();
    let is_heading = line.len() - marks.len() < 4
        && (1..=6).contains(&level)
        && rest.chars().next().is_none_or(char::is_whitespace);
    let text = rest.trim_end().trim_end_matches('#').strip_suffix(' ').unwrap_or(rest).trim();
    is_heading.then_some((level as u8, text))
}

/// The character in a line's box, and its place. This takes a quoted box too, which a page shows.
pub(crate) fn mark_on(line: &str) -> Option<(char, Range<usize>)> {
    let lead_in = regex!(r"^[\s>]*(?:(?:[-*+]|[0-9]+[.)])\s[\s>]*)+").find(line)?;
    mark_at(line, lead_in.end())
}

/// Like `mark_on`, for a box whose bracket is at `at`.
pub(crate) fn mark_at(line: &str, at: usize) -> Option<(char, Range<usize>)> {
    let mut rest = line[at..].strip_prefix('[')?.chars();
    let mark = rest.next().filter(|mark| matches!(mark, 'x' | 'X') || !mark.is_alphanumeric())?;
    let is_box = !matches!(mark, '[' | ']') && rest.next() == Some(']') && rest.next() != Some('(');
    is_box.then(|| (mark, at + 1..at + 1 + mark.len_utf8()))
}

#[derive(Clone, Copy)]
struct Fence {
    line: u32,
    sign: char,
    length: usize,
    column: usize,
}

impl Fence {
    fn opened_by(text: &str, line: u32) -> Option<Self> {
        let bullet = bullet_length(text).unwrap_or(0);
        let fence = text[bullet..].trim_start();
        let sign = fence.chars().next().filter(|sign| matches!(sign, '`' | '~'))?;
        let info = fence.trim_start_matches(sign);
        let (length, column) = (fence.len() - info.len(), indent_of(text).max(bullet));
        (length >= 3 && !info.contains(sign)).then_some(Self { line, sign, length, column })
    }

    /// A shorter fence, one of the other sign or one far to the right is part of the code.
    fn is_closed_by(self, text: &str) -> bool {
        let fence = text.trim();
        fence.len() >= self.length
            && fence.chars().all(|sign| sign == self.sign)
            && indent_of(text) < self.column + 4
    }
}
