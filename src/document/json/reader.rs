//! A pull parser that reports where each value lies. `serde_json` gives no positions for decoded
//! values.

use std::borrow::Cow;

use super::scan::{self, Number};
use super::{Origin, Span};
use crate::document::source::BOM;
use crate::document::{ObjectId, Place, Problem};
use crate::tr;

const MAX_DEPTH: usize = 128;
/// Scanning a container smaller than this is about as quick as looking it up.
pub(super) const LANDMARK_BYTES: usize = 1024;

/// Boxed so that the results on the hot path stay small.
#[derive(Debug)]
pub struct JsonError(Box<Failure>);

#[derive(Debug)]
struct Failure {
    offset: usize,
    code: &'static str,
    message: String,
    key: Option<String>,
}

impl JsonError {
    pub fn new(offset: usize, code: &'static str, message: String) -> Self {
        Self(Box::new(Failure {
            offset,
            code,
            message,
            key: None,
        }))
    }

    pub fn missing_key(object: Origin, key: &str) -> Self {
        Self::new(
            object.bytes.start as usize,
            "json-missing-key",
            tr!("json-missing-key", key = key),
        )
    }

    #[cold]
    fn in_key(mut self, key: &str) -> Self {
        if self.0.code != "json-truncated" {
            self.0.key.get_or_insert_with(|| key.to_owned());
        }
        self
    }

    pub fn into_problem(self, source: &str) -> Problem {
        let Failure {
            offset,
            code,
            message,
            key,
        } = *self.0;
        let message = match key {
            Some(key) => tr!("json-in-key", key = key, cause = message),
            None => message,
        };
        Problem::error(code, Place::in_text(source, offset..offset), message)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Object,
    Array,
    String,
    Number,
    Boolean,
    Null,
}

pub struct Reader<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
    pub(super) depth: usize,
    pub(super) objects_read: u64,
    pub(super) landmarks: Vec<Span>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::starting_at(text, if text.starts_with(BOM) { BOM.len() } else { 0 })
    }

    pub(super) fn starting_at(text: &'a str, at: usize) -> Self {
        Self {
            text,
            at,
            depth: 0,
            objects_read: 0,
            landmarks: Vec::new(),
        }
    }

    /// For a second file of one document, whose objects need ids apart from those of the first.
    pub fn count_objects_from(&mut self, ordinal: u64) {
        self.objects_read = ordinal;
    }

    /// A reader at the same place, to look ahead with.
    pub fn ahead(&self) -> Self {
        Self {
            depth: self.depth,
            ..Self::starting_at(self.text, self.at)
        }
    }

    /// Moves into the next value, an object, as far as the value of `wanted`. To look ahead with.
    pub fn into_member(mut self, wanted: &str) -> Option<Self> {
        let mut has_more = self.eat(b'{');
        while has_more {
            if self.key().ok()? == wanted {
                return Some(self);
            }
            self.skip().ok()?;
            has_more = self.eat(b',');
        }
        None
    }

    /// Moves into the next value, an array.
    pub fn into_first_item(mut self) -> Option<Self> {
        self.eat(b'[').then_some(self)
    }

    /// Where the next value starts, for an error about it.
    #[inline(always)]
    pub fn offset(&mut self) -> usize {
        self.next_byte();
        self.at
    }

    #[inline]
    pub fn peek(&mut self) -> Result<ValueKind, JsonError> {
        Ok(match self.next_byte() {
            Some(b'{') => ValueKind::Object,
            Some(b'[') => ValueKind::Array,
            Some(b'"') => ValueKind::String,
            Some(b'-' | b'0'..=b'9') => ValueKind::Number,
            Some(b't' | b'f') => ValueKind::Boolean,
            Some(b'n') => ValueKind::Null,
            _ => return Err(self.lacking("json-a-value")),
        })
    }

    /// Calls `member` with each key in turn. A value that it leaves unread is checked and skipped.
    pub fn object(
        &mut self,
        mut member: impl FnMut(&mut Self, &str) -> Result<(), JsonError>,
    ) -> Result<Origin, JsonError> {
        let id = ObjectId::loaded(self.objects_read);
        self.objects_read += 1;
        let bytes = self.container(b'{', b'}', "json-an-object", |reader| {
            let key = reader.key()?;
            let value_start = reader.offset();
            member(reader, &key).map_err(|error| error.in_key(&key))?;
            if reader.at == value_start {
                reader.skip().map_err(|error| error.in_key(&key))?;
            }
            Ok(())
        })?;
        Ok(Origin { id, bytes })
    }

    /// Calls `item` to read each element.
    pub fn array(
        &mut self,
        item: impl FnMut(&mut Self) -> Result<(), JsonError>,
    ) -> Result<Span, JsonError> {
        self.container(b'[', b']', "json-an-array", item)
    }

    #[inline]
    pub fn spanned<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, JsonError>,
    ) -> Result<(T, Span), JsonError> {
        let start = self.offset();
        let value = read(self)?;
        Ok((value, self.span_from(start)))
    }

    /// Checks any value and steps over it.
    pub fn skip(&mut self) -> Result<Span, JsonError> {
        let start = self.offset();
        match self.peek()? {
            ValueKind::Object => drop(self.object(|_, _| Ok(()))?),
            ValueKind::Array => drop(self.array(|reader| reader.skip().map(drop))?),
            ValueKind::String if self.plain_string().is_some() => {}
            ValueKind::String => drop(self.string_token()?),
            ValueKind::Number => _ = self.number_token("json-a-number")?,
            ValueKind::Boolean => drop(self.boolean()?),
            ValueKind::Null if self.null() => {}
            ValueKind::Null => return Err(self.lacking("json-a-value")),
        }
        Ok(self.span_from(start))
    }

    /// Takes the next value if it is `null`.
    #[inline]
    pub fn null(&mut self) -> bool {
        self.next_byte() == Some(b'n') && self.word("null")
    }

    pub fn boolean(&mut self) -> Result<bool, JsonError> {
        if self.word("true") {
            Ok(true)
        } else if self.word("false") {
            Ok(false)
        } else {
            Err(self.lacking("json-a-boolean"))
        }
    }

    /// Always finite.
    #[inline]
    pub fn number(&mut self) -> Result<f64, JsonError> {
        let (start, number) = self.number_token("json-a-number")?;
        number
            .short_float()
            .map_or_else(|| self.long_float(start), Ok)
    }

    fn long_float(&self, start: usize) -> Result<f64, JsonError> {
        let token = &self.text[start..self.at];
        token
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
            .ok_or_else(|| self.out_of_range(start))
    }

    /// A whole number however it is spelt: `3`, `3.0` or `3e0`.
    #[inline]
    pub fn integer<T: TryFrom<i64>>(&mut self) -> Result<T, JsonError> {
        let (start, number) = self.number_token("json-a-whole-number")?;
        let whole = number
            .short_integer()
            .map_or_else(|| self.long_integer(start), Ok)?;
        T::try_from(whole).map_err(|_| self.out_of_range(start))
    }

    /// Takes the next value if it is one or two digits before a comma. A large level is millions of
    /// those, in an order that the processor cannot guess, so nothing here branches on their
    /// length.
    #[inline(always)]
    pub fn small_item(&mut self) -> Option<u8> {
        self.next_byte();
        let (value, length) = scan::small_item(self.text.as_bytes(), self.at)?;
        self.at += length;
        Some(value)
    }

    #[cold]
    fn long_integer(&mut self, start: usize) -> Result<i64, JsonError> {
        let token = &self.text[start..self.at];
        token.parse().or_else(|_| match token.parse::<f64>() {
            Ok(number) if number.abs() >= i64::MAX as f64 => Err(self.out_of_range(start)),
            Ok(number) if number.fract() == 0.0 => Ok(number as i64),
            _ => {
                self.at = start;
                Err(self.lacking("json-a-whole-number"))
            }
        })
    }

    #[inline(always)]
    pub fn string(&mut self) -> Result<Cow<'a, str>, JsonError> {
        self.plain_string()
            .map_or_else(|| self.escaped_string(), |text| Ok(Cow::Borrowed(text)))
    }

    #[cold]
    fn escaped_string(&mut self) -> Result<Cow<'a, str>, JsonError> {
        let start = self.offset();
        serde_json::from_str(self.string_token()?)
            .map(Cow::Owned)
            .map_err(|_| bad_string(start))
    }

    /// [`Self::expected`], by the key of its message.
    #[cold]
    #[inline(never)]
    fn lacking(&mut self, kind_key: &str) -> JsonError {
        self.expected(tr!(kind_key))
    }

    /// An error at the next value, which is not the `expected` kind of thing.
    #[cold]
    pub fn expected(&mut self, expected: String) -> JsonError {
        let offset = self.offset();
        let rest = &self.text[offset..];
        let is_word = |character: char| character.is_alphanumeric() || "+-._\"".contains(character);
        let word: String = rest
            .chars()
            .take_while(|&character| is_word(character))
            .take(24)
            .collect();
        // A file cut inside `true` or `1e5` ends with part of a word.
        if rest.len() == word.len() && self.depth > 0 || rest.is_empty() {
            return JsonError::new(
                self.text.len(),
                "json-truncated",
                tr!("json-truncated", expected = expected),
            );
        }
        let found = if word.is_empty() {
            rest.chars().take(1).flat_map(char::escape_debug).collect()
        } else {
            word
        };
        JsonError::new(
            offset,
            "json-unexpected",
            tr!("json-unexpected", expected = expected, found = found),
        )
    }

    pub(crate) fn end(&mut self) -> Result<(), JsonError> {
        if self.next_byte().is_some() {
            Err(self.lacking("json-the-end"))
        } else {
            Ok(())
        }
    }

    pub(super) fn into_landmarks(mut self) -> Vec<Span> {
        self.landmarks.sort_unstable_by_key(|span| span.start);
        self.landmarks
    }

    /// Like [`Self::skip`], but jumps over the containers in `landmarks`.
    pub(super) fn skip_known(&mut self, landmarks: &[Span]) -> Result<Span, JsonError> {
        if matches!(self.next_byte(), Some(b'{' | b'['))
            && let Ok(index) = landmarks.binary_search_by_key(&self.at, |span| span.start as usize)
        {
            self.at = landmarks[index].end as usize;
            return Ok(landmarks[index]);
        }
        self.skip()
    }

    /// Reads a key and its colon.
    #[inline(always)]
    pub(super) fn key(&mut self) -> Result<Cow<'a, str>, JsonError> {
        if self.next_byte() != Some(b'"') {
            return Err(self.lacking("json-a-key"));
        }
        let key = self.string()?;
        if self.eat(b':') {
            Ok(key)
        } else {
            Err(self.lacking("json-a-colon"))
        }
    }

    #[inline]
    pub(super) fn container(
        &mut self,
        open: u8,
        close: u8,
        kind_key: &str,
        mut entry: impl FnMut(&mut Self) -> Result<(), JsonError>,
    ) -> Result<Span, JsonError> {
        let start = self.offset();
        if !self.eat(open) {
            return Err(self.lacking(kind_key));
        }
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(too_deep(start));
        }
        if !self.eat(close) {
            loop {
                entry(self)?;
                if !self.eat(b',') {
                    break;
                }
            }
            if !self.eat(close) {
                return Err(self.unclosed(close));
            }
        }
        self.depth -= 1;
        let span = self.span_from(start);
        if self.at - start >= LANDMARK_BYTES {
            self.landmarks.push(span);
        }
        Ok(span)
    }

    #[inline]
    pub(super) fn span_from(&self, start: usize) -> Span {
        Span {
            start: start as u32,
            end: self.at as u32,
        }
    }

    /// Steps over white space and gives the byte after it.
    #[inline(always)]
    fn next_byte(&mut self) -> Option<u8> {
        self.at = scan::after_white_space(self.text.as_bytes(), self.at);
        self.text.as_bytes().get(self.at).copied()
    }

    #[inline(always)]
    pub(super) fn eat(&mut self, byte: u8) -> bool {
        let is_next =
            self.text.as_bytes().get(self.at) == Some(&byte) || self.next_byte() == Some(byte);
        if is_next {
            self.at += 1;
        }
        is_next
    }

    fn word(&mut self, word: &str) -> bool {
        let start = self.offset();
        let is_next = self.text[start..].starts_with(word);
        self.at += if is_next { word.len() } else { 0 };
        is_next
    }

    /// Takes the next value if it is a string with no escape.
    #[inline(always)]
    fn plain_string(&mut self) -> Option<&'a str> {
        self.next_byte().filter(|&byte| byte == b'"')?;
        let (start, end) = (
            self.at + 1,
            scan::after_plain_text(self.text.as_bytes(), self.at + 1),
        );
        self.text
            .as_bytes()
            .get(end)
            .filter(|&&byte| byte == b'"')?;
        self.at = end + 1;
        self.text.get(start..end)
    }

    /// Any string, with its quotes.
    fn string_token(&mut self) -> Result<&'a str, JsonError> {
        let (start, bytes) = (self.offset(), self.text.as_bytes());
        if !self.eat(b'"') {
            return Err(self.lacking("json-a-string"));
        }
        loop {
            self.at = scan::after_plain_text(bytes, self.at);
            match bytes.get(self.at) {
                Some(b'"') => break,
                Some(b'\\') => self.at += 2,
                Some(_) => return Err(bad_string(start)),
                None => {
                    self.at = bytes.len();
                    return Err(self.lacking("json-a-closing-quote"));
                }
            }
        }
        self.at += 1;
        let token = &self.text[start..self.at];
        serde_json::from_str::<serde::de::IgnoredAny>(token)
            .map(|_| token)
            .map_err(|_| bad_string(start))
    }

    /// Reads a number, and gives the offset at which it starts too.
    #[inline(always)]
    fn number_token(&mut self, kind_key: &str) -> Result<(usize, Number), JsonError> {
        let start = self.offset();
        let number =
            Number::at(self.text.as_bytes(), start).ok_or_else(|| self.lacking(kind_key))?;
        self.at = number.end;
        Ok((start, number))
    }

    #[cold]
    fn unclosed(&mut self, close: u8) -> JsonError {
        self.expected(tr!("json-comma-or", close = char::from(close).to_string()))
    }

    #[cold]
    fn out_of_range(&self, start: usize) -> JsonError {
        let number: String = self.text[start..self.at].chars().take(40).collect();
        JsonError::new(
            start,
            "json-out-of-range",
            tr!("json-out-of-range", number = number),
        )
    }
}

#[cold]
fn bad_string(offset: usize) -> JsonError {
    JsonError::new(offset, "json-bad-string", tr!("json-bad-string"))
}

#[cold]
fn too_deep(offset: usize) -> JsonError {
    JsonError::new(
        offset,
        "json-too-deep",
        tr!("json-too-deep", limit = MAX_DEPTH),
    )
}
