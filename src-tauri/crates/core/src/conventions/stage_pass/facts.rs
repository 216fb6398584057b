//! What the index keeps about a plan, a stage-plan or an artifact.

use std::ops::Range;
use std::sync::LazyLock;

use baton_formats::artifact::Artifact;
use baton_formats::citations::{self, Citations};
use baton_formats::families::{Family, frozen_families};
use baton_formats::handoff::Handoff;
use baton_formats::id::{Id, Kind};
use baton_formats::listing::{self, IdRange};
use baton_formats::markdown::Document;
use baton_formats::plan::{Plan, read_pointer};
use baton_formats::stage_plan::{self, StagePlan};
use baton_formats::status::{Phase, Status};
use baton_formats::verify::{self, Checked, FaultKind, Sample, State, Verify};
use baton_formats::{Located, words};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::base::paths;
use crate::conventions::stage_pass::layout;
use crate::model::check::{Badge, Tone};
use crate::model::role::Role;
use crate::workspace::content;
use crate::workspace::file::{Facts, File};
use crate::workspace::reader::{Reading, Source};

/// What is asked of every pass, even of one that is not shown.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Outline {
    pub id: Id,
    pub phase: Phase,
    pub plan: Option<Id>,
    pub stage: Option<Id>,
    pub closed_on: Option<Date>,
    pub carried_over: Option<Id>,
}

/// All that a card needs of a stage-plan's file.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct PassFacts {
    pub plan: StagePlan,
    /// The person whose own check stands in for its verify block.
    pub checked_by: Option<String>,
}

/// All that a card needs of a stage-plan's or an artifact's evidence.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct FileVerdict {
    pub is_apply_log: bool,
    /// Of the block that decides, if there is any.
    pub judged: Option<Judged>,
}

/// What the rules need besides. It is not decoded for a pass whose findings are known.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct FileFacts {
    pub parsed: Parsed,
    pub cited: Citations,
    /// Of the items that it lists.
    pub ids: Option<IdRange>,
    /// Its title or goal, or its buckets, speak of changing things.
    pub changes_things: bool,
    /// The samples that the file itself does not hold outside its blocks.
    pub samples_elsewhere: Vec<Sample>,
    /// The IDs of those that it does hold, so that its pass can name them without a search.
    pub samples_here: Vec<String>,
    /// What a plan's stages were called in earlier versions.
    pub former_titles: Vec<(Id, String)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Parsed {
    Plan(Id, Box<Plan>),
    Pointer(Option<Located<Id>>),
    /// It has `PassFacts`.
    StagePlan,
    Artifact(Artifact),
    Data,
    Handoff(Handoff),
    Conventions(Vec<Family>),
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

/// A file's deciding block, and how far it was checked.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Judged {
    pub verdict: Verdict,
    pub is_recounted: bool,
    /// Such as "100 articles".
    pub counted: String,
    pub failures: Option<String>,
    pub fault: Option<FaultKind>,
}

impl Judged {
    pub fn badge(&self) -> Badge {
        let Self { verdict, is_recounted, counted, failures, fault } = self;
        let (tone, text) = match (verdict.state, failures, verdict.gap.unwrap_or(0)) {
            (State::Ok, Some(failures), _) => (Tone::Warn, format!("{counted}, {failures}")),
            (State::Ok, ..) if *is_recounted => (Tone::Ok, format!("{counted}, recounted")),
            (State::Ok, ..) => (Tone::Plain, format!("{counted}, not recounted")),
            (State::Mismatch, _, 0) => {
                let text = match fault {
                    Some(FaultKind::Repeated) => "Listed twice",
                    Some(FaultKind::Sample) => "Wrong sample",
                    Some(FaultKind::Percentage) => "Wrong percentage",
                    Some(FaultKind::Sum) => "Wrong sum",
                    _ => "Counts differ",
                };
                (Tone::Bad, text.to_owned())
            }
            (State::Mismatch, _, gap @ 1..) => {
                (Tone::Bad, format!("{} unaccounted for", words::number(gap.unsigned_abs())))
            }
            (State::Mismatch, _, gap) => {
                (Tone::Bad, format!("{} too many", words::number(gap.unsigned_abs())))
            }
            (State::Unchecked, ..) => (Tone::Plain, "Not checked".to_owned()),
            (State::Incomplete, ..) => (Tone::Warn, "Evidence unfinished".to_owned()),
            (State::Missing, ..) => (Tone::Plain, "No evidence".to_owned()),
        };
        Badge::new(tone, text).explained(Some(verdict.headline.clone()))
    }

    pub fn of(blocks: &[Checked]) -> Option<Self> {
        let Checked { block, recount, .. } = blocks.iter().min_by_key(|one| one.rank())?;
        let is_only_unfinished =
            |one: &Checked| one.block.is_unfinished() && one.recount.faults.is_empty();
        let verdict = Verdict {
            state: block.state,
            headline: block.headline.clone(),
            line: block.line,
            total: block.total,
            gap: block.gap().or(recount.faults.first().and_then(|fault| fault.gap)),
            is_only_short: block.is_only_short,
            is_unfinished: block.state == State::Mismatch
                && blocks
                    .iter()
                    .all(|other| other.block.state != State::Mismatch || is_only_unfinished(other)),
        };
        let fault = recount.faults.first().map(|fault| fault.kind);
        Some(Self {
            verdict,
            is_recounted: recount.has_recounted(),
            counted: recount.counted.clone(),
            failures: recount.failures.clone(),
            fault,
        })
    }
}

impl FileFacts {
    fn plain(parsed: Parsed) -> Self {
        Self {
            parsed,
            cited: Citations::default(),
            ids: None,
            changes_things: false,
            samples_elsewhere: Vec::new(),
            samples_here: Vec::new(),
            former_titles: Vec::new(),
        }
    }

    fn of_markdown(path: &str, role: Role, document: &Document, blocks: &[Checked]) -> Self {
        let parsed = match (role, layout::id_of(Kind::Plan, path)) {
            (Role::Plan, Some(id)) => Parsed::Plan(id, Box::new(Plan::of(document))),
            (Role::StagePlan, _) => Parsed::StagePlan,
            (Role::Pointer, ..) => Parsed::Pointer(read_pointer(document)),
            (Role::Artifact, ..) => Parsed::Artifact(Artifact::of(document)),
            _ => Parsed::Other,
        };
        if role == Role::Plan {
            return Self {
                former_titles: baton_formats::plan::former_titles(document),
                ..Self::plain(parsed)
            };
        }
        if !matches!(role, Role::StagePlan | Role::Artifact) {
            return Self::plain(parsed);
        }
        let spans: Vec<_> = blocks.iter().map(|one| one.block.span.clone()).collect();
        let samples = blocks
            .iter()
            .flat_map(|one| &one.block.samples)
            .filter(|sample| sample.is_exact)
            .take(MOST_SAMPLES);
        let (elsewhere, here): (Vec<_>, Vec<_>) =
            samples.partition(|sample| document.line_with(&sample.id, &spans).is_none());
        let counted = blocks
            .iter()
            .filter_map(|one| one.listing.as_ref())
            .max_by_key(|listing| listing.items.len());
        let guessed = || listing::likeliest(listing::candidates(document, &spans));
        let mut buckets = blocks
            .iter()
            .flat_map(|one| &one.block.groupings)
            .flat_map(|grouping| &grouping.buckets);
        let is_change = |name: &str| {
            [
                "moved",
                "deleted",
                "removed",
                "renamed",
                "merged",
                "migrated",
                "updated",
                "fixed",
                "relabelled",
                "relabeled",
                "rewritten",
                "applied",
                "changed",
            ]
            .contains(&words::key(name).as_str())
        };
        Self {
            parsed,
            cited: citations::of(document),
            ids: counted
                .map(IdRange::of)
                .or_else(|| (role == Role::Artifact).then(guessed)?.as_ref().map(IdRange::of)),
            changes_things: buckets.any(|bucket| bucket.count > 0 && is_change(&bucket.name))
                || (role == Role::StagePlan && stage_plan::sets_out_to_change(document)),
            samples_elsewhere: elsewhere.into_iter().cloned().collect(),
            samples_here: here.into_iter().map(|sample| sample.id.clone()).collect(),
            former_titles: Vec::new(),
        }
    }
}

pub(crate) const MOST_SAMPLES: usize = 50;

impl Outline {
    fn of(id: Id, plan: &StagePlan) -> Self {
        let named = |field: &Option<Located<Id>>| field.as_ref().map(|named| named.value);
        Self {
            id,
            phase: plan.status.as_ref().map_or(Phase::Other, Status::phase),
            plan: named(&plan.plan),
            stage: named(&plan.stage),
            closed_on: plan.closed_at.as_ref().and_then(|when| when.value.day()),
            carried_over: plan.carried_over,
        }
    }
}

impl Facts for Outline {
    const NAME: &'static str = "outline";
}

impl Facts for PassFacts {
    const NAME: &'static str = "pass";
}

impl Facts for FileVerdict {
    const NAME: &'static str = "verdict";
}

impl Facts for FileFacts {
    const NAME: &'static str = "stage-pass";
}

pub(crate) fn read(&Source { path, role, bytes, link }: &Source) -> Reading {
    let plain = FileFacts::plain;
    match (role, link.and_then(|target| layout::id_of(Kind::Plan, target))) {
        // A link to a version that is gone is the pointer's fault, and has a rule of its own.
        (Role::Pointer, Some(value)) => Reading {
            ignores_content: true,
            ..Reading::state(&plain(Parsed::Pointer(Some(Located { value, line: 1 }))))
        },
        (Role::Data, _) => Reading {
            is_searched: content::is_table(path) || paths::extension(path) == "txt",
            ..Reading::state(&plain(Parsed::Data))
        },
        (Role::Handoff, _) => {
            Reading::state_or_fault(Handoff::read(bytes).map(Parsed::Handoff).map(plain))
        }
        // It is not the protocol's file, so its faults are not Baton's to report.
        (Role::Conventions, _) => Reading {
            is_state: false,
            ..Reading::state(&plain(Parsed::Conventions(frozen_families(&Document::read(bytes)))))
        },
        _ => read_markdown(path, role, &Document::read(bytes)),
    }
}

fn read_markdown(path: &str, role: Role, document: &Document) -> Reading {
    let has_evidence = matches!(role, Role::StagePlan | Role::Artifact);
    let blocks = if has_evidence { verify::check(document, &[]) } else { Vec::new() };
    let facts = FileFacts::of_markdown(path, role, document, &blocks);
    let id = layout::id_of(Kind::StagePlan, path).filter(|_| role == Role::StagePlan);
    let pass = id.map(|_| PassFacts {
        plan: StagePlan::of(document),
        checked_by: document.value("checkedby").map(str::to_owned),
    });
    let outline = id.zip(pass.as_ref()).map(|(id, pass)| Outline::of(id, &pass.plan));
    let artifact = if let Parsed::Artifact(own) = &facts.parsed { Some(own) } else { None };
    let verdict = has_evidence.then(|| FileVerdict {
        is_apply_log: is_apply_log(path, artifact),
        judged: Judged::of(&blocks),
    });
    let written = pass.as_ref().map(|pass| &pass.plan.title).or(artifact.map(|own| &own.title));
    let title = match &facts.parsed {
        Parsed::Plan(id, _) => Some(id.to_string()),
        _ => written.map(|title| title.clone().unwrap_or_else(|| layout::title_from_name(path))),
    };
    let reading = Reading { is_searched: title.is_some(), title, ..Reading::state(&facts) };
    reading.and(outline.as_ref()).and(pass.as_ref()).and(verdict.as_ref()).of(document)
}

fn is_apply_log(path: &str, artifact: Option<&Artifact>) -> bool {
    let own = artifact.into_iter().flat_map(|artifact| {
        [artifact.lens.as_ref().map(|lens| &lens.value), artifact.title.as_ref()]
    });
    let names = own.flatten().map(String::as_str).chain([paths::file_name(path)]);
    names.map(words::key).any(|name| name.contains("applylog") || name.contains("changelog"))
}

/// A file as this convention reads it.
pub(crate) trait PassFile {
    fn facts(&self) -> &FileFacts;

    fn plan(&self) -> Option<&Plan> {
        if let Parsed::Plan(_, plan) = &self.facts().parsed { Some(plan) } else { None }
    }

    fn artifact(&self) -> Option<&Artifact> {
        if let Parsed::Artifact(artifact) = &self.facts().parsed { Some(artifact) } else { None }
    }

    fn is_apply_log(&self) -> bool;

    /// Without any data file.
    fn judged_alone(&self) -> Option<Judged>;
}

impl PassFile for File {
    fn facts(&self) -> &FileFacts {
        static NONE: LazyLock<FileFacts> = LazyLock::new(|| FileFacts::plain(Parsed::Other));
        self.reading().unwrap_or(&NONE)
    }

    fn is_apply_log(&self) -> bool {
        let known = self.decode::<FileVerdict>().map(|verdict| verdict.is_apply_log);
        known.unwrap_or_else(|| is_apply_log(&self.path, None))
    }

    fn judged_alone(&self) -> Option<Judged> {
        self.decode::<FileVerdict>()?.judged
    }
}

pub(crate) fn spans_of(blocks: &[Verify]) -> Vec<Range<usize>> {
    blocks.iter().map(|block| block.span.clone()).collect()
}
