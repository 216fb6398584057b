//! Builds the tree from saphyr's events.

use std::collections::HashMap;
use std::ops::Range;

use saphyr_parser::{Event, Parser, ScalarStyle, ScanError, Span, StrInput};

use super::tree::{after_colon, is_null};
use super::{Entry, Map, Node, Style, Value, Yaml, faults};
use crate::text::Lines;
use crate::{Diagnostic, MAX_NESTING};

/// How many bytes anchors and aliases may copy in all.
const MOST_COPIED: usize = 4 * 1024 * 1024;

/// A repeated key is among the diagnostics. Any other fault ends the reading.
pub(super) fn parse(source: &str, span: Range<usize>, lines: &Lines) -> Result<Yaml, Diagnostic> {
    let part = &source[span.clone()];
    let at_sign = stand_in_for_at_sign(part);
    let masked = at_sign.map(|stand_in| part.replace('@', &stand_in.to_string()));
    let mut builder = Builder {
        source: &source[..span.end],
        lines,
        offsets: part.char_indices().map(|(at, _)| (span.start + at) as u32).collect(),
        events: Parser::new_from_str(masked.as_deref().unwrap_or(part)),
        at_sign,
        anchors: HashMap::new(),
        copied: 0,
        repeated_key: None,
    };
    let root = builder.root()?;
    Ok(Yaml { root, diagnostics: builder.repeated_key.into_iter().collect() })
}

/// YAML forbids a bare `@name`, but real files have it. In place of each `@`, the parser sees a
/// noncharacter that the text holds neither itself nor as an escape.
fn stand_in_for_at_sign(text: &str) -> Option<char> {
    let lower = text.contains('@').then(|| text.to_ascii_lowercase())?;
    ('\u{FDD0}'..='\u{FDEF}').find(|candidate| {
        !text.contains(*candidate) && !lower.contains(&format!("{:x}", u32::from(*candidate)))
    })
}

struct Builder<'a> {
    source: &'a str,
    lines: &'a Lines,
    /// The parser counts characters. These are their places in `source`.
    offsets: Vec<u32>,
    events: Parser<'a, StrInput<'a>>,
    at_sign: Option<char>,
    anchors: HashMap<usize, Node>,
    copied: usize,
    repeated_key: Option<Diagnostic>,
}

impl<'a> Builder<'a> {
    fn root(&mut self) -> Result<Map, Diagnostic> {
        let mut root = None;
        loop {
            let node = match self.next()? {
                (Event::StreamEnd, _) => return Ok(root.unwrap_or_default()),
                (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => continue,
                (event, span) => self.node(event, span, 0)?,
            };
            let (cause, remedy) = match node.value {
                Value::Null => continue,
                _ if root.is_some() => {
                    ("a second YAML document starts here", "Delete the --- above that line.")
                }
                Value::Map(map) => {
                    root = Some(map);
                    continue;
                }
                _ => (
                    "this line has no key",
                    "Write the line as key: value, with a space after the colon.",
                ),
            };
            return Err(Diagnostic::new(node.line, cause, remedy));
        }
    }

    fn next(&mut self) -> Result<(Event<'a>, Range<usize>), Diagnostic> {
        let next = self.events.next_event().unwrap_or(Ok((Event::StreamEnd, Span::default())));
        let (event, span) = next.map_err(|error| self.diagnose(&error))?;
        let start = self.offset(span.start.index());
        Ok((event, start..self.offset(span.end.index()).max(start)))
    }

    fn offset(&self, character: usize) -> usize {
        self.offsets.get(character).map_or(self.source.len(), |offset| *offset as usize)
    }

    fn node(&mut self, event: Event, span: Range<usize>, depth: usize) -> Result<Node, Diagnostic> {
        let line = self.lines.number_at(span.start);
        if depth > MAX_NESTING {
            return Err(Diagnostic::too_deep(line));
        }
        let mut node = Node { value: Value::Null, line, span, style: Style::Plain };
        let anchor = match event {
            Event::Scalar(text, style, anchor, tag) => {
                let is_missing = text.is_empty() && style == ScalarStyle::Plain;
                if is_missing && anchor == 0 && tag.is_none() {
                    node.span.end = node.span.start;
                }
                self.scalar(&mut node, &text, style);
                anchor
            }
            Event::SequenceStart(anchor, _) => {
                let items = self.children(&mut node.span, ']', depth)?;
                node.value = Value::List(items);
                anchor
            }
            Event::MappingStart(anchor, _) => {
                let children = self.children(&mut node.span, '}', depth)?;
                node.value = Value::Map(self.map(children));
                anchor
            }
            Event::Alias(anchor) => {
                let named = self.anchors.get(&anchor).cloned();
                let named = named.ok_or_else(|| faults::unknown_alias(line))?;
                self.count_copy(&named, depth, line)?;
                node.value = named.value;
                0
            }
            _ => 0,
        };
        if anchor > 0 {
            self.count_copy(&node, depth, line)?;
            self.anchors.insert(anchor, node.clone());
        }
        Ok(node)
    }

    /// The parser's span runs on over the comment or the blank lines after a scalar.
    fn scalar(&self, node: &mut Node, text: &str, style: ScalarStyle) {
        let written = &self.source[node.span.clone()];
        let (style, length) = match style {
            ScalarStyle::Plain => (Style::Plain, None),
            ScalarStyle::SingleQuoted => (Style::SingleQuoted, end_of_quoted(written, '\'')),
            ScalarStyle::DoubleQuoted => (Style::DoubleQuoted, end_of_quoted(written, '"')),
            ScalarStyle::Literal | ScalarStyle::Folded => {
                (Style::Block, Some(written.trim_ascii_end().len()))
            }
        };
        node.style = style;
        node.span.end = node.span.start + length.unwrap_or(written.len());
        if style != Style::Plain || !is_null(text) {
            let unmasked = self.at_sign.map(|stand_in| text.replace(stand_in, "@"));
            node.value = Value::Text(unmasked.unwrap_or_else(|| text.to_owned()));
        }
    }

    /// A list's items, or a map's keys and values in turn. Extends `span` to the last of them.
    fn children(
        &mut self,
        span: &mut Range<usize>,
        bracket: char,
        depth: usize,
    ) -> Result<Vec<Node>, Diagnostic> {
        let mut children: Vec<Node> = Vec::new();
        loop {
            let (event, found) = self.next()?;
            if matches!(event, Event::SequenceEnd | Event::MappingEnd | Event::StreamEnd) {
                if self.source[found.clone()].starts_with(bracket) {
                    span.end = found.start + 1;
                }
                return Ok(children);
            }
            let mut child = self.node(event, found, depth + 1)?;
            let key = children.last().filter(|_| bracket == '}' && children.len() % 2 == 1);
            // The parser places a missing value at whatever comes next.
            if child.span.is_empty() {
                let at = match key {
                    Some(key) => after_colon(self.source, key.span.end),
                    None if children.is_empty() || bracket == '}' => span.end,
                    None => span.end + after_dash(&self.source[span.end..]),
                };
                (child.span, child.line) = (at..at, self.lines.number_at(at));
            }
            // It starts a list that is not indented after its first dash.
            if key.is_some() && matches!(child.value, Value::List(_)) {
                let before = self.source[..child.span.start].trim_end_matches(' ');
                child.span.start = before.strip_suffix('-').map_or(child.span.start, str::len);
            }
            span.end = child.span.end.max(span.start);
            children.push(child);
        }
    }

    fn map(&mut self, children: Vec<Node>) -> Map {
        let (mut entries, mut children) = (Vec::new(), children.into_iter());
        while let Some((name, node)) = children.next().zip(children.next()) {
            let key = match name.value {
                Value::Text(text) => text,
                _ => self.source[name.span.clone()].to_owned(),
            };
            entries.push(Entry { key, line: name.line, node, key_span: name.span });
        }
        self.repeated_key = self.repeated_key.take().or_else(|| faults::repeated_key(&entries));
        Map { entries }
    }

    /// A few aliases of aliases can stand for a tree that no memory or stack would hold.
    fn count_copy(&mut self, node: &Node, depth: usize, line: u32) -> Result<(), Diagnostic> {
        self.copied += size_of::<Entry>();
        if depth > MAX_NESTING {
            return Err(Diagnostic::too_deep(line));
        }
        match &node.value {
            Value::Null => {}
            Value::Text(text) => self.copied += text.len(),
            Value::List(items) => {
                items.iter().try_for_each(|item| self.count_copy(item, depth + 1, line))?;
            }
            Value::Map(map) => {
                for entry in &map.entries {
                    self.copied += entry.key.len();
                    self.count_copy(&entry.node, depth + 1, line)?;
                }
            }
        }
        if self.copied > MOST_COPIED {
            let cause = "its anchors and aliases expand to more than 4 MiB";
            return Err(Diagnostic::new(
                line,
                cause,
                "Write the values out in full, without & and *.",
            ));
        }
        Ok(())
    }

    fn diagnose(&self, error: &ScanError) -> Diagnostic {
        // A fault that shows only at the end belongs to the last line that has text.
        let at = self.offset(error.marker().index()).min(self.source.trim_end().len());
        faults::in_plain_words(error.info(), self.lines.number_at(at))
    }
}

fn after_dash(rest: &str) -> usize {
    regex::regex!(r"\n *-").find(rest).map_or(0, |dash| dash.end())
}

/// The offset after the quote that closes the first one in `written`.
pub(super) fn end_of_quoted(written: &str, quote: char) -> Option<usize> {
    let mut rest = written.char_indices().skip_while(|(_, c)| *c != quote).skip(1).peekable();
    while let Some((at, character)) = rest.next() {
        let is_doubled = quote == '\'' && rest.peek().is_some_and(|(_, next)| *next == quote);
        if (character == '\\' && quote == '"') || (character == quote && is_doubled) {
            rest.next();
        } else if character == quote {
            return Some(at + 1);
        }
    }
    None
}
