//! Holding a block against the items that it is about.

use std::ops::Range;

use regex::regex;

use super::choose::{self, Extent};
use super::claims::{Claims, Form, List};
use super::outline::Entry;
use super::quoted::Quoted;
use super::recount::{Fit, fit};
use super::{Fault, FaultKind, Grouping, Outcome, amounts, identity};
use crate::listing::{Listing, id_key, label_columns};
use crate::markdown::{Content, Document};
use crate::words::{count, find_word, number};

#[derive(Default)]
pub(super) struct Audit {
    pub faults: Vec<Fault>,
    pub notes: Vec<String>,
    /// Why the items could not be recounted.
    pub obstacle: Option<String>,
    pub has_checked_samples: bool,
    /// Each item's bucket in the first grouping.
    pub labels: Vec<String>,
}

pub(super) struct Subject<'a> {
    pub document: &'a Document,
    pub blocks: &'a [Range<usize>],
    pub listing: &'a Listing,
    pub quoted: &'a [Quoted],
    pub entries: &'a [Entry],
    pub claims: &'a Claims,
    pub total: u64,
    pub noun: Option<&'a str>,
    /// The words before the total.
    pub label: &'a str,
}

/// A grouping that the items bear out adds up, whatever its form has left in doubt.
pub(super) fn audit(subject: &Subject, groupings: &mut [(&List, Grouping)]) -> Audit {
    let &Subject { listing, quoted, claims, .. } = subject;
    let (words, mut audit) = (own_words(subject), Audit::default());
    let extent = choose::extent(listing, claims, subject.total, subject.noun, &words);
    let is_by_label = |list: &List| {
        !matches!(list.form, Form::Balance { .. })
            && (!matches!(list.form, Form::Part { .. }) || list.readings[0].buckets.len() > 1)
    };
    let fits: Vec<_> = groupings
        .iter()
        .map(|(list, one)| {
            is_by_label(list).then(|| fit(listing, &one.label, &one.buckets)).flatten()
        })
        .collect();
    let fitting: Vec<_> = fits.iter().flatten().collect();
    audit.labels = fitting.first().map(|fit| labels_by(fit, listing)).unwrap_or_default();
    let mislabelled = identity::mislabelled_samples(quoted, listing, &fitting);
    let expected = match extent {
        Extent::Whole(expected) | Extent::Differs(expected) => expected,
        Extent::Partial(why) => {
            audit.faults = [identity::repeated_ids(listing, 0, "", &words), mislabelled].concat();
            return Audit { obstacle: Some(why), ..audit };
        }
    };
    audit.faults =
        identity::repeated_ids(listing, expected, subject.noun.unwrap_or(subject.label), &words);
    if extent == Extent::Differs(expected) {
        audit.faults.push(wrong_count(listing, expected));
    }
    let is_elsewhere = |id: &str| {
        // The items may have a file and its line in two columns.
        let has_lines = listing.items.iter().take(5).any(|item| listing.id_of(item).contains(':'));
        let id = if has_lines { id.into() } else { regex!(r":[0-9]+$").replace(id, "") };
        let text = &subject.document.text.content;
        let mut outside = std::iter::once(0)
            .chain(subject.blocks.iter().map(|block| block.end))
            .zip(subject.blocks.iter().map(|block| block.start).chain([text.len()]));
        outside.any(|(from, to)| {
            find_word(&text[from..to.max(from)].to_lowercase(), &id_key(&id)).is_some()
        })
    };
    let unknown = identity::unknown_samples(quoted, listing, is_elsewhere);
    audit.has_checked_samples =
        !quoted.is_empty() && (quoted.iter().all(|one| one.item.is_some()) || !unknown.is_empty());
    let (mut recounted, mut skipped) = (0, Vec::new());
    for ((list, grouping), fit) in
        groupings.iter_mut().zip(&fits).filter(|((list, _), _)| is_by_label(list))
    {
        let size = listing.items.len() as u64;
        let is_of_more =
            grouping.outcome == Outcome::AddsUp && grouping.sum != expected && grouping.sum != size;
        let Some(fit) =
            fit.as_ref().filter(|fit| !is_of_more && (fit.differing().is_empty() || fit.is_firm()))
        else {
            skipped.extend(
                (list.form != Form::Outcomes || fit.is_some())
                    .then(|| grouping.label.clone())
                    .filter(|_| !is_of_more),
            );
            continue;
        };
        let differences = fit.differences(grouping.outcome == Outcome::Off);
        if differences.is_empty() {
            recounted += 1;
            if fit.covers_all()
                && (grouping.outcome == Outcome::Unclear
                    || (grouping.outcome == Outcome::Off
                        && grouping.sum > expected
                        && grouping.expected == Some(expected)))
            {
                grouping.outcome = Outcome::AddsUp;
            }
        } else if grouping.outcome != Outcome::Unclear
            || (fit.covers_all() && !list.readings[0].is_doubtful && list.readings.len() == 1)
        {
            let listed = differences.join("; ");
            audit.notes.push(format!("Counting the items again gives {listed}."));
            audit.faults.push(Fault::new(
                FaultKind::Grouping,
                format!("The counts don't match the items: a recount gives {listed}"),
                lines_in_question(fit, listing),
            ));
        }
    }
    audit.faults.extend(unknown.into_iter().chain(mislabelled).chain(amounts::wrong_sums(
        subject.entries,
        claims,
        listing,
    )));
    // "6 (of a class of 8; 2 were absent)" is a remark, since the real buckets are elsewhere.
    for ((list, grouping), fit) in groupings.iter_mut().zip(&fits) {
        if recounted > 0
            && fit.is_none()
            && list.form == Form::Attached
            && grouping.outcome == Outcome::Off
            && extent == Extent::Whole(subject.total)
        {
            grouping.outcome = Outcome::Unclear;
        }
    }
    let has_unread_counts = || {
        let parts = claims.strays.iter().filter(|(_, bucket)| bucket.count < expected);
        parts.count() > 1 && !label_columns(listing).is_empty()
    };
    match &skipped[..] {
        [] if recounted == 0 && audit.faults.is_empty() && has_unread_counts() => {
            audit.obstacle =
                Some("its counts could not be matched with the items' labels".to_owned());
        }
        [] => {}
        _ if recounted == 0 => {
            audit.obstacle = Some(format!(
                "the labels on its {} do not match the categories that it counts",
                count(listing.items.len(), "item")
            ))
        }
        labels => audit.notes.extend(
            labels
                .iter()
                .map(|label| format!("The counts under “{label}” could not be recounted.")),
        ),
    }
    audit
}

fn wrong_count(listing: &Listing, expected: u64) -> Fault {
    let place = listing.path.as_ref().map_or("the artifact".to_owned(), |path| {
        path.rsplit('/').next().unwrap_or(path).to_owned()
    });
    let (missing, around) =
        gap_in(listing).filter(|_| (listing.items.len() as u64) < expected).unzip();
    let hint = missing.map(|id| format!(", and {id} is missing")).unwrap_or_default();
    let message = format!(
        "The total is {}, but {place} lists {}{hint}",
        number(expected),
        count(listing.items.len(), "item")
    );
    Fault {
        gap: Some(expected as i64 - listing.items.len() as i64),
        ..Fault::new(FaultKind::Total, message, around.unwrap_or_default())
    }
}

/// The one ID that a run of consecutive ones skips, and the lines of its neighbours.
fn gap_in(listing: &Listing) -> Option<(String, Vec<u32>)> {
    let split = |id: &str| {
        let prefix = id.trim_end_matches(|c: char| c.is_ascii_digit());
        Some((id[prefix.len()..].parse::<u64>().ok()?, prefix.to_owned(), id.len() - prefix.len()))
    };
    let mut ids = listing
        .items
        .iter()
        .map(|item| Some((split(listing.id_of(item))?, item.line)))
        .collect::<Option<Vec<_>>>()?;
    ids.sort();
    let mut jumps =
        ids.windows(2).filter(|pair| pair[1].0.0 != pair[0].0.0 + 1 || pair[1].0.1 != pair[0].0.1);
    let [((before, prefix, width), first), ((after, ..), second)] =
        jumps.next().filter(|_| jumps.next().is_none())?
    else {
        return None;
    };
    (*after == before + 2)
        .then(|| (format!("{prefix}{:0width$}", before + 1), vec![*first, *second]))
}

/// The items in no bucket, and those in a bucket that has more than the block says.
fn lines_in_question(fit: &Fit, listing: &Listing) -> Vec<u32> {
    const MOST: usize = 500;
    let surplus = fit.overfull();
    let items = listing.items.iter().zip(&fit.sorted.buckets);
    items
        .filter(|(_, own)| own.is_empty() || own.iter().any(|place| surplus.contains(place)))
        .map(|(item, _)| item.line)
        .take(MOST)
        .collect()
}

fn labels_by(fit: &Fit, listing: &Listing) -> Vec<String> {
    let names = fit.names();
    let label = |(item, own): (&crate::listing::Listed, &Vec<usize>)| match (
        &own[..],
        listing.columns[fit.column].holds,
    ) {
        ([], crate::listing::Holds::Words) => String::new(),
        ([], _) => item.cell(fit.column).to_owned(),
        (own, _) => Vec::from_iter(own.iter().map(|place| names[*place].as_str())).join(", "),
    };
    listing.items.iter().zip(&fit.sorted.buckets).map(label).collect()
}

/// Its headings, paragraphs and block, which say what the listing is.
fn own_words(subject: &Subject) -> String {
    const MOST_BLOCKS: usize = 60;
    let lines = subject
        .listing
        .items
        .iter()
        .take(2000)
        .map(|item| item.line)
        .collect::<std::collections::HashSet<_>>();
    let is_own = |block: &&crate::markdown::Block| {
        matches!(block.content, Content::Paragraph { .. } | Content::Heading { .. })
            && (subject.listing.path.is_some() || !lines.contains(&block.line))
            && !subject.blocks.iter().any(|span| span.contains(&block.span.start))
    };
    let outside = subject
        .document
        .blocks
        .iter()
        .filter(is_own)
        .take(MOST_BLOCKS)
        .map(|block| super::spelling::normalised(&block.text()));
    let remarks = subject
        .claims
        .remarks
        .iter()
        .filter(|remark| !remark.is_about_samples)
        .map(|remark| remark.text.clone());
    Vec::from_iter(outside.chain(remarks)).join("\n")
}
