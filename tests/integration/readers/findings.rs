//! What the fuzzer has found, cut down to the least input that shows it.

use crate::chart::parcel::{PEC, Parcel, zip};
use trowel::chart::edit::Edit;
use trowel::chart::model::{Chart, Field, Meta};
use trowel::document::Model;

use super::{SEEDS, exercise, seed};

#[test]
fn the_seeds_pass_whole_and_cut_anywhere() {
    for (name, reader) in SEEDS {
        let bytes = seed(name).into_bytes();
        for length in (0..=bytes.len()).rev().step_by(bytes.len() / 40) {
            exercise(reader, &bytes[..length])
                .unwrap_or_else(|problem| panic!("{name} to {length}: {problem}"));
        }
    }
}

#[test]
fn the_seeds_of_levels_are_sound_enough_to_be_played() {
    for name in ["map.tmx", "map.tmj", "world.ldtk"] {
        let stage = exercise::game_on_level(name, &seed(name).into());
        assert_eq!(stage.inspect(None).entities.len(), 1, "{name}");
        assert!(
            !stage.drawing(Default::default()).quads.is_empty(),
            "{name}"
        );
    }
}

#[test]
fn an_info_file_that_is_not_a_key_to_a_line_still_opens_after_a_rename() {
    for info in [
        "#\n\nN",
        "#\n{ name: a, level: 3 }",
        "#\n  name: a\n  level: 3\n",
        "#\n\"name\": a\n",
        "#\nlevel: 3\n...\n",
    ] {
        exercise("package", info).unwrap();
    }
}

#[test]
fn a_chart_whose_name_has_characters_that_yaml_forbids_is_packed() {
    let name = "\u{7f}\u{85}\u{9f}\u{2028}\u{ffff}";
    let parcel = Parcel::of("c.pec", PEC).with("info.yml", "tip: a\n");
    let mut chart = Chart::parse_binary(zip(&parcel.0).into()).unwrap();
    chart.apply(Edit::Meta(Box::new(Meta {
        name: name.to_owned(),
        ..chart.meta.clone()
    })));
    let package = chart
        .export(&trowel::chart::PEZ, None)
        .unwrap()
        .unwrap()
        .bytes
        .into_vec();
    assert_eq!(
        Chart::parse_binary(package.into())
            .unwrap()
            .surroundings
            .found
            .info
            .text(Field::Name),
        Some(name)
    );
}

/// Every line before the one named exists too, which is the most that a few bytes can ask for.
#[test]
fn a_tiny_pec_file_makes_at_most_4096_lines() {
    let pec = |line: usize| format!("270\nbp 0 60\nbp 4 12010\ncr 0 2 4 30 1\nca {line} 0 5");
    let open = |line| trowel::formats::open_contents("a.pec".as_ref(), pec(line).into());
    assert_eq!(
        open(4095)
            .unwrap()
            .document
            .model::<Chart>()
            .unwrap()
            .lines
            .len(),
        4096
    );
    assert!(
        open(4096)
            .err()
            .unwrap()
            .message
            .replace(',', "")
            .contains("4096")
    );
}
