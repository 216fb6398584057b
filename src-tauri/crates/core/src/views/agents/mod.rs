//! Coding agents: setting them up, holding them to the policy, and running them.

mod command;
mod ending;
mod gate;
mod hooks;
mod installed;
pub mod runs;
mod screening;
mod setup;

pub use baton_formats::agents::Agent;
pub use command::{put_on_path, take_off_path};
pub use hooks::{Hook, after_tool, before_stop, before_tool};
pub use installed::{AgentStanding, AgentStandings, standings};
pub use setup::{set_up, set_up_for};
