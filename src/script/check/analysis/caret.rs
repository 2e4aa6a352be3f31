//! What is being typed, read from the text before the caret, since half-typed code does not parse.

use emmylua_parser::{LexerConfig, LuaLanguageLevel, LuaLexer, LuaTokenKind as Sign, Reader};

const MOST_NESTING: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub sign: Sign,
    pub text: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Within<'a> {
    Code,
    String,
    /// With the comment so far.
    Comment(&'a str),
}

/// A part of an expression such as `a.b[1]:c()`. The first is one of the first three.
#[derive(PartialEq)]
pub(super) enum Step<'a> {
    Name(&'a str),
    String,
    /// The operands between round brackets.
    Group(Vec<Vec<Step<'a>>>),
    Member(&'a str),
    Index,
    /// With its first argument, if that is a string.
    Call(Option<&'a str>),
}

/// The call whose brackets are open.
pub(super) struct OpenCall<'a> {
    pub callee: Vec<Step<'a>>,
    pub has_colon: bool,
    /// Counted from 0, without the receiver.
    pub argument: usize,
    /// The tables that are open within that argument, the outermost first.
    pub tables: Vec<OpenTable<'a>>,
}

#[derive(Default)]
pub(super) struct OpenTable<'a> {
    /// Those that it has been given so far.
    pub keys: Vec<&'a str>,
    /// The one whose value is being written.
    pub current_key: Option<&'a str>,
}

/// A bracket or a block that has not been closed.
struct Opening<'a> {
    /// The index of its token.
    at: usize,
    commas: usize,
    table: OpenTable<'a>,
}

pub(super) struct Caret<'a> {
    /// Without blanks, comments, and any string that the caret is in.
    pub tokens: Vec<Token<'a>>,
    pub within: Within<'a>,
}

impl<'a> Caret<'a> {
    pub fn after(before: &'a str) -> Self {
        let config = LexerConfig::new(LuaLanguageLevel::Lua54);
        let mut caret = Self {
            tokens: Vec::new(),
            within: Within::Code,
        };
        for token in LuaLexer::new(Reader::new(before), config, None).tokenize() {
            let end = token.range.end_offset();
            let text = before
                .get(token.range.start_offset..end)
                .unwrap_or_default();
            let is_last = end == before.len();
            match token.kind {
                Sign::TkShortComment if is_last => caret.within = Within::Comment(text),
                Sign::TkLongComment | Sign::TkLongString if is_last && !text.ends_with(']') => {
                    caret.within = Within::Comment("");
                }
                Sign::TkString
                    if is_last
                        && (text.len() < 2 || text.bytes().next() != text.bytes().last()) =>
                {
                    caret.within = Within::String;
                }
                Sign::TkWhitespace
                | Sign::TkEndOfLine
                | Sign::TkShortComment
                | Sign::TkLongComment
                | Sign::TkShebang => {}
                sign => caret.tokens.push(Token { sign, text }),
            }
        }
        caret
    }

    pub fn last_sign(&self) -> Option<Sign> {
        Some(self.tokens.last()?.sign)
    }

    /// The expression before a closing dot or colon, and whether it is the name in a `function`
    /// statement.
    pub fn owner(&self) -> Option<(Vec<Step<'a>>, bool)> {
        let (_, tokens) = self.tokens.split_last()?;
        let (steps, start) = expression_ending(tokens, 0)?;
        Some((steps, follows(tokens, start, Sign::TkFunction)))
    }

    /// If these steps begin with a local that `is_known` denies, puts what that was declared with
    /// in its place. So a local has members before the analysis has caught up with it.
    pub fn through_new_locals(
        &self,
        mut steps: Vec<Step<'a>>,
        is_known: impl Fn(&str) -> bool,
    ) -> Vec<Step<'a>> {
        let mut tokens = &self.tokens[..];
        for _ in 0..MOST_NESTING {
            if let Some(&Step::Name(name)) = steps.first()
                && !is_known(name)
                && let Some(first) = value_of_local(tokens, name)
                && let Some((value, _)) =
                    expression_ending(&tokens[first..end_of_expression(tokens, first)], 0)
            {
                steps.splice(..1, value);
                tokens = &tokens[..first - 1];
            } else {
                break;
            }
        }
        steps
    }

    /// Whether the name to come is a new one, as after `local a,` or among parameters.
    pub fn is_declaring(&self) -> bool {
        let mut end = self.tokens.len();
        while follows(&self.tokens, end, Sign::TkComma)
            && follows(&self.tokens, end - 1, Sign::TkName)
        {
            end -= 2;
        }
        let is_parameter = follows(&self.tokens, end, Sign::TkLeftParen) && {
            let start =
                expression_ending(&self.tokens[..end - 1], 0).map_or(end - 1, |(_, start)| start);
            follows(&self.tokens, start, Sign::TkFunction)
        };
        let is_local_function = follows(&self.tokens, end, Sign::TkFunction)
            && follows(&self.tokens, end - 1, Sign::TkLocal);
        is_parameter
            || is_local_function
            || [Sign::TkLocal, Sign::TkFor, Sign::TkGoto]
                .into_iter()
                .any(|sign| follows(&self.tokens, end, sign))
    }

    fn openings(&self) -> Vec<Opening<'a>> {
        let mut open: Vec<Opening> = Vec::new();
        for (at, token) in self.tokens.iter().enumerate() {
            match (token.sign, open.last_mut()) {
                (sign, _) if is_opening_bracket(sign) || opens_block(sign) => {
                    open.push(Opening {
                        at,
                        commas: 0,
                        table: OpenTable::default(),
                    });
                }
                (Sign::TkEnd | Sign::TkUntil, _) => {
                    let block = open
                        .iter()
                        .rposition(|opening| opens_block(self.tokens[opening.at].sign));
                    open.truncate(block.unwrap_or(0));
                }
                (sign, Some(innermost))
                    if is_closing_bracket(sign)
                        && is_opening_bracket(self.tokens[innermost.at].sign) =>
                {
                    _ = open.pop();
                }
                (Sign::TkComma | Sign::TkSemicolon, Some(innermost)) => {
                    innermost.commas += 1;
                    innermost.table.current_key = None;
                }
                (Sign::TkAssign, Some(innermost)) => {
                    let key = self.tokens[at - 1].text;
                    innermost.table.keys.push(key);
                    innermost.table.current_key = Some(key);
                }
                _ => {}
            }
        }
        open
    }

    /// `None` in the body of a callback, which is not the place for the call around it.
    pub fn open_call(&self) -> Option<OpenCall<'a>> {
        let mut tables = Vec::new();
        let mut open = self.openings();
        // `f "text"` is a call too.
        let bare_string = (self.within == Within::String).then_some((self.tokens.len(), 0));
        let mut candidate = bare_string.filter(|(at, _)| follows(&self.tokens, *at, Sign::TkName));
        while candidate.is_none() {
            let opening = open.pop()?;
            let is_called = ends_prefix(&self.tokens[..opening.at]);
            match self.tokens[opening.at].sign {
                Sign::TkLeftBrace => {
                    tables.insert(0, opening.table);
                    candidate = is_called.then_some((opening.at, 0));
                }
                Sign::TkLeftParen => candidate = is_called.then_some((opening.at, opening.commas)),
                Sign::TkLeftBracket => {}
                _ => return None,
            }
        }
        let (at, argument) = candidate?;
        let (callee, start) = expression_ending(&self.tokens[..at], 0)?;
        let has_colon = at > 0 && follows(&self.tokens, at - 1, Sign::TkColon);
        (!follows(&self.tokens, start, Sign::TkFunction)).then_some(OpenCall {
            callee,
            has_colon,
            argument,
            tables,
        })
    }
}

/// Whether the token before the index `at` is this one.
fn follows(tokens: &[Token], at: usize, sign: Sign) -> bool {
    tokens[..at].last().is_some_and(|token| token.sign == sign)
}

fn is_opening_bracket(sign: Sign) -> bool {
    matches!(
        sign,
        Sign::TkLeftParen | Sign::TkLeftBrace | Sign::TkLeftBracket
    )
}

fn is_closing_bracket(sign: Sign) -> bool {
    matches!(
        sign,
        Sign::TkRightParen | Sign::TkRightBrace | Sign::TkRightBracket
    )
}

fn opens_block(sign: Sign) -> bool {
    matches!(
        sign,
        Sign::TkFunction | Sign::TkIf | Sign::TkDo | Sign::TkRepeat
    )
}

/// Whether a bracket or a string after these tokens would call something.
fn ends_prefix(tokens: &[Token]) -> bool {
    tokens.last().is_some_and(|last| {
        matches!(
            last.sign,
            Sign::TkName | Sign::TkRightParen | Sign::TkRightBracket
        )
    })
}

/// The index of the bracket that the last token closes.
fn partner(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0;
    tokens.iter().rposition(|token| {
        depth +=
            i32::from(is_closing_bracket(token.sign)) - i32::from(is_opening_bracket(token.sign));
        depth == 0
    })
}

/// The index of the token after the last `local name =` whose block is still open.
fn value_of_local(tokens: &[Token], name: &str) -> Option<usize> {
    let mut closed_blocks = 0_usize;
    let declaration = tokens.windows(3).rposition(|three| {
        match three[2].sign {
            Sign::TkEnd | Sign::TkUntil => closed_blocks += 1,
            sign if opens_block(sign) => closed_blocks = closed_blocks.saturating_sub(1),
            _ => {}
        }
        closed_blocks == 0
            && three[0].sign == Sign::TkLocal
            && three[1].text == name
            && three[2].sign == Sign::TkAssign
    });
    declaration.map(|at| at + 3)
}

/// The index after the expression, without operators, that begins at `first`.
fn end_of_expression(tokens: &[Token], first: usize) -> usize {
    let mut depth = 0_usize;
    let ends_before = |at: &usize| {
        let sign = tokens[*at].sign;
        let goes_on = *at == first
            || depth > 0
            || is_opening_bracket(sign)
            || matches!(sign, Sign::TkDot | Sign::TkColon | Sign::TkString)
            || matches!(tokens[at - 1].sign, Sign::TkDot | Sign::TkColon);
        depth += usize::from(is_opening_bracket(sign));
        depth = depth.saturating_sub(is_closing_bracket(sign).into());
        !goes_on
    };
    (first..tokens.len())
        .find(ends_before)
        .unwrap_or(tokens.len())
}

fn unquoted<'a>(token: &Token<'a>) -> Option<&'a str> {
    (token.sign == Sign::TkString).then(|| token.text.trim_matches(['"', '\'']))
}

/// The expression, without operators, with which these tokens end, and the index of its first.
fn expression_ending<'a>(mut tokens: &[Token<'a>], depth: usize) -> Option<(Vec<Step<'a>>, usize)> {
    let mut steps = Vec::new();
    loop {
        let (last, earlier) = tokens.split_last()?;
        let is_member = earlier
            .last()
            .is_some_and(|sign| matches!(sign.sign, Sign::TkDot | Sign::TkColon));
        let (step, start) = match last.sign {
            Sign::TkName if is_member => (Step::Member(last.text), earlier.len() - 1),
            Sign::TkName => (Step::Name(last.text), earlier.len()),
            Sign::TkString if ends_prefix(earlier) => (Step::Call(unquoted(last)), earlier.len()),
            Sign::TkString | Sign::TkLongString => (Step::String, earlier.len()),
            sign if is_closing_bracket(sign) => {
                let open = partner(tokens)?;
                let inside = &earlier[open + 1..];
                let text = inside.first().and_then(unquoted);
                let step = match sign {
                    Sign::TkRightBracket => text
                        .filter(|_| inside.len() == 1)
                        .map_or(Step::Index, Step::Member),
                    _ if ends_prefix(&tokens[..open]) => Step::Call(text),
                    Sign::TkRightParen if depth < MOST_NESTING => {
                        Step::Group(operands(inside, depth + 1))
                    }
                    _ => return None,
                };
                (step, open)
            }
            _ => return None,
        };
        let is_first = matches!(step, Step::Name(_) | Step::String | Step::Group(_));
        steps.push(step);
        tokens = &tokens[..start];
        if is_first {
            steps.reverse();
            return Some((steps, start));
        }
    }
}

fn operands<'a>(mut tokens: &[Token<'a>], depth: usize) -> Vec<Vec<Step<'a>>> {
    let mut all = Vec::new();
    while !tokens.is_empty() {
        let (steps, start) = expression_ending(tokens, depth).unzip();
        all.extend(steps);
        tokens = &tokens[..start.unwrap_or(tokens.len() - 1)];
    }
    all
}

/// The name that these steps spell, if they are only names and dots.
pub(super) fn dotted(steps: &[Step]) -> Option<String> {
    let names = steps.iter().map(|step| match step {
        Step::Name(name) | Step::Member(name) => Some(*name),
        _ => None,
    });
    Some(names.collect::<Option<Vec<_>>>()?.join("."))
}
