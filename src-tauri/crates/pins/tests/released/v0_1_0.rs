//! The public items of version 0.1.0, as scripts/pin-release wrote them down.
#![allow(unused, drop_bounds, clippy::all)]

const _: fn() = || { // baton_core
    use baton_core::{access as _, actions as _, agents as _, approvals as _, approvers as _, artifacts as _, attention as _, audit as _, blockers as _, board as _, chart as _, documents as _, evidence as _, export as _, fixes as _, inbox as _, leases as _, memory as _, mentions as _, observations as _, overview as _, plans as _, policy as _, reviews as _, rules as _, sample as _, search as _, settings as _, setup as _, sprints as _, stage_plans as _, steps as _, sync as _, tasks as _, timeline as _, undo as _, welcome as _, formats as _};
    { fn call(a: impl AsRef<std::path::Path>) -> std::io::Result<std::path::PathBuf> { baton_core::canonical(a) } }
    let _: fn(baton_core::Folders) -> baton_store::user::Folders = |it| it;
    let _: fn(baton_core::Watch) -> baton_store::watch::Watch = |it| it;
    let _: fn(baton_store::user::Folders, Option<String>, Option<jiff::Timestamp>, baton_store::git::remote::Line, bool) -> baton_core::Environment = |folders, actor, now, line, is_one_command| baton_core::Environment { folders, actor, now, line, is_one_command };
    let _: fn() -> baton_core::Environment = <baton_core::Environment>::of_this_process;
    let _: fn(&baton_core::Environment) -> jiff::Timestamp = <baton_core::Environment>::now;
    let _: fn(&baton_core::Environment) -> jiff::civil::Date = <baton_core::Environment>::today;
    { trait Has: Clone + Default + Send + Sync + Unpin + std::fmt::Debug {} impl Has for baton_core::Environment {} }
    let _: fn(jiff::Timestamp) -> String = baton_core::clock_time;
    let _: fn(baton_core::ErrorKind, &'static str, String, String, Option<String>, Vec<baton_core::rules::Finding>) -> baton_core::Error = |kind, code, message, hint, output, findings| baton_core::Error { kind, code, message, hint, output, findings };
    { fn call(a: &'static str, b: impl Into<String>, c: impl Into<String>) -> baton_core::Error { <baton_core::Error>::failed(a, b, c) } }
    { fn call(a: &'static str, b: impl Into<String>, c: impl Into<String>) -> baton_core::Error { <baton_core::Error>::refused(a, b, c) } }
    { fn call(a: &'static str, b: impl Into<String>, c: impl Into<String>) -> baton_core::Error { <baton_core::Error>::conflict(a, b, c) } }
    { trait Has: Clone + From<baton_store::Error> + From<baton_store::Obstacle> + Send + Sync + Unpin + serde::Serialize + specta::Type + std::error::Error + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::Error {} }
    let _ = |it: baton_core::ErrorKind| { use baton_core::ErrorKind as E; let (E::Refused | E::Failed | E::Conflict) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::ErrorKind {} }
    { fn generic<T, E>() { let _: fn(baton_core::Result<T, E>) -> Result<T, E> = |it| it; } }
    const _: [(&str, &str); 8] = baton_core::LOOKED_FOR;
    let _ = |it: baton_core::Role| { use baton_core::Role as E; let (E::Plan | E::Pointer | E::StagePlan | E::Artifact | E::Data | E::Question | E::AgentNote | E::Handoff | E::Config | E::Record | E::Conventions | E::Sprint | E::Message | E::Memory | E::CurrentTask | E::Skill | E::Other) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::Role {} }
    let _: fn(String, baton_core::Saved) -> baton_core::Recorded = |id, saved| baton_core::Recorded { id, saved };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::Recorded {} }
    let _: fn(&str) -> &str = baton_core::short;
    let _: fn(u32, u32) -> baton_core::Page = |offset, limit| baton_core::Page { offset, limit };
    const _: baton_core::Page = <baton_core::Page>::ALL;
    { trait Has: Clone + Copy + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::Page {} }
    let _: fn(&std::path::Path, baton_core::Environment) -> baton_core::Result<baton_core::Project> = <baton_core::Project>::open;
    let _: fn(&std::path::Path, baton_core::Environment) -> baton_core::Result<baton_core::Project> = <baton_core::Project>::open_or_begin;
    let _: fn(&baton_core::Project) -> &std::path::Path = <baton_core::Project>::root;
    let _: fn(&baton_core::Project) -> baton_core::Result<()> = <baton_core::Project>::require_state;
    let _: fn(&baton_core::Project, &std::path::Path, &str) -> String = <baton_core::Project>::own_path;
    let _: fn(&baton_core::Project, &std::path::Path) -> baton_core::Result<()> = <baton_core::Project>::require_shared;
    let _: fn(&baton_core::Project) = <baton_core::Project>::refresh;
    { fn call(a: &std::sync::Arc<baton_core::Project>, b: impl Fn(Vec<String>) + Send + 'static) -> baton_store::watch::Watch { <baton_core::Project>::watch(a, b) } }
    let _: fn(&baton_core::Project, &std::path::Path, &[String]) -> Vec<String> = <baton_core::Project>::own_resources;
    { trait Has: Send + Sync + Unpin {} impl Has for baton_core::Project {} }
    let _ = |it: baton_core::Mode| { use baton_core::Mode as E; let (E::Save | E::DryRun) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::Mode {} }
    let _: fn(String, Vec<baton_core::SavedFile>, Option<String>, Option<String>, Vec<String>, bool) -> baton_core::Saved = |subject, files, commit, operation, remarks, dry_run| baton_core::Saved { subject, files, commit, operation, remarks, dry_run };
    { trait Has: Clone + Default + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::Saved {} }
    let _: fn(String, Vec<String>) -> baton_core::SavedFile = |path, changes| baton_core::SavedFile { path, changes };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::SavedFile {} }
    let _: fn(Option<baton_formats::id::Id>, String, baton_core::Saved) -> baton_core::Written = |id, path, saved| baton_core::Written { id, path, saved };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::Written {} }
};

const _: fn() = || { // baton_core::access
    let _: fn(Option<baton_core::Error>, bool, Vec<String>, Option<String>) -> baton_core::access::Access = |obstacle, needs_identity, untrusted_hooks, interrupted| baton_core::access::Access { obstacle, needs_identity, untrusted_hooks, interrupted };
    { trait Has: Clone + Default + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::access::Access {} }
    let _: fn(Option<baton_core::access::Identity>, bool, bool) -> baton_core::access::Consent = |identity, trusts_hooks, starts_repository| baton_core::access::Consent { identity, trusts_hooks, starts_repository };
    { trait Has: Clone + Default + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::access::Consent {} }
    let _: fn(String, String) -> baton_core::access::Identity = |name, email| baton_core::access::Identity { name, email };
    { trait Has: Clone + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::access::Identity {} }
    let _: fn(&baton_core::Project) -> baton_core::access::Access = baton_core::access::access;
    let _: fn(&baton_core::Project) -> Option<baton_core::access::Identity> = baton_core::access::identity;
    let _: fn(&baton_core::Project) -> Option<String> = baton_core::access::interrupted;
    let _: fn(&baton_core::Project, &baton_core::access::Consent) -> baton_core::Result<()> = baton_core::access::grant;
    let _: fn(&baton_core::Project) -> baton_core::Result<()> = baton_core::access::require_trust;
};

const _: fn() = || { // baton_core::actions
    let _: fn(baton_core::actions::Guard) -> baton_formats::record::Guard = |it| it;
    let _: fn(baton_core::actions::Outcome) -> baton_formats::record::Outcome = |it| it;
    let _: fn(String, Option<String>, Option<String>, Vec<String>, Vec<String>, Option<String>, Option<u32>, Vec<String>) -> baton_core::actions::NewAction = |key, proposal, task, resources, inputs, lease, fence, command| baton_core::actions::NewAction { key, proposal, task, resources, inputs, lease, fence, command };
    { trait Has: Clone + Default + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::actions::NewAction {} }
    let _: fn(&baton_core::Project, &baton_core::actions::NewAction, baton_core::Mode) -> baton_core::Result<baton_core::actions::Acted> = baton_core::actions::begin;
    let _: fn(baton_formats::record::Outcome, Vec<String>, Option<String>, Option<String>) -> baton_core::actions::Report = |outcome, outputs, error, note| baton_core::actions::Report { outcome, outputs, error, note };
    { trait Has: Clone + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::actions::Report {} }
    let _: fn(&baton_core::Project, &str, &baton_core::actions::Report, baton_core::Mode) -> baton_core::Result<baton_core::actions::Acted> = baton_core::actions::finish;
    let _: fn(&baton_core::Project, &str, Option<u32>, &baton_core::actions::Report, baton_core::Mode) -> baton_core::Result<baton_core::actions::Acted> = baton_core::actions::reconcile;
    let _: fn(std::path::PathBuf, bool) -> baton_core::actions::Launch = |directory, keeps_stdout| baton_core::actions::Launch { directory, keeps_stdout };
    { trait Has: Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::actions::Launch {} }
    let _: fn(&baton_core::Project, &baton_core::actions::NewAction, &baton_core::actions::Launch, baton_core::Mode) -> baton_core::Result<baton_core::actions::Acted> = baton_core::actions::run;
    let _: fn(String, bool, String) -> baton_core::actions::NewVerification = |check, passed, evidence| baton_core::actions::NewVerification { check, passed, evidence };
    { trait Has: Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::actions::NewVerification {} }
    let _: fn(&baton_core::Project, &str, &baton_core::actions::NewVerification, baton_core::Mode) -> baton_core::Result<baton_core::Recorded> = baton_core::actions::verify;
    let _: fn(String, baton_formats::record::Outcome, bool, Option<u32>, u32, String, jiff::Timestamp, Option<String>, Option<String>, Vec<String>, Vec<String>, Option<String>, Option<String>, Vec<String>) -> baton_core::actions::ActionView = |key, outcome, is_running, orphan, attempt, by, began, proposal, task, inputs, outputs, failure, note, changed| baton_core::actions::ActionView { key, outcome, is_running, orphan, attempt, by, began, proposal, task, inputs, outputs, failure, note, changed };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::actions::ActionView {} }
    let _: fn(String, baton_formats::record::Outcome, u32, Option<i32>, baton_core::Saved) -> baton_core::actions::Acted = |key, outcome, attempt, exit_code, saved| baton_core::actions::Acted { key, outcome, attempt, exit_code, saved };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::actions::Acted {} }
    let _: fn(&baton_core::Project, &str) -> baton_core::Result<baton_core::actions::ActionView> = baton_core::actions::show;
};

const _: fn() = || { // baton_core::agents
    let _: fn(&baton_core::Project, baton_core::Mode) -> baton_core::Result<baton_core::Saved> = baton_core::agents::set_up;
};

const _: fn() = || { // baton_core::approvals
    let _: fn(baton_core::approvals::Verdict) -> baton_formats::record::Verdict = |it| it;
    let _: fn(baton_formats::record::Verdict, Option<String>, u64, Option<String>) -> baton_core::approvals::NewDecision = |verdict, note, seconds, seen| baton_core::approvals::NewDecision { verdict, note, seconds, seen };
    { trait Has: Clone + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::approvals::NewDecision {} }
    let _: fn(&baton_core::Project, &str, &baton_core::approvals::NewDecision, &baton_core::approvers::Signer, baton_core::Mode) -> baton_core::Result<baton_core::Recorded> = baton_core::approvals::decide;
    let _: fn(String, String, Option<String>, Vec<String>, Vec<String>, Option<String>, Vec<String>, Option<String>) -> baton_core::approvals::NewProposal = |action, reason, task, observations, resources, patch, command, replaces| baton_core::approvals::NewProposal { action, reason, task, observations, resources, patch, command, replaces };
    { trait Has: Clone + Default + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::approvals::NewProposal {} }
    let _: fn(&baton_core::Project, &baton_core::approvals::NewProposal, baton_core::Mode) -> baton_core::Result<baton_core::Recorded> = baton_core::approvals::propose;
    let _: fn(&std::path::Path) -> baton_core::Result<String> = baton_core::approvals::read_patch;
    let _: fn(baton_core::approvals::RequestKind, String, String, Option<String>, Option<jiff::Timestamp>, Option<jiff::Timestamp>, Option<&'static str>, bool) -> baton_core::approvals::Request = |kind, id, title, by, since, due, remark, is_urgent| baton_core::approvals::Request { kind, id, title, by, since, due, remark, is_urgent };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::approvals::Request {} }
    let _ = |it: baton_core::approvals::RequestKind| { use baton_core::approvals::RequestKind as E; let (E::Trust | E::Action | E::Proposal | E::Step | E::SignOff | E::Join) = it; };
    { trait Has: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::approvals::RequestKind {} }
    let _: fn(&baton_core::Project) -> baton_core::Result<Vec<baton_core::approvals::Request>> = baton_core::approvals::queue;
    let _: fn(String, baton_core::approvals::State, String, Option<String>, Option<String>, Option<String>, Option<jiff::Timestamp>, Option<String>, Option<String>, Vec<String>, Vec<baton_formats::record::Verdict>, bool, String) -> baton_core::approvals::Approval = |id, state, message, note, decided_by, decision, expires, used_by, replaced_by, changed, verdicts, is_open, version| baton_core::approvals::Approval { id, state, message, note, decided_by, decision, expires, used_by, replaced_by, changed, verdicts, is_open, version };
    let _: fn(&baton_core::approvals::Approval) -> &'static str = <baton_core::approvals::Approval>::next_step;
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::approvals::Approval {} }
    let _ = |it: baton_core::approvals::State| { use baton_core::approvals::State as E; let (E::Untrusted | E::Revoked | E::Rejected | E::ChangesRequested | E::Used | E::Expired | E::Stale | E::Valid | E::Pending) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::approvals::State {} }
    let _: fn(String, baton_formats::record::Verdict, String, jiff::Timestamp, Option<String>, Option<String>) -> baton_core::approvals::DecisionView = |id, verdict, by, at, note, distrust| baton_core::approvals::DecisionView { id, verdict, by, at, note, distrust };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::approvals::DecisionView {} }
    let _: fn(String, String, String, jiff::Timestamp, baton_core::approvals::State) -> baton_core::approvals::ProposalRow = |id, action, by, at, state| baton_core::approvals::ProposalRow { id, action, by, at, state };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::approvals::ProposalRow {} }
    let _: fn(baton_core::approvals::Approval, String, String, String, jiff::Timestamp, String, Option<baton_core::tasks::TaskView>, Option<String>, Vec<baton_core::observations::Observed>, Vec<_ /* private */>, Option<String>, Option<String>, Vec<baton_formats::diff::PatchedFile>, Option<_ /* private */>, Vec<baton_core::approvals::DecisionView>, bool) -> baton_core::approvals::ProposalView = |approval, action, reason, by, at, path, task, obstacle, evidence, resources, command, patch, diff, replaces, decisions, is_agent_waiting| baton_core::approvals::ProposalView { approval, action, reason, by, at, path, task, obstacle, evidence, resources, command, patch, diff, replaces, decisions, is_agent_waiting };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::approvals::ProposalView {} }
    let _: fn(&baton_core::Project) -> baton_core::Result<u32> = baton_core::approvals::count;
    let _: fn(&baton_core::Project, baton_core::Page) -> baton_core::Result<Vec<baton_core::approvals::ProposalRow>> = baton_core::approvals::list;
    let _: fn(&baton_core::Project, &str) -> baton_core::Result<baton_core::approvals::ProposalView> = baton_core::approvals::show;
    let _: fn(&baton_core::Project, &str) -> baton_core::Result<baton_core::approvals::Approval> = baton_core::approvals::check;
    let _: fn(&baton_core::Project, &str) -> baton_core::Result<baton_core::approvals::Approval> = baton_core::approvals::last_known;
    let _: fn(&std::sync::Arc<baton_core::Project>, &str, std::time::Duration) -> baton_core::Result<baton_core::approvals::Approval> = baton_core::approvals::wait;
};

const _: fn() = || { // baton_core::approvers
    let _: fn(&std::path::Path, Option<&str>) -> baton_core::Result<baton_core::approvers::Signer> = <baton_core::approvers::Signer>::read;
    let _: fn(&std::path::Path, Option<&str>) -> baton_core::Result<baton_core::approvers::Signer> = <baton_core::approvers::Signer>::create;
    let _: fn(&baton_core::approvers::Signer) -> String = <baton_core::approvers::Signer>::public;
    let _: fn(&baton_core::approvers::Signer) -> String = <baton_core::approvers::Signer>::code;
    { trait Has: Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::approvers::Signer {} }
    let _: fn(&std::path::Path) -> baton_core::Result<String> = baton_core::approvers::read_public_key;
    let _: fn(&std::path::Path, bool) -> Vec<&'static str> = baton_core::approvers::risks_to_key;
    let _: fn(String, String) -> baton_core::approvers::Credentials = |name, passphrase| baton_core::approvers::Credentials { name, passphrase };
    { trait Has: Clone + Default + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::approvers::Credentials {} }
    let _ = |it: baton_core::approvers::Me| { use baton_core::approvers::Me as E; let (E::First { .. } | E::Approver { .. } | E::Asked { .. } | E::Outsider { .. }) = it; };
    let _: fn(String) -> baton_core::approvers::Me = |name| baton_core::approvers::Me::First { name };
    let _: fn(String, String, bool, String) -> baton_core::approvers::Me = |name, code, has_passphrase, key_file| baton_core::approvers::Me::Approver { name, code, has_passphrase, key_file };
    let _: fn(String) -> baton_core::approvers::Me = |code| baton_core::approvers::Me::Asked { code };
    let _: fn(String) -> baton_core::approvers::Me = |name| baton_core::approvers::Me::Outsider { name };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::approvers::Me {} }
    let _: fn(&baton_core::Project, &baton_core::approvers::Credentials) -> baton_core::Result<baton_core::Recorded> = baton_core::approvers::ask_with_new_key;
    let _: fn(&baton_core::Project, &str, &str) -> baton_core::Result<()> = baton_core::approvers::change_passphrase;
    let _: fn(&baton_core::Project, &baton_core::approvers::Credentials) -> baton_core::Result<baton_core::approvers::Signer> = baton_core::approvers::own_signer;
    let _: fn(&baton_core::Project, &baton_core::approvers::Credentials) -> baton_core::Result<baton_core::Recorded> = baton_core::approvers::start_over_with_new_key;
    let _: fn(String, String, String, String, jiff::Timestamp, Option<String>) -> baton_core::approvers::Person = |id, name, key, code, since, added_by| baton_core::approvers::Person { id, name, key, code, since, added_by };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::approvers::Person {} }
    let _ = |it: baton_core::approvers::Standing| { use baton_core::approvers::Standing as E; let (E::NoApprovers | E::Unconfirmed | E::Confirmed | E::Changed | E::Altered { .. }) = it; };
    let _: fn(String) -> baton_core::approvers::Standing = baton_core::approvers::Standing::Altered;
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::approvers::Standing {} }
    let _: fn(Option<String>, baton_core::approvers::Standing, Vec<baton_core::approvers::Person>, Vec<baton_core::approvers::Person>, Vec<baton_core::approvers::Person>, Vec<baton_core::approvers::Person>, baton_core::approvers::Me) -> baton_core::approvers::Roster = |project, standing, firsts, approvers, requests, removed, me| baton_core::approvers::Roster { project, standing, firsts, approvers, requests, removed, me };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::approvers::Roster {} }
    let _: fn(&baton_core::Project) -> baton_core::Result<baton_core::approvers::Roster> = baton_core::approvers::roster;
    let _: fn(&baton_core::Project, &baton_core::approvers::Signer, &str, Option<&str>, baton_core::Mode) -> baton_core::Result<baton_core::Recorded> = baton_core::approvers::add;
    let _: fn(&baton_core::Project, &baton_core::approvers::Signer, &str, baton_core::Mode) -> baton_core::Result<baton_core::Recorded> = baton_core::approvers::let_in;
    let _: fn(&baton_core::Project, &baton_core::approvers::Signer, &str, baton_core::Mode) -> baton_core::Result<baton_core::Recorded> = baton_core::approvers::remove;
    let _: fn(&baton_core::Project, &baton_core::approvers::Signer, &str, baton_core::Mode) -> baton_core::Result<baton_core::Recorded> = baton_core::approvers::ask;
    let _: fn(&baton_core::Project, &baton_core::approvers::Signer, &str, baton_core::Mode) -> baton_core::Result<baton_core::Recorded> = baton_core::approvers::start_over;
    let _: fn(&baton_core::Project, &str, baton_core::Mode) -> baton_core::Result<baton_core::approvers::Person> = baton_core::approvers::trust;
};

const _: fn() = || { // baton_core::artifacts
    let _: fn(String, String, Option<baton_core::artifacts::Body>) -> baton_core::artifacts::NewArtifact = |title, lens, body| baton_core::artifacts::NewArtifact { title, lens, body };
    { trait Has: Clone + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::artifacts::NewArtifact {} }
    let _: fn(&baton_core::Project, &str, &baton_core::artifacts::NewArtifact, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::artifacts::create;
    let _: fn(String, bool) -> baton_core::artifacts::Body = |text, is_partial| baton_core::artifacts::Body { text, is_partial };
    { trait Has: Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::artifacts::Body {} }
    let _: fn(&baton_core::Project, &str, &baton_core::artifacts::Body, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::artifacts::write;
    let _ = |it: baton_core::artifacts::TreeRow| { use baton_core::artifacts::TreeRow as E; let (E::Pass { .. } | E::File { .. }) = it; };
    let _: fn(Option<baton_formats::id::Id>, String, bool, bool) -> baton_core::artifacts::TreeRow = |id, title, is_open, has_problem| baton_core::artifacts::TreeRow::Pass { id, title, is_open, has_problem };
    let _: fn(String, Option<baton_formats::id::Id>, String, Option<baton_formats::verify::State>, bool) -> baton_core::artifacts::TreeRow = |path, id, title, state, is_unreadable| baton_core::artifacts::TreeRow::File { path, id, title, state, is_unreadable };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::artifacts::TreeRow {} }
    let _: fn(u32, Option<(String, Option<baton_formats::id::Id>)>, Option<(Option<baton_formats::id::Id>, u32)>) -> baton_core::artifacts::Tree = |row_count, newest, selected| baton_core::artifacts::Tree { row_count, newest, selected };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::artifacts::Tree {} }
    let _: fn(&baton_core::Project, &[Option<baton_formats::id::Id>], Option<&str>) -> baton_core::artifacts::Tree = baton_core::artifacts::tree;
    let _: fn(&baton_core::Project, &[Option<baton_formats::id::Id>], baton_core::Page) -> Vec<baton_core::artifacts::TreeRow> = baton_core::artifacts::rows;
};

const _: fn() = || { // baton_core::attention
    let _: fn(&baton_core::Project) -> baton_core::attention::Attention = <baton_core::attention::Attention>::of;
    let _: fn(&mut baton_core::attention::Attention, &baton_core::Project) -> Option<baton_core::attention::Announcement> = <baton_core::attention::Attention>::news;
    { trait Has: Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::attention::Attention {} }
    let _: fn(String, String) -> baton_core::attention::Announcement = |title, body| baton_core::attention::Announcement { title, body };
    { trait Has: PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::attention::Announcement {} }
};

const _: fn() = || { // baton_core::audit
    let _: fn(baton_core::audit::StepKind, String, String, jiff::Timestamp, String, String, Vec<String>, Option<bool>) -> baton_core::audit::Step = |kind, id, path, at, by, text, details, is_good| baton_core::audit::Step { kind, id, path, at, by, text, details, is_good };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::audit::Step {} }
    let _ = |it: baton_core::audit::StepKind| { use baton_core::audit::StepKind as E; let (E::Task | E::Observation | E::Proposal | E::Decision | E::Begin | E::Finish | E::Reconcile | E::Verification | E::Denial | E::Acceptance) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::audit::StepKind {} }
    let _: fn(&baton_core::Project, &str, &str, Option<&[String]>, &baton_core::approvers::Signer, baton_core::Mode) -> baton_core::Result<baton_core::Recorded> = baton_core::audit::accept;
    let _: fn(Option<baton_core::audit::Only>, String) -> baton_core::audit::Filter = |only, text| baton_core::audit::Filter { only, text };
    { trait Has: Clone + Default + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::audit::Filter {} }
    let _ = |it: baton_core::audit::Only| { use baton_core::audit::Only as E; let (E::Unresolved | E::FailedChecks | E::Denied) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::audit::Only {} }
    let _: fn(String, String, String, jiff::Timestamp, Option<baton_formats::record::Outcome>, bool, Option<baton_core::audit::Allowance>, Vec<String>, Vec<String>, Vec<baton_formats::record::Guard>, Vec<String>, Vec<baton_core::audit::Step>) -> baton_core::audit::Trail = |key, title, by, at, outcome, is_running, allowed_by, changed, failed_checks, denials, unresolved, steps| baton_core::audit::Trail { key, title, by, at, outcome, is_running, allowed_by, changed, failed_checks, denials, unresolved, steps };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::audit::Trail {} }
    let _: fn(Option<String>, Option<String>, String, bool) -> baton_core::audit::Allowance = |proposal, approver, message, is_proven| baton_core::audit::Allowance { proposal, approver, message, is_proven };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::audit::Allowance {} }
    let _: fn(&baton_core::Project, &baton_core::audit::Filter) -> baton_core::Result<u32> = baton_core::audit::count;
    let _: fn(&baton_core::Project, &baton_core::audit::Filter, baton_core::Page) -> baton_core::Result<Vec<baton_core::audit::Trail>> = baton_core::audit::trails;
    let _: fn(&baton_core::Project, &str) -> baton_core::Result<baton_core::audit::Trail> = baton_core::audit::trail;
};

const _: fn() = || { // baton_core::blockers
    let _: fn(String, String, bool, bool, Option<String>, Vec<baton_formats::id::Id>, Option<jiff::civil::Date>, Option<String>) -> baton_core::blockers::Blocker = |path, title, is_for_agents, is_open, addressee, blocks, raised_at, answer| baton_core::blockers::Blocker { path, title, is_for_agents, is_open, addressee, blocks, raised_at, answer };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::blockers::Blocker {} }
    let _: fn(String, Option<String>, Option<String>, Vec<String>, bool) -> baton_core::blockers::NewBlocker = |title, text, addressee, blocks, is_for_agents| baton_core::blockers::NewBlocker { title, text, addressee, blocks, is_for_agents };
    { trait Has: Clone + Default + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::blockers::NewBlocker {} }
    let _: fn(&baton_core::Project) -> Vec<baton_core::blockers::Blocker> = baton_core::blockers::list;
    let _: fn(&baton_core::Project, &baton_core::blockers::NewBlocker, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::blockers::raise;
    let _: fn(&baton_core::Project, &str, &str, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::blockers::answer;
    let _: fn(&baton_core::Project, &str, &str, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::blockers::settle;
    let _: fn(&std::sync::Arc<baton_core::Project>, &str, std::time::Duration) -> baton_core::Result<baton_core::blockers::Blocker> = baton_core::blockers::wait;
};

const _: fn() = || { // baton_core::board
    let _: fn(Vec<baton_core::board::Group>, Vec<baton_core::board::Group>, u32, Vec<baton_core::board::OtherWork>) -> baton_core::board::Facets = |stages, scopes, scopes_left_out, other_work| baton_core::board::Facets { stages, scopes, scopes_left_out, other_work };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::board::Facets {} }
    let _: fn(Option<String>, Option<String>, String) -> baton_core::board::Filter = |stage, scope, text| baton_core::board::Filter { stage, scope, text };
    { trait Has: Clone + Default + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::board::Filter {} }
    let _: fn(String, String) -> baton_core::board::Group = |key, title| baton_core::board::Group { key, title };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::board::Group {} }
    let _: fn(String, Option<String>, Vec<baton_formats::id::Id>) -> baton_core::board::OtherWork = |folder, branch, ids| baton_core::board::OtherWork { folder, branch, ids };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::board::OtherWork {} }
    let _: fn(&baton_core::Project) -> baton_core::board::Facets = baton_core::board::facets;
    let _ = |it: baton_core::board::Column| { use baton_core::board::Column as E; let (E::UpNext | E::InProgress | E::Review | E::Done | E::Superseded | E::Other) = it; };
    const _: [baton_core::board::Column; 6] = <baton_core::board::Column>::ALL;
    let _: fn(baton_core::board::Column) -> &'static str = <baton_core::board::Column>::title;
    { trait Has: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::board::Column {} }
    let _: fn(baton_core::board::Column, &'static str, u32, Vec<baton_core::board::Move>) -> baton_core::board::Lane = |column, title, count, moves| baton_core::board::Lane { column, title, count, moves };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::board::Lane {} }
    let _: fn(baton_core::board::Column, baton_core::board::Effect) -> baton_core::board::Move = |to, effect| baton_core::board::Move { to, effect };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::board::Move {} }
    let _ = |it: baton_core::board::Effect| { use baton_core::board::Effect as E; let (E::Start | E::Close | E::Supersede | E::SendBack | E::Refused { .. }) = it; };
    let _: fn(&'static str) -> baton_core::board::Effect = baton_core::board::Effect::Refused;
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::board::Effect {} }
    let _: fn(&baton_core::Project, &baton_core::board::Filter) -> Vec<baton_core::board::Lane> = baton_core::board::lanes;
    let _: fn(&baton_core::Project, &baton_core::board::Filter, baton_core::board::Column, baton_core::Page) -> Vec<baton_core::stage_plans::Card> = baton_core::board::cards;
};

const _: fn() = || { // baton_core::chart
    const _: u32 = baton_core::chart::SIDE;
    let _: fn(jiff::civil::Date, jiff::civil::Date, u32, Vec<(u32, u32)>, u32, Option<(u32, u32)>) -> baton_core::chart::Chart = |start, end, top, line, today, pace| baton_core::chart::Chart { start, end, top, line, today, pace };
    let _: fn(&baton_core::overview::Progress, Option<jiff::civil::Date>, jiff::civil::Date) -> Option<baton_core::chart::Chart> = <baton_core::chart::Chart>::of;
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::chart::Chart {} }
};

const _: fn() = || { // baton_core::documents
    let _: fn(Vec<(u32, String)>, bool) -> baton_core::documents::Excerpt = |lines, is_past_end| baton_core::documents::Excerpt { lines, is_past_end };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::documents::Excerpt {} }
    let _: fn(&baton_core::Project, &str, u32) -> baton_core::Result<baton_core::documents::Excerpt> = baton_core::documents::excerpt;
    let _: fn(String, String) -> baton_core::documents::HeaderField = |label, value| baton_core::documents::HeaderField { label, value };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::documents::HeaderField {} }
    let _: fn(Vec<baton_formats::markdown::Block>, Option<baton_core::evidence::Evidence>) -> baton_core::documents::Segment = |blocks, evidence| baton_core::documents::Segment { blocks, evidence };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::documents::Segment {} }
    let _: fn(u32, Vec<baton_formats::markdown::Row>) -> baton_core::documents::Rows = |page, rows| baton_core::documents::Rows { page, rows };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::documents::Rows {} }
    let _: fn(String, u32, u32, u32, Option<u32>) -> baton_core::documents::RowsRequest = |path, table_line, page_size, page, with_line| baton_core::documents::RowsRequest { path, table_line, page_size, page, with_line };
    { trait Has: Clone + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::documents::RowsRequest {} }
    let _: fn(&baton_core::Project, &baton_core::documents::RowsRequest) -> baton_core::Result<baton_core::documents::Rows> = baton_core::documents::rows;
    let _: fn(String, bool, bool, Vec<baton_formats::markdown::Block>, Vec<String>, bool) -> baton_core::documents::Difference = |path, is_new, is_deleted, blocks, lines, is_cut| baton_core::documents::Difference { path, is_new, is_deleted, blocks, lines, is_cut };
    { trait Has: Clone + Default + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::documents::Difference {} }
    let _: fn(Option<String>, jiff::civil::Date, Option<String>, String) -> baton_core::documents::Revision = |commit, day, author, subject| baton_core::documents::Revision { commit, day, author, subject };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::documents::Revision {} }
    let _: fn(&baton_core::Project, &str, &str) -> baton_core::Result<baton_core::documents::Difference> = baton_core::documents::between;
    let _: fn(&baton_core::Project, &str, Option<&str>) -> baton_core::Result<baton_core::documents::Difference> = baton_core::documents::revision;
    let _: fn(&baton_core::Project, &str) -> baton_core::Result<Vec<baton_core::documents::Revision>> = baton_core::documents::revisions;
    let _: fn(String, baton_core::Role, Option<baton_formats::id::Id>, String, Option<(baton_formats::id::Id, baton_core::stage_plans::FileLink)>, Vec<baton_core::rules::Finding>, Vec<baton_core::reviews::Comment>, Vec<baton_core::reviews::Judgement>, bool, Vec<(baton_formats::id::Id, baton_core::stage_plans::FileLink)>, Option<baton_core::blockers::Blocker>, Option<baton_core::steps::StepView>, baton_core::documents::Body) -> baton_core::documents::View = |path, role, id, title, parent, findings, comments, judgements, has_rows, earlier, blocker, step, body| baton_core::documents::View { path, role, id, title, parent, findings, comments, judgements, has_rows, earlier, blocker, step, body };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::documents::View {} }
    let _ = |it: baton_core::documents::Body| { use baton_core::documents::Body as E; let (E::Markdown { .. } | E::Table { .. } | E::Image | E::Source | E::Opaque) = it; };
    let _: fn(Vec<baton_core::documents::HeaderField>, Vec<baton_core::documents::Segment>) -> baton_core::documents::Body = |header, segments| baton_core::documents::Body::Markdown { header, segments };
    let _: fn(baton_formats::markdown::Table, Option<String>) -> baton_core::documents::Body = |table, remark| baton_core::documents::Body::Table { table, remark };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::documents::Body {} }
    let _: fn(String, bool) -> baton_core::documents::Source = |text, is_cut| baton_core::documents::Source { text, is_cut };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::documents::Source {} }
    let _: fn(&baton_core::Project, &str) -> baton_core::Result<baton_core::documents::View> = baton_core::documents::view;
    let _: fn(&baton_core::Project, &str) -> baton_core::Result<baton_core::documents::Source> = baton_core::documents::source;
    let _: fn(&baton_core::Project, &str) -> baton_core::Result<std::path::PathBuf> = baton_core::documents::location;
    let _: fn(&baton_core::Project, &str) -> baton_core::Result<baton_core::documents::Source> = baton_core::documents::state_source;
    let _: fn(&baton_core::Project, &str) -> baton_core::Result<String> = baton_core::documents::image;
};

const _: fn() = || { // baton_core::evidence
    let _: fn(baton_formats::verify::State, String, u32, Option<u64>, Option<i64>, bool, bool) -> baton_core::evidence::Verdict = |state, headline, line, total, gap, is_only_short, is_unfinished| baton_core::evidence::Verdict { state, headline, line, total, gap, is_only_short, is_unfinished };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::evidence::Verdict {} }
    let _: fn(baton_formats::verify::Verify, Vec<baton_core::evidence::SampleLookup>) -> baton_core::evidence::Evidence = |block, samples| baton_core::evidence::Evidence { block, samples };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::evidence::Evidence {} }
    let _: fn(String, String, Option<bool>, Option<baton_core::evidence::Place>) -> baton_core::evidence::SampleLookup = |id, note, found, at| baton_core::evidence::SampleLookup { id, note, found, at };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::evidence::SampleLookup {} }
    let _: fn(String, u32) -> baton_core::evidence::Place = |path, line| baton_core::evidence::Place { path, line };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::evidence::Place {} }
    let _: fn(&std::path::Path, baton_core::Environment) -> baton_core::Result<Option<baton_core::evidence::Evidence>> = baton_core::evidence::verify_file;
};

const _: fn() = || { // baton_core::export
    let _: fn(String, String) -> baton_core::export::Attachable = |path, title| baton_core::export::Attachable { path, title };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::export::Attachable {} }
    let _: fn(&baton_core::Project, &str) -> Vec<baton_core::export::Attachable> = baton_core::export::attachable;
    let _: fn(String, u32, String) -> baton_core::export::Bar = |label, percent, detail| baton_core::export::Bar { label, percent, detail };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::export::Bar {} }
    let _: fn(String, String, bool) -> baton_core::export::Figure = |value, label, is_bad| baton_core::export::Figure { value, label, is_bad };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::export::Figure {} }
    let _ = |it: baton_core::export::Part| { use baton_core::export::Part as E; let (E::Text { .. } | E::Figures { .. } | E::Bars { .. } | E::Chart { .. } | E::Picture { .. }) = it; };
    let _: fn(Vec<baton_formats::markdown::Block>) -> baton_core::export::Part = |blocks| baton_core::export::Part::Text { blocks };
    let _: fn(Vec<baton_core::export::Figure>) -> baton_core::export::Part = |figures| baton_core::export::Part::Figures { figures };
    let _: fn(Vec<baton_core::export::Bar>) -> baton_core::export::Part = |bars| baton_core::export::Part::Bars { bars };
    let _: fn(baton_core::chart::Chart, String, String, String) -> baton_core::export::Part = |chart, from, to, caption| baton_core::export::Part::Chart { chart, from, to, caption };
    let _: fn(String, String) -> baton_core::export::Part = |name, address| baton_core::export::Part::Picture { name, address };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::export::Part {} }
    let _: fn(String, Vec<baton_core::export::Part>, bool, Option<String>) -> baton_core::export::Section = |title, parts, is_attachment, command| baton_core::export::Section { title, parts, is_attachment, command };
    { trait Has: Clone + Default + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::export::Section {} }
    let _: fn(String, String, String, Vec<baton_formats::markdown::Block>, Vec<baton_core::export::Section>, String, Vec<String>) -> baton_core::export::Summary = |title, dateline, file_name, cover_note, sections, provenance, notices| baton_core::export::Summary { title, dateline, file_name, cover_note, sections, provenance, notices };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::export::Summary {} }
    let _: fn(String, String) -> baton_core::export::Start = |since, text| baton_core::export::Start { since, text };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::export::Start {} }
    let _: fn(&baton_core::Project) -> Vec<baton_core::export::Start> = baton_core::export::starts;
    let _: fn(jiff::civil::Date) -> String = baton_core::export::in_words;
    let _: fn(baton_core::export::Subject, baton_core::export::Audience, Option<String>, Option<String>, Vec<String>, bool) -> baton_core::export::Request = |subject, audience, since, cover_note, attachments, stays_here| baton_core::export::Request { subject, audience, since, cover_note, attachments, stays_here };
    { trait Has: Clone + Default + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::export::Request {} }
    let _ = |it: baton_core::export::Subject| { use baton_core::export::Subject as E; let (E::Project | E::StagePlan { .. } | E::Plans { .. }) = it; };
    let _: fn(String) -> baton_core::export::Subject = |target| baton_core::export::Subject::StagePlan { target };
    let _: fn(Option<String>, Option<String>) -> baton_core::export::Subject = |from, to| baton_core::export::Subject::Plans { from, to };
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::export::Subject {} }
    let _ = |it: baton_core::export::Audience| { use baton_core::export::Audience as E; let (E::Stakeholder | E::Colleague | E::Agent) = it; };
    { trait Has: Clone + Copy + Default + Eq + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::export::Audience {} }
    let _: fn(&baton_core::Project, &baton_core::export::Request) -> baton_core::Result<baton_core::export::Summary> = baton_core::export::summarise;
    let _: fn(&baton_core::Project, &std::path::Path, &[u8], baton_core::Mode) -> baton_core::Result<()> = baton_core::export::save;
    let _: fn(&baton_core::Project, &baton_core::export::Request) = baton_core::export::remember;
};

const _: fn() = || { // baton_core::fixes
    let _ = |it: baton_core::fixes::Fix| { use baton_core::fixes::Fix as E; let (E::Renumber | E::RefreshHandoff | E::PointToNewest | E::Restore | E::NewVersion | E::RebuildClaims) = it; };
    { trait Has: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::fixes::Fix {} }
    let _: fn(&baton_core::Project, &str, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::fixes::apply;
};

const _: fn() = || { // baton_core::formats
    use baton_core::formats::{agent_tools as _, artifact as _, blocker as _, config as _, current_task as _, data as _, date as _, decisions as _, diff as _, families as _, gate as _, handoff as _, id as _, json as _, markdown as _, merge as _, message as _, note as _, plan as _, policy as _, record as _, secrets as _, signing as _, sprint as _, stage_plan as _, status as _, step as _, text as _, verify as _, version as _, words as _, MAX_PARSED_BYTES as _, MAX_NESTING as _, Diagnostic as _, Located as _};
};

const _: fn() = || { // baton_core::formats::agent_tools
    use baton_core::formats::agent_tools::{with_section as _, with_server as _, with_hook as _};
};

const _: fn() = || { // baton_core::formats::artifact
    use baton_core::formats::artifact::{Artifact as _};
};

const _: fn() = || { // baton_core::formats::blocker
    use baton_core::formats::blocker::{Blocker as _};
};

const _: fn() = || { // baton_core::formats::config
    use baton_core::formats::config::{FORMAT as _, Config as _, Coordination as _, Level as _, with_policy as _, with_coordination as _};
};

const _: fn() = || { // baton_core::formats::current_task
    use baton_core::formats::current_task::{CurrentTask as _, Update as _, edit as _};
};

const _: fn() = || { // baton_core::formats::data
    use baton_core::formats::data::{read_delimited as _, read_json_lines as _};
};

const _: fn() = || { // baton_core::formats::date
    use baton_core::formats::date::{When as _, Time as _, iso as _, seconds_in as _};
};

const _: fn() = || { // baton_core::formats::decisions
    use baton_core::formats::decisions::{NewEntry as _, append as _, RETIRED as _, Entry as _, read as _};
};

const _: fn() = || { // baton_core::formats::diff
    use baton_core::formats::diff::{changes_only as _, diff_blocks as _, LineKind as _, PatchLine as _, PatchedFile as _, mark_words as _, read_patch as _, Change as _, Part as _, PartKind as _, PlanDiff as _, Point as _, StageChange as _, diff_plans as _, diff_words as _, changed_lines as _};
};

const _: fn() = || { // baton_core::formats::families
    use baton_core::formats::families::{Family as _, Label as _, frozen_families as _};
};

const _: fn() = || { // baton_core::formats::gate
    use baton_core::formats::gate::{Condition as _, Test as _, in_skill as _};
};

const _: fn() = || { // baton_core::formats::handoff
    use baton_core::formats::handoff::{Handoff as _, Update as _, LastSession as _, NextSession as _, BlockerState as _, edit as _, stem as _};
};

const _: fn() = || { // baton_core::formats::id
    use baton_core::formats::id::{Kind as _, Id as _};
};

const _: fn() = || { // baton_core::formats::json
    use baton_core::formats::json::{Outline as _, all_text as _, Object as _, read_object as _};
};

const _: fn() = || { // baton_core::formats::markdown
    use baton_core::formats::markdown::{Editor as _, Field as _, escape as _, escape_lines as _, plain as _, Passage as _, Block as _, Content as _, Item as _, Link as _, Mark as _, Row as _, Run as _, Style as _, Table as _, cell_texts as _, descendants as _, for_each_block as _, for_each_run as _, for_each_text as _, text_of as _, text_of_blocks as _, Document as _, Section as _};
};

const _: fn() = || { // baton_core::formats::merge
    use baton_core::formats::merge::{decision_log as _, Sides as _, handoff as _, sprint as _, appended as _, with_marks as _, in_the_form_of as _, has_marks as _};
};

const _: fn() = || { // baton_core::formats::message
    use baton_core::formats::message::{Header as _, Message as _, Content as _, NewMessage as _};
};

const _: fn() = || { // baton_core::formats::note
    use baton_core::formats::note::{Note as _, tokens as _};
};

const _: fn() = || { // baton_core::formats::plan
    use baton_core::formats::plan::{Plan as _, Stage as _, essence as _, point_to as _, read_pointer as _, is_about_version as _};
};

const _: fn() = || { // baton_core::formats::policy
    use baton_core::formats::policy::{Policy as _, Pattern as _};
};

const _: fn() = || { // baton_core::formats::record
    use baton_core::formats::record::{Acceptance as _, Action as _, Begin as _, Denial as _, End as _, Fence as _, Ground as _, Guard as _, Outcome as _, Verification as _, Approver as _, ApproverChange as _, Decision as _, PolicyChange as _, PolicyTerms as _, Proposal as _, Resource as _, SignOff as _, Verdict as _, Review as _, schemas as _, Assignment as _, Observation as _, Stop as _, Task as _, TaskStatus as _, Record as _, Body as _, Kind as _, newer_format as _};
};

const _: fn() = || { // baton_core::formats::secrets
    use baton_core::formats::secrets::{find as _, is_labelled as _};
};

const _: fn() = || { // baton_core::formats::signing
    use baton_core::formats::signing::{NAMESPACE as _, Signed as _, Statement as _, Key as _, KeyFault as _, public_key_in as _, has_passphrase as _, code_of as _};
};

const _: fn() = || { // baton_core::formats::sprint
    use baton_core::formats::sprint::{Editor as _, Mark as _, NewItem as _, NewSprint as _, Sprint as _, Velocity as _, Item as _, ItemState as _, State as _};
};

const _: fn() = || { // baton_core::formats::stage_plan
    use baton_core::formats::stage_plan::{CONTEXT_SECTION as _, HANDOFF_SECTION as _, StagePlan as _};
};

const _: fn() = || { // baton_core::formats::status
    use baton_core::formats::status::{Status as _, Phase as _};
};

const _: fn() = || { // baton_core::formats::step
    use baton_core::formats::step::{Severity as _, Tests as _, sort_findings as _, APPROVAL as _, Step as _, Tally as _, Approval as _, version_of as _, paths_in as _};
};

const _: fn() = || { // baton_core::formats::text
    use baton_core::formats::text::{Text as _};
};

const _: fn() = || { // baton_core::formats::verify
    use baton_core::formats::verify::{blocks as _, State as _, Verify as _, Grouping as _, Outcome as _, Bucket as _, Sample as _};
};

const _: fn() = || { // baton_core::formats::version
    use baton_core::formats::version::{digest as _, of_file as _, of_stream as _, of_stage_plan as _};
};

const _: fn() = || { // baton_core::formats::words
    use baton_core::formats::words::{key as _, is_placeholder as _, says_nothing as _, one_line as _, capitalised as _, label as _, shortened as _, number as _, count as _, find_word as _, line_references as _, slug as _, fold as _, visible as _, command_line as _};
};

const _: fn() = || { // baton_core::inbox
    { fn call(a: &std::sync::Arc<baton_core::Project>, b: impl Fn() + Send + 'static) -> Option<baton_store::watch::Watch> { baton_core::inbox::watch_home(a, b) } }
    let _: fn(Option<String>, u32, baton_core::Saved) -> baton_core::inbox::Marked = |id, count, saved| baton_core::inbox::Marked { id, count, saved };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::inbox::Marked {} }
    let _ = |it: baton_core::inbox::Selection| { use baton_core::inbox::Selection as E; let (E::These { .. } | E::All { .. }) = it; };
    let _: fn(Vec<String>) -> baton_core::inbox::Selection = baton_core::inbox::Selection::These;
    let _: fn(baton_core::inbox::Filter) -> baton_core::inbox::Selection = baton_core::inbox::Selection::All;
    { trait Has: Clone + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::inbox::Selection {} }
    let _: fn(&baton_core::Project, &baton_core::inbox::Selection, baton_core::inbox::State, baton_core::Mode) -> baton_core::Result<baton_core::inbox::Marked> = baton_core::inbox::mark;
    let _: fn(String, String, Option<String>, Option<String>, bool, String, baton_formats::date::Time, Option<String>, Option<String>, String, baton_formats::json::Object) -> baton_core::inbox::Delivered = |id, key, from, kind, read, subject, timestamp, correlation_id, parent_message_id, path, payload| baton_core::inbox::Delivered { id, key, from, kind, read, subject, timestamp, correlation_id, parent_message_id, path, payload };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::inbox::Delivered {} }
    let _: fn(baton_core::inbox::Entry, Option<baton_core::Error>, Option<String>, Option<String>, Option<String>, Option<baton_core::sprints::Named>, Option<baton_core::sprints::Named>, Vec<String>, Option<String>, Vec<(String, baton_formats::json::Outline)>) -> baton_core::inbox::Opened = |entry, fault, failure, text, author, sprint, plan, milestones, resume_at, fields| baton_core::inbox::Opened { entry, fault, failure, text, author, sprint, plan, milestones, resume_at, fields };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::inbox::Opened {} }
    let _: fn(String, Vec<baton_core::inbox::Opened>) -> baton_core::inbox::Thread = |chosen, messages| baton_core::inbox::Thread { chosen, messages };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::inbox::Thread {} }
    let _: fn(&baton_core::Project, &str, Option<baton_core::inbox::State>) -> baton_core::Result<(Vec<baton_core::inbox::Delivered>, Vec<baton_core::Error>)> = baton_core::inbox::delivered;
    let _: fn(&baton_core::Project, &str) -> baton_core::Result<baton_core::inbox::Thread> = baton_core::inbox::thread;
    let _: fn(String, Option<String>, baton_formats::json::Object, Option<String>, bool) -> baton_core::inbox::NewMessage = |to, from, payload, reply_to, is_home| baton_core::inbox::NewMessage { to, from, payload, reply_to, is_home };
    { trait Has: Clone + Default + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::inbox::NewMessage {} }
    let _: fn(String, String, baton_core::Saved) -> baton_core::inbox::Sent = |id, key, saved| baton_core::inbox::Sent { id, key, saved };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::inbox::Sent {} }
    let _: fn(&str) -> baton_core::Result<baton_formats::json::Object> = baton_core::inbox::payload_from;
    let _: fn(&baton_core::Project, &baton_core::inbox::NewMessage, baton_core::Mode) -> baton_core::Result<baton_core::inbox::Sent> = baton_core::inbox::send;
    let _: fn(&baton_core::Project, &str) -> baton_core::Result<baton_formats::json::Object> = baton_core::inbox::words_from;
    let _ = |it: baton_core::inbox::State| { use baton_core::inbox::State as E; let (E::Unread | E::Read | E::Archived) = it; };
    { trait Has: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::inbox::State {} }
    const _: &str = baton_core::inbox::USER;
    let _: fn(Option<String>, Option<baton_core::inbox::State>, String) -> baton_core::inbox::Filter = |mailbox, state, text| baton_core::inbox::Filter { mailbox, state, text };
    { trait Has: Clone + Default + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::inbox::Filter {} }
    let _: fn(String, String, baton_core::inbox::Kind, String, bool, Option<String>, Option<String>, String, baton_formats::date::Time, baton_core::inbox::State, u32) -> baton_core::inbox::Entry = |key, id, kind, path, is_home, from, to, subject, time, state, thread_size| baton_core::inbox::Entry { key, id, kind, path, is_home, from, to, subject, time, state, thread_size };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::inbox::Entry {} }
    let _ = |it: baton_core::inbox::Kind| { use baton_core::inbox::Kind as E; let (E::Message | E::DeadLetter | E::Broken | E::Question | E::Note) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::inbox::Kind {} }
    let _: fn(String, String, u32, u32, bool) -> baton_core::inbox::Mailbox = |name, title, unread, total, is_agent| baton_core::inbox::Mailbox { name, title, unread, total, is_agent };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::inbox::Mailbox {} }
    let _: fn(Vec<baton_core::inbox::Mailbox>, Option<String>) -> baton_core::inbox::Mailboxes = |mailboxes, remark| baton_core::inbox::Mailboxes { mailboxes, remark };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::inbox::Mailboxes {} }
    let _: fn(&baton_core::Project) -> baton_core::inbox::Mailboxes = baton_core::inbox::mailboxes;
    let _: fn(&baton_core::Project, &baton_core::inbox::Filter) -> u32 = baton_core::inbox::count;
    let _: fn(&baton_core::Project, &baton_core::inbox::Filter, baton_core::Page) -> Vec<baton_core::inbox::Entry> = baton_core::inbox::entries;
};

const _: fn() = || { // baton_core::leases
    let _: fn(String, String, u32, jiff::Timestamp, jiff::Timestamp, bool, Option<String>) -> baton_core::leases::Lease = |name, holder, fence, since, expires, is_released, taken_from| baton_core::leases::Lease { name, holder, fence, since, expires, is_released, taken_from };
    let _: fn(&baton_core::leases::Lease, jiff::Timestamp) -> bool = <baton_core::leases::Lease>::is_held;
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::leases::Lease {} }
    let _: fn(&baton_core::Project) -> baton_core::Result<Vec<baton_core::leases::Lease>> = baton_core::leases::list;
    let _: fn(&baton_core::Project, &str, std::time::Duration, baton_core::Mode) -> baton_core::Result<baton_core::leases::Lease> = baton_core::leases::claim;
    let _: fn(&baton_core::Project, &str, u32, std::time::Duration, baton_core::Mode) -> baton_core::Result<baton_core::leases::Lease> = baton_core::leases::renew;
    let _: fn(&baton_core::Project, &str, u32, baton_core::Mode) -> baton_core::Result<baton_core::leases::Lease> = baton_core::leases::release;
    let _: fn(&baton_core::Project, &str, Option<u32>, Option<&baton_core::approvers::Signer>, baton_core::Mode) -> baton_core::Result<baton_core::leases::Lease> = baton_core::leases::take_over;
    let _: fn(&baton_core::Project, &str) -> Option<baton_core::leases::Lease> = baton_core::leases::holding;
};

const _: fn() = || { // baton_core::memory
    use baton_core::memory::{context as _, current_task as _, decisions as _, notes as _, passages as _};
    let _: fn(Vec<baton_core::memory::Loaded>, u32, u32, Option<String>) -> baton_core::memory::Load = |files, tokens, budget, warning| baton_core::memory::Load { files, tokens, budget, warning };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::memory::Load {} }
    let _: fn(String, &'static str, u32) -> baton_core::memory::Loaded = |path, what, tokens| baton_core::memory::Loaded { path, what, tokens };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::memory::Loaded {} }
    let _: fn(&baton_core::Project) -> baton_core::memory::Load = baton_core::memory::load;
};

const _: fn() = || { // baton_core::memory::context
    let _: fn(Option<String>, Option<String>, Option<String>, Option<String>, Vec<String>, Vec<String>, Vec<String>, Vec<String>) -> baton_core::memory::context::Context = |path, constraints_path, task, focus, decisions, blockers, questions, constraints| baton_core::memory::context::Context { path, constraints_path, task, focus, decisions, blockers, questions, constraints };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::memory::context::Context {} }
    let _: fn(&baton_core::Project) -> baton_core::memory::context::Context = baton_core::memory::context::show;
    let _: fn(&baton_core::Project, &str, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::memory::context::decide;
    let _: fn(&baton_core::Project, &str, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::memory::context::focus;
};

const _: fn() = || { // baton_core::memory::current_task
    let _: fn(baton_core::memory::current_task::Update) -> baton_formats::current_task::Update = |it| it;
    let _: fn(Option<String>, baton_formats::current_task::CurrentTask, Option<jiff::Timestamp>) -> baton_core::memory::current_task::View = |path, task, since| baton_core::memory::current_task::View { path, task, since };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::memory::current_task::View {} }
    let _: fn(&baton_core::Project) -> baton_core::Result<baton_core::memory::current_task::View> = baton_core::memory::current_task::show;
    let _: fn(&baton_core::Project, &baton_formats::current_task::Update, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::memory::current_task::set;
    let _: fn(&baton_core::Project, &Option<String>, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::memory::current_task::done;
};

const _: fn() = || { // baton_core::memory::decisions
    let _: fn(baton_core::memory::decisions::NewEntry) -> baton_formats::decisions::NewEntry = |it| it;
    let _: fn(baton_formats::decisions::Entry, String, baton_core::memory::decisions::State, bool) -> baton_core::memory::decisions::Decision = |entry, name, state, expired| baton_core::memory::decisions::Decision { entry, name, state, expired };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::memory::decisions::Decision {} }
    let _ = |it: baton_core::memory::decisions::State| { use baton_core::memory::decisions::State as E; let (E::InForce | E::Conditional | E::Expired | E::Retired) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::memory::decisions::State {} }
    let _: fn(String, Vec<baton_core::memory::decisions::Decision>) -> baton_core::memory::decisions::Log = |path, decisions| baton_core::memory::decisions::Log { path, decisions };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::memory::decisions::Log {} }
    let _: fn(&baton_core::Project) -> baton_core::Result<baton_core::memory::decisions::Log> = baton_core::memory::decisions::list;
    let _: fn(&baton_core::Project, &baton_formats::decisions::NewEntry, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::memory::decisions::add;
    let _: fn(&baton_core::Project, &str, &Option<String>, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::memory::decisions::retire;
    let _: fn(&baton_core::Project, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::memory::decisions::prune;
};

const _: fn() = || { // baton_core::memory::notes
    let _: fn(String, jiff::civil::Date, String, u32, Vec<String>) -> baton_core::memory::notes::DailyNote = |path, day, summary, tokens, improvements| baton_core::memory::notes::DailyNote { path, day, summary, tokens, improvements };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::memory::notes::DailyNote {} }
    let _: fn(&baton_core::Project) -> Vec<baton_core::memory::notes::DailyNote> = baton_core::memory::notes::list;
    let _: fn(&baton_core::Project, &str, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::memory::notes::add;
    let _: fn(&baton_core::Project, &str, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::memory::notes::improve;
};

const _: fn() = || { // baton_core::memory::passages
    let _: fn(Vec<baton_core::memory::passages::Passage>, String) -> baton_core::memory::passages::Passages = |passages, version| baton_core::memory::passages::Passages { passages, version };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::memory::passages::Passages {} }
    let _: fn(u32, u32, u32, baton_formats::markdown::Block) -> baton_core::memory::passages::Passage = |line, last_line, tokens, block| baton_core::memory::passages::Passage { line, last_line, tokens, block };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::memory::passages::Passage {} }
    let _: fn(String, Vec<u32>, Vec<String>, Option<String>) -> baton_core::memory::passages::Chosen = |path, lines, sections, seen| baton_core::memory::passages::Chosen { path, lines, sections, seen };
    { trait Has: Clone + Default + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::memory::passages::Chosen {} }
    let _: fn(&baton_core::Project, &str) -> baton_core::Result<baton_core::memory::passages::Passages> = baton_core::memory::passages::list;
    let _: fn(&baton_core::Project, &baton_core::memory::passages::Chosen, &Option<String>, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::memory::passages::promote;
    let _: fn(&baton_core::Project, &baton_core::memory::passages::Chosen, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::memory::passages::prune;
};

const _: fn() = || { // baton_core::mentions
    let _: fn(baton_formats::id::Id, String, Option<String>, String, Option<u32>) -> baton_core::mentions::Target = |id, title, detail, path, line| baton_core::mentions::Target { id, title, detail, path, line };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::mentions::Target {} }
    let _: fn(&baton_core::Project, &str, Option<&str>) -> Option<baton_core::mentions::Target> = baton_core::mentions::resolve;
    let _: fn(&baton_core::Project, &str) -> Vec<baton_core::mentions::Target> = baton_core::mentions::backlinks;
};

const _: fn() = || { // baton_core::observations
    let _: fn(String, String, jiff::Timestamp, String, Option<String>, String, bool, bool) -> baton_core::observations::Observed = |id, by, at, source, version, summary, is_file, has_changed| baton_core::observations::Observed { id, by, at, source, version, summary, is_file, has_changed };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::observations::Observed {} }
    let _: fn(&baton_core::Project, &baton_formats::record::Observation, baton_core::Mode) -> baton_core::Result<baton_core::Recorded> = baton_core::observations::add;
    let _: fn(&baton_core::Project) -> baton_core::Result<Vec<baton_core::observations::Observed>> = baton_core::observations::list;
};

const _: fn() = || { // baton_core::overview
    let _: fn(String, String, Option<baton_formats::id::Id>, Option<String>, bool, Vec<baton_core::overview::Convention>, String, jiff::Timestamp, jiff::civil::Date) -> baton_core::overview::Summary = |name, root, plan, branch, has_state, uses, me, now, today| baton_core::overview::Summary { name, root, plan, branch, has_state, uses, me, now, today };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::overview::Summary {} }
    let _ = |it: baton_core::overview::Convention| { use baton_core::overview::Convention as E; let (E::StagePass | E::Sprints | E::Messages | E::Steps | E::Memory) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::overview::Convention {} }
    let _: fn(Option<String>, Option<baton_core::reviews::Met>, Option<baton_formats::id::Id>, Option<jiff::civil::Date>, Option<i32>, std::collections::BTreeMap<baton_core::board::Column, u32>, Vec<baton_core::overview::StageProgress>, baton_core::overview::Progress, Option<baton_core::chart::Chart>, Vec<baton_core::overview::Need>, u32, Vec<baton_core::overview::Need>, Vec<baton_core::rules::Finding>, u32, Option<baton_core::overview::LastHandoff>) -> baton_core::overview::Overview = |goal, goal_met, plan, deadline, days_left, counts, stages, progress, chart, needs_you, needs_you_count, needs_others, warnings, warning_count, last_handoff| baton_core::overview::Overview { goal, goal_met, plan, deadline, days_left, counts, stages, progress, chart, needs_you, needs_you_count, needs_others, warnings, warning_count, last_handoff };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::overview::Overview {} }
    let _: fn(Option<baton_formats::id::Id>, String, u32, u32, Option<u32>, Option<String>, Option<baton_core::reviews::Met>) -> baton_core::overview::StageProgress = |id, title, closed, passes, estimated, exit_criteria, met| baton_core::overview::StageProgress { id, title, closed, passes, estimated, exit_criteria, met };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::overview::StageProgress {} }
    let _: fn(Option<jiff::civil::Date>, Vec<(jiff::civil::Date, u32)>, u32, u32) -> baton_core::overview::Progress = |start, closed, undated, expected| baton_core::overview::Progress { start, closed, undated, expected };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::overview::Progress {} }
    let _ = |it: baton_core::overview::Need| { use baton_core::overview::Need as E; let (E::Request { .. } | E::Review { .. } | E::Assigned { .. } | E::Problem { .. } | E::Message { .. } | E::Question { .. }) = it; };
    let _: fn(baton_core::approvals::Request) -> baton_core::overview::Need = |request| baton_core::overview::Need::Request { request };
    let _: fn(Box<baton_core::stage_plans::Card>) -> baton_core::overview::Need = |card| baton_core::overview::Need::Review { card };
    let _: fn(Box<baton_core::stage_plans::Card>) -> baton_core::overview::Need = |card| baton_core::overview::Need::Assigned { card };
    let _: fn(baton_core::rules::Finding) -> baton_core::overview::Need = |finding| baton_core::overview::Need::Problem { finding };
    let _: fn(baton_core::inbox::Entry) -> baton_core::overview::Need = |message| baton_core::overview::Need::Message { message };
    let _: fn(String, String, Option<String>, Vec<baton_formats::id::Id>, Option<jiff::civil::Date>) -> baton_core::overview::Need = |path, title, addressee, blocks, since| baton_core::overview::Need::Question { path, title, addressee, blocks, since };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::overview::Need {} }
    let _: fn(baton_core::stage_plans::Card, Vec<baton_formats::markdown::Block>, Option<String>, Option<baton_core::stage_plans::Card>) -> baton_core::overview::LastHandoff = |card, blocks, notes, next| baton_core::overview::LastHandoff { card, blocks, notes, next };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::overview::LastHandoff {} }
    let _: fn(&baton_core::Project) -> baton_core::overview::Summary = baton_core::overview::summary;
    let _: fn(&baton_core::Project) -> baton_core::overview::Overview = baton_core::overview::overview;
    let _: fn(&baton_core::Project) -> baton_core::overview::Overview = baton_core::overview::outline;
};

const _: fn() = || { // baton_core::plans
    let _: fn(baton_formats::id::Id, baton_formats::id::Id, String) -> baton_core::plans::Draft = |base, next, text| baton_core::plans::Draft { base, next, text };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::plans::Draft {} }
    let _ = |it: baton_core::plans::Source| { use baton_core::plans::Source as E; let (E::Text { .. } | E::Edit { .. } | E::File { .. }) = it; };
    let _: fn(String, Option<baton_formats::id::Id>) -> baton_core::plans::Source = |text, base| baton_core::plans::Source::Text { text, base };
    let _: fn(String) -> baton_core::plans::Source = |path| baton_core::plans::Source::Edit { path };
    let _: fn(std::path::PathBuf) -> baton_core::plans::Source = baton_core::plans::Source::File;
    { trait Has: Clone + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::plans::Source {} }
    let _: fn(&baton_core::Project, &baton_core::plans::Source, &str, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::plans::bump;
    let _: fn(&baton_core::Project) -> baton_core::Result<baton_core::plans::Draft> = baton_core::plans::draft;
    let _: fn(&baton_core::Project, &str, &str) -> baton_core::Result<baton_formats::diff::PlanDiff> = baton_core::plans::preview;
    let _: fn(baton_formats::id::Id, String, Option<String>, Option<jiff::civil::Date>, Option<String>, bool) -> baton_core::plans::Version = |id, path, goal, frozen_at, declared, is_current| baton_core::plans::Version { id, path, goal, frozen_at, declared, is_current };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::plans::Version {} }
    let _: fn(baton_formats::id::Id, baton_formats::id::Id, Vec<baton_core::plans::Version>, baton_formats::diff::PlanDiff) -> baton_core::plans::Comparison = |from, to, steps, diff| baton_core::plans::Comparison { from, to, steps, diff };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::plans::Comparison {} }
    let _: fn(&baton_core::Project) -> Vec<baton_core::plans::Version> = baton_core::plans::list;
    let _: fn(&baton_core::Project, Option<&str>, Option<&str>) -> baton_core::Result<baton_core::plans::Comparison> = baton_core::plans::compare;
};

const _: fn() = || { // baton_core::policy
    let _: fn(baton_core::policy::Policy) -> baton_formats::policy::Policy = |it| it;
    let _: fn(&baton_core::Project) -> baton_core::Result<baton_formats::policy::Policy> = baton_core::policy::policy;
    let _: fn(&baton_core::Project, &baton_formats::policy::Policy, Option<&baton_core::approvers::Signer>, baton_core::Mode) -> baton_core::Result<baton_core::Recorded> = baton_core::policy::set;
    let _: fn(Vec<String>, &[String]) -> baton_core::Result<Vec<String>> = baton_core::policy::without;
    let _: fn(&baton_formats::policy::Policy) -> String = baton_core::policy::in_words;
};

const _: fn() = || { // baton_core::reviews
    let _: fn(String, String, jiff::civil::Date, String, Option<String>, Option<u32>, bool) -> baton_core::reviews::Comment = |path, by, day, text, quote, line, is_on_earlier_version| baton_core::reviews::Comment { path, by, day, text, quote, line, is_on_earlier_version };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::reviews::Comment {} }
    let _: fn(String, Option<String>) -> baton_core::reviews::NewComment = |text, quote| baton_core::reviews::NewComment { text, quote };
    { trait Has: Clone + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::reviews::NewComment {} }
    let _: fn(&baton_core::Project, &str, &baton_core::reviews::NewComment, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::reviews::comment;
    let _: fn(&baton_core::Project, &str) -> Vec<baton_core::reviews::Comment> = baton_core::reviews::comments;
    let _: fn(String, jiff::civil::Date, Option<String>) -> baton_core::reviews::Met = |by, day, note| baton_core::reviews::Met { by, day, note };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::reviews::Met {} }
    let _: fn(&baton_core::Project, &str, bool, &Option<String>, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::reviews::mark;
    let _: fn(String, u32, Vec<(String, String)>) -> baton_core::reviews::DrawnRow = |id, line, cells| baton_core::reviews::DrawnRow { id, line, cells };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::reviews::DrawnRow {} }
    let _: fn(String, String, Vec<String>, u32, bool, Option<String>, String) -> baton_core::reviews::Judgement = |path, item, row, line, is_right, note, by| baton_core::reviews::Judgement { path, item, row, line, is_right, note, by };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::reviews::Judgement {} }
    let _: fn(String, Option<Vec<String>>, bool, Option<String>) -> baton_core::reviews::NewJudgement = |item, seen, is_right, note| baton_core::reviews::NewJudgement { item, seen, is_right, note };
    { trait Has: Clone + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::reviews::NewJudgement {} }
    let _: fn(u32, u32) -> baton_core::reviews::SpotChecks = |right, wrong| baton_core::reviews::SpotChecks { right, wrong };
    { trait Has: Clone + Copy + Default + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::reviews::SpotChecks {} }
    let _: fn(&baton_core::Project, &str, u32) -> baton_core::Result<Vec<baton_core::reviews::DrawnRow>> = baton_core::reviews::draw;
    let _: fn(&baton_core::Project, &str, &baton_core::reviews::NewJudgement, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::reviews::judge;
};

const _: fn() = || { // baton_core::rules
    let _: fn(baton_core::rules::Level) -> baton_formats::config::Level = |it| it;
    let _: fn(baton_formats::config::Level, String, u32, baton_core::rules::Rule, String, String, Option<baton_formats::id::Id>, String, Option<baton_core::fixes::Fix>) -> baton_core::rules::Finding = |level, path, line, rule, message, remedy, stage_plan, about, fix| baton_core::rules::Finding { level, path, line, rule, message, remedy, stage_plan, about, fix };
    let _: fn(&baton_core::rules::Finding) -> bool = <baton_core::rules::Finding>::is_error;
    { trait Has: Clone + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::rules::Finding {} }
    let _ = |it: baton_core::rules::Rule| { use baton_core::rules::Rule as E; let (E::Unreadable | E::PlanPointer | E::SpDuplicateId | E::OutputMissing | E::VerifyMismatch | E::VerifyMissing | E::VerifyIncomplete | E::VerifySampleUnknown | E::ApplyLogMissing | E::ReferenceUnknown | E::DateAmbiguous | E::PlanEdited | E::PlanDiffUndeclared | E::PlanGoalUnmeasurable | E::PlanHyperlink | E::PlanSubstage | E::SpEditedAfterClose | E::SpContextLength | E::LensMixed | E::TimeBoxOverrun | E::FamilyRelabel | E::RawEdited | E::HandoffStale | E::SprintStatus | E::StepInputMissing | E::StepCycle | E::MemoryBloat | E::RecordAltered | E::ClaimsLost | E::SignOffMissing) = it; };
    let _: fn(baton_core::rules::Rule) -> String = <baton_core::rules::Rule>::name;
    { trait Has: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::rules::Rule {} }
    let _: fn(Vec<baton_core::rules::Finding>, Vec<String>) -> baton_core::rules::Report = |findings, unchecked| baton_core::rules::Report { findings, unchecked };
    { trait Has: Clone + Default + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::rules::Report {} }
    let _: fn(&baton_core::Project) -> baton_core::rules::Report = baton_core::rules::check;
};

const _: fn() = || { // baton_core::sample
    let _: fn(&std::path::Path, &baton_core::Environment, baton_core::Mode) -> baton_core::Result<std::path::PathBuf> = baton_core::sample::create;
    let _: fn(&baton_core::Environment) -> baton_core::Result<std::path::PathBuf> = baton_core::sample::of_today;
};

const _: fn() = || { // baton_core::search
    let _: fn(String, baton_core::Role, Option<baton_formats::id::Id>, String, String, u32) -> baton_core::search::Hit = |path, role, id, title, snippet, line| baton_core::search::Hit { path, role, id, title, snippet, line };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::search::Hit {} }
    let _: fn(Vec<baton_core::search::Hit>, u32) -> baton_core::search::Results = |results, total| baton_core::search::Results { results, total };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::search::Results {} }
    let _: fn(&baton_core::Project, &str, u32) -> baton_core::search::Results = baton_core::search::search;
};

const _: fn() = || { // baton_core::settings
    let _: fn(baton_core::settings::Theme, bool) -> baton_core::settings::Preferences = |theme, notifies| baton_core::settings::Preferences { theme, notifies };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::settings::Preferences {} }
    let _ = |it: baton_core::settings::Theme| { use baton_core::settings::Theme as E; let (E::System | E::Light | E::Dark) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::settings::Theme {} }
    let _: fn(&baton_core::Environment) -> baton_core::settings::Preferences = baton_core::settings::preferences;
    let _: fn(&baton_core::Environment, baton_core::settings::Preferences) -> baton_core::Result<()> = baton_core::settings::set_preferences;
};

const _: fn() = || { // baton_core::setup
    let _: fn(String, Option<String>, Option<String>, Vec<String>, baton_core::setup::Storage) -> baton_core::setup::NewProject = |goal, name, deadline, stages, workspace| baton_core::setup::NewProject { goal, name, deadline, stages, workspace };
    { trait Has: Clone + Default + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::setup::NewProject {} }
    let _ = |it: baton_core::setup::Storage| { use baton_core::setup::Storage as E; let (E::Tracked | E::External | E::Ignored) = it; };
    { trait Has: Clone + Copy + Default + Eq + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::setup::Storage {} }
    let _: fn(&std::path::Path, baton_core::Environment, &baton_core::setup::NewProject, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::setup::init_at;
    let _: fn(&baton_core::Project, &baton_core::setup::NewProject, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::setup::init;
    let _: fn(&baton_core::Project) -> baton_core::Result<baton_core::Saved> = baton_core::setup::commit_existing;
};

const _: fn() = || { // baton_core::sprints
    let _: fn(baton_core::sprints::Mark) -> baton_formats::sprint::Mark = |it| it;
    let _: fn(baton_core::sprints::NewItem) -> baton_formats::sprint::NewItem = |it| it;
    let _: fn(baton_core::sprints::NewSprint) -> baton_formats::sprint::NewSprint = |it| it;
    let _: fn(baton_core::sprints::State) -> baton_formats::sprint::State = |it| it;
    let _: fn(String, Option<String>) -> baton_core::sprints::Handing = |to, from| baton_core::sprints::Handing { to, from };
    { trait Has: Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::sprints::Handing {} }
    let _: fn(&baton_core::Project, &baton_formats::sprint::NewSprint, Option<&baton_core::sprints::Handing>, baton_core::Mode) -> baton_core::Result<baton_core::sprints::SprintSaved> = baton_core::sprints::create;
    let _: fn(&baton_core::Project, &str, &baton_core::sprints::Handing, baton_core::Mode) -> baton_core::Result<baton_core::sprints::SprintSaved> = baton_core::sprints::hand;
    let _: fn(String, String, Option<String>, baton_core::Saved) -> baton_core::sprints::SprintSaved = |id, path, message, saved| baton_core::sprints::SprintSaved { id, path, message, saved };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::sprints::SprintSaved {} }
    let _ = |it: baton_core::sprints::Step| { use baton_core::sprints::Step as E; let (E::Checkpoint { .. } | E::Pause { .. } | E::Resume | E::Complete | E::Archive | E::Unarchive) = it; };
    let _: fn(String) -> baton_core::sprints::Step = baton_core::sprints::Step::Checkpoint;
    let _: fn(Option<String>) -> baton_core::sprints::Step = baton_core::sprints::Step::Pause;
    { trait Has: Clone + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::sprints::Step {} }
    let _: fn(&baton_core::Project, &str, &baton_core::sprints::Step, baton_core::Mode) -> baton_core::Result<baton_core::sprints::SprintSaved> = baton_core::sprints::advance;
    let _: fn(&baton_core::Project, &str, &str, &baton_formats::sprint::Mark, baton_core::Mode) -> baton_core::Result<baton_core::sprints::SprintSaved> = baton_core::sprints::mark;
    let _: fn(String, String, Option<String>, Option<String>, baton_formats::sprint::State, u32, u32, Vec<baton_formats::sprint::ItemState>, bool, Option<baton_formats::date::Time>, Option<String>, Option<String>, Option<String>, Option<baton_core::Error>) -> baton_core::sprints::SprintRow = |id, path, title, status, state, done, total, states, is_archived, last_activity, checkpoint, next, contradiction, fault| baton_core::sprints::SprintRow { id, path, title, status, state, done, total, states, is_archived, last_activity, checkpoint, next, contradiction, fault };
    let _: fn(&baton_core::sprints::SprintRow) -> baton_core::sprints::Shelf = <baton_core::sprints::SprintRow>::shelf;
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::sprints::SprintRow {} }
    let _: fn(baton_core::sprints::SprintRow, baton_formats::sprint::Sprint, Option<baton_core::sprints::Named>, Option<baton_core::sprints::Named>, baton_formats::sprint::State, Vec<jiff::Timestamp>, Option<jiff::Timestamp>) -> baton_core::sprints::SprintView = |row, sprint, plan, design_doc, state_of_items, completions, start| baton_core::sprints::SprintView { row, sprint, plan, design_doc, state_of_items, completions, start };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::sprints::SprintView {} }
    let _: fn(String, Option<String>) -> baton_core::sprints::Named = |name, path| baton_core::sprints::Named { name, path };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::sprints::Named {} }
    let _: fn(&baton_core::Project) -> Vec<baton_core::sprints::SprintRow> = baton_core::sprints::list;
    let _ = |it: baton_core::sprints::Shelf| { use baton_core::sprints::Shelf as E; let (E::Open | E::Completed | E::Archived) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::sprints::Shelf {} }
    let _: fn(&baton_core::Project, baton_core::sprints::Shelf, baton_core::Page) -> (Vec<baton_core::sprints::SprintRow>, u32) = baton_core::sprints::shelf;
    let _: fn(&baton_core::Project, &str) -> baton_core::Result<baton_core::sprints::SprintView> = baton_core::sprints::show;
    let _: fn(&baton_core::Project, &std::path::Path) -> baton_core::Result<baton_core::sprints::SprintView> = baton_core::sprints::show_file;
};

const _: fn() = || { // baton_core::stage_plans
    let _: fn(&baton_core::Project, &str, &Option<String>, baton_core::Mode) -> baton_core::Result<baton_core::stage_plans::Moved> = baton_core::stage_plans::assign;
    let _: fn(baton_core::stage_plans::Outcome, String, Option<baton_core::rules::Finding>) -> baton_core::stage_plans::Check = |outcome, text, finding| baton_core::stage_plans::Check { outcome, text, finding };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::stage_plans::Check {} }
    let _ = |it: baton_core::stage_plans::Outcome| { use baton_core::stage_plans::Outcome as E; let (E::Failed | E::Warning | E::Unchecked | E::Passed) = it; };
    { trait Has: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::stage_plans::Outcome {} }
    let _: fn(baton_core::stage_plans::Card, Vec<baton_core::stage_plans::Check>, bool, bool, Option<(baton_core::stage_plans::FileLink, baton_formats::verify::Verify)>, Option<String>, bool, baton_core::Saved, String) -> baton_core::stage_plans::ClosePreview = |card, checks, needs_reason, needs_sign_off, evidence, exit_criteria, falls_short, saved, version| baton_core::stage_plans::ClosePreview { card, checks, needs_reason, needs_sign_off, evidence, exit_criteria, falls_short, saved, version };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::stage_plans::ClosePreview {} }
    let _: fn(Option<String>, Option<String>, Option<baton_core::stage_plans::NextPass>, Option<String>, Option<u32>) -> baton_core::stage_plans::CloseRequest = |force_because, note, next, seen, fence| baton_core::stage_plans::CloseRequest { force_because, note, next, seen, fence };
    { trait Has: Clone + Default + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::stage_plans::CloseRequest {} }
    let _: fn(Option<String>, Option<String>, Option<String>, bool) -> baton_core::stage_plans::NextPass = |title, context, stage, is_carry_over| baton_core::stage_plans::NextPass { title, context, stage, is_carry_over };
    { trait Has: Clone + Default + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::stage_plans::NextPass {} }
    let _: fn(&baton_core::Project, &str, &baton_core::stage_plans::CloseRequest, baton_core::Mode) -> baton_core::Result<baton_core::stage_plans::Moved> = baton_core::stage_plans::close;
    let _: fn(&baton_core::Project, &str, Option<baton_core::stage_plans::NextPass>) -> baton_core::Result<baton_core::stage_plans::ClosePreview> = baton_core::stage_plans::preview_close;
    let _: fn(String, Option<String>, Option<String>, Option<String>, Option<String>, Option<String>, Option<String>) -> baton_core::stage_plans::NewStagePlan = |title, stage, scope, context, goal, time_box, addressee| baton_core::stage_plans::NewStagePlan { title, stage, scope, context, goal, time_box, addressee };
    { trait Has: Clone + Default + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::stage_plans::NewStagePlan {} }
    let _: fn(&baton_core::Project, &baton_core::stage_plans::NewStagePlan, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::stage_plans::create;
    let _: fn(&baton_core::Project, &str, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::stage_plans::renumber;
    let _: fn(&baton_core::Project, &str, &str, baton_core::Mode) -> baton_core::Result<baton_core::stage_plans::Moved> = baton_core::stage_plans::send_back;
    let _: fn(&baton_core::Project, &str, &Option<String>, Option<&str>, &baton_core::approvers::Signer, baton_core::Mode) -> baton_core::Result<baton_core::Recorded> = baton_core::stage_plans::sign_off;
    let _: fn(&baton_core::Project, &str, baton_core::Mode) -> baton_core::Result<baton_core::stage_plans::Moved> = baton_core::stage_plans::start;
    let _: fn(&baton_core::Project, &str) -> baton_core::Result<Vec<baton_core::stage_plans::Card>> = baton_core::stage_plans::successors;
    let _: fn(&baton_core::Project, &str, &str, Option<u32>, baton_core::Mode) -> baton_core::Result<baton_core::stage_plans::Moved> = baton_core::stage_plans::supersede;
    let _: fn(baton_formats::id::Id, baton_core::board::Column, Option<String>, Option<String>) -> baton_core::stage_plans::Awaited = |id, column, note, signed_off_by| baton_core::stage_plans::Awaited { id, column, note, signed_off_by };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::stage_plans::Awaited {} }
    let _: fn(&std::sync::Arc<baton_core::Project>, &str, std::time::Duration) -> baton_core::Result<baton_core::stage_plans::Awaited> = baton_core::stage_plans::wait;
    let _: fn(baton_formats::id::Id, String, String, Option<String>, Option<String>, baton_core::board::Column, Option<baton_formats::id::Id>, Option<String>, Option<String>, Option<String>, Option<String>, Option<jiff::civil::Date>, Option<baton_formats::id::Id>, Option<baton_core::evidence::Verdict>, u32, bool, Vec<baton_core::stage_plans::FileLink>, Vec<baton_core::rules::Rule>, bool, Option<baton_formats::id::Id>, Option<String>, baton_core::reviews::SpotChecks, Option<baton_core::leases::Lease>, Option<jiff::Timestamp>) -> baton_core::stage_plans::Card = |id, title, path, status, status_note, column, stage, stage_title, scope, addressee, time_box, closed_at, closed_by, verify, artifact_count, is_blocked, questions, errors, was_forced, carried_over, sent_back, spot_checks, lease, due_at| baton_core::stage_plans::Card { id, title, path, status, status_note, column, stage, stage_title, scope, addressee, time_box, closed_at, closed_by, verify, artifact_count, is_blocked, questions, errors, was_forced, carried_over, sent_back, spot_checks, lease, due_at };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::stage_plans::Card {} }
    let _: fn(String, String, Option<baton_core::evidence::Verdict>) -> baton_core::stage_plans::FileLink = |path, title, verify| baton_core::stage_plans::FileLink { path, title, verify };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::stage_plans::FileLink {} }
    let _: fn(baton_core::stage_plans::Card, Vec<baton_core::stage_plans::FileLink>, Vec<baton_core::reviews::Comment>, Vec<baton_core::reviews::Judgement>, Vec<baton_core::rules::Finding>) -> baton_core::stage_plans::Details = |card, artifacts, comments, judgements, findings| baton_core::stage_plans::Details { card, artifacts, comments, judgements, findings };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::stage_plans::Details {} }
    let _: fn(baton_formats::id::Id, String, Vec<baton_core::rules::Finding>, Option<baton_formats::id::Id>, baton_core::Saved) -> baton_core::stage_plans::Moved = |id, path, findings, opened, saved| baton_core::stage_plans::Moved { id, path, findings, opened, saved };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::stage_plans::Moved {} }
    let _: fn(&baton_core::Project) -> Vec<baton_core::stage_plans::Card> = baton_core::stage_plans::list;
    let _: fn(&baton_core::Project, &str) -> baton_core::Result<baton_core::stage_plans::Details> = baton_core::stage_plans::show;
};

const _: fn() = || { // baton_core::steps
    let _: fn(&baton_core::Project, &str, bool, &Option<String>, Option<&str>, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::steps::decide;
    let _: fn(&baton_core::Project, &str, u32, bool, Option<&str>, baton_core::Mode) -> baton_core::Result<baton_core::Written> = baton_core::steps::tick;
    let _: fn(String, Vec<String>, bool, Vec<_ /* private */>) -> baton_core::steps::Gate = |name, sources, passed, conditions| baton_core::steps::Gate { name, sources, passed, conditions };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::steps::Gate {} }
    let _ = |it: baton_core::steps::Verdict| { use baton_core::steps::Verdict as E; let (E::Failed | E::Unchecked | E::Passed) = it; };
    { trait Has: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::steps::Verdict {} }
    let _: fn(&baton_core::Project, &str) -> baton_core::Result<baton_core::steps::Gate> = baton_core::steps::gate;
    let _: fn(&baton_core::Project) -> Vec<baton_core::steps::Gate> = baton_core::steps::gates;
    let _ = |it: baton_core::steps::Approval| { use baton_core::steps::Approval as E; let (E::Undecided | E::Ready | E::NeedsRevision) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::steps::Approval {} }
    let _: fn(String, String, baton_core::steps::State, Option<String>, Option<baton_formats::date::Time>, Option<String>, Vec<String>, Vec<String>, Vec<String>, bool, baton_formats::step::Tally, Option<baton_formats::step::Tests>, Vec<(baton_formats::step::Severity, u32)>, u32, Option<baton_core::steps::Approval>) -> baton_core::steps::Node = |path, title, state, status, generated, command, inputs, changed_inputs, missing_inputs, is_in_cycle, boxes, tests, findings, blocking_findings, approval| baton_core::steps::Node { path, title, state, status, generated, command, inputs, changed_inputs, missing_inputs, is_in_cycle, boxes, tests, findings, blocking_findings, approval };
    { trait Has: Clone + Default + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::steps::Node {} }
    let _ = |it: baton_core::steps::State| { use baton_core::steps::State as E; let (E::Complete | E::Partial | E::Blocked | E::Stale | E::Unknown | E::Missing | E::Source) = it; };
    { trait Has: Clone + Copy + Default + Eq + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::steps::State {} }
    let _: fn(&baton_core::Project) -> std::sync::Arc<Vec<baton_core::steps::Node>> = baton_core::steps::workflow;
    let _: fn(baton_core::steps::Node, Vec<baton_formats::markdown::Block>, Vec<baton_formats::markdown::Block>, Vec<u32>, Vec<String>, String) -> baton_core::steps::StepView = |node, blocked_on, recovery, approval_lines, versions, version| baton_core::steps::StepView { node, blocked_on, recovery, approval_lines, versions, version };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::steps::StepView {} }
};

const _: fn() = || { // baton_core::sync
    use baton_core::sync::{askpass as _};
    { #[derive(Debug)] struct Own; impl baton_core::sync::Attendant for Own {  } }
    { #[derive(Debug)] struct Own; impl baton_core::sync::Attendant for Own { fn askpass(self: &Self) -> Option<std::path::PathBuf> { loop {} } fn answer(self: &Self, _prompt: &str, _may_ask: bool) -> Option<String> { loop {} } fn forget_answers(self: &Self) { loop {} } fn progress(self: &Self, _line: &str) { loop {} } fn take_cancel(self: &Self) -> bool { loop {} } } }
    { trait Has<T>: Send + Sync + std::fmt::Debug where T: baton_core::sync::Attendant {} impl<T> Has<T> for T where T: baton_core::sync::Attendant {} }
    let _: fn(baton_core::sync::Line) -> baton_store::git::remote::Line = |it| it;
    let _: fn(String, Vec<String>, bool) -> baton_core::sync::Cloned = |path, remarks, dry_run| baton_core::sync::Cloned { path, remarks, dry_run };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::sync::Cloned {} }
    let _: fn(&str, &std::path::Path, baton_core::Environment, baton_core::Mode) -> baton_core::Result<baton_core::sync::Cloned> = baton_core::sync::clone;
    let _: fn(&str) -> String = baton_core::sync::folder_name;
    let _ = |it: baton_core::sync::Choice| { use baton_core::sync::Choice as E; let (E::Mine | E::Theirs | E::Edited { .. }) = it; };
    let _: fn(String) -> baton_core::sync::Choice = baton_core::sync::Choice::Edited;
    { trait Has: Clone + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::sync::Choice {} }
    let _: fn(String, String, bool, bool, Vec<baton_formats::markdown::Run>, Option<String>) -> baton_core::sync::Conflict = |path, version, is_deleted_here, is_deleted_there, words, combined| baton_core::sync::Conflict { path, version, is_deleted_here, is_deleted_there, words, combined };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::sync::Conflict {} }
    let _: fn(String, Option<String>, baton_core::sync::Choice) -> baton_core::sync::Resolution = |path, version, choice| baton_core::sync::Resolution { path, version, choice };
    { trait Has: Clone + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::sync::Resolution {} }
    let _: fn(&mut baton_core::sync::Schedule, bool) = <baton_core::sync::Schedule>::note;
    let _: fn(&baton_core::sync::Schedule, bool) -> std::time::Duration = <baton_core::sync::Schedule>::pause;
    { trait Has: Default + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::sync::Schedule {} }
    let _ = |it: baton_core::sync::Asks| { use baton_core::sync::Asks as E; let (E::Host | E::Name | E::Passphrase | E::Password) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::sync::Asks {} }
    let _: fn(baton_core::sync::Asks, String) -> baton_core::sync::Prompt = |asks, text| baton_core::sync::Prompt { asks, text };
    let _: fn(&str) -> baton_core::sync::Prompt = <baton_core::sync::Prompt>::of;
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::sync::Prompt {} }
    let _ = |it: baton_core::sync::State| { use baton_core::sync::State as E; let (E::NotConnected | E::UpToDate | E::Ahead | E::Behind | E::Diverged | E::Offline | E::Refused | E::Stuck) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::sync::State {} }
    let _: fn(baton_core::sync::State, String, Option<String>, u32, u32, baton_formats::config::Coordination, bool, Option<jiff::Timestamp>, Option<baton_core::Error>, Vec<baton_core::sync::Conflict>, Vec<String>, Vec<String>) -> baton_core::sync::Status = |state, words, address, ahead, behind, coordination, is_automatic, tried_at, failure, conflicts, held_back, remarks| baton_core::sync::Status { state, words, address, ahead, behind, coordination, is_automatic, tried_at, failure, conflicts, held_back, remarks };
    let _: fn(&baton_core::sync::Status) -> bool = <baton_core::sync::Status>::is_sound;
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::sync::Status {} }
    let _: fn(&baton_core::Project) -> bool = baton_core::sync::is_automatic;
    let _: fn(&baton_core::Project, bool) -> baton_core::Result<()> = baton_core::sync::set_automatic;
    let _: fn(&baton_core::Project) -> baton_core::sync::Status = baton_core::sync::status;
    let _: fn(baton_core::sync::Coordination) -> baton_formats::config::Coordination = |it| it;
    let _: fn(&baton_core::Project) -> Option<String> = baton_core::sync::catch_up;
    let _: fn(&baton_core::Project, &str, baton_core::Mode) -> baton_core::Result<String> = baton_core::sync::connect;
    let _: fn(&baton_core::Project) -> baton_formats::config::Coordination = baton_core::sync::coordination;
    let _: fn(&baton_core::Project, baton_formats::config::Coordination, baton_core::Mode) -> baton_core::Result<baton_core::Saved> = baton_core::sync::set_coordination;
    let _: fn(Vec<baton_core::sync::Resolution>, bool, bool) -> baton_core::sync::Request = |resolutions, sends_any_commit, is_unattended| baton_core::sync::Request { resolutions, sends_any_commit, is_unattended };
    { trait Has: Clone + Default + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::sync::Request {} }
    let _: fn(u32, u32, Vec<baton_core::sync::Conflict>, Vec<String>, Vec<String>, bool) -> baton_core::sync::Synced = |received, sent, conflicts, held_back, remarks, dry_run| baton_core::sync::Synced { received, sent, conflicts, held_back, remarks, dry_run };
    { trait Has: Clone + Default + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::sync::Synced {} }
    let _: fn(&baton_core::Project, &baton_core::sync::Request, baton_core::Mode) -> baton_core::Result<baton_core::sync::Synced> = baton_core::sync::sync;
    let _: fn(&baton_core::Project) -> Vec<String> = baton_core::sync::foreign_commits;
};

const _: fn() = || { // baton_core::sync::askpass
    use baton_core::sync::askpass::{relay as _};
};

const _: fn() = || { // baton_core::tasks
    let _: fn(baton_core::tasks::Assignment) -> baton_formats::record::Assignment = |it| it;
    let _: fn(baton_core::tasks::Stop) -> baton_formats::record::Stop = |it| it;
    let _: fn(baton_core::tasks::TaskStatus) -> baton_formats::record::TaskStatus = |it| it;
    let _: fn(String, jiff::Timestamp, baton_formats::record::Assignment, baton_formats::record::TaskStatus, Option<String>, u32) -> baton_core::tasks::TaskView = |id, at, assignment, status, stopped_because, action_count| baton_core::tasks::TaskView { id, at, assignment, status, stopped_because, action_count };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::tasks::TaskView {} }
    let _: fn(&baton_core::Project) -> baton_core::Result<Vec<baton_core::tasks::TaskView>> = baton_core::tasks::list;
    let _: fn(&baton_core::Project, &str) -> baton_core::Result<baton_core::tasks::TaskView> = baton_core::tasks::show;
    let _: fn(&baton_core::Project, &baton_formats::record::Assignment, Option<&str>, baton_core::Mode) -> baton_core::Result<baton_core::Recorded> = baton_core::tasks::open;
    let _: fn(&baton_core::Project, &str, bool, &Option<String>, baton_core::Mode) -> baton_core::Result<baton_core::Recorded> = baton_core::tasks::end;
};

const _: fn() = || { // baton_core::timeline
    let _: fn(String, jiff::Timestamp, jiff::civil::Date, baton_core::timeline::EventKind, String, String, Option<baton_formats::id::Id>, String, String, Vec<String>, u32, bool) -> baton_core::timeline::Event = |commit, at, day, kind, subject, author, id, verb, text, paths, other_files, is_first_of_day| baton_core::timeline::Event { commit, at, day, kind, subject, author, id, verb, text, paths, other_files, is_first_of_day };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::timeline::Event {} }
    let _ = |it: baton_core::timeline::EventKind| { use baton_core::timeline::EventKind as E; let (E::Plan | E::Open | E::Start | E::Artifact | E::Review | E::Close | E::Supersede | E::Blocker | E::Approval | E::Action | E::Sprint | E::Message | E::Memory | E::Workspace | E::Undo | E::Other) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::timeline::EventKind {} }
    let _: fn(Option<baton_core::timeline::EventKind>, String) -> baton_core::timeline::Filter = |kind, text| baton_core::timeline::Filter { kind, text };
    { trait Has: Clone + Default + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::timeline::Filter {} }
    let _: fn(jiff::civil::Date, Vec<baton_core::timeline::Event>, u32) -> baton_core::timeline::News = |since, events, count| baton_core::timeline::News { since, events, count };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::timeline::News {} }
    let _: fn(&baton_core::Project, &baton_core::timeline::Filter) -> baton_core::Result<u32> = baton_core::timeline::count;
    let _: fn(&baton_core::Project, &baton_core::timeline::Filter, baton_core::Page) -> baton_core::Result<Vec<baton_core::timeline::Event>> = baton_core::timeline::events;
    let _: fn(&baton_core::Project) -> baton_core::Result<Option<baton_core::timeline::News>> = baton_core::timeline::news;
    let _: fn(&baton_core::Project) = baton_core::timeline::mark_seen;
};

const _: fn() = || { // baton_core::undo
    let _: fn(&baton_core::Project, Option<&str>, baton_core::Mode) -> baton_core::Result<baton_core::Saved> = baton_core::undo::undo;
};

const _: fn() = || { // baton_core::welcome
    let _: fn(String, Option<String>, u32) -> baton_core::welcome::Glance = |name, goal, needs_you_count| baton_core::welcome::Glance { name, goal, needs_you_count };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_core::welcome::Glance {} }
    let _: fn(&baton_core::Environment) -> Vec<std::path::PathBuf> = baton_core::welcome::recent;
    let _: fn(&baton_core::Environment, &std::path::Path) -> baton_core::Result<baton_core::welcome::Glance> = baton_core::welcome::glance;
    let _: fn(&baton_core::Project) -> baton_core::Result<()> = baton_core::welcome::remember;
    let _: fn(&baton_core::Environment, &std::path::Path) -> baton_core::Result<()> = baton_core::welcome::forget;
};

const _: fn() = || { // baton_export
    let _: fn(String, u32, Vec<baton_export::LeftOut>) -> baton_export::Brief = |text, tokens, left_out| baton_export::Brief { text, tokens, left_out };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_export::Brief {} }
    let _: fn(String, bool, u32, Option<String>) -> baton_export::LeftOut = |section, is_partly_shown, tokens, command| baton_export::LeftOut { section, is_partly_shown, tokens, command };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_export::LeftOut {} }
    let _: fn(&baton_core::Project, Option<String>, u32) -> baton_core::Result<baton_export::Brief> = baton_export::brief;
    let _ = |it: baton_export::Format| { use baton_export::Format as E; let (E::Md | E::Html | E::Pdf) = it; };
    let _: fn(baton_export::Format) -> &'static str = <baton_export::Format>::extension;
    let _: fn(&std::path::Path) -> Option<baton_export::Format> = <baton_export::Format>::of;
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_export::Format {} }
    let _: fn(String, baton_export::Format, Option<u32>, Vec<String>, bool) -> baton_export::Exported = |path, format, pages, notices, dry_run| baton_export::Exported { path, format, pages, notices, dry_run };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_export::Exported {} }
    let _: fn(Vec<u8>, Option<u32>, Vec<String>) -> baton_export::Rendered = |bytes, pages, notices| baton_export::Rendered { bytes, pages, notices };
    { trait Has: Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_export::Rendered {} }
    let _: fn(String, String) -> baton_export::RichText = |html, plain| baton_export::RichText { html, plain };
    { trait Has: Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_export::RichText {} }
    let _: fn(&baton_core::Project, &baton_core::export::Request, baton_export::Format, &std::path::Path, baton_core::Mode) -> baton_core::Result<baton_export::Exported> = baton_export::export;
    let _: fn(&baton_core::export::Summary, baton_export::Format) -> baton_core::Result<baton_export::Rendered> = baton_export::render;
    let _: fn(&baton_core::export::Summary) -> baton_export::RichText = baton_export::rich_text;
};

const _: fn() = || { // baton_formats
    use baton_formats::{agent_tools as _, artifact as _, blocker as _, config as _, current_task as _, data as _, date as _, decisions as _, diff as _, families as _, gate as _, handoff as _, id as _, json as _, markdown as _, merge as _, message as _, note as _, plan as _, policy as _, record as _, secrets as _, signing as _, sprint as _, stage_plan as _, status as _, step as _, text as _, verify as _, version as _, words as _};
    const _: u64 = baton_formats::MAX_PARSED_BYTES;
    const _: usize = baton_formats::MAX_NESTING;
    let _: fn(u32, String, String) -> baton_formats::Diagnostic = |line, cause, remedy| baton_formats::Diagnostic { line, cause, remedy };
    { fn call(a: u32, b: impl Into<String>, c: impl Into<String>) -> baton_formats::Diagnostic { <baton_formats::Diagnostic>::new(a, b, c) } }
    let _: fn() -> baton_formats::Diagnostic = <baton_formats::Diagnostic>::too_large;
    { trait Has: Clone + Eq + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::Diagnostic {} }
    { fn generic<T>() { let _: fn(T, u32) -> baton_formats::Located<T> = |value, line| baton_formats::Located { value, line }; } }
    { trait Has<T>: Clone where T: Clone {} impl<T> Has<T> for baton_formats::Located<T> where T: Clone {} }
    { trait Has<T>: Eq where T: Eq {} impl<T> Has<T> for baton_formats::Located<T> where T: Eq {} }
    { trait Has<T>: PartialEq where T: PartialEq {} impl<T> Has<T> for baton_formats::Located<T> where T: PartialEq {} }
    { trait Has<T>: Send where T: Send {} impl<T> Has<T> for baton_formats::Located<T> where T: Send {} }
    { trait Has<T>: Sync where T: Sync {} impl<T> Has<T> for baton_formats::Located<T> where T: Sync {} }
    { trait Has<T>: Unpin where T: Unpin {} impl<T> Has<T> for baton_formats::Located<T> where T: Unpin {} }
    { trait Has<T>: serde::Serialize where T: serde::Serialize {} impl<T> Has<T> for baton_formats::Located<T> where T: serde::Serialize {} }
    { trait Has<T>: std::fmt::Debug where T: std::fmt::Debug {} impl<T> Has<T> for baton_formats::Located<T> where T: std::fmt::Debug {} }
    { trait Has<T>: std::panic::RefUnwindSafe where T: std::panic::RefUnwindSafe {} impl<T> Has<T> for baton_formats::Located<T> where T: std::panic::RefUnwindSafe {} }
    { trait Has<T>: std::panic::UnwindSafe where T: std::panic::UnwindSafe {} impl<T> Has<T> for baton_formats::Located<T> where T: std::panic::UnwindSafe {} }
    { trait Has<'de, T>: serde::Deserialize<'de> where T: serde::Deserialize<'de> {} impl<'de, T> Has<'de, T> for baton_formats::Located<T> where T: serde::Deserialize<'de> {} }
};

const _: fn() = || { // baton_formats::agent_tools
    let _: fn(Option<&[u8]>, &str) -> Result<Vec<u8>, baton_formats::Diagnostic> = baton_formats::agent_tools::with_section;
    let _: fn(Option<&[u8]>) -> Result<Vec<u8>, baton_formats::Diagnostic> = baton_formats::agent_tools::with_server;
    let _: fn(Option<&[u8]>) -> Result<Vec<u8>, baton_formats::Diagnostic> = baton_formats::agent_tools::with_hook;
};

const _: fn() = || { // baton_formats::artifact
    let _: fn(Option<String>, Option<baton_formats::Located<baton_formats::id::Id>>, Option<baton_formats::Located<String>>, bool, Option<baton_formats::status::Status>, Option<baton_formats::Located<baton_formats::date::When>>, Option<Box<baton_formats::step::Step>>) -> baton_formats::artifact::Artifact = |title, parent, lens, mixes_lenses, status, created_at, step| baton_formats::artifact::Artifact { title, parent, lens, mixes_lenses, status, created_at, step };
    let _: fn(&baton_formats::markdown::Document) -> baton_formats::artifact::Artifact = <baton_formats::artifact::Artifact>::of;
    let _: fn(&baton_formats::artifact::Artifact) -> bool = <baton_formats::artifact::Artifact>::is_partial;
    let _: fn(&baton_formats::artifact::Artifact) -> bool = <baton_formats::artifact::Artifact>::is_complete;
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::artifact::Artifact {} }
};

const _: fn() = || { // baton_formats::blocker
    let _: fn(Option<String>, bool, Option<String>, Option<String>, Vec<baton_formats::id::Id>, Option<baton_formats::Located<baton_formats::date::When>>, Option<String>) -> baton_formats::blocker::Blocker = |title, is_open, author, addressee, blocks, raised_at, answer| baton_formats::blocker::Blocker { title, is_open, author, addressee, blocks, raised_at, answer };
    let _: fn(&baton_formats::markdown::Document) -> baton_formats::blocker::Blocker = <baton_formats::blocker::Blocker>::of;
    let _: fn(&baton_formats::blocker::Blocker) -> Option<jiff::civil::Date> = <baton_formats::blocker::Blocker>::raised_on;
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::blocker::Blocker {} }
};

const _: fn() = || { // baton_formats::config
    const _: u64 = baton_formats::config::FORMAT;
    let _: fn(Option<u64>, std::collections::BTreeMap<String, Option<baton_formats::config::Level>>, baton_formats::policy::Policy, Vec<String>, std::collections::BTreeMap<String, Vec<baton_formats::gate::Condition>>, Option<u32>, baton_formats::config::Coordination) -> baton_formats::config::Config = |newer_format, levels, policy, sprint_folders, gates, memory_budget, coordination| baton_formats::config::Config { newer_format, levels, policy, sprint_folders, gates, memory_budget, coordination };
    let _: fn(&[u8]) -> Result<baton_formats::config::Config, baton_formats::Diagnostic> = <baton_formats::config::Config>::read;
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::config::Config {} }
    let _ = |it: baton_formats::config::Coordination| { use baton_formats::config::Coordination as E; let (E::Local | E::Remote) = it; };
    { trait Has: Clone + Copy + Default + Eq + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::config::Coordination {} }
    let _ = |it: baton_formats::config::Level| { use baton_formats::config::Level as E; let (E::Error | E::Warning) = it; };
    { trait Has: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::config::Level {} }
    let _: fn(Option<&[u8]>, &baton_formats::policy::Policy) -> Result<Vec<u8>, baton_formats::Diagnostic> = baton_formats::config::with_policy;
    let _: fn(Option<&[u8]>, baton_formats::config::Coordination) -> Result<Vec<u8>, baton_formats::Diagnostic> = baton_formats::config::with_coordination;
};

const _: fn() = || { // baton_formats::current_task
    let _: fn(bool, Option<String>, Option<String>, Option<baton_formats::date::Time>, Vec<String>, Vec<(String, baton_formats::json::Outline)>) -> baton_formats::current_task::CurrentTask = |is_empty, title, status, time, completed, other_fields| baton_formats::current_task::CurrentTask { is_empty, title, status, time, completed, other_fields };
    let _: fn(&[u8]) -> Result<baton_formats::current_task::CurrentTask, baton_formats::Diagnostic> = <baton_formats::current_task::CurrentTask>::read;
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::current_task::CurrentTask {} }
    let _: fn(Option<String>, Option<String>, Option<String>) -> baton_formats::current_task::Update = |title, status, completed| baton_formats::current_task::Update { title, status, completed };
    { trait Has: Clone + Default + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::current_task::Update {} }
    let _: fn(&[u8], &baton_formats::current_task::Update, jiff::Timestamp) -> Result<Vec<u8>, baton_formats::Diagnostic> = baton_formats::current_task::edit;
};

const _: fn() = || { // baton_formats::data
    let _: fn(&str) -> baton_formats::markdown::Table = baton_formats::data::read_delimited;
    let _: fn(&str) -> (baton_formats::markdown::Table, Option<baton_formats::Diagnostic>) = baton_formats::data::read_json_lines;
};

const _: fn() = || { // baton_formats::date
    let _ = |it: baton_formats::date::When| { use baton_formats::date::When as E; let (E::Day { .. } | E::Ambiguous { .. }) = it; };
    let _: fn(jiff::civil::Date) -> baton_formats::date::When = baton_formats::date::When::Day;
    let _: fn(String) -> baton_formats::date::When = baton_formats::date::When::Ambiguous;
    let _: fn(&str, Option<jiff::civil::Date>) -> Option<baton_formats::date::When> = <baton_formats::date::When>::find;
    let _: fn(&baton_formats::date::When) -> Option<jiff::civil::Date> = <baton_formats::date::When>::day;
    { trait Has: Clone + Eq + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::date::When {} }
    let _ = |it: baton_formats::date::Time| { use baton_formats::date::Time as E; let (E::Exact { .. } | E::Local { .. } | E::Day { .. }) = it; };
    let _: fn(jiff::Timestamp) -> baton_formats::date::Time = baton_formats::date::Time::Exact;
    let _: fn(jiff::civil::DateTime) -> baton_formats::date::Time = baton_formats::date::Time::Local;
    let _: fn(jiff::civil::Date) -> baton_formats::date::Time = baton_formats::date::Time::Day;
    let _: fn(&str) -> Option<baton_formats::date::Time> = <baton_formats::date::Time>::read;
    { trait Has: From<baton_formats::date::Time> {} impl Has for String {} }
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + TryFrom<String, Error = &'static str> + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::date::Time {} }
    let _: fn(jiff::Timestamp) -> String = baton_formats::date::iso;
    let _: fn(&str) -> Option<u64> = baton_formats::date::seconds_in;
};

const _: fn() = || { // baton_formats::decisions
    let _: fn(String, Option<String>, Option<String>, Option<String>, Option<String>) -> baton_formats::decisions::NewEntry = |title, decision, why, forbidden, expires| baton_formats::decisions::NewEntry { title, decision, why, forbidden, expires };
    { trait Has: Clone + Default + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::decisions::NewEntry {} }
    let _: fn(&[u8], &baton_formats::decisions::NewEntry, jiff::civil::Date, &[baton_formats::decisions::Entry]) -> Result<Vec<u8>, baton_formats::Diagnostic> = baton_formats::decisions::append;
    const _: &str = baton_formats::decisions::RETIRED;
    let _: fn(Option<String>, String, Option<jiff::civil::Date>, u32, Vec<(String, String)>, Option<String>, Option<jiff::civil::Date>, Option<(u32, String)>, bool, Vec<baton_formats::date::When>) -> baton_formats::decisions::Entry = |id, title, date, line, fields, expires, last_day, retired, is_retirement, unclear_dates| baton_formats::decisions::Entry { id, title, date, line, fields, expires, last_day, retired, is_retirement, unclear_dates };
    { fn generic<'this>() { let _: fn(&'this baton_formats::decisions::Entry, &str) -> Option<&'this str> = <baton_formats::decisions::Entry>::field; } }
    let _: fn(&baton_formats::decisions::Entry) -> String = <baton_formats::decisions::Entry>::name;
    let _: fn(&baton_formats::decisions::Entry, &str) -> bool = <baton_formats::decisions::Entry>::is_called;
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::decisions::Entry {} }
    let _: fn(&baton_formats::markdown::Document) -> Vec<baton_formats::decisions::Entry> = baton_formats::decisions::read;
};

const _: fn() = || { // baton_formats::diff
    let _: fn(Vec<baton_formats::markdown::Block>) -> Vec<baton_formats::markdown::Block> = baton_formats::diff::changes_only;
    let _: fn(&[baton_formats::markdown::Block], &[baton_formats::markdown::Block]) -> Vec<baton_formats::markdown::Block> = baton_formats::diff::diff_blocks;
    let _ = |it: baton_formats::diff::LineKind| { use baton_formats::diff::LineKind as E; let (E::Added | E::Removed | E::Same | E::Header | E::Remark) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::diff::LineKind {} }
    let _: fn(baton_formats::diff::LineKind, Vec<baton_formats::markdown::Run>) -> baton_formats::diff::PatchLine = |kind, runs| baton_formats::diff::PatchLine { kind, runs };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::diff::PatchLine {} }
    let _: fn(Vec<String>, Vec<baton_formats::diff::PatchLine>) -> baton_formats::diff::PatchedFile = |paths, lines| baton_formats::diff::PatchedFile { paths, lines };
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::diff::PatchedFile {} }
    let _: fn(&mut baton_formats::diff::PatchedFile) = baton_formats::diff::mark_words;
    let _: fn(&str) -> Vec<baton_formats::diff::PatchedFile> = baton_formats::diff::read_patch;
    let _ = |it: baton_formats::diff::Change| { use baton_formats::diff::Change as E; let (E::Added | E::Removed | E::Changed | E::Moved | E::Same) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::diff::Change {} }
    let _: fn(baton_formats::diff::PartKind, baton_formats::diff::Change, Option<baton_formats::id::Id>, Option<baton_formats::id::Id>, Vec<baton_formats::markdown::Run>, Vec<baton_formats::markdown::Block>) -> baton_formats::diff::Part = |kind, change, id, was, title, blocks| baton_formats::diff::Part { kind, change, id, was, title, blocks };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::diff::Part {} }
    let _ = |it: baton_formats::diff::PartKind| { use baton_formats::diff::PartKind as E; let (E::Goal | E::Constraints | E::Stage | E::Other) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::diff::PartKind {} }
    let _: fn(bool, Vec<baton_formats::diff::StageChange>, Vec<baton_formats::diff::Point>, Vec<baton_formats::diff::Part>) -> baton_formats::diff::PlanDiff = |goal_changed, stages, summary, parts| baton_formats::diff::PlanDiff { goal_changed, stages, summary, parts };
    let _: fn(&baton_formats::diff::PlanDiff) -> String = <baton_formats::diff::PlanDiff>::marked_text;
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::diff::PlanDiff {} }
    let _: fn(String, baton_formats::diff::Change, bool, u32) -> baton_formats::diff::Point = |label, change, is_undeclared, part| baton_formats::diff::Point { label, change, is_undeclared, part };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::diff::Point {} }
    let _: fn(baton_formats::id::Id, String, baton_formats::diff::Change, Option<baton_formats::id::Id>) -> baton_formats::diff::StageChange = |id, title, change, was| baton_formats::diff::StageChange { id, title, change, was };
    { trait Has: Clone + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::diff::StageChange {} }
    let _: fn(&baton_formats::markdown::Document, &baton_formats::markdown::Document, &str) -> baton_formats::diff::PlanDiff = baton_formats::diff::diff_plans;
    let _: fn(&str, &str) -> Vec<baton_formats::markdown::Run> = baton_formats::diff::diff_words;
    let _: fn(&[u8], &[u8]) -> Vec<String> = baton_formats::diff::changed_lines;
};

const _: fn() = || { // baton_formats::families
    let _: fn(String, baton_formats::id::Id) -> baton_formats::families::Family = |name, frozen_after| baton_formats::families::Family { name, frozen_after };
    let _: fn(&baton_formats::families::Family, &baton_formats::markdown::Table) -> Vec<baton_formats::families::Label> = <baton_formats::families::Family>::labels_in;
    { trait Has: Clone + Eq + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::families::Family {} }
    let _: fn(String, String, u32) -> baton_formats::families::Label = |item, value, line| baton_formats::families::Label { item, value, line };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::families::Label {} }
    let _: fn(&baton_formats::markdown::Document) -> Vec<baton_formats::families::Family> = baton_formats::families::frozen_families;
};

const _: fn() = || { // baton_formats::gate
    let _: fn(String, Option<String>, Vec<baton_formats::gate::Test>) -> baton_formats::gate::Condition = |text, path, tests| baton_formats::gate::Condition { text, path, tests };
    let _: fn(&str) -> Vec<baton_formats::gate::Condition> = <baton_formats::gate::Condition>::read;
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::gate::Condition {} }
    let _ = |it: baton_formats::gate::Test| { use baton_formats::gate::Test as E; let (E::Exists | E::Complete | E::Ticked | E::NoFailedTests | E::NoFindings { .. } | E::Approved | E::NotStale | E::Unknown { .. }) = it; };
    let _: fn(baton_formats::step::Severity) -> baton_formats::gate::Test = baton_formats::gate::Test::NoFindings;
    let _: fn(String) -> baton_formats::gate::Test = baton_formats::gate::Test::Unknown;
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::gate::Test {} }
    let _: fn(&baton_formats::markdown::Document) -> Vec<baton_formats::gate::Condition> = baton_formats::gate::in_skill;
};

const _: fn() = || { // baton_formats::handoff
    let _: fn(bool, Option<baton_formats::id::Id>, Option<baton_formats::id::Id>, Option<baton_formats::id::Id>, Option<String>, Vec<String>) -> baton_formats::handoff::Handoff = |is_foreign, current_plan, last, next, notes, blockers| baton_formats::handoff::Handoff { is_foreign, current_plan, last, next, notes, blockers };
    let _: fn(&[u8]) -> Result<baton_formats::handoff::Handoff, baton_formats::Diagnostic> = <baton_formats::handoff::Handoff>::read;
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::handoff::Handoff {} }
    let _: fn(Option<baton_formats::id::Id>, Option<baton_formats::handoff::LastSession>, Option<baton_formats::handoff::NextSession>, Vec<baton_formats::handoff::BlockerState>, Vec<baton_formats::handoff::BlockerState>) -> baton_formats::handoff::Update = |current_plan, last, next, domain_blockers, agent_inbox| baton_formats::handoff::Update { current_plan, last, next, domain_blockers, agent_inbox };
    { trait Has: Default + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::handoff::Update {} }
    let _: fn(baton_formats::id::Id, String, Option<String>) -> baton_formats::handoff::LastSession = |id, closed_at, scope| baton_formats::handoff::LastSession { id, closed_at, scope };
    { trait Has: Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::handoff::LastSession {} }
    let _: fn(baton_formats::id::Id, Option<(Option<baton_formats::id::Id>, Option<String>)>) -> baton_formats::handoff::NextSession = |id, planned| baton_formats::handoff::NextSession { id, planned };
    { trait Has: Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::handoff::NextSession {} }
    let _: fn(String, bool) -> baton_formats::handoff::BlockerState = |path, is_open| baton_formats::handoff::BlockerState { path, is_open };
    { trait Has: Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::handoff::BlockerState {} }
    let _: fn(Option<&[u8]>, &baton_formats::handoff::Update) -> Result<Vec<u8>, baton_formats::Diagnostic> = baton_formats::handoff::edit;
    let _: fn(&str) -> String = baton_formats::handoff::stem;
};

const _: fn() = || { // baton_formats::id
    let _ = |it: baton_formats::id::Kind| { use baton_formats::id::Kind as E; let (E::Plan | E::Stage | E::StagePlan | E::Artifact) = it; };
    { trait Has: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::id::Kind {} }
    let _: fn(baton_formats::id::Kind, u32, Option<char>) -> baton_formats::id::Id = |kind, number, letter| baton_formats::id::Id { kind, number, letter };
    let _: fn(baton_formats::id::Kind, u32) -> baton_formats::id::Id = <baton_formats::id::Id>::new;
    { fn call(a: &str) -> impl Iterator<Item = (baton_formats::id::Id, std::ops::Range<usize>)> { <baton_formats::id::Id>::all_in(a) } }
    let _: fn(baton_formats::id::Kind, &str) -> Option<baton_formats::id::Id> = <baton_formats::id::Id>::find;
    let _: fn(baton_formats::id::Kind, &str) -> Option<baton_formats::id::Id> = <baton_formats::id::Id>::named_by;
    let _: fn(baton_formats::id::Kind, &str) -> Option<(baton_formats::id::Id, &str)> = <baton_formats::id::Id>::leading;
    { trait Has: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + specta::Type + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::id::Id {} }
};

const _: fn() = || { // baton_formats::json
    let _ = |it: baton_formats::json::Outline| { use baton_formats::json::Outline as E; let (E::Text { .. } | E::List { .. } | E::Fields { .. }) = it; };
    let _: fn(String) -> baton_formats::json::Outline = baton_formats::json::Outline::Text;
    let _: fn(Vec<baton_formats::json::Outline>) -> baton_formats::json::Outline = baton_formats::json::Outline::List;
    let _: fn(Vec<(String, baton_formats::json::Outline)>) -> baton_formats::json::Outline = baton_formats::json::Outline::Fields;
    let _: fn(&baton_formats::json::Outline) -> String = <baton_formats::json::Outline>::in_one_line;
    { fn call(a: &baton_formats::json::Object, b: impl Fn(&str) -> bool) -> Vec<(String, baton_formats::json::Outline)> { <baton_formats::json::Outline>::fields(a, b) } }
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::json::Outline {} }
    let _: fn(&[u8]) -> String = baton_formats::json::all_text;
    let _: fn(baton_formats::json::Object) -> serde_json::Map<String, serde_json::Value> = |it| it;
    let _: fn(&baton_formats::text::Text) -> Result<serde_json::Map<String, serde_json::Value>, baton_formats::Diagnostic> = baton_formats::json::read_object;
};

const _: fn() = || { // baton_formats::markdown
    let _: fn(&[u8]) -> Result<baton_formats::markdown::Editor, baton_formats::Diagnostic> = <baton_formats::markdown::Editor>::open;
    let _: fn(&baton_formats::markdown::Editor) -> &baton_formats::markdown::Document = <baton_formats::markdown::Editor>::document;
    let _: fn(&mut baton_formats::markdown::Editor, &str) -> Result<(), baton_formats::Diagnostic> = <baton_formats::markdown::Editor>::set_status;
    let _: fn(&mut baton_formats::markdown::Editor, &str, &str, &[&str]) -> Result<(), baton_formats::Diagnostic> = <baton_formats::markdown::Editor>::set_field;
    let _: fn(&mut baton_formats::markdown::Editor, &[&str], &str, &str) = <baton_formats::markdown::Editor>::add_bullet;
    let _: fn(&mut baton_formats::markdown::Editor, &str, &str) = <baton_formats::markdown::Editor>::set_title;
    let _: fn(&mut baton_formats::markdown::Editor, &[&str], &str, &str) = <baton_formats::markdown::Editor>::set_section;
    let _: fn(&mut baton_formats::markdown::Editor, &[&str], &str, &str) = <baton_formats::markdown::Editor>::set_own_text;
    let _: fn(&mut baton_formats::markdown::Editor, &str) = <baton_formats::markdown::Editor>::set_body;
    let _: fn(&mut baton_formats::markdown::Editor, baton_formats::id::Id, baton_formats::id::Id, Option<u32>) = <baton_formats::markdown::Editor>::replace_id;
    let _: fn(baton_formats::markdown::Editor) -> Vec<u8> = <baton_formats::markdown::Editor>::into_bytes;
    let _: fn(&mut baton_formats::markdown::Editor, u32, &[String]) = <baton_formats::markdown::Editor>::insert_lines_after;
    let _: fn(&mut baton_formats::markdown::Editor, Option<&str>, &[String]) = <baton_formats::markdown::Editor>::append_lines;
    { fn call(a: &mut baton_formats::markdown::Editor, b: impl Fn(u32) -> bool) -> Vec<String> { <baton_formats::markdown::Editor>::remove_lines(a, b) } }
    let _: fn(&mut baton_formats::markdown::Editor, u32, bool) -> bool = <baton_formats::markdown::Editor>::set_tick;
    let _: fn(&mut baton_formats::markdown::Editor, jiff::civil::Date) = <baton_formats::markdown::Editor>::set_last_updated;
    { trait Has: Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::markdown::Editor {} }
    let _ = |it: &baton_formats::markdown::Field| { let _: &String = &it.key; };
    let _ = |it: &baton_formats::markdown::Field| { let _: &String = &it.label; };
    let _ = |it: &baton_formats::markdown::Field| { let _: &String = &it.value; };
    let _ = |it: &baton_formats::markdown::Field| { let _: &u32 = &it.line; };
    let _ = |it: &baton_formats::markdown::Field| { let _: &std::ops::Range<usize> = &it.span; };
    let _: fn(&baton_formats::markdown::Field) -> Option<&str> = <baton_formats::markdown::Field>::filled;
    let _: fn(&baton_formats::markdown::Field, &str) -> std::ops::Range<usize> = <baton_formats::markdown::Field>::removal_span;
    { trait Has: Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::markdown::Field {} }
    let _: fn(&str) -> String = baton_formats::markdown::escape;
    let _: fn(&str) -> Vec<String> = baton_formats::markdown::escape_lines;
    let _: fn(&str) -> String = baton_formats::markdown::plain;
    let _: fn(std::ops::RangeInclusive<u32>, baton_formats::markdown::Block) -> baton_formats::markdown::Passage = |lines, block| baton_formats::markdown::Passage { lines, block };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::markdown::Passage {} }
    let _: fn(u32, std::ops::Range<usize>, Option<baton_formats::markdown::Mark>, baton_formats::markdown::Content) -> baton_formats::markdown::Block = |line, span, mark, content| baton_formats::markdown::Block { line, span, mark, content };
    let _: fn(&baton_formats::markdown::Block) -> String = <baton_formats::markdown::Block>::text;
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::markdown::Block {} }
    let _ = |it: baton_formats::markdown::Content| { use baton_formats::markdown::Content as E; let (E::Heading { .. } | E::Paragraph { .. } | E::List { .. } | E::Quote { .. } | E::Code { .. } | E::Table { .. } | E::Rule) = it; };
    let _: fn(u8, Vec<baton_formats::markdown::Run>) -> baton_formats::markdown::Content = |level, text| baton_formats::markdown::Content::Heading { level, text };
    let _: fn(Vec<baton_formats::markdown::Run>) -> baton_formats::markdown::Content = |text| baton_formats::markdown::Content::Paragraph { text };
    let _: fn(Option<u64>, Vec<baton_formats::markdown::Item>) -> baton_formats::markdown::Content = |start, items| baton_formats::markdown::Content::List { start, items };
    let _: fn(Vec<baton_formats::markdown::Block>) -> baton_formats::markdown::Content = |blocks| baton_formats::markdown::Content::Quote { blocks };
    let _: fn(Vec<baton_formats::markdown::Run>) -> baton_formats::markdown::Content = |text| baton_formats::markdown::Content::Code { text };
    let _: fn(baton_formats::markdown::Table) -> baton_formats::markdown::Content = |table| baton_formats::markdown::Content::Table { table };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::markdown::Content {} }
    let _: fn(u32, Option<bool>, Option<baton_formats::markdown::Mark>, Vec<baton_formats::markdown::Block>) -> baton_formats::markdown::Item = |line, checked, mark, blocks| baton_formats::markdown::Item { line, checked, mark, blocks };
    let _: fn(&baton_formats::markdown::Item) -> String = <baton_formats::markdown::Item>::text;
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::markdown::Item {} }
    let _ = |it: baton_formats::markdown::Link| { use baton_formats::markdown::Link as E; let (E::Web { .. } | E::File { .. } | E::Image { .. } | E::Line { .. }) = it; };
    let _: fn(String) -> baton_formats::markdown::Link = baton_formats::markdown::Link::Web;
    let _: fn(String) -> baton_formats::markdown::Link = baton_formats::markdown::Link::File;
    let _: fn(String) -> baton_formats::markdown::Link = baton_formats::markdown::Link::Image;
    let _: fn(String, u32) -> baton_formats::markdown::Link = baton_formats::markdown::Link::Line;
    let _: fn(&str) -> Option<baton_formats::markdown::Link> = <baton_formats::markdown::Link>::classify;
    { trait Has: Clone + Eq + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::markdown::Link {} }
    let _ = |it: baton_formats::markdown::Mark| { use baton_formats::markdown::Mark as E; let (E::Added | E::Removed) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::markdown::Mark {} }
    let _: fn(u32, Option<baton_formats::markdown::Mark>, Vec<Vec<baton_formats::markdown::Run>>) -> baton_formats::markdown::Row = |line, mark, cells| baton_formats::markdown::Row { line, mark, cells };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::markdown::Row {} }
    let _: fn(String, baton_formats::markdown::Style, Option<baton_formats::markdown::Link>, Option<baton_formats::markdown::Mark>) -> baton_formats::markdown::Run = |text, style, link, mark| baton_formats::markdown::Run { text, style, link, mark };
    { fn call(a: impl Into<String>) -> baton_formats::markdown::Run { <baton_formats::markdown::Run>::plain(a) } }
    let _: fn(baton_formats::markdown::Run, &mut Vec<baton_formats::markdown::Run>) = <baton_formats::markdown::Run>::push_to;
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::markdown::Run {} }
    let _: fn(bool, bool, bool, bool) -> baton_formats::markdown::Style = |bold, italic, struck, code| baton_formats::markdown::Style { bold, italic, struck, code };
    { trait Has: Clone + Copy + Default + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::markdown::Style {} }
    let _: fn(Vec<Vec<baton_formats::markdown::Run>>, Vec<baton_formats::markdown::Row>, u32, u32) -> baton_formats::markdown::Table = |head, rows, row_count, last_line| baton_formats::markdown::Table { head, rows, row_count, last_line };
    let _: fn(&baton_formats::markdown::Table) -> usize = <baton_formats::markdown::Table>::id_column;
    let _: fn(&baton_formats::markdown::Table) -> &[baton_formats::markdown::Row] = <baton_formats::markdown::Table>::items;
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::markdown::Table {} }
    let _: fn(&[Vec<baton_formats::markdown::Run>]) -> Vec<String> = baton_formats::markdown::cell_texts;
    let _: fn(&[baton_formats::markdown::Block]) -> Vec<&baton_formats::markdown::Block> = baton_formats::markdown::descendants;
    { fn call(a: &mut [baton_formats::markdown::Block], b: &mut impl FnMut(&mut baton_formats::markdown::Block)) { baton_formats::markdown::for_each_block(a, b) } }
    { fn call(a: &mut [baton_formats::markdown::Block], b: &mut impl FnMut(&mut baton_formats::markdown::Run)) { baton_formats::markdown::for_each_run(a, b) } }
    { fn call(a: &mut [baton_formats::markdown::Block], b: &mut impl FnMut(&mut Vec<baton_formats::markdown::Run>)) { baton_formats::markdown::for_each_text(a, b) } }
    let _: fn(&[baton_formats::markdown::Run]) -> String = baton_formats::markdown::text_of;
    let _: fn(&[baton_formats::markdown::Block]) -> String = baton_formats::markdown::text_of_blocks;
    let _ = |it: &baton_formats::markdown::Document| { let _: &baton_formats::text::Text = &it.text; };
    let _ = |it: &baton_formats::markdown::Document| { let _: &Vec<baton_formats::markdown::Block> = &it.blocks; };
    let _ = |it: &baton_formats::markdown::Document| { let _: &Vec<baton_formats::markdown::Section> = &it.sections; };
    let _ = |it: &baton_formats::markdown::Document| { let _: &Vec<baton_formats::markdown::Field> = &it.header; };
    let _ = |it: &baton_formats::markdown::Document| { let _: &Vec<baton_formats::Diagnostic> = &it.diagnostics; };
    let _: fn(&baton_formats::markdown::Document) -> Vec<baton_formats::markdown::Passage> = <baton_formats::markdown::Document>::passages;
    let _: fn(&baton_formats::markdown::Document) -> Vec<&str> = <baton_formats::markdown::Document>::source_lines;
    let _: fn(&[u8]) -> baton_formats::markdown::Document = <baton_formats::markdown::Document>::read;
    let _: fn(baton_formats::text::Text) -> baton_formats::markdown::Document = <baton_formats::markdown::Document>::parse;
    let _: fn(&baton_formats::markdown::Document) -> Option<&baton_formats::markdown::Section> = <baton_formats::markdown::Document>::title;
    let _: fn(&baton_formats::markdown::Document, baton_formats::id::Kind) -> Option<String> = <baton_formats::markdown::Document>::name;
    let _: fn(&baton_formats::markdown::Document) -> &[baton_formats::markdown::Section] = <baton_formats::markdown::Document>::body_sections;
    { fn generic<'this>() { let _: fn(&'this baton_formats::markdown::Document, &[&str]) -> Option<&'this baton_formats::markdown::Section> = <baton_formats::markdown::Document>::section; } }
    { fn call(a: &baton_formats::markdown::Document) -> impl Iterator<Item = &baton_formats::markdown::Table> { <baton_formats::markdown::Document>::tables(a) } }
    { fn generic<'this>() { let _: fn(&'this baton_formats::markdown::Document, &std::ops::Range<usize>) -> &'this [baton_formats::markdown::Block] = <baton_formats::markdown::Document>::blocks_in; } }
    let _: fn(&baton_formats::markdown::Document) -> Vec<&baton_formats::markdown::Block> = <baton_formats::markdown::Document>::body;
    let _: fn(&baton_formats::markdown::Document, &str, &[std::ops::Range<usize>]) -> Option<u32> = <baton_formats::markdown::Document>::line_with;
    { fn generic<'this>() { let _: fn(&'this baton_formats::markdown::Document, &[std::ops::Range<usize>]) -> Option<&'this baton_formats::markdown::Table> = <baton_formats::markdown::Document>::main_table; } }
    let _: fn(&baton_formats::markdown::Document) -> Vec<baton_formats::id::Id> = <baton_formats::markdown::Document>::mentions;
    let _: fn(&baton_formats::markdown::Document, std::ops::Range<usize>) -> Vec<baton_formats::markdown::Field> = <baton_formats::markdown::Document>::fields_in;
    { fn generic<'this>() { let _: fn(&'this baton_formats::markdown::Document, &str) -> Option<&'this baton_formats::markdown::Field> = <baton_formats::markdown::Document>::field; } }
    { fn generic<'this>() { let _: fn(&'this baton_formats::markdown::Document, &str) -> Option<&'this str> = <baton_formats::markdown::Document>::value; } }
    let _: fn(&baton_formats::markdown::Document) -> Option<baton_formats::status::Status> = <baton_formats::markdown::Document>::status;
    let _: fn(&baton_formats::markdown::Document, &str, baton_formats::id::Kind) -> Option<baton_formats::Located<baton_formats::id::Id>> = <baton_formats::markdown::Document>::reference;
    let _: fn(&baton_formats::markdown::Document, &str) -> Option<baton_formats::Located<baton_formats::date::When>> = <baton_formats::markdown::Document>::date;
    { trait Has: Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::markdown::Document {} }
    let _ = |it: &baton_formats::markdown::Section| { let _: &String = &it.title; };
    let _ = |it: &baton_formats::markdown::Section| { let _: &u8 = &it.level; };
    let _ = |it: &baton_formats::markdown::Section| { let _: &u32 = &it.line; };
    let _ = |it: &baton_formats::markdown::Section| { let _: &usize = &it.start; };
    let _ = |it: &baton_formats::markdown::Section| { let _: &std::ops::Range<usize> = &it.body; };
    let _: fn(&baton_formats::markdown::Section, &str) -> bool = <baton_formats::markdown::Section>::is;
    { trait Has: Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::markdown::Section {} }
};

const _: fn() = || { // baton_formats::merge
    let _: fn(baton_formats::merge::Sides<'_>) -> Option<Vec<u8>> = baton_formats::merge::decision_log;
    { fn generic<'a>() { let _: fn(&'a [u8], &'a [u8], &'a [u8]) -> baton_formats::merge::Sides<'a> = |base, ours, theirs| baton_formats::merge::Sides { base, ours, theirs }; } }
    { trait Has<'a>: Clone + Copy + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl<'a> Has<'a> for baton_formats::merge::Sides<'a> {} }
    let _: fn(baton_formats::merge::Sides<'_>) -> Option<Vec<u8>> = baton_formats::merge::handoff;
    let _: fn(baton_formats::merge::Sides<'_>, jiff::Timestamp) -> Option<Vec<u8>> = baton_formats::merge::sprint;
    let _: fn(baton_formats::merge::Sides<'_>) -> Option<Vec<u8>> = baton_formats::merge::appended;
    let _: fn(baton_formats::merge::Sides<'_>) -> Option<String> = baton_formats::merge::with_marks;
    let _: fn(&[u8], &str) -> Vec<u8> = baton_formats::merge::in_the_form_of;
    let _: fn(&str) -> bool = baton_formats::merge::has_marks;
};

const _: fn() = || { // baton_formats::message
    let _: fn(Option<String>, Option<String>, Option<String>, Option<String>, String, Option<baton_formats::date::Time>, Option<String>, Option<String>) -> baton_formats::message::Header = |id, from, to, kind, subject, sent, correlation, parent| baton_formats::message::Header { id, from, to, kind, subject, sent, correlation, parent };
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::message::Header {} }
    let _: fn(baton_formats::message::Header, baton_formats::json::Object, Option<String>, Option<String>) -> baton_formats::message::Message = |header, payload, trace, failure| baton_formats::message::Message { header, payload, trace, failure };
    let _: fn(&[u8]) -> Result<baton_formats::message::Message, baton_formats::Diagnostic> = <baton_formats::message::Message>::read;
    let _: fn(&baton_formats::message::Message) -> baton_formats::message::Content = <baton_formats::message::Message>::content;
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::message::Message {} }
    let _: fn(Option<String>, Option<String>, Option<String>, Option<String>, Option<String>, Vec<String>, Option<String>, Vec<(String, baton_formats::json::Outline)>) -> baton_formats::message::Content = |text, author, sprint, sprint_path, plan_path, milestones, resume_at, other_fields| baton_formats::message::Content { text, author, sprint, sprint_path, plan_path, milestones, resume_at, other_fields };
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::message::Content {} }
    { fn generic<'a>() { let _: fn(&'a str, jiff::Timestamp, &'a str, &'a str, baton_formats::json::Object, Option<(&'a str, &'a baton_formats::message::Message)>) -> baton_formats::message::NewMessage<'a> = |id, at, from, to, payload, parent| baton_formats::message::NewMessage { id, at, from, to, payload, parent }; } }
    { fn generic<'own>() { let _: fn(jiff::Timestamp, u64) -> String = <baton_formats::message::NewMessage<'own>>::id_at; } }
    { fn generic<'own>() { let _: fn(baton_formats::message::NewMessage<'own>) -> Vec<u8> = <baton_formats::message::NewMessage<'own>>::into_bytes; } }
    { trait Has<'a>: Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl<'a> Has<'a> for baton_formats::message::NewMessage<'a> {} }
};

const _: fn() = || { // baton_formats::note
    let _: fn(String, u32, Vec<String>) -> baton_formats::note::Note = |summary, tokens, improvements| baton_formats::note::Note { summary, tokens, improvements };
    let _: fn(&baton_formats::markdown::Document) -> baton_formats::note::Note = <baton_formats::note::Note>::of;
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::note::Note {} }
    let _: fn(&str) -> u32 = baton_formats::note::tokens;
};

const _: fn() = || { // baton_formats::plan
    let _: fn(Option<String>, Option<String>, Option<jiff::civil::Date>, Option<baton_formats::Located<baton_formats::date::When>>, Option<baton_formats::Located<baton_formats::date::When>>, Option<String>, Vec<baton_formats::plan::Stage>, Option<u32>, Vec<u32>) -> baton_formats::plan::Plan = |title, goal, deadline, unclear_deadline, frozen_at, declared, stages, unmeasurable_goal, stage_plan_links| baton_formats::plan::Plan { title, goal, deadline, unclear_deadline, frozen_at, declared, stages, unmeasurable_goal, stage_plan_links };
    let _: fn(&baton_formats::plan::Plan) -> Option<jiff::civil::Date> = <baton_formats::plan::Plan>::frozen_on;
    let _: fn(&baton_formats::markdown::Document) -> baton_formats::plan::Plan = <baton_formats::plan::Plan>::of;
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::plan::Plan {} }
    let _: fn(baton_formats::id::Id, String, u32, Option<String>, Option<u32>) -> baton_formats::plan::Stage = |id, title, line, exit_criteria, estimated_sessions| baton_formats::plan::Stage { id, title, line, exit_criteria, estimated_sessions };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::plan::Stage {} }
    let _: fn(&baton_formats::markdown::Document, bool) -> Vec<String> = baton_formats::plan::essence;
    let _: fn(Option<&[u8]>, baton_formats::id::Id) -> Result<Vec<u8>, baton_formats::Diagnostic> = baton_formats::plan::point_to;
    let _: fn(&baton_formats::markdown::Document) -> Option<baton_formats::Located<baton_formats::id::Id>> = baton_formats::plan::read_pointer;
    let _: fn(&str) -> bool = baton_formats::plan::is_about_version;
};

const _: fn() = || { // baton_formats::policy
    let _: fn(Vec<String>, bool) -> baton_formats::policy::Policy = |needs_approval, needs_sign_off| baton_formats::policy::Policy { needs_approval, needs_sign_off };
    let _: fn(baton_formats::policy::Policy, &baton_formats::policy::Policy) -> baton_formats::policy::Policy = <baton_formats::policy::Policy>::and;
    let _: fn(&baton_formats::policy::Policy, &baton_formats::policy::Policy) -> bool = <baton_formats::policy::Policy>::includes;
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::policy::Policy {} }
    let _: fn(&str) -> Result<baton_formats::policy::Pattern, String> = <baton_formats::policy::Pattern>::exact;
    let _: fn(&str) -> Result<baton_formats::policy::Pattern, String> = <baton_formats::policy::Pattern>::in_any_case;
    let _: fn(&baton_formats::policy::Pattern, &str) -> bool = <baton_formats::policy::Pattern>::covers;
    let _: fn(&baton_formats::policy::Pattern, &str) -> bool = <baton_formats::policy::Pattern>::reaches_into;
    { trait Has: Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::policy::Pattern {} }
};

const _: fn() = || { // baton_formats::record
    let _: fn(String, Vec<String>, String) -> baton_formats::record::Acceptance = |key, matters, note| baton_formats::record::Acceptance { key, matters, note };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + baton_formats::record::Body + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::Acceptance {} }
    let _ = |it: baton_formats::record::Action| { use baton_formats::record::Action as E; let (E::Begin { .. } | E::Denial { .. } | E::Finish { .. } | E::Reconcile { .. } | E::Accept { .. }) = it; };
    let _: fn(baton_formats::record::Begin) -> baton_formats::record::Action = baton_formats::record::Action::Begin;
    let _: fn(baton_formats::record::Denial) -> baton_formats::record::Action = baton_formats::record::Action::Denial;
    let _: fn(baton_formats::record::End) -> baton_formats::record::Action = baton_formats::record::Action::Finish;
    let _: fn(baton_formats::record::End) -> baton_formats::record::Action = baton_formats::record::Action::Reconcile;
    let _: fn(baton_formats::signing::Signed<baton_formats::record::Acceptance>) -> baton_formats::record::Action = baton_formats::record::Action::Accept;
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + baton_formats::record::Body + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::Action {} }
    let _: fn(String, u32, Option<String>, Option<String>, baton_formats::record::Ground, Vec<String>, Vec<baton_formats::record::Resource>, Option<baton_formats::record::Fence>, Vec<String>) -> baton_formats::record::Begin = |key, attempt, proposal, task, allowed_by, inputs, resources, lease, command| baton_formats::record::Begin { key, attempt, proposal, task, allowed_by, inputs, resources, lease, command };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::Begin {} }
    let _: fn(String, baton_formats::record::Guard, String, Option<String>, Option<String>, Vec<String>) -> baton_formats::record::Denial = |key, policy, reason, proposal, task, paths| baton_formats::record::Denial { key, policy, reason, proposal, task, paths };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::Denial {} }
    let _: fn(String, String, baton_formats::record::Outcome, Vec<String>, Option<String>, Option<String>, Vec<String>, Vec<String>) -> baton_formats::record::End = |key, begin, outcome, outputs, error, note, changed, overstepped| baton_formats::record::End { key, begin, outcome, outputs, error, note, changed, overstepped };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::End {} }
    let _: fn(String, u32) -> baton_formats::record::Fence = |name, fence| baton_formats::record::Fence { name, fence };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::Fence {} }
    let _ = |it: baton_formats::record::Ground| { use baton_formats::record::Ground as E; let (E::Approval { .. } | E::Policy { .. }) = it; };
    let _: fn(String) -> baton_formats::record::Ground = |decision| baton_formats::record::Ground::Approval { decision };
    let _: fn(Vec<String>) -> baton_formats::record::Ground = |needs_approval| baton_formats::record::Ground::Policy { needs_approval };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::Ground {} }
    let _ = |it: baton_formats::record::Guard| { use baton_formats::record::Guard as E; let (E::RunOnce | E::Approval | E::NeedsApproval | E::Scope | E::StopCondition | E::Fence | E::SignOff) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::Guard {} }
    let _ = |it: baton_formats::record::Outcome| { use baton_formats::record::Outcome as E; let (E::Succeeded | E::Failed | E::Unknown) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::Outcome {} }
    let _: fn(String, String, String, bool, String) -> baton_formats::record::Verification = |key, begin, check, passed, evidence| baton_formats::record::Verification { key, begin, check, passed, evidence };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + baton_formats::record::Body + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::Verification {} }
    let _: fn(baton_formats::record::ApproverChange, String, String) -> baton_formats::record::Approver = |change, name, key| baton_formats::record::Approver { change, name, key };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + baton_formats::record::Body + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::Approver {} }
    let _ = |it: baton_formats::record::ApproverChange| { use baton_formats::record::ApproverChange as E; let (E::First | E::Ask | E::Add | E::Remove) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::ApproverChange {} }
    let _: fn(baton_formats::record::Verdict, String, Option<String>, Option<jiff::Timestamp>) -> baton_formats::record::Decision = |verdict, proposal, note, expires| baton_formats::record::Decision { verdict, proposal, note, expires };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + baton_formats::record::Body + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::Decision {} }
    let _ = |it: baton_formats::record::PolicyChange| { use baton_formats::record::PolicyChange as E; let (E::Tighten { .. } | E::Set { .. }) = it; };
    let _: fn(baton_formats::record::PolicyTerms) -> baton_formats::record::PolicyChange = baton_formats::record::PolicyChange::Tighten;
    let _: fn(baton_formats::signing::Signed<baton_formats::record::PolicyTerms>) -> baton_formats::record::PolicyChange = baton_formats::record::PolicyChange::Set;
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + baton_formats::record::Body + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::PolicyChange {} }
    let _: fn(baton_formats::policy::Policy, Vec<baton_formats::id::Id>) -> baton_formats::record::PolicyTerms = |policy, closed| baton_formats::record::PolicyTerms { policy, closed };
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + baton_formats::record::Body + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::PolicyTerms {} }
    let _: fn(String, String, Option<String>, Vec<String>, Vec<baton_formats::record::Resource>, Option<String>, Vec<String>, Option<String>) -> baton_formats::record::Proposal = |action, reason, task, observations, resources, patch, command, replaces| baton_formats::record::Proposal { action, reason, task, observations, resources, patch, command, replaces };
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + baton_formats::record::Body + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::Proposal {} }
    let _: fn(String, Option<String>) -> baton_formats::record::Resource = |name, version| baton_formats::record::Resource { name, version };
    { trait Has: Clone + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::Resource {} }
    let _: fn(baton_formats::id::Id, String, Option<String>) -> baton_formats::record::SignOff = |stage_plan, version, note| baton_formats::record::SignOff { stage_plan, version, note };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + baton_formats::record::Body + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::SignOff {} }
    let _ = |it: baton_formats::record::Verdict| { use baton_formats::record::Verdict as E; let (E::Grant | E::Reject | E::RequestChanges | E::Revoke) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::Verdict {} }
    let _ = |it: baton_formats::record::Review| { use baton_formats::record::Review as E; let (E::Comment { .. } | E::Sample { .. } | E::SendBack { .. } | E::Milestone { .. } | E::Unknown) = it; };
    let _: fn(String, String, Option<String>, String) -> baton_formats::record::Review = |path, version, quote, text| baton_formats::record::Review::Comment { path, version, quote, text };
    let _: fn(String, String, String, Vec<String>, bool, Option<String>) -> baton_formats::record::Review = |path, version, item, row, is_right, note| baton_formats::record::Review::Sample { path, version, item, row, is_right, note };
    let _: fn(baton_formats::id::Id, String, String, String) -> baton_formats::record::Review = |stage_plan, version, note, note_path| baton_formats::record::Review::SendBack { stage_plan, version, note, note_path };
    let _: fn(baton_formats::id::Id, Option<baton_formats::id::Id>, String, bool, Option<String>) -> baton_formats::record::Review = |plan, stage, words, is_met, note| baton_formats::record::Review::Milestone { plan, stage, words, is_met, note };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + baton_formats::record::Body + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::Review {} }
    let _: fn() -> Vec<(String, String)> = baton_formats::record::schemas;
    let _: fn(String, String, Vec<String>, Vec<String>, Option<jiff::Timestamp>, baton_formats::record::Stop) -> baton_formats::record::Assignment = |objective, requester, scope, constraints, deadline, stop| baton_formats::record::Assignment { objective, requester, scope, constraints, deadline, stop };
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::Assignment {} }
    let _: fn(String, Option<String>, String, Option<String>) -> baton_formats::record::Observation = |source, version, summary, task| baton_formats::record::Observation { source, version, summary, task };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + baton_formats::record::Body + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::Observation {} }
    let _: fn(Option<u32>, bool) -> baton_formats::record::Stop = |most_actions, on_failed_verification| baton_formats::record::Stop { most_actions, on_failed_verification };
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::Stop {} }
    let _ = |it: baton_formats::record::Task| { use baton_formats::record::Task as E; let (E::Open { .. } | E::End { .. }) = it; };
    let _: fn(baton_formats::record::Assignment) -> baton_formats::record::Task = baton_formats::record::Task::Open;
    let _: fn(String, baton_formats::record::TaskStatus, Option<String>) -> baton_formats::record::Task = |task, status, note| baton_formats::record::Task::End { task, status, note };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + baton_formats::record::Body + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::Task {} }
    let _ = |it: baton_formats::record::TaskStatus| { use baton_formats::record::TaskStatus as E; let (E::Open | E::Stopped | E::Done | E::Cancelled) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::TaskStatus {} }
    { fn generic<B>() { let _: fn(u64, String, jiff::Timestamp, String, String, Vec<String>, B) -> baton_formats::record::Record<B> = |format, id, at, by, nonce, follows, body| baton_formats::record::Record { format, id, at, by, nonce, follows, body }; } }
    { fn generic<B, Case>() { let _: fn(&baton_formats::record::Record<B>, Case) -> baton_formats::record::Record<Case> = <baton_formats::record::Record<B>>::holding; } }
    { fn generic<B>() where B: baton_formats::record::Body { let _: fn(jiff::Timestamp, String, String, Vec<String>, B) -> baton_formats::record::Record<B> = <baton_formats::record::Record<B>>::new; } }
    { fn generic<B>() where B: baton_formats::record::Body { let _: fn(&str, &[u8]) -> Result<baton_formats::record::Record<B>, baton_formats::Diagnostic> = <baton_formats::record::Record<B>>::read; } }
    { fn generic<B>() where B: baton_formats::record::Body { let _: fn(&baton_formats::record::Record<B>) -> Vec<u8> = <baton_formats::record::Record<B>>::to_bytes; } }
    { fn generic<B>() where B: baton_formats::record::Body { let _: fn(&baton_formats::record::Record<B>) -> String = <baton_formats::record::Record<B>>::file; } }
    { trait Has<B>: Clone where B: Clone {} impl<B> Has<B> for baton_formats::record::Record<B> where B: Clone {} }
    { trait Has<B>: PartialEq where B: PartialEq {} impl<B> Has<B> for baton_formats::record::Record<B> where B: PartialEq {} }
    { trait Has<B>: Send where B: Send {} impl<B> Has<B> for baton_formats::record::Record<B> where B: Send {} }
    { trait Has<B>: Sync where B: Sync {} impl<B> Has<B> for baton_formats::record::Record<B> where B: Sync {} }
    { trait Has<B>: Unpin where B: Unpin {} impl<B> Has<B> for baton_formats::record::Record<B> where B: Unpin {} }
    { trait Has<B>: schemars::JsonSchema where B: schemars::JsonSchema {} impl<B> Has<B> for baton_formats::record::Record<B> where B: schemars::JsonSchema {} }
    { trait Has<B>: serde::Serialize where B: serde::Serialize {} impl<B> Has<B> for baton_formats::record::Record<B> where B: serde::Serialize {} }
    { trait Has<B>: std::fmt::Debug where B: std::fmt::Debug {} impl<B> Has<B> for baton_formats::record::Record<B> where B: std::fmt::Debug {} }
    { trait Has<B>: std::panic::RefUnwindSafe where B: std::panic::RefUnwindSafe {} impl<B> Has<B> for baton_formats::record::Record<B> where B: std::panic::RefUnwindSafe {} }
    { trait Has<B>: std::panic::UnwindSafe where B: std::panic::UnwindSafe {} impl<B> Has<B> for baton_formats::record::Record<B> where B: std::panic::UnwindSafe {} }
    { trait Has<'de, B>: serde::Deserialize<'de> where B: serde::Deserialize<'de> {} impl<'de, B> Has<'de, B> for baton_formats::record::Record<B> where B: serde::Deserialize<'de> {} }
    { #[derive(serde::Serialize, serde::Deserialize)] struct Own; impl baton_formats::record::Body for Own { const KIND: baton_formats::record::Kind = unimplemented!(); } }
    { trait Has<T>: serde::Serialize + serde::de::DeserializeOwned where T: baton_formats::record::Body {} impl<T> Has<T> for T where T: baton_formats::record::Body {} }
    let _ = |it: baton_formats::record::Kind| { use baton_formats::record::Kind as E; let (E::Task | E::Observation | E::Proposal | E::Decision | E::Approver | E::Policy | E::Action | E::Verification | E::SignOff | E::Review) = it; };
    let _: fn(baton_formats::record::Kind) -> String = <baton_formats::record::Kind>::name;
    let _: fn(&str) -> Option<baton_formats::record::Kind> = <baton_formats::record::Kind>::named;
    let _: fn(baton_formats::record::Kind, &str, &[u8]) -> Option<baton_formats::Diagnostic> = <baton_formats::record::Kind>::fault_in;
    { trait Has: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + schemars::JsonSchema + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::record::Kind {} }
    let _: fn(&[u8]) -> Option<u64> = baton_formats::record::newer_format;
};

const _: fn() = || { // baton_formats::secrets
    let _: fn(&str) -> Vec<std::ops::Range<usize>> = baton_formats::secrets::find;
    let _: fn(&str, &str) -> bool = baton_formats::secrets::is_labelled;
};

const _: fn() = || { // baton_formats::signing
    const _: &str = baton_formats::signing::NAMESPACE;
    { fn generic<B>() { let _ = |it: &baton_formats::signing::Signed<B>| { let _: &String = &it.payload; }; } }
    { fn generic<B>() { let _ = |it: &baton_formats::signing::Signed<B>| { let _: &String = &it.signature; }; } }
    { fn generic<B>() where B: baton_formats::record::Body { let _: fn(&baton_formats::signing::Signed<B>) -> Option<baton_formats::signing::Statement<B>> = <baton_formats::signing::Signed<B>>::statement; } }
    { fn generic<B>() where B: baton_formats::record::Body { let _: fn(&baton_formats::signing::Signed<B>) -> Option<String> = <baton_formats::signing::Signed<B>>::signer; } }
    { trait Has<B>: schemars::JsonSchema + serde::Serialize {} impl<B> Has<B> for baton_formats::signing::Signed<B> {} }
    { trait Has<B>: Clone where B: Clone {} impl<B> Has<B> for baton_formats::signing::Signed<B> where B: Clone {} }
    { trait Has<B>: PartialEq where B: PartialEq {} impl<B> Has<B> for baton_formats::signing::Signed<B> where B: PartialEq {} }
    { trait Has<B>: Send where B: Send {} impl<B> Has<B> for baton_formats::signing::Signed<B> where B: Send {} }
    { trait Has<B>: Sync where B: Sync {} impl<B> Has<B> for baton_formats::signing::Signed<B> where B: Sync {} }
    { trait Has<B>: Unpin where B: Unpin {} impl<B> Has<B> for baton_formats::signing::Signed<B> where B: Unpin {} }
    { trait Has<B>: baton_formats::record::Body where B: baton_formats::record::Body {} impl<B> Has<B> for baton_formats::signing::Signed<B> where B: baton_formats::record::Body {} }
    { trait Has<B>: std::fmt::Debug where B: std::fmt::Debug {} impl<B> Has<B> for baton_formats::signing::Signed<B> where B: std::fmt::Debug {} }
    { trait Has<B>: std::panic::RefUnwindSafe where B: std::panic::RefUnwindSafe {} impl<B> Has<B> for baton_formats::signing::Signed<B> where B: std::panic::RefUnwindSafe {} }
    { trait Has<B>: std::panic::UnwindSafe where B: std::panic::UnwindSafe {} impl<B> Has<B> for baton_formats::signing::Signed<B> where B: std::panic::UnwindSafe {} }
    { trait Has<'de, B>: serde::Deserialize<'de> {} impl<'de, B> Has<'de, B> for baton_formats::signing::Signed<B> {} }
    { fn generic<B>() { let _: fn(Option<String>, baton_formats::record::Kind, jiff::Timestamp, Vec<String>, B) -> baton_formats::signing::Statement<B> = |project, kind, at, seen, says| baton_formats::signing::Statement { project, kind, at, seen, says }; } }
    { trait Has<B>: Clone where B: Clone {} impl<B> Has<B> for baton_formats::signing::Statement<B> where B: Clone {} }
    { trait Has<B>: PartialEq where B: PartialEq {} impl<B> Has<B> for baton_formats::signing::Statement<B> where B: PartialEq {} }
    { trait Has<B>: Send where B: Send {} impl<B> Has<B> for baton_formats::signing::Statement<B> where B: Send {} }
    { trait Has<B>: Sync where B: Sync {} impl<B> Has<B> for baton_formats::signing::Statement<B> where B: Sync {} }
    { trait Has<B>: Unpin where B: Unpin {} impl<B> Has<B> for baton_formats::signing::Statement<B> where B: Unpin {} }
    { trait Has<B>: schemars::JsonSchema where B: schemars::JsonSchema {} impl<B> Has<B> for baton_formats::signing::Statement<B> where B: schemars::JsonSchema {} }
    { trait Has<B>: serde::Serialize where B: serde::Serialize {} impl<B> Has<B> for baton_formats::signing::Statement<B> where B: serde::Serialize {} }
    { trait Has<B>: std::fmt::Debug where B: std::fmt::Debug {} impl<B> Has<B> for baton_formats::signing::Statement<B> where B: std::fmt::Debug {} }
    { trait Has<B>: std::panic::RefUnwindSafe where B: std::panic::RefUnwindSafe {} impl<B> Has<B> for baton_formats::signing::Statement<B> where B: std::panic::RefUnwindSafe {} }
    { trait Has<B>: std::panic::UnwindSafe where B: std::panic::UnwindSafe {} impl<B> Has<B> for baton_formats::signing::Statement<B> where B: std::panic::UnwindSafe {} }
    { trait Has<'de, B>: serde::Deserialize<'de> where B: serde::Deserialize<'de> {} impl<'de, B> Has<'de, B> for baton_formats::signing::Statement<B> where B: serde::Deserialize<'de> {} }
    let _: fn() -> Result<baton_formats::signing::Key, baton_formats::signing::KeyFault> = <baton_formats::signing::Key>::generate;
    let _: fn(&[u8], Option<&str>) -> Result<baton_formats::signing::Key, baton_formats::signing::KeyFault> = <baton_formats::signing::Key>::read;
    let _: fn(&baton_formats::signing::Key, Option<&str>) -> Result<Vec<u8>, baton_formats::signing::KeyFault> = <baton_formats::signing::Key>::to_bytes;
    let _: fn(&baton_formats::signing::Key) -> String = <baton_formats::signing::Key>::public;
    { fn generic<B>() where B: baton_formats::record::Body { let _: fn(&baton_formats::signing::Key, &baton_formats::signing::Statement<B>) -> Result<baton_formats::signing::Signed<B>, baton_formats::signing::KeyFault> = <baton_formats::signing::Key>::sign; } }
    { trait Has: Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::signing::Key {} }
    let _ = |it: baton_formats::signing::KeyFault| { use baton_formats::signing::KeyFault as E; let (E::NotAKey | E::NeedsPassphrase | E::WrongPassphrase | E::Unusable) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::signing::KeyFault {} }
    let _: fn(&[u8]) -> Option<String> = baton_formats::signing::public_key_in;
    let _: fn(&[u8]) -> bool = baton_formats::signing::has_passphrase;
    let _: fn(&str) -> String = baton_formats::signing::code_of;
};

const _: fn() = || { // baton_formats::sprint
    let _: fn(&[u8], jiff::Timestamp) -> Result<baton_formats::sprint::Editor, baton_formats::Diagnostic> = <baton_formats::sprint::Editor>::open;
    let _: fn(&mut baton_formats::sprint::Editor, &baton_formats::sprint::Item, &baton_formats::sprint::Mark) = <baton_formats::sprint::Editor>::mark;
    let _: fn(&mut baton_formats::sprint::Editor, baton_formats::sprint::State) = <baton_formats::sprint::Editor>::set_state;
    let _: fn(&mut baton_formats::sprint::Editor, &str) = <baton_formats::sprint::Editor>::set_checkpoint;
    let _: fn(&mut baton_formats::sprint::Editor) = <baton_formats::sprint::Editor>::touch;
    let _: fn(baton_formats::sprint::Editor) -> Vec<u8> = <baton_formats::sprint::Editor>::into_bytes;
    { trait Has: Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::sprint::Editor {} }
    let _: fn(Option<bool>, Option<i32>, Option<String>) -> baton_formats::sprint::Mark = |passes, actual_loc, note| baton_formats::sprint::Mark { passes, actual_loc, note };
    { trait Has: Clone + Default + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::sprint::Mark {} }
    let _: fn(String, Option<u32>, Vec<String>, Vec<String>) -> baton_formats::sprint::NewItem = |description, estimated_loc, criteria, dependencies| baton_formats::sprint::NewItem { description, estimated_loc, criteria, dependencies };
    { trait Has: Clone + Default + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::sprint::NewItem {} }
    let _: fn(String, Option<String>, Option<String>, Option<f64>, Vec<baton_formats::sprint::NewItem>) -> baton_formats::sprint::NewSprint = |id, title, plan, estimated_days, items| baton_formats::sprint::NewSprint { id, title, plan, estimated_days, items };
    let _: fn(usize) -> String = <baton_formats::sprint::NewSprint>::item_id;
    let _: fn(&baton_formats::sprint::NewSprint, jiff::Timestamp) -> Vec<u8> = <baton_formats::sprint::NewSprint>::to_bytes;
    { trait Has: Clone + Default + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::sprint::NewSprint {} }
    let _: fn(String, Option<String>, Option<String>, Option<String>, Option<String>, Option<baton_formats::date::Time>, Option<baton_formats::date::Time>, Option<String>, Vec<String>, baton_formats::sprint::Velocity, Vec<baton_formats::sprint::Item>) -> baton_formats::sprint::Sprint = |id, title, status, plan, design_doc, created, last_session, checkpoint, notes, velocity, items| baton_formats::sprint::Sprint { id, title, status, plan, design_doc, created, last_session, checkpoint, notes, velocity, items };
    let _: fn(&[u8]) -> Result<baton_formats::sprint::Sprint, baton_formats::Diagnostic> = <baton_formats::sprint::Sprint>::read;
    let _: fn(&baton_formats::sprint::Sprint) -> usize = <baton_formats::sprint::Sprint>::done;
    let _: fn(&baton_formats::sprint::Sprint) -> baton_formats::sprint::State = <baton_formats::sprint::Sprint>::state;
    let _: fn(&baton_formats::sprint::Sprint) -> baton_formats::sprint::State = <baton_formats::sprint::Sprint>::state_of_items;
    let _: fn(&baton_formats::sprint::Sprint) -> Option<String> = <baton_formats::sprint::Sprint>::contradiction;
    { fn call(a: &baton_formats::sprint::Sprint) -> impl Iterator<Item = &baton_formats::sprint::Item> { <baton_formats::sprint::Sprint>::all_items(a) } }
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::sprint::Sprint {} }
    let _: fn(Option<f64>, Option<f64>, Option<f64>, Option<f64>, Option<f64>) -> baton_formats::sprint::Velocity = |target_loc_per_day, actual_loc_per_day, estimated_total_loc, actual_total_loc, estimated_days| baton_formats::sprint::Velocity { target_loc_per_day, actual_loc_per_day, estimated_total_loc, actual_total_loc, estimated_days };
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::sprint::Velocity {} }
    let _: fn(String, Option<String>, Option<String>, String, baton_formats::sprint::ItemState, Option<String>, Vec<String>, Vec<String>, Option<f64>, Option<f64>, Option<String>, Option<baton_formats::date::Time>, Option<baton_formats::date::Time>, Vec<String>, Vec<baton_formats::sprint::Item>, Vec<String>) -> baton_formats::sprint::Item = |id, name, description, title, state, as_written, criteria, dependencies, estimated_loc, actual_loc, estimated_time, started, completed, notes, tasks, place| baton_formats::sprint::Item { id, name, description, title, state, as_written, criteria, dependencies, estimated_loc, actual_loc, estimated_time, started, completed, notes, tasks, place };
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::sprint::Item {} }
    let _ = |it: baton_formats::sprint::ItemState| { use baton_formats::sprint::ItemState as E; let (E::Open | E::InProgress | E::Partial | E::Failed | E::Done | E::Unknown) = it; };
    { trait Has: Clone + Copy + Default + Eq + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::sprint::ItemState {} }
    let _ = |it: baton_formats::sprint::State| { use baton_formats::sprint::State as E; let (E::InProgress | E::Paused | E::NotStarted | E::Other | E::Completed) = it; };
    { trait Has: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::sprint::State {} }
};

const _: fn() = || { // baton_formats::stage_plan
    const _: &[&str] = baton_formats::stage_plan::CONTEXT_SECTION;
    const _: &[&str] = baton_formats::stage_plan::HANDOFF_SECTION;
    let _: fn(Option<String>, Option<baton_formats::status::Status>, Option<baton_formats::Located<baton_formats::id::Id>>, Option<baton_formats::Located<baton_formats::id::Id>>, Option<baton_formats::Located<baton_formats::id::Id>>, Option<baton_formats::Located<baton_formats::id::Id>>, Option<String>, Option<String>, Option<String>, Option<baton_formats::Located<baton_formats::date::When>>, Option<baton_formats::Located<baton_formats::date::When>>, Option<baton_formats::Located<u32>>, Vec<(baton_formats::id::Id, Option<baton_formats::id::Id>)>, Vec<baton_formats::Located<String>>, Option<baton_formats::id::Id>, Vec<String>, Option<String>, Vec<String>) -> baton_formats::stage_plan::StagePlan = |title, status, plan, stage, prev, closed_by, scope, addressee, time_box, opened_at, closed_at, context, inputs, outputs, carried_over, waived, waived_because, blockers| baton_formats::stage_plan::StagePlan { title, status, plan, stage, prev, closed_by, scope, addressee, time_box, opened_at, closed_at, context, inputs, outputs, carried_over, waived, waived_because, blockers };
    let _: fn(&baton_formats::markdown::Document) -> baton_formats::stage_plan::StagePlan = <baton_formats::stage_plan::StagePlan>::of;
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::stage_plan::StagePlan {} }
};

const _: fn() = || { // baton_formats::status
    let _: fn(String, String) -> baton_formats::status::Status = |word, note| baton_formats::status::Status { word, note };
    let _: fn(&str) -> Option<baton_formats::status::Status> = <baton_formats::status::Status>::parse;
    let _: fn(&baton_formats::status::Status) -> bool = <baton_formats::status::Status>::is_blocked;
    let _: fn(&baton_formats::status::Status) -> baton_formats::status::Phase = <baton_formats::status::Status>::phase;
    { trait Has: Clone + Eq + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::status::Status {} }
    let _ = |it: baton_formats::status::Phase| { use baton_formats::status::Phase as E; let (E::Planned | E::Open | E::Done | E::Superseded | E::Other) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::status::Phase {} }
};

const _: fn() = || { // baton_formats::step
    let _ = |it: baton_formats::step::Severity| { use baton_formats::step::Severity as E; let (E::Critical | E::High | E::Medium | E::Low | E::Info | E::Unknown) = it; };
    let _: fn(baton_formats::step::Severity) -> bool = <baton_formats::step::Severity>::is_blocking;
    { trait Has: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::step::Severity {} }
    let _: fn(u64, u64, u64, bool) -> baton_formats::step::Tests = |passed, failed, skipped, is_unclear| baton_formats::step::Tests { passed, failed, skipped, is_unclear };
    { trait Has: Clone + Copy + Default + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::step::Tests {} }
    let _: fn(&mut [baton_formats::markdown::Block]) = baton_formats::step::sort_findings;
    const _: &[&str] = baton_formats::step::APPROVAL;
    let _: fn(Option<baton_formats::date::Time>, Option<String>, Vec<baton_formats::Located<String>>, Option<baton_formats::status::Status>, baton_formats::step::Tally, Option<baton_formats::step::Approval>, Option<baton_formats::step::Tests>, Option<Vec<(baton_formats::step::Severity, u32)>>, String) -> baton_formats::step::Step = |generated, command, inputs, status, boxes, approval, tests, findings, essence| baton_formats::step::Step { generated, command, inputs, status, boxes, approval, tests, findings, essence };
    let _: fn(&baton_formats::markdown::Document) -> baton_formats::step::Step = <baton_formats::step::Step>::of;
    { trait Has: Clone + Default + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::step::Step {} }
    let _: fn(u32, u32) -> baton_formats::step::Tally = |done, total| baton_formats::step::Tally { done, total };
    { trait Has: Clone + Copy + Default + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::step::Tally {} }
    let _: fn(baton_formats::Located<bool>, Option<baton_formats::Located<bool>>) -> baton_formats::step::Approval = |ready, revise| baton_formats::step::Approval { ready, revise };
    let _: fn(&baton_formats::step::Approval) -> Option<bool> = <baton_formats::step::Approval>::verdict;
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::step::Approval {} }
    let _: fn(&str) -> (&str, u32) = baton_formats::step::version_of;
    { fn call(a: &str) -> impl Iterator<Item = &str> { baton_formats::step::paths_in(a) } }
};

const _: fn() = || { // baton_formats::text
    let _ = |it: &baton_formats::text::Text| { let _: &String = &it.content; };
    { fn call(a: &baton_formats::text::Text, b: &std::collections::BTreeMap<baton_formats::id::Id, baton_formats::id::Id>, c: impl Fn(&str) -> bool) -> Vec<u8> { <baton_formats::text::Text>::with_ids(a, b, c) } }
    let _: fn(&[u8]) -> Result<baton_formats::text::Text, baton_formats::Diagnostic> = <baton_formats::text::Text>::decode;
    let _: fn(&[u8]) -> String = <baton_formats::text::Text>::preview;
    { trait Has: Clone + From<&'static str> + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::text::Text {} }
};

const _: fn() = || { // baton_formats::verify
    let _: fn(&baton_formats::markdown::Document) -> Vec<baton_formats::verify::Verify> = baton_formats::verify::blocks;
    let _ = |it: baton_formats::verify::State| { use baton_formats::verify::State as E; let (E::Mismatch | E::Ok | E::Unchecked | E::Incomplete | E::Missing) = it; };
    { trait Has: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::verify::State {} }
    let _: fn(baton_formats::verify::State, String, u32, u32, std::ops::Range<usize>, Option<u64>, Vec<baton_formats::verify::Grouping>, Vec<baton_formats::verify::Sample>, Vec<String>, bool) -> baton_formats::verify::Verify = |state, headline, line, last_line, span, total, groupings, samples, notes, is_only_short| baton_formats::verify::Verify { state, headline, line, last_line, span, total, groupings, samples, notes, is_only_short };
    let _: fn(&baton_formats::verify::Verify) -> (baton_formats::verify::State, bool) = <baton_formats::verify::Verify>::rank;
    let _: fn(&baton_formats::verify::Verify) -> bool = <baton_formats::verify::Verify>::is_unfinished;
    let _: fn(&baton_formats::verify::Verify) -> Option<i64> = <baton_formats::verify::Verify>::gap;
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::verify::Verify {} }
    let _: fn(String, u32, Vec<baton_formats::verify::Bucket>, u64, Option<u64>, baton_formats::verify::Outcome) -> baton_formats::verify::Grouping = |label, line, buckets, sum, expected, outcome| baton_formats::verify::Grouping { label, line, buckets, sum, expected, outcome };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::verify::Grouping {} }
    let _ = |it: baton_formats::verify::Outcome| { use baton_formats::verify::Outcome as E; let (E::AddsUp | E::Off | E::Unclear) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::verify::Outcome {} }
    let _: fn(String, u64, Vec<baton_formats::verify::Bucket>) -> baton_formats::verify::Bucket = |name, count, parts| baton_formats::verify::Bucket { name, count, parts };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::verify::Bucket {} }
    let _: fn(String, String, u32, bool) -> baton_formats::verify::Sample = |id, note, line, is_exact| baton_formats::verify::Sample { id, note, line, is_exact };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + specta::Type + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_formats::verify::Sample {} }
};

const _: fn() = || { // baton_formats::version
    let _: fn(&[u8]) -> String = baton_formats::version::digest;
    let _: fn(&[u8]) -> String = baton_formats::version::of_file;
    { fn call(a: impl std::io::BufRead) -> std::io::Result<String> { baton_formats::version::of_stream(a) } }
    let _: fn(&[u8]) -> String = baton_formats::version::of_stage_plan;
};

const _: fn() = || { // baton_formats::words
    let _: fn(&str) -> String = baton_formats::words::key;
    let _: fn(&str) -> bool = baton_formats::words::is_placeholder;
    let _: fn(&str) -> bool = baton_formats::words::says_nothing;
    let _: fn(&str) -> String = baton_formats::words::one_line;
    let _: fn(&str) -> String = baton_formats::words::capitalised;
    let _: fn(&str) -> String = baton_formats::words::label;
    let _: fn(&str, usize) -> String = baton_formats::words::shortened;
    let _: fn(u64) -> String = baton_formats::words::number;
    let _: fn(usize, &str) -> String = baton_formats::words::count;
    let _: fn(&str, &str) -> Option<usize> = baton_formats::words::find_word;
    { fn call(a: &str) -> impl Iterator<Item = (std::ops::Range<usize>, &str, u32)> { baton_formats::words::line_references(a) } }
    let _: fn(&str, &str) -> String = baton_formats::words::slug;
    let _: fn(&str) -> String = baton_formats::words::fold;
    let _: fn(&str) -> String = baton_formats::words::visible;
    let _: fn(&[String]) -> String = baton_formats::words::command_line;
};

const _: fn() = || { // baton_store
    use baton_store::{change as _, git as _, index as _, named_files as _, presence as _, user as _, watch as _};
    let _ = |it: baton_store::Error| { use baton_store::Error as E; let (E::Io { .. } | E::Outside { .. } | E::Changed { .. } | E::Obstacle { .. } | E::StagedOtherwise { .. } | E::Busy | E::Nested | E::CommitRefused { .. } | E::Git { .. } | E::Remote { .. }) = it; };
    let _: fn(&'static str, String, std::io::Error) -> baton_store::Error = |verb, path, source| baton_store::Error::Io { verb, path, source };
    let _: fn(String) -> baton_store::Error = |path| baton_store::Error::Outside { path };
    let _: fn(String) -> baton_store::Error = |path| baton_store::Error::Changed { path };
    let _: fn(baton_store::Obstacle) -> baton_store::Error = baton_store::Error::Obstacle;
    let _: fn(String) -> baton_store::Error = |path| baton_store::Error::StagedOtherwise { path };
    let _: fn(String) -> baton_store::Error = |output| baton_store::Error::CommitRefused { output };
    let _: fn(String, String) -> baton_store::Error = |command, output| baton_store::Error::Git { command, output };
    let _: fn(baton_store::git::remote::Trouble, String) -> baton_store::Error = |trouble, output| baton_store::Error::Remote { trouble, output };
    let _: fn(&baton_store::Error) -> &'static str = <baton_store::Error>::code;
    let _: fn(&baton_store::Error) -> bool = <baton_store::Error>::is_conflict;
    let _: fn(&baton_store::Error) -> &'static str = <baton_store::Error>::hint;
    let _: fn(&baton_store::Error) -> Option<&str> = <baton_store::Error>::output;
    let _: fn(&baton_store::Error) -> Option<baton_store::git::remote::Trouble> = <baton_store::Error>::trouble;
    { trait Has: From<baton_store::Obstacle> + Send + Sync + Unpin + std::error::Error + std::fmt::Debug + std::fmt::Display {} impl Has for baton_store::Error {} }
    let _ = |it: baton_store::Obstacle| { use baton_store::Obstacle as E; let (E::NoGit | E::NoRepository | E::RepositoryRefused { .. } | E::NoIdentity | E::Unfinished { .. } | E::DetachedHead) = it; };
    let _: fn(String) -> baton_store::Obstacle = baton_store::Obstacle::RepositoryRefused;
    let _: fn(&'static str) -> baton_store::Obstacle = baton_store::Obstacle::Unfinished;
    { trait Has: From<baton_store::Obstacle> {} impl Has for baton_store::Error {} }
    { trait Has: Clone + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::Obstacle {} }
    { fn generic<T, E>() { let _: fn(baton_store::Result<T, E>) -> Result<T, E> = |it| it; } }
    let _: fn(&std::path::Path) -> baton_store::Result<baton_store::Folder> = <baton_store::Folder>::open;
    let _: fn(&std::path::Path) -> baton_store::Result<(baton_store::Folder, String)> = <baton_store::Folder>::around;
    let _: fn(&std::path::Path) -> baton_store::Result<baton_store::Folder> = <baton_store::Folder>::create;
    let _: fn(&baton_store::Folder) -> &std::path::Path = <baton_store::Folder>::root;
    let _: fn(&baton_store::Folder, &str, u64) -> baton_store::Result<Option<Vec<u8>>> = <baton_store::Folder>::read;
    { fn call<T>(a: &baton_store::Folder, b: &str, c: impl FnOnce(std::io::BufReader<std::fs::File>) -> std::io::Result<T>) -> baton_store::Result<T> { <baton_store::Folder>::stream(a, b, c) } }
    let _: fn(&baton_store::Folder, &str) -> Option<(u64, std::time::SystemTime)> = <baton_store::Folder>::size_and_time;
    let _: fn(&baton_store::Folder, &str) -> bool = <baton_store::Folder>::is_folder;
    let _: fn(&baton_store::Folder, &str) -> bool = <baton_store::Folder>::exists;
    let _: fn(&baton_store::Folder, &str) -> Vec<String> = <baton_store::Folder>::names_in;
    let _: fn(&baton_store::Folder, &str) -> baton_store::Result<String> = <baton_store::Folder>::real_path;
    let _: fn(&baton_store::Folder, &std::path::Path) -> Option<String> = <baton_store::Folder>::relative;
    let _: fn(&baton_store::Folder, &str) -> Option<String> = <baton_store::Folder>::link_target;
    { trait Has: Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::Folder {} }
    let _: fn(String) -> baton_store::Hash = baton_store::Hash;
    let _: fn(&[u8]) -> baton_store::Hash = <baton_store::Hash>::of;
    { trait Has: Clone + Eq + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::Hash {} }
    { fn call(a: impl AsRef<std::path::Path>) -> std::io::Result<std::path::PathBuf> { baton_store::canonical(a) } }
    let _: fn(&str, &str) -> Option<String> = baton_store::join;
    let _ = |it: &baton_store::Stamp| { let _: &u64 = &it.size; };
    let _: fn(&baton_store::Stamp) -> i64 = <baton_store::Stamp>::modified;
    { trait Has: Clone + Copy + Default + Eq + PartialEq + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + std::fmt::Debug + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::Stamp {} }
};

const _: fn() = || { // baton_store::change
    let _ = |it: &baton_store::change::Writer| { let _: &Option<String> = &it.rolled_back; };
    let _: fn(baton_store::git::Repo) -> baton_store::Result<baton_store::change::Writer> = <baton_store::change::Writer>::acquire;
    let _: fn(&baton_store::change::Writer, std::time::SystemTime) -> bool = <baton_store::change::Writer>::is_first_since;
    let _: fn(&baton_store::change::Writer, &baton_store::change::Change) -> baton_store::Result<baton_store::change::Applied> = <baton_store::change::Writer>::apply;
    { trait Has: Send + Sync + Unpin {} impl Has for baton_store::change::Writer {} }
    let _: fn(String, String, Vec<baton_store::change::Edit>) -> baton_store::change::Undoable = |operation, subject, edits| baton_store::change::Undoable { operation, subject, edits };
    { trait Has: Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::change::Undoable {} }
    let _: fn(&baton_store::git::Repo) -> Option<String> = baton_store::change::interrupted;
    let _: fn(&baton_store::git::Repo) -> bool = baton_store::change::is_under_way;
    let _: fn(&baton_store::git::Repo, Option<&str>) -> Option<baton_store::change::Undoable> = baton_store::change::last_undoable;
    let _: fn(String, Vec<String>, Option<String>, Vec<baton_store::change::Edit>, Vec<baton_store::change::Edit>, Vec<String>, Vec<String>, Option<String>) -> baton_store::change::Change = |subject, body, actor, edits, records, along_with, left_out, undoes| baton_store::change::Change { subject, body, actor, edits, records, along_with, left_out, undoes };
    let _: fn(&baton_store::change::Change, &baton_store::Folder) -> baton_store::Result<()> = <baton_store::change::Change>::write_records;
    let _: fn(&baton_store::change::Change, &baton_store::Folder) -> baton_store::Result<()> = <baton_store::change::Change>::write_edits;
    let _: fn(&baton_store::change::Change, &baton_store::git::Repo) -> baton_store::Result<Vec<String>> = <baton_store::change::Change>::files_to_commit;
    { trait Has: Clone + Default + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::change::Change {} }
    let _: fn(String, Option<Vec<u8>>, Option<Vec<u8>>, bool) -> baton_store::change::Edit = |path, before, after, is_link| baton_store::change::Edit { path, before, after, is_link };
    { fn call(a: impl Into<String>, b: Option<Vec<u8>>, c: Option<Vec<u8>>) -> baton_store::change::Edit { <baton_store::change::Edit>::new(a, b, c) } }
    let _: fn(&str, &str, Vec<u8>) -> [baton_store::change::Edit; 2] = <baton_store::change::Edit>::moving;
    { trait Has: Clone + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::change::Edit {} }
    let _: fn(Option<String>, Option<String>, Vec<String>, Vec<String>) -> baton_store::change::Applied = |operation, commit, committed, remarks| baton_store::change::Applied { operation, commit, committed, remarks };
    { trait Has: Clone + Default + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::change::Applied {} }
};

const _: fn() = || { // baton_store::git
    use baton_store::git::{claims as _, history as _, merge as _, remote as _};
    let _: fn(String, String, i64, String, Vec<(String, String)>) -> baton_store::git::PastCommit = |author, email, at, message, files| baton_store::git::PastCommit { author, email, at, message, files };
    { trait Has: Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::git::PastCommit {} }
    let _: fn(&std::path::Path, &[baton_store::git::PastCommit]) -> baton_store::Result<baton_store::Folder> = baton_store::git::create;
    let _: fn(&baton_store::Folder) -> baton_store::Result<()> = baton_store::git::init;
    let _: fn(baton_store::Folder, Option<String>) -> baton_store::git::Worktree = |folder, branch| baton_store::git::Worktree { folder, branch };
    { trait Has: Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::git::Worktree {} }
    let _ = |it: &baton_store::git::Repo| { let _: &baton_store::git::remote::Line = &it.line; };
    let _ = |it: &baton_store::git::Repo| { let _: &bool = &it.shares_claims; };
    let _: fn(&baton_store::git::Repo) -> Vec<baton_store::git::Worktree> = <baton_store::git::Repo>::other_worktrees;
    let _: fn(&baton_store::git::Repo, &str) -> Vec<String> = <baton_store::git::Repo>::names_on_other_branches;
    let _: fn(&baton_store::git::Repo, &[&str], u64) -> baton_store::Result<std::collections::HashMap<String, Vec<u8>>> = <baton_store::git::Repo>::blobs;
    let _: fn(&baton_store::git::Repo, &str, &str) -> baton_store::Result<baton_store::git::merge::Merge> = <baton_store::git::Repo>::plan_merge;
    let _: fn(&baton_store::git::Repo, &baton_store::git::merge::Merge, Vec<baton_store::git::merge::Settled>, &str) -> baton_store::Result<String> = <baton_store::git::Repo>::commit_merge;
    let _: fn(&baton_store::git::Repo, &str) -> baton_store::Result<Vec<String>> = <baton_store::git::Repo>::in_the_way;
    let _: fn(&baton_store::git::Repo, &str) -> baton_store::Result<()> = <baton_store::git::Repo>::fast_forward;
    let _: fn(&baton_store::git::Repo, &[&str]) -> std::collections::BTreeSet<String> = <baton_store::git::Repo>::ignored;
    let _: fn(&baton_store::git::Repo, &[&str]) -> std::collections::BTreeSet<String> = <baton_store::git::Repo>::not_checked_out;
    let _: fn(&baton_store::git::Repo, &[&str]) -> baton_store::Result<std::collections::BTreeSet<String>> = <baton_store::git::Repo>::uncommitted;
    let _: fn(&baton_store::git::Repo, &str) -> Option<String> = <baton_store::git::Repo>::in_project;
    let _: fn(&baton_store::git::Repo) -> Option<baton_store::git::remote::Remote> = <baton_store::git::Repo>::remote;
    let _: fn(&baton_store::git::Repo) -> baton_store::Result<baton_store::git::remote::Remote> = <baton_store::git::Repo>::require_remote;
    let _: fn(&baton_store::git::Repo, &str) -> baton_store::Result<()> = <baton_store::git::Repo>::connect;
    let _: fn(&baton_store::git::Repo, &baton_store::git::remote::Remote) -> baton_store::Result<Option<String>> = <baton_store::git::Repo>::fetch;
    let _: fn(&baton_store::git::Repo, &baton_store::git::remote::Remote, &str) -> baton_store::Result<()> = <baton_store::git::Repo>::push;
    let _: fn(&baton_store::git::Repo, &str) -> Option<String> = <baton_store::git::Repo>::commit_at;
    let _: fn(&baton_store::git::Repo, &str, &str) -> Option<String> = <baton_store::git::Repo>::merge_base;
    let _: fn(&baton_store::git::Repo, Option<&str>, Option<&str>) -> u32 = <baton_store::git::Repo>::count_beyond;
    let _: fn(&baton_store::git::Repo, Option<&str>, Option<&str>) -> Vec<String> = <baton_store::git::Repo>::foreign_beyond;
    let _: fn(&baton_store::git::Repo, Option<&str>, Option<&str>) -> Vec<String> = <baton_store::git::Repo>::subjects_beyond;
    let _: fn(&baton_store::git::Repo, &str, &str, &str) -> std::collections::BTreeSet<String> = <baton_store::git::Repo>::versions_between;
    let _: fn(&baton_store::git::Repo, &str) -> baton_store::Result<std::collections::BTreeMap<String, String>> = <baton_store::git::Repo>::files_at;
    let _: fn(&baton_store::git::Repo, &str, &str) -> bool = <baton_store::git::Repo>::leads_to;
    let _: fn(&baton_store::git::Repo, &str) -> Option<(String, i64)> = <baton_store::git::Repo>::commit_named;
    let _: fn(&baton_store::git::Repo, &str) -> Option<std::collections::BTreeSet<String>> = <baton_store::git::Repo>::commits_after;
    let _: fn(&baton_store::git::Repo, &str) -> baton_store::Result<Option<Vec<(String, String)>>> = <baton_store::git::Repo>::files_on_branch;
    let _: fn(&baton_store::git::Repo, &str) -> baton_store::Result<std::collections::BTreeSet<String>> = <baton_store::git::Repo>::files_below;
    let _: fn(&baton_store::git::Repo, Option<&str>) -> baton_store::Result<std::collections::BTreeSet<String>> = <baton_store::git::Repo>::changed_since;
    let _: fn(&baton_store::git::Repo, &str, &str) -> bool = <baton_store::git::Repo>::has_changed_since;
    let _: fn(&baton_store::Folder) -> baton_store::Result<baton_store::git::Repo, baton_store::Obstacle> = <baton_store::git::Repo>::discover;
    let _: fn(&baton_store::git::Repo) -> String = <baton_store::git::Repo>::location;
    let _: fn(&baton_store::git::Repo) -> &str = <baton_store::git::Repo>::prefix;
    let _: fn(&baton_store::git::Repo) -> std::path::PathBuf = <baton_store::git::Repo>::top;
    let _: fn(&baton_store::git::Repo) -> baton_store::git::Head = <baton_store::git::Repo>::head;
    let _: fn(&baton_store::git::Repo) -> Option<&'static str> = <baton_store::git::Repo>::unfinished;
    let _: fn(&baton_store::git::Repo) -> Option<baton_store::Obstacle> = <baton_store::git::Repo>::obstacle;
    let _: fn(&baton_store::git::Repo) -> Option<String> = <baton_store::git::Repo>::user_name;
    let _: fn(&baton_store::git::Repo) -> Option<(String, String)> = <baton_store::git::Repo>::author;
    let _: fn(&baton_store::git::Repo, &str, &str) -> baton_store::Result<()> = <baton_store::git::Repo>::set_identity;
    let _: fn(&baton_store::git::Repo) -> Vec<String> = <baton_store::git::Repo>::hooks;
    let _: fn(&baton_store::git::Repo, &str) -> String = <baton_store::git::Repo>::note;
    let _: fn(&baton_store::git::Repo, &str, &str) -> baton_store::Result<()> = <baton_store::git::Repo>::set_note;
    { trait Has: Clone + Send + Sync + Unpin + std::fmt::Debug {} impl Has for baton_store::git::Repo {} }
    let _: fn(Option<String>, Option<String>) -> baton_store::git::Head = |branch, commit| baton_store::git::Head { branch, commit };
    { trait Has: Clone + Default + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::git::Head {} }
    let _: fn(&baton_store::Folder) -> Option<baton_store::Obstacle> = baton_store::git::identity_obstacle;
};

const _: fn() = || { // baton_store::git::claims
    let _: fn(&baton_store::git::Repo) -> baton_store::Result<()> = baton_store::git::claims::catch_up;
    let _: fn(&baton_store::git::Repo) -> baton_store::Result<()> = baton_store::git::claims::exchange_if_ahead;
    let _: fn(&baton_store::git::Repo) -> bool = baton_store::git::claims::were_shared;
    let _: fn(String, Vec<(String, Option<Vec<u8>>)>) -> baton_store::git::claims::Swap = |subject, files| baton_store::git::claims::Swap { subject, files };
    { trait Has: Default + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::git::claims::Swap {} }
    let _: fn(&baton_store::git::Repo, &str) -> baton_store::Result<Vec<String>> = baton_store::git::claims::claimed;
    { fn call(a: &baton_store::git::Repo, b: &str, c: impl Fn(&[String]) -> String) -> baton_store::Result<String> { baton_store::git::claims::claim(a, b, c) } }
    let _: fn(&baton_store::git::Repo, &str, &str) -> baton_store::Result<bool> = baton_store::git::claims::claim_exactly;
    let _: fn(&baton_store::git::Repo, &str, &str) -> baton_store::Result<()> = baton_store::git::claims::release;
    { fn call<T, E>(a: &baton_store::git::Repo, b: impl FnMut(Option<&str>) -> baton_store::Result<(baton_store::git::claims::Swap, T), E>) -> baton_store::Result<T, E> where E: From<baton_store::Error> { baton_store::git::claims::swap(a, b) } }
    let _: fn(&baton_store::git::Repo) -> Option<String> = baton_store::git::claims::tip;
    let _: fn(&baton_store::git::Repo, Option<&str>, &str) -> baton_store::Result<std::collections::BTreeMap<String, String>> = baton_store::git::claims::files;
    let _: fn(&baton_store::git::Repo) -> bool = baton_store::git::claims::is_lost;
    let _: fn(&baton_store::git::Repo) -> baton_store::Result<bool> = baton_store::git::claims::recover;
};

const _: fn() = || { // baton_store::git::history
    let _ = |it: &baton_store::git::history::History| { let _: &Option<String> = &it.head; };
    let _ = |it: &baton_store::git::history::History| { let _: &Vec<std::sync::Arc<baton_store::git::history::Commit>> = &it.commits; };
    let _ = |it: &baton_store::git::history::History| { let _: &bool = &it.is_shallow; };
    let _: fn(&baton_store::git::Repo, &[&str], Option<&std::path::Path>, Option<&baton_store::git::history::History>) -> baton_store::Result<baton_store::git::history::History> = <baton_store::git::history::History>::load;
    { fn generic<'this>() { let _: fn(&'this baton_store::git::history::History, &str) -> Vec<baton_store::git::history::Revision<'this>> = <baton_store::git::history::History>::of; } }
    { fn call(a: &mut baton_store::git::history::History, b: impl Fn(&baton_store::git::history::Commit) -> bool) { <baton_store::git::history::History>::forget_lives_ended_by(a, b) } }
    { fn call<'this>(a: &'this baton_store::git::history::History, b: &str) -> impl Iterator<Item = &'this str> { <baton_store::git::history::History>::paths_in(a, b) } }
    { trait Has: Default + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::git::history::History {} }
    let _: fn(String, i64, String, String, Vec<baton_store::git::history::FileChange>, u32) -> baton_store::git::history::Commit = |id, at, author, subject, files, other_files| baton_store::git::history::Commit { id, at, author, subject, files, other_files };
    { trait Has: Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::git::history::Commit {} }
    let _: fn(String, Option<String>, Option<String>) -> baton_store::git::history::FileChange = |path, before, after| baton_store::git::history::FileChange { path, before, after };
    { trait Has: Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::git::history::FileChange {} }
    { fn generic<'a>() { let _: fn(usize, &'a baton_store::git::history::Commit, &'a baton_store::git::history::FileChange) -> baton_store::git::history::Revision<'a> = |position, commit, file| baton_store::git::history::Revision { position, commit, file }; } }
    { trait Has<'a>: Clone + Copy + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl<'a> Has<'a> for baton_store::git::history::Revision<'a> {} }
};

const _: fn() = || { // baton_store::git::merge
    let _ = |it: &baton_store::git::merge::Merge| { let _: &Vec<baton_store::git::merge::Clash> = &it.clashes; };
    { trait Has: Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::git::merge::Merge {} }
    let _: fn(String, String, Option<baton_store::git::merge::Version>, Option<baton_store::git::merge::Version>, Option<baton_store::git::merge::Version>) -> baton_store::git::merge::Clash = |path, parked_at, base, ours, theirs| baton_store::git::merge::Clash { path, parked_at, base, ours, theirs };
    { trait Has: Clone + Default + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::git::merge::Clash {} }
    let _ = |it: &baton_store::git::merge::Version| { let _: &String = &it.blob; };
    { trait Has: Clone + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::git::merge::Version {} }
    let _ = |it: baton_store::git::merge::Settled| { use baton_store::git::merge::Settled as E; let (E::As { .. } | E::Bytes { .. }) = it; };
    let _: fn(Option<baton_store::git::merge::Version>) -> baton_store::git::merge::Settled = baton_store::git::merge::Settled::As;
    let _: fn(Vec<u8>) -> baton_store::git::merge::Settled = baton_store::git::merge::Settled::Bytes;
    { trait Has: Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::git::merge::Settled {} }
};

const _: fn() = || { // baton_store::git::remote
    use baton_store::git::remote::{askpass as _};
    { #[derive(Debug)] struct Own; impl baton_store::git::remote::Attendant for Own {  } }
    { #[derive(Debug)] struct Own; impl baton_store::git::remote::Attendant for Own { fn askpass(self: &Self) -> Option<std::path::PathBuf> { loop {} } fn answer(self: &Self, _prompt: &str, _may_ask: bool) -> Option<String> { loop {} } fn forget_answers(self: &Self) { loop {} } fn progress(self: &Self, _line: &str) { loop {} } fn take_cancel(self: &Self) -> bool { loop {} } } }
    { trait Has<T>: Send + Sync + std::fmt::Debug where T: baton_store::git::remote::Attendant {} impl<T> Has<T> for T where T: baton_store::git::remote::Attendant {} }
    let _: fn(bool, Option<std::sync::Arc<dyn baton_store::git::remote::Attendant>>, bool) -> baton_store::git::remote::Line = |has_terminal, attendant, is_unattended| baton_store::git::remote::Line { has_terminal, attendant, is_unattended };
    { fn generic<'a>() { let _: fn(&'a baton_store::git::remote::Line, &'a str, usize) -> _ /* private */ = <baton_store::git::remote::Line>::meter; } }
    { trait Has: Clone + Default + Send + Sync + Unpin + std::fmt::Debug {} impl Has for baton_store::git::remote::Line {} }
    let _ = |it: baton_store::git::remote::Trouble| { use baton_store::git::remote::Trouble as E; let (E::NoRemote | E::Offline | E::Unconfirmed | E::SignIn | E::UnknownHost | E::NotFound | E::Refused | E::ClaimsRefused | E::Stopped | E::Overtaken | E::Cancelled) = it; };
    { trait Has: Clone + Copy + Eq + PartialEq + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::git::remote::Trouble {} }
    let _: fn(String, String, String) -> baton_store::git::remote::Remote = |name, address, branch| baton_store::git::remote::Remote { name, address, branch };
    let _: fn(&baton_store::git::remote::Remote) -> String = <baton_store::git::remote::Remote>::tracking_ref;
    { trait Has: Clone + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::git::remote::Remote {} }
    let _: fn(&str, &std::path::Path, &baton_store::git::remote::Line) -> baton_store::Result<baton_store::Folder> = baton_store::git::remote::clone;
    let _: fn(&str) -> String = baton_store::git::remote::without_secret;
};

const _: fn() = || { // baton_store::git::remote::askpass
    let _: fn() -> Option<std::process::ExitCode> = baton_store::git::remote::askpass::relay;
};

const _: fn() = || { // baton_store::index
    use baton_store::index::{text as _};
    { #[derive(serde::Serialize, serde::Deserialize)] struct Own; impl baton_store::index::Facts for Own { const VERSION: &'static str = unimplemented!(); const LARGEST_FILE: u64 = unimplemented!(); fn needs_content(path: &str) -> bool { loop {} } fn of(path: &str, link: Option<&str>, content: baton_store::index::Content<'_>) -> Self { loop {} } } }
    { trait Has<T>: serde::Serialize + serde::de::DeserializeOwned + Send + Sync where T: baton_store::index::Facts {} impl<T> Has<T> for T where T: baton_store::index::Facts {} }
    { fn generic<'a>() { let _ = |it: baton_store::index::Content<'a>| { use baton_store::index::Content as E; let (E::Bytes { .. } | E::NotNeeded | E::TooLarge | E::Unreadable { .. }) = it; }; } }
    { fn generic<'a>() { let _: fn(&'a [u8]) -> baton_store::index::Content<'a> = baton_store::index::Content::Bytes; } }
    { fn generic<'a>() { let _: fn(&'a baton_store::Error) -> baton_store::index::Content<'a> = baton_store::index::Content::Unreadable; } }
    { trait Has<'a>: Send + Sync + Unpin {} impl<'a> Has<'a> for baton_store::index::Content<'a> {} }
    { fn generic<F>() { let _ = |it: &baton_store::index::Entry<F>| { let _: &baton_store::Stamp = &it.stamp; }; } }
    { fn generic<F>() { let _ = |it: &baton_store::index::Entry<F>| { let _: &baton_store::Hash = &it.version; }; } }
    { fn generic<F>() { let _ = |it: &baton_store::index::Entry<F>| { let _: &bool = &it.is_link; }; } }
    { fn generic<F>() { let _ = |it: &baton_store::index::Entry<F>| { let _: &std::sync::Arc<F> = &it.facts; }; } }
    { fn generic<F>() { let _: fn(&baton_store::index::Entry<F>, &[u8]) -> bool = <baton_store::index::Entry<F>>::is_version_of; } }
    { trait Has<F>: Unpin {} impl<F> Has<F> for baton_store::index::Entry<F> {} }
    { trait Has<F>: Send + Sync where F: Sync + Send {} impl<F> Has<F> for baton_store::index::Entry<F> where F: Sync + Send {} }
    { trait Has<F>: serde::Serialize where F: serde::Serialize {} impl<F> Has<F> for baton_store::index::Entry<F> where F: serde::Serialize {} }
    { trait Has<F>: std::fmt::Debug where F: std::fmt::Debug {} impl<F> Has<F> for baton_store::index::Entry<F> where F: std::fmt::Debug {} }
    { trait Has<F>: std::panic::RefUnwindSafe + std::panic::UnwindSafe where F: std::panic::RefUnwindSafe {} impl<F> Has<F> for baton_store::index::Entry<F> where F: std::panic::RefUnwindSafe {} }
    { trait Has<'de, F>: serde::Deserialize<'de> where F: serde::Deserialize<'de> {} impl<'de, F> Has<'de, F> for baton_store::index::Entry<F> where F: serde::Deserialize<'de> {} }
    { fn call<F>(a: baton_store::Folder, b: Option<&std::path::Path>, c: &([impl AsRef<str> + Sync])) -> baton_store::index::Index<F> where F: baton_store::index::Facts { <baton_store::index::Index<F>>::open_fresh(a, b, c) } }
    { fn generic<F>() where F: baton_store::index::Facts { let _: fn(baton_store::Folder, Option<&std::path::Path>) -> baton_store::index::Index<F> = <baton_store::index::Index<F>>::open; } }
    { fn generic<F>() where F: baton_store::index::Facts { let _: fn(&baton_store::index::Index<F>) -> &std::collections::BTreeMap<String, std::sync::Arc<baton_store::index::Entry<F>>> = <baton_store::index::Index<F>>::entries; } }
    { fn call<F>(a: &mut baton_store::index::Index<F>, b: &([impl AsRef<str> + Sync])) -> Vec<String> where F: baton_store::index::Facts { <baton_store::index::Index<F>>::refresh(a, b) } }
    { fn call<F>(a: &mut baton_store::index::Index<F>, b: &([impl AsRef<str> + Sync])) -> Vec<String> where F: baton_store::index::Facts { <baton_store::index::Index<F>>::refresh_all(a, b) } }
    { trait Has<F>: Unpin {} impl<F> Has<F> for baton_store::index::Index<F> {} }
    { trait Has<F>: Send + Sync where F: Sync + Send {} impl<F> Has<F> for baton_store::index::Index<F> where F: Sync + Send {} }
};

const _: fn() = || { // baton_store::index::text
    { fn call<'a>(a: Option<&std::path::Path>, b: &baton_store::Folder, c: (&[(&'a str, &str)], &str), d: &[&str], e: &baton_store::git::remote::Line, f: impl Fn(&str) -> String + Sync) -> Vec<&'a str> { baton_store::index::text::search(a, b, c, d, e, f) } }
};

const _: fn() = || { // baton_store::named_files
    let _ = |it: baton_store::named_files::Existing| { use baton_store::named_files::Existing as E; let (E::Keep | E::Replace) = it; };
    { trait Has: Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::named_files::Existing {} }
    let _: fn(&std::path::Path, &[u8], baton_store::named_files::Existing) -> baton_store::Result<()> = baton_store::named_files::write_secret;
    let _: fn(&std::path::Path, u64) -> baton_store::Result<Vec<u8>> = baton_store::named_files::read_named;
    let _: fn(&std::path::Path, &[u8]) -> baton_store::Result<()> = baton_store::named_files::write_named;
};

const _: fn() = || { // baton_store::presence
    let _: fn(&baton_store::git::Repo, &str) -> baton_store::Result<baton_store::presence::Presence> = <baton_store::presence::Presence>::announce;
    let _: fn(&mut baton_store::presence::Presence, u32) = <baton_store::presence::Presence>::note_child;
    { trait Has: Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::presence::Presence {} }
    let _: fn(&baton_store::git::Repo) -> Vec<String> = baton_store::presence::present;
    let _: fn(&baton_store::git::Repo, &str) -> Option<u32> = baton_store::presence::orphan;
    let _: fn(&baton_store::git::Repo, &str) = baton_store::presence::forget;
};

const _: fn() = || { // baton_store::user
    let _: fn(Option<std::path::PathBuf>, Option<std::path::PathBuf>, Option<std::path::PathBuf>, Option<std::path::PathBuf>) -> baton_store::user::Folders = |cache, config, data, home| baton_store::user::Folders { cache, config, data, home };
    let _: fn() -> baton_store::user::Folders = <baton_store::user::Folders>::from_environment;
    let _: fn(&baton_store::user::Folders, &str) -> baton_store::Result<Option<Vec<u8>>> = <baton_store::user::Folders>::read;
    let _: fn(&baton_store::user::Folders, &str, &[u8]) -> baton_store::Result<()> = <baton_store::user::Folders>::write;
    let _: fn(&baton_store::user::Folders, &str) -> baton_store::Result<std::path::PathBuf> = <baton_store::user::Folders>::in_config;
    { trait Has: Clone + Default + Send + Sync + Unpin + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::user::Folders {} }
    let _ = |it: &baton_store::user::Settings| { let _: &Vec<std::path::PathBuf> = &it.recent_projects; };
    let _ = |it: &baton_store::user::Settings| { let _: &Vec<std::path::PathBuf> = &it.trusted_projects; };
    let _ = |it: &baton_store::user::Settings| { let _: &Vec<std::path::PathBuf> = &it.syncing_projects; };
    let _ = |it: &baton_store::user::Settings| { let _: &Vec<std::path::PathBuf> = &it.sending_any_commit; };
    let _ = |it: &baton_store::user::Settings| { let _: &Vec<std::path::PathBuf> = &it.told_of_any_commit; };
    let _ = |it: &baton_store::user::Settings| { let _: &std::collections::BTreeMap<String, (String, String)> = &it.last_looked; };
    let _ = |it: &baton_store::user::Settings| { let _: &std::collections::BTreeMap<String, (String, String)> = &it.last_exported; };
    let _ = |it: &baton_store::user::Settings| { let _: &String = &it.theme; };
    let _ = |it: &baton_store::user::Settings| { let _: &bool = &it.is_quiet; };
    let _: fn(&baton_store::user::Folders) -> baton_store::user::Settings = <baton_store::user::Settings>::load;
    { fn call(a: &baton_store::user::Folders, b: impl FnOnce(&mut baton_store::user::Settings)) -> baton_store::Result<()> { <baton_store::user::Settings>::update(a, b) } }
    { trait Has: Default + Send + Sync + Unpin + for<'de> serde::Deserialize<'de> + serde::Serialize + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::user::Settings {} }
    let _: fn(&str) -> bool = baton_store::user::is_installed;
};

const _: fn() = || { // baton_store::watch
    { trait Has: Drop + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {} impl Has for baton_store::watch::Watch {} }
    { fn call(a: baton_store::Folder, b: impl Fn() -> Vec<String> + Send + 'static, c: impl Fn(&[String]) + Send + 'static) -> baton_store::watch::Watch { baton_store::watch::watch(a, b, c) } }
};
