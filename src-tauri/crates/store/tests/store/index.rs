use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use baton_store::Folder;
use baton_store::index::{Content, Facts, Index};
use baton_testkit::Sandbox;
use serde::{Deserialize, Serialize};

/// A file's text, and a number that shows whether it was derived again.
#[derive(Serialize, Deserialize)]
struct Copy(String, u64);

impl Facts for Copy {
    const VERSION: &'static str = "1";
    const LARGEST_FILE: u64 = 20;

    fn needs_content(_: &str) -> bool {
        true
    }

    fn of(_: &str, _: Option<&str>, content: Content) -> Self {
        let text = match content {
            Content::Bytes(bytes) => String::from_utf8_lossy(bytes).into_owned(),
            Content::Unreadable(error) => error.code().to_owned(),
            Content::TooLarge | Content::NotNeeded => "unread".to_owned(),
        };
        Self(text, fastrand::u64(..))
    }
}

fn open(sandbox: &Sandbox, cache: Option<&Path>) -> Index<Copy> {
    let mut index = Index::open(Folder::open(&sandbox.root).unwrap(), cache);
    index.refresh(&["state"]);
    index
}

fn texts(index: &Index<Copy>) -> BTreeMap<String, String> {
    index.entries().iter().map(|(path, entry)| (path.clone(), entry.facts.0.clone())).collect()
}

fn database(cache: &Path) -> PathBuf {
    fs::read_dir(cache).unwrap().next().unwrap().unwrap().path().join("index-3.sqlite")
}

#[test]
fn only_what_changed_is_derived_again() {
    let sandbox = Sandbox::empty();
    let cache = sandbox.beside("cache");
    sandbox.write("state/a", "one");
    sandbox.write("state/b", "one");
    let marks = |index: Index<Copy>| {
        index.entries().values().map(|entry| entry.facts.1).collect::<Vec<_>>()
    };
    let first = marks(open(&sandbox, Some(&cache)));

    // The same size and the same modification time.
    let modified = fs::metadata(sandbox.path("state/b")).unwrap().modified().unwrap();
    sandbox.write("state/b", "two");
    File::options()
        .write(true)
        .open(sandbox.path("state/b"))
        .unwrap()
        .set_modified(modified)
        .unwrap();

    let index = open(&sandbox, Some(&cache));
    assert_eq!(texts(&index)["state/b"], "two");
    assert_eq!(marks(index)[0], first[0]);
}

#[test]
fn after_any_edits_it_equals_a_fresh_index() {
    let sandbox = Sandbox::empty();
    let cache = sandbox.beside("cache");
    sandbox.write("state/first", "");
    let mut random = fastrand::Rng::with_seed(11);
    let mut index = open(&sandbox, Some(&cache));
    for step in 0..150 {
        let mut folder = || format!("state/{}", ["a", "a-b", "a/b", "c"][random.usize(..4)]);
        let (folder, other) = (folder(), folder());
        let file = format!("{folder}/{}", random.u8(..3));
        let touched = match random.u8(..6) {
            0 => fs::remove_dir_all(sandbox.path(&folder)).map(|()| vec![folder]),
            1 => fs::rename(sandbox.path(&folder), sandbox.path(&other))
                .map(|()| vec![folder, other]),
            2 => fs::remove_file(sandbox.path(&file)).map(|()| vec![file]),
            _ => {
                sandbox.write(&file, format!("{step:03}"));
                Ok(vec![file])
            }
        };
        index.refresh(&touched.unwrap_or_default());
        assert_eq!(texts(&index), texts(&open(&sandbox, None)), "at step {step}");
    }
    let stored = Index::<Copy>::open(Folder::open(&sandbox.root).unwrap(), Some(&cache));
    assert_eq!(texts(&stored), texts(&index));
}

#[test]
fn a_damaged_cache_is_rebuilt() {
    type Damage = fn(Vec<u8>) -> Vec<u8>;
    let damages: [Damage; 3] = [
        |_| b"not a database".repeat(99),
        |bytes| bytes[..5000].to_vec(),
        |bytes| [&bytes[..4096], &vec![7; bytes.len() - 4096][..]].concat(),
    ];
    for damage in damages {
        let sandbox = Sandbox::empty();
        let cache = sandbox.beside("cache");
        (0..60).for_each(|n| sandbox.write(&format!("state/{n}"), "one"));
        let expected = texts(&open(&sandbox, Some(&cache)));
        baton_testkit::eventually("the cache is closed", || {
            !database(&cache).with_extension("sqlite-wal").exists()
        });
        fs::write(database(&cache), damage(fs::read(database(&cache)).unwrap())).unwrap();

        assert_eq!(texts(&open(&sandbox, Some(&cache))), expected);
        assert_eq!(
            texts(&Index::open(Folder::open(&sandbox.root).unwrap(), Some(&cache))),
            expected
        );
    }
}

#[test]
fn a_cache_that_is_locked_or_cannot_be_written_is_done_without() {
    use sqlx::Connection;
    let sandbox = Sandbox::empty();
    sandbox.write("state/a", "one");
    fs::write(sandbox.beside("file"), "").unwrap();
    assert_eq!(texts(&open(&sandbox, Some(&sandbox.beside("file/cache"))))["state/a"], "one");

    let cache = sandbox.beside("cache");
    let _first = open(&sandbox, Some(&cache));
    let _holder = tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
        let mut holder =
            sqlx::SqliteConnection::connect(database(&cache).to_str().unwrap()).await.unwrap();
        sqlx::query("BEGIN EXCLUSIVE").execute(&mut holder).await.unwrap();
        holder
    });
    sandbox.write("state/a", "two");
    assert_eq!(texts(&open(&sandbox, Some(&cache)))["state/a"], "two");
}

#[test]
#[cfg(unix)]
fn odd_files_are_listed_without_being_followed_or_waited_for() {
    let sandbox = Sandbox::empty();
    sandbox.write("state/big", "x".repeat(21));
    sandbox.write("state/.hidden", "x");
    sandbox.write("state/node_modules/x", "x");
    fs::write(sandbox.beside("secret"), "secret").unwrap();
    std::os::unix::fs::symlink(sandbox.beside("secret"), sandbox.path("state/link")).unwrap();
    std::os::unix::fs::symlink(".", sandbox.path("state/loop")).unwrap();
    assert!(sandbox.command("mkfifo").arg("state/pipe").status().unwrap().success());
    let expected =
        [("state/big", "unread"), ("state/link", "outside-project"), ("state/pipe", "disk")];
    assert_eq!(
        texts(&open(&sandbox, None)),
        expected.map(|(path, text)| (path.to_owned(), text.to_owned())).into()
    );
}

#[test]
fn with_many_files_and_two_writers_the_cache_ends_up_equal_to_the_disk() {
    let (sandbox, mut dice) = (Sandbox::repository(), fastrand::Rng::with_seed(5));
    let cache = sandbox.beside("cache");
    let mut writers = [open(&sandbox, Some(&cache)), open(&sandbox, Some(&cache))];
    for step in 0..12 {
        for _ in 0..300 {
            let path = format!("state/{}", dice.u32(..1200));
            match dice.u8(..3) {
                0 => drop(fs::remove_file(sandbox.path(&path))),
                _ => sandbox.write(&path, step.to_string()),
            }
        }
        writers[dice.usize(..2)].refresh(&["state"]);
        if step % 3 == 2 {
            let expected = texts(&open(&sandbox, None));
            assert_eq!(texts(&open(&sandbox, Some(&cache))), expected, "at step {step}");
            let stored = Index::<Copy>::open(Folder::open(&sandbox.root).unwrap(), Some(&cache));
            assert_eq!(texts(&stored), expected, "in the cache at step {step}");
        }
    }
}
