//! Writes values against the source, copying whatever has not changed.

use std::rc::Rc;

use foldhash::HashMap;

use super::object::Member;
use super::parts::Parts;
use super::unknown::{self, Survey};
use super::{JsonFile, Reader, Span, Style, ToJson};
use crate::document::buffer;
use crate::document::source::newline_of;

/// A value in the source that a value being written stands in for.
#[derive(Clone, Copy, Debug)]
pub struct Old {
    pub span: Span,
    /// It belongs to a sibling: follow its layout, but take none of its unknown keys.
    pub is_template: bool,
}

impl Old {
    pub fn of_itself(span: Span) -> Self {
        Self {
            span,
            is_template: false,
        }
    }

    pub fn as_template(self) -> Self {
        Self {
            is_template: true,
            ..self
        }
    }

    pub(super) fn child(self, span: Span) -> Self {
        Self { span, ..self }
    }
}

pub struct Writer<'a> {
    pub(super) file: &'a JsonFile,
    pub(super) text: String,
    pub(super) parts: Parts,
    /// All the new objects of a list follow the same one.
    pub(super) last_template: Option<(Span, Rc<[Member<'a>]>)>,
    /// The arrays that new ones follow, by where they start. Thousands of short rows may follow
    /// one long one, which is then read only once.
    pub(super) array_templates: HashMap<u32, Rc<OldItems>>,
    /// The unknown keys that the object being written has brought for its next inner object.
    pub(super) carried_inward: &'static [unknown::Member],
    /// Set while the writer only looks for unknown keys.
    pub(super) survey: Option<Survey>,
}

/// The items of an array in the source.
#[derive(Default)]
pub(super) struct OldItems {
    spans: Vec<Span>,
    /// The one that new items follow. `null`s show nothing of how their neighbours are laid out.
    sibling: Option<Span>,
}

/// The white space and commas of a container.
pub(super) struct Gaps {
    pub after_open: String,
    pub between: String,
    pub before_close: String,
}

impl<'a> Writer<'a> {
    pub(super) fn new(file: &'a JsonFile) -> Self {
        let room = buffer::with_capacity(file.source.len() + 4096);
        Self {
            text: String::from_utf8(room).unwrap_or_default(),
            ..Self::without_room(file)
        }
    }

    pub(super) fn without_room(file: &'a JsonFile) -> Self {
        Self {
            file,
            text: String::new(),
            parts: Parts::default(),
            last_template: None,
            array_templates: HashMap::default(),
            carried_inward: &[],
            survey: None,
        }
    }

    pub(super) fn into_text(self) -> String {
        self.text
    }

    pub(super) fn style(&self) -> &'a Style {
        &self.file.style
    }

    pub fn source(&self, span: Span) -> &'a str {
        self.file.text(span)
    }

    /// A reader at an old value, to see whether it still says the same.
    pub fn reader(&self, old: Old) -> Reader<'a> {
        Reader::starting_at(&self.file.source, old.span.start as usize)
    }

    /// Appends text that is already JSON.
    pub fn raw(&mut self, json: &str) {
        self.text.push_str(json);
    }

    pub fn copy(&mut self, span: Span) {
        self.raw(self.source(span));
    }

    /// Copies the bytes of a value that has not been edited, and returns whether that was enough.
    pub fn keep_unedited(&mut self, bytes: Option<Span>) -> bool {
        let kept = self.file.own(bytes).filter(|_| self.survey.is_none());
        kept.map(|span| self.copy_value(span)).is_some()
    }

    /// Copies the old value and returns true if `says_the_same` holds for it.
    pub fn keep_if(
        &mut self,
        old: Option<Old>,
        says_the_same: impl FnOnce(&mut Reader<'a>) -> bool,
    ) -> bool {
        let kept = old.filter(|&old| says_the_same(&mut self.reader(old)));
        kept.map(|old| self.copy(old.span)).is_some()
    }

    /// A whole number is spelt like the old value (`2` or `2.0`) or, with none, as
    /// `prefers_integer` says. JSON has no NaN or infinity: they are written as 0 and the largest
    /// number.
    pub fn number(&mut self, number: f64, old: Option<Old>, prefers_integer: bool) {
        if self.keep_if(old, |reader| reader.number().is_ok_and(|was| was == number)) {
            return;
        }
        let number = if number.is_nan() {
            0.0
        } else {
            number.clamp(f64::MIN, f64::MAX)
        };
        let as_integer = match old.map(|old| self.source(old.span)) {
            Some(spelling) if spelling.parse::<i64>().is_ok() => true,
            Some(spelling) if spelling.ends_with(".0") => false,
            _ => prefers_integer,
        };
        if as_integer && number.fract() == 0.0 && number.abs() < 1e15 {
            self.raw(itoa::Buffer::new().format(number as i64));
        } else {
            self.style().push_float(number, &mut self.text);
        }
    }

    pub fn integer(&mut self, integer: i64, old: Option<Old>) {
        if !self.keep_if(old, |reader| {
            reader.integer::<i64>().is_ok_and(|was| was == integer)
        }) {
            self.raw(itoa::Buffer::new().format(integer));
            if old.is_some_and(|old| self.source(old.span).ends_with(".0")) {
                self.raw(".0");
            }
        }
    }

    pub fn string(&mut self, text: &str, old: Option<Old>) {
        if !self.keep_if(old, |reader| reader.string().is_ok_and(|was| was == text)) {
            self.raw(&self.style().quote(text, self.file.source.without_bom()));
        }
    }

    /// Items that carry their own bytes are matched with the old array by those, the rest by
    /// position.
    pub fn array<T: ToJson>(&mut self, old: Option<Old>, items: impl IntoIterator<Item = T>) {
        let old = old.filter(|old| self.source(old.span).starts_with('['));
        let old_items = old.map(|old| self.items_of(old)).unwrap_or_default();
        let (olds, sibling) = (&old_items.spans, old_items.sibling);
        let mut items = items.into_iter().peekable();
        let Some(first) = items.peek() else {
            return match old {
                Some(old) if olds.is_empty() => self.copy(old.span),
                _ => self.raw("[]"),
            };
        };
        let gaps = match old {
            Some(old) if !olds.is_empty() => self.gaps_of(old.span, olds),
            _ => self.new_gaps(self.writes_a_container(first)),
        };
        self.raw("[");
        self.raw(&gaps.after_open);
        for (index, item) in items.enumerate() {
            let own_index = self
                .file
                .own(item.span())
                .and_then(|span| olds.binary_search_by_key(&span.start, |old| old.start).ok());
            match own_index.unwrap_or(index) {
                _ if index == 0 => {}
                place if (1..olds.len()).contains(&place) => {
                    self.raw(self.between(olds[place - 1], olds[place]));
                }
                _ => self.raw(&gaps.between),
            }
            let in_this_place = old.zip(olds.get(index)).map(|(old, &span)| old.child(span));
            let template = sibling.map(|span| Old::of_itself(span).as_template());
            let was_null = in_this_place.is_some_and(|old| self.source(old.span) == "null");
            item.write(
                self,
                if was_null {
                    template
                } else {
                    in_this_place.or(template)
                },
            );
            self.make_room();
        }
        self.raw(&gaps.before_close);
        self.raw("]");
    }

    fn items_of(&mut self, array: Old) -> Rc<OldItems> {
        if let Some(known) = self.array_templates.get(&array.span.start) {
            return known.clone();
        }
        let mut spans = Vec::new();
        // The source was checked when it was read.
        let _ = self.reader(array).array(|reader| {
            reader
                .skip_known(&self.file.landmarks)
                .map(|item| spans.push(item))
        });
        let sibling = spans
            .iter()
            .rfind(|&&span| self.source(span) != "null")
            .copied();
        let items = Rc::new(OldItems { spans, sibling });
        if array.is_template {
            self.array_templates.insert(array.span.start, items.clone());
        }
        items
    }

    /// Gives each item a line, unless the whole file is on one.
    pub(super) fn array_of_lines<T: ToJson>(&mut self, items: &[T]) {
        let source = self.file.source.trim();
        let gaps = if self.style().newline.is_empty() && source.contains('\n') {
            // The root begins on the line of its brace, and so shows no indentation.
            self.gaps_in_lines(newline_of(source), "  ")
        } else {
            self.new_gaps(true)
        };
        self.raw("[");
        for (index, item) in items.iter().enumerate() {
            self.raw(if index == 0 {
                &gaps.after_open
            } else {
                &gaps.between
            });
            item.write(self, None);
        }
        self.raw(&gaps.before_close);
        self.raw("]");
    }

    fn writes_a_container(&self, item: &impl ToJson) -> bool {
        let mut trial = Writer::without_room(self.file);
        item.write(&mut trial, None);
        trial.text.starts_with(['{', '['])
    }

    pub(super) fn between(&self, before: Span, after: Span) -> &'a str {
        self.source(Span {
            start: before.end,
            end: after.start,
        })
    }

    /// The white space around the entries of an old container that has at least one.
    pub(super) fn gaps_of(&self, container: Span, entries: &[Span]) -> Gaps {
        let (first, last) = (entries[0], entries[entries.len() - 1]);
        let after_open = self.source(Span {
            start: container.start + 1,
            end: first.start,
        });
        let between = match entries {
            [.., before, last] => self.between(*before, *last).to_owned(),
            _ if after_open.contains('\n') => format!(",{after_open}"),
            _ => self.style().inline_comma.to_owned(),
        };
        let before_close = self.source(Span {
            start: last.end,
            end: container.end - 1,
        });
        Gaps {
            after_open: after_open.to_owned(),
            between,
            before_close: before_close.to_owned(),
        }
    }

    /// In the file's style, for a container that opens at the end of the text so far.
    pub(super) fn new_gaps(&self, wants_lines: bool) -> Gaps {
        let Style {
            newline,
            indent,
            inline_comma,
            inline_padding,
            ..
        } = self.style();
        if !wants_lines || newline.is_empty() {
            let padding = (*inline_padding).to_owned();
            return Gaps {
                after_open: padding.clone(),
                between: (*inline_comma).to_owned(),
                before_close: padding,
            };
        }
        self.gaps_in_lines(newline, indent)
    }

    fn gaps_in_lines(&self, newline: &str, indent: &str) -> Gaps {
        let margin = self.margin();
        let after_open = format!("{newline}{margin}{indent}");
        Gaps {
            between: format!(",{after_open}"),
            after_open,
            before_close: format!("{newline}{margin}"),
        }
    }
}
