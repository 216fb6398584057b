//! What a proposal or an action writes, and the version that it has now.

use std::path::Path;

use baton_formats::agents::shell::{COMMAND_PREFIX, Command};
use baton_formats::policy::{Pattern, listed_in};
use baton_formats::record::Resource;
use baton_formats::version::{self, digest};
use baton_formats::{MAX_PARSED_BYTES, words};
use baton_store::index::memo::Memo;

use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::ledger::items::Items;
use crate::workspace::places::RECORDS;
use crate::workspace::project::Project;

pub(crate) const ABSENT: &str = "absent";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place<'a> {
    Path,
    Branch(&'a str),
    /// Such as `db:orders` or a web address, whose version Baton cannot know.
    Elsewhere,
}

/// How the files of a folder are looked at.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Look {
    /// Each is read. Whatever allows or records something looks like this.
    Close,
    /// One with the size and times that it last had is not read again. That is enough for a list.
    Glance,
}

impl<'a> Place<'a> {
    pub fn of(name: &'a str) -> Self {
        // One letter is a Windows drive.
        let is_scheme = |scheme: &str| {
            scheme.len() > 1 && scheme.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
        };
        match name.split_once(':') {
            Some(("branch", branch)) => Self::Branch(branch),
            Some((scheme, _)) if is_scheme(scheme) => Self::Elsewhere,
            _ => Self::Path,
        }
    }
}

impl Project {
    /// Resources as typed in `from`. A path is taken from there, unless only the project's root has it.
    pub fn own_resources(&self, from: &Path, typed: &[String]) -> Vec<String> {
        let here = baton_store::canonical(from)
            .ok()
            .and_then(|from| self.folder.relative(&from))
            .unwrap_or_default();
        let own = |name: &String| {
            let is_path = Place::of(name) == Place::Path
                && !is_item(self, name)
                && !name.starts_with("refs/heads/")
                && !name.trim().is_empty();
            let is_from_root = self.folder.exists(name) && !from.join(name).exists();
            let joined = baton_store::join(&here, &name.replace('\\', "/"))
                .filter(|_| is_path && !is_from_root);
            joined.map_or(name.clone(), |path| if path.is_empty() { ".".to_owned() } else { path })
        };
        typed.iter().map(own).collect()
    }
}

/// Each once, under the name that policy is matched against, with its version as of now.
pub(crate) fn current<'a>(
    project: &Project,
    typed: impl IntoIterator<Item = &'a String>,
) -> Result<Vec<Resource>> {
    let mut resources: Vec<Resource> = Vec::new();
    for name in typed {
        let name = name_of(project, name)?;
        if !resources.iter().any(|known| known.name == name) {
            resources.push(Resource { version: version(project, &name)?, name });
        }
    }
    Ok(resources)
}

/// What else decides where an approved write goes: the links by which `typed` reach their files, and the
/// script that `command` runs in `folder`.
pub(crate) fn relied_on(
    project: &Project,
    typed: &[String],
    command: &[String],
    folder: &str,
) -> Result<Vec<Resource>> {
    let is_interpreter = |program: &str| {
        let name =
            paths::file_name(program).trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        ["sh", "bash", "zsh", "python", "node", "ruby", "perl", "pwsh"].contains(&name)
    };
    let script = match command {
        [program, script, ..] if is_interpreter(program) => Some(script),
        [program, ..] => Some(program).filter(|program| program.contains('/')),
        [] => None,
    };
    let script = script
        .and_then(|script| baton_store::join(if folder == "." { "" } else { folder }, script))
        .filter(|path| project.folder.exists(path) && !project.folder.is_folder(path));
    let steps = typed.iter().flat_map(|name| {
        name.match_indices('/').map(|(end, _)| &name[..end]).chain([name.as_str()])
    });
    let links = steps.filter(|path| !path.is_empty() && project.folder.link_target(path).is_some());
    let pinned =
        |name: &str| Ok(Resource { name: name.to_owned(), version: version(project, name)? });
    links.chain(script.as_deref()).map(pinned).collect()
}

/// The names of those that are no longer as they were. One that cannot be read is among them.
pub(crate) fn changed(project: &Project, resources: &[Resource], look: Look) -> Vec<String> {
    let differs = |resource: &&Resource| {
        !version_at(project, &resource.name, look).is_ok_and(|now| now == resource.version)
    };
    resources.iter().filter(differs).map(|resource| resource.name.clone()).collect()
}

/// `..` and links are followed, so that no spelling of a path slips past a pattern.
fn name_of(project: &Project, typed: &str) -> Result<String> {
    if typed.trim().is_empty() {
        return Err(Error::failed(
            "text-needed",
            "A resource's name is empty.",
            "Name a file, a folder or branch:NAME.",
        ));
    }
    let is_pattern = Place::of(typed) == Place::Path
        && typed.contains(['*', '?'])
        && !project.folder.exists(typed);
    if is_pattern || typed.starts_with("file:") {
        let message = format!("{typed} is not a single file or folder.");
        return Err(Error::failed(
            "bad-resource",
            message,
            "Name each file by its path, or the folder that they are in.",
        ));
    }
    if is_item(project, typed) && !project.folder.exists(typed) {
        let items = Items::of(project);
        let item = items.find(typed)?;
        // The file of many items would make the approval stale with any other's change.
        return Ok(if item.shares_file { item.name.clone() } else { item.path.clone() });
    }
    if Place::of(typed) != Place::Path {
        return Ok(words::one_line(typed));
    }
    if let Some(branch) = typed.strip_prefix("refs/heads/") {
        return Ok(format!("branch:{branch}"));
    }
    let path =
        project.folder.relative(Path::new(typed)).unwrap_or_else(|| typed.replace('\\', "/"));
    let real = project.folder.real_path(&path).map_err(|error| Error {
        hint:
            "Name something in the project. For anything else write KIND:NAME, such as db:orders."
                .to_owned(),
        ..error.into()
    })?;
    let folders = real.match_indices('/').map(|(end, _)| &real[..end]);
    if let Some(other) = folders
        .chain([real.as_str()])
        .find(|folder| !folder.is_empty() && project.folder.exists(&format!("{folder}/{RECORDS}")))
    {
        let message =
            format!("{real} belongs to the project in {other}, which has its own policy.");
        return Err(Error::failed(
            "other-project",
            message,
            format!("Run the command again with `-C {other}`."),
        ));
    }
    Ok(if real.is_empty() { ".".to_owned() } else { real })
}

/// A bare number is left to be a file's name.
fn is_item(project: &Project, typed: &str) -> bool {
    let is_usual = || project.readers.iter().any(|reader| reader.name_for(typed).is_some());
    let is_named = || Items::of(project).find(typed).is_ok_and(|item| item.path != typed);
    !typed.bytes().all(|byte| byte.is_ascii_digit())
        && !paths::is_markdown(typed)
        && (is_usual() || is_named())
}

pub(crate) fn version(project: &Project, name: &str) -> Result<Option<String>> {
    version_at(project, name, Look::Close)
}

fn version_at(project: &Project, name: &str, look: Look) -> Result<Option<String>> {
    let files = match Place::of(name) {
        Place::Elsewhere => return Ok(None),
        Place::Branch(branch) => project.repo()?.files_on_branch(branch)?,
        Place::Path
            if project.folder.is_folder(name) && project.folder.link_target(name).is_none() =>
        {
            let paths = Vec::from_iter(
                project.repo()?.files_below(name)?.into_iter().filter(|path| !is_record(path)),
            );
            let caches =
                project.environment.folders.cache.as_deref().filter(|_| look == Look::Glance);
            let memo = Memo {
                mishaps: baton_store::git::mishaps(),
                caches,
                project: &project.folder,
                name: &format!("folder {name}"),
                version: env!("BATON_FACTS_VERSION"),
            };
            let versions = memo.by_stamp(&paths, |path| of_file(project, path))?;
            Some(paths.into_iter().zip(versions).collect())
        }
        Place::Path => return of_file(project, name).map(Some),
    };
    // Approving writes a record, which must not be what makes the approval stale.
    let listing = |files: Vec<(String, String)>| {
        let others = files.iter().filter(|(path, _)| !is_record(path));
        digest(
            others
                .map(|(path, version)| format!("{path}\0{version}\0"))
                .collect::<String>()
                .as_bytes(),
        )
    };
    Ok(Some(files.map_or(ABSENT.to_owned(), listing)))
}

pub(crate) fn of_file(project: &Project, path: &str) -> Result<String> {
    // A link that takes a file's place would send the approved write elsewhere.
    if let Some(target) = project.folder.link_target(path) {
        return Ok(digest(format!("\0link {target}").as_bytes()));
    }
    let real = project.folder.real_path(path)?;
    if real != path || project.folder.is_folder(path) {
        return Ok(digest(format!("\0at {real}").as_bytes()));
    }
    let folder = project.folder.whole();
    Ok(match folder.read(path, MAX_PARSED_BYTES + 1)? {
        None => ABSENT.to_owned(),
        Some(bytes) if bytes.len() as u64 > MAX_PARSED_BYTES => {
            folder.stream(path, version::of_stream)?
        }
        Some(bytes) => of_bytes(project, path, &bytes),
    })
}

/// What `of_file` would give if the blob were checked out. `mode` is git's.
pub(crate) fn of_blob(project: &Project, path: &str, mode: &str, bytes: Option<Vec<u8>>) -> String {
    match (mode, bytes) {
        ("160000", _) => digest(format!("\0at {path}").as_bytes()),
        ("120000", Some(target)) => digest(&[b"\0link ", &target[..]].concat()),
        (_, Some(bytes)) if bytes.len() as u64 > MAX_PARSED_BYTES => {
            version::of_stream(&bytes[..]).unwrap_or_default()
        }
        (_, Some(bytes)) => of_bytes(project, path, &bytes),
        (_, None) => ABSENT.to_owned(),
    }
}

pub(crate) fn of_bytes(project: &Project, path: &str, bytes: &[u8]) -> String {
    let own =
        project.layout().claims(path).find_map(|(reader, _)| reader.approved_version(path, bytes));
    own.unwrap_or_else(|| version::of_file(bytes))
}

/// To write the branch that is checked out is to write any file.
pub(crate) fn as_path<'a>(project: &Project, name: &'a str) -> &'a str {
    let is_current =
        |branch| project.repo().is_ok_and(|repo| repo.head().branch.as_deref() == Some(branch));
    if matches!(Place::of(name), Place::Branch(branch) if is_current(branch)) { "." } else { name }
}

pub(crate) fn is_record(path: &str) -> bool {
    is_within(path, RECORDS)
}

/// The first of `patterns` that guards `name`, or anything in it. A broken pattern guards all.
pub(crate) fn guarded_by<'a>(
    project: &Project,
    patterns: &'a [String],
    name: &str,
) -> Option<&'a String> {
    let inside = std::cell::LazyCell::new(|| {
        let repo =
            project.repo().ok().filter(|_| !name.is_empty() && project.folder.is_folder(name));
        repo.and_then(|repo| repo.files_below(name).ok()).unwrap_or_default()
    });
    guarding(patterns, name, &|pattern| inside.iter().any(|path| pattern.covers(path)))
}

/// The first of `patterns` that one of these commands fits.
pub(crate) fn guarding_commands<'a>(
    patterns: &'a [String],
    commands: &[Command],
) -> Option<&'a String> {
    let guards = |text: &str| {
        text.strip_prefix(COMMAND_PREFIX)
            .is_some_and(|pattern| commands.iter().any(|one| one.fits(pattern)))
    };
    patterns.iter().find(|line| listed_in(line).any(guards))
}

/// Like `guarded_by`, given whether a pattern covers anything inside `name`.
pub(crate) fn guarding<'a>(
    patterns: &'a [String],
    name: &str,
    covers_inside: &dyn Fn(&Pattern) -> bool,
) -> Option<&'a String> {
    let guards = |text: &str| {
        !text.starts_with(COMMAND_PREFIX)
            && Pattern::in_any_case(text).ok().is_none_or(|pattern| {
                pattern.covers(name)
                    || (!name.is_empty() && pattern.reaches_into(name))
                    || covers_inside(&pattern)
            })
    };
    // The config and early records may hold several in one line.
    patterns.iter().find(|line| guards(line) || listed_in(line).any(guards))
}

/// Those of `names` that no pattern of a task's scope covers.
pub(crate) fn outside<'a>(
    scope: &[String],
    names: impl IntoIterator<Item = &'a String>,
) -> Vec<String> {
    let patterns: Vec<_> = scope.iter().filter_map(|text| Pattern::exact(text).ok()).collect();
    let is_outside =
        |name: &&String| !scope.is_empty() && !patterns.iter().any(|pattern| pattern.covers(name));
    names.into_iter().filter(is_outside).cloned().collect()
}

/// Patterns as a person typed them, checked. A line may list several, unless it is a file's name.
pub(crate) fn patterns(project: &Project, typed: &[String]) -> Result<Vec<String>> {
    let listed = typed.iter().flat_map(|line| {
        let parts: Vec<_> = listed_in(line).collect();
        if parts.is_empty() || project.folder.exists(line.trim()) {
            vec![line.trim()]
        } else {
            parts
        }
    });
    let checked = |text: &str| {
        Pattern::exact(text).map(|_| text.to_owned()).map_err(|cause| {
            Error::failed(
                "bad-pattern",
                format!("{cause}."),
                "Write it like billing, docs/*.md or src/**/*.sql.",
            )
        })
    };
    listed.map(checked).collect()
}

/// A remark for each pattern that fits no file. It may be meant for files to come, or be a slip.
pub(crate) fn doubts_about(project: &Project, patterns: &[String]) -> Vec<String> {
    let files = std::cell::LazyCell::new(|| {
        project.repo().ok().and_then(|repo| repo.files_below(".").ok()).unwrap_or_default()
    });
    let fits_none = |text: &&String| {
        Place::of(text) == Place::Path
            && !project.folder.exists(text)
            && Pattern::in_any_case(text)
                .is_ok_and(|pattern| !files.iter().any(|path| pattern.covers(path)))
    };
    patterns
        .iter()
        .filter(fits_none)
        .map(|text| format!("No file matches “{text}” at the moment. Check the spelling."))
        .collect()
}

pub(crate) fn is_within(resource: &str, folder: &str) -> bool {
    paths::is_within(resource, folder) || (folder == "." && Place::of(resource) == Place::Path)
}
