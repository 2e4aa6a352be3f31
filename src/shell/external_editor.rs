//! Hands a file to another program. The path is an argument of its own, and no shell reads it.

use std::env::consts::{EXE_EXTENSION, OS};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::media;
use super::workspace::Workspace;
use crate::document::Severity;
use crate::document::disk::{self, file_name};
use crate::tr;

/// Looked for in `PATH`, in this order.
const COMMON_EDITORS: [&str; 11] = [
    "code",
    "codium",
    "zed",
    "subl",
    "notepad++",
    "kate",
    "gnome-text-editor",
    "gedit",
    "xed",
    "mousepad",
    "notepad",
];
/// These go to the program that the system has for them. Other files never do, since for a script
/// that may be its interpreter.
const EXTENSIONS_WITH_OWN_EDITOR: &[&str] = &["tmx", "tmj", "tsj", "ldtk", "ase", "aseprite"];

/// Opens a file, at its tab's caret if it has one, or a folder.
pub fn open(path: &Path, workspace: &mut Workspace) {
    // A whole path cannot be taken for an option.
    let path = disk::resolve(path);
    let open = workspace
        .tab_at_mut(&path)
        .and_then(|tab| tab.document_mut());
    let is_dirty = open.as_ref().is_some_and(|open| open.is_dirty());
    let line = open.and_then(|open| Some(open.editor.code_editor()?.caret_line() + 1));
    let services = &mut workspace.services;
    let Some(mut command) =
        command_for(&path, line, services.environment.external_editor.as_deref())
    else {
        return services.toast(Severity::Error, tr!("external-editor-none"));
    };
    match command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
    {
        Ok(mut child) => {
            // Somebody must collect it when it ends.
            std::thread::spawn(move || child.wait());
            if is_dirty {
                services.toast(
                    Severity::Note,
                    tr!("external-editor-unsaved", file = file_name(&path)),
                );
            }
        }
        Err(error) => {
            let program = command.get_program().to_string_lossy().into_owned();
            let message = tr!(
                "external-editor-failed",
                program = program,
                cause = error.to_string()
            );
            services.toast(Severity::Error, message);
        }
    }
}

/// `line` counts from 1. `None` if there is no editor.
fn command_for(path: &Path, line: Option<usize>, chosen: Option<&Path>) -> Option<Command> {
    let has_own_editor =
        media::icon(path).is_some() || disk::path_has_extension(path, EXTENSIONS_WITH_OWN_EDITOR);
    let program = chosen.map(Path::to_owned).or_else(find_editor);
    let mut arguments: Vec<OsString> = vec![path.into()];
    let program = match (program, OS) {
        (_, "windows") if has_own_editor => "explorer".into(),
        (_, "macos") if has_own_editor => "open".into(),
        _ if has_own_editor => "xdg-open".into(),
        (Some(bundle), "macos") if disk::path_has_extension(&bundle, &["app"]) => {
            arguments.splice(..0, ["-a".into(), bundle.into()]);
            "open".into()
        }
        (None, "macos") => {
            arguments.insert(0, "-t".into());
            "open".into()
        }
        (None, _) => return None,
        (Some(program), _) => {
            arguments = line
                .and_then(|line| arguments_at_line(&program, path, line))
                .unwrap_or(arguments);
            program
        }
    };
    let mut command = Command::new(program);
    command.args(arguments);
    Some(command)
}

/// `None` for a program whose way to name a line is not known.
fn arguments_at_line(program: &Path, path: &Path, line: usize) -> Option<Vec<OsString>> {
    let mut path_and_line = OsString::from(path);
    path_and_line.push(format!(":{line}"));
    Some(
        match program.file_stem()?.to_str()?.to_lowercase().as_str() {
            "code" | "codium" | "vscodium" | "cursor" => vec!["--goto".into(), path_and_line],
            "zed" | "subl" | "sublime_text" | "zbstudio" => vec![path_and_line],
            "notepad++" => vec![format!("-n{line}").into(), path.into()],
            "kate" => vec![format!("--line={line}").into(), path.into()],
            "gedit" | "gnome-text-editor" | "gvim" | "emacs" => {
                vec![format!("+{line}").into(), path.into()]
            }
            _ => return None,
        },
    )
}

/// Only true programs count. On Windows, VS Code puts a batch file in `PATH`, and its program in the
/// folder above.
fn find_editor() -> Option<PathBuf> {
    let listed: Vec<PathBuf> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
    let above = listed
        .iter()
        .filter_map(|folder| folder.parent())
        .filter(|_| cfg!(windows));
    let folders = listed
        .iter()
        .map(PathBuf::as_path)
        .chain(above)
        .filter(|folder| folder.is_absolute());
    COMMON_EDITORS.iter().find_map(|name| {
        let mut candidates = folders
            .clone()
            .map(|folder| folder.join(name).with_extension(EXE_EXTENSION));
        candidates.find(|program| program.is_file())
    })
}
