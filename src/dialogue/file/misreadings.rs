//! Source that the compiler reads otherwise than its author meant, and what to tell the author.

use mortar_compiler::{Token, TokenInfo, tokenize};

use crate::document::text::Text;
use crate::document::{Place, Problem};
use crate::tr;

const FOREIGN_QUOTES: [char; 12] = [
    '“', '”', '„', '‘', '’', '«', '»', '「', '」', '『', '』', '＂',
];

fn is_comment(token: &Token) -> bool {
    matches!(
        token,
        Token::SingleLineComment(_) | Token::MultiLineComment(_)
    )
}

fn is_string(token: &Token) -> bool {
    matches!(token, Token::String(_) | Token::InterpolatedString(_))
}

/// The compiler may not take `**/` for the end of a comment, and then drops all up to the next.
pub(super) fn swallowed_code(text: &Text, tokens: &[TokenInfo]) -> Vec<Problem> {
    let comments = tokens
        .iter()
        .filter(|info| matches!(info.token, Token::MultiLineComment(_)));
    let problems = comments.filter_map(|comment| {
        let end = comment.text[2..].find("*/")? + 4;
        let swallowed = tokenize(&comment.text[end..]);
        swallowed
            .iter()
            .any(|info| !is_comment(&info.token))
            .then(|| {
                let place = text.place(comment.start + end - 3..comment.start + end);
                Problem::error("mortar-swallowed", place, tr!("dialogue-comment-swallows"))
            })
    });
    problems.collect()
}

/// Puts the likelier cause in the place of each syntax error that has one.
pub(super) fn explain(problems: &mut [Problem], text: &Text, source: &str, tokens: &[TokenInfo]) {
    let start_of = |problem: &Problem| match &problem.place {
        Place::Text { bytes, .. } => bytes.start,
        _ => 0,
    };
    let bad = tokens.iter().find(|info| info.token == Token::Error);
    let of_bad = bad.map(|bad| {
        let message = of_bad_token(bad, &source[bad.start..]);
        Problem::error("mortar-syntax", text.place(bad.start..bad.end), message)
    });
    let mut is_explained = vec![false; problems.len()];
    for cause in likely_causes(text, source, tokens)
        .into_iter()
        .chain(of_bad)
    {
        // The compiler often blames the token after the culprit, which may begin the next line.
        let start = start_of(&cause);
        let line_end = source[start..]
            .find('\n')
            .map_or(source.len(), |length| start + length);
        let next = tokens.get(tokens.partition_point(|info| info.start < line_end));
        let near = start..=next.map_or(source.len(), |next| next.start);
        let found = problems
            .iter()
            .position(|problem| near.contains(&start_of(problem)));
        if let Some(index) = found
            && !std::mem::replace(&mut is_explained[index], true)
        {
            problems[index] = cause;
        }
    }
}

/// Why `bad` is no token.
fn of_bad_token(bad: &TokenInfo, rest: &str) -> String {
    match bad.text.chars().next().unwrap_or_default() {
        '"' | '\'' | '$' if bad.text.contains(['"', '\'']) => tr!("dialogue-unclosed-string"),
        '/' if rest.starts_with("/*") && rest.contains("**/") => tr!("dialogue-comment-swallows"),
        quote if FOREIGN_QUOTES.contains(&quote) => {
            tr!("dialogue-foreign-quote", character = quote.to_string())
        }
        other => tr!("dialogue-bad-character", character = format!("{other:?}")),
    }
}

/// The syntax errors that have a likelier cause than the compiler gives.
fn likely_causes(text: &Text, source: &str, tokens: &[TokenInfo]) -> Vec<Problem> {
    let error = |bytes, key| Problem::error("mortar-syntax", text.place(bytes), tr!(key));
    let mut causes = Vec::new();
    for (index, info) in tokens.iter().enumerate() {
        let rest = &tokens[index + 1..];
        if info.token == Token::When {
            let is_test = |next: &&TokenInfo| {
                !matches!(
                    next.token,
                    Token::Arrow | Token::RightBracket | Token::When | Token::RightBrace
                )
            };
            let operator = rest.iter().take_while(is_test).find(|next| {
                ["!", "&&", "||", "==", "!=", "<", "<=", ">", ">="].contains(&next.text)
            });
            causes
                .extend(operator.map(|found| error(info.start..found.end, "dialogue-option-test")));
        }
        // Words that run on from a closing quote, up to another quote in the same line.
        let after = &source[info.end..];
        let is_word = |next: &TokenInfo| matches!(next.token, Token::Error | Token::Identifier(_));
        let is_run_on = is_string(&info.token)
            && after.starts_with(char::is_alphanumeric)
            && rest.first().is_some_and(is_word)
            && (after.lines().next()).is_some_and(|line| line.contains(['"', '\'']));
        causes.extend(is_run_on.then(|| error(info.end - 1..info.end, "dialogue-inner-quote")));
    }
    causes
}
