//! What a block claims: its totals, the counts tied to them, and its samples.

use regex::regex;

use super::balance::SetAside;
use super::counts::{Tally, in_prose, is_note, leading_count};
use super::outline::{Entry, Grid, label_and_value, outside_brackets};
use super::statements::{Statement, Topic, counted_run, is_block_vocabulary, statements, topic};
use super::tables::{self, Reading};
use super::{Bucket, Sample, samples, units, vocabulary};
use crate::words;

#[derive(Debug, Clone, Default)]
pub(super) struct Claims {
    pub totals: Vec<Total>,
    pub lists: Vec<List>,
    pub set_aside: Vec<SetAside>,
    pub samples: Vec<Sample>,
    pub has_placeholder: bool,
    /// The counts that no form ties to the total, with their lines. The items may show them to be buckets.
    pub strays: Vec<(u32, Bucket)>,
    /// The statements that are about samples, or about nothing known, with their lines.
    pub remarks: Vec<Remark>,
}

#[derive(Debug, Clone)]
pub(super) struct Remark {
    pub line: u32,
    pub text: String,
    pub is_about_samples: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Total {
    pub label: String,
    pub line: u32,
    pub count: u64,
    pub is_rough: bool,
    /// What is counted, such as "contracts".
    pub noun: Option<String>,
    pub source: Source,
}

impl Total {
    /// Whether it is called a total, and is more than a "Total skipped".
    pub fn is_named(&self) -> bool {
        self.source == Source::Named && !units::is_set_aside(&self.label)
    }

    /// "Total" or "Total items processed" speaks for the block; "Total links" may not.
    pub fn is_plain(&self) -> bool {
        let plain = regex!(r"(?i)^[^\p{L}]*(?:grand )?total(?: items)?(?: processed| out)?$");
        self.source == Source::Named && plain.is_match(&self.label)
    }
}

/// How a total was stated, the clearest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    Named,
    Input,
    SumOfList,
    /// The items show it to be the total.
    Guessed,
    /// "Tickets: 31": a number that may be the total, if nothing better is.
    Mentioned,
    /// The items show it to be a bucket, or a column's sum.
    Context,
}

#[derive(Debug, Clone)]
pub(super) struct List {
    pub label: String,
    pub line: u32,
    /// More than one where a table has several columns that could be meant.
    pub readings: Vec<Tally>,
    pub form: Form,
    /// The index of the total that it hangs from, or else of the last one before it.
    pub total: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// Under a "By ..." or "Counts" label, or a table of counts.
    Labelled,
    /// In brackets after a total, or nested under it.
    Attached,
    /// The outcomes after "Input".
    Outcomes,
    /// "N of M". `is_coverage` if it says how much was processed, not how much was flagged.
    Part { is_coverage: bool },
    /// The total that came out, against the input. `is_part` if written as "N (out of M)".
    Balance { is_part: bool },
    /// It may be about something else, so it counts only if it adds up.
    Loose,
}

pub(super) fn read(entries: &[Entry]) -> Claims {
    let mut claims = Claims::default();
    claims.read_all(entries.iter());
    claims.settle();
    claims.note_the_rest(entries, false);
    claims.take_remainder();
    claims
}

/// The methods that take `following` return how many of those statements they used.
impl Claims {
    pub(super) fn read_all<'a>(&mut self, entries: impl Iterator<Item = &'a Entry>) {
        let statements: Vec<_> = entries.flat_map(statements).collect();
        let mut rest = statements.as_slice();
        while let [statement, following @ ..] = rest {
            // What follows a statement can belong to it, up to the next one with a topic of its own.
            let is_plain =
                |next: &&Statement| next.entry.table.is_none() && topic(next.text) == Topic::Other;
            let plain = || &following[..following.iter().take_while(is_plain).count()];
            let mut used = 0;
            match (&statement.entry.table, topic(statement.text)) {
                (Some(grid), _) => self.table(grid, statement.entry.line, None),
                (None, Topic::Samples) => used = self.samples(statement, plain()),
                (None, Topic::Buckets(form)) => used = self.buckets(statement, form, plain()),
                (None, Topic::Input) => used = self.input(statement, plain()),
                (None, Topic::Total) => self.total(statement, Source::Named),
                (None, Topic::Other) => self.total(statement, Source::Mentioned),
            }
            rest = &following[used..];
        }
    }

    fn note_the_rest(&mut self, entries: &[Entry], are_samples: bool) {
        for entry in entries {
            if let Some(Reading::Statements(rows)) =
                entry.table.as_ref().map(|grid| tables::read(grid, is_block_vocabulary))
            {
                self.note_the_rest(&as_entries(rows), are_samples);
                continue;
            }
            if are_samples
                && entry.table.is_none()
                && topic(&entry.text) == Topic::Other
                && !entry.text.ends_with(':')
            {
                self.remarks.push(Remark {
                    line: entry.line,
                    text: entry.with_details(),
                    is_about_samples: true,
                });
                continue;
            }
            let rows = entry.table.iter().flat_map(|grid| &grid.rows);
            self.remarks.extend(rows.map(|(line, cells)| Remark {
                line: *line,
                text: cells.join(": "),
                is_about_samples: are_samples,
            }));
            let mut has_samples = are_samples;
            for statement in statements(entry).iter().filter(|_| entry.table.is_none()) {
                let (label, _) = label_and_value(statement.text);
                let topic = topic(statement.text);
                has_samples = topic == Topic::Samples || (are_samples && topic == Topic::Other);
                self.remarks.push(Remark {
                    line: entry.line,
                    text: statement.text.to_owned(),
                    is_about_samples: has_samples,
                });
                if !has_samples
                    && !matches!(topic, Topic::Buckets(_))
                    && !vocabulary::names_context(label)
                {
                    self.strays.extend(
                        in_prose(statement.text).into_iter().map(|bucket| (entry.line, bucket)),
                    );
                }
            }
            if !vocabulary::names_context(label_and_value(&entry.text).0) {
                self.note_the_rest(&entry.children, has_samples);
            }
        }
    }

    fn samples(&mut self, statement: &Statement, following: &[Statement]) -> usize {
        let (label, value) = label_and_value(statement.text);
        let after_word = || {
            regex!(r"(?i)\b(?:samples?|sampled|checked|examples?)\b(?: \([0-9]\))?(?: (?:are|were))?(.*)").captures(value)
        };
        let listed = match label.is_empty() {
            true => after_word()
                .map_or(Vec::new(), |found| samples::in_list(&found[1], statement.entry.line)),
            false => samples::in_list(value, statement.entry.line),
        };
        self.samples
            .extend(listed.into_iter().filter(|sample| sample.is_exact || !label.is_empty()));
        for child in statement.children {
            match &child.table {
                Some(grid) => self.samples.extend(samples::in_table(grid)),
                None if topic(&child.text) == Topic::Other => {
                    self.samples.extend(samples::in_bullet(&child.with_details(), child.line))
                }
                None => self.read_all([child].into_iter()),
            }
        }
        let is_bare_label = value.is_empty() && statement.children.is_empty();
        let taken = if is_bare_label { following } else { &[] };
        let listed = taken.iter().flat_map(|next| samples::in_bullet(next.text, next.entry.line));
        self.samples.extend(listed.filter(|sample| sample.is_exact));
        taken.len()
    }

    pub(super) fn buckets(
        &mut self,
        statement: &Statement,
        form: Form,
        following: &[Statement],
    ) -> usize {
        let (label, value) = label_and_value(statement.text);
        let is_lone_count =
            leading_count(value).is_some_and(|(_, rest)| !rest.contains(char::is_alphanumeric));
        if is_lone_count {
            self.total(statement, Source::Mentioned);
            return 0;
        }
        let mut tally = Tally::of_list(value);
        // In "Counts. keep: 2, drop: 1", the first name has gone into the label.
        if let Some(first) = tally.buckets.first_mut().filter(|first| first.name.is_empty()) {
            let name = label.rsplit(['.', '{', '=']).next().unwrap_or_default();
            name.trim_matches([' ', '\'', '"']).clone_into(&mut first.name);
        }
        tally.has_placeholder |=
            !value.is_empty() && tally.buckets.len() < 2 && words::is_placeholder(value);
        if tally.buckets.is_empty() && !statement.children.is_empty() {
            tally = Tally::default();
        }
        let others = match tally.buckets.is_empty() {
            true => add_children(&mut tally, statement.children),
            false => statement.children.iter().collect(),
        };
        let is_bare_label = value.is_empty() && statement.children.is_empty();
        let is_list = |next: &Statement| {
            label_and_value(next.text).0.is_empty() && Tally::of_list(next.text).buckets.len() > 1
        };
        let taken = match following {
            _ if !is_bare_label => &[],
            [next, ..] if is_list(next) => {
                tally.add_list(next.text);
                &following[..1]
            }
            _ => {
                let run = counted_run(following);
                run.iter().for_each(|next| tally.add_item(next.text));
                run
            }
        };
        self.add_list(label, statement.entry.line, vec![tally], form);
        for child in others {
            match (&child.table, label_and_value(&child.text)) {
                (Some(grid), _) => self.table(grid, child.line, Some((label, form))),
                // "Counts:" with a bullet for each way of counting.
                (None, (name, _))
                    if value.is_empty()
                        && topic(&child.text) == Topic::Other
                        && !name.is_empty() =>
                {
                    self.buckets(
                        &Statement { text: &child.text, entry: child, children: &child.children },
                        form,
                        &[],
                    );
                }
                _ => self.read_all([child].into_iter()),
            }
        }
        taken.len()
    }

    pub(super) fn table(&mut self, grid: &Grid, line: u32, under: Option<(&str, Form)>) {
        match tables::read(grid, is_block_vocabulary) {
            Reading::Samples => self.samples.extend(samples::in_table(grid)),
            Reading::Counts(readings) => {
                let own_label = grid.head.first().map_or("", String::as_str);
                let (label, form) = under.unwrap_or((own_label, Form::Labelled));
                // A table with a total row stands on its own, whatever introduces it.
                let has_sum = readings.iter().any(|tally| tally.stated_sum.is_some());
                let is_about_total =
                    regex!(r"(?i)^(?:summary|results?|outcomes?)$").is_match(label);
                let form = if is_about_total || (has_sum && self.totals.is_empty()) {
                    Form::Labelled
                } else {
                    form
                };
                self.add_list(label, line, readings, form);
            }
            Reading::Statements(rows) => {
                let entries = as_entries(rows);
                self.read_all(entries.iter());
                // The rows beside the total are often its buckets.
                let mut tally = Tally::default();
                entries
                    .iter()
                    .filter(|entry| topic(&entry.text) == Topic::Other)
                    .for_each(|entry| tally.add_item(&entry.text));
                let is_told = self.lists.last().is_some_and(|list| list.line >= line);
                if tally.buckets.len() > 1 && !is_told {
                    self.add_list(
                        "",
                        line,
                        vec![Tally { has_placeholder: false, ..tally }],
                        Form::Loose,
                    );
                }
            }
        }
    }

    pub(super) fn add_list(
        &mut self,
        label: &str,
        line: u32,
        mut readings: Vec<Tally>,
        form: Form,
    ) {
        self.has_placeholder |=
            form == Form::Labelled && readings.iter().any(|tally| tally.has_placeholder);
        readings.retain(|tally| !tally.buckets.is_empty());
        let Some(first) = readings.first() else { return };
        let total = self.totals.len().checked_sub(1);
        if let Some(count) = first.stated_sum.filter(|_| form == Form::Labelled) {
            self.totals.push(Total {
                label: String::new(),
                line,
                count,
                is_rough: false,
                noun: None,
                source: Source::SumOfList,
            });
        }
        self.lists.push(List { label: label.replace('`', ""), line, readings, form, total });
    }
}

fn as_entries(rows: Vec<(u32, String)>) -> Vec<Entry> {
    rows.into_iter().map(|(line, text)| Entry { line, text, ..Entry::default() }).collect()
}

/// Adds the children that are buckets, and returns the others.
pub(super) fn add_children<'a>(tally: &mut Tally, children: &'a [Entry]) -> Vec<&'a Entry> {
    let mut others = Vec::new();
    for child in children {
        let is_in_brackets = regex!(r"^\([^()]*\)\.?$").is_match(&child.text);
        if is_note(&child.text) || (is_in_brackets && children.len() > 1) {
            continue;
        }
        let (label, value) = label_and_value(&child.text);
        let listed = Tally::of_list(if label.is_empty() { &child.text } else { value });
        let is_own_list = !label.is_empty()
            && (value.is_empty() || (listed.buckets.len() > 1 && leading_count(value).is_none()));
        if child.table.is_some()
            || is_own_list
            || !matches!(topic(&child.text), Topic::Other | Topic::Total | Topic::Input)
        {
            others.push(child);
            continue;
        }
        match (label.is_empty() && !listed.is_doubtful)
            || outside_brackets(&child.text).matches([':', '=']).count() > 1
        {
            true => tally.add_list(&child.text),
            false => tally.add_item(&child.text),
        }
        let mut parts = Tally::default();
        add_children(&mut parts, &child.children);
        if let Some(bucket) = tally.buckets.last_mut().filter(|_| !parts.buckets.is_empty()) {
            bucket.parts = parts.buckets;
        }
    }
    others
}
