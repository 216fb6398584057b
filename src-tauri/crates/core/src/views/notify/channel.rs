//! Where messages go, and the form that each service takes.

use baton_formats::address::{WebAddress, escaped, is_loopback};
use baton_store::delivery::{self, Mail, Post, Undelivered};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use specta::Type;

use super::letter::{Letter, Line};
use crate::base::error::{Error, Result};

const SUBMISSION_PORT: u16 = 587;

/// It has no `Debug`, since a webhook's address is a secret too.
#[derive(Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(tag = "service", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Channel {
    /// An incoming webhook.
    Slack { address: String },
    /// The webhook of a workflow that posts to a chat or a channel.
    Teams { address: String },
    /// The address of a topic.
    Ntfy { address: String, token: Option<String> },
    /// `server` is a host, with a port unless that is 587.
    Mail {
        to: String,
        from: String,
        server: String,
        user: Option<String>,
        password: Option<String>,
    },
}

impl Channel {
    /// The service, and as much of the address as is no secret.
    pub(super) fn in_words(&self) -> String {
        let at = |service, address: &str| {
            format!(
                "{service} at {}",
                WebAddress::read(address).map(|own| own.host).unwrap_or_default()
            )
        };
        match self {
            Self::Slack { address } => at("Slack", address),
            Self::Teams { address } => at("Teams", address),
            Self::Ntfy { address, .. } => at("ntfy", address),
            Self::Mail { to, .. } => format!("Mail to {}", to.trim()),
        }
    }

    pub(super) fn require_usable(&self) -> Result<()> {
        let unusable = |message: String, hint| Err(Error::failed("bad-channel", message, hint));
        match self {
            Self::Slack { address } | Self::Teams { address } | Self::Ntfy { address, .. } => {
                match WebAddress::read(address) {
                    Some(own)
                        if own.rest.len() > 1 && (own.is_secure || is_loopback(&own.host)) =>
                    {
                        Ok(())
                    }
                    _ => unusable(
                        "That is not the address of a webhook or a topic.".to_owned(),
                        "Copy the whole address from the service. It has to begin with https://.",
                    ),
                }
            }
            Self::Mail { to, from, server, user, password } => {
                match [to, from].into_iter().find(|one| !delivery::is_mail_address(one.trim())) {
                    Some(one) => unusable(
                        format!("“{one}” is not an email address."),
                        "Give one such as maya@example.com.",
                    ),
                    None if host_and_port(server).is_none() => unusable(
                        "That is not the name of a mail server.".to_owned(),
                        "Give one such as smtp.example.com, or smtp.example.com:465.",
                    ),
                    None if user.is_some() != password.is_some() => unusable(
                        "A mail server's user name and password go together.".to_owned(),
                        "Give both, or neither. On the command line, the password is asked for, or read from `--secret-file`.",
                    ),
                    None => Ok(()),
                }
            }
        }
    }

    pub(super) fn send(&self, letter: &Letter) -> Result<(), Undelivered> {
        const JSON: &str = "application/json";
        match self {
            Self::Slack { address } => post(address, None, JSON, &for_slack(letter).to_string()),
            Self::Teams { address } => post(address, None, JSON, &for_teams(letter).to_string()),
            Self::Ntfy { address, token } => {
                let (address, text) = for_ntfy(address.trim(), letter);
                post(&address, token.as_deref(), "text/plain; charset=utf-8", &text)
            }
            Self::Mail { to, from, server, user, password } => {
                let (host, port) = host_and_port(server).unwrap_or_default();
                delivery::mail(&Mail {
                    is_loopback: is_loopback(&host),
                    host: &host,
                    port,
                    login: user.as_deref().zip(password.as_deref()),
                    from: from.trim(),
                    to: to.trim(),
                    subject: &letter.title,
                    text: &Vec::from_iter(letter.lines.iter().map(with_link)).join("\n\n"),
                })
            }
        }
    }
}

fn post(
    address: &str,
    bearer: Option<&str>,
    content_type: &str,
    body: &str,
) -> Result<(), Undelivered> {
    let is_loopback = WebAddress::read(address).is_some_and(|own| is_loopback(&own.host));
    delivery::post(&Post { address: address.trim(), is_loopback, bearer, content_type, body })
}

fn host_and_port(server: &str) -> Option<(String, u16)> {
    let own =
        WebAddress::read(&format!("http://{}", server.trim())).filter(|own| own.rest.is_empty())?;
    Some((own.host.trim_matches(['[', ']']).to_owned(), own.port.unwrap_or(SUBMISSION_PORT)))
}

fn with_link(line: &Line) -> String {
    line.link.as_ref().map_or(line.text.clone(), |link| format!("{}\n{link}", line.text))
}

/// Slack reads neither markup nor mentions in rich text. It does in `text`, which a phone shows.
fn for_slack(letter: &Letter) -> Value {
    let section = |element| json!({ "type": "rich_text_section", "elements": [element] });
    let title = json!({ "type": "text", "text": letter.title, "style": { "bold": true } });
    let lines = letter.lines.iter().map(|Line { text, link }| match link {
        Some(link) => json!({ "type": "link", "url": link, "text": text }),
        None => json!({ "type": "text", "text": text }),
    });
    let list = json!({ "type": "rich_text_list", "style": "bullet", "elements": Vec::from_iter(lines.map(section)) });
    json!({
        "text": letter.title.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"),
        "mrkdwn": false,
        "unfurl_links": false,
        "blocks": [{ "type": "rich_text", "elements": [section(title), list] }],
    })
}

/// A `TextRun` reads no Markdown, unlike a `TextBlock`.
fn for_teams(letter: &Letter) -> Value {
    let block = |text: &str, (name, value): (&str, Value)| {
        // It does read `{{DATE(…)}}`, unless an invisible joiner comes between the braces.
        let run =
            json!({ "type": "TextRun", "text": text.replace("{{", "{\u{2060}{"), name: value });
        json!({ "type": "RichTextBlock", "inlines": [run] })
    };
    let lines = letter.lines.iter().map(|Line { text, link }| match link {
        Some(link) => {
            block(text, ("selectAction", json!({ "type": "Action.OpenUrl", "url": link })))
        }
        None => block(text, ("weight", json!("Default"))),
    });
    let body = Vec::from_iter(
        [block(&letter.title, ("weight", json!("Bolder")))].into_iter().chain(lines),
    );
    json!({
        "type": "message",
        "attachments": [{
            "contentType": "application/vnd.microsoft.card.adaptive",
            "contentUrl": null,
            "content": {
                "$schema": "http://adaptivecards.io/schemas/adaptive-card.json",
                "type": "AdaptiveCard",
                "version": "1.2",
                "body": body,
            },
        }],
    })
}

/// The address with the title and the link in it, and the message.
fn for_ntfy(topic: &str, letter: &Letter) -> (String, String) {
    /// Beyond 4,096 bytes, ntfy turns a message into an attachment.
    const ROOM: usize = 4000;
    let mut address = format!(
        "{topic}{}title={}",
        if topic.contains('?') { '&' } else { '?' },
        escaped(&letter.title)
    );
    address.extend(letter.link.as_deref().map(|link| format!("&click={}", escaped(link))));
    let mut text = String::new();
    for line in &letter.lines {
        let line = if letter.lines.len() == 1 { line.text.clone() } else { with_link(line) };
        if text.len() + line.len() > ROOM {
            text.push_str("Open Baton for the rest.");
            break;
        }
        text.extend([&line, "\n"]);
    }
    (address, text.trim_end().to_owned())
}
