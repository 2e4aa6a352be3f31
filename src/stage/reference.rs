//! The one description of njin's module, read from `assets/njin.txt`. It feeds completion, hover
//! help, lints, the reference page and the LuaLS definitions.

use std::fmt::Write;
use std::sync::LazyLock;

use foldhash::HashMap;

use super::EASES;
use super::input::KEY_NAMES;

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub name: &'static str,
    /// Alternatives stand between `|`.
    pub kind: &'static str,
    pub is_optional: bool,
}

#[derive(Debug)]
pub struct Function {
    pub name: &'static str,
    pub group: &'static str,
    pub parameters: Vec<Parameter>,
    /// Types between commas, or empty.
    pub returns: &'static str,
    pub help: &'static str,
}

pub struct Reference {
    pub functions: Vec<Function>,
    /// The tables that functions take and give, with their fields.
    pub tables: Vec<(&'static str, Vec<Parameter>)>,
    /// By name, the index of the first such function and of the last such table.
    function_indices: HashMap<&'static str, usize>,
    table_indices: HashMap<&'static str, usize>,
}

fn parameters(list: &'static str) -> Vec<Parameter> {
    let parameter = |text: &'static str| {
        let (name, kind) = text.split_once(':')?;
        let is_optional = name.ends_with(['?', '.']);
        Some(Parameter {
            name: name.trim().trim_end_matches('?'),
            kind: kind.trim(),
            is_optional,
        })
    };
    list.split(',').filter_map(parameter).collect()
}

pub fn njin() -> &'static Reference {
    static REFERENCE: LazyLock<Reference> =
        LazyLock::new(|| Reference::parse(include_str!("../../assets/njin.txt")));
    &REFERENCE
}

/// The strings that a parameter of this kind can be in any game.
pub(crate) fn fixed_names(kind: &str) -> Option<Vec<&'static str>> {
    match kind {
        "Key" => Some(KEY_NAMES.split(' ').collect()),
        "Ease" => Some(EASES.iter().map(|(name, _)| *name).collect()),
        "MouseButton" => Some(vec!["left", "right", "middle"]),
        _ => None,
    }
}

/// Kinds that are another in Lua.
pub(crate) const ALIASES: [(&str, &str); 8] = [
    ("Entity", "integer"),
    ("Action", "string"),
    ("Axis", "string"),
    ("Clip", "string"),
    ("Scene", "string"),
    ("Colour", "table"),
    ("Point2", "vec2|table"),
    ("Point3", "vec3|table"),
];

impl Parameter {
    pub fn label(&self) -> String {
        format!(
            "{}{}: {}",
            self.name,
            if self.is_optional && self.name != "..." {
                "?"
            } else {
                ""
            },
            self.kind
        )
    }

    /// The plain types that it takes.
    pub fn types(&self) -> impl Iterator<Item = &'static str> {
        self.kind.split('|').flat_map(|kind| {
            match ALIASES.iter().find(|(alias, _)| *alias == kind) {
                Some((_, plain)) => plain.split('|'),
                None if fixed_names(kind).is_some() => "string".split('|'),
                None if kind.ends_with("[]")
                    || njin().table(kind).is_some() && !kind.starts_with("vec") =>
                {
                    "table".split('|')
                }
                None => kind.split('|'),
            }
        })
    }
}

impl Function {
    /// An empty Lua function with its help and types as annotations. `owner` goes before its name,
    /// and `spell` gives the type to write for each result.
    pub(crate) fn annotated(
        &self,
        owner: &str,
        spell: impl Fn(&'static str) -> &'static str,
    ) -> String {
        let mut text = format!("\n---{}\n", self.help);
        for parameter in &self.parameters {
            _ = writeln!(text, "---@param {}", parameter.label().replacen(':', "", 1));
        }
        for kind in self.returns.split(", ").filter(|kind| !kind.is_empty()) {
            _ = writeln!(text, "---@return {}", spell(kind));
        }
        let names: Vec<&str> = self
            .parameters
            .iter()
            .map(|parameter| parameter.name)
            .collect();
        text + &format!("function {owner}{}({}) end\n", self.name, names.join(", "))
    }

    pub fn signature(&self) -> String {
        let list: Vec<String> = self.parameters.iter().map(Parameter::label).collect();
        format!(
            "njin.{}({}){}{}",
            self.name,
            list.join(", "),
            if self.returns.is_empty() { "" } else { " -> " },
            self.returns
        )
    }
}

impl Reference {
    /// Reads a text in the form of `assets/njin.txt`.
    pub(crate) fn parse(text: &'static str) -> Self {
        let mut reference = Reference {
            functions: Vec::new(),
            tables: Vec::new(),
            function_indices: HashMap::default(),
            table_indices: HashMap::default(),
        };
        let mut group = "";
        for line in text.lines().filter(|line| !line.starts_with("--")) {
            if let Some(title) = line.strip_prefix("# ") {
                group = title;
            } else if let Some((signature, help)) = line.split_once(" -- ") {
                let (name, rest) = signature.split_once('(').unwrap_or_default();
                let (list, returns) = rest.split_once(')').unwrap_or_default();
                let returns = returns.trim_start_matches(" -> ");
                let index = reference.functions.len();
                reference.function_indices.entry(name).or_insert(index);
                reference.functions.push(Function {
                    name,
                    group,
                    parameters: parameters(list),
                    returns,
                    help,
                });
            } else if let Some((name, fields)) = line.split_once(" { ") {
                reference.table_indices.insert(name, reference.tables.len());
                reference
                    .tables
                    .push((name, parameters(fields.trim_end_matches('}'))));
            }
        }
        reference
    }

    pub fn function(&self, name: &str) -> Option<&Function> {
        Some(&self.functions[*self.function_indices.get(name)?])
    }

    pub fn table(&self, kind: &str) -> Option<&[Parameter]> {
        let kinds = kind.split('|').map(|option| option.trim_end_matches('?'));
        // The vectors come first, and are not meant where a table would do as well.
        let last = kinds
            .filter_map(|name| self.table_indices.get(name))
            .max()?;
        Some(&self.tables[*last].1)
    }

    /// `docs/njin.md`.
    pub fn page(&self) -> String {
        let mut page = String::from(
            "# The njin module\n\nMade from `assets/njin.txt`. A `?` marks what may be left out, or be nil. An optional \
             value of another type is ignored.\n[Lua scripts](lua.md) says which groups run in Trowel.\n",
        );
        for group in self.functions.chunk_by(|a, b| a.group == b.group) {
            let _ = writeln!(page, "\n## {}\n", group[0].group);
            for function in group.iter() {
                _ = writeln!(page, "- `{}`  \n  {}", function.signature(), function.help);
            }
        }
        page += "\n## Types\n\n";
        for (name, fields) in &self.tables {
            let _ = writeln!(
                page,
                "- **{name}**: `{}`",
                fields
                    .iter()
                    .map(Parameter::label)
                    .collect::<Vec<_>>()
                    .join("`, `")
            );
        }
        for kind in ["Key", "MouseButton", "Ease"] {
            let _ = writeln!(
                page,
                "- **{kind}**: `{}`",
                fixed_names(kind).unwrap_or_default().join("`, `")
            );
        }
        for (name, plain) in ALIASES.iter() {
            _ = writeln!(page, "- **{name}**: `{plain}`");
        }
        page
    }

    /// For the Lua language server, so that other editors know the module too.
    pub fn lua_definitions(&self) -> String {
        // LuaLS would warn at each use of a vector that may be nil or of either size, and at each
        // table given for one.
        let lenient = |kind: &'static str| {
            if kind == "vec2|vec3" {
                "any"
            } else if kind.starts_with("vec") {
                kind.trim_end_matches('?')
            } else {
                kind
            }
        };
        let mut text = String::from("---@meta njin\n\n");
        for (name, plain) in ALIASES.iter() {
            _ = writeln!(
                text,
                "---@alias {name} {}",
                plain.rsplit('|').next().unwrap_or(plain)
            );
        }
        for kind in ["Key", "MouseButton", "Ease"] {
            let _ = writeln!(
                text,
                "---@alias {kind} \"{}\"",
                fixed_names(kind).unwrap_or_default().join("\"|\"")
            );
        }
        for (name, fields) in &self.tables {
            let _ = writeln!(text, "\n---@class {name}");
            for field in fields.iter() {
                _ = writeln!(text, "---@field {}", field.label().replacen(':', "", 1));
            }
            if name.starts_with("vec") {
                for (operator, other) in [
                    ("add", ""),
                    ("sub", ""),
                    ("mul", "|number"),
                    ("div", "|number"),
                ] {
                    let _ = writeln!(text, "---@operator {operator}({name}{other}): {name}");
                }
                let _ = writeln!(text, "---@operator unm: {name}");
            }
        }
        text += "\nnjin = {}\n";
        for function in &self.functions {
            text += &function.annotated("njin.", lenient);
        }
        text + "\nvec2, vec3 = njin.vec2, njin.vec3\n"
    }
}
