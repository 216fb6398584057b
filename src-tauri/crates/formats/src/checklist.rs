//! A Markdown file's checkboxes, found line by line as the tools that count them do.
//!
//! A box therefore counts even where CommonMark sees indented code, a wrapped line or HTML.

use std::ops::Range;

use regex::regex;

use crate::Diagnostic;
use crate::markdown::scan::{Line, Scan, bullet_length, heading_on, mark_at, mark_on};
use crate::text::{Text, with_line_feeds};

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checklist<'a> {
    /// All but those in code fences, quotations and front matter.
    pub boxes: Vec<Checkbox<'a>>,
    /// Why the count may be wrong: a fence that is never closed hides boxes, or a merge is unfinished.
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checkbox<'a> {
    pub line: u32,
    /// How many list items it is inside.
    pub depth: u32,
    /// A space, `x`, `X` or a sign such as `-` or `~`. Any other letter makes a label, not a box.
    pub mark: char,
    /// The rest of its line, as Markdown.
    pub text: &'a str,
    /// The indented lines below it, up to the next box, as written.
    pub details: &'a str,
    pub heading: Option<Heading<'a>>,
    /// It is inside an HTML comment, so a rendered document does not show it.
    pub is_commented_out: bool,
}

/// A heading that starts with `#`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Heading<'a> {
    pub line: u32,
    pub level: u8,
    /// As Markdown.
    pub text: &'a str,
}

impl Checkbox<'_> {
    pub fn is_ticked(&self) -> bool {
        is_tick(self.mark)
    }
}

pub fn read(text: &Text) -> Checklist<'_> {
    let source = with_line_feeds(&text.content);
    let scan = Scan::of(&source);
    let written = |line: &Line| &text.content[line.start..line.start + line.text.len()];
    let (mut boxes, mut heading, mut indents) = (Vec::new(), None, Vec::new());
    for (index, line) in scan.lines.iter().enumerate().filter(|(_, line)| !line.is_fenced) {
        if let Some((level, text)) = heading_on(written(line)).filter(|_| !line.is_comment) {
            heading = Some(Heading { line: line.number, level, text });
        }
        let is_item = bullet_length(line.text).is_some();
        if is_item || !(line.is_comment || line.text.trim().is_empty()) {
            indents.truncate(indents.partition_point(|indent| *indent < line.indent));
        }
        if let Some((mark, span)) = counted_mark(line.text) {
            boxes.push(Checkbox {
                line: line.number,
                depth: indents.len() as u32,
                mark,
                text: written(line)[span.end + 1..].trim(),
                details: &text.content[details(line, &scan.lines[index + 1..])],
                heading,
                is_commented_out: line.is_comment,
            });
        }
        indents.extend(is_item.then_some(line.indent));
    }
    let hides_boxes = |opening: &u32| {
        scan.lines.iter().any(|line| line.number > *opening && counted_mark(line.text).is_some())
    };
    let open_fence = scan.open_fence.filter(hides_boxes).map(|line| {
        let cause = "a code block is never closed, so the checkboxes below it are not counted";
        Diagnostic::new(
            line,
            cause,
            "Close the code block with the same fence on a line of its own.",
        )
    });
    Checklist { boxes, diagnostics: scan.conflict().into_iter().chain(open_fence).collect() }
}

/// The lines of boxes that are neither ticked nor a plain `[ ]`, such as `[~]`, `[WIP]` or `-[ ]`, each
/// with what is in it. Nobody can tell that they are done. A label such as `[P]` is no box.
pub fn unclear_boxes(text: &Text) -> Vec<(u32, String)> {
    let source = with_line_feeds(&text.content);
    let in_list = regex!(r"^[\s>]*(?:(?:[-*+•]|[0-9]+[.)])(\s*))+\[([^\[\]]{0,12})\](?:$|[^(\[:])");
    let state = regex!(
        r"(?i)^(?:wip|to ?do|doing|pending|skip(?:ped)?|blocked|partial|deferred|open|in.progress|tbd|n/a|o)$"
    );
    let unclear = |line: &Line| {
        let found = in_list.captures(line.text);
        let rest = &line.text
            [found.as_ref().and_then(|found| found.get(2)).map_or(0, |mark| mark.end())..];
        // In a heading, after a letter, or as a second one on its line.
        if regex!(r"(?:^|[^|\s] +)\[ \] +[^|\s]|☐")
            .is_match(&regex!(r"`[^`]*`").replace_all(rest, ""))
        {
            return Some(" ".to_owned());
        }
        let Some(found) = found else {
            return regex!(r"\| *\[([ ~/?!>-]*)\] *\|")
                .captures(line.text)
                .map(|found| found[1].to_owned());
        };
        let mark = found[2].trim();
        let is_plain = &found[2] == " " && !found[1].is_empty();
        let is_done = regex!(r"^(?:[xX✓✔☑✅]\x{FE0F}?|(?i:done))$").is_match(mark);
        let is_box = !mark.contains(char::is_alphanumeric) || state.is_match(mark);
        (is_box && !is_plain && !is_done).then(|| found[2].to_owned())
    };
    let lines = Scan::of(&source).lines;
    let shown = lines
        .iter()
        .filter(|line| !line.is_fenced && !line.is_comment && line.text.contains(['[', '☐']));
    shown.filter_map(|line| Some((line.number, unclear(line)?))).collect()
}

/// The file with the box on this line ticked or open. Only the character in the box changes.
pub fn set_tick(bytes: &[u8], line: u32, is_ticked: bool) -> Result<Vec<u8>, Diagnostic> {
    let text = Text::decode(bytes)?;
    let source = with_line_feeds(&text.content);
    let scan = Scan::of(&source);
    if let Some(conflict) = scan.conflict() {
        return Err(conflict);
    }
    let found = scan.lines.iter().find(|found| found.number == line && !found.is_fenced);
    let Some((start, (mark, span))) = found.and_then(|line| {
        Some((line.start, mark_on(line.text).or_else(|| counted_mark(line.text))?))
    }) else {
        let remedy = "Read the file again, and choose the line that contains the checkbox.";
        return Err(Diagnostic::new(line, "there is no checkbox on that line", remedy));
    };
    let mut content = text.content.clone();
    if !(is_ticked && is_tick(mark)) {
        content
            .replace_range(start + span.start..start + span.end, if is_ticked { "x" } else { " " });
    }
    Ok(text.encode_markdown(&content))
}

fn counted_mark(line: &str) -> Option<(char, Range<usize>)> {
    // Some task lists make a heading of each task.
    let after_heading =
        || heading_on(line).map(|_| line.len() - line.trim_start_matches([' ', '#']).len());
    mark_at(line, bullet_length(line).or_else(after_heading)?)
}

fn is_tick(mark: char) -> bool {
    matches!(mark, 'x' | 'X')
}

fn details(item: &Line, below: &[Line]) -> Range<usize> {
    let mut own = below
        .iter()
        .filter(|line| !line.text.trim().is_empty())
        .take_while(|line| line.indent > item.indent && counted_mark(line.text).is_none());
    let Some(first) = own.next() else { return 0..0 };
    let last = own.last().unwrap_or(first);
    first.start..last.start + last.text.len()
}
