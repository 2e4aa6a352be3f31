//! Writes `extra.json` against its source, so that only what was edited changes.

use crate::chart::model::{
    Beat, Chart, Effect, EffectKind, Event, Link, Tempo, UniformKind, Value, Variable, VideoScale,
};
use crate::document::json::{Field, JsonFile, Old, Origin, Reader, Span, ToJson, Writer};

/// What a new file is written against.
const BLANK: &str = "{\n  \"bpm\": 120,\n  \"effects\": []\n}\n";

pub(super) fn text(chart: &Chart) -> String {
    let extra = &chart.extra;
    let source = extra.source.as_deref().map_or(BLANK, String::as_str);
    match JsonFile::read_with(source.into(), |reader| reader.skip()) {
        Ok((file, _)) if extra.fault.is_none() => file.write(&Root(chart)),
        _ => source.to_owned(),
    }
}

/// A value that is written by a function.
struct With<F>(F);

impl<F: Fn(&mut Writer, Option<Old>)> ToJson for With<F> {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        (self.0)(out, old);
    }
}

/// Keeps a `null` for as long as the value is the default that it was read as.
fn or_null(value: impl ToJson, is_default: bool) -> impl ToJson {
    With(move |out: &mut Writer, old: Option<Old>| {
        if !(is_default && out.keep_if(old, Reader::null)) {
            value.write(out, old);
        }
    })
}

struct Root<'a>(&'a Chart);

impl ToJson for Root<'_> {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        let Self(chart) = *self;
        let entries = chart.extra.effects.iter();
        let (videos, shaders): (Vec<_>, Vec<_>) = entries
            .map(|effect| Entry { chart, effect })
            .partition(|entry| entry.effect.is_video());
        let tempos = With(|out: &mut Writer, old| write_tempos(chart, out, old));
        let fields = [
            Field::required("bpm", &tempos),
            Field::standard("effects", &shaders, shaders.is_empty()),
            Field::standard("videos", &videos, videos.is_empty()),
        ];
        out.object_in_place(old, &fields);
    }
}

fn write_tempos(chart: &Chart, out: &mut Writer, old: Option<Old>) {
    let was_list = old.is_some_and(|old| out.source(old.span).starts_with('['));
    // The origins of the chart's own tempos point into another file.
    let are_borrowed = chart.extra.tempos.is_empty();
    let entry = |tempo: &Tempo| {
        TempoEntry(Tempo {
            origin: if are_borrowed {
                Origin::fresh()
            } else {
                tempo.origin
            },
            ..tempo.clone()
        })
    };
    match chart.extra_tempos() {
        [] => out.number(Tempo::FALLBACK_BPM, old, true),
        [only] if !was_list && only.start_time == Beat::ZERO => out.number(only.bpm, old, true),
        tempos => out.array(old, tempos.iter().map(entry)),
    }
}

struct TempoEntry(Tempo);

impl ToJson for TempoEntry {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        let Self(tempo) = self;
        let time = for_phira(tempo.start_time);
        let fields = [
            Field::required("time", &time),
            Field::required("bpm", &tempo.bpm),
        ];
        out.object(tempo.origin, old, &fields);
    }

    fn span(&self) -> Option<Span> {
        self.0.origin.span()
    }
}

/// A chart's beat may have a negative fraction, which Phira refuses here.
fn for_phira(beat: Beat) -> Beat {
    let Beat([_, numerator, denominator]) = beat;
    if numerator < 0 || denominator < 0 {
        beat + Beat::ZERO
    } else {
        beat
    }
}

struct Entry<'a> {
    chart: &'a Chart,
    effect: &'a Effect,
}

impl ToJson for Entry<'_> {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        let Self { chart, effect } = *self;
        let variables: Vec<Field> = effect
            .variables
            .iter()
            .map(|variable| Field::optional(variable.uniform.name(), variable, !variable.is_set()))
            .collect();
        let start = for_phira(effect.start);
        match &effect.kind {
            EffectKind::Shader {
                name,
                end,
                is_global,
            } => {
                let end = for_phira(*end);
                let vars = With(|out: &mut Writer, old| out.object_in_place(old, &variables));
                let fields = [
                    Field::required("start", &start),
                    Field::required("end", &end),
                    Field::required("shader", name),
                    Field::optional("global", is_global, !is_global),
                    Field::optional(
                        "vars",
                        &vars,
                        !effect.variables.iter().any(Variable::is_set),
                    ),
                ];
                out.object(effect.origin, old, &fields);
            }
            EffectKind::Video {
                path,
                scale,
                attachment,
            } => {
                let line = attachment.and_then(|link| match link {
                    Link::To(id) => chart.line_index(id).map(|index| index as i32),
                    Link::Index(index) => Some(index),
                });
                let attach = line.map(|line| {
                    With(move |out: &mut Writer, old| {
                        out.object_in_place(old, &[Field::required("line", &line)]);
                    })
                });
                let is_at_zero = start == Beat::ZERO;
                let is_cropped = *scale == VideoScale::default();
                let time = or_null(start, is_at_zero);
                let scale = or_null(scale.key().to_owned(), is_cropped);
                let mut fields = vec![
                    Field::required("path", path),
                    Field::standard("time", &time, is_at_zero),
                    Field::optional("scale", &scale, is_cropped),
                    Field::optional("attach", &attach, line.is_none()),
                ];
                fields.extend(variables);
                out.object(effect.origin, old, &fields);
            }
        }
    }

    fn span(&self) -> Option<Span> {
        self.effect.origin.span()
    }
}

impl ToJson for Variable {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        let kind = self.uniform.kind;
        if self.list.events.is_empty() {
            let constant = self.constant.as_ref();
            constant.map(|value| Of(kind, value)).write(out, old);
        } else {
            out.array(old, self.list.events.iter().map(|event| Of(kind, event)));
        }
    }
}

/// An event or a value, whose spelling depends on its variable.
struct Of<'a, T>(UniformKind, &'a T);

impl ToJson for Of<'_, Value> {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        let Self(kind, value) = *self;
        let channels = value.channels();
        match kind {
            UniformKind::Number => channels[0].write(out, old),
            UniformKind::Pair => out.array(old, &channels[..2]),
            UniformKind::Colour => {
                // A colour that replaces a pair must not take over its `.0`.
                let is_colour = |old: &Old| out.source(old.span).matches(',').count() == 3;
                let old = old.filter(is_colour);
                out.array(old, channels.map(|level| level.round() as u8));
            }
        }
    }
}

impl ToJson for Of<'_, Event> {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        let Self(kind, event) = *self;
        let [start_time, end_time] = [event.start_time, event.end_time].map(for_phira);
        let (start, end) = (Of(kind, &event.start), Of(kind, &event.end));
        let [left, right] = event.details().cut;
        let fields = [
            Field::required("startTime", &start_time),
            Field::required("endTime", &end_time),
            Field::required("easingType", &event.easing),
            Field::optional("easingLeft", &left, left == 0.0),
            Field::optional("easingRight", &right, right == 1.0),
            Field::required("start", &start),
            Field::required("end", &end),
        ];
        out.object(event.origin, old, &fields);
    }

    fn span(&self) -> Option<Span> {
        self.1.origin.span()
    }
}
