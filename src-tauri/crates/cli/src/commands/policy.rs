use std::path::{Path, PathBuf};

use baton_core::policy::{self, Policy};
use baton_core::{Project, Result};
use clap::Subcommand;

use crate::options::Write;
use crate::person;
use crate::report::{self, Report};

#[derive(Subcommand)]
pub enum Command {
    /// Show the policy that is in force
    Show,
    /// Change the policy; anything that you leave out stays unchanged. Making it less strict
    /// requires --key.
    Set {
        /// Require an approval to write paths that match this pattern, or for every action with **.
        /// A pattern such as "command:git push" guards a command; may be repeated
        #[arg(long, value_name = "PATTERN")]
        needs_approval: Vec<String>,
        /// Remove this pattern; may be repeated
        #[arg(long, value_name = "PATTERN")]
        lift: Vec<String>,
        /// Whether closing an item needs a person's sign-off
        #[arg(long, value_name = "true|false", hide_possible_values = true)]
        needs_sign_off: Option<bool>,
        /// An approver's private key
        #[arg(long, value_name = "PRIVATE")]
        key: Option<PathBuf>,
        #[command(flatten)]
        write: Write,
    },
}

pub fn run(project: &Project, here: &Path, command: Command) -> Result<Report> {
    let now = policy::policy(project)?;
    let Command::Set { needs_approval, lift, needs_sign_off, key, write } = command else {
        return Ok(Report::new(&now, vec![format!("In force: {}.", policy::in_words(&now))]));
    };
    let wanted = Policy {
        needs_approval: policy::without(now.needs_approval, &lift)?
            .into_iter()
            .chain(needs_approval)
            .collect(),
        needs_sign_off: needs_sign_off.unwrap_or(now.needs_sign_off),
    };
    let signer = key.map(|key| person::unlock(&here.join(key))).transpose()?;
    policy::set(project, &wanted, signer.as_ref(), write.mode()).map(report::recorded)
}
