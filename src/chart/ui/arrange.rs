//! The Selection menu: what can be done to notes and events alike, and the clipboard.

use std::cell::RefCell;

use egui::{Context, ViewportCommand};

use super::commands::DELETE;
use super::inspector::Page;
use super::prompt::Question;
use super::{ChartEditor, View};
use crate::chart::edit::Edit;
use crate::chart::editing::clip::Clip;
use crate::chart::editing::picked::{Picked, set_side, tidy};
use crate::chart::editing::selection::{ListId, Selection};
use crate::chart::model::Beat;
use crate::commands::{Command, CommandState, Menu};
use crate::document::json::Origin;
use crate::document::{Action, Severity};
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::icons;

/// Rewriting more notes than this takes too long for every step of a drag.
const MOST_PREVIEWED: usize = 3000;
/// The clipboard's text arrives within this many frames of being asked for, or not at all.
const PASTE_FRAMES: u64 = 10;

pub static SELECT_ALL: Command = Command::new(
    "chart-select-all",
    icons::ICON_SELECT_ALL.codepoint,
    &["Ctrl+A"],
);
static SELECT_NONE: Command = Command::new(
    "chart-select-none",
    icons::ICON_DESELECT.codepoint,
    &["Ctrl+Shift+A"],
);
pub static PASTE_MIRRORED: Command = Command::new(
    "chart-paste-mirrored",
    icons::ICON_CONTENT_PASTE.codepoint,
    &["Alt+V"],
);
static DUPLICATE: Command = Command::new(
    "chart-duplicate",
    icons::ICON_CONTROL_POINT_DUPLICATE.codepoint,
    &["Ctrl+D"],
);
pub static MIRROR: Command = Command::new("chart-mirror", icons::ICON_FLIP.codepoint, &["X"]);
pub static FLIP_SIDE: Command = Command::new(
    "chart-flip-side",
    icons::ICON_SWAP_VERT.codepoint,
    &["Shift+X"],
);
static STRETCH: Command = Command::new("chart-stretch", icons::ICON_EXPAND.codepoint, &["Ctrl+T"]);
static MOVE_TO_LINE: Command = Command::new(
    "chart-move-to-line",
    icons::ICON_MOVE_DOWN.codepoint,
    &["Ctrl+M"],
);
static LATER: Command = Command::new("chart-nudge-later", "", &["Alt+ArrowUp"]);
static EARLIER: Command = Command::new("chart-nudge-earlier", "", &["Alt+ArrowDown"]);
static LEFT: Command = Command::new("chart-nudge-left", "", &["Alt+ArrowLeft"]);
static RIGHT: Command = Command::new("chart-nudge-right", "", &["Alt+ArrowRight"]);

/// For context menus too.
pub static CHANGES: &[&Command] = &[
    &DUPLICATE,
    &DELETE,
    &MIRROR,
    &FLIP_SIDE,
    &STRETCH,
    &MOVE_TO_LINE,
];

pub static MENU: Menu = Menu {
    title: "chart-selection-menu",
    groups: &[&[
        &[&SELECT_ALL, &SELECT_NONE],
        &[&PASTE_MIRRORED],
        CHANGES,
        &[&LATER, &EARLIER, &LEFT, &RIGHT],
    ]],
};

#[derive(Default)]
pub struct Clipboard {
    /// With its text. Pasted back into this chart, it keeps what text cannot: each object's own
    /// bytes.
    last_copied: RefCell<Option<(String, Clip)>>,
    /// The frame in which a mirrored paste was asked for.
    mirror_asked: Option<u64>,
}

impl ChartEditor {
    pub(super) fn arrange_command_state(&self, command: &Command) -> CommandState {
        CommandState::enabled_if(match command {
            _ if [&SELECT_ALL, &PASTE_MIRRORED].contains(&command) => self.line.is_some(),
            _ if *command == FLIP_SIDE => self.selection.note_count() > 0,
            _ if *command == MOVE_TO_LINE => {
                !self.selection.is_empty() && self.chart().lines.len() > 1
            }
            _ => !self.selection.is_empty(),
        })
    }

    pub(super) fn run_arrange_command(
        &mut self,
        command: &Command,
        context: &Context,
        host: &mut Host,
    ) {
        let (step, gap) = (self.grid_step(), self.field.lane_gap());
        let sign = if [&LATER, &RIGHT].contains(&command) {
            1
        } else {
            -1
        };
        // Events lie along a horizontal axis, so for them sideways is through time.
        let is_sideways = [&LEFT, &RIGHT].contains(&command) && self.selection.note_count() > 0;
        let mut change =
            |change: &dyn Fn(&mut Picked)| self.change_selection(command.label(), host, change);
        match command {
            _ if *command == MIRROR => change(&Picked::mirror),
            _ if *command == FLIP_SIDE => change(&|picked| {
                picked.events.clear();
                picked
                    .notes_mut()
                    .for_each(|note| set_side(note, !note.is_in_front()));
            }),
            _ if *command == DUPLICATE => change(&|picked| {
                picked.shift(picked.period(step));
                picked.renew(Origin::copied);
            }),
            _ if is_sideways => {
                change(&|picked| {
                    picked
                        .notes_mut()
                        .for_each(|note| note.x = tidy(note.x + gap * f64::from(sign)))
                });
            }
            _ if [&LATER, &EARLIER, &LEFT, &RIGHT].contains(&command) => {
                change(&|picked| picked.shift(if sign > 0 { step } else { Beat::ZERO - step }));
            }
            _ if *command == DELETE => self.delete_selection(),
            _ if *command == SELECT_ALL => self.select_all(),
            _ if *command == SELECT_NONE => self.selection.clear(),
            _ if *command == STRETCH => self.ask(Question::Stretch, "2"),
            _ if *command == MOVE_TO_LINE => self.ask(Question::MoveToLine, ""),
            _ => {
                self.clipboard.mirror_asked = Some(context.cumulative_frame_nr());
                context.send_viewport_cmd(ViewportCommand::RequestPaste);
            }
        }
    }

    pub(super) fn grid_step(&self) -> Beat {
        Beat::ratio(1, self.division.into())
    }

    /// Whether a drag of the selection can change the chart on every step, rather than on release.
    pub(super) fn can_preview_selection(&self) -> bool {
        self.selection.note_reach(self.chart()) <= MOST_PREVIEWED
    }

    /// Whatever the views in sight show of the current line.
    fn select_all(&mut self) {
        let Some(played) = self.played_line() else {
            return;
        };
        let (line, view, mut all) = (
            played.line.id(),
            self.view.unwrap_or(View::Both),
            Selection::default(),
        );
        if view.has_notes() {
            all.extend(
                ListId::Notes { line },
                played.line.notes.iter().map(|note| note.origin.id),
            );
        }
        for lane in self.lanes().into_iter().filter(|_| view != View::Notes) {
            all.extend(
                ListId::Events { line, lane },
                played.line.events(lane).iter().map(|event| event.origin.id),
            );
        }
        (self.selection, self.page) = (all, Page::Selection);
    }

    pub(super) fn change_selection(
        &mut self,
        label: String,
        host: &mut Host,
        change: &dyn Fn(&mut Picked),
    ) {
        let mut picked = Picked::of(&self.selection, self.chart());
        let before = picked.span();
        change(&mut picked);
        let (after, is_new) = (picked.span(), picked.selection() != self.selection);
        if after
            .zip(before)
            .is_some_and(|(after, before)| after[0] < before[0].min(Beat::ZERO))
        {
            return host.toast(Severity::Note, tr!("chart-before-start"));
        }
        // Events that stay where they were overlap no more than they did.
        if (after == before && !is_new) || self.has_room_for(&picked, host) {
            self.put(label, None, picked);
        }
    }

    pub(super) fn move_selection_to(&mut self, index: usize, host: &mut Host) {
        let mut picked = Picked::of(&self.selection, self.chart());
        picked.move_to(self.chart().lines[index].id());
        if self.has_room_for(&picked, host) {
            let removal = self.selection.removal();
            self.choose_line(index);
            self.put(
                tr!("chart-step-move-to-line", line = index),
                Some(removal),
                picked,
            );
        }
    }

    fn has_room_for(&self, picked: &Picked, host: &mut Host) -> bool {
        let Some((lane, beat)) = picked.first_overlap(self.chart()) else {
            return true;
        };
        host.toast(
            Severity::Note,
            tr!(
                "chart-selection-overlaps",
                property = lane.property.label(),
                beat = beat.to_string()
            ),
        );
        false
    }

    /// What is put ends up selected.
    pub(super) fn put(&mut self, label: String, first: Option<Edit>, picked: Picked) {
        (self.selection, self.page) = (picked.selection(), Page::Selection);
        self.perform(
            label,
            Action::Apply(Edit::Batch(
                first.into_iter().chain([picked.into_edit()]).collect(),
            )),
        );
    }

    /// The selection or, with none, the lines marked in the tree.
    pub(super) fn copy_text(&self) -> Option<String> {
        match () {
            () if !self.selection.is_empty() => self.remember(Clip::of_objects(
                self.chart(),
                Picked::of(&self.selection, self.chart()),
            )),
            () if !self.tree.marked.is_empty() => {
                self.remember(Clip::of_lines(self.chart(), &self.chosen_lines()))
            }
            () => None,
        }
    }

    pub(super) fn remember(&self, clip: Clip) -> Option<String> {
        let text = clip.to_text()?;
        self.clipboard
            .last_copied
            .replace(Some((text.clone(), clip)));
        Some(text)
    }

    pub(super) fn paste_text(&mut self, text: &str, context: &Context, host: &mut Host) {
        let asked = self.clipboard.mirror_asked.take();
        let is_mirrored =
            asked.is_some_and(|frame| context.cumulative_frame_nr() <= frame + PASTE_FRAMES);
        // The clipboard may change line ends on the way.
        let own = self
            .clipboard
            .last_copied
            .get_mut()
            .as_ref()
            .filter(|(copied, _)| copied.lines().eq(text.lines()));
        let Some(clip) = own
            .map(|(_, clip)| clip.clone())
            .or_else(|| Clip::from_text(text))
        else {
            return host.toast(Severity::Note, tr!("chart-nothing-to-paste"));
        };
        if clip.has_whole_lines {
            return self.add_lines(tr!("chart-step-paste"), &clip, is_mirrored);
        }
        let Some((_, index)) = self.line else {
            return host.toast(Severity::Note, tr!("chart-no-lines"));
        };
        let mut picked = clip.objects_for(self.chart(), index, self.lane.layer());
        let Some([start, _]) = picked.span() else {
            return;
        };
        let in_field = self.snap(self.pointed_seconds().unwrap_or(self.player.seconds()));
        picked.shift(
            self.curves
                .pointed
                .map_or(in_field, |(_, beat)| beat)
                .max(Beat::ZERO)
                - start,
        );
        if is_mirrored {
            picked.mirror();
            picked
                .events_mut()
                .for_each(|(_, event)| event.link_group = 0);
        }
        if !picked.notes.is_empty() {
            self.show_notes();
        }
        if self.has_room_for(&picked, host) {
            self.put(tr!("chart-step-paste"), None, picked);
        }
    }
}
