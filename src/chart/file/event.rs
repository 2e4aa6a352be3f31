use std::sync::Arc;

use super::{Nullable, Whole, read_items, set};
use crate::chart::model::{Beat, Details, Event, EventList, Layer, Property, Value};
use crate::document::json::{
    Field, FromJson, JsonError, Old, Reader, Run, Span, Stencil, ToJson, Tracked, Writer,
};

pub(super) fn read_layer(
    reader: &mut Reader,
    properties: &[Property],
) -> Result<Option<Layer>, JsonError> {
    if reader.null() {
        return Ok(None);
    }
    let mut lists = Layer::empty(properties).lists;
    let origin = reader.object(|reader, key| {
        if let Some(list) = lists.iter_mut().find(|list| list.property.key() == key) {
            let property = list.property;
            *list = Tracked::read_with(reader, |reader| {
                let mut run = Run::default();
                read_items(reader, |reader| read_event(reader, property, &mut run))
                    .map(|events| EventList { property, events })
            })?;
        }
        Ok(())
    })?;
    Ok(Some(Layer { origin, lists }))
}

/// What an event's object says.
struct Stated {
    times: [Option<Beat>; 2],
    values: [Option<Value>; 2],
    easing: i32,
    link_group: i32,
    details: Details,
}

impl Default for Stated {
    fn default() -> Self {
        Self {
            times: [None; 2],
            values: [None, None],
            easing: Event::LINEAR,
            link_group: 0,
            details: Details::PLAIN,
        }
    }
}

fn read_event<'a>(
    reader: &mut Reader<'a>,
    property: Property,
    run: &mut Run<'a, Stated>,
) -> Result<Event, JsonError> {
    let value = |reader: &mut Reader| match property {
        Property::Colour => FromJson::read(reader).map(Value::Colour),
        Property::Text => String::read(reader).map(|text| Value::Text(Arc::new(text))),
        _ => reader.number().map(Value::Number),
    };
    let origin = run.read(reader, |reader, key, stated| match key {
        "startTime" => Beat::read(reader).map(|beat| stated.times[0] = Some(beat)),
        "endTime" => Beat::read(reader).map(|beat| stated.times[1] = Some(beat)),
        "start" => value(reader).map(|value| stated.values[0] = Some(value)),
        "end" => value(reader).map(|value| stated.values[1] = Some(value)),
        "easingType" => set(reader, &mut stated.easing),
        "easingLeft" => set(reader, &mut stated.details.cut[0]),
        "easingRight" => set(reader, &mut stated.details.cut[1]),
        "bezier" => set(reader, &mut stated.details.bezier),
        "bezierPoints" => set(reader, &mut stated.details.bezier_points),
        "linkgroup" => set(reader, &mut stated.link_group),
        "font" => set(reader, &mut stated.details.font),
        _ => Ok(()),
    })?;
    let stated = &run.values;
    let missing = |key| JsonError::missing_key(origin, key);
    let ([start_time, end_time], [start, end]) = (stated.times, stated.values.clone());
    let times = [
        start_time.ok_or_else(|| missing("startTime"))?,
        end_time.ok_or_else(|| missing("endTime"))?,
    ];
    let values = [
        start.ok_or_else(|| missing("start"))?,
        end.ok_or_else(|| missing("end"))?,
    ];
    let mut event = Event::with_origin(origin, times, values);
    event.easing = stated.easing;
    event.link_group = stated.link_group;
    if stated.details != Details::PLAIN {
        event.change_details(|plain| plain.clone_from(&stated.details));
    }
    Ok(event)
}

impl ToJson for Layer {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        let mut lists: Vec<_> = self
            .lists
            .iter()
            .map(|value| Nullable {
                value,
                is_default: value.events.is_empty(),
            })
            .collect();
        lists.sort_by_key(|list| list.value.property.key());
        let fields: Vec<Field> = lists
            .iter()
            .map(|list| list.optional(list.value.property.key()))
            .collect();
        out.object(self.origin, old, &fields);
    }

    fn span(&self) -> Option<Span> {
        self.origin.span()
    }
}

impl ToJson for EventList {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        let stencil = Stencil::default();
        let listed = self.events.iter().map(|event| ListedEvent {
            property: self.property,
            event,
            stencil: &stencil,
        });
        out.array(old, listed);
    }
}

/// A value, whose spelling depends on its list.
struct Of<'a>(Property, &'a Value);

impl ToJson for Of<'_> {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        let Self(property, value) = self;
        match property {
            Property::Colour => value.colour().write(out, old),
            Property::Text => out.string(value.text(), old),
            Property::Alpha => Whole(value.number()).write(out, old),
            _ => value.number().write(out, old),
        }
    }
}

struct ListedEvent<'a> {
    property: Property,
    event: &'a Event,
    /// For the list's new straight events. An import or a baked motion has little else.
    stencil: &'a Stencil,
}

impl ToJson for ListedEvent<'_> {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        let (property, event) = (self.property, self.event);
        let (start, end) = (Of(property, &event.start), Of(property, &event.end));
        if !self.is_new_and_straight() {
            let times: [&dyn ToJson; 2] = [&event.start_time, &event.end_time];
            return self.write_with(times, [&start, &end], out, old);
        }
        let (from, to) = (&event.start_time.0, &event.end_time.0);
        let numbers: [&dyn ToJson; 8] = [
            &from[0], &from[1], &from[2], &to[0], &to[1], &to[2], &start, &end,
        ];
        self.stencil.write(out, old, numbers, |out, holes| {
            let [from, to] = [0_usize, 3].map(|at| [&holes[at], &holes[at + 1], &holes[at + 2]]);
            self.write_with([&from, &to], [&holes[6], &holes[7]], out, old);
        });
    }

    fn span(&self) -> Option<Span> {
        self.event.origin.span()
    }
}

impl ListedEvent<'_> {
    /// Whether its times and two numbers are all that there is to it.
    fn is_new_and_straight(&self) -> bool {
        let event = self.event;
        event.origin.is_blank()
            && self.property.is_numeric()
            && (event.easing, event.link_group) == (Event::LINEAR, 0)
            && event.is_plain()
    }

    fn write_with(
        &self,
        [start_time, end_time]: [&dyn ToJson; 2],
        [start, end]: [&dyn ToJson; 2],
        out: &mut Writer,
        old: Option<Old>,
    ) {
        let (property, event) = (self.property, self.event);
        let (details, plain) = (event.details(), Details::PLAIN);
        let bezier = Nullable::of(&details.bezier, &plain.bezier);
        let mut points = Nullable::of(&details.bezier_points, &plain.bezier_points);
        let [left, right] = [0, 1].map(|side| Nullable::of(&details.cut[side], &plain.cut[side]));
        let easing = Nullable::of(&event.easing, &Event::LINEAR);
        let font = Nullable::of(&details.font, &plain.font);
        let link_group = Nullable::of(&event.link_group, &0);
        // A new bezier needs its points even when they are all zero.
        points.is_default &= bezier.is_default || event.origin.span().is_some();
        // With no sibling to follow, a speed event is written as RPE did before it could ease them.
        let is_bare = property == Property::Speed && old.is_none() && event.origin.span().is_none();
        let rule = if is_bare {
            Field::optional
        } else {
            Field::standard
        };
        let fields = [
            rule("bezier", &bezier, bezier.is_default),
            rule("bezierPoints", &points, points.is_default),
            rule("easingLeft", &left, left.is_default),
            rule("easingRight", &right, right.is_default),
            rule("easingType", &easing, easing.is_default),
            Field::required("end", end),
            Field::required("endTime", end_time),
            font.optional("font"),
            link_group.standard("linkgroup"),
            Field::required("start", start),
            Field::required("startTime", start_time),
        ];
        out.object(event.origin, old, &fields);
    }
}
