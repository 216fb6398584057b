//! Proposals as a person reads them.

use baton_formats::diff::{PatchedFile, changed_lines, diff_words, mark_words, read_patch};
use baton_formats::markdown::Run;
use baton_formats::record::{Proposal, Record, Resource, Verdict};
use baton_formats::words::{command_line, visible};
use jiff::Timestamp;
use serde::Serialize;
use specta::Type;

use super::{Approval, State};
use crate::base::error::{Error, Result};
use crate::base::page::Page;
use crate::ledger::observations::Observed;
use crate::ledger::records::Ledger;
use crate::ledger::resources::{ABSENT, Place};
use crate::ledger::tasks::TaskView;
use crate::workspace::project::Project;

#[derive(Debug, Clone, Serialize, Type)]
pub struct ProposalRow {
    pub id: String,
    pub action: String,
    pub by: String,
    #[specta(type = String)]
    pub at: Timestamp,
    pub state: State,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct ProposalView {
    #[serde(flatten)]
    pub approval: Approval,
    pub action: String,
    pub reason: String,
    pub by: String,
    #[specta(type = String)]
    pub at: Timestamp,
    pub path: String,
    pub task: Option<TaskView>,
    /// Why its action would be denied even with an approval.
    pub obstacle: Option<String>,
    pub evidence: Vec<Observed>,
    pub resources: Vec<ResourceView>,
    pub command: Option<String>,
    pub patch: Option<String>,
    pub diff: Vec<PatchedFile>,
    pub replaces: Option<Replacement>,
    pub decisions: Vec<DecisionView>,
    pub is_agent_waiting: bool,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct ResourceView {
    pub name: String,
    pub version: Option<String>,
    pub kind: ResourceKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum ResourceKind {
    File,
    Folder,
    Branch,
    /// It did not exist when it was proposed.
    New,
    Elsewhere,
}

/// What has changed since the proposal that this one replaces. What has not is left out.
#[derive(Debug, Clone, Serialize, Type)]
pub struct Replacement {
    pub id: String,
    /// What the approver said of the earlier one.
    pub note: Option<String>,
    /// Each label with its words, the changed ones marked.
    pub texts: Vec<(String, Vec<Run>)>,
    /// The lines of the patch that went and came, each with `-` or `+` in front.
    pub patch: Vec<String>,
    /// The resources that both name, at different versions.
    pub moved_on: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct DecisionView {
    pub id: String,
    pub verdict: Verdict,
    pub by: String,
    #[specta(type = String)]
    pub at: Timestamp,
    pub note: Option<String>,
    /// Why it does not count.
    pub distrust: Option<String>,
}

pub fn count(project: &Project) -> Result<u32> {
    Ok(project.ledger()?.proposals.len() as u32)
}

/// The latest first.
pub fn list(project: &Project, page: Page) -> Result<Vec<ProposalRow>> {
    let ledger = project.ledger()?;
    let mut proposals: Vec<_> = ledger.proposals.values().collect();
    proposals.sort_by_key(|proposal| std::cmp::Reverse(proposal.at));
    let row = |Record { id, by, at, body, .. }: &Record<Proposal>| ProposalRow {
        id: id.clone(),
        action: visible(&body.action),
        by: by.clone(),
        at: *at,
        state: Approval::at_a_glance(project, &ledger, id).state,
    };
    Ok(page.of(proposals.into_iter()).map(row).collect())
}

pub fn show(project: &Project, id: &str) -> Result<ProposalView> {
    let ledger = project.ledger()?;
    let approval = Approval::at_a_glance(project, &ledger, super::find(&ledger, id)?);
    let record = ledger.proposals.get(&approval.id).ok_or_else(|| {
        Error::refused("untrusted", &approval.message, "The agent has to request approval again.")
    })?;
    let (proposal, now) = (&record.body, project.environment.now());
    let task = proposal
        .task
        .as_ref()
        .and_then(|id| ledger.tasks.get(id))
        .map(|task| TaskView::of(&ledger, task, now));
    let mut diff = read_patch(&visible(proposal.patch.as_deref().unwrap_or_default()));
    diff.iter_mut().for_each(mark_words);
    let observations = proposal.observations.iter().filter_map(|id| ledger.observations.get(id));
    let is_ahead = matches!(approval.state, State::Pending | State::Valid);
    Ok(ProposalView {
        action: visible(&proposal.action),
        reason: visible(&proposal.reason),
        by: record.by.clone(),
        at: record.at,
        path: crate::workspace::places::path_of(&record.file()),
        obstacle: task
            .as_ref()
            .filter(|_| is_ahead)
            .and_then(|task| task.obstacle(&proposal.resources))
            .map(|(_, why)| why),
        task,
        evidence: observations.map(|observation| Observed::of(project, observation)).collect(),
        resources: proposal
            .resources
            .iter()
            .map(|resource| ResourceView::of(project, resource))
            .collect(),
        command: Some(command_line(&proposal.command)).filter(|line| !line.is_empty()),
        patch: proposal.patch.clone(),
        diff,
        replaces: (proposal.replaces.as_ref())
            .and_then(|old| ledger.proposals.get(old))
            .map(|old| Replacement::of(project, &ledger, old, proposal)),
        decisions: decisions(&ledger, &record.id),
        is_agent_waiting: project.present().contains(&record.id),
        approval,
    })
}

/// In the order in which they followed each other.
pub(crate) fn decisions(ledger: &Ledger, proposal: &str) -> Vec<DecisionView> {
    let views = ledger.decisions.get(proposal).into_iter().flatten().filter_map(|record| {
        let (statement, signer) = (record.body.statement()?, ledger.trust.verify(&record.body));
        let view = DecisionView {
            id: record.id.clone(),
            verdict: statement.says.verdict,
            by: signer.as_ref().map_or(&record.by, |person| &person.name).clone(),
            at: statement.at,
            note: statement.says.note,
            distrust: signer.err(),
        };
        Some((statement.seen.len(), view))
    });
    let mut views: Vec<_> = views.collect();
    views.sort_by_key(|(seen, view)| (*seen, view.at));
    views.into_iter().map(|(_, view)| view).collect()
}

impl ResourceView {
    fn of(project: &Project, Resource { name, version }: &Resource) -> Self {
        let kind = match Place::of(name) {
            _ if version.as_deref() == Some(ABSENT) => ResourceKind::New,
            Place::Branch(_) => ResourceKind::Branch,
            Place::Elsewhere => ResourceKind::Elsewhere,
            Place::Path if project.folder.is_folder(name) => ResourceKind::Folder,
            Place::Path => ResourceKind::File,
        };
        Self { name: visible(name), version: version.clone(), kind }
    }
}

impl Replacement {
    fn of(project: &Project, ledger: &Ledger, old: &Record<Proposal>, new: &Proposal) -> Self {
        let texts = |proposal: &Proposal| {
            let names: Vec<_> =
                proposal.resources.iter().map(|resource| resource.name.as_str()).collect();
            let task = proposal.task.as_ref().and_then(|id| ledger.tasks.get(id));
            let evidence =
                proposal.observations.iter().filter_map(|id| ledger.observations.get(id));
            [
                ("What", proposal.action.clone()),
                ("Why", proposal.reason.clone()),
                ("Affects", names.join(", ")),
                ("Command", command_line(&proposal.command)),
                ("Task", task.map(|task| task.body.objective.clone()).unwrap_or_default()),
                (
                    "Evidence",
                    evidence.map(|seen| seen.body.summary.as_str()).collect::<Vec<_>>().join(" "),
                ),
            ]
        };
        let texts = texts(&old.body).into_iter().zip(texts(new)).filter(|(then, now)| then != now);
        let patch = |proposal: &Proposal| {
            let lines = proposal.patch.iter().flat_map(|patch| patch.lines());
            // Positions and blob names change with everything, and say nothing.
            visible(
                &lines
                    .filter(|line| !line.starts_with("@@") && !line.starts_with("index "))
                    .collect::<Vec<_>>()
                    .join("\n"),
            )
        };
        let has_moved_on = |now: &&Resource| {
            old.body
                .resources
                .iter()
                .any(|then| then.name == now.name && then.version != now.version)
        };
        Self {
            id: old.id.clone(),
            note: Approval::at_a_glance(project, ledger, &old.id).note,
            texts: texts
                .map(|((label, then), (_, now))| {
                    (label.to_owned(), diff_words(&visible(&then), &visible(&now)))
                })
                .collect(),
            patch: changed_lines(patch(&old.body).as_bytes(), patch(new).as_bytes()),
            moved_on: new
                .resources
                .iter()
                .filter(has_moved_on)
                .map(|resource| resource.name.clone())
                .collect(),
        }
    }
}
