use std::path::PathBuf;

use serde_json::{Value, json};

use super::{Failure, print};
use crate::audio::Song;
use crate::audio::tempo::{self, Detection, Timing, whole_milliseconds};
use crate::document::disk;
use crate::document::job::Cancellation;
use crate::tr;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = tr!("help-tempo-song"))]
    song: PathBuf,
    #[arg(long, help = tr!("help-tempo-json"))]
    json: bool,
}

pub(super) fn run(Arguments { song: path, json }: &Arguments) -> Result<(), Failure> {
    let cancellation = Cancellation::default();
    let name = disk::file_name(path);
    let song = disk::read_bytes(path)
        .and_then(|bytes| Song::decode(&name, &bytes, &cancellation))
        .map_err(|problem| Failure::of_file(path, &problem))?;
    let Some(detection) = tempo::detect(&song, None, &cancellation) else {
        if *json {
            let nothing = json!({
                "bpm": null,
                "offset_ms": null,
                "is_sure": false,
                "sections": [],
                "runners_up": [],
            });
            print(&nothing.to_string())?;
        }
        eprintln!("{}", tr!("tempo-none", file = path.display().to_string()));
        return Err(Failure::Content);
    };
    if *json {
        print(&json_of(&detection, song.duration_seconds()).to_string())
    } else {
        print(&lines_of(&detection, song.duration_seconds()).join("\n"))
    }
}

fn milliseconds(seconds: f64) -> i64 {
    whole_milliseconds(seconds) as i64
}

fn json_of(detection: &Detection, song_seconds: f64) -> Value {
    let summary = |timing: &Timing| {
        json!({
            "bpm": timing.main_bpm(song_seconds),
            "offset_ms": milliseconds(timing.offset_seconds),
        })
    };
    let timing = &detection.timing;
    let sections = timing.sections().iter().zip(timing.starts());
    let mut result = summary(timing);
    result["is_sure"] = detection.doubt.is_none().into();
    result["sections"] = sections
        .map(|(section, start)| {
            json!({ "bpm": section.bpm, "beat": section.beat, "start_ms": milliseconds(start) })
        })
        .collect();
    result["runners_up"] = detection.runners_up.iter().map(summary).collect();
    result
}

fn lines_of(detection: &Detection, song_seconds: f64) -> Vec<String> {
    let summary = |timing: &Timing| {
        tr!(
            "tempo-summary",
            bpm = timing.main_bpm(song_seconds).to_string(),
            offset = milliseconds(timing.offset_seconds).to_string()
        )
    };
    let timing = &detection.timing;
    let mut lines = vec![summary(timing)];
    if timing.sections().len() > 1 {
        let sections = timing.sections().iter().zip(timing.starts());
        lines.extend(sections.map(|(section, start)| {
            tr!(
                "tempo-section",
                bpm = section.bpm.to_string(),
                beat = section.beat.to_string(),
                seconds = format!("{start:.3}")
            )
        }));
    }
    if let Some(doubt) = detection.doubt {
        lines.push(tr!("tempo-doubtful", reason = doubt.explanation()));
        let runners_up = detection.runners_up.iter();
        lines.extend(runners_up.map(|timing| tr!("tempo-runner-up", summary = summary(timing))));
    }
    lines
}
