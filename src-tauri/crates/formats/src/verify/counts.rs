//! Counts in running text, and lists of them such as `keep 18, fix 9` or `14 urgent, 11 normal`.

use std::ops::Range;

use regex::regex;

use super::Bucket;
use super::outline::{outside_brackets, split_outside};
use crate::words;

#[derive(Debug, Clone)]
pub(super) struct Count {
    pub value: u64,
    pub span: Range<usize>,
    pub is_rough: bool,
}

/// The whole numbers that count something: not percentages, dates, durations, money or parts of IDs.
pub(super) fn counts_in(text: &str) -> Vec<Count> {
    let number = regex!(
        r"(?x) [0-9]{1,2}(?:,[0-9]{2})+,[0-9]{3}(?-u:\b)
        | [1-9][0-9]{0,2} (?: (?:,[0-9]{3})+ | (?:\.[0-9]{3})+ | (?:[\ '’_][0-9]{3})+ ) (?-u:\b)
        | [0-9]+"
    );
    let joined_before =
        regex!(r"(?:[\p{Latin}\p{Cyrillic}\p{Greek}\p{N}][-_/.]?|[0-9][:–]|[#§$€£]\s?)$");
    let joined_after = regex!(
        r"(?xi)^(?: [\p{Latin}\p{Cyrillic}\p{Greek}+] | [-_][\p{L}0-9] | [/.:–][0-9] | \s?[%€£$]
        | \s(?:ms|s|secs?|seconds?|mins?|minutes?|h|hrs?|hours?|days?|weeks?|months?|years?|[kmg]i?b|percent|usd|eur)\b)"
    );
    let rough = regex!(
        r"(?i)(?:[~≈<>]|\b(?:about|approx\.?|approximately|around|roughly|nearly|some))\s?$"
    );
    let (mut counts, mut from) = (Vec::new(), 0);
    while let Some(found) = number.find_at(text, from) {
        let before =
            &text[text.floor_char_boundary(found.start().saturating_sub(16))..found.start()];
        let mut span = found.range();
        // In "sev-2 100" and "tier 2 100,000" the space separates two numbers.
        if let Some(space) = found.as_str().find(' ')
            && (joined_before.is_match(before) || regex!(r"^,[0-9]{3}").is_match(&text[span.end..]))
        {
            span.end = span.start + space;
        }
        from = span.end;
        let digits: String = text[span.clone()].chars().filter(char::is_ascii_digit).collect();
        let is_count = digits.len() <= 15
            && !joined_before.is_match(before)
            && !joined_after.is_match(&text[span.end..])
            && !regex!(r"^,[0-9]{2} ?[€£$]").is_match(&text[span.end..]);
        if let (true, Ok(value)) = (is_count, digits.parse()) {
            counts.push(Count { value, span, is_rough: rough.is_match(before) });
        }
    }
    counts
}

/// The count that `text` starts with, and what follows it.
pub(super) fn leading_count(text: &str) -> Option<(Count, &str)> {
    let count = counts_in(text).into_iter().next()?;
    let lead_in =
        regex!(r"(?i)^[^\p{L}\p{N}(]*(?:(?:all|about|approx\.?|around|roughly|n ?=) ?)?$");
    let rest = text[count.span.end..].trim_start_matches('`');
    lead_in.is_match(&text[..count.span.start]).then_some((count, rest))
}

/// Buckets, and how far they can be relied on.
#[derive(Debug, Clone, Default)]
pub(super) struct Tally {
    pub buckets: Vec<Bucket>,
    /// Counts after the buckets that are worded as a comment on them: "2 flagged for review".
    pub remarks: Vec<Bucket>,
    /// What a table's column says that it counts, such as "rows".
    pub unit: Option<String>,
    /// A "total" among the buckets, or an "= N" after them.
    pub stated_sum: Option<u64>,
    /// An entry has no readable count, or a rough one, or could be read another way.
    pub is_doubtful: bool,
    pub has_placeholder: bool,
    /// The sum if "tier 1 200" is 200 in tier 1, and not 1,200, and "tier 1 (20)" is 20.
    pub other_sum: u64,
    /// How many buckets have their name before their count.
    pub named_first: usize,
}

impl Tally {
    pub fn of_list(text: &str) -> Self {
        let mut tally = Self::default();
        tally.add_list(text);
        tally
    }

    pub fn add_list(&mut self, text: &str) {
        let mut text = text.trim().trim_end_matches(['.', '。']).trim();
        let inner = regex!(r"^(?:\(([^()]*)\)|\{([^{}]*)\}|`([^`]*)`)$").captures(text);
        if let Some(inner) = inner
            .and_then(|found| found.iter().skip(1).flatten().next())
            .filter(|inner| inner.as_str().contains(char::is_numeric))
        {
            text = inner.as_str();
        }
        if let Some(found) = regex!(r"^(.*[0-9][^,;=:]*?)\s+(?:=|→|->)\s*(?:(?i-u:total|sum) )?([0-9][0-9, ]*)(?:[^0-9,;]*)$").captures(text)
            && found[1].contains([',', '+', ';', '/'])
            && !found[1].contains(['=', '→'])
            && let (Some(list), Some((count, _))) = (found.get(1), leading_count(&found[2]))
        {
            self.stated_sum = Some(count.value);
            text = list.as_str();
        }
        for item in split_outside(text, regex!(r"[,;·•|，、]| / | \+ ")) {
            if regex!(r"(?i)^(?:of which|of these|including|incl\b|so [0-9]|i\.e\.|that is|hence|which means|soit [0-9])").is_match(item)
                || (is_note(item) && item.contains(':'))
            {
                break;
            }
            let item = item.strip_prefix("and ").unwrap_or(item);
            let item = item.strip_prefix("all ").filter(|rest| rest.contains(' ')).unwrap_or(item);
            side_by_side(item).into_iter().for_each(|item| self.add_item(item));
        }
    }

    /// Adds one bucket, such as `keep: 18 (60%)`.
    pub fn add_item(&mut self, item: &str) {
        if is_note(item) {
            return;
        }
        let item = regex!(r"([0-9]) ?(?:/| of | out of ) ?[0-9][0-9,]*(?-u:\b)($|[^/])")
            .replace(item, "$1$2");
        // "No errors" is nil, and "no action 3" is a bucket.
        let nil = regex!(r"(?i)(?:^(?:no|zero) |[ :=](?:none|zero|nil)\.?$)");
        let has_count =
            regex!(r"(?i)^no [\p{L} -]+[:=]? ?[0-9][0-9,]*(?:$|\.| \()").is_match(&item);
        let item = if has_count { item.clone() } else { nil.replace(&item, " 0 ") };
        let Some((name, count, rivals)) = name_and_count(item.trim()) else {
            let is_unfilled =
                regex!(r"(?:^|[ :=])(?:N|X|TBD|TODO|\?+|\.\.\.|…|<[^>]*>)\.?$|^(?:N|X|<[^>]*>) ");
            self.has_placeholder |= is_unfilled.is_match(&item) || words::is_placeholder(&item);
            self.is_doubtful = true;
            return;
        };
        self.is_doubtful |= count.is_rough || rivals;
        if is_total_name(&name) {
            self.stated_sum = Some(count.value);
            return;
        }
        let is_named_first = count.span.start > 0;
        let is_wordy = name.contains(' ') || name == "flagged";
        if !is_named_first && is_wordy && self.named_first == self.buckets.len().max(2) {
            self.remarks.push(Bucket::new(name, count.value));
            return;
        }
        self.named_first += usize::from(is_named_first);
        let in_brackets = regex!(r"\(([0-9][0-9,]*)\)$")
            .captures(item.trim())
            .and_then(|found| found[1].replace(',', "").parse().ok());
        let spaced_tail = item.trim()[count.span]
            .split_once(' ')
            .and_then(|(_, tail)| tail.replace(' ', "").parse().ok());
        self.other_sum =
            self.other_sum.saturating_add(in_brackets.or(spaced_tail).unwrap_or(count.value));
        self.buckets.push(Bucket::new(name, count.value));
    }

    pub fn add(&mut self, name: &str, count: &Count) {
        self.is_doubtful |= count.is_rough;
        self.other_sum = self.other_sum.saturating_add(count.value);
        self.buckets.push(Bucket::new(tidy(name), count.value));
    }
}

/// Each clause with one count, named by all its other words: "we kept 4 and marked 3 as spam".
pub(super) fn in_prose(text: &str) -> Vec<Bucket> {
    let sum = regex!(r"^(.* \+ .*[0-9].*?) = [0-9][0-9,]*[^0-9]*$").captures(text);
    let text = sum.and_then(|found| found.get(1)).map_or(text, |terms| terms.as_str());
    let clauses = split_outside(text.trim_end_matches('.'), regex!(r"[,;·•|]| / | \+ |\. "))
        .into_iter()
        .flat_map(side_by_side)
        .flat_map(either_side_of_colon);
    let bucket = |clause: &str| {
        let [count] = &counts_in(&outside_brackets(clause))[..] else {
            let last = Tally::of_list(clause).buckets.pop()?;
            return Some(Bucket::new(last.name.rsplit(": ").next()?, last.count));
        };
        let before = clause[..count.span.start]
            .trim_end_matches([':', ' ', '='])
            .rsplit(':')
            .next()
            .unwrap_or_default();
        let before = regex!(r"\([^()]*\)").replace_all(before, "");
        let after = clause[count.span.end..].split(['(', ':']).next().unwrap_or_default();
        let is_labelled = clause[..count.span.start].trim_end().ends_with([':', '='])
            && !after.contains(char::is_alphabetic);
        Some(Bucket::new(
            tidy(&words::one_line(&format!("{before} {}", if is_labelled { "" } else { after }))),
            count.value,
        ))
    };
    clauses.filter_map(bucket).collect()
}

/// "7 tasks checked: 5 done" has two clauses.
fn either_side_of_colon(clause: &str) -> Vec<&str> {
    let has_count = |text: &str| !counts_in(&outside_brackets(text)).is_empty();
    match clause.rsplit_once(": ") {
        Some((before, after))
            if has_count(before) && has_count(after) && after.contains(char::is_alphabetic) =>
        {
            vec![before, after]
        }
        _ => vec![clause],
    }
}

/// A note or a pointer among the buckets. "Notes: 3" and "Comments: 3 threads" are buckets.
pub(super) fn is_note(item: &str) -> bool {
    let note = regex!(r"(?i)^(?:notes?|n\.?b\.?|remarks?|comments?|caveats?) ?[:—–].");
    let only_counts = regex!(r"[:—–] ?[0-9][0-9,]*(?: \p{L}+s)?(?: ?[(,;.]|$)");
    let names_place =
        regex!(r"(?i)\b(?:(?:foot)?note|section|table|appendix|row|line|page|step)s?\b");
    let is_pointer = regex!(r"(?i)^(?:see|cf\.?) [^:=]*$").is_match(item)
        && (names_place.is_match(item) || counts_in(item).is_empty());
    is_pointer || (note.is_match(item) && !only_counts.is_match(item))
}

pub(super) fn is_total_name(name: &str) -> bool {
    regex!(r"(?i)^[^\p{L}]*(?:(?:grand )?totals?(?:$|[^\p{L}_-])|(?:sum|all|overall|Σ|итого|всего|summe|gesamt|insgesamt|suma|soma|somme|合计|合計|总计|計)[^\p{L}]*$)").is_match(name)
}

/// Splits `keep=7 fix=5` or `7 kept and 5 fixed`, where no comma does.
fn side_by_side(item: &str) -> Vec<&str> {
    let halves = split_outside(item, regex!(r" (?:and|&) "));
    if halves.len() > 1 && halves.iter().all(|half| !counts_in(&outside_brackets(half)).is_empty())
    {
        return halves;
    }
    let pair = regex!(r"\p{L}[^\s:=]*(?: ?[:=] ?| )[0-9][0-9,]*(?: |$)");
    let pairs: Vec<_> = pair.find_iter(item).map(|found| found.as_str()).collect();
    let covers_all = pairs.iter().map(|pair| pair.len()).sum::<usize>() == item.len();
    if covers_all && pairs.len() > 1 && counts_in(item).len() == pairs.len() {
        pairs
    } else {
        vec![item]
    }
}

/// The name, the count, and whether another number in `item` could be the count instead.
fn name_and_count(item: &str) -> Option<(String, Count, bool)> {
    // Backticks may hold the name or the count; spaces in their place keep the offsets.
    let unquoted = item.replace('`', " ");
    let masked = outside_brackets(&unquoted).replace('~', "\u{1}");
    let is_rough = |count: &Count| count.is_rough || unquoted[..count.span.start].ends_with('~');
    let counts: Vec<_> = counts_in(&masked)
        .into_iter()
        .map(|count| Count { is_rough: is_rough(&count), ..count })
        .collect();
    let mark = regex!(r"[:=：→]| [-–—] |->").find(&masked);
    let right_after = |count: &&Count| {
        mark.is_some_and(|mark| {
            count.span.start >= mark.end()
                && !masked[mark.end()..count.span.start].contains(char::is_alphabetic)
        })
    };
    if let (Some(mark), Some(count)) = (mark, counts.iter().find(right_after)) {
        return Some((tidy(&item[..mark.start()]), count.clone(), false));
    }
    let end = mark
        .map(|mark| mark.start())
        .filter(|end| counts.first().is_some_and(|first| first.span.end <= *end));
    let counts: Vec<_> =
        counts.into_iter().filter(|count| count.span.end <= end.unwrap_or(item.len())).collect();
    let has_words = |span: Range<usize>| masked[span].contains(char::is_alphabetic);
    // In "2022 (10)" nothing but the first number can be the name.
    if (counts.is_empty() || !unquoted.split('(').next()?.contains(char::is_alphabetic))
        && let Some((name, count)) = count_in_brackets(item)
    {
        return Some((name, count, false));
    }
    let (first, last) = (counts.first()?, counts.last()?);
    let after_last = last.span.end..end.unwrap_or(item.len());
    if has_words(0..first.span.start) || (counts.len() > 1 && !has_words(after_last.clone())) {
        let count = if has_words(after_last) { first } else { last };
        let is_year = |count: &Count| (1900..2100).contains(&count.value);
        let rivals = counts.len() > 1 && (!has_words(0..first.span.start) || is_year(count));
        return Some((tidy(&item[..count.span.start]), count.clone(), rivals));
    }
    let rest = &item[first.span.end..];
    let name = if has_words(first.span.end..after_last.end) {
        &item[first.span.end..after_last.end]
    } else {
        rest
    };
    Some((tidy(name), first.clone(), false))
}

/// `keep (18)` or `keep (n = 18, 60%)`.
fn count_in_brackets(item: &str) -> Option<(String, Count)> {
    let found = regex!(r"^([^(]+)\((?:n ?= ?)?([0-9][0-9, ]*)(?:[,;][^)]*%)?\)").captures(item)?;
    let digits = found.get(2)?;
    let count = counts_in(digits.as_str()).into_iter().next()?;
    let span = digits.start()..digits.start() + count.span.end;
    Some((tidy(&found[1]), Count { span, ..count }))
}

/// A bucket's name without its punctuation and remarks.
fn tidy(name: &str) -> String {
    let name = name
        .split(" (")
        .find(|part| !part.trim().is_empty())
        .unwrap_or(name)
        .replace(['`', '"'], "");
    let name = name.trim_matches(|c: char| c.is_whitespace() || "'{:=×~≈—–-.→".contains(c));
    regex!(r"^(?:[Tt]he \w+ )?(?:were|was|are|is) ").replace(name, "").into_owned()
}
