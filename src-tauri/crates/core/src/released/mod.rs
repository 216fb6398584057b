//! The first release's answers that name the five conventions which it knew. They are put together
//! here from the views and those conventions, and gain nothing new.

pub mod board;
pub mod documents;
pub mod evidence;
pub mod joined;
pub mod overview;
pub mod rules;
pub mod stage_plans;
