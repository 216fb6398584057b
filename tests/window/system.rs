//! What WebDriver cannot reach: native menus and dialogs, other windows, and the clipboard.

use std::process::{Command, Stdio};

use crate::driver::Window;

impl Window {
    /// Waits for a native window whose title fits the pattern, and returns its ID.
    #[track_caller]
    pub fn native(&self, title: &str) -> String {
        let mut found = Vec::new();
        self.wait(title, || {
            found = self.natives(title);
            !found.is_empty()
        });
        found.remove(0)
    }

    pub fn natives(&self, title: &str) -> Vec<String> {
        let found = self.xdotool(&["search", "--onlyvisible", "--name", title]);
        found.lines().map(str::to_owned).collect()
    }

    /// As a real keyboard sends them, so that the menus get them first.
    #[track_caller]
    pub fn press_in(&self, title: &str, keys: &str) {
        self.xdotool(&["windowfocus", "--sync", &self.native(title), "sleep", "0.2", "key", keys]);
    }

    /// Types a path into the system's file dialog.
    pub fn answer_system_dialog(&self, title: &str, path: &str) {
        let dialog = self.native(title);
        self.xdotool(&[
            "windowfocus",
            "--sync",
            &dialog,
            "sleep",
            "1",
            "key",
            "ctrl+a",
            "type",
            path,
        ]);
        self.wait("the dialog to close", || {
            self.xdotool(&["sleep", "0.5", "key", "Return", "sleep", "0.5"]);
            self.natives(title).is_empty()
        });
    }

    pub fn clipboard(&self, kind: &str) -> String {
        self.output_of("xclip", &["-out", "-selection", "clipboard", "-target", kind])
    }

    /// xclip stays behind to hold it, and ends with the display.
    pub fn copy_picture(&self, file: &std::path::Path) {
        let mut xclip = Command::new("xclip");
        xclip
            .args(["-selection", "clipboard", "-target", "image/png"])
            .arg(file)
            .env("DISPLAY", &self.screen);
        assert!(xclip.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().success());
    }

    pub fn xdotool(&self, args: &[&str]) -> String {
        self.output_of("xdotool", args)
    }

    fn output_of(&self, program: &str, args: &[&str]) -> String {
        let output = Command::new(program).args(args).env("DISPLAY", &self.screen).output();
        String::from_utf8_lossy(&output.unwrap().stdout).into_owned()
    }
}
