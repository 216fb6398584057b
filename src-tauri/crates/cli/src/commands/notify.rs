use std::path::{Path, PathBuf};

use baton_core::notify::{self, Channel, NewSubscription, Subscribed};
use baton_core::{Environment, Error, Mode, Result, clock_time};
use clap::{Args, Subcommand, ValueEnum};
use serde_json::json;

use crate::commands::devices::folders;
use crate::options::Write;
use crate::person;
use crate::report::{self, Report};

#[derive(Subcommand)]
pub enum Command {
    /// Send new requests, and a daily digest, to a webhook or by mail while the window or `serve` runs
    Add(Box<Add>),
    /// List the subscriptions, and how the last message of each fared
    List,
    /// Send a test message now
    Test {
        /// An ID from the list
        id: String,
    },
    /// End a subscription
    Remove {
        /// An ID from the list
        id: String,
        #[command(flatten)]
        write: Write,
    },
}

#[derive(Args)]
pub struct Add {
    /// Where the messages go
    service: Service,
    /// The webhook's or the topic's URL, or the email address to send to
    address: String,
    /// Somebody who has been invited, who then hears of their own projects [default: you]
    #[arg(long = "for", value_name = "NAME", conflicts_with = "projects")]
    person: Option<String>,
    /// A project to hear of; repeat it for several [default: this one]
    #[arg(long = "project", value_name = "DIR")]
    projects: Vec<PathBuf>,
    /// Also send a digest each day at this time, such as 08:00
    #[arg(long, value_name = "TIME")]
    digest: Option<String>,
    /// Send only the digest
    #[arg(long, requires = "digest")]
    only_digest: bool,
    /// For mail, the SMTP server, such as smtp.example.com or smtp.example.com:465
    #[arg(long, value_name = "HOST[:PORT]", required_if_eq("service", "mail"))]
    server: Option<String>,
    /// For mail, the sender [default: the same address]
    #[arg(long, value_name = "ADDRESS")]
    from: Option<String>,
    /// For mail, the user name. The password is asked for, unless there is a --secret-file
    #[arg(long, value_name = "NAME")]
    user: Option<String>,
    /// A file that holds the mail server's password, or ntfy's access token
    #[arg(long, value_name = "FILE")]
    secret_file: Option<PathBuf>,
    #[command(flatten)]
    write: Write,
}

#[derive(Clone, Copy, ValueEnum)]
enum Service {
    Slack,
    Teams,
    Ntfy,
    Mail,
}

pub fn run(here: &Path, environment: &Environment, command: Command) -> Result<Report> {
    let changed = |one: Subscribed, mode, [done, would]: [&str; 2]| {
        let heading = if mode == Mode::Save { done } else { would };
        Report::new(&one, [vec![heading.to_owned()], report::table(&[row(&one)])].concat())
    };
    match command {
        Command::Add(add) => {
            let mode = add.write.mode();
            let added = notify::add(environment, &wanted(here, *add)?, mode)?;
            Ok(changed(added, mode, ["Added. Try it with `baton notify test ID`.", "Would add:"]))
        }
        Command::List => {
            let all = notify::list(environment)?;
            let lines = report::table_or(
                &Vec::from_iter(all.iter().map(row)),
                "There are no subscriptions.",
            );
            Ok(Report::new(json!({ "subscriptions": all }), lines))
        }
        Command::Test { id } => notify::send_test(environment, &id)
            .map(|()| Report::new(json!({ "id": id }), vec!["The test was delivered.".to_owned()])),
        Command::Remove { id, write } => Ok(changed(
            notify::remove(environment, &id, write.mode())?,
            write.mode(),
            ["Removed:", "Would remove:"],
        )),
    }
}

fn wanted(here: &Path, add: Add) -> Result<NewSubscription> {
    let Add {
        service,
        address,
        person,
        projects,
        digest,
        only_digest,
        server,
        from,
        user,
        secret_file,
        ..
    } = add;
    let secret = secret_file.map(|file| secret_in(&here.join(file))).transpose()?;
    let channel = match service {
        Service::Slack => Channel::Slack { address },
        Service::Teams => Channel::Teams { address },
        Service::Ntfy => Channel::Ntfy { address, token: secret },
        Service::Mail => Channel::Mail {
            from: from.unwrap_or(address.clone()),
            to: address,
            server: server.unwrap_or_default(),
            password: secret.or_else(|| user.as_ref().and_then(|_| person::secret("Password: "))),
            user,
        },
    };
    let projects = if person.is_some() { Vec::new() } else { folders(here, projects) };
    Ok(NewSubscription {
        person,
        projects,
        channel,
        tells_of_requests: !only_digest,
        digest_at: digest,
    })
}

fn secret_in(file: &Path) -> Result<String> {
    let bytes = std::fs::read(file).map_err(|cause| {
        Error::failed(
            "disk",
            format!("Could not read {}: {cause}.", file.display()),
            "Check the path.",
        )
    })?;
    let secret = baton_core::formats::text::Text::preview(&bytes).trim().to_owned();
    (!secret.is_empty()).then_some(secret).ok_or_else(|| {
        let message = format!("{} is empty.", file.display());
        Error::failed(
            "usage",
            message,
            "Put the password or the token in it, or leave out --secret-file.",
        )
    })
}

fn row(one: &Subscribed) -> [String; 5] {
    let requests = one.tells_of_requests.then(|| "new requests".to_owned());
    let what = requests
        .into_iter()
        .chain(one.digest_at.as_ref().map(|time| format!("a digest at {time}")));
    let sent = one.last_sent.map_or("Nothing has been sent yet".to_owned(), |time| {
        format!("Last sent {}", clock_time(time))
    });
    [
        one.id.clone(),
        one.person.clone().unwrap_or_else(|| "You".to_owned()),
        one.channel.clone(),
        Vec::from_iter(what).join(" and "),
        match one.is_paused {
            true => "Nothing is sent while they have no device".to_owned(),
            false => one.failure.clone().unwrap_or(sent),
        },
    ]
}
