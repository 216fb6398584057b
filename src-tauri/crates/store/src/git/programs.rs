//! The programs that a repository makes git run. A folder from somebody else brings its own.

use std::path::Path;

use super::Repo;

pub(super) const HOOKS: &str = "core.hooksPath";

/// Each setting that names one, by its section and its last part.
const NAMING: [(&str, &[&str]); 9] = [
    ("core", &["sshcommand", "askpass", "gitproxy", "alternaterefscommand"]),
    ("credential", &["helper"]),
    ("diff", &["external", "command", "textconv"]),
    ("filter", &["clean", "smudge", "process"]),
    ("gpg", &["program", "defaultkeycommand"]),
    ("hook", &["command"]),
    ("merge", &["driver"]),
    ("protocol", &["allow"]),
    ("remote", &["uploadpack", "receivepack", "vcs"]),
];
/// What `git lfs install --local` writes, and the credential helpers that come with git.
const WELL_KNOWN: [&str; 10] = [
    "git-lfs clean -- %f",
    "git-lfs smudge -- %f",
    "git-lfs filter-process",
    "",
    "store",
    "cache",
    "manager",
    "osxkeychain",
    "wincred",
    "libsecret",
];

impl Repo {
    /// The same repository, in which git runs no hook, filter or merge driver.
    pub fn without_programs(mut self) -> Self {
        let pattern = r"^(filter\..*|merge\..*\.driver)$";
        let named = self.git(&["config", "--name-only", "-z", "--get-regexp", pattern]).list();
        self.cleared.extend(named.unwrap_or_default().into_iter().chain([HOOKS.to_owned()]));
        self
    }

    /// The names of the hooks that a commit or a sync would run.
    pub fn hooks(&self) -> Vec<String> {
        const AROUND_A_COMMIT: [&str; 9] = [
            "pre-push",
            "post-merge",
            "pre-commit",
            "prepare-commit-msg",
            "commit-msg",
            "post-commit",
            "post-index-change",
            "reference-transaction",
            "pre-auto-gc",
        ];
        let Some(hooks) = self.ask(&["rev-parse", "--git-path", "hooks"]) else {
            return Vec::new();
        };
        let hooks = self.folder.root().join(hooks);
        AROUND_A_COMMIT
            .into_iter()
            .filter(|name| is_executable(&hooks.join(name)))
            .map(str::to_owned)
            .collect()
    }

    /// The repository's own settings that name a program. Those of the user are theirs to trust.
    pub fn settings_with_programs(&self) -> Vec<String> {
        let listed =
            self.git(&["config", "--list", "--show-scope", "-z"]).list().unwrap_or_default();
        let own =
            listed.chunks_exact(2).filter(|pair| ["local", "worktree"].contains(&pair[0].as_str()));
        let names_one = |(key, value): &(&str, &str)| {
            let (section, last) =
                (key.split('.').next(), key.rsplit('.').next().unwrap_or_default());
            NAMING.iter().any(|(own, ends)| section == Some(own) && ends.contains(&last))
                && !WELL_KNOWN.contains(value)
        };
        let mut keys: Vec<_> = own
            .filter_map(|pair| pair[1].split_once('\n'))
            .filter(names_one)
            .map(|(key, _)| key.to_owned())
            .collect();
        keys.dedup();
        keys
    }
}

fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    return path
        .metadata()
        .is_ok_and(|file| std::os::unix::fs::MetadataExt::mode(&file) & 0o111 != 0);
    #[cfg(not(unix))]
    path.is_file()
}
