//! The tiles to paint the selected map with.

use egui::{
    Color32, Rect, Response, Role, ScrollArea, Sense, StrokeKind, TextureId, Ui, WidgetInfo, pos2,
    vec2,
};

use crate::script::editing::SceneState;
use crate::script::editing::scene::Selected;
use crate::script::model::edits::{in_entity, set};
use crate::stage::fields::words_of;
use crate::stage::render::Textures;
use crate::stage::world::tilemap::{NUMBER, TileShape};
use crate::tr;
use crate::widgets::theme::{self, Theme};
use crate::widgets::{controls, property};

/// The side of one tile in the palette, in points.
const SWATCH: f32 = 28.0;

#[derive(Default)]
pub(super) struct TilePalette {
    textures: Textures,
}

impl TilePalette {
    pub fn ui(&mut self, ui: &mut Ui, state: &mut SceneState) {
        let number = state.tile() & NUMBER;
        controls::section_heading(ui, &tr!("scene-tile", number = number));
        shape_ui(ui, state, number);
        if let Some(tile) = self.tiles_ui(ui, state, number) {
            state.paint_with(tile);
        }
    }

    /// Returns the tile that was clicked.
    fn tiles_ui(&mut self, ui: &mut Ui, state: &SceneState, current: i32) -> Option<i32> {
        let Selected { index, entity } = state.selected()?;
        let map = entity.tilemap.as_ref()?;
        let world = state.world()?;
        let Some((art, size)) = world.tileset(index) else {
            ui.weak(tr!("scene-no-tileset"));
            return None;
        };
        let texture = self.textures.id(ui, &world.assets().images(), art);
        let count = map.grid_in(size).element_product() as usize;
        let columns = ((ui.available_width() / SWATCH) as usize).max(1);
        let mut clicked = None;
        let mut row_ui = |ui: &mut Ui, row: usize| {
            for tile in row * columns..count.min((row + 1) * columns) {
                let tile = tile as i32;
                let [left, top, width, height] = map.source_of(tile, size);
                let uv = Rect::from_min_size(
                    pos2(left / size.x, top / size.y),
                    vec2(width / size.x, height / size.y),
                );
                if swatch_ui(ui, tile, texture, uv, tile == current).clicked() {
                    clicked = Some(tile);
                }
            }
        };
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        let area = ScrollArea::vertical().id_salt("tiles").auto_shrink(false);
        area.show_rows(ui, SWATCH, count.div_ceil(columns), |ui, rows| {
            for row in rows {
                ui.horizontal(|ui| row_ui(ui, row));
            }
        });
        clicked
    }
}

/// The shape with which tiles of this number collide.
fn shape_ui(ui: &mut Ui, state: &mut SceneState, number: i32) {
    let Some(Selected { index, entity }) = state.selected() else {
        return;
    };
    let Some(map) = &entity.tilemap else { return };
    let shape = serde_json::to_value(map.shape_of(number)).unwrap_or_default();
    let shape = shape.as_str().unwrap_or_default();
    let name = |shape: &&str| tr!(&format!("scene-shape-{shape}"));
    let label = tr!("scene-tile-shape");
    if let Some(action) = property::choice(ui, &label, &shape, words_of::<TileShape>(), name) {
        let path = in_entity(index, ["tilemap", "shapes", &number.to_string()]);
        state.perform(label, action.map(|shape| vec![set(path, shape)]));
    }
}

fn swatch_ui(ui: &mut Ui, tile: i32, texture: TextureId, uv: Rect, is_current: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(egui::Vec2::splat(SWATCH), Sense::click());
    let painter = ui.painter();
    painter.rect_filled(rect.shrink(2.0), 0, Theme::of(ui).control);
    painter.image(texture, rect.shrink(2.0), uv, Color32::WHITE);
    if is_current || response.has_focus() {
        painter.rect_stroke(rect, 2, (2.0, theme::accent(ui)), StrokeKind::Inside);
    }
    let label = tr!("scene-tile", number = tile);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_current, &label));
    response.on_hover_text(label)
}
