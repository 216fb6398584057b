//! A new entry, in the layout of the last one.

use jiff::civil::Date;
use regex::regex;
use serde::Deserialize;
use specta::Type;

use super::bullets::{self, Bullet};
use super::{Entry, Heading, IN_FORCE, headings, is_id_column, read, tables, title_column};
use crate::Diagnostic;
use crate::markdown::{Document, Editor, Section, Table, cell_texts, escape, plain};
use crate::words::key;

pub(super) const BETWEEN: &str = " · ";
pub(super) const LABELS: [&str; 5] = ["Decision", "Why", "FORBIDDEN", "Expires", "Status"];

#[derive(Debug, Clone, Default, Deserialize, Type)]
#[serde(rename = "NewLogEntry")]
pub struct NewEntry {
    pub title: String,
    pub decision: Option<String>,
    pub why: Option<String>,
    pub forbidden: Option<String>,
    /// A date or a condition.
    pub expires: Option<String>,
}

/// `archived` are entries that have been moved out, whose numbers stay taken.
pub fn append(
    bytes: &[u8],
    new: &NewEntry,
    today: Date,
    archived: &[Entry],
) -> Result<Vec<u8>, Diagnostic> {
    append_with(bytes, new, None, today, archived)
}

/// Like `append`, for a decision that ends no other and is not over, however it is worded.
pub fn append_in_force(
    bytes: &[u8],
    new: &NewEntry,
    today: Date,
    archived: &[Entry],
) -> Result<Vec<u8>, Diagnostic> {
    let may_mislead =
        regex!(r"(?i)^retire|[(\[](?:superseded|retired|revoked)").is_match(&new.title);
    append_with(bytes, new, may_mislead.then(|| IN_FORCE.to_owned()), today, archived)
}

fn append_with(
    bytes: &[u8],
    new: &NewEntry,
    status: Option<String>,
    today: Date,
    archived: &[Entry],
) -> Result<Vec<u8>, Diagnostic> {
    let mut editor = Editor::open(bytes)?;
    let document = editor.document();
    let known = read(document);
    let ids = known.iter().chain(archived).filter_map(|entry| entry.id.as_deref());
    let number = ids
        .filter_map(|id| regex!(r"[0-9]{1,9}$").find(id)?.as_str().parse::<u64>().ok())
        .max()
        .unwrap_or(0)
        + 1;
    let values = [&new.decision, &new.why, &new.forbidden, &new.expires, &status];
    let fields: Vec<_> = LABELS
        .into_iter()
        .zip(values)
        .filter_map(|(label, value)| Some((label, escape(value.as_ref()?))))
        .collect();
    let next = NextEntry { title: escape(&new.title), fields, number, today };
    let (section, table) = (headings(document).pop(), tables(document).last());
    let (line, lines) =
        match table.filter(|table| section.is_none_or(|section| section.line < table.last_line)) {
            Some(table) => {
                (table.last_line.max(empty_table_end(document, table)), vec![next.row(table)])
            }
            None => match bullets::of(document)
                .pop()
                .filter(|last| section.is_none_or(|section| section.line < last.entry.line))
            {
                Some(last) => next.bullet(document, &last),
                None => next.section(document, section),
            },
        };
    editor.insert_lines_after(line, &lines);
    if read(editor.document()).len() != known.len() + 1 {
        return Err(Diagnostic::new(
            line,
            "an entry added here would not be recognised as a decision",
            "Close the code block or comment that is still open at that line.",
        ));
    }
    Ok(editor.into_bytes())
}

struct NextEntry {
    title: String,
    fields: Vec<(&'static str, String)>,
    number: u64,
    today: Date,
}

impl NextEntry {
    fn row(&self, table: &Table) -> String {
        let (heads, last) = (
            cell_texts(&table.head),
            table.rows.last().map(|row| cell_texts(&row.cells)).unwrap_or_default(),
        );
        let (at, mut fields) = (title_column(&heads), self.fields.clone());
        let mut cells = Vec::new();
        for (place, head) in heads.iter().enumerate() {
            let own = fields
                .iter()
                .position(|(label, _)| Some(place) != at && is_same_label(label, head));
            cells.push(match own {
                Some(own) => fields.remove(own).1,
                None if is_id_column(head) => self.numbered(
                    last.get(place).filter(|id| id.contains(char::is_numeric)).map_or("1", |id| id),
                ),
                None if ["date", "timestamp", "when", "time"].contains(&key(head).as_str()) => {
                    self.today.to_string()
                }
                None => String::new(),
            });
        }
        let rest = fields.iter().map(|(label, value)| format!("{BETWEEN}{label}: {value}"));
        cells[at.unwrap_or(0)] = self.title.clone() + &rest.collect::<String>();
        format!("| {} |", cells.join(" | "))
    }

    fn bullet(&self, document: &Document, last: &Bullet) -> (u32, Vec<String>) {
        let model =
            document.source_lines().get(last.entry.line as usize - 1).copied().unwrap_or_default();
        let parts = regex!(r"(?i)^(\s*(?:[-*+]|[0-9]+[.)]) +)([*\[(]*(?:([0-9]{4}-[0-9]{2}-[0-9]{2}(?:[ T][0-9]{2}(?::[0-9]{2})+(?:Z|[+-][0-9]{2}:?[0-9]{2})?)?)|(?:decision|dec|adr|d)[ #-]*[0-9]+)(?:[*\]):.—–| ]|- )*)?").captures(model);
        let part = |at| parts.as_ref().and_then(|parts| parts.get(at)).map(|found| found.as_str());
        let marker =
            regex!("[0-9]+").replace(part(1).unwrap_or("- "), |found: &regex::Captures| {
                found[0].parse::<u32>().map_or(1, |own| own.saturating_add(1)).to_string()
            });
        let lead = match (part(2), part(3)) {
            (Some(lead), Some(date)) => lead.replace(date, &self.today.to_string()),
            (Some(lead), None) => self.numbered(lead),
            // Such a title would be read as a date or an ID.
            _ if Heading::of(&plain(&self.title)).is_some() => format!("{}: ", self.today),
            _ => String::new(),
        };
        // The lead may open a bold title.
        let closing = if lead.matches("**").count() % 2 == 1 { "**" } else { "" };
        let heading = last.day_heading.filter(|(day, _)| *day != self.today);
        let heading = heading.into_iter().flat_map(|(_, level)| {
            [String::new(), format!("{} {}", "#".repeat(level.into()), self.today), String::new()]
        });
        let indent = " ".repeat(marker.len());
        let fields = self.fields.iter().map(|(label, value)| format!("{indent}- {label}: {value}"));
        (
            last.last_line,
            heading
                .chain([format!("{marker}{lead}{}{closing}", self.title)])
                .chain(fields)
                .collect(),
        )
    }

    /// The line after which it goes, and its lines.
    fn section(&self, document: &Document, last: Option<&Section>) -> (u32, Vec<String>) {
        let text = &document.text.content;
        // Right after a date or an ID, a title's own dash or colon would be read as the one between them.
        let with_title = |lead: &str| {
            let is_open =
                lead.trim_end().ends_with(|last: char| last == ']' || last.is_alphanumeric());
            let needs_dash =
                is_open && plain(&self.title).starts_with([':', '.', '—', '–', '|', '-']);
            format!("{} {}{}", lead.trim_end(), if needs_dash { "— " } else { "" }, self.title)
        };
        let heading = match last.and_then(|last| Heading::of(&last.title)) {
            Some(Heading { lead, id: Some(_), tail, .. }) => {
                let date = tail.map(|tail| match tail.contains(char::is_alphabetic) {
                    true => format!(" ({})", self.today.strftime("%B %-d, %Y")),
                    false => format!(" ({})", self.today),
                });
                with_title(&self.numbered(lead.trim_end())) + &date.unwrap_or_default()
            }
            Some(Heading { lead, title, .. }) if !title.is_empty() => {
                let date = regex!(
                    r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[ T][0-9]{1,2}:[0-9:.]+(?:Z|[+-][0-9]{2}:?[0-9]{2})?)?"
                );
                with_title(&date.replace(lead, self.today.to_string()))
            }
            _ => with_title(&format!("[{}]", self.today)),
        };
        let heading =
            heading.strip_suffix('#').map_or(heading.clone(), |rest| format!("{rest}&#35;"));
        let models = last.map(|last| document.fields_in(last.body.clone())).unwrap_or_default();
        let is_dated = heading.contains(&self.today.year().to_string());
        let date = (!is_dated).then(|| ("Date", self.today.to_string()));
        let fields = date.iter().chain(&self.fields).map(|(label, value)| {
            let label = models
                .iter()
                .map(|model| model.label.as_str())
                .find(|own| is_same_label(label, own))
                .unwrap_or(label);
            let model = models.first().and_then(|model| {
                regex!(r"^(\s*(?:[-*+] )?(?:\*\*)?)[^*:|]+(:\*\*|\*\*:|:)")
                    .captures(&text[model.span.clone()])
            });
            model.map_or(format!("**{label}:** {value}"), |found| {
                format!("{}{label}{} {value}", &found[1], &found[2])
            })
        });

        let body = &text[..last.map_or(text.len(), |last| last.body.end)];
        let (end, before) = (body.trim_end(), text[..last.map_or(0, |last| last.start)].trim_end());
        let (has_rule_after, has_rule_before) = (
            last.is_some() && end.ends_with("---"),
            before.ends_with("\n---") && headings(document).len() > 1,
        );
        let mut lines = vec![String::new()];
        lines.extend(
            ["---", ""]
                .map(str::to_owned)
                .into_iter()
                .filter(|_| has_rule_before && !has_rule_after),
        );
        lines.push(format!("{} {heading}", "#".repeat(last.map_or(2, |last| last.level.into()))));
        let is_tight = last.is_some_and(|last| {
            text[last.body.start..].lines().next().is_some_and(|line| !line.trim().is_empty())
        });
        let fields: Vec<_> = fields.collect();
        lines.extend((!is_tight && !fields.is_empty()).then(String::new).into_iter().chain(fields));
        lines.extend(["", "---"].map(str::to_owned).into_iter().filter(|_| has_rule_after));
        (document.lines.number_at(end.len()), lines)
    }

    /// `model` with the next number, as wide as its own.
    fn numbered(&self, model: &str) -> String {
        let model =
            regex!(r"-20[0-9]{6}-").replace(model, self.today.strftime("-%Y%m%d-").to_string());
        regex!(r"([0-9]+)([^0-9]*)$")
            .replace(&model, |found: &regex::Captures| {
                format!("{:01$}", self.number, found[1].len().min(9)) + &found[2]
            })
            .into_owned()
    }
}

fn is_same_label(ours: &str, theirs: &str) -> bool {
    let alike: &[&str] = match ours {
        "Why" => &["reason", "rationale"],
        "Expires" => &["expiry", "until", "validuntil"],
        _ => &[],
    };
    key(ours) == key(theirs) || alike.iter().any(|own| key(theirs).starts_with(own))
}

/// A table without rows ends at the line under its head.
fn empty_table_end(document: &Document, table: &Table) -> u32 {
    let is_own = |block: &&crate::markdown::Block| matches!(&block.content, crate::markdown::Content::Table { table: other } if std::ptr::eq(other, table));
    document.blocks.iter().find(is_own).map_or(0, |block| block.line + 1)
}
