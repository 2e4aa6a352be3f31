//! The list of names that opens while a word is typed. The owner of the editor says which names
//! fit.

use egui::{Area, Frame, Key, Modifiers, Order, Response, ScrollArea, Ui};

use super::CodeEditor;
use super::hints::{Hint, hint_ui};
use super::motion::Navigate;
use super::ranking::rank;
use crate::widgets::controls::ListRow;
use crate::widgets::theme::ROW_HEIGHT;

const MOST_SHOWN: usize = 8;
const WIDTH: f32 = 340.0;
/// No name or path that is offered has more characters.
const LONGEST_WORD: usize = 256;

#[derive(Clone)]
pub struct Completion {
    pub word: String,
    /// What kind of name it is, or its signature.
    pub detail: String,
}

#[derive(Default)]
pub(super) struct Completing {
    /// The byte at which the word begins.
    start: usize,
    is_in_code: bool,
    /// That of the owner's knowledge when it gave the candidates. `None` until it has been asked.
    edition: Option<u64>,
    candidates: Vec<Completion>,
    /// The word so far, as of `matches`.
    typed: String,
    /// Indices of candidates, the best first. There are none once the word is a whole name.
    matches: Vec<usize>,
    /// An index into `matches`.
    chosen: usize,
    /// The list has yet to scroll to the chosen row.
    has_moved: bool,
    scroll_offset: f32,
    /// What the owner has said of a word.
    help: Option<(String, Option<Hint>)>,
}

impl Completing {
    fn chosen(&self) -> Option<&Completion> {
        Some(&self.candidates[*self.matches.get(self.chosen)?])
    }

    fn rank(&mut self) {
        let words = self
            .candidates
            .iter()
            .map(|candidate| candidate.word.as_str());
        let is_whole = words.clone().any(|word| word == self.typed);
        self.matches = if is_whole {
            Vec::new()
        } else {
            rank(&self.typed, words)
        };
        (self.chosen, self.has_moved) = (0, true);
    }

    fn offer(&mut self, edition: u64, mut candidates: Vec<Completion>) {
        let picked = self
            .chosen()
            .filter(|_| self.chosen > 0)
            .map(|chosen| chosen.word.clone());
        // An owner that has read the text again knows the half-typed word as a name.
        if self.edition.replace(edition).is_some() {
            let was_known = |word: &str| self.candidates.iter().any(|known| known.word == word);
            candidates.retain(|candidate| {
                !self.typed.starts_with(&candidate.word) || was_known(&candidate.word)
            });
        }
        self.candidates = candidates;
        self.rank();
        let is_picked = |index: &usize| Some(&self.candidates[*index].word) == picked.as_ref();
        self.chosen = self.matches.iter().position(is_picked).unwrap_or(0);
    }

    /// Returns the word that was clicked.
    fn list_ui(&mut self, ui: &mut Ui) -> Option<String> {
        ui.set_width(WIDTH);
        let height = self.matches.len().min(MOST_SHOWN) as f32 * ROW_HEIGHT;
        let mut area = ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height);
        if std::mem::take(&mut self.has_moved) {
            let top = self.chosen as f32 * ROW_HEIGHT;
            area = area
                .vertical_scroll_offset(self.scroll_offset.clamp(top + ROW_HEIGHT - height, top));
        }
        let mut clicked = None;
        let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 0.0);
        let list = area.show_rows(ui, ROW_HEIGHT, self.matches.len(), |ui, rows| {
            for index in rows {
                let Completion { word, detail } = &self.candidates[self.matches[index]];
                let row = ListRow {
                    label: word,
                    detail,
                    is_selected: index == self.chosen,
                    ..ListRow::default()
                };
                if row.show(ui).clicked() {
                    clicked = Some(word.clone());
                }
            }
        });
        self.scroll_offset = list.state.clamped_offset().y;
        ui.spacing_mut().item_spacing.y = spacing;
        if let Some((word, Some(hint))) = &self.help
            && self.chosen().is_some_and(|chosen| chosen.word == *word)
        {
            ui.separator();
            Frame::new()
                .inner_margin(4)
                .show(ui, |ui| hint_ui(ui, hint, WIDTH - 8.0));
        }
        clicked
    }
}

fn is_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Within quotes, a whole path counts as one word.
fn is_quoted_word(character: char) -> bool {
    character.is_alphanumeric() || "_./- ".contains(character)
}

impl CodeEditor {
    /// Call after [`Self::show`]. `candidates` runs only when a word is begun outside strings and
    /// comments, and gets the line up to that word.
    pub(crate) fn complete_with(&mut self, candidates: impl FnOnce(&str) -> Vec<Completion>) {
        if let Some(completing) = &mut self.completing
            && completing.is_in_code
            && completing.edition.is_none()
        {
            let rope = self.buffer.rope();
            let line_start = rope.line_to_byte(rope.byte_to_line(completing.start));
            completing.offer(0, candidates(&rope.text(line_start..completing.start)));
        }
    }

    /// Like [`Self::complete_with`], but in strings and comments too, and with the lines above the
    /// word. `candidates` runs again whenever `edition` says that the owner knows more.
    pub(crate) fn complete_anywhere_with(
        &mut self,
        ui: &Ui,
        edition: u64,
        candidates: impl FnOnce(&str) -> Vec<Completion>,
    ) {
        let unasked = self
            .completing
            .as_ref()
            .filter(|completing| completing.edition != Some(edition));
        if let Some(before) = unasked.map(|completing| self.context_before(completing.start))
            && let Some(completing) = &mut self.completing
        {
            completing.offer(edition, candidates(&before));
            ui.request_repaint();
        }
    }

    /// `explain` gets the text before the word, and the name that is chosen in the list.
    pub(crate) fn explain_completion_with(
        &mut self,
        ui: &Ui,
        explain: impl FnOnce(&str, &str) -> Option<Hint>,
    ) {
        let unexplained = self.completing.as_ref().and_then(|completing| {
            let word = &completing.chosen()?.word;
            let is_explained = completing
                .help
                .as_ref()
                .is_some_and(|(explained, _)| explained == word);
            (!is_explained).then(|| (self.context_before(completing.start), word.clone()))
        });
        if let Some(((before, word), completing)) = unexplained.zip(self.completing.as_mut()) {
            let hint = explain(&before, &word);
            completing.help = Some((word, hint));
            ui.request_repaint();
        }
    }

    /// Whether the list shows.
    pub(super) fn is_completing(&self) -> bool {
        self.completing
            .as_ref()
            .is_some_and(|completing| !completing.matches.is_empty())
    }

    fn run_before_caret(&self, is_part: fn(char) -> bool) -> usize {
        let before = self.buffer.rope().before(self.caret()).take(LONGEST_WORD);
        self.caret()
            - before
                .take_while(|character| is_part(*character))
                .map(char::len_utf8)
                .sum::<usize>()
    }

    fn word_start(&mut self) -> usize {
        let quoted = self.run_before_caret(is_quoted_word);
        let follows_quote = matches!(self.buffer.rope().before(quoted).next(), Some('"' | '\''));
        if follows_quote && (quoted < 2 || self.buffer.is_code(quoted - 2)) {
            quoted
        } else {
            self.run_before_caret(is_word)
        }
    }

    pub(super) fn begin_completing(&mut self, is_asked_for: bool) {
        let start = self.word_start();
        let caret = self.caret();
        let is_in_code = start == 0
            || self
                .buffer
                .is_code(if start < caret { start } else { caret - 1 });
        let rope = self.buffer.rope();
        let dotted = rope.text(self.run_before_caret(|sign| is_word(sign) || sign == '.')..caret);
        let is_number = is_in_code && dotted.starts_with(|first: char| first.is_ascii_digit());
        let follows_sign = matches!(
            rope.before(caret).next(),
            Some('.' | ':' | '"' | '\'' | '@')
        ) && !dotted.ends_with("..");
        if !(is_asked_for || (start < caret || follows_sign) && !is_number) {
            self.completing = None;
        } else if self
            .completing
            .as_ref()
            .is_none_or(|completing| completing.start != start)
        {
            self.completing = Some(Completing {
                start,
                is_in_code,
                ..Completing::default()
            });
        }
    }

    /// Brings the list up to date with the word, or closes it if the caret has left that.
    fn follow_word(&mut self) {
        let Some(mut completing) = self.completing.take() else {
            return;
        };
        if completing.start == self.word_start() && self.selection().is_empty() {
            let typed = self.buffer.rope().text(completing.start..self.caret());
            if completing.typed != typed {
                completing.typed = typed.into_owned();
                completing.rank();
            }
            self.completing = Some(completing);
        }
    }

    fn accept(&mut self, word: &str) {
        if let Some(completing) = self.completing.take() {
            self.buffer
                .replace_around_carets(completing.start..self.caret(), word);
        }
    }

    /// Returns whether the key was for the list.
    pub(super) fn completion_takes(&mut self, key: Key, modifiers: Modifiers) -> bool {
        self.follow_word();
        let Some(completing) = self.completing.as_mut().filter(|_| modifiers.is_none()) else {
            return false;
        };
        let Some(word) = completing.chosen().map(|chosen| chosen.word.clone()) else {
            return false;
        };
        let (chosen, count) = (completing.chosen, completing.matches.len());
        completing.has_moved = true;
        match key {
            Key::ArrowDown => completing.chosen = (chosen + 1) % count,
            Key::ArrowUp => completing.chosen = (chosen + count - 1) % count,
            Key::PageDown => completing.chosen = (chosen + MOST_SHOWN).min(count - 1),
            Key::PageUp => completing.chosen = chosen.saturating_sub(MOST_SHOWN),
            Key::Tab | Key::Enter => self.accept(&word),
            Key::Escape => self.completing = None,
            _ => return false,
        }
        true
    }

    pub(super) fn completion_ui(&mut self, ui: &Ui, response: &Response) {
        // `clicked` would count a Space or an Enter that came in one frame with the word's letters.
        self.completing
            .take_if(|_| response.clicked_by(egui::PointerButton::Primary));
        self.follow_word();
        let listing = self
            .completing
            .as_mut()
            .filter(|completing| !completing.matches.is_empty());
        let Some((completing, caret)) = listing.zip(self.caret_rect) else {
            return;
        };
        let list = Area::new(self.id.with("completion"))
            .order(Order::Foreground)
            .fixed_pos(caret.left_bottom())
            .show(ui, |ui| {
                Frame::menu(ui.style())
                    .show(ui, |ui| completing.list_ui(ui))
                    .inner
            });
        if let Some(word) = &list.inner {
            self.accept(word);
            self.focus();
        }
        self.completing
            .take_if(|_| !response.has_focus() && !list.response.contains_pointer());
    }
}
