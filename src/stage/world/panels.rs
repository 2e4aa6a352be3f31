//! The game's own immediate-mode menus: layout, focus and what the keys and the pointer do to each
//! widget.

use std::collections::{HashMap, VecDeque};

use glam::{Vec2, vec2};

use super::World;
use super::collision::Bounds;
use crate::stage::draw::{Colour, Drawn, Figure, Space};
use crate::stage::input::{Buttons, Input, Phase};

const FONT: f32 = 26.0;
const PADDING: f32 = 18.0;
const SPACING: f32 = 10.0;
const HEIGHT: f32 = 46.0;
const DEFAULT_WIDTH: f32 = 380.0;
const REPEAT_DELAY_SECONDS: f32 = 0.35;
const REPEAT_SECONDS: f32 = 0.08;
const TEXT_INSET: f32 = 12.0;
const TOAST_SECONDS: f32 = 2.5;
const MOST_TOASTS: usize = 5;
/// Of one panel, as they wait outside Lua's memory limit until it ends.
const MOST_FIGURES: usize = 20_000;
const MOST_LABEL_BYTES: usize = 4096;

const PANEL: Colour = [0.08, 0.09, 0.13, 0.94];
const WELL: Colour = [0.18, 0.2, 0.27, 1.0];
const FOCUSED: Colour = [0.22, 0.31, 0.5, 1.0];
const ACCENT: Colour = [0.3, 0.58, 1.0, 1.0];
const TEXT: Colour = [0.94, 0.95, 0.98, 1.0];
const DIMMED: Colour = [0.55, 0.57, 0.63, 1.0];

pub struct PanelOptions {
    pub id: String,
    pub title: Option<String>,
    pub anchor: Vec2,
    pub pivot: Vec2,
    pub offset: Vec2,
    pub width: f32,
    pub has_background: bool,
    pub is_navigable: bool,
}

struct Open {
    options: PanelOptions,
    corner: Vec2,
    /// Below 1 for a panel that would not fit the screen.
    scale: f32,
    /// Unscaled, from the top to the next line.
    used: f32,
    /// The columns of this line, how many are filled, and its height so far.
    row: (usize, usize, f32),
    figures: Vec<(Figure, Colour)>,
}

/// What one frame's panels leave for the next.
#[derive(Default)]
struct Shown {
    areas: Vec<Bounds>,
    focusable: Vec<u64>,
    heights: HashMap<String, f32>,
    is_navigable: bool,
    /// The top and the bottom of the caret, in the field that is being typed in.
    caret: Option<[Vec2; 2]>,
}

#[derive(Clone, Default)]
struct Presses {
    across: i32,
    confirms: bool,
    goes_back: bool,
    erases: bool,
    typed: String,
    is_pressed: bool,
    is_released: bool,
    is_down: bool,
    has_moved: bool,
}

#[derive(Default)]
pub struct Panels {
    open: Option<Open>,
    showing: Shown,
    shown: Shown,
    presses: Presses,
    pointer: Option<Vec2>,
    focus: Option<u64>,
    /// The widget that the button went down on.
    grabbed: Option<u64>,
    typing: Option<u64>,
    /// Seconds until a held key acts again.
    repeat_in: f32,
    pub last_rect: [f32; 4],
    toasts: VecDeque<(String, f32)>,
}

impl Panels {
    pub(crate) fn caret(&self) -> Option<[Vec2; 2]> {
        self.showing.caret
    }

    /// Takes its keys and clicks, which scripts then do not see.
    pub(crate) fn begin_frame(&mut self, input: &mut Input, real_seconds: f32) {
        self.shown = std::mem::take(&mut self.showing);
        self.toasts
            .retain_mut(|(_, left)| std::mem::replace(left, *left - real_seconds) > real_seconds);
        self.typing.take_if(|_| self.shown.caret.is_none());
        self.pointer = input.pointer();
        input.hide(Buttons::default());
        let is = |names: &str, phase| {
            self.shown.is_navigable && input.is_any(Buttons::named(names), phase)
        };
        let repeating = "up down left right backspace";
        self.repeat_in = if is(repeating, Phase::Pressed) {
            REPEAT_DELAY_SECONDS
        } else {
            self.repeat_in - real_seconds
        };
        let repeats = self.repeat_in <= 0.0;
        self.repeat_in = if repeats {
            REPEAT_SECONDS
        } else {
            self.repeat_in
        };
        let acts = |name| is(name, Phase::Pressed) || repeats && is(name, Phase::Held);
        let mouse = |phase| input.is_any(Buttons::mouse("left"), phase);
        let is_typing = self.typing.is_some();
        let down = i32::from(acts("down")) - i32::from(acts("up"));
        self.presses = Presses {
            across: i32::from(acts("right")) - i32::from(acts("left")),
            confirms: is(
                if is_typing { "enter" } else { "enter space" },
                Phase::Pressed,
            ),
            goes_back: is("escape backspace", Phase::Pressed) && !is_typing,
            erases: acts("backspace"),
            typed: input.typed().to_owned(),
            is_pressed: mouse(Phase::Pressed),
            is_released: mouse(Phase::Released),
            is_down: mouse(Phase::Pressed) || mouse(Phase::Held),
            has_moved: input.pointer_delta() != Vec2::ZERO,
        };
        self.typing
            .take_if(|_| down != 0 || is("escape", Phase::Pressed));
        let order = &self.shown.focusable;
        let index = order
            .iter()
            .position(|id| Some(*id) == self.focus)
            .unwrap_or(0) as i32
            + down;
        self.focus = order
            .get(index.rem_euclid(order.len().max(1) as i32) as usize)
            .copied();
        self.grabbed.take_if(|_| {
            self.presses.is_pressed || !self.presses.is_down && !self.presses.is_released
        });

        let keys = if self.shown.is_navigable {
            "up down left right enter space escape backspace"
        } else {
            ""
        };
        let taken = Buttons::named(keys).with(Buttons::named(if self.is_pointed_at() {
            "mouse_left"
        } else {
            ""
        }));
        input.hide(if is_typing { Buttons::ALL } else { taken });
    }

    /// The frame's panels are about to be laid out once more.
    pub(crate) fn draw_again(&mut self) {
        self.shown = std::mem::take(&mut self.showing);
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub(crate) fn is_active(&self) -> bool {
        self.shown.is_navigable
    }

    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    pub(crate) fn goes_back(&self) -> bool {
        self.presses.goes_back
    }

    pub(crate) fn is_pointed_at(&self) -> bool {
        self.pointer
            .is_some_and(|pointer| self.shown.areas.iter().any(|area| area.contains(pointer)))
    }

    pub(crate) fn toast(&mut self, text: &str, seconds: f32) {
        self.toasts.push_back((
            shown_part(text).to_owned(),
            if seconds > 0.0 {
                seconds
            } else {
                TOAST_SECONDS
            },
        ));
        self.toasts
            .drain(..self.toasts.len().saturating_sub(MOST_TOASTS));
    }

    pub fn row(&mut self, columns: usize) {
        if let Some(open) = self.open.as_mut().filter(|_| columns > 0) {
            open.end_row();
            open.row.0 = columns;
        }
    }
}

fn shown_part(label: &str) -> &str {
    let shown = label.split("##").next().unwrap_or_default();
    &shown[..shown.floor_char_boundary(MOST_LABEL_BYTES)]
}

fn block(area: Bounds, radius: f32) -> Figure {
    Figure::Rounded {
        bounds: area,
        radius,
    }
}

impl Open {
    fn end_row(&mut self) {
        let (_, filled, height) = std::mem::replace(&mut self.row, (1, 0, 0.0));
        self.used += if filled > 0 { height + SPACING } else { 0.0 };
    }

    fn place(&mut self, height: f32) -> Bounds {
        let (columns, column, tallest) = self.row;
        let pitch = (self.options.width - 2.0 * PADDING + SPACING) / columns as f32;
        let min = self.corner + vec2(PADDING + pitch * column as f32, self.used) * self.scale;
        self.row = (columns, column + 1, tallest.max(height));
        if column + 1 == columns {
            self.end_row();
        }
        Bounds {
            min,
            max: min + vec2(pitch - SPACING, height) * self.scale,
        }
    }
}

/// One widget as it is being run.
pub struct Widget<'a> {
    world: &'a mut World,
    area: Bounds,
    scale: f32,
    id: u64,
    is_focused: bool,
    is_activated: bool,
}

impl World {
    pub(crate) fn begin_panel(&mut self, mut options: PanelOptions) {
        options.width = if options.width > 0.0 {
            options.width
        } else {
            DEFAULT_WIDTH
        };
        let height = self
            .panels
            .shown
            .heights
            .get(&options.id)
            .copied()
            .unwrap_or_default();
        let scale = (self.screen().y / height).clamp(0.5, 1.0);
        let corner = self.screen() * options.anchor
            - vec2(options.width, height) * scale * options.pivot
            + options.offset;
        let title = options.title.clone();
        self.panels.open = Some(Open {
            options,
            corner,
            scale,
            used: PADDING,
            row: (1, 0, 0.0),
            figures: Vec::new(),
        });
        if let Some((title, mut line)) =
            title.and_then(|title| Some((title, self.widget(FONT * 1.3)?)))
        {
            line.text(&title, 0.5, FONT * 1.3, TEXT);
        }
    }

    pub(crate) fn end_panel(&mut self) {
        let Some(mut open) = self.panels.open.take() else {
            return;
        };
        open.end_row();
        let height = open.used - SPACING + PADDING;
        let showing = &mut self.panels.showing;
        let area = Bounds {
            min: open.corner,
            max: open.corner + vec2(open.options.width, height) * open.scale,
        };
        showing
            .areas
            .extend((showing.areas.len() < MOST_FIGURES).then_some(area));
        showing.is_navigable |= open.options.is_navigable;
        showing.heights.insert(open.options.id, height);
        let background = open
            .options
            .has_background
            .then(|| (block(area, 10.0 * open.scale), PANEL));
        for (figure, colour) in background.into_iter().chain(open.figures) {
            self.drawing.push(Drawn {
                figure,
                colour,
                space: Space::Screen,
            });
        }
    }

    /// After `on_ui`. Drawing the frame again must not press anything twice.
    pub(crate) fn finish_panels(&mut self) {
        self.end_panel();
        self.panels.presses = Presses::default();
        let mut corner = self.screen() - PADDING;
        for (text, _) in self.panels.toasts.iter().rev() {
            let area = Bounds {
                min: corner - self.assets.measure(text, FONT * 0.8, 0) - 2.0 * SPACING,
                max: corner,
            };
            let text = Figure::Text {
                text: text.clone(),
                top_left: area.min + SPACING,
                line_height: FONT * 0.8,
                font: 0,
            };
            for (figure, colour) in [(block(area, 6.0), PANEL), (text, TEXT)] {
                self.drawing.push(Drawn {
                    figure,
                    colour,
                    space: Space::Screen,
                });
            }
            corner.y = area.min.y - SPACING;
        }
    }

    /// Takes room in the open panel, if there is one.
    pub fn widget(&mut self, height: f32) -> Option<Widget<'_>> {
        let open = self.panels.open.as_mut()?;
        let area = open.place(height);
        let scale = open.scale;
        self.panels.last_rect = [area.min.x, area.min.y, area.size().x, area.size().y];
        Some(Widget {
            world: self,
            area,
            scale,
            id: 0,
            is_focused: false,
            is_activated: false,
        })
    }

    pub fn label(&mut self, text: &str) -> Option<()> {
        let lines = shown_part(text).split('\n').count();
        self.widget(FONT * lines as f32)
            .map(|mut layout| layout.text(text, 0.0, FONT, TEXT))
    }

    pub fn progress(&mut self, value: f32, text: &str) -> Option<()> {
        let mut bar = self.widget(HEIGHT * 0.6)?;
        bar.fill(1.0, WELL);
        bar.fill(value, ACCENT);
        bar.text(text, 0.5, FONT * 0.75, TEXT);
        Some(())
    }

    /// A widget that takes the focus and clicks, with its background drawn.
    pub fn control(&mut self, label: &str, is_enabled: bool) -> Option<Widget<'_>> {
        let options = &self.panels.open.as_ref()?.options;
        let id = xxhash_rust::xxh3::xxh3_64(format!("{}\0{label}", options.id).as_bytes());
        let is_navigable = options.is_navigable;
        let mut widget = Widget {
            id,
            ..self.widget(HEIGHT)?
        };
        let panels = &mut widget.world.panels;
        let is_under = is_enabled
            && panels
                .pointer
                .is_some_and(|pointer| widget.area.contains(pointer));
        if is_enabled && is_navigable && panels.showing.focusable.len() < MOST_FIGURES {
            panels.showing.focusable.push(id);
            let is_pointed = is_under && (panels.presses.has_moved || panels.presses.is_pressed);
            panels.focus = if is_pointed {
                Some(id)
            } else {
                panels.focus.or(Some(id))
            };
            widget.is_focused = panels.focus == Some(id);
        }
        panels.grabbed = if is_under && panels.presses.is_pressed {
            Some(id)
        } else {
            panels.grabbed
        };
        let is_clicked = is_under && panels.presses.is_released && panels.grabbed == Some(id);
        widget.is_activated = is_clicked || widget.is_focused && panels.presses.confirms;
        widget.fill(
            1.0,
            if widget.is_focused || is_under && !is_navigable {
                FOCUSED
            } else {
                WELL
            },
        );
        Some(widget)
    }
}

impl Widget<'_> {
    fn add(&mut self, figure: Figure, colour: Colour) {
        if let Some(open) = self
            .world
            .panels
            .open
            .as_mut()
            .filter(|panel| panel.figures.len() < MOST_FIGURES)
        {
            open.figures.push((figure, colour));
        }
    }

    fn fill(&mut self, part: f32, colour: Colour) {
        let max = self.area.min + self.area.size() * vec2(part.clamp(0.0, 1.0), 1.0);
        self.add(block(Bounds { max, ..self.area }, 6.0 * self.scale), colour);
    }

    /// `align` is 0 at the left and 1 at the right.
    fn text(&mut self, text: &str, align: f32, size: f32, colour: Colour) {
        let text = shown_part(text);
        let line_height = size * self.scale;
        let inset = if self.id == 0 {
            Vec2::ZERO
        } else {
            vec2(TEXT_INSET * self.scale, 0.0)
        };
        let spare =
            self.area.size() - 2.0 * inset - self.world.assets.measure(text, line_height, 0);
        let top_left = self.area.min + inset + spare * vec2(align, 0.5);
        self.add(
            Figure::Text {
                text: text.to_owned(),
                top_left,
                line_height,
                font: 0,
            },
            colour,
        );
    }

    fn caption(&mut self, label: &str, value: &str, colour: Colour) {
        self.text(label, 0.0, FONT, TEXT);
        self.text(value, 1.0, FONT, colour);
    }

    fn across(&self) -> i32 {
        if self.is_focused {
            self.world.panels.presses.across
        } else {
            0
        }
    }

    pub fn button(mut self, label: &str, is_enabled: bool) -> bool {
        self.text(label, 0.5, FONT, if is_enabled { TEXT } else { DIMMED });
        self.is_activated
    }

    pub(crate) fn toggle(mut self, label: &str, was_on: bool) -> bool {
        let is_on = was_on ^ self.is_activated;
        let unit = self.area.size().y;
        let centre = self.area.max - vec2(0.75, 0.5) * unit;
        self.text(label, 0.0, FONT, TEXT);
        self.add(
            block(Bounds::around(centre, vec2(0.48, 0.26) * unit), unit),
            if is_on { ACCENT } else { DIMMED },
        );
        self.add(
            Figure::Circle {
                centre: centre + Vec2::X * unit * if is_on { 0.22 } else { -0.22 },
                radius: 0.2 * unit,
            },
            TEXT,
        );
        is_on
    }

    pub(crate) fn slider(
        mut self,
        label: &str,
        value: f32,
        [min, max, step]: [f32; 3],
        is_percent: bool,
    ) -> f32 {
        let panels = &self.world.panels;
        let dragged = panels
            .pointer
            .filter(|_| panels.grabbed == Some(self.id) && panels.presses.is_down)
            .map(|pointer| {
                let above = (pointer.x - self.area.min.x) / self.area.size().x * (max - min);
                min + if step > 0.0 {
                    (above / step).round() * step
                } else {
                    above
                }
            });
        let stepped =
            value + self.across() as f32 * if step > 0.0 { step } else { (max - min) / 20.0 };
        let value = dragged.unwrap_or(stepped).max(min).min(max);
        let part = (value - min) / (max - min);
        let shown = match () {
            () if is_percent => format!("{:.0}%", part * 100.0),
            () if step > 0.0 && step.fract() == 0.0 => format!("{value:.0}"),
            () => format!("{value:.2}"),
        };
        self.fill(part, [ACCENT[0], ACCENT[1], ACCENT[2], 0.6]);
        self.caption(label, &shown, TEXT);
        value
    }

    /// `index` counts from 0, and there is at least one option.
    pub fn choice(mut self, label: &str, index: i64, options: &[String]) -> i64 {
        let index = index
            .saturating_add((self.across() + i32::from(self.is_activated)).into())
            .rem_euclid(options.len() as i64);
        self.caption(label, &format!("‹ {} ›", options[index as usize]), TEXT);
        index
    }

    /// A click or Enter begins the typing, and ends it.
    pub fn input(
        mut self,
        label: &str,
        mut text: String,
        hint: &str,
        most_characters: usize,
    ) -> String {
        let Panels {
            typing,
            presses,
            showing,
            grabbed,
            ..
        } = &mut self.world.panels;
        let was_typing = *typing == Some(self.id);
        if was_typing {
            if presses.erases {
                text.pop();
            }
            text.extend(
                presses
                    .typed
                    .chars()
                    .take(most_characters.saturating_sub(text.chars().count())),
            );
        }
        let is_left = presses.is_pressed && *grabbed != Some(self.id);
        let is_typing = (was_typing ^ self.is_activated) && !is_left;
        *typing = if is_typing {
            Some(self.id)
        } else {
            typing.filter(|_| !was_typing)
        };
        if is_typing {
            let right = self.area.max.x - TEXT_INSET * self.scale;
            showing.caret = Some([self.area.min.y, self.area.max.y].map(|y| vec2(right, y)));
        }
        match () {
            () if is_typing => self.caption(label, &format!("{text}_"), ACCENT),
            () if text.is_empty() => self.caption(label, hint, DIMMED),
            () => self.caption(label, &text, TEXT),
        }
        text
    }
}
