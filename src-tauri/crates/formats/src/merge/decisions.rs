//! Merging decision logs by whole entries: theirs stay as they are, and our new ones follow.

use std::ops::RangeInclusive;

use regex::regex;

use super::{Sides, texts};
use crate::decisions::{self, Entry};
use crate::markdown::{Document, Editor};
use crate::text::Text;

/// An entry of ours whose number they have used too gets the next one.
pub fn decision_log(sides: Sides) -> Option<Vec<u8>> {
    let [base, ours, theirs] = texts(sides)?;
    let [old, own] = [&base, &ours].map(|text| Document::parse(text.clone()));
    let mut known: Vec<_> = decisions::read(&old).iter().map(Entry::name).collect();
    let mut added = entries(&own)?;
    added.retain(|(entry, _)| {
        let at = known.iter().position(|name| *name == entry.name());
        at.map(|at| known.swap_remove(at)).is_none()
    });

    let mut without = Editor::open(sides.ours).ok()?;
    without.remove_lines(|line| added.iter().any(|(_, lines)| lines.contains(&line)));
    let bare = |text: &str| {
        text.replace("\r\n", "\n").trim_end().trim_end_matches("\n---").trim_end().to_owned() + "\n"
    };
    let rest = bare(&without.document().text.content);
    let is_fresh_title =
        sides.base.is_empty() && bare(&theirs.content).starts_with(rest.trim_end());
    let merged = match rest == bare(&base.content) || is_fresh_title {
        true => sides.theirs.to_vec(),
        false => {
            let text = diffy::merge(&bare(&base.content), &rest, &bare(&theirs.content)).ok()?;
            theirs.encode_markdown(&text.replace('\n', theirs.newline()))
        }
    };

    let (mut editor, source) = (Editor::open(&merged).ok()?, own.source_lines());
    let mut renamed: Vec<(String, String)> = Vec::new();
    for (entry, lines) in added {
        let present = entries(editor.document())?;
        if present
            .iter()
            .any(|(other, _)| (other.name(), &other.fields) == (entry.name(), &entry.fields))
        {
            continue;
        }
        let ids: Vec<_> = present.iter().filter_map(|(other, _)| other.id.as_deref()).collect();
        let taken = entry.id.as_deref().filter(|id| ids.contains(id));
        renamed.extend(taken.map(|id| (id.to_owned(), after_the_highest(id, &ids))));
        let own_lines =
            source.get(*lines.start() as usize - 1..(*lines.end() as usize).min(source.len()))?;
        let text = renumbered(own_lines.join("\n").trim_end(), &renamed);
        let is_row = text.trim_start().starts_with('|');
        let document = editor.document();
        let is_alike = |lines: &&RangeInclusive<u32>| {
            document.source_lines()[*lines.start() as usize - 1].trim_start().starts_with('|')
                == is_row
        };
        let last = present.iter().map(|(_, lines)| lines).rfind(is_alike).map(|lines| *lines.end());
        let after = last.or((!is_row).then_some(u32::MAX))?;
        let filled = document
            .source_lines()
            .iter()
            .take(after as usize)
            .rposition(|line| !line.trim().is_empty());
        let gap = (!is_row).then(String::new);
        let lines: Vec<_> = gap.into_iter().chain(text.lines().map(str::to_owned)).collect();
        editor.insert_lines_after(filled.map_or(0, |at| at as u32 + 1), &lines);
        (decisions::read(editor.document()).len() == present.len() + 1).then_some(())?;
    }
    let merged = editor.into_bytes();
    Text::decode(&merged).is_ok().then_some(merged)
}

fn entries(document: &Document) -> Option<Vec<(Entry, RangeInclusive<u32>)>> {
    let passages = document.passages();
    let with_lines = |entry: Entry| {
        let own = passages.iter().find(|passage| *passage.lines.start() == entry.line);
        let lines = own.map_or(entry.line..=entry.line, |passage| passage.lines.clone());
        (entry, lines)
    };
    document
        .diagnostics
        .is_empty()
        .then(|| decisions::read(document).into_iter().map(with_lines).collect())
}

fn after_the_highest(id: &str, taken: &[&str]) -> String {
    let digits = regex!(r"[0-9]{1,9}$");
    let highest = taken.iter().filter_map(|id| digits.find(id)?.as_str().parse::<u64>().ok()).max();
    let next =
        |found: &regex::Captures| format!("{:01$}", highest.unwrap_or(0) + 1, found[0].len());
    digits.replace(id, next).into_owned()
}

/// All at once, since one entry's new ID may be the next one's old ID.
fn renumbered(text: &str, renamed: &[(String, String)]) -> String {
    let id = regex!(r"(?i)\b(?:decision|dec|adr|d)[ #-]*[0-9]{1,9}\b|^\| *[0-9]{1,9}\b");
    let replace = |found: &regex::Captures| {
        let old = found[0].trim_start_matches('|').trim_start();
        let new = renamed.iter().find(|(from, _)| from == old).map_or(old, |(_, to)| to);
        found[0].replace(old, new)
    };
    id.replace_all(text, replace).into_owned()
}
