//! What git makes of a patch. It is git that applies one, so no other reading of it counts.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use super::{Git, Repo};
use crate::{Error, Result, join};

/// A patch whose names are relative to the project.
#[derive(Clone, Copy)]
pub struct Patch<'a> {
    pub text: &'a str,
    /// Its names begin with a folder such as `a/`.
    pub has_prefixes: bool,
}

/// What a patch does to one file.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub struct Patched {
    /// Its new name, if it is renamed.
    pub path: String,
    /// The lines added and removed. A binary file has none.
    pub lines: [usize; 2],
}

/// Contents by path. `None` is a file that does not exist.
pub type Contents = BTreeMap<String, Option<Vec<u8>>>;

impl Patch<'_> {
    /// Git's settings could otherwise change the very lines that were approved.
    fn arguments(&self) -> [&'static str; 4] {
        [
            "apply",
            if self.has_prefixes { "-p1" } else { "-p0" },
            "--whitespace=nowarn",
            "--no-ignore-whitespace",
        ]
    }

    /// These files after the patch, or before it, worked out in a scratch folder. `None` if it does not fit them.
    pub fn applied_to(&self, files: &Contents, is_reversed: bool) -> Option<Contents> {
        let scratch = tempfile::tempdir().ok()?;
        let place = |path: &str| Some(scratch.path().join("files").join(join("", path)?));
        fs::create_dir(place("")?).ok()?;
        for (path, bytes) in files.iter().filter_map(|(path, bytes)| Some((path, bytes.as_ref()?)))
        {
            fs::create_dir_all(place(path)?.parent()?)
                .and_then(|()| fs::write(place(path).unwrap_or_default(), bytes))
                .ok()?;
        }
        let arguments =
            [&self.arguments()[..], if is_reversed { &["--reverse"] } else { &[] }].concat();
        let git = Git::new(&place("")?, &arguments).env("GIT_CEILING_DIRECTORIES", scratch.path());
        git.input(self.text).run().ok()?;
        // A link that the patch made is not followed.
        let read = |path: &Path| {
            path.symlink_metadata()
                .ok()
                .filter(fs::Metadata::is_file)
                .and_then(|_| fs::read(path).ok())
        };
        files.keys().map(|path| Some((path.clone(), read(&place(path)?)))).collect()
    }
}

impl Repo {
    /// In the patch's order. The error holds git's words for why it is no patch.
    pub fn patched_by(&self, patch: Patch) -> Result<Vec<Patched>> {
        let listed = self.applying(patch).arg("--numstat").arg("-z").list()?;
        let patched = |entry: &String| {
            let [added, removed, path] = entry.splitn(3, '\t').collect::<Vec<_>>()[..] else {
                return None;
            };
            let lines = [added, removed].map(|count| count.parse().unwrap_or(0));
            Some(Patched { path: self.in_project(path)?, lines })
        };
        let unread =
            |entry: &String| Error::Git { command: "apply".to_owned(), output: entry.clone() };
        listed.iter().map(|entry| patched(entry).ok_or_else(|| unread(entry))).collect()
    }

    /// Whether it fits the files as they are.
    pub fn takes(&self, patch: Patch) -> bool {
        self.applying(patch).arg("--check").run().is_ok()
    }

    /// The command that applies it, but for the name of the file that holds it.
    pub fn command_to_apply(&self, patch: Patch) -> Command {
        self.applying(patch).into_command()
    }

    /// Anywhere but at the top, git would skip the patch's files and still succeed.
    fn applying(&self, patch: Patch) -> Git {
        Git::new(&self.top(), &patch.arguments())
            .arg(format!("--directory={}", self.prefix))
            .input(patch.text)
    }
}
