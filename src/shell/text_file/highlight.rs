//! JSON, and text in no language, for the code editor.

use crate::widgets::code_editor::{Highlighter, Span, Token};

pub struct Plain;

impl Highlighter for Plain {
    type State = ();

    /// As in most files of settings.
    const LINE_COMMENT: &'static str = "#";

    fn highlight(&self, _: &str, (): &mut (), _: &mut Vec<Span>) {}
}

pub struct Json;

impl Highlighter for Json {
    type State = ();

    const LINE_COMMENT: &'static str = "//";

    fn highlight(&self, line: &str, (): &mut (), spans: &mut Vec<Span>) {
        let bytes = line.as_bytes();
        let mut start = 0;
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
        while let Some(first) = bytes.get(start) {
            let mut end = start + 1;
            let token = if *first == b'"' {
                while bytes.get(end).is_some_and(|byte| *byte != b'"') {
                    end += if bytes[end] == b'\\' { 2 } else { 1 };
                }
                end = (end + 1).min(bytes.len());
                Some(if line[end..].trim_start().starts_with(':') {
                    Token::Property
                } else {
                    Token::String
                })
            } else if is_word(first) {
                end += bytes[end..].iter().take_while(|byte| is_word(byte)).count();
                let word = &line[start..end];
                (word.parse::<f64>().is_ok() || ["true", "false", "null"].contains(&word))
                    .then_some(Token::Number)
            } else {
                b"{}[],:".contains(first).then_some(Token::Punctuation)
            };
            spans.extend(token.map(|token| Span {
                bytes: start..end,
                token,
            }));
            start = end;
        }
    }
}
