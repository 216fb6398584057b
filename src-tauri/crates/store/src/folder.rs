//! The project's folder. Paths are relative to it, with `/`, and cannot lead out of it.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::paths::{canonical, join, name_of, with_slashes};
use crate::withholding::{Withheld, Withholding};
use crate::{Error, Result, fail_points};

/// A temporary file's name is this and six letters or digits.
const TEMPORARY: &str = ".baton-";

#[derive(Debug, Clone)]
pub struct Folder {
    root: PathBuf,
    withholding: Option<Arc<Withholding>>,
}

/// A digest of some bytes.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Hash(pub String);

impl Hash {
    pub fn of(bytes: &[u8]) -> Self {
        Self(blake3::hash(bytes).to_hex()[..32].to_owned())
    }

    /// That of all parts in a row, for any number of them.
    pub fn of_parts<'a>(parts: impl IntoIterator<Item = &'a str>) -> Self {
        // The hash is many times quicker on long input.
        let mut buffered = io::BufWriter::with_capacity(64 * 1024, blake3::Hasher::new());
        let _ = parts.into_iter().try_for_each(|part| buffered.write_all(part.as_bytes()));
        let _ = buffered.flush();
        Self(buffered.get_ref().finalize().to_hex()[..32].to_owned())
    }
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self> {
        let root = canonical(path).map_err(Error::io("open", path.display()))?;
        fs::read_dir(&root).map_err(Error::io("open the folder", path.display()))?;
        Ok(Self { root, withholding: None })
    }

    /// The folder that a file is in, and the file's name there.
    pub fn around(file: &Path) -> Result<(Self, String)> {
        let absolute = canonical(file).map_err(Error::io("open", file.display()))?;
        let folder = Self::open(absolute.parent().unwrap_or(&absolute))?;
        let name = folder.relative(&absolute).unwrap_or_default();
        Ok((folder, name))
    }

    pub fn create(path: &Path) -> Result<Self> {
        fs::create_dir_all(path).map_err(Error::io("create", path.display()))?;
        Self::open(path)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The same folder, in which no file that git ignores or that `is_secret` can be read or written.
    pub fn withholding(&self, is_secret: fn(&str) -> bool) -> Self {
        let withholding = Some(Arc::new(Withholding::of(&self.whole(), is_secret)));
        Self { root: self.root.clone(), withholding }
    }

    /// It withholds what `other` does, if anything.
    pub fn withholding_like(self, other: &Self) -> Self {
        other.withholding.as_ref().map(|its| self.withholding(its.is_secret)).unwrap_or(self)
    }

    /// With nothing withheld, for telling whether a file has changed.
    pub fn whole(&self) -> Self {
        Self { root: self.root.clone(), withholding: None }
    }

    pub fn withholds_anything(&self) -> bool {
        self.withholding.is_some()
    }

    /// A link is withheld if what it leads to is.
    pub fn withholds(&self, path: &str) -> bool {
        self.withholding.as_ref().is_some_and(|withholding| {
            let mut names = Vec::from_iter(join("", path).into_iter().chain(self.real_path(path)));
            names.dedup();
            names.iter().any(|name| withholding.covers(name))
        })
    }

    pub fn require_shown(&self, path: &str) -> Result<()> {
        match self.withholds(path) {
            true => Err(Error::io("open", path)(io::Error::other(Withheld))),
            false => Ok(()),
        }
    }

    /// The first `limit` bytes of a file; `None` if there is no such file.
    pub fn read(&self, path: &str, limit: u64) -> Result<Option<Vec<u8>>> {
        self.require_shown(path)?;
        match read_start(&self.resolve(path)?, limit) {
            Err(error) if is_absent(&error) => Ok(None),
            other => other.map(Some).map_err(Error::io("read", path)),
        }
    }

    /// For a file of any size.
    pub fn stream<T>(
        &self,
        path: &str,
        read: impl FnOnce(BufReader<File>) -> io::Result<T>,
    ) -> Result<T> {
        self.require_shown(path)?;
        let (file, _) = open_ordinary(&self.resolve(path)?).map_err(Error::io("read", path))?;
        read(BufReader::new(file)).map_err(Error::io("read", path))
    }

    /// A file's size, and when it was last written.
    pub fn size_and_time(&self, path: &str) -> Option<(u64, std::time::SystemTime)> {
        let file = fs::metadata(self.resolve(path).ok()?).ok().filter(fs::Metadata::is_file)?;
        Some((file.len(), file.modified().ok()?))
    }

    pub fn is_folder(&self, path: &str) -> bool {
        self.resolve(path).is_ok_and(|absolute| absolute.is_dir())
    }

    pub fn exists(&self, path: &str) -> bool {
        self.resolve(path).is_ok_and(|absolute| absolute.exists())
    }

    /// The names of what is directly in one of its folders, in order.
    pub fn names_in(&self, path: &str) -> Vec<String> {
        let mut names = Vec::from_iter(self.unsorted_names_in(path));
        names.sort();
        names
    }

    /// Finding one name in a large folder is quicker with this.
    pub fn unsorted_names_in(&self, path: &str) -> impl Iterator<Item = String> + use<> {
        let entries = self.resolve(path).into_iter().flat_map(fs::read_dir).flatten().flatten();
        entries
            .map(|entry| entry.file_name())
            .filter(|name| name.to_str().is_some())
            .map(|name| name_of(&name).into_owned())
    }

    /// `path` with its symlinks followed, which is where a write lands and what git has to commit.
    pub fn real_path(&self, path: &str) -> Result<String> {
        self.relative(&self.resolve(path)?).ok_or_else(|| Error::Outside { path: path.to_owned() })
    }

    pub fn relative(&self, absolute: &Path) -> Option<String> {
        let parts = absolute.strip_prefix(&self.root).ok()?.iter();
        Some(parts.map(name_of).collect::<Vec<_>>().join("/"))
    }

    /// Where `path` points, if it is a symlink.
    pub fn link_target(&self, path: &str) -> Option<String> {
        Some(with_slashes(&fs::read_link(self.unfollowed(path).ok()?).ok()?))
    }

    /// Points a symlink elsewhere, in one step.
    pub(crate) fn relink(&self, path: &str, target: &str) -> Result<()> {
        #[cfg(unix)]
        use std::os::unix::fs::symlink;
        #[cfg(windows)]
        use std::os::windows::fs::symlink_file as symlink;
        let link = self.unfollowed(path)?;
        let temporary =
            link.with_file_name(format!("{TEMPORARY}{:06}", fastrand::u32(..1_000_000)));
        symlink(target, &temporary)
            .and_then(|()| fs::rename(&temporary, &link))
            .map_err(Error::io("write", path))
    }

    fn unfollowed(&self, path: &str) -> Result<PathBuf> {
        let (parent, name) = path.rsplit_once('/').unwrap_or(("", path));
        Ok(self.resolve(parent)?.join(name))
    }

    /// Replaces, creates or, for `None`, deletes a file.
    pub(crate) fn put(&self, path: &str, bytes: Option<&[u8]>) -> Result<()> {
        let absolute = self.resolve(path)?;
        match bytes {
            Some(bytes) => write_atomically(&absolute, bytes).map_err(Error::io("write", path)),
            None => {
                remove_file(&absolute).map_err(Error::io("delete", path))?;
                self.remove_empty_parents(&absolute);
                Ok(())
            }
        }
    }

    /// In one step, so that of several processes that move a file only one succeeds.
    pub(crate) fn rename(&self, from: &str, to: &str) -> Result<()> {
        let (source, target) = (self.resolve(from)?, self.resolve(to)?);
        target.parent().map_or(Ok(()), fs::create_dir_all).map_err(Error::io("write", to))?;
        match move_file(&source, &target) {
            Err(error) if is_absent(&error) => {
                return Err(Error::Changed { path: from.to_owned() });
            }
            other => other.map_err(Error::io("move", from))?,
        }
        self.remove_empty_parents(&source);
        Ok(())
    }

    /// Deletes the half-made files that a writer who died has left beside `path`.
    pub(crate) fn remove_temporary_files_beside(&self, path: &str) {
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let is_temporary = |name: &String| {
            name.strip_prefix(TEMPORARY).is_some_and(|rest| {
                rest.len() == 6 && rest.bytes().all(|byte| byte.is_ascii_alphanumeric())
            })
        };
        for name in self.names_in(folder).into_iter().filter(is_temporary) {
            let _ = self.resolve(folder).map(|folder| fs::remove_file(folder.join(name)));
        }
    }

    /// Removes a folder that holds nothing but other such folders.
    pub fn remove_if_hollow(&self, path: &str) {
        let inner = self.names_in(path).into_iter().map(|name| format!("{path}/{name}"));
        inner
            .filter(|own| self.is_folder(own) && self.link_target(own).is_none())
            .for_each(|own| self.remove_if_hollow(&own));
        let _ = self.resolve(path).map(fs::remove_dir);
    }

    /// As git does, leave no empty folder behind. One that holds anything stays.
    fn remove_empty_parents(&self, gone: &Path) {
        fail_points::die_if_asked();
        let mut parents = gone.ancestors().skip(1).take_while(|parent| *parent != self.root);
        let _ = parents.try_for_each(fs::remove_dir);
    }

    pub(crate) fn resolve(&self, path: &str) -> Result<PathBuf> {
        let outside = || Error::Outside { path: path.to_owned() };
        let written = self.root.join(join("", path).ok_or_else(outside)?);
        // The part that does not exist yet holds no links.
        let real = written.ancestors().find_map(|ancestor| {
            Some(
                canonical(ancestor)
                    .ok()?
                    .components()
                    .chain(written.strip_prefix(ancestor).ok()?.components())
                    .collect::<PathBuf>(),
            )
        });
        let is_inside = |real: &PathBuf| {
            real.strip_prefix(&self.root)
                .is_ok_and(|rest| !rest.iter().any(|part| part.eq_ignore_ascii_case(".git")))
        };
        real.filter(is_inside).ok_or_else(outside)
    }
}

pub(crate) fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

fn read_start(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let (file, size) = open_ordinary(path)?;
    let mut bytes = Vec::with_capacity(size.min(limit) as usize);
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The file and its size.
fn open_ordinary(path: &Path) -> io::Result<(File, u64)> {
    let metadata = fs::metadata(path)?;
    // Opening a named pipe would wait for ever.
    if !metadata.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    Ok((File::open(path)?, metadata.len()))
}

/// A reader sees the old file or the new one, never half of either. The file's mode stays.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let parent = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(parent)?;
    let create = |temporary: &Path| File::create_new(temporary);
    let mut temporary = tempfile::Builder::new().prefix(TEMPORARY).make_in(parent, create)?;
    if let Ok(old) = fs::metadata(path) {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may, and only root needs to: its write must not take the file from its owner.
            let _ = fchown(temporary.as_file(), Some(old.uid()), Some(old.gid()));
        }
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.write_all(bytes)?;
    temporary.as_file().sync_all()?;
    fail_points::die_if_asked();
    move_file(temporary.path(), path)?;
    temporary.disable_cleanup(true);
    fail_points::die_if_asked();
    Ok(())
}

fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    patiently(|| fs::rename(from, to))
}

pub(crate) fn remove_file(path: &Path) -> io::Result<()> {
    patiently(|| fs::remove_file(path))
}

/// On Windows a file cannot be moved or deleted while, say, a virus scanner has it open for a moment.
fn patiently(attempt: impl Fn() -> io::Result<()>) -> io::Result<()> {
    let retries = if cfg!(windows) { 20 } else { 0 };
    for _ in 0..retries {
        match attempt() {
            Err(error) if !is_absent(&error) => std::thread::sleep(Duration::from_millis(50)),
            outcome => return outcome,
        }
    }
    attempt()
}
