//! A project with an approver, and commands written as one would type them.

use std::ops::Deref;
use std::process::{Child, Command, Stdio};

use baton_testkit::Sandbox;
use serde_json::Value;

use crate::{baton, json_of};

pub const PRICES: &str = "billing/prices.csv";

pub struct Team(pub Sandbox);

impl Team {
    /// Lena approves, with the key `../lena`.
    pub fn new() -> Self {
        let team = Self(Sandbox::project());
        team.write(PRICES, "tea,3\n");
        team.commit_all("Add the prices");
        team.ok("approver new-key ../lena");
        team.ok("approver add --name Lena --key ../lena");
        team
    }

    pub fn baton(&self, line: &str) -> Command {
        let mut command = baton(self, &[]);
        command.arg("--json").args(shlex::split(line).unwrap());
        command
    }

    pub fn run(&self, line: &str) -> (i32, Value) {
        json_of(self.baton(line))
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Value {
        let (exit, answer) = self.run(line);
        assert_eq!(exit, 0, "{line}: {answer}");
        answer
    }

    /// The exit code and the error's code, as `1 not-approved`.
    pub fn refusal(&self, line: &str) -> String {
        let (exit, answer) = self.run(line);
        format!("{exit} {}", answer["error"]["code"].as_str().unwrap_or("no error"))
    }

    #[track_caller]
    pub fn id(&self, line: &str) -> String {
        self.ok(line)["id"].as_str().unwrap().to_owned()
    }

    /// The rule of each finding in the answer.
    pub fn rules(&self, line: &str) -> Vec<String> {
        let findings = self.run(line).1["findings"].take();
        let rule = |one: &Value| one["rule"].as_str().unwrap().to_owned();
        findings.as_array().unwrap().iter().map(rule).collect()
    }

    pub fn start(&self, line: &str) -> Child {
        self.baton(line).stdout(Stdio::piped()).spawn().unwrap()
    }

    /// Sixteen processes at once. Returns their exit codes in order, the winners first.
    pub fn race(&self, line: impl Fn(usize) -> String) -> Vec<i32> {
        let racers: Vec<_> = (0..16).map(|number| self.start(&line(number))).collect();
        let exits = racers.into_iter().map(|racer| ended(racer).0);
        let mut exits: Vec<_> = exits.collect();
        exits.sort();
        exits
    }

    pub fn propose(&self) -> String {
        self.id(&format!("propose --action 'Raise the prices' --reason Costs --resource {PRICES}"))
    }

    pub fn granted(&self) -> String {
        self.id(&format!("approval grant {} --key ../lena --expires 1h", self.propose()))
    }

    /// An approval's state, having checked that the exit code says the same.
    #[track_caller]
    pub fn state(&self, id: &str) -> String {
        let (exit, answer) = self.run(&format!("approval check {id}"));
        assert_eq!(exit, i32::from(answer["state"] != "valid"), "{answer}");
        answer["state"].as_str().unwrap().to_owned()
    }

    /// The paths of the records of one kind.
    pub fn records(&self, kind: &str) -> Vec<String> {
        let folder = format!(".baton/records/{kind}");
        let files = std::fs::read_dir(self.path(&folder)).into_iter().flatten();
        files.map(|file| format!("{folder}/{}", file.unwrap().file_name().display())).collect()
    }

    /// The policies behind the denials under a key.
    pub fn denials(&self, key: &str) -> Value {
        let actions = self.ok("audit --denied")["actions"].take();
        let mut actions = actions.as_array().unwrap().iter();
        actions
            .find(|action| action["key"] == key)
            .map_or(Value::Null, |one| one["denials"].clone())
    }

    /// The same project on a computer that has never seen it.
    pub fn cloned(&self) -> Self {
        let other = Sandbox::empty();
        other.git(&["clone", "--quiet", self.root.to_str().unwrap(), "project"]);
        other.git(&["config", "user.name", "Omar"]);
        other.git(&["config", "user.email", "omar@example.org"]);
        Self(other)
    }
}

impl Deref for Team {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.0
    }
}

pub fn ended(child: Child) -> (i32, Value) {
    let output = child.wait_with_output().unwrap();
    (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap())
}

/// One winner, and fifteen who are told so with this exit code.
pub fn one_winner(losers: i32) -> Vec<i32> {
    [0].into_iter().chain([losers; 15]).collect()
}
