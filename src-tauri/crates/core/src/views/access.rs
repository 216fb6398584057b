//! What the window has to settle before it may write: git, a name, and trust in the project's hooks.

use baton_formats::words::one_line;
use baton_store::Obstacle;
use baton_store::change::Change;
use baton_store::git::{Repo, identity_obstacle};
use baton_store::user::Settings;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::base::error::{Error, Result};
use crate::base::visitor;
use crate::workspace::project::Project;
use crate::workspace::saving::{Mode, Saved, require_known_format};

#[derive(Debug, Clone, Default, Serialize, Type)]
pub struct Access {
    /// Why the project can only be read at present.
    pub obstacle: Option<Error>,
    pub needs_identity: bool,
    /// The git hooks that a write would run, and the settings that name a program, until the person has agreed to that.
    pub untrusted_hooks: Vec<String>,
    /// The subject of a change that was cut off before its commit. An undo takes it back.
    pub interrupted: Option<String>,
}

#[derive(Debug, Clone, Default, Deserialize, Type)]
pub struct Consent {
    pub identity: Option<Identity>,
    pub trusts_hooks: bool,
    /// Makes the folder a repository, if it is in none.
    pub starts_repository: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize, Type)]
pub struct Identity {
    pub name: String,
    pub email: String,
}

pub fn access(project: &Project) -> Access {
    if visitor::name().is_none() {
        return owners_access(project);
    }
    // A visitor can settle none of it.
    let refusal = |why| Error::refused("read-only", why, "Tell the person who invited you.");
    let access =
        || Access { obstacle: why_visitors_cannot_save(project).map(refusal), ..Access::default() };
    // Only good news is kept, so that the owner's remedy works at once. A write asks for itself.
    Some(project.shared_answer(access))
        .filter(|known| known.obstacle.is_none())
        .unwrap_or_else(access)
}

pub fn why_visitors_cannot_save(project: &Project) -> Option<String> {
    let cause = match owners_access(project) {
        Access { obstacle: Some(obstacle), .. } => obstacle.message,
        Access { needs_identity: true, .. } => {
            "Git has no name and email address on the computer that shares the project.".to_owned()
        }
        Access { untrusted_hooks, .. } if untrusted_hooks.is_empty() => return None,
        Access { untrusted_hooks, .. } => format!(
            "Saving runs the project's own scripts ({}), which its owner has not allowed.",
            untrusted_hooks.join(", ")
        ),
    };
    Some(format!("Nothing can be saved from a browser yet. {cause}"))
}

fn owners_access(project: &Project) -> Access {
    let repo = match project.repo() {
        Ok(repo) => repo,
        Err(obstacle) => {
            let needs_identity = identity_obstacle(&project.folder) == Some(Obstacle::NoIdentity);
            return Access { obstacle: Some(obstacle.into()), needs_identity, ..Access::default() };
        }
    };
    let obstacle = repo.obstacle();
    let needs_identity = obstacle == Some(Obstacle::NoIdentity);
    Access {
        obstacle: require_known_format(&project.snapshot())
            .err()
            .or(obstacle.filter(|_| !needs_identity).map(Error::from)),
        needs_identity,
        untrusted_hooks: untrusted_hooks(project),
        interrupted: interrupted(project),
    }
}

/// Whom this project's commits name, unless git would have to make that up.
pub fn identity(project: &Project) -> Option<Identity> {
    let repo = project.repo().ok().filter(|_| identity_obstacle(&project.folder).is_none())?;
    repo.author().map(|(name, email)| Identity { name, email })
}

/// The subject of a change that was cut off before its commit.
pub fn interrupted(project: &Project) -> Option<String> {
    baton_store::change::interrupted(&project.repo().ok()?)
}

pub fn grant(project: &Project, consent: &Consent) -> Result<()> {
    if consent.starts_repository
        && project.repo().is_err_and(|obstacle| obstacle == Obstacle::NoRepository)
    {
        baton_store::git::init(&project.folder)?;
    }
    if let Some(Identity { name, email }) = &consent.identity {
        let (name, email) = (one_line(name), one_line(email));
        if !name.contains(char::is_alphanumeric) || !email.contains('@') || email.contains(' ') {
            return Err(Error::failed(
                "bad-identity",
                "A name and an email address are needed.",
                "They are stored with each change, so that the team can see who made it.",
            ));
        }
        project.repo()?.set_identity(&name, &email)?;
        project.refresh_git();
    }
    if consent.trusts_hooks {
        Settings::update(&project.environment.folders, |settings| {
            settings.trusted_projects.push(project.root().to_owned())
        })?;
    }
    Ok(())
}

/// The window calls this before each write. Whoever types a command runs hooks as git itself would.
pub fn require_trust(project: &Project) -> Result<()> {
    untrusted_hooks(project).is_empty().then_some(()).ok_or_else(|| {
        Error::refused(
            "untrusted-hooks",
            "Saving runs this project's own scripts, which have not been allowed yet.",
            match visitor::name() {
                Some(_) => "Only the person who invited you can allow them.",
                None => "Try again, and Baton will ask for your permission.",
            },
        )
    })
}

fn untrusted_hooks(project: &Project) -> Vec<String> {
    let is_trusted = Settings::load(&project.environment.folders)
        .trusted_projects
        .iter()
        .any(|path| path == project.root());
    project
        .repo()
        .ok()
        .filter(|_| !is_trusted)
        .map(|repo| {
            // An answer to an agent is committed in its worktree, which may have hooks of its own.
            let others =
                repo.other_worktrees().into_iter().flat_map(|one| Repo::discover(&one.folder));
            let mut hooks = repo.hooks();
            for hook in others.flat_map(|other| other.hooks()) {
                hooks.extend((!hooks.contains(&hook)).then_some(hook));
            }
            [hooks, repo.settings_with_programs()].concat()
        })
        .unwrap_or_default()
}

/// Commits the state files of a project that has just been put under git.
pub fn commit_existing(project: &Project) -> Result<Saved> {
    let along_with = project.layout().scopes();
    let change = Change {
        subject: "[workspace] add: the project so far".to_owned(),
        along_with,
        ..Change::default()
    };
    project.save(Mode::Save, |_| Ok((change.into(), ()))).map(|(saved, ())| saved)
}
