//! Sharing state on a branch of Baton's own, where the project's branch is protected.

use baton_formats::git_host;
use baton_formats::source::is_source;
use baton_formats::words::count;
use baton_store::git::Repo;
use baton_store::git::carrier::{Parcel, Tips};
use baton_store::git::remote::Remote;
use serde::Serialize;
use specta::Type;

use crate::base::error::{Error, Result};
use crate::model::role::Role;
use crate::workspace::project::Project;

/// The link that the host printed at this clone's last push to the carrier.
const LINK_NOTE: &str = "pull-request-link";

/// What the main branch does not have yet.
#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct Carrying {
    pub main: String,
    /// Baton's branch, if it has anything that the main branch lacks.
    pub branch: Option<String>,
    /// Where to open the pull request for that branch.
    pub link: Option<String>,
    /// The files that have changed in this clone and are not state, and so are not sent.
    pub kept_back: Vec<String>,
}

/// `None` where all goes straight to the main branch. It is as of the last fetch.
pub fn carrying(project: &Project) -> Option<Carrying> {
    let repo = project.repo().ok()?;
    let (remote, ours) = (repo.remote()?, repo.head().commit?);
    let tips = repo.tips(&remote);
    let main = repo.carried_to(&tips, &ours)?;
    let is_state = state_in(project, &repo);
    let mut kept_back = Vec::from_iter(repo.changed_beside(&ours, main).ok()?);
    kept_back.retain(|path| !is_state(path));
    let branch = tips.pending.map(|_| repo.carrier_of(&remote).branch);
    let link = branch.as_ref().and_then(|branch| {
        let printed = repo.note(LINK_NOTE);
        let printed = printed.strip_prefix(&format!("{branch} ")).map(str::to_owned);
        printed.or_else(|| git_host::pull_request_link(&remote.address, branch, &remote.branch))
    });
    (branch.is_some() || !kept_back.is_empty()).then_some(Carrying {
        main: remote.branch,
        branch,
        link,
        kept_back,
    })
}

impl Carrying {
    pub fn remarks(&self) -> Vec<String> {
        let Self { main, branch, link, kept_back } = self;
        let carried = branch.as_ref().map(|branch| {
            let link = link.as_ref().map_or(".".to_owned(), |link| format!(": {link}"));
            format!(
                "The branch {main} is protected, so the team's work is shared on the branch {branch}, where \
                 each colleague's Baton finds it. To bring it to {main}, open a pull request{link}"
            )
        });
        let kept = (!kept_back.is_empty()).then(|| {
            format!(
                "Changes to code were not sent ({}). They need a branch and a pull request of their own.",
                some_of(kept_back)
            )
        });
        carried.into_iter().chain(kept).collect()
    }
}

/// Pushes what the carrier lacks, if anything.
pub(super) fn carry(
    project: &Project,
    repo: &Repo,
    remote: &Remote,
    tips: &Tips,
    ours: &str,
) -> baton_store::Result<Option<Parcel>> {
    let (carrier, is_state) = (repo.carrier_of(remote), state_in(project, repo));
    let push = |parcel: Parcel| {
        let replaced = tips.carrier.as_deref().filter(|_| parcel.starts_again);
        let said = repo.push_over(&carrier, &parcel.seal, replaced)?;
        // A link to a request that is open now would be out of date once that is merged.
        let link = git_host::printed_link(&said).filter(|link| !link.ends_with(char::is_numeric));
        let _ = link.map(|link| repo.set_note(LINK_NOTE, &format!("{} {link}", carrier.branch)));
        Ok(parcel)
    };
    let Some(parcel) = repo.pack(ours, tips, true, &is_state)? else { return Ok(None) };
    let starts_again = parcel.starts_again;
    match push(parcel) {
        // The host lets nobody replace a branch's commits.
        Err::<_, baton_store::Error>(error) if starts_again && error.is_about_the_branch() => {
            repo.pack(ours, tips, false, &is_state)?.map(push).transpose()
        }
        other => other.map(Some),
    }
}

/// Code would otherwise get from the carrier into every colleague's branch, with nobody's review.
pub(super) fn require_only_state(
    project: &Project,
    repo: &Repo,
    remote: &Remote,
    tips: &Tips,
) -> Result<()> {
    let Some((carrier, main)) = tips.pending.as_ref().zip(tips.main.as_ref()) else {
        return Ok(());
    };
    let code = repo.stowaways(carrier, main, &state_in(project, repo))?;
    code.is_empty().then_some(()).ok_or_else(|| {
        let (branch, main) = (repo.carrier_of(remote).branch, &remote.branch);
        Error::failed(
            "code-on-state-branch",
            format!("Somebody has put code on Baton's branch {branch} ({}), so nothing was received or sent.", some_of(&code)),
            format!("Have them revert it there, or review it and merge that branch into {main}. Then sync again."),
        )
    })
}

/// Tells state from code, by a path of the repository.
pub(super) fn state_in<'a>(project: &Project, repo: &'a Repo) -> impl Fn(&str) -> bool + use<'a> {
    let layout = project.layout();
    // A folder such as `specs/models` may be a program's tests, and only seem to be a feature.
    let is_program = move |path: &str, role| role == Role::Other && is_source(path);
    move |path| {
        repo.in_project(path)
            .is_some_and(|path| !layout.is_code(&path) && !is_program(&path, layout.role(&path)))
    }
}

fn some_of(paths: &[String]) -> String {
    match paths.split_at(paths.len().min(3)) {
        (named, []) => named.join(", "),
        (named, rest) => format!("{} and {}", named.join(", "), count(rest.len(), "other file")),
    }
}
