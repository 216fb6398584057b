//! The rules for a stage-plan together with its artifacts. Their errors stop a close.

use baton_formats::config::Level;
use baton_formats::status::Phase;
use baton_formats::verify::State;
use baton_formats::words;

use super::{Finding, Rule, files};
use crate::base::finding::Fix;
use crate::base::paths::file_name;
use crate::conventions::stage_pass::facts::PassFile;
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::workspace::file::File;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Moment {
    Now,
    /// As if the pass were being closed.
    AtClose,
    /// As if it were being closed, with its unfinished rest going to another pass.
    CarryingOver,
}

/// `searched` are findings that took a search through files, to be levelled like the rest.
pub(crate) fn of_pass(
    work: &Work,
    pass: &Pass,
    moment: Moment,
    searched: Vec<Finding>,
) -> Vec<Finding> {
    let mut findings: Vec<_> =
        work.files_of(pass).flat_map(|file| files::of_file(work, file)).chain(searched).collect();
    findings.extend(duplicate(work, pass));
    if moment != Moment::Now || pass.phase() == Phase::Done {
        findings.extend(missing_outputs(work, pass));
        findings.extend(missing_verify_block(work, pass));
        findings.extend(missing_apply_log(work, pass));
    }
    let configured = findings.into_iter().filter_map(|finding| super::finished(work, finding));
    let mut findings: Vec<_> = configured
        .map(|finding| Finding {
            stage_plan: Some(pass.id),
            ..excused(work, finding, pass, moment)
        })
        .collect();
    findings.sort();
    findings
}

fn excused(work: &Work, finding: Finding, pass: &Pass, moment: Moment) -> Finding {
    let verdict = || work.verdict(work.file(&finding.path)?);
    let falls_short = finding.rule == Rule::VerifyMismatch
        && verdict().is_some_and(|verdict| verdict.is_unfinished);
    let successor = pass
        .plan()
        .carried_over
        .filter(|next| *next != pass.id && !work.passes_numbered(*next).is_empty());
    let is_waived = || {
        !finding.rule.is_fixed() && pass.plan().waived.contains(&words::key(&finding.rule.name()))
    };
    let remedy = match pass.phase() {
        _ if falls_short && moment == Moment::CarryingOver => {
            "The rest will be carried over to the next stage-plan.".to_owned()
        }
        Phase::Done if falls_short && let Some(next) = successor => {
            format!("The rest was carried over to {next}.")
        }
        // Only a closed pass can have a waiver, or an agent could write its own in advance.
        Phase::Done if is_waived() => match &pass.plan().waived_because {
            Some(reason) => format!("It was closed anyway: {reason}"),
            None => "It was closed anyway.".to_owned(),
        },
        Phase::Superseded if finding.rule == Rule::VerifyMismatch => {
            "This stage-plan was replaced, so do not build on its result.".to_owned()
        }
        _ => return finding,
    };
    Finding { level: Level::Warning, remedy, ..finding }
}

fn duplicate(work: &Work, pass: &Pass) -> Option<Finding> {
    let twin =
        work.passes_numbered(pass.id).iter().find(|other| other.file.path != pass.file.path)?;
    let message = format!(
        "Two stage-plans have the number {}: this one and {}",
        pass.id,
        file_name(&twin.file.path)
    );
    Some(
        Rule::SpDuplicateId
            .at(&pass.file.path, 1, message, "Give one of them the next free number.")
            .with(Fix::Renumber),
    )
}

fn missing_outputs<'a>(work: &'a Work, pass: &'a Pass) -> impl Iterator<Item = Finding> {
    let of_file = |file: &'a File| {
        work.missing_outputs
            .range((file.path.clone(), 0, String::new())..)
            .take_while(|(path, ..)| *path == file.path)
    };
    work.files_of(pass).flat_map(of_file).map(|(path, line, output)| {
        let is_promised =
            *path == pass.file.path && pass.plan().outputs.iter().any(|own| own.value == *output);
        let (kind, remedy) = match is_promised {
            true => (
                "promised",
                "Ask the agent to write the file, or remove it from the stage-plan's Outputs.",
            ),
            false => ("cited", "Ask the agent to write the file, or correct its name."),
        };
        let finding = Rule::OutputMissing.at(
            path,
            *line,
            format!("The {kind} output {output} is missing"),
            remedy,
        );
        // Any other file may lie outside the project.
        let is_certain = *path == pass.file.path
            || super::outputs::is_artifact(output.trim_start_matches("../"));
        if is_certain { finding } else { Finding { level: Level::Warning, ..finding } }
    })
}

fn missing_verify_block(work: &Work, pass: &Pass) -> Option<Finding> {
    // A block that does not add up, or a file that cannot be read, is reported as just that.
    let is_reported = work.files_of(pass).any(|file| file.fault().is_some());
    let begun = work
        .files_of(pass)
        .filter_map(|file| Some((file, work.verdict(file)?)))
        .filter(|(_, verdict)| verdict.total.is_some())
        .last();
    let message = match work.verdict_of(pass).map(|(_, judged)| judged.verdict.state) {
        _ if is_reported || pass.checked_by().is_some() => return None,
        Some(State::Ok | State::Unchecked | State::Mismatch) => return None,
        Some(State::Incomplete) => &match begun {
            Some((file, verdict)) => format!(
                "The evidence in “{}” is not enough yet. {}",
                file.title(),
                verdict.headline
            ),
            None => {
                "There is no evidence yet, because none of this stage-plan's evidence sections is \
                 filled in"
                    .to_owned()
            }
        },
        Some(State::Missing) | None => {
            "There is no evidence yet, because this stage-plan has no evidence section"
        }
    };
    let line = work.verdict(&pass.file).map_or(1, |verdict| verdict.line);
    Some(Rule::VerifyMissing.at(
        &pass.file.path,
        line,
        message,
        "An artifact needs to end with the total, the count for each category and the IDs of three \
         samples.",
    ))
}

fn missing_apply_log(work: &Work, pass: &Pass) -> Option<Finding> {
    let remedy = "Add an artifact that lists what the stage-plan changed, and set its topic (the \
        Lens field) to apply-log.";
    let has_changed_things = work.files_of(pass).any(|file| file.facts().changes_things);
    (has_changed_things && !work.artifacts_of(pass).iter().any(File::is_apply_log)).then(|| {
        Rule::ApplyLogMissing.at(
            &pass.file.path,
            1,
            "This stage-plan makes changes, but has no change list",
            remedy,
        )
    })
}
