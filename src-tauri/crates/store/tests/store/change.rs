use std::fs;
#[cfg(unix)]
use std::os::unix::fs::{PermissionsExt, symlink};

use baton_store::change::{Applied, Change, Edit, Writer, last_undoable};
use baton_store::git::Repo;
use baton_store::{Folder, Result};
use baton_testkit::Sandbox;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.write("a.md", "one\n");
    sandbox.write("other.md", "other\n");
    sandbox.commit_all("Start");
    sandbox
}

fn repo(sandbox: &Sandbox) -> Repo {
    Repo::discover(&Folder::open(&sandbox.root).unwrap()).unwrap()
}

fn edit(path: &str, before: Option<&str>, after: Option<&str>) -> Edit {
    Edit::new(path, before.map(Into::into), after.map(Into::into))
}

/// Replaces one file, creates another, and takes `work/` along.
fn change() -> Change {
    let edits =
        vec![edit("a.md", Some("one\n"), Some("two\n")), edit("new/b.md", None, Some("b\n"))];
    Change { subject: "Do it".into(), edits, along_with: vec!["work".into()], ..Change::default() }
}

fn apply(sandbox: &Sandbox, change: &Change) -> Result<Applied> {
    Writer::acquire(repo(sandbox))?.apply(change)
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, code: &str) -> baton_store::Error {
    let before = (
        sandbox.head(),
        sandbox.status(),
        sandbox.git(&["ls-files", "--stage"]),
        sandbox.read("a.md"),
    );
    let error = apply(sandbox, &change()).unwrap_err();
    assert_eq!(error.code(), code, "{error:?}");
    assert_eq!(
        (
            sandbox.head(),
            sandbox.status(),
            sandbox.git(&["ls-files", "--stage"]),
            sandbox.read("a.md")
        ),
        before
    );
    error
}

#[test]
fn a_commit_holds_only_its_own_paths() {
    for flags in [&[][..], &["--object-format=sha256"]] {
        let sandbox = Sandbox::repository_with(flags);
        for path in ["a.md", "other.md", "work/gone.md", "work/same.md", "work-2/x.md"] {
            sandbox.write(path, "one\n");
        }
        sandbox.write(".gitignore", "*.csv\n");
        sandbox.commit_all("Start");
        sandbox.write("other.md", "staged\n");
        sandbox.git(&["add", "other.md"]);
        for path in [
            "other.md",
            "untracked.md",
            "work/[a-z].md",
            "work/deep/é.md",
            "work/big.csv",
            "work-2/x.md",
        ] {
            sandbox.write(path, "edited\n");
        }
        sandbox.remove("work/gone.md");

        let previewed = change().files_to_commit(&repo(&sandbox)).unwrap();
        let applied = apply(&sandbox, &change()).unwrap();

        assert_eq!(
            sandbox.last_commit(),
            "Do it\na.md\nnew/b.md\nwork/[a-z].md\nwork/deep/é.md\nwork/gone.md"
        );
        assert_eq!(
            (applied.commit, previewed.join("\n")),
            (Some(sandbox.head()), sandbox.last_commit().replace("Do it\n", ""))
        );
        assert_eq!(sandbox.status(), "MM other.md\n M work-2/x.md\n?? untracked.md");
        assert_eq!(sandbox.git(&["show", ":other.md"]), "staged");
    }
}

#[test]
fn a_project_may_be_a_folder_of_a_repository_without_commits() {
    let sandbox = Sandbox::repository();
    sandbox.write("team/a.md", "one\n");
    sandbox.write("team/work/x.md", "x\n");
    sandbox.write("work/x.md", "x\n");
    let repo = Repo::discover(&Folder::open(&sandbox.path("team")).unwrap()).unwrap();
    Writer::acquire(repo).unwrap().apply(&change()).unwrap();
    assert_eq!(
        (sandbox.last_commit().as_str(), sandbox.status().as_str()),
        ("Do it\nteam/a.md\nteam/new/b.md\nteam/work/x.md", "?? work/x.md")
    );
}

#[test]
fn an_ignored_file_is_written_but_not_committed() {
    let sandbox = sandbox();
    sandbox.write(".git/info/exclude", "new/\na.md\n");
    apply(&sandbox, &change()).unwrap();
    assert_eq!(
        (sandbox.last_commit().as_str(), sandbox.read("new/b.md").as_str()),
        ("Do it\na.md", "b\n")
    );
}

#[test]
#[cfg(unix)]
fn the_file_mode_survives() {
    let sandbox = sandbox();
    fs::set_permissions(sandbox.path("a.md"), fs::Permissions::from_mode(0o640)).unwrap();
    apply(&sandbox, &change()).unwrap();
    assert_eq!(fs::metadata(sandbox.path("a.md")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_file_that_changed_meanwhile_is_a_conflict() {
    let sandbox = sandbox();
    sandbox.write("a.md", "one\nand the agent's line\n");
    assert!(assert_refused(&sandbox, "changed").is_conflict());
}

#[test]
fn a_refusing_hook_leaves_everything_as_it_was() {
    let sandbox = sandbox();
    sandbox.write("work/x.md", "x\n");
    sandbox.hook("pre-commit", "printf '\\033[31mno commits on Friday\\033[0m\\n'; exit 1");
    assert_eq!(assert_refused(&sandbox, "commit-refused").output(), Some("no commits on Friday"));
    assert!(!sandbox.path("new").exists());
}

#[test]
fn a_rollback_spares_a_later_edit() {
    let sandbox = sandbox();
    sandbox.hook("pre-commit", "git grep -q later a.md || echo later >> a.md; exit 1");
    apply(&sandbox, &change()).unwrap_err();
    assert_eq!(
        (sandbox.read("a.md").as_str(), sandbox.status().as_str()),
        ("two\nlater\n", " M a.md")
    );
}

#[test]
fn a_failing_signer_leaves_no_unsigned_commit() {
    let sandbox = sandbox();
    sandbox.git(&["config", "commit.gpgSign", "true"]);
    sandbox.git(&["config", "gpg.format", "openpgp"]);
    sandbox.git(&["config", "gpg.program", "false"]);
    assert!(assert_refused(&sandbox, "commit-refused").output().unwrap().contains("sign"));
}

#[test]
fn it_refuses_while_git_is_in_the_middle_of_something() {
    let sandbox = sandbox();
    sandbox.write(".git/MERGE_HEAD", sandbox.head());
    assert_refused(&sandbox, "git-unfinished");
    sandbox.remove(".git/MERGE_HEAD");
    sandbox.git(&["switch", "--quiet", "--detach"]);
    assert_refused(&sandbox, "detached-head");
}

#[test]
fn a_version_that_is_only_staged_is_not_lost() {
    let sandbox = sandbox();
    sandbox.write("a.md", "only staged\n");
    sandbox.git(&["add", "a.md"]);
    sandbox.write("a.md", "one\n");
    assert_refused(&sandbox, "staged-otherwise");
}

#[test]
fn a_held_index_lock_is_waited_for_and_never_deleted() {
    let sandbox = sandbox();
    sandbox.write(".git/index.lock", "");
    assert_refused(&sandbox, "git");
    std::thread::scope(|scope| {
        scope.spawn(|| {
            baton_testkit::eventually("the file is written", || sandbox.read("a.md") == "two\n");
            sandbox.remove(".git/index.lock");
        });
        apply(&sandbox, &change()).unwrap();
    });
}

#[test]
fn what_a_hook_adds_is_reported_and_leaves_the_index_true() {
    let sandbox = sandbox();
    sandbox.hook(
        "pre-commit",
        "echo formatted >> a.md; echo stamp > other.md; git add a.md other.md; sleep 5 &",
    );
    let applied = apply(&sandbox, &change()).unwrap();
    assert_eq!(
        (applied.remarks, sandbox.status()),
        (vec!["A git hook added other.md to the commit.".to_owned()], String::new())
    );

    sandbox.remove(".git/hooks/pre-commit");
    let undo = last_undoable(&repo(&sandbox), None).unwrap();
    apply(&sandbox, &Change { subject: "Undo".into(), edits: undo.edits, ..Change::default() })
        .unwrap();
    assert_eq!(sandbox.read("a.md"), "one\n");
}

#[test]
fn a_commit_that_was_made_stands_even_if_git_then_dies() {
    let sandbox = sandbox();
    sandbox.hook("post-commit", "kill -KILL $PPID");
    assert_eq!(apply(&sandbox, &change()).unwrap().commit, Some(sandbox.head()));
    assert_eq!((sandbox.read("a.md").as_str(), sandbox.status().as_str()), ("two\n", ""));
}

#[test]
fn words_cannot_pose_as_a_trailer() {
    let sandbox = sandbox();
    let forged = Change {
        subject: "# Do\n\nit $(x)".into(),
        body: vec!["Why: a\n\nBaton-Actor: boss".into()],
        actor: Some("bot".into()),
        ..change()
    };
    apply(&sandbox, &forged).unwrap();
    assert_eq!(
        sandbox.git(&["show", "--no-patch", "--format=%s|%(trailers:key=Baton-Actor,valueonly)"]),
        "# Do  it $(x)|bot"
    );
}

#[test]
fn no_path_or_link_leads_outside() {
    let sandbox = sandbox();
    fs::create_dir(sandbox.beside("elsewhere")).unwrap();
    fs::write(sandbox.beside("elsewhere/file"), "theirs").unwrap();
    #[cfg(unix)]
    symlink(sandbox.beside("elsewhere"), sandbox.path("out")).unwrap();
    #[cfg(unix)]
    symlink(".git/config", sandbox.path("config.md")).unwrap();
    let folder = Folder::open(&sandbox.root).unwrap();
    for path in [
        "../elsewhere/file",
        #[cfg(unix)]
        "out/file",
        #[cfg(unix)]
        "out/new/file",
        #[cfg(unix)]
        "config.md",
        #[cfg(windows)]
        r"..\elsewhere\file",
        #[cfg(windows)]
        "C:file",
        #[cfg(windows)]
        "a.md:hidden",
        ".GIT/config",
        ".git/config",
        sandbox.beside("elsewhere/file").to_str().unwrap(),
    ] {
        assert_eq!(folder.read(path, 9).unwrap_err().code(), "outside-project", "{path}");
        let change = Change { edits: vec![edit(path, None, Some("ours"))], ..Change::default() };
        assert_eq!(apply(&sandbox, &change).unwrap_err().code(), "outside-project", "{path}");
    }
}

#[test]
fn a_writer_knows_whether_another_can_have_written_meanwhile() {
    let sandbox = Sandbox::repository();
    let acquire =
        || Writer::acquire(Repo::discover(&Folder::open(&sandbox.root).unwrap()).unwrap()).unwrap();
    let (other, while_held) = (acquire(), std::time::SystemTime::now());
    // This is how a writer that dies leaves the file.
    let left_by_a_crash = sandbox.read(".git/baton/lock");
    drop(other);
    assert!(!acquire().is_first_since(while_held));
    let afterwards = std::time::SystemTime::now();
    assert!(acquire().is_first_since(afterwards));
    sandbox.write(".git/baton/lock", left_by_a_crash);
    let afterwards = std::time::SystemTime::now();
    assert!(!acquire().is_first_since(afterwards));
}

#[test]
fn a_large_index_gives_the_same_uncommitted_files_as_a_small_one() {
    let sandbox = sandbox();
    ["work/edited", "work/gone", "work/same"].iter().for_each(|path| sandbox.write(path, "one"));
    sandbox.commit_all("More");
    ["work/staged", "work/edited", "other.md"].iter().for_each(|path| sandbox.write(path, "two"));
    sandbox.git(&["rm", "--quiet", "work/gone"]);
    sandbox.git(&["add", "work/staged", "other.md"]);
    sandbox.write("work/new", "two");
    let expected =
        ["work/edited", "work/gone", "work/new", "work/staged"].map(str::to_owned).into();
    assert_eq!(repo(&sandbox).uncommitted(&["work"]).unwrap(), expected);

    let blob = sandbox.git(&["rev-parse", "HEAD:a.md"]);
    let entries = (0..8000).map(|number| format!("100644 {blob}\tfiller/{number}\n"));
    sandbox.write("../entries", String::from_iter(entries));
    let mut fill = sandbox.command("git");
    fill.args(["update-index", "--index-info"])
        .stdin(fs::File::open(sandbox.beside("entries")).unwrap());
    assert!(fill.status().unwrap().success());
    assert_eq!(repo(&sandbox).uncommitted(&["work"]).unwrap(), expected);
}
