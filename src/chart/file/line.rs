use super::event::read_layer;
use super::{Nullable, read_items, set};
use crate::chart::model::{
    Control, ControlKey, Event, Line, LineSettings, Link, Note, NoteTally, Property,
    with_line_fields,
};
use crate::document::json::{
    Field, FromJson, JsonError, Old, Reader, Span, ToJson, Tracked, Writer,
};

macro_rules! settings_in_json {
    ($object:ident; $(
        $(#[doc = $help:literal])+
        $field:ident: $type:ty = $default:expr, $key:literal, $presence:ident $(, $loss:literal)?
            => $form:ident $arguments:tt;
    )+) => {
        /// A key that is not that of a setting is left unread.
        fn read_setting(
            reader: &mut Reader,
            key: &str,
            settings: &mut LineSettings,
        ) -> Result<(), JsonError> {
            match key {
                $($key => set(reader, &mut settings.$field),)+
                _ => Ok(()),
            }
        }

        /// Writes the line's settings together with `others`, sorted by key as RPE does.
        fn write_with_settings<const N: usize>(
            line: &Line,
            others: [Field; N],
            out: &mut Writer,
            old: Option<Old>,
        ) {
            let default = LineSettings::default();
            $(let $field = Nullable::of(&line.settings.$field, &default.$field);)+
            let mut fields = vec![$($field.$presence($key)),+];
            fields.extend(others);
            fields.sort_unstable_by_key(Field::key);
            out.object(line.origin, old, &fields);
        }
    };
}
with_line_fields!(settings_in_json);

/// Its links are left as indices.
pub(super) fn read_line(reader: &mut Reader) -> Result<Line, JsonError> {
    let mut settings = LineSettings::default();
    let (mut father, mut group, mut stated) = (-1, 0, None);
    let (mut layers, mut extended, mut notes) = (Vec::new(), None, Tracked::default());
    let mut controls: [Vec<ControlKey>; 5] = Default::default();
    let origin = reader.object(|reader, key| match key {
        "Group" => set(reader, &mut group),
        "father" => set(reader, &mut father),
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
            None => read_setting(reader, key, &mut settings),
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

pub(super) struct LinkedLine<'a> {
    pub line: &'a Line,
    /// What its `father` and `Group` come to.
    pub indices: [i32; 2],
    pub is_as_read: bool,
}

impl ToJson for LinkedLine<'_> {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        let (line, [father, group]) = (self.line, &self.indices);
        if self.is_as_read && out.keep_unedited(line.origin.span()) {
            return;
        }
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
        write_with_settings(
            line,
            [
                Nullable::of(group, &0).standard("Group"),
                alpha.optional("alphaControl"),
                Nullable {
                    value: &line.layers,
                    is_default: line.layers.is_empty(),
                }
                .standard("eventLayers"),
                Nullable::of(&line.extended, &None).optional("extended"),
                Nullable::of(father, &-1).standard("father"),
                Nullable {
                    value: &line.notes,
                    is_default: line.notes.is_empty(),
                }
                .optional("notes"),
                Nullable::of(&count, &None).optional("numOfNotes"),
                position.optional("posControl"),
                size.optional("sizeControl"),
                skew.optional("skewControl"),
                distance.optional("yControl"),
            ],
            out,
            old,
        );
    }

    fn span(&self) -> Option<Span> {
        self.line.origin.span()
    }
}
