//! Each module is a program written against one release of the crates. It only has to compile, so an
//! error here means that a released item has gone or changed. Restore the item, and never edit the module.

#[test]
fn this_version_is_pinned() {
    let module = format!("mod v{};", env!("CARGO_PKG_VERSION").replace(['.', '-'], "_"));
    assert!(include_str!("main.rs").contains(&module), "Run scripts/pin-release.");
}
#[rustfmt::skip]
mod v0_1_0;
