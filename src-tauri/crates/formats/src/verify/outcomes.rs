//! "Input", and which of the counts after it say what became of that input.

use regex::regex;

use super::claims::{Claims, Form, Source};
use super::counts::{Tally, leading_count};
use super::outline::label_and_value;
use super::statements::{Statement, counted_run};
use super::{sum, units};

impl Claims {
    pub(super) fn input(&mut self, statement: &Statement, following: &[Statement]) -> usize {
        let (label, value) = label_and_value(statement.text);
        let (index, lists) = (self.totals.len(), self.lists.len());
        self.total(statement, Source::Input);
        let Some(input) = self.totals.get_mut(index).filter(|_| self.lists.len() == lists) else {
            return 0;
        };
        let taken = counted_run(following);
        let mut same_line = regex!(r"(?:[,;]| →| ->) (.*)")
            .captures(value)
            .map_or("", |found| found.get(1).map_or("", |rest| rest.as_str()));

        // In "3 files, 500 rows" the outcomes may be those of the files or of the rows.
        let contents = regex!(r"(?:, |\(|with )([0-9][0-9, ]* \p{L}+s)(?: in all| total)?\)?$")
            .captures(value)
            .and_then(|found| leading_count(found.get(1)?.as_str()))
            .filter(|(_, rest)| !units::is_set_aside(rest));
        if let Some((count, rest)) = contents
            && input.noun.as_deref().is_some_and(units::is_container)
        {
            same_line = "";
            let below: Vec<_> =
                taken.iter().flat_map(|next| Tally::of_list(next.text).buckets).collect();
            if sum(&below) != input.count {
                (input.count, input.is_rough) = (count.value, count.is_rough);
                input.noun = units::noun_at(rest);
            }
        }

        let mut outcomes = Outcomes::new(input.count, input.noun.clone());
        outcomes.add(Tally::of_list(same_line), None);
        // Calling items unaccounted for does not account for them.
        for next in taken.iter().filter(|next| !regex!(r"(?i)unaccounted").is_match(next.text)) {
            let mut tally = Tally::of_list(next.text);
            if tally.buckets.len() < 2 || tally.is_doubtful {
                tally = Tally::default();
                tally.add_item(next.text);
            }
            let counted = leading_count(label_and_value(next.text).1);
            outcomes.add(tally, counted.and_then(|(_, rest)| units::noun_at(rest)));
        }
        self.note_set_aside(outcomes.certain.buckets.clone(), None);
        let label = if label.is_empty() { "Input" } else { label };
        self.add_list(label, statement.entry.line, outcomes.readings(), Form::Outcomes);
        taken.len()
    }
}

struct Outcomes {
    input: u64,
    noun: Option<String>,
    all: Tally,
    /// Without counts such as "Retries: 5", which may be items or something else.
    certain: Tally,
}

impl Outcomes {
    fn new(input: u64, noun: Option<String>) -> Self {
        let is_doubtful = noun.as_deref().is_some_and(units::is_container);
        let all = Tally { is_doubtful, ..Tally::default() };
        Self { input, noun, all, certain: Tally::default() }
    }

    /// `counted` is the noun after the number, as in "Extracted: 340 clauses".
    fn add(&mut self, tally: Tally, counted: Option<String>) {
        self.all.is_doubtful |= tally.is_doubtful;
        self.all.stated_sum = tally.stated_sum.or(self.all.stated_sum);
        self.all.other_sum = self.all.other_sum.saturating_add(tally.other_sum);
        for bucket in tally.buckets.into_iter().chain(tally.remarks) {
            let noun = counted.as_deref().or(units::noun_in(&bucket.name));
            let other = noun.filter(|noun| match &self.noun {
                Some(own) => !units::is_same(own, noun),
                None => !units::is_generic(noun),
            });
            if other.is_some_and(units::is_about_the_run) {
                self.all.other_sum = self.all.other_sum.saturating_sub(bucket.count);
                continue;
            }
            if other.is_none() || units::is_set_aside(other.unwrap_or_default()) {
                self.certain.buckets.push(bucket.clone());
            } else {
                // Twelve PDFs in and 340 clauses out is no miscount.
                self.all.is_doubtful |=
                    bucket.count > self.input || (counted.is_some() && self.noun.is_some());
            }
            self.all.buckets.push(bucket);
        }
    }

    fn readings(self) -> Vec<Tally> {
        let differ = self.certain.buckets.len() < self.all.buckets.len();
        [self.all].into_iter().chain(differ.then_some(self.certain)).collect()
    }
}
