//! A chart's song, picture, credits and settings are found as Phira finds them, in a folder and in
//! a zip alike.

use encoding_rs::{BIG5, GBK, SHIFT_JIS};
use serde_json::json;
use trowel::chart::assets::Assets;
use trowel::chart::edit::Edit;
use trowel::chart::model::{Beat, Bookmark, Chart, Meta, PhiraSettings};
use trowel::chart::ui::ChartEditor;
use trowel::document::Model;

use super::parcel::{
    PEC, Parcel, chart_at, codes_at, export, picture, playable_chart, song, text, try_export,
    unzip, unzip_file, unzip_raw, zip,
};
use crate::support::{Scratch, Window, read, trowel};

const YAML: &str = "# mine\nchart: chart.json\nmusic: s.wav\nillustration: b.png\noffset: 0.25\ntip: hello\nid: 7\n";

fn rename(chart: &mut Chart, name: &str) -> Edit {
    chart.apply(Edit::Meta(Box::new(Meta {
        name: name.to_owned(),
        ..chart.meta.clone()
    })))
}

fn credits(chart: &Chart) -> [&str; 5] {
    let Meta {
        name,
        level,
        charter,
        song,
        background,
        ..
    } = &chart.meta;
    [name, level, charter, song, background].map(String::as_str)
}

#[test]
fn the_info_files_offset_and_settings_play_and_are_exported() {
    let scratch = Scratch::default();
    for path in Parcel::playable()
        .with("info.yml", YAML)
        .both_ways(&scratch)
    {
        let window = Window::open(&[&path]);
        assert_eq!(
            window.editor::<ChartEditor>().player().song_seconds(0.0),
            0.25
        );
        let package = export(&path);
        assert!(text(&unzip_file(&package)["info.yml"]).starts_with(YAML));
        assert_eq!(
            (
                chart_at(&package).offset_seconds(),
                chart_at(&package).phira.tip
            ),
            (0.25, Some("hello".into()))
        );
        let official = scratch
            .path("official")
            .with_extension(path.extension().unwrap());
        assert!(
            trowel(&[&"convert", &path, &official, &"--to", &"phigros"])
                .stderr
                .contains("settings for Phira")
        );
        assert_eq!(chart_at(&official).offset_seconds(), 0.25);
    }
}

#[test]
fn a_pec_chart_gets_its_song_picture_and_credits_from_any_info_file_however_it_is_typed() {
    let infos = [
        (
            "info.txt",
            "#\nName: Rain\nLevel: IN 13\nCharter: C\nChart: c.pec\nSong: s.wav\nPicture: b.png\n",
            true,
        ),
        (
            "info.txt",
            "\u{feff}#\r\nName: Rain\r\nLevel: IN 13\r\nDesigner: C\r\nMusic: s.wav\r\nImage: b.png",
            true,
        ),
        (
            "info.txt",
            "name:Rain\n\nLEVEL： IN 13\nCharter: C\nSong: s.wav \nPicture: b.png\n",
            false,
        ),
        (
            "info.csv",
            "Chart,Music,Image,Name,Level,Designer\n谱面,音乐,,,,\nc.pec,s.wav,b.png,Rain,IN 13,C\n",
            true,
        ),
        (
            "info.csv",
            "My charts\n\nchart;music;image;name;level;designer\nc.pec;s.wav;b.png;Rain;IN 13;C\n;;\n",
            false,
        ),
        (
            "info.txt",
            "#\rName: Rain\rLevel: IN 13\rCharter: C\rSong: s.wav\rPicture: b.png\r",
            false,
        ),
        (
            "info.csv",
            "Chart,Music,Image,Name,Level,Designer\nc.pec,s.wav,b.png,Rain,IN 13,C\nTotal,1\n",
            false,
        ),
        (
            "info.yml",
            "name: Rain\nlevel: IN 13\ncharter: C\nmusic: s.wav\nillustration: b.png\nformat: pec\n",
            true,
        ),
        (
            "info.yml",
            "{name: Rain, level: IN 13, charter: C, music: s.wav, illustration: b.png, offset: }",
            false,
        ),
    ];
    for (name, info, is_read_by_phira) in infos {
        let scratch = Scratch::default();
        let parcel = Parcel::of("c.pec", PEC)
            .with("a.wav", song(1))
            .with("a.png", picture(9))
            .with(name, info);
        for path in parcel.both_ways(&scratch) {
            assert_eq!(
                codes_at(&path).contains(&"chart-phira-info-spelling"),
                !is_read_by_phira,
                "{info}"
            );
            let package = export(&path);
            for chart in [chart_at(&path), chart_at(&package)] {
                assert_eq!(
                    credits(&chart),
                    ["Rain", "IN 13", "C", "s.wav", "b.png"],
                    "{info}"
                );
            }
            let files = unzip_file(&package);
            assert_eq!(
                (&files["s.wav"], &files["b.png"]),
                (&song(2), &picture(200))
            );
            assert!(
                name != "info.csv" || !files.contains_key("info.txt"),
                "it would hide the table"
            );
        }
    }
}

#[test]
fn with_no_info_file_the_files_are_found_by_extension_and_named_on_export() {
    let scratch = Scratch::default();
    for path in Parcel::of("c.pec", PEC).both_ways(&scratch) {
        assert_eq!(codes_at(&path), [] as [&str; 0]);
        assert!(
            text(&unzip_file(&export(&path))["info.txt"]).contains("Song: s.wav\nPicture: b.png\n")
        );
    }
}

#[test]
fn one_of_several_pictures_in_a_folder_is_never_packed_on_a_guess() {
    let scratch = Scratch::default();
    let files = unzip_file(&export(
        &Parcel::of("c.pec", PEC)
            .with("passport.png", picture(1))
            .loose_in(&scratch),
    ));
    assert_eq!(
        files.keys().collect::<Vec<_>>(),
        ["0.json", "black.png", "info.txt", "s.wav"]
    );
}

#[test]
fn a_render_is_repeated_over_its_own_picture_but_never_over_a_guessed_background() {
    let scratch = Scratch::default();
    let path = Parcel::of("c.pec", PEC).loose_in(&scratch);
    let render = |name: &str| {
        trowel(&[
            &"render",
            &path,
            &"-o",
            &path.with_file_name(name),
            &"--at",
            &"0.1",
        ])
        .code
    };
    assert_eq!(render("b.png"), 2);
    std::fs::remove_file(path.with_file_name("b.png")).unwrap();
    assert_eq!(render("c.png"), 0);
    let first = std::fs::read(path.with_file_name("c.png")).unwrap();
    assert_eq!(render("c.png"), 0);
    assert!(std::fs::read(path.with_file_name("c.png")).unwrap() == first);
}

#[test]
fn the_info_files_song_plays_before_metas_and_saving_changes_neither() {
    let scratch = Scratch::default();
    let parcel = Parcel::playable()
        .with("new.wav", song(3))
        .with("info.txt", "#\nSong: new.wav\n");
    for path in parcel.both_ways(&scratch) {
        let before = std::fs::read(&path).unwrap();
        let chart = chart_at(&path);
        assert_eq!(
            (chart.meta.song.as_str(), chart.write_bytes().unwrap()),
            ("new.wav", before)
        );
        assert_eq!(chart_at(&export(&path)).meta.song, "new.wav");

        let mut window = Window::open(&[&path]);
        assert_eq!(
            window.editor::<ChartEditor>().player().song_end(),
            Some(3.0)
        );
        window.press("Ctrl+Shift+E");
        window.frames(3);
        window.press("Ctrl+A");
        window.send(egui::Event::Paste("chart.META.level = 'IN'".into()));
        window.press("Ctrl+Enter");
        window.wait_until("the script has run", |window| {
            window.model::<Chart>().meta.level == "IN"
        });
        assert_eq!(window.model::<Chart>().meta.song, "new.wav");
    }
}

#[test]
fn a_table_follows_an_edit_in_the_charts_own_row() {
    let table =
        "Chart,Music,Image,Level\r\neasy.json,s.wav,b.png,EZ\r\nchart.json,s.wav,b.png,\"HD\"\r\n";
    let parcel = Parcel::playable()
        .with("easy.json", playable_chart().to_string())
        .with("info.csv", table);
    let mut chart = Chart::parse_binary(zip(&parcel.0).into()).unwrap();
    chart.apply(Edit::OpenChart("easy.json".into()));
    rename(&mut chart, "Rain, \"again\"");
    let expected = "Chart,Music,Image,Level,Name\r\neasy.json,s.wav,b.png,EZ,\"Rain, \"\"again\"\"\"\r\n\
        chart.json,s.wav,b.png,\"HD\"\r\n";
    assert_eq!(
        text(&unzip(&chart.write_bytes().unwrap())["info.csv"]),
        expected
    );
}

#[test]
fn the_format_follows_a_conversion_and_texts_stay_texts() {
    for yaml in [
        "format: pec\nname: Off\ncharter: 007\ntags:\n- 1.50\n",
        "{format: pec, name: Off, charter: 007, tags: [1.50]}",
    ] {
        let scratch = Scratch::default();
        for path in Parcel::of("c.pec", PEC)
            .with("info.yml", yaml)
            .both_ways(&scratch)
        {
            let chart = chart_at(&export(&path));
            assert_eq!(
                (chart.meta.name.as_str(), chart.meta.charter.as_str()),
                ("Off", "007")
            );
            let info = &chart.surroundings.found.info;
            assert_eq!(
                (info.format.as_deref(), &info.settings.tags[..]),
                (Some("rpe"), &["1.50".to_owned()][..])
            );
            assert!(info.texts.values().any(|text| text == "007"));
        }
    }
}

fn two_charts() -> Parcel {
    let mut easy = playable_chart();
    easy["META"]["level"] = json!("EZ Lv.2");
    let table = "Chart,Music,Image\neasy.json,s.wav,b.png\nhard.json,s.wav,b.png\n";
    Parcel::of("easy.json", easy)
        .with("hard.json", playable_chart().to_string())
        .with("info.csv", table)
}

#[test]
fn the_chart_that_phira_plays_opens_and_the_command_line_can_pick_another() {
    let scratch = Scratch::default();
    let [loose, zipped] = two_charts().both_ways(&scratch);
    assert!(
        trowel(&[&"check", &zipped])
            .stdout
            .contains("This is hard.json. The package also holds easy.json")
    );
    for (index, path) in [loose.parent().unwrap(), &zipped].into_iter().enumerate() {
        let [played, picked] =
            ["played", "picked"].map(|name| scratch.path(&format!("{name}{index}.pez")));
        assert_eq!(trowel(&[&"convert", &path, &played]).code, 0);
        assert_eq!(
            trowel(&[&"convert", &path, &picked, &"--chart", &"easy.json"]).code,
            0
        );
        assert_eq!(
            [played, picked].map(|path| chart_at(&path).meta.level),
            ["HD Lv.7", "EZ Lv.2"]
        );
    }
    let unknown = trowel(&[&"check", &zipped, &"--chart", &"x"]);
    assert!(
        unknown.code == 2 && unknown.stdout.contains("It holds: easy.json, hard.json"),
        "{}",
        unknown.stdout
    );

    assert_eq!(
        trowel(&[
            &"edit",
            &zipped,
            &"--chart",
            &"easy.json",
            &"-e",
            &"chart.META.offset = 40"
        ])
        .code,
        0
    );
    assert_eq!(
        (
            chart_at(&zipped).meta.level.as_str(),
            chart_at(&zipped).meta.offset_ms
        ),
        ("HD Lv.7", 0.0)
    );
    assert!(text(&unzip_file(&zipped)["easy.json"]).contains("\"offset\":40"));
}

#[test]
fn a_chart_with_no_extension_is_found_and_named_for_phira_on_export() {
    let scratch = Scratch::default();
    let path = Parcel::of("Chart_HD", playable_chart()).zipped_in(&scratch);
    assert_eq!(codes_at(&path), ["chart-phira-chart-unnamed"]);
    assert!(text(&unzip_file(&export(&path))["info.txt"]).contains("Chart: Chart_HD\n"));
}

#[test]
fn switching_charts_in_the_window_keeps_the_edits_of_both_through_a_crash() {
    let scratch = Scratch::default();
    let path = two_charts().zipped_in(&scratch);
    let state = scratch.path("state");
    let mut window = Window::with_state_in(&state, &[&path]);
    let delete_the_note = |window: &mut Window| {
        window.press("1");
        window.press("Ctrl+A");
        window.press("Delete");
        assert!(window.model::<Chart>().lines[0].notes.is_empty());
    };
    window.click("Chart of the package");
    window.click("easy.json");
    window.settle();
    assert!(window.model::<Chart>().meta.level == "EZ Lv.2" && !window.document().is_dirty());
    delete_the_note(&mut window);
    window.run_from_palette("phira settings");
    window.click("Make Phira Play This Chart");
    window.run_from_palette("open next chart");
    window.settle();
    delete_the_note(&mut window);
    drop(window);

    let mut window = Window::restarted_with_recovery(&state);
    window.click("Recover");
    window.settle();
    window.save();
    assert!(
        ["easy.json", "hard.json"]
            .iter()
            .all(|name| !text(&unzip_file(&path)[*name]).contains("positionX"))
    );
    assert_eq!(chart_at(&path).meta.level, "EZ Lv.2");
    for _ in 0..5 {
        window.press("Ctrl+Z");
    }
    window.save();
    assert_eq!(std::fs::read(&path).unwrap(), zip(&two_charts().0));
}

#[test]
fn each_chart_of_a_package_has_its_own_bookmarks() {
    let open = || Chart::parse_binary(zip(&two_charts().0).into()).unwrap();
    let marks = |name: &str| {
        vec![Bookmark {
            beat: Beat::ZERO,
            name: name.to_owned(),
        }]
    };
    let mut chart = open();
    chart.apply(Edit::Bookmarks(marks("hard")));
    chart.apply(Edit::OpenChart("easy.json".into()));
    chart.apply(Edit::Bookmarks(marks("easy")));

    let mut reopened = open();
    reopened
        .read_side(&chart.write_side().unwrap())
        .unwrap()
        .unwrap();
    assert_eq!(reopened.bookmarks, marks("hard"));
    reopened.apply(Edit::OpenChart("easy.json".into()));
    assert_eq!(reopened.bookmarks, marks("easy"));
}

#[test]
fn names_in_a_code_page_are_read_keep_their_bytes_on_saving_and_become_utf8_on_export() {
    // In GBK the first is valid UTF-8 as well, and the others are too short for a detector alone.
    for (encoding, picture_name) in [
        (GBK, "图片.png"),
        (GBK, "线.png"),
        (SHIFT_JIS, "曲.png"),
        (BIG5, "圖片.png"),
    ] {
        let mut source = playable_chart();
        source["META"]["background"] = json!(picture_name);
        let raw_name = encoding.encode(picture_name).0.into_owned();
        let placeholder = vec![b'#'; raw_name.len()];
        let entries = [
            (&b"chart.json"[..], source.to_string().into()),
            (b"s.wav", song(2)),
            (&placeholder, picture(5)),
        ];
        let mut bytes = zip(&entries);
        // The zip writer would mark a name that happens to be valid UTF-8.
        while let Some(at) = bytes
            .windows(placeholder.len())
            .position(|window| window == placeholder)
        {
            bytes[at..at + raw_name.len()].copy_from_slice(&raw_name);
        }
        let scratch = Scratch::default();
        let path = scratch.write("a.zip", bytes);
        let mut chart = chart_at(&path);
        assert_eq!(
            Assets::of(&chart, None).read(picture_name).unwrap(),
            picture(5)
        );
        rename(&mut chart, "Other");
        assert_eq!(
            unzip_raw(&chart.write_bytes().unwrap())[&raw_name],
            picture(5)
        );
        assert_eq!(codes_at(&path), ["chart-phira-entry-names"]);
        assert_eq!(unzip_file(&export(&path))[picture_name], picture(5));
    }
}

#[test]
fn an_info_file_in_a_code_page_is_read_and_stays_in_it() {
    let texts = [
        (GBK, "纸船", "音乐.wav"),
        (SHIFT_JIS, "さくらの舟", "音楽.wav"),
        (BIG5, "測試歌曲", "音樂.wav"),
    ];
    for (encoding, name, song_name) in texts {
        let encoded = |text: &str| encoding.encode(text).0.into_owned();
        let info = format!("#\nName: {name}\nSong: {song_name}\nChart: c.pec\n");
        let entries = [
            ("c.pec", PEC.into()),
            (song_name, song(2)),
            ("info.txt", encoded(&info)),
        ];
        let chart =
            Chart::parse_binary(zip(&entries.map(|(name, bytes)| (encoded(name), bytes))).into())
                .unwrap();
        assert_eq!(
            (chart.meta.name.as_str(), chart.meta.song.as_str()),
            (name, song_name)
        );
        let saved = unzip_raw(&chart.write_bytes().unwrap());
        assert_eq!(
            saved[&b"info.txt"[..]],
            encoded(&info.replace("c.pec", "c.json"))
        );
        assert!(saved.contains_key(&encoded(song_name)));
    }
}

#[test]
fn a_top_folder_that_phira_would_not_look_into_is_left_out_on_export() {
    let scratch = Scratch::default();
    let files = Parcel::playable().with(
        "info.txt",
        "#\nChart: chart.json\nSong: s.wav\nPicture: b.png\n",
    );
    let mut nested = Parcel(
        files
            .0
            .iter()
            .map(|(name, bytes)| (format!("Rain/{name}"), bytes.clone()))
            .collect(),
    );
    nested = nested.with("Rain/", "");
    let path = nested.zipped_in(&scratch);
    assert_eq!(
        std::fs::read(export(&path)).unwrap(),
        zip(&nested.0),
        "nothing needed mending"
    );
    for hidden in [
        nested.clone().without("Rain/"),
        nested.with("__MACOSX/._Rain", ""),
    ] {
        let scratch = Scratch::default();
        let path = hidden.zipped_in(&scratch);
        assert_eq!(codes_at(&path), ["chart-phira-top-folder"]);
        assert_eq!(
            unzip_file(&export(&path)),
            files.0.iter().cloned().collect()
        );
    }
}

#[test]
fn a_song_converts_to_a_chart_with_its_name_and_length() {
    let scratch = Scratch::default();
    let chart = chart_at(&export(&scratch.write("Paper Boats.wav", song(3))));
    assert_eq!(
        (chart.meta.name.as_str(), chart.meta.duration_seconds),
        ("Paper Boats", Some(3.0))
    );
}

fn enter(window: &mut Window, field: &str, value: &str) {
    let label = window.node(field).rect();
    window.click_at(label.center());
    window.press("Ctrl+A");
    window.type_text(value);
    window.press("Enter");
    window.settle();
}

#[test]
fn a_loose_charts_info_files_follow_edits_and_undo_and_are_followed_in_turn() {
    let scratch = Scratch::default();
    let info =
        "#\nName: Rain\nChart: chart.json\nSong: s.wav\nPicture: b.png\nBackgroundDim: 0.5\n";
    let path = Parcel::playable().with("info.txt", info).loose_in(&scratch);
    let yaml = scratch.path("loose/info.yml");
    let mut window = Window::open(&[&path]);
    window.run_from_palette("phira settings");
    enter(&mut window, "Tags", "easy， 雨");
    window.save();
    let settings = PhiraSettings {
        background_dim: 0.5,
        tags: vec!["easy".into(), "雨".into()],
        ..Default::default()
    };
    assert_eq!(
        (chart_at(&path).phira, read(&path)),
        (settings, playable_chart().to_string())
    );
    assert_eq!(read(&scratch.path("loose/info.txt")), info);

    window.settle();
    window.press("Ctrl+Z");
    window.save();
    assert_eq!(
        chart_at(&path).phira,
        PhiraSettings {
            background_dim: 0.5,
            ..Default::default()
        }
    );

    window.settle();
    let outside = read(&yaml).replace("tags: []", "tags: [theirs]") + "offset: -0.1\n";
    std::fs::write(&yaml, &outside).unwrap();
    window.wait_until("the offset is followed", |window| {
        window.model::<Chart>().offset_seconds() == -0.1
    });
    window.run_from_palette("song, offset and bpm");
    assert!(window.shows("-100 ms, -100 from info.yml") && !window.document().is_dirty());
    enter(&mut window, "Offset (ms)", "20");
    window.save();
    assert_eq!(read(&yaml), outside);

    assert_eq!(
        trowel(&[&"edit", &path, &"-e", &"chart.META.name = 'Sun'"]).code,
        0
    );
    assert_eq!(
        read(&scratch.path("loose/info.txt")),
        info.replace("Rain", "Sun")
    );
    assert_eq!(read(&yaml), outside.replace("Rain", "Sun"));
}

#[test]
fn a_chart_of_another_song_in_the_same_folder_neither_takes_nor_changes_the_info_file() {
    let scratch = Scratch::default();
    let mut other = playable_chart();
    other["META"]["song"] = json!("other.wav");
    let parcel = Parcel::playable()
        .with("info.yml", YAML)
        .with("other.json", other.to_string());
    parcel.with("other.wav", song(3)).loose_in(&scratch);
    let path = scratch.path("loose/other.json");
    assert_eq!(
        trowel(&[&"edit", &path, &"-e", &"chart.META.name = 'Sun'"]).code,
        0
    );
    assert_eq!(read(&scratch.path("loose/info.yml")), YAML);
    for chart in [chart_at(&path), chart_at(&export(&path))] {
        assert_eq!(
            (chart.offset_seconds(), chart.meta.song.as_str()),
            (0.0, "other.wav")
        );
    }
}

#[test]
fn an_imported_chart_keeps_its_folder_through_a_crash_and_takes_its_files_along_when_saved() {
    let scratch = Scratch::default();
    let parcel = Parcel::of("c.pec", PEC).with(
        "info.yml",
        "name: Rain\nchart: c.pec\nformat: pec\noffset: 0.5\n",
    );
    let path = parcel.loose_in(&scratch);
    let state = scratch.path("state");
    drop(Window::with_state_in(&state, &[&path]));

    let mut window = Window::restarted_with_recovery(&state);
    window.click("Recover");
    window.settle();
    assert!(window.editor::<ChartEditor>().player().song_end().is_some());
    let saved = scratch
        .write("elsewhere/keep", "")
        .with_file_name("rain.json");
    window.press("Ctrl+S");
    window.enter_path(&saved);
    let chart = chart_at(&saved);
    assert_eq!(
        (credits(&chart), chart.phira.offset_seconds),
        (["Rain", "", "", "s.wav", "b.png"], 0.5)
    );
    assert_eq!(codes_at(&saved), [] as [&str; 0]);
}

#[test]
fn an_info_file_that_cannot_be_read_is_named_and_stops_an_export() {
    let infos = [
        ("info.yml", "a: [", "info.yml"),
        ("info.yml", "offset: soon\n", "offset: invalid type"),
        ("info.yml", "format: osu\n", "format: unknown variant"),
        (
            "info.txt",
            "#\nAspectRatio: 16:9\n",
            "AspectRatio must be a number",
        ),
        ("info.csv", "Chart,Music\n", "no row below its header"),
    ];
    for (name, info, cause) in infos {
        let scratch = Scratch::default();
        for path in Parcel::playable().with(name, info).both_ways(&scratch) {
            assert_eq!(codes_at(&path), ["chart-info-unreadable"]);
            let (package, outcome) = try_export(&path);
            assert!(
                outcome.code == 1 && outcome.stderr.contains(cause) && !package.exists(),
                "{}",
                outcome.stderr
            );
        }
    }
}

#[test]
fn an_info_file_that_cannot_be_read_does_not_stop_a_save_and_is_left_as_it_is() {
    let parcel = Parcel::playable().with("info.yml", "a: [");
    let mut chart = Chart::parse_binary(zip(&parcel.0).into()).unwrap();
    rename(&mut chart, "Sun");
    let saved = unzip(&chart.write_bytes().unwrap());
    assert!(text(&saved["chart.json"]).contains("Sun") && saved["info.yml"] == b"a: [");
}
