//! Where runs of bytes end. Reading a large file spends most of its time here.

const ONES: u64 = u64::MAX / 0xff;
/// Any whole number of this many digits is exact as an `f64`, and so is ten to this power.
const EXACT_DIGITS: usize = 15;

#[inline(always)]
fn word_at(bytes: &[u8], at: usize) -> Option<u64> {
    bytes
        .get(at..)?
        .first_chunk()
        .copied()
        .map(u64::from_le_bytes)
}

/// Written as tests in order of likelihood, since a `match` becomes a jump through a table, which
/// is slower.
#[inline(always)]
pub fn after_white_space(bytes: &[u8], at: usize) -> usize {
    let is_visible = |at: usize| bytes.get(at).is_some_and(|&byte| byte > b' ');
    if is_visible(at) {
        at
    } else if is_visible(at + 1) && bytes[at] == b' ' {
        at + 1
    } else {
        after_line_breaks(bytes, at)
    }
}

#[inline]
fn after_line_breaks(bytes: &[u8], mut at: usize) -> usize {
    const WHITE_SPACE: u64 = 1 << b' ' | 1 << b'\n' | 1 << b'\r' | 1 << b'\t';
    while bytes
        .get(at)
        .is_some_and(|&byte| byte <= b' ' && WHITE_SPACE >> byte & 1 == 1)
    {
        at += 1;
        // Indentation is most of a chart file, so take it eight bytes at a time.
        while let Some(others) = word_at(bytes, at).map(|word| word ^ (ONES * u64::from(b' '))) {
            if others != 0 {
                at += others.trailing_zeros() as usize / 8;
                break;
            }
            at += 8;
        }
    }
    at
}

/// The next quote, backslash or control character, or else the end.
#[inline(always)]
pub fn after_plain_text(bytes: &[u8], mut at: usize) -> usize {
    // The lowest bit that this sets is in the first byte below `limit`.
    let below =
        |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit)) & !word & (ONES << 7);
    while let Some(word) = word_at(bytes, at) {
        let equal = |byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
        let found = equal(b'"') | equal(b'\\') | below(word, b' ');
        if found != 0 {
            return at + found.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    while bytes
        .get(at)
        .is_some_and(|byte| !matches!(byte, b'"' | b'\\' | ..b' '))
    {
        at += 1;
    }
    at
}

/// The value and the length of one or two digits that a comma follows.
#[inline(always)]
pub fn small_item(bytes: &[u8], at: usize) -> Option<(u8, usize)> {
    let &[first, second, third] = bytes.get(at..)?.first_chunk()?;
    let [high, low] = [first, second].map(|digit| digit.wrapping_sub(b'0'));
    let has_two = (high != 0) & (low < 10);
    let (value, next) = std::hint::select_unpredictable(
        has_two,
        (high.wrapping_mul(10).wrapping_add(low), third),
        (high, second),
    );
    ((high < 10) & (next == b',')).then_some((value, 1 + usize::from(has_two)))
}

/// A number as JSON spells it.
pub struct Number {
    pub end: usize,
    is_negative: bool,
    /// All of its digits as one whole number, and how many of them follow the point. `None` if that
    /// is not exact.
    digits: Option<(u64, usize)>,
}

impl Number {
    #[inline(always)]
    pub fn at(bytes: &[u8], start: usize) -> Option<Self> {
        let mut value = 0u64;
        let mut after_digits = |from: usize| {
            let mut end = from;
            while let Some(digit @ b'0'..=b'9') = bytes.get(end) {
                value = value.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
                end += 1;
            }
            (end > from).then_some(end)
        };
        let is_negative = bytes.get(start) == Some(&b'-');
        let first = start + usize::from(is_negative);
        let point = after_digits(first)?;
        if point > first + 1 && bytes[first] == b'0' {
            return None;
        }
        let end = if bytes.get(point) == Some(&b'.') {
            after_digits(point + 1)?
        } else {
            point
        };
        if matches!(bytes.get(end), Some(b'e' | b'E')) {
            let end = after_digits(
                end + 1 + usize::from(matches!(bytes.get(end + 1), Some(b'+' | b'-'))),
            )?;
            return Some(Self {
                end,
                is_negative,
                digits: None,
            });
        }
        let digits =
            (end - first <= EXACT_DIGITS).then_some((value, (end - point).saturating_sub(1)));
        Some(Self {
            end,
            is_negative,
            digits,
        })
    }

    /// `None` if it takes a full parse.
    #[inline(always)]
    pub fn short_float(&self) -> Option<f64> {
        const POWERS: [f64; EXACT_DIGITS] = [
            1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14,
        ];
        let (value, decimals) = self.digits?;
        // The quotient of two exact numbers is rounded once, as parsing would.
        let size = value as i64 as f64 / POWERS.get(decimals)?;
        Some(if self.is_negative { -size } else { size })
    }

    /// `None` if it takes a full parse.
    #[inline(always)]
    pub fn short_integer(&self) -> Option<i64> {
        let (value, 0) = self.digits? else {
            return None;
        };
        Some(if self.is_negative {
            -(value as i64)
        } else {
            value as i64
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{Number, after_plain_text, after_white_space, small_item};

    fn random_text(random: &mut fastrand::Rng, pieces: &[&str]) -> String {
        (0..random.usize(..24))
            .map(|_| pieces[random.usize(..pieces.len())])
            .collect()
    }

    #[test]
    fn short_numbers_read_as_the_standard_library_reads_them() {
        let random = &mut fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let text = random_text(
                random,
                &[
                    "0", "1", "37", "9", "999", "5", "28", "4", "6", ".", "-", "e",
                ],
            );
            let Some(number) = Number::at(text.as_bytes(), 0) else {
                continue;
            };
            let token = &text[..number.end];
            assert!(
                serde_json::from_str::<serde::de::IgnoredAny>(token).is_ok(),
                "{text}"
            );
            let float = token.parse::<f64>().unwrap();
            assert!(
                number
                    .short_float()
                    .is_none_or(|quick| quick.to_bits() == float.to_bits()),
                "{text}"
            );
            assert!(
                number
                    .short_integer()
                    .is_none_or(|quick| token.parse() == Ok(quick)),
                "{text}"
            );
        }
    }

    #[test]
    fn a_small_item_is_what_the_full_reading_gives() {
        let random = &mut fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let text =
                random_text(random, &["0", "1", "9", ",", ",", ".", "-", " ", ":", "/"]) + "  ";
            let number = Number::at(text.as_bytes(), 0)
                .filter(|number| number.end < 3 && text[number.end..].starts_with(','));
            let wanted =
                number.and_then(|number| Some((text[..number.end].parse().ok()?, number.end)));
            assert_eq!(small_item(text.as_bytes(), 0), wanted, "{text:?}");
        }
    }

    #[test]
    fn runs_end_where_they_would_byte_by_byte() {
        let random = &mut fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let text = random_text(
                random,
                &[
                    "a",
                    "灯",
                    " ",
                    "#!",
                    "]",
                    "long words",
                    "\u{7f}",
                    "\"",
                    "\\",
                    "\u{1f}",
                ],
            );
            let end = text
                .find(|letter| matches!(letter, '"' | '\\' | ..' '))
                .unwrap_or(text.len());
            assert_eq!(after_plain_text(text.as_bytes(), 0), end, "{text:?}");
            let text = random_text(
                random,
                &[" ", "      ", "\n", "\n         ", "\r\n", "\t", "!", "\0"],
            );
            let end = text.len() - text.trim_start_matches([' ', '\n', '\r', '\t']).len();
            assert_eq!(after_white_space(text.as_bytes(), 0), end, "{text:?}");
        }
    }
}
