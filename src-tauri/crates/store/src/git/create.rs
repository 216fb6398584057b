//! A new repository with a ready-made history.

use std::fs;
use std::path::Path;

use super::Git;
use crate::{Error, Folder, Result};

pub struct PastCommit {
    pub author: String,
    pub email: String,
    /// Seconds since 1970.
    pub at: i64,
    pub message: String,
    pub files: Vec<(String, String)>,
}

/// Creates the folder, which must be empty if it exists. Without git it gets the files alone.
pub fn create(path: &Path, history: &[PastCommit]) -> Result<Folder> {
    fs::create_dir_all(path).map_err(Error::io("create", path.display()))?;
    let folder = Folder::open(path)?;
    if !super::is_installed() {
        let mut files = history.iter().flat_map(|commit| &commit.files);
        files.try_for_each(|(path, text)| folder.put(path, Some(text.as_bytes())))?;
        return Ok(folder);
    }
    let data = |text: &str| format!("data {}\n{text}\n", text.len());
    let stream = history.iter().flat_map(|PastCommit { author, email, at, message, files }| {
        let header = format!(
            "commit refs/heads/main\ncommitter {author} <{email}> {at} +0000\n{}",
            data(message)
        );
        std::iter::once(header).chain(
            files.iter().map(|(path, text)| format!("M 100644 inline {path}\n{}", data(text))),
        )
    });
    let git = |args: &[&str]| Git::new(folder.root(), args);
    git(&["init", "--quiet", "--initial-branch=main", "--template="]).run()?;
    git(&["fast-import", "--quiet"]).input(stream.collect::<String>()).run()?;
    git(&["reset", "--quiet", "--hard"]).run()?;
    Ok(folder)
}
