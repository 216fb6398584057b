//! What one other place has that this one lacks. It is cached, so that a list opens no other project.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, LazyLock};
use std::time::SystemTime;

use baton_formats::record::Kind;
use baton_store::git::Repo;
use baton_store::git::forks::Activity;

use baton_store::{Folder, Hash};
use serde::{Deserialize, Serialize};

use super::cached_item::CachedItem;
use super::place::Place;
use super::watching::{self, Watched};
use crate::base::error::Result;
use crate::base::paths;
use crate::ledger::item_moves::{self, content_of};
use crate::ledger::item_names::Names;
use crate::ledger::items::Items;
use crate::ledger::{item_log, review_notes};
use crate::model::column::Column;
use crate::model::item::{Item, ItemKey};
use crate::model::location::Location;
use crate::workspace::places;
use crate::workspace::project::Project;
use crate::workspace::saving::STRAGGLERS;
use crate::workspace::snapshot::Snapshot;

/// Paths or items, each with when it last changed, in seconds since 1970.
type Times<K> = BTreeMap<K, i64>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Look {
    /// Those that have changed there later than here.
    pub items: Vec<Found>,
    /// Those that its name or its commits name.
    pub code: Times<ItemKey>,
    /// Those that belong to no item, and that only it has.
    pub files: Times<String>,
    /// Each item that one of those files holds up.
    pub held_up: Vec<(ItemKey, String)>,
    pub remarks: Vec<String>,
    watched: Option<Watched>,
    /// The paths and items that were compared with ours, and how ours stood.
    compared: (Vec<String>, Vec<ItemKey>),
    ours: Option<Hash>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Found {
    #[serde(with = "CachedItem")]
    pub item: Item,
    /// It was created there.
    pub is_new: bool,
    /// A place where it has been begun wins, unless that is named after another item, and then the latest
    /// change. A branch that is stacked on another has that one's changes too, so then the one that is
    /// named after the item wins, and then the one that has changed less.
    pub rank: (bool, i64, bool, i64),
}

/// The project that the person has open.
struct Ours<'a> {
    project: &'a Project,
    repo: &'a Repo,
    snapshot: Arc<Snapshot>,
    items: Arc<Items>,
    uncommitted: &'a (dyn Fn() -> Times<String> + Sync),
}

pub(super) fn at_each(project: &Project, repo: &Repo, places: &[Place]) -> Vec<Look> {
    if places.is_empty() {
        return Vec::new();
    }
    let uncommitted = LazyLock::new(|| uncommitted_in(project, repo).unwrap_or_default());
    let uncommitted = &|| uncommitted.clone();
    let ours = Ours {
        project,
        repo,
        snapshot: project.snapshot(),
        items: Items::of(project),
        uncommitted,
    };
    let touched = watching::take_touched(project);
    let memo = ours.snapshot.memo("elsewhere");
    let keys = Vec::from_iter(
        places.iter().map(|place| Some(format!("{:?}{:?}", project.root(), place.fork))),
    );
    let holds = |at: usize, look: &Look| {
        let is_untouched = |worktree: &std::path::PathBuf| {
            !touched.contains(worktree)
                && look.watched.as_ref().is_some_and(|watched| watched.holds(worktree))
        };
        look.ours == Some(ours.state_of(&look.compared))
            && places[at].fork.worktree.as_ref().is_none_or(is_untouched)
    };
    let Ok(looks) = memo.by_key_while(&keys, holds, |at| {
        let look = ours.look_at(&places[at]).unwrap_or_else(|error| Look {
            remarks: vec![format!(
                "The work {} cannot be shown. {error}",
                places[at].location.in_words()
            )],
            ..Look::default()
        });
        Ok::<_, std::convert::Infallible>(look)
    });
    looks
}

impl Ours<'_> {
    fn look_at(&self, place: &Place) -> Result<Look> {
        let (began, fork, layout) = (SystemTime::now(), &place.fork, self.project.layout());
        let mut theirs = self.repo.activity(&fork.base, &fork.tip, STRAGGLERS)?;
        if let Some(worktree) = &fork.worktree {
            let uncommitted =
                uncommitted_in(self.project, &Repo::discover(&Folder::open(worktree)?)?)?;
            theirs.versions.retain(|path, _| !uncommitted.contains_key(path));
            theirs.files.extend(uncommitted);
        }
        let (scopes, all_paths) = (layout.scopes(), Vec::from_iter(theirs.files.keys().cloned()));
        theirs.files.retain(|path, _| {
            scopes.iter().any(|scope| paths::is_within(path, scope)) && !layout.is_code(path)
        });
        let code = if fork.is_trunk() {
            Times::new()
        } else {
            named_by(place, &theirs, &self.snapshot, &self.items)
        };

        let compared = (theirs.files.keys().cloned().collect(), code.keys().cloned().collect());
        let mut look = Look { compared, ..Look::default() };
        if !theirs.files.is_empty() || !code.is_empty() {
            let head = self.repo.head().commit.unwrap_or_default();
            let own = self.repo.activity(&fork.base, &head, STRAGGLERS)?;
            // What a squash or a rebase has brought here already is no news.
            let is_here = |path: &str| own.has_taken_over(&theirs, path);
            let mut changed = theirs.files.clone();
            changed.retain(|path, _| !is_here(path) || is_proposal(path));
            if all_paths.is_empty() || !all_paths.iter().all(|path| is_here(path)) {
                look.code = code;
            }
            self.compare(place, own, changed, &mut look)?;
        }
        look.ours = Some(self.state_of(&look.compared));
        look.watched = fork.worktree.as_ref().and_then(|worktree| {
            Watched::of(worktree, began, self.project, &self.items, &look.compared.0)
        });
        Ok(look)
    }

    fn compare(
        &self,
        place: &Place,
        mut own: Activity,
        mut changed: Times<String>,
        look: &mut Look,
    ) -> Result<()> {
        let there = place.open(self.project)?;
        let (files, items) = (there.snapshot(), Items::of(&there));
        own.files.extend((self.uncommitted)());

        changed.retain(|path, _| {
            is_proposal(path) || version_in(&files, path) != version_in(&self.snapshot, path)
        });
        let is_loose = |path: &str| {
            let logs = [item_log::FOLDER, review_notes::FOLDER, places::TEST_RUNS];
            files.file(path).is_some()
                && items.at(path).is_none()
                && !logs.iter().any(|folder| paths::is_within(path, folder))
        };
        let is_news = |path: &str| {
            is_loose(path)
                && !own.files.contains_key(path)
                && (is_proposal(path) || self.snapshot.file(path).is_none())
        };
        look.files = changed
            .iter()
            .filter(|(path, _)| is_news(path))
            .map(|(path, at)| (path.clone(), *at))
            .collect();

        let before = self.shared_items_at(&place.fork.base, &items, &changed)?;
        let (theirs, ours) =
            (times_of(&items, &changed, &before), times_of(&self.items, &own.files, &before));
        look.code.retain(|key, at| {
            last_naming(&Names::of(&files, key), &own).is_none_or(|later| later <= *at)
        });
        for item in &items.all {
            let asking = item.questions.iter().filter(|path| look.files.contains_key(*path));
            look.held_up.extend(asking.map(|path| (item.key.clone(), path.clone())));

            let (here, at_ours) = (self.items.get(&item.key), ours.get(&item.key));
            let by_code = look.code.get(&item.key).filter(|_| at_ours.is_none());
            let Some(at) = theirs.get(&item.key).max(by_code) else { continue };
            look.compared.1.push(item.key.clone());
            let is_new = match item.shares_file {
                true => !before.contains_key(&item.key),
                false => self
                    .repo
                    .commit_at(&format!("{}:{}{}", place.fork.base, self.repo.prefix(), item.file))
                    .is_none(),
            };
            // A label or a new title here hides no work that has been done there. A review does.
            let is_ahead = || {
                !place.location.is_trunk
                    && own
                        .files
                        .get(&item_log::path_of(&item.key))
                        .is_none_or(|reviewed| reviewed <= at)
                    && here.is_some_and(|here| progress_of(item) >= progress_of(here).max(1))
            };
            match here {
                Some(here) if is_new && at_ours.is_some() && here.title != item.title => {
                    look.remarks.push(twin_remark(item, &place.location, "here"));
                }
                // What a person has closed here stays closed, and what they have removed stays away.
                Some(here) if here.is_closed() && !here.is_unreviewed && at_ours.is_some() => {}
                None if !is_new => {}
                _ if at_ours.is_some_and(|later| later > at) && !is_ahead() => {}
                _ => {
                    let (names, branch) = (Names::of(&files, &item.key), &place.location.name);
                    let is_named = names.are_in(branch);
                    let is_at_home =
                        item.column != Column::UpNext && (is_named || !names.has_other_in(branch));
                    let rank = (is_at_home, *at, is_named, -(changed.len() as i64));
                    look.items.push(Found { item: item.clone(), is_new, rank });
                }
            }
        }
        Ok(())
    }

    /// How the items stood, where the two parted, that share one of the changed files.
    fn shared_items_at(
        &self,
        base: &str,
        items: &Items,
        changed: &Times<String>,
    ) -> Result<HashMap<ItemKey, String>> {
        let shared =
            items.all.iter().filter(|item| item.shares_file && changed.contains_key(&item.file));
        let mut then = HashMap::new();
        for path in BTreeSet::from_iter(shared.map(|item| &item.file)) {
            let blob = self.repo.commit_at(&format!("{base}:{}{path}", self.repo.prefix()));
            then.extend(item_moves::states_in(&self.snapshot, self.repo, path, blob.as_deref())?);
        }
        Ok(then)
    }

    fn state_of(&self, (paths, keys): &(Vec<String>, Vec<ItemKey>)) -> Hash {
        let files = Vec::from_iter(paths.iter().map(|path| version_in(&self.snapshot, path)));
        let items = Vec::from_iter(keys.iter().map(|key| {
            self.items
                .get(key)
                .map(|item| (content_of(item), item.column, &item.sent_back, item.is_unreviewed))
        }));
        Hash::of(format!("{files:?}{items:?}").as_bytes())
    }
}

pub(super) fn twin_remark(item: &Item, location: &Location, other: &str) -> String {
    format!(
        "“{}” {} is not shown, because its ID {} is already used {other}. Ask an agent to renumber \
         one of the two.",
        item.title,
        location.in_words(),
        item.id
    )
}

/// A proposal is judged by the files where it was made, even once its record is here too.
fn is_proposal(path: &str) -> bool {
    matches!(places::record_at(path), Some((Kind::Proposal, _)))
}

fn progress_of(item: &Item) -> u8 {
    match item.column {
        Column::UpNext => 0,
        Column::InProgress => 1,
        Column::Review | Column::Other => 2,
        Column::Done | Column::Superseded => 3,
    }
}

fn version_in<'a>(snapshot: &'a Snapshot, path: &str) -> Option<&'a Hash> {
    snapshot.file(path).map(|file| &file.entry.version)
}

fn uncommitted_in(project: &Project, repo: &Repo) -> Result<Times<String>> {
    let scopes = project.layout().scopes();
    let paths = repo.uncommitted(&Vec::from_iter(scopes.iter().map(String::as_str)))?;
    let timed = paths.into_iter().map(|path| {
        let written = repo
            .folder()
            .size_and_time(&path)
            .and_then(|(_, time)| jiff::Timestamp::try_from(time).ok());
        (path, written.map_or(0, |time| time.as_second()))
    });
    Ok(timed.collect())
}

/// When each item last changed, by its files and its log. `before` is for those that share a file.
fn times_of(
    items: &Items,
    files: &Times<String>,
    before: &HashMap<ItemKey, String>,
) -> Times<ItemKey> {
    let by_path = files.iter().filter_map(|(path, at)| Some((items.at(path)?, at)));
    let is_edited =
        |item: &&Item| item.shares_file && before.get(&item.key) != Some(&content_of(item));
    let shared =
        items.all.iter().filter(is_edited).filter_map(|item| Some((item, files.get(&item.file)?)));
    let has_logs = files.keys().any(|path| paths::is_within(path, item_log::FOLDER));
    let logged = items.all.iter().filter(|_| has_logs);
    let logged = logged.filter_map(|item| Some((item, files.get(&item_log::path_of(&item.key))?)));
    let mut all = Vec::from_iter(by_path.chain(shared).chain(logged));
    all.sort_by_key(|(_, at)| **at);
    all.into_iter().map(|(item, at)| (item.key.clone(), *at)).collect()
}

/// The items whose code is there. A mention in a subject is too little for one that nobody has begun.
fn named_by(place: &Place, theirs: &Activity, files: &Snapshot, items: &Items) -> Times<ItemKey> {
    let Some(last) = theirs.subjects.iter().map(|(_, at)| *at).max() else { return Times::new() };
    let open = items.all.iter().filter(|item| !item.is_closed() || item.is_unreviewed);
    let named = open.filter_map(|item| {
        let names = Names::of(files, &item.key);
        let by_branch =
            place.location.branch.as_ref().filter(|name| names.are_in(name)).map(|_| last);
        let is_begun = matches!(item.column, Column::InProgress | Column::Review);
        let at = by_branch.or_else(|| is_begun.then(|| last_naming(&names, theirs))?)?;
        Some((item.key.clone(), at))
    });
    named.collect()
}

fn last_naming(names: &Names, activity: &Activity) -> Option<i64> {
    activity.subjects.iter().filter(|(subject, _)| names.are_in(subject)).map(|(_, at)| *at).max()
}
