//! How the plan changed: in a line for each version, or word by word.

use baton_formats::diff::{Change, Point};
use baton_formats::markdown::Run;

use crate::base::error::Result;
use crate::conventions::stage_pass::plans;
use crate::conventions::stage_pass::plans::Version;
use crate::report::model::Section;
use crate::report::sources::Sources;
use crate::report::text::{Line, bold, borrowed, bullets, heading, in_words, plain};
use crate::workspace::project::Project;

pub(super) fn changes(sources: &Sources) -> Section {
    let versions = plans::list(sources.project).into_iter().skip(1).rev();
    let within = versions.filter(|version| sources.period.covers(&version.path, version.frozen_at));
    let lines = within.map(|version| {
        let compared = plans::compare(sources.project, None, Some(&version.id.to_string()));
        let points = compared.map(|compared| compared.diff.summary).unwrap_or_default();
        let undeclared: Vec<_> = points
            .iter()
            .filter(|point| point.is_undeclared)
            .map(|point| point.label.as_str())
            .collect();
        declared(&version).then((!undeclared.is_empty()).then(|| {
            format!("Other changes that the author did not mention: {}", undeclared.join("; "))
        }))
    });
    Section::new("Changes to the plan", sources.listed(3, lines))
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
