use std::fs;

use trowel::project::templates::TEMPLATES;

use super::{files_in, showcase, with_settings};
use crate::support::{Scratch, read, trowel};

#[test]
fn each_template_checks_clean_and_exports_also_after_it_is_moved() {
    for template in TEMPLATES {
        let scratch = Scratch::default();
        template.create(&scratch.path("first/A.trowel")).unwrap();
        fs::rename(scratch.path("first"), scratch.path("Größe 好")).unwrap();
        let project = scratch.path("Größe 好/A.trowel");
        let (checked, exported) = (
            trowel(&[&"check", &project]),
            trowel(&[&"export", &project]),
        );
        assert_eq!(
            (checked.code, &*checked.stdout, exported.code),
            (0, "", 0),
            "{}: {}",
            template.id,
            exported.stderr
        );
        assert_eq!(
            trowel(&[&"check", &scratch.path("Größe 好")]).stderr,
            checked.stderr,
            "the export is no part of it"
        );
    }
}

#[test]
fn export_builds_each_deliverable_and_holds_back_what_has_errors() {
    let scratch = Scratch::default();
    let project = showcase(&scratch);
    with_settings(
        &scratch,
        r#""start_scene": "yard.scene", "export": {"other_files": false}"#,
    );
    assert_eq!(
        trowel(&[&"export", &project, &"-o", &scratch.path("out")]).code,
        0
    );
    assert_eq!(
        files_in(&scratch, "out"),
        [
            "dialogue/keeper.mortared",
            "levels/yard.json",
            "music/dance.pez"
        ]
    );
    assert!(
        trowel(&[&"check", &scratch.path("out")])
            .stderr
            .contains("3 files checked: 0 errors, 0 warnings")
    );
    assert_eq!(
        read(&scratch.path("out/levels/yard.json")),
        read(&scratch.path("game/levels/yard.json"))
    );

    with_settings(
        &scratch,
        r#""locales": ["en", "de"], "exclude": ["art", "sounds", "scripts", "music", "yard.scene"], "export": {"other_files": true}"#,
    );
    for (name, text) in [
        ("en/a.mortar", "node A { text: \"a\" }"),
        ("fr/a.mortar", "node A { text: \"a\" }"),
        ("bad.mortar", "node A { } -> B"),
        ("notes.txt", ""),
    ] {
        scratch.write(&format!("game/{name}"), text);
    }
    let outcome = trowel(&[&"export", &project, &"-o", &scratch.path("second")]);
    assert!(
        outcome.code == 1
            && outcome.stderr.contains("bad.mortar:1:")
            && outcome.stderr.contains("de/a.mortar is missing"),
        "{}",
        outcome.stderr
    );
    assert_eq!(
        files_in(&scratch, "second"),
        [
            "dialogue/keeper.mortared",
            "en/a.mortared",
            "levels/yard.json",
            "notes.txt"
        ]
    );
}

#[test]
fn missing_files_are_listed_and_a_newer_project_is_refused_untouched() {
    let scratch = Scratch::default();
    let project = showcase(&scratch);
    for name in ["game/art/hero.png", "game/music/first-light.ogg"].iter() {
        fs::remove_file(scratch.path(name)).unwrap();
    }
    with_settings(
        &scratch,
        r#""start_scene": "gone.scene", "rules": {"nonsense": 1}"#,
    );
    let outcome = trowel(&[&"check", &project]);
    assert!(
        outcome.code == 1
            && ["gone.scene is missing", "art/hero.png", "first-light.ogg"]
                .iter()
                .all(|word| outcome.stdout.contains(word)),
        "{}",
        outcome.stdout
    );

    let newer = r#"{"trowel_project": 2, "locales": 5}"#;
    scratch.write("game/Game.trowel", newer);
    for (task, path) in [
        ("check", project.clone()),
        ("check", scratch.path("game")),
        ("export", project.clone()),
    ] {
        let outcome = trowel(&[&task, &path]);
        let said = outcome.stdout + &outcome.stderr;
        assert!(
            outcome.code == 2
                && said.contains("Game.trowel")
                && said.contains("newer Trowel (format version 2)"),
            "{said}"
        );
    }
    assert!(read(&project) == newer && !scratch.path("game/export").exists());
}

#[cfg(unix)]
#[test]
fn a_project_reads_and_exports_nothing_outside_its_folder_or_over_its_sources() {
    let scratch = Scratch::default();
    let private = scratch.write("private/level.json", crate::readers::seed("level.json"));
    let level = scratch.write("game/levels/a.json", trowel::level::BLANK);
    scratch.write("game/a.json", trowel::level::SAMPLE);
    std::os::unix::fs::symlink(&private, scratch.path("game/linked.json")).unwrap();
    std::os::unix::fs::symlink(scratch.path("private"), scratch.path("game/away")).unwrap();
    for folder in [
        "../private",
        "..\\\\private",
        scratch.path("private").to_str().unwrap(),
        "away",
        "levels",
        ".",
    ] {
        let project = with_settings(&scratch, &format!(r#""export": {{"folder": "{folder}"}}"#));
        assert_eq!(trowel(&[&"export", &project]).code, 2, "{folder}");
    }
    assert_eq!(
        (files_in(&scratch, "private"), &*read(&level)),
        (vec!["level.json".to_owned()], trowel::level::BLANK)
    );

    let project = with_settings(
        &scratch,
        r#""asset_root": "..", "start_scene": "../private/a.scene""#,
    );
    assert_eq!(
        trowel(&[&"check", &project])
            .stdout
            .matches("project-path-outside")
            .count(),
        2
    );
    assert_eq!(trowel::stage::asset_root_of(&level), scratch.path("game"));
    scratch.write("game/export/.trowel-export", "");
    std::os::unix::fs::symlink(scratch.path("private"), scratch.path("game/export/levels"))
        .unwrap();
    assert_eq!(trowel(&[&"export", &project]).code, 1);
    assert_eq!(
        (
            files_in(&scratch, "private").len(),
            files_in(&scratch, "game/export")
        ),
        (1, vec![".trowel-export".to_owned(), "a.json".to_owned()])
    );
}

#[test]
fn a_level_has_the_projects_rules_unless_it_has_its_own() {
    let scratch = Scratch::default();
    let level = scratch.write("game/levels/a.json", trowel::level::BLANK);
    let (name, values) = &trowel::level::model::rules::Rules::default().settings()[0];
    let rule = || {
        serde_json::from_str::<serde_json::Value>(&trowel(&[&"solve", &level, &"--json"]).stdout)
            .unwrap()["rules"][name]
            .clone()
    };
    with_settings(
        &scratch,
        &format!(r#""rules": {{"{name}": "{}"}}"#, values[1].1),
    );
    assert_eq!(
        trowel(&[&"edit", &level, &"-e", &"level.name = 'x'"]).code,
        0
    );
    assert!(rule() == values[1].1 && files_in(&scratch, "game/levels") == ["a.json"]);
    trowel(&[
        &"edit",
        &level,
        &"-e",
        &format!("level.rules.{name} = '{}'", values[0].1),
    ]);
    assert_eq!(rule(), values[0].1);
}

#[test]
fn a_game_without_a_start_scene_is_told_so_by_run_and_export_and_with_one_its_folder_runs() {
    let scratch = Scratch::default();
    scratch.write("game/main.scene", r#"{"trowel_scene": 1}"#);
    let (folder, project) = (
        scratch.path("game"),
        with_settings(&scratch, r#""exclude": []"#),
    );
    let run = |path: &std::path::Path| trowel(&[&"run", &path, &"--frames", &"1"]);
    for outcome in [run(&project), run(&folder), trowel(&[&"export", &project])] {
        assert!(
            outcome.stderr.contains("has no start scene"),
            "{}",
            outcome.stderr
        );
    }
    with_settings(&scratch, r#""start_scene": "gone.scene""#);
    assert!(run(&project).stderr.contains("gone.scene"));
    with_settings(&scratch, r#""start_scene": "main.scene""#);
    assert_eq!(run(&folder).code, 0);
    assert!(
        !trowel(&[&"export", &project])
            .stderr
            .contains("start scene")
    );
}
