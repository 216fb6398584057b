//! Which phases the current milestone has, and where their files are.

use std::collections::HashMap;
use std::sync::Arc;

use baton_formats::gsd::{self, Roadmap};

use super::facts::Milestone;
use super::layout::{self, PHASES, ROADMAP, STATE};
use crate::base::paths;
use crate::workspace::file::File;
use crate::workspace::snapshot::Snapshot;

#[derive(Default)]
pub(super) struct Current {
    /// The line of each one's heading in the roadmap.
    pub lines: Vec<u32>,
    /// The same by number, which may be used more than once.
    pub numbered: HashMap<String, Vec<u32>>,
    /// By number.
    pub folders: HashMap<String, String>,
}

impl Current {
    pub fn of(snapshot: &Snapshot) -> Arc<Self> {
        snapshot.kept_until(
            |one| one.is_new_or_gone || [ROADMAP, STATE].contains(&one.path.as_str()),
            || Self::read(snapshot).unwrap_or_default(),
        )
    }

    fn read(snapshot: &Snapshot) -> Option<Self> {
        let roadmap = snapshot.file(ROADMAP)?.reading::<Roadmap>()?;
        let milestone = snapshot
            .file(STATE)
            .and_then(File::reading)
            .and_then(|Milestone(name)| name.as_deref());
        let mut own = Self::default();
        for phase in roadmap.current(milestone) {
            own.lines.push(phase.lines.0);
            own.numbered.entry(phase.number.clone()).or_default().push(phase.lines.0);
        }
        let files = snapshot.below(PHASES).iter();
        let mut folders =
            Vec::from_iter(files.filter_map(|file| Some(layout::split(&file.path)?.0)));
        folders.dedup();
        for folder in folders {
            if let Some(number) = gsd::phase_of_folder(paths::file_name(folder)) {
                own.folders.entry(number).or_insert_with(|| folder.to_owned());
            }
        }
        Some(own)
    }
}
