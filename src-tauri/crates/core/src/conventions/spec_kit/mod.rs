//! GitHub's Spec Kit: a folder for each feature, with a spec, a plan and a list of tasks.

mod convention;
mod facts;
mod feature;
mod findings;
mod layout;

pub(crate) use convention::SpecKit;
