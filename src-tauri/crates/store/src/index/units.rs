//! Findings, cached by the unit that they were judged in, with the versions of the files that they came from.
//! The next process learns which files differ since, and judges again only the units that those reach.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use serde::Serialize;
use sqlx::{Connection, QueryBuilder, Row, SqliteConnection};

use super::chunks::{ends_chunk, key_of};
use super::{Cache, cache};
use crate::{Folder, Hash};

/// A state's checksum covers its convention's rows in the other three tables.
const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS states (convention TEXT PRIMARY KEY, checksum TEXT NOT NULL) STRICT;
    CREATE TABLE IF NOT EXISTS sources (
        convention TEXT NOT NULL, chunk TEXT NOT NULL, digest TEXT NOT NULL, files BLOB NOT NULL,
        PRIMARY KEY (convention, chunk)
    ) STRICT;
    CREATE INDEX IF NOT EXISTS digests ON sources (convention, chunk, digest);
    CREATE TABLE IF NOT EXISTS units (
        convention TEXT NOT NULL, unit TEXT NOT NULL, is_settled INTEGER NOT NULL, reads_others INTEGER NOT NULL,
        PRIMARY KEY (convention, unit)
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS findings (
        convention TEXT NOT NULL, unit TEXT NOT NULL, place INTEGER NOT NULL, rule TEXT NOT NULL, level TEXT NOT NULL,
        path TEXT NOT NULL, line INTEGER NOT NULL, message TEXT NOT NULL, remedy TEXT NOT NULL, about TEXT NOT NULL, fix TEXT,
        PRIMARY KEY (convention, unit, place)
    ) STRICT, WITHOUT ROWID;";

/// By their names. Most units are settled, read no others and have no findings, and those are left out.
pub type Units = BTreeMap<String, Unit>;

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Unit {
    /// Its findings depend on nothing but indexed files.
    pub is_settled: bool,
    /// Some rule compares it with other units.
    pub reads_others: bool,
    pub findings: Vec<Finding>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Finding {
    pub rule: String,
    pub level: String,
    pub path: String,
    pub line: u32,
    pub message: String,
    pub remedy: String,
    pub about: String,
    pub fix: Option<String>,
}

/// A file that is not the same at two moments.
#[derive(Debug, Clone, PartialEq)]
pub struct Difference {
    pub path: String,
    /// It has come or gone, and was not just edited.
    pub is_new_or_gone: bool,
}

/// One convention's units, for the files as they are now.
pub struct UnitCache<'a> {
    cache: Cache,
    convention: &'a str,
    /// Changes whenever the same files may give other findings.
    version: &'a str,
    /// By key, each with its digest.
    chunks: BTreeMap<&'a str, (String, &'a [Source<'a>])>,
    /// What `load` found, with its checksum.
    loaded: Option<(Units, String)>,
}

/// A path and its version.
pub type Source<'a> = (&'a str, &'a str);

/// By chunk.
type Digests = BTreeMap<String, String>;

impl<'a> UnitCache<'a> {
    /// `files` are in the order of their paths.
    pub fn open(
        caches: Option<&Path>,
        project: &Folder,
        (convention, version): (&'a str, &'a str),
        files: &'a [Source<'a>],
    ) -> Self {
        let chunks = files.split_inclusive(|(path, _)| ends_chunk(path)).filter_map(|chunk| {
            Some((key_of(chunk.last()?.0), (Hash::of(&encoded(chunk)).0, chunk)))
        });
        let cache = Cache::with_schema(caches, project, cache::UNITS, SCHEMA);
        Self { cache, convention, version, chunks: chunks.collect(), loaded: None }
    }

    /// The units as they were saved, and how the files differ since.
    pub fn load(&mut self) -> Option<(&Units, Vec<Difference>)> {
        let Self { cache, convention, version, chunks, .. } = self;
        let read = cache.with_connection(async |connection| {
            let mut transaction = connection.begin().await?;
            let checksum = checksum_in(&mut transaction, convention).await?;
            let digests = digests_in(&mut transaction, convention).await?;
            let units = units_in(&mut transaction, convention).await?;
            let mut outdated = Vec::new();
            for (key, digest) in &digests {
                if chunks.get(key.as_str()).is_none_or(|(own, _)| own != digest) {
                    let files = "SELECT files FROM sources WHERE convention = ? AND chunk = ?";
                    let files = sqlx::query_scalar(files).bind(*convention).bind(key);
                    let files: Vec<u8> = files.fetch_one(&mut *transaction).await?;
                    outdated.push((Hash::of(&files).0 == *digest).then_some(files));
                }
            }
            Ok((checksum, digests, units, outdated))
        });
        let (checksum, digests, units, outdated) = read?;
        let checksum = checksum.filter(|own| *own == checksum_of(version, &digests, &units))?;
        let then = outdated.iter().map(|bytes| postcard::from_bytes(bytes.as_ref()?).ok());
        let then = then.collect::<Option<Vec<Vec<Source>>>>()?;
        let now = chunks.iter().filter(|(key, (digest, _))| digests.get(**key) != Some(digest));
        let differences =
            differences(then.into_iter().flatten(), now.flat_map(|(_, (_, files))| *files));
        Some((&self.loaded.insert((units, checksum)).0, differences))
    }

    /// It writes only the rows that differ, unless another process has saved since `load`.
    pub fn save(mut self, units: &Units) {
        let Self { cache, convention, version, chunks, loaded } = &mut self;
        let digests = chunks.iter().map(|(key, (digest, _))| ((*key).to_owned(), digest.clone()));
        let checksum = checksum_of(version, &digests.collect(), units);
        if loaded.as_ref().is_some_and(|(_, then)| *then == checksum) {
            return;
        }
        cache.write(async |connection| {
            let mut transaction = connection.begin_with("BEGIN IMMEDIATE").await?;
            let stored = checksum_in(&mut transaction, convention).await?;
            let known = loaded.take().filter(|(_, then)| Some(then) == stored.as_ref());
            if known.is_none() {
                for table in ["sources", "units", "findings"] {
                    let mut delete =
                        QueryBuilder::new(format!("DELETE FROM {table} WHERE convention = "));
                    delete.push_bind(*convention).build().execute(&mut *transaction).await?;
                }
            }
            let known = known.map(|(units, _)| units).unwrap_or_default();
            save_sources(&mut transaction, convention, chunks).await?;
            save_units(&mut transaction, convention, &known, units).await?;
            let state = sqlx::query("REPLACE INTO states VALUES (?, ?)").bind(*convention);
            state.bind(checksum).execute(&mut *transaction).await?;
            transaction.commit().await
        });
    }
}

fn encoded(value: &(impl Serialize + ?Sized)) -> Vec<u8> {
    postcard::to_stdvec(value).unwrap_or_default()
}

fn checksum_of(version: &str, digests: &Digests, units: &Units) -> String {
    Hash::of(&encoded(&(version, digests, units))).0
}

fn differences<'a>(
    then: impl Iterator<Item = Source<'a>>,
    now: impl Iterator<Item = &'a Source<'a>>,
) -> Vec<Difference> {
    let mut then: HashMap<_, _> = then.collect();
    let difference =
        |path: &str, is_new_or_gone| Difference { path: path.to_owned(), is_new_or_gone };
    let mut found = Vec::from_iter(now.filter_map(|(path, version)| match then.remove(path) {
        Some(old) if old == *version => None,
        old => Some(difference(path, old.is_none())),
    }));
    found.extend(then.into_keys().map(|path| difference(path, true)));
    found
}

async fn checksum_in(
    connection: &mut SqliteConnection,
    convention: &str,
) -> sqlx::Result<Option<String>> {
    let query = sqlx::query_scalar("SELECT checksum FROM states WHERE convention = ?");
    query.bind(convention).fetch_optional(connection).await
}

async fn digests_in(connection: &mut SqliteConnection, convention: &str) -> sqlx::Result<Digests> {
    let query = sqlx::query_as("SELECT chunk, digest FROM sources WHERE convention = ?");
    Ok(query.bind(convention).fetch_all(connection).await?.into_iter().collect())
}

async fn units_in(connection: &mut SqliteConnection, convention: &str) -> sqlx::Result<Units> {
    let query = sqlx::query(
        "SELECT * FROM units LEFT JOIN findings USING (convention, unit) WHERE convention = ? ORDER BY unit, place",
    );
    let (mut rows, mut units) = (query.bind(convention).fetch(connection), Units::new());
    while let Some(row) = futures::TryStreamExt::try_next(&mut rows).await? {
        let unit = units.entry(row.try_get("unit")?).or_default();
        unit.is_settled = row.try_get("is_settled")?;
        unit.reads_others = row.try_get("reads_others")?;
        if let Some(rule) = row.try_get("rule")? {
            unit.findings.push(Finding {
                rule,
                level: row.try_get("level")?,
                path: row.try_get("path")?,
                line: row.try_get("line")?,
                message: row.try_get("message")?,
                remedy: row.try_get("remedy")?,
                about: row.try_get("about")?,
                fix: row.try_get("fix")?,
            });
        }
    }
    Ok(units)
}

async fn save_sources(
    connection: &mut SqliteConnection,
    convention: &str,
    chunks: &BTreeMap<&str, (String, &[Source<'_>])>,
) -> sqlx::Result<()> {
    let stored = digests_in(connection, convention).await?;
    for key in stored.keys().filter(|key| !chunks.contains_key(key.as_str())) {
        let delete = sqlx::query("DELETE FROM sources WHERE convention = ? AND chunk = ?");
        delete.bind(convention).bind(key).execute(&mut *connection).await?;
    }
    for (key, (digest, files)) in chunks {
        if stored.get(*key) != Some(digest) {
            let insert = sqlx::query("REPLACE INTO sources VALUES (?, ?, ?, ?)").bind(convention);
            insert.bind(key).bind(digest).bind(encoded(files)).execute(&mut *connection).await?;
        }
    }
    Ok(())
}

async fn save_units(
    connection: &mut SqliteConnection,
    convention: &str,
    old: &Units,
    new: &Units,
) -> sqlx::Result<()> {
    const ROWS_AT_ONCE: usize = 200;
    let outdated = old.iter().filter(|(name, unit)| new.get(*name) != Some(unit));
    let outdated = serde_json::json!(Vec::from_iter(outdated.map(|(name, _)| name))).to_string();
    for delete in [
        "DELETE FROM units WHERE convention = ? AND unit IN (SELECT value FROM json_each(?))",
        "DELETE FROM findings WHERE convention = ? AND unit IN (SELECT value FROM json_each(?))",
    ] {
        sqlx::query(delete).bind(convention).bind(&outdated).execute(&mut *connection).await?;
    }
    let fresh = Vec::from_iter(new.iter().filter(|(name, unit)| old.get(*name) != Some(unit)));
    for units in fresh.chunks(ROWS_AT_ONCE) {
        let mut insert = QueryBuilder::new("INSERT INTO units ");
        insert.push_values(units, |mut row, (name, unit)| {
            row.push_bind(convention).push_bind(name);
            row.push_bind(unit.is_settled).push_bind(unit.reads_others);
        });
        insert.build().persistent(false).execute(&mut *connection).await?;
    }
    let findings = fresh.iter().flat_map(|(name, unit)| {
        unit.findings.iter().zip(0_u32..).map(move |(finding, place)| (name, place, finding))
    });
    for findings in Vec::from_iter(findings).chunks(ROWS_AT_ONCE) {
        let mut insert = QueryBuilder::new("INSERT INTO findings ");
        insert.push_values(findings, |mut row, (name, place, finding)| {
            let Finding { rule, level, path, line, message, remedy, about, fix } = finding;
            row.push_bind(convention).push_bind(name).push_bind(place);
            row.push_bind(rule).push_bind(level).push_bind(path).push_bind(line);
            row.push_bind(message).push_bind(remedy).push_bind(about).push_bind(fix);
        });
        insert.build().persistent(false).execute(&mut *connection).await?;
    }
    Ok(())
}
