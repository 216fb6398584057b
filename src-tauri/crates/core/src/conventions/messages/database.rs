//! `collaboration.db`, in which current AILANG keeps the user's messages. Each row is shown as a letter.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use baton_formats::date::iso;
use baton_formats::json::{self, Object};
use baton_formats::message::Message;
use baton_formats::text::Text;
use baton_store::Folder;
use baton_store::mail::{self, MOST_ROWS, Mail, Row, Write};
use baton_store::watch::{Watch, watch};
use serde_json::json;

use super::slot::State;
use crate::base::cache::locked;
use crate::base::error::{Error, Result};
use crate::workspace::project::Project;
use crate::workspace::saving::{Mode, Saved, SavedFile};

const NAME: &str = "collaboration.db";

/// The size and time of the file and of its log.
type Stamp = [Option<(u64, SystemTime)>; 2];

pub(super) struct Database {
    /// The nearest folder that is sure to exist, and the file's path in it.
    folder: Folder,
    path: String,
    last: Mutex<Look>,
}

#[derive(Default)]
struct Look {
    stamp: Option<Stamp>,
    mail: Arc<Mail>,
    fault: Option<String>,
}

/// Calls `on_change` when the database has changed, until the result is dropped.
pub fn watch_database(
    project: &Arc<Project>,
    on_change: impl Fn() + Send + 'static,
) -> Option<Watch> {
    let (database, project) = (Database::of(project)?, Arc::clone(project));
    let (folder, scopes, announced) =
        (database.folder.clone(), database.files(), Mutex::new(database.stamp()));
    let look = move |_: &[String]| {
        let stamp = database.stamp();
        if std::mem::replace(&mut *locked(&announced), stamp) != stamp {
            project.refresh_git();
            on_change();
        }
    };
    Some(watch(folder, move || scopes.to_vec(), look))
}

impl Database {
    /// It need not exist yet.
    pub fn of(project: &Project) -> Option<Arc<Self>> {
        let open = || {
            let chosen = std::env::var_os("AILANG_STATE_DIR").filter(|path| !path.is_empty());
            let (folder, path) = match chosen {
                Some(folder) => (Folder::open(Path::new(&folder)), NAME.to_owned()),
                None => (
                    Folder::open(project.environment.folders.home.as_ref()?),
                    format!(".ailang/state/{NAME}"),
                ),
            };
            Some(Arc::new(Self { folder: folder.ok()?, path, last: Mutex::default() }))
        };
        // It holds the messages of all the user's projects.
        Option::clone(&project.kept.get_or(open)).filter(|_| !project.folder.withholds_anything())
    }

    pub fn file(&self) -> PathBuf {
        self.folder.root().join(&self.path)
    }

    /// While it cannot be read, that is what was read last.
    pub fn mail(&self) -> Arc<Mail> {
        let (mut last, stamp) = (locked(&self.last), self.stamp());
        if last.stamp != Some(stamp) {
            match stamp[0].map(|_| mail::read(&self.file())).transpose() {
                Ok(mail) => {
                    *last = Look {
                        stamp: Some(stamp),
                        mail: Arc::new(mail.unwrap_or_default()),
                        fault: None,
                    }
                }
                Err(error) => last.fault = Some(error.to_string()),
            }
        }
        Arc::clone(&last.mail)
    }

    /// What of it Baton cannot show or change.
    pub fn remark(&self) -> Option<String> {
        let (mail, file) = (self.mail(), self.file().display().to_string());
        let unknown = (self.file().exists() && !mail.is_known).then(|| {
            format!(
                "Baton does not recognise the structure of the database {file}, so it reads what \
                 it can and changes nothing."
            )
        });
        let cut = (mail.rows.len() == MOST_ROWS).then(|| {
            format!(
                "Baton shows only 10,000 of the messages in {file}: the unread ones and the most \
                 recent."
            )
        });
        locked(&self.last)
            .fault
            .clone()
            .map(|fault| format!("{fault} Some messages may be missing from this list."))
            .or(unknown)
            .or(cut)
    }

    /// Sends `new`, and gives each of `marked` its state, in one transaction.
    pub fn save(
        &self,
        project: &Project,
        subject: String,
        new: Option<&Row>,
        marked: &[(&Row, State)],
        mode: Mode,
    ) -> Result<Saved> {
        let (file, now) = (self.file().display().to_string(), iso(project.environment.now()));
        if !self.mail().is_known {
            let message = self.remark().unwrap_or_else(|| format!("{file} no longer exists."));
            return Err(Error::refused(
                "unknown-schema",
                message,
                "Use `ailang messages` for this.",
            ));
        }
        let statuses = marked.iter().map(|(row, state)| Write::Status {
            row,
            status: word_for(*state),
            now: &now,
        });
        if mode == Mode::Save {
            let written = mail::write(
                &self.file(),
                &Vec::from_iter(new.map(Write::Insert).into_iter().chain(statuses)),
            );
            locked(&self.last).stamp = None;
            project.refresh();
            written.map_err(|error| match error {
                baton_store::Error::Io { source, .. }
                    if source.kind() == std::io::ErrorKind::ResourceBusy =>
                {
                    Error::conflict(
                        "busy",
                        format!("Another program is still writing to {file}."),
                        "Nothing was changed. Try again when it has finished.",
                    )
                }
                other => other.into(),
            })?;
        }
        let files = vec![SavedFile { path: file, changes: Vec::new() }];
        Ok(Saved { subject, files, dry_run: mode == Mode::DryRun, ..Saved::default() })
    }

    fn files(&self) -> [String; 2] {
        [self.path.clone(), format!("{}-wal", self.path)]
    }

    /// Merely reading makes an empty log, which is no change.
    fn stamp(&self) -> Stamp {
        let [own, log] = self.files().map(|path| {
            let metadata = std::fs::metadata(self.folder.root().join(path)).ok()?;
            Some((metadata.len(), metadata.modified().ok()?))
        });
        [own, log.filter(|(size, _)| *size > 0)]
    }
}

pub(super) fn state_of(row: &Row) -> State {
    [State::Unread, State::Archived]
        .into_iter()
        .find(|state| word_for(*state) == row.status)
        .unwrap_or(State::Read)
}

pub(super) fn id_of(row: &Row) -> &str {
    if row.message_id.is_empty() { &row.id } else { &row.message_id }
}

/// The row as a message's file would have it. Its payload is JSON, or else plain words.
pub(super) fn as_file(row: &Row) -> Vec<u8> {
    let words = || {
        Object::from_iter(
            (!row.payload.is_empty()).then(|| ("message".to_owned(), json!(row.payload))),
        )
    };
    let mut payload =
        json::read_object(&Text::from(row.payload.as_str())).unwrap_or_else(|_| words());
    if !row.title.is_empty() {
        payload.entry("title").or_insert(json!(row.title));
    }
    let envelope = json!({
        "message_id": id_of(row),
        "correlation_id": row.correlation_id,
        "from_agent": row.from,
        "to_agent": row.to,
        "message_type": row.kind,
        "timestamp": row.created_at,
        "payload": payload,
    });
    envelope.to_string().into_bytes()
}

/// Plain words stay plain, as AILANG's own command sends them.
pub(super) fn as_row(Message { header, payload, .. }: &Message, now: jiff::Timestamp) -> Row {
    let is_plain = header.kind.as_deref() == Some("message")
        && payload.keys().all(|key| ["type", "message", "author"].contains(&key.as_str()));
    let words = payload
        .get("message")
        .and_then(|words| words.as_str())
        .filter(|words| is_plain && !words.starts_with('{'));
    let own = |text: &Option<String>| text.clone().unwrap_or_default();
    let digits = format!("{:032x}", fastrand::u128(..));
    Row {
        id: format!(
            "{}-{}-4{}-a{}-{}",
            &digits[..8],
            &digits[8..12],
            &digits[13..16],
            &digits[17..20],
            &digits[20..]
        ),
        message_id: own(&header.id),
        correlation_id: own(&header.correlation),
        from: own(&header.from),
        to: own(&header.to),
        kind: if header.parent.is_some() { "response" } else { "notification" }.to_owned(),
        title: header.subject.clone(),
        payload: words.map_or_else(|| json!(payload).to_string(), str::to_owned),
        status: word_for(State::Unread).to_owned(),
        created_at: iso(now),
    }
}

fn word_for(state: State) -> &'static str {
    match state {
        State::Unread => "unread",
        State::Read => "read",
        State::Archived => "archived",
    }
}
