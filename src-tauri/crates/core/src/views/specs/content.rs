//! What a spec said at one time.

use std::collections::HashMap;

use baton_formats::diff::{PairBy, RequirementChange, diff_requirements};
use baton_formats::markdown::Document;
use baton_formats::requirements::Requirement;
use baton_formats::text::Text;
use baton_formats::{Diagnostic, MAX_PARSED_BYTES};

use super::tracked::Tracked;
use crate::base::error::{Error, Result};
use crate::workspace::project::Project;

#[derive(Clone)]
pub(super) enum Content {
    /// It did not exist.
    Absent,
    Text(Text),
    /// With the cause.
    Unreadable(String),
}

/// A version that could be read.
pub(super) struct Parsed {
    pub document: Document,
    pub requirements: Vec<Requirement>,
    /// `None` if it did not exist.
    pair_by: Option<PairBy>,
}

impl Content {
    pub fn on_disk(project: &Project, tracked: &Tracked) -> Self {
        match project.read_if_present(&tracked.spec.path) {
            Ok(bytes) => bytes.map_or(Self::Absent, |bytes| Self::decode(&bytes)),
            Err(error) => Self::Unreadable(error.message.trim_end_matches('.').to_owned()),
        }
    }

    /// It has an entry for each of the blobs.
    pub fn of_blobs<'a>(
        project: &Project,
        blobs: impl IntoIterator<Item = &'a str>,
    ) -> HashMap<&'a str, Self> {
        let blobs: Vec<_> = blobs.into_iter().collect();
        let found = project.repo().ok().and_then(|repo| repo.blobs(&blobs, MAX_PARSED_BYTES).ok());
        let content = |blob: &str| match found.as_ref().and_then(|found| found.get(blob)) {
            Some(bytes) => Self::decode(bytes),
            None => Self::Unreadable(
                "it is too large, or this copy of the project does not have it".to_owned(),
            ),
        };
        blobs.iter().map(|blob| (*blob, content(blob))).collect()
    }

    pub fn exists(&self) -> bool {
        !matches!(self, Self::Absent)
    }

    /// Git may store other line ends than the disk has.
    pub fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Absent, Self::Absent) => true,
            (Self::Text(own), Self::Text(other)) => own.content.lines().eq(other.content.lines()),
            _ => false,
        }
    }

    /// `when` completes the error's “… cannot be read”, as “as it is now” does.
    pub fn parse(&self, tracked: &Tracked, when: &str) -> Result<Parsed> {
        let path = &tracked.spec.path;
        let unreadable = |cause: &str| {
            let message = format!("{path} cannot be read {when}: {cause}.");
            Error::failed("unreadable", message, "Compare other versions, or repair the file.")
        };
        let text = match self {
            Self::Absent => {
                return Ok(Parsed {
                    document: Document::read(b""),
                    requirements: Vec::new(),
                    pair_by: None,
                });
            }
            Self::Unreadable(cause) => return Err(unreadable(cause)),
            Self::Text(text) => text,
        };
        let document = tracked.convention.spec_document(path, text);
        if let Some(fault) = document.diagnostics.first() {
            return Err(unreadable(&cause_of(fault)));
        }
        let (requirements, pair_by) = tracked.convention.requirements(path, text);
        Ok(Parsed { document, requirements, pair_by: Some(pair_by) })
    }

    fn decode(bytes: &[u8]) -> Self {
        Text::decode(bytes).map_or_else(|fault| Self::Unreadable(cause_of(&fault)), Self::Text)
    }
}

pub(super) fn changed_requirements(old: &Parsed, new: &Parsed) -> Vec<RequirementChange> {
    diff_requirements(&old.requirements, &new.requirements, new.pair_by.unwrap_or(PairBy::Id))
}

fn cause_of(fault: &Diagnostic) -> String {
    format!("at line {}, {}", fault.line, fault.cause)
}
