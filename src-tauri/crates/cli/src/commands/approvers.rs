use std::path::{Path, PathBuf};

use baton_core::approvers::{self, Person, Signer, Standing};
use baton_core::{Mode, Project, Result, short};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::options::Write;
use crate::person::{self, Key};
use crate::report::{self, Report};

#[derive(Subcommand)]
pub enum Command {
    /// List the approvers, and the people who have asked to become approvers
    List,
    /// Write a new key to FILE, and its public half to FILE.pub; keep it outside the project
    ///
    /// Its passphrase is asked for in a terminal, and otherwise taken from BATON_PASSPHRASE.
    NewKey {
        /// Where to write the key
        file: PathBuf,
        #[command(flatten)]
        write: Write,
    },
    /// Become the first approver or, as an approver, add the owner of --public-key
    Add {
        #[command(flatten)]
        named: NamedKey,
        /// The new approver's .pub file; leave this out for the first approver
        #[arg(long, value_name = "FILE")]
        public_key: Option<PathBuf>,
    },
    /// Ask to become an approver
    Ask(NamedKey),
    /// Accept somebody who has asked to become an approver
    LetIn(SignedChange),
    /// Remove an approver, or turn down somebody who has asked to become one
    Remove(SignedChange),
    /// Accept a first approver on this computer; asks for confirmation in the terminal
    Trust {
        /// A name, code or ID from `approver list`
        who: String,
        #[command(flatten)]
        write: Write,
    },
    /// Start again as the first approver when every key is lost; asks for confirmation in the
    /// terminal
    StartOver(NamedKey),
}

#[derive(Args)]
pub struct NamedKey {
    /// The person's name
    #[arg(long, allow_hyphen_values = true)]
    name: String,
    #[command(flatten)]
    key: Key,
    #[command(flatten)]
    write: Write,
}

#[derive(Args)]
pub struct SignedChange {
    /// A name or code from `approver list`
    who: String,
    #[command(flatten)]
    key: Key,
    #[command(flatten)]
    write: Write,
}

/// `open` is not called for a new key, which needs no project.
pub fn run(open: impl Fn() -> Result<Project>, here: &Path, command: Command) -> Result<Report> {
    let recorded = match command {
        Command::List => return list(&open()?),
        Command::NewKey { file, write } => return new_key(&here.join(file), write.mode()),
        Command::Trust { who, write } => return trust(&open()?, &who, write.mode()),
        Command::Add { named: NamedKey { name, key, write }, public_key } => {
            let public_key =
                public_key.map(|file| approvers::read_public_key(&here.join(file))).transpose()?;
            approvers::add(&open()?, &key.unlock(here)?, &name, public_key.as_deref(), write.mode())
        }
        Command::Ask(NamedKey { name, key, write }) => {
            approvers::ask(&open()?, &key.unlock(here)?, &name, write.mode())
        }
        Command::LetIn(SignedChange { who, key, write }) => {
            approvers::let_in(&open()?, &key.unlock(here)?, &who, write.mode())
        }
        Command::Remove(SignedChange { who, key, write }) => {
            approvers::remove(&open()?, &key.unlock(here)?, &who, write.mode())
        }
        Command::StartOver(NamedKey { name, key, write }) => {
            let project = open()?;
            if write.mode() == Mode::Save {
                person::confirm("All earlier approvers and approvals will no longer be valid.")?;
            }
            approvers::start_over(&project, &key.unlock(here)?, &name, write.mode())
        }
    };
    recorded.map(report::recorded)
}

fn list(project: &Project) -> Result<Report> {
    let roster = approvers::roster(project)?;
    let rows = |role: &str, people: &[Person]| -> Vec<_> {
        people
            .iter()
            .map(|person| {
                [
                    role.to_owned(),
                    person.code.clone(),
                    short(&person.id).to_owned(),
                    person.name.clone(),
                ]
            })
            .collect()
    };
    let is_changed = roster.standing == Standing::Changed;
    let firsts = rows("first", if is_changed { &roster.firsts } else { &[] });
    let rows = [
        rows("approver", &roster.approvers),
        rows("asks", &roster.requests),
        rows("removed", &roster.removed),
        firsts,
    ]
    .concat();
    let mut lines = report::table_or(&rows, "There is no approver yet.");
    lines.extend(is_changed.then(|| {
        "note: The first approver has changed, so no approval is valid. A person must choose the \
         first approver with `baton approver trust`."
            .to_owned()
    }));
    if let Standing::Altered(path) = &roster.standing {
        lines
            .push(format!("note: {path} has been changed outside Baton, so no approval is valid."));
    }
    Ok(Report::new(&roster, lines))
}

fn new_key(path: &Path, mode: Mode) -> Result<Report> {
    let shown = path.strip_prefix(".").unwrap_or(path).display().to_string();
    if mode == Mode::DryRun {
        return Ok(Report::new(
            json!({ "path": shown, "dry_run": true }),
            vec![format!("Would write {shown} and {shown}.pub")],
        ));
    }
    let passphrase = person::new_passphrase()?.filter(|words| !words.is_empty());
    let signer = Signer::create(path, passphrase.as_deref())?;
    let remarks = approvers::risks_to_key(path, passphrase.is_some());
    let line = format!("Wrote {shown} and {shown}.pub. The key's code is {}.", signer.code());
    let notes = remarks.iter().map(|remark| format!("note: {remark}"));
    Ok(Report::new(
        json!({ "path": shown, "code": signer.code(), "public_key": signer.public(), "remarks": remarks, "dry_run": false }),
        std::iter::once(line).chain(notes).collect(),
    ))
}

fn trust(project: &Project, who: &str, mode: Mode) -> Result<Report> {
    let first = approvers::trust(project, who, Mode::DryRun)?;
    let named = format!("{} ({})", first.name, first.code);
    if mode == Mode::Save {
        person::confirm(&format!("Has {named} told you that this code is theirs?"))?;
        approvers::trust(project, &first.id, mode)?;
    }
    let verb = if mode == Mode::Save { "trusts" } else { "would trust" };
    Ok(Report::new(&first, vec![format!("This computer {verb} {named} as the first approver.")]))
}
