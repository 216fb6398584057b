//! Shortfalls that only the whole block can settle: input against output, and "N of M".

use regex::regex;

use super::claims::{Claims, Form, List, Source, Total};
use super::counts::{Tally, counts_in, leading_count};
use super::{Bucket, sum, units};

/// The labels of a total that was read from another's brackets: "480 (out of 500)".
pub(super) const OUT_OF: &str = "out of";
pub(super) const EXPECTED: &str = "expected";

/// A count such as "Skipped: 20", which may explain a shortfall elsewhere in the block.
#[derive(Debug, Clone)]
pub(super) struct SetAside {
    bucket: Bucket,
    /// The M, if it was given as "N of M".
    whole: Option<u64>,
}

impl Claims {
    pub(super) fn note_set_aside(&mut self, buckets: Vec<Bucket>, whole: Option<u64>) {
        let of_items = buckets.into_iter().filter(|bucket| {
            units::is_set_aside(&bucket.name)
                && !units::noun_in(&bucket.name).is_some_and(units::is_about_the_run)
        });
        self.set_aside.extend(of_items.map(|bucket| SetAside { bucket, whole }));
    }

    pub(super) fn settle(&mut self) {
        self.join_parts();
        if let Some((input, list)) = self.balance() {
            self.totals[input].source = Source::Input;
            self.lists.push(list);
        }
    }

    /// After "11 − 2 duplicates − 1 unreadable = 8", the total is what remains.
    pub(super) fn take_remainder(&mut self) {
        let subtraction = regex!(r"((?:[0-9][0-9,]*[^0-9=]* [-−–] )+[0-9][^=]*)= (.*)");
        let found = self.remarks.iter().find_map(|remark| {
            let parts = subtraction.captures(&remark.text)?;
            let (terms, (rest, _)) = (counts_in(&parts[1]), leading_count(&parts[2])?);
            let (whole, taken) = terms.split_first()?;
            let left =
                taken.iter().try_fold(whole.value, |left, term| left.checked_sub(term.value));
            (left == Some(rest.value)).then_some((remark.line, whole.value, rest.value))
        });
        let Some((line, whole, rest)) = found else { return };
        self.strays.retain(|(own, _)| *own != line);
        self.lists.retain(|list| list.line != line || list.form == Form::Labelled);
        for total in
            self.totals.iter_mut().filter(|total| total.line == line && total.count == whole)
        {
            total.count = rest;
        }
    }

    fn set_aside_from(&self, whole: u64) -> impl Iterator<Item = Bucket> {
        let of_it =
            self.set_aside.iter().filter(move |aside| aside.whole.unwrap_or(whole) == whole);
        of_it.map(|aside| aside.bucket.clone())
    }

    /// "Converted: 480/500" and "Failed: 20/500" are one grouping.
    fn join_parts(&mut self) {
        let part = |list: &List| match (list.form, list.readings.first()?.buckets.as_slice()) {
            (Form::Part { is_coverage }, [bucket]) => {
                Some((is_coverage, self.totals.get(list.total?)?.count, bucket.clone()))
            }
            _ => None,
        };
        let parts: Vec<_> = self
            .lists
            .iter()
            .enumerate()
            .filter_map(|(at, list)| Some((at, part(list)?)))
            .collect();
        let mut short = parts.iter().filter(|(_, (_, whole, bucket))| bucket.count < *whole);
        let Some((first, (is_coverage, whole, lead))) = short.next() else { return };
        // What was fixed is among what was processed; only what was set aside is not.
        let (joined, others): (Vec<_>, Vec<_>) = short
            .filter(|(_, (covers, of, bucket))| {
                of == whole
                    && !units::is_left_over(&bucket.name)
                    && (!(*is_coverage || *covers) || units::is_set_aside(&bucket.name))
            })
            .map(|(at, (_, _, bucket))| (*at, bucket.clone()))
            .unzip();
        let buckets: Vec<_> =
            [lead.clone()].into_iter().chain(others).chain(self.set_aside_from(*whole)).collect();
        if sum(&buckets) == *whole {
            self.lists[*first].readings = vec![Tally { buckets, ..Tally::default() }];
            joined.into_iter().rev().for_each(|at| drop(self.lists.remove(at)));
        }
    }

    /// The grouping that holds a named total against the input, and the index of that input.
    fn balance(&self) -> Option<(usize, List)> {
        let is_whole_of_part = |index: usize| {
            let mut lists = self.lists.iter();
            lists.any(|list| list.total == Some(index) && matches!(list.form, Form::Part { .. }))
        };
        let totals = || self.totals.iter().enumerate();
        let inputs: Vec<_> = totals()
            .filter(|(index, total)| is_input(total) && !is_whole_of_part(*index))
            .collect();
        let &(index, input) = inputs.first()?;
        let (output, is_certain) = totals()
            .filter(|(_, total)| total.is_named() && !is_input(total))
            .find_map(|(_, total)| Some((total, follows_from(input, total)?)))?;
        let all_inputs = inputs.iter().fold(0u64, |sum, (_, one)| sum.saturating_add(one.count));
        if output.count == input.count || output.count == all_inputs {
            return None;
        }

        let gap = input.count.checked_sub(output.count);
        let readings = || self.lists.iter().flat_map(|list| &list.readings);
        let of_whole_input: Vec<_> =
            readings().filter(|tally| sum(&tally.buckets) == input.count).collect();
        let outcomes = (self.lists.iter())
            .filter(|list| list.form == Form::Outcomes && list.total == Some(index))
            .filter_map(|list| Some(list.readings.last()?.buckets.clone()));
        let shows_gap = of_whole_input.iter().flat_map(|tally| &tally.buckets);
        let set_aside: Vec<_> = self.set_aside_from(input.count).collect();
        let explanation = [set_aside.clone()]
            .into_iter()
            .chain(outcomes)
            .chain(shows_gap.map(|bucket| vec![bucket.clone()]))
            .find(|buckets| Some(sum(buckets)) == gap);
        let may_be_explained = !of_whole_input.is_empty()
            || set_aside.iter().any(|bucket| Some(bucket.count) == gap)
            || gap.is_some_and(|gap| sum(&set_aside) > gap);

        let name = if output.label.is_empty() { "Total" } else { &output.label };
        let mut buckets = vec![Bucket::new(name, output.count)];
        buckets.extend(explanation.unwrap_or(set_aside));
        let is_doubtful = !is_certain || may_be_explained || input.is_rough || inputs.len() > 1;
        let list = List {
            label: "Input".to_owned(),
            line: input.line,
            readings: vec![Tally { buckets, is_doubtful, ..Tally::default() }],
            form: Form::Balance { is_part: input.label == OUT_OF },
            total: Some(index),
        };
        Some((index, list))
    }
}

fn is_input(total: &Total) -> bool {
    let says_so = regex!(r"(?i)^total (?:inputs?\b|(?:\p{L}+ )?(?:in|input|received|expected)$)");
    let is_bucket = regex!(r"(?i)ed in$").is_match(&total.label); // "Opted in: 52"
    (total.source == Source::Input && !is_bucket)
        || (total.is_named() && says_so.is_match(&total.label))
}

/// Whether `output` certainly or only possibly counts the items of `input`; `None` if it does not.
fn follows_from(input: &Total, output: &Total) -> Option<bool> {
    let says_so = regex!(
        r"(?i)\b(?:out|output|processed|handled|reviewed|loaded|migrated|converted|written)\b"
    )
    .is_match(&output.label);
    let unit = |total: &Total| total.noun.clone().filter(|noun| !units::is_generic(noun));
    let is_certain = match (unit(input), unit(output)) {
        (Some(one), Some(other)) => units::is_same(&one, &other).then_some(says_so)?,
        (None, Some(_)) => (says_so || input.label == EXPECTED).then_some(input.label == OUT_OF)?,
        (Some(_), None) if output.count > input.count => return None,
        (Some(noun), None) => says_so && !units::is_container(&noun),
        // More out than in may be three sources that gave 340 items.
        (None, None) => says_so && output.count < input.count,
    };
    Some(is_certain && !input.label.to_lowercase().contains(EXPECTED))
}
