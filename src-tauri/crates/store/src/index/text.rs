//! Full-text search. FTS5's trigrams narrow the files down, and the text of those is then looked through.
//! So any substring is found, in any script. A term of one or two characters has no trigram and narrows nothing.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use futures::TryStreamExt;
use rayon::prelude::*;
use sqlx::{Connection, QueryBuilder, Row, SqliteConnection};

use super::Cache;
use super::chunks::shard_of;
use super::relevance::Terms;
use crate::git::remote::Line;
use crate::{Folder, Hash};

/// A shard's digest covers its files' versions, so that 256 rows show whether all files are current.
const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS shards (shard INTEGER PRIMARY KEY, digest TEXT NOT NULL) STRICT;
    CREATE TABLE IF NOT EXISTS files (
        id INTEGER PRIMARY KEY, shard INTEGER NOT NULL, path TEXT NOT NULL, version TEXT NOT NULL, text TEXT NOT NULL
    ) STRICT;
    CREATE INDEX IF NOT EXISTS files_by_shard ON files (shard, path, version);
    CREATE VIRTUAL TABLE IF NOT EXISTS trigrams USING fts5(
        text, content = files, content_rowid = id, tokenize = 'trigram case_sensitive 1', detail = none, columnsize = 0
    );";

/// The paths among `files`, given with their versions, whose text holds every term. `text_of` is
/// called only for changed files. `reader` names how it works.
pub fn search<'a>(
    caches: Option<&Path>,
    project: &Folder,
    files: (&[(&'a str, &str)], &str),
    terms: &[&str],
    line: &Line,
    text_of: impl Fn(&str) -> String + Sync,
) -> Vec<&'a str> {
    scored(caches, project, files, terms, line, text_of).into_iter().map(|(path, _)| path).collect()
}

/// Like `search`, with each file's relevance.
pub fn scored<'a>(
    caches: Option<&Path>,
    project: &Folder,
    (files, reader): (&[(&'a str, &str)], &str),
    terms: &[&str],
    line: &Line,
    text_of: impl Fn(&str) -> String + Sync,
) -> Vec<(&'a str, u32)> {
    let text_of = |path: &str| text_of(path).replace('\0', " ");
    let (shards, scorer) = (Shard::all(files, reader), Terms::of(terms));
    let mut cache = Cache::with_schema(caches, project, "text-3", SCHEMA);
    cache.verify("INSERT INTO trigrams (trigrams, rank) VALUES ('integrity-check', 1)");
    cache.write(async |connection| {
        let stale = stale(connection, &shards).await?;
        let progress = line
            .meter("Reading the files for search", stale.iter().map(|own| own.files.len()).sum());
        // In batches, so that a first search does not hold the whole project in memory.
        for batch in stale.chunks(16) {
            bring_up_to_date(connection, batch, reader, &text_of).await?;
            progress.add(batch.iter().map(|shard| shard.files.len()).sum());
        }
        Ok(())
    });
    cache.note_as_sound();
    let cached = cache
        .with_connection(async |connection| look_up(connection, &shards, terms, &scorer).await);
    let (mut found, left) = cached.unwrap_or_else(|| (Vec::new(), shards.values().collect()));
    let left = left.into_par_iter().flat_map_iter(|shard| &shard.files);
    found.par_extend(left.filter_map(|(path, _)| Some((*path, scorer.score(&text_of(path))?))));
    found.sort_unstable();
    found
}

struct Shard<'a, 'v> {
    number: u8,
    /// With their versions, in order.
    files: Vec<(&'a str, &'v str)>,
    digest: String,
}

type Shards<'a, 'v> = BTreeMap<u8, Shard<'a, 'v>>;

impl<'a, 'v> Shard<'a, 'v> {
    fn all(files: &[(&'a str, &'v str)], reader: &str) -> Shards<'a, 'v> {
        let mut groups = vec![Vec::new(); 256];
        files.iter().for_each(|file| groups[usize::from(shard_of(file.0))].push(*file));
        let shard = |(number, mut files): (u8, Vec<(&'a str, &'v str)>)| {
            files.sort_unstable();
            let parts = files.iter().flat_map(|(path, version)| [path, "\0", version, "\0"]);
            let digest = Hash::of_parts(parts.chain([reader])).0;
            (number, Shard { number, files, digest })
        };
        (0..=u8::MAX).zip(groups).map(shard).collect()
    }

    fn own_path(&self, path: &str) -> Option<&'a str> {
        Some(self.files[self.files.binary_search_by_key(&path, |file| file.0).ok()?].0)
    }
}

async fn stale<'s, 'a, 'v>(
    connection: &mut SqliteConnection,
    shards: &'s Shards<'a, 'v>,
) -> sqlx::Result<Vec<&'s Shard<'a, 'v>>> {
    let stored = sqlx::query_as("SELECT shard, digest FROM shards").fetch_all(connection).await?;
    let stored: HashMap<u8, String> = stored.into_iter().collect();
    let is_current = |own: &Shard| {
        stored.get(&own.number).map_or(own.files.is_empty(), |digest| *digest == own.digest)
    };
    Ok(shards.values().filter(|own| !is_current(own)).collect())
}

async fn bring_up_to_date(
    connection: &mut SqliteConnection,
    shards: &[&Shard<'_, '_>],
    reader: &str,
    text_of: &(impl Fn(&str) -> String + Sync),
) -> sqlx::Result<()> {
    let mut transaction = connection.begin_with("BEGIN IMMEDIATE").await?;
    let (mut outdated, mut missing) = (Vec::new(), Vec::new());
    for shard in shards {
        let own = sqlx::query_as("SELECT id, path, version FROM files WHERE shard = ?")
            .bind(shard.number);
        let stored: Vec<(i64, String, String)> = own.fetch_all(&mut *transaction).await?;
        let mut wanted = BTreeMap::from_iter(
            shard.files.iter().map(|(path, version)| (*path, format!("{reader}{version}"))),
        );
        for (id, path, version) in stored {
            match wanted.get(path.as_str()) == Some(&version) {
                true => drop(wanted.remove(path.as_str())),
                false => outdated.push(id),
            }
        }
        missing.extend(wanted.into_iter().map(|(path, version)| (shard.number, path, version)));
        let digest =
            sqlx::query("REPLACE INTO shards VALUES (?, ?)").bind(shard.number).bind(&shard.digest);
        digest.execute(&mut *transaction).await?;
    }
    let outdated = format!("{outdated:?}");
    for statement in [
        "INSERT INTO trigrams (trigrams, rowid, text)
         SELECT 'delete', id, text FROM files WHERE id IN (SELECT value FROM json_each(?))",
        "DELETE FROM files WHERE id IN (SELECT value FROM json_each(?))",
    ] {
        sqlx::query(statement).bind(&outdated).execute(&mut *transaction).await?;
    }
    let last = sqlx::query_scalar("SELECT coalesce(max(id), 0) FROM files");
    let last: i64 = last.fetch_one(&mut *transaction).await?;
    for files in missing.chunks(250) {
        let texts: Vec<_> = files.par_iter().map(|(_, path, _)| text_of(path)).collect();
        let mut insert = QueryBuilder::new("INSERT INTO files (shard, path, version, text) ");
        insert.push_values(files.iter().zip(texts), |mut row, ((shard, path, version), text)| {
            row.push_bind(shard).push_bind(path).push_bind(version).push_bind(text);
        });
        insert.build().persistent(false).execute(&mut *transaction).await?;
    }
    let index =
        sqlx::query("INSERT INTO trigrams (rowid, text) SELECT id, text FROM files WHERE id > ?");
    index.bind(last).execute(&mut *transaction).await?;
    transaction.commit().await
}

/// What the cache finds, and the shards that it cannot speak for: it is locked, or another Baton has
/// just stored other versions.
async fn look_up<'s, 'a, 'v>(
    connection: &mut SqliteConnection,
    shards: &'s Shards<'a, 'v>,
    terms: &[&str],
    scorer: &Terms<'_>,
) -> sqlx::Result<(Vec<(&'a str, u32)>, Vec<&'s Shard<'a, 'v>>)> {
    let mut transaction = connection.begin().await?;
    let (left, mut found) = (stale(&mut transaction, shards).await?, Vec::new());
    let is_left = BTreeSet::from_iter(left.iter().map(|shard| shard.number));
    let query = match trigrams_of(terms) {
        Some(trigrams) => sqlx::query(
            "SELECT path, text FROM files WHERE id IN (SELECT rowid FROM trigrams WHERE trigrams MATCH ?)",
        )
        .bind(trigrams),
        None => sqlx::query("SELECT path, text FROM files WHERE instr(text, ?)")
            .bind(terms.first().copied().unwrap_or_default()),
    };
    let mut rows = query.fetch(&mut *transaction);
    while let Some(row) = rows.try_next().await? {
        let path = row.try_get(0)?;
        let shard = shards.get(&shard_of(path)).filter(|shard| !is_left.contains(&shard.number));
        found.extend(
            shard.and_then(|shard| shard.own_path(path)).zip(scorer.score(row.try_get(1)?)),
        );
    }
    Ok((found, left))
}

/// An FTS5 query for the files that have each. They are quoted, so that no text is taken for syntax.
fn trigrams_of(terms: &[&str]) -> Option<String> {
    const MOST: usize = 60;
    let of_term = |term: &&str| {
        let letters = Vec::from_iter(term.chars());
        let plain = letters.windows(3).filter(|three| !three.contains(&'\0'));
        Vec::from_iter(
            plain.map(|three| format!("\"{}\"", String::from_iter(three).replace('"', "\"\""))),
        )
    };
    let all = Vec::from_iter(terms.iter().flat_map(of_term).take(MOST));
    (!all.is_empty()).then(|| all.join(" "))
}
