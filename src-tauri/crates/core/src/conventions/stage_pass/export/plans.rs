//! How the plan changed: in a line for each version, or word by word.

use baton_formats::diff::{Change, Point};
use baton_formats::id::{Id, Kind};
use baton_formats::markdown::Run;
use baton_formats::plan::Plan;

use crate::base::error::Result;
use crate::conventions::stage_pass::plans;
use crate::conventions::stage_pass::plans::Version;
use crate::report::model::Section;
use crate::report::sources::Sources;
use crate::report::text::{Line, bold, borrowed, bullets, heading, in_words, plain};
use crate::workspace::project::Project;

pub(super) fn changes(sources: &Sources) -> Vec<Line> {
    let versions = plans::list(sources.project).into_iter().skip(1).rev();
    let within = versions.filter(|version| sources.period.covers(&version.path, version.frozen_at));
    let lines = within.map(|version| {
        let compared = plans::compare(sources.project, None, Some(&version.id.to_string()));
        let points = compared.map(|compared| compared.diff.summary).unwrap_or_default();
        let undeclared = points.iter().filter(|point| point.is_undeclared);
        let undeclared = Vec::from_iter(undeclared.map(|point| {
            let name = Id::leading(Kind::Stage, &point.label).filter(|_| !sources.is_internal());
            name.map_or(point.label.as_str(), |(_, name)| name)
        }))
        .join("; ");
        let (line, lead) = match sources.is_internal() {
            true => (declared(&version), "Other changes that the author did not mention"),
            false => (declared_to_a_client(sources.project, &version), "Also changed"),
        };
        line.then((!undeclared.is_empty()).then(|| format!("{lead}: {undeclared}")))
    });
    lines.collect()
}

/// A client knows the stages by their names.
fn declared_to_a_client(project: &Project, version: &Version) -> Line {
    let stages = Plan::of(&project.document(&version.path)).stages;
    let mut said = version.declared.clone().unwrap_or("The plan was revised".to_owned());
    for (id, span) in Vec::from_iter(Id::all_in(&said)).into_iter().rev() {
        let named = stages.iter().find(|stage| stage.id == id && !said.contains(&stage.title));
        named
            .into_iter()
            .for_each(|stage| said.replace_range(span.clone(), &format!("“{}”", stage.title)));
    }
    let day = version.frozen_at.map(|day| format!(", {}", in_words(day))).unwrap_or_default();
    bold(format!("Version {}{day}:", version.id.number)).then(Some(said))
}

pub(crate) fn diff(
    project: &Project,
    from: Option<&str>,
    to: Option<&str>,
) -> Result<(String, Vec<Section>)> {
    let compared = plans::compare(project, from, to)?;
    let points = compared.diff.summary.iter().map(|point| match point.is_undeclared {
        true => plain(told(point)).bold(" The author did not mention this."),
        false => plain(told(point)),
    });
    let same = || plain("Nothing. The two versions say the same.").paragraph();
    let changed = compared.diff.parts.iter().filter(|part| part.change != Change::Same);
    let text = changed.flat_map(|part| {
        let id = part.id.map(|id| Run::plain(format!("{id} ")));
        let title = Line(id.into_iter().chain(part.title.iter().cloned()).collect());
        let title = title.plain(format!(" ({})", word(part.change)));
        std::iter::once(heading(title)).chain(borrowed(&part.blocks, 3))
    });
    let sections = vec![
        Section::new("What changed", [bullets(points).unwrap_or_else(same)]),
        Section::new("What the author said", bullets(compared.steps.iter().map(declared))),
        Section::new("The changed passages", text),
    ];
    Ok((format!("{} to {}", compared.from, compared.to), sections))
}

fn declared(version: &Version) -> Line {
    let day = version.frozen_at.map(|day| format!(", {}", in_words(day))).unwrap_or_default();
    let said = version.declared.as_deref().unwrap_or("Its author did not say what changed");
    bold(format!("{}{day}:", version.id)).then(Some(said))
}

fn told(point: &Point) -> String {
    format!("{} ({})", point.label, word(point.change))
}

fn word(change: Change) -> &'static str {
    match change {
        Change::Added => "added",
        Change::Removed => "removed",
        Change::Changed => "changed",
        Change::Moved => "renumbered",
        Change::Same => "unchanged",
    }
}
