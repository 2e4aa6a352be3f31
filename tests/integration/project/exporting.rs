use std::fs;
use std::path::Path;

use trowel::document::versions::Versions;
use trowel::level::{BLANK, SAMPLE};

use super::window::go_to_file;
use super::{files_in, showcase, with_settings};
use crate::support::{Scratch, Window, read, trowel};

const GREETING: &str = "node Start { text: \"Hello\" }\n";

/// Gives what it printed and what it drew, after it has run without a complaint.
fn play(project: &Path, picture: &Path) -> (String, Vec<u8>) {
    let outcome = trowel(&[
        &"run",
        &project,
        &"--frames",
        &"90",
        &"--screenshot",
        &picture,
    ]);
    // A graphics driver says so when there is no desktop session.
    let complaints: Vec<_> = outcome
        .stderr
        .lines()
        .filter(|line| !line.contains("XDG_RUNTIME_DIR"))
        .collect();
    assert_eq!(
        (outcome.code, complaints),
        (0, Vec::new()),
        "{}",
        outcome.stdout
    );
    (outcome.stdout, fs::read(picture).unwrap())
}

#[test]
fn the_exported_showcase_runs_as_the_project_does_from_its_own_files() {
    let scratch = Scratch::default();
    let project = showcase(&scratch);
    // The keeper's dialogue is otherwise loaded only once the player walks up to him.
    let keeper = read(&scratch.path("game/scripts/keeper.lua"));
    let opening = "require('trowel').dialogue('dialogue/keeper.mortar', { functions = { has_met = function() end } })";
    scratch.write(
        "game/scripts/keeper.lua",
        format!("print({opening}:page().text)\n{keeper}"),
    );
    let original = play(&project, &scratch.path("original.png"));
    assert!(original.0.contains("Evening."));

    let outcome = trowel(&[&"export", &project]);
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    assert!(
        read(&scratch.path("game/export/scripts/keeper.lua"))
            .contains("\"dialogue/keeper.mortared\"")
    );
    assert!(read(&scratch.path("game/export/scripts/dancers.lua")).contains("\"music/dance.pez\""));
    for sources in ["art", "dialogue", "levels", "music", "scripts", "sounds"] {
        fs::remove_dir_all(scratch.path(&format!("game/{sources}"))).unwrap();
    }
    assert!(
        play(
            &scratch.path("game/export/Game.trowel"),
            &scratch.path("exported.png")
        ) == original
    );
}

#[test]
fn an_exported_game_finds_its_asset_root_built_up_names_and_ignored_files() {
    let scratch = Scratch::default();
    let project = with_settings(
        &scratch,
        r#""start_scene": "data/rooms/a.scene", "asset_root": "data", "exclude": ["data/draft.png"]"#,
    );
    scratch.write(
        "game/data/rooms/a.scene",
        r#"{"trowel_scene": 1, "run_at_start": ["main.lua"]}"#,
    );
    let code = "require('built.words')
        local language, unused = 'en', { 'draft.png', '.env' }
        print(require('trowel').dialogue(language .. '/hello.mortar'):page().text)";
    scratch.write("game/data/main.lua", code);
    scratch.write("game/data/en/hello.mortar", GREETING);
    scratch.write("game/data/built/words.lua", "require('built.more')");
    scratch.write("game/data/built/more.lua", "print('Generated')");
    for name in ["built/log.txt", "draft.png", ".env"] {
        scratch.write(&format!("game/data/{name}"), "");
    }
    scratch.write("game/.gitignore", "built/\n");

    let exported = trowel(&[&"export", &project, &"-o", &scratch.path("out")]);
    assert_eq!(exported.code, 0, "{}", exported.stderr);
    assert_eq!(
        exported.stderr.matches("project-export-left-out").count(),
        2,
        "{}",
        exported.stderr
    );
    let expected = [
        "built/more.lua",
        "built/words.lua",
        "en/hello.mortared",
        "main.lua",
        "rooms/a.scene",
    ];
    assert_eq!(files_in(&scratch, "out/data"), expected);
    let played = trowel(&[&"run", &scratch.path("out/Game.trowel"), &"--frames", &"1"]);
    assert!(
        played.code == 0 && played.stdout.contains("Generated") && played.stdout.contains("Hello"),
        "{}",
        played.stdout
    );
}

#[test]
fn export_removes_and_names_its_own_stale_output_and_nothing_else() {
    for folder in ["game/export", "elsewhere"] {
        let scratch = Scratch::default();
        let project = with_settings(&scratch, r#""locales": []"#);
        for name in ["kept", "gone/deep/removed", "broken", "retouched"] {
            scratch.write(&format!("game/{name}.mortar"), GREETING);
        }
        let export = || trowel(&[&"export", &project, &"-o", &scratch.path(folder)]);
        assert_eq!(export().code, 0);

        scratch.write(&format!("{folder}/mine.mortared"), "The user's");
        scratch.write(&format!("{folder}/retouched.mortared"), "Changed by hand");
        fs::remove_dir_all(scratch.path("game/gone")).unwrap();
        fs::remove_file(scratch.path("game/retouched.mortar")).unwrap();
        scratch.write("game/broken.mortar", "node A { } -> Nowhere");
        let outcome = export();
        let mut left = files_in(&scratch, folder);
        left.retain(|name| name != ".trowel-export");
        assert_eq!(
            left,
            ["kept.mortared", "mine.mortared", "retouched.mortared"]
        );
        assert!(!scratch.path(&format!("{folder}/gone")).exists());
        for told in [
            "removed.mortared: Removed",
            "broken.mortared: Removed",
            "retouched.mortared: note",
        ] {
            assert!(outcome.stderr.contains(told), "{}", outcome.stderr);
        }
    }
}

#[test]
fn two_projects_in_one_export_folder_leave_each_others_files() {
    let scratch = Scratch::default();
    for name in ["first", "second", "first"] {
        scratch.write(&format!("{name}/{name}.mortar"), GREETING);
        assert_eq!(
            trowel(&[&"export", &scratch.path(name), &"-o", &scratch.path("out")]).code,
            0
        );
    }
    assert_eq!(
        files_in(&scratch, "out"),
        ["first.mortared", "second.mortared"]
    );
}

#[test]
fn a_record_of_exports_that_leads_out_of_its_folder_removes_nothing_there() {
    let scratch = Scratch::default();
    let project = with_settings(&scratch, r#""locales": []"#);
    let level = scratch.write("game/a.json", SAMPLE);
    assert_eq!(trowel(&[&"export", &project]).code, 0);
    let entries = fs::read_dir(scratch.path("game/export"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let record = entries
        .filter(|path| read(path).contains("\"a.json\""))
        .last()
        .unwrap();
    fs::write(&record, read(&record).replace("a.json", "../a.json")).unwrap();
    assert_eq!(trowel(&[&"export", &project]).code, 0);
    assert_eq!(read(&level), SAMPLE);
}

#[test]
fn export_saves_edits_and_does_not_bring_back_a_file_that_was_deleted_under_its_tab() {
    let scratch = Scratch::default();
    let project = with_settings(&scratch, r#""locales": []"#);
    scratch.write("game/edited.lua", "local a = 1");
    let deleted = scratch.write("game/deleted.json", SAMPLE);
    let mut window = Window::open(&[&project]);
    go_to_file(&mut window, "deleted");
    window.run_from_palette("Export Project");
    window.settle();
    assert!(scratch.path("game/export/deleted.json").exists());

    fs::remove_file(&deleted).unwrap();
    window.wait_until("the tab notices", |window| window.document().is_dirty());
    go_to_file(&mut window, "edited");
    window.click_at(window.node("edited.lua tab").rect().center() + egui::vec2(0.0, 200.0));
    window.type_text("2");
    window.run_from_palette("Export Project");
    window.settle();
    assert_eq!(read(&scratch.path("game/edited.lua")), "local a = 12");
    assert!(!deleted.exists() && !scratch.path("game/export/deleted.json").exists());
    assert!(window.shows("export/deleted.json: Removed"));
}

#[test]
fn export_keeps_a_version_of_a_file_that_it_did_not_write_and_none_of_its_own() {
    let scratch = Scratch::default();
    let project = with_settings(&scratch, r#""locales": []"#);
    scratch.write("game/a.json", SAMPLE);
    scratch.write("game/export/.trowel-export", "");
    let target = scratch.write("game/export/a.json", BLANK);
    let mut window = Window::with_state_in(&scratch.path("state"), &[&project]);
    for level in [SAMPLE.to_owned(), format!("{SAMPLE}\n")] {
        scratch.write("game/a.json", &level);
        window.run_from_palette("Export Project");
        window.settle();
        assert_eq!(read(&target), level);
        assert!(!window.shows("no copy could be kept"));
    }
    let versions = Versions::in_state_folder(&scratch.path("state")).of(&target);
    let kept: Vec<_> = versions
        .iter()
        .map(|version| version.read().unwrap().0)
        .collect();
    assert!(kept == [BLANK.as_bytes()]);
}

#[test]
fn a_charts_info_file_stays_beside_it_while_it_is_loose_and_is_not_left_beside_anything_else() {
    let info = "chart: dance.json\nmusic: first-light.ogg\noffset: 0.25\n";
    let cases: [(&str, bool, &[&str]); 4] = [
        ("rpe", false, &["dance.json", "first-light.ogg", "info.yml"]),
        ("rpe", true, &["dance.json", "first-light.ogg", "info.yml"]),
        ("pez", true, &["dance.pez", "first-light.ogg"]),
        ("phigros", true, &["dance.json", "first-light.ogg"]),
    ];
    for (charts, other_files, expected) in cases {
        let scratch = Scratch::default();
        showcase(&scratch);
        scratch.write("game/music/info.yml", info);
        let settings =
            format!(r#""export": {{"charts": "{charts}", "other_files": {other_files}}}"#);
        let outcome = trowel(&[&"export", &with_settings(&scratch, &settings)]);
        assert_eq!(outcome.code, 0, "{}", outcome.stderr);
        assert_eq!(
            files_in(&scratch, "game/export/music"),
            expected,
            "{charts}"
        );
        if charts == "rpe" {
            assert_eq!(read(&scratch.path("game/export/music/info.yml")), info);
        }
    }
}

#[test]
fn a_game_whose_start_scene_is_missing_does_not_export_cleanly() {
    let scratch = Scratch::default();
    let outcome = trowel(&[
        &"export",
        &with_settings(&scratch, r#""start_scene": "gone.scene""#),
    ]);
    assert!(
        outcome.code == 1 && outcome.stderr.contains("gone.scene is missing"),
        "{}",
        outcome.stderr
    );
}
