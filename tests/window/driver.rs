//! Starts a display, a WebDriver and the app, and ends them again.

use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use baton_testkit::{Sandbox, eventually};
use fantoccini::actions::{
    InputSource, KeyAction, KeyActions, MOUSE_BUTTON_LEFT, MouseActions, PointerAction,
};
use fantoccini::elements::Element;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

pub const NOW: &str = "2026-06-11T11:00:00Z";
/// The file beside the project that gets the notifications and the calls to the file manager.
pub const DESKTOP_CALLS: &str = "desktop-calls";
const LISTEN_AND_DRIVE: &str = r#"dbus-monitor "member='Notify'" "member='ShowItems'" > "$0" & exec WebKitWebDriver --port="$1""#;
/// WebDriver aims first and clicks later, so a click lands beside an element that moves in between.
/// Such a click is swallowed, and `endClick` reports it. A link must stay in place until the button is up.
const GUARD_THE_CLICK: &str = "const [target] = arguments, guard = new AbortController();
    let missed = false;
    const check = (event) => {
        const counts = event.type === 'pointerdown' || (event.type === 'click' && event.isTrusted && target.matches('a'));
        missed ||= counts && !event.composedPath().includes(target);
        if (missed) { event.preventDefault(); event.stopImmediatePropagation(); }
    };
    for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'])
        window.addEventListener(type, check, { capture: true, signal: guard.signal });
    window.endClick = () => { guard.abort(); return missed; }";
const PATIENCE: Duration = Duration::from_secs(30);

/// Windows are heavy, and side by side they would starve each other on a small machine.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Theme {
    Light,
    Dark,
}

pub struct Window {
    client: Client,
    runtime: Runtime,
    /// The display's name.
    pub screen: String,
    #[allow(dead_code, reason = "for the benchmark")]
    pub launched: Instant,
    driver: ProcessGroup,
    _display: ProcessGroup,
    _turn: MutexGuard<'static, ()>,
}

/// A process that this test started, with everything that it started in turn.
struct ProcessGroup(Child);

impl Window {
    pub fn open(sandbox: &Sandbox) -> Self {
        Self::start(sandbox, Some(&sandbox.root), Theme::Light)
    }

    pub fn start(sandbox: &Sandbox, folder: Option<&Path>, theme: Theme) -> Self {
        let window = Self::launch(sandbox, folder, theme);
        window.see("main", "");
        window
    }

    /// Returns before the page shows anything.
    pub fn launch(sandbox: &Sandbox, folder: Option<&Path>, theme: Theme) -> Self {
        let turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let mut display = ProcessGroup::start(
            Command::new("Xvfb")
                .args(["-displayfd", "1", "-screen", "0", "1600x1000x24"])
                .stdout(Stdio::piped()),
        );
        let number =
            BufReader::new(display.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let driver = ProcessGroup::start(
            sandbox
                .command("dbus-run-session")
                .args(["--", "sh", "-c", LISTEN_AND_DRIVE])
                .args([
                    sandbox.beside(DESKTOP_CALLS).display().to_string(),
                    address.port().to_string(),
                ])
                .env("DISPLAY", format!(":{number}"))
                .env(
                    "PATH",
                    format!(
                        "{}:{}",
                        sandbox.beside("bin").display(),
                        std::env::var("PATH").unwrap()
                    ),
                )
                .env("GTK_THEME", if theme == Theme::Dark { "Adwaita:dark" } else { "Adwaita" })
                .envs([
                    ("TAURI_WEBVIEW_AUTOMATION", "true"),
                    ("GDK_BACKEND", "x11"),
                    ("NO_AT_BRIDGE", "1"),
                    ("BATON_NOW", NOW),
                    ("GIT_AUTHOR_DATE", NOW),
                ])
                .stdout(Stdio::null()),
        );
        eventually("WebKitWebDriver listens", || TcpStream::connect(address).is_ok());

        let program = std::env::var("WINDOW_PROGRAM")
            .unwrap_or(env!("CARGO_BIN_EXE_baton-desktop").to_owned());
        let options = json!({ "binary": program, "args": Vec::from_iter(folder) });
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder
            .capabilities([("webkitgtk:browserOptions".to_owned(), options)].into_iter().collect());
        let launched = Instant::now();
        let client = runtime.block_on(builder.connect(&format!("http://{address}"))).unwrap();
        let screen = format!(":{number}");
        Self { client, runtime, screen, launched, driver, _display: display, _turn: turn }
    }

    /// Waits until an element that matches holds `text`.
    #[track_caller]
    pub fn see(&self, selector: &str, text: &str) {
        self.wait(&format!("{selector} with {text:?}"), || {
            self.texts(selector).iter().any(|found| found.contains(text))
        });
    }

    #[track_caller]
    pub fn see_no(&self, selector: &str) {
        self.wait(&format!("no {selector}"), || self.texts(selector).is_empty());
    }

    pub fn texts(&self, selector: &str) -> Vec<String> {
        let script = "return [...document.querySelectorAll(arguments[0])].map((element) => element.textContent)";
        serde_json::from_value(self.run(script, json!(selector))).unwrap()
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        self.click_on(selector, "");
    }

    /// Clicks the first enabled match that holds `text`, again if it is replaced or moves just then.
    #[track_caller]
    pub fn click_on(&self, selector: &str, text: &str) {
        let click = async || {
            for element in self.client.find_all(Locator::Css(selector)).await.ok()? {
                if element.prop("textContent").await.ok()??.contains(text)
                    && element.is_enabled().await.ok()?
                    && element.attr("aria-busy").await.ok()?.as_deref() != Some("true")
                {
                    let target = serde_json::to_value(&element).ok()?;
                    self.client.execute(GUARD_THE_CLICK, vec![target]).await.ok()?;
                    let clicked = element.click().await;
                    // This fails where the click has closed the window.
                    let missed =
                        self.client.execute("return window.endClick?.()", Vec::new()).await;
                    return clicked.ok().filter(|()| !missed.is_ok_and(|missed| missed == true));
                }
            }
            None
        };
        self.wait(&format!("{selector} with {text:?} to click"), || {
            self.runtime.block_on(click()).is_some()
        });
    }

    #[track_caller]
    pub fn double_click(&self, selector: &str) {
        self.point([self.move_to(selector, 0.0), DOWN, UP, DOWN, UP]);
    }

    /// Clicks the first `count` matches at once, faster than any of them can be saved.
    pub fn click_quickly(&self, selector: &str, count: usize) {
        self.see(selector, "");
        let script = "const [selector, count] = arguments[0];
            [...document.querySelectorAll(selector)].slice(0, count).forEach((one) => one.click())";
        self.run(script, json!([selector, count]));
    }

    /// What a field holds.
    #[track_caller]
    pub fn value(&self, selector: &str) -> String {
        self.runtime.block_on(self.find(selector).prop("value")).unwrap().unwrap_or_default()
    }

    /// Types over what a field holds.
    #[track_caller]
    pub fn retype(&self, selector: &str, text: &str) {
        self.focus(selector);
        self.run("document.activeElement.select()", json!(null));
        text.chars().for_each(|letter| self.press(letter));
    }

    #[track_caller]
    pub fn go_to(&self, screen: &str) {
        self.click(&format!("[data-nav={screen}]"));
    }

    #[track_caller]
    pub fn type_into(&self, selector: &str, text: &str) {
        self.runtime.block_on(self.find(selector).send_keys(text)).unwrap();
    }

    #[track_caller]
    pub fn focus(&self, selector: &str) {
        self.see(selector, "");
        self.run("document.querySelector(arguments[0]).focus()", json!(selector));
    }

    pub fn press(&self, key: impl Into<char>) {
        self.chord(&[key.into()]);
    }

    pub fn press_with(&self, modifier: impl Into<char>, key: char) {
        self.chord(&[modifier.into(), key]);
    }

    #[track_caller]
    pub fn hover(&self, selector: &str) {
        self.point([
            self.move_to("h1", 0.0),
            self.move_to(selector, 2.0),
            self.move_to(selector, 0.0),
        ]);
    }

    fn chord(&self, keys: &[char]) {
        let steps = keys
            .iter()
            .map(|&value| KeyAction::Down { value })
            .chain(keys.iter().rev().map(|&value| KeyAction::Up { value }));
        let actions = steps.fold(KeyActions::new("keyboard".into()), InputSource::then);
        self.runtime.block_on(self.client.perform_actions(actions)).unwrap();
    }

    /// In one flick, which is harder to follow than a slow drag.
    #[track_caller]
    pub fn drag(&self, from: &str, to: &str) {
        self.point([self.move_to(from, 0.0), DOWN, self.move_to(to, 0.0), UP]);
        // dnd-kit swallows clicks for a moment after a drag.
        std::thread::sleep(Duration::from_millis(100));
    }

    #[track_caller]
    pub fn carry(&self, from: &str, to: &str) {
        self.point([
            self.move_to(from, 0.0),
            DOWN,
            self.move_to(from, 20.0),
            self.move_to(to, 0.0),
        ]);
    }

    pub fn let_go(&self) {
        self.point([UP]);
    }

    pub fn run(&self, script: &str, argument: Value) -> Value {
        self.runtime.block_on(self.client.execute(script, vec![argument])).unwrap()
    }

    pub fn reload(&self) {
        self.runtime.block_on(self.client.refresh()).unwrap();
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.runtime.block_on(self.client.set_window_size(width, height)).unwrap();
    }

    /// Without a window manager, the window under the real pointer is the one in front.
    pub fn step_aside(&self) {
        self.runtime.block_on(self.client.set_window_rect(0, 520, 1200, 800)).unwrap();
    }

    pub fn process_group(&self) -> u32 {
        self.driver.0.id()
    }

    pub fn screenshot(&self, path: &Path) {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, self.runtime.block_on(self.client.screenshot()).unwrap()).unwrap();
    }

    #[track_caller]
    pub fn wait(&self, what: &str, mut holds: impl FnMut() -> bool) {
        let start = Instant::now();
        while !holds() {
            if start.elapsed() > PATIENCE {
                let picture = Path::new(env!("CARGO_TARGET_TMPDIR"))
                    .join(format!("{}.png", std::thread::current().name().unwrap_or("window")));
                self.screenshot(&picture);
                panic!(
                    "waited in vain for {what}; see {}\n{}",
                    picture.display(),
                    self.run("return document.body.innerText", json!(null))
                );
            }
            std::thread::sleep(Duration::from_millis(40));
        }
    }

    #[track_caller]
    fn find(&self, selector: &str) -> Element {
        self.see(selector, "");
        self.runtime.block_on(self.client.find(Locator::Css(selector))).unwrap()
    }

    #[track_caller]
    fn move_to(&self, selector: &str, x: f64) -> PointerAction {
        PointerAction::MoveToElement { element: self.find(selector), duration: None, x, y: 0.0 }
    }

    fn point(&self, steps: impl IntoIterator<Item = PointerAction>) {
        let actions = steps.into_iter().fold(MouseActions::new("mouse".into()), InputSource::then);
        self.runtime.block_on(self.client.perform_actions(actions)).unwrap();
    }
}

const DOWN: PointerAction = PointerAction::Down { button: MOUSE_BUTTON_LEFT };
const UP: PointerAction = PointerAction::Up { button: MOUSE_BUTTON_LEFT };

impl ProcessGroup {
    fn start(command: &mut Command) -> Self {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let started = command.stdin(Stdio::null()).stderr(Stdio::null()).spawn();
        Self(started.unwrap_or_else(|error| {
            panic!("{command:?} did not start ({error}); scripts/test installs it")
        }))
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let _ =
            Command::new("sh").args(["-c", &format!("kill -s TERM -- -{}", self.0.id())]).status();
        let _ = self.0.wait();
    }
}
