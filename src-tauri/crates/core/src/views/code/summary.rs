//! A change in a few plain sentences, for somebody who reads no code.

use std::collections::BTreeMap;

use baton_formats::source::is_test_file;
use baton_formats::words::{count, number};
use serde::Serialize;
use specta::Type;

use super::file::Measured;
use crate::base::paths;

#[derive(Debug, Clone, Default, Serialize, Type)]
#[non_exhaustive]
pub struct CodeSummary {
    /// How much changed and where. There are none if nothing did.
    pub sentences: Vec<String>,
    /// Tests were removed or switched off.
    pub warning: Option<String>,
}

pub(super) fn summarise(files: &[(&str, &Measured)]) -> CodeSummary {
    if files.is_empty() {
        return CodeSummary::default();
    }
    let (generated, written): (Vec<_>, Vec<_>) =
        files.iter().copied().partition(|(_, own)| own.is_generated);
    let sum = |part: &dyn Fn(&Measured) -> u32| {
        written.iter().map(|(_, own)| part(own) as usize).sum::<usize>()
    };
    let size = format!(
        "This work changes {}, with {} added and {} removed.",
        count(files.len(), "file"),
        count(sum(&|own| own.added), "line"),
        number(sum(&|own| own.removed) as u64)
    );
    let uncounted = (!generated.is_empty()).then(|| {
        format!("The lines of {} are not counted.", count(generated.len(), "generated file"))
    });
    let tests = match sum(&|own| own.tests.added) {
        0 if written.iter().any(|(path, _)| is_test_file(path)) => {
            "It changes existing tests, but Baton found no new tests.".to_owned()
        }
        0 => "Baton found no new tests in it.".to_owned(),
        added => format!("It adds {}.", count(added, "test")),
    };
    let lost = [
        ("removes", sum(&|own| own.tests.removed)),
        ("switches off", sum(&|own| own.tests.switched_off)),
    ];
    let lost = lost
        .into_iter()
        .filter(|(_, tests)| *tests > 0)
        .map(|(verb, tests)| format!("{verb} {}", count(tests, "test")));
    let lost = Vec::from_iter(lost).join(" and ");
    CodeSummary {
        sentences: [Some(size), uncounted, parts(&written), Some(tests)]
            .into_iter()
            .flatten()
            .collect(),
        warning: (!lost.is_empty()).then(|| format!("It {lost}.")),
    }
}

/// The folders with the most changed lines.
fn parts(files: &[(&str, &Measured)]) -> Option<String> {
    const MOST_NAMED: usize = 4;
    let mut by_part: BTreeMap<&str, (u32, usize)> = BTreeMap::new();
    for (path, own) in files {
        let folder =
            path.match_indices('/').nth(1).map_or(paths::parent(path), |(end, _)| &path[..end]);
        let (lines, files) =
            by_part.entry(if folder.is_empty() { "the top folder" } else { folder }).or_default();
        (*lines, *files) = (*lines + own.added + own.removed, *files + 1);
    }
    let mut parts = Vec::from_iter(by_part);
    parts.sort_by_key(|(_, size)| std::cmp::Reverse(*size));
    let mut named = Vec::from_iter(
        parts
            .iter()
            .take(MOST_NAMED)
            .map(|(part, (_, files))| format!("{part} ({})", count(*files, "file"))),
    );
    named.extend((parts.len() > MOST_NAMED).then(|| count(parts.len() - MOST_NAMED, "other part")));
    let last = named.pop()?;
    Some(match named.is_empty() {
        true => format!("The work is in {last}."),
        false => format!("The work is in {} and {last}.", named.join(", ")),
    })
}
