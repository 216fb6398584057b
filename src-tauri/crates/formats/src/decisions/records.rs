//! Architecture decision records: one numbered file for each decision.

use jiff::civil::Date;
use regex::regex;

use super::append::LABELS;
use super::{Entry, NewEntry};
use crate::Diagnostic;
use crate::markdown::{Document, Editor, escape, text_of_blocks};
use crate::words::{key, one_line, shortened, slug};
use crate::yaml::{self, Yaml};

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
    let own = labelled
        .into_iter()
        .filter_map(|(label, keys)| Some((label.to_owned(), shortened(&value(keys)?, 600))));
    let id = numbered(file_name).map(|(_, number)| format!("ADR-{number}"));
    Entry { id, title: title.into_owned(), line: 1, ..Entry::default() }.with(own.collect())
}

/// Whether it has yet to be accepted.
pub fn is_proposed(entry: &Entry) -> bool {
    entry.field("status").is_some_and(|status| {
        regex!(r"(?i)^\W*(?:proposed|draft|pending|open|under|in review)").is_match(status)
    })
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
    let has_section = document.sections.iter().any(|section| key(&section.title) == "status");
    if has_section || editor.set_status("Deprecated").is_err() {
        editor.set_section(&["status"], "Status", &escape(&status));
    }
    Ok(editor.into_bytes())
}
