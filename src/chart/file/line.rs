use super::event::read_layer;
use super::{Nullable, read_items, set};
use crate::chart::model::{
    Control, ControlKey, Event, Line, LineSettings, Link, Note, NoteTally, Property,
};
use crate::document::json::{FromJson, JsonError, Old, Reader, Span, ToJson, Tracked, Writer};

/// Its links are left as indices.
pub(super) fn read_line(reader: &mut Reader) -> Result<Line, JsonError> {
    let mut settings = LineSettings::default();
    let (mut father, mut group, mut stated) = (-1, 0, None);
    let (mut layers, mut extended, mut notes) = (Vec::new(), None, Tracked::default());
    let mut controls: [Vec<ControlKey>; 5] = Default::default();
    let origin = reader.object(|reader, key| match key {
        "Name" => set(reader, &mut settings.name),
        "Group" => set(reader, &mut group),
        "Texture" => set(reader, &mut settings.texture),
        "father" => set(reader, &mut father),
        "rotateWithFather" => set(reader, &mut settings.rotates_with_father),
        "isCover" => set(reader, &mut settings.cover),
        "zOrder" => set(reader, &mut settings.z_order),
        "bpmfactor" => set(reader, &mut settings.bpm_factor),
        "attachUI" => set(reader, &mut settings.attached_ui),
        "anchor" => set(reader, &mut settings.anchor),
        "isGif" => set(reader, &mut settings.is_gif),
        "numOfNotes" => set(reader, &mut stated),
        "eventLayers" => read_items(reader, |reader| read_layer(reader, &Property::LAYERED))
            .map(|read| layers = read),
        "extended" => read_layer(reader, &Property::EXTENDED).map(|read| extended = read),
        "notes" => Tracked::read_with(reader, |reader| read_items(reader, Note::read))
            .map(|read| notes = read),
        _ => match Control::ALL
            .into_iter()
            .find(|control| control.keys().0 == key)
        {
            Some(control) => read_items(reader, |reader| read_control_key(reader, control))
                .map(|keys| controls[control as usize] = keys),
            None => Ok(()),
        },
    })?;
    settings.father = Link::Index(father);
    settings.group = Link::Index(group);
    let mut line = Line {
        origin,
        settings,
        layers,
        extended,
        notes,
        controls,
        tally: NoteTally { stated, counted: 0 },
    };
    line.tally.counted = line.count_notes_but_holds();
    Ok(line)
}

fn read_control_key(reader: &mut Reader, control: Control) -> Result<ControlKey, JsonError> {
    let (mut distance, mut easing, mut value) = (0.0, Event::LINEAR, control.neutral());
    let origin = reader.object(|reader, key| match key {
        "x" => set(reader, &mut distance),
        "easing" => set(reader, &mut easing),
        _ if key == control.keys().1 => set(reader, &mut value),
        _ => Ok(()),
    })?;
    Ok(ControlKey {
        origin,
        distance,
        easing,
        value,
    })
}

struct KeyOf<'a>(Control, &'a ControlKey);

impl ToJson for KeyOf<'_> {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        let Self(control, key) = *self;
        let easing = Nullable::of(&key.easing, &Event::LINEAR);
        let (distance, value) = (
            Nullable::of(&key.distance, &0.0),
            Nullable::of(&key.value, &control.neutral()),
        );
        let mut fields = [
            easing.standard("easing"),
            value.standard(control.keys().1),
            distance.standard("x"),
        ];
        // RPE sorts its keys.
        match control {
            Control::Alpha => fields.swap(0, 1),
            Control::Distance => fields.swap(1, 2),
            _ => {}
        }
        out.object(key.origin, old, &fields);
    }

    fn span(&self) -> Option<Span> {
        self.1.origin.span()
    }
}

/// A line with the indices that its `father` and `Group` come to.
pub(super) struct LinkedLine<'a>(pub &'a Line, pub [i32; 2]);

impl ToJson for LinkedLine<'_> {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        let Self(line, [father, group]) = self;
        let (settings, default) = (&line.settings, LineSettings::default());
        let [position, size, skew, distance, alpha] = Control::ALL.map(|control| {
            let keys: Vec<_> = line.controls[control as usize]
                .iter()
                .map(|key| KeyOf(control, key))
                .collect();
            Nullable {
                is_default: keys.is_empty(),
                value: keys,
            }
        });
        let counted = line.count_notes_but_holds();
        let count = line.tally.stated.map(|stated| {
            if counted == line.tally.counted {
                stated
            } else {
                counted as i32
            }
        });
        out.object(
            line.origin,
            old,
            &[
                Nullable::of(group, &0).standard("Group"),
                Nullable::of(&settings.name, &default.name).standard("Name"),
                Nullable::of(&settings.texture, &default.texture).standard("Texture"),
                alpha.optional("alphaControl"),
                Nullable::of(&settings.anchor, &default.anchor).standard("anchor"),
                Nullable::of(&settings.attached_ui, &None).optional("attachUI"),
                Nullable::of(&settings.bpm_factor, &default.bpm_factor).standard("bpmfactor"),
                Nullable {
                    value: &line.layers,
                    is_default: line.layers.is_empty(),
                }
                .standard("eventLayers"),
                Nullable::of(&line.extended, &None).optional("extended"),
                Nullable::of(father, &-1).standard("father"),
                Nullable::of(&settings.cover, &default.cover).standard("isCover"),
                Nullable::of(&settings.is_gif, &false).standard("isGif"),
                Nullable {
                    value: &line.notes,
                    is_default: line.notes.is_empty(),
                }
                .optional("notes"),
                Nullable::of(&count, &None).optional("numOfNotes"),
                position.optional("posControl"),
                Nullable::of(&settings.rotates_with_father, &false).optional("rotateWithFather"),
                size.optional("sizeControl"),
                skew.optional("skewControl"),
                distance.optional("yControl"),
                Nullable::of(&settings.z_order, &0).standard("zOrder"),
            ],
        );
    }

    fn span(&self) -> Option<Span> {
        self.0.origin.span()
    }
}
