//! Changing a card, cancelling it and reopening it.

use std::sync::Arc;

use baton_core::items::{self, CardPlace, ItemEdit, ItemMoved};
use baton_core::{Project, Result};
use clap::{ArgGroup, Subcommand};

use super::branches::at;
use super::code::Target;
use crate::options::Write;

#[derive(Subcommand)]
pub enum Command {
    /// Change an item's title, priority, due date or owner, and commit
    #[command(group = ArgGroup::new("fields").required(true).multiple(true))]
    Edit {
        #[command(flatten)]
        target: Target,
        /// Its new title
        #[arg(long, group = "fields", value_name = "TEXT", allow_hyphen_values = true)]
        title: Option<String>,
        /// One of high, medium, low and none
        #[arg(long, group = "fields", value_name = "LEVEL")]
        priority: Option<String>,
        /// A day such as 2027-04-03 or Friday, or none
        #[arg(long, group = "fields", value_name = "DAY")]
        due: Option<String>,
        /// Who is to do it, or none
        #[arg(long, group = "fields", value_name = "NAME")]
        owner: Option<String>,
        #[command(flatten)]
        write: Write,
    },
    /// Put an item at another place in its column, which the brief then follows, and commit
    #[command(group = ArgGroup::new("place").required(true))]
    Reorder {
        #[command(flatten)]
        target: Target,
        /// Put it at the top
        #[arg(long, group = "place")]
        first: bool,
        /// Put it above this item
        #[arg(long, group = "place", value_name = "KEY")]
        before: Option<String>,
        /// Put it below this item
        #[arg(long, group = "place", value_name = "KEY")]
        after: Option<String>,
        /// Let its priority and its due date decide again
        #[arg(long, group = "place")]
        by_priority: bool,
        #[command(flatten)]
        write: Write,
    },
    /// Cancel an unfinished item, and commit
    Cancel {
        #[command(flatten)]
        target: Target,
        /// Why it is no longer wanted
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        reason: String,
        /// The fencing number of your lease, if the item is reserved
        #[arg(long, value_name = "N")]
        fence: Option<u32>,
        #[command(flatten)]
        write: Write,
    },
    /// Reopen a closed or cancelled item, and commit
    Reopen {
        #[command(flatten)]
        target: Target,
        /// What is left to do
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        reason: String,
        #[command(flatten)]
        write: Write,
    },
}

pub fn run(project: &Arc<Project>, command: Command) -> Result<ItemMoved> {
    match command {
        Command::Edit { target: Target { key }, title, priority, due, owner, write } => {
            items::edit(
                &*at(project, &key)?,
                &key,
                &ItemEdit { title, priority, due, owner },
                write.mode(),
            )
        }
        Command::Reorder {
            target: Target { key },
            first,
            before,
            after,
            by_priority: _,
            write,
        } => {
            let beside = before.map(CardPlace::Before).or(after.map(CardPlace::After));
            let place =
                beside.unwrap_or(if first { CardPlace::First } else { CardPlace::ByPriority });
            items::reorder(project, &key, &place, write.mode())
        }
        Command::Cancel { target: Target { key }, reason, fence, write } => {
            items::cancel(&*at(project, &key)?, &key, &reason, fence, write.mode())
        }
        Command::Reopen { target: Target { key }, reason, write } => {
            items::reopen(&*at(project, &key)?, &key, &reason, write.mode())
        }
    }
}
