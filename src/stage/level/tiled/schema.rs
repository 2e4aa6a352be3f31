//! A Tiled map or tileset as its JSON spells it. Tiled's XML is brought into this shape too, so that
//! the engine's rules are written once.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, IgnoredAny};
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Map {
    pub orientation: String,
    pub renderorder: String,
    pub backgroundcolor: String,
    pub width: f32,
    pub height: f32,
    pub tilewidth: Option<f32>,
    pub tileheight: Option<f32>,
    pub staggeraxis: String,
    pub staggerindex: String,
    pub hexsidelength: f32,
    pub properties: Vec<Property>,
    pub tilesets: Vec<Tileset>,
    pub layers: Option<Vec<Layer>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Property {
    pub name: String,
    pub value: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: Option<f64>,
    /// The file that holds all the rest.
    pub source: Option<String>,
    pub name: String,
    pub image: Option<String>,
    pub imagewidth: f32,
    pub tilewidth: Option<f32>,
    pub tileheight: Option<f32>,
    pub margin: f32,
    pub spacing: f32,
    pub columns: f32,
    pub tileoffset: Point,
    pub transparentcolor: String,
    pub tiles: Vec<Tile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: f64,
    pub r#type: String,
    pub class: String,
    pub properties: Vec<Property>,
    pub animation: Vec<Frame>,
    /// The shapes from Tiled's collision editor.
    pub objectgroup: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Frame {
    pub tileid: f64,
    /// In milliseconds.
    pub duration: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub r#type: String,
    pub name: String,
    pub visible: Option<bool>,
    pub opacity: Option<f32>,
    pub offsetx: f32,
    pub offsety: f32,
    pub parallaxx: Option<f32>,
    pub parallaxy: Option<f32>,
    pub tintcolor: String,
    pub properties: Vec<Property>,
    /// These four are in cells.
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub encoding: String,
    pub compression: String,
    pub data: Data,
    pub chunks: Option<Vec<Chunk>>,
    pub objects: Vec<Object>,
    pub image: String,
    pub repeatx: bool,
    pub repeaty: bool,
    pub layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Chunk {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub data: Data,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub id: f64,
    pub name: String,
    pub r#type: String,
    pub class: String,
    pub template: Option<String>,
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
    pub rotation: f32,
    pub gid: f64,
    pub visible: Option<bool>,
    pub point: bool,
    pub ellipse: bool,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    pub text: Option<IgnoredAny>,
    pub properties: Vec<Property>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

/// The global tile ids of a layer or a chunk.
pub(super) enum Data {
    Ids(Vec<u32>),
    /// CSV or base64, as the layer's `encoding` says.
    Text(String),
}

impl Default for Data {
    fn default() -> Self {
        Self::Ids(Vec::new())
    }
}

/// By hand, since an untagged enum would first buffer every cell in a far larger form.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Data;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("tile data")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Text(text.to_owned()))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Data, A::Error> {
                let mut ids = Vec::new();
                while let Some(id) = items.next_element::<f64>()? {
                    ids.push(id as u32);
                }
                Ok(Data::Ids(ids))
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}
