//! The commands and dialogs that work on many notes, events or lines at once.

mod edit_form;
mod operands;
mod select_form;

use std::sync::mpsc::{self, Receiver};

use egui::{Align, Button, Context, Frame, Key, Layout, Margin, Panel, RichText, ScrollArea, Ui};

use self::edit_form::{EditForm, Habits};
use self::select_form::SelectForm;
use super::commands::{StateCommand, buttons};
use super::dialogs::{Answer, Prompt};
use crate::chart::editing::ChartState;
use crate::commands::CommandState;
use crate::document::job::discard;
use crate::document::operation::Operable;
use crate::tr;
use crate::widgets::dialog::{self, Outcome};
use crate::widgets::editor::Host;
use crate::widgets::theme::{self, ROW_HEIGHT, Theme};
use crate::widgets::{controls, icons, property, typed};

const MOST_NEW_LINES: usize = 1000;
const FORM_WIDTH: f32 = 324.0;
/// The rows of a form get this height whatever it shows, so that none moves under the pointer.
const ROWS_HEIGHT: f32 = 9.5 * (ROW_HEIGHT + 4.0);

crate::commands! {
    pub(crate) enum BatchCommand {
        [
            SelectBy = ("chart-select-by", ["Shift+B"], ICON_RULE),
            Edit = ("chart-batch-edit", ["B"], ICON_EDIT_NOTE),
        ],
    }
}

crate::commands! {
    pub(crate) enum SeveralLinesCommand {
        [
            Add = ("chart-add-lines", ["Ctrl+Shift+N"], ICON_LIBRARY_ADD),
            Leave = ("chart-edit-one-line", [], ICON_CLOSE),
        ],
    }
}

impl BatchCommand {
    pub(crate) const BOTH: &[Self] = &[Self::SelectBy, Self::Edit];
}

impl StateCommand for BatchCommand {
    fn state(self, state: &ChartState) -> CommandState {
        let is_timed = state.playback().is_complete_for(state.chart());
        CommandState::enabled_if(state.line().is_some() && is_timed)
    }
}

impl StateCommand for SeveralLinesCommand {
    fn state(self, state: &ChartState) -> CommandState {
        CommandState::enabled_if(match self {
            Self::Add => true,
            Self::Leave => state.companion_count() > 0,
        })
    }
}

#[derive(Default)]
pub(crate) struct BatchDialog {
    open: Option<Open>,
    /// The form of a batch edit, which has to go through the whole selection before it opens.
    coming: Option<Receiver<EditForm>>,
    habits: Habits,
}

enum Open {
    Edit(Box<EditForm>),
    Select(Box<SelectForm>),
    LineCount(Prompt),
}

impl BatchDialog {
    pub(crate) fn run(&mut self, command: BatchCommand, state: &mut ChartState) {
        match command {
            BatchCommand::SelectBy => {
                self.open = Some(Open::Select(Box::new(SelectForm::new(state))));
            }
            BatchCommand::Edit => {
                let (sender, coming) = mpsc::channel();
                self.coming = Some(coming);
                let (habits, size) = (self.habits.clone(), state.edited_objects().count());
                state.operate(command.command().label(), size, move |state| {
                    if let Some(form) = EditForm::new(state, &habits) {
                        _ = sender.send(form);
                    }
                });
            }
        }
    }

    pub(crate) fn run_on_lines(&mut self, command: SeveralLinesCommand, state: &mut ChartState) {
        match command {
            SeveralLinesCommand::Add => {
                self.open = Some(Open::LineCount(Prompt::new("chart-ask-line-count", "8")));
            }
            SeveralLinesCommand::Leave => state.unmark_lines(),
        }
    }

    /// A batch is described from the chart as it was, so it cannot outlast another change.
    pub(crate) fn close(&mut self) {
        self.coming = None;
        if let Some(Open::Edit(form)) = self.open.take() {
            discard(form);
        }
    }

    pub(crate) fn show(&mut self, context: &Context, state: &mut ChartState) {
        if let Some(form) = self.coming.as_ref().and_then(|form| form.try_recv().ok()) {
            self.open = Some(Open::Edit(Box::new(form)));
        }
        let is_open = match &mut self.open {
            None => return,
            Some(Open::Edit(form)) => form.show(context, state, &mut self.habits),
            Some(Open::Select(form)) => form.show(context, state),
            Some(Open::LineCount(prompt)) => match prompt.ask(context, line_count_ui) {
                Outcome::StillOpen => true,
                Outcome::Cancelled => false,
                Outcome::Chosen(count) => {
                    state.add_blank_lines(count);
                    false
                }
            },
        };
        if !is_open {
            self.close();
        }
    }
}

fn line_count_ui(ui: &mut Ui, text: &str) -> Answer<usize> {
    match typed::fold_width(text).trim().parse() {
        Ok(count @ 1..=MOST_NEW_LINES) => Answer::Valid(count),
        _ => {
            let advice = tr!("chart-bad-line-count", most = MOST_NEW_LINES);
            ui.colored_label(ui.visuals().warn_fg_color, advice);
            Answer::Invalid
        }
    }
}

/// The strip above the notes and the lanes that says when several lines are being edited.
pub(crate) fn together_bar(ui: &mut Ui, state: &ChartState, host: &mut Host) {
    let count = state.companion_count() + 1;
    if count == 1 {
        // The panels after this one keep their ids, and so their focus, when it comes and goes.
        return ui.skip_ahead_auto_ids(1);
    }
    let theme = Theme::of(ui);
    let frame = Frame::new()
        .fill(theme.panel.lerp_to_gamma(theme::accent(ui), 0.2))
        .inner_margin(Margin::symmetric(8, 2));
    let line = state.line().map_or(0, |line| line.index).to_string();
    let mut text = tr!("chart-together", count = count, line = line);
    if let Some(matched) = state.matched_line_count() {
        text = tr!(
            "chart-together-matched",
            together = text,
            matched = matched + 1
        );
    }
    let bar = Panel::top("together").exact_size(28.0).resizable(false);
    bar.frame(frame).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            buttons(ui, state, host, &[SeveralLinesCommand::Leave]);
            buttons(ui, state, host, &[BatchCommand::Edit]);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(controls::icon(icons::ICON_STACKS.codepoint).color(theme::accent(ui)));
                let label = egui::Label::new(RichText::new(text).color(theme.text_strong));
                ui.add(label.truncate())
                    .on_hover_text(tr!("chart-together-help"));
            });
        });
    });
}

/// What a form says under its rows.
enum Verdict {
    Fine(String),
    /// It cannot be accepted, for this reason.
    Refused(String),
}

/// A dialog that leaves the chart in sight, and lets it play, while `rows` changes it.
fn form_dialog(
    context: &Context,
    state: &mut ChartState,
    [title, accept]: [&str; 2],
    rows: impl FnOnce(&mut Ui, &mut ChartState) -> Verdict,
) -> Outcome<()> {
    dialog::in_corner(context, "chart batch", FORM_WIDTH, |ui| {
        ui.horizontal(|ui| {
            dialog::title_ui(ui, title);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                play_ui(ui, state);
            });
        });
        let area = ScrollArea::vertical()
            .max_height(ROWS_HEIGHT)
            .min_scrolled_height(ROWS_HEIGHT)
            .auto_shrink(false);
        let verdict = area.show(ui, |ui| rows(ui, state)).inner;
        let (text, colour) = match &verdict {
            Verdict::Fine(text) => (text, Theme::of(ui).text_weak),
            Verdict::Refused(text) => (text, ui.visuals().warn_fg_color),
        };
        ui.scope(|ui| {
            ui.set_min_height(32.0);
            ui.colored_label(colour, text);
        });
        let answers = [
            (accept.to_owned(), Outcome::Chosen(())),
            (tr!("cancel"), Outcome::Cancelled),
        ];
        match (dialog::buttons_ui(ui, answers), verdict) {
            (Outcome::Chosen(()), Verdict::Refused(_)) => Outcome::StillOpen,
            (outcome, _) => outcome,
        }
    })
}

fn play_ui(ui: &mut Ui, state: &mut ChartState) {
    let icon = if state.player.transport.is_playing() {
        icons::ICON_PAUSE
    } else {
        icons::ICON_PLAY_ARROW
    };
    let has_no_focus = ui.memory(|memory| memory.focused().is_none());
    if controls::icon_clicked(ui, icon.codepoint, &tr!("chart-batch-play"))
        || has_no_focus && dialog::is_pressed(ui, Key::Space)
    {
        state.play_or_pause(ui.input(|input| input.time));
    }
}

/// A row of buttons, each of which is on or off. Gives the one that was clicked.
fn button_row<T>(
    ui: &mut Ui,
    label: &str,
    options: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> String,
    is_on: impl Fn(&T) -> bool,
) -> Option<T> {
    property::row(ui, label, |ui, _| {
        let mut clicked = None;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(2.0);
            ui.spacing_mut().button_padding.x = 6.0;
            for option in options {
                let button = Button::new(name(&option)).selected(is_on(&option));
                if ui
                    .add(button.wrap_mode(egui::TextWrapMode::Extend))
                    .clicked()
                {
                    clicked = Some(option);
                }
            }
        });
        clicked
    })
}

/// A [`button_row`] in which one is on. Says whether that changed.
fn one_of<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    options: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> String,
) -> bool {
    let clicked = button_row(ui, label, options, name, |option| option == value);
    clicked.is_some_and(|clicked| std::mem::replace(value, clicked) != clicked)
}

/// A field whose text counts with every key, and is typed over when it gets the focus.
fn live_text_row(ui: &mut Ui, label: &str, text: &mut String, hint: &str) -> egui::Response {
    property::row(ui, label, |ui, label| {
        let id = ui.scope_id().with("live text");
        if !ui.memory(|memory| memory.has_focus(id)) {
            property::select_all(ui, id, text);
        }
        let field = egui::TextEdit::singleline(text)
            .id(id)
            .hint_text(hint)
            .margin(egui::vec2(8.0, 4.0))
            .desired_width(ui.available_width());
        let response = ui.add(field).labelled_by(label);
        // The click that gives the focus has also placed the caret.
        let was_focused = ui.data(|data| data.get_temp::<bool>(id)).unwrap_or(false);
        if !ui.input(|input| input.pointer.any_down()) {
            if response.has_focus() && !was_focused && !response.changed() {
                property::select_all(ui, id, text);
            }
            let has_focus = response.has_focus();
            ui.data_mut(|data| data.insert_temp(id, has_focus));
        }
        response
    })
}
