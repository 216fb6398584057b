//! Task Master: one JSON file that holds every task, in lists called tags.

mod convention;
mod dependencies;
mod items;
mod moves;
mod spec;
mod tasks;
mod text;

pub(crate) use convention::TaskMaster;
