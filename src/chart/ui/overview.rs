//! The strip that shows the whole chart: how dense its notes are, its bookmarks and the playhead.

use egui::{
    Align2, Context, Frame, Mesh, Panel, PointerButton, Rect, RichText, Role, Sense, Ui,
    WidgetInfo, pos2, remap_clamp,
};

use super::commands::{StateCommand, menu_items};
use super::dialogs::Prompt;
use super::labels::clock_text;
use crate::chart::editing::ChartState;
use crate::chart::model::{Beat, Bookmark};
use crate::commands::CommandState;
use crate::document::ObjectId;
use crate::tr;
use crate::widgets::controls::paint_truncated;
use crate::widgets::dialog::Outcome;
use crate::widgets::editor::Host;
use crate::widgets::theme::{self, Hue, Theme};

const HEIGHT: f32 = 28.0;
const BINS: usize = 160;
/// How near to a bookmark, in points, the pointer snaps to it.
const GRIP: f32 = 5.0;

crate::commands! {
    pub(crate) enum BookmarkCommand {
        [
            Name = ("chart-bookmark", ["Ctrl+K"], ICON_BOOKMARK_ADD),
            Delete = ("chart-delete-bookmark", ["Ctrl+Shift+K"], ICON_BOOKMARK_REMOVE),
            Previous = ("chart-previous-bookmark", ["Ctrl+ArrowLeft"]),
            Next = ("chart-next-bookmark", ["Ctrl+ArrowRight"]),
        ],
    }
}

impl BookmarkCommand {
    /// The bookmark that it would act on.
    fn target(self, state: &ChartState) -> Option<&Bookmark> {
        match self {
            Self::Name | Self::Delete => state.bookmark_at_playhead(),
            Self::Previous => state.previous_bookmark(),
            Self::Next => state.next_bookmark(),
        }
    }
}

impl StateCommand for BookmarkCommand {
    fn state(self, state: &ChartState) -> CommandState {
        CommandState::enabled_if(match self {
            Self::Name => true,
            Self::Delete | Self::Previous | Self::Next => self.target(state).is_some(),
        })
    }
}

#[derive(Default)]
pub(crate) struct Overview {
    counted: Option<Counted>,
    /// For each stretch of time, the notes of all lines and of the current one.
    counts: Vec<[u32; 2]>,
    naming: Option<BookmarkNaming>,
}

/// What the notes were last counted for.
#[derive(Clone, Copy, PartialEq)]
struct Counted {
    version: u64,
    line: Option<ObjectId>,
    seconds: [f64; 2],
    is_playback_complete: bool,
}

struct BookmarkNaming {
    /// A bookmark is made here if there is none.
    beat: Beat,
    prompt: Prompt,
}

impl Overview {
    pub(crate) fn run(&mut self, command: BookmarkCommand, state: &mut ChartState) {
        let target = command.target(state).cloned();
        match command {
            BookmarkCommand::Name => {
                let bookmark = target.unwrap_or_else(|| Bookmark {
                    beat: state.chart_beat_at_playhead(),
                    name: tr!(
                        "chart-bookmark-name",
                        number = state.chart().bookmarks.len() + 1
                    ),
                });
                self.naming = Some(BookmarkNaming {
                    beat: bookmark.beat,
                    prompt: Prompt::new("chart-ask-bookmark", &bookmark.name),
                });
            }
            BookmarkCommand::Delete => {
                if let Some(bookmark) = target {
                    state.set_bookmark(bookmark.beat, None);
                }
            }
            BookmarkCommand::Previous | BookmarkCommand::Next => {
                if let Some(bookmark) = target {
                    state.player.go_to(state.bookmark_seconds(&bookmark));
                }
            }
        }
    }

    /// Asks for a bookmark's name, if a command has called for one.
    pub(crate) fn dialog_ui(&mut self, context: &Context, state: &mut ChartState) {
        let Some(naming) = &mut self.naming else {
            return;
        };
        match naming.prompt.ask_for_name(context) {
            Outcome::StillOpen => return,
            Outcome::Cancelled => {}
            Outcome::Chosen(name) => state.set_bookmark(naming.beat, Some(&name)),
        }
        self.naming = None;
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, state: &mut ChartState, host: &mut Host) {
        Panel::bottom("overview")
            .exact_size(HEIGHT)
            .resizable(false)
            .frame(Frame::new().fill(Theme::of(ui).panel))
            .show(ui, |ui| self.strip_ui(ui, state, host));
    }

    fn strip_ui(&mut self, ui: &mut Ui, state: &mut ChartState, host: &mut Host) {
        let response = ui.allocate_rect(ui.max_rect(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("chart-overview")));
        let rect = response.rect.shrink2(egui::vec2(8.0, 2.0));
        if rect.width() < 1.0 {
            return;
        }
        let [start, end] = self.count_notes(state);
        let across = f64::from(rect.left())..=f64::from(rect.right());
        let x = |seconds: f64| remap_clamp(seconds, start..=end, across.clone()) as f32;
        if let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) {
            let away =
                |bookmark: &&Bookmark| (x(state.bookmark_seconds(bookmark)) - pointer.x).abs();
            let bookmark = state
                .chart()
                .bookmarks
                .iter()
                .filter(|bookmark| away(bookmark) <= GRIP)
                .min_by(|a, b| away(a).total_cmp(&away(b)));
            let free = remap_clamp(f64::from(pointer.x), across.clone(), start..=end);
            let seconds = bookmark.map_or(free, |bookmark| state.bookmark_seconds(bookmark));
            let tip =
                bookmark.map_or_else(|| clock_text(seconds), |bookmark| bookmark.name.clone());
            if response.dragged_by(PointerButton::Primary) {
                state.player.scrub_in_view(seconds);
            } else if response.clicked() || response.secondary_clicked() {
                state.player.go_to(seconds);
            }
            if response.double_clicked() {
                host.run(BookmarkCommand::Name);
            }
            response.clone().on_hover_text_at_pointer(tip);
        }
        let commands = [
            BookmarkCommand::Name,
            BookmarkCommand::Delete,
            BookmarkCommand::Previous,
            BookmarkCommand::Next,
        ];
        response.context_menu(|ui| menu_items(ui, state, host, &commands));
        self.paint(ui, state, rect, x);
    }

    /// Counts again if need be, though never during a drag. Gives the seconds that the bins cover.
    fn count_notes(&mut self, state: &ChartState) -> [f64; 2] {
        let wanted = Counted {
            version: state.version(),
            line: state.line().map(|line| line.id),
            seconds: state.whole_span(),
            is_playback_complete: state.playback().is_complete_for(state.chart()),
        };
        if let Some(counted) = self.counted
            && (counted == wanted || state.is_dragging())
        {
            return counted.seconds;
        }
        self.counted = Some(wanted);
        self.counts = vec![[0; 2]; BINS];
        let [start, end] = wanted.seconds;
        for played in state.playback().lines() {
            let is_current = Some(played.line.id()) == wanted.line;
            for timed in played.notes.timed() {
                let bin = ((timed.hit - start) / (end - start) * BINS as f64) as usize;
                let [of_all_lines, of_current_line] = &mut self.counts[bin.min(BINS - 1)];
                *of_all_lines += 1;
                *of_current_line += u32::from(is_current);
            }
        }
        wanted.seconds
    }

    fn paint(&self, ui: &Ui, state: &ChartState, rect: Rect, x: impl Fn(f64) -> f32) {
        let theme = Theme::of(ui);
        let counts = &self.counts;
        let most = counts.iter().map(|[all, _]| *all).max().unwrap_or(0).max(1) as f32;
        let width = rect.width() / BINS as f32;
        let mut bars = Mesh::default();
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
        let colour = theme.hue(Hue::Yellow);
        let mut free_to = rect.right();
        for bookmark in state.chart().bookmarks.iter().rev() {
            let at = x(state.bookmark_seconds(bookmark));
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
            x(state.player.seconds()),
            rect.y_range().expand(2.0),
            (2.0, theme::accent(ui)),
        );
    }
}
