//! A person's verdicts on a result's rows, and on stages and the goal.

mod met;
mod spot_checks;

pub use met::mark;
pub(crate) use met::met;
pub use spot_checks::{DrawnRow, NewJudgement, draw, file_with_items, judge};
