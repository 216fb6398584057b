//! Files that the user names, such as a key, a patch or an export. They may be anywhere.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use crate::folder::write_atomically;
use crate::{Error, Result};

/// What becomes of a file that is there already.
pub enum Existing {
    /// The write fails.
    Keep,
    Replace,
}

/// Writes a file that only its owner can read.
pub fn write_secret(path: &Path, bytes: &[u8], existing: Existing) -> Result<()> {
    let write = || {
        let folder = std::path::absolute(path)?.with_file_name("");
        fs::create_dir_all(&folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        io::Write::write_all(&mut file, bytes)?;
        file.as_file().sync_all()?;
        let named = match existing {
            Existing::Keep => file.persist_noclobber(path),
            Existing::Replace => file.persist(path),
        };
        named.map(drop).map_err(|failure| failure.error)
    };
    write().map_err(Error::io("write", path.display()))
}

/// A small file that the user has named, such as a key or a patch.
pub fn read_named(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(Error::io("read", path.display()))
}

/// A file that the user has named, such as an export, whole or not at all.
pub fn write_named(path: &Path, bytes: &[u8]) -> Result<()> {
    // A link or a device, such as /dev/stdout, is written through and not replaced.
    let written = match path.symlink_metadata().is_ok_and(|existing| !existing.is_file()) {
        true => fs::write(path, bytes),
        false => std::path::absolute(path).and_then(|path| write_atomically(&path, bytes)),
    };
    written.map_err(Error::io("write", path.display()))
}
