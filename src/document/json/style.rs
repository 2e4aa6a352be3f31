//! How a file spells things, for values that have no sibling to copy.

use std::sync::OnceLock;

use crate::document::source::newline_of;

#[derive(Clone, Debug)]
pub struct Style {
    /// Empty in a file that is all on one line.
    pub(super) newline: &'static str,
    pub(super) indent: String,
    pub(super) colon: &'static str,
    /// Between the items of a container that stays on one line.
    pub(super) inline_comma: &'static str,
    /// Inside the brackets of such a container.
    pub(super) inline_padding: &'static str,
    /// Written by jsoncpp, as RPE's files are: sorted keys and 17 significant digits.
    pub(super) is_jsoncpp: bool,
    /// Takes a pass over the whole file, so it waits until it matters.
    escapes_non_ascii: OnceLock<bool>,
}

impl Style {
    /// Judges by how the root object begins.
    pub(super) fn of(root: &str) -> Self {
        let inside = root.get(1..).unwrap_or_default();
        let lead = &inside[..inside.len() - inside.trim_start().len()];
        let indent = lead.rsplit_once('\n').map(|(_, indent)| indent);
        let colon = match root.split_once(':') {
            Some((before, after)) if before.ends_with(' ') && after.starts_with(' ') => " : ",
            Some((_, after)) if after.starts_with([' ', '\t', '\r', '\n']) => ": ",
            _ => ":",
        };
        let head = &root[..root.floor_char_boundary(4096)];
        Self {
            newline: if indent.is_some() {
                newline_of(root)
            } else {
                ""
            },
            indent: indent.unwrap_or_default().to_owned(),
            colon,
            inline_comma: if colon == ":" { "," } else { ", " },
            inline_padding: if head.contains("[ ") { " " } else { "" },
            is_jsoncpp: colon == " : " && indent == Some("   "),
            escapes_non_ascii: OnceLock::new(),
        }
    }

    pub(super) fn quote(&self, text: &str, source: &str) -> String {
        let quoted = serde_json::Value::from(text).to_string();
        let has_only_escapes = || source.is_ascii() && source.contains("\\u");
        if quoted.is_ascii() || !self.escapes_non_ascii.get_or_init(has_only_escapes) {
            return quoted;
        }
        let escape = |unit: u16| match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => char::from(byte).to_string(),
            _ => format!("\\u{unit:04x}"),
        };
        quoted.encode_utf16().map(escape).collect()
    }

    /// Always with a fraction or an exponent.
    pub(super) fn push_float(&self, number: f64, text: &mut String) {
        /// Within these sizes `zmij` spells a number as Rust does, in a fraction of the time.
        const WITHOUT_EXPONENT: std::ops::Range<f64> = 1e-4..1e15;
        if self.is_jsoncpp && number != 0.0 {
            text.push_str(&seventeen_digits(number));
        } else if WITHOUT_EXPONENT.contains(&number.abs()) {
            text.push_str(zmij::Buffer::new().format_finite(number));
        } else {
            text.push_str(&format!("{number:?}"));
        }
    }
}

/// C's `%.17g` with ties rounded away from zero, and `.0` after a whole number.
fn seventeen_digits(number: f64) -> String {
    // An eighteenth digit of 5 may have been rounded up. Only then is it worth working out more.
    let scientific = Some(format!("{:.17e}", number.abs())).filter(|digits| !digits.contains("5e"));
    let scientific = scientific.unwrap_or_else(|| format!("{:.40e}", number.abs()));
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or((&scientific, "0"));
    let eighteen = mantissa.bytes().filter(u8::is_ascii_digit).take(18);
    let rounded = (eighteen.fold(0u64, |sum, digit| sum * 10 + u64::from(digit - b'0')) + 5) / 10;
    let digits = rounded.to_string();
    let exponent = exponent.parse::<i32>().unwrap_or(0) + (digits.len() as i32 - 17);
    let digits = digits.trim_end_matches('0');
    let sign = if number < 0.0 { "-" } else { "" };
    match exponent {
        -4..0 => format!("{sign}0.{}{digits}", "0".repeat((-exponent - 1) as usize)),
        0..17 => {
            let padded = format!("{digits:0<width$}", width = exponent as usize + 2);
            let (whole, fraction) = padded.split_at(exponent as usize + 1);
            format!("{sign}{whole}.{fraction}")
        }
        _ => {
            let (first, rest) = digits.split_at(1);
            format!(
                "{sign}{first}{}{rest}e{exponent:+03}",
                if rest.is_empty() { "" } else { "." }
            )
        }
    }
}

#[cfg(test)]
mod tests {
    use super::seventeen_digits;

    #[test]
    fn floats_are_spelt_as_rpe_spells_them() {
        for spelling in [
            "0.59999999999999998",
            "6.2053258147926922e-09",
            "-450.0",
            "9999999.0",
            "0.001",
            "1e+20",
        ] {
            assert_eq!(seventeen_digits(spelling.parse().unwrap()), spelling);
        }
        assert_eq!(
            seventeen_digits(100.0 + 1.0 / 32768.0),
            "100.00003051757813",
            "a tie rounds away from zero"
        );
    }

    #[test]
    fn seventeen_digits_read_back_as_the_same_number() {
        let mut random = fastrand::Rng::with_seed(1);
        for number in (0..2000)
            .map(|_| f64::from_bits(random.u64(1..)))
            .filter(|number| number.is_finite())
        {
            assert_eq!(seventeen_digits(number).parse(), Ok(number));
        }
    }
}
