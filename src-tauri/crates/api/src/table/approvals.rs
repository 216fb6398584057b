//! The ledger: proposals, approvers, the policy, actions and their audit, leases and tasks.

use baton_core::Mode::Save;
use baton_core::actions::{self, ActionView, Report};
use baton_core::approvals::{self, NewDecision, ProposalDetails, ProposalRow, Request};
use baton_core::approvers::{self, Credentials, Person, Roster};
use baton_core::audit::{self, Filter, Trail};
use baton_core::leases::{self, Lease};
use baton_core::policy::{self, Policy};
use baton_core::tasks::{self, Assignment, TaskView};
use baton_core::{Page, Recorded, Saved};

use crate::operation::rows;

rows! {
    Read[Project] queue() -> Vec<Request>, for Reviewer = |project| approvals::queue(project);
    Read[Project] proposal_count() -> u32, for Reviewer = |project| approvals::count(project);
    Read[Project] proposals(page: Page) -> Vec<ProposalRow>, for Reviewer =
        |project| approvals::list(project, page);
    Read[Project] proposal(id: String) -> ProposalDetails, for Reviewer = at id |project| approvals::details(project, &id);
    Sign decide(id: String, decision: NewDecision) -> Recorded, for Reviewer =
        at id |project, signer| approvals::decide(project, &id, &decision, signer, Save);

    Read[Project, Settings] roster() -> Roster, for Reviewer = |project| approvers::roster(project);
    Write ask_to_join(credentials: Credentials) -> Recorded, for Reviewer =
        |project| approvers::ask_with_new_key(project, &credentials);
    Write start_over(credentials: Credentials) -> Recorded =
        |project| approvers::start_over_with_new_key(project, &credentials);
    Sign let_in(code: String) -> Recorded, for Lead =
        |project, signer| approvers::let_in(project, signer, &code, Save);
    Sign remove_approver(code: String) -> Recorded, for Lead =
        |project, signer| approvers::remove(project, signer, &code, Save);
    Local[Project] trust_first_approver(id: String) -> Person =
        |project| approvers::trust(project, &id, Save);
    /// An empty passphrase is none.
    Local[Settings] change_passphrase(old: String, wanted: String) -> () =
        |project| approvers::change_passphrase(project, &old, &wanted);

    Read[Project] policy() -> Policy, for Reviewer = |project| policy::policy(project);
    Sign set_policy(wanted: Policy, seen: Option<Policy>) -> Recorded =
        |project, signer| policy::set_as_seen(project, &wanted, seen.as_ref(), Some(signer), Save);

    Read[Project] action(key: String) -> ActionView, for Reviewer = |project| actions::show(project, &key);
    Write reconcile(key: String, attempt: u32, report: Report) -> Saved, for Lead =
        |project| actions::reconcile(project, &key, Some(attempt), &report, Save)?.saved;
    Read[Project] trail_count(filter: Filter) -> u32, for Reviewer = |project| audit::count(project, &filter);
    Read[Project] trails(filter: Filter, page: Page) -> Vec<Trail>, for Reviewer =
        |project| audit::trails(project, &filter, page);
    Read[Project] trail(key: String) -> Trail, for Reviewer = |project| audit::trail(project, &key);
    Sign accept(key: String, note: String, seen: Vec<String>) -> Recorded, for Lead =
        |project, signer| audit::accept(project, &key, &note, Some(&seen), signer, Save);

    Read[Project] leases() -> Vec<Lease>, for Reviewer = |project| leases::list(project);
    Write take_over(name: String, seen: u32) -> Lease, for Lead =
        |project| leases::take_over(project, &name, Some(seen), None, Save);
    Write release(name: String, fence: u32) -> Lease, for Lead =
        |project| leases::release(project, &name, fence, Save);

    Read[Project] tasks() -> Vec<TaskView>, for Reviewer = |project| tasks::list(project);
    Read[Project] deadline_reading(typed: String) -> String, for Reviewer =
        |project| tasks::explain_deadline(project, &typed);
    Write open_task(assignment: Assignment, deadline: String) -> Recorded, for Lead =
        |project| tasks::open(project, &assignment, Some(&deadline), Save);
    Write end_task(id: String, is_done: bool, note: Option<String>) -> Recorded, for Lead =
        |project| tasks::end(project, &id, is_done, &note, Save);
}
