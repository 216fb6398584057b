//! What the index keeps about one file: enough for lists and rules, and none of its text.

use std::sync::Arc;

use baton_formats::artifact::Artifact;
use baton_formats::blocker::Blocker;
use baton_formats::config::Config;
use baton_formats::current_task::CurrentTask;
use baton_formats::families::{Family, frozen_families};
use baton_formats::gate::{self, Condition};
use baton_formats::handoff::Handoff;
use baton_formats::id::{Id, Kind};
use baton_formats::markdown::Document;
use baton_formats::message::{self, Message};
use baton_formats::note::{self, Note};
use baton_formats::plan::{Plan, read_pointer};
use baton_formats::record::{self, Record, Review};
use baton_formats::sprint::Sprint;
use baton_formats::stage_plan::StagePlan;
use baton_formats::step::Step;
use baton_formats::text::Text;
use baton_formats::verify::{self, Sample, State};
use baton_formats::{Diagnostic, Located, MAX_PARSED_BYTES};
use baton_store::change::Edit;
use baton_store::index::{Content, Facts};
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::layout::{self, Role};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct FileFacts {
    pub parsed: Parsed,
    pub fault: Option<Diagnostic>,
    /// Of the block that decides, if there is any.
    pub verdict: Option<Verdict>,
    /// The samples that the file itself does not hold outside its blocks.
    pub samples_elsewhere: Vec<Sample>,
    /// The IDs of those that it does hold, so that its pass can name them without a search.
    pub samples_here: Vec<String>,
    pub mentions: Vec<Id>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Parsed {
    Plan(Id, Box<Plan>),
    Pointer(Option<Located<Id>>),
    StagePlan(Id, Arc<StagePlan>),
    Artifact(Artifact),
    Data,
    Question(Blocker),
    AgentNote(Blocker),
    Handoff(Handoff),
    Config(Config),
    Review(#[serde(with = "as_json")] Box<Record<Review>>),
    /// One of the ledger's, which is never judged from the index.
    Record,
    Conventions(Vec<Family>),
    Memory(Note),
    /// Its size in tokens.
    CurrentTask(u32),
    /// One that declares a gate.
    Skill(Vec<Condition>),
    Sprint(Box<Sprint>),
    Message(Box<message::Header>),
    Other,
}

/// A verify block in short.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Verdict {
    pub state: State,
    pub headline: String,
    pub line: u32,
    pub total: Option<u64>,
    /// Items unaccounted for; negative if too many are counted.
    pub gap: Option<i64>,
    pub is_only_short: bool,
    /// Its counts agree on how far the work got, which is short of the total.
    pub is_unfinished: bool,
}

impl Facts for FileFacts {
    const VERSION: &'static str = env!("BATON_FACTS_VERSION");
    const LARGEST_FILE: u64 = MAX_PARSED_BYTES;

    fn needs_content(path: &str) -> bool {
        !matches!(layout::role(path), Role::Data | Role::Other)
    }

    fn of(path: &str, link: Option<&str>, content: Content) -> Self {
        let role = layout::role(path);
        let (bytes, fault) = match content {
            Content::Bytes(bytes) => (bytes, None),
            Content::NotNeeded => (&[][..], None),
            Content::TooLarge => (&[][..], Some(Diagnostic::too_large())),
            Content::Unreadable(error) => {
                (&[][..], Some(Diagnostic::new(1, cause_of(error), error.hint())))
            }
        };
        let linked_plan = link.and_then(|target| layout::id_of(Kind::Plan, target));
        let facts = match (role, linked_plan) {
            // A link to a version that is gone is the pointer's fault, and has a rule of its own.
            (Role::Pointer, Some(value)) => {
                return Self::plain(Parsed::Pointer(Some(Located { value, line: 1 })));
            }
            (Role::Data, _) => Self::plain(Parsed::Data),
            // A stray file is nobody's concern, but a folder that cannot be listed is.
            (Role::Other, _) if path.contains('.') => return Self::plain(Parsed::Other),
            (Role::Other, _) => Self::plain(Parsed::Other),
            (Role::Handoff, _) => Self::of_json(Handoff::read(bytes).map(Parsed::Handoff)),
            (Role::Config, _) => Self::of_json(Config::read(bytes).map(Parsed::Config)),
            (Role::CurrentTask, _) => Self::of_json(
                CurrentTask::read(bytes)
                    .map(|_| Parsed::CurrentTask(note::tokens(Text::preview(bytes).trim_end()))),
            ),
            (Role::Skill, _) => {
                let conditions = gate::in_skill(&Document::read(bytes));
                return Self::plain(if conditions.is_empty() {
                    Parsed::Other
                } else {
                    Parsed::Skill(conditions)
                });
            }
            (Role::Sprint, _) => {
                Self::of_json(Sprint::read(bytes).map(Box::new).map(Parsed::Sprint))
            }
            (Role::Message, _) => Self::of_json(
                Message::read(bytes).map(|read| Parsed::Message(Box::new(read.header))),
            ),
            (Role::Record, _) => Self::of_json(match layout::record_at(path) {
                Some((record::Kind::Review, id)) => {
                    Record::read(id, bytes).map(|record| Parsed::Review(Box::new(record)))
                }
                other => other
                    .and_then(|(kind, id)| kind.fault_in(id, bytes))
                    .map_or(Ok(Parsed::Record), Err),
            }),
            // It is not the protocol's file, so its faults are not Baton's to report.
            (Role::Conventions, _) => {
                return Self::plain(Parsed::Conventions(frozen_families(&Document::read(bytes))));
            }
            _ => Self::of_markdown(path, role, &Document::read(bytes)),
        };
        Self { fault: fault.or(facts.fault), ..facts }
    }
}

impl FileFacts {
    /// Reads the edit's result as the index soon will, and keeps nothing.
    pub fn rehearse(edit: &Edit) {
        edit.after.iter().for_each(|bytes| drop(Self::of(&edit.path, None, Content::Bytes(bytes))));
    }

    fn plain(parsed: Parsed) -> Self {
        Self {
            parsed,
            fault: None,
            verdict: None,
            samples_elsewhere: Vec::new(),
            samples_here: Vec::new(),
            mentions: Vec::new(),
        }
    }

    fn of_json(parsed: Result<Parsed, Diagnostic>) -> Self {
        parsed.map_or_else(
            |fault| Self { fault: Some(fault), ..Self::plain(Parsed::Other) },
            Self::plain,
        )
    }

    fn of_markdown(path: &str, role: Role, document: &Document) -> Self {
        let parsed =
            match (role, layout::id_of(Kind::Plan, path), layout::id_of(Kind::StagePlan, path)) {
                (Role::Plan, Some(id), _) => Parsed::Plan(id, Box::new(Plan::of(document))),
                (Role::StagePlan, _, Some(id)) => {
                    Parsed::StagePlan(id, Arc::new(StagePlan::of(document)))
                }
                (Role::Pointer, ..) => Parsed::Pointer(read_pointer(document)),
                (Role::Artifact, ..) => Parsed::Artifact(Artifact {
                    step: layout::is_step(path).then(|| Box::new(Step::of(document))),
                    ..Artifact::of(document)
                }),
                (Role::Memory, ..) => Parsed::Memory(Note::of(document)),
                (Role::Question, ..) => Parsed::Question(Blocker::of(document)),
                (Role::AgentNote, ..) => Parsed::AgentNote(Blocker::of(document)),
                _ => Parsed::Other,
            };
        let blocks = if matches!(role, Role::StagePlan | Role::Artifact) {
            verify::blocks(document)
        } else {
            Vec::new()
        };
        let spans = crate::evidence::spans_of(&blocks);
        let samples = blocks
            .iter()
            .flat_map(|block| &block.samples)
            .filter(|sample| sample.is_exact)
            .take(crate::evidence::MOST_SAMPLES);
        let (elsewhere, here): (Vec<_>, Vec<_>) =
            samples.partition(|sample| document.line_with(&sample.id, &spans).is_none());
        let deciding = blocks.iter().min_by_key(|block| block.rank());
        Self {
            parsed,
            fault: document.diagnostics.first().cloned(),
            mentions: document.mentions(),
            samples_elsewhere: elsewhere.into_iter().cloned().collect(),
            samples_here: here.into_iter().map(|sample| sample.id.clone()).collect(),
            verdict: deciding.map(|block| Verdict {
                state: block.state,
                headline: block.headline.clone(),
                line: block.line,
                total: block.total,
                gap: block.gap(),
                is_only_short: block.is_only_short,
                is_unfinished: blocks
                    .iter()
                    .all(|other| other.state != State::Mismatch || other.is_unfinished())
                    && block.is_unfinished(),
            }),
        }
    }
}

fn cause_of(error: &baton_store::Error) -> String {
    match error {
        baton_store::Error::Io { source, .. } => format!("opening it fails with “{source}”"),
        _ => "it is a link that leads outside the project".to_owned(),
    }
}

/// The cache's format does not describe itself, which a record's tagged body needs.
mod as_json {
    use serde::de::{DeserializeOwned, Error as _};
    use serde::ser::Error as _;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(
        value: &impl Serialize,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serde_json::to_string(value).map_err(S::Error::custom)?.serialize(serializer)
    }

    pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<T, D::Error> {
        serde_json::from_str(&String::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Environment, Mode, Project, reviews, sample};

    /// Facts that do not would be worked out again at every start, and nothing else would show it.
    #[test]
    fn the_facts_of_every_kind_of_file_come_back_from_the_cache() {
        let sandbox = baton_testkit::Sandbox::empty();
        sample::create(&sandbox.root, &Environment::default(), Mode::Save).unwrap();
        sandbox.git(&["config", "user.name", "Lena"]);
        sandbox.git(&["config", "user.email", "lena@example.org"]);
        let project = Project::open(&sandbox.root, Environment::default()).unwrap();
        let comment = reviews::NewComment { text: "Good".into(), quote: None };
        reviews::comment(&project, "plans/PLAN-v1.md", &comment, Mode::Save).unwrap();
        for file in &project.snapshot().files {
            let bytes = postcard::to_stdvec(file.facts()).expect(&file.path);
            let again: super::FileFacts = postcard::from_bytes(&bytes).expect(&file.path);
            assert_eq!(format!("{again:?}"), format!("{:?}", file.facts()));
        }
    }
}
