//! The stage-pass method: frozen plan versions, one stage-plan for each handoff, and artifacts
//! that end in a verify block.

pub mod artifacts;
pub mod assembly;
mod changes;
mod convention;
pub mod evidence;
mod export;
pub mod facts;
mod fixes;
pub mod flow;
mod frozen;
mod handoff;
pub mod items;
pub mod layout;
pub mod lookup;
pub mod mentions;
mod numbers;
pub mod plans;
pub mod progress;
mod protection;
mod reader;
mod reconciling;
pub mod recount;
mod renumberings;
pub mod results;
pub mod reviews;
mod rows;
pub mod rules;
pub mod setup;
pub mod sign_off;
pub mod stage_plans;
mod strays;
mod time_box;
pub mod verdicts;
mod versions;
pub mod work;

pub(crate) use reader::StagePass;
mod units;
