//! A SQLite file of keyed, versioned rows. Every failure here ends in doing without it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{Connection, SqliteConnection};
use tokio::runtime::{Builder, Runtime};

use crate::{Folder, Hash};

/// Each row carries the version of the code that derived it, because an older window and a newer
/// command line may write to one file at the same time.
const SCHEMA: &str = "CREATE TABLE IF NOT EXISTS files (path TEXT PRIMARY KEY, version TEXT NOT NULL, entry BLOB NOT NULL)";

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
        for name in ["index-2.sqlite", "index-2.sqlite-wal", "memo-1.sqlite", "memo-1.sqlite-wal"] {
            let _ = fs::copy(from.join(name), to.join(name));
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

    pub fn load(&mut self, version: &str) -> Vec<(String, Vec<u8>)> {
        let query = sqlx::query_as("SELECT path, entry FROM files WHERE version = ?").bind(version);
        self.with_connection(async |connection| query.fetch_all(connection).await)
            .unwrap_or_default()
    }

    /// `rows` are key, version and bytes.
    pub fn save(&mut self, rows: &[(String, String, Vec<u8>)]) {
        if rows.is_empty() {
            return;
        }
        self.with_connection(async |connection| {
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

    /// `None` if there is no cache, or `work` fails. A damaged one is replaced.
    pub fn with_connection<T>(
        &mut self,
        work: impl AsyncFnOnce(&mut SqliteConnection) -> sqlx::Result<T>,
    ) -> Option<T> {
        let open = self.open.as_mut()?;
        let outcome = open.runtime.as_ref()?.block_on(work(&mut open.connection));
        if outcome.as_ref().is_err_and(is_damage) {
            let (file, schema) = self.open.take().map(|open| (open.file.clone(), open.schema))?;
            self.open = Database::recreate(&file, schema);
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
            .row_buffer_size(32)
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
