use std::path::PathBuf;

use super::chart_choice::ChartChoice;
use super::{Failure, print, refuse_over};
use crate::chart::check;
use crate::chart::model::{Chart, Property};
use crate::chart::playback::Playback;
use crate::tr;

#[derive(clap::Args)]
pub struct Arguments {
    chart: PathBuf,
    #[arg(long, required = true, value_name = "S,S,...", value_delimiter = ',', allow_hyphen_values = true, value_parser = seconds, help = tr!("help-sample-at"))]
    at: Vec<f64>,
    #[command(flatten)]
    choice: ChartChoice,
}

pub(super) fn seconds(text: &str) -> Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|seconds: &f64| seconds.is_finite())
        .ok_or_else(|| tr!("chart-sample-bad-time"))
}

pub(super) fn run(
    Arguments {
        chart: path,
        at: times,
        choice,
    }: &Arguments,
) -> Result<(), Failure> {
    let (path, opened) = choice.open(path)?;
    let path = &path;
    let Some(chart) = opened.document.model::<Chart>() else {
        let file = path.display().to_string();
        return Err(Failure::Unusable(tr!(
            "chart-sample-not-a-chart",
            file = file,
            kind = opened.format.name()
        )));
    };
    refuse_over(path, &check::undefined_playback(chart))?;
    let playback = Playback::new(chart);
    let mut lines = vec![Vec::new(); chart.lines.len()];
    for &seconds in times {
        for ((samples, line), pose) in lines
            .iter_mut()
            .zip(playback.lines())
            .zip(playback.poses(seconds, 1.0))
        {
            let [x, y, rotation, alpha, _] =
                Property::LAYERED.map(|property| line.sum(property, seconds));
            samples.push([
                x,
                y,
                rotation,
                alpha,
                line.floor(seconds),
                pose.position.x,
                pose.position.y,
            ]);
        }
    }
    let columns = ["x", "y", "rotation", "alpha", "floor", "worldX", "worldY"];
    print(&serde_json::json!({ "columns": columns, "times": times, "lines": lines }).to_string())
}
