//! Beads: issues in a database of its own. Baton reads their export, and writes through `bd`.

mod convention;
mod export;
mod items;
mod moves;
mod text;

pub(crate) use convention::Beads;
