//! The parts of an LDtk project that the engine reads, or that Trowel warns of.

use glam::Vec2;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Project {
    pub defs: Definitions,
    pub levels: Vec<Level>,
    pub worlds: Vec<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<LayerDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Tileset {
    pub uid: f64,
    pub identifier: String,
    /// LDtk's own icons have none.
    pub rel_path: Option<String>,
    pub px_wid: f32,
    pub tile_grid_size: Option<f32>,
    pub padding: f32,
    pub spacing: f32,
    pub enum_tags: Vec<EnumTag>,
    pub custom_data: Vec<CustomData>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct CustomData {
    pub tile_id: f64,
    pub data: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub uid: f64,
    pub int_grid_values: Vec<GridValue>,
    pub parallax_factor_x: f32,
    pub parallax_factor_y: f32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct GridValue {
    pub value: f64,
    pub identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Level {
    pub identifier: String,
    pub px_wid: f32,
    pub px_hei: f32,
    #[serde(rename = "__bgColor")]
    pub background: String,
    pub bg_rel_path: Option<String>,
    /// The file that holds its layers, if the project does not.
    pub external_rel_path: Option<String>,
    pub field_instances: Vec<Field>,
    /// Front to back.
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__value")]
    pub value: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: f64,
    #[serde(rename = "__gridSize")]
    pub grid: Option<f32>,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f32>,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: f32,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: f32,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<f64>,
    pub override_tileset_uid: Option<f64>,
    pub layer_def_uid: f64,
    pub visible: Option<bool>,
    pub int_grid_csv: Vec<f32>,
    pub auto_layer_tiles: Vec<Tile>,
    pub grid_tiles: Vec<Tile>,
    pub entity_instances: Vec<Entity>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    /// In the layer, and in the tileset.
    pub px: Vec2,
    pub src: Vec2,
    #[serde(rename = "f")]
    pub flips: f32,
    #[serde(rename = "a")]
    pub alpha: Option<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Entity {
    pub iid: String,
    #[serde(rename = "__identifier")]
    pub type_name: String,
    /// Where its pivot is.
    pub px: Vec2,
    #[serde(rename = "__pivot")]
    pub pivot: Option<Vec2>,
    pub width: f32,
    pub height: f32,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRectangle>,
    pub field_instances: Vec<Field>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TileRectangle {
    pub tileset_uid: f64,
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}
