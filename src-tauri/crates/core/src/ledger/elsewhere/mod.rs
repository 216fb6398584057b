//! The work on other branches and in other worktrees.
//!
//! Each of those is a whole project, which is opened only when something there is asked for. Lists
//! take each item from where it changed last, and an operation on it runs in that project.

mod cached_item;
mod look;
mod place;
mod watching;

use std::collections::HashMap;
use std::sync::Arc;

use baton_store::git::Repo;
use baton_store::git::copy::BranchCopy;
use baton_store::git::forks::Fork;

pub(crate) use place::Place;
pub use watching::watch;

use crate::base::error::Result;
use crate::base::paths;
use crate::ledger::items::Items;
use crate::ledger::questions;
use crate::model::item::{Item, ItemKey};
use crate::model::location::Location;
use crate::workspace::file::File;
use crate::workspace::places;
use crate::workspace::project::Project;
use look::Look;

/// A branch counts for so many days after its last commit.
const ACTIVE_DAYS: i64 = 30;
const MOST_BRANCHES: usize = 30;

#[derive(Default)]
pub(crate) struct Elsewhere {
    /// The worktrees, then the branches with the latest first.
    places: Vec<(Place, Look)>,
    /// For each item that is newest in one of them, which one that is.
    newest: HashMap<ItemKey, usize>,
    /// This is a command in a linked worktree, which is an agent's own place of work.
    stays_here: bool,
}

impl Elsewhere {
    pub fn of(project: &Project) -> Arc<Self> {
        project.snapshot().derived.get_or(|| {
            let repo = project.repo().ok().filter(|_| project.visit.is_none());
            repo.map(|repo| Self::survey(project, &repo)).unwrap_or_default()
        })
    }

    fn survey(project: &Project, repo: &Repo) -> Self {
        let forks = Vec::clone(&project.snapshot().of_git(|| forks(project, repo)));
        Place::forget_others(project, &forks);
        let places = Vec::from_iter(forks.into_iter().map(Place::of));
        let looks = look::at_each(project, repo, &places);
        let places = Vec::from_iter(places.into_iter().zip(looks));
        let mut claims = Vec::from_iter(places.iter().enumerate().flat_map(|(at, (_, look))| {
            look.items.iter().map(move |found| (found.rank, at, &found.item.key))
        }));
        // Of several with one key, the map keeps the last.
        claims.sort_by_key(|(rank, at, _)| (*rank, std::cmp::Reverse(*at)));
        let newest = claims.into_iter().map(|(_, at, key)| (key.clone(), at)).collect();
        Self { places, newest, stays_here: project.environment.is_one_command && repo.is_linked() }
    }

    pub fn places(&self) -> impl Iterator<Item = &Place> {
        self.places.iter().map(|(place, _)| place)
    }

    /// Where an item's newest state is, unless that is here.
    pub fn of_item(&self, key: &ItemKey) -> Option<&Place> {
        self.newest.get(key).map(|at| &self.places[*at].0)
    }

    /// Where an item's latest code is, unless that is here. Its state may be here all the same.
    pub fn of_code(&self, key: &ItemKey) -> Option<&Place> {
        let latest = || {
            let all =
                self.places.iter().filter_map(|(place, look)| Some((look.code.get(key)?, place)));
            all.min_by_key(|(at, _)| std::cmp::Reverse(**at)).map(|(_, place)| place)
        };
        self.of_item(key)
            .or_else(latest)
            .filter(|place| !self.stays_here && !place.location.is_trunk)
    }

    /// What has been left out, and why.
    pub fn remarks(&self) -> Vec<String> {
        let own = self.places.iter().flat_map(|(_, look)| look.remarks.clone());
        let twins = self.places.iter().enumerate().flat_map(|(at, (place, look))| {
            look.items.iter().filter_map(move |found| {
                let (shown, other) =
                    &self.places[*self.newest.get(&found.item.key).filter(|own| **own != at)?];
                let other = other.items.iter().find(|one| one.item.key == found.item.key)?;
                (found.is_new && other.item.title != found.item.title).then(|| {
                    look::twin_remark(&found.item, &place.location, &shown.location.in_words())
                })
            })
        });
        own.chain(twins).collect()
    }

    /// The files that belong to no item and that only other places have, such as questions and
    /// messages, each with its project. Of two with one path, the one that was written last counts.
    pub fn files(
        &self,
        project: &Project,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Vec<(File, Arc<Project>)> {
        let mut latest: HashMap<&str, (i64, &Place)> = HashMap::new();
        for (place, look) in &self.places {
            for (path, at) in look.files.iter().filter(|(path, _)| is_wanted(path)) {
                let known = latest.entry(path).or_insert((*at, place));
                if *at > known.0 {
                    *known = (*at, place);
                }
            }
        }
        let file = |(path, (_, place)): (&str, (_, &Place))| {
            let there = place.open(project).ok()?;
            Some((there.snapshot().file(path)?.clone(), there))
        };
        let mut files = Vec::from_iter(latest.into_iter().filter_map(file));
        files.sort_by(|a, b| a.0.path.cmp(&b.0.path));
        files
    }
}

/// Every item in its newest state, wherever that is.
pub(crate) fn all_items(project: &Project) -> Arc<Items> {
    struct Everywhere(Arc<Items>);
    let gather = || {
        let (items, elsewhere) = (Items::of(project), Elsewhere::of(project));
        if elsewhere.newest.is_empty()
            && elsewhere.places.iter().all(|(_, look)| look.held_up.is_empty())
        {
            return Everywhere(items);
        }
        let newest = &elsewhere.newest;
        let newer = elsewhere.places.iter().enumerate().flat_map(|(at, (place, look))| {
            let found =
                look.items.iter().filter(move |found| newest.get(&found.item.key) == Some(&at));
            found.map(|found| cached_item::restored(project, &found.item, &place.location))
        });
        let mut all = items.with(newer);
        for (key, question) in elsewhere.places.iter().flat_map(|(_, look)| &look.held_up) {
            let item = all.position(key).map(|at| &mut all.all[at]);
            if let Some(item) =
                item.filter(|item| !item.is_closed() && !item.questions.contains(question))
            {
                item.questions.push(question.clone());
            }
        }
        Everywhere(Arc::new(all))
    };
    Arc::clone(&project.snapshot().derived.get_or(gather).0)
}

/// The questions and notes that only other places have.
pub(crate) fn questions(project: &Project) -> Vec<(File, Arc<Project>)> {
    Elsewhere::of(project).files(project, |path| questions::role(path).is_some())
}

/// The project in which to show or review something, unless that is this one. `name` is an item's key
/// or ID, a path, a message's key or a proposal's ID.
pub fn holding(project: &Project, name: &str) -> Result<Option<Arc<Project>>> {
    if name.is_empty() || Elsewhere::of(project).stays_here {
        Ok(None)
    } else {
        with_newest(project, name)
    }
}

/// Like `holding`, even for an agent in a worktree of its own, which so hears what was said elsewhere.
pub fn with_newest(project: &Project, name: &str) -> Result<Option<Arc<Project>>> {
    let elsewhere = Elsewhere::of(project);
    if elsewhere.places.is_empty() {
        return Ok(None);
    }
    let items = all_items(project);
    if let Some(item) = items.find(name).ok().or_else(|| items.at(name)) {
        return elsewhere.of_item(&item.key).map(|place| place.open(project)).transpose();
    }
    Ok(elsewhere.files(project, |path| is_named(path, name)).pop().map(|(_, there)| there))
}

/// The project that has an item's code, and so is the one to test, unless that is this one.
pub fn with_code(project: &Project, target: &str) -> Result<Option<Arc<Project>>> {
    let (items, elsewhere) = (all_items(project), Elsewhere::of(project));
    elsewhere.of_code(&items.find(target)?.key).map(|place| place.open(project)).transpose()
}

/// The project from which a person may have commented before the work went elsewhere.
pub(crate) fn persons_own(project: &Project) -> Option<Arc<Project>> {
    struct Home(Arc<Project>);
    if let Some(visit) = &project.visit {
        let open = || {
            Project::read_with(
                project.readers.clone(),
                visit.home.clone(),
                project.environment.clone(),
            )
        };
        return Some(Arc::clone(&project.snapshot().derived.get_or(|| Home(Arc::new(open()))).0));
    }
    let elsewhere = Some(Elsewhere::of(project)).filter(|elsewhere| elsewhere.stays_here)?;
    elsewhere.places().find(|place| place.location.is_trunk)?.open(project).ok()
}

/// Where `holding` would lead.
pub fn location_of(project: &Project, name: &str) -> Option<Location> {
    holding(project, name).ok()??.location().cloned()
}

/// Where it has been begun, if that is in another place of work.
pub(crate) fn begun_at(project: &Project, key: &ItemKey) -> Option<Item> {
    let is_begun = |item: &&Item| {
        item.location.as_ref().is_some_and(|location| !location.is_trunk)
            && item.column != crate::model::column::Column::UpNext
    };
    all_items(project).get(key).filter(is_begun).cloned()
}

fn is_named(path: &str, name: &str) -> bool {
    const SHORTEST_ID: usize = 6;
    let last = paths::file_name(name.trim());
    match places::record_at(path) {
        Some((_, id)) => path == name || (last.len() >= SHORTEST_ID && id.starts_with(last)),
        None if paths::extension(last) == paths::extension(path) => {
            format!("/{path}").ends_with(&format!("/{}", name.trim_start_matches("./")))
        }
        None => paths::file_name(path).strip_prefix(last).is_some_and(|rest| rest.starts_with('.')),
    }
}

/// Reading hundreds of refs would take longer than a list does, so they are read when one has moved.
fn forks(project: &Project, repo: &Repo) -> Vec<Fork> {
    let since = (project.environment.now().as_second() / 86_400 - ACTIVE_DAYS) * 86_400;
    let key = repo.forks_stamp().map(|stamp| (stamp, since, project.root().to_owned()));
    let caches = project.environment.folders.cache.as_deref();
    let snapshot = project.snapshot();
    let memo = snapshot.memo("forks");
    let Ok(mut forks) = memo.by_key(&[key], |_| {
        let forks = repo.forks(since, MOST_BRANCHES);
        // The copies are shared, and another worktree may count other branches.
        caches
            .filter(|_| !repo.is_linked())
            .inspect(|caches| BranchCopy::keep_only(repo, caches, &forks));
        Ok::<_, std::convert::Infallible>(forks)
    });
    forks.pop().unwrap_or_default()
}
