//! A block's lines as an outline of plain sentences and tables, whatever markup they came in.

use std::iter::Peekable;
use std::ops::Range;

use regex::regex;

use super::counts::counts_in;
use super::locate::Place;
use super::statements::is_value_of;
use super::{spelling, structured};
use crate::markdown::{Block, Content, Document, Run, Table, descendants, plain_keeping_code};
use crate::text::lines_in;

const HEADING: usize = 0;
const PARAGRAPH: usize = 1;
const BULLET: usize = 2;
/// Deeper entries become siblings, which bounds the recursion over them.
const DEEPEST: usize = 40;

/// A heading, paragraph line, bullet or table.
#[derive(Debug, Clone, Default)]
pub(super) struct Entry {
    pub line: u32,
    /// Plain text, with backticks around code.
    pub text: String,
    pub is_bullet: bool,
    pub table: Option<Grid>,
    pub children: Vec<Entry>,
}

impl Entry {
    /// Its words and those nested under it, as one line. YAML gives a sample a line for each field.
    pub fn with_details(&self) -> String {
        let own = regex!(r"(?i)^(?:id|item|key): ").replace(&self.text, "");
        let details = self.children.iter().map(|child| format!(" ({})", child.text));
        own.into_owned() + &String::from_iter(details)
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Grid {
    pub head: Vec<String>,
    pub rows: Vec<(u32, Vec<String>)>,
}

pub(super) fn entries(document: &Document, place: &Place) -> Vec<Entry> {
    let body = place.body_start..place.span.end;
    let bare =
        document.text.content[body.clone()].trim_matches(|c: char| c.is_whitespace() || c == '`');
    let flat = match structured::as_lines(bare) {
        Some(lines) => read_lines(&lines, document.lines.number_at(body.start)),
        None => flatten(document, &document.visible, body.clone()),
    };
    let fences = document
        .blocks_in(&body)
        .iter()
        .filter(|block| matches!(block.content, Content::Code { .. }));
    // Some agents put the whole block in a fence, or each value. Beside counts or instructions a fence is only an example.
    let is_example = flat
        .iter()
        .any(|(_, entry)| regex!(r"(?i)example|like this|template|format").is_match(&entry.text));
    let is_plain = |(_, entry): &(usize, Entry)| entry.table.is_none() && !entry.is_bullet;
    let has_counts = flat
        .iter()
        .any(|(_, entry)| !counts_in(&entry.text).is_empty() && !entry.text.ends_with(':'));
    let is_whole =
        |code: &Block| regex!(r"(?is)(?:total|processed).*sample").is_match(&code.text());
    let flat = match &Vec::from_iter(fences)[..] {
        _ if is_example || !flat.iter().all(is_plain) => flat,
        [code] if is_whole(code) => in_code(document, code),
        [code] if !has_counts => [in_code(document, code), flat].concat(),
        [_, _, ..] if !has_counts => flatten(document, &document.text.content, body),
        _ => flat,
    };
    nest(&mut flat.into_iter().peekable(), None)
}

fn in_code(document: &Document, code: &Block) -> Vec<(usize, Entry)> {
    match structured::as_lines(&code.text()) {
        Some(lines) => read_lines(&lines, code.line),
        None => flatten(document, &document.text.content, code.span.clone()),
    }
}

fn read_lines(lines: &str, number: u32) -> Vec<(usize, Entry)> {
    lines.lines().filter_map(|line| read_line(line, number)).collect()
}

/// Every entry, outer ones first.
pub(super) fn all_of(entries: &[Entry]) -> Vec<&Entry> {
    entries.iter().flat_map(|entry| std::iter::once(entry).chain(all_of(&entry.children))).collect()
}

fn flatten(document: &Document, source: &str, body: Range<usize>) -> Vec<(usize, Entry)> {
    let first = document.blocks.partition_point(|block| block.span.end <= body.start);
    let last = document.blocks.partition_point(|block| block.span.start < body.end).max(first);
    let mut tables = descendants(&document.blocks[first..last])
        .into_iter()
        .filter_map(|block| match &block.content {
            Content::Table { table } if body.contains(&block.span.start) => Some((block, table)),
            _ => None,
        })
        .peekable();
    let mut flat: Vec<(usize, Entry)> = Vec::new();
    let (mut resume, mut follows_text) = (0, false);
    for (start, line) in lines_in(source, body.clone()) {
        let number = document.lines.number_at(start);
        if let Some((block, table)) = tables.next_if(|(block, _)| block.line <= number) {
            let under_label =
                flat.last().filter(|(_, entry)| entry.table.is_none() && entry.text.ends_with(':'));
            let depth = under_label.map_or(PARAGRAPH, |(depth, _)| depth + 1);
            flat.push((
                depth,
                Entry { line: number, table: Some(grid(table)), ..Entry::default() },
            ));
            resume = block.span.end;
        }
        let Some((depth, entry)) = read_line(line, number).filter(|_| start >= resume) else {
            follows_text = false;
            continue;
        };
        match flat.last_mut() {
            Some((_, last))
                if !entry.is_bullet
                    && depth != HEADING
                    && ((follows_text && is_wrapped(&last.text, &entry.text))
                        || is_value_of(&last.text, &entry.text)) =>
            {
                last.text = format!("{} {}", last.text, entry.text);
            }
            _ => flat.push((depth, entry)),
        }
        follows_text = depth != HEADING;
    }
    flat
}

fn read_line(line: &str, number: u32) -> Option<(usize, Entry)> {
    let parts = regex!(
        r"^(?:\s*> ?)*(\s*)(?:(#{1,6})\s+|([-*+•–]|[0-9]{1,2}[.)])\s+(?:\[[ xX]\]\s+)?)?(.*)"
    )
    .captures(line)?;
    let indent: usize = parts[1].chars().map(|c| if c == '\t' { 4 } else { 1 }).sum();
    let text = plain_keeping_code(parts[4].trim_end().trim_end_matches('\\'));
    let mut text = spelling::normalised(
        regex!(r"</?(?:details|summary|b|strong|p|ul|li|br ?/?)>|[█▇]+")
            .replace_all(&text, "")
            .trim(),
    );
    if text.is_empty() || regex!(r"^(?:[-*_=]{3,}|```.*|~~~.*|\$ .*)$").is_match(line.trim()) {
        return None;
    }
    let is_bullet = parts.get(3).is_some();
    let is_heading = parts.get(2).is_some();
    let is_bold_label = regex!(r"^\*\*[^*0-9]+\*\*\s*$").is_match(&parts[4]);
    if (is_heading || is_bold_label) && !text.contains(':') {
        text.push(':');
    }
    let depth = match (is_heading, is_bullet || indent >= 2) {
        (true, _) => HEADING,
        (_, true) => (BULLET + indent / 2).min(DEEPEST),
        _ => PARAGRAPH,
    };
    Some((depth, Entry { line: number, text, is_bullet, ..Entry::default() }))
}

/// Whether `next` only continues a line that was too long.
fn is_wrapped(previous: &str, next: &str) -> bool {
    const LONGEST: usize = 2000;
    let is_cut = previous.ends_with([',', ';', '(', '+', '='])
        || previous.matches('(').count() > previous.matches(')').count();
    let has_label = regex!(r"^[^,.;(]{1,60}[:=]").is_match(next);
    let is_long = previous.len() > 50 && !previous.ends_with('.');
    let ends_mid_sentence = is_long && previous.ends_with(':') && previous.contains(". ");
    let is_definition = next.starts_with(": ");
    previous.len() < LONGEST
        && (is_cut || is_definition || ends_mid_sentence || (is_long && !has_label))
}

fn nest(
    flat: &mut Peekable<impl Iterator<Item = (usize, Entry)>>,
    parent: Option<usize>,
) -> Vec<Entry> {
    let mut entries = Vec::new();
    while let Some((depth, mut entry)) = flat.next_if(|(depth, _)| Some(*depth) > parent) {
        if entry.table.is_none() {
            entry.children = nest(flat, Some(depth));
        }
        entries.push(entry);
    }
    entries
}

fn grid(table: &Table) -> Grid {
    let text = |cell: &Vec<Run>| {
        let runs = cell
            .iter()
            .map(|run| if run.style.code { format!("`{}`", run.text) } else { run.text.clone() });
        spelling::normalised(&crate::words::one_line(&runs.collect::<String>()))
    };
    let rows = table.rows.iter().map(|row| (row.line, row.cells.iter().map(text).collect()));
    Grid { head: table.head.iter().map(text).collect(), rows: rows.collect() }
}

/// `text` with whatever is in brackets, quotes or backticks turned into `~`, at the same offsets.
pub(super) fn outside_brackets(text: &str) -> String {
    let (mut depth, mut quote) = (0usize, None);
    let mut masked = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        let was_inside = depth > 0 || quote.is_some();
        let closer = match character {
            '"' | '`' => Some(character),
            '“' => Some('”'),
            '«' => Some('»'),
            _ => None,
        };
        match character {
            _ if quote == Some(character) => quote = None,
            _ if quote.is_some() => {}
            '(' | '[' | '（' => depth += 1,
            ')' | ']' | '）' => depth = depth.saturating_sub(1),
            _ => {
                quote = closer.filter(|closer| text[at + character.len_utf8()..].contains(*closer))
            }
        }
        match was_inside || depth > 0 || quote.is_some() {
            true => masked.extend(std::iter::repeat_n('~', character.len_utf8())),
            false => masked.push(character),
        }
    }
    masked
}

/// Splits at each match of `separator` that is outside brackets and quotes.
pub(super) fn split_outside<'a>(text: &'a str, separator: &regex::Regex) -> Vec<&'a str> {
    let masked = outside_brackets(text);
    let mut start = 0;
    let mut parts = Vec::new();
    for found in separator.find_iter(&masked) {
        let is_in_number = found.as_str() == ","
            && regex!(r"[0-9],(?:[0-9]{2},)?[0-9]{3}(?:[^0-9]|$)")
                .is_match(window(&masked, found.start()));
        if !is_in_number {
            parts.push(text[start..found.start()].trim());
            start = found.end();
        }
    }
    parts.push(text[start..].trim());
    parts.retain(|part| !part.is_empty());
    parts
}

/// The comma at `at` with the digit before it and the digits and commas after it.
fn window(text: &str, at: usize) -> &str {
    let digits = text[at + 1..]
        .bytes()
        .take(7)
        .take_while(|byte| byte.is_ascii_digit() || *byte == b',')
        .count();
    let follows_digit = text[..at].ends_with(|c: char| c.is_ascii_digit());
    if follows_digit { &text[at - 1..at + 1 + digits] } else { "" }
}

/// The words before the first colon, if any, and those after it.
pub(super) fn label_and_value(text: &str) -> (&str, &str) {
    let masked = outside_brackets(text);
    // As in "net.c:88".
    let masked = regex!(r"(\.[a-z]{1,4}):([0-9])").replace_all(&masked, "$1~$2");
    let colon = regex!(r"[^0-9]([:：])|([:：])(?:[^0-9]|$)")
        .captures(&masked)
        .and_then(|found| found.get(1).or(found.get(2)));
    let dash = || regex!(r"^[^0-9]+?( [-–—] | ?= ?)").captures(&masked)?.get(1);
    match colon.or_else(dash) {
        Some(mark) => (text[..mark.start()].trim(), text[mark.end()..].trim()),
        None => ("", text.trim()),
    }
}
