//! Everything that waits for a person's decision.

use baton_formats::record::Kind;
use jiff::Timestamp;

use crate::base::error::Result;
use crate::base::paths;
use crate::ledger::actions::{Action, Outcome};
use crate::ledger::approvals::{Approval, State};
use crate::ledger::elsewhere::Elsewhere;
use crate::ledger::items::Items;
use crate::ledger::records::Ledger;
use crate::ledger::{demands, leases};
use crate::model::column::Column;
use crate::model::item::Item;
use crate::model::request::{Request, RequestKind};
use crate::registry;
use crate::workspace::places;
use crate::workspace::project::Project;

/// What is urgent first; then by kind, the nearest deadline, and the longest wait.
pub fn queue(project: &Project) -> Result<Vec<Request>> {
    let ledger = project.ledger()?;
    let changed = ledger.trust.fault().map(|_| Request {
        remark: Some("no approval is valid until this is resolved"),
        is_urgent: true,
        ..Request::new(RequestKind::Trust, "approvers", "The list of approvers has changed")
    });
    let joins = ledger.trust.requests.iter().map(|person| Request {
        since: Some(person.since),
        ..Request::new(
            RequestKind::Join,
            &person.code,
            &format!("{} has asked to become an approver", person.name),
        )
    });
    let mut queue: Vec<_> = changed.into_iter().chain(joins).collect();
    queue.extend(
        [
            unknown_actions(project, &ledger),
            all_proposals(project, &ledger),
            sign_offs(project, &ledger),
            registry::ALL.iter().flat_map(|convention| convention.requests(project)).collect(),
        ]
        .concat(),
    );
    queue.sort_by_key(|request| {
        (!request.is_urgent, request.kind, request.due.unwrap_or(Timestamp::MAX), request.since)
    });
    Ok(queue)
}

/// Each is judged by the files where it was made.
fn all_proposals(project: &Project, ledger: &Ledger) -> Vec<Request> {
    let is_proposal = |path: &str| matches!(places::record_at(path), Some((Kind::Proposal, _)));
    let others = Elsewhere::of(project).files(project, is_proposal);
    let is_here = |id: &str| others.iter().all(|(file, _)| paths::stem(&file.path) != id);
    let theirs = others.iter().filter_map(|(file, there)| {
        Some(proposals(there, &*there.ledger().ok()?, |id| id == paths::stem(&file.path)))
    });
    proposals(project, ledger, is_here).into_iter().chain(theirs.flatten()).collect()
}

fn proposals(project: &Project, ledger: &Ledger, is_wanted: impl Fn(&str) -> bool) -> Vec<Request> {
    let present = project.present();
    let unused = ledger
        .proposals
        .values()
        .filter(|record| is_wanted(&record.id) && !ledger.uses.contains_key(&record.id));
    let open = unused.filter_map(|record| {
        let approval = Some(Approval::at_a_glance(project, ledger, &record.id))
            .filter(|approval| approval.is_open)?;
        let remark = match approval.state {
            State::Untrusted => Some("its approval cannot be trusted"),
            _ => present.contains(&record.id).then_some("the agent is waiting"),
        };
        Some(Request {
            by: Some(record.by.clone()),
            since: Some(record.at),
            due: record.body.task.as_ref().and_then(|id| ledger.tasks.get(id)?.body.deadline),
            remark,
            is_urgent: remark.is_some(),
            ..Request::new(RequestKind::Proposal, &record.id, &record.body.action)
        })
    });
    open.collect()
}

fn unknown_actions(project: &Project, ledger: &Ledger) -> Vec<Request> {
    let present = project.present();
    let actions = ledger.begins.keys().filter_map(|key| Action::of(ledger, key, &present));
    let unknown = actions
        .filter(|action| action.outcome == Outcome::Unknown && !action.is_running)
        .filter_map(|action| {
            // An agent that acts by itself may simply not be done. Its lease, if it has one, tells.
            let may_be_working = action.begin.body.command.is_empty() && action.end.is_none();
            let lease = action.begin.body.lease.as_ref();
            let is_held = lease.is_some_and(|own| {
                leases::held(project, &own.name).is_some_and(|lease| lease.fence == own.fence)
            });
            (!(may_be_working && is_held)).then(|| Request {
                by: Some(action.begin.by.clone()),
                since: Some(action.begin.at),
                remark: Some(if may_be_working {
                    "it has not reported back yet"
                } else {
                    "no one knows whether it worked"
                }),
                is_urgent: !may_be_working,
                ..Request::new(RequestKind::Action, &action.begin.body.key, &action.title(ledger))
            })
        });
    unknown.collect()
}

fn sign_offs(project: &Project, ledger: &Ledger) -> Vec<Request> {
    if !demands::in_force(project, ledger).is_ok_and(|policy| policy.needs_sign_off) {
        return Vec::new();
    }
    let items = Items::of(project);
    let ready = items.all.iter().filter(|item| item.column == Column::Review);
    let unsigned =
        ready.filter(|item| registry::of(item).signed_off_by(project, ledger, item).is_none());
    let request = |item: &Item| {
        let id = if item.shares_file { item.key.as_str() } else { &item.path };
        Request::new(RequestKind::SignOff, id, &item.full_name())
    };
    unsigned.map(request).collect()
}
