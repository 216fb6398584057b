use baton_formats::date::seconds_in;
use baton_formats::id::{Id, Kind};
use baton_formats::stage_plan::CONTEXT_SECTION;
use baton_formats::words::slug;
use baton_store::change::{Change, Edit};
use serde::Deserialize;
use specta::Type;

use crate::base::error::{Error, Result};
use crate::base::input::{optional, required};
use crate::conventions::stage_pass::layout::STAGE_PLANS;
use crate::conventions::stage_pass::setup::{STAGE_PLAN_TEMPLATE, template};
use crate::conventions::stage_pass::work::Work;
use crate::conventions::stage_pass::{assembly, numbers};
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, Mode, Written, edited};

#[derive(Debug, Clone, Default, Deserialize, Type)]
pub struct NewStagePlan {
    pub title: String,
    /// Without one, that of the stage-plan before it, or the plan's first.
    pub stage: Option<String>,
    pub scope: Option<String>,
    pub context: Option<String>,
    pub goal: Option<String>,
    pub time_box: Option<String>,
    pub addressee: Option<String>,
}

/// Writes the next stage-plan from the project's template. It begins under "Up next".
pub fn create(project: &Project, new: &NewStagePlan, mode: Mode) -> Result<Written> {
    assembly::write(project, mode, |work| {
        let (id, edit) = file(project, work, new, work.passes.last().map(|pass| pass.id), mode)?;
        let (path, subject) =
            (edit.path.clone(), format!("[{id}] open: {}", required("title", &new.title)?));
        let mut draft = Draft::from(Change { subject, edits: vec![edit], ..Change::default() });
        numbers::hold(project, &mut draft, id);
        Ok((draft, Some(id), path))
    })
}

/// Claims a number, last of all, so that a refusal wastes none.
pub(super) fn file(
    project: &Project,
    work: &Work,
    new: &NewStagePlan,
    prev: Option<Id>,
    mode: Mode,
) -> Result<(Id, Edit)> {
    let title = required("title", &new.title)?;
    let fields = [
        ("Plan", work.current_plan().map(|(id, _)| id.to_string())),
        ("Stage", stage(work, new)?.map(|id| id.to_string())),
        ("Scope", optional(&new.scope).map(str::to_owned)),
        ("For", optional(&new.addressee).map(str::to_owned)),
        ("Prev", prev.map(|id| id.to_string())),
        ("Time-box", time_box(new)?),
        ("Opened-at", Some(project.environment.today().to_string())),
    ];
    let filled =
        edited(STAGE_PLAN_TEMPLATE.0, &template(project, STAGE_PLAN_TEMPLATE)?, |editor| {
            editor.set_title("", &title);
            for (label, value) in &fields {
                // What a template gives as an example must not pass for a fact.
                let is_example = *label != "Time-box"
                    && editor.document().field(&baton_formats::words::key(label)).is_some();
                value
                    .as_deref()
                    .or(is_example.then_some("—"))
                    .map_or(Ok(()), |value| editor.set_field(label, value, &[]))?;
            }
            editor.set_field("Status", "not-started", &[])?;
            if editor.document().field("closedat").is_some() {
                editor.set_field("Closed-at", "—", &[])?;
            }
            optional(&new.context).into_iter().for_each(|text| {
                editor.set_section(CONTEXT_SECTION, "Context for the next agent", text)
            });
            optional(&new.goal)
                .into_iter()
                .for_each(|text| editor.set_section(&["goal"], "Goal of this session", text));
            Ok(())
        })?;
    let id = numbers::claim(project, work, Kind::StagePlan, mode)?;
    let path = format!("{STAGE_PLANS}/{id}-{}.md", slug(&title, "pass"));
    let bytes = edited(&path, &filled, |editor| {
        editor.set_title(&id.to_string(), &title);
        Ok(())
    })?;
    Ok((id, Edit::new(path, None, Some(bytes))))
}

fn stage(work: &Work, new: &NewStagePlan) -> Result<Option<Id>> {
    let stages: Vec<_> = work
        .current_plan()
        .into_iter()
        .flat_map(|(_, plan)| &plan.stages)
        .map(|stage| stage.id)
        .collect();
    let Some(name) = optional(&new.stage) else {
        return Ok(work
            .passes
            .last()
            .and_then(|pass| work.stage_of(pass))
            .map(|stage| stage.id)
            .or(stages.first().copied()));
    };
    Id::typed(Kind::Stage, name)
        .filter(|id| stages.is_empty() || stages.contains(id))
        .map(Some)
        .ok_or_else(|| {
            let known: Vec<_> = stages.iter().map(Id::to_string).collect();
            Error::failed(
                "not-found",
                format!("The current plan has no stage {name}."),
                format!("Its stages are: {}.", known.join(", ")),
            )
        })
}

fn time_box(new: &NewStagePlan) -> Result<Option<String>> {
    let checked =
        optional(&new.time_box).map(|text| match (text.parse::<u32>(), seconds_in(text)) {
            (Ok(minutes), _) => Ok(format!("{minutes} min")),
            (_, Some(_)) => Ok(text.to_owned()),
            _ => Err(Error::failed(
                "bad-duration",
                format!("The time limit “{text}” is not a length of time."),
                "Write it like 90 min, 2 h or 3 days.",
            )),
        });
    checked.transpose()
}
