//! What Baton keeps for its user, outside any project.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use serde::{Deserialize, Serialize};

use crate::folder::write_atomically;
use crate::{Error, Result};

const SETTINGS: &str = "settings.json";

/// Each is `None` on a system that names no such folder.
#[derive(Debug, Clone, Default)]
pub struct Folders {
    pub cache: Option<PathBuf>,
    pub config: Option<PathBuf>,
    pub data: Option<PathBuf>,
    pub home: Option<PathBuf>,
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
            home: env::home_dir(),
        }
    }

    /// A file below the settings folder; `None` if there is none.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let Some(path) = self.config.as_ref().map(|config| config.join(name)) else {
            return Ok(None);
        };
        match fs::read(&path) {
            Err(error) if crate::folder::is_absent(&error) => Ok(None),
            other => other.map(Some).map_err(Error::io("read", path.display())),
        }
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.in_config(name)?;
        write_atomically(&path, bytes).map_err(Error::io("write", path.display()))
    }

    pub fn in_config(&self, name: &str) -> Result<PathBuf> {
        let missing = || Error::io("find", "the settings folder")(io::ErrorKind::NotFound.into());
        self.config.as_ref().map(|config| config.join(name)).ok_or_else(missing)
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The most recent first.
    pub recent_projects: Vec<PathBuf>,
    /// The projects whose git hooks the window may run.
    pub trusted_projects: Vec<PathBuf>,
    /// The projects that the window syncs by itself.
    pub syncing_projects: Vec<PathBuf>,
    /// The projects in which the window's sync may send commits that Baton did not make.
    pub sending_any_commit: Vec<PathBuf>,
    /// The projects in which the command line has said that it sends those.
    pub told_of_any_commit: Vec<PathBuf>,
    /// By project, the last commit that the window has shown, and when.
    pub last_looked: std::collections::BTreeMap<String, (String, String)>,
    /// Likewise for the last report that was exported.
    pub last_exported: std::collections::BTreeMap<String, (String, String)>,
    /// By project, the test commands that the person has seen and allowed in the window.
    pub allowed_tests: std::collections::BTreeMap<String, Vec<Vec<String>>>,
    /// `light` or `dark`. Anything else follows the system.
    pub theme: String,
    /// No system notifications.
    pub is_quiet: bool,
    /// What a newer Baton has stored.
    #[serde(flatten)]
    others: serde_json::Map<String, serde_json::Value>,
}

impl Settings {
    pub fn load(folders: &Folders) -> Self {
        folders.in_config(SETTINGS).ok().and_then(|path| read(&path).ok()).unwrap_or_default()
    }

    pub fn update(folders: &Folders, edit: impl FnOnce(&mut Self)) -> Result<()> {
        let path = folders.in_config(SETTINGS)?;
        let save = || {
            // Each window is a process, and none may undo what another has just set.
            fs::create_dir_all(path.with_file_name(""))?;
            let lock = fs::File::create(path.with_extension("lock"))?;
            lock.lock()?;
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

fn read(path: &Path) -> io::Result<Settings> {
    let text = fs::read_to_string(path)?;
    Ok(serde_json::from_str(text.trim_start_matches('\u{feff}'))?)
}

/// Whether the PATH has a program of this name.
pub fn is_installed(program: &str) -> bool {
    crate::programs::find(program).is_some()
}
