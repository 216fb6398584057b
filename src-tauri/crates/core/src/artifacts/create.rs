use baton_formats::id::{Id, Kind};
use baton_formats::words::slug;
use baton_store::change::{Change, Edit};
use serde::Deserialize;
use specta::Type;

use crate::input::required;
use crate::saving::edited;
use crate::setup::{ARTIFACT_TEMPLATE, template};
use crate::stage_plans::find_open;
use crate::{Mode, Project, Result, Written, layout};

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
    project.write(mode, |snapshot| {
        let pass = find_open(snapshot, stage_plan)?;
        let (title, lens) = (required("title", &new.title)?, required("lens", &new.lens)?);
        let existing = snapshot.artifacts_of(pass);
        let last =
            existing.iter().filter_map(|file| layout::id_of(Kind::Artifact, &file.path)).max();
        let id = Id::new(Kind::Artifact, last.map_or(0, |last| last.number) + 1);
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
        Ok((change.into(), Some(id), path))
    })
}
