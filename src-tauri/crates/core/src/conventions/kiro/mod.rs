//! Kiro's specs, and cc-sdd's: a folder for each, with requirements, a design and a list of tasks.

mod approvals;
mod convention;
mod spec;

pub(crate) use convention::Kiro;
