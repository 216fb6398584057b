//! A prefix for the subjects of Baton's commits, for a project whose hook demands one.

use baton_formats::config;
use baton_formats::words::one_line;
use baton_store::change::{Change, Edit};
use serde::Serialize;
use specta::Type;

use crate::base::error::{Error, Result};
use crate::model::event::without_prefix;
use crate::workspace::places::CONFIG;
use crate::workspace::project::Project;
use crate::workspace::saving::{Mode, Saved};

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct CommitPrefix {
    pub prefix: Option<String>,
    /// A hook looks at each commit's message.
    pub is_checked: bool,
}

pub fn commit_prefix(project: &Project) -> CommitPrefix {
    CommitPrefix { prefix: project.commit_prefix(), is_checked: project.checks_subjects() }
}

/// An empty one is none.
pub fn set_commit_prefix(project: &Project, typed: &str, mode: Mode) -> Result<Saved> {
    const SUBJECT: &str = "[workspace] set: the prefix of subjects";
    let prefix = Some(one_line(typed)).filter(|prefix| !prefix.is_empty());
    // The hook has to take this very commit too.
    let subject =
        prefix.as_ref().map_or(SUBJECT.to_owned(), |prefix| format!("{prefix} {SUBJECT}"));
    if without_prefix(&subject) != SUBJECT {
        let hint =
            "Use one short word, or words that end in a colon, such as chore: or chore(baton):.";
        return Err(Error::failed(
            "bad-prefix",
            format!(
                "With the prefix “{typed}”, the timeline could not tell where the rest of a \
                 commit's subject begins."
            ),
            hint,
        ));
    }
    let saved = project.save(mode, |_| {
        let before = project.read_if_present(CONFIG)?;
        let after = config::with_commit_prefix(before.as_deref(), prefix.as_deref())
            .map_err(|fault| Error::unreadable(CONFIG, &fault))?;
        Ok((
            Change {
                subject,
                edits: vec![Edit::new(CONFIG, before, Some(after))],
                ..Change::default()
            }
            .into(),
            (),
        ))
    });
    saved.map(|(saved, ())| saved)
}
