//! Files that both sides changed: those that merge by themselves, and those for a person.

use std::collections::HashMap;

use baton_formats::MAX_PARSED_BYTES;

use baton_formats::markdown::Run;
use baton_formats::merge::{self, Kept, Sides};
use baton_formats::text::Text;
use baton_store::git::merge::{Clash, Merge, Settled, Version};
use baton_store::git::{Repo, carrier};
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::contract::merging::Clashing;
use crate::ledger::item_log;
use crate::registry;
use crate::workspace::project::Project;

/// Beyond this, a file is chosen whole, without being shown.
const LONGEST_SHOWN: usize = 256 * 1024;

#[derive(Debug, Clone, Serialize, Type)]
#[serde(rename = "SyncConflict")]
pub struct Conflict {
    /// From the top of the repository.
    pub path: String,
    /// Of both sides together. A choice holds only for what was shown.
    pub version: String,
    pub is_deleted_here: bool,
    pub is_deleted_there: bool,
    /// The merged text, with my lines of each clash as removed and theirs as added. Empty unless both are text.
    pub words: Vec<Run>,
    /// Both in one text, with marks around what differs, to start an edit from.
    pub combined: Option<String>,
}

#[derive(Debug, Clone, Deserialize, Type)]
pub struct Resolution {
    pub path: String,
    /// The conflict's, where a person was shown it.
    pub version: Option<String>,
    pub choice: Choice,
}

#[derive(Debug, Clone, Deserialize, Type)]
#[serde(rename = "SyncChoice", tag = "kind", content = "text", rename_all = "kebab-case")]
pub enum Choice {
    Mine,
    Theirs,
    Edited(String),
}

/// A settlement for each clash, or else the conflicts that are left.
pub(crate) fn settle(
    project: &Project,
    repo: &Repo,
    merge: &Merge,
    resolutions: &[Resolution],
) -> Result<Result<Vec<Settled>, Vec<Conflict>>> {
    let versions = merge.clashes.iter().flat_map(|clash| [&clash.base, &clash.ours, &clash.theirs]);
    let ids: Vec<_> = versions.flatten().map(|version| version.blob.as_str()).collect();
    let blobs = repo.blobs(&ids, MAX_PARSED_BYTES)?;
    let (mut settled, mut conflicts) = (Vec::new(), Vec::new());
    for clash in &merge.clashes {
        let sides = sides_of(clash, &blobs);
        let is_for_it = |one: &&Resolution| {
            one.names(repo, clash)
                && one.version.as_ref().is_none_or(|seen| *seen == version_of(clash))
        };
        let chosen =
            resolutions.iter().find(is_for_it).map(|one| chosen(clash, sides, &one.choice));
        match chosen.transpose()?.or_else(|| by_itself(project, repo, merge, clash, sides)) {
            Some(settlement) => settled.push(settlement),
            None => conflicts.push(Conflict::of(clash, sides)),
        }
    }
    if !conflicts.is_empty() {
        return Ok(Err(conflicts));
    }
    require_renamed_kept(merge, &settled).map(|()| Ok(settled))
}

/// A typed choice has to be about a conflict, and be the only one about it.
pub(super) fn require_fitting(
    repo: &Repo,
    merge: &Merge,
    resolutions: &[Resolution],
) -> Result<()> {
    let fault = |one: &Resolution| match merge.clashes.iter().find(|clash| one.names(repo, clash)) {
        None => one.version.is_none().then_some("does not have a conflict"),
        Some(clash) => (resolutions.iter().filter(|other| other.names(repo, clash)).count() > 1)
            .then_some("has more than one choice"),
    };
    resolutions.iter().find_map(|one| Some((&one.path, fault(one)?))).map_or(
        Ok(()),
        |(path, fault)| {
            Err(Error::failed(
                "usage",
                format!("{path} {fault}."),
                "Run `baton sync` without arguments to list the conflicts.",
            ))
        },
    )
}

/// A file that each side has renamed shows as two conflicts, and one choice in each could drop both.
fn require_renamed_kept(merge: &Merge, settled: &[Settled]) -> Result<()> {
    let old_names =
        merge.clashes.iter().filter(|clash| clash.ours.is_none() && clash.theirs.is_none());
    let old_names: Vec<_> = old_names.map(|clash| clash.path.as_str()).collect();
    let is_new_name = |clash: &Clash| {
        clash.base.is_none()
            && clash.ours.is_some() != clash.theirs.is_some()
            && clash.parked_at == clash.path
    };
    let kept = merge
        .clashes
        .iter()
        .zip(settled)
        .filter(|(clash, one)| is_new_name(clash) && !matches!(one, Settled::As(None)));
    (kept.count() >= old_names.len()).then_some(()).ok_or_else(|| {
        let message = format!(
            "You and the team have each renamed {}, and these choices keep neither name.",
            old_names.join(", ")
        );
        Error::failed(
            "bad-choice",
            message,
            "Choose your version for both new names, or the team's version for both.",
        )
    })
}

impl Resolution {
    fn names(&self, repo: &Repo, clash: &Clash) -> bool {
        self.path == clash.path || repo.in_project(&clash.path).as_ref() == Some(&self.path)
    }
}

fn by_itself(
    project: &Project,
    repo: &Repo,
    merge: &Merge,
    clash: &Clash,
    sides: Option<Sides>,
) -> Option<Settled> {
    // Both have moved it away from here.
    if clash.ours.is_none() && clash.theirs.is_none() {
        return Some(Settled::As(None));
    }
    let path = repo.in_project(&clash.path)?;
    let sides = sides.filter(|_| clash.ours.is_some() && clash.theirs.is_some());
    if path == carrier::LIST {
        return sides.map(|sides| Settled::Bytes(carrier::united(sides.theirs, sides.ours)));
    }
    if paths::is_within(&path, item_log::FOLDER) {
        return item_log::merged(sides?).map(Settled::Bytes);
    }
    let clashing = Clashing { repo, merge, clash, path: &path, sides };
    registry::ALL.iter().find_map(|convention| convention.settle(project, &clashing))
}

fn chosen(clash: &Clash, sides: Option<Sides>, choice: &Choice) -> Result<Settled> {
    match choice {
        Choice::Mine => Ok(keeping(clash, sides, Kept::Ours)),
        Choice::Theirs => Ok(keeping(clash, sides, Kept::Theirs)),
        Choice::Edited(text) if merge::has_leftover_marks(text, sides) => Err(Error::failed(
            "bad-choice",
            format!(
                "Your edit of {} still has one of the marks <<<<<<<, ======= and >>>>>>> in it.",
                clash.path
            ),
            "Keep the lines that should stay, and remove the lines with the marks.",
        )),
        Choice::Edited(text) => {
            Ok(Settled::Bytes(merge::in_the_form_of(sides.map_or(&[], |sides| sides.ours), text)))
        }
    }
}

/// A file is chosen whole only if it is no text, or if its merged lines would not be JSON any more.
fn keeping(clash: &Clash, sides: Option<Sides>, kept: Kept) -> Settled {
    let is_sound = |bytes: &Vec<u8>| {
        !clash.path.ends_with(".json")
            || serde_json::from_str::<serde_json::Value>(&Text::preview(bytes)).is_ok()
    };
    let both =
        sides.filter(|_| clash.base.is_some() && clash.ours.is_some() && clash.theirs.is_some());
    let whole =
        || Settled::As(if kept == Kept::Ours { &clash.ours } else { &clash.theirs }.clone());
    both.and_then(|sides| merge::keeping(sides, kept))
        .filter(is_sound)
        .map_or_else(whole, Settled::Bytes)
}

/// A side that is absent is empty. `None` if one is too large, or is no file.
fn sides_of<'a>(clash: &Clash, blobs: &'a HashMap<String, Vec<u8>>) -> Option<Sides<'a>> {
    let bytes = |side: &Option<Version>| {
        side.as_ref().map_or(Some(&[][..]), |one| blobs.get(&one.blob).map(Vec::as_slice))
    };
    Some(Sides {
        base: bytes(&clash.base)?,
        ours: bytes(&clash.ours)?,
        theirs: bytes(&clash.theirs)?,
    })
}

fn version_of(clash: &Clash) -> String {
    [&clash.ours, &clash.theirs].map(|side| side.as_ref().map_or("none", |one| &one.blob)).join("-")
}

impl Conflict {
    fn of(clash: &Clash, sides: Option<Sides>) -> Self {
        let text = |bytes: &[u8]| {
            let text = Text::decode(bytes).ok().filter(|_| bytes.len() <= LONGEST_SHOWN)?;
            (!text.content.contains('\0')).then(|| text.content.replace("\r\n", "\n"))
        };
        let texts = sides.and_then(|sides| Some((text(sides.ours)?, text(sides.theirs)?)));
        Self {
            path: clash.path.clone(),
            version: version_of(clash),
            is_deleted_here: clash.ours.is_none(),
            is_deleted_there: clash.theirs.is_none(),
            combined: sides.filter(|_| texts.is_some()).and_then(merge::with_marks),
            words: sides.filter(|_| texts.is_some()).and_then(merge::stretches).unwrap_or_default(),
        }
    }
}
