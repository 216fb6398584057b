//! The real window, driven through WebDriver with a real pointer and keyboard.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]
#![cfg(target_os = "linux")]

mod approvals;
mod binding;
mod board;
mod branches;
mod code;
mod desktop;
mod driver;
mod editor;
mod evidence;
mod export;
mod faults;
mod finding;
mod forms;
mod inbox;
mod items;
mod keyboard;
mod leads_week;
mod main_job;
mod other_tools;
mod planners;
mod planning;
mod reading;
mod reviewing;
mod runs;
mod screens;
mod sharing;
mod specs;
mod steps_and_memory;
mod sync;
mod system;
mod undoing;
mod urls;
mod whole_story;

use std::path::Path;
use std::process::{Command, Stdio};

use baton_core::{Environment, Folders, Mode};
use baton_testkit::Sandbox;
use fantoccini::key::Key;
use serde_json::Value;

use crate::driver::Window;

const CONFIRM: &str = "[role=dialog] [data-action=confirm]";
const DIALOG: &str = "[role=dialog]";
const TOASTS: &str = ".toasts";

impl Window {
    /// Fills the open dialog, confirms it and waits for it to go.
    #[track_caller]
    fn submit(&self, fields: &[(&str, &str)]) {
        for (name, text) in fields {
            self.type_into(&format!("[role=dialog] [name={name}]"), text);
        }
        self.click(CONFIRM);
        self.see_no(DIALOG);
    }

    /// Picks a day in a field's calendar, which opens on the month of its value or of `NOW`.
    #[track_caller]
    fn pick_day(&self, field: &str, months_back: usize, day: &str) {
        self.click(&format!("[data-field={field}] [data-action=pick-day]"));
        (0..months_back).for_each(|_| self.click(".calendar [slot=previous]"));
        self.click(&format!(".calendar-day[aria-label*=' {day},']:not([data-outside-month])"));
        self.see_no(".calendar");
    }

    #[track_caller]
    fn select(&self, field: &str, option: &str) {
        self.click(&format!("[data-field={field}] .select"));
        self.click_on("[role=option]", option);
        self.see_no("[role=option]");
    }

    /// Runs a command from the palette, by keyboard.
    #[track_caller]
    fn command(&self, text: &str) {
        self.see("nav", "");
        self.press_with(Key::Control, 'k');
        self.type_into("[name=search]", text);
        self.see("[role=option][aria-selected=true]", text);
        self.press(Key::Enter);
    }
}

/// The command line, as an agent runs it. `cargo test --workspace` builds it beside the window.
fn agent(sandbox: &Sandbox, line: &str) -> Command {
    let program = Path::new(env!("CARGO_BIN_EXE_baton-desktop")).with_file_name("baton");
    let mut command = sandbox.command(program);
    command.args(["--json", "--as", "ada"]).args(shlex::split(line).unwrap());
    command.env("BATON_NOW", driver::NOW).stdout(Stdio::piped());
    command
}

/// What a command answers, whatever its exit code.
fn ask(sandbox: &Sandbox, line: &str) -> Value {
    serde_json::from_slice(&agent(sandbox, line).output().unwrap().stdout).unwrap()
}

fn sample() -> Sandbox {
    let sandbox = Sandbox::empty();
    let folders = Folders { config: Some(sandbox.beside("config/baton")), ..Folders::default() };
    let environment =
        Environment { now: driver::NOW.parse().ok(), folders, ..Environment::default() };
    baton_core::sample::create(&sandbox.root, &environment, Mode::Save).unwrap();
    sandbox.git(&["config", "user.name", "Lena Lead"]);
    sandbox.git(&["config", "user.email", "lena@example.org"]);
    sandbox
}

fn card(id: &str) -> String {
    format!("[data-sp={id}]")
}

fn column(name: &str) -> String {
    format!("[data-column={name}]")
}

fn card_in(id: &str, name: &str) -> String {
    format!("{} {}", column(name), card(id))
}
