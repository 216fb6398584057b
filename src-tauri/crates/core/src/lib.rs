//! Baton's features. Each is a module of plain functions over a [`Project`], which the command
//! line and the window call and do nothing but encode.
//!
//! Inside, the code is in layers, and each imports only those that are declared before it. The
//! public modules are grouped by feature, and are all re-exports.

mod base;

mod model;

mod workspace;

mod ledger;

mod report;

mod contract;

mod conventions;

mod registry;

mod views;

mod released;

pub mod sample;

pub use base::cancellation::cancellable;
pub use base::environment::{Environment, clock_time};
pub use base::error::{Error, ErrorKind, Result};
pub use base::page::Page;
pub use base::visitor::{Browser, Visitor};
pub use baton_formats as formats;
pub use baton_store::canonical;
pub use baton_store::user::Folders;
pub use baton_store::watch::Watch;
pub use conventions::stage_pass::{artifacts, mentions, plans};
pub use conventions::{memory, steps};
pub use ledger::records::short;
pub use ledger::transaction::Recorded;
pub use ledger::{actions, leases, observations, policy, tasks};
pub use model::role::Role;
pub use released::joined::{LOOKED_FOR, MEMORY_FILES};
pub use views::{
    access, agents, attention, audit, commit_prefix, notify, search, settings, sharing, standing,
    sync, undo, unsent, welcome,
};
pub use workspace::following::Changed;
pub use workspace::project::{Effort, Project};
pub use workspace::saving::{Mode, Saved, SavedFile, Written};

pub mod approvals {
    pub use crate::ledger::approvals::*;
    pub use crate::model::request::{Request, RequestKind};
    pub use crate::views::queue::queue;
    pub use crate::views::waiting::for_approval as wait;
}

pub mod approvers {
    pub use crate::ledger::approvers::*;
    pub use crate::ledger::keys::{Signer, read_public_key, risks_to_key};
    pub use crate::ledger::trust::{Person, Standing};
}

pub mod blockers {
    pub use crate::ledger::questions::{Blocker, NewBlocker, list, text_of};
    pub use crate::views::questions::*;
}

pub mod board {
    pub use crate::model::column::*;
    pub use crate::released::board::*;
}

pub mod branches {
    pub use crate::ledger::elsewhere::{holding, location_of, watch, with_code, with_newest};
    pub use crate::model::location::Location;
    pub use crate::views::merging::*;
}

pub mod chart {
    pub use crate::model::chart::{Chart, SIDE};
}

pub mod check {
    pub use crate::model::problem::Problem;
    pub use crate::views::check::*;
}

pub mod code {
    pub use crate::ledger::code_commits::Tie;
    pub use crate::ledger::threads::{Remark, Thread};
    pub use crate::views::code::*;
}

pub mod documents {
    pub use crate::released::documents::*;
    pub use crate::views::documents::*;
    pub use crate::workspace::excerpts::*;
}

pub mod editing {
    pub use crate::model::text::EditableText;
    pub use crate::views::editing::*;
    pub use crate::workspace::pictures::keep as keep_picture;
}

pub mod evidence {
    pub use crate::conventions::stage_pass::facts::Verdict;
    pub use crate::conventions::stage_pass::flow::FlowStep;
    pub use crate::conventions::stage_pass::results::{
        badge, recounts, step_of as flow_into, steps as flow,
    };
    pub use crate::model::evidence::*;
    pub use crate::released::evidence::*;
}

pub mod export {
    pub use crate::report::choices::*;
    pub use crate::report::model::*;
    pub use crate::report::outline::{LineLook, ReportCell, ReportLine, ReportSection};
    pub use crate::report::period::Start;
    pub use crate::report::text::in_words;
    pub use crate::views::export::*;
}

pub mod fixes {
    pub use crate::base::finding::Fix;
    pub use crate::views::fixes::*;
}

pub mod inbox {
    pub use crate::conventions::messages::*;
}

pub mod items {
    pub use crate::model::about::*;
    pub use crate::model::check::*;
    pub use crate::model::goal::Group;
    pub use crate::model::item::*;
    pub use crate::model::requirement::SpecDelta;
    pub use crate::views::board::*;
    pub use crate::views::cards::*;
    pub use crate::views::items::*;
}

pub mod overview {
    pub use crate::conventions::stage_pass::progress::*;
    pub use crate::model::chart::Progress;
    pub use crate::model::goal::Goal;
    pub use crate::model::pace::*;
    pub use crate::model::request::Notice;
    pub use crate::released::overview::*;
    pub use crate::views::needs::ProjectNeed;
    pub use crate::views::overview::*;
}

pub mod reviews {
    pub use crate::conventions::stage_pass::reviews::*;
    pub use crate::conventions::stage_pass::verdicts::{Judgement, SpotChecks};
    pub use crate::ledger::comments::*;
    pub use crate::model::goal::Met;
}

pub mod rules {
    pub use baton_formats::config::Level;

    pub use crate::base::finding::{Finding, Rule};
    pub use crate::conventions::stage_pass::rules::Report;
    pub use crate::released::rules::check;
}

pub mod setup {
    pub use crate::conventions::stage_pass::setup::{NewProject, Storage, init};
    pub use crate::released::joined::init_at;
    pub use crate::views::access::commit_existing;
}

pub mod specs {
    pub use crate::views::specs::*;
}

pub mod sprints {
    pub use crate::conventions::sprints::*;
    pub use crate::released::joined::{create_sprint as create, hand_sprint as hand};
    pub use crate::workspace::links::Named;
}

pub mod stage_plans {
    pub use crate::conventions::stage_pass::sign_off::sign_off;
    pub use crate::conventions::stage_pass::stage_plans::*;
    pub use crate::model::check::Outcome;
    pub use crate::released::stage_plans::*;
}

pub mod tests {
    pub use crate::ledger::test_results::{DeclaredTest, TestRun, TestState, list};
    pub use crate::ledger::test_runs::*;
}

pub mod timeline {
    pub use crate::model::event::EventKind;
    pub use crate::views::timeline::*;
}
