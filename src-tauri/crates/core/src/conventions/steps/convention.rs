use baton_formats::gate;
use baton_formats::markdown::Document;
use baton_formats::step::{self, Step};

use super::layout::{self, ARTIFACTS, SKILLS, Skill};
use super::{graph, summary};
use crate::base::environment::instant;
use crate::contract::convention::{Checked, Convention};
use crate::model::about::About;
use crate::model::event::{EventKind, Subject, Told};
use crate::model::request::{Request, RequestKind};
use crate::model::role::Role;
use crate::report::contribution::Contribution;
use crate::report::sources::Sources;
use crate::workspace::file::File;
use crate::workspace::project::Project;
use crate::workspace::reader::{Claim, Reader, Reading, Source};

pub(crate) struct Steps;

impl Reader for Steps {
    fn about(&self) -> &'static About {
        &About {
            name: "steps",
            title: "Steps and gates",
            looked_for: &[("artifacts/plan.md, …", "What each step of a workflow wrote")],
            scopes: &[ARTIFACTS, SKILLS],
            signs: &[ARTIFACTS],
            ..About::PLAIN
        }
    }

    fn claim(&self, path: &str, _scopes: &[String]) -> Option<Claim> {
        let role = if layout::is_step(path) {
            Some(Role::Artifact)
        } else {
            layout::is_skill(path).then_some(Role::Skill)
        };
        role.map(Claim::to_read)
    }

    fn read(&self, source: &Source) -> Reading {
        let document = Document::read(source.bytes);
        if source.role == Role::Artifact {
            return Reading::state(&Step::of(&document));
        }
        let conditions = Some(gate::in_skill(&document)).filter(|all| !all.is_empty());
        conditions.map_or_else(Reading::default, |all| Reading {
            ignores_content: true,
            ..Reading::state(&Skill(all))
        })
    }

    fn arrange(&self, path: &str, document: &mut Document) {
        if layout::is_step(path) {
            step::sort_findings(&mut document.blocks);
        }
    }
}

impl Convention for Steps {
    fn is_used(&self, project: &Project) -> bool {
        super::is_used(&project.snapshot())
    }

    fn requests(&self, project: &Project) -> Vec<Request> {
        let snapshot = project.snapshot();
        let request = |(file, step): (&File, &Step)| Request {
            by: step.command.clone(),
            since: step.generated.and_then(instant),
            ..Request::new(RequestKind::Step, &file.path, &file.title())
        };
        super::undecided(project, &snapshot).map(request).collect()
    }

    fn check(&self, project: &Project) -> Checked {
        graph::findings(project).into_iter().collect()
    }

    fn tell<'a>(&self, subject: &Subject<'a>) -> Option<Told<'a>> {
        (subject.tag == "step").then_some(match subject.verb {
            "approve" => (EventKind::Review, "Approved", subject.text),
            "revise" => (EventKind::Review, "Sent back", subject.text),
            _ => (EventKind::Artifact, "Step", subject.rest),
        })
    }

    fn contribute(&self, sources: &Sources, summary: &mut Contribution) {
        summary::add(sources, summary);
    }
}
