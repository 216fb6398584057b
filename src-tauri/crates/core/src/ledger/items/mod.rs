//! The items of every convention, with what Baton knows of them besides their files.

mod arrival;
mod standing;
mod updating;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashMapExt};

use crate::base::cache::Cache;
use crate::base::error::{Error, Result};
use crate::ledger::fields;
use crate::model::about::About;
use crate::model::item::{Item, ItemKey};
use crate::model::problem::Problem;
use crate::workspace::layout::Layout;
use crate::workspace::lineage::Earlier;
use crate::workspace::project::Project;
use crate::workspace::reader::Reader;
use crate::workspace::snapshot::Snapshot;
use updating::Era;

#[derive(Clone)]
pub(crate) struct Items {
    /// By convention, and in each one's own order.
    pub all: Vec<Item>,
    /// What is worked out from nothing but the items' keys, IDs and paths.
    pub by_names: Cache,
    /// Some key had to be given a `~2`.
    pub has_repeated_keys: bool,
    /// For each of `all`, what `findings_by_item` has found.
    findings: Vec<OnceLock<Box<[Problem]>>>,
    /// Where each reader's items are.
    spans: Vec<Range<usize>>,
    readers: Vec<&'static dyn Reader>,
    layout: Arc<Layout>,
    by_key: HashMap<ItemKey, usize>,
    by_path: OnceLock<HashMap<String, usize>>,
    era: Era,
}

impl Items {
    pub fn of(project: &Project) -> Arc<Self> {
        let snapshot = project.snapshot();
        snapshot.updated_once(|earlier: Earlier<Self>| {
            let updated = earlier
                .and_then(|(items, differences)| items.after(project, &snapshot, &differences));
            let mut items = updated.unwrap_or_else(|| Self::anew(project, &snapshot));
            standing::attach_questions(&snapshot, &mut items);
            items
        })
    }

    fn anew(project: &Project, snapshot: &Snapshot) -> Self {
        let (mut all, mut by_key, mut spans) = (Vec::new(), HashMap::new(), Vec::new());
        let mut has_repeated_keys = false;
        for reader in &project.readers {
            let from = all.len();
            match from {
                0 => all = reader.items(snapshot),
                _ => all.extend(reader.items(snapshot)),
            }
            has_repeated_keys |= add_keys(&mut by_key, &mut all, from);
            complete(project, snapshot, *reader, &mut all[from..]);
            spans.push(from..all.len());
        }
        let (readers, layout) = (project.readers.clone(), project.layout());
        let ((by_names, by_path), era) = (Default::default(), Era::of(project, snapshot));
        snapshot.count_judged(all.len());
        Self {
            findings: vec![OnceLock::new(); all.len()],
            has_repeated_keys,
            all,
            by_names,
            spans,
            readers,
            layout,
            by_key,
            by_path,
            era,
        }
    }

    /// The same, with each of `newer` in its namesake's place or else at the end.
    pub fn with(&self, newer: impl Iterator<Item = Item>) -> Self {
        let (mut all, mut by_key) = (self.all.clone(), self.by_key.clone());
        for item in newer {
            match *by_key.entry(item.key.clone()).or_insert(all.len()) {
                at if at < all.len() => all[at] = item,
                _ => all.push(item),
            }
        }
        let (readers, layout) = (self.readers.clone(), self.layout.clone());
        let (spans, (by_names, by_path)) = (self.spans.clone(), Default::default());
        let (findings, era) = (vec![OnceLock::new(); all.len()], self.era.clone());
        Self {
            has_repeated_keys: self.has_repeated_keys,
            all,
            by_names,
            findings,
            spans,
            readers,
            layout,
            by_key,
            by_path,
            era,
        }
    }

    pub fn get(&self, key: &ItemKey) -> Option<&Item> {
        self.by_key.get(key).map(|index| &self.all[*index])
    }

    pub fn of_convention(&self, about: &About) -> impl Iterator<Item = &Item> + use<'_> {
        let (name, own) = (about.name, &self.all[self.span_of(about)]);
        // Those from other branches are at the end.
        let added = &self.all[self.spans.last().map_or(0, |span| span.end)..];
        own.iter().chain(added.iter().filter(move |item| item.convention == name))
    }

    /// A convention's findings, if `judge` looks at nothing but one item and its own files. It is asked
    /// again only for an item that has changed.
    pub fn findings_by_item(
        &self,
        about: &About,
        judge: impl Fn(&Item) -> Vec<Problem>,
    ) -> Vec<Problem> {
        let own = self.span_of(about).flat_map(|at| {
            self.findings[at].get_or_init(|| judge(&self.all[at]).into()).iter().cloned()
        });
        own.collect()
    }

    fn span_of(&self, about: &About) -> Range<usize> {
        let own = self.readers.iter().position(|reader| reader.about().name == about.name);
        own.map_or(0..0, |at| self.spans[at].clone())
    }

    /// Those that another tool keeps.
    pub fn foreign(&self) -> impl Iterator<Item = &Item> {
        let foreign = self.readers.iter().map(|reader| reader.about());
        foreign.filter(|about| about.is_foreign).flat_map(|about| self.of_convention(about))
    }

    pub fn position(&self, key: &ItemKey) -> Option<usize> {
        self.by_key.get(key).copied()
    }

    /// By its `Item::name`.
    pub fn named(&self, name: &str) -> Option<&Item> {
        self.all.iter().find(|item| item.name == name)
    }

    /// The one item that a path belongs to. A file of many items belongs to none of them.
    pub fn at(&self, path: &str) -> Option<&Item> {
        let by_path = self.by_path.get_or_init(|| {
            let own = self.all.iter().enumerate().filter(|(_, item)| !item.shares_file);
            own.map(|(index, item)| (item.path.clone(), index)).collect()
        });
        let mut folders = path.rmatch_indices('/').map(|(end, _)| &path[..end]);
        by_path
            .get(path)
            .or_else(|| folders.find_map(|folder| by_path.get(folder)))
            .map(|index| &self.all[*index])
            .or_else(|| self.get(&self.layout.key_in(path)?))
    }

    /// By its key, or by an ID or a path that only one item has.
    pub fn find(&self, typed: &str) -> Result<&Item> {
        match self.candidates(typed.trim())[..] {
            [item] => Ok(item),
            [] => Err(Error::failed(
                "not-found",
                format!("There is no item {typed}."),
                match self.all.iter().find_map(|item| Some((item, item.fault.as_ref()?))) {
                    Some((item, fault)) => format!(
                        "It may be in a file that cannot be read. {}",
                        Error::unreadable(&item.file, fault)
                    ),
                    None => "Look for the card on the board. On the command line, use `baton item \
                        list`."
                        .to_owned(),
                },
            )),
            ref several => {
                let keys: Vec<_> = several.iter().take(10).map(|item| item.key.as_str()).collect();
                let message = format!("{typed} could be any of {}.", keys.join(", "));
                Err(Error::failed("ambiguous", message, "Give one of these names in full."))
            }
        }
    }

    /// Those that have to be finished before it, and are not.
    pub fn awaited_by<'a>(&'a self, item: &'a Item) -> impl Iterator<Item = &'a Item> {
        item.depends_on.iter().filter_map(|key| self.get(key)).filter(|other| {
            // What is finished on another branch is of no use until it is merged.
            other.is_outstanding() || (other.location.is_some() && other.location != item.location)
        })
    }

    fn candidates(&self, typed: &str) -> Vec<&Item> {
        let is_convention = |(name, _): &(&str, &str)| {
            self.readers.iter().any(|reader| reader.about().name == *name)
        };
        let (convention, id) = typed
            .split_once(':')
            .filter(is_convention)
            .map_or((None, typed), |(name, id)| (Some(name), id));
        if let Some(item) = convention.and_then(|name| self.get(&ItemKey::new(name, id))) {
            return vec![item];
        }
        let within =
            || self.all.iter().filter(|item| convention.is_none_or(|name| name == item.convention));
        let is_it = |name: &String| name.eq_ignore_ascii_case(id);
        let usual: Vec<_> = self.readers.iter().filter_map(|reader| reader.name_for(id)).collect();
        // An ID as written goes before any short form.
        let has_it = |item: &&Item| is_it(&item.id) || item.key.parts().1.eq_ignore_ascii_case(id);
        let is_written = within().any(|item| has_it(&item));
        let fits = |item: &&Item| {
            has_it(item)
                || (!is_written && (item.aliases.iter().any(is_it) || usual.contains(&item.name)))
        };
        let at_path =
            within().find(|item| !item.shares_file && item.path == id.trim_end_matches('/'));
        at_path.map_or_else(|| within().filter(fits).collect(), |item| vec![item])
    }
}

/// Adds what Baton knows of them besides their own files.
fn complete(project: &Project, snapshot: &Snapshot, reader: &dyn Reader, items: &mut [Item]) {
    fields::apply(snapshot, items);
    if reader.about().is_foreign {
        standing::apply_logs(snapshot, items);
        arrival::settle_old_work(project, snapshot, reader, items);
    }
    if let Some(location) = project.location() {
        items.iter_mut().for_each(|item| item.location = Some(location.clone()));
    }
}

/// Where an ID is used twice, as after a merge, the later ones get `~2` and so on. It says whether any did.
fn add_keys(by_key: &mut HashMap<ItemKey, usize>, all: &mut [Item], from: usize) -> bool {
    let mut has_repeats = false;
    by_key.reserve(all.len() - from);
    for (index, item) in all.iter_mut().enumerate().skip(from) {
        let mut copy = 1;
        while by_key.contains_key(&item.key) {
            copy += 1;
            item.key = ItemKey::new(item.convention, &format!("{}~{copy}", item.id));
        }
        has_repeats |= copy > 1;
        by_key.insert(item.key.clone(), index);
    }
    has_repeats
}
