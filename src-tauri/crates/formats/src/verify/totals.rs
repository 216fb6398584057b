//! The statements that give a total: named, after "Input", as "N of M", or in passing.

use regex::regex;

use super::claims::{Claims, Form, Source, Total, add_children};
use super::counts::{Count, Tally, counts_in, leading_count};
use super::outline::{label_and_value, outside_brackets};
use super::statements::{Statement, Topic, counted_run, topic};
use crate::words;

impl Claims {
    pub(super) fn input(&mut self, statement: &Statement, following: &[Statement]) -> usize {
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
    pub(super) fn total(&mut self, statement: &Statement, source: Source) {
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
