//! What Baton needs of Windows that the standard library lacks. On other systems it is empty.
#![cfg(windows)]

pub mod files;
pub mod processes;
pub mod user_path;
