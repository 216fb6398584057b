use baton_formats::Diagnostic;
use baton_formats::id::Kind;
use baton_formats::markdown::Editor;
use baton_store::change::{Change, Edit};

use crate::base::error::{Error, Result};
use crate::base::input::required;
use crate::conventions::stage_pass::facts::PassFile;
use crate::conventions::stage_pass::lookup::find_open;
use crate::conventions::stage_pass::{assembly, layout};
use crate::ledger::item_writes::ItemWrite;
use crate::workspace::project::Project;
use crate::workspace::saving::{Mode, Written, edited};

/// All of an artifact below its title and header, as Markdown.
#[derive(Debug, Clone)]
pub struct Body {
    pub text: String,
    pub is_partial: bool,
}

/// Replaces the body of an open pass's artifact, for an agent that cannot reach the file itself.
pub fn write(project: &Project, path: &str, body: &Body, mode: Mode) -> Result<Written> {
    let (saved, ()) = assembly::write_to_pass(project, mode, |work| {
        let file = work.file(path).ok_or_else(|| Error::no_such_file(path))?;
        let is_own = file.artifact().is_some() && project.folder.real_path(path)? == path;
        let pass = work.pass_with(path).filter(|_| is_own).ok_or_else(|| {
            Error::failed(
                "not-an-artifact",
                format!("{path} is not a Markdown artifact of a stage-plan."),
                "Look for the artifact under Artifacts. On the command line, `baton sp show ID` \
                 lists a stage-plan's artifacts.",
            )
        })?;
        find_open(work, &pass.file.path)?;
        required("text", &body.text)?;
        let before = project.read(path)?;
        let after = edited(path, &before, |editor| body.put(editor))?;
        let change = Change {
            subject: format!("[{}] revise: {}", pass.id, file.title()),
            edits: vec![Edit::new(path, Some(before), Some(after))],
            along_with: vec![path.to_owned()],
            ..Change::default()
        };
        Ok((change.into(), ItemWrite::Content(pass.id.to_string()), ()))
    })?;
    Ok(Written { id: layout::id_of(Kind::Artifact, path), path: path.to_owned(), saved })
}

impl Body {
    pub(super) fn put(&self, editor: &mut Editor) -> Result<(), Diagnostic> {
        editor.set_body(&self.text);
        editor.set_status(if self.is_partial { "partial" } else { "complete" })
    }
}
