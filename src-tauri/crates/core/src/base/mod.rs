//! Errors, findings, input and the environment. Nothing here knows a project.

pub mod addressees;
pub mod cache;
pub mod cancellation;
pub mod environment;
pub mod error;
pub mod finding;
pub mod input;
pub mod page;
pub mod paths;
pub mod visitor;
