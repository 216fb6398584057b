//! What people see and do, across all conventions. Nothing here names one.

pub mod access;
pub mod agents;
pub mod attention;
pub mod audit;
pub mod board;
pub mod cards;
pub mod check;
pub mod code;
pub mod commit_prefix;
pub mod documents;
pub mod export;
pub mod fixes;
pub mod handoff;
pub mod items;
pub mod needs;
pub mod overview;
pub mod questions;
pub mod queue;
pub mod search;
pub mod settings;
pub mod specs;
pub mod sync;
pub mod timeline;
pub mod undo;
pub mod waiting;
pub mod welcome;
