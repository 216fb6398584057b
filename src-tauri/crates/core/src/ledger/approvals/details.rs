//! A proposal with what its patch and its command do not show by themselves.

use base64::prelude::{BASE64_STANDARD, Engine};
use baton_formats::diff::{LineKind, PatchedFile};
use baton_formats::markdown::text_of;
use baton_formats::words::visible;
use serde::Serialize;
use specta::Type;

use super::view::{ProposalView, show};
use crate::base::error::Result;
use crate::ledger::patches;
use crate::model::location::Location;
use crate::workspace::content::image_type;
use crate::workspace::project::Project;

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct ProposalDetails {
    #[serde(flatten)]
    pub view: ProposalView,
    /// Where its command runs. The project's root is `.`.
    pub folder: Option<String>,
    /// The files that its patch deletes.
    pub deleted: Vec<String>,
    pub pictures: Vec<PatchedPicture>,
    /// The other branch or worktree whose files it is about.
    pub location: Option<Location>,
}

/// Each side is a `data:` address, unless the picture does not exist on that side.
#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct PatchedPicture {
    pub path: String,
    pub before: Option<String>,
    pub after: Option<String>,
}

pub fn details(project: &Project, id: &str) -> Result<ProposalDetails> {
    let view = show(project, id)?;
    let deleted = view
        .diff
        .iter()
        .filter(|file| is_deletion(file))
        .filter_map(|file| file.paths.first().cloned());
    Ok(ProposalDetails {
        folder: project.ledger()?.folders.get(&view.approval.id).map(|folder| visible(folder)),
        deleted: deleted.collect(),
        location: project.location().cloned(),
        pictures: view
            .patch
            .as_deref()
            .and_then(|patch| pictures(project, &view.diff, patch))
            .unwrap_or_default(),
        view,
    })
}

fn is_deletion(file: &PatchedFile) -> bool {
    let mut headers =
        file.lines.iter().filter(|line| matches!(line.kind, LineKind::Header | LineKind::Remark));
    headers.any(|line| {
        ["deleted file mode ", "+++ /dev/null"]
            .iter()
            .any(|start| text_of(&line.runs).starts_with(start))
    })
}

/// The files are the one side or the other, as the patch has been applied or not.
fn pictures(project: &Project, files: &[PatchedFile], text: &str) -> Option<Vec<PatchedPicture>> {
    files.iter().flat_map(|file| &file.paths).find_map(|path| image_type(path))?;
    let (patch, now) = (patches::of(text), patches::contents(project, text));
    let (before, after) = match patch.applied_to(&now, false) {
        Some(after) => (now, after),
        None => (patch.applied_to(&now, true)?, now),
    };
    let pictures = before.iter().filter_map(|(path, old)| {
        let kind = image_type(path).filter(|_| !project.folder.withholds(path))?;
        let address = |bytes: &Option<Vec<u8>>| {
            Some(format!("data:{kind};base64,{}", BASE64_STANDARD.encode(bytes.as_ref()?)))
        };
        Some(PatchedPicture {
            path: path.clone(),
            before: address(old),
            after: address(after.get(path)?),
        })
    });
    Some(pictures.collect())
}
