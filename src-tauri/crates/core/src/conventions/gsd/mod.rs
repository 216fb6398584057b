//! GSD: a roadmap of phases, each with its plans, their summaries and a verification.

mod convention;
mod current;
mod facts;
mod findings;
mod layout;
mod moves;
mod phases;
mod requirements;
mod staleness;

pub(crate) use convention::Gsd;
