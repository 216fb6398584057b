//! The log: what was opened and what went wrong, for whoever is asked to help.

use std::path::PathBuf;

use baton_core::Folders;
use log::LevelFilter;
use tauri::AppHandle;
use tauri_plugin_log::{Builder, RotationStrategy, Target, TargetKind};

const NAME: &str = "baton";
const LARGEST: u128 = 1 << 20;

/// Without a folder that can be written, Baton runs without a log.
pub fn start(app: &AppHandle) {
    let Some(path) = Folders::from_environment().data else { return };
    let log = Builder::new()
        .targets([Target::new(TargetKind::Folder { path, file_name: Some(NAME.to_owned()) })])
        .level(LevelFilter::Off)
        .level_for(env!("CARGO_CRATE_NAME"), LevelFilter::Info)
        .level_for("baton_api", LevelFilter::Info)
        .level_for("baton_serve", LevelFilter::Info)
        .max_file_size(LARGEST)
        .rotation_strategy(RotationStrategy::KeepSome(2));
    let _ = app.plugin(log.build());
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        log::error!("{panic}");
        usual(panic);
    }));
    let webview = tauri::webview_version().unwrap_or_default();
    log::info!(
        "Baton {} on {}, webview {webview}",
        env!("CARGO_PKG_VERSION"),
        std::env::consts::OS
    );
}

pub fn path() -> Option<PathBuf> {
    Some(Folders::from_environment().data?.join(NAME).with_extension("log"))
}
