//! Reads what a user types into a field for a value.

use crate::tr;

/// Deeper brackets are refused, so that pasted text cannot overflow the stack.
const MAX_DEPTH: usize = 64;

/// Replaces the full-width digits and signs that Chinese and Japanese input methods give, and
/// typographic signs, by their ASCII twins.
pub(crate) fn fold_width(text: &str) -> String {
    let fold = |character: char| match character {
        '！'..='～' => char::from((u32::from(character) - 0xFEE0) as u8),
        '\u{3000}' => ' ',
        '。' => '.',
        // Chinese input methods give this for the slash key.
        '、' | '÷' => '/',
        '−' | '–' | 'ー' => '-',
        '×' => '*',
        other => other,
    };
    text.chars().map(fold).collect()
}

/// A number as a field shows it: exact, and without the sign that a file may give to zero.
pub(crate) fn spell_number(number: f64) -> String {
    (number + 0.0).to_string()
}

/// The value of a number, or of arithmetic with `+ - * /` and brackets. The error tells the user
/// why it has none.
pub fn number(text: &str) -> Result<f64, String> {
    let mut compact = fold_width(text);
    compact.retain(|character| !character.is_whitespace());
    let mut reader = Arithmetic { rest: &compact };
    match reader.sum(0).filter(|_| reader.rest.is_empty()) {
        Some(value) if value.is_finite() => Ok(value),
        Some(_) => Err(tr!("field-not-finite", text = text.trim())),
        None => Err(tr!("field-not-a-number", text = text.trim())),
    }
}

/// Each method reads one level of precedence from the start of `rest`.
struct Arithmetic<'a> {
    rest: &'a str,
}

impl Arithmetic<'_> {
    fn take(&mut self, sign: char) -> bool {
        let after = self.rest.strip_prefix(sign);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn sum(&mut self, depth: usize) -> Option<f64> {
        let mut value = self.product(depth)?;
        loop {
            if self.take('+') {
                value += self.product(depth)?;
            } else if self.take('-') {
                value -= self.product(depth)?;
            } else {
                return Some(value);
            }
        }
    }

    fn product(&mut self, depth: usize) -> Option<f64> {
        let mut value = self.factor(depth)?;
        loop {
            if self.take('*') {
                value *= self.factor(depth)?;
            } else if self.take('/') {
                value /= self.factor(depth)?;
            } else {
                return Some(value);
            }
        }
    }

    fn factor(&mut self, depth: usize) -> Option<f64> {
        if depth > MAX_DEPTH {
            None
        } else if self.take('-') {
            Some(-self.factor(depth + 1)?)
        } else if self.take('+') {
            self.factor(depth + 1)
        } else if self.take('(') {
            let value = self.sum(depth + 1)?;
            self.take(')').then_some(value)
        } else {
            self.literal()
        }
    }

    fn literal(&mut self) -> Option<f64> {
        let start = self.rest;
        let is_digit = |character: char| character.is_ascii_digit() || character == '.';
        self.rest = start.trim_start_matches(is_digit);
        if self.take('e') || self.take('E') {
            let unsigned = self.rest.strip_prefix(['+', '-']).unwrap_or(self.rest);
            self.rest = unsigned.trim_start_matches(is_digit);
        }
        start[..start.len() - self.rest.len()].parse().ok()
    }
}
