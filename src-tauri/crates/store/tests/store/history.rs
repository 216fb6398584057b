use baton_store::Folder;
use baton_store::git::Repo;
use baton_store::git::history::History;
use baton_testkit::Sandbox;

const FOLLOWED: &[&str] = &["a", "a.b"];

#[test]
fn extending_it_commit_by_commit_gives_what_reading_it_at_once_does() {
    let (sandbox, mut dice) = (Sandbox::repository(), fastrand::Rng::with_seed(3));
    let repo = Repo::discover(&Folder::open(&sandbox.root).unwrap()).unwrap();
    let load = || History::load(&repo, FOLLOWED, None, None).unwrap();
    let mut history = None::<History>;
    for step in 0..16 {
        for _ in 0..dice.u8(0..4) {
            let name = |dice: &mut fastrand::Rng| ["a", "a.b", "a0", "é b"][dice.usize(..4)];
            let parts = Vec::from_iter((0..dice.u8(1..4)).map(|_| name(&mut dice)));
            (1..=parts.len())
                .for_each(|end| drop(std::fs::remove_file(sandbox.path(&parts[..end].join("/")))));
            let path = parts.join("/");
            let _ = std::fs::remove_dir_all(sandbox.path(&path));
            if dice.u8(0..4) > 0 {
                sandbox.write(&path, dice.u8(0..3).to_string());
            }
        }
        sandbox.git(&["add", "--all"]);
        sandbox.git(&[
            "commit",
            "--quiet",
            "--allow-empty",
            "-m",
            &format!("Step {step}\nwith “more”"),
        ]);
        match &mut history {
            Some(history) => assert!(history.extend(&repo, FOLLOWED, None).unwrap()),
            None => history = Some(load()),
        }
    }
    let mut history = history.unwrap();
    assert!(history.commits.len() > 5);
    assert_eq!(format!("{:#?}", history.commits), format!("{:#?}", load().commits));

    sandbox.git(&["reset", "--quiet", "--hard", "HEAD~"]);
    assert!(!history.extend(&repo, FOLLOWED, None).unwrap());
    sandbox.git(&["commit", "--quiet", "--allow-empty", "-m", "Instead"]);
    assert!(!history.extend(&repo, FOLLOWED, None).unwrap());
}
