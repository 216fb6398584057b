//! File names that would not work on a colleague's computer.

use baton_formats::file_names::{self, Cause, Unportable};

use crate::model::problem::Problem;
use crate::workspace::lineage::Difference;
use crate::workspace::snapshot::Snapshot;

/// With more new names than this, it is quicker to look at all names once.
const MOST_SINGLED_OUT: usize = 10;

#[derive(Clone)]
struct Found(Vec<Problem>);

pub(super) fn unportable(snapshot: &Snapshot) -> Vec<Problem> {
    let paths = || snapshot.files.iter().map(|file| file.path.as_str());
    let still_holds = |(Found(known), differences): &(Found, Vec<Difference>)| {
        let names = Vec::from_iter(differences.iter().filter(|one| one.is_new_or_gone));
        let adds_none = |one: &&Difference| file_names::is_portable_among(&one.path, paths());
        names.is_empty()
            || (known.is_empty() && names.len() <= MOST_SINGLED_OUT && names.iter().all(adds_none))
    };
    let found = snapshot.updated(|earlier| match earlier.filter(still_holds) {
        Some((found, _)) => found,
        None => Found(file_names::unportable(paths()).into_iter().map(problem).collect()),
    });
    found.0.clone()
}

fn problem(Unportable { file, path, cause }: Unportable) -> Problem {
    let (message, remedy) = match cause {
        Cause::NotOnWindows(fault) => (
            format!("Git cannot check out {path} on Windows, because {fault}"),
            "Rename it, if anybody in the team uses Windows.",
        ),
        Cause::SameAs(other) => (
            format!("{path} differs from {other} only in capitals, or in how an accent is stored"),
            "Rename one of them, since Windows or macOS would take them for one name.",
        ),
    };
    Problem::of_file("unportable-name", file, 1, message, remedy)
}
