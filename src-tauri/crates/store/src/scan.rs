//! Listing files with just enough about each to tell later whether it has changed.

use std::collections::{HashMap, HashSet};
use std::fs::{self, DirEntry, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::folder::is_absent;
use crate::paths::{folders_above, name_of, with_slashes};
use crate::{Error, Folder, Hash};

const DEEPEST: usize = 32;
/// So many of a folder's entries are held at a time.
const BATCH: usize = 1024;

pub(crate) type Wanted<'a> = &'a (dyn Fn(&Found) -> bool + Sync);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stamp {
    pub size: u64,
    modified: i64,
    /// ctime, which no editor can set back.
    changed: i64,
    inode: u64,
}

pub(crate) struct Found {
    pub path: String,
    pub stamp: Stamp,
    /// Where it points, if it is a symlink.
    pub link: Option<Box<str>>,
    pub fault: Option<Box<Error>>,
}

impl Stamp {
    /// Only Windows needs the path.
    fn of(metadata: &Metadata, _path: impl FnOnce() -> PathBuf) -> Self {
        let modified = metadata.modified().map_or(0, nanoseconds);
        #[cfg(unix)]
        let (changed, inode) = {
            use std::os::unix::fs::MetadataExt;
            (
                metadata
                    .ctime()
                    .saturating_mul(1_000_000_000)
                    .saturating_add(metadata.ctime_nsec()),
                metadata.ino(),
            )
        };
        #[cfg(windows)]
        let (changed, inode) = (baton_windows::files::change_time(&_path()).unwrap_or(modified), 0);
        Self { size: metadata.len(), modified, changed, inode }
    }

    /// `None` for a link, a folder or what is absent.
    pub(crate) fn of_ordinary(folder: &Folder, path: &str) -> Option<Self> {
        let path = folder.root().join(path);
        Some(Self::of(&fs::symlink_metadata(&path).ok().filter(Metadata::is_file)?, || path))
    }

    /// One for some files and folders, present or not. `None` if one changed after `then`, or so
    /// shortly before that its next change might not show.
    pub fn of_all(paths: impl IntoIterator<Item = PathBuf>, then: SystemTime) -> Option<Hash> {
        const TICK: Duration = Duration::from_millis(30);
        let stamp = |path| Some(Self::of(&fs::symlink_metadata(&path).ok()?, || path));
        let stamps = Vec::from_iter(paths.into_iter().map(stamp));
        let is_settled = |stamp: &Self| {
            let has_fine_clock = stamp.changed % 10_000_000 != 0;
            stamp.is_settled(then) || (has_fine_clock && stamp.changed < nanoseconds(then - TICK))
        };
        let bytes = postcard::to_stdvec(&stamps).ok()?;
        stamps.iter().flatten().all(is_settled).then(|| Hash::of(&bytes))
    }

    /// In nanoseconds since 1970.
    pub fn modified(&self) -> i64 {
        self.modified
    }

    /// A file can change again within one tick of a coarse clock and keep its stamp.
    pub(crate) fn is_settled(&self, now: SystemTime) -> bool {
        self.changed < nanoseconds(now - Duration::from_secs(2))
    }
}

fn nanoseconds(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_nanos() as i64)
}

/// Whether a file or folder is clutter: hidden, an editor's backup, or installed packages.
pub(crate) fn is_clutter(name: &str) -> bool {
    name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
        || matches!(name, "node_modules" | "Thumbs.db" | "desktop.ini")
}

/// Without the scopes that are on disk only in another case. Windows and macOS open `a.md` for `A.md` too,
/// so a renamed file would be found under both names, and a project would read otherwise than on Linux.
pub(crate) fn spelled_as_on_disk<'a>(
    folder: &Folder,
    scopes: &'a [impl AsRef<str>],
) -> Vec<&'a str> {
    let mut listings: HashMap<&str, Option<HashSet<String>>> = HashMap::new();
    let mut is_listed = |path: &'a str| {
        let (parent, name) = path.rsplit_once('/').unwrap_or(("", path));
        let list = || {
            let entries = fs::read_dir(folder.root().join(parent)).ok()?.flatten();
            Some(entries.map(|entry| name_of(&entry.file_name()).into_owned()).collect())
        };
        // What cannot be listed is left for the scan to report.
        listings
            .entry(parent)
            .or_insert_with(list)
            .as_ref()
            .is_none_or(|names| names.contains(name))
    };
    let mut scopes = Vec::from_iter(scopes.iter().map(AsRef::as_ref));
    if cfg!(any(windows, target_os = "macos")) {
        scopes.retain(|scope| folders_above(scope).chain([*scope]).all(&mut is_listed));
    }
    scopes
}

/// The file at `scope`, or the files below it, in no order. Those that are not `wanted` are dropped at
/// once, since a list of all would take a quarter as much memory as the index.
pub(crate) fn scan(folder: &Folder, scope: &str, wanted: Wanted) -> Vec<Found> {
    // A link further up must not lead the scan out of the project.
    if let Some(Err(fault)) = scope.rsplit_once('/').map(|(parent, _)| folder.resolve(parent)) {
        return Vec::from_iter(Some(faulty(scope.to_owned(), fault)).filter(wanted));
    }
    let absolute = folder.root().join(scope);
    match fs::symlink_metadata(&absolute) {
        Ok(metadata) if metadata.is_dir() => below(folder, scope, &absolute, 0, wanted),
        other => Vec::from_iter(file(folder, scope.to_owned(), other).filter(wanted)),
    }
}

fn below(folder: &Folder, path: &str, absolute: &Path, depth: usize, wanted: Wanted) -> Vec<Found> {
    let listing = match depth < DEEPEST {
        true => fs::read_dir(absolute),
        false => Err(io::Error::other("its folders are nested too deeply")),
    };
    let mut entries = match listing {
        Ok(entries) => entries.flatten(),
        Err(error) => {
            return Vec::from_iter(file(folder, path.to_owned(), Err(error)).filter(wanted));
        }
    };
    let look = |entry: &DirEntry| {
        let name = entry.file_name();
        let name = name_of(&name);
        let path = [path, &name].join("/");
        // The listing says which entries are folders, which spares asking about each.
        match entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            _ if is_clutter(&name) => Vec::new(),
            true => below(folder, &path, &entry.path(), depth + 1, wanted),
            false => Vec::from_iter(file(folder, path, entry.metadata()).filter(wanted)),
        }
    };
    let mut found = Vec::new();
    loop {
        let batch = Vec::from_iter(entries.by_ref().take(BATCH));
        let has_folders =
            || batch.iter().any(|one| one.file_type().is_ok_and(|kind| kind.is_dir()));
        // Most folders are too small to be worth sharing out.
        match batch.len() < 64 && !has_folders() {
            true => found.extend(batch.iter().flat_map(look)),
            false => found.par_extend(batch.par_iter().flat_map_iter(look)),
        }
        if batch.len() < BATCH {
            return found;
        }
    }
}

fn file(folder: &Folder, path: String, metadata: io::Result<Metadata>) -> Option<Found> {
    match metadata {
        Ok(metadata) if metadata.is_symlink() => follow(folder, path),
        Ok(metadata) => Some(sound(folder, path, &metadata)),
        Err(error) if is_absent(&error) => None,
        Err(error) => Some(faulty(path.clone(), Error::io("read", path)(error))),
    }
}

/// A link to a file in the project is that file. Links to folders are never walked.
fn follow(folder: &Folder, path: String) -> Option<Found> {
    let link = fs::read_link(folder.root().join(&path)).ok();
    let link = link.as_deref().map(|target| with_slashes(target).into());
    let target = folder
        .resolve(&path)
        .and_then(|real| fs::metadata(real).map_err(Error::io("follow the link", &path)));
    match target {
        Ok(metadata) if metadata.is_dir() => None,
        Ok(metadata) => Some(Found { link, ..sound(folder, path, &metadata) }),
        Err(fault) => Some(Found { link, ..faulty(path, fault) }),
    }
}

fn sound(folder: &Folder, path: String, metadata: &Metadata) -> Found {
    let stamp = Stamp::of(metadata, || folder.root().join(&path));
    Found { path, stamp, link: None, fault: None }
}

fn faulty(path: String, fault: Error) -> Found {
    Found { path, stamp: Stamp::default(), link: None, fault: Some(Box::new(fault)) }
}
