use std::error::Error;

/// The build script of `baton-serve` has built the page by now, if there was none.
fn main() -> Result<(), Box<dyn Error>> {
    // The page is embedded in the program, and its files get new names with each build.
    println!("cargo::rerun-if-changed=ui/dist");
    println!("cargo::rerun-if-changed=src-tauri/capabilities");
    let attributes =
        tauri_build::Attributes::new().capabilities_path_pattern("src-tauri/capabilities/*.json");
    Ok(tauri_build::try_build(attributes)?)
}
