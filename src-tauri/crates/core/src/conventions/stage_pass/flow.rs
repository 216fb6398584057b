//! Following the items from pass to pass.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};

use baton_formats::id::{Id, Kind};
use baton_formats::listing::flow::{self, Brief, Earlier, Fate, Flow, Group, Items};
use baton_formats::listing::{self, IdRange};
use baton_formats::markdown::Document;
use baton_formats::status::Phase;
use baton_formats::text::Text;
use baton_formats::words::number;
use serde::Serialize;
use specta::Type;

use super::facts::PassFile;
use super::work::{Pass, Work};
use super::{layout, recount};
use crate::base::cache::locked;
use crate::base::paths;
use crate::model::problem::Problem;
use crate::workspace::file::File;

/// How many passes back an input is looked for, unless it is named.
pub(super) const REACH: usize = 8;
const DECISION_LOGS: [&str; 2] = ["DECISION_LOG.md", "memory/DECISION_LOG.md"];

/// One artifact that goes on with an earlier pass's items.
#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct FlowStep {
    pub stage_plan: Id,
    pub stage_plan_title: String,
    pub path: String,
    pub title: String,
    pub is_apply_log: bool,
    /// The title of each of the flow's sources.
    pub source_titles: Vec<String>,
    #[serde(flatten)]
    pub flow: Flow,
}

pub(crate) fn problems(work: &Work, pass: Option<&Pass>) -> Vec<Problem> {
    let steps = match pass {
        // Most passes have no input, and a close should not wait for all the others.
        Some(pass) if !has_inputs(work, pass) => Arc::default(),
        _ => all(work),
    };
    let own = steps.iter().filter(|step| pass.is_none_or(|pass| pass.id == step.stage_plan));
    let is_unfinished = |step: &FlowStep| {
        work.file(&step.path).and_then(File::artifact).is_some_and(|artifact| artifact.is_partial())
    };
    let mut told = std::collections::HashSet::new();
    let faults = own.flat_map(|step| {
        step.flow.groups.iter().filter(|group| group.is_fault).map(move |group| (step, group))
    });
    // A pass's table and its data file may have the same fault.
    let faults = faults.filter(|(step, group)| {
        !(group.fate == Fate::Dropped && is_unfinished(step))
            && told.insert((step.stage_plan, group.fate, named(group)))
    });
    faults.map(|(step, group)| problem(step, group)).collect()
}

fn named(group: &Group) -> String {
    const MOST_NAMED: usize = 5;
    let ids =
        Vec::from_iter(group.items.iter().take(MOST_NAMED).map(|item| item.id.as_str())).join(", ");
    match (group.count as usize).saturating_sub(MOST_NAMED) {
        0 => ids,
        more => format!("{ids} and {} more", number(more as u64)),
    }
}

fn problem(step: &FlowStep, group: &Group) -> Problem {
    let (ids, is) = (named(group), if group.count == 1 { "is" } else { "are" });
    let (from, to) =
        (group.from.as_deref().unwrap_or_default(), group.to.as_deref().unwrap_or_default());
    let source = paths::file_name(
        group
            .items
            .first()
            .filter(|_| group.fate == Fate::Dropped)
            .map_or(&step.flow.sources[0], |item| &item.path),
    );
    let own = paths::file_name(&step.path);
    let (rule, message, remedy) = match group.fate {
        Fate::Dropped => (
            "items-dropped",
            format!("{ids} {is} in {source} but not in {own}, and no reason is given"),
            "Ask the agent to add what is missing, or to explain why it was left out.",
        ),
        Fate::Added => (
            "items-invented",
            format!("{ids} {is} in {own} but not in {source}, and no reason is given"),
            "Ask the agent to remove what is extra, or to explain where it came from.",
        ),
        Fate::NotAsLogged => (
            "items-relabelled",
            format!("{ids} {is} “{to}” in {own}, but the change list says “{from}”"),
            "Correct the label or the change list.",
        ),
        Fate::Misquoted => (
            "items-relabelled",
            format!(
                "This change list says that {ids} had the label “{to}”, but {source} has “{from}”"
            ),
            "Check that the entry is about the right item, and correct it.",
        ),
        _ => (
            "items-relabelled",
            format!("{ids} changed from “{from}” to “{to}” without an entry in a change list"),
            "Add the item and the reason to this stage-plan's change list (its apply-log file), or \
             restore the old label.",
        ),
    };
    let line =
        group.items.first().filter(|item| item.path == step.path).map_or(1, |item| item.line);
    Problem::of_file(rule, &step.path, line, message, remedy)
}

pub(super) fn all(work: &Work) -> Arc<Vec<FlowStep>> {
    work.derived.get_or(|| {
        let passes: Vec<_> = work
            .passes
            .iter()
            .filter(|pass| has_inputs(work, pass))
            .map(|pass| (pass, inputs_of(work, pass)))
            .collect();
        let read_by = |(pass, inputs): &(&'_ Pass, Vec<&'_ File>)| {
            let own =
                work.files_of(&work.passes_numbered(pass.id)[0]).chain(between(work, pass, inputs));
            let all = own
                .map(|file| file.path.as_str())
                .chain(inputs.iter().map(|file| file.path.as_str()))
                .chain(DECISION_LOGS);
            all.filter_map(|path| work.file(path)).collect()
        };
        let recent = RecentItems::default();
        let flows = work.remembered("flows", &Vec::from_iter(passes.iter().map(read_by)), |at| {
            of_pass(work, passes[at].0, &passes[at].1, &recent)
        });
        let step = |pass: &Pass, (path, flow): (String, Flow)| {
            let file = work.file(&path)?;
            Some(FlowStep {
                stage_plan: pass.id,
                stage_plan_title: pass.file.title(),
                title: file.title(),
                is_apply_log: file.is_apply_log(),
                source_titles: (flow.sources.iter())
                    .map(|source| work.file(source).map_or(source.clone(), File::title))
                    .collect(),
                path,
                flow,
            })
        };
        passes
            .iter()
            .zip(flows)
            .flat_map(|((pass, _), flows)| flows.into_iter().filter_map(|one| step(pass, one)))
            .collect()
    })
}

fn ids_of(file: &File) -> Option<IdRange> {
    file.facts().ids.clone().or_else(|| recount::is_data(&file.path).then(IdRange::any))
}

pub(super) fn has_inputs(work: &Work, pass: &Pass) -> bool {
    *pass.kept.has_inputs.get_or_init(|| !inputs_of(work, pass).is_empty())
}

/// The earlier passes' artifacts that may have this one's items, the latest first.
fn inputs_of<'a>(work: &'a Work, pass: &Pass) -> Vec<&'a File> {
    let own: Vec<_> = work.artifacts_of(pass).iter().filter_map(ids_of).collect();
    if own.is_empty() || pass.phase() == Phase::Superseded {
        return Vec::new();
    }
    let earlier = &work.passes[..work.passes.partition_point(|other| other.id < pass.id)];
    let named = work
        .files_of(pass)
        .flat_map(File::mentions)
        .filter(|id| id.kind == Kind::StagePlan && *id < pass.id);
    let mut passes: Vec<_> = earlier
        .iter()
        .rev()
        .take(REACH)
        .chain(named.take(20).flat_map(|id| work.passes_numbered(id)))
        .collect();
    passes.sort_by_key(|other| std::cmp::Reverse(other.id));
    passes.dedup_by_key(|other| other.id);
    let files = passes
        .into_iter()
        .filter(|other| other.phase() != Phase::Superseded)
        .flat_map(|other| work.artifacts_of(other).iter().rev());
    files
        .filter(|file| ids_of(file).is_some_and(|ids| own.iter().any(|own| own.overlaps(&ids))))
        .take(40)
        .collect()
}

/// The artifacts from the earliest input's pass up to this one, as far as `REACH`.
fn between<'a>(work: &'a Work, pass: &Pass, inputs: &[&File]) -> Vec<&'a File> {
    let first = inputs.last().and_then(|file| layout::owner_of(&file.path)).min(Some(pass.id));
    let passes: Vec<_> =
        work.artifacts.range(first..=Some(pass.id)).rev().take(REACH + 1).collect();
    passes.into_iter().rev().flat_map(|(_, files)| files).collect()
}

fn of_pass(
    work: &Work,
    pass: &Pass,
    inputs: &[&File],
    recent: &RecentItems,
) -> Vec<(String, Flow)> {
    let since = between(work, pass, inputs);
    let mut items: HashMap<&str, Arc<Items>> = HashMap::new();
    for file in inputs
        .iter()
        .chain(&since)
        .filter(|file| file.artifact().is_some() || recount::is_data(&file.path))
    {
        items.entry(&file.path).or_insert_with(|| recent.of(work, file));
    }
    let document = Document::read(&work.bytes_of(&pass.file.path));
    let goal = document
        .section(&["sessiongoal", "goal", "scope"])
        .map(|section| &document.text.content[section.body.clone()]);
    let scope =
        [pass.plan().title.as_deref(), pass.plan().scope.as_deref(), document.value("goal"), goal]
            .map(Option::unwrap_or_default)
            .join("\n");
    let blocks = baton_formats::verify::blocks(&document);
    let own_words = document
        .text
        .lines()
        .into_iter()
        .zip(1..)
        .filter(|(_, line)| {
            !blocks.iter().flat_map(|block| &block.samples).any(|sample| sample.line == *line)
        })
        .map(|(text, _)| text.to_owned());
    let words = Vec::from_iter(
        own_words.chain(DECISION_LOGS.map(|path| Text::preview(&work.bytes_of(path)))),
    )
    .join("\n")
    .to_lowercase();
    let follow = |target: &File| {
        let earlier = inputs.iter().filter_map(|input| {
            let is_later = |file: &&&File| {
                layout::owner_of(&file.path) > layout::owner_of(&input.path)
                    || (file.is_apply_log() && file.path > input.path)
            };
            let since = since
                .iter()
                .filter(is_later)
                .filter_map(|file| items.get(file.path.as_str()).map(Arc::as_ref))
                .collect();
            Some(Earlier {
                items: items.get(input.path.as_str())?,
                is_named: is_named(work, pass, input),
                since,
            })
        });
        let own = items.get(target.path.as_str()).filter(|own| !own.is_empty())?;
        Some((
            target.path.clone(),
            flow::follow(own, &Vec::from_iter(earlier), &Brief { scope: &scope, words: &words })?,
        ))
    };
    work.artifacts_of(pass).iter().filter_map(follow).collect()
}

/// Passes in a row have most of their inputs in common.
#[derive(Default)]
struct RecentItems(Mutex<VecDeque<(String, Arc<Items>)>>);

impl RecentItems {
    fn of(&self, work: &Work, file: &File) -> Arc<Items> {
        const MOST_KEPT: usize = 100;
        if let Some((_, known)) = locked(&self.0).iter().find(|(path, _)| *path == file.path) {
            return known.clone();
        }
        let items = Arc::new(items_in(work, file));
        let mut kept = locked(&self.0);
        kept.push_front((file.path.clone(), items.clone()));
        kept.truncate(MOST_KEPT);
        items
    }
}

fn items_in(work: &Work, file: &File) -> Items {
    if file.artifact().is_some() {
        return Items::of_document(
            &file.path,
            &Document::read(&work.bytes_of(&file.path)),
            file.is_apply_log(),
        );
    }
    let listing =
        listing::likeliest(recount::listings(&work.folder, [file.path.as_str()].into_iter()));
    Items::of_listing(&file.path, listing.unwrap_or_default(), Vec::new(), file.is_apply_log())
}

/// Whether the pass names this artifact by its path or its ID, or its pass under Inputs.
fn is_named(work: &Work, pass: &Pass, input: &File) -> bool {
    let (id, owner) = (layout::id_of(Kind::Artifact, &input.path), layout::owner_of(&input.path));
    let is_own_number =
        work.artifacts_of(pass).iter().any(|own| layout::id_of(Kind::Artifact, &own.path) == id);
    let names_it = |file: &File| {
        let cited = &file.facts().cited;
        cited.files.iter().any(|one| {
            recount::find_cited(work, &file.path, &one.path)
                .is_some_and(|found| found.path == input.path)
        }) || id.is_some_and(|id| cited.artifacts.contains(&id) && !is_own_number)
    };
    work.files_of(pass).any(names_it)
        || pass
            .plan()
            .inputs
            .iter()
            .any(|(named, own)| Some(*named) == owner && (own.is_none() || *own == id))
}
