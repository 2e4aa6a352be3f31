//! The official compiler, kept from input that would overflow its stack and from its own panics.

use std::collections::HashSet;
use std::sync::{LazyLock, Mutex};

use mortar_compiler::{
    Diagnostic, DiagnosticKind, ParseHandler, Serializer, Token, TokenInfo, tokenize,
};

use super::{misreadings, refusals};
use crate::dialogue::file::compiled::Compiled;
use crate::dialogue::model::{MAX_DEPTH, MAX_OPERATORS};
use crate::document::disk::Fingerprint;
use crate::document::job::guarded;
use crate::document::text::Text;
use crate::document::{Model, Place, Problem, Severity};
use crate::i18n::Language;
use crate::tr;

pub struct Compilation {
    /// In the order of the file.
    pub problems: Vec<Problem>,
    /// `None` if any problem is an error.
    pub json: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Json,
    OnlyProblems,
}

/// Needs the deep stack of a [`crate::document::job::Job`].
pub fn compile(text: &Text) -> Compilation {
    compile_for(Wanted::Json, text)
}

/// Those of [`compile`], in half of its time.
pub fn problems(text: &Text) -> Vec<Problem> {
    compile_for(Wanted::OnlyProblems, text).problems
}

fn compile_for(wanted: Wanted, text: &Text) -> Compilation {
    let failed = |problem| Compilation {
        problems: vec![problem],
        json: None,
    };
    if text.is_blank() {
        return failed(Problem::empty_file());
    }
    let source = text.rope().to_string();
    let tokens = tokenize(&source);
    if let Some(problem) = past_a_limit(text, &tokens) {
        return failed(problem);
    }
    guarded(|| run(wanted, text, &source, &tokens)).unwrap_or_else(|_| {
        let place = culprit(text, &tokens, |alone| {
            guarded(|| ParseHandler::parse_source_code(alone, false)).is_err()
        });
        failed(Problem::error(
            "mortar-compiler-crash",
            place,
            tr!("dialogue-compiler-crash"),
        ))
    })
}

/// Whether [`compile`] would find nothing wrong with the syntax. This only parses, and remembers a
/// good answer, since the check of each language of a story asks about all the others.
pub(crate) fn has_sound_syntax(text: &Text) -> bool {
    const MOST_REMEMBERED: usize = 10_000;
    static SOUND: LazyLock<Mutex<HashSet<Fingerprint>>> = LazyLock::new(Mutex::default);
    let source = text.rope().to_string();
    let fingerprint = Fingerprint::of(source.as_bytes());
    if SOUND.lock().is_ok_and(|sound| sound.contains(&fingerprint)) {
        return true;
    }
    let tokens = tokenize(&source);
    let parses = || ParseHandler::parse_source_code(&source, false).is_ok();
    let is_sound = !text.is_blank()
        && past_a_limit(text, &tokens).is_none()
        && misreadings::swallowed_code(text, &tokens).is_empty()
        && guarded(parses).unwrap_or(false);
    if is_sound && let Ok(mut sound) = SOUND.lock() {
        if sound.len() >= MOST_REMEMBERED {
            sound.clear();
        }
        sound.insert(fingerprint);
    }
    is_sound
}

/// As [`compile`], and an error too if the result is nested too deeply for a JSON reader to load
/// it.
pub fn export(text: &Text) -> Compilation {
    let mut compilation = compile(text);
    if let Some(Err(problem)) = compilation
        .json
        .as_deref()
        .map(|json| Compiled::parse(json.into()))
    {
        compilation.problems.push(Problem {
            place: Place::WholeFile,
            ..problem
        });
        compilation.json = None;
    }
    compilation
}

fn run(wanted: Wanted, text: &Text, source: &str, tokens: &[TokenInfo]) -> Compilation {
    let language = match Language::current() {
        Language::English | Language::German => mortar_compiler::Language::English,
        Language::SimplifiedChinese => mortar_compiler::Language::Chinese,
    };
    let (program, collector) = ParseHandler::parse_source_code_with_diagnostics_and_language(
        source,
        String::new(),
        false,
        language,
    );
    let is_syntax =
        |diagnostic: &&Diagnostic| matches!(diagnostic.kind, DiagnosticKind::SyntaxError { .. });
    let all = collector.get_diagnostics();
    // A declaration with a syntax error is left out of the checks, which then report things that
    // are not so.
    let has_syntax_error = all.iter().any(|diagnostic| is_syntax(&diagnostic));
    let mut shown: Vec<_> = all
        .iter()
        .filter(|diagnostic| !has_syntax_error || is_syntax(diagnostic))
        .collect();
    shown.sort_by_key(|diagnostic| (diagnostic.span, &diagnostic.message));
    let mut problems: Vec<_> = shown
        .into_iter()
        .map(|diagnostic| problem_of(text, diagnostic))
        .collect();
    problems.dedup();
    if has_syntax_error {
        misreadings::explain(&mut problems, text, source, tokens);
    }
    let swallowed = misreadings::swallowed_code(text, tokens);
    let is_whole = swallowed.is_empty();
    problems.splice(0..0, swallowed);
    let json = match program
        .ok()
        .filter(|_| is_whole && !collector.has_errors())
        .filter(|program| wanted == Wanted::Json || refusals::are_possible(program, tokens))
        .map(|p| Serializer::serialize_to_json(&p, false))
    {
        Some(Ok(json)) => Some(json),
        Some(Err(message)) => {
            problems.push(Problem::error(
                "mortar-not-compiled",
                place_of_with(text, tokens, &message),
                message,
            ));
            None
        }
        None => None,
    };
    Compilation { problems, json }
}

fn problem_of(text: &Text, diagnostic: &Diagnostic) -> Problem {
    let code = match diagnostic.kind {
        DiagnosticKind::SyntaxError { .. } => "mortar-syntax",
        DiagnosticKind::NodeNotFound { .. } => "mortar-missing-node",
        DiagnosticKind::FunctionNotFound { .. } => "mortar-missing-function",
        DiagnosticKind::ArgumentCountMismatch { .. } => "mortar-argument-count",
        DiagnosticKind::TypeError { .. }
        | DiagnosticKind::ArgumentTypeMismatch { .. }
        | DiagnosticKind::ConditionTypeMismatch { .. } => "mortar-type",
        DiagnosticKind::NonSnakeCaseFunction { .. } | DiagnosticKind::NonPascalCaseNode { .. } => {
            "mortar-naming"
        }
        DiagnosticKind::UnusedFunction { .. } => "mortar-unused-function",
    };
    let severity = match diagnostic.severity {
        mortar_compiler::Severity::Error => Severity::Error,
        mortar_compiler::Severity::Warning => Severity::Warning,
    };
    let end = text.rope().len_bytes();
    let place = match (diagnostic.span, &diagnostic.kind) {
        // The compiler's way to say that it ran out of tokens.
        (Some((0, 0)), _) => text.place(end..end),
        (Some((start, end)), _) => text.place(start..end),
        (None, _) => Place::WholeFile,
    };
    Problem {
        severity,
        code,
        message: diagnostic.message.clone(),
        place,
        fix: None,
    }
}

/// The compiler gives no place for an error in serialising. This finds the event that it quotes, or
/// a stray `with`.
fn place_of_with(text: &Text, tokens: &[TokenInfo], message: &str) -> Place {
    let is_quoted = |token: &&TokenInfo| {
        matches!(token.token, Token::Identifier(_))
            && message.contains(&format!("'{}'", token.text))
    };
    let is_stray = |pair: &&[TokenInfo]| {
        pair[1].token == Token::With
            && matches!(
                pair[0].token,
                Token::LeftBrace | Token::RightBrace | Token::RightBracket
            )
    };
    let found = tokens
        .iter()
        .find(is_quoted)
        .or(tokens.windows(2).find(is_stray).map(|pair| &pair[1]));
    found.map_or(Place::WholeFile, |token| text.place(token.start..token.end))
}

/// The first string for which `fails` holds when it is the only text of a script.
fn culprit(text: &Text, tokens: &[TokenInfo], fails: impl Fn(&str) -> bool) -> Place {
    let is_special = |token: &&TokenInfo| {
        matches!(
            token.token,
            Token::InterpolatedString(_) | Token::TripleQuotedString(_)
        )
    };
    let found = tokens
        .iter()
        .filter(is_special)
        .find(|token| fails(&format!("node A {{ text: {} }}", token.text)));
    found.map_or(Place::WholeFile, |token| text.place(token.start..token.end))
}

fn past_a_limit(text: &Text, tokens: &[TokenInfo]) -> Option<Problem> {
    let mut depth = 0_usize;
    let mut operators = 0;
    tokens.iter().find_map(|token| {
        match token.token {
            Token::LeftBrace => (depth, operators) = (depth + 1, 0),
            Token::LeftBracket | Token::LeftParen => depth += 1,
            Token::RightBrace | Token::RightBracket | Token::RightParen => {
                depth = depth.saturating_sub(1);
            }
            // So that a file of broken declarations is not taken for a deep one.
            Token::Node => (depth, operators) = (0, 0),
            Token::Less
            | Token::Greater
            | Token::LessEqual
            | Token::GreaterEqual
            | Token::EqualEqual => operators += 1,
            Token::NotEqual | Token::And | Token::Or | Token::Not => operators += 1,
            Token::Branch => operators = 0,
            _ => {}
        }
        let message = match () {
            // The node's own braces are not a level of nesting.
            () if depth > MAX_DEPTH + 1 => tr!("dialogue-too-deep", limit = MAX_DEPTH),
            () if operators > MAX_OPERATORS => {
                tr!("dialogue-condition-too-long", limit = MAX_OPERATORS)
            }
            () => return None,
        };
        Some(Problem::error(
            "mortar-too-deep",
            text.place(token.start..token.end),
            message,
        ))
    })
}
