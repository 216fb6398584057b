//! Sets of files that are kept up to date by looking only at the files that have changed.
//!
//! A set is known by the type of its test, so that has to be a function, or a closure which captures nothing.

use std::collections::BTreeSet;
use std::marker::PhantomData;
use std::sync::Arc;

use baton_store::git::Repo;

use crate::workspace::file::{Facts, File};
use crate::workspace::lineage::{Difference, Earlier};
use crate::workspace::snapshot::{Files, Snapshot};

/// Files in the order of their paths, each with its place among all.
type Selected = Vec<(usize, File)>;

#[derive(Clone)]
struct Uncommitted<Test> {
    era: u64,
    /// `None` if git could not tell.
    paths: Option<Arc<BTreeSet<String>>>,
    test: PhantomData<Test>,
}

impl Files {
    /// The files that pass a test, which looks at nothing but the file.
    pub fn matching<Test: Fn(&File) -> bool + Copy + Send + Sync + 'static>(
        &self,
        test: Test,
    ) -> std::vec::IntoIter<&File> {
        const { assert!(size_of::<Test>() == 0, "the test must capture nothing") };
        let kept = self.updated(|earlier: Earlier<(Selected, PhantomData<Test>)>| {
            let updated = earlier.and_then(|((known, _), differences)| {
                self.selected_again(known, &differences, test)
            });
            let anew = || {
                let own = self.files.iter().enumerate().filter(|(_, file)| test(file));
                own.map(|(at, file)| (at, file.clone())).collect()
            };
            (updated.unwrap_or_else(anew), PhantomData)
        });
        Vec::from_iter(kept.0.iter().map(|(at, _)| &self.files[*at])).into_iter()
    }

    /// The files that have facts of this type.
    pub fn with<T: Facts>(&self) -> impl Iterator<Item = (&File, &T)> {
        let own = self.matching(|file| file.has::<T>());
        own.filter_map(|file| Some((file, file.reading()?)))
    }

    fn selected_again(
        &self,
        mut selected: Selected,
        differences: &[Difference],
        test: impl Fn(&File) -> bool,
    ) -> Option<Selected> {
        for Difference { path, .. } in differences {
            let place = selected.binary_search_by(|(_, file)| file.path.cmp(path));
            match (place, self.file(path).filter(|file| test(file))) {
                (Ok(at), Some(file)) => selected[at].1 = file.clone(),
                (Ok(at), None) => drop(selected.remove(at)),
                (Err(at), Some(file)) => selected.insert(at, (0, file.clone())),
                (Err(_), None) => {}
            }
        }
        if !differences.is_empty() {
            let mut all = self.files.iter().enumerate();
            for (at, own) in &mut selected {
                *at = all.find(|(_, file)| Arc::ptr_eq(&file.0, &own.0))?.0;
            }
        }
        Some(selected)
    }
}

impl Snapshot {
    /// The paths that differ from the last commit, as `all` finds them. Until git's state changes, git is
    /// then asked only about the edited files that pass the `test`, so the answer holds only for those.
    pub fn uncommitted<Test: Fn(&str) -> bool + Copy + Send + Sync + 'static>(
        &self,
        test: Test,
        all: impl FnOnce(&Repo) -> baton_store::Result<BTreeSet<String>>,
    ) -> Option<Arc<BTreeSet<String>>> {
        const { assert!(size_of::<Test>() == 0, "the test must capture nothing") };
        let repo = || Repo::discover(&self.folder).ok();
        let after = |(known, differences): (Uncommitted<Test>, Vec<Difference>)| {
            let mut paths = known.paths.filter(|_| known.era == self.era())?;
            let edited = differences.iter().map(|one| one.path.as_str()).filter(|path| test(path));
            let edited = Vec::from_iter(edited);
            if !edited.is_empty() {
                let own = Arc::make_mut(&mut paths);
                edited.iter().for_each(|path| _ = own.remove(*path));
                own.extend(repo()?.uncommitted(&edited).ok()?);
            }
            Some(paths)
        };
        let kept = self.updated_once(|earlier| Uncommitted {
            era: self.era(),
            paths: earlier.and_then(after).or_else(|| all(&repo()?).ok().map(Arc::new)),
            test: PhantomData,
        });
        kept.paths.clone()
    }
}
