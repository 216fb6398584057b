use std::error::Error;
use std::path::Path;
use std::process::Command;

const PAGE: &str = "../../../ui";

fn main() -> Result<(), Box<dyn Error>> {
    // Only a release has the page in it. A debug build reads it from its folder.
    let watched = if std::env::var("PROFILE")? == "release" { "dist" } else { "package.json" };
    println!("cargo::rerun-if-changed={PAGE}/{watched}");
    // The scripts build the page first. `cargo install` comes here without one.
    if !Path::new(PAGE).join("dist").exists() {
        npm(&["ci", "--include=dev"])?;
        npm(&["run", "build"])?;
    }
    // With this, the window's own build script waits for the page.
    println!("cargo::metadata=page=built");
    Ok(())
}

fn npm(args: &[&str]) -> Result<(), Box<dyn Error>> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    // Cargo reads its instructions from standard output.
    match Command::new(program).args(args).current_dir(PAGE).stdout(std::io::stderr()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(format!("`npm {}` failed in ui/, as it says above.", args.join(" ")).into()),
        Err(_) => Err("Baton's page needs Node 20.19 or later: https://nodejs.org".into()),
    }
}
