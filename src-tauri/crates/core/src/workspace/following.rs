//! Following the disk, and saying what has changed.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use baton_store::git::claims;
use baton_store::watch::{Besides, Watch, watch, watch_with_git};

use crate::base::cache::locked;
use crate::base::paths;
use crate::model::role::Role;
use crate::workspace::layout::Layout;
use crate::workspace::places;
use crate::workspace::project::Project;
use crate::workspace::snapshot::Reach;

/// How much of what is shown a change may have touched. Each includes those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Changed {
    /// State files, none of which is a message, a question or the config.
    Files,
    Messages,
    /// Git's state, the config, or anything else.
    Git,
}

/// A watch of the paths that are `sought`. Adding them to the main one would read the whole project again.
#[derive(Default)]
struct WatchBeyond {
    paths: Vec<String>,
    _watch: Option<Watch>,
}

impl Project {
    /// Follows the disk until the result is dropped. `on_change` gets the state files that changed,
    /// or none if only git's state, a file's time or an output elsewhere did. It is not called when nothing has.
    pub fn watch(self: &Arc<Self>, on_change: impl Fn(Vec<String>) + Send + 'static) -> Watch {
        self.follow(Duration::ZERO, move |paths, _| on_change(paths))
    }

    /// Starting a watch means looking at every file again, which would hold up a large project's first screen.
    pub(crate) fn time_for_first_screen(&self) -> Duration {
        const FOR_EACH_FILE: Duration = Duration::from_micros(30);
        const LONGEST: Duration = Duration::from_secs(1);
        FOR_EACH_FILE.mul_f64(self.snapshot().files.len() as f64).min(LONGEST)
    }

    /// What changes during the `delay` is reported at its end.
    pub(crate) fn follow(
        self: &Arc<Self>,
        delay: Duration,
        on_change: impl Fn(Vec<String>, Changed) + Send + 'static,
    ) -> Watch {
        let project = Arc::clone(self);
        let (git, outside) = (Mutex::new(self.git_state()), Mutex::new(self.outside_the_index()));
        let (own, on_change) = (Arc::clone(self), Mutex::new(on_change));
        let announce = Arc::new(move |besides: Besides| {
            let on_change = locked(&on_change);
            let paths = own.take_unannounced();
            let extents = [
                (besides >= Besides::Git && differs(&git, own.git_state())).then_some(Changed::Git),
                (besides == Besides::Settings).then_some(Changed::Files),
                differs(&outside, own.outside_the_index()).then_some(Changed::Files),
                paths.iter().map(|path| own.extent_of(path)).max(),
            ];
            if let Some(extent) = extents.into_iter().flatten().max() {
                on_change(paths, extent);
            }
        });
        let beyond = Mutex::new(WatchBeyond::default());
        let (folder, readers) = (self.folder.clone(), self.readers.clone());
        let scopes = move || Layout::of(&readers, &folder).scopes();
        watch_with_git(self.folder.clone(), delay, scopes, move |paths, besides| {
            let reach = if besides == Besides::Nothing { Reach::Files } else { Reach::Anything };
            match Layout::of(&project.readers, &project.folder) != *project.layout() {
                true => project.refresh(),
                false => project
                    .update(reach, |index| index.refresh(&[paths, &project.links()].concat())),
            }
            announce(besides);
            let announce = announce.clone();
            locked(&beyond).keep_up(&project, move || announce(Besides::Nothing));
        })
    }

    /// The state files that are links. No watch hears of them when their targets change.
    fn links(&self) -> Vec<String> {
        let snapshot = self.snapshot();
        snapshot.matching(|file| file.entry.is_link).map(|file| file.path.clone()).collect()
    }

    /// The latest few paths outside the index that some rule looks for, or that a link leads to. A folder that exists may be huge.
    fn sought(&self) -> Vec<String> {
        const MOST: usize = 400;
        let (snapshot, scopes) = (self.snapshot(), self.layout().scopes());
        let all = self.readers.iter().flat_map(|reader| reader.sought(&snapshot));
        let all = all
            .chain(self.links().into_iter().filter_map(|link| self.folder.real_path(&link).ok()));
        let all = all.map(|path| path.trim_end_matches('/').to_owned());
        let outside = all.filter(|path| !scopes.iter().any(|scope| paths::is_within(path, scope)));
        outside.rev().take(MOST).filter(|path| !self.folder.is_folder(path)).collect()
    }

    fn extent_of(&self, path: &str) -> Changed {
        match self.layout().role(path) {
            _ if path == places::CONFIG => Changed::Git,
            // The inbox shows questions and notes too.
            Role::Message | Role::Question | Role::AgentNote => Changed::Messages,
            _ => Changed::Files,
        }
    }

    fn git_state(&self) -> impl PartialEq + use<> {
        let git = self.repo().map(|repo| {
            let tips = (repo.head(), claims::tip(&repo), repo.branch_tips(), repo.worktree_heads());
            (tips, repo.unfinished(), repo.settings_time())
        });
        (git, self.present())
    }

    /// What is shown but is neither in git nor in a state file's content.
    fn outside_the_index(&self) -> (Vec<String>, i64) {
        let snapshot = self.snapshot();
        let surroundings = self.readers.iter().flat_map(|reader| reader.surroundings(&snapshot));
        // Some verdicts and dates go by the time at which a file was saved.
        let times = snapshot.files.iter().map(|file| file.entry.stamp.modified());
        (surroundings.collect(), times.fold(0, i64::wrapping_add))
    }
}

impl WatchBeyond {
    fn keep_up(&mut self, project: &Arc<Project>, announce: impl Fn() + Send + 'static) {
        let paths = project.sought();
        if paths == self.paths {
            return;
        }
        let (own, scopes) = (Arc::clone(project), paths.clone());
        let look = move |changed: &[String]| {
            if !changed.is_empty() {
                own.update(Reach::Files, |index| index.refresh(&own.links()));
                announce();
            }
        };
        let start = || watch(project.folder.clone(), move || scopes.clone(), look);
        *self = Self { _watch: (!paths.is_empty()).then(start), paths };
    }
}

/// It also stores the new value.
fn differs<T: PartialEq>(last: &Mutex<T>, now: T) -> bool {
    let mut last = locked(last);
    let then = std::mem::replace(&mut *last, now);
    then != *last
}
