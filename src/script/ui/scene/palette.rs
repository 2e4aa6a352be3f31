//! The tiles to paint the selected map with.

use std::collections::BTreeSet;

use egui::Ui;

use super::drops::FileDrop;
use super::sheet::{Cutting, Sheet, SheetView, Span};
use crate::document::Action;
use crate::script::editing::SceneState;
use crate::script::editing::scene::assets::Target;
use crate::script::editing::scene::tiles::SelectedMap;
use crate::script::model::tiles::Stamp;
use crate::script::ui::tile_shapes::{all_shapes, name_of, paint_mark};
use crate::stage::render::Textures;
use crate::stage::world::tilemap::{NUMBER, TileShape};
use crate::tr;
use crate::widgets::{controls, property};

#[derive(Default)]
pub(super) struct TilePalette {
    textures: Textures,
    view: SheetView,
    file: FileDrop,
}

impl TilePalette {
    pub fn cancel_gesture(&mut self) {
        self.view.cancel_gesture();
    }

    pub fn ui(&mut self, ui: &mut Ui, state: &mut SceneState) {
        let rect = ui.available_rect_before_wrap();
        let numbers: BTreeSet<i32> = state.stamp().tiles().map(|tile| tile & NUMBER).collect();
        let title = match (state.stamp().size(), numbers.first()) {
            (_, None) => tr!("scene-stamp-empty"),
            ([1, 1], Some(number)) => tr!("scene-tile", number = *number),
            ([width, height], _) => tr!("scene-stamp", width = width, height = height),
        };
        controls::section_heading(ui, &title);
        shape_ui(ui, state, &numbers);
        if let Some(stamp) = self.tiles_ui(ui, state, &numbers) {
            state.paint_with(stamp);
        }
        ui.expand_to_include_rect(rect);
        if let Some(index) = state.selected_index() {
            (self.file).ui(ui, rect, state, |_, _, _| (Target::Entity(index), rect));
        }
    }

    /// Returns the tiles that were picked.
    fn tiles_ui(
        &mut self,
        ui: &mut Ui,
        state: &SceneState,
        chosen: &BTreeSet<i32>,
    ) -> Option<Stamp> {
        let SelectedMap { index, map, .. } = state.selected_map()?;
        let world = state.world()?;
        let Some((art, size)) = world.tileset(index) else {
            ui.weak(tr!("scene-no-tileset"));
            return None;
        };
        let cutting = Cutting::of_tileset(map, size);
        let sheet = Sheet {
            texture: self.textures.id(ui, &world.assets().images(), art),
            size,
            cutting,
            span: Span::Block,
            label: "scene-tile",
            is_chosen: &|tile| chosen.contains(&(tile as i32)),
            decorate: &|painter, tile, rect| paint_mark(painter, rect, map.shape_of(tile as i32)),
        };
        let ends = self.view.ui(ui, &sheet, ui.available_height())?;
        Some(Stamp::of_area(cutting.block(ends), |cell| {
            cutting.frame_in(cell) as i32
        }))
    }
}

/// The shape with which tiles of these numbers collide.
fn shape_ui(ui: &mut Ui, state: &mut SceneState, numbers: &BTreeSet<i32>) {
    let (Some(SelectedMap { map, .. }), Some(first)) = (state.selected_map(), numbers.first())
    else {
        return;
    };
    let shared = Some(map.shape_of(*first))
        .filter(|shape| numbers.iter().all(|number| map.shape_of(*number) == *shape));
    let name = |shape: &Option<TileShape>| shape.map_or_else(|| tr!("field-mixed"), name_of);
    let label = tr!("scene-tile-shape");
    if let Some(Action::Apply(Some(shape))) =
        property::choice(ui, &label, &shared, all_shapes().map(Some), name)
    {
        state.shape_tiles(numbers, shape);
    }
}
