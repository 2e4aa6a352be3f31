//! The store of earlier versions: its limits, and what versions share.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use chrono::Utc;
use trowel::document::Contents;
use trowel::document::versions::Versions;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::support::Scratch;

fn noise(seed: u64, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

fn keep(versions: &Versions, path: impl AsRef<Path>, bytes: Vec<u8>) {
    versions
        .keep(
            path.as_ref(),
            &Contents::of_bytes(bytes, Some(b"side".into())),
            Utc::now(),
        )
        .unwrap();
}

fn zip_of(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(
            name,
            SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
        )
        .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn files_in(versions: &Versions) -> impl Iterator<Item = walkdir::DirEntry> {
    walkdir::WalkDir::new(&versions.root)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
}

fn bytes_stored(versions: &Versions) -> u64 {
    files_in(versions)
        .map(|entry| entry.metadata().unwrap().len())
        .sum()
}

#[test]
fn each_file_has_limits_of_its_own_and_never_pushes_out_the_versions_of_another() {
    let scratch = Scratch::default();
    let versions = Versions {
        max_bytes_of_a_file: 60_000,
        ..scratch.versions()
    };
    for number in 0..60 {
        keep(&versions, "small", vec![number]);
    }
    for seed in 0..8 {
        keep(&versions, "large", noise(seed, 40_000));
    }
    let small = versions.of("small".as_ref());
    assert_eq!(
        (small.len(), small[0].read().unwrap()),
        (50, (vec![59], Some(b"side".into())))
    );
    assert_eq!(
        versions.of("large".as_ref()).len(),
        2,
        "the last two stay, however large"
    );
}

#[test]
fn the_unchanged_entries_of_a_package_are_stored_once() {
    let scratch = Scratch::default();
    let versions = Versions {
        max_bytes_of_a_file: 700_000,
        ..scratch.versions()
    };
    let song = noise(1, 400_000);
    let picture = noise(2, 100_000);
    // The chart grows, so that the entries after it lie somewhere else each time.
    let package = |saves: usize| {
        zip_of(&[
            ("chart.json", &vec![b'a'; saves]),
            ("song", &song),
            ("picture", &picture),
        ])
    };
    for saves in 0..8 {
        keep(&versions, "a.pez", package(saves));
    }
    let read: Vec<Vec<u8>> = versions
        .of("a.pez".as_ref())
        .iter()
        .map(|version| version.read().unwrap().0)
        .collect();
    assert!(
        read == Vec::from_iter((0..8).rev().map(package)),
        "all eight come back byte for byte"
    );
    assert!(
        bytes_stored(&versions) < 520_000,
        "{}",
        bytes_stored(&versions)
    );

    for saves in 0..2 {
        keep(
            &versions,
            "a.pez",
            zip_of(&[("chart.json", &[saves]), ("song", &noise(3, 350_000))]),
        );
    }
    assert!(
        bytes_stored(&versions) < 360_000,
        "the old song goes with the last version that had it"
    );
}

#[test]
fn a_version_whose_shared_entry_is_damaged_is_refused() {
    let scratch = Scratch::default();
    let versions = scratch.versions();
    keep(&versions, "a.pez", zip_of(&[("song", &noise(1, 50_000))]));
    let entry = files_in(&versions)
        .find(|entry| entry.metadata().unwrap().len() == 50_000)
        .unwrap();
    fs::write(entry.path(), noise(2, 50_000)).unwrap();
    assert!(
        versions.of("a.pez".as_ref())[0]
            .read()
            .unwrap_err()
            .to_string()
            .contains("damaged")
    );
}

#[test]
fn a_version_of_format_1_opens_and_stays_beside_new_ones() {
    let scratch = Scratch::default();
    let versions = scratch.versions();
    keep(&versions, "a.pez", zip_of(&[("song", &noise(1, 50_000))]));
    let about = files_in(&versions)
        .find(|entry| entry.file_name() == "about.json")
        .unwrap();
    let old = zip_of(&[
        ("about.json", br#"{"version": 1, "path": "a.pez"}"#),
        ("file", b"old"),
        ("side", b"{}"),
    ]);
    fs::write(
        about.path().with_file_name("1000-00000000000000aa.zip"),
        old,
    )
    .unwrap();
    keep(&versions, "a.pez", b"newer".into());
    assert_eq!(
        versions.of("a.pez".as_ref())[2].read().unwrap(),
        (b"old".into(), Some(b"{}".into()))
    );
}

#[cfg(unix)]
#[test]
fn only_the_history_of_a_file_that_is_long_gone_is_dropped() {
    use std::fs::File;
    use std::time::{Duration, SystemTime};
    let scratch = Scratch::default();
    let versions = scratch.versions();
    let [present, renamed] = ["present", "renamed"].map(|name| scratch.write(name, ""));
    let [long_gone, just_gone, old_name] =
        ["long-gone", "just-gone", "old-name"].map(|name| scratch.path(name));
    for path in [&present, &long_gone, &old_name] {
        keep(&versions, path, b"a".into());
    }
    versions.follow(&old_name, &renamed);
    let last_year = SystemTime::now() - Duration::from_secs(365 * 24 * 60 * 60);
    for entry in fs::read_dir(&versions.root).unwrap() {
        File::open(entry.unwrap().path())
            .unwrap()
            .set_modified(last_year)
            .unwrap();
    }
    keep(&versions, &just_gone, b"a".into());
    assert_eq!(
        [present, renamed, just_gone, long_gone].map(|path| versions.of(&path).len()),
        [1, 1, 1, 0]
    );
}
