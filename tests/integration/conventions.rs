//! Rules about the project itself that the compiler cannot enforce.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use trowel::i18n::has_message;
use trowel::shell::{commands, kinds};
use trowel::widgets::shortcut;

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

/// The first name of every `crate::` path, including those in a `crate::{..}` group.
fn imported_modules(code: &str) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    for path in code.split("crate::").skip(1) {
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

#[test]
fn commands_have_labels_and_shortcuts_of_their_own() {
    for kind in kinds::all() {
        let (mut ids, mut shortcuts) = (BTreeSet::new(), Vec::new());
        for (menu, command) in commands::registry(Some(kind)) {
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
                    "{text} is taken twice in the {} editor",
                    kind.formats[0].id
                );
                shortcuts.push(keys);
            }
        }
    }
}
