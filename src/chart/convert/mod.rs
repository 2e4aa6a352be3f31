//! Other chart formats: PEC and the official one in, packages and the official one out.

mod bake;
pub(super) mod official;
mod official_export;
pub(super) mod pec;

use std::path::Path;
use std::sync::Arc;

use super::assets::{self, Assets};
use super::model::{Beat, Chart, Event, Lane, Line, LineSettings, Note, Property, Tempo, Value};
use super::package::{EXTRA_FILE, Package};
use super::{OFFICIAL, PEZ, RPE, file};
use crate::document::json::Tracked;
use crate::document::{Export, Format, Model, Problem};
use crate::tr;

pub const BLANK: &str = include_str!("../../../assets/samples/chart/blank.json");

/// An import with more events is written without white space. In RPE's own layout it takes more than twice the
/// memory and soon passes the largest file that can be saved, and RPE's seventeen digits are slow to work out.
const MOST_INDENTED_EVENTS: usize = 200_000;

pub(super) fn blank() -> Result<Chart, Problem> {
    file::read(BLANK.into())
}

/// What an importer has found, in RPE's units.
#[derive(Default)]
struct Draft {
    offset_ms: f64,
    tempos: Vec<Tempo>,
    lines: Vec<DraftLine>,
    losses: Vec<String>,
}

#[derive(Default)]
struct DraftLine {
    /// In the order of [`Property::LAYERED`], each sorted.
    events: [Vec<Event>; 5],
    notes: Vec<Note>,
}

fn ramp(times: [Beat; 2], [start, end]: [f64; 2]) -> Event {
    Event::new(times[0], times[1], Value::Number(start), Value::Number(end))
}

impl Draft {
    fn finish(self) -> Result<Chart, Problem> {
        let event_count: usize = self.lines.iter().flat_map(|line| &line.events).map(Vec::len).sum();
        // No string in the blank chart holds a space.
        let template =
            if event_count > MOST_INDENTED_EVENTS { BLANK.split_whitespace().collect() } else { BLANK.to_owned() };
        self.written_like(file::read(template.into())?)
    }

    /// By way of RPE's own text, so that the result is what a saved import opens as, ids included.
    fn written_like(self, mut chart: Chart) -> Result<Chart, Problem> {
        chart.meta.offset_ms = self.offset_ms.round();
        chart.tempos = self.tempos;
        chart.lines = self.lines.into_iter().map(|line| Arc::new(line.finish())).collect();
        let text = chart.write()?;
        drop(chart);
        Ok(Chart { import: Some(Arc::new(self.losses)), ..file::read(text.into())? })
    }
}

impl DraftLine {
    fn finish(mut self) -> Line {
        let mut line = Line::new(LineSettings::default());
        for (property, mut events) in Property::LAYERED.into_iter().zip(self.events) {
            if events.is_empty() {
                events.push(ramp([Beat::ZERO, Beat::whole(1)], [0.0; 2]));
            }
            if let Some(list) = line.list_mut(Lane::new(0, property)) {
                list.edit().events = events;
            }
        }
        self.notes.sort_by_key(|note| (note.is_hold(), note.start_time));
        line.notes = Tracked::new(self.notes);
        line
    }
}

pub(super) fn export(chart: &Chart, target: &Format, path: Option<&Path>) -> Option<Result<Export, Problem>> {
    let export = match target {
        _ if *target == RPE => as_json(chart),
        _ if *target == PEZ && chart.package.is_some() => {
            chart.write_bytes().map(|bytes| Export { bytes, losses: Vec::new() })
        }
        _ if *target == PEZ => as_new_package(chart, &Assets::of(chart, path)),
        _ if *target == OFFICIAL => official_export::export(chart),
        _ => return None,
    };
    Some(export.map(|mut export| {
        export.losses.extend(chart.import.iter().flat_map(|losses| losses.iter().cloned()));
        export
    }))
}

/// The package's other files, which a chart on its own leaves behind.
fn package_loss(chart: &Chart) -> Option<String> {
    let names: Vec<&str> = chart.package.as_ref()?.names().collect();
    (!names.is_empty()).then(|| tr!("chart-loss-package", names = names.join(", ")))
}

fn as_json(chart: &Chart) -> Result<Export, Problem> {
    let mut chart = chart.clone();
    // It would be lost with `info.yml`.
    let package_offset = chart.package.as_ref().map_or(0.0, |package| package.offset_seconds());
    chart.meta.offset_ms += (package_offset * 1000.0).round();
    Ok(Export { bytes: chart.write()?.into_bytes(), losses: package_loss(&chart).into_iter().collect() })
}

fn as_new_package(chart: &Chart, assets: &Assets) -> Result<Export, Problem> {
    let mut names: Vec<String> = assets::named_by(chart).into_keys().map(str::to_owned).collect();
    if let Ok(extra) = assets.read(EXTRA_FILE) {
        names.push(EXTRA_FILE.to_owned());
        names.extend(files_of_extra(&extra));
    }
    let (mut files, mut losses) = (Vec::new(), Vec::new());
    for name in names {
        match assets.read(&name) {
            Ok(bytes) => files.push((name.replace('\\', "/").trim_start_matches("./").to_owned(), Arc::new(bytes))),
            Err(problem) => losses.push(problem.message),
        }
    }
    let package = Some(Arc::new(Package::new(&chart.meta, files)));
    let packed = Chart { package, is_spelt_for_phira: true, ..chart.clone() };
    Ok(Export { bytes: packed.write_bytes()?, losses })
}

/// The videos and custom shaders that an `extra.json` names. A built-in shader's name has no extension.
fn files_of_extra(extra: &[u8]) -> Vec<String> {
    let extra = parse_extra(extra);
    let named = |list: &str, key: &str| {
        let items = extra[list].as_array().into_iter().flatten();
        items.filter_map(|item| Some(item[key].as_str()?.trim_start_matches('/').to_owned())).collect::<Vec<_>>()
    };
    named("effects", "shader")
        .into_iter()
        .filter(|shader| shader.contains('.'))
        .chain(named("videos", "path"))
        .collect()
}

/// It is only passed through, so one that does not parse counts as saying nothing.
pub(super) fn parse_extra(bytes: &[u8]) -> serde_json::Value {
    serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_import_has_the_same_content_and_ids_with_or_without_white_space() {
        let [indented, compact] = [BLANK.to_owned(), BLANK.split_whitespace().collect()].map(|template| {
            let mut line = DraftLine::default();
            line.events[0] = (0..3).map(|beat| ramp([beat, beat + 1].map(Beat::whole), [0.1, 1.0 / 3.0])).collect();
            let draft = Draft { tempos: vec![Tempo::new(Beat::ZERO, 90.5)], lines: vec![line], ..Draft::default() };
            draft.written_like(file::read(template.into()).unwrap()).unwrap()
        });
        let ids = |chart: &Chart| {
            Vec::from_iter(chart.lines[0].lists().flat_map(|(_, list)| &list.events).map(|event| event.origin.id))
        };
        assert_eq!((&compact, ids(&compact)), (&indented, ids(&indented)));
        assert!(!compact.write().unwrap().contains([' ', '\n']));
    }
}
