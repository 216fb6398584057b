//! Telling when files under some paths, git's refs or the processes present may have changed.
//! It sleeps otherwise.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::git::Repo;
use crate::git::forks::WORKTREE_FILES;
use crate::scan::is_clutter;
use crate::{Folder, presence};

/// A burst ends after this much silence, or at the latest after `PACE`.
const QUIET: Duration = Duration::from_millis(60);
/// However many agents keep writing, there is one burst in this time.
const PACE: Duration = Duration::from_millis(330);
/// After a pause, so many bursts may follow each other more quickly than that.
const QUICK_BURSTS: u32 = 5;
/// For when the system has no watches left, or they would report nothing.
const POLL: Duration = Duration::from_secs(2);

/// Watches until it is dropped.
pub struct Watch(Sender<Message>);

/// What may have changed besides a burst's paths. Each includes those before it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Besides {
    #[default]
    Nothing,
    Git,
    /// A hidden file that a tool keeps its settings in. Such files are not scanned.
    Settings,
}

enum Message {
    Event(notify::Result<Event>),
    /// A process that was present has ended.
    Left,
    Stop,
}

/// Calls `on_change` once at the start, and after each burst with the paths to look at again.
/// There are none if only git's state has changed. `scopes` is asked again after each.
pub fn watch(
    folder: Folder,
    scopes: impl Fn() -> Vec<String> + Send + 'static,
    on_change: impl Fn(&[String]) + Send + 'static,
) -> Watch {
    watch_with_git(folder, Duration::ZERO, scopes, move |paths, _| on_change(paths))
}

/// Like `watch`, and also tells what else may have changed. It starts after `delay`.
pub fn watch_with_git(
    folder: Folder,
    delay: Duration,
    scopes: impl Fn() -> Vec<String> + Send + 'static,
    on_change: impl Fn(&[String], Besides) + Send + 'static,
) -> Watch {
    let (sender, receiver) = channel();
    let events = sender.clone();
    std::thread::spawn(move || {
        // Nothing but a stop can come yet.
        if receiver.recv_timeout(delay).is_ok() {
            return;
        }
        let (mut followed, mut besides) = (BTreeSet::new(), Besides::Git);
        loop {
            let registration = Registration::start(&folder, scopes(), events.clone());
            // Files can come before their watch does.
            on_change(&registration.scopes, besides);
            let mut earliest_end = rested();
            while registration.scopes == scopes() {
                registration.follow_processes(&mut followed, &events);
                match registration.next_burst(&receiver, earliest_end) {
                    None => return,
                    Some(burst) if burst.needs_restart => {
                        besides = burst.besides.max(Besides::Git);
                        break;
                    }
                    Some(burst) => {
                        earliest_end = earliest_end.max(rested()) + PACE;
                        on_change(&Vec::from_iter(burst.paths), burst.besides);
                    }
                }
            }
        }
    });
    Watch(sender)
}

/// The earliest end of a burst for a watch that has had a pause.
fn rested() -> Instant {
    Instant::now().checked_sub(PACE * QUICK_BURSTS).unwrap_or_else(Instant::now)
}

/// On a network drive, or a Windows drive under WSL, a watch is granted and then hears nothing.
#[cfg(target_os = "linux")]
fn is_silent(folder: &Path) -> bool {
    // NFS, 9p, SMB, CIFS, SMB2, FUSE and WSL's DrvFs.
    const KINDS: [u32; 7] =
        [0x6969, 0x0102_1997, 0x517B, 0xFF53_4D42, 0xFE53_4D42, 0x6573_5546, 0x5346_4846];
    rustix::fs::statfs(folder).is_ok_and(|system| KINDS.contains(&(system.f_type as u32)))
}

#[cfg(target_os = "macos")]
fn is_silent(folder: &Path) -> bool {
    const MNT_LOCAL: u32 = 0x1000;
    rustix::fs::statfs(folder).is_ok_and(|system| system.f_flags & MNT_LOCAL == 0)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn is_silent(folder: &Path) -> bool {
    folder.as_os_str().as_encoded_bytes().starts_with(br"\\")
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.0.send(Message::Stop);
    }
}

/// One registration with the system.
struct Registration<'a> {
    folder: &'a Folder,
    scopes: Vec<String>,
    git_dirs: Vec<PathBuf>,
    /// `None` when polling.
    watcher: Option<RecommendedWatcher>,
}

#[derive(Default)]
struct Burst {
    paths: BTreeSet<String>,
    besides: Besides,
    needs_restart: bool,
}

impl<'a> Registration<'a> {
    fn start(folder: &'a Folder, scopes: Vec<String>, events: Sender<Message>) -> Self {
        let git_dirs = Repo::discover(folder)
            .map(|repo| vec![repo.git_dir, repo.common_dir])
            .unwrap_or_default();
        let deep = scopes.iter().map(|scope| folder.root().join(scope));
        // Parents are watched alone, to see a folder appear without watching all that is beside it.
        let parents = scopes
            .iter()
            .flat_map(|scope| Path::new(scope).ancestors().skip(1))
            .map(|parent| folder.root().join(parent));
        let in_git = git_dirs
            .iter()
            .flat_map(|git_dir| [git_dir.clone(), git_dir.join("baton"), git_dir.join("info")]);
        let shallow: BTreeSet<_> = parents.chain(in_git).collect();
        let refs = git_dirs
            .iter()
            .flat_map(|git_dir| {
                ["refs", "reftable", "worktrees", presence::FOLDER].map(|name| git_dir.join(name))
            })
            .collect::<BTreeSet<_>>();
        let places = (shallow.into_iter().map(|path| (path, RecursiveMode::NonRecursive)))
            .chain(deep.chain(refs).map(|path| (path, RecursiveMode::Recursive)));
        // With the default mask, merely reading the files would flood the queue.
        let config =
            Config::default().with_follow_symlinks(false).with_event_kinds(EventKindMask::CORE);
        let register = || {
            let mut watcher = RecommendedWatcher::new(
                move |event| drop(events.send(Message::Event(event))),
                config,
            )
            .ok()?;
            for (path, mode) in
                places.filter(|(path, _)| path.symlink_metadata().is_ok_and(|found| found.is_dir()))
            {
                watcher.watch(&path, mode).ok()?;
            }
            Some(watcher)
        };
        let watcher = (!is_silent(folder.root())).then(register).flatten();
        Self { folder, scopes, git_dirs, watcher }
    }

    /// A killed process changes no file, so a thread sleeps on the lock of each one that is present.
    fn follow_processes(&self, followed: &mut BTreeSet<PathBuf>, events: &Sender<Message>) {
        let present: BTreeSet<_> =
            self.git_dirs.last().into_iter().flat_map(|common| presence::held(common)).collect();
        for path in present.difference(followed).cloned() {
            let events = events.clone();
            std::thread::spawn(move || {
                let _ = File::open(path).and_then(|file| file.lock_shared());
                let _ = events.send(Message::Left);
            });
        }
        *followed = present;
    }

    /// `None` once the watch has been dropped.
    fn next_burst(&self, receiver: &Receiver<Message>, earliest_end: Instant) -> Option<Burst> {
        let mut burst = Burst::default();
        let mut began: Option<Instant> = None;
        loop {
            let message = match (began, &self.watcher) {
                (Some(began), _) if began.elapsed() > PACE => return Some(burst),
                (Some(began), _) if began + QUIET < earliest_end => {
                    match earliest_end.checked_duration_since(Instant::now()) {
                        Some(left) => receiver.recv_timeout(left),
                        None => return Some(burst),
                    }
                }
                (Some(_), _) => receiver.recv_timeout(QUIET),
                (None, None) => receiver.recv_timeout(POLL),
                (None, Some(_)) => receiver.recv().map_err(|_| RecvTimeoutError::Disconnected),
            };
            let matters = match message {
                Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) => {
                    return Some(Burst {
                        needs_restart: burst.needs_restart || began.is_none(),
                        ..burst
                    });
                }
                Ok(Message::Event(Ok(event))) if !event.need_rescan() => {
                    event.paths.iter().filter(|path| self.note(path, &mut burst)).count() > 0
                }
                Ok(Message::Left) => {
                    burst.add(Besides::Git);
                    true
                }
                Ok(Message::Event(_)) => {
                    burst.needs_restart = true;
                    true
                }
            };
            began = began.or(matters.then(Instant::now));
        }
    }

    /// Adds what `path` means to the burst, and says whether it means anything.
    fn note(&self, path: &Path, burst: &mut Burst) -> bool {
        if let Some(in_git) =
            self.git_dirs.iter().find_map(|git_dir| path.strip_prefix(git_dir).ok())
        {
            let is_above_presence = Path::new(presence::FOLDER).starts_with(in_git);
            burst.needs_restart |= is_above_presence || in_git == Path::new("worktrees");
            let is_own = in_git.starts_with("baton") && !in_git.starts_with(presence::FOLDER);
            let is_noise =
                is_own || is_work_elsewhere(in_git) || in_git.to_string_lossy().ends_with(".lock");
            let matters = is_above_presence || !is_noise;
            burst.needs_restart |=
                in_git == Path::new("info/exclude") && self.folder.withholds_anything();
            if matters {
                burst.add(Besides::Git);
            }
            return matters;
        }
        let Some(path) = self.folder.relative(path) else { return false };
        let is_above = |scope: &String| Path::new(scope).starts_with(&path);
        if path == ".git" || self.scopes.iter().any(is_above) {
            // A scope that is one file needs no new watch when it is replaced.
            let is_file = self.folder.root().join(&path).is_file() && self.scopes.contains(&path);
            burst.needs_restart |= !is_file;
            burst.paths.insert(path);
            return true;
        }
        let below = self
            .scopes
            .iter()
            .find_map(|scope| path.strip_prefix(scope.as_str())?.strip_prefix('/'));
        match below {
            Some(rest) if !rest.split('/').any(is_clutter) => _ = burst.paths.insert(path),
            _ if path.ends_with(".gitignore") => {
                // Where ignored files are withheld, new rules may hide or show any file.
                burst.needs_restart |= self.folder.withholds_anything();
                burst.add(Besides::Git);
            }
            Some(rest) if is_hidden_settings(rest) => burst.add(Besides::Settings),
            _ => return false,
        }
        true
    }
}

impl Burst {
    fn add(&mut self, besides: Besides) {
        self.besides = self.besides.max(besides);
    }
}

/// Another worktree's index and logs change all the time. Its commits show in the refs.
fn is_work_elsewhere(in_git: &Path) -> bool {
    let within = Vec::from_iter(in_git.strip_prefix("worktrees").into_iter().flatten().skip(1));
    match within[..] {
        [] => false,
        [name] => !WORKTREE_FILES.iter().any(|own| name == *own),
        _ => true,
    }
}

fn is_hidden_settings(path: &str) -> bool {
    let mut names = path.rsplit('/');
    let is_settings = |name: &str| [".yaml", ".yml", ".json"].iter().any(|end| name.ends_with(end));
    names.next().is_some_and(is_settings) && !names.any(is_clutter)
}
