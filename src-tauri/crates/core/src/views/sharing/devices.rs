//! The browsers that have been let in.

use std::time::{Duration, SystemTime};

use baton_formats::words::{key, shortened, visible};
use baton_store::private_files::new_token;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use specta::Type;

use super::{Grant, files, hash_of, id_in};
use crate::base::environment::{Environment, after};
use crate::base::error::Result;

const FOLDER: &str = "devices";
/// Since it was last used.
pub const DEVICE_LASTS_SECONDS: u64 = 90 * 86_400;
const SECONDS_BETWEEN_NOTES: u64 = 3600;

#[derive(Debug, Clone, Serialize, Deserialize, Type)]
#[non_exhaustive]
pub struct Device {
    pub id: String,
    #[serde(flatten)]
    pub grant: Grant,
    /// What its person calls it.
    pub label: String,
    #[specta(type = String)]
    pub joined: Timestamp,
    /// To the hour.
    #[specta(type = String)]
    pub last_used: Timestamp,
    /// Of its token.
    #[serde(skip)]
    pub hash: String,
}

/// The device that a browser's token stands for. It is read each time, so that revoking it takes effect at once.
pub fn device_of(environment: &Environment, token: &str) -> Result<Option<Device>> {
    let (device, now) = (device(environment, &hash_of(token))?, environment.now());
    if let Some(device) =
        device.as_ref().filter(|one| after(one.last_used, SECONDS_BETWEEN_NOTES) < now)
    {
        files(environment, FOLDER)?.touch(&device.hash, system_time(now));
    }
    Ok(device)
}

/// `None` once it has been revoked or has expired.
pub fn device(environment: &Environment, hash: &str) -> Result<Option<Device>> {
    let files = files(environment, FOLDER)?;
    let used = files.time_of(hash).and_then(|time| Timestamp::try_from(time).ok());
    let device = files.get::<Device>(hash)?.zip(used);
    let device =
        device.map(|(stored, last_used)| Device { hash: hash.to_owned(), last_used, ..stored });
    Ok(device.filter(|device| after(device.last_used, DEVICE_LASTS_SECONDS) > environment.now()))
}

pub(super) fn all(environment: &Environment) -> Result<Vec<Device>> {
    let hashes = files(environment, FOLDER)?.names();
    let devices = hashes.iter().filter_map(|hash| device(environment, hash).transpose());
    let mut devices = devices.collect::<Result<Vec<_>>>()?;
    devices.sort_by_cached_key(|device| (key(&device.grant.name), device.joined));
    Ok(devices)
}

/// Returns its token.
pub(super) fn add(environment: &Environment, grant: Grant, label: &str) -> Result<String> {
    let (token, now, files) = (new_token()?, environment.now(), files(environment, FOLDER)?);
    let (hash, label) = (hash_of(&token), visible(&shortened(label, 60)));
    let label = if label.is_empty() { "Browser".to_owned() } else { label };
    let device = Device { id: id_in(&hash), grant, label, joined: now, last_used: now, hash };
    files.put(&device.hash, &device)?;
    files.touch(&device.hash, system_time(now));
    Ok(token)
}

pub(super) fn remove(environment: &Environment, device: &Device) -> Result<()> {
    Ok(files(environment, FOLDER)?.remove(&device.hash).map(drop)?)
}

fn system_time(time: Timestamp) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(time.as_second().unsigned_abs())
}
