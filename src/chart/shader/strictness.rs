//! The mistakes that GLSL ES 1.00 refuses and naga, which reads a later GLSL, lets pass.

use std::collections::HashSet;

use naga::{Arena, Expression, Literal, Module, ScalarKind};

use super::Fault;
use super::dialect::Translation;
use super::tokens::{Declaration, Kind, PRECISIONS, Token, directives, statements};
use crate::tr;

const FLOAT_TYPES: [&str; 7] = ["float", "vec2", "vec3", "vec4", "mat2", "mat3", "mat4"];

/// What can be told from the tokens alone.
pub(super) fn check_tokens(tokens: &[Token]) -> Result<(), Fault> {
    for line in directives(tokens) {
        if let [hash, keyword, version @ .., last] = line
            && keyword.text == "version"
            && (!version.is_empty() || last.text != "100")
        {
            let words = version.iter().chain([last]).map(|token| token.text);
            return Err(Fault {
                code: "chart-shader-version",
                message: tr!(
                    "chart-shader-version",
                    version = Vec::from_iter(words).join(" ")
                ),
                ..Fault::mistake(hash.bytes.start..last.bytes.end, String::new())
            });
        }
    }
    if tokens.iter().all(|token| token.text != "main") {
        return Err(Fault::mistake(0..0, tr!("chart-shader-no-main")));
    }
    let lacks_precision = |three: &&[Token]| {
        FLOAT_TYPES.contains(&three[1].text)
            && three[2].kind == Kind::Word
            && !PRECISIONS.contains(&three[0].text)
            && !three[1].is_in_directive
    };
    if tokens.iter().all(|token| token.text != "precision")
        && let Some(found) = tokens.windows(3).find(lacks_precision)
    {
        return Err(Fault::mistake(
            found[1].bytes.clone(),
            tr!("chart-shader-no-precision"),
        ));
    }
    // Phira's vertex shader has this uniform too, and the two must agree.
    if let [declared, _, ..] =
        Vec::from_iter(tokens.iter().filter(|token| token.text == "UVScale"))[..]
        && tokens.iter().all(|token| token.text != "highp")
    {
        return Err(Fault::mistake(
            declared.bytes.clone(),
            tr!("chart-shader-uv-scale"),
        ));
    }
    for declaration in statements(tokens).into_iter().filter_map(Declaration::of) {
        let is_given = |name: &str| name == "uv" && declaration.type_name.text == "vec2";
        let is_used = |name: &str| tokens.iter().filter(|token| token.text == name).count() > 1;
        let mut names = declaration
            .declarators
            .iter()
            .map(|declarator| &declarator[0]);
        if declaration.storage == Some("varying")
            && let Some(name) = names.find(|name| !is_given(name.text) && is_used(name.text))
        {
            return Err(Fault::mistake(
                name.bytes.clone(),
                tr!("chart-shader-varying"),
            ));
        }
    }
    Ok(())
}

/// Finds a whole number that stands where a float must, as in `x * 2`. naga has converted it, and
/// the result has the place of the number.
pub(super) fn check_conversions(
    module: &Module,
    translation: &Translation,
    tokens: &[Token],
) -> Result<(), Fault> {
    let macros: HashSet<&str> = directives(tokens)
        .filter(|line| line.len() > 2 && line[1].text == "define")
        .map(|line| line[2].text)
        .collect();
    let functions = module
        .functions
        .iter()
        .map(|(_, function)| &function.expressions);
    let converted = |arena: &Arena<Expression>| {
        let found = arena.iter().filter_map(|(handle, expression)| {
            let index = translation.token_at(arena.get_span(handle).to_range()?)?;
            let token = &tokens[index];
            let is_converted = match expression {
                Expression::Literal(Literal::F32(_)) => {
                    token.text.bytes().all(|byte| byte.is_ascii_digit())
                }
                Expression::As {
                    kind: ScalarKind::Float,
                    ..
                } => token.kind == Kind::Word && !FLOAT_TYPES.contains(&token.text),
                _ => false,
            };
            let is_certain = !token.is_in_directive && !macros.contains(token.text);
            (is_converted && is_certain && !may_be_converted(tokens, index, &macros))
                .then_some(index)
        });
        found.min()
    };
    match functions
        .chain([&module.global_expressions])
        .filter_map(converted)
        .min()
    {
        None => Ok(()),
        Some(index) => {
            let Token { text, bytes, .. } = &tokens[index];
            Err(Fault::mistake(
                bytes.clone(),
                tr!("chart-shader-not-float", value = *text),
            ))
        }
    }
}

/// Whether the token may be a whole argument of a constructor such as `vec2(1, 0)`: also through
/// brackets that only group, or through a macro.
fn may_be_converted(tokens: &[Token], index: usize, macros: &HashSet<&str>) -> bool {
    let is_any = |token: Option<&Token>, texts: [&str; 2]| {
        token.is_some_and(|token| texts.contains(&token.text))
    };
    let is_whole_argument =
        is_any(tokens[..index].last(), ["(", ","]) && is_any(tokens.get(index + 1), [")", ","]);
    // What stands before each bracket that is still open here, from the innermost.
    let mut callees = Vec::new();
    let mut depth = 0;
    for pair in tokens[..index]
        .windows(2)
        .rev()
        .take_while(|pair| pair[1].text != ";")
    {
        depth += pair[1].depth_change();
        if depth > 0 {
            callees.push(&pair[0]);
            depth = 0;
        }
    }
    let converts =
        |callee: &&Token| callee.kind == Kind::Symbol || FLOAT_TYPES.contains(&callee.text);
    is_whole_argument && callees.first().is_some_and(converts)
        || callees.iter().any(|callee| macros.contains(callee.text))
}

/// The slips for which naga's own error has no place, or a misleading one.
pub(super) fn plainer_than(fault: Fault, tokens: &[Token]) -> Fault {
    let is_stray = |token: &&Token| !token.text.is_ascii() || "$@`\"'\\".contains(token.text);
    if let Some(stray) = tokens.iter().find(is_stray) {
        let cause = tr!("chart-shader-unexpected", found = stray.text);
        return Fault::mistake(stray.bytes.clone(), cause);
    }
    let is_input = |line: &&[Token]| ["uniform", "varying"].contains(&line[0].text);
    for line in tokens
        .chunk_by(|_, next| !next.starts_line)
        .filter(is_input)
    {
        if let [.., last] = line
            && last.kind == Kind::Word
        {
            return Fault::mistake(last.bytes.clone(), tr!("chart-shader-no-semicolon"));
        }
    }
    let open_braces = tokens.iter().filter(|token| "{}".contains(token.text));
    match tokens.last() {
        Some(last) if open_braces.map(Token::depth_change).sum::<i32>() > 0 => {
            Fault::mistake(last.bytes.clone(), tr!("chart-shader-unclosed"))
        }
        Some(_) | None => fault,
    }
}
