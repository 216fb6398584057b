//! Cutting entries into statements, and telling what each is about.

use regex::regex;

use super::claims::Form;
use super::counts::{Tally, counts_in, leading_count};
use super::outline::{Entry, label_and_value, outside_brackets};
use super::vocabulary;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Samples,
    Buckets(Form),
    Total,
    Input,
    Other,
}

/// One sentence of an entry. The last one has the entry's children.
pub(super) struct Statement<'a> {
    pub text: &'a str,
    pub entry: &'a Entry,
    pub children: &'a [Entry],
}

pub(super) fn statements(entry: &Entry) -> Vec<Statement<'_>> {
    let text = entry.text.as_str();
    let masked = outside_brackets(text);
    let boundary = regex!(r"([.;,·|。]| [—–/]) +([\p{Lu}\p{Han}\p{Katakana}0-9]?)");
    let names_topic = regex!(
        r"(?i)^(?:total|by |counts?\b|input\b|(?:[0-9] )?(?:random )?samples?\b)[^:,.;]{0,30}:"
    );
    let lists_samples =
        regex!(r"(?i)^(?:[0-9] )?(?:random )?samples? (?:are |were )?(?:`|\p{L}[^\s,;]*[0-9])");
    let (mut start, mut parts) = (0, Vec::new());
    for found in boundary.captures_iter(&masked) {
        let (Some(mark), Some(next)) = (found.get(1), found.get(2)) else { continue };
        let so_far = &text[start..mark.start()];
        // Its label comes first, and a long list must not be read again at each comma.
        let is_about_samples =
            || topic(&so_far[..so_far.floor_char_boundary(400)]) == Topic::Samples;
        let ends_sentence = matches!(mark.as_str(), "." | "。")
            && !next.is_empty()
            && !regex!(r"(?i)\b(?:e\.g|i\.e|no|approx|vs|incl|p)$").is_match(so_far)
            && !is_about_samples();
        if ends_sentence
            || names_topic.is_match(&masked[next.start()..])
            || lists_samples.is_match(&text[next.start()..])
            || (mark.as_str() != "."
                && begins_a_part(&masked[next.start()..])
                && !is_about_samples())
        {
            parts.push(so_far);
            start = next.start();
        }
    }
    let earlier = parts.into_iter().map(|text| Statement { text, entry, children: &[] });
    earlier.chain([Statement { text: &text[start..], entry, children: &entry.children }]).collect()
}

pub(super) fn topic(text: &str) -> Topic {
    let (label, value) = label_and_value(text);
    let head = if label.is_empty() { value } else { label };
    let head = head.trim_start_matches(|c: char| !c.is_alphanumeric());
    let is = |pattern: &regex::Regex| pattern.is_match(head);

    // In a laboratory or a data set, the items themselves are called samples or examples.
    let is_many = |text: &str| leading_count(text).is_some_and(|(count, _)| count.value > 5);
    let counts_them = is(regex!(
        r"(?i)\b(?:samples|examples) (?:processed|analy[sz]ed|received|screened|in total)\b"
    )) || (is(regex!(r"(?i)^[0-9,]+ (?:samples|examples)\b"))
        && is_many(head)
        && Tally::of_list(value).buckets.len() > 1);
    if mentions_samples(head) && !counts_them && !is(regex!(r"(?i)^(?:total|by|counts?)\b")) {
        Topic::Samples
    } else if vocabulary::names_context(label)
        && is(regex!(r"(?i)\b(?:totals|counts|distribution|tally)\b"))
    {
        Topic::Buckets(Form::Loose)
    } else if vocabulary::names_buckets(label) && !is(regex!(r"(?i)^distribution"))
        || !label.is_empty()
            && is(regex!(
                r"(?xi)^(?: (?:by|per|counts?|breakdown|buckets|distribution|split|outcomes|tally|of\ which)\b
        | (?: bucket|class|label|category|status|severity|priority|type|kind|verdict|outcome|result
            | decision|action|owner|tier|level|group|state )(?:es|s)?\ (?:counts?|totals|breakdown)
        | (?:totals?|items|rows|records|results)(?:\ items)?,?\ (?:by|per)\b
        | (?:classes|labels|categories)$ )"
            ))
    {
        Topic::Buckets(Form::Labelled)
    } else if !label.is_empty() && is(regex!(r"(?i)\b(?:by|per) \p{L}|\b(?:counts|breakdown)\b")) {
        Topic::Buckets(Form::Loose)
    } else if is(regex!(
        r"(?i)^(?:grand )?total\b|\btotal(?: \(.*\))?$|\b(?:in total|a total of)\b"
    )) || vocabulary::names_total(head)
        || (label.is_empty() && is(regex!(r"(?i)^[0-9][0-9, ]*(?: \p{L}+)? total\b")))
    {
        Topic::Total
    } else if is(regex!(r"(?i)^inputs?\b|^(?:\p{L}+ )?in$|^received$"))
        || (label.is_empty()
            && is(regex!(r"(?i)^[0-9][0-9, ]*(?: \p{L}+)? in(?:[,;]| →| ->) .*\bout\b")))
    {
        Topic::Input
    } else {
        Topic::Other
    }
}

pub(super) fn mentions_samples(text: &str) -> bool {
    regex!(r"(?i)\b(?:samples?|sampled|spot[- ]?check(?:s|ed)?|examples)\b").is_match(text)
        || vocabulary::names_samples(text)
}

/// Whether `next` is the value of a label that has a line to itself, as under "### Total".
pub(super) fn is_value_of(label: &str, next: &str) -> bool {
    let is_bare = label.ends_with(':') && label_and_value(label).1.is_empty();
    is_bare
        && leading_count(next).is_some_and(|(_, rest)| match topic(label) {
            Topic::Total | Topic::Input => true,
            Topic::Other => rest.is_empty(),
            Topic::Samples | Topic::Buckets(_) => false,
        })
}

/// Whether a label names one of the parts of a verify block.
pub(super) fn is_block_vocabulary(label: &str) -> bool {
    topic(&format!("{}:", label.trim_end_matches(':'))) != Topic::Other
}

/// The leading statements that each give a count, such as `Converted: 3912`.
pub(super) fn counted_run<'a>(statements: &'a [Statement<'a>]) -> &'a [Statement<'a>] {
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

/// Whether the first clause of `text` begins the samples or a grouping, in any language.
fn begins_a_part(text: &str) -> bool {
    let clause = regex!(r"[,;·|]|\. ").split(text).next().unwrap_or(text);
    let (label, _) = label_and_value(clause);
    let first_words = Vec::from_iter(clause.split(' ').take(3)).join(" ");
    vocabulary::names_samples(&first_words)
        || vocabulary::names_buckets(label)
        || regex!(r"(?i)^(?:spot[- ]?check|sampled|checked \S*[0-9/.]|samples?[ =])")
            .is_match(clause)
}
