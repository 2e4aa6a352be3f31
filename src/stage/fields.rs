//! What each field of a scene file holds.
//!
//! `settings!` describes a field where it declares it. The inspector chooses its widgets by these
//! descriptions, the checks find unknown keys and names by them, and renaming an entity follows
//! them.

use std::sync::Arc;

use glam::Vec2;
use serde::de::{self, DeserializeOwned};

pub struct Field {
    /// As Rust spells it, which for a keyword is with `r#`.
    pub(super) identifier: &'static str,
    pub kind: Kind,
}

impl Field {
    /// Its key in the file.
    pub fn key(&self) -> &'static str {
        self.identifier.trim_start_matches("r#")
    }

    pub fn find(fields: &'static [Self], key: &str) -> Option<&'static Self> {
        fields.iter().find(|field| field.key() == key)
    }
}

#[derive(Clone, Copy)]
pub enum Kind {
    Flag,
    Text,
    /// A number, or a vector of a few. The unit may be empty.
    Number {
        unit: &'static str,
        step: Step,
    },
    /// A whole number, or a vector of a few.
    Whole {
        unit: &'static str,
        least: i64,
        most: i64,
    },
    /// Red, green, blue and alpha, each from 0 to 1.
    Colour,
    /// A whole number whose bits are collision layers.
    Bits,
    /// One of the words that the function lists.
    Word(fn() -> Vec<&'static str>),
    /// A path in the asset root.
    File(FileKind),
    /// The name of something else in the scene, or empty.
    Name(Named),
    /// Any Lua value, written as in saved state. It may refer to entities.
    Lua,
    /// The lines of a Lua function.
    Code,
    /// Part of a tilemap, which is painted on the canvas and never typed.
    Painted,
    Group(&'static [Field]),
    /// A group that an entity may have or lack.
    Component(&'static [Field], Realm),
    /// `blank` is the JSON of an item that has just been added.
    List {
        item: &'static Kind,
        blank: &'static str,
    },
    /// Like a list, but the user names each item.
    Table {
        item: &'static Kind,
        blank: &'static str,
    },
    /// The scene's list of entities, each of which is described by `Blueprint::FIELDS`.
    Entities,
}

/// How fast dragging changes a number.
#[derive(Clone, Copy)]
pub enum Step {
    Fine,
    Coarse,
    /// Fine while the number is small.
    BySize,
}

#[derive(Clone, Copy)]
pub enum FileKind {
    Picture,
    Model,
    Json,
    Lua,
    Level,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Named {
    Entity,
    /// An entity that has a navmesh. An empty name means the first.
    Navmesh,
    Scene,
    Axis,
    Action,
    /// An animation of the entity's model.
    Clip,
}

/// The world that a component works in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Realm {
    Flat,
    Spatial,
    Either,
}

/// A type that needs no further word to describe a field.
pub trait Described {
    const KIND: Kind;
}

/// A struct that `settings!` has declared.
pub trait Fields {
    const FIELDS: &'static [Field];
}

macro_rules! describe {
    ($($type:ty => $kind:expr,)*) => {
        $(impl Described for $type {
            const KIND: Kind = $kind;
        })*
    };
}

describe! {
    bool => Kind::Flag,
    String => Kind::Text,
    f32 => number("", Step::BySize),
    Vec2 => number("", Step::BySize),
    u8 => whole("", 0, u8::MAX as i64),
    u32 => whole("", 0, i32::MAX as i64),
    i32 => whole("", i32::MIN as i64, i32::MAX as i64),
}

impl<T: Fields> Fields for Arc<T> {
    const FIELDS: &'static [Field] = T::FIELDS;
}

impl<T: Fields> Described for Option<T> {
    const KIND: Kind = Kind::Component(T::FIELDS, Realm::Flat);
}

const fn number(unit: &'static str, step: Step) -> Kind {
    Kind::Number { unit, step }
}

const fn whole(unit: &'static str, least: i64, most: i64) -> Kind {
    Kind::Whole { unit, least, most }
}

/// The words that serde reads as the variants of an enum.
pub(crate) fn words_of<T: DeserializeOwned>() -> Vec<&'static str> {
    struct Listener<'a>(&'a mut Vec<&'static str>);

    impl<'de> de::Deserializer<'de> for Listener<'_> {
        type Error = de::value::Error;

        fn deserialize_any<V: de::Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
            Err(de::Error::custom("there is nothing to read"))
        }

        fn deserialize_enum<V: de::Visitor<'de>>(
            self,
            _: &'static str,
            variants: &'static [&'static str],
            visitor: V,
        ) -> Result<V::Value, Self::Error> {
            self.0.extend(variants);
            self.deserialize_any(visitor)
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
            unit_struct newtype_struct seq tuple tuple_struct map struct identifier ignored_any
        }
    }

    let mut words = Vec::new();
    // Reading always fails, but the enum has named its variants by then.
    _ = T::deserialize(Listener(&mut words));
    words
}

/// What may follow `=>` in `settings!`.
pub(super) mod kinds {
    use super::*;
    use crate::stage::spatial::sky::WEATHERS;

    pub(crate) const PIXELS: Kind = number("px", Step::BySize);
    /// A place or an offset, which is dragged in large steps even near zero.
    pub const POSITION: Kind = number("px", Step::Coarse);
    pub(crate) const WHOLE_PIXELS: Kind = whole("px", 0, i32::MAX as i64);
    pub(crate) const PIXEL_SPEED: Kind = number("px/s", Step::BySize);
    pub(crate) const PIXEL_ACCELERATION: Kind = number("px/s²", Step::BySize);
    pub(crate) const METRES: Kind = number("m", Step::Fine);
    pub(crate) const METRE_SPEED: Kind = number("m/s", Step::Fine);
    pub(crate) const METRE_ACCELERATION: Kind = number("m/s²", Step::Fine);
    pub(crate) const DEGREES: Kind = number("°", Step::BySize);
    /// An angle that is dragged in large steps even near zero.
    pub(crate) const ROTATION: Kind = number("°", Step::Coarse);
    pub(crate) const DEGREES_A_SECOND: Kind = number("°/s", Step::BySize);
    pub(crate) const SECONDS: Kind = number("s", Step::BySize);
    pub(crate) const FINE_SECONDS: Kind = number("s", Step::Fine);
    pub(crate) const PER_SECOND: Kind = number("/s", Step::BySize);
    pub(crate) const HOURS: Kind = number("h", Step::Fine);
    pub(crate) const KILOGRAMS: Kind = number("kg", Step::Fine);
    pub(crate) const KELVIN: Kind = number("K", Step::BySize);
    pub(crate) const FACTOR: Kind = number("×", Step::BySize);
    pub(crate) const FINE_FACTOR: Kind = number("×", Step::Fine);
    pub(crate) const FINE_NUMBER: Kind = number("", Step::Fine);

    pub(crate) const TEXT: Kind = Kind::Text;
    pub(crate) const COLOUR: Kind = Kind::Colour;
    pub(crate) const BITS: Kind = Kind::Bits;
    pub(crate) const PAINTED: Kind = Kind::Painted;
    pub(crate) const WEATHER: Kind =
        Kind::Word(|| WEATHERS.iter().map(|(name, _)| *name).collect());
    pub(crate) const LUA_VALUES: Kind = table(&Kind::Lua, "0");
    pub(crate) const LUA_FUNCTIONS: Kind = table(&Kind::Code, r#"["function()", "end"]"#);
    pub const ENTITIES: Kind = Kind::Entities;

    pub(crate) const PICTURE_FILE: Kind = Kind::File(FileKind::Picture);
    pub(crate) const MODEL_FILE: Kind = Kind::File(FileKind::Model);
    pub(crate) const JSON_FILE: Kind = Kind::File(FileKind::Json);
    pub(crate) const LEVEL_FILE: Kind = Kind::File(FileKind::Level);
    pub(crate) const LUA_FILE: Kind = Kind::File(FileKind::Lua);

    pub(crate) const ENTITY_NAME: Kind = Kind::Name(Named::Entity);
    pub(crate) const NAVMESH_NAME: Kind = Kind::Name(Named::Navmesh);
    pub(crate) const SCENE_NAME: Kind = Kind::Name(Named::Scene);
    pub(crate) const AXIS_NAME: Kind = Kind::Name(Named::Axis);
    pub(crate) const ACTION_NAME: Kind = Kind::Name(Named::Action);
    pub(crate) const CLIP_NAME: Kind = Kind::Name(Named::Clip);

    pub(crate) const fn one_of<T: DeserializeOwned>() -> Kind {
        Kind::Word(words_of::<T>)
    }

    pub const fn list(item: &'static Kind, blank: &'static str) -> Kind {
        Kind::List { item, blank }
    }

    pub const fn table(item: &'static Kind, blank: &'static str) -> Kind {
        Kind::Table { item, blank }
    }

    pub(crate) const fn in_3d<T: Fields>() -> Kind {
        Kind::Component(T::FIELDS, Realm::Spatial)
    }

    pub(crate) const fn in_2d_or_3d<T: Fields>() -> Kind {
        Kind::Component(T::FIELDS, Realm::Either)
    }
}
