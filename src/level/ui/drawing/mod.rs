//! Drawing that the panels share. Nothing here reads input or changes the level.

pub mod art;
pub mod board;
pub mod mask;
pub mod overlay;
mod overview;
pub mod sprites;
pub mod switches;
pub mod view;
mod wire;

use egui::emath::GuiRounding;
use egui::{Painter, Rect, StrokeKind, Ui, Vec2};

use self::art::Sprite;
use self::board::SMALLEST_PLAYER;
use self::sprites::{Batch, Sprites};
use self::view::View;
use crate::level::editing::Playtest;
use crate::level::model::tiles::{BUTTON, NOTHING};
use crate::level::model::wiring::Group;
use crate::level::model::{Cell, Clip, Layer, Transform};
use crate::level::playback::Outcome;
use crate::widgets::theme::{self, Theme};

/// A tile as it is shown outside the map. The empty tile is a crossed-out square.
pub(crate) fn paint_swatch(
    ui: &Ui,
    sprites: &mut Sprites,
    rect: Rect,
    layer: Layer,
    id: i32,
    group: Option<Group>,
) {
    let theme = Theme::of(ui);
    let rect = rect.round_to_pixels(ui.pixels_per_point());
    if id == NOTHING {
        let stroke = (1.0, theme.border_strong);
        ui.painter()
            .rect_stroke(rect.shrink(1.0), 3.0, stroke, StrokeKind::Inside);
        let inner = rect.shrink(3.0);
        ui.painter()
            .line_segment([inner.left_bottom(), inner.right_top()], stroke);
    } else if layer == Layer::Decoration {
        ui.painter().rect_filled(rect, 3.0, theme.control);
    }
    let mut batch = sprites.batch(ui.painter(), rect.width());
    add_grouped(&mut batch, rect, layer, id, || group);
    batch.paint();
}

/// One tile, or a switch if it is a button with such a group.
pub(crate) fn add_grouped(
    batch: &mut Batch,
    rect: Rect,
    layer: Layer,
    id: i32,
    group: impl FnOnce() -> Option<Group>,
) {
    match ((layer, id) == (Layer::Map, BUTTON)).then(group).flatten() {
        Some(Group::Switch { is_ready, .. }) => batch.add(rect, Sprite::Switch { is_ready }),
        _ => batch.add_tile(rect, layer, id),
    }
}

/// The tiles and players of a clip, where `transform` would put them.
pub(crate) fn paint_clip(
    painter: &Painter,
    view: View,
    sprites: &mut Sprites,
    clip: &Clip,
    transform: Transform,
    opacity: f32,
) {
    let shown = transform.area(clip.bounds).intersection(view.visible());
    let back = transform.inverse();
    let corner = clip.bounds.first;
    let mut batch = sprites.batch(painter, view.cell_size());
    // `Area::cells` will not do, since a clip may hang over the top or the left edge.
    for y in shown.first.y..=shown.last.y {
        for cell in (shown.first.x..=shown.last.x).map(|x| Cell::new(x, y)) {
            let rect = view
                .cell_rect(cell)
                .round_to_pixels(painter.pixels_per_point());
            let source = back.cell(cell);
            let group = || {
                Some(
                    clip.contents
                        .data
                        .get(source.offset(-corner.x, -corner.y))?
                        .group,
                )
            };
            for layer in [Layer::Map, Layer::Decoration] {
                for &id in clip.tile_at(layer, source).ids() {
                    add_grouped(&mut batch, rect, layer, transform.id(layer, id), group);
                }
            }
        }
    }
    for player in &clip.contents.players {
        let rect = view.cell_rect(transform.cell(player.cell()));
        batch.add(rect, Sprite::Player);
    }
    batch.paint_faded(opacity);
}

/// The players of a playtest with the keys that they hold. They fade once the game is lost.
pub(crate) fn paint_playing_players(
    ui: &Ui,
    painter: &Painter,
    view: View,
    sprites: &mut Sprites,
    playtest: &Playtest,
) {
    let side = view.cell_size().max(SMALLEST_PLAYER);
    let centre_of = |cell: Cell| view.cell_rect(cell).center();
    let gliding_at = playtest
        .gliding_between()
        .map(|step| centre_of(step.from).lerp(centre_of(step.to), step.progress));
    let session = playtest.session();
    let state = session.state();
    let mut batch = sprites.batch(painter, side);
    let mut rects = Vec::new();
    for (player, &cell) in state.players.iter().enumerate() {
        let is_controlled = player == playtest.player();
        let centre = gliding_at
            .filter(|_| is_controlled)
            .unwrap_or(centre_of(cell));
        let rect = Rect::from_center_size(centre, Vec2::splat(side));
        if is_controlled && state.players.len() > 1 {
            painter.circle_stroke(centre, side * 0.5, (2.5, theme::accent(ui)));
        }
        batch.add(rect, Sprite::Player);
        rects.push(rect);
        let counts = session.puzzle().keys(state, player).into_iter().enumerate();
        for (place, (colour, _)) in counts.filter(|(_, count)| *count > 0).enumerate() {
            batch.add(
                rect.translate(Vec2::X * side * -0.2 * place as f32),
                Sprite::Carried(colour),
            );
        }
    }
    let has_lost = matches!(session.outcome(), Outcome::Lost(_)) && gliding_at.is_none();
    batch.paint_faded(if has_lost { 0.45 } else { 1.0 });
    overlay::paint_player_numbers(painter, &rects);
}
