//! An open project: its files as they are indexed, its history, and the one way to change it.

pub mod content;
pub mod excerpts;
pub mod file;
pub mod following;
pub mod history;
pub mod layout;
pub mod lineage;
pub mod links;
mod new_names;
mod other_tools;
pub mod pictures;
pub mod places;
pub mod project;
pub mod reader;
pub mod saving;
mod selections;
mod shared_answers;
pub mod snapshot;
pub mod text_search;
pub mod visit;
