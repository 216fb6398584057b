//! `DECISION_LOG.md`: decisions that bind later sessions, as headings, a table's rows or bullets.

mod append;
mod bullets;
pub mod records;

use std::collections::{HashMap, VecDeque};

use jiff::civil::Date;
use regex::regex;
use serde::Serialize;
use specta::Type;

pub use append::{NewEntry, append, append_in_force};

use crate::date::When;
use crate::day::{Towards, TypedDay};
use crate::markdown::{Content, Document, Section, Table, cell_texts, text_of_blocks};
use crate::words::{self, key};

/// What the title of an entry starts with that ends an earlier one.
pub const RETIRED: &str = "Retired: ";
const IN_FORCE: &str = "in force";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Type)]
#[serde(rename = "LogEntry")]
pub struct Entry {
    /// Such as `D1` or `DECISION-008`.
    pub id: Option<String>,
    pub title: String,
    #[specta(type = Option<String>)]
    pub date: Option<Date>,
    pub line: u32,
    /// Its other fields, with their labels.
    pub fields: Vec<(String, String)>,
    /// As written, unless that means never.
    pub expires: Option<String>,
    /// Without this, `expires` is a condition.
    #[specta(type = Option<String>)]
    pub last_day: Option<Date>,
    /// Why it no longer holds: the line of the entry that says so, and its words.
    pub retired: Option<(u32, String)>,
    /// It says nothing but that another is retired.
    #[serde(skip)]
    pub is_retirement: bool,
    /// Its date or its expiry, where that can be read in two ways.
    #[serde(skip)]
    pub unclear_dates: Vec<When>,
}

pub fn read(document: &Document) -> Vec<Entry> {
    let mut entries: Vec<_> =
        headings(document).into_iter().map(|section| of_section(document, section)).collect();
    let rows = tables(document).flat_map(|table| {
        let heads = cell_texts(&table.head);
        table.rows.iter().filter_map(move |row| of_row(&heads, cell_texts(&row.cells), row.line))
    });
    // An index only repeats the entries that follow it.
    let last_with: HashMap<_, _> =
        entries.iter().filter_map(|entry| Some((entry.id.clone()?, entry.line))).collect();
    entries.extend(rows.filter(|row| {
        row.id.as_ref().and_then(|id| last_with.get(id)).is_none_or(|line| *line < row.line)
    }));
    entries.extend(bullets::of(document).into_iter().map(|bullet| bullet.entry));
    entries.sort_by_key(|entry| entry.line);
    apply_retirements(&mut entries);
    entries
}

/// Whether an expiry says that there is none.
pub fn means_never(expires: &str) -> bool {
    regex!(r"(?i)^\W*(?:never|permanent(?:ly)?|none|no expiry|indefinite(?:ly)?)\W*(?:$|[(—–,;-]|unless|until)").is_match(expires)
}

fn apply_retirements(entries: &mut [Entry]) {
    let mut by_name: HashMap<String, VecDeque<usize>> = HashMap::new();
    for (at, entry) in entries.iter().enumerate() {
        for name in
            [Some(entry.name()), Some(entry.title.clone()), entry.id.clone()].into_iter().flatten()
        {
            by_name.entry(comparable(&name)).or_default().push_back(at);
        }
    }
    for at in 0..entries.len() {
        let ends = entries[at].ends().filter(|_| entries[at].may_end_others());
        let Some((name, is_all)) = ends else { continue };
        // An earlier one comes first, but some logs have the latest entry at the top.
        let Some(called) = by_name.get_mut(&comparable(&name)) else { continue };
        // Where many share a name, passing over the retired ones each time would cost their square.
        while called.pop_front_if(|other| entries[*other].retired.is_some()).is_some() {}
        let is_meant = |other: &usize| *other != at && entries[*other].retired.is_none();
        let Some(meant) = called.iter().copied().find(is_meant) else { continue };
        let why = entries[at]
            .field("decision")
            .filter(|_| is_all)
            .unwrap_or(&entries[at].title)
            .to_owned();
        entries[meant].retired = Some((entries[at].line, why));
        entries[at].is_retirement = is_all;
    }
}

fn is_over(status: &str) -> bool {
    regex!(r"(?i)^\W*(?:retired|super[sc]eded|revoked|obsolete|deprecated|expired|rejected|withdrawn|reversed|replaced)").is_match(status)
}

fn is_undecided(status: &str) -> bool {
    regex!(r"(?i)^\W*(?:proposed|draft|pending|open|deferred|under (?:review|discussion|consideration)|in review)\b").is_match(status)
}

fn comparable(name: &str) -> String {
    Some(key(name)).filter(|key| !key.is_empty()).unwrap_or(name.to_owned())
}

impl Entry {
    pub fn field(&self, name: &str) -> Option<&str> {
        self.fields.iter().find(|(label, _)| key(label) == name).map(|(_, value)| value.as_str())
    }

    /// How a later entry names it.
    pub fn name(&self) -> String {
        match (&self.id, self.date) {
            (Some(id), _) => format!("{id} {}", self.title),
            (None, Some(date)) => format!("{} ({date})", self.title),
            (None, None) => self.title.clone(),
        }
    }

    pub fn is_called(&self, name: &str) -> bool {
        let same = |own: &str| own == name || (!key(own).is_empty() && key(own) == key(name));
        same(&self.name()) || same(&self.title) || self.id.as_deref().is_some_and(same)
    }

    /// It has yet to be accepted, and so does not bind.
    pub fn is_proposed(&self) -> bool {
        self.retired.is_none() && self.field("status").is_some_and(is_undecided)
    }

    fn may_end_others(&self) -> bool {
        let was_refused = |(_, why): &(u32, String)| regex!("(?i)rejected|withdrawn").is_match(why);
        !self.is_proposed() && !self.retired.as_ref().is_some_and(was_refused)
    }

    /// The entry that this one ends, and whether that is all that it does.
    fn ends(&self) -> Option<(String, bool)> {
        // Without the colon or an ID, "Retire old prices" is itself what was decided.
        let titled =
            regex!(r"(?i)^retire[ds]?(?:: (.+)| ((?:decision|dec|adr|d)[ #-]*[0-9]+\b.*))")
                .captures(&self.title)
                .filter(|_| !self.says_in_force())
                .and_then(|found| Some((found.get(1).or(found.get(2))?.as_str().to_owned(), true)));
        titled.or_else(|| {
            ["retires", "supersedes"]
                .iter()
                .find_map(|name| Some((self.field(name)?.to_owned(), false)))
        })
    }

    /// Then its title is only words.
    fn says_in_force(&self) -> bool {
        self.field("status").is_some_and(|status| key(status) == key(IN_FORCE))
    }

    fn with(mut self, fields: Vec<(String, String)>) -> Self {
        for (label, value) in fields {
            match key(&label).as_str() {
                "date" if self.date.is_none() => self.date = self.day_in(&value),
                "timestamp" | "when" | "time"
                    if self.date.is_none() && When::find(&value, None).is_some() =>
                {
                    self.date = self.day_in(&value)
                }
                "expires" | "expiry" | "until" | "validuntil" => {
                    self.expires = Some(value).filter(|value| !means_never(value))
                }
                "status" if is_over(&value) => self.retired = Some((self.line, value)),
                _ => self.fields.push((label, value)),
            }
        }
        let marked = regex!(
            r"(?i)[(\[]((?:superseded|retired|revoked)(?:[:,]? (?:by|on|in|since|as of|see|[0-9])[^)\]]*|[:,][^)\]]*)?)[)\]]"
        );
        if let Some(found) = marked.captures(&self.title).filter(|_| !self.says_in_force()) {
            self.retired.get_or_insert((self.line, found[1].to_owned()));
        }
        // "When the audit of 3 May is over" names a date too, and is a condition all the same.
        match self.expires.as_ref().map(|text| TypedDay::read(text, self.date, Towards::Future)) {
            Some(TypedDay::Day(day)) => self.last_day = Some(day),
            Some(TypedDay::Ambiguous(text)) => self.unclear_dates.push(When::Ambiguous(text)),
            _ => {}
        }
        self
    }

    fn day_in(&mut self, text: &str) -> Option<Date> {
        let when = When::find(text, None)?;
        let day = when.day();
        self.unclear_dates.extend(day.is_none().then_some(when));
        day
    }
}

/// A heading's ID or date in front, its title, and a date in brackets behind.
struct Heading<'a> {
    lead: &'a str,
    id: Option<&'a str>,
    title: &'a str,
    tail: Option<&'a str>,
}

impl<'a> Heading<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let lead = regex!(r"(?i)^\W*?\[?(?:[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[ T][0-9]{1,2}:[0-9:.]+(?:Z|[+-][0-9]{2}:?[0-9]{2})?)?|((?:decision|dec|adr|dl|dr|d)[ #-]*[0-9]{1,9}(?:-[0-9]{2,9})*))\b\]?\s*(?:[:.—–|]|-+)?\s*").captures(text)?;
        let rest = &text[lead[0].len()..];
        let tail = regex!(r" \([^()]*[0-9]{4}[^()]*\)$").find(rest).map(|found| found.as_str());
        // In a retirement, the date in brackets belongs to the entry that it names.
        let tail = tail.filter(|_| lead.get(1).is_some());
        Some(Self {
            lead: &text[..lead[0].len()],
            id: lead.get(1).map(|id| id.as_str()),
            title: &rest[..rest.len() - tail.map_or(0, str::len)],
            tail,
        })
    }
}

/// Those in a known form, and any other with a Decision of its own.
fn headings(document: &Document) -> Vec<&Section> {
    let mut entries: Vec<&Section> = Vec::new();
    for (at, section) in document.sections.iter().enumerate() {
        let own_end = document.sections.get(at + 1).map_or(section.body.end, |next| next.start);
        let decides = || {
            document
                .fields_in(section.body.start..own_end)
                .iter()
                .any(|field| field.key == "decision" && field.filled().is_some())
        };
        let has_it_below = || {
            let mut below = document.sections[at + 1..]
                .iter()
                .take_while(|below| below.start < section.body.end);
            below.any(|below| below.level == section.level + 1 && key(&below.title) == "decision")
        };
        let is_inside = entries.last().is_some_and(|outer| outer.body.contains(&section.start));
        let is_entry = match Heading::of(&section.title) {
            Some(heading)
                if ["decisionlog", "decisionslog", "decisions"]
                    .contains(&key(heading.title).as_str()) =>
            {
                false
            }
            // A date alone only groups the entries below it.
            Some(heading) => heading.id.is_some() || !heading.title.is_empty() || decides(),
            None => {
                !is_template(&section.title) && section.level > 1 && (decides() || has_it_below())
            }
        };
        entries.extend((is_entry && !is_inside).then_some(section));
    }
    entries
}

/// "Entry format" is one, and "Format dates as ISO" is a decision.
fn is_template(title: &str) -> bool {
    let pattern = regex!(
        r"(?xi) YYYY | ^[^a-z]* (?:(?:adr|decision|entry|log|new|record)\ )*
        (?:template|format|example)s? (?: [^a-z]*$ | \ ?[:(—–-] | \ (?:decision|entr|for\ |of\ ) )"
    );
    pattern.is_match(title)
}

fn tables(document: &Document) -> impl Iterator<Item = &Table> {
    let entries = headings(document);
    let outside = document.blocks.iter().filter(move |block| {
        let before = entries.partition_point(|entry| entry.body.start <= block.span.start);
        entries[..before].last().is_none_or(|entry| !entry.body.contains(&block.span.start))
    });
    outside.filter_map(|block| match &block.content {
        Content::Table { table } if title_column(&cell_texts(&table.head)).is_some() => Some(table),
        _ => None,
    })
}

fn title_column(heads: &[String]) -> Option<usize> {
    ["title", "decision"].iter().find_map(|name| heads.iter().position(|head| key(head) == *name))
}

fn is_id_column(head: &str) -> bool {
    matches!(key(head).as_str(), "" | "id" | "no" | "nr")
}

fn of_section(document: &Document, section: &Section) -> Entry {
    let heading = Heading::of(&section.title).unwrap_or(Heading {
        lead: "",
        id: None,
        title: &section.title,
        tail: None,
    });
    let own = document.fields_in(section.body.clone());
    let first = document.sections.partition_point(|other| other.start < section.body.start);
    let below: Vec<_> = document.sections[first..]
        .iter()
        .take_while(|below| below.start < section.body.end)
        .collect();
    let whole = (own.is_empty() && below.is_empty()).then_some(("Decision", &section.body));
    let texts = below.iter().map(|below| (below.title.as_str(), &below.body)).chain(whole);
    let texts =
        texts.map(|(label, body)| (label.to_owned(), text_of_blocks(document.blocks_in(body))));
    let fields =
        (own.iter().filter_map(|field| Some((field.label.clone(), field.filled()?.to_owned()))))
            .chain(texts.filter(|(_, text)| !words::is_placeholder(text)))
            .collect();
    let mut entry = Entry {
        id: heading.id.map(str::to_owned),
        title: heading.title.to_owned(),
        line: section.line,
        ..Entry::default()
    };
    entry.date = [Some(heading.lead), heading.tail]
        .into_iter()
        .flatten()
        .find_map(|text| entry.day_in(text));
    let entry = entry.with(fields);
    let untitled = entry
        .title
        .is_empty()
        .then(|| words::shortened(entry.field("decision").unwrap_or(&section.title), 100));
    Entry { title: untitled.unwrap_or(entry.title.clone()), ..entry }
}

/// What the table has no column for stands in the title's cell, after a dot.
fn of_row(heads: &[String], cells: Vec<String>, line: u32) -> Option<Entry> {
    let at = title_column(heads)?;
    let cell = cells.get(at).filter(|title| !words::is_placeholder(title))?;
    let mut pieces = cell.split(append::BETWEEN);
    let mut title = pieces.next()?.to_owned();
    let mut fields = Vec::new();
    for piece in pieces {
        match piece.split_once(": ").filter(|(label, _)| append::LABELS.contains(label)) {
            Some((label, value)) => fields.push((label.to_owned(), value.to_owned())),
            None => fields
                .last_mut()
                .map_or(&mut title, |(_, value)| value)
                .extend([append::BETWEEN, piece]),
        }
    }
    let mut id = None;
    for (_, (head, cell)) in heads.iter().zip(&cells).enumerate().filter(|(other, _)| *other != at)
    {
        if is_id_column(head) {
            id = Some(cell.clone()).filter(|id| !id.is_empty());
        } else if !words::is_placeholder(cell) {
            fields.push((head.clone(), cell.clone()));
        }
    }
    Some(Entry { id, title, line, ..Entry::default() }.with(fields))
}
