//! Menus, settings, several windows, and what happens when the page fails.

use std::process::Command;

use baton_testkit::{Sandbox, eventually};
use serde_json::json;

use crate::driver::{DESKTOP_CALLS, Theme, Window};
use crate::{CONFIRM, DIALOG, TOASTS, ask, card};

const PROJECT: &str = " — Baton$";
const WELCOME: &str = "^Baton$";

/// A small window from which a file can be dragged, as from a file manager.
const DRAG_SOURCE: &str = "
import gi, sys
gi.require_versions({'Gdk': '3.0', 'Gtk': '3.0'})
from gi.repository import Gdk, Gtk
window = Gtk.Window(title='Files')
window.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
window.drag_source_add_uri_targets()
window.connect('drag-data-get', lambda _, __, data, *rest: data.set_uris(['file://' + sys.argv[1]]))
window.move(1420, 0)
window.show_all()
Gtk.main()";

#[track_caller]
fn see_in_file(sandbox: &Sandbox, beside: &str, text: &str) {
    eventually(text, || {
        std::fs::read_to_string(sandbox.beside(beside)).is_ok_and(|all| all.contains(text))
    });
}

#[test]
fn the_menus_keys_move_about_and_open_other_projects_and_windows() {
    let (project, other) = (Sandbox::project(), crate::sample());
    let window = Window::open(&project);
    window.press_in(PROJECT, "ctrl+2");
    window.see(&card("SP-002"), "");
    window.press_in(PROJECT, "ctrl+bracketleft");
    window.see("[data-nav=overview][aria-current]", "");

    window.press_in(PROJECT, "ctrl+o");
    window.answer_system_dialog("Open a project", other.root.to_str().unwrap());
    window.go_to("sprints");
    window.press_in(PROJECT, "ctrl+shift+o");
    window.click(&format!("[data-recent='{}'] [data-action=new-window]", project.root.display()));
    window.press_in(PROJECT, "ctrl+shift+n");
    window.wait("a third window", || window.natives(WELCOME).len() == 2);
    window.press_in(PROJECT, "ctrl+w");
    window.wait("that window to close", || window.natives(PROJECT).is_empty());
    window.see("h1", "Your projects");
}

#[test]
fn settings_and_the_windows_size_outlast_a_restart() {
    let project = Sandbox::project();
    let window = Window::open(&project);
    window.press_in(PROJECT, "ctrl+comma");
    window.click_on(".segmented button", "Dark");
    window.see("html[data-theme=dark]", "");
    window.click("[name=notifies]");
    window.see("[name=notifies]:not(:checked)", "");
    window.click("[data-action=identity]");
    window.submit(&[("name", "er")]);
    window.see("[data-setting=Name]", "Lena Leader · lena@example.org");
    assert_eq!(project.git(&["config", "user.name"]), "Lena Leader");
    window.xdotool(&["windowsize", "--sync", &window.native(PROJECT), "1010", "707"]);
    window.wait("the new size", || window.run("return innerWidth", json!(null)) == 1010);
    let height = window.run("return innerHeight", json!(null));
    window.press_in(PROJECT, "ctrl+w");
    see_in_file(&project, "config/dev.baton.desktop/.window-state.json", "1010");
    drop(window);

    let window = Window::start(&project, None, Theme::Light);
    window.go_to("settings");
    window.see("html[data-theme=dark] [name=notifies]:not(:checked)", "");
    let size = || window.run("return [innerWidth, innerHeight]", json!(null));
    window.wait(&format!("1010 by {height}, from {}", size()), || size() == json!([1010, height]));
    window.click_on(".segmented button", "System");
    window.see("html[data-theme=light]", "");
}

#[test]
fn a_key_gets_a_passphrase_and_still_signs() {
    let project = Sandbox::project();
    let window = Window::open(&project);
    window.go_to("settings");
    let set_policy = |fields: &[(&str, &str)]| {
        window.click("[data-action=policy]");
        window.submit(fields);
    };
    set_policy(&[("paths", "billing")]);
    window.click("[data-action=passphrase]");
    window.submit(&[("passphrase", "open sesame"), ("again", "open sesame")]);
    window.click_on("[data-action=passphrase]", "Change");
    window.type_into("[name=old]", "open barley");
    window.click(CONFIRM);
    window.see(DIALOG, "That is not the key's passphrase");
    window.click("[data-action=cancel]");
    set_policy(&[("paths", "-old"), ("passphrase", "open sesame")]);
    assert_eq!(ask(&project, "policy show")["needs_approval"], json!(["billing-old"]));
    see_in_file(&project, "data/baton/baton.log", "wrong-passphrase");
    let log = std::fs::read_to_string(project.beside("data/baton/baton.log")).unwrap();
    assert!(!log.contains("open "), "{log}");
}

#[test]
fn a_file_dropped_on_the_window_opens_its_project_and_can_be_shown_in_its_folder() {
    let project = Sandbox::project();
    let window = Window::start(&project, None, Theme::Light);
    let mut files = Command::new("/usr/bin/python3")
        .args(["-c", DRAG_SOURCE])
        .arg(project.path("plans/PLAN-v1.md"))
        .envs([("DISPLAY", window.screen.as_str()), ("GDK_BACKEND", "x11"), ("NO_AT_BRIDGE", "1")])
        .spawn()
        .unwrap();
    window.native("^Files$");
    let path = [1500, 1480, 1440, 1000, 800, 700].map(|x| format!("mousemove {x} 90 sleep 0.2"));
    let drag = format!("{} mousedown 1 {} mouseup 1", path[0], path.join(" "));
    window.xdotool(&Vec::from_iter(drag.split(' ')));
    window.go_to("board");
    files.kill().and_then(|()| files.wait()).unwrap();

    window.click(&card("SP-002"));
    window.click("[data-action=reveal]");
    let path = project.path(baton_testkit::files::READY).display().to_string();
    see_in_file(&project, DESKTOP_CALLS, &format!("file://{path}"));
    // No file manager is installed for the test.
    window.see(TOASTS, &path);
}

#[test]
fn a_fault_in_the_page_is_shown_and_logged_and_so_is_a_crash() {
    let project = Sandbox::project();
    let window = Window::open(&project);
    window.see("h1", "");
    window.run("Array.prototype.flat = () => { throw new Error('Zebra') }", json!(null));
    window.command("Ask a question");
    window.see("h1", "Something went wrong");
    see_in_file(&project, "data/baton/baton.log", "In the page: Error: Zebra");
    window.click_on("button", "Start again");
    window.see("[data-nav=board]", "");

    let own = window.process_group().to_string();
    let crash = Command::new("pkill").args(["-KILL", "--pgroup", &own, "WebKitWebProces"]).status();
    assert!(crash.unwrap().success());
    eventually("a dialog says so", || !window.natives("^Something went wrong$").is_empty());
    see_in_file(&project, "data/baton/baton.log", "The page's process ended");
}

#[test]
fn without_a_display_or_with_a_wrong_flag_it_says_so() {
    for (args, words) in [(&[][..], "no display"), (&["--fast"], "not one of Baton's flags")] {
        let mut command = Sandbox::empty().command(env!("CARGO_BIN_EXE_baton-desktop"));
        command.current_dir("/").args(args).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(words), "{output:?}");
    }
}

#[test]
fn without_git_the_project_is_shown_with_the_way_to_get_it() {
    let sandbox = Sandbox::project();
    sandbox.lose_git();
    let window = Window::open(&sandbox);
    window.see(".banner", "Git is not installed");
    window.see(".banner", "sudo apt install git");
    window.see(".banner a[href^='https://git-scm.com/']", "download page");
    window.see("main", "Sort the shelf");
}
