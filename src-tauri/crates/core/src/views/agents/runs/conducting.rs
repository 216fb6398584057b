//! A run from its agent's start to its end.

use std::collections::HashMap;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

use baton_formats::agents::{Entry, PASSED_ON, ToolCall};
use baton_store::agent_process::{AgentProcess, Answer, Heard};
use serde_json::{Value, json};

use super::starting::{LEASE_TIME, StartedRun};
use super::{Order, Run, RunOutcome};
use crate::base::cancellation::{self, cancellable};
use crate::base::error::{Error, Result};
use crate::ledger::leases;
use crate::views::agents::{ending, gate, screening};
use crate::views::items;
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

const TICK: Duration = Duration::from_millis(200);
/// For an agent to end its turn when it is told to stop.
const GRACE: Duration = Duration::from_secs(3);
const CRASHED: &str = "The agent's program ended before it had finished.";

enum Event {
    Heard(Heard),
    /// A call waits for a person.
    Held(String),
    /// With whether a person approved it, or else the denial.
    Judged(String, Option<ToolCall>, Result<bool>, Answer),
}

type Ending = (RunOutcome, Option<String>);

impl StartedRun {
    /// Returns when the run has ended. Within `cancellable`, the flag stops it. `on_entry` gets each piece of its log.
    pub fn conduct(mut self, on_entry: impl Fn(&Entry)) -> Run {
        let failed = |error: Error| (RunOutcome::Failed, Some(error.to_string()));
        (self.run.outcome, self.run.detail) = self.until_it_ends(&on_entry).unwrap_or_else(failed);
        if !matches!(self.run.outcome, RunOutcome::Finished | RunOutcome::Stopped) {
            self.run.output = Some(self.files.end_of_errors(2000).trim().to_owned())
                .filter(|text| !text.is_empty());
        }
        // A close has ended the lease already, and otherwise it runs out by itself.
        let _ = leases::release(&self.project, self.run.key.as_str(), self.run.fence, Mode::Save);
        let _ = self.save();
        self.run
    }

    pub(super) fn save(&self) -> Result<()> {
        Ok(self.files.set_state(json!(self.run).to_string().as_bytes())?)
    }

    fn until_it_ends(&mut self, on_entry: &dyn Fn(&Entry)) -> Result<Ending> {
        let (events, received) = channel();
        let (root, heard) = (self.project.root(), events.clone());
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).env("BATON_ACTOR", &self.run.actor);
        let variables = PASSED_ON
            .iter()
            .chain(&["BATON_NOW"])
            .filter_map(|name| Some(json!({ "name": name, "value": std::env::var(name).ok()? })));
        let arguments = json!(["-C", root, "--as", self.run.actor, "mcp"]);
        let server = json!({ "name": "baton", "command": self.baton, "args": arguments, "env": Vec::from_iter(variables) });
        let listener = move |news| drop(heard.send(Event::Heard(news)));
        let agent = AgentProcess::start(command, root, server, self.files.errors()?, listener)
            .map_err(|cause| {
                let message = format!("{} could not be started: {cause}.", self.program.display());
                Error::failed("no-agent", message, "Check the agent's command under Settings.")
            })?;
        let mut conductor = Conductor {
            agent,
            events,
            on_entry,
            calls: HashMap::new(),
            judged: HashMap::new(),
            undecided: 0,
            to_say: Vec::new(),
            has_objected: false,
            is_stopped: Arc::default(),
            stop_by: None,
            heard: Instant::now(),
            renewed: Instant::now(),
            started: self,
        };
        conductor.started.message.clone().into_iter().for_each(|text| conductor.pass_on(text));
        let ending = loop {
            let by_event = received.recv_timeout(TICK).ok().and_then(|event| conductor.take(event));
            if let Some(ending) = by_event.or_else(|| conductor.look_around()) {
                break ending;
            }
        };
        conductor.is_stopped.store(true, Ordering::Relaxed);
        Ok(ending)
    }
}

struct Conductor<'a> {
    started: &'a mut StartedRun,
    agent: AgentProcess,
    events: Sender<Event>,
    on_entry: &'a dyn Fn(&Entry),
    /// By ID, all that the agent has said of each unfinished tool call.
    calls: HashMap<String, Value>,
    /// Those that it asked about, each with the call if a person approved it.
    judged: HashMap<String, Option<ToolCall>>,
    undecided: usize,
    /// The protocol takes no words during a turn, and a rejection carries no reason.
    to_say: Vec<String>,
    has_objected: bool,
    is_stopped: Arc<AtomicBool>,
    stop_by: Option<Instant>,
    heard: Instant,
    renewed: Instant,
}

impl Conductor<'_> {
    fn take(&mut self, event: Event) -> Option<Ending> {
        self.heard = Instant::now();
        let failed = |detail: String| Some((RunOutcome::Failed, Some(detail)));
        match event {
            Event::Heard(Heard::Ready) => {
                let prompt =
                    [vec![self.started.prompt.clone()], std::mem::take(&mut self.to_say)].concat();
                self.agent.prompt(prompt.join("\n\n"));
            }
            Event::Heard(Heard::Update(update)) => self.follow(update),
            Event::Heard(Heard::Request(call, answer)) => self.judge(call, answer),
            Event::Heard(_) if self.stop_by.is_some() => return Some((RunOutcome::Stopped, None)),
            Event::Heard(Heard::TurnEnded(reason)) => return self.after_turn(&reason),
            Event::Heard(Heard::NeedsSignIn(said)) => {
                let detail = format!(
                    "Start the agent once by itself and sign in, then run it again. It said: {said}"
                );
                return Some((RunOutcome::NeedsSignIn, Some(detail)));
            }
            Event::Heard(Heard::Failed(said)) => {
                return failed(format!("The agent reported an error: {said}"));
            }
            Event::Heard(_) => {
                return failed(CRASHED.to_owned());
            }
            Event::Held(what) => self.show(RunOutcome::Waiting, Some(what)),
            Event::Judged(id, call, verdict, answer) => {
                self.undecided -= 1;
                if self.undecided == 0 && self.started.run.outcome == RunOutcome::Waiting {
                    self.show(RunOutcome::Working, None);
                }
                answer(verdict.is_ok());
                self.judged.insert(id, call.filter(|_| matches!(verdict, Ok(true))));
                if let Some(error) = verdict.err().filter(|_| self.stop_by.is_none()) {
                    self.log(Entry::Note {
                        text: format!(
                            "Baton did not allow one of the agent's steps. {}",
                            error.message
                        ),
                    });
                    self.to_say.push(format!("Baton has denied one of your calls. {error}"));
                }
            }
        }
        None
    }

    /// At the orders, the lease and the clock.
    fn look_around(&mut self) -> Option<Ending> {
        self.take_orders();
        if cancellation::flag().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            self.stop();
        }
        // Its last words may still be on their way.
        if self.agent.has_ended() && self.heard.elapsed() > TICK * 5 && self.stop_by.is_none() {
            return Some((RunOutcome::Failed, Some(CRASHED.to_owned())));
        }
        let StartedRun { run, project, silence, .. } = &*self.started;
        if self.renewed.elapsed() > LEASE_TIME / 20 {
            self.renewed = Instant::now();
            let renewal =
                leases::renew(project, run.key.as_str(), run.fence, LEASE_TIME, Mode::Save);
            if let Some(why) = renewal.err().and_then(|_| why_not_own(project, run)) {
                return Some((RunOutcome::Stopped, Some(why)));
            }
        }
        if self.stop_by.is_some_and(|time| Instant::now() > time) {
            return Some((RunOutcome::Stopped, None));
        }
        (self.undecided == 0 && self.heard.elapsed() > *silence).then(|| {
            let detail = format!(
                "The agent reported nothing for {} seconds, so Baton ended it.",
                silence.as_secs()
            );
            (RunOutcome::TimedOut, Some(detail))
        })
    }

    fn take_orders(&mut self) {
        for order in self.started.files.take_orders() {
            match serde_json::from_slice(&order) {
                Ok(Order::Say(text)) => self.pass_on(text),
                Ok(Order::Stop) => self.stop(),
                Err(_) => {}
            }
        }
    }

    fn stop(&mut self) {
        if !self.is_stopped.swap(true, Ordering::Relaxed) {
            self.stop_by = Some(Instant::now() + GRACE);
            self.agent.cancel();
        }
    }

    fn pass_on(&mut self, text: String) {
        self.to_say.push(format!("The project's lead writes: {text}"));
        self.log(Entry::FromPerson { text });
    }

    fn after_turn(&mut self, reason: &str) -> Option<Ending> {
        if !["end_turn", "cancelled"].contains(&reason) {
            let detail = format!(
                "The agent ended its turn early, with the reason “{}”.",
                reason.replace('_', " ")
            );
            return Some((RunOutcome::Failed, Some(detail)));
        }
        self.take_orders();
        if self.to_say.is_empty() {
            self.started.project.refresh();
            let objection =
                ending::objection_about(&self.started.project, self.started.run.key.as_str());
            match objection {
                Some(text) if !self.has_objected => {
                    self.has_objected = true;
                    self.log(Entry::Note { text: format!("Baton told the agent: {text}") });
                    self.to_say.push(text);
                }
                left => {
                    return Some((
                        RunOutcome::Finished,
                        left.map(|_| "Its handoff is missing, or its evidence fails.".to_owned()),
                    ));
                }
            }
        }
        self.agent.prompt(std::mem::take(&mut self.to_say).join("\n\n"));
        None
    }

    fn follow(&mut self, update: Value) {
        Entry::of_update(&update).into_iter().for_each(|entry| self.log(entry));
        let (status, (id, whole)) = (update["status"].clone(), self.merged(update));
        if status != "completed" && status != "failed" {
            return;
        }
        self.calls.remove(&id);
        let (root, environment) = (self.started.project.root(), &self.started.project.environment);
        match self.judged.remove(&id) {
            Some(Some(call)) => drop(gate::settle(&call, root, environment, status == "failed")),
            None if status == "completed"
                && ToolCall::of_protocol(&whole)
                    .is_ok_and(|call| gate::is_restricted(&call, root, environment)) =>
            {
                let text = "The agent did not ask before this step, although the policy restricts it. Check what it changed.";
                self.log(Entry::Note { text: text.to_owned() });
            }
            _ => {}
        }
    }

    /// An update of a tool call holds only what is new.
    fn merged(&mut self, update: Value) -> (String, Value) {
        let (Some(id), Value::Object(members)) =
            (update["toolCallId"].as_str().map(str::to_owned), update)
        else {
            return Default::default();
        };
        let whole = self.calls.entry(id.clone()).or_insert(json!({}));
        members
            .into_iter()
            .filter(|(_, value)| !value.is_null())
            .for_each(|(key, value)| whole[key] = value);
        (id, whole.clone())
    }

    fn judge(&mut self, call: Value, answer: Answer) {
        let (id, whole) = self.merged(call);
        let (project, events, is_stopped) =
            (self.started.project.clone(), self.events.clone(), self.is_stopped.clone());
        self.undecided += 1;
        std::thread::spawn(move || {
            let call = ToolCall::of_protocol(&whole);
            let on_hold = |what: &str| drop(events.send(Event::Held(what.to_owned())));
            let verdict = cancellable(is_stopped, || verdict_on(&project, &call, &on_hold));
            let _ = events.send(Event::Judged(id, call.ok(), verdict, answer));
        });
    }

    fn show(&mut self, outcome: RunOutcome, detail: Option<String>) {
        (self.started.run.outcome, self.started.run.detail) = (outcome, detail);
        let _ = self.started.save();
    }

    fn log(&self, entry: Entry) {
        self.started.files.log(&json!(entry).to_string());
        (self.on_entry)(&entry);
    }
}

/// Nobody is there to answer the agent's own prompts, so a write outside its folder is denied too.
fn verdict_on(
    project: &Project,
    call: &Result<ToolCall, String>,
    on_hold: &dyn Fn(&str),
) -> Result<bool> {
    let (root, environment) = (project.root(), &project.environment);
    let call = match call {
        Ok(call) => call,
        Err(cause) => {
            return screening::unreadable(cause, root, environment).map_or(Ok(false), Err);
        }
    };
    let top = project.repo()?.top();
    let is_outside = |path: &str| {
        let file = screening::placed(root, path, environment);
        !file.starts_with(&top) || file.starts_with(top.join(".git"))
    };
    if let Some(write) = call.writes.iter().find(|write| is_outside(&write.path)) {
        let message = format!("{} is outside the folder that the agent works in.", write.path);
        return Err(Error::refused("outside", message, "Keep your files inside the project."));
    }
    gate::admit(call, root, environment, Instant::now() + gate::LONGEST_WAIT, on_hold)
}

/// A renewal also fails while the team's remote is out of reach, which is no reason to stop.
fn why_not_own(project: &Project, run: &Run) -> Option<String> {
    project.refresh();
    let other =
        leases::holding(project, run.key.as_str()).filter(|lease| lease.holder != run.actor);
    let is_closed = items::find(project, run.key.as_str()).is_ok_and(|item| item.is_closed());
    other
        .map(|lease| format!("{} has taken the work over.", lease.holder))
        .or(is_closed.then(|| "The card has been closed.".to_owned()))
}
