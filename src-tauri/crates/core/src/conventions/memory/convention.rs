use baton_formats::config::Config;
use baton_formats::current_task::CurrentTask;
use baton_formats::markdown::Document;
use baton_formats::merge;
use baton_formats::note::{self, Note};
use baton_formats::text::Text;
use baton_store::Folder;
use baton_store::git::merge::Settled;

use super::layout::{
    self, CONSTRAINTS, CONTEXTS, CURRENT_TASKS, DECISION_LOGS, DECISIONS, MEMORY, NOTES, SOUL,
};
use super::loading::{self, TaskTokens};
use super::{dates, summary};
use crate::base::paths;
use crate::contract::convention::{Checked, Convention};
use crate::contract::merging::Clashing;
use crate::model::about::About;
use crate::model::event::{EventKind, Subject, Told};
use crate::model::role::Role;
use crate::report::contribution::Contribution;
use crate::report::sources::Sources;
use crate::workspace::project::Project;
use crate::workspace::reader::{Claim, Reader, Reading, Source};

pub(crate) struct Memory;

const PLACES: &[&str] = &[
    DECISIONS,
    MEMORY,
    SOUL,
    NOTES,
    CURRENT_TASKS[0],
    CURRENT_TASKS[1],
    CONTEXTS[0],
    CONTEXTS[1],
    CONTEXTS[2],
    CONSTRAINTS[0],
    CONSTRAINTS[1],
    CONSTRAINTS[2],
];

impl Reader for Memory {
    fn about(&self) -> &'static About {
        &About {
            name: "memory",
            title: "Loop memory",
            looked_for: &[
                (
                    "MEMORY.md, DECISION_LOG.md, current-task.json",
                    "What an agent remembers from one run to the next",
                ),
                ("docs/adr/", "Architecture decision records"),
            ],
            scopes: PLACES,
            signs: PLACES,
            ..About::PLAIN
        }
    }

    fn configured_scopes(&self, folder: &Folder, _config: &Config) -> Vec<String> {
        layout::RECORD_FOLDERS
            .into_iter()
            .filter(|own| folder.is_folder(own))
            .map(str::to_owned)
            .collect()
    }

    fn claim(&self, path: &str, _scopes: &[String]) -> Option<Claim> {
        layout::role(path)
            .map(Claim::to_read)
            .or(layout::is_record(path).then(|| Claim::to_read(Role::Other)))
    }

    fn is_also_code(&self, path: &str) -> bool {
        layout::is_record(path)
    }

    fn read(&self, &Source { role, bytes, .. }: &Source) -> Reading {
        if role == Role::Other {
            let fault = Text::decode(bytes).err();
            return Reading {
                is_state: !bytes.trim_ascii().is_empty(),
                fault,
                ..Reading::default()
            }
            .searched();
        }
        if role == Role::CurrentTask {
            let tokens = |_| TaskTokens(note::tokens(Text::preview(bytes).trim_end()));
            let task = CurrentTask::read(bytes);
            let title = task.as_ref().ok().and_then(|task| task.title.as_ref());
            let title = title.map(|title| format!("Current task: {title}"));
            return Reading::state_or_fault(task.map(tokens)).titled(title).searched();
        }
        let document = Document::read(bytes);
        Reading::state(&Note::of(&document)).searched().of(&document)
    }
}

impl Convention for Memory {
    fn is_used(&self, project: &Project) -> bool {
        super::is_used(&project.snapshot())
    }

    fn check(&self, project: &Project) -> Checked {
        dates::unclear_dates(project).into_iter().chain(loading::bloat(project)).collect()
    }

    fn tell<'a>(&self, &Subject { tag, verb, rest, text }: &Subject<'a>) -> Option<Told<'a>> {
        let (verb, what) = match (tag, verb) {
            ("decision", "add") | ("context", "decide") => ("Decided", text),
            ("decision", _) => ("Retired", text),
            ("memory", "note" | "improve") => ("Noted", text),
            ("current-task", "set") => ("Working on", text),
            ("current-task", "done") => ("Finished", text),
            ("memory" | "context" | "current-task", _) => ("Memory", rest),
            _ => return None,
        };
        Some((EventKind::Memory, verb, what))
    }

    fn contribute(&self, sources: &Sources, summary: &mut Contribution) {
        summary::add(sources, summary);
    }

    fn settle(
        &self,
        _project: &Project,
        &Clashing { path, sides, .. }: &Clashing,
    ) -> Option<Settled> {
        let merged = match DECISION_LOGS.contains(&path) {
            true => merge::decision_log(sides?),
            false if paths::is_within(path, NOTES) && paths::is_markdown(path) => {
                merge::appended(sides?)
            }
            false => None,
        };
        merged.map(Settled::Bytes)
    }
}
