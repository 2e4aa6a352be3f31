//! Which files count as a project's, and as its documents.

use std::fs;
use std::path::PathBuf;

use trowel::document::job::Waker;
use trowel::document::project::Project;
use trowel::project::listing::{MOST_FILES, list};
use trowel::project::survey::Survey;

use super::files::{enter, from_menu};
use super::{files_in, with_settings};
use crate::readers::seed;
use crate::support::{Scratch, Window, eventually, read, trowel};

const OTHER_PROGRAMS_JSON: [(&str, &[u8]); 11] = [
    (
        "slot1.json",
        br#"{"map": {"name": "cave"}, "players": ["Ann"]}"#,
    ),
    ("options.json", br#"{"volume": 0.5, "map": "cave.png"}"#),
    (
        "progress.json",
        br#"{"levelname": "cave", "coins": 4, "best": {"levelauthor": "Ann"}}"#,
    ),
    ("cave.json", br#"{"map": [[1, 2], [3, 4]], "tilesize": 16}"#),
    (
        "jsconfig.json",
        b"{\n  /* Strict. */\n  \"include\": [\"src\",],\n}",
    ),
    (
        "smith.json",
        br#"{"start": "hi", "nodes": [{"id": "hi", "speaker": "Smith", "text": "@greeting"}]}"#,
    ),
    (
        "graph.json",
        br#"{"metadata": {"tool": "x"}, "nodes": [1, 2]}"#,
    ),
    ("pack.json", br#"{"formatVersion": 2, "name": "skins"}"#),
    ("log.json", b"{\"at\": 1}\n{\"at\": 2}\n"),
    ("gbk.json", b"{\"title\": \"\xd3\xce\xcf\xb7\"}"),
    ("ogre.scene", b"<scene formatVersion=\"1.1\"/>"),
];

#[test]
fn other_programs_json_is_not_checked_and_is_exported_as_it_is() {
    let scratch = Scratch::default();
    let project = with_settings(&scratch, r#""export": {"other_files": true}"#);
    for (name, bytes) in OTHER_PROGRAMS_JSON {
        scratch.write(&format!("game/{name}"), bytes);
    }
    let checked = trowel(&[&"check", &project]);
    assert_eq!((checked.code, &*checked.stdout), (0, ""));
    let exported = trowel(&[&"export", &project]);
    assert_eq!(exported.code, 0, "{}", exported.stderr);
    for (name, bytes) in OTHER_PROGRAMS_JSON {
        assert_eq!(
            fs::read(scratch.path(&format!("game/export/{name}"))).unwrap(),
            bytes
        );
    }

    let mut window = Window::open(&[&project, &scratch.path("game/jsconfig.json")]);
    window.run_from_palette("Check Project");
    window.settle();
    assert!(window.shows("No problems in"));
}

#[test]
fn a_damaged_document_in_a_folder_is_still_an_error() {
    let (chart, level) = (seed("rpe.json"), seed("level.json"));
    let damaged: [(&str, Vec<u8>); 11] = [
        ("cut-chart.json", chart[..chart.len() / 2].into()),
        ("cut-early.json", level[..9].into()),
        ("cut-official.json", seed("official.json")[..90].into()),
        ("merged-chart.json", format!("<<<<<<< HEAD\n{chart}").into()),
        (
            "merged-level.json",
            level.replacen('{', "{\n=======", 1).into(),
        ),
        (
            "wrong-map.json",
            br#"{"levelname": "a", "map": "b"}"#.into(),
        ),
        ("no-tempo.json", br#"{"judgeLineList": 3}"#.into()),
        (
            "latin-1.json",
            b"{\"levelname\": \"Gr\xf6\xdfe\", \"levelauthor\": \"\", \"map\": [[1]]}".into(),
        ),
        ("zeroed.json", vec![0; 64]),
        ("cut.mortared", br#"{"nodes": [{"#.into()),
        ("cut.scene", seed("yard.scene")[..60].into()),
    ];
    let scratch = Scratch::default();
    for (name, bytes) in &damaged {
        scratch.write(&format!("game/{name}"), bytes);
    }
    let project = with_settings(&scratch, r#""export": {"other_files": true}"#);
    let (checked, exported) = (
        trowel(&[&"check", &project]),
        trowel(&[&"export", &project]),
    );
    assert_eq!((checked.code, exported.code), (2, 1));
    for (name, _) in damaged {
        assert!(
            checked.stdout.contains(name) && exported.stderr.contains(name),
            "{name}: {}",
            checked.stdout
        );
    }
    assert_eq!(files_in(&scratch, "game/export"), [".trowel-export"]);
}

fn names_in(project: &Project, paths: impl IntoIterator<Item = PathBuf>) -> Vec<String> {
    paths
        .into_iter()
        .map(|path| project.name_of(&path))
        .collect()
}

#[test]
fn the_projects_own_ignore_files_count_and_other_programs_folders_are_skipped() {
    let scratch = Scratch::default();
    scratch.write(".gitignore", "*\n");
    scratch.write("game/.gitignore", "*.bak\n/build\n!keep.bak\n!.secret\n");
    scratch.write("game/art/.ignore", "raw/\n");
    let left_out = [
        "a.bak",
        "build/a.lua",
        "art/raw/a.png",
        "web/node_modules/a.lua",
        "target/CACHEDIR.TAG",
        ".secret",
    ];
    let listed = ["art/a.png", "keep.bak", "raw/a.png", "src/build/a.lua"];
    for name in left_out.iter().chain(&listed) {
        scratch.write(&format!("game/{name}"), "");
    }
    let project = Project::open(&scratch.path("game")).unwrap();
    assert_eq!(names_in(&project, list(&project).files), listed);
}

#[test]
fn a_survey_follows_each_kind_of_change_to_what_a_fresh_listing_gives() {
    let scratch = Scratch::default();
    scratch.write("game/a/one.lua", "");
    scratch.write("game/a.b/two.lua", "");
    let project = Project::open(&scratch.path("game")).unwrap();
    let mut survey = Survey::new(project.clone(), Waker::none());
    let write = |name: &str, text: &str| drop(scratch.write(&format!("game/{name}"), text));
    let changes: [(&str, &dyn Fn()); 9] = [
        ("nothing", &|| {}),
        ("new folders", &|| write("a/b/c/three.lua", "")),
        ("a renamed folder", &|| {
            fs::rename(scratch.path("game/a"), scratch.path("game/z")).unwrap();
        }),
        ("a file in the renamed folder", &|| {
            write("z/b/c/four.lua", "");
        }),
        ("an ignore file", &|| write("z/.gitignore", "three.lua")),
        ("an ignored file", &|| write("z/b/three.lua", "")),
        ("a removed ignore file", &|| {
            fs::remove_file(scratch.path("game/z/.gitignore")).unwrap();
        }),
        ("the settings", &|| {
            write(
                "Game.trowel",
                r#"{"trowel_project": 1, "exclude": ["z/b"]}"#,
            );
        }),
        ("a removed folder", &|| {
            fs::remove_dir_all(scratch.path("game/z")).unwrap();
        }),
    ];
    for (what, change) in changes {
        change();
        let fresh = list(&Project::open(&project.root).unwrap());
        eventually(what, || {
            survey.update();
            let is_same =
                survey.listing().files == fresh.files && survey.listing().folders == fresh.folders;
            (is_same && !survey.has_new_folders()).then_some(())
        });
    }
}

/// A write through a hard link sends no event to the folder of the file's other name, so only
/// reading that folder again would find it.
#[cfg(target_os = "linux")]
#[test]
fn a_change_has_only_its_own_part_of_the_project_listed_again() {
    let scratch = Scratch::default();
    let far = scratch.write("game/far/a.lua", "");
    let near = scratch.write("game/near/b.lua", "");
    fs::hard_link(&far, scratch.path("link")).unwrap();
    let mut survey = Survey::new(Project::open(&scratch.path("game")).unwrap(), Waker::none());
    while survey.has_new_folders() {
        survey.update();
    }
    scratch.write("link", "-- unseen");
    scratch.write("game/near/b.lua.trowel-data", "{}");
    let changed = eventually("the write is seen", || {
        Some(survey.update().changed).filter(|paths| !paths.is_empty())
    });
    assert_eq!(changed, [near]);
}

#[test]
fn a_list_that_is_cut_says_so_and_blocks_a_rename_until_the_folder_is_ignored() {
    let scratch = Scratch::default();
    scratch.write("game/zoo.lua", "require('zebra')");
    scratch.write("game/zebra.lua", "");
    // Links are much quicker to make than files, and one file can have only so many.
    for folder in 0..=MOST_FILES / 1000 {
        let first = scratch.write(&format!("game/cache/{folder}/0"), "");
        for number in 1..1000 {
            fs::hard_link(&first, first.with_file_name(number.to_string())).unwrap();
        }
    }
    let mut window = Window::open(&[&scratch.path("game")]);
    window.press("Ctrl+Shift+H");
    window.settle();
    assert!(window.shows("so some are left out"));
    window.press("Ctrl+J");
    window.press("Ctrl+Alt+O");
    assert!(window.shows("so some are left out"));
    window.press("Escape");
    from_menu(&mut window, "zebra.lua", "Rename or Move File…");
    enter(&mut window, "horse");
    assert!(window.shows("Nothing can be renamed"));
    window.press("Enter");
    window.press("Escape");
    window.settle();
    assert!(scratch.path("game/zebra.lua").exists());

    scratch.write("game/.gitignore", "cache");
    window.press("Ctrl+Shift+H");
    window.wait_until("the list is whole", |window| {
        !window.shows("so some are left out")
    });
    from_menu(&mut window, "zebra.lua", "Rename or Move File…");
    enter(&mut window, "horse");
    window.press("Enter");
    window.settle();
    assert_eq!(read(&scratch.path("game/zoo.lua")), "require('horse')");
}

#[test]
fn a_rename_follows_a_path_however_lua_spells_it() {
    let scratch = Scratch::default();
    let others = r#"--[[hé.txt]] print("h\né.txt", "\999", "\xf", "\u{d800}", [[ho.txt]])"#;
    let spellings =
        r#"print("\104é.txt", 'h\xC3\169.txt', "h\u{E9}.txt", [[hé.txt]], [=[hé.txt]=])"#;
    let script = scratch.write("game/main.lua", [spellings, others].concat());
    scratch.write("game/hé.txt", "");
    let mut window = Window::open(&[&scratch.path("game")]);
    from_menu(&mut window, "hé.txt", "Rename or Move File…");
    enter(&mut window, "new");
    window.press("Enter");
    window.settle();
    let renamed = r#"print("new.txt", 'new.txt', "new.txt", "new.txt", "new.txt")"#;
    assert_eq!(read(&script), [renamed, others].concat());
}

#[test]
fn search_and_check_show_their_panel_beside_the_welcome_page() {
    let scratch = Scratch::default();
    scratch.write("game/a.lua", "local zebra =");
    let mut window = Window::open(&[&scratch.path("game")]);
    assert!(window.app().document().is_none() && !window.shows("Project problems"));
    window.run_from_palette("Check Project");
    window.settle();
    assert!(window.shows("a.lua: line 1"));
    window.click("History");
    assert!(
        window.shows("Project problems"),
        "the panel stays while its pages are tried"
    );
    window.press("Ctrl+Shift+H");
    window.settle();
    window.type_text("zebra");
    window.settle();
    assert!(window.shows("local zebra =") && window.app().document().is_none());
}
