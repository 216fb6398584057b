//! Things that must have one owner, won by compare-and-swap on one ref that all worktrees share.

use std::time::{Duration, Instant};

use super::Repo;
use crate::{Error, Result};

const CLAIMS: &str = "refs/baton/claims";
const PATIENCE: Duration = Duration::from_secs(30);

/// The names that are claimed of one kind.
pub fn claimed(repo: &Repo, kind: &str) -> Result<Vec<String>> {
    names_at(repo, tip(repo).as_deref(), kind)
}

/// Claims the name that `choose` picks, given those that are taken, and picks again if it loses.
pub fn claim(repo: &Repo, kind: &str, choose: impl Fn(&[String]) -> String) -> Result<String> {
    swap(repo, |tip| {
        let name = choose(&names_at(repo, tip, kind)?);
        // Without a nonce, two racers would make the very same commit, and both would seem to win.
        let content = format!("{{\"nonce\": \"{:032x}\"}}\n", fastrand::u128(..));
        let step = format!(
            "M 100644 inline {}\ndata {}\n{content}",
            quoted(repo, kind, &name),
            content.len()
        );
        Ok((format!("claim {name}"), step, name))
    })
}

pub fn release(repo: &Repo, kind: &str, name: &str) -> Result<()> {
    swap(repo, |_| Ok((format!("release {name}"), format!("D {}\n", quoted(repo, kind, name)), ())))
}

/// `fast-import` moves the ref only forwards from the commit that it was given, in one step.
fn swap<T>(repo: &Repo, plan: impl Fn(Option<&str>) -> Result<(String, String, T)>) -> Result<T> {
    let start = Instant::now();
    loop {
        let old = tip(repo);
        let (subject, step, outcome) = plan(old.as_deref())?;
        let from = old.as_ref().map(|old| format!("from {old}\n")).unwrap_or_default();
        let stream = format!(
            "commit {CLAIMS}\ncommitter Baton <baton@localhost> now\ndata {}\n{subject}\n{from}{step}\n",
            subject.len()
        );
        match repo.git(&["fast-import", "--quiet", "--date-format=now"]).input(stream).run() {
            Ok(_) => return Ok(outcome),
            Err(error)
                if tip(repo) == old
                    && !error.output().is_some_and(|output| output.contains("lock")) =>
            {
                return Err(error);
            }
            Err(_) if start.elapsed() > PATIENCE => return Err(Error::Busy),
            Err(_) => std::thread::sleep(Duration::from_millis(fastrand::u64(5..60))),
        }
    }
}

fn tip(repo: &Repo) -> Option<String> {
    repo.ask(&["rev-parse", "--quiet", "--verify", CLAIMS])
}

fn names_at(repo: &Repo, tip: Option<&str>, kind: &str) -> Result<Vec<String>> {
    tip.map_or(Ok(Vec::new()), |tip| repo.names_in(tip, kind))
}

fn quoted(repo: &Repo, kind: &str, name: &str) -> String {
    let path = repo.in_repository(&format!("{kind}/{name}"));
    format!("\"{}\"", path.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}
