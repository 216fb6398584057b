//! The native menus. The page carries out whatever concerns a project.

use std::sync::Arc;

use baton_api::{Desktop, Event, MenuChoice};
use tauri::menu::{AboutMetadata, Menu, MenuItem, SubmenuBuilder};
use tauri::{AppHandle, Manager, Wry};
use tauri_plugin_dialog::DialogExt;

use crate::page;

/// With its label and its key, which goes with Ctrl or ⌘.
type Entry = (MenuChoice, &'static str, &'static str);

/// A line is drawn between two groups.
const MENUS: [(&str, &[&[Entry]]); 3] = {
    use MenuChoice::*;
    [
        (
            "&File",
            &[
                &[
                    (NewWindow, "New Window", "Shift+N"),
                    (Open, "Open a Folder…", "O"),
                    (Projects, "All Projects", "Shift+O"),
                ],
                &[
                    (Sync, "Sync Now", "Shift+S"),
                    (Export, "Export", "E"),
                    (Reveal, "Show the Project's Folder", ""),
                ],
                &[
                    (Share, "Share with a Browser or Phone…", ""),
                    (Settings, "Settings", ","),
                    (Quit, "Close Window", "W"),
                ],
            ],
        ),
        (
            "&Go",
            &[
                &[(Search, "Search…", "K"), (Back, "Back", "["), (Forward, "Forward", "]")],
                &[
                    (Overview, "Overview", "1"),
                    (Board, "Board", "2"),
                    (Plans, "Plans", "3"),
                    (Artifacts, "Artifacts", "4"),
                    (Approvals, "Approvals", "5"),
                    (Inbox, "Inbox", "6"),
                    (Sprints, "Sprints", "7"),
                    (Memory, "Memory", "8"),
                    (Timeline, "Timeline", "9"),
                    (Findings, "Problems and Warnings", "0"),
                ],
            ],
        ),
        ("&Help", &[&[(Log, "Show the Log File", "")]]),
    ]
};

struct Items(Vec<(MenuChoice, MenuItem<Wry>)>);

pub fn install(app: &AppHandle, desktop: Arc<dyn Desktop>) -> tauri::Result<()> {
    let (menu, mut items) = (Menu::new(app)?, Vec::new());
    let about = AboutMetadata {
        name: Some("Baton".to_owned()),
        version: Some(env!("CARGO_PKG_VERSION").to_owned()),
        comments: Some(env!("CARGO_PKG_DESCRIPTION").to_owned()),
        icon: app.default_window_icon().cloned(),
        ..AboutMetadata::default()
    };
    for (title, groups) in MENUS {
        let mut submenu = SubmenuBuilder::new(app, title);
        for (index, group) in groups.iter().enumerate() {
            submenu = if index > 0 { submenu.separator() } else { submenu };
            for &(choice, label, key) in *group {
                let keys = (!key.is_empty()).then(|| format!("CmdOrCtrl+{key}"));
                let item = MenuItem::new(app, label, !needs_project(choice), keys)?;
                submenu = submenu.item(&item);
                items.push((choice, item));
            }
        }
        let has_about = title == "&Help" && !cfg!(target_os = "macos");
        submenu = if has_about { submenu.about(Some(about.clone())) } else { submenu };
        menu.append(&submenu.build()?)?;
    }
    if cfg!(target_os = "macos") {
        let own = SubmenuBuilder::new(app, "Baton").about(Some(about)).separator();
        menu.prepend(&own.hide().hide_others().separator().quit().build()?)?;
        // There, copying and pasting by keyboard work only through a menu.
        let edit = SubmenuBuilder::new(app, "Edit").undo().redo().separator();
        menu.insert(&edit.cut().copy().paste().select_all().build()?, 2)?;
    }
    app.manage(Items(items));
    app.set_menu(menu)?;
    app.on_menu_event(move |app, event| {
        let items = &app.state::<Items>().inner().0;
        if let Some(&(choice, _)) = items.iter().find(|(_, item)| item.id() == event.id()) {
            let (app, desktop) = (app.clone(), desktop.clone());
            tauri::async_runtime::spawn_blocking(move || run(&app, &*desktop, choice));
        }
    });
    Ok(())
}

/// Greys out what needs a project, while none is open.
pub fn offer(app: &AppHandle, has_project: bool) {
    for (_, item) in app.state::<Items>().0.iter().filter(|(choice, _)| needs_project(*choice)) {
        let _ = item.set_enabled(has_project);
    }
}

fn needs_project(choice: MenuChoice) -> bool {
    use MenuChoice::*;
    !matches!(choice, NewWindow | Open | Projects | Share | Settings | Quit | Log)
}

/// The first three have to work when the page does not.
fn run(app: &AppHandle, desktop: &dyn Desktop, choice: MenuChoice) {
    let outcome = match choice {
        MenuChoice::Quit => return app.exit(0),
        MenuChoice::NewWindow => desktop.new_window(None),
        MenuChoice::Log => desktop.reveal_log(),
        _ => return page::tell(app, Event::MenuChoice(choice)),
    };
    if let Err(error) = outcome {
        app.dialog().message(format!("{}\n{}", error.message, error.hint)).show(drop);
    }
}
