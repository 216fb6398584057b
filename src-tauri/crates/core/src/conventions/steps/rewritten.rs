//! Which approved steps say something else by now. An approval covers only the text that was approved.

use std::collections::BTreeSet;
use std::sync::Arc;

use baton_formats::markdown::Document;
use baton_formats::step::{APPROVAL, Step};

use super::layout;
use crate::workspace::project::Project;

/// How the line that a decision adds begins.
pub(super) const APPROVED: &str = "Approved";

/// How far back an approval is looked for.
const MOST_REVISIONS: usize = 50;

pub(super) struct Rewritten(BTreeSet<String>);

impl Rewritten {
    pub fn of(project: &Project) -> Arc<Self> {
        let snapshot = project.snapshot();
        snapshot.derived.get_or(|| {
            let approved = layout::steps(&snapshot).filter(|(_, step)| is_approved(step));
            let paths: Vec<_> = approved.map(|(file, _)| &file.path).collect();
            if paths.is_empty() {
                return Self(BTreeSet::new());
            }
            let history = project.history().unwrap_or_default();
            let lives: Vec<_> = paths.iter().map(|path| history.of(path)).collect();
            let contents = project
                .contents(lives.iter().flat_map(|life| life.iter().rev().take(MOST_REVISIONS)));
            let rewritten = paths.into_iter().zip(&lives).filter(|(path, life)| {
                let blobs = life.iter().rev().filter_map(|revision| revision.file.after.as_ref());
                let earlier = blobs.map_while(|blob| contents.get(blob));
                let earlier = earlier.map(|bytes| Version::of(&Document::read(bytes)));
                Version::of(&project.document(path)).differs_from_approved(earlier)
            });
            Self(rewritten.map(|(path, _)| path.clone()).collect())
        })
    }

    pub fn contains(&self, path: &str) -> bool {
        self.0.contains(path)
    }
}

struct Version {
    step: Step,
    /// How many lines of its Approval section say who approved it.
    approvals: usize,
}

impl Version {
    fn of(document: &Document) -> Self {
        let section = document.body_sections().iter().rfind(|section| section.is(APPROVAL[0]));
        let text = section.map_or("", |section| &document.text.content[section.body.clone()]);
        Self {
            step: Step::of(document),
            approvals: text.matches(&format!("{APPROVED} by ")).count(),
        }
    }

    /// `earlier` is the newest first. The approved version is the one that ticked the box, or that added
    /// an approval which is still there.
    fn differs_from_approved(self, earlier: impl Iterator<Item = Self>) -> bool {
        let (essence, approvals) = (self.step.essence.clone(), self.approvals);
        let mut later = self;
        for version in earlier {
            let is_renewed = version.approvals < later.approvals && later.approvals <= approvals;
            if !is_approved(&version.step) || is_renewed {
                break;
            }
            later = version;
        }
        later.step.essence != essence
    }
}

fn is_approved(step: &Step) -> bool {
    step.approval.as_ref().is_some_and(|approval| approval.verdict() == Some(true))
}
