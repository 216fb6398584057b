//! A SQLite file of keyed, versioned rows. Every failure here ends in doing without it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use futures::TryStreamExt;
use serde::{Deserialize, Serialize};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{Connection, Row, SqliteConnection};
use tokio::runtime::{Builder, Runtime};

use crate::{Folder, Hash};

/// Each row carries the version of the code that derived it, because an older window and a newer
/// command line may write to one file at the same time.
const SCHEMA: &str = "CREATE TABLE IF NOT EXISTS files (path TEXT PRIMARY KEY, version TEXT NOT NULL, entry BLOB NOT NULL)";

pub(super) const INDEX: &str = "index-3";
pub(super) const MEMO: &str = "memo-1";
pub(super) const UNITS: &str = "units-1";

/// Whoever opens a database first reads its whole write-ahead log, so that is kept short.
const LONGEST_LOG: u64 = 256 * 1024;

pub(crate) struct Cache {
    open: Option<Database>,
}

struct Database {
    file: PathBuf,
    schema: &'static str,
    connection: SqliteConnection,
    runtime: Option<Runtime>,
}

/// Gives a project that has no caches yet those of another with mostly the same files, as a worktree has.
/// All that they hold goes by content and has a checksum, so even a copy made during a write is safe.
pub fn start_from(caches: &Path, model: &Folder, project: &Folder) {
    let (from, to) = (folder_for(caches, model), folder_for(caches, project));
    if !to.exists() && create_private(&to).is_ok() {
        for name in [INDEX, MEMO, UNITS] {
            for file in [format!("{name}.sqlite"), format!("{name}.sqlite-wal")] {
                let _ = fs::copy(from.join(&file), to.join(&file));
            }
        }
    }
}

fn folder_for(caches: &Path, project: &Folder) -> PathBuf {
    caches.join(Hash::of(project.root().as_os_str().as_encoded_bytes()).0)
}

/// The index quotes the project, which other users may not be allowed to read.
fn create_private(folder: &Path) -> std::io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

impl Cache {
    /// One of the project's caches. `name` ends in a number that goes up with its schema.
    pub fn open(caches: Option<&Path>, project: &Folder, name: &str) -> Self {
        Self::with_schema(caches, project, name, SCHEMA)
    }

    /// For tables of the caller's own, which it reaches through `with_connection`.
    pub fn with_schema(
        caches: Option<&Path>,
        project: &Folder,
        name: &str,
        schema: &'static str,
    ) -> Self {
        let open = caches
            .map(|caches| folder_for(caches, project).join(format!("{name}.sqlite")))
            .and_then(|file| match Database::connect(&file, schema) {
                Err(error) if is_damage(&error) => Database::recreate(&file, schema),
                other => other.ok(),
            });
        Self { open }
    }

    /// Hands over the bytes of each row of that version, in the order of their keys.
    pub fn for_each(&mut self, version: &str, mut take: impl FnMut(&[u8])) {
        self.with_connection(async |connection| {
            let query = sqlx::query("SELECT entry FROM files WHERE version = ? ORDER BY path");
            let mut rows = query.bind(version).fetch(connection);
            while let Some(row) = rows.try_next().await? {
                take(row.try_get(0)?);
            }
            Ok(())
        });
    }

    /// `rows` are key, version and bytes.
    pub fn save(&mut self, rows: &[(String, String, Vec<u8>)]) {
        if rows.is_empty() {
            return;
        }
        self.write(async |connection| {
            let mut transaction = connection.begin().await?;
            for rows in rows.chunks(500) {
                let mut insert =
                    sqlx::QueryBuilder::new("REPLACE INTO files (path, version, entry) ");
                insert.push_values(rows, |mut row, (path, version, entry)| {
                    row.push_bind(path).push_bind(version).push_bind(entry);
                });
                insert.build().execute(&mut *transaction).await?;
            }
            transaction.commit().await
        });
    }

    /// Like `with_connection`, for work that changes the database.
    pub fn write(&mut self, work: impl AsyncFnOnce(&mut SqliteConnection) -> sqlx::Result<()>) {
        self.with_connection(work);
        self.empty_log_beyond(LONGEST_LOG);
    }

    fn empty_log_beyond(&mut self, size: u64) {
        let log = self.open.as_ref().map(|open| open.file.with_extension("sqlite-wal"));
        if log.and_then(|log| fs::metadata(log).ok()).is_some_and(|log| log.len() > size) {
            let checkpoint = sqlx::raw_sql("PRAGMA wal_checkpoint(TRUNCATE)");
            self.with_connection(async |connection| checkpoint.execute(connection).await);
        }
    }

    /// For tables in which no checksum can show that a row is missing. Unless the file is as `note_as_sound`
    /// last saw it, SQLite checks all of it and then runs `own_check`. A damaged one is replaced.
    pub fn verify(&mut self, own_check: &'static str) {
        let Some((note, state)) = self.state() else { return };
        if fs::read_to_string(note).is_ok_and(|noted| noted == state) {
            return;
        }
        let verdict = self.with_connection(async |connection| {
            let verdict = sqlx::query_scalar("PRAGMA integrity_check(1)");
            let verdict: String = verdict.fetch_one(&mut *connection).await?;
            sqlx::raw_sql(own_check).execute(connection).await.map(|_| verdict)
        });
        match verdict.as_deref() {
            Some("ok") => {}
            Some(_) => self.replace(),
            // It is busy, or has just been replaced. The next use will tell which.
            None => self.open = None,
        }
    }

    pub fn note_as_sound(&mut self) {
        self.empty_log_beyond(0);
        let is_news = |(note, state): &(PathBuf, String)| {
            !fs::read_to_string(note).is_ok_and(|noted| noted == *state)
        };
        let _ = self.state().filter(is_news).map(|(note, state)| fs::write(note, state));
    }

    /// Where the file's size and time are noted, and what they are now.
    fn state(&self) -> Option<(PathBuf, String)> {
        let file = &self.open.as_ref()?.file;
        let now = fs::metadata(file).ok()?;
        Some((file.with_extension("sound"), format!("{} {:?}", now.len(), now.modified().ok()?)))
    }

    fn replace(&mut self) {
        let place = self.open.take().map(|open| (open.file.clone(), open.schema));
        self.open = place.and_then(|(file, schema)| Database::recreate(&file, schema));
    }

    /// `None` if there is no cache, or `work` fails. A damaged one is replaced.
    pub fn with_connection<T>(
        &mut self,
        work: impl AsyncFnOnce(&mut SqliteConnection) -> sqlx::Result<T>,
    ) -> Option<T> {
        let open = self.open.as_mut()?;
        let outcome = open.runtime.as_ref()?.block_on(work(&mut open.connection));
        if outcome.as_ref().is_err_and(is_damage) {
            self.replace();
        }
        outcome.ok()
    }
}

impl Database {
    fn connect(file: &Path, schema: &'static str) -> sqlx::Result<Self> {
        create_private(file.parent().unwrap_or(file))?;
        let options = SqliteConnectOptions::new()
            .filename(file)
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Off)
            .page_size(16_384)
            .pragma("cache_size", "-512")
            .row_buffer_size(8)
            .busy_timeout(Duration::from_millis(250));
        let runtime = Builder::new_current_thread().enable_time().build()?;
        let connection = runtime.block_on(async {
            let mut connection = SqliteConnection::connect_with(&options).await?;
            sqlx::raw_sql(schema).execute(&mut connection).await.map(|_| connection)
        })?;
        Ok(Self { file: file.to_owned(), schema, connection, runtime: Some(runtime) })
    }

    fn recreate(file: &Path, schema: &'static str) -> Option<Self> {
        for ending in ["sqlite", "sqlite-wal", "sqlite-shm"] {
            let _ = crate::folder::remove_file(&file.with_extension(ending));
        }
        Self::connect(file, schema).ok()
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        // A plain drop would panic if the last owner of a project is an async task.
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

/// Whether the file is bad, as opposed to busy or out of reach.
fn is_damage(error: &sqlx::Error) -> bool {
    const WRONG_SCHEMA: i32 = 1;
    const CORRUPT: i32 = 11;
    const NOT_A_DATABASE: i32 = 26;
    let code = error.as_database_error().and_then(|error| error.code()?.parse::<i32>().ok());
    matches!(error, sqlx::Error::ColumnDecode { .. })
        || code.is_some_and(|code| matches!(code & 0xFF, WRONG_SCHEMA | CORRUPT | NOT_A_DATABASE))
}

/// With a checksum in front, since damage that still decodes would be served as a fact.
pub(crate) fn sealed(value: &impl Serialize) -> Option<Vec<u8>> {
    let body = postcard::to_stdvec(value).ok()?;
    Some([blake3::hash(&body).as_bytes(), &body[..]].concat())
}

pub(crate) fn unsealed<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    let (sum, body) = bytes.split_at_checked(blake3::OUT_LEN)?;
    postcard::from_bytes(body).ok().filter(|_| blake3::hash(body) == *sum)
}
