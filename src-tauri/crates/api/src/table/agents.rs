//! Setting coding agents up, and running them.

use baton_core::Mode::{DryRun, Save};
use baton_core::agents::runs::{self, Launchers, NewRun, Run};
use baton_core::agents::{self, Agent, AgentStandings};
use baton_core::formats::agents::Entry;
use baton_core::{Project, Result, Saved, items};
use baton_export::{RichText, brief_for_run};

use crate::operation::rows;
use crate::{Desktop, Session};

rows! {
    Read[Project, Settings] agent_standings() -> AgentStandings = |project| agents::standings(project);
    Read[Project] preview_setup_for(chosen: Vec<Agent>) -> Saved =
        |project| agents::set_up_for(project, &chosen, DryRun);
    Write set_up_for(chosen: Vec<Agent>) -> Saved = |project| agents::set_up_for(project, &chosen, Save);
    /// It gives what the person still has to do.
    Local[Settings] put_command_on_path() -> Option<String> =
        |session| agents::put_on_path(&session.environment);

    Read[Settings] launchers() -> Launchers = |session| runs::launchers(&session.environment);
    Local[Settings] set_launchers(wanted: Launchers) -> () =
        |session| runs::set_launchers(&session.environment, &wanted);

    /// Only a run's start and its end are announced, so the page asks again while one lives.
    Read[Project] runs() -> Vec<Run>, for Reviewer = |session, project| runs_for(session, project);
    Read[Project] run_entries(id: String) -> Vec<Entry> = |project| runs::entries(project, &id);
    Write start_run(wanted: NewRun) -> Run = |project| start(project, &wanted);
    Local[] write_to_run(id: String, text: String) -> () = |project| runs::say(project, &id, &text);
    Local[] stop_run(id: String) -> () = |project| runs::stop(project, &id);
    Local[] copy_prompt(target: String) -> () =
        at target |project, desktop| copy_prompt(project, desktop, &target);
}

/// An agent may have printed anything that is on this computer.
fn runs_for(session: &Session, project: &Project) -> Vec<Run> {
    let mut runs = runs::list(project);
    runs.iter_mut()
        .filter(|_| session.guest.is_some())
        .for_each(|run| run.output = Default::default());
    runs
}

fn start(project: &Project, wanted: &NewRun) -> Result<Run> {
    let started = runs::start(project, wanted, brief_for_run)?;
    let run = started.run.clone();
    std::thread::spawn(move || started.conduct(|_| {}));
    Ok(run)
}

fn copy_prompt(project: &Project, desktop: &dyn Desktop, target: &str) -> Result<()> {
    let prompt = runs::prompt(&items::find(project, target)?, &brief_for_run(project, target)?);
    desktop.copy(RichText::of_plain(prompt))
}
