//! The dialogue as the player reads it, with the state that it depends on and the playthroughs that
//! are saved.

use std::collections::HashSet;

use egui::text::LayoutJob;
use egui::{
    Align, Button, Color32, FontId, Frame, Key, Label, Layout, Margin, Panel, RichText, ScrollArea,
    Sense, TextFormat, Ui, vec2,
};

use super::form::{self, Form};
use super::{DialogueEditor, Selection, commands};
use crate::audio::Output;
use crate::commands::CommandState;
use crate::dialogue::check::{departures, discards};
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::Outline;
use crate::dialogue::model::side::{self, ListChange, SavedPlaythrough};
use crate::dialogue::playback::effects::Effect;
use crate::dialogue::playback::performance::{Moment, Performance};
use crate::dialogue::playback::speaker::Speaker;
use crate::dialogue::playback::{Entry, Playthrough, Prompt, Scene};
use crate::document::{ObjectId, Severity};
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::theme::{self, Hue, RADIUS, ROW_HEIGHT, Theme};
use crate::widgets::{controls, icons, property};

/// How much of what has been read stays in the panel.
const MAX_ENTRIES: usize = 40;
const NUMBER_KEYS: [Key; 9] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Page {
    #[default]
    Play,
    Variables,
    Saved,
}

#[derive(Default)]
pub(super) struct Preview {
    pub playthrough: Playthrough,
    pub scene: Scene,
    /// The nodes entered.
    pub path: HashSet<ObjectId>,
    /// What the game would do differently at this step.
    differences: Vec<String>,
    performance: Performance,
    speaker: Option<Speaker>,
    page: Page,
}

impl Preview {
    /// After an edit: the same place, shown at once and in silence.
    pub fn follow(&mut self, outline: &Outline, is_source: bool) {
        let scene = self.playthrough.run_again(outline, &self.scene);
        self.show(scene, outline, is_source);
        self.performance.advance(f64::INFINITY);
    }

    fn show(&mut self, scene: Scene, outline: &Outline, is_source: bool) {
        let (names, mut nodes) = (
            Names::of(outline),
            scene
                .step
                .passed
                .iter()
                .map(|(node, _)| *node)
                .collect::<Vec<_>>(),
        );
        nodes.dedup();
        let findings = nodes
            .iter()
            .rev()
            .take(MAX_ENTRIES)
            .filter_map(|node| outline.node(*node))
            .flat_map(|node| {
                discards::in_node(node, is_source)
                    .into_iter()
                    .map(discards::Lost::finding)
                    .chain(departures::in_node(node, &names))
            });
        let here = findings.filter(|finding| {
            scene
                .step
                .passed
                .iter()
                .any(|(_, element)| *element == finding.at)
        });
        let stale = scene
            .step
            .stale
            .iter()
            .map(|condition| tr!("dialogue-runtime-stale", condition = condition));
        self.differences = here.map(|finding| finding.message).chain(stale).collect();
        self.differences.dedup();
        self.path = scene.path().iter().copied().collect();
        (self.performance, self.scene) = (Performance::new(&scene.step), scene);
    }

    pub fn update(&mut self, context: &egui::Context, host: &mut Host) {
        let (fired, is_running) = (
            self.performance
                .advance(f64::from(context.input(|input| input.stable_dt.min(0.1)))),
            !self.performance.is_over(),
        );
        self.speaker
            .iter_mut()
            .for_each(|speaker| speaker.follow_settings(&host.environment.sound));
        for action in fired
            .iter()
            .flat_map(|(_, firing)| &firing.actions)
            .filter(|_| host.is_active)
        {
            if let Some(Effect::Sound(file)) = Effect::of(action) {
                self.speaker
                    .get_or_insert_with(|| Speaker::new(Output::of(host.environment)))
                    .play(host.path, &file, host.waker);
            }
        }
        for problem in self.speaker.iter_mut().flat_map(Speaker::update) {
            host.toast(Severity::Warning, problem.message);
        }
        if is_running {
            context.request_repaint();
        }
    }

    pub fn is_busy(&self) -> bool {
        self.speaker.as_ref().is_some_and(Speaker::is_loading)
    }

    /// The page as far as it has been typed. The rest takes its room unseen, so that no word jumps
    /// to the next line.
    fn typed_page(&self, theme: &Theme) -> LayoutJob {
        let colours = self.performance.fired().flat_map(|(moment, firing)| {
            let at = if let Moment::Character(at) = moment {
                at
            } else {
                0.0
            };
            firing
                .actions
                .iter()
                .filter_map(move |action| match Effect::of(action)? {
                    Effect::Colour([red, green, blue]) => {
                        Some((at, Color32::from_rgb(red, green, blue)))
                    }
                    Effect::Sound(_) => None,
                })
        });
        let (colours, mut job): (Vec<_>, _) = (colours.collect(), LayoutJob::default());
        let colour_at = |index: usize| match index < self.performance.shown() {
            true => colours
                .iter()
                .rfind(|(at, _)| *at <= index as f64)
                .map_or(theme.text_strong, |(_, colour)| *colour),
            false => Color32::TRANSPARENT,
        };
        let characters: Vec<_> = self
            .scene
            .step
            .text
            .chars()
            .enumerate()
            .map(|(index, own)| (own, colour_at(index)))
            .collect();
        for run in characters.chunk_by(|a, b| a.1 == b.1) {
            job.append(
                &run.iter().map(|(own, _)| own).collect::<String>(),
                0.0,
                TextFormat::simple(FontId::proportional(14.0), run[0].1),
            );
        }
        job
    }
}

impl DialogueEditor {
    pub fn scene(&self) -> &Scene {
        &self.preview.scene
    }

    /// Does what the player did, and has the graph follow.
    pub(super) fn play(&mut self, act: impl FnOnce(&mut Playthrough, &Scene)) {
        let is_source = self.is_source();
        let preview = &mut self.preview;
        act(&mut preview.playthrough, &preview.scene);
        preview.show(
            preview.playthrough.run(&self.outline),
            &self.outline,
            is_source,
        );
        preview.page = Page::Play;
        if let Some(node) = preview.scene.node {
            self.graph.bring_into_view(
                Selection {
                    node,
                    element: preview.scene.item,
                },
                false,
            );
        }
    }

    pub(super) fn restart(&mut self, start: Option<ObjectId>) {
        self.preview.speaker.iter_mut().for_each(Speaker::stop);
        self.play(|playthrough, _| {
            playthrough.restart();
            playthrough.start = start.or(playthrough.start);
        });
    }

    pub(super) fn save_playthrough(&mut self) {
        let saved = &self.dialogue.side().playthroughs;
        let numbered =
            (saved.len() + 1..).map(|number| tr!("dialogue-saved-name", number = number));
        let name = numbered
            .into_iter()
            .find(|name| saved.iter().all(|own| own.name != *name))
            .unwrap_or_default();
        let new = self
            .preview
            .playthrough
            .to_saved(name, &self.outline, &self.preview.scene);
        self.dialogue.edit_side(
            tr!("dialogue-save-playthrough"),
            vec![side::Entry::Playthrough(ListChange::Insert(
                usize::MAX,
                new.into(),
            ))],
            None,
        );
        self.preview.page = Page::Saved;
    }

    pub(super) fn player_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        if self.outline.nodes.is_empty() {
            return controls::empty_state(
                ui,
                icons::ICON_FORUM.codepoint,
                &tr!("dialogue-nothing-to-play"),
            );
        }
        let bar = Panel::top("player bar")
            .frame(Frame::new().inner_margin(4))
            .resizable(false);
        bar.show_separator_line(false)
            .show(ui, |ui| ui.horizontal(|ui| self.player_bar_ui(ui, host)));
        let page = self.preview.page;
        ScrollArea::vertical()
            .id_salt(page)
            .auto_shrink(false)
            .stick_to_bottom(page == Page::Play)
            .show(ui, |ui| {
                Frame::new()
                    .inner_margin(Margin {
                        top: 0,
                        ..Margin::same(8)
                    })
                    .show(ui, |ui| {
                        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
                        match page {
                            Page::Variables => {
                                self.step_ui(ui);
                                self.variables_ui(ui);
                                self.prompt_ui(ui, host);
                            }
                            Page::Saved => self.saved_ui(ui, host),
                            Page::Play => {
                                self.log_ui(ui);
                                self.step_ui(ui);
                                self.prompt_ui(ui, host);
                            }
                        }
                    });
            });
    }

    fn player_bar_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        ui.spacing_mut().item_spacing.x = 4.0;
        controls::command_buttons(ui, host, self, &[&commands::RESTART, &commands::STEP_BACK]);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (page, icon, key) in [
                (Page::Saved, icons::ICON_BOOKMARKS, "dialogue-play-saved"),
                (Page::Variables, icons::ICON_TUNE, "dialogue-play-state"),
            ] {
                let is_on = self.preview.page == page;
                if controls::icon_button(ui, icon.codepoint, &tr!(key), CommandState::Toggle(is_on))
                    .clicked()
                {
                    self.preview.page = if is_on { Page::Play } else { page };
                }
            }
            if let Some(placed) = self
                .preview
                .scene
                .node
                .and_then(|node| self.board.card(node))
            {
                let place =
                    RichText::new(tr!("dialogue-play-place", name = &placed.card.node.name));
                ui.add(Label::new(place.color(Theme::of(ui).text_weak)).truncate());
            }
        });
    }

    /// What came before the latest step.
    fn log_ui(&self, ui: &mut Ui) {
        let (theme, scene) = (Theme::of(ui), &self.preview.scene);
        let earlier = &scene.log[..scene
            .log
            .len()
            .saturating_sub(usize::from(!scene.step.text.is_empty()))];
        for entry in &earlier[earlier.len().saturating_sub(MAX_ENTRIES)..] {
            ui.label(match entry {
                Entry::Page(text) => RichText::new(text).color(theme.text_weak),
                Entry::Chosen(text) => RichText::new(format!("› {text}")).color(theme::accent(ui)),
                Entry::Ran(name) => RichText::new(tr!("dialogue-play-ran", name = name))
                    .small()
                    .color(theme.text_weak),
            });
        }
    }

    fn step_ui(&mut self, ui: &mut Ui) {
        let (theme, preview) = (Theme::of(ui), &mut self.preview);
        if !preview.scene.step.text.is_empty() || preview.performance.run_progress().is_some() {
            let frame = Frame::new()
                .fill(theme.raised)
                .stroke((1.0, theme.border_strong))
                .corner_radius(RADIUS)
                .inner_margin(8);
            let page = frame.show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.add(Label::new(preview.typed_page(theme)).selectable(false));
            });
            let rect = page.response.rect.shrink(1.0);
            if let Some(seconds) = preview.performance.run_progress() {
                let right =
                    rect.left() + rect.width() * (seconds / preview.scene.step.seconds) as f32;
                ui.painter().hline(
                    rect.left()..=right,
                    rect.bottom() - 1.0,
                    (2.0, theme.hue(Hue::Pink)),
                );
            }
            if page.response.interact(Sense::CLICK).clicked() {
                preview.performance.advance(f64::INFINITY);
            }
        }
        for (moment, firing) in preview.performance.fired().take(MAX_ENTRIES) {
            let when = match moment {
                Moment::Seconds(seconds) => {
                    tr!("dialogue-seconds", seconds = format!("{seconds:.2}"))
                }
                Moment::Character(index) => tr!("dialogue-play-at-character", index = index),
            };
            let actions = firing.actions.iter().map(ToString::to_string);
            let what = firing
                .event
                .iter()
                .cloned()
                .chain(actions)
                .collect::<Vec<_>>()
                .join("  ");
            let (icon, colour) = match firing.actions.iter().find_map(Effect::of) {
                Some(Effect::Colour([red, green, blue])) => {
                    (icons::ICON_PALETTE, Color32::from_rgb(red, green, blue))
                }
                Some(Effect::Sound(_)) => (icons::ICON_VOLUME_UP, theme.hue(Hue::Pink)),
                None => (icons::ICON_BOLT, theme.hue(Hue::Pink)),
            };
            remark(ui, (icon.codepoint, colour), &format!("{when}  {what}"));
        }
        preview
            .differences
            .iter()
            .for_each(|difference| remark(ui, theme.severity(Severity::Warning), difference));
    }

    fn prompt_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let (theme, prompt) = (Theme::of(ui), self.preview.scene.prompt.clone());
        match &prompt {
            Prompt::Continue
                if controls::primary_button(ui, &commands::CONTINUE.label()).clicked() =>
            {
                host.run(&commands::CONTINUE)
            }
            Prompt::Choose(offers) => {
                for offer in offers {
                    let key = NUMBER_KEYS.get(offer.position);
                    let button = Button::new((&offer.text, egui::Atom::grow()))
                        .wrap()
                        .min_size(vec2(ui.available_width(), ROW_HEIGHT));
                    let response = ui.add_enabled(offer.unmet.is_none(), button);
                    let number = key.map(|key| key.symbol_or_name()).unwrap_or_default();
                    ui.painter().text(
                        response.rect.right_center() - vec2(6.0, 0.0),
                        egui::Align2::RIGHT_CENTER,
                        number,
                        FontId::proportional(10.0),
                        theme.text_weak,
                    );
                    let is_keyed = host.has_keyboard
                        && key.is_some_and(|key| {
                            ui.input(|input| input.key_pressed(*key) && !input.modifiers.command)
                        });
                    match &offer.unmet {
                        Some(test) => drop(
                            ui.label(
                                RichText::new(tr!("dialogue-play-unmet", condition = test))
                                    .small()
                                    .color(theme.text_weak),
                            ),
                        ),
                        None if response.clicked() || is_keyed => {
                            self.play(|playthrough, scene| playthrough.choose(scene, offer));
                            ui.request_repaint();
                        }
                        None => {}
                    }
                }
            }
            Prompt::Finished => {
                drop(ui.label(RichText::new(tr!("dialogue-play-finished")).color(theme.text_weak)))
            }
            _ => {}
        }
        prompt
            .fault()
            .into_iter()
            .for_each(|fault| remark(ui, theme.severity(Severity::Error), &fault));
    }

    /// What each variable starts as, and stand-ins for what the game supplies.
    fn variables_ui(&mut self, ui: &mut Ui) {
        let outline = self.outline.clone();
        let (names, is_source) = (Names::of(&outline), self.is_source());
        let mut form = Form {
            is_source: false,
            ..Form::new(&names, &self.dialogue)
        };
        let variables = names.values.iter().filter(|(_, own)| !own.is_constant);
        let mut declared: Vec<_> = variables
            .filter_map(|(name, own)| {
                Some(((*name).to_owned(), own.type_name, names.initial(name)?))
            })
            .collect();
        declared.sort_by(|a, b| a.0.cmp(&b.0));
        let asked: Vec<_> = self
            .preview
            .scene
            .asked
            .iter()
            .map(|(name, blank)| (name.clone(), "", blank.clone()))
            .collect();
        if declared.is_empty() && asked.is_empty() {
            ui.label(RichText::new(tr!("dialogue-play-no-state")).color(Theme::of(ui).text_weak));
        }
        let (values, assigned) = (
            &mut self.preview.playthrough.values,
            &self.preview.scene.assigned,
        );
        for (title, rows) in [
            ("dialogue-play-starts-as", declared),
            ("dialogue-play-stand-ins", asked),
        ]
        .into_iter()
        .filter(|(_, rows)| !rows.is_empty())
        {
            controls::section_heading(ui, &tr!(title));
            for (name, type_name, default) in rows {
                let mut value = values.get(&name).unwrap_or(&default).clone();
                let is_changed = property::row(ui, &name, |ui, label| {
                    let is_changed = form::cell(ui, ui.available_width() * 0.6, |ui| {
                        form.value(ui, label, type_name, &mut value)
                    });
                    let now = assigned
                        .get(&name)
                        .map(|now| tr!("dialogue-play-now", value = now.to_string()));
                    ui.add(
                        Label::new(
                            RichText::new(now.unwrap_or_default())
                                .color(Theme::of(ui).hue(Hue::Teal)),
                        )
                        .truncate(),
                    );
                    is_changed
                });
                values.extend(is_changed.then_some((name, value)));
            }
        }
        let is_reset = !values.is_empty() && ui.button(tr!("dialogue-play-reset")).clicked();
        values.retain(|_, _| !is_reset);
        if form.action.is_some() || is_reset {
            self.preview.follow(&outline, is_source);
        }
    }

    fn saved_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        for (index, saved) in self.dialogue.side().playthroughs.clone().iter().enumerate() {
            let row = |ui: &mut Ui| {
                if form::button(ui, icons::ICON_PLAY_ARROW, "dialogue-saved-load") {
                    let loaded = Playthrough::from_saved(saved, &self.outline);
                    self.play(|playthrough, _| *playthrough = loaded);
                }
                let label = form::unseen_label(ui, &tr!("dialogue-field-name"));
                let (response, name) = form::cell(ui, form::room(ui, 1), |ui| {
                    property::entry_field(ui, label.with("field"), &saved.name)
                });
                response.labelled_by(label).on_hover_text(
                    [saved.start.clone()]
                        .iter()
                        .chain(&saved.choices)
                        .cloned()
                        .collect::<Vec<_>>()
                        .join(" › "),
                );
                let renamed = name.map(|name| {
                    (
                        "dialogue-step-rename",
                        ListChange::Replace(
                            index,
                            SavedPlaythrough {
                                name,
                                ..(**saved).clone()
                            }
                            .into(),
                        ),
                    )
                });
                renamed.or(form::button(ui, icons::ICON_DELETE, "dialogue-delete")
                    .then_some(("dialogue-delete", ListChange::Remove(index))))
            };
            if let Some((key, change)) = ui.push_id(index, |ui| ui.horizontal_top(row).inner).inner
            {
                self.dialogue
                    .edit_side(tr!(key), vec![side::Entry::Playthrough(change)], None);
            }
        }
        if ui.button(commands::SAVE_PLAYTHROUGH.label()).clicked() {
            host.run(&commands::SAVE_PLAYTHROUGH);
        }
        ui.label(
            RichText::new(tr!("dialogue-saved-hint"))
                .small()
                .color(Theme::of(ui).text_weak),
        );
    }
}

/// A small line of text after an icon.
pub(super) fn remark(ui: &mut Ui, (icon, colour): (&str, Color32), text: &str) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.label(
            RichText::new(icon)
                .font(crate::widgets::fonts::icon(13.0))
                .color(colour),
        );
        ui.add(Label::new(RichText::new(text).small().color(Theme::of(ui).text_weak)).wrap());
    });
}
