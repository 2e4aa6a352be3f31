//! Signatures, and the help for a name.

use std::ops::Range;

use super::Analysis;
use super::caret::{Caret, Within};
use super::chunk::{Chunk, Function, Meaning};
use super::program::{LIBRARY, Site, TableId, Value};
use crate::stage::CALLBACK_NAMES;
use crate::tr;

/// How much of the line that defines a name is quoted.
const MOST_QUOTED_BYTES: usize = 120;
const MOST_COMMENT_LINES: usize = 12;
/// How many of a value's possible types are named.
const MOST_TYPES: usize = 3;

#[derive(Debug, Default)]
pub struct Help {
    pub code: String,
    /// The bytes of `code` that matter now.
    pub emphasis: Range<usize>,
    pub text: String,
    /// Where the name is defined. Empty for those of njin and of Lua.
    pub place: String,
}

impl Help {
    pub(super) fn of_callback(name: &str) -> Option<Self> {
        CALLBACK_NAMES.contains(&name).then(|| Self {
            code: name.to_owned(),
            text: tr!(&format!("lua-help-{name}")),
            ..Self::default()
        })
    }
}

/// The comment lines directly above a line, without their dashes.
fn comments_above(chunk: &Chunk, line: usize) -> Vec<&str> {
    let above = (1..line).rev().map(|line| chunk.line_text(line).trim());
    let comments = above
        .take_while(|text| text.starts_with("--"))
        .take(4 * MOST_COMMENT_LINES);
    let mut lines: Vec<&str> = comments
        .map(|text| text.trim_start_matches('-').trim())
        .collect();
    lines.reverse();
    lines
}

/// What the comments above the line at this byte say, apart from their annotations.
fn documentation(chunk: &Chunk, byte: usize) -> String {
    let line = chunk.line_of(byte);
    // The comments above a `---@field` are about its class.
    if chunk.line_text(line).contains("@field") {
        return String::new();
    }
    let prose = comments_above(chunk, line)
        .into_iter()
        .filter(|text| !text.is_empty() && !text.starts_with(['@', '|']));
    prose.take(MOST_COMMENT_LINES).collect::<Vec<_>>().join(" ")
}

/// What a `---@param` says after the type.
fn parameter_documentation<'a>(
    chunk: &'a Chunk,
    function: &Function,
    index: usize,
) -> Option<&'a str> {
    let parameter = function.parameters.get(index)?;
    let comments = comments_above(chunk, chunk.line_of(function.bytes.start));
    let said = comments.into_iter().find_map(|comment| {
        let rest = comment
            .strip_prefix("@param")?
            .trim_start()
            .strip_prefix(&parameter.name)?;
        rest.trim_start_matches(['?', ' '])
            .strip_prefix(parameter.declared.as_deref()?)
    })?;
    Some(said.trim_start_matches([' ', '#', '-'])).filter(|said| !said.is_empty())
}

fn lines_of(parts: &[&str]) -> String {
    let said: Vec<&str> = parts
        .iter()
        .copied()
        .filter(|part| !part.is_empty())
        .collect();
    said.join("\n")
}

impl Analysis {
    /// Such as `Enemy|number`. Empty if nothing is known.
    fn type_name(&self, values: &[Value]) -> String {
        let mut names: Vec<&str> = Vec::new();
        for value in values {
            let name = match *value {
                Value::Number => "number",
                Value::String => "string",
                Value::Boolean => "boolean",
                Value::Function(_) => "function",
                Value::Table(table) => self.program.class_name(table).unwrap_or("table"),
            };
            if !names.contains(&name) {
                names.push(name);
            }
        }
        if names.len() > MOST_TYPES {
            names.truncate(MOST_TYPES);
            names.push("…");
        }
        names.join("|")
    }

    /// What the list of completions shows beside a name.
    pub(super) fn detail(&self, values: &[Value], declared: Option<&str>) -> String {
        match (declared, self.program.first_function(values)) {
            (Some(declared), _) => declared.to_owned(),
            (None, Some((_, function))) => {
                let written = function
                    .parameters
                    .iter()
                    .skip(usize::from(function.has_colon));
                let names: Vec<&str> = written.map(|parameter| parameter.name.as_str()).collect();
                format!("({})", names.join(", "))
            }
            (None, None) => self.type_name(values),
        }
    }

    /// `stressed` is the index of a parameter, with `self` counted.
    fn function_help(&self, file: usize, function: &Function, stressed: Option<usize>) -> Help {
        let chunk = self.program.chunk(file);
        let is_variadic = function
            .parameters
            .last()
            .is_some_and(|last| last.name == "...");
        let stressed = stressed.map(|index| {
            if is_variadic {
                index.min(function.parameters.len() - 1)
            } else {
                index
            }
        });
        let name = if function.name.is_empty() {
            "function"
        } else {
            &function.name
        };
        let mut help = Help {
            code: format!("{name}("),
            ..Help::default()
        };
        let written = function
            .parameters
            .iter()
            .enumerate()
            .skip(usize::from(function.has_colon));
        for (position, (index, parameter)) in written.enumerate() {
            help.code += if position > 0 { ", " } else { "" };
            let start = help.code.len();
            help.code += &parameter.name;
            help.code += if parameter.is_optional { "?" } else { "" };
            if let Some(declared) = &parameter.declared {
                help.code += &format!(": {declared}");
            }
            if stressed == Some(index) {
                help.emphasis = start..help.code.len();
            }
        }
        help.code += ")";
        let found = function
            .results
            .iter()
            .map(|slot| self.type_name(self.program.values_of(file, *slot)));
        let results = if function.declared_results.is_empty() {
            found.take_while(|name| !name.is_empty()).collect()
        } else {
            function.declared_results.clone()
        };
        if !results.is_empty() {
            help.code += &format!(" -> {}", results.join(", "));
        }
        let of_parameter =
            stressed.and_then(|index| parameter_documentation(chunk, function, index));
        let of_function = if function.name.is_empty() {
            String::new()
        } else {
            documentation(chunk, function.bytes.start)
        };
        help.text = lines_of(&[&of_function, of_parameter.unwrap_or_default()]);
        help
    }

    /// The signature of the call that is open at the end of `before`, which is the byte `at` of the
    /// code that was analysed.
    pub fn signature(&self, before: &str, at: usize) -> Option<Help> {
        let caret = Caret::after(before);
        let call = caret
            .open_call()
            .filter(|_| !matches!(caret.within, Within::Comment(_)))?;
        let argument = self.argument_of(&call, at)?;
        Some(self.function_help(argument.file, argument.function, Some(argument.index)))
    }

    /// The help for the name that touches this byte.
    pub fn help_at(&self, byte: usize) -> Option<Help> {
        let program = &*self.program;
        let site = Site {
            file: self.file,
            mention: self.chunk().mention_at(byte)?,
        };
        let mention = program.mention(site);
        let name = self.chunk().name_of(mention);
        match mention.meaning {
            Meaning::Local(variable) => Some(self.variable_help(variable)),
            Meaning::Type => {
                let declaration = program.type_definition(name)?;
                Some(self.value_help(
                    name,
                    &[],
                    None,
                    declaration.file,
                    program.mention(declaration).bytes.start,
                ))
            }
            Meaning::Global | Meaning::Member(_) => Help::of_callback(name)
                .or_else(|| self.member_help(&program.lineage(program.owners(site)), name))
                .or_else(|| {
                    let dotted = &self.chunk().names[mention.dotted?];
                    self.host_names()
                        .any(|hosted| hosted == dotted)
                        .then(|| Help {
                            code: dotted.clone(),
                            text: tr!("lua-help-host"),
                            ..Help::default()
                        })
                }),
        }
    }

    pub(super) fn variable_help(&self, variable: usize) -> Help {
        let variable = &self.chunk().variables[variable];
        let values = self.program.values_of(self.file, variable.slot);
        let name = &self.chunk().names[variable.name];
        self.value_help(
            name,
            values,
            variable.declared.as_deref(),
            self.file,
            variable.bytes.start,
        )
    }

    pub(super) fn member_help(&self, lineage: &[TableId], name: &str) -> Option<Help> {
        let program = &*self.program;
        let definition = program.definition(lineage, name)?;
        let values = program.member(lineage, name);
        let byte = program.mention(definition).bytes.start;
        Some(self.value_help(
            name,
            &values,
            program.declared(lineage, name),
            definition.file,
            byte,
        ))
    }

    /// For a name that is defined at this byte of that file.
    fn value_help(
        &self,
        name: &str,
        values: &[Value],
        declared: Option<&str>,
        file: usize,
        byte: usize,
    ) -> Help {
        let chunk = self.program.chunk(file);
        let line = chunk.line_of(byte);
        let mut help = match self.program.first_function(values) {
            Some((home, function)) => self.function_help(home, function, None),
            None => {
                let kind = declared.map_or_else(|| self.type_name(values), str::to_owned);
                let typed = if kind.is_empty() {
                    kind
                } else {
                    format!("{name}: {kind}")
                };
                let quoted = if file == LIBRARY {
                    ""
                } else {
                    chunk.line_text(line).trim()
                };
                Help {
                    code: lines_of(&[
                        &typed,
                        &quoted[..quoted.floor_char_boundary(MOST_QUOTED_BYTES)],
                    ]),
                    text: documentation(chunk, byte),
                    ..Help::default()
                }
            }
        };
        help.place = match file {
            LIBRARY => String::new(),
            _ if file == self.file => tr!("code-defined-at", line = line),
            _ => tr!(
                "lua-defined-in",
                file = &self.program.files[file].path,
                line = line
            ),
        };
        if help.code.is_empty() {
            name.clone_into(&mut help.code);
        }
        help
    }
}
