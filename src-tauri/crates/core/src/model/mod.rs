//! What every convention is described in, and every view works on.

pub mod about;
pub mod chart;
pub mod check;
pub mod column;
pub mod event;
pub mod evidence;
pub mod field;
pub mod goal;
pub mod item;
pub mod location;
pub mod pace;
pub mod problem;
pub mod request;
pub mod requirement;
pub mod role;
pub mod spec;
pub mod text;
