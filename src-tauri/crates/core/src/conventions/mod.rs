//! One folder for each convention. None imports another.

pub mod backlog_md;
pub mod beads;
pub mod gsd;
pub mod kiro;
pub mod memory;
pub mod messages;
pub mod openspec;
pub mod spec_kit;
pub mod sprints;
pub mod stage_pass;
pub mod steps;
pub mod task_master;
