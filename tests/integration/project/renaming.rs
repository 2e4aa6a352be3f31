//! What follows a rename, in files other than scripts and scenes.

use std::fs;

use trowel::document::job::Cancellation;
use trowel::document::project::Project;
use trowel::document::versions::Versions;
use trowel::project::moving::{Move, Moves};

use super::files::{enter, from_menu};
use crate::readers::seed;
use crate::support::{Scratch, Window, read};

fn versions(scratch: &Scratch) -> Versions {
    Versions::in_state_folder(&scratch.path("state"))
}

/// Within the folder `game`, with no file open.
fn rename(scratch: &Scratch, from: &str, to: &str) {
    let game = scratch.path("game");
    let moving = Moves(vec![Move {
        from: game.join(from),
        to: game.join(to),
    }]);
    let plan = moving
        .plan(
            &Project::open(&game).unwrap(),
            Default::default(),
            &Cancellation::default(),
        )
        .unwrap();
    assert_eq!(plan.remarks, []);
    moving.make().unwrap();
    for mut change in plan.changes {
        change.path = moving.applied_to(&change.path);
        change.write(&versions(scratch)).unwrap();
    }
}

#[test]
fn a_compiled_dialogue_follows_a_sound_in_its_tab_and_on_disk_and_changes_nothing_else() {
    let scratch = Scratch::default();
    let story = seed("story.mortared");
    assert!(story.contains(r#""bell.ogg""#) && story.contains(r#""\"bell.ogg\"""#));
    let [open, closed] =
        ["open", "closed"].map(|name| scratch.write(&format!("game/{name}.mortared"), &story));
    scratch.write("game/bell.ogg", "");
    let mut window = Window::open(&[&scratch.path("game"), &open]);
    from_menu(&mut window, "bell.ogg", "Rename or Move File…");
    enter(&mut window, "钟");
    window.click("Rename and Update 2 Files");
    window.settle();
    let expected = story.replace("bell.ogg", "钟.ogg");
    assert_eq!([read(&open), read(&closed)], [expected.clone(), expected]);
    window.press("Ctrl+Z");
    assert_eq!(window.text(), story);
}

#[test]
fn a_name_with_an_escaped_quote_follows_a_second_rename() {
    let scratch = Scratch::default();
    scratch.write("game/bell.ogg", "");
    let code = |name: &str| format!(r#"njin.sound_load('{name}') print("don\'t", '\65')"#);
    let script = scratch.write("game/a.lua", code("bell.ogg"));
    rename(&scratch, "bell.ogg", "it's.ogg");
    assert_eq!(read(&script), code(r"it\'s.ogg"));
    rename(&scratch, "it's.ogg", "gong.ogg");
    assert_eq!(read(&script), code("gong.ogg"));
}

#[test]
fn models_sheets_and_maps_follow_a_picture_and_keep_a_version() {
    let referrers = [
        (
            "models/a.gltf",
            r#"{"images": [{"name": "old skin.png", "uri" : "../art/old%20skin.png"}]}"#,
            "../art/old%20skin.png",
            "../new/%E7%9A%AE%20%26.png",
        ),
        (
            "models/a.mtl",
            "newmtl a\r\nmap_Kd ../art/old skin.png\r\n",
            "../art/old skin.png",
            "../new/皮 &.png",
        ),
        (
            "art/hero.json",
            "\u{feff}{ \"frames\": [], \"meta\": { \"image\": \"old skin.png\" } }",
            "old skin.png",
            "../new/皮 &.png",
        ),
        (
            "cave.tmj",
            r#"{"tilesets":[{"image":"art\/old skin.png"}]}"#,
            r"art\/old skin.png",
            "new/皮 &.png",
        ),
        (
            "cave.tsx",
            r#"<tileset name="a"><image source="art/old skin.png"/></tileset>"#,
            "art/old skin.png",
            "new/皮 &amp;.png",
        ),
    ];
    let scratch = Scratch::default();
    scratch.write("game/art/old skin.png", "");
    for (name, text, ..) in referrers {
        scratch.write(&format!("game/{name}"), text);
    }
    rename(&scratch, "art/old skin.png", "new/皮 &.png");
    for (name, text, old, new) in referrers {
        let path = scratch.path(&format!("game/{name}"));
        assert_eq!(read(&path), text.replace(old, new));
        assert_eq!(
            versions(&scratch)
                .of(&path)
                .last()
                .unwrap()
                .read()
                .unwrap()
                .0,
            text.as_bytes()
        );
    }
}

#[test]
fn a_moved_model_still_finds_its_files_even_those_that_are_ignored() {
    let scratch = Scratch::default();
    scratch.write("game/.gitignore", "*.bin");
    scratch.write("game/a.bin", "");
    scratch.write("game/a.mtl", "");
    scratch.write(
        "game/a.gltf",
        r#"{"buffers": [{"uri": "a.bin"}, {"uri": "data:;base64,AAAA"}]}"#,
    );
    scratch.write("game/a.obj", "mtllib a.mtl\nv 0 0 0\n");
    rename(&scratch, "a.gltf", "models/a.gltf");
    rename(&scratch, "a.bin", "b.bin");
    rename(&scratch, "a.obj", "models/a.obj");
    assert_eq!(
        read(&scratch.path("game/models/a.gltf")),
        r#"{"buffers": [{"uri": "../b.bin"}, {"uri": "data:;base64,AAAA"}]}"#
    );
    assert_eq!(
        read(&scratch.path("game/models/a.obj")),
        "mtllib ../a.mtl\nv 0 0 0\n"
    );
}

#[test]
fn a_binary_model_follows_a_texture_and_is_still_a_model() {
    let json = br#"{"asset":{"version":"2.0"},"images":[{"uri":"a.png"}]}  "#;
    let model = gltf::Glb {
        header: gltf::binary::Header {
            magic: *b"glTF",
            version: 2,
            length: 0,
        },
        json: json[..].into(),
        bin: Some(vec![0xff, 1, 2, 3].into()),
    };
    let scratch = Scratch::default();
    let path = scratch.write("game/a.glb", model.to_vec().unwrap());
    scratch.write("game/a.png", "");
    rename(&scratch, "a.png", "longer.png");
    let bytes = fs::read(path).unwrap();
    let renamed = gltf::Glb::from_slice(&bytes).unwrap();
    assert_eq!(
        (renamed.header.length as usize, renamed.json.len() % 4),
        (bytes.len(), 0)
    );
    assert_eq!(
        serde_json::from_slice::<serde_json::Value>(&renamed.json).unwrap()["images"][0]["uri"],
        "longer.png"
    );
    assert_eq!(renamed.bin, model.bin);
}

#[test]
fn a_charts_info_files_and_effects_follow_what_they_name() {
    let around = [
        (
            "info.yml",
            "name: Tide\nchart: hard.json # the only one\nmusic: 'tide.ogg'\nillustration: >-\n  back.png\n",
        ),
        (
            "info.txt",
            "#\r\nName: Tide\r\nChart: hard.json\r\nSong: tide.ogg\r\nPicture: back.png\r\n",
        ),
        (
            "info.csv",
            "Chart,Music,Image,Name\nhard.json,\"tide.ogg\",back.png,Tide\n",
        ),
        (
            "extra.json",
            r#"{"bpm": 120, "effects": [{"shader": "/wave.glsl"}], "videos": [{"path": "film.mp4"}]}"#,
        ),
    ];
    let renames = [
        ("hard.json", "easy.json"),
        ("back.png", "art/sea.png"),
        ("wave.glsl", "fx/wave.glsl"),
        ("film.mp4", "片.mp4"),
    ];
    let scratch = Scratch::default();
    for name in ["tide.ogg", "back.png", "wave.glsl", "film.mp4"] {
        scratch.write(&format!("game/{name}"), "");
    }
    scratch.write(
        "game/hard.json",
        seed("rpe.json").replace(r#""song": """#, r#""song": "tide.ogg""#),
    );
    for (name, text) in around {
        scratch.write(&format!("game/{name}"), text);
    }
    for (from, to) in renames {
        rename(&scratch, from, to);
    }
    for (name, text) in around {
        let expected = renames
            .iter()
            .fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
        assert_eq!(read(&scratch.path(&format!("game/{name}"))), expected);
    }

    rename(&scratch, "tide.ogg", "it's #1, live.ogg");
    let yaml: serde_json::Value =
        serde_saphyr::from_str(&read(&scratch.path("game/info.yml"))).unwrap();
    assert_eq!(yaml["music"], "it's #1, live.ogg");
    assert!(read(&scratch.path("game/info.csv")).contains(",\"it's #1, live.ogg\","));
    assert!(read(&scratch.path("game/easy.json")).contains(r#""song": "it's #1, live.ogg""#));
}

#[test]
fn an_info_file_keeps_its_encoding() {
    let in_gbk = |song: &str| {
        let text =
            format!("#\nName: 潮汐的声音与我们的夏天\nSong: {song}\nCharter: 没有名字的谱师\n");
        encoding_rs::GBK.encode(&text).0.into_owned()
    };
    let scratch = Scratch::default();
    let info = scratch.write("game/info.txt", in_gbk("音乐.ogg"));
    scratch.write("game/音乐.ogg", "");
    rename(&scratch, "音乐.ogg", "歌曲.ogg");
    assert_eq!(fs::read(info).unwrap(), in_gbk("歌曲.ogg"));
}

#[test]
fn the_song_of_a_chart_in_an_older_format_is_renamed_in_its_info_file_with_no_complaint() {
    let scratch = Scratch::default();
    scratch.write("game/tide.pec", seed("chart.pec"));
    scratch.write("game/tide.ogg", "");
    let info = scratch.write(
        "game/info.txt",
        "#\nName: Tide\nChart: tide.pec\nSong: tide.ogg\n",
    );
    rename(&scratch, "tide.ogg", "sea.ogg");
    rename(&scratch, "tide.pec", "sea.pec");
    assert_eq!(
        read(&info),
        "#\nName: Tide\nChart: sea.pec\nSong: sea.ogg\n"
    );
}

#[test]
fn a_chart_in_a_tab_and_its_info_file_both_follow_its_song() {
    let scratch = Scratch::default();
    let chart = seed("rpe.json").replace(r#""song": """#, r#""song": "tide.ogg""#);
    let path = scratch.write("game/hard.json", &chart);
    let info = scratch.write("game/info.yml", "chart: hard.json\nmusic: tide.ogg\n");
    scratch.write("game/tide.ogg", trowel::audio::SAMPLE_MUSIC);
    let mut window = Window::open(&[&scratch.path("game"), &path]);
    from_menu(&mut window, "tide.ogg", "Rename or Move File…");
    enter(&mut window, "sea");
    window.click("Rename and Update 2 Files");
    window.settle();
    assert_eq!(read(&info), "chart: hard.json\nmusic: sea.ogg\n");
    assert_eq!(read(&path), chart.replace("tide.ogg", "sea.ogg"));
    assert!(!window.document().is_dirty() && !window.shows("another program"));
}

#[test]
fn a_file_that_is_open_as_plain_text_follows_a_rename_as_it_would_on_disk() {
    let scratch = Scratch::default();
    scratch.write("game/skin.png", "");
    let files = [
        ("game/models/a.mtl", "map_Kd ../NAME.png\r\n"),
        (
            "game/hero.json",
            r#"{"frames": {"skin.png": {}}, "meta": {"image": "NAME.png"}}"#,
        ),
    ];
    let [material, sheet] =
        files.map(|(name, text)| scratch.write(name, text.replace("NAME", "skin")));
    let mut window = Window::open(&[&scratch.path("game"), &material, &sheet]);
    from_menu(&mut window, "skin.png", "Rename or Move File…");
    enter(&mut window, "fur");
    window.click("Rename and Update 2 Files");
    window.settle();
    for (name, text) in files {
        assert_eq!(read(&scratch.path(name)), text.replace("NAME", "fur"));
    }
}
