//! The table of messages in AILANG's SQLite database. The file is AILANG's: it is never created or migrated.

use std::io;
use std::path::Path;
use std::time::Duration;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Connection, QueryBuilder, Row as _, SqliteConnection};

use crate::{Error, Result};

/// The unread ones are read first, then the latest.
pub const MOST_ROWS: usize = 10_000;
/// As long as AILANG itself waits.
const PATIENCE: Duration = Duration::from_secs(5);
const COLUMNS: [&str; 10] = [
    "id",
    "message_id",
    "correlation_id",
    "from_agent",
    "to_inbox",
    "message_type",
    "title",
    "payload",
    "status",
    "created_at",
];

/// A value that is null, or has no column, is empty.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Row {
    pub id: String,
    pub message_id: String,
    pub correlation_id: String,
    pub from: String,
    pub to: String,
    pub kind: String,
    pub title: String,
    pub payload: String,
    pub status: String,
    pub created_at: String,
}

#[derive(Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mail {
    pub rows: Vec<Row>,
    /// Its schema is one that may be written.
    pub is_known: bool,
}

pub enum Write<'a> {
    Insert(&'a Row),
    /// It fails if the row's status is no longer the one that was read.
    Status {
        row: &'a Row,
        status: &'a str,
        now: &'a str,
    },
}

pub fn read(file: &Path) -> Result<Mail> {
    connected(file, "read", async |connection| {
        let (present, is_known) = schema(connection).await?;
        let has = |name: &str| present.iter().any(|own| own == name);
        if present.is_empty() {
            return Ok(Mail::default());
        }
        let mut query = QueryBuilder::new("SELECT ");
        let values = COLUMNS.map(|name| {
            if has(name) { format!("CAST({name} AS BLOB)") } else { "NULL".to_owned() }
        });
        query.push(values.join(", ")).push(" FROM inbox_messages ");
        query.push(if has("status") {
            "WHERE status IS NOT 'deleted' ORDER BY status IS 'unread' DESC, "
        } else {
            "ORDER BY "
        });
        query
            .push(if has("created_at") { "created_at DESC" } else { "1" })
            .push(format!(" LIMIT {MOST_ROWS}"));
        let rows = query.build().fetch_all(connection).await?.into_iter().map(|row| {
            let text = |at| {
                String::from_utf8_lossy(
                    row.try_get::<Option<&[u8]>, _>(at).ok().flatten().unwrap_or_default(),
                )
                .into_owned()
            };
            let [
                id,
                message_id,
                correlation_id,
                from,
                to,
                kind,
                title,
                payload,
                status,
                created_at,
            ] = std::array::from_fn(text);
            Row {
                id,
                message_id,
                correlation_id,
                from,
                to,
                kind,
                title,
                payload,
                status,
                created_at,
            }
        });
        Ok(Mail { rows: rows.collect(), is_known })
    })
}

/// All of them, or none.
pub fn write(file: &Path, writes: &[Write]) -> Result<()> {
    let changed = connected(file, "write", async |connection| {
        let mut transaction = connection.begin_with("BEGIN IMMEDIATE").await?;
        for write in writes {
            let (row, query) = match *write {
                Write::Insert(row) => {
                    let insert = sqlx::query(
                        "INSERT INTO inbox_messages (id, message_id, correlation_id, from_agent, to_inbox, message_type, title, \
                         payload, status, created_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    );
                    let Row {
                        id,
                        message_id,
                        correlation_id,
                        from,
                        to,
                        kind,
                        title,
                        payload,
                        status,
                        created_at,
                    } = row;
                    let values = [
                        id,
                        message_id,
                        correlation_id,
                        from,
                        to,
                        kind,
                        title,
                        payload,
                        status,
                        created_at,
                    ];
                    (row, values.into_iter().fold(insert, |query, value| query.bind(value)))
                }
                Write::Status { row, status, now } => {
                    let update = sqlx::query(
                        "UPDATE inbox_messages SET status = ?1, read_at = CASE ?1 WHEN 'read' THEN ?2 WHEN 'unread' THEN NULL \
                         ELSE read_at END WHERE id = ?3 AND status = ?4",
                    );
                    (row, update.bind(status).bind(now).bind(&row.id).bind(&row.status))
                }
            };
            if query.execute(&mut *transaction).await?.rows_affected() == 0 {
                return Ok(Some(row.message_id.clone()));
            }
        }
        transaction.commit().await.map(|()| None)
    })?;
    changed.map_or(Ok(()), |id| Err(Error::Changed { path: format!("The message {id}") }))
}

/// The table's columns, and whether a row of just `COLUMNS` is a whole one.
async fn schema(connection: &mut SqliteConnection) -> sqlx::Result<(Vec<String>, bool)> {
    let columns = "SELECT lower(name), \"notnull\" AND dflt_value IS NULL FROM pragma_table_info('inbox_messages')";
    let columns: Vec<(String, bool)> = sqlx::query_as(columns).fetch_all(&mut *connection).await?;
    let later = sqlx::query("SELECT 1 FROM schema_version WHERE CAST(version AS INTEGER) > 1");
    let is_known = !matches!(later.fetch_optional(connection).await, Ok(Some(_)))
        && COLUMNS
            .iter()
            .chain(&["read_at"])
            .all(|name| columns.iter().any(|(own, _)| own == name))
        && columns
            .iter()
            .all(|(name, is_required)| !is_required || COLUMNS.contains(&name.as_str()));
    Ok((columns.into_iter().map(|(name, _)| name).collect(), is_known))
}

fn connected<T>(
    file: &Path,
    verb: &'static str,
    work: impl AsyncFnOnce(&mut SqliteConnection) -> sqlx::Result<T>,
) -> Result<T> {
    let options =
        SqliteConnectOptions::new().filename(file).read_only(verb == "read").busy_timeout(PATIENCE);
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .build()
        .map_err(Error::io(verb, file.display()))?;
    let outcome = runtime.block_on(async {
        let mut connection = SqliteConnection::connect_with(&options).await?;
        let outcome = work(&mut connection).await;
        connection.close().await.and(outcome)
    });
    runtime.shutdown_background();
    outcome.map_err(|error| {
        let cause = error
            .as_database_error()
            .map_or_else(|| error.to_string(), |own| own.message().to_owned());
        let kind = if cause.contains("locked") {
            io::ErrorKind::ResourceBusy
        } else {
            io::ErrorKind::Other
        };
        Error::io(verb, file.display())(io::Error::new(kind, cause))
    })
}
