use std::sync::Arc;

use baton_core::inbox::{self, Filter, NewMessage, Selection, State};
use baton_core::{Project, Result};
use clap::{Args, Subcommand};
use serde_json::json;

use super::branches::at;
use crate::options::Write;
use crate::report::{self, Report};

#[derive(Subcommand)]
pub enum Command {
    /// List the inboxes, with how many of their messages are unread
    List,
    /// List an inbox's messages, oldest first, without marking them as read
    Inbox {
        /// An agent's name, or "user" for the person's inbox
        agent: String,
        /// Only messages that nobody has acknowledged
        #[arg(long, group = "only")]
        unread_only: bool,
        /// Only messages that have been acknowledged
        #[arg(long, group = "only")]
        read_only: bool,
        /// Only archived messages
        #[arg(long, group = "only")]
        archived: bool,
    },
    /// Send a message, and commit it
    Send {
        /// An agent's name, or "user" for the person
        agent: String,
        /// The payload, such as {"type": "note", "message": "Hello"}
        #[arg(value_name = "JSON", required_unless_present = "text", conflicts_with = "text")]
        payload: Option<String>,
        /// A plain text message, instead of JSON
        #[arg(long, allow_hyphen_values = true)]
        text: Option<String>,
        /// The message that this answers
        #[arg(long, value_name = "ID")]
        reply_to: Option<String>,
        /// Send the message through your home folder instead of the project
        #[arg(long)]
        home: bool,
        #[command(flatten)]
        write: Write,
    },
    /// Mark messages as read; exits 3 if somebody has done so already
    Ack(Chosen),
    /// Mark messages as unread again
    Unack(Chosen),
    /// Archive messages
    Archive(Chosen),
}

#[derive(Args)]
pub struct Chosen {
    /// The messages' IDs
    #[arg(value_name = "ID", required_unless_present = "all", conflicts_with = "all")]
    ids: Vec<String>,
    /// Every message in this inbox that is not archived
    #[arg(long, value_name = "AGENT")]
    all: Option<String>,
    #[command(flatten)]
    write: Write,
}

pub fn run(project: &Arc<Project>, command: Command) -> Result<Report> {
    let mark = |Chosen { ids, all, write }, state| {
        let all =
            all.map(|agent| Selection::All(Filter { mailbox: Some(agent), ..Filter::default() }));
        // Another agent's mail on another branch is not this one's to take.
        let is_the_persons = |id: &&String| {
            let listed = inbox::delivered(project, inbox::USER, None).unwrap_or_default().0;
            listed.iter().any(|one| one.id == **id || one.key == **id)
        };
        let there = at(project, ids.first().filter(is_the_persons).map_or("", String::as_str))?;
        let marked =
            inbox::mark(&there, &all.unwrap_or(Selection::These(ids)), state, write.mode())?;
        let lines = if marked.count == 0 {
            vec!["No messages needed to be changed.".to_owned()]
        } else {
            report::saved(&marked.saved)
        };
        Ok(Report::new(&marked, lines))
    };
    match command {
        Command::List => {
            let all = inbox::mailboxes(project);
            let rows = all.mailboxes.iter().map(|one| {
                let aside = match one.name.as_str() {
                    "user" => "The person's inbox, including questions for them",
                    ":questions" | ":notes" => "Listed by `baton blocker list`",
                    _ if one.is_agent => "",
                    _ => &one.title,
                };
                [
                    one.name.clone(),
                    format!("{} unread of {}", one.unread, one.total),
                    aside.to_owned(),
                ]
            });
            let lines =
                report::table(&rows.collect::<Vec<_>>()).into_iter().chain(note(&all.remark));
            Ok(Report::new(&all, lines.collect()))
        }
        Command::Inbox { agent, unread_only, read_only, archived } => {
            let states = [
                (unread_only, State::Unread),
                (read_only, State::Read),
                (archived, State::Archived),
            ];
            list(
                project,
                &agent,
                states.into_iter().find_map(|(is_chosen, state)| is_chosen.then_some(state)),
            )
        }
        Command::Send { agent, payload, text, reply_to, home, write } => {
            let payload = match text {
                Some(text) => inbox::words_from(project, &text)?,
                None => inbox::payload_from(&payload.unwrap_or_default())?,
            };
            let new = NewMessage { to: agent, from: None, payload, reply_to, is_home: home };
            let there = at(project, new.reply_to.as_deref().unwrap_or_default())?;
            let sent = inbox::send(&there, &new, write.mode())?;
            let id = (!sent.saved.dry_run).then(|| format!("message: {}", sent.id));
            Ok(Report::new(&sent, report::saved(&sent.saved).into_iter().chain(id).collect()))
        }
        Command::Ack(chosen) => mark(chosen, State::Read),
        Command::Unack(chosen) => mark(chosen, State::Unread),
        Command::Archive(chosen) => mark(chosen, State::Archived),
    }
}

fn list(project: &Project, agent: &str, state: Option<State>) -> Result<Report> {
    let (messages, faults) = inbox::delivered(project, agent, state)?;
    let remark = inbox::mailboxes(project).remark;
    let shown = messages.iter().map(|message| {
        let (state, from) =
            (if message.read { "read" } else { "unread" }, message.from.as_deref().unwrap_or("-"));
        format!("{}  {state}  from {from}\n  {}", message.id, json!(message.payload))
    });
    let mut lines: Vec<_> = shown.collect();
    lines.extend(messages.is_empty().then(|| "There are no matching messages.".to_owned()));
    lines.extend(faults.iter().map(|fault| format!("note: {fault}")).chain(note(&remark)));
    Ok(Report::new(json!({ "messages": messages, "unreadable": faults, "remark": remark }), lines))
}

fn note(remark: &Option<String>) -> Option<String> {
    remark.as_ref().map(|remark| format!("note: {remark}"))
}
