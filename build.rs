//! Gives the Windows program its icon, manifest and version details. Other systems keep those
//! beside the binary.

use std::{env, io};

const ICON: &str = "icons/trowel.ico";
const MANIFEST: &str = "packaging/windows/trowel.manifest";
/// What the window's thread has on Linux, where the nesting limits are tested. Windows would give
/// it 1 MB.
const STACK_BYTES: usize = 8 << 20;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={ICON}");
    println!("cargo::rerun-if-changed={MANIFEST}");
    if env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc");
    println!(
        "cargo::rustc-link-arg-bins={}{STACK_BYTES}",
        if is_msvc { "/STACK:" } else { "-Wl,--stack," }
    );
    winresource::WindowsResource::new()
        .set("ProductName", "Trowel")
        .set("FileDescription", "Trowel")
        .set_icon(ICON)
        .set_manifest_file(MANIFEST)
        .compile_for("trowel")
}
