//! Rules about the project itself that the compiler cannot enforce.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use trowel::commands::{Command, Menu};
use trowel::i18n::has_message;
use trowel::shell::{commands, kinds};
use trowel::widgets::{code_editor, shortcut};

use crate::support::{files_below, read};

/// A module may import only those of later layers. This is the list in `docs/architecture.md`.
const LAYERS: &[&[&str]] = &[
    &["shell"],
    &["cli"],
    &["automation"],
    &["bridge"],
    &["project"],
    &["formats"],
    &["dialogue", "level", "chart", "script"],
    &["stage"],
    &["widgets"],
    &["audio"],
    &["ffmpeg"],
    &["cells"],
    &["document"],
    &["commands", "easing", "settings"],
    &["i18n"],
];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Each module file's path below `src/`, and its code without comments.
fn sources() -> Vec<(PathBuf, String)> {
    let folder = root().join("src");
    let code = |path: &Path| {
        read(path)
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let files = files_below(&folder, "rs")
        .into_iter()
        .map(|path| (path.strip_prefix(&folder).unwrap().to_owned(), code(&path)));
    files
        .filter(|(path, _)| path != Path::new("lib.rs") && path != Path::new("main.rs"))
        .collect()
}

fn leading_word(text: &str) -> &str {
    text.trim_start()
        .split(|character: char| !character.is_alphanumeric() && character != '_')
        .next()
        .unwrap()
}

fn imported_modules(code: &str) -> BTreeSet<&str> {
    names_after("crate::", code)
}

/// The next name of every path that begins with `prefix`, including those in a `{..}` group.
fn names_after<'a>(prefix: &str, code: &'a str) -> BTreeSet<&'a str> {
    let mut names = BTreeSet::new();
    for path in code.split(prefix).skip(1) {
        names.insert(leading_word(path));
        let mut depth = 0;
        for (at, character) in path.char_indices().take_while(|_| path.starts_with('{')) {
            depth += i32::from(character == '{') - i32::from(character == '}');
            match (depth, character) {
                (0, _) => break,
                (1, '{' | ',') => names.extend([leading_word(&path[at + 1..])]),
                _ => {}
            }
        }
    }
    names
}

fn layer_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

#[test]
fn the_import_scan_sees_plain_and_grouped_paths() {
    let found =
        imported_modules("use crate::{level::{a, b}, chart}; fn f() { crate::stage::run(x, y) }");
    assert_eq!(
        found
            .into_iter()
            .filter(|name| !name.is_empty())
            .collect::<Vec<_>>(),
        ["chart", "level", "stage"]
    );
}

#[test]
fn imports_point_down_the_layers() {
    for (path, code) in sources() {
        let module = leading_word(path.to_str().unwrap());
        let own_layer = layer_of(module).unwrap_or_else(|| panic!("`{module}` is in no layer"));
        for imported in imported_modules(&code)
            .into_iter()
            .filter(|&imported| imported != module)
        {
            assert!(
                layer_of(imported).is_none_or(|layer| layer > own_layer),
                "{} imports `{imported}`",
                path.display()
            );
        }
    }
}

/// For each file or folder directly in the editor's folder, the others that it imports.
fn imports_within(editor: &str) -> BTreeMap<String, BTreeSet<String>> {
    let mut imports: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (path, code) in sources() {
        let Ok(inner) = path.strip_prefix(editor) else {
            continue;
        };
        let part = leading_word(inner.to_str().unwrap());
        let depth = inner.iter().count() - usize::from(inner.ends_with("mod.rs"));
        if depth == 0 {
            continue;
        }
        let absolute = format!("crate::{editor}::");
        let code = code.replace(&"super::".repeat(depth), &absolute);
        let others = names_after(&absolute, &code)
            .into_iter()
            .filter(|name| *name != part);
        imports
            .entry(part.to_owned())
            .or_default()
            .extend(others.map(str::to_owned));
    }
    imports
}

#[test]
fn the_parts_of_an_editor_do_not_import_each_other_in_a_circle() {
    for editor in ["chart", "dialogue", "level", "script"] {
        let mut imports = imports_within(editor);
        assert!(
            imports["editing"].contains("model"),
            "the scan misses imports in {editor}"
        );
        // Take away the parts that import nothing that is left. Only a circle can remain.
        for _ in 0..imports.len() {
            let left: BTreeSet<String> = imports.keys().cloned().collect();
            imports.retain(|_, imported| !imported.is_disjoint(&left));
        }
        assert!(imports.is_empty(), "in {editor}: {imports:#?}");
    }
}

#[test]
fn each_editor_and_the_app_have_their_methods_in_one_file() {
    let sources = sources();
    for name in [
        "App",
        "ChartEditor",
        "DialogueEditor",
        "LevelEditor",
        "SceneEditor",
        "ScriptEditor",
    ] {
        let opening = format!("impl {name} {{");
        let files: Vec<&PathBuf> = sources
            .iter()
            .filter(|(_, code)| code.contains(&opening))
            .map(|(path, _)| path)
            .collect();
        assert_eq!(files.len(), 1, "`{name}` has methods in {files:?}");
    }
}

/// Whether a `match command` has an arm that begins with `_`. It relies on rustfmt's indentation.
fn has_catch_all(code: &str) -> bool {
    let indent_of = |line: &str| line.len() - line.trim_start().len();
    let lines: Vec<&str> = code.lines().filter(|line| !line.is_empty()).collect();
    lines.iter().enumerate().any(|(index, opening)| {
        opening.ends_with("match command {")
            && lines[index + 1..]
                .iter()
                .take_while(|line| indent_of(line) > indent_of(opening))
                .filter(|line| indent_of(line) == indent_of(opening) + 4)
                .any(|arm| arm.trim_start().starts_with("_ "))
    })
}

#[test]
fn no_match_on_a_command_has_a_catch_all() {
    assert!(has_catch_all(
        "match command {\n    A => a(),\n    _ => b(),\n}"
    ));
    for (path, code) in sources() {
        // A command of the PEC format is a word in a user's file.
        let reads_pec = path.starts_with("chart/convert");
        assert!(reads_pec || !has_catch_all(&code), "in {}", path.display());
    }
}

#[test]
fn only_drawing_code_knows_egui() {
    for (path, code) in sources() {
        let may_draw = ["shell", "widgets", "stage/render"]
            .iter()
            .any(|folder| path.starts_with(folder))
            || path.iter().any(|part| part == "ui");
        let uses_egui = code.contains("egui::") || code.contains("eframe::");
        assert!(may_draw || !uses_egui, "{} uses egui", path.display());
    }
}

#[test]
fn there_is_one_egui() {
    let packages = read(&root().join("Cargo.lock"));
    assert_eq!(
        packages
            .lines()
            .filter(|&line| line == r#"name = "egui""#)
            .count(),
        1
    );
}

#[test]
fn every_message_that_the_code_names_exists() {
    for (path, code) in sources() {
        let calls = code
            .match_indices("tr!(")
            .filter(|(at, _)| !code[..*at].ends_with(char::is_alphabetic));
        for key in calls.filter_map(|(at, call)| {
            code[at + call.len()..]
                .trim_start()
                .strip_prefix('"')?
                .split('"')
                .next()
        }) {
            assert!(
                has_message(key),
                "{} uses the missing message `{key}`",
                path.display()
            );
        }
    }
}

type Registry = Vec<(&'static Menu, &'static Command)>;

/// For each editor, its name and the commands that are live in it.
fn live_commands() -> Vec<(&'static str, Registry)> {
    let of_editors = kinds::with_menus().map(|kind| {
        let registry = Vec::from_iter(commands::registry(Some(kind)));
        (kind.formats[0].id, registry)
    });
    // Code may share a key with a canvas beside it, since only one of them has the keyboard.
    let code_menus = code_editor::commands::MENUS.iter();
    let of_code = code_menus.flat_map(|menu| menu.commands().map(move |command| (menu, command)));
    let of_code = ("code", commands::registry(None).chain(of_code).collect());
    of_editors.chain([of_code]).collect()
}

#[test]
fn commands_have_labels_and_shortcuts_of_their_own() {
    for (editor, registry) in live_commands() {
        let (mut ids, mut shortcuts) = (BTreeSet::new(), Vec::new());
        for (menu, command) in registry {
            assert!(
                has_message(menu.title) && has_message(command.id),
                "`{}` has no label",
                command.id
            );
            assert!(ids.insert(command.id), "`{}` is listed twice", command.id);
            for text in command.shortcuts {
                let keys =
                    shortcut::parse(text).unwrap_or_else(|| panic!("`{text}` is not a shortcut"));
                assert!(
                    !shortcuts.contains(&keys),
                    "{text} is taken twice in the {editor} editor"
                );
                shortcuts.push(keys);
            }
        }
    }
}

#[test]
fn on_macos_each_shortcut_reaches_trowel_and_has_one_command() {
    let taken = [
        "Ctrl+H",
        "Ctrl+Alt+H",
        "Ctrl+Tab",
        "Ctrl+Shift+Tab",
        "Ctrl+Space",
    ];
    for (_, registry) in live_commands() {
        let mut used = Vec::from(taken.map(|text| shortcut::parse(text).unwrap()));
        for (_, command) in registry {
            for keys in shortcut::shipped(command, true) {
                assert!(!used.contains(&keys), "{keys:?} of `{}`", command.id);
                used.push(keys);
            }
            // The key that a Mac calls "delete" is Backspace.
            let has_backspace = command
                .shortcuts
                .iter()
                .any(|keys| keys.ends_with("Backspace"));
            // A level reads Backspace by itself, since in play that takes a move back.
            let has_delete = command.shortcuts.contains(&"Delete") && command.id != "level-delete";
            assert!(!has_delete || has_backspace, "`{}`", command.id);
        }
    }
}
