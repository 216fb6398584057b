//! The state and headline that follow from a block's groupings and samples.

use std::collections::HashSet;
use std::ops::Range;

use super::audit::{Audit, Subject, audit};
use super::claims::{Claims, Form, Total};
use super::groupings::{check, main_total};
use super::locate::Place;
use super::outline::Entry;
use super::recount::fit;
use super::{
    Check, Checked, FaultKind, Grouping, Outcome, Recount, State, Verify, amounts, quoted, sum,
    unread, vocabulary,
};
use crate::artifact::Artifact;
use crate::listing::Listing;
use crate::markdown::Document;
use crate::words::{self, number};

const SAMPLES_NEEDED: u64 = 3;

/// A block as it is written.
pub(super) struct Written<'a> {
    pub document: &'a Document,
    pub place: &'a Place,
    /// The places of all the document's blocks.
    pub blocks: &'a [Range<usize>],
    pub entries: &'a [Entry],
}

pub(super) fn judge(written: &Written, mut claims: Claims, listing: Option<Listing>) -> Checked {
    let &Written { document, place, blocks, entries } = written;
    let quoted =
        listing.iter().flat_map(|listing| quoted::resolve(&claims, listing)).collect::<Vec<_>>();
    if let Some(listing) = &listing {
        let size = listing.items.len() as u64;
        let is_a_few = claims.totals.iter().any(|total| total.count / 5 >= size);
        let has_part = claims
            .lists
            .iter()
            .any(|list| matches!(list.form, Form::Part { .. } | Form::Balance { .. }));
        if has_part
            && !Artifact::of(document).is_partial()
            && vocabulary::declares_a_subset(&document.visible, is_a_few)
        {
            claims.narrow_to_subset(size);
        }
        claims.learn_from(listing);
        claims.samples = quoted
            .iter()
            .map(|one| one.sample.clone())
            .chain(claims.samples.iter().skip(50).cloned())
            .collect();
    }
    if main_total(&claims).is_none_or(|total| claims.is_only_a_part(total)) {
        claims.take_bare_total();
    }
    let total = main_total(&claims).cloned();
    let mut seen = HashSet::new();
    claims.samples.retain(|sample| seen.insert(sample.id.to_lowercase()));
    let mut checked: Vec<_> = claims
        .lists
        .iter()
        .filter_map(|list| Some((list, check(list, &claims, total.as_ref())?)))
        .collect();
    let mut audit = match listing.as_ref().zip(total.as_ref()) {
        Some((listing, total)) => {
            let subject = Subject {
                document,
                blocks,
                listing,
                quoted: &quoted,
                entries,
                claims: &claims,
                total: total.count,
                noun: total.noun.as_deref(),
                label: &total.label,
            };
            audit(&subject, &mut checked)
        }
        None => Audit {
            obstacle: Some("no list of its items was found".to_owned()),
            ..Audit::default()
        },
    };
    let mut off =
        checked.iter().filter(|(_, grouping)| grouping.outcome == Outcome::Off).peekable();
    let is_short = off.peek().is_some()
        && off.all(|(list, grouping)| {
            matches!(list.form, Form::Part { .. } | Form::Balance { is_part: true })
                && Some(grouping.sum) < grouping.expected
        });
    // Where items were lost on the way, the total to show is the one that went in.
    let input = checked.iter().find_map(|(list, grouping)| {
        let is_loss = matches!(list.form, Form::Balance { .. }) && grouping.outcome == Outcome::Off;
        claims.totals.get(list.total.filter(|_| is_loss)?).cloned()
    });
    let is_plainly_off = checked.iter().any(|(list, grouping)| {
        let is_about_labels = || {
            listing
                .as_ref()
                .is_some_and(|listing| fit(listing, &list.label, &grouping.buckets).is_some())
        };
        grouping.outcome == Outcome::Off
            && (matches!(list.form, Form::Part { .. } | Form::Balance { .. })
                || list.form == Form::Labelled && !is_about_labels())
    });
    let groupings: Vec<_> = checked.into_iter().map(|(_, grouping)| grouping).collect();
    audit.faults.extend(amounts::wrong_percentages(entries, &claims, &groupings));
    let total = input.or(total);
    let recount = recount_of(&audit, &groupings, listing.as_ref(), total.as_ref());
    let (state, headline) = match &total {
        None if unread::may_have_total(written, &claims) => (
            State::Unchecked,
            "Not checked: Baton cannot tell which number in the evidence is the total".to_owned(),
        ),
        None => (
            State::Incomplete,
            incomplete(if claims.has_placeholder { UNFILLED } else { "it does not give a total" }),
        ),
        Some(total) => verdict(written, total, &groupings, &recount, &claims),
    };
    let size = listing.as_ref().map(|listing| listing.items.len() as u64);
    let may_be_misread = state == State::Mismatch
        && !is_plainly_off
        && !total.as_ref().is_some_and(|total| total.is_plain() && Some(total.count) != size)
        && recount
            .faults
            .iter()
            .all(|fault| matches!(fault.kind, FaultKind::Total | FaultKind::Grouping));
    let further = recount
        .faults
        .iter()
        .filter(|fault| fault.message != headline && fault.kind != FaultKind::Grouping)
        .map(|fault| format!("{}.", fault.message));
    let last =
        document.text.content[..place.span.end].trim_end().len().max(place.span.start + 1) - 1;
    let block = Verify {
        state,
        line: document.lines.number_at(place.span.start),
        last_line: document.lines.number_at(last),
        span: place.span.clone(),
        total: total.map(|total| total.count),
        notes: further.chain(audit.notes).chain(uneven_splits(&groupings)).collect(),
        headline,
        groupings,
        samples: claims.samples.clone(),
        is_only_short: is_short && recount.faults.is_empty(),
    };
    Checked {
        recount: Recount { line: block.line, ..recount },
        block,
        listing,
        labels: audit.labels,
        may_be_misread,
        speaks_of_samples: claims.remarks.iter().any(|remark| remark.is_about_samples),
    }
}

fn recount_of(
    audit: &Audit,
    groupings: &[Grouping],
    listing: Option<&Listing>,
    total: Option<&Total>,
) -> Recount {
    let has_sums = groupings.iter().any(|grouping| grouping.outcome != Outcome::Unclear);
    let checks = [
        (Check::Sums, has_sums),
        (Check::Recount, audit.obstacle.is_none()),
        (Check::Samples, audit.has_checked_samples),
    ];
    let mut failures: Vec<_> = groupings
        .iter()
        .flat_map(|grouping| &grouping.buckets)
        .filter(|bucket| bucket.count > 0 && vocabulary::names_failure(&bucket.name))
        .map(|bucket| format!("{} {}", number(bucket.count), bucket.name))
        .collect();
    failures.dedup();
    let noun = total.and_then(|total| total.noun.clone().filter(|_| total.count != 1));
    Recount {
        line: 0,
        checked: checks
            .into_iter()
            .filter(|(_, was_made)| *was_made)
            .map(|(check, _)| check)
            .collect(),
        obstacle: audit.obstacle.clone(),
        path: listing.and_then(|listing| listing.path.clone()),
        faults: audit.faults.clone(),
        failures: Some(failures.join(", ")).filter(|text| !text.is_empty()),
        counted: total
            .map(|total| {
                noun.map_or(words::count(total.count as usize, "item"), |noun| {
                    format!("{} {noun}", number(total.count))
                })
            })
            .unwrap_or_default(),
    }
}

pub(super) const TWO_WAYS: &str = "Not checked: the counts can be read in more than one way";
const UNFILLED: &str = "it still has placeholders";

fn incomplete(why: &str) -> String {
    format!("The evidence is incomplete: {why}")
}

fn verdict(
    written: &Written,
    total: &Total,
    groupings: &[Grouping],
    recount: &Recount,
    claims: &Claims,
) -> (State, String) {
    let with = |outcome| groupings.iter().find(|grouping| grouping.outcome == outcome);
    let needed = SAMPLES_NEEDED.min(total.count);
    let failures =
        recount.failures.as_ref().map(|failures| format!(", with {failures}")).unwrap_or_default();
    if let Some(off) = with(Outcome::Off) {
        let expected = off.expected.unwrap_or(total.count);
        let gap = expected.abs_diff(off.sum);
        let items = match gap {
            1 => "1 item is".to_owned(),
            _ => format!("{} {} are", number(gap), total.noun.as_deref().unwrap_or("items")),
        };
        let fault =
            if off.sum < expected { "unaccounted for" } else { "counted in excess of the total" };
        (State::Mismatch, format!("Counts don't add up: {items} {fault}"))
    } else if let Some(fault) = recount.faults.first() {
        (State::Mismatch, fault.message.clone())
    } else if claims.has_placeholder {
        (State::Incomplete, incomplete(UNFILLED))
    } else if (claims.samples.len() as u64) < needed
        && (unread::samples_given(written, claims, recount.obstacle.is_none()) as u64) < needed
    {
        (
            State::Incomplete,
            incomplete(&format!(
                "it quotes {} of the {} it needs",
                claims.samples.len(),
                words::count(needed as usize, "sample")
            )),
        )
    } else if with(Outcome::Unclear).is_some() {
        (State::Unchecked, TWO_WAYS.to_owned())
    } else if recount.obstacle.is_none() {
        (State::Ok, format!("{}, recounted{failures}", recount.counted))
    } else if groupings.is_empty() {
        (
            State::Unchecked,
            "Not checked: the evidence gives a total, but no counts that should add up to it"
                .to_owned(),
        )
    } else {
        (
            State::Ok,
            format!(
                "Counts add up to {}{failures}, but the items could not be recounted",
                number(total.count)
            ),
        )
    }
}

fn uneven_splits(groupings: &[Grouping]) -> impl Iterator<Item = String> {
    let buckets = groupings.iter().flat_map(|grouping| &grouping.buckets);
    buckets.filter(|bucket| bucket.parts.len() > 1 && sum(&bucket.parts) != bucket.count).map(
        |bucket| {
            format!(
                "The counts under “{}” add up to {}, not {}.",
                bucket.name,
                number(sum(&bucket.parts)),
                number(bucket.count)
            )
        },
    )
}
