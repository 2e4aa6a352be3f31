//! Makes input act in the order in which it was given, at any frame rate.
//!
//! Within one frame that order is lost: egui moves the focus first, widgets then read the events in
//! the order in which they are drawn, and commands run last. So every event goes through this
//! queue, and a frame gets only one step from it: a run of typing, one other key, or one click.
//! After a step that may move the focus, the next one waits until the focus has come to rest.

use egui::os::OperatingSystem;
use egui::{Context, Event, Id, ImeEvent, Key, KeyboardShortcut, LayerId, Pos2};

use super::keys::belongs_to_text_fields;
use crate::widgets::shortcut;

/// A shortcut may open a panel in the next frame, whose field takes the focus in the one after.
const FRAMES_AFTER_SHORTCUT: u8 = 2;
/// A focus that never comes to rest must not block the input for good.
const MOST_FRAMES_WAITED: u8 = 5;
/// In points. A pointer that moves further while its button is down is dragging.
const CLICK_RADIUS: f32 = 6.0;
/// egui copies a frame's events, which for a longer text would take longer than a frame may.
const LONGEST_PASTE_BYTES: usize = 1 << 20;

/// Where keys would go.
#[derive(Clone, Copy, Default, PartialEq)]
struct Focus {
    widget: Option<Id>,
    is_text: bool,
    modal: Option<LayerId>,
}

impl Focus {
    fn of(context: &Context) -> Self {
        Self {
            widget: context.memory(|memory| memory.focused()),
            is_text: context.text_edit_focused(),
            modal: context.memory(|memory| memory.top_modal_layer()),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Read by the focused widget alone, which keeps its order.
    Typing,
    /// A key or a clipboard event that may run a command or move the focus.
    Stroke,
    Button {
        position: Pos2,
        is_press: bool,
    },
    /// Does nothing that depends on the focus: a movement, the wheel, the release of a key.
    Passive,
}

impl Kind {
    fn of(event: &Event, focus: Focus) -> Self {
        let is_typing = match (event, shortcut::pressed(event)) {
            (&Event::PointerButton { pos, pressed, .. }, _) => {
                return Self::Button {
                    position: pos,
                    is_press: pressed,
                };
            }
            (Event::Text(_) | Event::Ime(_), _) => true,
            (Event::Cut | Event::Copy | Event::Paste(_), _) => focus.widget.is_some(),
            (Event::AccessKitActionRequest(_), _) => false,
            (_, Some(keys)) => match keys.logical_key {
                Key::Enter | Key::Tab | Key::Escape => false,
                // A list below a text field moves by one row a frame.
                Key::ArrowUp | Key::ArrowDown if focus.is_text => false,
                _ => focus.widget.is_some() && belongs_to_text_fields(&keys),
            },
            (_, None) => return Self::Passive,
        };
        if is_typing {
            Self::Typing
        } else {
            Self::Stroke
        }
    }
}

#[derive(Default)]
pub struct InputQueue {
    events: Vec<Event>,
    /// As it was before the last frame.
    focus: Focus,
    frames_to_wait: u8,
    frames_waited: u8,
    /// Where a button last went down, unless a key has been pressed since.
    last_press: Option<Pos2>,
    /// Whether the current frame was given a step.
    has_given_step: bool,
    /// Whether the latest event of an input method left text uncommitted.
    is_composing: bool,
    /// The text of the current frame's paste, if that is long and meant for an editor.
    long_paste: Option<String>,
}

impl InputQueue {
    /// Takes the events that have arrived, and leaves in their place those for the coming frame.
    /// `save_keys` gives the shortcuts that save the tab in front without asking anything.
    pub(crate) fn exchange(
        &mut self,
        context: &Context,
        events: &mut Vec<Event>,
        save_keys: impl FnOnce() -> Vec<KeyboardShortcut>,
    ) {
        self.take_in(context, events);
        let focus = Focus::of(context);
        if std::mem::replace(&mut self.focus, focus) != focus {
            self.frames_to_wait = self.frames_to_wait.max(1);
        }
        let is_waiting = self.frames_to_wait > 0 && self.frames_waited < MOST_FRAMES_WAITED;
        self.frames_to_wait = self.frames_to_wait.saturating_sub(1);
        self.frames_waited = if is_waiting {
            self.frames_waited + 1
        } else {
            0
        };
        if self.events.iter().filter_map(shortcut::pressed).count() > 1 {
            self.drop_overtaken_saves(&save_keys());
        }
        let count = self.next_step(is_waiting);
        events.extend(self.events.drain(..count));
        self.long_paste = events.iter_mut().find_map(|event| match event {
            Event::Paste(text) if focus.widget.is_none() && text.len() > LONGEST_PASTE_BYTES => {
                Some(std::mem::take(text))
            }
            _ => None,
        });
        if !self.is_idle() || self.frames_to_wait > 0 {
            context.request_repaint();
        }
    }

    fn take_in(&mut self, context: &Context, events: &mut Vec<Event>) {
        // On macOS, Option with a letter is how one types other characters.
        if context.os() != OperatingSystem::Mac {
            drop_text_of_alt_chords(events);
        }
        self.end_abandoned_composition(events);
        self.events.append(events);
    }

    /// Takes the events that have arrived, and gives the coming frame none. The repeats of a held
    /// key are dropped, or each would start the same long command once more.
    pub(crate) fn hold(&mut self, context: &Context, events: &mut Vec<Event>) {
        self.has_given_step = false;
        self.take_in(context, events);
        let mut keys_down = context.input(|input| input.keys_down.clone());
        self.events.retain(|event| match *event {
            Event::Key {
                key, pressed: true, ..
            } => keys_down.insert(key),
            Event::Key { key, .. } => {
                keys_down.remove(&key);
                true
            }
            _ => true,
        });
    }

    /// Forgets the keys, clicks and text that wait. Releases stay, so that nothing sticks.
    pub(crate) fn drop_presses(&mut self) {
        let focus = self.focus;
        self.events.retain(|event| match Kind::of(event, focus) {
            Kind::Passive => true,
            Kind::Button { is_press, .. } => !is_press,
            Kind::Typing | Kind::Stroke => false,
        });
    }

    pub(crate) fn take_long_paste(&mut self) -> Option<String> {
        self.long_paste.take()
    }

    /// An input method drops its text when the user leaves the window, but egui is not told.
    fn end_abandoned_composition(&mut self, events: &mut Vec<Event>) {
        for event in std::mem::take(events) {
            match &event {
                Event::Ime(ImeEvent::Preedit { text, .. }) => self.is_composing = !text.is_empty(),
                Event::Ime(ImeEvent::Commit(_)) => self.is_composing = false,
                Event::WindowFocused(false) if std::mem::take(&mut self.is_composing) => {
                    events.push(Event::Ime(ImeEvent::Preedit {
                        text: String::new(),
                        active_range_chars: None,
                    }));
                }
                _ => {}
            }
            events.push(event);
        }
    }

    /// The events that have yet to be given to a frame.
    pub(crate) fn waiting_mut(&mut self) -> &mut Vec<Event> {
        &mut self.events
    }

    /// Whether all the input that was given has had its effect.
    pub(crate) fn is_idle(&self) -> bool {
        self.events.is_empty() && !self.has_given_step
    }

    /// How many of the queued events the coming frame gets.
    fn next_step(&mut self, is_waiting: bool) -> usize {
        let focus = self.focus;
        self.has_given_step = false;
        let is_active = |event: &Event| Kind::of(event, focus) != Kind::Passive;
        let Some(start) = self.events.iter().position(is_active) else {
            return self.events.len();
        };
        let first = &self.events[start];
        let rest = &self.events[start + 1..];
        let joined = match Kind::of(first, focus) {
            Kind::Button { position, is_press } => {
                let is_in_place = self
                    .last_press
                    .is_some_and(|press| is_near(press, position));
                // Clicks are timed by their frames, so neither a release nor the second press of
                // a double click may wait. A drag must be seen to move before it ends.
                let is_held_back = if is_press {
                    is_waiting
                } else {
                    self.events[..start].iter().any(is_movement)
                };
                if is_held_back && !is_in_place {
                    return start;
                }
                if is_press {
                    self.last_press = Some(position);
                }
                self.frames_to_wait = self.frames_to_wait.max(1);
                let is_part = |event: &&Event| stays_at(event, position);
                rest.iter().take_while(is_part).count()
            }
            _ if is_waiting => return start,
            Kind::Stroke => {
                self.last_press = None;
                self.frames_to_wait = frames_after(first, focus);
                shortcut::pressed(first).map_or(0, |keys| rest_of_stroke(keys, rest))
            }
            Kind::Typing | Kind::Passive => {
                self.last_press = None;
                let is_part =
                    |event: &&Event| matches!(Kind::of(event, focus), Kind::Typing | Kind::Passive);
                rest.iter().take_while(is_part).count()
            }
        };
        self.has_given_step = true;
        start + 1 + joined
    }

    /// A save takes several frames. Where those are slow, frequent saves would leave the typing
    /// ever further behind, where a crash would lose it. So of the saves at the head of the queue
    /// that have only typing between them, the last stands for all.
    fn drop_overtaken_saves(&mut self, save_keys: &[KeyboardShortcut]) {
        let focus = self.focus;
        let is_save =
            |event: &Event| shortcut::pressed(event).is_some_and(|keys| save_keys.contains(&keys));
        let stays_in_tab = |event: &&Event| match Kind::of(event, focus) {
            Kind::Typing | Kind::Passive => true,
            Kind::Stroke => is_save(event) || frames_after(event, focus) == 0,
            Kind::Button { .. } => false,
        };
        let run = self.events.iter().take_while(stays_in_tab).count();
        if let Some(last_save) = self.events[..run].iter().rposition(is_save) {
            let from_last_save = self.events.split_off(last_save);
            self.events.retain(|event| !is_save(event));
            self.events.extend(from_last_save);
        }
    }
}

/// How many frames pass without input after this stroke, even if the focus seems to stay.
fn frames_after(stroke: &Event, focus: Focus) -> u8 {
    match shortcut::pressed(stroke) {
        Some(keys) if keys.modifiers.command || !belongs_to_text_fields(&keys) => {
            FRAMES_AFTER_SHORTCUT
        }
        // A text field that gives up the focus does so at once. Lines of code need not wait.
        Some(_) if focus.is_text && focus.modal.is_none() => 0,
        _ => 1,
    }
}

/// How many of the events that follow a key press belong to it: the character that it types, its
/// release, and its repeats, which would otherwise outlast a held key.
fn rest_of_stroke(keys: KeyboardShortcut, following: &[Event]) -> usize {
    use Key::{ArrowDown, ArrowUp, Enter, Escape, Tab};
    let types_character = !keys.modifiers.command
        && belongs_to_text_fields(&keys)
        && !matches!(keys.logical_key, Enter | Tab | Escape | ArrowUp | ArrowDown);
    let mut is_held = true;
    let mut is_text_due = types_character;
    let is_part = |event: &&Event| match event {
        Event::Text(_) => std::mem::take(&mut is_text_due),
        Event::Key {
            key,
            pressed: false,
            ..
        } => {
            is_held &= *key != keys.logical_key;
            true
        }
        _ => {
            is_text_due = types_character;
            shortcut::pressed(event) == Some(keys) && (is_held || keys.modifiers.command)
        }
    };
    following.iter().take_while(is_part).count()
}

fn is_near(one: Pos2, other: Pos2) -> bool {
    one.distance(other) <= CLICK_RADIUS
}

fn is_movement(event: &Event) -> bool {
    matches!(event, Event::PointerMoved(_))
}

/// Whether the event can be part of a click, or a double click, at this position.
fn stays_at(event: &Event, position: Pos2) -> bool {
    match *event {
        Event::PointerMoved(pos) | Event::PointerButton { pos, .. } => is_near(pos, position),
        Event::MouseMoved(_) | Event::Touch { .. } => true,
        _ => false,
    }
}

/// The system reports Alt with a letter both as a key and as that letter, but it is a shortcut and
/// types nothing. AltGr, which does type, is reported as no modifier or as Ctrl+Alt.
fn drop_text_of_alt_chords(events: &mut Vec<Event>) {
    let mut follows_chord = false;
    events.retain(|event| {
        let is_echo = follows_chord && matches!(event, Event::Text(_));
        follows_chord = shortcut::pressed(event)
            .is_some_and(|keys| keys.modifiers.alt && !keys.modifiers.command);
        !is_echo
    });
}
