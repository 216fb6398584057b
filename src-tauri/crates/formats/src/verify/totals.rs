//! The statements that give a total: named, as "N of M", or in passing.

use regex::regex;

use super::balance::{EXPECTED, OUT_OF};
use super::claims::{Claims, Form, Source, Total, add_children};
use super::counts::{Count, Tally, counts_in, leading_count};
use super::outline::{label_and_value, outside_brackets};
use super::statements::{Statement, Topic, topic};
use super::units::{self, noun_at};
use super::{Bucket, sum, vocabulary};
use crate::words;

impl Claims {
    /// Reads a total, or a number that may be one, with whatever hangs from it.
    pub(super) fn total(&mut self, statement: &Statement, source: Source) {
        let (label, value) = label_and_value(statement.text);
        let line = statement.entry.line;
        let is_about_the_work = !regex!(
            r"(?i)\b(?:time|took|duration|elapsed|cost|spent|tokens|size|date|seed|version|commit|exit|check|sum|notes?|batch|run|step|pass)\b"
        ).is_match(label) || (source == Source::Named && regex!(r"(?i)\b(?:items?|rows|records|processed)\b").is_match(label));
        let mut others: Vec<_> = statement.children.iter().collect();
        if let Some(found) =
            regex!(r"(?i)^of (?:these|those|them)[,:]? (.*)").captures(statement.text)
        {
            // It may split the total, or only pick out a few.
            self.add_list("Of these", line, vec![Tally::of_list(&found[1])], Form::Loose);
        } else if is_about_the_work && !self.part(statement, source) {
            let stated = match (source, leading_count(value)) {
                (Source::Named, Some((count, _))) => vec![Bucket::new(label, count.value)],
                (Source::Mentioned, _) => Tally::of_list(statement.text).buckets,
                _ => Vec::new(),
            };
            self.note_set_aside(stated, None);
            if let Some((count, noun, rest)) = stated_count(statement.text, source) {
                if source == Source::Named {
                    self.beside_total(rest, count.value, line);
                }
                let mut tally = attached(rest, count.value);
                let mut form = Form::Attached;
                if tally.buckets.is_empty() {
                    others = add_children(&mut tally, statement.children);
                    let is_nested = statement.entry.is_bullet || statement.text.ends_with(':');
                    form = if is_nested && tally.buckets.len() > 1 { form } else { Form::Loose };
                }
                self.totals.push(Total {
                    label: label.to_owned(),
                    line,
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

    /// Reads what follows a total: "(out of 500)", "(expected 40)" or "(20 skipped)".
    fn beside_total(&mut self, rest: &str, total: u64, line: u32) {
        let Some(aside) = regex!(r"^[\p{L} ]*[(,;—] ?([^()]*)").captures(rest) else { return };
        let listed = Tally::of_list(&aside[1]).buckets;
        // Buckets that make up the total are inside it, and explain no loss before it.
        if rest.contains('(') && sum(&listed) != total {
            self.note_set_aside(listed, None);
        }
        let other = regex!(r"(?i)^(?:((?:out )?of)(?: the| all)?|expected:?) (.*)|^(.*) expected$");
        let Some(found) = other.captures(&aside[1]) else { return };
        let stated = found.get(2).or(found.get(3)).and_then(|text| leading_count(text.as_str()));
        if let Some((count, rest)) = stated.filter(|(count, _)| count.value != total) {
            self.totals.push(Total {
                label: if found.get(1).is_some() { OUT_OF } else { EXPECTED }.to_owned(),
                line,
                count: count.value,
                is_rough: count.is_rough,
                noun: noun_at(rest),
                source: Source::Input,
            });
        }
    }

    /// Reads "480 of 500" or "8/8", if the statement is of that form.
    fn part(&mut self, statement: &Statement, source: Source) -> bool {
        let text = statement.text;
        let pattern = regex!(
            r"(?:^|[\s:=])([0-9]{1,3}(?:[, ][0-9]{3})+|[0-9]+)(?: ?/ ?|(?: \p{L}+){0,2} (?:(?:out )?of|из|von|sur|de) (?:the |all )?)([0-9]{1,3}(?:[, ][0-9]{3})+|[0-9]+)(?:$|[^0-9/%.-]|\.$)"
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
        // "7 receipts of 3 colleagues"
        let is_of_owners = part.value > whole.value
            && text[done.end()..all.start()].split_whitespace().count() > 1
            && after
                .split_whitespace()
                .next()
                .is_some_and(|word| word.len() > 3 && !text[..all.start()].contains(word));
        if is_position || is_of_owners || !counts_in(before).is_empty() {
            return false;
        }
        let own_words =
            format!("{before} {}", after.split([',', ';', '(']).next().unwrap_or_default());
        let verb = regex!(
            r"(?i)\b(?:processed|read|reviewed|checked|covered|coverage|done|completed?|classified|handled|examined|inspected|audited|triaged|labell?ed|scanned|accounted|progress|обработано|проверено|verarbeitet|geprüft|traité\w*|procesad\w+|processad\w+)\b"
        ).find(&own_words);
        let name = words::one_line(&verb.map_or(&*own_words, |verb| verb.as_str()).to_lowercase());
        let name = name.trim_matches(|c: char| !c.is_alphanumeric());
        if is_about_exceptions(&own_words) {
            self.note_set_aside(vec![Bucket::new(name, part.value)], Some(whole.value));
            return true;
        }
        let mut tally = Tally::default();
        let is_named = verb.is_some() || (source == Source::Mentioned && !name.is_empty());
        tally.add(if is_named { name } else { "done" }, &part);
        // "480 of 500; 20 skipped" accounts for the rest.
        let rest = regex!(r"[,;(—] ?([^()]*)")
            .captures(after)
            .map_or_else(Tally::default, |found| Tally::of_list(&found[1]));
        if part.value.saturating_add(sum(&rest.buckets)) == whole.value
            && !rest.buckets.iter().any(|bucket| units::is_left_over(&bucket.name))
        {
            tally.buckets.extend(rest.buckets);
        }
        let source = if verb.is_some() { source.min(Source::Input) } else { source };
        self.totals.push(Total {
            label: label_and_value(text).0.to_owned(),
            line: statement.entry.line,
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
        r"(?i)^(?:[^\p{L}0-9]*|.*\btotal(?: of| is| was)? |(?:in )?total,? \p{L}+(?: \p{L}+)? |inputs? |(?:i |we )?\p{L}+ed (?:all )?|read (?:all )?|all )(?:~|about )?$"
    );
    let first = counts_in(&outside_brackets(text)).into_iter().next();
    let is_lead_in = |words: &str| {
        in_prose.is_match(words) || (!words.contains([':', '=']) && vocabulary::names_total(words))
    };
    // In any language, a sentence with one count can introduce the buckets.
    let introduces_buckets = |count: &Count| {
        let listed = Tally::of_list(value);
        label.get(count.span.end..).is_some_and(|rest| rest.contains(char::is_alphabetic))
            && counts_in(&outside_brackets(label)).len() == 1
            && listed.buckets.len() > 1
    };
    if let Some(count) =
        first.filter(|count| is_lead_in(&text[..count.span.start]) || introduces_buckets(count))
    {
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
    let is_whole = tally.buckets.len() > 1 || sum(&tally.buckets) == total;
    if is_whole && !is_aside.is_match(list.as_str()) { tally } else { Tally::default() }
}
