use std::sync::Arc;

use super::{Nullable, Whole, read_items, set};
use crate::chart::model::{Beat, Details, Event, EventList, Layer, Property, Value};
use crate::document::json::{
    Field, FromJson, JsonError, Old, Reader, Span, ToJson, Tracked, Writer,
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
                read_items(reader, |reader| read_event(reader, property))
                    .map(|events| EventList { property, events })
            })?;
        }
        Ok(())
    })?;
    Ok(Some(Layer { origin, lists }))
}

fn read_event(reader: &mut Reader, property: Property) -> Result<Event, JsonError> {
    let (mut start_time, mut end_time, mut start, mut end) = (None, None, None, None);
    let (mut easing, mut link_group, mut details) = (Event::LINEAR, 0, Details::PLAIN);
    let value = |reader: &mut Reader| match property {
        Property::Colour => FromJson::read(reader).map(Value::Colour),
        Property::Text => String::read(reader).map(|text| Value::Text(Arc::new(text))),
        _ => reader.number().map(Value::Number),
    };
    let origin = reader.object(|reader, key| match key {
        "startTime" => Beat::read(reader).map(|beat| start_time = Some(beat)),
        "endTime" => Beat::read(reader).map(|beat| end_time = Some(beat)),
        "start" => value(reader).map(|value| start = Some(value)),
        "end" => value(reader).map(|value| end = Some(value)),
        "easingType" => set(reader, &mut easing),
        "easingLeft" => set(reader, &mut details.cut[0]),
        "easingRight" => set(reader, &mut details.cut[1]),
        "bezier" => set(reader, &mut details.bezier),
        "bezierPoints" => set(reader, &mut details.bezier_points),
        "linkgroup" => set(reader, &mut link_group),
        "font" => set(reader, &mut details.font),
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
    event.easing = easing;
    event.link_group = link_group;
    event.change_details(|plain| *plain = details);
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
        out.array(
            old,
            self.events.iter().map(|event| Of(self.property, event)),
        );
    }
}

/// An event or a value, whose spelling depends on its list.
struct Of<'a, T>(Property, &'a T);

impl ToJson for Of<'_, Value> {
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

impl ToJson for Of<'_, Event> {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        let Self(property, event) = *self;
        let (details, plain) = (event.details(), Details::PLAIN);
        let (start, end) = (Of(property, &event.start), Of(property, &event.end));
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
            Field::required("end", &end),
            Field::required("endTime", &event.end_time),
            font.optional("font"),
            link_group.standard("linkgroup"),
            Field::required("start", &start),
            Field::required("startTime", &event.start_time),
        ];
        out.object(event.origin, old, &fields);
    }

    fn span(&self) -> Option<Span> {
        self.1.origin.span()
    }
}
