use std::fs;
use std::path::Path;

use serde_json::json;
use trowel::document::disk::file_name;
use trowel::document::project::Project;
use trowel::document::side_path;
use trowel::document::versions::Versions;
use trowel::formats;
use trowel::project::is_side_file;
use trowel::script::model::SceneFile;

use super::{GAME_FOLDER, assert_same, copy_folder, entries_of, releases, results, results_of};
use crate::support::Scratch;

#[test]
fn each_document_opens_with_all_that_its_side_file_holds() {
    for release in releases() {
        for path in entries_of(&release.join("documents"))
            .iter()
            .filter(|path| !is_side_file(path))
        {
            let document = formats::open(path).unwrap().document;
            assert_eq!(document.side_problem(), None, "{}", path.display());
            assert_same(
                &results::content(&*document),
                &results_of(path, "json")[0],
                &file_name(path),
            );
        }
    }
}

/// Their files keep unknown keys, so the same bytes would not show that a key is no longer
/// understood.
#[test]
fn a_project_and_a_scene_mean_what_they_did() {
    for release in releases() {
        let settings = Project::open(&release.join("documents/Game.trowel"))
            .unwrap()
            .settings;
        assert_eq!(
            [settings.start_scene, settings.asset_root],
            ["yard.scene", "assets"]
        );
        assert_eq!(settings.locales, ["en", "zh-Hans"]);
        assert_eq!(settings.exclude, ["drafts"]);
        assert_eq!(json!(settings.rules), json!({ "win": "gems_and_one" }));
        assert_eq!(settings.export.other_files, Some(true));
        assert_eq!(
            [settings.export.folder, settings.export.charts],
            ["build", "rpe"]
        );

        let file = SceneFile::open(&release.join("documents/yard.scene")).unwrap();
        let scene = file.scene();
        assert!(scene.pixelated);
        assert_eq!(
            (scene.screen.to_array(), &*scene.actions["jump"]),
            ([640, 360], "space pad_a")
        );
        assert_eq!(scene.globals["tilemap"], json!({ "$entity": "ground" }));
        let named: Vec<_> = scene.named_files().collect();
        assert_eq!(
            named,
            [
                (Some(0), "mover.lua"),
                (Some(0), "trowel:hero.png"),
                (Some(1), "trowel:tiles.png")
            ]
        );
        let hero = &scene.entities[0];
        assert!(hero.transform.is_some() && hero.animator.is_some() && hero.collider.is_some());
        assert!(
            hero.platformer.is_some()
                && hero.emitter.is_some()
                && scene.entities[2].camera.is_some()
        );
    }
}

#[test]
fn earlier_versions_are_listed_and_read_with_their_side_files() {
    for release in releases() {
        let scratch = Scratch::default();
        let versions =
            Versions::in_state_folder(&copy_folder(&release.join("state"), &scratch, "state"));
        for (name, count) in [("story.mortar", 2), ("package.pez", 1)] {
            let kept = versions.of(Path::new(&format!("{GAME_FOLDER}/{name}")));
            assert_eq!(kept.len(), count, "{name}");
            let original = release.join("documents").join(name);
            let expected = (
                fs::read(&original).unwrap(),
                Some(fs::read(side_path(&original)).unwrap()),
            );
            assert!(kept[count - 1].read().unwrap() == expected, "{name}");
        }
        let story = versions.of(Path::new(&format!("{GAME_FOLDER}/story.mortar")));
        assert_eq!(story[1].time.timestamp(), 1_790_000_000);
        let (text, side) = story[0].read().unwrap();
        assert!(String::from_utf8(text).unwrap().contains("nd Pier"));
        assert!(String::from_utf8(side.unwrap()).unwrap().contains("Way 2"));
    }
}
