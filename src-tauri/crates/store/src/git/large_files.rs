//! What a commit cannot take along as it is: very large files, and work inside another repository.

use std::io::{self, Read};
use std::path::Path;

use sha2::{Digest, Sha256};

use super::Repo;
use crate::Folder;

/// The common hosts refuse a push that holds a larger file.
const LARGEST_PUSHED: u64 = 100 * 1024 * 1024;

impl Repo {
    /// Those of `paths` that a host would refuse, each with its size in MiB.
    pub fn too_large_to_push(&self, paths: &[String]) -> Vec<(String, u64)> {
        let sizes =
            paths.iter().filter_map(|path| Some((path, self.folder.size_and_time(path)?.0)));
        let large = sizes.filter(|(path, size)| *size > LARGEST_PUSHED && !self.is_in_lfs(path));
        large.map(|(path, size)| (path.clone(), size >> 20)).collect()
    }

    /// The repositories below `scopes`, such as submodules, that hold work which is not committed there.
    pub fn nested_with_work(&self, scopes: &[String]) -> Vec<String> {
        let mut waiting: Vec<_> =
            scopes.iter().map(|scope| self.folder.root().join(scope)).collect();
        let mut nested = Vec::new();
        while let Some(folder) = waiting.pop() {
            if folder != self.folder.root() && folder.join(".git").exists() {
                nested.extend(self.folder.relative(&folder).filter(|path| {
                    has_work(&folder) && self.ignored(&[&format!("{path}/")]).is_empty()
                }));
                continue;
            }
            let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
            waiting.extend(
                entries
                    .filter(|entry| {
                        entry.file_name() != ".git"
                            && entry.file_type().is_ok_and(|kind| kind.is_dir())
                    })
                    .map(|entry| entry.path()),
            );
        }
        nested
    }

    /// Whether the file is what its committed LFS pointer describes. Nothing but git-lfs itself
    /// could say so otherwise, and looking runs no filter.
    pub(super) fn matches_lfs_pointer(&self, path: &str, pointer: &[u8]) -> bool {
        let Some(pointer) =
            str::from_utf8(pointer).ok().filter(|text| text.starts_with("version https://git-lfs"))
        else {
            return false;
        };
        let value = |key: &str| pointer.lines().find_map(|line| line.strip_prefix(key));
        let size = self.folder.size_and_time(path).map(|(size, _)| size.to_string());
        value("size ") == size.as_deref()
            && self
                .folder
                .stream(path, sha256)
                .is_ok_and(|hash| value("oid sha256:") == Some(&hash))
    }

    fn is_in_lfs(&self, path: &str) -> bool {
        self.ask(&["check-attr", "filter", "--", path]).is_some_and(|said| said.ends_with(": lfs"))
    }
}

fn has_work(folder: &Path) -> bool {
    let repo = Folder::open(folder).ok().and_then(|folder| Repo::discover(&folder).ok());
    repo.is_none_or(|repo| repo.uncommitted(&["."]).is_ok_and(|paths| !paths.is_empty()))
}

fn sha256(mut reader: impl Read) -> io::Result<String> {
    let (mut hasher, mut buffer) = (Sha256::new(), vec![0; 1 << 16]);
    while let length @ 1.. = reader.read(&mut buffer)? {
        hasher.update(&buffer[..length]);
    }
    Ok(hex::encode(hasher.finalize()))
}
