//! The arithmetic, and the state and headline that follow from it.

use std::collections::HashSet;

use regex::regex;

use super::claims::{Claims, Form, List, Source, Total};
use super::counts::Tally;
use super::locate::Place;
use super::recount::recount;
use super::{Grouping, Outcome, State, Verify, sum};
use crate::markdown::Document;
use crate::words::{self, number};

const SAMPLES_NEEDED: u64 = 3;

pub(super) fn judge(document: &Document, place: &Place, mut claims: Claims) -> Verify {
    let total = main_total(&claims).cloned();
    let mut seen = HashSet::new();
    claims.samples.retain(|sample| seen.insert(sample.id.to_lowercase()));
    let checked: Vec<_> = claims
        .lists
        .iter()
        .filter_map(|list| Some((list.form, check(list, &claims, total.as_ref())?)))
        .collect();
    let mut off =
        checked.iter().filter(|(_, grouping)| grouping.outcome == Outcome::Off).peekable();
    let is_only_short = off.peek().is_some()
        && off.all(|(form, grouping)| {
            matches!(form, Form::Part { .. }) && Some(grouping.sum) < grouping.expected
        });
    let groupings: Vec<_> = checked.into_iter().map(|(_, grouping)| grouping).collect();
    let recounted =
        recount(document, &place.span, total.as_ref().map(|total| total.count), &groupings);
    let (state, headline) = match (&total, recounted.disagreement) {
        (None, _) => (
            State::Incomplete,
            incomplete(if claims.has_placeholder { UNFILLED } else { "it gives no total" }),
        ),
        (Some(total), disagreement) => verdict(total, &groupings, disagreement, &claims),
    };
    let last =
        document.text.content[..place.span.end].trim_end().len().max(place.span.start + 1) - 1;
    Verify {
        state,
        headline,
        line: document.lines.number_at(place.span.start),
        last_line: document.lines.number_at(last),
        span: place.span.clone(),
        total: total.map(|total| total.count),
        notes: recounted.note.into_iter().chain(uneven_splits(&groupings)).collect(),
        groupings,
        samples: claims.samples,
        is_only_short,
    }
}

const UNFILLED: &str = "it still has placeholders";

fn incomplete(why: &str) -> String {
    format!("The verify block is incomplete: {why}")
}

fn verdict(
    total: &Total,
    groupings: &[Grouping],
    disagreement: Option<String>,
    claims: &Claims,
) -> (State, String) {
    let with = |outcome| groupings.iter().find(|grouping| grouping.outcome == outcome);
    let needed = SAMPLES_NEEDED.min(total.count);
    if let Some(off) = with(Outcome::Off) {
        let expected = off.expected.unwrap_or(total.count);
        let gap = expected.abs_diff(off.sum);
        let items = match gap {
            1 => "1 item is".to_owned(),
            _ => format!("{} {} are", number(gap), total.noun.as_deref().unwrap_or("items")),
        };
        let fault = if off.sum < expected { "unaccounted for" } else { "counted beyond the total" };
        (State::Mismatch, format!("Counts don't add up: {items} {fault}"))
    } else if let Some(disagreement) = disagreement {
        (State::Mismatch, format!("Counts don't match the Result table: {disagreement}"))
    } else if claims.has_placeholder {
        (State::Incomplete, incomplete(UNFILLED))
    } else if (claims.samples.len() as u64) < needed {
        (
            State::Incomplete,
            incomplete(&format!(
                "it quotes {} of the {} it needs",
                claims.samples.len(),
                words::count(needed as usize, "sample")
            )),
        )
    } else if with(Outcome::Unclear).is_some() {
        (State::Unchecked, "Not checked: its counts can be read in more than one way".to_owned())
    } else if groupings.is_empty() {
        (
            State::Unchecked,
            "Not checked: it gives a total, but no counts that should add up to it".to_owned(),
        )
    } else {
        (State::Ok, format!("Counts add up to {}", number(total.count)))
    }
}

/// The clearest total. Among numbers that were only mentioned, one that has buckets.
fn main_total(claims: &Claims) -> Option<&Total> {
    let lacks_buckets = |index: usize, total: &Total| {
        !claims.lists.iter().any(|list| {
            let hangs_from_it = list.total == Some(index)
                && matches!(list.form, Form::Attached | Form::Part { .. });
            hangs_from_it
                || (list.form == Form::Labelled
                    && list.readings.iter().any(|tally| sum(&tally.buckets) == total.count))
        })
    };
    let ranked = claims.totals.iter().enumerate().min_by_key(|(index, total)| {
        (total.source, total.source == Source::Mentioned && lacks_buckets(*index, total))
    });
    ranked.map(|(_, total)| total)
}

/// `None` for a list that turns out to be context.
fn check(list: &List, claims: &Claims, main: Option<&Total>) -> Option<Grouping> {
    let first = list.readings.first()?;
    let grouping = |tally: &Tally, expected, outcome| Grouping {
        label: list.label.clone(),
        line: list.line,
        buckets: tally.buckets.clone(),
        sum: sum(&tally.buckets),
        expected,
        outcome,
    };
    let Some(main) = main else {
        return (list.form == Form::Labelled).then(|| grouping(first, None, Outcome::Unclear));
    };
    let own = list.total.and_then(|index| claims.totals.get(index));
    let expected = match (list.form, own) {
        (Form::Part { is_coverage }, Some(own)) => {
            let is_the_total =
                own.count == main.count && (is_coverage || main.source == Source::Mentioned);
            is_the_total.then_some(main.count)?
        }
        (_, Some(own)) if own.source == Source::Named => own.count,
        (Form::Attached | Form::Outcomes, Some(own)) if own.count != main.count => return None,
        _ => main.count,
    };
    let targets = other_targets(list, claims, expected);
    let fits = |tally: &&Tally| targets.contains(&sum(&tally.buckets));
    if let Some(tally) = list.readings.iter().find(fits) {
        let fitted = sum(&tally.buckets);
        // Rows that add up under a total row that says otherwise.
        let stated = tally.stated_sum.filter(|stated| *stated != fitted);
        return Some(grouping(
            tally,
            Some(stated.unwrap_or(fitted)),
            if stated.is_some() { Outcome::Off } else { Outcome::AddsUp },
        ));
    }
    if list.form == Form::Loose || splits_a_bucket(list, first, claims) {
        return None;
    }
    let is_guess =
        main.source == Source::Mentioned && list.form == Form::Labelled && claims.totals.len() > 1;
    let is_unclear = is_guess
        || main.is_rough
        || list.readings.len() > 1
        || reads_another_way(list, first, expected);
    Some(grouping(first, Some(expected), if is_unclear { Outcome::Unclear } else { Outcome::Off }))
}

/// A labelled list may add up to any total that the block names, or to the N of its "N of M".
fn other_targets(list: &List, claims: &Claims, expected: u64) -> Vec<u64> {
    let named =
        claims.totals.iter().filter(|total| total.source == Source::Named).map(|total| total.count);
    let parts = claims.lists.iter().filter(|other| other.form == Form::Part { is_coverage: true });
    let processed = parts.filter_map(|part| Some(part.readings.first()?.buckets.first()?.count));
    let is_free = matches!(list.form, Form::Labelled | Form::Loose);
    named.chain(processed).filter(|_| is_free).chain([expected]).collect()
}

/// "By fix reason: date 5, owner 3" after a bucket "fix 8".
fn splits_a_bucket(list: &List, tally: &Tally, claims: &Claims) -> bool {
    let label = words::key(&list.label);
    let mut buckets =
        claims.lists.iter().flat_map(|other| &other.readings).flat_map(|other| &other.buckets);
    buckets.any(|bucket| {
        bucket.count == sum(&tally.buckets)
            && bucket.name.len() > 2
            && label.contains(&words::key(&bucket.name))
    })
}

fn reads_another_way(list: &List, tally: &Tally, expected: u64) -> bool {
    let may_overlap = regex!(
        r"(?i)overlap|multi|more than one|several|not (?:mutually )?exclusive|\btop\b|\bonly\b"
    )
    .is_match(&list.label);
    // After "Input", the later counts may be about something else.
    let starts_with_whole = list.form == Form::Outcomes
        && (1..tally.buckets.len()).any(|end| sum(&tally.buckets[..end]) == expected);
    let has_other_sum = tally.other_sum == expected;
    tally.is_doubtful || may_overlap || starts_with_whole || has_other_sum
}

fn uneven_splits(groupings: &[Grouping]) -> impl Iterator<Item = String> {
    let buckets = groupings.iter().flat_map(|grouping| &grouping.buckets);
    buckets.filter(|bucket| bucket.parts.len() > 1 && sum(&bucket.parts) != bucket.count).map(
        |bucket| {
            format!(
                "The counts under “{}” come to {}, not {}.",
                bucket.name,
                number(sum(&bucket.parts)),
                number(bucket.count)
            )
        },
    )
}
