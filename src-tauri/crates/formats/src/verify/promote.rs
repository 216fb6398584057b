//! What the items show about a block's words: which counts are buckets, and which number is the total.

use regex::regex;

use super::amounts::column_summed_by;
use super::claims::{Claims, Form, Source, Total};
use super::counts::{Tally, counts_in};
use super::groupings::{check, main_total};
use super::outline::{label_and_value, outside_brackets};
use super::recount::fit;
use super::{Bucket, Outcome, sum, vocabulary};
use crate::listing::Listing;
use crate::listing::labels::{Names, names_head};

impl Claims {
    /// "Total points" is a column's sum, and counts that are named like the items' labels are a grouping.
    pub(super) fn learn_from(&mut self, listing: &Listing) {
        let size = listing.items.len() as u64;
        for total in self.totals.iter_mut().filter(|total| total.count != size) {
            // A car may be a "total loss".
            let is_a_label = total.label.contains(' ')
                && listing
                    .items
                    .iter()
                    .take(200)
                    .flat_map(|item| &item.cells)
                    .any(|cell| cell.eq_ignore_ascii_case(&total.label));
            if is_a_label || column_summed_by(&total.label, listing).is_some() {
                total.source = Source::Context;
            }
        }
        self.lists.retain(|list| {
            list.form != Form::Attached
                || list.total.is_none_or(|at| self.totals[at].source != Source::Context)
        });
        let is_near = |buckets: &[Bucket]| sum(buckets).abs_diff(size) <= (size / 3).max(2);
        let main = main_total(self).cloned();
        for at in 0..self.lists.len() {
            let list = &self.lists[at];
            let is_ignored = check(list, self, main.as_ref()).is_none()
                && !vocabulary::names_context(&list.label);
            let buckets = &list.readings[0].buckets;
            if is_ignored
                && buckets.len() > 1
                && is_near(buckets)
                && fit(listing, &list.label, buckets).is_some_and(|fit| {
                    buckets.iter().all(|bucket| bucket.count == 0 || fit.count_of(bucket) > 0)
                })
            {
                self.lists[at].form = Form::Labelled;
            }
        }
        while let Some((line, buckets)) = self.stray_grouping(listing).filter(|(_, buckets)| {
            is_near(buckets)
                || (buckets.len() > 2
                    && main.as_ref().is_none_or(|total| {
                        sum(buckets).abs_diff(total.count) <= (total.count / 10).max(2)
                    }))
        }) {
            self.strays
                .retain(|(_, stray)| !buckets.contains(stray) && stray.count != sum(&buckets));
            let is_known = |list: &super::claims::List| {
                let own = &list.readings[0].buckets;
                let names = Names::of(own.iter().map(|bucket| bucket.name.as_str()));
                check(list, self, main.as_ref()).is_some_and(|one| one.outcome != Outcome::Unclear)
                    && buckets.iter().all(|bucket| names.loosely(&bucket.name).is_some())
            };
            let is_new = !self.lists.iter().any(is_known);
            self.demote_totals_among(&buckets);
            if is_new {
                self.lists.retain(|list| {
                    list.form == Form::Labelled
                        || !list.readings[0].buckets.iter().any(|own| {
                            own.count > 0
                                && buckets.iter().any(|bucket| bucket.name.contains(&own.name))
                        })
                });
                self.add_list(
                    "",
                    line,
                    vec![Tally { buckets: named_as_listed(buckets, listing), ..Tally::default() }],
                    Form::Labelled,
                );
            }
        }
        self.lift_totals_out_of_lists(listing);
        self.drop_remarks_from_lists(listing);
        self.keep_columns_of_items(size);
        self.guess_total(size);
        self.group_what_adds_up();
    }

    /// In "processed 8, matched 5, late 3", the first is no item's label, and as large as all the others.
    fn lift_totals_out_of_lists(&mut self, listing: &Listing) {
        for list in self.lists.iter_mut().filter(|list| list.readings.len() == 1) {
            let buckets = &mut list.readings[0].buckets;
            let is_whole = |at: &usize| {
                let one = &buckets[*at];
                (one.count * 2 == sum(buckets) || one.count == listing.items.len() as u64)
                    && fit(listing, &list.label, buckets)
                        .is_some_and(|fit| fit.count_of(one) == 0 && fit.covers_all())
            };
            let ends = [0, buckets.len().saturating_sub(1)];
            if let Some(at) = ends.into_iter().filter(|_| buckets.len() > 2).find(is_whole) {
                let Bucket { name, count, .. } = buckets.remove(at);
                let source = Source::SumOfList;
                let line = list.line;
                self.totals.push(Total {
                    label: name,
                    line,
                    count,
                    is_rough: false,
                    noun: None,
                    source,
                });
            }
        }
    }

    /// A clause after buckets that account for every item is a remark on them.
    fn drop_remarks_from_lists(&mut self, listing: &Listing) {
        for list in self.lists.iter_mut().filter(|list| list.readings.len() == 1) {
            let buckets = &mut list.readings[0].buckets;
            let is_clause = |bucket: &Bucket| bucket.name.split(' ').count() > 2;
            let whole = (2..buckets.len()).find(|end| {
                buckets[*end..].iter().all(is_clause)
                    && sum(&buckets[..*end]) == listing.items.len() as u64
                    && fit(listing, &list.label, &buckets[..*end])
                        .is_some_and(|fit| fit.covers_all())
            });
            buckets.truncate(whole.unwrap_or(buckets.len()));
        }
    }

    /// Of columns such as GB and Buckets, the one that counts items is about as large as the listing.
    fn keep_columns_of_items(&mut self, size: u64) {
        for list in self.lists.iter_mut().filter(|list| list.form == Form::Labelled) {
            let is_near = |tally: &Tally| sum(&tally.buckets).abs_diff(size) <= 2;
            let is_far = |tally: &Tally| sum(&tally.buckets) > size * 2;
            let has_both = list.readings.iter().any(is_near) && list.readings.iter().any(is_far);
            if !has_both {
                continue;
            }
            list.readings.retain(|tally| !is_far(tally));
            let own =
                |total: &&mut Total| total.source == Source::SumOfList && total.line == list.line;
            for total in self.totals.iter_mut().filter(own) {
                total.count = list.readings[0].stated_sum.unwrap_or(total.count);
            }
        }
    }

    /// Counts that make up the total are a grouping, even if no label is named like them. The
    /// block is then not taken for recounted.
    fn group_what_adds_up(&mut self) {
        let main = main_total(self).cloned();
        let is_grouped = self.lists.iter().any(|list| {
            !matches!(list.form, Form::Part { .. } | Form::Balance { .. })
                && check(list, self, main.as_ref()).is_some()
        });
        let Some(total) = main.map(|total| total.count).filter(|_| !is_grouped) else { return };
        let parts: Vec<_> =
            self.strays.iter().filter(|(_, bucket)| bucket.count < total).cloned().collect();
        let buckets: Vec<_> = parts.iter().map(|(_, bucket)| bucket.clone()).collect();
        if buckets.len() > 1 && sum(&buckets) == total {
            self.add_list("", parts[0].0, vec![Tally { buckets, ..Tally::default() }], Form::Loose);
        }
    }

    /// "6 of 84" leaves none undone, if those six are listed and were all that was asked for.
    pub(super) fn narrow_to_subset(&mut self, size: u64) {
        let is_the_part = |list: &mut super::claims::List| {
            matches!(list.form, Form::Part { .. } | Form::Balance { is_part: true })
                && matches!(&list.readings[0].buckets[..], [done] if done.count == size)
        };
        for part in Vec::from_iter(self.lists.extract_if(.., is_the_part)) {
            if let Some(total) = part.total.and_then(|at| self.totals.get_mut(at)) {
                total.count = size;
            }
        }
    }

    /// The stray counts that one column's labels are named after, if they name all of those.
    fn stray_grouping(&self, listing: &Listing) -> Option<(u32, Vec<Bucket>)> {
        let size = listing.items.len() as u64;
        let is_total = |bucket: &Bucket| {
            bucket.count >= size
                && self.strays.len() > 1
                && self
                    .totals
                    .iter()
                    .any(|total| total.count == bucket.count && total.source < Source::Mentioned)
        };
        let mut strays: Vec<_> =
            self.strays.iter().filter(|(_, bucket)| !is_total(bucket)).take(40).collect();
        if let [(_, first), rest @ ..] = &strays[..]
            && rest.len() > 1
            && rest.iter().map(|(_, bucket)| bucket.count).sum::<u64>() == first.count
            && fit(listing, "", &Vec::from_iter(strays.iter().map(|(_, bucket)| bucket.clone())))
                .is_none_or(|fit| fit.count_of(first) == 0)
        {
            strays.remove(0);
        }
        let buckets: Vec<_> = strays.iter().map(|(_, bucket)| bucket.clone()).collect();
        let found =
            fit(listing, "", &buckets).filter(|fit| !fit.sorted.is_weak || fit.covers_all())?;
        let mut named: Vec<_> =
            strays.into_iter().filter(|(_, bucket)| found.count_of(bucket) > 0).collect();
        named.dedup_by(|one, other| one.1.name == other.1.name);
        let own: Vec<_> = named.iter().map(|(_, bucket)| bucket.clone()).collect();
        // A bucket whose only item has gone, or has another label now, stands on the same lines.
        let lines = named.first()?.0..=named.last()?.0 + 1;
        let gap = main_total(self).map_or(0, |total| total.count.saturating_sub(sum(&own)));
        let beside = self.strays.iter().filter(|(line, bucket)| {
            lines.contains(line) && bucket.count <= gap && !own.contains(bucket)
        });
        let beside: Vec<_> = beside.map(|(_, bucket)| bucket.clone()).collect();
        let completing = match beside.iter().find(|bucket| bucket.count == gap) {
            _ if gap == 0 => Vec::new(),
            Some(one) => vec![one.clone()],
            None if sum(&beside) == gap => beside,
            None => Vec::new(),
        };
        let is_whole = found.covers_all()
            || !completing.is_empty()
            || sum(&own) >= size
            || (own.len() > 2 && found.lacks_one_bucket());
        (is_whole && (own.len() > 1 || sum(&own) + gap >= size))
            .then(|| (named[0].0, [own, completing].concat()))
    }

    fn demote_totals_among(&mut self, buckets: &[Bucket]) {
        let names = Names::of(buckets.iter().map(|bucket| bucket.name.as_str()));
        for total in self
            .totals
            .iter_mut()
            .filter(|total| total.source == Source::Mentioned && buckets.len() > 1)
        {
            let is_named = total.label.is_empty() || names.loosely(&total.label).is_some();
            if is_named && buckets.iter().any(|bucket| bucket.count == total.count) {
                total.source = Source::Context;
            }
        }
    }

    /// Whether a number that was merely mentioned is one of several counts after a larger one.
    pub(super) fn is_only_a_part(&self, total: &Total) -> bool {
        let [(_, first), rest @ ..] = &self.strays[..] else { return false };
        total.source == Source::Mentioned
            && self.lists.iter().all(|list| list.readings[0].buckets.len() < 2)
            && rest.iter().all(|(_, bucket)| bucket.count < first.count)
            && rest.iter().any(|(_, bucket)| bucket.count == total.count)
    }

    /// A block that begins with a number alone, before counts that make it up, has that total. So has
    /// one whose counts stand on a line each, and miss it narrowly.
    pub(super) fn take_bare_total(&mut self) {
        let [(line, first), rest @ ..] = &self.strays[..] else { return };
        let is_list = rest.len() > 2
            && rest[0].0 > *line
            && rest.windows(2).all(|two| two[1].0 == two[0].0 + 1);
        let rest = Vec::from_iter(rest.iter().map(|(_, bucket)| bucket.clone()));
        let is_narrowly_off =
            is_list && (1..=first.count / 10).contains(&sum(&rest).abs_diff(first.count));
        let mut sums = self.lists.iter().map(|list| sum(&list.readings[0].buckets));
        let is_met =
            rest.len() > 1 && sum(&rest) == first.count || sums.any(|sum| sum == first.count);
        if is_met || is_narrowly_off {
            let (label, line, count) = (String::new(), *line, first.count);
            self.demote_totals_among(&rest);
            self.totals.push(Total {
                label,
                line,
                count,
                is_rough: false,
                noun: None,
                source: Source::Guessed,
            });
            self.strays.remove(0);
            if !is_met {
                self.add_list(
                    "",
                    self.strays[0].0,
                    vec![Tally { buckets: rest, ..Tally::default() }],
                    Form::Labelled,
                );
            }
            self.group_what_adds_up();
        }
    }

    /// Where no word says so, the total is the number that the buckets or the items make, or else the first.
    pub(super) fn guess_total(&mut self, size: u64) {
        if main_total(self).is_some_and(|total| total.source != Source::Mentioned) {
            return;
        }
        let sums: Vec<_> = self
            .lists
            .iter()
            .filter(|list| list.readings[0].buckets.len() > 1)
            .map(|list| sum(&list.readings[0].buckets))
            .collect();
        let remarks = self.remarks.iter().filter(|remark| {
            !remark.is_about_samples && !vocabulary::names_context(label_and_value(&remark.text).0)
        });
        let counts: Vec<_> = remarks
            .flat_map(|remark| {
                // As in "Totals (12 dishes): …".
                let is_in_label = regex!(r"^[^0-9:(]*\([0-9]+ [^()0-9]*\):").is_match(&remark.text);
                let text =
                    if is_in_label { remark.text.clone() } else { outside_brackets(&remark.text) };
                counts_in(&text).into_iter().map(|count| (remark.line, count))
            })
            .collect();
        let is_bucket = |value: u64| {
            self.lists.iter().flat_map(|list| &list.readings[0].buckets).any(|bucket| {
                bucket.count == value && bucket.count != sum(&self.lists[0].readings[0].buckets)
            })
        };
        let first = counts.first().filter(|(_, count)| {
            !is_bucket(count.value) && count.value.abs_diff(size) <= (size / 3).max(2)
        });
        let fitting =
            counts.iter().find(|(_, count)| sums.contains(&count.value) || count.value == size);
        // As in "Read: 8. Merged away: 2. Written: 6."
        let is_explained = |first: u64| {
            let is_stated = |value: u64| {
                let is_in_a_list = |line: u32| self.lists.iter().any(|list| list.line == line);
                counts.iter().any(|(line, count)| count.value == value && !is_in_a_list(*line))
            };
            sums.contains(&size) && first > size && is_stated(size) && is_stated(first - size)
        };
        let remaining = first
            .filter(|(_, first)| is_explained(first.value))
            .and_then(|_| counts.iter().find(|(_, count)| count.value == size));
        let Some((line, count)) = remaining.or(first).or(fitting) else { return };
        let known = self
            .totals
            .iter()
            .position(|total| total.count == count.value && total.source != Source::Context);
        match known {
            Some(at) => self.totals[at].source = Source::Guessed,
            None => self.totals.push(Total {
                label: String::new(),
                line: *line,
                count: count.value,
                is_rough: count.is_rough,
                noun: None,
                source: Source::Guessed,
            }),
        }
    }
}

/// A bucket that was read from a sentence takes the items' own word for it.
fn named_as_listed(mut buckets: Vec<Bucket>, listing: &Listing) -> Vec<Bucket> {
    let Some(found) = fit(listing, "", &buckets) else { return buckets };
    for (place, bucket) in buckets.iter_mut().enumerate() {
        let item = found.sorted.buckets.iter().position(|own| own == &[place]);
        let label = item.map_or("", |at| listing.items[at].cell(found.column));
        if label.len() < bucket.name.len() && names_head(&bucket.name, label) {
            label.clone_into(&mut bucket.name);
        }
    }
    buckets
}
