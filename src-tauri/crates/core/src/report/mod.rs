//! What a report or a brief is made of, so that each convention can write its own part.

pub mod choices;
pub mod contribution;
pub mod model;
pub mod outline;
pub mod period;
pub mod sources;
pub mod text;
