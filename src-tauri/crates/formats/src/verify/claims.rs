//! What a block claims: its totals, the counts tied to them, and its samples.

use regex::regex;

use super::counts::{Count, Tally, counts_in, leading_count};
use super::outline::{Entry, Grid, label_and_value, outside_brackets};
use super::tables::{self, Reading};
use super::{Sample, samples};
use crate::words;

#[derive(Debug, Default)]
pub(super) struct Claims {
    pub totals: Vec<Total>,
    pub lists: Vec<List>,
    pub samples: Vec<Sample>,
    pub has_placeholder: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Total {
    pub count: u64,
    pub is_rough: bool,
    /// What is counted, such as "contracts".
    pub noun: Option<String>,
    pub source: Source,
}

/// How a total was stated, the clearest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    Named,
    Input,
    SumOfList,
    /// "Tickets: 31": a number that may be the total, if nothing better is.
    Mentioned,
}

#[derive(Debug)]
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
    /// It may be about something else, so it counts only if it adds up.
    Loose,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Topic {
    Samples,
    Buckets(Form),
    Total,
    Input,
    Other,
}

/// One sentence of an entry. The last one has the entry's children.
struct Statement<'a> {
    text: &'a str,
    entry: &'a Entry,
    children: &'a [Entry],
}

pub(super) fn read(entries: &[Entry]) -> Claims {
    let mut claims = Claims::default();
    claims.read_all(entries.iter());
    claims
}

/// Whether a label names one of the parts of a verify block.
pub(super) fn is_block_vocabulary(label: &str) -> bool {
    topic(&format!("{}:", label.trim_end_matches(':'))) != Topic::Other
}

/// The methods that take `following` return how many of those statements they used.
impl Claims {
    fn read_all<'a>(&mut self, entries: impl Iterator<Item = &'a Entry>) {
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
                    self.samples.extend(samples::in_bullet(&child.text, child.line))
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

    fn buckets(&mut self, statement: &Statement, form: Form, following: &[Statement]) -> usize {
        let (label, value) = label_and_value(statement.text);
        let is_lone_count =
            leading_count(value).is_some_and(|(_, rest)| !rest.contains(char::is_alphanumeric));
        if is_lone_count {
            self.total(statement, Source::Mentioned);
            return 0;
        }
        let mut tally = Tally::of_list(value);
        tally.has_placeholder |= !value.is_empty() && words::is_placeholder(value);
        if tally.buckets.is_empty() && !statement.children.is_empty() {
            tally = Tally::default();
        }
        let others = match tally.buckets.is_empty() {
            true => add_children(&mut tally, statement.children),
            false => statement.children.iter().collect(),
        };
        let is_bare_label = value.is_empty() && statement.children.is_empty();
        let taken = if is_bare_label { counted_run(following) } else { &[] };
        taken.iter().for_each(|next| tally.add_item(next.text));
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

    fn input(&mut self, statement: &Statement, following: &[Statement]) -> usize {
        let (label, value) = label_and_value(statement.text);
        let (totals, lists) = (self.totals.len(), self.lists.len());
        self.total(statement, Source::Input);
        let Some(noun) = self
            .totals
            .get(totals)
            .map(|total| total.noun.clone())
            .filter(|_| self.lists.len() == lists)
        else {
            return 0;
        };
        let same_line = regex!(r"[,;] (.*)")
            .captures(value)
            .map_or("", |found| found.get(1).map_or("", |rest| rest.as_str()));
        let mut tally = Tally::of_list(same_line);
        let taken = counted_run(following);
        for next in taken {
            let outcome = Tally::of_list(next.text);
            match outcome.buckets.len() > 1 && !outcome.is_doubtful {
                true => tally.add_list(next.text),
                false => tally.add_item(next.text),
            }
            // Three files in and 400 rows out is no loss.
            let other_noun =
                leading_count(label_and_value(next.text).1).and_then(|(_, rest)| noun_at(rest));
            tally.is_doubtful |= noun.is_some() && other_noun.is_some() && other_noun != noun;
        }
        tally.is_doubtful |= noun.is_some_and(|noun| {
            regex!(r"^(?:files|batches|sources|sheets|tables)$").is_match(&noun)
        });
        self.add_list(
            if label.is_empty() { "Input" } else { label },
            statement.entry.line,
            vec![tally],
            Form::Outcomes,
        );
        taken.len()
    }

    /// Reads a total, or a number that may be one, with whatever hangs from it.
    fn total(&mut self, statement: &Statement, source: Source) {
        let (label, value) = label_and_value(statement.text);
        let line = statement.entry.line;
        let is_about_the_work = !regex!(
            r"(?i)\b(?:time|took|duration|elapsed|cost|spent|tokens|size|date|seed|version|commit|exit|check|sum|notes?|batch|run|step|pass)\b"
        ).is_match(label) || (source == Source::Named && regex!(r"(?i)\b(?:items?|rows|records|processed)\b").is_match(label));
        let mut others: Vec<_> = statement.children.iter().collect();
        if is_about_the_work && !self.part(statement, source) {
            if let Some((count, noun, rest)) = stated_count(statement.text, source) {
                let mut tally = attached(rest, count.value);
                let mut form = Form::Attached;
                if tally.buckets.is_empty() {
                    others = add_children(&mut tally, statement.children);
                    let is_nested = statement.entry.is_bullet || statement.text.ends_with(':');
                    form = if is_nested && tally.buckets.len() > 1 { form } else { Form::Loose };
                }
                self.totals.push(Total {
                    count: count.value,
                    is_rough: count.is_rough,
                    noun,
                    source,
                });
                self.add_list(label, line, vec![tally], form);
            } else if source == Source::Named && value.is_empty() && !others.is_empty() {
                self.buckets(statement, Form::Loose, &[]);
                return;
            } else if source == Source::Named {
                self.has_placeholder |= words::is_placeholder(value);
            }
        }
        let is_context = source == Source::Mentioned && value.is_empty() && !label.is_empty();
        for table in others.extract_if(.., |child| is_context && child.table.is_some()) {
            table
                .table
                .iter()
                .for_each(|grid| self.table(grid, table.line, Some((label, Form::Loose))));
        }
        // The numbers under "Shelf totals afterwards:" are context, and no candidates for the total.
        let is_aside = is_context && statement.entry.is_bullet;
        self.read_all(
            others.into_iter().filter(|child| !is_aside || topic(&child.text) != Topic::Other),
        );
    }

    /// Reads "480 of 500" or "8/8", if the statement is of that form.
    fn part(&mut self, statement: &Statement, source: Source) -> bool {
        let text = statement.text;
        let pattern = regex!(
            r"(?:^|[\s:=])([0-9]{1,3}(?:[, ][0-9]{3})+|[0-9]+)(?: ?/ ?|(?: \p{L}+){0,2} (?:out )?of (?:the |all )?)([0-9]{1,3}(?:[, ][0-9]{3})+|[0-9]+)(?:$|[^0-9/%.-]|\.$)"
        );
        let masked = outside_brackets(text);
        let Some((done, all)) =
            pattern.captures(&masked).and_then(|found| found.get(1).zip(found.get(2)))
        else {
            return false;
        };
        let (before, after) = (&text[..done.start()], &text[all.end()..]);
        let is_position =
            regex!(r"(?i)\b(?:batch|page|part|step|pass|run|day|round)\s*$").is_match(before);
        let (Some((part, _)), Some((whole, _))) =
            (leading_count(done.as_str()), leading_count(all.as_str()))
        else {
            return false;
        };
        if is_position || !counts_in(before).is_empty() {
            return false;
        }
        let own_words =
            format!("{before} {}", after.split([',', ';', '(']).next().unwrap_or_default());
        let verb = regex!(
            r"(?i)\b(?:processed|read|reviewed|checked|covered|coverage|done|completed?|classified|handled|examined|inspected|audited|triaged|labell?ed|scanned|accounted|progress)\b"
        ).find(&own_words);
        if is_about_exceptions(&own_words) {
            return true;
        }
        let mut tally = Tally::default();
        tally.add(&verb.map_or("done".to_owned(), |verb| verb.as_str().to_lowercase()), &part);
        // "480 of 500; 20 skipped" accounts for the rest.
        let rest = regex!(r"[,;(—] ?([^()]*)")
            .captures(after)
            .map_or_else(Tally::default, |found| Tally::of_list(&found[1]));
        let is_left_over = |bucket: &super::Bucket| {
            regex!(r"(?i)remain|left|pending|to do|to go|next").is_match(&bucket.name)
        };
        if part.value.saturating_add(super::sum(&rest.buckets)) == whole.value
            && !rest.buckets.iter().any(is_left_over)
        {
            tally.buckets.extend(rest.buckets);
        }
        let source = if verb.is_some() { source.min(Source::Input) } else { source };
        self.totals.push(Total {
            count: whole.value,
            is_rough: whole.is_rough || before.ends_with('~'),
            noun: noun_at(after),
            source,
        });
        let label = format!("{} of {}", words::number(part.value), words::number(whole.value));
        self.add_list(
            &label,
            statement.entry.line,
            vec![tally],
            Form::Part { is_coverage: source < Source::Mentioned },
        );
        self.add_list("", statement.entry.line, vec![attached(after, whole.value)], Form::Loose);
        true
    }

    fn table(&mut self, grid: &Grid, line: u32, under: Option<(&str, Form)>) {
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
                let entries: Vec<_> = rows
                    .into_iter()
                    .map(|(line, text)| Entry { line, text, ..Entry::default() })
                    .collect();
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

    fn add_list(&mut self, label: &str, line: u32, mut readings: Vec<Tally>, form: Form) {
        self.has_placeholder |=
            form == Form::Labelled && readings.iter().any(|tally| tally.has_placeholder);
        readings.retain(|tally| !tally.buckets.is_empty());
        let Some(first) = readings.first() else { return };
        let total = self.totals.len().checked_sub(1);
        if let Some(count) = first.stated_sum.filter(|_| form == Form::Labelled) {
            self.totals.push(Total {
                count,
                is_rough: false,
                noun: None,
                source: Source::SumOfList,
            });
        }
        self.lists.push(List { label: label.replace('`', ""), line, readings, form, total });
    }
}

fn topic(text: &str) -> Topic {
    let (label, value) = label_and_value(text);
    let head = if label.is_empty() { value } else { label };
    let head = head.trim_start_matches(|c: char| !c.is_alphanumeric());
    let is = |pattern: &regex::Regex| pattern.is_match(head);
    if is(regex!(r"(?i)\b(?:samples?|sampled|spot[- ]?check(?:s|ed)?|examples)\b"))
        && !is(regex!(r"(?i)^(?:total|by|counts?)\b"))
    {
        Topic::Samples
    } else if !label.is_empty()
        && is(regex!(
            r"(?xi)^(?: (?:by|per|counts?|breakdown|buckets|distribution|split|outcomes|tally|of\ which)\b
        | (?:bucket|class|label|category|status)(?:es|s)?\ (?:counts?|totals|breakdown)
        | (?:totals?|items|rows|records|results)(?:\ items)?,?\ (?:by|per)\b
        | (?:classes|labels|categories)$ )"
        ))
    {
        Topic::Buckets(Form::Labelled)
    } else if !label.is_empty() && is(regex!(r"(?i)\b(?:by|per) \p{L}|\b(?:counts|breakdown)\b")) {
        Topic::Buckets(Form::Loose)
    } else if is(regex!(
        r"(?i)^(?:grand )?total\b|\btotal(?: \(.*\))?$|\b(?:in total|a total of)\b|^(?:итого|всего|合计|合計|总数)"
    )) || (label.is_empty() && is(regex!(r"(?i)^[0-9][0-9, ]*(?: \p{L}+)? total\b")))
    {
        Topic::Total
    } else if is(regex!(r"(?i)^inputs?\b|^(?:\p{L}+ )?in$|^received$")) {
        Topic::Input
    } else {
        Topic::Other
    }
}

fn statements(entry: &Entry) -> Vec<Statement<'_>> {
    let text = entry.text.as_str();
    let masked = outside_brackets(text);
    let boundary = regex!(r"([.;,·|。]) +([\p{Lu}0-9]?)");
    let names_topic = regex!(
        r"(?i)^(?:total|by |counts?\b|input\b|(?:[0-9] )?(?:random )?samples?\b)[^:,.;]{0,30}:"
    );
    let (mut start, mut parts) = (0, Vec::new());
    for found in boundary.captures_iter(&masked) {
        let (Some(mark), Some(next)) = (found.get(1), found.get(2)) else { continue };
        let so_far = &text[start..mark.start()];
        let ends_sentence = matches!(mark.as_str(), "." | "。")
            && !next.is_empty()
            && !regex!(r"(?i)\b(?:e\.g|i\.e|no|approx|vs|incl|p)$").is_match(so_far)
            && topic(so_far) != Topic::Samples;
        if ends_sentence || names_topic.is_match(&masked[next.start()..]) {
            parts.push(so_far);
            start = next.start();
        }
    }
    let earlier = parts.into_iter().map(|text| Statement { text, entry, children: &[] });
    earlier.chain([Statement { text: &text[start..], entry, children: &entry.children }]).collect()
}

/// The count that a statement gives, what it counts, and the text after it.
fn stated_count(text: &str, source: Source) -> Option<(Count, Option<String>, &str)> {
    let (label, value) = label_and_value(text);
    if source == Source::Mentioned
        && is_about_exceptions(if label.is_empty() {
            text.split([',', '(']).next()?
        } else {
            label
        })
    {
        return None;
    }
    // "31 tickets: 14 urgent, 17 normal" has its total before the colon.
    let in_prose = regex!(
        r"(?i)^(?:[^\p{L}0-9]*|.*\btotal(?: of| is| was)? |total \p{L}+(?: \p{L}+)? |inputs? |(?:i |we )?\p{L}+ed (?:all )?|read (?:all )?|all )(?:~|about )?$"
    );
    let first = counts_in(&outside_brackets(text)).into_iter().next();
    if let Some(count) = first.filter(|count| in_prose.is_match(&text[..count.span.start])) {
        let rest = &text[count.span.end..];
        let is_sum = regex!(r"^ ?[+=×*]").is_match(rest) && source == Source::Mentioned;
        let is_rough = count.is_rough || text[..count.span.start].ends_with('~');
        return (!is_sum).then(|| (Count { is_rough, ..count }, noun_at(rest), rest));
    }
    let (count, rest) = leading_count(value).filter(|_| !label.is_empty())?;
    let in_label = regex!(r"(?i)^(?:total |input |number of )*(\p{L}+s)\b")
        .captures(label)
        .map(|found| found[1].to_lowercase());
    Some((
        count,
        noun_at(rest).or(in_label).filter(|noun| noun != "inputs" && noun != "totals"),
        rest,
    ))
}

fn noun_at(rest: &str) -> Option<String> {
    Some(regex!(r"^ (\p{Ll}+s)\b").captures(rest)?[1].to_owned())
        .filter(|noun| !matches!(noun.as_str(), "as" | "is" | "was" | "across"))
}

fn is_about_exceptions(words: &str) -> bool {
    regex!(r"(?i)\b(?:errors?|fail(?:ed|ures?)|flagged|duplicates?|skipped|missing|warnings?|rejected|remaining|tests?|needs?)\b").is_match(words)
}

/// The counts in brackets, or after a colon, dash or arrow, right after a total.
fn attached(rest: &str, total: u64) -> Tally {
    let pattern = regex!(
        r"^(?: [\p{L}-]+){0,4}?,? ?(?:\(([^()]*(?:\([^()]*\)[^()]*)*)\)|(?:[:=—–→]|->|- |of which:? )(.*))"
    );
    let Some(list) = pattern.captures(rest).and_then(|found| found.get(1).or(found.get(2))) else {
        return Tally::default();
    };
    let is_aside = regex!(
        r"(?i)^ ?(?:from|in|across|over|after|before|see|incl\.?|including|excluding|plus|with|batch|rows?|pages?|as of|was|up|down)\b"
    );
    let tally = Tally::of_list(list.as_str());
    let is_whole = tally.buckets.len() > 1 || super::sum(&tally.buckets) == total;
    if is_whole && !is_aside.is_match(list.as_str()) { tally } else { Tally::default() }
}

/// Adds the children that are buckets, and returns the others.
fn add_children<'a>(tally: &mut Tally, children: &'a [Entry]) -> Vec<&'a Entry> {
    let mut others = Vec::new();
    for child in children {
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

/// The leading statements that each give a count, such as `Converted: 3912`.
fn counted_run<'a>(statements: &'a [Statement<'a>]) -> &'a [Statement<'a>] {
    let gives_count = |statement: &&Statement| {
        let (label, value) = label_and_value(statement.text);
        let is_terse =
            label.is_empty() && value.split(' ').count() <= 4 && counts_in(value).len() == 1;
        let is_aside =
            regex!(r"(?i)\b(?:check|sum|time|took|seed|batch|tokens|cost)\b").is_match(label);
        (leading_count(value).is_some() || is_terse) && !is_aside && !value.contains(" + ")
    };
    &statements[..statements.iter().take_while(gives_count).count()]
}
