//! Backlog.md: a Markdown file for each task, with its status in the front matter.

mod convention;
mod criteria;
mod findings;
mod items;
mod layout;
mod moves;
mod settings;
mod task;

pub(crate) use convention::BacklogMd;
