//! Files, git, the index and the watcher. Nothing here knows what a plan or a stage-plan is.

pub mod agent_process;
pub mod change;
mod child;
pub mod delivery;
mod error;
mod fail_points;
mod folder;
pub mod folder_lock;
pub mod git;
pub mod index;
pub mod mail;
pub mod named_files;
mod paths;
pub mod presence;
pub mod private_files;
pub mod process;
pub mod programs;
mod progress;
pub mod run_files;
mod scan;
pub mod user;
pub mod watch;
mod withholding;

pub use error::{Error, Obstacle, Result};
pub use folder::{Folder, Hash};
pub use paths::{canonical, join};
pub use scan::Stamp;
