use baton_formats::id::{Id, Kind};
use baton_formats::words::slug;
use baton_store::change::{Change, Edit};
use serde::Deserialize;
use specta::Type;

use crate::base::error::Result;
use crate::base::input::required;
use crate::conventions::stage_pass::lookup::find_open;
use crate::conventions::stage_pass::setup::{ARTIFACT_TEMPLATE, template};
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::conventions::stage_pass::{assembly, layout};
use crate::ledger::item_writes::ItemWrite;
use crate::workspace::project::Project;
use crate::workspace::saving::{Mode, Written, edited};

#[derive(Debug, Clone, Deserialize, Type)]
pub struct NewArtifact {
    pub title: String,
    pub lens: String,
    /// Takes the place of the template's.
    #[serde(skip)]
    pub body: Option<super::Body>,
}

/// Writes a pass's next artifact from the project's template. Without a body it begins as partial.
pub fn create(
    project: &Project,
    stage_plan: &str,
    new: &NewArtifact,
    mode: Mode,
) -> Result<Written> {
    let (saved, (id, path)) = assembly::write_to_pass(project, mode, |work| {
        let pass = find_open(work, stage_plan)?;
        let (title, lens) = (required("title", &new.title)?, required("topic", &new.lens)?);
        let existing = work.artifacts_of(pass);
        let id = Id::new(Kind::Artifact, last_number(work, pass) + 1);
        let folder = existing
            .first()
            .and_then(|file| layout::pass_of(&file.path))
            .map(|(_, folder)| folder.to_owned());
        let folder = folder.unwrap_or_else(|| format!("{}/{}", layout::ARTIFACTS, pass.id));
        let path = format!("{folder}/{id}-{}.md", slug(&title, "artifact"));
        let bytes =
            edited(ARTIFACT_TEMPLATE.0, &template(project, ARTIFACT_TEMPLATE)?, |editor| {
                editor.set_title(&id.to_string(), &title);
                let fields = [
                    ("Parent", pass.id.to_string()),
                    ("Lens", lens),
                    ("Status", "partial".into()),
                    ("Created-at", project.environment.today().to_string()),
                ];
                fields.iter().try_for_each(|(label, value)| editor.set_field(label, value, &[]))?;
                new.body.iter().try_for_each(|body| body.put(editor))
            })?;
        let change = Change {
            subject: format!("[{}] {id}: {title}", pass.id),
            edits: vec![Edit::new(&path, None, Some(bytes))],
            ..Change::default()
        };
        Ok((change.into(), ItemWrite::Content(pass.id.to_string()), (id, path)))
    })?;
    Ok(Written { id: Some(id), path, saved })
}

/// That of the pass, or of the project if its passes go on from each other's numbers.
fn last_number(work: &Work, pass: &Pass) -> u32 {
    let numbers = |files: &[crate::workspace::file::File]| {
        Vec::from_iter(
            files
                .iter()
                .filter_map(|file| layout::id_of(Kind::Artifact, &file.path))
                .map(|id| id.number),
        )
    };
    let by_pass: Vec<_> = work
        .artifacts
        .iter()
        .filter(|(id, _)| id.is_some())
        .map(|(_, files)| numbers(files))
        .filter(|own| !own.is_empty())
        .collect();
    let starts_anew = by_pass.iter().skip(1).any(|own| own.contains(&1));
    let is_promised_later = pass
        .plan()
        .outputs
        .iter()
        .filter_map(|output| layout::id_of(Kind::Artifact, &output.value))
        .map(|id| id.number)
        .min()
        > Some(1);
    let runs_on = !starts_anew && (by_pass.len() > 1 || is_promised_later);
    let taken = if runs_on { by_pass.concat() } else { numbers(work.artifacts_of(pass)) };
    taken.into_iter().max().unwrap_or(0)
}
