//! This file beside its translations, line by line.

mod cell;
mod differences;
mod grid;

use std::sync::Arc;

use egui::{Button, ComboBox, Frame, Id, Key, TextEdit, Ui};

use self::grid::{Filter, Grid};
use super::files::FileCommand;
use super::look::remark;
use crate::commands::CommandState;
use crate::dialogue::editing::{DialogueState, View};
use crate::dialogue::locale::{Comparison, Project, is_locale};
use crate::dialogue::model::translating::Verdict;
use crate::document::Severity;
use crate::document::job::Derived;
use crate::document::operation::Operable;
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::theme::Theme;
use crate::widgets::{controls, icons};

crate::commands! {
    pub(super) enum LanguageCommand {
        [
            OnlyLeft = ("locale-only-left", [], ICON_FILTER_ALT),
            BringAllInLine = ("locale-bring-all", [], ICON_MERGE),
            PlayInNext = ("locale-play-next", ["Shift+L"], ICON_LANGUAGE),
        ],
    }
}

/// Work on files that the user has asked for here. Each has the code of a language.
pub(super) enum LanguageRequest {
    Add(String),
    NameSource(String),
}

#[derive(Default)]
pub(super) struct LanguagesPanel {
    /// Known even while the panel is hidden, for the preview.
    project: Derived<Project>,
    comparison: Derived<Result<Arc<Comparison>, String>>,
    /// What the comparison has to be of in order to be up to date.
    wanted_version: u64,
    /// How many comparisons have arrived.
    comparison_count: u64,
    grid: Grid,
    /// The code of the language to add, as typed so far.
    new_locale: String,
    /// The file is moving into its language's folder, after which another language is asked for.
    is_moving_in: bool,
    /// The command waits for a comparison that is up to date.
    is_to_bring_all: bool,
}

impl LanguagesPanel {
    pub fn is_busy(&self) -> bool {
        self.comparison.is_working()
            || self.project.is_working()
            || self.is_to_bring_all
            || self.grid.is_busy()
    }

    /// For when the files may have changed.
    pub(crate) fn compare_again(&mut self) {
        self.project.invalidate();
        self.comparison.invalidate();
    }

    pub fn saved(&mut self) {
        self.grid.saved();
        self.compare_again();
    }

    pub(crate) fn state_of(&self, command: LanguageCommand, state: &DialogueState) -> CommandState {
        if state.locales.all.len() < 2 {
            return CommandState::Disabled;
        }
        match command {
            LanguageCommand::OnlyLeft => CommandState::Toggle(self.grid.filter != Filter::All),
            LanguageCommand::BringAllInLine | LanguageCommand::PlayInNext => CommandState::Enabled,
        }
    }

    pub fn run(&mut self, command: LanguageCommand, state: &mut DialogueState) {
        match command {
            LanguageCommand::OnlyLeft => {
                state.attention.view = Some(View::Languages);
                self.grid.filter = match self.grid.filter {
                    Filter::All => Filter::Left,
                    Filter::Left | Filter::LeftIn(_) => Filter::All,
                };
            }
            LanguageCommand::BringAllInLine => {
                state.attention.view = Some(View::Languages);
                self.is_to_bring_all = true;
            }
            LanguageCommand::PlayInNext => {
                let count = state.locales.all.len().max(1);
                state.play_in((state.locales.played_index() + 1) % count);
            }
        }
    }

    pub fn update(&mut self, state: &mut DialogueState, host: &mut Host, is_shown: bool) {
        if !is_shown || !host.is_active {
            self.grid.stop_checking_spelling();
        }
        let Some(path) = host.path.filter(|_| host.is_active) else {
            // A translation may be edited in another tab meanwhile.
            self.comparison = Derived::default();
            self.is_to_bring_all = false;
            return self.project.invalidate();
        };
        let has_arrived = self
            .project
            .update(Id::unique(path).value(), host.waker, || {
                let path = path.to_owned();
                move || Project::around(&path)
            });
        if let Some(Ok(project)) = self.project.latest().filter(|_| has_arrived) {
            state.locales.all.clone_from(&project.locales);
            let files = project
                .locales
                .iter()
                .map(|locale| project.own_file_in(locale));
            state.locales.files = files.collect();
            state.locales.open = project.own_index();
            state.play_in(state.locales.played_index());
        }
        let played = state.locales.played.clone();
        if !is_shown && played.is_none() && !self.is_to_bring_all {
            self.comparison = Derived::default();
            return;
        }
        self.wanted_version = Id::unique((state.version(), path, &played)).value();
        let has_arrived = self.comparison.update(self.wanted_version, host.waker, || {
            let (path, draft, played) = (path.to_owned(), state.for_comparing(), played.clone());
            move || Comparison::of(&draft, &path, played.as_deref()).map(Arc::new)
        });
        self.grid
            .follow_decisions(&state.side().decisions, self.is_current());
        let is_to_bring_all = self.is_current() && std::mem::take(&mut self.is_to_bring_all);
        let Some(Ok(Ok(comparison))) = self.comparison.latest() else {
            return self.grid.stop_checking_spelling();
        };
        self.comparison_count += u64::from(has_arrived);
        if is_shown {
            self.grid
                .check_spelling(comparison, self.comparison_count, host);
        }
        if has_arrived && played.is_some() {
            state.read_translation(comparison.played.clone());
        }
        if is_to_bring_all {
            let (comparison, size) = (Arc::clone(comparison), comparison.differences.len());
            state.operate(
                tr!("locale-bring-in-line"),
                size.max(state.whole_size()),
                move |state| {
                    let all = comparison.differences.iter();
                    let open = all.filter(|listed| !listed.difference.is_kept);
                    state.rule(&comparison, &Vec::from_iter(open), Verdict::BringInLine);
                },
            );
        }
    }

    fn is_current(&self) -> bool {
        self.comparison.is_current(self.wanted_version)
    }

    /// If there is no comparison to show, this shows why.
    fn comparison_or_notice(&self, ui: &mut Ui, host: &Host) -> Option<Arc<Comparison>> {
        let notice = match self.comparison.latest() {
            _ if host.path.is_none() => &tr!("locale-needs-file"),
            Some(Ok(Ok(comparison))) => return Some(comparison.clone()),
            Some(Ok(Err(cause))) => cause,
            Some(Err(problem)) => &problem.message,
            None => return None,
        };
        controls::empty_state(ui, icons::ICON_TRANSLATE.codepoint, notice);
        None
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        state: &mut DialogueState,
        host: &mut Host,
    ) -> Option<LanguageRequest> {
        let mut request = None;
        Frame::new().inner_margin(8).show(ui, |ui| {
            if host.path.is_some() {
                request = self.bar_ui(ui, state, host);
            }
            let Some(comparison) = self.comparison_or_notice(ui, host) else {
                return;
            };
            let faults = comparison
                .story
                .translations
                .iter()
                .flat_map(|found| &found.fault);
            for fault in faults {
                let message = tr!("locale-not-compared", cause = fault);
                remark(ui, Theme::of(ui).severity(Severity::Error), &message);
            }
            if let Some((listed, verdict)) = differences::show(ui, &comparison, host)
                && self.is_current()
            {
                state.rule(&comparison, &[listed], verdict);
            }
            self.grid.show(ui, &comparison, state, host);
        });
        request
    }

    fn bar_ui(
        &mut self,
        ui: &mut Ui,
        state: &mut DialogueState,
        host: &mut Host,
    ) -> Option<LanguageRequest> {
        let locales = &state.locales.all;
        let has_languages = !locales.first()?.is_empty();
        let has_moved_in = has_languages && std::mem::take(&mut self.is_moving_in);
        let wants_focus = std::mem::take(&mut state.attention.is_adding_language) || has_moved_in;
        let mut request = None;
        ui.horizontal_wrapped(|ui| {
            if locales.len() > 1 {
                let label = ui.label(tr!("locale-source"));
                let source = ComboBox::from_id_salt("source language").selected_text(&locales[0]);
                let source = source.width(72.0).show_ui(ui, |ui| {
                    for (index, locale) in locales.iter().enumerate() {
                        if ui.selectable_label(index == 0, locale).clicked() {
                            request = Some(LanguageRequest::NameSource(locale.clone()));
                        }
                    }
                });
                source
                    .response
                    .labelled_by(label.id)
                    .on_hover_text(tr!("locale-source-tip"));
                ui.add_space(8.0);
            }
            if let Some(locale) = self.new_language_ui(ui, has_languages, wants_focus) {
                self.is_moving_in = !has_languages;
                request = Some(LanguageRequest::Add(locale));
            }
            ui.add_space(8.0);
            for command in [FileCommand::ExportLines, FileCommand::ImportLines] {
                if ui.button(command.command().label()).clicked() {
                    host.run(command);
                }
            }
        });
        if !has_languages {
            remark(
                ui,
                Theme::of(ui).severity(Severity::Note),
                &tr!("locale-no-folders"),
            );
        }
        request
    }

    /// Returns the code that the user has entered.
    fn new_language_ui(
        &mut self,
        ui: &mut Ui,
        has_languages: bool,
        wants_focus: bool,
    ) -> Option<String> {
        let (question, verb, examples) = if has_languages {
            (tr!("locale-new"), tr!("locale-new-verb"), "de, zh-Hans")
        } else {
            (tr!("locale-own"), tr!("locale-own-verb"), "en")
        };
        let locale = self.new_locale.trim().to_owned();
        let is_valid = is_locale(&locale);
        let label = ui.label(question);
        let field = TextEdit::singleline(&mut self.new_locale)
            .hint_text(examples)
            .margin(egui::vec2(8.0, 4.0))
            .desired_width(92.0);
        let field = ui.add(field).labelled_by(label.id);
        if wants_focus {
            field.request_focus();
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.add_enabled(is_valid, Button::new(verb)).clicked() || is_valid && is_entered {
            self.new_locale.clear();
            return Some(locale);
        }
        if !is_valid && !locale.is_empty() && !field.has_focus() {
            ui.colored_label(ui.visuals().warn_fg_color, tr!("locale-bad-code"));
        }
        None
    }
}
