use std::path::Path;

use baton_store::Folder;
use baton_store::index::units::{Difference, Finding, Unit, UnitCache, Units};
use baton_testkit::Sandbox;
use sqlx::Connection;

type Files = Vec<(String, String)>;

fn with_cache<T>(
    sandbox: &Sandbox,
    version: &str,
    files: &Files,
    work: impl FnOnce(UnitCache) -> T,
) -> T {
    let files =
        Vec::from_iter(files.iter().map(|(path, version)| (path.as_str(), version.as_str())));
    let (caches, folder) = (sandbox.beside("cache"), Folder::open(&sandbox.root).unwrap());
    work(UnitCache::open(Some(&caches), &folder, ("test", version), &files))
}

fn load(sandbox: &Sandbox, version: &str, files: &Files) -> Option<(Units, Vec<Difference>)> {
    with_cache(sandbox, version, files, |mut cache| {
        cache.load().map(|(units, found)| (units.clone(), found))
    })
}

fn units(names: impl Iterator<Item = u32>) -> Units {
    let unit = |name: u32| {
        let [rule, level, path, remedy, about] =
            ["r", "error", "p", "Mend it", "P"].map(str::to_owned);
        let message = format!("'; DROP TABLE units; -- \0 {name}");
        let finding = Finding { rule, level, path, line: name, message, remedy, about, fix: None };
        let findings = vec![finding; name as usize % 3];
        (
            format!("unit {}", name % 7),
            Unit { is_settled: name > 9, reads_others: name > 20, findings },
        )
    };
    names.map(unit).collect()
}

fn run_sql(sandbox: &Sandbox, statement: &'static str) -> sqlx::SqliteConnection {
    let files = sandbox.listing("../cache").into_keys();
    let file =
        Vec::from_iter(files.filter(|path| path.ends_with(Path::new("units-1.sqlite")))).remove(0);
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
        let mut connection = sqlx::SqliteConnection::connect(file.to_str().unwrap()).await.unwrap();
        sqlx::query(statement).execute(&mut connection).await.unwrap();
        connection
    })
}

#[test]
fn it_gives_back_the_units_and_exactly_the_files_that_differ() {
    let (sandbox, mut dice) = (Sandbox::repository(), fastrand::Rng::with_seed(3));
    let mut versions =
        std::collections::BTreeMap::from_iter((0..900).map(|at| (at.to_string(), 0)));
    let mut saved = None;
    for step in 1..30 {
        let before = versions.clone();
        for _ in 0..dice.u32(..60) {
            let path = dice.u32(..1000).to_string();
            if dice.bool() {
                versions.insert(path, step)
            } else {
                versions.remove(&path)
            };
        }
        let paths = std::collections::BTreeSet::from_iter(before.keys().chain(versions.keys()));
        let changed = paths.into_iter().filter(|path| before.get(*path) != versions.get(*path));
        let expected = Vec::from_iter(changed.map(|path| Difference {
            is_new_or_gone: before.contains_key(path) != versions.contains_key(path),
            path: path.clone(),
        }));
        let files =
            Files::from_iter(versions.iter().map(|(path, at)| (path.clone(), at.to_string())));
        let now = units((0..4).map(|_| dice.u32(..30)));
        with_cache(&sandbox, "1", &files, |mut cache| {
            let loaded = cache.load().map(|(units, mut differences)| {
                differences.sort_by(|one, other| one.path.cmp(&other.path));
                (units.clone(), differences)
            });
            assert_eq!(loaded, saved.take().map(|units| (units, expected)), "at step {step}");
            cache.save(&now);
        });
        saved = Some(now);
    }
}

#[test]
fn rows_that_were_altered_or_are_another_builds_are_not_served_and_a_lock_loses_nothing() {
    let (sandbox, files) = (Sandbox::repository(), vec![("a".to_owned(), "1".to_owned())]);
    let save = |units: &Units| with_cache(&sandbox, "1", &files, |cache| cache.save(units));
    let first = units(0..7);
    for damage in ["DELETE FROM findings WHERE place = 1", "UPDATE units SET is_settled = 1"] {
        save(&first);
        assert_eq!(load(&sandbox, "1", &files), Some((first.clone(), Vec::new())));
        assert_eq!(load(&sandbox, "2", &files), None);
        run_sql(&sandbox, damage);
        assert_eq!(load(&sandbox, "1", &files), None, "{damage}");
    }
    save(&first);
    let _holder = run_sql(&sandbox, "BEGIN EXCLUSIVE");
    save(&units(7..9));
    assert_eq!(load(&sandbox, "1", &files), Some((first, Vec::new())));
}
