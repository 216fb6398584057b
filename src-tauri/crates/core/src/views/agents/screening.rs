//! The first look at an agent's tool call. It opens no project and reads only a few files, since it
//! runs before every call. It may suspect too much, but never too little.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use baton_formats::MAX_PARSED_BYTES;
use baton_formats::agents::shell::{self, Command, Target};
use baton_formats::agents::{FileChange, ToolCall};
use baton_formats::config::Config;
use baton_formats::record::{Kind, Record};
use baton_store::git::{Repo, claims};
use baton_store::{Folder, canonical};

use crate::base::environment::Environment;
use crate::base::error::Error;
use crate::base::paths;
use crate::ledger::{demands, leases, own_files, resources};
use crate::registry;
use crate::workspace::layout::{Layout, root_around};
use crate::workspace::places::{self, CONFIG, OWN, RECORDS, RECORDS_IN_REF};

/// What a call would do in one project.
pub(super) struct Reach {
    pub folder: Folder,
    /// Each path, with its change if a file tool makes it.
    pub writes: Vec<(String, Option<FileChange>)>,
    pub commands: Vec<Command>,
    /// Where the command runs.
    pub here: PathBuf,
}

/// A call may write to several projects, or to none.
pub(super) fn reaches(call: &ToolCall, here: &Path, environment: &Environment) -> Vec<Reach> {
    let here = placed(here, call.folder.as_deref().unwrap_or("."), environment);
    let commands = call.command.as_deref().map(shell::commands).unwrap_or_default();
    let by_shell = shell::targets(&commands)
        .into_iter()
        .flat_map(|target| files_of(&target, &here, environment));
    let by_tool = call
        .writes
        .iter()
        .map(|write| (placed(&here, &write.path, environment), Some(write.change.clone())));
    let mut all = BTreeMap::<PathBuf, Vec<_>>::new();
    if call.command.is_some() {
        all.extend(roots_around(&here, environment).into_iter().map(|root| (root, Vec::new())));
    }
    for (file, change) in by_tool.chain(by_shell.map(|file| (file, None))) {
        for root in roots_around(&file, environment) {
            all.entry(root).or_default().push((file.clone(), change.clone()));
        }
    }
    let reach = |(root, files): (PathBuf, Vec<(PathBuf, _)>)| {
        let folder = Folder::open(&root).ok()?;
        let named = |path: String| if path.is_empty() { ".".to_owned() } else { path };
        let writes = files
            .into_iter()
            .filter_map(|(file, change)| Some((named(folder.relative(&file)?), change)));
        Some(Reach {
            writes: writes.collect(),
            folder,
            commands: commands.clone(),
            here: here.clone(),
        })
    };
    all.into_iter().filter_map(reach).collect()
}

/// The denial of a call that cannot be read. Where nothing is guarded, it passes.
pub(super) fn unreadable(cause: &str, here: &Path, environment: &Environment) -> Option<Error> {
    let message = format!(
        "Baton cannot read this call, because {cause}, so it cannot tell whether the policy allows it."
    );
    let hint =
        "Make the call in another form. If every call fails, set the agent up again in Baton.";
    has_policy(here, environment).then(|| Error::refused("unreadable", message, hint))
}

fn has_policy(here: &Path, environment: &Environment) -> bool {
    let folders = roots_around(&placed(here, ".", environment), environment).into_iter();
    folders.filter_map(|root| Folder::open(&root).ok()).any(|folder| {
        patterns_ever(&folder, Repo::discover(&folder).ok().as_ref())
            .is_none_or(|all| !all.is_empty())
    })
}

impl Reach {
    pub fn is_suspect(&self, environment: &Environment) -> bool {
        let (folder, repo) = (&self.folder, Repo::discover(&self.folder).ok());
        let Some(patterns) = patterns_ever(folder, repo.as_ref()) else { return true };
        let layout = std::cell::LazyCell::new(|| Layout::of(&registry::readers(), folder));
        let is_held_by_another = |path: &str| {
            let Some((key, repo)) = layout.key_in(path).zip(repo.as_ref()) else { return false };
            let tip = claims::tip(repo);
            [key.as_str(), key.parts().1].into_iter().any(|name| {
                match leases::find(repo, tip.as_deref(), name) {
                    Ok(lease) => lease.is_some_and(|lease| {
                        lease.is_held(environment.now())
                            && Some(&lease.holder) != environment.actor.as_ref()
                    }),
                    Err(_) => true,
                }
            })
        };
        let holds_state = |path: &str| {
            let overlaps =
                |scope: &String| paths::is_within(scope, path) || paths::is_within(path, scope);
            path == "." || !patterns.is_empty() || layout.scopes().iter().any(overlaps)
        };
        resources::guarding_commands(&patterns, &self.commands).is_some()
            || self.writes.iter().any(|(path, _)| {
                own_files::is_kept_by_baton(path)
                    || (folder.is_folder(path) && holds_state(path))
                    || resources::guarding(&patterns, path, &|_| false).is_some()
                    || layout.claims(path).any(|(reader, _)| reader.may_protect(folder, path))
                    || is_held_by_another(path)
            })
    }
}

/// The patterns of the config and of every policy record, lifted or not. `None` if one cannot be read.
fn patterns_ever(folder: &Folder, repo: Option<&Repo>) -> Option<Vec<String>> {
    let config = folder.read(CONFIG, MAX_PARSED_BYTES).ok()?.map(|bytes| Config::read(&bytes));
    let mut patterns = config.transpose().ok()?.unwrap_or_default().policy.needs_approval;
    let kind = Kind::Policy.name();
    let names = folder.names_in(&places::path_of(&kind));
    let written = names.iter().filter_map(|name| {
        Some((
            name.clone(),
            folder.read(&format!("{RECORDS}/{kind}/{name}"), MAX_PARSED_BYTES).ok()??,
        ))
    });
    let mut records = BTreeMap::from_iter(written);
    if let Some(repo) = repo {
        let claimed =
            claims::files(repo, claims::tip(repo).as_deref(), &format!("{RECORDS_IN_REF}/{kind}"))
                .ok()?;
        let unwritten =
            Vec::from_iter(claimed.iter().filter(|(name, _)| !records.contains_key(*name)));
        let blobs = repo
            .blobs(
                &Vec::from_iter(unwritten.iter().map(|(_, blob)| blob.as_str())),
                MAX_PARSED_BYTES,
            )
            .ok()?;
        for (name, blob) in unwritten {
            records.insert(name.clone(), blobs.get(blob)?.clone());
        }
    }
    for (name, bytes) in records {
        let terms = demands::terms_of(&Record::read(name.trim_end_matches(".json"), &bytes).ok()?)?;
        patterns.extend(terms.policy.needs_approval);
    }
    patterns.sort();
    patterns.dedup();
    Some(patterns)
}

/// The nearest project, and the nearest one with a policy of its own, which a folder that merely
/// looks like a project must not hide.
fn roots_around(path: &Path, environment: &Environment) -> Vec<PathBuf> {
    let Some(start) = path.ancestors().find(|folder| folder.is_dir()) else { return Vec::new() };
    let nearest = root_around(&registry::readers(), start, environment.folders.home.as_deref());
    let governs = |folder: &&Path| [OWN, ".git"].iter().any(|name| folder.join(name).exists());
    let governing = start.ancestors().find(governs).map(Path::to_owned);
    let has_state = |root: &PathBuf| {
        registry::readers()
            .iter()
            .flat_map(|reader| reader.about().markers)
            .any(|name| root.join(name).exists())
    };
    let mut roots = Vec::from_iter(Some(nearest).filter(has_state).into_iter().chain(governing));
    roots.dedup();
    roots
}

/// Where a write to `path` lands: absolute, and with its links followed, also to a file that is missing.
pub(super) fn placed(here: &Path, path: &str, environment: &Environment) -> PathBuf {
    let (first, rest) = path.split_once('/').unwrap_or((path, ""));
    let start = match first {
        "~" => environment.folders.home.as_deref(),
        shell::TOP => here.ancestors().find(|folder| folder.join(".git").exists()),
        _ => None,
    };
    let whole = start.map_or_else(|| here.join(path), |start| start.join(rest));
    let whole = std::path::absolute(&whole).unwrap_or(whole);
    whole.components().fold(PathBuf::new(), |mut real, part| {
        if part == Component::ParentDir {
            real.pop();
            return real;
        }
        let next = real.join(part);
        let dangling = || Some(real.join(next.read_link().ok()?));
        canonical(&next).ok().or_else(dangling).unwrap_or(next)
    })
}

fn files_of(target: &Target, here: &Path, environment: &Environment) -> Vec<PathBuf> {
    let matching = |path: &str| {
        let whole = path.strip_suffix("/.").map_or(path.to_owned(), |folder| format!("{folder}/*"));
        expanded(placed(here, &whole, environment))
    };
    let path = placed(here, &target.path, environment);
    if target.sources.is_empty() || !path.is_dir() {
        return matching(target.path.trim_end_matches("/."));
    }
    let sources = target
        .sources
        .iter()
        .flat_map(|source| matching(if source == "." { "./." } else { source }));
    sources.filter_map(|source| Some(path.join(source.file_name()?))).collect()
}

/// A wildcard counts only in the last part.
fn expanded(path: PathBuf) -> Vec<PathBuf> {
    let pattern = path.file_name().and_then(|name| name.to_str());
    let pattern = pattern.filter(|name| name.contains(['*', '?', '[', '{']) && !path.exists());
    let Some((pattern, parent)) = pattern.zip(path.parent()) else { return vec![path] };
    let names = Folder::open(parent).map(|folder| folder.names_in("")).unwrap_or_default();
    let fits = shell::matcher(pattern);
    names.iter().filter(|name| fits(name)).map(|name| parent.join(name)).collect()
}
