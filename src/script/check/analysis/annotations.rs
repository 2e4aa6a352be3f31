//! Reads `---@` comments, in the dialect of the Lua language server.

use std::ops::Range;

use foldhash::HashMap;

use super::chunk::{
    BOOLEAN, Chunk, Function, Key, Meaning, NUMBER, Parameter, Relation, Rule, STRING, Slot,
    UNKNOWN,
};
use super::help::is_word_part;

pub(super) const TAGS: [&str; 8] = [
    "param",
    "return",
    "type",
    "class",
    "field",
    "alias",
    "generic",
    "diagnostic",
];
pub(super) const PLAIN_TYPES: [&str; 8] = [
    "number", "integer", "string", "boolean", "table", "function", "any", "nil",
];
const MOST_NESTING: usize = 16;

/// A type in an annotation.
#[derive(Clone)]
pub(super) struct Declared {
    pub slot: Slot,
    pub text: String,
    /// It says less than the code does, as `table` and a generic `T` do.
    pub is_vague: bool,
}

pub(super) struct DeclaredParameter {
    /// Those of its name.
    pub bytes: Range<usize>,
    pub is_optional: bool,
    pub declared: Declared,
}

/// What a comment says of the code below it.
#[derive(Default)]
pub(super) struct Notes {
    /// The table of its last `---@class`.
    pub class: Option<Slot>,
    pub types: Vec<Declared>,
    pub parameters: Vec<DeclaredParameter>,
    pub results: Vec<Declared>,
    generics: Vec<String>,
    /// The mention of an `---@alias` that `---|` lines may go on with, and its slot.
    alias: Option<(usize, Slot)>,
}

/// Declares the file's classes and aliases. Returns each comment's notes, by the byte at which the
/// code below it begins.
pub(super) fn read_all(chunk: &mut Chunk) -> HashMap<usize, Notes> {
    let code = chunk.code.clone();
    let mut all = HashMap::default();
    let mut open: Option<Notes> = None;
    let mut line_start = 0;
    for line in code.split_inclusive('\n') {
        let text = line.trim_start();
        let start = line_start + line.len() - text.len();
        line_start += line.len();
        if text.starts_with("---") {
            read_line(
                chunk,
                start..start + text.trim_end().len(),
                open.get_or_insert_default(),
            );
        } else if !text.starts_with("--") {
            all.extend(open.take().map(|notes| (start, notes)));
        }
    }
    all
}

/// The notes of a comment that directly follows this byte on its line.
pub(super) fn read_trailing(chunk: &mut Chunk, end: usize) -> Option<Notes> {
    let comment = chunk
        .code
        .get(end..)?
        .trim_start_matches([' ', '\t', ',', ';']);
    let start = chunk.code.len() - comment.len();
    let length = comment
        .strip_prefix("---")
        .map(|_| comment.lines().next())??
        .len();
    let mut notes = Notes::default();
    read_line(chunk, start..start + length, &mut notes);
    Some(notes)
}

fn read_line(chunk: &mut Chunk, bytes: Range<usize>, notes: &mut Notes) {
    let code = chunk.code.clone();
    let mut line = Line {
        chunk,
        text: &code[..bytes.end],
        at: bytes.start + "---".len(),
        generics: notes.generics.clone(),
        has_met_generic: false,
    };
    line.read(notes);
}

struct Line<'a> {
    chunk: &'a mut Chunk,
    /// The file up to the end of the line.
    text: &'a str,
    at: usize,
    generics: Vec<String>,
    has_met_generic: bool,
}

impl<'a> Line<'a> {
    fn rest(&self) -> &'a str {
        self.text[self.at..].trim_start()
    }

    /// Moves past this sign, if it comes next.
    fn take(&mut self, sign: &str) -> bool {
        let after = self.rest().strip_prefix(sign);
        if let Some(after) = after {
            self.at = self.text.len() - after.len();
        }
        after.is_some()
    }

    /// A name may have dots, and `...` is one.
    fn name(&mut self) -> Option<Range<usize>> {
        let start = self.text.len() - self.rest().len();
        let after = self
            .rest()
            .trim_start_matches(|sign| is_word_part(sign) || sign == '.');
        let end = self.text.len() - after.len();
        (start < end).then(|| {
            self.at = end;
            start..end
        })
    }

    fn word(&mut self) -> Option<&'a str> {
        Some(&self.text[self.name()?])
    }

    fn read(&mut self, notes: &mut Notes) -> Option<()> {
        if self.take("|") {
            let (mention, slot) = notes.alias?;
            let option = self.declared()?;
            self.chunk.flow(option.slot, slot);
            let text = self.chunk.declared.entry(mention).or_default();
            text.extend([if text.is_empty() { "" } else { "|" }, &option.text]);
            return Some(());
        }
        self.take("@").then_some(())?;
        match self.word()? {
            "class" => notes.class = self.class(),
            "field" => self.field(notes.class?)?,
            "alias" => {
                let slot = self.chunk.add_slot();
                let mention = self.declare_type(slot)?;
                notes.alias = Some((mention, slot));
                let declared = self.declared()?;
                self.chunk.flow(declared.slot, slot);
                self.chunk.declared.insert(mention, declared.text);
            }
            "type" => notes.types = self.declared_list(),
            "return" => notes.results.extend(self.declared_list()),
            "param" => {
                let bytes = self.name()?;
                let is_optional = self.take("?");
                let declared = self.declared()?;
                notes.parameters.push(DeclaredParameter {
                    bytes,
                    is_optional,
                    declared,
                });
            }
            "generic" => {
                let names = self
                    .rest()
                    .split(',')
                    .filter_map(|part| part.split(':').next());
                notes
                    .generics
                    .extend(names.map(|name| name.trim().to_owned()));
            }
            _ => {}
        }
        Some(())
    }

    /// Gives the next name to the values in `from`. Returns its mention.
    fn declare_type(&mut self, from: Slot) -> Option<usize> {
        let bytes = self.name()?;
        let mention = self.chunk.add_mention(bytes, Meaning::Type);
        self.chunk.mentions[mention].is_written = true;
        let name = self.chunk.mentions[mention].name;
        self.chunk.rules.push(Rule::DeclareType { name, from });
        Some(mention)
    }

    fn class(&mut self) -> Option<Slot> {
        let _ = self.take("(exact)") || self.take("(partial)");
        let table = self.chunk.add_table();
        let slot = self.chunk.tables[table].slot;
        let mention = self.declare_type(slot)?;
        self.chunk.tables[table].name =
            self.chunk.name_of(&self.chunk.mentions[mention]).to_owned();
        self.chunk.tables[table].is_class = true;
        if self.take(":") {
            for parent in self.declared_list() {
                self.chunk.relate(slot, Relation::Inherits, parent.slot);
            }
        }
        Some(slot)
    }

    fn field(&mut self, class: Slot) -> Option<()> {
        let _ = self.take("private ") || self.take("protected ") || self.take("public ");
        self.member(class, 0)
    }

    /// `name type` or `[type] type`, with or without a colon between.
    fn member(&mut self, owner: Slot, depth: usize) -> Option<()> {
        if self.take("[") {
            self.union(depth)?;
            self.take("]");
            self.take(":");
            let value = self.union(depth)?;
            self.chunk.store(owner, Key::Computed, value);
            return Some(());
        }
        let bytes = self.name()?;
        self.take("?");
        self.take(":");
        let declared = self.declared_within(depth)?;
        let mention = self.chunk.add_mention(bytes, Meaning::Member(owner));
        self.chunk.define(owner, mention, declared.slot);
        self.chunk.declared.insert(mention, declared.text);
        Some(())
    }

    fn declared_list(&mut self) -> Vec<Declared> {
        let mut list = Vec::from_iter(self.declared());
        while self.take(",") {
            list.extend(self.declared());
        }
        list
    }

    fn declared(&mut self) -> Option<Declared> {
        self.has_met_generic = false;
        self.declared_within(0)
    }

    fn declared_within(&mut self, depth: usize) -> Option<Declared> {
        let start = self.at;
        let slot = self.union(depth)?;
        Some(Declared {
            slot,
            text: self.text[start..self.at].trim().to_owned(),
            is_vague: slot == UNKNOWN || self.has_met_generic,
        })
    }

    fn union(&mut self, depth: usize) -> Option<Slot> {
        let mut slot = self.suffixed(depth)?;
        while self.take("|") {
            let other = self.suffixed(depth)?;
            if other != UNKNOWN {
                slot = self.chunk.either(slot, other);
            }
        }
        Some(slot)
    }

    fn suffixed(&mut self, depth: usize) -> Option<Slot> {
        let mut slot = self.simple(Some(depth + 1).filter(|depth| *depth < MOST_NESTING)?)?;
        loop {
            if self.take("[]") {
                slot = self.container(Key::Item, slot);
            } else if !self.take("?") {
                return Some(slot);
            }
        }
    }

    fn container(&mut self, key: Key, content: Slot) -> Slot {
        let table = self.chunk.add_table();
        let slot = self.chunk.tables[table].slot;
        self.chunk.store(slot, key, content);
        slot
    }

    fn simple(&mut self, depth: usize) -> Option<Slot> {
        if let Some(quote) = ["\"", "'"].into_iter().find(|quote| self.take(quote)) {
            self.at += self.text[self.at..].find(quote)? + 1;
            return Some(STRING);
        }
        if self.take("(") {
            let inner = self.union(depth)?;
            return self.take(")").then_some(inner);
        }
        if self.take("{") {
            let table = self.chunk.add_table();
            let slot = self.chunk.tables[table].slot;
            while !self.take("}") {
                self.member(slot, depth)?;
                self.take(",");
            }
            return Some(slot);
        }
        if self.take("fun(") {
            return self.function(depth);
        }
        let bytes = self.name()?;
        let name = &self.text[bytes.clone()];
        let mut last_argument = None;
        if self.take("<") {
            while !self.take(">") {
                last_argument = Some(self.union(depth)?);
                self.take(",");
            }
        }
        Some(match (name, last_argument) {
            ("table", Some(value)) => self.container(Key::Computed, value),
            ("number" | "integer", _) => NUMBER,
            ("string", _) => STRING,
            ("boolean" | "true" | "false", _) => BOOLEAN,
            _ if name.starts_with(|first: char| first.is_ascii_digit()) => NUMBER,
            _ if PLAIN_TYPES.contains(&name) => UNKNOWN,
            _ if self.generics.iter().any(|generic| generic == name) => {
                self.has_met_generic = true;
                UNKNOWN
            }
            _ => {
                let mention = self.chunk.add_mention(bytes, Meaning::Type);
                let name = self.chunk.mentions[mention].name;
                let to = self.chunk.add_slot();
                self.chunk.rules.push(Rule::UseType { name, to });
                to
            }
        })
    }

    /// The rest of `fun(a: T): R`.
    fn function(&mut self, depth: usize) -> Option<Slot> {
        let slot = self.chunk.add_slot();
        let mut function = Function {
            slot,
            bytes: self.at..self.at,
            ..Function::default()
        };
        while !self.take(")") {
            let name = self.word()?.to_owned();
            let is_optional = self.take("?");
            let declared = if self.take(":") {
                self.declared_within(depth)
            } else {
                None
            };
            function.parameters.push(Parameter {
                name,
                slot: declared.as_ref().map_or(UNKNOWN, |declared| declared.slot),
                declared: declared.map(|declared| declared.text),
                is_optional,
                is_settled: true,
            });
            self.take(",");
        }
        if self.take(":") {
            let result = self.declared_within(depth)?;
            function.results.push(result.slot);
            function.declared_results.push(result.text);
        }
        self.chunk.functions.push(function);
        Some(slot)
    }
}

/// The lints that `---@diagnostic` comments switch off.
pub(super) struct Silences {
    /// Each with its lines, counted from 1, and its codes. No codes stand for all.
    rules: Vec<(Range<usize>, Vec<String>)>,
}

impl Silences {
    pub fn of(chunk: &Chunk) -> Self {
        let tag = "---@diagnostic ";
        let rule = |(at, _): (usize, &str)| {
            let line = chunk.line_of(at);
            let rest = &chunk.code[at + tag.len()..chunk.line_bytes(line).end];
            let (action, codes) = rest.split_once(':').unwrap_or((rest, ""));
            let lines = match action.trim() {
                "disable" => line..usize::MAX,
                "disable-line" => line..line + 1,
                "disable-next-line" => line + 1..line + 2,
                _ => return None,
            };
            let codes = codes
                .split(',')
                .filter_map(|code| code.split_whitespace().next());
            Some((lines, codes.map(str::to_owned).collect()))
        };
        Self {
            rules: chunk.code.match_indices(tag).filter_map(rule).collect(),
        }
    }

    /// A code counts with or without its `lua-`.
    pub fn cover(&self, code: &str, line: usize) -> bool {
        let is_meant = |named: &String| named == code || code.strip_prefix("lua-") == Some(named);
        self.rules.iter().any(|(lines, codes)| {
            lines.contains(&line) && (codes.is_empty() || codes.iter().any(is_meant))
        })
    }
}
