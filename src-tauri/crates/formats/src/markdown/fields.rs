//! `Key: value` fields, in each of the ways that people write them.

use std::ops::Range;

use regex::regex;

use super::{Document, plain};
use crate::text::{line_around, lines_in};
use crate::words;
use crate::yaml::{self, FrontMatter, Style, Value, Yaml};

/// The keys that end a wrapped value even when they are written in another style than it.
const PROTOCOL_KEYS: &[&str] = &[
    "blocks",
    "carriedover",
    "closedat",
    "closedby",
    "createdat",
    "diffvsprev",
    "estimatedsessions",
    "exitcriteria",
    "for",
    "frozenat",
    "goal",
    "lens",
    "openedat",
    "parent",
    "plan",
    "prev",
    "scope",
    "stage",
    "status",
    "supersedes",
    "timebox",
    "version",
    "waived",
    "waivedbecause",
];

#[derive(Debug, Clone)]
pub struct Field {
    /// The label as a `words::key`.
    pub key: String,
    pub label: String,
    /// Plain text. A wrapped value is one line; each bullet under the field starts another.
    pub value: String,
    pub line: u32,
    /// The field's whole lines, without the last line end.
    pub span: Range<usize>,
    pub(super) label_span: Range<usize>,
    pub(super) value_span: Range<usize>,
    pub(super) form: Form,
    /// Baton wrote it down for a person, so it is meant whatever it looks like.
    is_typed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Plain,
    Bold,
    /// One of several bold fields on a line.
    Shared,
    TableRow,
    Yaml,
}

impl Field {
    /// The value, unless it is still a template's placeholder.
    pub fn filled(&self) -> Option<&str> {
        (self.is_typed || !words::is_placeholder(&self.value)).then_some(&self.value)
    }

    pub fn is_front_matter(&self) -> bool {
        self.form == Form::Yaml
    }

    /// Whether a convention gives it its meaning, and not its author.
    pub fn is_protocol(&self) -> bool {
        PROTOCOL_KEYS.contains(&self.key.as_str())
    }

    /// The bytes to cut in order to remove this field and no other.
    pub(crate) fn own_span(&self) -> Range<usize> {
        match self.form {
            Form::Shared => self.label_span.start.saturating_sub(2)..self.value_span.end,
            _ => self.span.clone(),
        }
    }

    /// Like `own_span`, with the line end if the field has its lines to itself.
    pub fn removal_span(&self, text: &str) -> Range<usize> {
        let span = self.own_span();
        let line_end = ["\r\n", "\n"]
            .into_iter()
            .find(|line_end| self.form != Form::Shared && text[span.end..].starts_with(line_end));
        span.start..span.end + line_end.map_or(0, str::len)
    }

    fn extend(&mut self, start: usize, line: &str, separator: char, text: &str) {
        if !self.value.is_empty() {
            self.value.push(separator);
        }
        self.value.push_str(text);
        self.span.end = start + line.len();
        self.value_span.end = start + line.trim_end().len();
    }
}

pub(super) fn in_body(document: &Document, span: Range<usize>) -> Vec<Field> {
    let mut fields: Vec<Field> = Vec::new();
    let mut open: Option<Wrap> = None;
    for (start, line) in lines_in(&document.visible, span) {
        if line.trim().is_empty() {
            // A list may follow its label after a blank line.
            open = open.filter(|_| fields.last().is_some_and(|field| field.value.is_empty()));
            continue;
        }
        if regex!(r"^\s*(?:#{1,6}\s|[-=*_]{3,}\s*$|<{7}|>{7})").is_match(line) {
            open = None;
            continue;
        }
        let found = on_line(document, start, line);
        let this = Wrap::of(line, found.last());
        match (&open, fields.last_mut()) {
            (Some(wrap), Some(field)) if wrap.continues(field, &this, found.first()) => {
                let separator = if this.is_bullet { '\n' } else { ' ' };
                field.extend(start, line, separator, &plain(&line[this.text_start..]));
            }
            _ => {
                open = found.last().filter(|field| field.form != Form::TableRow).map(|_| this);
                fields.extend(found);
            }
        }
    }
    fields
}

/// The shape of a line, for deciding whether it belongs to the field above it.
struct Wrap {
    indent: usize,
    is_bullet: bool,
    text_start: usize,
    is_bare_label: bool,
}

impl Wrap {
    fn of(line: &str, field: Option<&Field>) -> Self {
        let indent = line.len() - line.trim_start().len();
        let bullet = regex!(r"^[\s>]*(?:[-*+•]|[0-9]{1,3}[.)])\s+").find(line);
        let text_start = bullet
            .map_or(line.len() - line.trim_start_matches([' ', '\t', '>']).len(), |b| b.end());
        let is_bare_label = field.is_some_and(|field| field.value.is_empty());
        Self { indent, is_bullet: bullet.is_some(), text_start, is_bare_label }
    }

    fn continues(&self, field: &Field, next: &Self, found: Option<&Field>) -> bool {
        let is_deeper = next.indent >= self.indent + 2;
        if next.is_bullet && self.is_bullet {
            return is_deeper;
        }
        let Some(found) = found else { return true };
        if next.is_bullet && self.is_bare_label && field.is_protocol() {
            return found.key != "status";
        }
        let is_same_style = found.form != Form::Plain || (field.form == Form::Plain && !is_deeper);
        !is_same_style && !found.is_protocol()
    }
}

fn on_line(document: &Document, start: usize, line: &str) -> Vec<Field> {
    let field = |label: Range<usize>, value: Range<usize>, form| {
        let value = trimmed(line, value);
        Field {
            key: words::key(&line[label.clone()]),
            label: plain(&line[label.clone()]),
            value: plain(&line[value.clone()]),
            line: document.lines.number_at(start),
            span: start..start + line.len(),
            is_typed: line[value.clone()].starts_with("&#"),
            label_span: start + label.start..start + label.end,
            value_span: start + value.start..start + value.end,
            form,
        }
    };
    let row = regex!(r"^\s*\|\s*\**(\p{L}[^|*:]{0,38}?):?\**:?\s*\|([^|]*)\|\s*$");
    if let Some([label, value]) = row.captures(line).and_then(|found| ranges(&found)) {
        return vec![field(label, value, Form::TableRow)];
    }
    let bold =
        regex!(r"(?:\*\*|__)([^*:：\\]{1,40}?)\s*(?:[:：]\s*(?:\*\*|__)|(?:\*\*|__)\s*[:：])()");
    let mut labels: Vec<_> = bold.captures_iter(line).filter_map(|found| ranges(&found)).collect();
    let is_lead_in = |before: &str| !before.contains(char::is_alphabetic);
    if labels.first().is_some_and(|[label, _]| is_lead_in(&line[..label.start])) {
        labels.dedup_by(|[label, _], _| {
            !PROTOCOL_KEYS.contains(&words::key(&line[label.clone()]).as_str())
        });
        let form = if labels.len() > 1 { Form::Shared } else { Form::Bold };
        let ends = labels.iter().skip(1).map(|[label, _]| {
            line[..label.start - 2].trim_end_matches([' ', '|', '·', '•', ',', ';', '—']).len()
        });
        let fields = labels.iter().zip(ends.chain([line.len()]));
        return fields
            .map(|([label, rest], end)| field(label.clone(), rest.start..end.max(rest.start), form))
            .collect();
    }
    let unmarked = regex!(r"^[^\p{L}`]*(\p{L}[\p{L}\p{N} _-]*?)\s*(?::\s|:$|：)(.*?)(?:\*\*)?$");
    let tight = regex!(r"^[^\p{L}`]*([A-Za-z][A-Za-z _-]{0,30}):([^/].*)$");
    let is_known = |[label, _]: &[Range<usize>; 2]| {
        PROTOCOL_KEYS.contains(&words::key(&line[label.clone()]).as_str())
    };
    // As a count in the pattern, this limit would take 17 ms to compile.
    let is_short = |[label, _]: &[Range<usize>; 2]| line[label.clone()].chars().count() < 32;
    let found = unmarked.captures(line).and_then(|found| ranges(&found)).filter(is_short);
    let found =
        found.or_else(|| tight.captures(line).and_then(|found| ranges(&found)).filter(is_known));
    found.map(|[label, value]| field(label, value, Form::Plain)).into_iter().collect()
}

/// A header is often not quite YAML, so its faults are not the document's.
pub(super) fn in_front_matter(source: &str) -> Vec<Field> {
    let Some(found) = FrontMatter::of(source).filter(|found| found.end.is_some()) else {
        return Vec::new();
    };
    let field = |entry: yaml::Entry| {
        let value_span = entry.value_span(source);
        let end = line_around(source, value_span.end).end;
        // In a header, `*draft*` and `!urgent` are words, and the backslash in "docs\api" is one too.
        let written = &source[value_span.clone()];
        let is_scalar = match entry.node.style {
            Style::Plain => !written.starts_with(['!', '&', '*']) && !written.trim().contains('\n'),
            Style::SingleQuoted | Style::DoubleQuoted => true,
            Style::Block => false,
        };
        let value = match entry.node.value {
            Value::Text(text) if is_scalar && !text.contains(char::is_control) => text,
            _ => yaml::as_written(source, value_span.start..end),
        };
        Field {
            key: words::key(&entry.key),
            label: entry.key,
            value,
            line: entry.line,
            span: line_around(source, entry.key_span.start).start..end,
            label_span: entry.key_span,
            value_span,
            form: Form::Yaml,
            is_typed: false,
        }
    };
    Yaml::within(source, found.yaml).root.entries.into_iter().map(field).collect()
}

fn ranges(found: &regex::Captures) -> Option<[Range<usize>; 2]> {
    Some([found.get(1)?.range(), found.get(2)?.range()])
}

/// `span` without the spaces and the line break marks around it. An empty value sits after one space.
fn trimmed(line: &str, span: Range<usize>) -> Range<usize> {
    let raw = &line[span.clone()];
    let value = raw.trim_end().trim_end_matches('\\').trim_end_matches("<br>").trim_end();
    if value.is_empty() {
        let at = span.start + usize::from(raw.starts_with(' '));
        return at..at;
    }
    span.start + (value.len() - value.trim_start().len())..span.start + value.len()
}
