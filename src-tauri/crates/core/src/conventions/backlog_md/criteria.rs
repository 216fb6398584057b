//! A task's two lists of boxes, found as Backlog.md finds them, so that both count alike.

use std::ops::Range;

use baton_formats::checklist;
use baton_formats::text::Text;

use crate::model::item::Tally;

#[derive(Clone, Copy)]
pub(super) struct List {
    /// As in `<!-- AC:BEGIN -->`.
    marker: &'static str,
    heading: &'static str,
}

pub(super) const CRITERIA: List = List { marker: "AC", heading: "## Acceptance Criteria" };
pub(super) const DEFINITION_OF_DONE: List =
    List { marker: "DOD", heading: "## Definition of Done" };

pub(super) struct Point<'a> {
    pub line: u32,
    /// Such as `#2`.
    pub number: Option<&'a str>,
    /// As Markdown.
    pub words: &'a str,
    pub is_ticked: bool,
}

impl List {
    /// Those between markers below the heading. Older files have only the heading. With a marker
    /// that has no partner, Backlog.md reads none.
    pub fn points(self, text: &Text) -> Vec<Point<'_>> {
        let lines = self.lines_of(text);
        let mut marked = self.marked(&lines);
        if lines.iter().filter_map(|line| marker_on(line, self.marker)).count() != 2 * marked.len()
        {
            return Vec::new();
        }
        marked.retain(|span| self.is_headed(&lines, span));
        let spans = if marked.is_empty() { self.sections(&lines) } else { marked };
        spans.into_iter().flatten().filter_map(|at| Point::on(at as u32 + 1, lines[at])).collect()
    }

    /// `new` with its boxes numbered in order, if the list is marked and its boxes differ from `old`'s.
    pub fn renumbered(self, old: &str, new: &str) -> String {
        let (old, text) = (Text::from(old), Text::from(new));
        let (points, earlier) = (self.points(&text), self.points(&old));
        let is_same = points.iter().map(|one| one.number).eq(earlier.iter().map(|one| one.number));
        if is_same || self.marked(&self.lines_of(&text)).is_empty() {
            return new.to_owned();
        }
        let mut lines = Vec::from_iter(new.split('\n').map(str::to_owned));
        for (point, number) in points.iter().zip(1..) {
            let tick = if point.is_ticked { 'x' } else { ' ' };
            lines[point.line as usize - 1] = format!("- [{tick}] #{number} {}", point.words);
        }
        lines.join("\n")
    }

    pub fn tally(self, text: &Text) -> Tally {
        Tally::of(self.points(text).iter().map(|point| point.is_ticked))
    }

    /// The boxes that stand in the list, but not in the one form that Backlog.md reads, each with
    /// whether it is ticked. A ticked detail of a point hides nothing, and is left out.
    pub fn passed_over(self, text: &Text) -> Vec<(u32, bool)> {
        let (lines, counted) = (self.lines_of(text), self.points(text));
        let spans = [self.marked(&lines), self.sections(&lines)].concat();
        let is_in_list =
            |at: usize| spans.iter().any(|span| span.contains(&at)) && !lines[at].is_empty();
        let mut boxes = checklist::read(text).boxes;
        boxes.retain(|found| {
            is_in_list(found.line as usize - 1)
                && counted.iter().all(|point| point.line != found.line)
        });
        boxes
            .iter()
            .filter(|found| found.depth == 0 || !found.is_ticked())
            .map(|found| (found.line, found.is_ticked()))
            .collect()
    }

    /// Agents sometimes paste a whole task into the description. Backlog.md then sees no list, but
    /// those are the task's criteria all the same, unless they are an example in a code block.
    fn lines_of(self, text: &Text) -> Vec<&str> {
        let (outside, all) = (lines_outside_prose(text), text.lines());
        let is_shown = |span: &Range<usize>| {
            checklist::read(text)
                .boxes
                .iter()
                .any(|found| span.contains(&(found.line as usize - 1)))
        };
        let is_pasted = self.sections(&outside).is_empty()
            && self.marked(&outside).is_empty()
            && self.marked(&all).iter().any(|span| self.is_headed(&all, span) && is_shown(span));
        if is_pasted { all } else { outside }
    }

    fn marked(self, lines: &[&str]) -> Vec<Range<usize>> {
        between(lines, self.marker)
    }

    fn is_headed(self, lines: &[&str], span: &Range<usize>) -> bool {
        lines[..span.start - 1]
            .iter()
            .rfind(|line| !line.trim().is_empty())
            .is_some_and(|line| self.is_heading(line))
    }

    fn sections(self, lines: &[&str]) -> Vec<Range<usize>> {
        let starts = (0..lines.len()).filter(|at| self.is_heading(lines[*at])).map(|at| at + 1);
        starts
            .map(|start| {
                start
                    ..start
                        + lines[start..].iter().take_while(|line| !line.starts_with("## ")).count()
            })
            .collect()
    }

    fn is_heading(self, line: &str) -> bool {
        line.trim_end().eq_ignore_ascii_case(self.heading)
    }
}

impl<'a> Point<'a> {
    fn on(line: u32, written: &'a str) -> Option<Self> {
        let ticked = written.strip_prefix("- [x] ");
        let text = ticked.or(written.strip_prefix("- [ ] ")).filter(|text| !text.is_empty())?;
        let is_number =
            |word: &str| word.strip_prefix('#').is_some_and(|digits| digits.parse::<u64>().is_ok());
        let numbered =
            text.split_once(' ').filter(|(first, rest)| is_number(first) && !rest.is_empty());
        let (number, words) =
            numbered.map_or((None, text), |(number, words)| (Some(number), words));
        Some(Self { line, number, words, is_ticked: ticked.is_some() })
    }
}

pub(super) fn has_unpaired_marker(text: &str) -> bool {
    let count = |end: &str| {
        text.lines()
            .filter(|line| line.trim().starts_with("<!-- ") && line.trim().ends_with(end))
            .count()
    };
    count(":BEGIN -->") != count(":END -->")
}

/// A description or a comment may quote a marker, a heading or a box, so its lines are made empty.
fn lines_outside_prose(text: &Text) -> Vec<&str> {
    const PROSE: [&str; 5] = [
        "SECTION:DESCRIPTION",
        "SECTION:PLAN",
        "SECTION:NOTES",
        "SECTION:FINAL_SUMMARY",
        "COMMENTS",
    ];
    let mut lines = text.lines();
    for name in PROSE {
        between(&lines, name).into_iter().for_each(|span| lines[span].fill(""));
    }
    lines
}

fn between(lines: &[&str], name: &str) -> Vec<Range<usize>> {
    let (mut spans, mut start) = (Vec::new(), None);
    for (at, line) in lines.iter().enumerate() {
        match marker_on(line, name) {
            Some("BEGIN") => start = start.or(Some(at + 1)),
            Some("END") => spans.extend(start.take().map(|start| start..at)),
            _ => {}
        }
    }
    spans
}

fn marker_on<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    line.trim().strip_prefix("<!-- ")?.strip_prefix(name)?.strip_prefix(':')?.strip_suffix(" -->")
}
