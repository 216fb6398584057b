use baton_formats::config::Config;
use baton_formats::merge;
use baton_formats::sprint::Sprint;
use baton_store::Folder;
use baton_store::git::merge::Settled;

use super::{SPRINTS, files, id_at, summary};
use crate::base::finding::Rule;
use crate::base::paths;
use crate::contract::convention::{Checked, Convention};
use crate::contract::merging::Clashing;
use crate::model::about::About;
use crate::model::event::{EventKind, Subject, Told};
use crate::model::role::Role;
use crate::report::contribution::Contribution;
use crate::report::sources::Sources;
use crate::workspace::file::{Facts, File};
use crate::workspace::project::Project;
use crate::workspace::reader::{Claim, Reader, Reading, Source};
use crate::workspace::snapshot::Snapshot;

pub(crate) struct Sprints;

impl Facts for Sprint {
    const NAME: &'static str = "sprint";
}

impl Reader for Sprints {
    fn about(&self) -> &'static About {
        &About {
            name: "sprints",
            title: "AILANG's sprints",
            looked_for: &[(".ailang/state/sprints/", "AILANG's sprints")],
            scopes: &[SPRINTS, "sprints"],
            markers: &[SPRINTS],
            signs: &["sprints"],
            ..About::PLAIN
        }
    }

    fn configured_scopes(&self, _folder: &Folder, config: &Config) -> Vec<String> {
        config.sprint_folders.clone()
    }

    fn claim(&self, path: &str, _scopes: &[String]) -> Option<Claim> {
        let is_named = paths::file_name(path)
            .get(..7)
            .is_some_and(|start| start.eq_ignore_ascii_case("sprint_"));
        let is_one = is_named
            && path.contains('/')
            && paths::extension(path) == "json"
            && !paths::is_template(path);
        is_one.then_some(Claim::to_read(Role::Sprint))
    }

    fn read(&self, source: &Source) -> Reading {
        let sprint = Sprint::read(source.bytes);
        let title = sprint
            .as_ref()
            .ok()
            .map(|sprint| sprint.title.clone().unwrap_or_else(|| id_at(source.path, Some(sprint))));
        Reading::state_or_fault(sprint).titled(title).searched()
    }

    fn file_named(&self, snapshot: &Snapshot, name: &str) -> Option<String> {
        Some(super::find(snapshot, name).ok()?.path.clone())
    }
}

impl Convention for Sprints {
    fn is_used(&self, project: &Project) -> bool {
        files(&project.snapshot()).next().is_some()
    }

    fn check(&self, project: &Project) -> Checked {
        let contradiction = |file: &File| {
            let message = file.reading::<Sprint>()?.contradiction()?;
            Some(Rule::SprintStatus.at(
                &file.path,
                1,
                message,
                "Correct the sprint's status, or its milestones.",
            ))
        };
        files(&project.snapshot()).filter_map(contradiction).collect()
    }

    fn tell<'a>(&self, subject: &Subject<'a>) -> Option<Told<'a>> {
        let verb = match subject.verb {
            _ if subject.tag != "sprint" => return None,
            "open" => "New sprint",
            "pass" => "Passed",
            "fail" => "Failed",
            "pause" => "Paused",
            "resume" => "Resumed",
            "checkpoint" => "Checkpoint",
            "complete" => "Completed",
            "archive" => "Archived",
            _ => return Some((EventKind::Sprint, "Sprint", subject.rest)),
        };
        Some((EventKind::Sprint, verb, subject.text))
    }

    fn contribute(&self, sources: &Sources, summary: &mut Contribution) {
        summary::add(sources, summary);
    }

    fn settle(&self, project: &Project, clash: &Clashing) -> Option<Settled> {
        let sides = clash.sides.filter(|_| project.layout().role(clash.path) == Role::Sprint)?;
        merge::sprint(sides, project.environment.now()).map(Settled::Bytes)
    }
}
