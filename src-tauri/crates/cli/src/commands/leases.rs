use std::path::Path;
use std::time::Duration;

use baton_core::leases::{self, Lease};
use baton_core::{Mode, Project, Result, clock_time, sync};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::options::{Write, duration};
use crate::person::Key;
use crate::report::Report;

#[derive(Subcommand)]
pub enum Command {
    /// List the current leases
    List,
    /// Take a lease and get its fencing number; exits 3 if the lease is already taken
    Claim {
        #[command(flatten)]
        target: Target,
        #[command(flatten)]
        ttl: Ttl,
    },
    /// Extend your lease
    Renew {
        #[command(flatten)]
        own: HeldLease,
        #[command(flatten)]
        ttl: Ttl,
    },
    /// Release your lease
    Release(HeldLease),
    /// As an approver, take a lease away from whoever has it
    TakeOver {
        #[command(flatten)]
        target: Target,
        #[command(flatten)]
        key: Key,
    },
}

#[derive(Args)]
pub struct Target {
    /// An item's key or ID, or any other name
    name: String,
    #[command(flatten)]
    write: Write,
}

#[derive(Args)]
pub struct HeldLease {
    #[command(flatten)]
    target: Target,
    /// The fencing number that the claim gave you
    #[arg(long, value_name = "N")]
    fence: u32,
}

#[derive(Args)]
pub struct Ttl {
    /// How long the lease lasts from now
    #[arg(long, default_value = "30m", value_parser = duration)]
    ttl: Duration,
}

pub fn run(project: &Project, here: &Path, command: Command) -> Result<Report> {
    let (lease, write) = match command {
        Command::List => {
            let stale = sync::catch_up(project);
            let held = leases::list(project)?;
            let lines = if held.is_empty() {
                vec!["No one has reserved any work.".to_owned()]
            } else {
                held.iter().map(line).collect()
            };
            return Ok(Report::new(json!({ "leases": held }), lines).stale_if(stale));
        }
        Command::Claim { target: Target { name, write }, ttl: Ttl { ttl } } => {
            match leases::claim(project, &name, ttl, write.mode()) {
                Ok(lease) => (lease, write),
                Err(error) => {
                    let Some(Lease { holder, fence, expires, .. }) =
                        leases::holding(project, &name)
                    else {
                        return Err(error);
                    };
                    let known = json!({ "holder": holder, "fence": fence, "expires": expires });
                    return Ok(Report::failed(known, error));
                }
            }
        }
        Command::Renew {
            own: HeldLease { target: Target { name, write }, fence },
            ttl: Ttl { ttl },
        } => (leases::renew(project, &name, fence, ttl, write.mode())?, write),
        Command::Release(HeldLease { target: Target { name, write }, fence }) => {
            (leases::release(project, &name, fence, write.mode())?, write)
        }
        Command::TakeOver { target: Target { name, write }, key } => (
            leases::take_over(project, &name, None, Some(&key.unlock(here)?), write.mode())?,
            write,
        ),
    };
    let is_dry_run = write.mode() == Mode::DryRun;
    let text = format!("{}{}", if is_dry_run { "Dry run: " } else { "" }, line(&lease));
    Ok(Report::new(&lease, vec![text]).with("dry_run", is_dry_run))
}

pub fn line(Lease { name, holder, fence, expires, is_released, .. }: &Lease) -> String {
    match is_released {
        true => format!("{name} is not reserved."),
        false => {
            format!(
                "{holder} has reserved {name} until {}, with --fence {fence}.",
                clock_time(*expires)
            )
        }
    }
}
