//! Opens the project that a command needs, and hands the command to its module.

use std::sync::Arc;

use baton_core::reviews::{self, NewComment};
use baton_core::tests::Permission;
use baton_core::unsent::hear_of_unsent;
use baton_core::{Environment, Error, Project, Result, fixes, undo};
use serde_json::json;

use crate::arguments::{Arguments, Command};
use crate::commands::{
    actions, agents, approvals, approvers, artifacts, audit, blockers, config, context,
    current_task, decisions, devices, documents, evidence, export, inbox, items, leases, memory,
    notify, overview, path, plans, policy, projects, rules, search, serve, setup, specs, sprints,
    stage_plans, steps, sync, tasks, tests, timeline,
};
use crate::report::{self, Report};

pub fn run(
    Arguments { directory, actor, command, json, is_tool_call }: Arguments,
) -> Result<Report> {
    let mut environment = environment_of(actor);
    environment.line = sync::prompting(json);
    let open_any = || {
        let project = Project::open_or_begin(&directory, environment.clone())?;
        // A model does not see what a tool prints beside its answer.
        if !is_tool_call {
            hear_of_unsent(&project, |news| eprintln!("note: {news}"));
        }
        Ok::<_, Error>(project)
    };
    let open = || {
        let project = open_any()?;
        let project = project.require_state().map(|()| Arc::new(project))?;
        // A command ends sooner if it leaves freeing the project to the system.
        std::mem::forget((!is_tool_call).then(|| Arc::clone(&project)));
        Ok::<_, Error>(project)
    };
    let given = |path: std::path::PathBuf| {
        if directory.as_os_str() == "." { path } else { directory.join(path) }
    };
    match command {
        Command::Brief(arguments) => export::brief(&open_any()?, arguments),
        Command::Export(arguments) => export::run(&*open()?, &directory, arguments),
        Command::Show { path } => documents::show(&open()?, &directory, &path),
        Command::Edit(arguments) => documents::edit(&open()?, &directory, arguments),
        Command::Mcp | Command::Hook(_) => Err(Error::failed(
            "usage",
            "This command has to run as a separate process.",
            "Start it from the command line.",
        )),
        Command::SetupAgents(arguments) => agents::set_up(&open_any()?, arguments),
        Command::Run(arguments) => agents::run(&*open()?, &directory, json, arguments),
        Command::Sync(arguments) => sync::run(&open_any()?, &directory, arguments),
        Command::Clone(arguments) => sync::clone(&directory, environment, arguments),
        Command::Connect { url, write } => {
            sync::connect(&open_any()?, &directory, url, write.mode())
        }
        Command::Config(command) => config::run(&open_any()?, command),
        Command::Serve(arguments) => serve::run(&directory, environment, json, arguments),
        Command::Device(command) => devices::run(&directory, &environment, command),
        Command::Notify(command) => notify::run(&directory, &environment, command),
        Command::Projects { folders } => projects::run(&directory, &environment, folders),
        Command::Status => Ok(overview::run(&*open()?)),
        Command::Item(command) => items::run(&open()?, &directory, command),
        Command::Sp(command) => stage_plans::run(&open()?, &directory, command),
        Command::Test(command) => {
            let permission = if is_tool_call { Permission::IfAllowed } else { Permission::Given };
            tests::run(&open_any()?, permission, command)
        }
        Command::Plan(command) => plans::run(&*open()?, &directory, command),
        Command::Spec(command) => specs::run(&*open()?, &directory, command),
        Command::Artifact(command) => artifacts::run(&*open()?, &directory, command),
        Command::Blocker(command) => blockers::run(&open()?, command),
        Command::Agent(command) => inbox::run(&Arc::new(open_any()?), command),
        Command::Sprint(command) => sprints::run(&open_any()?, &directory, command),
        Command::Step(command) => steps::run(&open_any()?, &directory, command),
        Command::Gate { name } => steps::gate(&open_any()?, name),
        Command::Context { command } => context::run(&open_any()?, command.unwrap_or_default()),
        Command::CurrentTask { command } => {
            current_task::run(&open_any()?, command.unwrap_or_default())
        }
        Command::Decision(command) => decisions::run(&open_any()?, command),
        Command::Memory { command } => {
            memory::run(&open_any()?, &directory, command.unwrap_or_default())
        }
        Command::Propose(arguments) => approvals::propose(&open_any()?, &directory, arguments),
        Command::Approval(command) => approvals::run(&Arc::new(open_any()?), &directory, command),
        Command::Action(command) => actions::run(&open_any()?, &directory, json, command),
        Command::Lease(command) => leases::run(&open_any()?, &directory, command),
        Command::Task(command) => tasks::run(&open_any()?, command),
        Command::Observe(arguments) => tasks::observe(&open_any()?, &directory, arguments),
        Command::Verification(arguments) => actions::verify(&open_any()?, arguments),
        Command::Audit(arguments) => audit::run(&open_any()?, arguments),
        Command::Approver(command) => approvers::run(open_any, &directory, command),
        Command::Policy(command) => policy::run(&open_any()?, &directory, command),
        Command::Comment { file, text, quote, write } => {
            let project = open()?;
            reviews::comment(
                &project,
                &project.own_path(&directory, &file),
                &NewComment { text, quote },
                write.mode(),
            )
            .map(report::written)
        }
        Command::Search(arguments) => Ok(search::run(&*open()?, arguments)),
        Command::Timeline(arguments) => timeline::run(&*open()?, arguments),
        Command::Fix { path, write } => {
            let project = open_any()?;
            fixes::apply(&project, &project.own_path(&directory, &path), write.mode())
                .map(report::written)
        }
        Command::Init(arguments) => setup::run(&directory, environment, arguments),
        Command::Verify { file } => evidence::run(&given(file), environment),
        Command::Path(command) => path::run(&environment, command),
        Command::Completions { shell } => Ok(completions(shell)),
        Command::Check => Ok(rules::check(&*open()?)),
        Command::Undo { operation, write } => {
            let saved = undo::undo(&open_any()?, operation.as_deref(), write.mode())?;
            Ok(Report::new(&saved, report::saved(&saved)))
        }
        Command::Redo { write } => {
            let saved = undo::redo(&open_any()?, write.mode())?;
            Ok(Report::new(&saved, report::saved(&saved)))
        }
        Command::Sample { dir, write } => setup::sample(&given(dir), &environment, write.mode()),
    }
}

pub fn environment_of(actor: Option<String>) -> Environment {
    let usual = Environment::of_this_process();
    let actor = actor.filter(|name| !name.trim().is_empty()).or(usual.actor);
    Environment { is_one_command: true, actor, ..usual }
}

fn completions(shell: clap_complete::Shell) -> Report {
    let mut script = Vec::new();
    clap_complete::generate(
        shell,
        &mut <Arguments as clap::CommandFactory>::command(),
        "baton",
        &mut script,
    );
    let script = String::from_utf8_lossy(&script).into_owned();
    Report::new(json!({ "script": script }), vec![script])
}
