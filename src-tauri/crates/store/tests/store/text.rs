use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use baton_store::Folder;
use baton_store::index::text;
use baton_testkit::Sandbox;

#[test]
fn it_finds_what_a_plain_scan_does_and_reads_only_what_has_changed() {
    let (sandbox, mut dice) = (Sandbox::repository(), fastrand::Rng::with_seed(8));
    let (folder, caches) = (Folder::open(&sandbox.root).unwrap(), sandbox.beside("cache"));
    let pieces = ["a", "b", "\"", "*", "%", "合", "ж", "😀", "NOT", "(", "'", "^"];
    let word = |dice: &mut fastrand::Rng, longest| {
        String::from_iter((0..dice.u8(1..longest)).map(|_| pieces[dice.usize(..pieces.len())]))
    };
    let mut files = BTreeMap::new();
    for step in 0..80 {
        let before = files.clone();
        for _ in 0..if step == 0 { 400 } else { 2 } {
            files.insert(dice.u32(..600).to_string(), word(&mut dice, 60));
        }
        files.remove(&dice.u32(..600).to_string());
        let changed = files.iter().filter(|(path, text)| before.get(*path) != Some(text)).count();
        let terms = Vec::from_iter((0..dice.u8(1..3)).map(|_| word(&mut dice, 5)));
        let terms = Vec::from_iter(terms.iter().map(String::as_str));
        // A file's text serves as its version.
        let versions =
            Vec::from_iter(files.iter().map(|(path, text)| (path.as_str(), text.as_str())));
        let reads = AtomicUsize::new(0);
        let read = |path: &str| {
            reads.fetch_add(1, Ordering::Relaxed);
            files[path].clone()
        };
        let found = text::search(
            Some(&caches),
            &folder,
            (&versions, "1"),
            &terms,
            &Default::default(),
            read,
        );
        let holding =
            versions.iter().filter(|(_, text)| terms.iter().all(|term| text.contains(term)));
        assert_eq!(found, Vec::from_iter(holding.map(|(path, _)| *path)), "{terms:?}");
        assert_eq!(reads.into_inner(), changed);
    }
}
