//! The manual: its links lead somewhere, its keys are the commands' own, and its first jobs can be
//! done as they are written. `TROWEL_BLESS=1` replaces the pictures and the page of shortcuts.

mod chart;
mod dialogue;
mod first_job;
mod level;
mod links;
mod pictures;
mod script;
mod shortcuts;
mod window;

use std::path::{Path, PathBuf};

use trowel::widgets::editor::EditorKind;

use crate::support::{Scratch, Window, files_below};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn is_blessing() -> bool {
    std::env::var_os("TROWEL_BLESS").is_some()
}

/// The READMEs and every page below `docs/`, in every language.
fn pages() -> Vec<PathBuf> {
    let readmes = ["README.md", "README.zh-CN.md"].map(|name| root().join(name));
    let mut pages = files_below(&root().join("docs"), "md");
    pages.extend(readmes.into_iter().filter(|path| path.exists()));
    pages
}

/// Copies the editor's sample to `sample/` and opens one of its files.
fn open_sample(scratch: &Scratch, kind: &EditorKind, file: &str) -> Window {
    for (name, bytes) in kind.sample {
        scratch.write(&format!("sample/{name}"), bytes);
    }
    Window::with_state_in(
        &scratch.path("state"),
        &[&scratch.path(&format!("sample/{file}"))],
    )
}
