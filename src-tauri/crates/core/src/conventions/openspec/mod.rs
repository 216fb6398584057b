//! OpenSpec: specs that say how the system behaves now, and changes that are merged into them.

mod archive;
mod change;
mod convention;
mod layout;

pub(crate) use convention::OpenSpec;
