//! Why the remote did not do what was asked, from git's words.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trouble {
    NoRemote,
    Offline,
    /// The connection broke while a claim was under way.
    Unconfirmed,
    SignIn,
    UnknownHost,
    NotFound,
    Refused,
    ClaimsRefused,
    /// By the clone's own pre-push hook.
    Stopped,
    /// Others' pushes kept getting in first.
    Overtaken,
    Cancelled,
}

const BAD_CERTIFICATE: &[&str] = &[
    "certificate verification failed",
    "certificate problem",
    "ssl certificate",
    "certificate subject name",
    "certificate has expired",
    "certificate chain",
    "self-signed certificate",
    "self signed certificate",
];
const READ_ONLY: &[&str] = &[
    "marked as read only",
    "key is read-only",
    "read-only key",
    "read-only access",
    "read only access",
    "does not have write access",
    "write access to repository not granted",
    "not authorized to write",
    "not allowed to push code to this project",
    "permission denied for writing",
    "service not enabled",
];
const UNSIGNED: &[&str] =
    &["must be signed", "verified signatures", "unverified commit", "unsigned"];
const UNREACHABLE: &[&str] = &[
    "could not resolve",
    "couldn't resolve",
    "couldn't connect",
    "could not connect",
    "failed to connect",
    "unable to connect",
    "connection ",
    "network is ",
    "no route to host",
    "timed out",
    "took too long",
    "hung up",
    "empty reply",
    "early eof",
    "rpc failed",
    "disconnect",
    "error: 50",
    "temporary failure",
    "recv failure",
    "broken pipe",
    "transfer closed",
];

impl crate::Error {
    /// Whether the remote has refused this push, but might take one to another branch.
    pub fn is_about_the_branch(&self) -> bool {
        let output = self.output().unwrap_or_default().to_lowercase();
        self.trouble() == Some(Trouble::Refused)
            && output.contains("[remote rejected]")
            && !READ_ONLY.iter().any(|phrase| output.contains(phrase))
    }
}

impl Trouble {
    pub(in crate::git) fn of(output: &str) -> Self {
        let output = output.to_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| output.contains(phrase));
        match () {
            () if says(&["host key verification failed"]) || says(BAD_CERTIFICATE) => {
                Self::UnknownHost
            }
            () if says(READ_ONLY) => Self::Refused,
            () if says(&[
                "authentication failed",
                "could not read username",
                "could not read password",
                "permission denied (",
                "error: 401",
                "too many authentication failures",
            ]) =>
            {
                Self::SignIn
            }
            () if says(&[
                "! [rejected]",
                "cannot lock ref",
                "failed to update ref",
                "incorrect old value",
            ]) =>
            {
                Self::Overtaken
            }
            () if says(&["[remote rejected]", "error: 403", "denied to", "not allowed"]) => {
                Self::Refused
            }
            () if says(&[
                "not found",
                "could not be found",
                "cannot find repository",
                "no such repository",
                "error: 404",
                "does not exist",
                "does not appear to be a git repository",
            ]) =>
            {
                Self::NotFound
            }
            () if says(&["failed to push some refs"])
                && !says(&["hung up", "disconnect", "rpc failed"]) =>
            {
                Self::Stopped
            }
            () => Self::Offline,
        }
    }

    /// The code, the message and the next step, as exactly as git's words allow.
    pub(crate) fn words(self, output: &str) -> (&'static str, &'static str, &'static str) {
        let output = output.to_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| output.contains(phrase));
        match self {
            Self::UnknownHost if says(BAD_CERTIFICATE) => (
                "bad-certificate",
                "The server's certificate is not trusted. It has expired, was issued for another \
                 name, or comes from an authority that this computer does not know.",
                "Ask the person who runs the server. If your company has its own certificate \
                 authority, install that authority's certificate.",
            ),
            Self::Refused | Self::ClaimsRefused if says(READ_ONLY) => (
                "push-refused",
                "Your key or account is allowed to read the team's repository, but not to write \
                 to it.",
                "Your changes are safe on this computer. Ask the person who runs the repository \
                 for write access.",
            ),
            Self::Refused | Self::ClaimsRefused if says(UNSIGNED) => (
                "push-refused",
                "The team's repository takes only signed commits, and has not accepted yours.",
                "Your changes are safe on this computer. Have git sign your commits, with its setting \
                 commit.gpgSign and a key that the repository knows.",
            ),
            Self::Offline if !output.is_empty() && !says(UNREACHABLE) => (
                "remote-failed",
                "Git could not work with the team's repository, and Baton does not know why.",
                "Your own work is safe on this computer. Show git's message to the person who \
                 runs the repository.",
            ),
            Self::NoRemote => (
                "no-remote",
                "This project is not shared with a team yet.",
                "Connect the project to your team's repository under Sync. On the command line, \
                 use `baton connect ADDRESS`.",
            ),
            Self::Offline => (
                "offline",
                "The team's repository cannot be reached.",
                "Check your connection, then try again. Your own work is safe on this computer.",
            ),
            Self::Unconfirmed => (
                "unconfirmed",
                "The connection to the team's repository was lost, so this change may or may not \
                 have been recorded there.",
                "Do not rely on the change yet. When the repository can be reached again, check \
                 whether the change was recorded.",
            ),
            Self::SignIn => (
                "sign-in",
                "The team's repository did not accept your sign-in: a password, token or key is wrong or missing.",
                "Check your sign-in details, then sync again. If nobody is there to type them in, \
                 git needs a credential helper.",
            ),
            Self::UnknownHost => (
                "unknown-host",
                "The repository's server has not been confirmed as the right one, or its identity \
                 has changed.",
                "Sync from the window or a terminal to confirm the server. If its identity has \
                 changed, ask the person who runs it.",
            ),
            Self::NotFound => (
                "remote-not-found",
                "The team's repository cannot be reached. Either there is no repository at that \
                 address, or you do not have permission to see it.",
                "Check the address, and that you have been given access.",
            ),
            Self::Refused => (
                "push-refused",
                "Your changes were refused. The branch may be protected, or you may only have \
                 permission to read it.",
                "Your changes are safe on this computer. Ask the person who runs the repository \
                 to allow them, or work on another branch.",
            ),
            Self::ClaimsRefused => (
                "push-refused",
                "The team's repository does not let you update the shared list of who is \
                 working on what, so nothing was reserved or recorded.",
                "If it takes only branches, keep that record on a branch, under Sync. On the command \
                 line, run `baton config set claims branch`. Otherwise ask the person who runs the \
                 repository to let you push to refs/baton/claims or to the branch baton-claims.",
            ),
            Self::Stopped => (
                "push-refused",
                "A git pre-push hook in this copy of the project stopped your changes from being \
                 sent.",
                "Your changes are safe on this computer. Fix the problem that the hook reports, \
                 then sync again.",
            ),
            Self::Overtaken => (
                "overtaken",
                "Other people kept changing the team's repository at the same moment.",
                "Try again.",
            ),
            Self::Cancelled => ("cancelled", "The operation was cancelled.", "Nothing was lost."),
        }
    }
}
