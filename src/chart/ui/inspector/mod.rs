//! The fields of the selected events, the current line, the chart and its settings in Phira.

mod chart;
mod controls;
pub(super) mod described;
mod easing;
mod effect;
mod event;
mod event_summary;
mod fields;
mod fill;
mod form;
mod line;
mod note;
mod path;
mod phira;
mod totals;

use egui::style::ScrollAnimation;
use egui::{Align, Button, Color32, TextStyle, Ui, vec2};

use self::event_summary::EventSummary;
pub(super) use self::fields::checked_beat_field;
use self::note::NoteSummary;
pub(super) use self::note::kind_name;
use self::totals::Totals;
use super::commands::StateCommand;
use crate::chart::editing::{ChartState, Page, View};
use crate::commands::CommandState;
use crate::document::job::Derived;
use crate::document::operation::Operable;
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::property::column_width;
use crate::widgets::theme::ROW_HEIGHT;

crate::commands! {
    pub(crate) enum PageCommand {
        [
            Chart = ("chart-settings", [], ICON_TUNE),
            Phira = ("chart-phira-settings", []),
            Totals = ("chart-show-totals", [], ICON_FUNCTIONS),
        ],
    }
}

impl StateCommand for PageCommand {
    fn state(self, _: &ChartState) -> CommandState {
        CommandState::Enabled
    }
}

#[derive(Clone, Default)]
struct Summaries {
    notes: Option<NoteSummary>,
    events: Option<EventSummary>,
}

#[derive(Default)]
pub(crate) struct Inspector {
    /// The stamp of the selection that the summaries are of. Making them costs a pass over its
    /// lists, which would be too much for every frame.
    summarised: Option<u64>,
    summaries: Summaries,
    /// Those of a large selection are made in the background.
    large_summaries: Derived<Summaries>,
    totals: Totals,
    shown_page: Option<Page>,
}

impl Inspector {
    pub(crate) fn run(&mut self, command: PageCommand, state: &mut ChartState) {
        state.page = match command {
            PageCommand::Chart => Page::Chart,
            PageCommand::Phira => Page::Phira,
            PageCommand::Totals => {
                self.totals.bring_into_view();
                Page::Chart
            }
        };
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, state: &mut ChartState, host: &mut Host) {
        let has_notes = state.objects().note_count() > 0;
        let has_events = state.objects().count() > state.objects().note_count();
        let is_about_notes = !has_events && (has_notes || state.view == Some(View::Notes));
        let has_effect = state.open_effect().is_some();
        tabs_ui(ui, &mut state.page, is_about_notes, has_effect);
        // The pages share one scroll area, and another's position would hide this one's head.
        if self
            .shown_page
            .replace(state.page)
            .is_some_and(|before| before != state.page)
        {
            let above = ui.min_rect().translate(vec2(0.0, -ROW_HEIGHT));
            ui.scroll_to_rect_animation(above, Some(Align::Min), ScrollAnimation::none());
        }
        match state.page {
            Page::Selection => {
                self.summarise(state, host);
                if self.summarised != Some(state.selection_stamp()) {
                    // The fields still show what was selected before.
                    ui.disable();
                }
                if !is_about_notes {
                    event::page_ui(ui, state, host, self.summaries.events.as_ref());
                }
                if state.open_fill().is_some() {
                    fill::page_ui(ui, state, host);
                } else if is_about_notes || has_notes {
                    note::page_ui(ui, state, host, self.summaries.notes.as_ref());
                }
            }
            Page::Line if has_effect => effect::page_ui(ui, state, host),
            Page::Line => line::page_ui(ui, state, host),
            Page::Chart => {
                chart::page_ui(ui, state, host);
                self.totals.ui(ui, state, host);
            }
            Page::Phira => phira::page_ui(ui, state),
        }
    }

    fn summarise(&mut self, state: &ChartState, host: &Host) {
        let stamp = state.selection_stamp();
        if self.summarised == Some(stamp) {
            return;
        }
        let current = state.line().map(|line| line.id);
        if state.selection_size() <= ChartState::MOST_AT_ONCE || state.objects().is_empty() {
            self.summarised = Some(stamp);
            self.summaries = Summaries {
                notes: NoteSummary::of(&state.notes_before_drag()),
                events: EventSummary::of(&state.events_before_drag(), current),
            };
            return;
        }
        // A drag of this many is held back, so the chart has them as they were before it.
        self.large_summaries.update(stamp, host.waker, || {
            let chart = state.chart().clone();
            let (selected, edited) = (state.objects().clone(), state.edited_objects().clone());
            move || {
                let notes = Vec::from_iter(selected.notes(&chart).map(|(_, note)| note));
                let events = Vec::from_iter(edited.events(&chart));
                Summaries {
                    notes: NoteSummary::of(&notes),
                    events: EventSummary::of(&events, current),
                }
            }
        });
        if self.large_summaries.is_current(stamp) {
            self.summarised = Some(stamp);
            let made = self.large_summaries.latest().and_then(Result::ok);
            self.summaries = made.cloned().unwrap_or_default();
        }
    }
}

fn tabs_ui(ui: &mut Ui, current: &mut Page, is_about_notes: bool, has_effect: bool) {
    let first = if is_about_notes {
        "chart-page-note"
    } else {
        "chart-page-event"
    };
    let pages = [
        (Page::Selection, first),
        (
            Page::Line,
            if has_effect {
                "chart-effect"
            } else {
                "chart-page-line"
            },
        ),
        (Page::Chart, "chart-page-chart"),
        (Page::Phira, "chart-page-phira"),
    ];
    ui.horizontal(|ui| {
        // Each gets the room that its name needs, and an equal share of what is left.
        let font = TextStyle::Button.resolve(ui.style());
        let width_of = |key| {
            ui.painter()
                .layout_no_wrap(tr!(key), font.clone(), Color32::PLACEHOLDER)
                .size()
                .x
        };
        let widths = pages.map(|(_, key)| width_of(key));
        let spare = column_width(ui, pages.len()) - widths.iter().sum::<f32>() / pages.len() as f32;
        ui.spacing_mut().button_padding.x = 2.0;
        for ((page, key), width) in pages.into_iter().zip(widths) {
            let size = vec2((width + spare).max(8.0), ROW_HEIGHT);
            if ui
                .add_sized(
                    size,
                    Button::selectable(*current == page, tr!(key)).truncate(),
                )
                .clicked()
            {
                *current = page;
            }
        }
    });
}
