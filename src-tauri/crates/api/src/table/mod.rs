//! The table of operations, in one file for each area. `operation.rs` says how a row is written.

mod agents;
mod approvals;
mod branches;
mod code;
mod computer;
mod documents;
mod editing;
mod export;
mod home;
mod inbox;
mod items;
mod memory;
mod plans;
mod projects;
mod sharing;
mod specs;
mod sprints;
mod stage_plans;
mod sync;
mod views;

use crate::Operation;

const AREAS: &[&[Operation]] = &[
    agents::ROWS,
    approvals::ROWS,
    branches::ROWS,
    code::ROWS,
    computer::ROWS,
    documents::ROWS,
    editing::ROWS,
    export::ROWS,
    home::ROWS,
    inbox::ROWS,
    items::ROWS,
    memory::ROWS,
    plans::ROWS,
    projects::ROWS,
    sharing::ROWS,
    specs::ROWS,
    sprints::ROWS,
    stage_plans::ROWS,
    sync::ROWS,
    views::ROWS,
];

pub fn operations() -> impl Iterator<Item = &'static Operation> {
    AREAS.iter().copied().flatten()
}
