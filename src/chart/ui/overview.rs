//! The strip that shows the whole chart: how dense its notes are, its bookmarks and the playhead.

use egui::{
    Align2, Frame, Mesh, Panel, Rect, RichText, Role, Sense, Ui, WidgetInfo, pos2, remap_clamp,
};

use super::prompt::Question;
use super::{ChartEditor, clock_text};
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Bookmark};
use crate::commands::{Command, CommandState};
use crate::document::{Action, AnyDocument, ObjectId};
use crate::tr;
use crate::widgets::controls::{command_menu_items, paint_truncated};
use crate::widgets::editor::Host;
use crate::widgets::icons;
use crate::widgets::theme::{self, Hue, Theme};

const HEIGHT: f32 = 28.0;
const BINS: usize = 160;
/// How near a bookmark the pointer takes it.
const GRIP: f32 = 5.0;

pub static BOOKMARK: Command = Command::new(
    "chart-bookmark",
    icons::ICON_BOOKMARK_ADD.codepoint,
    &["Ctrl+K"],
);
static DELETE: Command = Command::new(
    "chart-delete-bookmark",
    icons::ICON_BOOKMARK_REMOVE.codepoint,
    &["Ctrl+Shift+K"],
);
static PREVIOUS: Command = Command::new("chart-previous-bookmark", "", &["Ctrl+ArrowLeft"]);
static NEXT: Command = Command::new("chart-next-bookmark", "", &["Ctrl+ArrowRight"]);

pub static COMMANDS: &[&Command] = &[&BOOKMARK, &DELETE, &PREVIOUS, &NEXT];

#[derive(Default)]
pub struct Overview {
    /// The document's version, the current line and the seconds that were counted, and whether all
    /// was timed by then.
    counted: Option<(u64, Option<ObjectId>, [f64; 2], bool)>,
    /// For each stretch of time, the notes of all lines and of the current one.
    counts: Vec<[u32; 2]>,
}

impl ChartEditor {
    pub(super) fn bookmark_command_state(&self, command: &Command) -> CommandState {
        CommandState::enabled_if(*command == BOOKMARK || self.bookmark_for(command).is_some())
    }

    pub(super) fn run_bookmark_command(&mut self, command: &Command) {
        match self.bookmark_for(command).cloned() {
            Some(bookmark) if *command == BOOKMARK => {
                self.ask(Question::BookmarkName(bookmark.beat), &bookmark.name)
            }
            Some(bookmark) if *command == DELETE => self.set_bookmark(bookmark.beat, None),
            Some(bookmark) => self.go_to(self.bookmark_seconds(&bookmark)),
            None if *command == BOOKMARK => {
                let name = tr!(
                    "chart-bookmark-name",
                    number = self.chart().bookmarks.len() + 1
                );
                self.ask(Question::BookmarkName(self.bookmark_beat()), &name);
            }
            None => {}
        }
    }

    /// Bookmarks count the chart's beats, whatever the current line's BPM factor.
    fn bookmark_seconds(&self, bookmark: &Bookmark) -> f64 {
        self.playback.tempo().seconds(bookmark.beat)
    }

    fn bookmark_beat(&self) -> Beat {
        Beat::nearest(
            self.playback.tempo().beat_at(self.player.seconds()),
            self.division,
        )
        .max(Beat::ZERO)
    }

    /// The one before, after or at the playhead.
    fn bookmark_for(&self, command: &Command) -> Option<&Bookmark> {
        let mut bookmarks = self.chart().bookmarks.iter();
        let ahead = |bookmark: &Bookmark| self.bookmark_seconds(bookmark) - self.player.seconds();
        match command {
            _ if *command == PREVIOUS => bookmarks.rfind(|bookmark| ahead(bookmark) < -1e-3),
            _ if *command == NEXT => bookmarks.find(|bookmark| ahead(bookmark) > 1e-3),
            _ => bookmarks.find(|bookmark| {
                ahead(bookmark).abs() <= 1e-3 || bookmark.beat == self.bookmark_beat()
            }),
        }
    }

    /// With no name, deletes it.
    pub(super) fn set_bookmark(&mut self, beat: Beat, name: Option<&str>) {
        let mut bookmarks = self.chart().bookmarks.clone();
        bookmarks.retain(|bookmark| bookmark.beat != beat);
        bookmarks.extend(name.map(|name| Bookmark {
            beat,
            name: name.to_owned(),
        }));
        bookmarks.sort_by_key(|bookmark| bookmark.beat);
        if bookmarks != self.chart().bookmarks {
            self.perform(
                tr!("chart-step-bookmarks"),
                Action::Apply(Edit::Bookmarks(bookmarks)),
            );
        }
    }

    fn count_notes(&mut self) -> [f64; 2] {
        let (span, current) = (
            [self.player.start(), self.end_seconds().max(4.0)],
            self.line.map(|(id, _)| id),
        );
        let key = (
            self.document.version(),
            current,
            span,
            self.playback.is_complete_for(self.chart()),
        );
        match self.overview.counted {
            Some(counted) if counted == key || self.document.is_mid_gesture() => return counted.2,
            _ => {
                self.overview = Overview {
                    counted: Some(key),
                    counts: vec![[0; 2]; BINS],
                }
            }
        }
        for played in self.playback.lines() {
            let is_current = Some(played.line.id()) == current;
            for timed in played.notes.timed() {
                let bin = ((timed.hit - span[0]) / (span[1] - span[0]) * BINS as f64) as usize;
                let [all, own] = &mut self.overview.counts[bin.min(BINS - 1)];
                (*all, *own) = (*all + 1, *own + u32::from(is_current));
            }
        }
        span
    }

    pub(super) fn overview_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let frame = Frame::new().fill(Theme::of(ui).panel);
        Panel::bottom("overview")
            .exact_size(HEIGHT)
            .resizable(false)
            .frame(frame)
            .show(ui, |ui| {
                let response = ui.allocate_rect(ui.max_rect(), Sense::CLICK | Sense::DRAG);
                response
                    .widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("chart-overview")));
                let rect = response.rect.shrink2(egui::vec2(8.0, 2.0));
                if rect.width() < 1.0 {
                    return;
                }
                let [start, end] = self.count_notes();
                let across = f64::from(rect.left())..=f64::from(rect.right());
                let x = |seconds: f64| remap_clamp(seconds, start..=end, across.clone()) as f32;
                let pointer = response.interact_pointer_pos().or(response.hover_pos());
                if let Some(pointer) = pointer {
                    let away = |bookmark: &&Bookmark| {
                        (x(self.bookmark_seconds(bookmark)) - pointer.x).abs()
                    };
                    let near = self
                        .chart()
                        .bookmarks
                        .iter()
                        .filter(|bookmark| away(bookmark) <= GRIP);
                    let bookmark = near.min_by(|a, b| away(a).total_cmp(&away(b)));
                    let free = remap_clamp(f64::from(pointer.x), across.clone(), start..=end);
                    let seconds = bookmark.map_or(free, |bookmark| self.bookmark_seconds(bookmark));
                    let tip = bookmark
                        .map_or_else(|| clock_text(seconds), |bookmark| bookmark.name.clone());
                    if response.dragged_by(egui::PointerButton::Primary) {
                        self.scrub_in_view(seconds);
                    } else if response.clicked() || response.secondary_clicked() {
                        self.go_to(seconds);
                    }
                    if response.double_clicked() {
                        host.run(&BOOKMARK);
                    }
                    response.clone().on_hover_text_at_pointer(tip);
                }
                response.context_menu(|ui| command_menu_items(ui, host, self, COMMANDS));
                self.paint_overview(ui, rect, x);
            });
    }

    fn paint_overview(&self, ui: &Ui, rect: Rect, x: impl Fn(f64) -> f32) {
        let (theme, counts) = (Theme::of(ui), &self.overview.counts);
        let most = counts.iter().map(|[all, _]| *all).max().unwrap_or(0).max(1) as f32;
        let (width, mut bars) = (rect.width() / BINS as f32, Mesh::default());
        for (bin, counts) in counts.iter().enumerate() {
            let left = rect.left() + bin as f32 * width;
            let colours = [theme.border_strong, theme.text_weak];
            for (&count, colour) in counts.iter().zip(colours).filter(|(count, _)| **count > 0) {
                let top = rect.bottom() - (count as f32 / most * rect.height()).max(2.0);
                bars.add_colored_rect(
                    Rect::from_x_y_ranges(left..=left + width * 0.75, top..=rect.bottom()),
                    colour,
                );
            }
        }
        ui.painter().add(bars);
        let (colour, mut free_to) = (theme.hue(Hue::Yellow), rect.right());
        for bookmark in self.chart().bookmarks.iter().rev() {
            let at = x(self.bookmark_seconds(bookmark));
            ui.painter().vline(at, rect.y_range(), (1.5, colour));
            let room = Rect::from_min_max(
                pos2(at + 4.0, rect.top()),
                pos2(free_to - 4.0, rect.bottom()),
            );
            if room.width() > 20.0 {
                let plate = ui.painter().add(egui::Shape::Noop);
                let (placed, _) = paint_truncated(
                    ui,
                    room,
                    Align2::LEFT_TOP,
                    RichText::new(&bookmark.name).small(),
                    colour,
                );
                ui.painter().set(
                    plate,
                    egui::Shape::rect_filled(placed.expand2(egui::vec2(2.0, 0.0)), 2, theme.panel),
                );
            }
            free_to = at;
        }
        ui.painter().vline(
            x(self.player.seconds()),
            rect.y_range().expand(2.0),
            (2.0, theme::accent(ui)),
        );
    }
}
