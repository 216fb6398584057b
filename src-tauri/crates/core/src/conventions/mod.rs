//! One folder for each convention. None imports another.

pub mod backlog_md;
pub mod memory;
pub mod messages;
pub mod spec_kit;
pub mod sprints;
pub mod stage_pass;
pub mod steps;
pub mod task_master;
