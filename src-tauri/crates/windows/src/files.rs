//! A file's times, and who has it open.

use std::fs::File;
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::time::SystemTime;

use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
use windows_sys::Win32::Storage::FileSystem::{
    FILE_BASIC_INFO, FILE_FLAG_BACKUP_SEMANTICS, FILE_READ_ATTRIBUTES, FILE_WRITE_ATTRIBUTES,
    FileBasicInfo, GetFileInformationByHandleEx,
};

/// Unix's ctime, in nanoseconds since 1970. `None` on a file system that keeps none, such as FAT.
pub fn change_time(path: &Path) -> Option<i64> {
    const TICKS_UNTIL_1970: i64 = 116_444_736_000_000_000;
    let (file, mut times) = (open(path, FILE_READ_ATTRIBUTES).ok()?, FILE_BASIC_INFO::default());
    let (buffer, size) = ((&raw mut times).cast(), size_of::<FILE_BASIC_INFO>() as u32);
    // SAFETY: the handle is open, and the buffer is the structure that this class fills.
    let is_read =
        unsafe { GetFileInformationByHandleEx(file.as_raw_handle(), FileBasicInfo, buffer, size) };
    (is_read != 0 && times.ChangeTime > 0)
        .then(|| (times.ChangeTime - TICKS_UNTIL_1970).saturating_mul(100))
}

/// Of a file or a folder.
pub fn set_modified(path: &Path, time: SystemTime) -> io::Result<()> {
    open(path, FILE_WRITE_ATTRIBUTES)?.set_modified(time)
}

pub fn is_open_anywhere(path: &Path) -> bool {
    let alone = File::options().read(true).share_mode(0).open(path);
    alone.is_err_and(|error| error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32))
}

/// The flag lets a folder be opened too.
fn open(path: &Path, access: u32) -> io::Result<File> {
    File::options().access_mode(access).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(path)
}
