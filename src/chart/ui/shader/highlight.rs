//! Colours GLSL.

use crate::chart::shader::tokens::{Kind, first_in};
use crate::widgets::code_editor::{Highlighter, Span, Token};

const KEYWORDS: &str = "break const continue discard do else for highp if in inout invariant lowp \
    mediump out precision return struct uniform varying while";
const TYPES: &str = "bool bvec2 bvec3 bvec4 float int ivec2 ivec3 ivec4 mat2 mat3 mat4 sampler2D \
    vec2 vec3 vec4 void";
/// What the player gives a shader, and takes from it.
const GIVEN: &str = "UVScale gl_FragColor gl_FragCoord screenSize screenTexture time uv";

pub(super) struct Glsl;

impl Highlighter for Glsl {
    /// Whether a long comment is open.
    type State = bool;

    const LINE_COMMENT: &'static str = "//";

    fn highlight(&self, line: &str, is_in_comment: &mut bool, spans: &mut Vec<Span>) {
        let mut at = 0;
        while at < line.len() {
            let rest = &line[at..];
            let (token, length) = if *is_in_comment {
                let end = rest.find("*/");
                *is_in_comment = end.is_none();
                (Some(Token::Comment), end.map_or(rest.len(), |end| end + 2))
            } else if rest.starts_with("/*") {
                *is_in_comment = true;
                (Some(Token::Comment), 2)
            } else if rest.starts_with("//") {
                (Some(Token::Comment), rest.len())
            } else {
                let (kind, length) = first_in(rest);
                let is_directive = line[..at].trim() == "#" || rest.starts_with('#');
                let token = token_of(kind, &rest[..length], &rest[length..]);
                (
                    if is_directive {
                        Some(Token::Keyword)
                    } else {
                        token
                    },
                    length,
                )
            };
            spans.extend(token.map(|token| Span {
                bytes: at..at + length,
                token,
            }));
            at += length;
        }
    }
}

fn token_of(kind: Kind, text: &str, after: &str) -> Option<Token> {
    let is_among = |words: &str| words.split(' ').any(|word| word == text);
    match kind {
        Kind::Number => Some(Token::Number),
        Kind::Word if is_among(KEYWORDS) => Some(Token::Keyword),
        Kind::Word if is_among(TYPES) => Some(Token::Type),
        Kind::Word if is_among("true false") => Some(Token::Constant),
        Kind::Word if is_among(GIVEN) => Some(Token::Property),
        Kind::Word => after
            .trim_start()
            .starts_with('(')
            .then_some(Token::Function),
        Kind::Symbol if "()[]{},;.".contains(text) => Some(Token::Punctuation),
        Kind::Symbol => (!text.trim().is_empty()).then_some(Token::Operator),
    }
}
