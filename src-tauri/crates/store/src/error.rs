use std::{fmt, io};

use crate::git::remote::Trouble;

/// The variants are as released, so these two cases are told by how their text begins or ends.
pub(crate) const TOO_OLD: &str = "Baton needs git 2.39 or later, and this is git ";
pub(crate) const LEFT_AS_IT_IS: &str =
    "was also changed by something else in the meantime, so it still contains Baton's edit.";

const HOW_TO_GET_GIT: &str = if cfg!(windows) {
    "Install Git for Windows from git-scm.com, and keep the choices that its installer suggests. \
     Then start Baton again."
} else if cfg!(target_os = "macos") {
    "Git comes with Apple's command line developer tools. Choose Install when macOS offers them, \
     then start Baton again. To get that offer again, run `xcode-select --install`."
} else {
    "Install the package “git” with your system's software manager, then try again. On Debian and \
     Ubuntu, run `sudo apt install git`."
};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Error {
    Io {
        verb: &'static str,
        path: String,
        source: io::Error,
    },
    /// A path or symlink that leads out of the project, or into its `.git`.
    Outside {
        path: String,
    },
    /// The file no longer holds what the change was planned from.
    Changed {
        path: String,
    },
    Obstacle(Obstacle),
    /// Staged in a version that a commit of the file on disk would lose.
    StagedOtherwise {
        path: String,
    },
    /// Another writer held the lock for too long.
    Busy,
    /// A write from inside the git hook of another write.
    Nested,
    /// A hook, the signer or git itself said no.
    CommitRefused {
        output: String,
    },
    Git {
        command: String,
        output: String,
    },
    Remote {
        trouble: Trouble,
        output: String,
    },
}

/// Why nothing can be written at present. Reading goes on regardless.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Obstacle {
    NoGit,
    NoRepository,
    /// Git will not open the repository, for the reason given.
    RepositoryRefused(String),
    NoIdentity,
    /// A merge, rebase or the like, by name.
    Unfinished(&'static str),
    DetachedHead,
}

impl Error {
    pub(crate) fn io(
        verb: &'static str,
        path: impl fmt::Display,
    ) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { verb, path: path.to_string(), source }
    }

    fn is_withheld(&self) -> bool {
        let is_it = |source: &io::Error| {
            source.get_ref().is_some_and(|cause| cause.is::<crate::withholding::Withheld>())
        };
        matches!(self, Self::Io { source, .. } if is_it(source))
    }

    pub fn code(&self) -> &'static str {
        match self {
            _ if self.is_withheld() => "withheld",
            Self::Io { .. } => "disk",
            Self::Outside { .. } => "outside-project",
            Self::Changed { .. } => "changed",
            Self::Obstacle(Obstacle::NoGit) => "no-git",
            Self::Obstacle(Obstacle::NoRepository) => "no-repository",
            Self::Obstacle(Obstacle::RepositoryRefused(why)) if why.starts_with(TOO_OLD) => {
                "git-too-old"
            }
            Self::Obstacle(Obstacle::RepositoryRefused(_)) => "repository-refused",
            Self::Obstacle(Obstacle::NoIdentity) => "no-identity",
            Self::Obstacle(Obstacle::Unfinished(_)) => "git-unfinished",
            Self::Obstacle(Obstacle::DetachedHead) => "detached-head",
            Self::StagedOtherwise { .. } => "staged-otherwise",
            Self::Busy => "busy",
            Self::Nested => "nested-write",
            Self::CommitRefused { .. } => "commit-refused",
            Self::Git { .. } => "git",
            Self::Remote { trouble, output } => trouble.words(output).0,
        }
    }

    /// Whether somebody else holds it or changed it.
    pub fn is_conflict(&self) -> bool {
        matches!(self, Self::Changed { .. } | Self::StagedOtherwise { .. } | Self::Busy)
    }

    /// The next step.
    pub fn hint(&self) -> &'static str {
        match self {
            _ if self.is_withheld() => "Open the project on the computer that has it.",
            Self::Io { source, .. } => match source.kind() {
                io::ErrorKind::NotFound => {
                    "Check the path. The file or folder may have been moved or deleted."
                }
                io::ErrorKind::StorageFull => "Free some disk space and try again.",
                _ => {
                    "Check that you have permission to use this file and its folder, then try \
                     again."
                }
            },
            Self::Outside { .. } => {
                "Replace the link with the file itself, so that the file is inside the project."
            }
            Self::Changed { .. } => "Look at the new version, then try again.",
            Self::Obstacle(Obstacle::NoGit) => HOW_TO_GET_GIT,
            Self::Obstacle(Obstacle::NoRepository) => {
                "Open your copy of the team's project, or ask an agent or a colleague to run `git \
                 init` in this folder."
            }
            Self::Obstacle(Obstacle::RepositoryRefused(why)) if why.starts_with(TOO_OLD) => {
                "Install a newer version of git from git-scm.com."
            }
            Self::Obstacle(Obstacle::RepositoryRefused(_)) => {
                "Follow git's advice above, then try again."
            }
            Self::Obstacle(Obstacle::NoIdentity) => {
                "Set your name and email address in git, or ask an agent or a colleague to do so. \
                 The settings are user.name and user.email in `git config`."
            }
            Self::Obstacle(Obstacle::Unfinished(_)) => {
                "The person or agent who started that git operation has to finish or cancel it \
                 first."
            }
            Self::Obstacle(Obstacle::DetachedHead) => {
                "Ask an agent or a colleague to switch the project back to a branch. The command \
                 for that is `git switch`."
            }
            Self::StagedOtherwise { .. } => {
                "Commit or unstage that version first, so that it is not lost."
            }
            Self::Remote { trouble, output } => trouble.words(output).2,
            Self::Busy => "Wait for that change to be saved, then try again.",
            Self::Nested => {
                "In a hook, use only commands that change nothing, such as `baton check`."
            }
            Self::CommitRefused { output } if output.ends_with(LEFT_AS_IT_IS) => {
                "Fix the problem that git reports, then commit that file or restore it."
            }
            Self::CommitRefused { .. } | Self::Git { .. } => {
                "Nothing was changed. Fix the problem that git reports, then try again."
            }
        }
    }

    /// What git printed, if that is part of the story.
    pub fn output(&self) -> Option<&str> {
        match self {
            Self::CommitRefused { output }
            | Self::Git { output, .. }
            | Self::Obstacle(Obstacle::RepositoryRefused(output)) => Some(output),
            Self::Remote { output, .. } if !output.is_empty() => Some(output),
            _ => None,
        }
    }

    pub fn trouble(&self) -> Option<Trouble> {
        if let Self::Remote { trouble, .. } = self { Some(*trouble) } else { None }
    }

    pub(crate) fn as_trouble(&self, trouble: Trouble) -> Self {
        Self::Remote { trouble, output: self.output().unwrap_or_default().to_owned() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io { verb, path, source } => write!(f, "Could not {verb} {path}: {source}."),
            Self::Outside { path } => {
                write!(f, "{path} leads outside the project, so Baton does not follow it.")
            }
            Self::Changed { path } => {
                write!(f, "{path} has been changed in the meantime, so Baton did not overwrite it.")
            }
            Self::Obstacle(Obstacle::NoGit) => {
                write!(f, "Git is not installed, so changes cannot be saved.")
            }
            Self::Obstacle(Obstacle::NoRepository) => {
                write!(f, "This folder is not in a git repository, so changes cannot be saved.")
            }
            Self::Obstacle(Obstacle::RepositoryRefused(why)) if why.starts_with(TOO_OLD) => {
                write!(f, "Git is too old, so changes cannot be saved.")
            }
            Self::Obstacle(Obstacle::RepositoryRefused(_)) => {
                write!(f, "Git will not open this repository, so changes cannot be saved.")
            }
            Self::Obstacle(Obstacle::NoIdentity) => {
                write!(f, "Git does not know your name and email address yet.")
            }
            Self::Obstacle(Obstacle::Unfinished(what)) => {
                write!(f, "A git {what} is in progress, so changes cannot be saved.")
            }
            Self::Obstacle(Obstacle::DetachedHead) => {
                write!(f, "The project is not on a branch, so changes cannot be saved.")
            }
            Self::StagedOtherwise { path } => {
                write!(
                    f,
                    "A different version of {path} is staged in git, waiting to be committed."
                )
            }
            Self::Busy => write!(
                f,
                "Another Baton window or command is still saving a change to this project."
            ),
            Self::Nested => {
                write!(
                    f,
                    "Baton cannot save changes from inside a git hook that its own commit started."
                )
            }
            Self::Remote { trouble, output } => f.write_str(trouble.words(output).1),
            Self::CommitRefused { .. } => write!(f, "Git refused the commit."),
            Self::Git { command, .. } => write!(f, "The command “git {command}” failed."),
        }
    }
}

impl std::error::Error for Error {}

impl From<Obstacle> for Error {
    fn from(obstacle: Obstacle) -> Self {
        Self::Obstacle(obstacle)
    }
}
