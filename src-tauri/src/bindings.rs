//! The commands and events that the page can use, from which its TypeScript is generated.

use tauri_specta::{Builder, ErrorHandlingMode, collect_commands, collect_events};

use crate::attendant::{GitAsks, GitProgress};
use crate::commands::{
    access, actions, agents, approvals, approvers, artifacts, audit, blockers, board, desktop,
    documents, export, inbox, leases, memory, mentions, overview, plans, policy, project, reviews,
    rules, search, settings, setup, sprints, stage_plans, steps, sync, tasks, timeline, welcome,
};
use crate::menu::MenuChoice;
use crate::session::ProjectChanged;
use crate::window::FolderDropped;

pub fn builder() -> Builder<tauri::Wry> {
    Builder::new()
        .error_handling(ErrorHandlingMode::Throw)
        // Counts have at most 15 digits, which a JavaScript number holds exactly.
        .dangerously_cast_bigints_to_number()
        .disable_serde_phases()
        .typ::<baton_core::Error>()
        .constant("lookedFor", baton_core::LOOKED_FOR)
        .events(collect_events![ProjectChanged, GitProgress, GitAsks, MenuChoice, FolderDropped])
        .commands(collect_commands![
            access::access,
            access::grant,
            actions::action,
            actions::reconcile,
            agents::preview_agent_setup,
            agents::set_up_agents,
            approvals::queue,
            approvals::proposal_count,
            approvals::proposals,
            approvals::proposal,
            approvals::decide,
            approvers::roster,
            approvers::ask_to_join,
            approvers::start_over,
            approvers::let_in,
            approvers::remove_approver,
            approvers::trust_first_approver,
            artifacts::artifact_tree,
            artifacts::artifact_rows,
            artifacts::new_artifact,
            audit::accept,
            audit::trail_count,
            audit::trails,
            audit::trail,
            blockers::blockers,
            blockers::raise,
            blockers::answer,
            board::lanes,
            board::cards,
            board::facets,
            desktop::new_window,
            desktop::reveal,
            desktop::reveal_log,
            desktop::log_fault,
            desktop::open_in_browser,
            documents::document,
            documents::source,
            documents::image,
            documents::table_rows,
            documents::revisions,
            documents::revision,
            documents::compare_files,
            documents::excerpt,
            export::export_preview,
            export::period_starts,
            export::attachable,
            export::save_export,
            export::copy_export,
            inbox::mailboxes,
            inbox::message_count,
            inbox::messages,
            inbox::thread,
            inbox::mark_messages,
            inbox::send_message,
            leases::leases,
            leases::take_over,
            leases::release,
            memory::session_load,
            memory::current_task,
            memory::set_current_task,
            memory::finish_current_task,
            memory::context,
            memory::decide_in_context,
            memory::set_focus,
            memory::decisions,
            memory::add_decision,
            memory::retire_decision,
            memory::prune_decisions,
            memory::daily_notes,
            memory::add_note,
            memory::add_improvement,
            memory::passages,
            memory::promote,
            memory::prune,
            mentions::resolve,
            mentions::backlinks,
            overview::summary,
            overview::overview,
            overview::outline,
            plans::plans,
            plans::compare_plans,
            plans::plan_draft,
            plans::preview_plan,
            plans::freeze_plan,
            policy::policy,
            policy::set_policy,
            project::choose_folder,
            project::open_sample,
            project::leave_project,
            project::refresh,
            project::undo,
            reviews::draw,
            reviews::judge,
            reviews::comment,
            reviews::mark_met,
            rules::check,
            rules::fix,
            search::search,
            settings::preferences,
            settings::set_preferences,
            settings::identity,
            settings::change_passphrase,
            setup::init,
            setup::commit_existing,
            sprints::sprints,
            sprints::sprint,
            sprints::mark_milestone,
            sprints::advance_sprint,
            sprints::new_sprint,
            sprints::hand_sprint,
            stage_plans::stage_plan,
            stage_plans::start,
            stage_plans::preview_close,
            stage_plans::close,
            stage_plans::successors,
            stage_plans::supersede,
            stage_plans::new_stage_plan,
            stage_plans::send_back,
            stage_plans::sign_off,
            stage_plans::assign,
            steps::workflow,
            steps::gates,
            steps::tick,
            steps::decide_step,
            sync::sync_status,
            sync::sync,
            sync::connect,
            sync::set_coordination,
            sync::set_automatic_sync,
            sync::clone_folder,
            sync::clone_project,
            sync::cancel_git,
            sync::answer_git,
            tasks::tasks,
            tasks::open_task,
            tasks::end_task,
            timeline::event_count,
            timeline::timeline,
            timeline::news,
            timeline::mark_seen,
            welcome::recent_projects,
            welcome::glance,
            welcome::open_folder,
            welcome::forget_project,
        ])
}

#[cfg(test)]
mod tests {
    use std::fs;

    #[test]
    fn the_bindings_are_current() {
        let committed = concat!(env!("CARGO_MANIFEST_DIR"), "/ui/src/backend/bindings.ts");
        let fresh = tempfile::NamedTempFile::new().unwrap();
        super::builder().export(specta_typescript::Typescript::default(), fresh.path()).unwrap();
        // The generator's event helper says `any` where it knows the type.
        let fresh = fs::read_to_string(fresh.path())
            .unwrap()
            .replace("payload: any", "payload: TListen")
            .replace("Event<any>", "Event<TListen>");
        if std::env::var_os("UPDATE_BINDINGS").is_some() {
            fs::write(committed, &fresh).unwrap();
        }
        assert!(
            fs::read_to_string(committed).unwrap() == fresh,
            "The bindings are stale. Run scripts/bindings."
        );
    }
}
