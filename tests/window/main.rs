//! The real window, driven through WebDriver with a real pointer and keyboard.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]
#![cfg(target_os = "linux")]

mod board;
mod driver;
mod finding;
mod main_job;
mod reading;
mod screens;
mod whole_story;

use baton_core::{Environment, Mode};
use baton_testkit::Sandbox;

const CONFIRM: &str = "[role=dialog] [data-action=confirm]";
const DIALOG: &str = "[role=dialog]";
const TOASTS: &str = ".toasts";

fn sample() -> Sandbox {
    let sandbox = Sandbox::empty();
    let environment = Environment { now: driver::NOW.parse().ok(), ..Environment::default() };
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
