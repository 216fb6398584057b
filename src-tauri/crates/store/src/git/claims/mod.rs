//! Things that must have one owner, won by compare-and-swap on one ref that all worktrees share.

mod place;
mod shared;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

pub use place::{BRANCH, Settings, is_on_branch};
pub(super) use shared::forget_remote;
pub use shared::{catch_up, exchange_if_ahead, has_never_seen, publish, shared_tip, were_shared};

use super::Repo;
use crate::folder::write_atomically;
use crate::{Error, Result};

const CLAIMS: &str = "refs/baton/claims";
const TIMEOUT: Duration = Duration::from_secs(30);

/// One step of the ref.
#[derive(Debug, Default)]
pub struct Swap {
    pub subject: String,
    /// Each path with its content, or `None` to delete it. With none at all, the ref stays.
    pub files: Vec<(String, Option<Vec<u8>>)>,
}

/// The names that are claimed of one kind.
pub fn claimed(repo: &Repo, kind: &str) -> Result<Vec<String>> {
    names_at(repo, tip(repo).as_deref(), kind)
}

/// Claims the name that `choose` picks, given those that are taken, and picks again if it loses.
pub fn claim(repo: &Repo, kind: &str, choose: impl Fn(&[String]) -> String) -> Result<String> {
    swap(repo, |tip| {
        let name = choose(&names_at(repo, tip, kind)?);
        Ok((Swap::claiming(kind, &name), name))
    })
}

/// Claims this very name. False if it is taken.
pub fn claim_exactly(repo: &Repo, kind: &str, name: &str) -> Result<bool> {
    swap(repo, |tip| {
        let is_free = !names_at(repo, tip, kind)?.iter().any(|taken| taken == name);
        Ok((if is_free { Swap::claiming(kind, name) } else { Swap::default() }, is_free))
    })
}

pub fn release(repo: &Repo, kind: &str, name: &str) -> Result<()> {
    let files = vec![(format!("{kind}/{name}"), None)];
    swap(repo, |_| Ok((Swap { subject: format!("release {name}"), files: files.clone() }, ())))
}

/// Takes the step that `plan` works out from the ref's commit, and plans again if it loses a race.
pub fn swap<T, E: From<Error>>(
    repo: &Repo,
    mut plan: impl FnMut(Option<&str>) -> Result<(Swap, T), E>,
) -> Result<T, E> {
    if repo.shares_claims {
        return shared::swap(repo, plan);
    }
    let start = Instant::now();
    loop {
        // A loss must stay visible, so its mark is not moved on.
        let is_whole = lost(repo).is_none();
        let old = tip(repo);
        let (swap, outcome) = plan(old.as_deref())?;
        if swap.files.is_empty() {
            return Ok(outcome);
        }
        match advance(
            repo,
            CLAIMS,
            &Vec::from_iter(old.as_deref()),
            &swap.subject,
            swap.steps(repo),
        ) {
            Ok(()) => {
                if is_whole {
                    mark(repo);
                }
                return Ok(outcome);
            }
            Err(error)
                if tip(repo) == old
                    && !error.output().is_some_and(|output| output.contains("lock")) =>
            {
                return Err(error.into());
            }
            Err(_) if start.elapsed() > TIMEOUT => return Err(Error::Busy.into()),
            Err(_) => std::thread::sleep(Duration::from_millis(fastrand::u64(5..60))),
        }
    }
}

pub fn tip(repo: &Repo) -> Option<String> {
    repo.target_of(CLAIMS)
}

/// The blob of each file below one of the project's folders in the ref, by its path there.
pub fn files(repo: &Repo, tip: Option<&str>, folder: &str) -> Result<BTreeMap<String, String>> {
    let Some(tip) = tip else { return Ok(BTreeMap::new()) };
    if let Some(files) = files_natively(repo, tip, &repo.in_repository(folder)) {
        return Ok(files);
    }
    let listed = repo.tree(tip, &repo.in_repository(folder))?;
    let start = repo.in_repository(&format!("{folder}/"));
    let below =
        |(path, blob): (String, String)| Some((path.strip_prefix(&start)?.to_owned(), blob));
    Ok(listed.into_iter().filter_map(below).collect())
}

/// An agent's hook asks before each tool call, and starting git would double its time.
fn files_natively(repo: &Repo, tip: &str, folder: &str) -> Option<BTreeMap<String, String>> {
    let (repository, mut files) = (repo.native()?, BTreeMap::new());
    let top = repository.find_commit(tip.parse().ok()?).ok()?.tree().ok()?;
    let tree = match top.get_path(folder.as_ref()) {
        Ok(entry) => repository.find_tree(entry.id()).ok()?,
        // Any other class of error is an object that cannot be read, not a folder that is absent.
        Err(error) => return (error.class() == git2::ErrorClass::Tree).then_some(files),
    };
    let walked = tree.walk(git2::TreeWalkMode::PreOrder, |parent, entry| {
        if entry.kind() != Some(git2::ObjectType::Tree) {
            let name = String::from_utf8_lossy(entry.name_bytes());
            files.insert(format!("{parent}{name}"), entry.id().to_string());
        }
        git2::TreeWalkResult::Ok
    });
    walked.ok().map(|()| files)
}

/// Whether the ref has vanished or gone backwards, here or on the remote.
pub fn is_lost(repo: &Repo) -> bool {
    lost(repo).is_some() || shared::has_gone_back(repo) || has_never_seen(repo)
}

/// The commit that this clone last saw the ref at, if the ref has since vanished or gone backwards.
fn lost(repo: &Repo) -> Option<String> {
    // The mark is read first: a racing swap moves the ref before it moves the mark.
    let marked = fs::read_to_string(mark_path(repo)).ok()?;
    let is_commit = !marked.is_empty() && marked.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_kept = tip(repo).is_some_and(|tip| tip == marked || repo.leads_to(&marked, &tip));
    (is_commit && !is_kept).then_some(marked)
}

/// Brings back what the ref held before it was lost. False if git no longer has that.
pub fn recover(repo: &Repo) -> Result<bool> {
    let held = lost(repo).map(|lost| repo.tree(&lost, ""));
    if let Some(Ok(held)) = &held {
        advance(repo, CLAIMS, &Vec::from_iter(tip(repo).as_deref()), "recover", kept(held))?;
    }
    mark(repo);
    shared::recover(repo)?;
    Ok(held.is_none_or(|held| held.is_ok()))
}

impl Swap {
    fn claiming(kind: &str, name: &str) -> Self {
        let content = format!("{{\"nonce\": \"{:032x}\"}}\n", fastrand::u128(..));
        let files = vec![(format!("{kind}/{name}"), Some(content.into_bytes()))];
        Self { subject: format!("claim {name}"), files }
    }

    /// As `fast-import` takes them.
    fn steps(&self, repo: &Repo) -> Vec<u8> {
        let steps = self.files.iter().flat_map(|(path, content)| {
            let path = quoted(&repo.in_repository(path));
            match content {
                Some(bytes) => {
                    [format!("M 100644 inline {path}\n").into_bytes(), data(bytes)].concat()
                }
                None => format!("D {path}\n").into_bytes(),
            }
        });
        steps.collect()
    }
}

/// The steps that put these blobs at their paths.
fn kept(files: &[(String, String)]) -> Vec<u8> {
    let steps = files.iter().map(|(path, blob)| format!("M 100644 {blob} {}\n", quoted(path)));
    steps.collect::<String>().into_bytes()
}

/// `fast-import` moves the ref only forwards from the commit that it was given, in one step.
fn advance(repo: &Repo, name: &str, parents: &[&str], subject: &str, steps: Vec<u8>) -> Result<()> {
    // Without a nonce, two racers could make the very same commit, and both would seem to win.
    let message = format!("{}\n\nNonce: {:032x}", subject.replace('\0', ""), fastrand::u128(..));
    let stream = [
        format!("commit {name}\ncommitter Baton <baton@localhost> now\n").into_bytes(),
        data(message.as_bytes()),
        ["from", "merge"]
            .iter()
            .zip(parents)
            .flat_map(|(word, id)| format!("{word} {id}\n").into_bytes())
            .collect(),
        steps,
    ];
    repo.git(&["fast-import", "--quiet", "--date-format=now"])
        .input(stream.concat())
        .run()
        .map(drop)
}

/// If this fails, a later loss may go unreported, which is no reason to fail the claim.
fn mark(repo: &Repo) {
    let _ = write_atomically(&mark_path(repo), tip(repo).unwrap_or_default().as_bytes());
}

fn mark_path(repo: &Repo) -> PathBuf {
    repo.common_dir.join("baton/claims-seen")
}

fn names_at(repo: &Repo, tip: Option<&str>, kind: &str) -> Result<Vec<String>> {
    Ok(files(repo, tip, kind)?.into_keys().collect())
}

fn data(bytes: &[u8]) -> Vec<u8> {
    [format!("data {}\n", bytes.len()).as_bytes(), bytes, b"\n"].concat()
}

fn quoted(path: &str) -> String {
    format!("\"{}\"", path.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}
