//! A chart with its surroundings, which tests lay out as a folder or as a zip.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use trowel::chart::model::Chart;
use trowel::document::Problem;
use trowel::formats;
use zip::write::SimpleFileOptions;

use crate::support::{Outcome, Scratch, trowel};

pub const PEC: &str = "175\nbp 0 120\nn1 0 1 0 1 0\n";

pub fn zip(entries: &[(impl AsRef<[u8]>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        writer
            .start_file_with_options(SimpleFileOptions::default().name(name.as_ref()))
            .unwrap();
        writer.write_all(bytes.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// With names as the zip spells them.
pub fn unzip_raw(bytes: &[u8]) -> BTreeMap<Vec<u8>, Vec<u8>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let indices = 0..archive.len();
    let entry = |index| {
        let mut file = archive.by_index(index).unwrap();
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).unwrap();
        (file.name_raw().to_vec(), bytes)
    };
    indices.map(entry).collect()
}

pub fn unzip(bytes: &[u8]) -> BTreeMap<String, Vec<u8>> {
    unzip_raw(bytes)
        .into_iter()
        .map(|(name, bytes)| (String::from_utf8(name).unwrap(), bytes))
        .collect()
}

pub fn unzip_file(path: &Path) -> BTreeMap<String, Vec<u8>> {
    unzip(&std::fs::read(path).unwrap())
}

pub fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}

/// A silent WAV file.
pub fn song(seconds: u32) -> Vec<u8> {
    const RATE: u32 = 4000;
    let length = RATE * seconds;
    let sizes = [
        36 + length,
        16,
        1 | 1 << 16,
        RATE,
        RATE,
        1 | 8 << 16,
        length,
    ]
    .map(u32::to_le_bytes);
    let parts: [&[u8]; 10] = [
        b"RIFF",
        &sizes[0],
        b"WAVEfmt ",
        &sizes[1],
        &sizes[2],
        &sizes[3],
        &sizes[4],
        &sizes[5],
        b"data",
        &sizes[6],
    ];
    [parts.concat(), vec![128; length as usize]].concat()
}

pub fn picture(grey: u8) -> Vec<u8> {
    let mut png = Cursor::new(Vec::new());
    image::GrayImage::from_pixel(8, 8, [grey].into())
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    png.into_inner()
}

/// A chart that Phira loads, at 60 BPM with one note at 1 s.
pub fn playable_chart() -> Value {
    json!({
        "BPMList": [{ "bpm": 60, "startTime": [0, 0, 1] }],
        "META": {
            "RPEVersion": 170, "offset": 0, "name": "Rain", "level": "HD Lv.7", "charter": "C", "composer": "M",
            "song": "s.wav", "background": "b.png",
        },
        "judgeLineList": [{
            "Name": "", "Texture": "line.png", "isCover": 1, "eventLayers": [],
            "notes": [{
                "type": 1, "startTime": [1, 0, 1], "endTime": [1, 0, 1], "positionX": 0, "above": 1, "isFake": 0,
                "alpha": 255, "size": 1, "speed": 1, "yOffset": 0, "visibleTime": 9,
            }],
        }],
    })
}

/// The first file is the chart.
#[derive(Clone)]
pub struct Parcel(pub Vec<(String, Vec<u8>)>);

impl Parcel {
    /// With a song of two seconds and a picture, and no info file.
    pub fn of(chart_name: &str, chart: impl ToString) -> Self {
        Self(Vec::new())
            .with(chart_name, chart.to_string())
            .with("s.wav", song(2))
            .with("b.png", picture(200))
    }

    pub fn playable() -> Self {
        Self::of("chart.json", playable_chart())
    }

    pub fn with(mut self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        match self.0.iter_mut().find(|(other, _)| other == name) {
            Some((_, old)) => *old = bytes.as_ref().to_vec(),
            None => self.0.push((name.to_owned(), bytes.as_ref().to_vec())),
        }
        self
    }

    pub fn without(mut self, name: &str) -> Self {
        self.0.retain(|(other, _)| other != name);
        self
    }

    /// Gives the chart's file.
    pub fn loose_in(&self, scratch: &Scratch) -> PathBuf {
        let paths: Vec<_> = self
            .0
            .iter()
            .map(|(name, bytes)| scratch.write(&format!("loose/{name}"), bytes))
            .collect();
        paths[0].clone()
    }

    pub fn zipped_in(&self, scratch: &Scratch) -> PathBuf {
        scratch.write("zipped.zip", zip(&self.0))
    }

    pub fn both_ways(&self, scratch: &Scratch) -> [PathBuf; 2] {
        [self.loose_in(scratch), self.zipped_in(scratch)]
    }
}

pub fn chart_at(path: &Path) -> Chart {
    formats::open(path)
        .unwrap()
        .document
        .model::<Chart>()
        .unwrap()
        .clone()
}

/// Some of the faults under test also hide the chart's one note, which is beside the point.
pub fn problems_at(path: &Path) -> Vec<Problem> {
    let opened = formats::open(path).unwrap();
    let mut problems = opened.document.snapshot().problems_alone(path);
    problems.retain(|problem| problem.code != "chart-note-unseen");
    problems
}

pub fn codes_at(path: &Path) -> Vec<&'static str> {
    problems_at(path)
        .iter()
        .map(|problem| problem.code)
        .collect()
}

/// Gives the package's path, whether or not it was written.
pub fn try_export(path: &Path) -> (PathBuf, Outcome) {
    let package = path.with_added_extension("pez");
    let outcome = trowel(&[&"convert", &path, &package]);
    (package, outcome)
}

/// A package in which the checker finds nothing to mind.
#[track_caller]
pub fn export(path: &Path) -> PathBuf {
    let (package, outcome) = try_export(path);
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    let mut problems = problems_at(&package);
    problems.retain(|problem| problem.severity != trowel::document::Severity::Note);
    assert_eq!(problems, []);
    package
}
