//! Whatever set-up works with `git` in a terminal works with Baton.

use baton_testkit::files::*;
use baton_testkit::{Sandbox, servers};
use serde_json::json;

use crate::team::Team;

const CONVENTIONAL: &str = "head -1 \"$1\" | grep -Eq '^(feat|fix|chore): ' || { echo 'Not a conventional commit'; exit 1; }";

/// An agent's and a lead's usual writes. Each has to be one commit, and to leave nothing behind.
#[track_caller]
fn assert_works_from(team: &Team, folder: &str) {
    let before = team.status();
    team.write("artifacts/SP-002/rows.csv", "id \nB-1\n");
    for line in [
        "sp close SP-002 --note Done --next More --context Go",
        "sp start SP-003",
        "artifact new SP-003 --title Boxes --lens notes --text 'Six  '",
        "undo",
        "blocker raise --title Tape",
        "blocker answer tape --text Brown",
        "decision add --title Tea",
        "agent send bob --text Hi",
        "agent ack --all bob",
    ] {
        let head = team.head();
        team.ok(&format!("-C {folder} {line}"));
        assert_eq!(team.git(&["rev-parse", "HEAD^"]), head, "{line}");
        assert_eq!(team.status(), before, "{line}");
    }
    team.ok(&format!("-C {folder} lease claim SP-003"));
    assert_eq!(team.ok(&format!("-C {folder} check"))["findings"], json!([]));
    let events = team.ok("timeline")["events"].take();
    assert!(
        events
            .as_array()
            .unwrap()
            .iter()
            .any(|one| one["verb"] == "Closed" && one["id"] == "SP-002"),
        "{events}"
    );
}

/// Its files are checked out anew, as they would be in a clone with these settings.
fn project_with(config: &[(&str, &str)], attributes: &str) -> Team {
    let team = Team(Sandbox::project());
    config.iter().for_each(|(key, value)| drop(team.git(&["config", key, value])));
    team.write(".gitattributes", attributes);
    team.commit_all("Attributes");
    team.git(&["ls-files"])
        .lines()
        .skip(1)
        .filter(|path| *path != ".gitattributes")
        .for_each(|path| team.remove(path));
    team.git(&["checkout", "--", "."]);
    team
}

fn with_hook(name: &str, script: &str) -> Team {
    let team = Team(Sandbox::project());
    team.hook(name, script);
    team
}

fn clone_of(origin: &Team, flags: &[&str]) -> Team {
    let (bare, clone) = (servers::bare(origin), Team(Sandbox::empty()));
    origin.git(&["-C", bare.to_str().unwrap(), "config", "uploadpack.allowFilter", "true"]);
    for line in ["connect ../remote.git", "config set coordination remote", "sync"] {
        origin.ok(line);
    }
    let address = format!("file://{}", bare.display());
    let identity = ["-c", "user.name=Omar", "-c", "user.email=omar@example.org"];
    clone.git(
        &[&["clone", "--quiet", "--branch=main"], &identity[..], flags, &[&address, "project"]]
            .concat(),
    );
    clone
}

#[test]
fn line_end_settings_filters_and_other_options() {
    let rot13 = "tr A-Za-z N-ZA-Mn-za-m";
    for (config, attributes) in [
        (&[("core.autocrlf", "true")][..], ""),
        (&[("core.autocrlf", "input"), ("core.safecrlf", "warn")], "* text=auto\n"),
        (&[], "* text eol=crlf\n"),
        (
            &[("filter.r.clean", rot13), ("filter.r.smudge", rot13), ("filter.r.required", "true")],
            "*.csv filter=r\n",
        ),
        (
            &[
                ("status.showUntrackedFiles", "no"),
                ("color.ui", "always"),
                ("diff.noprefix", "true"),
                ("core.commentChar", "["),
                ("log.showSignature", "true"),
                ("core.quotePath", "true"),
            ],
            "",
        ),
        (&[("feature.manyFiles", "true")], ""),
        (&[("core.splitIndex", "true")], ""),
    ] {
        eprintln!("{config:?} {attributes}");
        assert_works_from(&project_with(config, attributes), ".");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs GNU sed")]
fn hooks_that_rewrite_files_or_messages() {
    let trim = r#"files=$(git diff --cached --name-only --diff-filter=d | xargs -r grep -l ' $'); [ -z "$files" ] && exit 0; sed -i 's/ *$//' $files"#;
    for (name, script) in [
        ("pre-commit", format!("{trim}; exit 1")),
        ("pre-commit", format!("{trim}; git add $files")),
        ("commit-msg", "echo 'Change-Id: I1' >> \"$1\"".to_owned()),
    ] {
        eprintln!("{script}");
        assert_works_from(&with_hook(name, &script), ".");
    }
}

#[test]
fn a_hook_that_tidies_and_still_refuses_leaves_nothing_changed() {
    let team = with_hook("pre-commit", &format!("echo >> {READY}; exit 1"));
    assert_eq!(
        (team.refusal("sp close SP-002"), team.status()),
        ("2 commit-refused".into(), String::new())
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs grep")]
fn a_hook_that_demands_conventional_commits_is_met_with_a_prefix() {
    let team = with_hook("commit-msg", CONVENTIONAL);
    let (exit, answer) = team.run("sp close SP-002");
    assert!(
        exit == 2 && answer["error"]["hint"].to_string().contains("config set commit-prefix"),
        "{answer}"
    );
    team.ok("config set commit-prefix chore:");
    assert_eq!(team.ok("config show")["commit_prefix"], "chore:");
    assert_works_from(&team, ".");
}

#[test]
fn partial_shallow_and_sparse_clones() {
    for flags in [&["--filter=blob:none"][..], &["--depth=1"], &["--filter=blob:none", "--sparse"]]
    {
        eprintln!("{flags:?}");
        let origin = Team(Sandbox::project());
        origin.write("src/a.ts", "one");
        origin.commit_all("Code");
        let clone = clone_of(&origin, flags);
        if flags.contains(&"--sparse") {
            clone.git(&[
                "sparse-checkout",
                "set",
                "plans",
                "stage-plan",
                "artifacts",
                ".planning",
                ".baton",
            ]);
        }
        origin.write("src/a.ts", "two");
        origin.commit_all("More code");
        origin.ok("lease claim other");
        origin.ok("sync");
        assert_eq!(clone.refusal("lease claim other"), "3 lease-held");
        assert_works_from(&clone, ".");
        clone.ok("sync");
        origin.ok("sync");
        assert_eq!(origin.ok("sp show SP-002")["column"], "done");
    }
}

#[test]
fn a_clone_without_trees_shares_claims_and_is_told_how_to_get_its_history() {
    let origin = Team(Sandbox::project());
    let clone = clone_of(&origin, &["--filter=tree:0"]);
    origin.ok("lease claim other");
    assert_eq!(clone.refusal("lease claim other"), "3 lease-held");
    let hint = clone.run("timeline").1["error"]["hint"].to_string();
    clone.git(&Vec::from_iter(hint.split('`').nth(1).unwrap().split(' ').skip(1)));
    assert_works_from(&clone, ".");
}

#[test]
fn any_folder_of_a_monorepo_and_a_linked_worktree() {
    for folder in [".", "artifacts/SP-002", "src/deep"] {
        let mut sandbox = Sandbox::repository();
        sandbox.write("elsewhere/a.txt", "old");
        sandbox.root.push("teams/library é");
        sandbox.write("src/deep/a.ts", "one");
        let team = Team(sandbox.with_project());
        team.write("../../elsewhere/a.txt", "new");
        team.git(&["add", "../../elsewhere"]);
        assert_works_from(&team, folder);
    }
    let mut team = Team(Sandbox::project());
    team.git(&["worktree", "add", "--quiet", "../linked"]);
    team.0.root = team.beside("linked");
    assert_works_from(&team, ".");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs git's scripts")]
fn a_project_in_a_submodule_and_a_submodule_in_a_pass() {
    let (inner, mut outer) = (Sandbox::project(), Team(Sandbox::project()));
    let add = |team: &Team, path| {
        team.git(&[
            "-c",
            "protocol.file.allow=always",
            "submodule",
            "--quiet",
            "add",
            inner.root.to_str().unwrap(),
            path,
        ])
    };
    add(&outer, "artifacts/SP-002/data");
    add(&outer, "vendor");
    outer.commit_all("Submodules");
    outer.write("artifacts/SP-002/data/new.txt", "new");
    let remarks = outer.ok("sp close SP-002 --force --reason Test")["remarks"].to_string();
    assert!(remarks.contains("artifacts/SP-002/data is a separate repository"), "{remarks}");

    outer.0.root.push("vendor");
    outer.git(&["config", "user.name", "Omar"]);
    outer.git(&["config", "user.email", "omar@example.org"]);
    assert_works_from(&outer, ".");
}

#[test]
#[ignore = "needs git 2.45 or later; scripts/test runs it where there is one"]
fn a_reftable_repository_also_in_the_middle_of_a_revert() {
    let team = Team(Sandbox::repository_with(&["--ref-format=reftable"]).with_project());
    assert_works_from(&team, ".");
    team.git(&["revert", "--no-commit", "HEAD~3"]);
    let head = team.head();
    assert_ne!(team.run("decision add --title More").0, 0);
    assert_eq!(team.head(), head);
    team.git(&["revert", "--abort"]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Git LFS")]
fn a_file_in_lfs_that_is_only_touched_is_not_edited() {
    let team = Team(Sandbox::project());
    team.git(&["lfs", "install", "--local"]);
    team.git(&["lfs", "track", "*.csv"]);
    team.commit_all("LFS");
    assert_works_from(&team, ".");
    let findings_with = |text| {
        team.write("artifacts/SP-002/rows.csv", text);
        team.ok("check")["findings"].as_array().unwrap().len()
    };
    assert_eq!([findings_with("id \nB-1\n"), findings_with("id \nB-2\n")], [0, 1]);
}

#[test]
fn a_pass_with_more_files_than_a_command_line_holds_closes() {
    let team = Team(Sandbox::project());
    let long = "x".repeat(240);
    (0..3000)
        .for_each(|at| team.write(&format!("artifacts/SP-002/{long}/{long}/{long}/{at}.txt"), "a"));
    team.write("artifacts/SP-003/other.txt", "stays");
    team.ok("sp close SP-002");
    assert_eq!(team.status(), "?? artifacts/SP-003/other.txt");
}

#[test]
fn a_file_that_hosts_would_refuse_is_named_before_it_is_committed() {
    let team = Team(Sandbox::project());
    std::fs::File::create(team.path("artifacts/SP-002/dump.bin"))
        .unwrap()
        .set_len(110 << 20)
        .unwrap();
    let (exit, answer) = team.run("sp close SP-002");
    assert!(
        exit == 1 && answer["error"]["message"].to_string().contains("dump.bin is 110 MiB"),
        "{answer}"
    );
    team.write(".git/info/exclude", "*.bin");
    team.ok("sp close SP-002");
}

#[test]
fn what_a_host_says_becomes_its_cause_and_an_unknown_one_is_not_offline() {
    let team = Team(Sandbox::project());
    team.git(&["remote", "add", "origin", "host.invalid:team.git"]);
    for (said, code) in [
        (
            "fatal: unable to access: server certificate verification failed. CAfile: none",
            "bad-certificate",
        ),
        (
            "ERROR: The key you are authenticating with has been marked as read only.",
            "push-refused",
        ),
        ("ERROR: The project you were looking for could not be found.", "remote-not-found"),
        ("ssh: connect to host h port 22: Connection refused", "offline"),
        ("Your plan has run out.", "remote-failed"),
    ] {
        // It stands in for ssh, so nothing leaves this computer.
        team.git(&["config", "core.sshCommand", &format!("echo '{said}' >&2; false")]);
        assert_eq!(team.refusal("sync"), format!("2 {code}"), "{said}");
    }
}

#[test]
#[cfg(unix)]
fn a_git_that_is_too_old_is_named() {
    let team = Team(Sandbox::project());
    let script = "case \"$*\" in *version) echo 'git version 2.30.2';; *) PATH=${PATH#*:} exec git \"$@\";; esac";
    baton_testkit::write_script(&team.beside("bin/git"), script);
    let mut close = team.baton("sp close SP-002");
    close.env(
        "PATH",
        format!("{}:{}", team.beside("bin").display(), std::env::var("PATH").unwrap()),
    );
    let said = crate::json_of(close).1["error"].to_string();
    assert!(said.contains("2.30") && said.contains("2.39"), "{said}");
}

#[test]
fn a_file_that_git_would_leave_out_is_refused_or_named() {
    let team = Team(Sandbox::project());
    let head = team.head();
    team.git(&["update-index", "--skip-worktree", READY]);
    assert_eq!(team.run("sp close SP-002").1["error"]["code"], "commit-refused");
    assert_eq!((team.head(), team.read(READY).contains("in-progress")), (head, true));

    team.git(&["update-index", "--no-skip-worktree", READY]);
    team.write("artifacts/SP-002/.env", "A=1\n");
    team.write("artifacts/SP-002/.DS_Store", "");
    assert_eq!(
        team.ok("sp close SP-002")["remarks"],
        json!([
            "artifacts/SP-002/.env is hidden, so it was not committed. Commit it with git if it \
             belongs in the project."
        ])
    );
}

#[test]
fn a_subject_keeps_its_letters_whatever_encoding_git_is_set_to() {
    let team = project_with(&[("i18n.commitEncoding", "ISO-8859-1")], "");
    team.ok("sp new --title Zürich");
    assert!(team.git(&["log", "-1", "--encoding=UTF-8", "--format=%s"]).ends_with("Zürich"));
    assert!(team.ok("timeline").to_string().contains("Zürich"));
}

#[test]
#[cfg(unix)]
fn a_folder_that_is_a_link_is_named_as_the_cause() {
    let team = Team(Sandbox::project());
    std::fs::rename(team.path("artifacts"), team.path("real")).unwrap();
    std::os::unix::fs::symlink("real", team.path("artifacts")).unwrap();
    assert!(
        team.run("check")
            .1
            .to_string()
            .contains("artifacts is a link, so Baton does not read the files in it")
    );
}
