//! What a convention has to provide, and what it gets if it says nothing.

pub mod convention;
pub mod cycles;
pub mod merging;
pub mod moves;
pub mod usual;
pub mod usual_account;
