//! Architecture decision records: one numbered file for each decision.

use jiff::civil::Date;
use regex::regex;

use super::append::LABELS;
use super::{Entry, NewEntry, is_over, is_undecided};
use crate::Diagnostic;
use crate::markdown::{Content, Document, Editor, cell_texts, escape, text_of_blocks};
use crate::words::{key, one_line, shortened, slug};
use crate::yaml::{self, Yaml};

const SUPERSEDES: &str = "Supersedes";

/// What stands before the number in a record's name, and that number as it is written.
pub fn numbered(file_name: &str) -> Option<(&str, &str)> {
    let found = regex!(r"(?i)^((?:adr|decision|dr)?[-_ ]?)([0-9]{1,8})(?:[-_ .].*)?\.md$")
        .captures(file_name)?;
    Some((found.get(1)?.as_str(), found.get(2)?.as_str())).filter(|_| {
        !file_name.to_lowercase().ends_with("template.md") || !found[2].trim_matches('0').is_empty()
    })
}

pub fn read(file_name: &str, document: &Document) -> Entry {
    let front = Yaml::front_matter(&document.text).unwrap_or_default().root;
    let fields = document.fields_in(0..document.text.content.len());
    let value = |keys: &[&str]| {
        let in_front = keys.iter().find_map(|name| Some(front.text(name)?.value.to_owned()));
        let in_section =
            || Some(text_of_blocks(document.blocks_in(&document.section(keys)?.body).get(..1)?));
        let in_field = || {
            fields
                .iter()
                .find(|field| keys.contains(&field.key.as_str()))?
                .filled()
                .map(str::to_owned)
        };
        in_front.or_else(in_section).or_else(in_field).map(|text| one_line(&text))
    };
    let written = document
        .title()
        .map(|title| title.title.clone())
        .or_else(|| value(&["title"]))
        .unwrap_or(file_name.to_owned());
    let title =
        regex!(r"(?i)^\[?(?:(?:adr|decision)[ #-]*[0-9]+\]?\s*[:.—–-]?|[0-9]+\s*[:.—–-])\s+")
            .replace(&written, "");
    let labelled: [(&str, &[&str]); 6] = [
        ("Date", &["date"]),
        ("Status", &["status"]),
        ("Decision", &["decision", "decisionoutcome"]),
        ("Why", &["why", "rationale"]),
        ("FORBIDDEN", &["forbidden"]),
        ("Expires", &["expires"]),
    ];
    let stated = |label: &str, keys| {
        (label == "Status").then(|| status_in(document)).flatten().or_else(|| value(keys))
    };
    let own = labelled.into_iter().filter_map(|(label, keys)| {
        Some((label.to_owned(), shortened(&stated(label, keys)?, 600)))
    });
    let replaced = regex!(r"(?im)^[^\w\n]*super[sc]edes\b[^\w\n]*(?:adr[ #-]*)?([0-9]{1,8})")
        .captures_iter(&document.text.content);
    let own =
        own.chain(replaced.map(|found| (SUPERSEDES.to_owned(), format!("ADR-{}", &found[1]))));
    let id = numbered(file_name).map(|(_, number)| format!("ADR-{number}"));
    Entry { id, title: title.into_owned(), line: 1, ..Entry::default() }.with(own.collect())
}

/// Retires each record that an accepted one says it supersedes.
pub fn apply_supersessions(entries: &mut [Entry]) {
    let number = |id: &str| id.trim_start_matches("ADR-").parse::<u32>().ok();
    for later in Vec::from_iter(entries.iter().filter(|entry| entry.may_end_others()).cloned()) {
        let named = Vec::from_iter(
            later.fields.iter().filter(|(label, _)| label == SUPERSEDES).map(|(_, id)| number(id)),
        );
        for earlier in entries
            .iter_mut()
            .filter(|own| own.id != later.id && named.contains(&own.id.as_deref().and_then(number)))
        {
            earlier.retired.get_or_insert((1, format!("Superseded by {}", later.name())));
        }
    }
}

/// From a table with such a column, or from a section that may list each status that it has had.
fn status_in(document: &Document) -> Option<String> {
    let section = document.section(&["status"]);
    let in_table = || {
        let Content::Table { table } = &section
            .map_or(&document.blocks[..], |own| document.blocks_in(&own.body))
            .iter()
            .take(3)
            .find(|block| matches!(block.content, Content::Table { .. }))?
            .content
        else {
            return None;
        };
        let at = cell_texts(&table.head).iter().position(|head| key(head) == "status")?;
        let last = cell_texts(&table.rows.last()?.cells);
        // With Status as the first of two heads, the other may be its value.
        last.get(at).filter(|word| is_status(word)).cloned()
    };
    in_table().or_else(|| {
        let text = text_of_blocks(document.blocks_in(&section?.body));
        let lines = Vec::from_iter(
            text.lines().map(|line| line.trim_start_matches(|c: char| !c.is_alphabetic())),
        );
        let last = lines
            .iter()
            .find(|line| is_over(line))
            .or_else(|| lines.iter().rfind(|line| is_status(line)));
        last.map(|line| (*line).to_owned())
    })
}

fn is_status(words: &str) -> bool {
    is_over(words)
        || is_undecided(words)
        || regex!(r"(?i)^\W*(?:accepted|approved|active|adopted|implemented)").is_match(words)
}

/// The name and text of the record that follows the one called `last`.
pub fn next(last: &str, new: &NewEntry, today: Date) -> (String, String) {
    let (prefix, written) = numbered(last).unwrap_or(("", "0000"));
    let is_dated = written.len() == 8;
    let number = match is_dated {
        true => today.strftime("%Y%m%d").to_string(),
        false => format!("{:01$}", written.parse::<u32>().unwrap_or(0) + 1, written.len()),
    };
    let decision = Some(new.decision.clone().unwrap_or(new.title.clone()));
    let sections = LABELS.into_iter().zip([&decision, &new.why, &new.forbidden, &new.expires]);
    let sections = sections
        .filter_map(|(label, text)| Some(format!("\n## {label}\n\n{}\n", escape(text.as_ref()?))));
    let text = format!(
        "# ADR-{number}: {}\n\nDate: {today}\n\n## Status\n\nAccepted\n{}",
        escape(&new.title),
        String::from_iter(sections)
    );
    (format!("{prefix}{number}-{}.md", slug(&new.title, "decision")), text)
}

/// Its status changes where the record keeps that.
pub fn retire(bytes: &[u8], why: &str) -> Result<Vec<u8>, Diagnostic> {
    let (mut editor, status) = (Editor::open(bytes)?, format!("Deprecated: {}", one_line(why)));
    let document = editor.document();
    if Yaml::front_matter(&document.text).is_some_and(|front| front.root.get("status").is_some()) {
        let mut editor = yaml::Editor::open_front_matter(bytes)?;
        return editor.set("status", &status, &[]).map(|()| editor.into_bytes());
    }
    let Some(section) = document.section(&["status"]) else {
        return editor.set_status("Deprecated").map(|()| editor.into_bytes());
    };
    // The section may hold links and conditions too, which stay.
    let (lines, last) = (
        document.source_lines(),
        document.lines.number_at(document.text.content[..section.body.end].trim_end().len()),
    );
    let word = (section.line + 1..=last).find(|at| {
        is_status(lines[*at as usize - 1]) && !lines[*at as usize - 1].trim().contains(' ')
    });
    match word {
        Some(at) => {
            editor.insert_lines_after(at, &[escape(&status)]);
            editor.remove_lines(|line| line == at);
        }
        None => editor.insert_lines_after(last, &[String::new(), escape(&status)]),
    }
    Ok(editor.into_bytes())
}
