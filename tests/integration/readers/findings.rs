//! What the fuzzer has found, cut down to the least input that shows it.

use trowel::chart::model::Chart;
use trowel::document::Model;

use super::{SEEDS, exercise, seed};

#[test]
fn the_seeds_pass_whole_and_cut_anywhere() {
    for (name, reader) in SEEDS {
        let bytes = seed(name).into_bytes();
        for length in (0..=bytes.len()).rev().step_by(bytes.len() / 40) {
            exercise(reader, &bytes[..length]).unwrap_or_else(|problem| panic!("{name} to {length}: {problem}"));
        }
    }
}

#[test]
fn an_info_file_that_is_not_a_key_to_a_line_still_opens_after_a_rename() {
    for info in
        ["#\n\nN", "#\n{ name: a, level: 3 }", "#\n  name: a\n  level: 3\n", "#\n\"name\": a\n", "#\nlevel: 3\n...\n"]
    {
        exercise("package", info).unwrap();
    }
}

#[test]
fn a_chart_whose_name_has_characters_that_yaml_forbids_is_packed() {
    let chart = Chart::parse(seed("rpe.json").replace("Größe", "\u{7f}\u{85}\u{9f}\u{2028}\u{ffff}").into()).unwrap();
    let package = chart.export(&trowel::chart::PEZ, None).unwrap().unwrap().bytes;
    assert_eq!(Chart::parse_binary(package.into()).unwrap().meta.name, chart.meta.name);
}
