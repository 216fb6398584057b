//! What became of an earlier pass's items in a later one's listing.

mod items;
mod missing;
mod moves;

use std::collections::{BTreeMap, HashSet};

use regex::regex;
use serde::{Deserialize, Serialize};
use specta::Type;

pub use items::Items;
use missing::add_missing;
use moves::{misquotes, moves};

use super::Listed;
use crate::words::find_word;

/// An earlier pass's artifact.
pub struct Earlier<'a> {
    pub items: &'a Items,
    /// The artifact or its stage-plan names it, or its pass.
    pub is_named: bool,
    /// The apply-logs, other listings and words that have come since, up to the end of this pass.
    pub since: Vec<&'a Items>,
}

/// What the pass was asked to do.
pub struct Brief<'a> {
    /// Its title, scope and goal.
    pub scope: &'a str,
    /// Its stage-plan and whatever else may explain a change, in lower case.
    pub words: &'a str,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename = "ItemFlow")]
#[non_exhaustive]
pub struct Flow {
    /// The artifacts that the items came from.
    pub sources: Vec<String>,
    pub taken_in: u32,
    pub listed: u32,
    pub groups: Vec<Group>,
}

/// The items that fared alike.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename = "FlowGroup")]
#[non_exhaustive]
pub struct Group {
    pub fate: Fate,
    pub from: Option<String>,
    pub to: Option<String>,
    /// Nothing accounts for it.
    pub is_fault: bool,
    pub count: u32,
    /// The first 500.
    pub items: Vec<Followed>,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, Type,
)]
#[serde(rename = "FlowFate", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fate {
    Kept,
    Moved,
    /// An apply-log gives it the label `from`, which it has not got.
    NotAsLogged,
    /// This apply-log says that it had the label `to`, but it had `from`.
    Misquoted,
    Added,
    Dropped,
    /// The pass was only about others.
    OutOfScope,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename = "FlowItem")]
#[non_exhaustive]
pub struct Followed {
    pub id: String,
    pub path: String,
    pub line: u32,
}

/// `earlier` has the latest first. `None` if none of them has these items.
pub fn follow(target: &Items, earlier: &[Earlier], brief: &Brief) -> Option<Flow> {
    let shares = |one: &&Earlier| {
        let shared = target.shared_with(one.items);
        shared >= target.len().clamp(1, 3)
            && shared * 2 >= target.len().min(one.items.len())
            && (one.is_named || target.has_same_names_as(one.items))
    };
    let related: Vec<_> = earlier.iter().filter(shares).collect();
    let sources = sources_among(target, &related);
    let mut groups = Groups::default();
    let is_known = |id: &str| {
        earlier.iter().any(|one| {
            one.items.by_id.contains_key(id) || find_word(&one.items.prose, id).is_some()
        })
    };
    let strangers: Vec<_> = target
        .ids()
        .filter(|(id, _)| !sources.iter().any(|one| one.items.by_id.contains_key(id)))
        .collect();
    let are_few = is_few(strangers.iter().filter(|(id, _)| !is_known(id)).count(), target.len());
    let says_new = |item: &Listed| {
        let word = regex!(r"(?i)^\W*(?:new|added)\W*$|\((?:new|added)\b|\bsplit\b|\bnewly\b");
        item.cells.iter().any(|cell| word.is_match(cell))
    };
    // Then the word is in a heading or a file's name.
    let do_all_say_so = target.listing.items.iter().all(says_new);
    for (id, at) in strangers.iter().filter(|_| !sources.is_empty()) {
        let is_logged = sources[0]
            .since
            .iter()
            .any(|log| log.is_log && log.path != target.path && log.by_id.contains_key(id));
        let is_fault = are_few
            && !is_known(id)
            && (do_all_say_so || !says_new(&target.listing.items[*at]))
            && !is_logged
            && !is_mentioned(id, target, sources[0], brief);
        groups.add((Fate::Added, None, target.label(*at), is_fault), target.followed(*at));
    }
    let mut moved = HashSet::new();
    let misquoted = sources.iter().take(1).flat_map(|source| misquotes(target, source));
    for (at, fate, from, to, is_fault) in misquoted.chain(moves(target, &related, brief)) {
        if !moved.insert(at) {
            continue;
        }
        groups.add((fate, Some(from), Some(to), is_fault), target.followed(at));
    }
    let is_kept = |(id, at): &(String, usize)| {
        !moved.contains(at) && sources.iter().any(|one| one.items.by_id.contains_key(id))
    };
    for (_, at) in target.ids().filter(is_kept) {
        groups.add((Fate::Kept, None, target.label(at), false), target.followed(at));
    }
    sources.iter().for_each(|source| add_missing(&mut groups, target, source, brief));
    let taken_in = sources.iter().map(|one| one.items.len()).sum::<usize>() as u32;
    let sources: Vec<_> = sources.iter().map(|one| one.items.path.clone()).collect();
    (!sources.is_empty()).then(|| Flow {
        sources,
        taken_in,
        listed: target.len() as u32,
        groups: groups.0.into_values().collect(),
    })
}

/// The one that has most of the items, and others for as long as they bring many more.
fn sources_among<'a>(target: &Items, related: &[&'a Earlier<'a>]) -> Vec<&'a Earlier<'a>> {
    let mut sources: Vec<&Earlier> = Vec::new();
    loop {
        let open: Vec<_> = target
            .by_id
            .keys()
            .filter(|id| !sources.iter().any(|one| one.items.by_id.contains_key(*id)))
            .collect();
        let gain =
            |one: &Earlier| open.iter().filter(|id| one.items.by_id.contains_key(**id)).count();
        let is_apart = |one: &Earlier| {
            sources.iter().all(|source| source.items.shared_with(one.items) * 5 < one.items.len())
        };
        let most =
            related.iter().filter(|one| is_apart(one)).map(|one| gain(one)).max().unwrap_or(0);
        let close = related
            .iter()
            .rev()
            .filter(|one| most > 0 && is_apart(one) && gain(one) * 10 >= most * 8);
        // Of those that are named, the nearest in size is the input, and a larger one is only looked things up in.
        let Some(best) = close.max_by_key(|one| {
            (!one.items.is_log, one.is_named, one.items.len() * 4 <= target.len() * 5)
        }) else {
            return sources;
        };
        sources.push(best);
    }
}

fn is_few(count: usize, among: usize) -> bool {
    count <= (among * 15 / 100).max(2) && count * 3 <= among
}

fn is_mentioned(id: &str, target: &Items, source: &Earlier, brief: &Brief) -> bool {
    let texts = source.since.iter().map(|other| other.prose.as_str());
    texts.chain([target.prose.as_str(), brief.words]).any(|text| find_word(text, id).is_some())
}

type Kind = (Fate, Option<String>, Option<String>, bool);

#[derive(Default)]
struct Groups(BTreeMap<Kind, Group>);

impl Groups {
    fn add(&mut self, kind: Kind, item: Followed) {
        const MOST_ITEMS: usize = 500;
        let (fate, from, to, is_fault) = kind.clone();
        let group = self.0.entry(kind).or_insert(Group {
            fate,
            from,
            to,
            is_fault,
            count: 0,
            items: Vec::new(),
        });
        group.count += 1;
        group.items.extend((group.items.len() < MOST_ITEMS).then_some(item));
    }
}
