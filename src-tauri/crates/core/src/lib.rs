//! Baton's features. Each is a module of plain functions over a [`Project`], which the command
//! line and the window call and do nothing but encode.

pub mod access;
pub mod artifacts;
pub mod blockers;
pub mod board;
pub mod documents;
mod environment;
mod error;
pub mod evidence;
mod facts;
pub mod fixes;
mod handoff;
mod history;
mod layout;
pub mod mentions;
mod numbers;
pub mod overview;
pub mod plans;
mod project;
pub mod reviews;
pub mod rules;
pub mod sample;
mod saving;
pub mod search;
pub mod setup;
mod snapshot;
pub mod stage_plans;
pub mod timeline;
pub mod undo;
mod waiting;
pub mod welcome;

pub use baton_formats as formats;
pub use baton_store::user::Folders;
pub use baton_store::watch::Watch;
pub use environment::Environment;
pub use error::{Error, ErrorKind, Result};
pub use layout::{LOOKED_FOR, Role};
pub use project::Project;
pub use saving::{Mode, Saved, SavedFile, Written};
