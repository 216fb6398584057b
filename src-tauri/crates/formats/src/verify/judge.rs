//! The state and headline that follow from a block's groupings and samples.

use std::collections::HashSet;

use super::claims::{Claims, Form, Total};
use super::groupings::{check, main_total};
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
        .filter_map(|list| Some((list, check(list, &claims, total.as_ref())?)))
        .collect();
    let mut off =
        checked.iter().filter(|(_, grouping)| grouping.outcome == Outcome::Off).peekable();
    let is_only_short = off.peek().is_some()
        && off.all(|(list, grouping)| {
            matches!(list.form, Form::Part { .. } | Form::Balance { is_part: true })
                && Some(grouping.sum) < grouping.expected
        });
    // Where items were lost on the way, the total to show is the one that went in.
    let input = checked.iter().find_map(|(list, grouping)| {
        let is_loss = matches!(list.form, Form::Balance { .. }) && grouping.outcome == Outcome::Off;
        claims.totals.get(list.total.filter(|_| is_loss)?).cloned()
    });
    let groupings: Vec<_> = checked.into_iter().map(|(_, grouping)| grouping).collect();
    let recounted =
        recount(document, &place.span, total.as_ref().map(|total| total.count), &groupings);
    let total = input.or(total);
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
