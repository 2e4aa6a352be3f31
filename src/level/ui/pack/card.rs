//! One level's card: its picture, its names, and what the solver makes of it.

use egui::{
    Align2, Color32, Pos2, Rect, RichText, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, pos2,
    vec2,
};

use crate::document::disk::file_name;
use crate::document::{Problem, Severity};
use crate::level::model::Taken;
use crate::level::pack::Entry;
use crate::level::playback::rating::{Difficulty, Flaw, Rating};
use crate::level::ui::drawing::art::SPACE;
use crate::level::ui::drawing::board::Board;
use crate::level::ui::drawing::sprites::{self, Sprites};
use crate::level::ui::drawing::view::{View, world_rect};
use crate::level::ui::labels::verdict_icon;
use crate::tr;
use crate::widgets::controls::{paint_truncated, with_quotes};
use crate::widgets::theme::{self, DARK, RADIUS, TEXT_SIZE, Theme};
use crate::widgets::{fonts, icons};

const PADDING: f32 = 8.0;
const LINE_HEIGHT: f32 = 20.0;
const LINES: f32 = 4.0;
const PICTURE_ASPECT: f32 = 0.625;
/// In points, so that a tiny level does not look grander than its neighbours.
const LARGEST_CELL: f32 = 20.0;
const TOOLTIP_WIDTH: f32 = 280.0;
const CORNER: u8 = 6;
const GRADES: u8 = 5;

pub(super) fn size(width: f32) -> Vec2 {
    let picture_height = (width * PICTURE_ASPECT).round();
    vec2(width, picture_height + LINES * LINE_HEIGHT + PADDING)
}

fn title_of(entry: &Entry) -> String {
    match entry.name().trim() {
        "" if entry.level().is_some() => tr!("level-pack-unnamed"),
        "" => file_name(&entry.path.with_extension("")),
        name => name.replace('\n', " "),
    }
}

pub(super) struct Card<'a> {
    pub entry: &'a Entry,
    pub rating: Option<Result<&'a Rating, &'a Problem>>,
    /// From 1.
    pub place: usize,
    pub is_selected: bool,
    pub is_in_hand: bool,
}

impl Card<'_> {
    /// `board` is `None` for a level that could not be read.
    pub(super) fn ui(&self, ui: &Ui, rect: Rect, board: Option<&mut Board>, sprites: &mut Sprites) {
        let theme = Theme::of(ui);
        let response = ui.interact(rect, ui.scope_id().with(self.place), Sense::hover());
        response.widget_info(|| {
            WidgetInfo::selected(Role::ListItem, true, self.is_selected, self.description())
        });
        let outline = match (self.is_selected, response.contains_pointer()) {
            (true, _) => (2.0, theme::accent(ui)),
            (false, true) => (1.0, theme.border_strong),
            (false, false) => (1.0, theme.border),
        };
        let painter = ui.painter();
        painter.rect(rect, CORNER, theme.raised, outline, StrokeKind::Outside);
        let (picture, text) =
            rect.split_top_bottom_at_y(rect.bottom() - LINES * LINE_HEIGHT - PADDING);
        self.paint_picture(ui, picture.shrink(4.0), board, sprites);
        self.paint_text(ui, text.shrink2(vec2(PADDING, 0.0)));
        if self.is_in_hand {
            painter.rect_filled(rect, CORNER, theme.canvas.gamma_multiply(0.6));
        }
        if ui.memory(|memory| memory.top_modal_layer().is_none()) {
            response.on_hover_ui(|ui| self.details_ui(ui));
        }
    }

    fn file_label(&self) -> String {
        let name = file_name(&self.entry.path);
        if self.entry.is_unsaved {
            tr!("level-pack-unsaved", name = name)
        } else {
            name
        }
    }

    fn verdict(&self) -> String {
        match self.rating {
            Some(Ok(rating)) => rating.summary(),
            Some(Err(_)) => tr!("level-pack-damaged"),
            None => tr!("level-solving"),
        }
    }

    fn difficulty(&self) -> Option<Difficulty> {
        self.rating?.ok()?.difficulty
    }

    /// In a word or two, and in a sentence.
    fn flaw(&self) -> Option<(String, String)> {
        Some(match self.rating?.ok()?.flaw? {
            Flaw::IntendedFails => (tr!("level-pack-fails"), tr!("level-pack-fails-hint")),
            Flaw::Shortcut => (tr!("level-pack-shortcut"), tr!("level-pack-shortcut-hint")),
        })
    }

    /// All that the card says, for a screen reader.
    fn description(&self) -> String {
        let title = format!("{}. {}", self.place, title_of(self.entry));
        let parts = [title, self.file_label(), self.verdict()].into_iter();
        let parts = parts.chain(self.difficulty().map(Difficulty::label));
        Vec::from_iter(parts.chain(self.flaw().map(|(label, _)| label))).join(", ")
    }

    fn details_ui(&self, ui: &mut Ui) {
        ui.set_width(TOOLTIP_WIDTH);
        ui.strong(title_of(self.entry));
        ui.weak(self.file_label());
        if let Some(level) = self.entry.level() {
            let (width, height) = (level.map.width(), level.map.height());
            ui.weak(tr!("level-size", width = width, height = height));
        }
        match self.rating {
            Some(Err(problem)) => ui.label(with_quotes(&problem.to_string())),
            Some(Ok(_)) | None => ui.label(self.verdict()),
        };
        if let Some((_, sentence)) = self.flaw() {
            ui.label(sentence);
        }
        if let Some(difficulty) = self.difficulty() {
            ui.label(difficulty.explanation());
        }
    }

    /// The picture is dark in both themes, as the preview is.
    fn paint_picture(&self, ui: &Ui, rect: Rect, board: Option<&mut Board>, sprites: &mut Sprites) {
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, RADIUS, sprites::colour(SPACE));
        let Some((content, board)) = self.entry.content.as_ref().ok().zip(board) else {
            let (icon, font) = (icons::ICON_BROKEN_IMAGE.codepoint, fonts::icon(32.0));
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                icon,
                font,
                DARK.border_strong,
            );
            return;
        };
        let room = rect.shrink(PADDING);
        if let Some(filled) = content.filled.filter(|_| room.is_positive()) {
            let view = View::fitting(world_rect(filled), room, LARGEST_CELL);
            board.paint(&painter, view, sprites, &content.level, Taken::ALL);
        }
    }

    fn paint_text(&self, ui: &Ui, rect: Rect) {
        let theme = Theme::of(ui);
        let line = |index: u8| {
            let top = rect.top() + f32::from(index) * LINE_HEIGHT;
            rect.with_min_y(top).with_max_y(top + LINE_HEIGHT)
        };
        // Returns the room that is left to the right.
        let write = |room: Rect, text: RichText, colour: Color32| {
            let (taken, _) = paint_truncated(ui, room, Align2::LEFT_CENTER, text, colour);
            room.with_min_x(taken.right() + 6.0)
        };
        let strong = |text: String| RichText::new(text).font(fonts::strong(TEXT_SIZE));
        let room = write(line(0), strong(self.place.to_string()), theme.text_weak);
        write(room, strong(title_of(self.entry)), theme.text_strong);
        write(
            line(1),
            RichText::new(self.file_label()).small(),
            theme.text_weak,
        );

        let (icon, colour) = match self.rating.transpose() {
            Ok(rating) => verdict_icon(rating.map(|rating| rating.verdict), theme),
            Err(_) => theme.severity(Severity::Error),
        };
        let room = write(line(2), RichText::new(icon).font(fonts::icon(14.0)), colour);
        write(room, RichText::new(self.verdict()).size(12.0), colour);
        let mut room = line(3);
        if let Some(difficulty) = self.difficulty() {
            let label = RichText::new(difficulty.label()).size(12.0);
            room = write(paint_grade(ui, room, difficulty.grade()), label, theme.text);
        }
        if let Some((label, _)) = self.flaw() {
            let (icon, colour) = theme.severity(Severity::Warning);
            let room = write(room, RichText::new(icon).font(fonts::icon(14.0)), colour);
            write(room, RichText::new(label).size(12.0), colour);
        }
    }
}

/// Rising bars, of which `grade` are lit. Returns the room that is left to the right.
fn paint_grade(ui: &Ui, room: Rect, grade: u8) -> Rect {
    let theme = Theme::of(ui);
    let foot = room.center().y + 6.0;
    for bar in 0..GRADES {
        let corner = pos2(room.left() + 3.0 * f32::from(bar), foot);
        let rect = Align2::LEFT_BOTTOM.anchor_size(corner, vec2(2.0, 4.0 + 2.0 * f32::from(bar)));
        let colour = if bar < grade {
            theme.text_strong
        } else {
            theme.border_strong
        };
        ui.painter().rect_filled(rect, 0.0, colour);
    }
    room.with_min_x(room.left() + 20.0)
}

/// Says beside the pointer which level is in hand, and which place it is to take.
pub(super) fn paint_tag(ui: &Ui, pointer: Pos2, entry: &Entry, place: usize) {
    let text = format!("{place}  {}", title_of(entry));
    let colour = Theme::of(ui).text_on_hue;
    let painter = ui.painter();
    let galley = painter.layout_no_wrap(text, fonts::strong(TEXT_SIZE), colour);
    let mut corner = pointer + Vec2::splat(2.0 * PADDING);
    corner.x = corner
        .x
        .min(ui.clip_rect().right() - galley.size().x - PADDING);
    let rect = Rect::from_min_size(corner, galley.size()).expand2(vec2(PADDING, 4.0));
    painter.rect_filled(rect, RADIUS, theme::accent(ui));
    painter.galley(corner, galley, colour);
}
