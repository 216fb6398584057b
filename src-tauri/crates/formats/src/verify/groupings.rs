//! The arithmetic: which total each list belongs to, and whether it adds up to it.

use regex::regex;

use super::claims::{Claims, Form, List, Source, Total};
use super::counts::Tally;
use super::{Grouping, Outcome, sum, units};
use crate::words;

/// The clearest total. Among equals, the one that the block's buckets are about.
pub(super) fn main_total(claims: &Claims) -> Option<&Total> {
    let rank = |index: usize, total: &Total| {
        let mut own = claims.lists.iter().filter(|list| list.total == Some(index));
        match total.source {
            Source::Named => [
                total.is_plain(),
                claims.lists.iter().any(|list| is_about(list, total)),
                is_met(claims, total.count),
                total.is_named() && own.next().is_some(),
            ],
            Source::Mentioned => {
                let has_own =
                    own.any(|list| matches!(list.form, Form::Attached | Form::Part { .. }));
                [has_own || is_met(claims, total.count); 4]
            }
            Source::Input | Source::SumOfList | Source::Guessed | Source::Context => [true; 4],
        }
    };
    let totals =
        claims.totals.iter().enumerate().filter(|(_, total)| total.source != Source::Context);
    let best =
        totals.min_by_key(|(index, total)| (total.source, rank(*index, total).map(|is| !is)));
    best.map(|(_, total)| total)
}

/// Whether a labelled list adds up to `count`.
fn is_met(claims: &Claims, count: u64) -> bool {
    let labelled = claims.lists.iter().filter(|list| list.form == Form::Labelled);
    labelled.flat_map(|list| &list.readings).any(|tally| sum(&tally.buckets) == count)
}

/// "Findings by severity" is about "Total findings".
fn is_about(list: &List, total: &Total) -> bool {
    let Some(noun) = total.noun.as_deref().filter(|_| total.is_named()) else { return false };
    let subject = regex!(r"(?i)^(?:total )?(\p{L}+),? (?:by|per) ").captures(&list.label);
    subject.is_some_and(|subject| words::key(&subject[1]) == words::key(noun))
}

/// What a list is held against.
struct Target<'a> {
    total: &'a Total,
    /// Other sums that are as good.
    accepted: Vec<u64>,
    /// Sums that are right only if the list is about another total than it seems to be.
    possible: Vec<u64>,
    /// The list counts only if it adds up.
    is_loose: bool,
}

/// `None` for a list that hangs from a number which is only context.
fn target<'a>(list: &List, claims: &'a Claims, main: &'a Total) -> Option<Target<'a>> {
    let own = list.total.and_then(|index| claims.totals.get(index));
    let total = match (list.form, own) {
        (Form::Labelled | Form::Loose, _) => return Some(free_target(list, claims, own, main)),
        (Form::Part { is_coverage }, Some(own)) => {
            let is_tied = is_coverage || is_joined(list) || main.source == Source::Mentioned;
            (own.count == main.count && is_tied).then_some(main)?
        }
        (Form::Balance { .. }, Some(own)) => own,
        (_, Some(own)) if own.source == Source::Named => own,
        (_, Some(own)) if own.count != main.count => return None,
        _ => main,
    };
    Some(Target { total, accepted: Vec::new(), possible: Vec::new(), is_loose: false })
}

/// Whether an "N of M" also says what became of the rest.
fn is_joined(list: &List) -> bool {
    list.readings.iter().any(|tally| tally.buckets.len() > 1)
}

/// A list on its own is about the total it names, else a plain total that still lacks buckets,
/// else the one before it. It may also split the N of an "N of M", or the input.
fn free_target<'a>(
    list: &List,
    claims: &'a Claims,
    own: Option<&'a Total>,
    main: &'a Total,
) -> Target<'a> {
    let stages = claims.lists.iter().filter_map(|other| match other.form {
        Form::Part { is_coverage } if is_coverage || is_joined(other) => {
            Some(other.readings.first()?.buckets.first()?.count)
        }
        Form::Balance { .. } => Some(claims.totals.get(other.total?)?.count),
        _ => None,
    });
    let (mut accepted, mut possible): (Vec<_>, _) = (stages.collect(), Vec::new());
    if let Some(total) = own.into_iter().chain(&claims.totals).find(|total| is_about(list, total)) {
        return Target { total, accepted, possible, is_loose: false };
    }
    let is_main_waiting = main.is_plain() && !is_met(claims, main.count);
    let total =
        own.filter(|own| own.is_named() && (own.is_plain() || !is_main_waiting)).unwrap_or(main);
    let has_buckets = is_met(claims, total.count);
    for other in claims.totals.iter().filter(|other| other.source == Source::Named) {
        match has_buckets || (other.is_plain() && !total.is_plain()) {
            true => accepted.push(other.count),
            false => possible.push(other.count),
        }
    }
    Target { total, accepted, possible, is_loose: list.form == Form::Loose }
}

/// `None` for a list that turns out to be context.
pub(super) fn check(list: &List, claims: &Claims, main: Option<&Total>) -> Option<Grouping> {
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
    let Target { total, accepted, possible, is_loose } = target(list, claims, main)?;
    let expected = total.count;
    let readings = readings_of(list, total);
    let fits =
        |tally: &Tally| sum(&tally.buckets) == expected || accepted.contains(&sum(&tally.buckets));
    let (fitting, others): (Vec<&Tally>, Vec<_>) = readings.iter().partition(|tally| fits(tally));
    if let Some(tally) = fitting.first() {
        // Rows under a total row that says otherwise.
        let misstated = readings.iter().find(|tally| {
            tally.stated_sum.is_some_and(|stated| stated != sum(&tally.buckets))
                && (fits(tally) || (tally.stated_sum == Some(expected) && !tally.is_doubtful))
        });
        if let Some(tally) = misstated {
            return Some(grouping(tally, tally.stated_sum, Outcome::Off));
        }
        // One column that fits proves nothing, unless the others split it.
        let rest = others.iter().fold(0u64, |rest, tally| rest.saturating_add(sum(&tally.buckets)));
        return match others.is_empty() || rest == expected {
            true => Some(grouping(tally, Some(sum(&tally.buckets)), Outcome::AddsUp)),
            false => (!is_loose).then(|| grouping(first, Some(expected), Outcome::Unclear)),
        };
    }
    if is_loose || splits_a_bucket(list, first, claims) {
        return None;
    }
    let is_guess =
        main.source == Source::Mentioned && list.form == Form::Labelled && claims.totals.len() > 1;
    let is_unclear = is_guess
        || main.is_rough
        || (list.readings.len() > 1 && list.form != Form::Outcomes)
        || possible.contains(&sum(&first.buckets))
        || may_count_other_things(list, first, total, is_met(claims, expected))
        || reads_another_way(list, first, expected);
    Some(grouping(first, Some(expected), if is_unclear { Outcome::Unclear } else { Outcome::Off }))
}

/// Of columns such as Files and Lines, only the one in the total's unit has to add up.
fn readings_of<'a>(list: &'a List, total: &Total) -> Vec<&'a Tally> {
    let is_in_unit = |tally: &&Tally| {
        let both = tally.unit.as_deref().zip(total.noun.as_deref());
        both.is_some_and(|(unit, noun)| units::is_same(unit, noun))
    };
    let has_unit = list.readings.iter().any(|tally| is_in_unit(&tally));
    let is_meant = |tally: &&Tally| !has_unit || tally.unit.is_none() || is_in_unit(tally);
    list.readings.iter().filter(is_meant).collect()
}

/// "40 files (12,300 lines, 85 functions)", or a table of rows beside a total of something else.
fn may_count_other_things(list: &List, tally: &Tally, total: &Total, has_buckets: bool) -> bool {
    let noun = total.noun.as_deref();
    let is_other = |unit: &str| noun.is_none_or(|noun| words::key(noun) != words::key(unit));
    let names_other_unit = match list.form {
        Form::Attached => {
            tally.buckets.iter().all(|bucket| units::noun_in(&bucket.name).is_some_and(is_other))
        }
        _ => tally.unit.as_deref().is_some_and(|unit| unit != "items" && is_other(unit)),
    };
    let is_too_large = tally.buckets.iter().any(|bucket| bucket.count > total.count);
    // The rows of a table may be invoices, but hardly files.
    let units_differ = noun.is_some_and(|noun| match tally.unit.as_deref() {
        Some(unit) if units::is_generic(unit) => units::is_container(noun),
        _ => !units::is_generic(noun),
    });
    // "40 tickets (3 reopened, 2 escalated)" picks out a few, if the real buckets are elsewhere.
    let picks_a_few = list.form == Form::Attached && sum(&tally.buckets) < total.count / 2;
    (names_other_unit && (is_too_large || has_buckets || units_differ))
        || (picks_a_few && has_buckets)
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
    // After "Input", the later counts may be about something else.
    let starts_with_whole = list.form == Form::Outcomes
        && (1..tally.buckets.len()).any(|end| sum(&tally.buckets[..end]) == expected);
    let fits_with_remarks = sum(&tally.buckets).saturating_add(sum(&tally.remarks)) == expected;
    tally.is_doubtful
        || may_overlap_or_omit(&list.label)
        || starts_with_whole
        || fits_with_remarks
        || tally.other_sum == expected
}

fn may_overlap_or_omit(label: &str) -> bool {
    let says_otherwise = regex!(
        r"(?i)(?:\b(?:no|non|not|never|without)|n['’]t)[ -]?(?:overlap|multi)\w*|\btop[ -]level|\w-only\b"
    );
    regex!(
        r"(?i)overlap|\bmulti|more than one|several|\bvari[oa]s\b|várias|mehrere|mehrfach|plusieurs|нескольк|多个|複数|not (?:mutually )?exclusive|\b(?:top|only)\b"
    )
    .is_match(&says_otherwise.replace_all(label, ""))
}
