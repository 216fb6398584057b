//! Which lines define a requirement.

use std::collections::{HashMap, HashSet};

use regex::regex;

use crate::markdown::scan::{bullet_length, heading_on, mark_on};
use crate::text::indent_of;

/// Any other prefix needs a number with a leading zero somewhere, which `UTF-8` and `SHA-256` lack.
const PREFIXES: &[&str] = &["FR", "NFR", "SC", "REQ", "AC", "US"];

pub(super) struct Definition {
    pub id: String,
    /// The ID as the line spells it.
    pub label: String,
    pub form: Form,
    /// Where the line's words start, after any bullet, box or heading mark.
    pub start: usize,
    weight: Weight,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Heading { level: u8 },
    Bullet { indent: usize },
    Paragraph { indent: usize },
    Row,
}

/// Where an ID starts several lines, the lighter ones only refer to it, as a table of coverage does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Row,
    Plain,
    Prominent,
}

/// What each of these lines defines.
pub(super) fn definitions(lines: &[&str]) -> Vec<Option<Definition>> {
    let mut found: Vec<_> = lines.iter().map(|line| on_line(line)).collect();
    let (mut prefixes, mut heaviest) = (HashSet::new(), HashMap::new());
    prefixes.extend(PREFIXES.iter().map(|prefix| (*prefix).to_owned()));
    for Definition { id, weight, .. } in found.iter().flatten() {
        prefixes.extend(id.contains("-0").then(|| prefix(id).to_owned()));
        let known = heaviest.entry(id.clone()).or_insert(*weight);
        *known = (*weight).max(*known);
    }
    for line in &mut found {
        line.take_if(|own| !prefixes.contains(prefix(&own.id)) || own.weight < heaviest[&own.id]);
    }
    found
}

fn prefix(id: &str) -> &str {
    id.split(|c: char| !c.is_ascii_uppercase()).next().unwrap_or_default()
}

fn on_line(line: &str) -> Option<Definition> {
    let (indent, trimmed) = (indent_of(line), line.trim_start());
    let (form, words) = if let Some((level, _)) = heading_on(line) {
        (Form::Heading { level }, trimmed.trim_start_matches('#'))
    } else if let Some(bullet) = bullet_length(line) {
        (Form::Bullet { indent }, &line[mark_on(line).map_or(bullet, |(_, mark)| mark.end + 1)..])
    } else if let Some(cells) = trimmed.strip_prefix('|') {
        (Form::Row, cells)
    } else {
        (Form::Paragraph { indent }, trimmed)
    };
    let words = words.trim_start();
    let is_emoji = |c: char| !c.is_ascii() && !c.is_alphanumeric();
    let unmarked = words.trim_start_matches(|c: char| "*_~`[ ".contains(c) || is_emoji(c));
    let is_heading = matches!(form, Form::Heading { .. });
    let story = regex!(r"^(?i-u:user story) ([0-9]+[a-z]?)(?-u:\b)");
    let id = regex!(r"^[A-Z][A-Z0-9]*(?:-[A-Z]+)*-[A-Z]?[0-9]+(?:\.[0-9]+)*[a-z]?");
    let (id, label) = match is_heading.then(|| story.captures(unmarked)).flatten() {
        Some(story) => (format!("US{}", &story[1]), story.get(0)?.as_str()),
        None => id.find(unmarked).map(|id| (id.as_str().to_owned(), id.as_str()))?,
    };
    let rest = &unmarked[label.len()..];
    let after = rest.trim_start_matches(['*', '_', '~', '`', ']']);
    let is_bold =
        ["**", "__"].iter().any(|bold| words[..words.len() - unmarked.len()].contains(bold));
    let is_labelled =
        regex!(r"^(?: *(?:\([^()]*\)|\[[^\[\]]*\]))*[*_ ]*(?::|：| [-–—] |[–—])").is_match(after);
    let names_more =
        regex!(r"^ *(?:[-–—,/&]|\.\.+|and|to|through) *[*_`]*[A-Z]+-[A-Z]?[0-9]|^[-–—][0-9]")
            .is_match(after);
    let is_word = after.chars().next().is_none_or(char::is_whitespace) || after.starts_with(". ");
    let defines = match form {
        Form::Heading { .. } => is_labelled || is_word,
        Form::Bullet { .. } => is_labelled || (is_bold && is_word),
        Form::Paragraph { .. } => is_labelled,
        Form::Row => after.trim_start().starts_with('|'),
    };
    let weight = match form {
        Form::Row => Weight::Row,
        _ if is_bold || is_heading => Weight::Prominent,
        _ => Weight::Plain,
    };
    let (label, start) = (label.to_owned(), line.len() - words.len());
    (defines && !names_more).then_some(Definition { id, label, form, start, weight })
}
