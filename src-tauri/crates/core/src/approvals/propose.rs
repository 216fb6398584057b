use std::path::Path;

use baton_formats::diff::{self, LineKind};
use baton_formats::record::Proposal;
use baton_store::named_files::read_named;

use crate::input::required;
use crate::ledger::{Recorded, whole_id};
use crate::resources::{self, ABSENT};
use crate::{Error, Mode, Project, Result, tasks};

/// More than anybody reads before approving.
const LARGEST_PATCH: usize = 1024 * 1024;

#[derive(Debug, Clone, Default)]
pub struct NewProposal {
    pub action: String,
    pub reason: String,
    pub task: Option<String>,
    pub observations: Vec<String>,
    /// The files that the patch names are added to these.
    pub resources: Vec<String>,
    pub patch: Option<String>,
    pub command: Vec<String>,
    pub replaces: Option<String>,
}

pub fn propose(project: &Project, new: &NewProposal, mode: Mode) -> Result<Recorded> {
    let action = required("action", &new.action)?;
    required("reason", &new.reason)?;
    let patched = new.patch.as_deref().map(patched_paths).transpose()?.unwrap_or_default();
    let repo = project.repo()?;
    let is_from_top =
        |path: &String| path.starts_with(repo.prefix()) && !project.folder.exists(repo.prefix());
    if !repo.prefix().is_empty() && patched.iter().any(is_from_top) {
        let message =
            "The patch names its files from the top of the repository, not from the project.";
        return Err(Error::failed(
            "bad-patch",
            message,
            "Make it with `git diff --relative` in the project's folder.",
        ));
    }
    let patch = new.patch.as_deref().map(|patch| as_git_wrote_it(project, patch, &patched));
    project.record(mode, |pen| {
        pen.may_wait = true;
        let ledger = pen.ledger;
        let replaces = new.replaces.as_ref().map(|old| super::find(ledger, old)).transpose()?;
        if let Some(newer) = replaces.and_then(|old| ledger.replacements.get(old)) {
            return Err(Error::conflict(
                "already-replaced",
                format!("{newer} has replaced that proposal already."),
                "Replace that one instead.",
            ));
        }
        // A replacement stays within the task of the one before.
        let inherited = replaces.and_then(|old| ledger.proposals.get(old)?.body.task.as_ref());
        let task = new
            .task
            .as_ref()
            .or(inherited)
            .map(|id| tasks::find(ledger, id, pen.now))
            .transpose()?;
        let observation = |id: &String| {
            whole_id("observation", id, ledger.observations.keys(), "observe --list")
                .map(str::to_owned)
        };
        let proposal = Proposal {
            action: action.clone(),
            reason: new.reason.trim().to_owned(),
            task: task.as_ref().map(|task| task.id.clone()),
            observations: new.observations.iter().map(observation).collect::<Result<_>>()?,
            resources: resources::current(project, new.resources.iter().chain(&patched))?,
            patch: patch.clone(),
            command: new.command.clone(),
            replaces: replaces.map(str::to_owned),
        };
        for absent in
            proposal.resources.iter().filter(|resource| resource.version.as_deref() == Some(ABSENT))
        {
            pen.remark(format!("{} does not exist yet.", absent.name));
        }
        if let Some(obstacle) = task.and_then(|task| task.obstacle(&proposal.resources)) {
            pen.remark(format!("An approval will not be enough. {}", obstacle.1));
        }
        pen.subject(format!("[approval] propose: {action}"));
        Ok(pen.add(Vec::from_iter(proposal.replaces.clone()), proposal))
    })
}

pub fn read_patch(path: &Path) -> Result<String> {
    let bytes = read_named(path, LARGEST_PATCH as u64 + 1)?;
    let unusable = |cause: &str, hint: &str| {
        Error::failed("bad-patch", format!("{} {cause}.", path.display()), hint)
    };
    if bytes.len() > LARGEST_PATCH {
        return Err(unusable(
            "is larger than 1 MiB",
            "Split it, or commit it to a branch and propose --resource branch:NAME.",
        ));
    }
    // PowerShell's `>` writes UTF-16.
    let has_mark =
        [&b"\xEF\xBB\xBF"[..], b"\xFF\xFE", b"\xFE\xFF"].iter().any(|mark| bytes.starts_with(mark));
    let text = match has_mark {
        true => baton_formats::text::Text::decode(&bytes).ok().map(|text| text.content),
        false => String::from_utf8(bytes).ok(),
    };
    text.ok_or_else(|| {
        unusable(
            "is not UTF-8 text",
            "For files in another encoding, propose a branch with --resource branch:NAME.",
        )
    })
}

/// Takes back what an editor or PowerShell does to line ends, after which git would not apply it.
/// This comes before the approval, so that what is approved is byte for byte what gets applied.
fn as_git_wrote_it(project: &Project, patch: &str, paths: &[String]) -> String {
    let has_crlf = |path: &String| {
        project.read(path).is_ok_and(|bytes| bytes.windows(2).any(|pair| pair == b"\r\n"))
    };
    // Git ends a header with a line feed alone, whatever the files have.
    let was_converted = patch
        .split('\n')
        .find(|line| line.starts_with("+++ "))
        .is_some_and(|line| line.ends_with('\r'));
    let keeps_crlf = was_converted && paths.iter().any(has_crlf);
    let mut patch =
        if was_converted && !keeps_crlf { patch.replace("\r\n", "\n") } else { patch.to_owned() };
    if !patch.ends_with('\n') {
        patch += if keeps_crlf { "\r\n" } else { "\n" };
    }
    patch
}

fn patched_paths(patch: &str) -> Result<Vec<String>> {
    let files = diff::read_patch(patch);
    let paths: Vec<_> = files.iter().flat_map(|file| file.paths.clone()).collect();
    let is_nameless = |file: &diff::PatchedFile| {
        file.paths.is_empty() && file.lines.iter().any(|line| line.kind != LineKind::Remark)
    };
    match paths.is_empty() || files.iter().any(is_nameless) {
        true => Err(Error::failed(
            "bad-patch",
            "The patch does not say which files it changes.",
            "Make it with `git diff --no-color --relative`.",
        )),
        false => Ok(paths),
    }
}
