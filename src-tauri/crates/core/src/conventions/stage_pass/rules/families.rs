//! Once a label family has frozen, an item's label changes only where somebody says that it does.

use std::collections::HashMap;

use baton_formats::families::{Family, Label};
use baton_formats::text::Text;
use baton_formats::words::find_word;

use super::{Finding, Rule};
use crate::base::paths;
use crate::conventions::stage_pass::facts::PassFile;
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::workspace::content;
use crate::workspace::content::Parsed;
use crate::workspace::file::File;
use crate::workspace::project::Project;

pub(super) fn relabelled(project: &Project, work: &Work) -> Vec<Finding> {
    let mut families = work.families.clone();
    families.dedup();
    families.iter().flat_map(|family| of_family(project, work, family)).collect()
}

fn of_family(project: &Project, work: &Work, family: &Family) -> Vec<Finding> {
    let stage = |pass: &Pass| work.stage_number_of(pass);
    let staged = work.passes.iter().filter(|pass| {
        stage(pass).is_some() && pass.phase() != baton_formats::status::Phase::Superseded
    });
    let (early, late): (Vec<_>, Vec<_>) =
        staged.partition(|pass| stage(pass) <= Some(family.frozen_after));
    if late.iter().all(|pass| work.artifacts_of(pass).is_empty()) {
        return Vec::new();
    }
    let early_files = early.iter().flat_map(|pass| work.artifacts_of(pass));
    let frozen: HashMap<_, _> = early_files
        .flat_map(|file| labels(project, file, family))
        .map(|label| (label.item, label.value))
        .collect();
    // An apply-log from before the freeze names every item, and explains nothing.
    let logs = late
        .iter()
        .flat_map(|pass| work.artifacts_of(pass))
        .filter(|file| file.is_apply_log())
        .map(|file| file.path.as_str());
    let explanations = std::cell::LazyCell::new(|| {
        logs.chain(["DECISION_LOG.md", "memory/DECISION_LOG.md", "memory/archive/DECISION_LOG.md"])
            .map(|path| Text::preview(&project.read(path).unwrap_or_default()))
            .collect::<Vec<_>>()
    });
    let mut findings = Vec::new();
    for file in late.iter().flat_map(|pass| work.artifacts_of(pass)) {
        let mut changed = labels(project, file, family);
        changed.retain(|label| {
            frozen.get(&label.item).is_some_and(|was| *was != label.value)
                && explanations.iter().all(|text| find_word(text, &label.item).is_none())
        });
        let Some(Label { item, value, line }) = changed.first() else { continue };
        let others = if changed.len() > 1 {
            format!(" (and {} more)", changed.len() - 1)
        } else {
            String::new()
        };
        let message = format!(
            "The {} of {item} changed from {} to {value}{others}, although it should not change \
             after {}",
            family.name,
            frozen[item],
            work.stage_in_words(family.frozen_after)
        );
        findings.push(Rule::FamilyRelabel.at(
            &file.path,
            *line,
            message,
            "Add the item and the reason to this stage-plan's change list (its apply-log file), or \
             restore the old label.",
        ));
    }
    findings
}

fn labels(project: &Project, file: &File, family: &Family) -> Vec<Label> {
    let is_text = paths::is_markdown(&file.path) || content::is_table(&file.path);
    match project
        .read(&file.path)
        .ok()
        .filter(|_| is_text)
        .map(|bytes| Parsed::of(&file.path, &bytes))
    {
        Some(Parsed::Markdown(document)) => {
            document.tables().flat_map(|table| family.labels_in(table)).collect()
        }
        Some(Parsed::Table(table, _)) => family.labels_in(&table),
        None => Vec::new(),
    }
}
