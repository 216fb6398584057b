//! Where the remote keeps the claims: in a ref of their own, or on a branch for a host that takes nothing else.
//!
//! A team moves to the branch once. The ref is deleted in the same push, and a fence then takes its
//! name as a folder. An older Baton can no longer push the ref, so it stops instead of winning.

use super::CLAIMS;
use crate::Result;
use crate::git::remote::{Remote, Trouble};
use crate::git::{Git, Repo};

pub const BRANCH: &str = "baton-claims";
const BRANCH_REF: &str = "refs/heads/baton-claims";
const FENCE: &str = "refs/baton/claims/moved-to-the-branch-baton-claims";

/// The same three, as last fetched.
const SEEN_REF: &str = "refs/baton-remote/claims";
const SEEN_BRANCH: &str = "refs/baton-remote-heads/baton-claims";
const SEEN_FENCE: &str = "refs/baton-remote/claims/moved-to-the-branch-baton-claims";

/// The names of what this clone remembers of the host's refusals.
const REFUSES_FENCE: &str = "host-refuses-the-fence";
const WANTS_SIGNATURES: &str = "host-wants-signed-claims";

#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Settings {
    pub is_on_branch: bool,
    /// A commit that the shared claims have had, by which a new clone can tell that they are lost.
    pub since: Option<String>,
}

/// What the remote had at the last fetch or push.
#[derive(Debug, PartialEq)]
pub(super) struct Seen {
    pub in_ref: Option<String>,
    pub on_branch: Option<String>,
    is_fenced: bool,
}

/// The remote counts as well as the settings, since a colleague's switch takes effect before it is synced.
pub fn is_on_branch(repo: &Repo) -> bool {
    Seen::of(repo).uses_branch(repo)
}

impl Seen {
    pub fn of(repo: &Repo) -> Self {
        let [in_ref, on_branch, fence] =
            [SEEN_REF, SEEN_BRANCH, SEEN_FENCE].map(|name| repo.target_of(name));
        Self { in_ref, on_branch, is_fenced: fence.is_some() }
    }

    pub fn fetch(repo: &Repo, remote: &Remote) -> Result<Self> {
        // A pattern may match nothing, where a name would be an error.
        let fetch = repo.fetching(remote).arg("--prune").arg("+refs/baton/*:refs/baton-remote/*");
        fetch.arg(format!("+{BRANCH_REF}*:{SEEN_BRANCH}*")).run_remote()?;
        Ok(Self::of(repo))
    }

    pub fn forget(repo: &Repo) -> Result<()> {
        let _ = [REFUSES_FENCE, WANTS_SIGNATURES].map(|name| repo.set_note(name, ""));
        let known = [SEEN_REF, SEEN_BRANCH, SEEN_FENCE]
            .into_iter()
            .filter(|name| repo.target_of(name).is_some());
        known.into_iter().try_for_each(|name| repo.git(&["update-ref", "-d", name]).run().map(drop))
    }

    /// The commit that decides.
    pub fn tip(&self) -> Option<&str> {
        self.on_branch.as_deref().or(self.in_ref.as_deref())
    }

    pub fn must_leave_ref(&self, repo: &Repo) -> bool {
        self.uses_branch(repo) && self.in_ref.is_some()
    }

    /// A host that refuses the fence refuses an older Baton's claims as well.
    pub fn needs_fence(&self, repo: &Repo) -> bool {
        self.uses_branch(repo) && !self.is_fenced && repo.note(REFUSES_FENCE).is_empty()
    }

    pub fn put_up_fence(repo: &Repo, remote: &Remote, commit: &str) -> Result<()> {
        match pushing(repo, remote).arg(format!("{commit}:{FENCE}")).run_remote() {
            Err(error) if error.trouble() == Some(Trouble::Refused) => {
                repo.set_note(REFUSES_FENCE, "yes")
            }
            other => other,
        }
    }

    /// It succeeds only if the remote is still as it was seen. With signatures, the commit that is
    /// sent differs from `commit`, so it is put in its place.
    pub fn push(
        &self,
        repo: &Repo,
        remote: &Remote,
        commit: &mut String,
        lost: Option<&str>,
    ) -> Result<()> {
        if repo.note(WANTS_SIGNATURES).is_empty() || !repo.signs_commits() {
            match self.push_as_it_is(repo, remote, commit) {
                Err(error) if error.is_about_the_branch() && repo.signs_commits() => {}
                other => return other,
            }
        }
        // Whatever the host has not accepted before is unsigned, so it all becomes one commit.
        let accepted = Vec::from_iter(
            self.on_branch.as_deref().into_iter().chain(self.in_ref.as_deref()).chain(lost),
        );
        let message = repo
            .git(&["rev-list", "-1", "--no-commit-header", "--format=%B", commit, "--"])
            .run()?;
        let message =
            format!("{}\nSigning-Nonce: {:032x}\n", message.trim_end(), fastrand::u128(..));
        *commit = repo.commit_of(&format!("{commit}^{{tree}}"), &accepted, &message, None)?;
        self.push_as_it_is(repo, remote, commit)?;
        repo.set_note(WANTS_SIGNATURES, "yes")
    }

    fn push_as_it_is(&self, repo: &Repo, remote: &Remote, commit: &str) -> Result<()> {
        // Without it, a push would make the ref anew just after somebody has moved the claims.
        let lease =
            format!("--force-with-lease={CLAIMS}:{}", self.in_ref.as_deref().unwrap_or_default());
        let (push, to_branch) = (pushing(repo, remote), format!("{commit}:{BRANCH_REF}"));
        let (push, seen) = match (self.uses_branch(repo), &self.in_ref) {
            (false, _) => (push.arg(lease).arg(format!("{commit}:{CLAIMS}")), SEEN_REF),
            (true, None) => (push.arg(to_branch), SEEN_BRANCH),
            (true, Some(_)) => (
                push.arg("--atomic").arg(lease).arg(to_branch).arg(format!(":{CLAIMS}")),
                SEEN_BRANCH,
            ),
        };
        push.run_remote()?;
        repo.git(&["update-ref", seen, commit]).run().map(drop)
    }

    fn uses_branch(&self, repo: &Repo) -> bool {
        repo.claims.is_on_branch || self.on_branch.is_some() || self.is_fenced
    }
}

fn pushing(repo: &Repo, remote: &Remote) -> Git {
    let args =
        ["push", "--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no"];
    repo.git(&args).arg(&remote.name).supervised(&repo.line)
}
