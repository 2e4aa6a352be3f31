//! Lists the manual's files for Help to embed, and gives the Windows program its icon, manifest and
//! version details. Other systems keep those beside the binary.

use std::path::PathBuf;
use std::{env, fs, io};

const MANUAL: [&str; 4] = ["README.md", "README.zh-CN.md", "CHANGELOG.md", "docs"];
const ICON: &str = "icons/trowel.ico";
const MANIFEST: &str = "packaging/windows/trowel.manifest";
/// What the window's thread has on Linux, where the nesting limits are tested. Windows would give
/// it 1 MB.
const STACK_BYTES: usize = 8 << 20;

fn main() -> io::Result<()> {
    list_manual()?;
    describe_windows_program()
}

/// Writes an array of each file's path in the repository, and its bytes.
fn list_manual() -> io::Result<()> {
    let mut waiting = Vec::from(MANUAL.map(str::to_owned));
    for name in &waiting {
        println!("cargo::rerun-if-changed={name}");
    }
    let mut rows = Vec::new();
    while let Some(name) = waiting.pop() {
        if fs::metadata(&name)?.is_dir() {
            for entry in fs::read_dir(&name)? {
                waiting.push(format!("{name}/{}", entry?.file_name().display()));
            }
        } else if name.ends_with(".md") || name.ends_with(".png") {
            rows.push(format!(
                r#"({name:?}, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", {name:?})))"#
            ));
        }
    }
    rows.sort();
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(folder.join("manual.rs"), format!("[{}]", rows.join(",\n")))
}

fn describe_windows_program() -> io::Result<()> {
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
