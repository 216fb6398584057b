use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::Duration;

use baton_core::formats::words::count;
use baton_core::sharing::{self, Grant, GuestRole, Guests, Invited};
use baton_core::{Environment, Mode, Result, clock_time};
use clap::Subcommand;

use crate::options::{Write, duration, one_of};
use crate::report::{self, Report, word};

#[derive(Subcommand)]
pub enum Command {
    /// Make a link that lets one browser in, once
    Invite {
        /// The person's name, under which their changes are saved
        name: String,
        /// A client reads reports. A reviewer also reads everything, answers, approves and sends
        /// back. A lead also closes, plans and edits
        #[arg(long, value_parser = one_of::<GuestRole>(&["client", "reviewer", "lead"]))]
        role: GuestRole,
        /// A project that they may open; repeat it for several [default: this one]
        #[arg(long = "project", value_name = "DIR")]
        projects: Vec<PathBuf>,
        /// For a client, whose report settings to use [default: those under their own name]
        #[arg(long, value_name = "NAME")]
        client: Option<String>,
        /// How long the link works, such as 2h or 7d
        #[arg(long, default_value = "24h", value_parser = duration)]
        expires: Duration,
        #[command(flatten)]
        write: Write,
    },
    /// List the devices that have been let in, and the invitations that are still open
    List,
    /// Shut a device out at once, or withdraw an invitation
    Revoke {
        /// An ID from the list, or a person's name for all of theirs
        who: String,
        #[command(flatten)]
        write: Write,
    },
}

pub fn run(here: &Path, environment: &Environment, command: Command) -> Result<Report> {
    match command {
        Command::Invite { name, role, projects, client, expires, write } => {
            let grant = Grant { name, role, projects: folders(here, projects), client };
            let invited = sharing::invite(environment, &grant, expires.as_secs(), write.mode())?;
            Ok(Report::new(&invited, invitation(environment, &invited, write.mode())))
        }
        Command::List => {
            let guests = sharing::guests(environment)?;
            Ok(Report::new(&guests, report::table_or(&rows(&guests), "No one has been invited.")))
        }
        Command::Revoke { who, write } => {
            let revoked = sharing::revoke(environment, &who, write.mode())?;
            let heading = if write.mode() == Mode::Save { "Revoked:" } else { "Would revoke:" };
            Ok(Report::new(
                &revoked,
                [vec![heading.to_owned()], report::table(&rows(&revoked))].concat(),
            ))
        }
    }
}

/// Without any, it is the current one.
pub fn folders(here: &Path, given: Vec<PathBuf>) -> Vec<PathBuf> {
    if given.is_empty() {
        vec![here.to_owned()]
    } else {
        given.iter().map(|folder| here.join(folder)).collect()
    }
}

fn invitation(environment: &Environment, invited: &Invited, mode: Mode) -> Vec<String> {
    let Grant { name, role, projects, .. } = &invited.invitation.grant;
    let what = format!("{name} as a {} in {}", word(role), count(projects.len(), "project"));
    if mode == Mode::DryRun {
        return vec![format!("This would invite {what}.")];
    }
    let mut lines = vec![
        format!(
            "This link lets in {what}. It works once, until {}.",
            clock_time(invited.invitation.expires)
        ),
        invited.link.clone(),
    ];
    if std::io::stdout().is_terminal() {
        lines.extend(drawn(&invited.qr_code));
    }
    lines.extend(invited.remarks.iter().map(|remark| format!("note: {remark}")));
    if !sharing::is_served(environment) {
        lines.push("note: No server is running. If `baton serve` gets another address, put that in front of /join.".to_owned());
    }
    lines
}

/// Two rows to a line, with a margin. Text is drawn for the light squares, as suits a dark terminal.
fn drawn(rows: &[String]) -> Vec<String> {
    const MARGIN: usize = 2;
    let is_light = |row: usize, column: usize| {
        let square =
            || rows.get(row.checked_sub(MARGIN)?)?.as_bytes().get(column.checked_sub(MARGIN)?);
        square() != Some(&b'#')
    };
    let side = rows.len() + 2 * MARGIN;
    let pair = |row, column| match (is_light(row, column), is_light(row + 1, column)) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => ' ',
    };
    (0..side).step_by(2).map(|row| (0..side).map(|column| pair(row, column)).collect()).collect()
}

fn rows(guests: &Guests) -> Vec<[String; 5]> {
    let row = |id: &str, grant: &Grant, state: String| {
        let names = grant
            .projects
            .iter()
            .map(|root| root.file_name().unwrap_or_default().to_string_lossy());
        [
            id.to_owned(),
            grant.name.clone(),
            word(grant.role),
            Vec::from_iter(names).join(", "),
            state,
        ]
    };
    let devices = guests.devices.iter().map(|device| {
        row(
            &device.id,
            &device.grant,
            format!("{}, last used {}", device.label, clock_time(device.last_used)),
        )
    });
    let invitations = guests.invitations.iter().map(|invitation| {
        row(
            &invitation.id,
            &invitation.grant,
            format!("Invited until {}", clock_time(invitation.expires)),
        )
    });
    devices.chain(invitations).collect()
}
