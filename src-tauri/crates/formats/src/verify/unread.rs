//! Whether a block lacks a part, or only writes it in a way that Baton cannot read.

use std::collections::HashSet;

use regex::regex;

use super::claims::{Claims, Form};
use super::counts::counts_in;
use super::locate::has_own_name;
use super::outline::{label_and_value, split_outside};
use super::spelling::normalised;
use super::statements::mentions_samples;
use super::verdict::Written;
use crate::listing::labels::Names;
use crate::words::find_word;

/// It has several counts, and neither the method's name nor any of its words.
pub(super) fn may_have_total(written: &Written, claims: &Claims) -> bool {
    let remarks = claims.remarks.iter().filter(|remark| !remark.is_about_samples);
    let counts: usize = remarks.map(|remark| counts_in(&remark.text).len()).sum();
    let name = &written.document.visible[written.place.span.start..written.place.body_start];
    !claims.has_placeholder
        && claims.lists.iter().all(|list| list.form != Form::Labelled || !has_own_name(name))
        && counts >= if has_own_name(name) { 3 } else { 1 }
}

/// How many samples it seems to give. Mere words may be names only where `has_items`.
pub(super) fn samples_given(written: &Written, claims: &Claims, has_items: bool) -> usize {
    let remarks = claims.remarks.iter().filter(|remark| remark.is_about_samples);
    let mut parts = Vec::from_iter(remarks.flat_map(|remark| {
        split_outside(label_and_value(&remark.text).1, regex!(r"[,;·|] | (?:and|und|y|et|e|и) "))
    }));
    parts.retain(|part| part.split('(').next().is_some_and(|own| own.split(' ').count() <= 7));
    parts.sort_unstable();
    parts.dedup();
    let is_unread = |part: &&&str| {
        let own = part.split(['(', ':']).next().unwrap_or(part).trim().to_lowercase();
        own.contains(|c: char| c.is_ascii_digit() || "/`“„«「".contains(c))
            && own.split(' ').count() <= 3
            && !regex!(r"^[0-9]+ \p{Ll}").is_match(&own)
            && !claims.samples.iter().any(|sample| own.contains(&sample.id.to_lowercase()))
    };
    let are_names = has_items && claims.samples.iter().all(|sample| !sample.is_exact);
    let by_form = if are_names {
        parts.len()
    } else {
        claims.samples.len() + parts.iter().filter(is_unread).count()
    };
    by_form.max(taken_from_the_body(written, claims)).max(by_their_numbers(claims))
}

/// As in "I went back to chapters 1, 3 and 5".
fn by_their_numbers(claims: &Claims) -> usize {
    let run = regex!(r"#?[0-9]+(?:, #?[0-9]+)+,? (?:and|und|y|et|e|и) #?[0-9]+");
    let in_remark = |text: &str| {
        let bare = regex!(r" ?\([^()]*\)").replace_all(text, "");
        let numbers =
            run.find(&bare).into_iter().flat_map(|run| regex!("[0-9]+").find_iter(run.as_str()));
        numbers.map(|number| number.as_str()).collect::<HashSet<_>>().len()
    };
    let remarks = claims.remarks.iter().filter(|remark| remark.is_about_samples);
    remarks.map(|remark| in_remark(&remark.text)).max().unwrap_or(0)
}

/// The entries of its lists that begin or end with a word of the artifact's, other than a label.
fn taken_from_the_body(written: &Written, claims: &Claims) -> usize {
    const MOST_SEARCHED: usize = 200_000;
    let (text, span) = (&written.document.text.content, &written.place.span);
    let body = text[..text.floor_char_boundary(span.start.min(MOST_SEARCHED))].to_lowercase();
    let listed = claims.lists.iter().flat_map(|list| &list.readings[0].buckets);
    let buckets = listed.chain(claims.strays.iter().map(|(_, bucket)| bucket));
    let labels = Names::of(buckets.map(|bucket| bucket.name.as_str()));
    let is_item = |word: &&str| {
        word.len() > 1 && labels.strictly(word).is_none() && find_word(&body, word).is_some()
    };
    let in_line = |line: &str| {
        let line = normalised(line).to_lowercase();
        let entries = regex!(r"[,;:·|/]| and ").split(&line).filter_map(|entry| {
            let words = entry
                .split([' ', '(', ')', '→'])
                .map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
            let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
            let ends = [*words.first()?, *words.last()?];
            ends.into_iter().find(is_item).filter(|_| words.len() <= 4).map(str::to_owned)
        });
        entries.collect::<HashSet<_>>().len()
    };
    let lines = text[span.clone()].lines().take(100);
    lines.filter(|line| mentions_samples(line)).map(in_line).max().unwrap_or(0)
}
