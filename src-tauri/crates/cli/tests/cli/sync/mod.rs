//! Several clones of one project, and their remote.

mod claims;
mod claims_on_branch;
#[cfg(target_os = "linux")]
mod gitea;
mod merging;
mod network;
mod protected;
mod random;
mod unsent;

use baton_testkit::{Sandbox, servers, write_script};

use crate::team::Team;

impl Team {
    /// Connects the project to a new bare repository and sends it there, with team sync on.
    fn shared(self) -> Self {
        self.ok(&format!("connect {}", servers::bare(&self).display()));
        self.ok("config set coordination remote");
        self.ok("sync");
        self
    }

    /// A clone on another computer.
    fn colleague(&self, name: &str) -> Self {
        let other = Self(Sandbox::empty());
        other.ok(&format!("clone {} project", self.beside("remote.git").display()));
        other.git(&["config", "user.name", name]);
        other.git(&["config", "user.email", "other@example.org"]);
        other
    }

    /// The remote refuses each push to a ref that matches this shell pattern.
    fn refuse(&self, refs: &str) {
        let script = format!("case $1 in {refs}) echo \"$1 is protected\"; exit 1;; esac");
        write_script(&self.beside("remote.git/hooks/update"), &script);
    }

    /// Runs git in the remote itself, which no hook stops.
    fn on_remote(&self, args: &[&str]) -> String {
        self.git(&[&["-C", &self.git(&["config", "remote.origin.url"])], args].concat())
    }

    fn ask(&self, title: &str) -> String {
        self.ok(&format!("blocker raise --title '{title}'"))["path"].as_str().unwrap().to_owned()
    }

    /// As if the network were gone while `work` runs.
    fn offline<T>(&self, work: impl FnOnce() -> T) -> T {
        let address = self.git(&["config", "remote.origin.url"]);
        self.git(&["config", "remote.origin.url", "/nowhere/remote.git"]);
        let outcome = work();
        self.git(&["config", "remote.origin.url", address.trim()]);
        outcome
    }

    fn findings(&self) -> Vec<String> {
        let findings = self.run("check").1["findings"].take();
        let each = findings.as_array().unwrap().iter();
        each.map(|one| {
            format!("{} {}", one["rule"].as_str().unwrap(), one["path"].as_str().unwrap())
        })
        .collect()
    }
}

fn pair() -> (Team, Team) {
    let first = Team::new().shared();
    let second = first.colleague("Omar");
    (first, second)
}

/// The first goes first, so the second has to merge.
#[track_caller]
fn converge(first: &Team, second: &Team) {
    [first, second, first].iter().for_each(|clone| drop(clone.ok("sync")));
    assert_eq!(first.head(), second.head());
}
