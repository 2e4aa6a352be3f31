//! Reads `extra.json` as strictly as Phira, which refuses the whole chart over any fault in it.

use std::sync::Arc;

use crate::chart::model::{
    Beat, Chart, Effect, EffectKind, Event, EventList, Extra, Link, Property, Tempo, Uniform,
    UniformKind, Value, Variable, VideoScale,
};
use crate::document::json::{FromJson, JsonError, JsonFile, Reader, Span, Tracked, ValueKind};
use crate::document::{Problem, Source};
use crate::tr;

/// Keeps the ids of this file's objects apart from those of the chart's.
const FIRST_ORDINAL: u64 = 1 << 61;

impl Extra {
    /// `None` is a file that is not there.
    pub(in crate::chart) fn read(text: Option<&str>, chart: &Chart) -> Self {
        let Some(text) = text else {
            return Self::default();
        };
        let mut extra = Reading::default().file(text).unwrap_or_else(|fault| Self {
            fault: Some(fault.to_string()),
            ..Self::default()
        });
        extra.source = Some(Arc::new(text.to_owned()));
        // The charts of one package share the file, and a line's id means something in only one.
        if !chart.may_share_files() {
            for effect in extra.effects.iter_mut().map(Arc::make_mut) {
                if let EffectKind::Video {
                    attachment: Some(link),
                    ..
                } = &mut effect.kind
                    && let Link::Index(index) = *link
                    && let Some(line) = chart.lines.get(index as usize)
                {
                    *link = Link::To(line.id());
                }
            }
        }
        extra
    }
}

/// The text as Phira needs it, if that is not how it is spelt.
pub fn respelt(text: &str) -> Option<String> {
    let body = Source::from(text);
    let body = body.without_bom();
    let mut reading = Reading::default();
    reading.file(body).ok()?;
    let (mut mended, mut copied) = (String::new(), 0);
    for (span, spelling) in reading.spellings {
        mended.push_str(&body[copied..span.range().start]);
        mended.push_str(&spelling);
        copied = span.range().end;
    }
    mended.push_str(&body[copied..]);
    (mended != text).then_some(mended)
}

#[derive(Default)]
struct Reading {
    /// The values that Phira takes in only one spelling, in the file's order.
    spellings: Vec<(Span, String)>,
}

fn refusal(offset: usize, code: &'static str) -> JsonError {
    JsonError::new(offset, code, tr!(code))
}

impl Reading {
    fn file(&mut self, text: &str) -> Result<Extra, Problem> {
        let (_, extra) = JsonFile::read_with(text.into(), |reader| {
            reader.count_objects_from(FIRST_ORDINAL);
            let (mut tempos, mut effects) = (None, Vec::new());
            let origin = reader.object(|reader, key| {
                let read = match key {
                    "bpm" => return self.tempos(reader).map(|read| tempos = Some(read)),
                    "effects" => Self::shader,
                    "videos" => Self::video,
                    _ => return Ok(()),
                };
                let item = |reader: &mut Reader| {
                    read(self, reader).map(|effect| effects.push(Arc::new(effect)))
                };
                reader.array(item).map(drop)
            })?;
            Ok(Extra {
                tempos: tempos.ok_or_else(|| JsonError::missing_key(origin, "bpm"))?,
                effects,
                ..Extra::default()
            })
        })?;
        Ok(extra)
    }

    /// A number, or a list of `{time, bpm}`.
    fn tempos(&mut self, reader: &mut Reader) -> Result<Vec<Tempo>, JsonError> {
        if reader.peek()? != ValueKind::Array {
            return Ok(vec![Tempo::new(Beat::ZERO, reader.number()?)]);
        }
        let mut tempos = Vec::new();
        let span = reader.array(|reader| {
            let (mut time, mut bpm) = (None, None);
            let origin = reader.object(|reader, key| match key {
                "time" => self.beat(reader).map(|beat| time = Some(beat)),
                "bpm" => reader.number().map(|number| bpm = Some(number)),
                _ => Ok(()),
            })?;
            tempos.push(Tempo {
                origin,
                start_time: time.ok_or_else(|| JsonError::missing_key(origin, "time"))?,
                bpm: bpm.ok_or_else(|| JsonError::missing_key(origin, "bpm"))?,
            });
            Ok(())
        })?;
        if tempos.is_empty() {
            return Err(refusal(span.range().start, "chart-no-bpm"));
        }
        Ok(tempos)
    }

    fn shader(&mut self, reader: &mut Reader) -> Result<Effect, JsonError> {
        let (mut start, mut end, mut name, mut is_global) = (None, None, None, false);
        let mut variables = Vec::new();
        let origin = reader.object(|reader, key| match key {
            "start" => self.beat(reader).map(|beat| start = Some(beat)),
            "end" => self.beat(reader).map(|beat| end = Some(beat)),
            "shader" => self.name(reader).map(|read| name = Some(read)),
            "global" => reader.boolean().map(|read| is_global = read),
            "vars" => reader
                .object(|reader, key| self.variable(reader, key, None, &mut variables))
                .map(drop),
            _ => Ok(()),
        })?;
        let missing = |key| JsonError::missing_key(origin, key);
        Ok(Effect {
            origin,
            start: start.ok_or_else(|| missing("start"))?,
            kind: EffectKind::Shader {
                name: name.ok_or_else(|| missing("shader"))?,
                end: end.ok_or_else(|| missing("end"))?,
                is_global,
            },
            variables: without_repeats(variables),
        })
    }

    fn video(&mut self, reader: &mut Reader) -> Result<Effect, JsonError> {
        let (mut path, mut start, mut attachment) = (None, Beat::ZERO, None);
        let (mut scale, mut variables) = (VideoScale::default(), Vec::new());
        let origin = reader.object(|reader, key| match key {
            "path" => self.name(reader).map(|read| path = Some(read)),
            "alpha" | "dim" => {
                self.variable(reader, key, Some(UniformKind::Number), &mut variables)
            }
            _ if reader.null() => Ok(()),
            "time" => self.beat(reader).map(|beat| start = beat),
            "scale" => read_scale(reader).map(|read| scale = read),
            "attach" => self.attachment(reader).map(|link| attachment = Some(link)),
            _ => Ok(()),
        })?;
        Ok(Effect {
            origin,
            start,
            kind: EffectKind::Video {
                path: path.ok_or_else(|| JsonError::missing_key(origin, "path"))?,
                scale,
                attachment,
            },
            variables: without_repeats(variables),
        })
    }

    fn attachment(&mut self, reader: &mut Reader) -> Result<Link, JsonError> {
        let mut line = None;
        let origin = reader.object(|reader, key| match key {
            "line" => self.natural(reader).map(|read| line = Some(read)),
            _ => Ok(()),
        })?;
        line.map(Link::Index)
            .ok_or_else(|| JsonError::missing_key(origin, "line"))
    }

    /// A number, a pair or a colour, or a list of events of one of these. Its first value says
    /// which, unless it must be of one `kind`.
    fn variable(
        &mut self,
        reader: &mut Reader,
        name: &str,
        mut kind: Option<UniformKind>,
        variables: &mut Vec<Variable>,
    ) -> Result<(), JsonError> {
        let uniform = |kind: Option<_>| Uniform::new(name, kind.unwrap_or(UniformKind::Number));
        let mut variable = Variable::unset(uniform(kind));
        let items = item_kinds(reader)?;
        if items.as_ref().is_some_and(Vec::is_empty) {
            return Err(refusal(reader.offset(), "chart-extra-empty-variable"));
        } else if items.is_some_and(|items| items[0] == ValueKind::Object) {
            variable.list = Tracked::read_with(reader, |reader| {
                let mut events = Vec::new();
                reader.array(|reader| {
                    self.event(reader, &mut kind)
                        .map(|event| events.push(event))
                })?;
                let property = Property::Variable(uniform(kind));
                Ok(EventList { property, events })
            })?;
            variable.uniform = uniform(kind);
        } else if !reader.null() {
            let constant = self.value(reader, &mut kind)?;
            variable = Variable::unset(uniform(kind));
            variable.constant = Some(constant);
        }
        variables.push(variable);
        Ok(())
    }

    fn event(
        &mut self,
        reader: &mut Reader,
        kind: &mut Option<UniformKind>,
    ) -> Result<Event, JsonError> {
        let (mut start_time, mut end_time, mut start, mut end) = (None, None, None, None);
        let (mut easing, mut cut) = (None, [0.0, 1.0]);
        let origin = reader.object(|reader, key| match key {
            "startTime" => self.beat(reader).map(|beat| start_time = Some(beat)),
            "endTime" => self.beat(reader).map(|beat| end_time = Some(beat)),
            "start" => self.value(reader, kind).map(|value| start = Some(value)),
            "end" => self.value(reader, kind).map(|value| end = Some(value)),
            "easingType" => self.whole(reader).map(|number| easing = Some(number)),
            "easingLeft" => reader.number().map(|number| cut[0] = number),
            "easingRight" => reader.number().map(|number| cut[1] = number),
            _ => Ok(()),
        })?;
        let missing = |key| JsonError::missing_key(origin, key);
        let times = [
            start_time.ok_or_else(|| missing("startTime"))?,
            end_time.ok_or_else(|| missing("endTime"))?,
        ];
        let values = [
            start.ok_or_else(|| missing("start"))?,
            end.ok_or_else(|| missing("end"))?,
        ];
        let mut event = Event::with_origin(origin, times, values);
        event.easing = easing.ok_or_else(|| missing("easingType"))?;
        event.change_details(|details| details.cut = cut);
        Ok(event)
    }

    fn value(
        &mut self,
        reader: &mut Reader,
        kind: &mut Option<UniformKind>,
    ) -> Result<Value, JsonError> {
        let found = match item_kinds(reader)?.map(|items| items.len()) {
            None => UniformKind::Number,
            Some(2) => UniformKind::Pair,
            Some(4) => UniformKind::Colour,
            Some(_) => return Err(refusal(reader.offset(), "chart-extra-bad-value")),
        };
        if *kind.get_or_insert(found) != found {
            return Err(refusal(reader.offset(), "chart-extra-mixed-values"));
        }
        if found == UniformKind::Number {
            return reader.number().map(Value::Number);
        }
        let mut channels = Vec::new();
        reader.array(|reader| {
            channels.push(match found {
                UniformKind::Colour => self.whole::<u8>(reader)?.into(),
                UniformKind::Number | UniformKind::Pair => reader.number()?,
            });
            Ok(())
        })?;
        Ok(Value::Vector(channels.into()))
    }

    /// Phira takes no negative fraction.
    fn beat(&mut self, reader: &mut Reader) -> Result<Beat, JsonError> {
        let beat = Beat::read(&mut reader.ahead())?;
        let mut is_whole_part = true;
        reader.array(|reader| {
            if std::mem::take(&mut is_whole_part) {
                self.whole::<i32>(reader).map(drop)
            } else {
                self.natural(reader).map(drop)
            }
        })?;
        Ok(beat)
    }

    fn natural(&mut self, reader: &mut Reader) -> Result<i32, JsonError> {
        u32::read(&mut reader.ahead())?;
        self.whole(reader)
    }

    fn whole<T: TryFrom<i64> + ToString>(&mut self, reader: &mut Reader) -> Result<T, JsonError> {
        let (number, span) = reader.spanned(Reader::integer::<T>)?;
        self.spellings.push((span, number.to_string()));
        Ok(number)
    }

    fn name(&mut self, reader: &mut Reader) -> Result<String, JsonError> {
        let (name, span) = reader.spanned(String::read)?;
        if name.contains('\\') {
            let mended = serde_json::Value::from(name.replace('\\', "/"));
            self.spellings.push((span, mended.to_string()));
        }
        Ok(name)
    }
}

/// What the next value holds, if it is an array. It stays unread.
fn item_kinds(reader: &mut Reader) -> Result<Option<Vec<ValueKind>>, JsonError> {
    if reader.peek()? != ValueKind::Array {
        return Ok(None);
    }
    let mut kinds = Vec::new();
    reader.ahead().array(|reader| {
        kinds.push(reader.peek()?);
        reader.skip().map(drop)
    })?;
    Ok(Some(kinds))
}

fn read_scale(reader: &mut Reader) -> Result<VideoScale, JsonError> {
    let offset = reader.offset();
    let key = reader.string()?;
    let known = VideoScale::ALL.into_iter().find(|scale| scale.key() == key);
    known.ok_or_else(|| refusal(offset, "chart-extra-bad-scale"))
}

/// Of a repeated key the last counts.
fn without_repeats(mut variables: Vec<Variable>) -> Vec<Variable> {
    let mut names = std::collections::HashSet::new();
    variables.reverse();
    variables.retain(|variable| names.insert(variable.uniform.name()));
    variables.reverse();
    variables
}
