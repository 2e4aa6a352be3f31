//! Each limit, and each huge number in a tiny file, under a cap on memory and time.

use std::io::{Cursor, Write};

use trowel::document::Model;
use trowel::script::model::SceneFile;
use trowel::stage::{FIXED_STEP_SECONDS, Setup, Stage};

use super::{SEEDS, exercise, seed};
use crate::support::{CAPPED, Scratch, Window, confined, number_in, trowel};

const HUGE: [&str; 5] = ["2147483647", "-2147483648", "999999999", "1e18", "1e308"];

/// The text with each number in turn made huge.
fn with_huge_numbers(text: &str) -> Vec<String> {
    let is_part = |letter: char| letter.is_ascii_digit() || letter == '.' || letter == '-';
    let starts = text
        .match_indices(is_part)
        .map(|(at, _)| at)
        .filter(|at| text[..*at].ends_with([' ', '[', '\n', '"']));
    let respell = |at: usize| {
        HUGE.map(|huge| [&text[..at], huge, text[at..].trim_start_matches(is_part)].concat())
    };
    starts.flat_map(respell).collect()
}

fn read_with_huge_numbers(names: &[&str]) {
    confined(CAPPED, || {
        for (name, reader) in SEEDS.into_iter().filter(|(name, _)| names.contains(name)) {
            let texts = with_huge_numbers(&seed(name));
            assert!(!texts.is_empty(), "{name}");
            for text in texts {
                eprintln!("{name}: {}", around_change(&seed(name), &text));
                exercise(reader, &*text).unwrap();
                if let Ok(file) = SceneFile::parse(text.into()) {
                    let mut stage = Stage::new(Setup::default()).unwrap();
                    stage.set_scene((**file.scene()).clone());
                    for _ in 0..3 {
                        stage.advance(FIXED_STEP_SECONDS);
                    }
                }
            }
        }
    });
}

fn around_change(seed: &str, text: &str) -> String {
    let at = seed
        .bytes()
        .zip(text.bytes())
        .take_while(|(old, new)| old == new)
        .count();
    text[text.floor_char_boundary(at.saturating_sub(40))..text.floor_char_boundary(at + 16)]
        .replace('\n', " ")
}

#[test]
fn no_huge_number_in_a_chart_allocates_hangs_or_panics() {
    read_with_huge_numbers(&[
        "rpe.json",
        "official.json",
        "chart.pec",
        "info.txt",
        "info.yml",
    ]);
}

#[test]
fn no_huge_number_in_another_file_allocates_hangs_or_panics() {
    read_with_huge_numbers(&[
        "level.json",
        "yard.scene",
        "story.mortar",
        "story.mortared",
        "mover.lua",
    ]);
}

#[test]
fn no_huge_number_in_a_tiled_or_ldtk_level_allocates_hangs_or_panics() {
    read_with_huge_numbers(&["map.tmx", "map.tmj", "world.ldtk"]);
}

/// A few of each kind, or with `TROWEL_HUGE_FILES` up to that many.
#[test]
fn the_window_draws_and_plays_files_with_huge_numbers() {
    let count = number_in("TROWEL_HUGE_FILES").unwrap_or(6) as usize;
    confined(
        &format!("ulimit -d 3000000; ulimit -t {}; exec", 120 + count),
        || {
            let (scratch, mut window) = (Scratch::default(), Window::open(&[]));
            for name in [
                "rpe.json",
                "level.json",
                "yard.scene",
                "story.mortar",
                "map.tmx",
            ] {
                let mut texts = with_huge_numbers(&seed(name));
                fastrand::Rng::with_seed(1).shuffle(&mut texts);
                for text in texts.iter().take(count) {
                    eprintln!("{name}: {}", around_change(&seed(name), text));
                    window.press("Ctrl+Shift+O");
                    window.enter_path(&scratch.write(name, text));
                    assert!(
                        window.app().document().is_some() || window.shows("could not be opened")
                    );
                    for keys in ["F", "Space", "Ctrl+W"] {
                        window.press(keys);
                    }
                    window.settle();
                }
            }
        },
    );
}

fn package_that_claims(bytes_each: u32, count: usize) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..count {
        zip.start_file(
            format!("{index}.json"),
            zip::write::SimpleFileOptions::default(),
        )
        .unwrap();
        zip.write_all(seed("rpe.json").as_bytes()).unwrap();
    }
    let mut bytes = zip.finish().unwrap().into_inner();
    let directory: Vec<usize> = (0..bytes.len())
        .filter(|at| bytes[*at..].starts_with(b"PK\x01\x02"))
        .collect();
    for at in directory {
        bytes[at + 24..at + 28].copy_from_slice(&bytes_each.to_le_bytes());
    }
    bytes
}

#[test]
fn each_limit_is_a_refusal_that_names_it() {
    confined(CAPPED, || {
        let scratch = Scratch::default();
        let huge = scratch.write("huge.json", "");
        std::fs::File::options()
            .write(true)
            .open(&huge)
            .unwrap()
            .set_len((1 << 30) + 1)
            .unwrap();
        let level =
            |map: String| format!(r#"{{"levelname": "", "levelauthor": "", "map": [{map}]}}"#);
        let deep = |open: &str| format!("node A {{ {} }}", open.repeat(100_000));
        let files = [
            (huge, "1 GB"),
            (
                scratch.write("bomb.pez", package_that_claims(900 << 20, 3)),
                "2 GB",
            ),
            (
                scratch.write("wide.json", level(format!("[{}1]", "1,".repeat(8192)))),
                "8192",
            ),
            (
                scratch.write("tall.json", level(format!("{}[1]", "[],".repeat(8192)))),
                "8192",
            ),
            (
                scratch.write(
                    "deep.json",
                    format!(r#"{{"map": [], "mine": {}"#, "[".repeat(100_000)),
                ),
                "128",
            ),
            (scratch.write("blocks.mortar", deep("if a { ")), "64"),
            (
                scratch.write("options.mortar", deep("choice: [\"a\" -> [")),
                "64",
            ),
        ];
        for (path, limit) in files {
            let outcome = trowel(&[&"check", &path]);
            assert!(
                outcome.code > 0 && outcome.stdout.replace(',', "").contains(limit),
                "{limit}: {}",
                outcome.stdout
            );
        }
        for (body, limit) in [
            ("local _ = ('x'):rep(513 << 20)", "512 MB"),
            ("while true do end", "2 s"),
        ] {
            let script = scratch.write(
                "game.lua",
                format!("local M = {{}} function M:on_update() {body} end return M"),
            );
            let outcome = trowel(&[&"run", &script, &"--frames", &"1"]);
            assert!(
                outcome.code == 1 && (outcome.stdout + &outcome.stderr).contains(limit),
                "{limit}: {}",
                outcome.stderr
            );
        }
    });
}
