//! Reading what can be read of a text that is not valid YAML.

use std::ops::Range;

use super::parse::{end_of_quoted, parse};
use super::tree::{after_colon, is_null};
use super::{Entry, Node, Style, Value, Yaml, faults};
use crate::Diagnostic;
use crate::text::{Lines, lines_in};

const MOST_FAULTS: usize = 20;

/// Parses each top-level key by itself. `first_fault` is what the whole text gave.
pub(super) fn key_by_key(
    source: &str,
    span: Range<usize>,
    lines: &Lines,
    first_fault: Diagnostic,
) -> Yaml {
    let (mut yaml, mut has_json_string) = (Yaml::default(), false);
    for part in parts(source, span) {
        let fault = match parse(source, part.clone(), lines) {
            Ok(read) => {
                yaml.root.entries.extend(read.root.entries);
                yaml.diagnostics.extend(read.diagnostics);
                continue;
            }
            Err(fault) => fault,
        };
        let entry = entry_as_written(source, part, lines);
        // JSON spells an emoji as two escapes. Most YAML readers take that, but this parser does not.
        let is_json_string = entry.as_ref().is_some_and(|entry| {
            serde_json::from_str::<String>(&source[entry.node.span.clone()]).is_ok()
        });
        has_json_string |= is_json_string;
        yaml.root.entries.extend(entry);
        // An alias may name an anchor in another part.
        if !is_json_string && (fault != faults::unknown_alias(fault.line) || fault == first_fault) {
            yaml.diagnostics.push(fault);
        }
    }
    if yaml.diagnostics.is_empty() && !has_json_string {
        yaml.diagnostics.push(first_fault);
    }
    yaml.diagnostics.extend(faults::repeated_key(&yaml.root.entries));
    yaml.diagnostics.truncate(MOST_FAULTS);
    yaml
}

/// Each line that starts at the margin, with the lines that belong to it.
fn parts(source: &str, span: Range<usize>) -> Vec<Range<usize>> {
    let continues = |line: &str| {
        line.is_empty() || line.starts_with([' ', '\t', '#', ']', '}']) || line.starts_with("- ")
    };
    let starts = lines_in(source, span.clone()).filter(|(_, line)| !continues(line));
    let cuts: Vec<_> =
        [span.start].into_iter().chain(starts.map(|(at, _)| at)).chain([span.end]).collect();
    cuts.windows(2).map(|pair| pair[0]..pair[1]).filter(|part| !part.is_empty()).collect()
}

fn entry_as_written(source: &str, part: Range<usize>, lines: &Lines) -> Option<Entry> {
    let (_, first) = lines_in(source, part.clone()).next()?;
    let (key, rest) = first.split_once(':')?;
    let is_key = key.starts_with(|c: char| c.is_alphanumeric() || c == '_')
        && rest.chars().next().is_none_or(char::is_whitespace);
    if !is_key {
        return None;
    }
    let key_span = part.start..part.start + key.trim_end_matches([' ', '\t']).len();
    let start = match without_comment(rest.trim_start()) {
        "" => after_colon(source, key_span.end),
        _ => part.start + first.len() - rest.trim_start().len(),
    };
    let mut pieces = pieces(source, start..part.end);
    let span = start..pieces.last().map_or(start, |(_, span)| span.end);
    let node = |value, span: Range<usize>| Node {
        value,
        line: lines.number_at(span.start),
        span,
        style: Style::Plain,
    };
    let value = match pieces.len() > 1 && pieces[0].0.is_empty() {
        true => Value::List(
            pieces.drain(1..).map(|(text, span)| node(Value::Text(text), span)).collect(),
        ),
        false => Value::Text(joined(pieces)),
    };
    let (key, line) = (source[key_span.clone()].to_owned(), lines.number_at(part.start));
    Some(Entry { key, line, node: node(value, span), key_span })
}

/// The text after a key as a person would read it: wrapped lines are one, and a bullet starts another.
pub(crate) fn as_written(source: &str, span: Range<usize>) -> String {
    joined(pieces(source, span))
}

fn joined(pieces: Vec<(String, Range<usize>)>) -> String {
    let texts = pieces.into_iter().map(|(text, _)| text).skip_while(String::is_empty);
    texts.collect::<Vec<_>>().join("\n")
}

/// The text before the first bullet, which may be empty, and then each bullet's.
fn pieces(source: &str, span: Range<usize>) -> Vec<(String, Range<usize>)> {
    let mut lines = lines_in(source, span.clone());
    let head = without_comment(lines.next().map_or("", |(_, line)| line));
    let mut pieces = Vec::new();
    let mut open = (unquoted(head.trim_start()), span.start..span.start + head.len());
    for (at, line) in lines {
        let (words, end) = (line.trim(), at + line.trim_end().len());
        if let Some(item) = words.strip_prefix("- ") {
            pieces.push(std::mem::replace(&mut open, (unquoted(item), end - item.len()..end)));
        } else if !words.is_empty() && !words.starts_with('#') {
            open.0.extend([if open.0.is_empty() { "" } else { " " }, words]);
            open.1.end = end;
        }
    }
    pieces.push(open);
    pieces
}

fn without_comment(line: &str) -> &str {
    let quote = line.chars().next().filter(|first| matches!(first, '"' | '\''));
    let from = quote.and_then(|quote| end_of_quoted(line, quote)).unwrap_or(0);
    let mut signs = line.match_indices('#').map(|(at, _)| at);
    let comment = signs.find(|at| *at >= from && (*at == 0 || line[..*at].ends_with([' ', '\t'])));
    line[..comment.unwrap_or(line.len())].trim_end()
}

fn unquoted(written: &str) -> String {
    if let Some(inner) = written.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
        return inner.replace("''", "'");
    }
    if written.starts_with('"') {
        return serde_json::from_str(written).unwrap_or_else(|_| written.trim_matches('"').into());
    }
    let is_empty = is_null(written) || matches!(written, ">" | ">-" | ">+" | "|" | "|-" | "|+");
    if is_empty { String::new() } else { written.to_owned() }
}
