//! The part of the PATH that belongs to the user, which the registry holds.

use std::io;
use std::path::Path;
use std::ptr::null_mut;

use windows_sys::Win32::UI::WindowsAndMessaging::{
    HWND_BROADCAST, SMTO_ABORTIFHUNG, SendMessageTimeoutW, WM_SETTINGCHANGE,
};
use winreg::enums::REG_EXPAND_SZ;
use winreg::types::ToRegValue;
use winreg::{HKCU, RegValue};

/// Adds the folder at the end, or removes it. Every other entry stays as it is written.
pub fn set_listed(folder: &Path, is_wanted: bool) -> io::Result<()> {
    let (key, _) = HKCU.create_subkey("Environment")?;
    let old = match key.get_value::<String, _>("Path") {
        Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
        other => other?,
    };
    let new = edited(&old, &folder.to_string_lossy(), is_wanted);
    if new != old {
        // This type keeps entries such as %USERPROFILE%\bin working.
        key.set_raw_value("Path", &RegValue { vtype: REG_EXPAND_SZ, ..new.to_reg_value() })?;
        announce_change();
    }
    Ok(())
}

fn edited(list: &str, folder: &str, is_wanted: bool) -> String {
    let plain = |entry: &str| entry.trim_matches('"').trim_end_matches('\\').to_lowercase();
    let is_it = |entry: &&str| plain(entry) == plain(folder);
    let mut entries = Vec::from_iter(list.split(';').filter(|_| !list.is_empty()));
    match is_wanted {
        true => entries.extend((!entries.iter().any(is_it)).then_some(folder)),
        false => entries.retain(|entry| !is_it(entry)),
    }
    entries.join(";")
}

/// Explorer then gives the new PATH to whatever it starts.
fn announce_change() {
    let (what, patience) = (windows_sys::w!("Environment") as isize, 1000);
    // SAFETY: the text is static and ends in a zero, and no result is asked for.
    unsafe {
        SendMessageTimeoutW(
            HWND_BROADCAST,
            WM_SETTINGCHANGE,
            0,
            what,
            SMTO_ABORTIFHUNG,
            patience,
            null_mut(),
        );
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_batons_own_entry_comes_and_goes() {
        for (without, with) in [
            ("", r"C:\Baton"),
            (r"%USERPROFILE%\bin;", r"%USERPROFILE%\bin;;C:\Baton"),
            (r"C:\Baton 2;C:\x", r"C:\Baton 2;C:\x;C:\Baton"),
        ] {
            assert_eq!(super::edited(without, r"C:\Baton", true), with);
            assert_eq!(super::edited(with, r"c:\baton\", true), with);
            assert_eq!(super::edited(with, r"C:\Baton", false), without);
        }
    }
}
