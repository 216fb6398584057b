//! What Baton keeps for its user, outside any project.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use serde::{Deserialize, Serialize};

use crate::folder::write_atomically;
use crate::{Error, Result};

/// Each is `None` on a system that names no such folder.
#[derive(Debug, Clone, Default)]
pub struct Folders {
    pub cache: Option<PathBuf>,
    pub config: Option<PathBuf>,
    pub data: Option<PathBuf>,
}

impl Folders {
    pub fn from_environment() -> Self {
        // The XDG variables are followed on every system, not only where they are the custom.
        let folder = |variable, usual: Option<PathBuf>| {
            let chosen = env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
            chosen.or(usual).map(|parent| parent.join("baton"))
        };
        Self {
            cache: folder("XDG_CACHE_HOME", dirs::cache_dir()),
            config: folder("XDG_CONFIG_HOME", dirs::config_dir()),
            data: folder("XDG_DATA_HOME", dirs::data_dir()),
        }
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The most recent first.
    pub recent_projects: Vec<PathBuf>,
    /// The projects whose git hooks the window may run.
    pub trusted_projects: Vec<PathBuf>,
    /// By project, the last commit that the window has shown, and when.
    pub last_looked: std::collections::BTreeMap<String, (String, String)>,
    /// What a newer Baton has stored.
    #[serde(flatten)]
    others: serde_json::Map<String, serde_json::Value>,
}

impl Settings {
    pub fn load(folders: &Folders) -> Self {
        path(folders).and_then(|path| read(&path).ok()).unwrap_or_default()
    }

    pub fn update(folders: &Folders, edit: impl FnOnce(&mut Self)) -> Result<()> {
        let path = path(folders).ok_or_else(|| {
            Error::io("find", "the settings folder")(io::ErrorKind::NotFound.into())
        })?;
        let save = || {
            let mut settings = read(&path).or_else(|error| match error.kind() {
                io::ErrorKind::NotFound => Ok(Self::default()),
                // A file that does not parse is set aside, not overwritten.
                _ => {
                    fs::rename(&path, path.with_extension("json.damaged")).map(|()| Self::default())
                }
            })?;
            edit(&mut settings);
            write_atomically(&path, &serde_json::to_vec_pretty(&settings)?)
        };
        save().map_err(Error::io("write", path.display()))
    }
}

fn path(folders: &Folders) -> Option<PathBuf> {
    Some(folders.config.as_ref()?.join("settings.json"))
}

fn read(path: &Path) -> io::Result<Settings> {
    let text = fs::read_to_string(path)?;
    Ok(serde_json::from_str(text.trim_start_matches('\u{feff}'))?)
}
