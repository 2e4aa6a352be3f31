//! Levels among the other files of a project.

use serde_json::json;
use trowel::document::job::Cancellation;
use trowel::document::project::Project;
use trowel::project::moving::{Move, Moves};
use trowel::stage::asset_root_of;

use super::{Folder, LEVEL, layer, map_with};
use crate::support::{Scratch, read, trowel};

fn rename(folder: &Folder, from: &str, to: &str) {
    let moving = Moves(vec![Move {
        from: folder.path(from),
        to: folder.path(to),
    }]);
    let project = Project::open(&folder.path("")).unwrap();
    let plan = moving
        .plan(&project, Default::default(), &Cancellation::default())
        .unwrap();
    assert_eq!(plan.remarks, []);
    moving.make().unwrap();
    for mut change in plan.changes {
        change.path = moving.applied_to(&change.path);
        change.write(&folder.0.versions()).unwrap();
    }
}

#[test]
fn scenes_levels_and_tilesets_follow_whatever_they_name() {
    let ground = layer("a", "1,0,0,0,0,0,0,0");
    let folder = Folder::with(&map_with(&format!(
        "<properties><property name='next' value='two.tmx'/></properties>{ground}"
    )));
    folder.write("assets/two.tmx", map_with(&ground));
    folder.write("assets/maps/.keep", "");
    let scene = folder.write_scene(json!({"level": LEVEL}));
    rename(&folder, "assets/two.tmx", "assets/Tom's & co.tmx");
    rename(&folder, LEVEL, "assets/maps/first.tmx");
    rename(&folder, "assets/art", "assets/pictures");
    assert!(read(&scene).contains("assets/maps/first.tmx"));
    let level = folder.load("assets/maps/first.tmx", "").unwrap();
    assert_eq!(level.properties["next"], "../Tom's & co.tmx");
    assert_eq!(
        level.maps().next().unwrap().tileset,
        "assets/pictures/tiles.png"
    );
}

#[test]
fn an_export_takes_a_levels_tileset_and_picture_along_even_where_git_ignores_them() {
    let folder = Folder::with(&map_with(&layer("a", "1,0,0,0,0,0,0,0")));
    folder.write_scene(json!({"level": LEVEL}));
    folder.write(".gitignore", "assets/\n");
    folder.write(
        "game.trowel",
        json!({"trowel_project": 1, "start_scene": "main.scene"}).to_string(),
    );
    let output = folder.0.path("out");
    let outcome = trowel(&[&"export", &folder.path(""), &"-o", &output]);
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    for path in [LEVEL, "assets/sets/ground.tsx", "assets/art/tiles.png"] {
        assert_eq!(
            std::fs::read(output.join(path)).unwrap(),
            std::fs::read(folder.path(path)).unwrap()
        );
    }
}

#[test]
fn paths_start_at_the_game_folder_in_the_engines_layout() {
    let scratch = Scratch::default();
    for file in [
        "assets/scripts/x.lua",
        "assets/scripts/ai/x.lua",
        "assets/x.lua",
        "assets/x.tmx",
        "assets/world1/x.ldtk",
        "maps/x.tmj",
    ] {
        assert_eq!(
            asset_root_of(&scratch.write(&format!("game/{file}"), "")),
            scratch.path("game"),
            "{file}"
        );
    }
    scratch.write(
        "game/assets/a.scene",
        json!({"run_at_start": ["assets/x.lua"]}).to_string(),
    );
    assert_eq!(
        asset_root_of(&scratch.path("game/assets/x.lua")),
        scratch.path("game")
    );
}

#[test]
fn a_scene_whose_paths_start_in_a_folder_called_assets_keeps_that_root() {
    let scratch = Scratch::default();
    let script = scratch.write("assets/scripts/x.lua", "");
    let scene = scratch.write(
        "assets/a.scene",
        json!({"run_at_start": ["scripts/x.lua"]}).to_string(),
    );
    assert_eq!(
        [asset_root_of(&script), asset_root_of(&scene)],
        [(); 2].map(|()| scratch.path("assets"))
    );
}
