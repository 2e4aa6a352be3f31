//! Reads what Lua 5.4's own compiler has made of a file. Only the compiler knows for sure which
//! variable a name means, and only its output lets one function of a file be loaded by itself.
//!
//! Each function carries a number in place of its last line, by which any closure tells what code
//! it runs. A reload replaces it with the new code, joined to its old upvalues.

use std::ops::Range;

use xxhash_rust::xxh3::Xxh3;

const HEADER_BYTES: usize = 31;
/// How many instructions away the origin or the use of a value is sought.
const REACH: usize = 24;

const MOVE: u32 = 0;
const LOAD_CONSTANT: u32 = 3;
const GET_UPVALUE: u32 = 9;
const SET_UPVALUE: u32 = 10;
const GET_UPVALUE_FIELD: u32 = 11;
const GET_FIELD: u32 = 14;
const SET_UPVALUE_FIELD: u32 = 15;
const SET_FIELD: u32 = 18;
const GET_METHOD: u32 = 20;
const CALL: u32 = 68;
const TAIL_CALL: u32 = 69;
const CLOSURE: u32 = 79;

/// Its parts have the names that Lua's source gives them.
#[derive(Clone, Copy)]
struct Instruction(u32);

impl Instruction {
    fn operation(self) -> u32 {
        self.0 & 0x7F
    }

    fn a(self) -> usize {
        (self.0 >> 7 & 0xFF) as usize
    }

    /// Whether `c` counts constants, and not registers.
    fn k(self) -> bool {
        self.0 >> 15 & 1 == 1
    }

    fn b(self) -> usize {
        (self.0 >> 16 & 0xFF) as usize
    }

    fn c(self) -> usize {
        (self.0 >> 24) as usize
    }

    fn bx(self) -> usize {
        (self.0 >> 15) as usize
    }
}

pub(super) struct Local {
    pub name: String,
    /// The instructions that see it.
    pub scope: Range<usize>,
}

pub(super) struct Upvalue {
    pub name: String,
    /// It is a register of the function around this one, and not one of that function's upvalues.
    pub is_in_register: bool,
    pub index: usize,
}

/// What the code calls something, as in `owner.name`. Either may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Name {
    pub owner: String,
    pub name: String,
}

/// The code of one function.
#[derive(Default)]
pub(super) struct Prototype {
    /// From 1. Those of a file's top-level code are `0..=0`.
    pub lines: [usize; 2],
    /// A hash of what it does, whatever its lines and the functions inside it.
    pub fingerprint: u64,
    pub upvalues: Vec<Upvalue>,
    pub locals: Vec<Local>,
    /// The indices in the chunk of the functions that are directly inside it.
    pub children: Vec<usize>,
    pub parent: Option<usize>,
    code: Vec<Instruction>,
    /// Those that are no strings are empty.
    constants: Vec<String>,
    /// Its place in the chunk's bytes, after the name of its source.
    bytes: Range<usize>,
}

pub(super) struct Chunk {
    pub bytes: Vec<u8>,
    /// Each comes before those inside it, so the first is the top-level code.
    pub prototypes: Vec<Prototype>,
}

impl Chunk {
    /// Also numbers the functions from `first_number` on, in the place of their last lines. Nothing
    /// in Lua depends on that field, and it can be read from any closure, which thereby tells what
    /// code it runs.
    pub fn read(dump: &[u8], first_number: usize) -> Option<Self> {
        let mut reader = Reader {
            dump,
            at: HEADER_BYTES + 1,
            copied: 0,
            first_number,
            chunk: Self {
                bytes: Vec::with_capacity(dump.len()),
                prototypes: Vec::new(),
            },
        };
        reader.prototype(None)?;
        reader.copy();
        Some(reader.chunk)
    }

    /// A chunk that holds just this function.
    pub fn part(&self, index: usize) -> Option<Vec<u8>> {
        let prototype = self.prototypes.get(index)?;
        let source = HEADER_BYTES + 1..self.prototypes[0].bytes.start;
        let parts = [
            &self.bytes[..HEADER_BYTES],
            &[prototype.upvalues.len() as u8],
            &self.bytes[source],
            &self.bytes[prototype.bytes.clone()],
        ];
        Some(parts.concat())
    }
}

struct Reader<'a> {
    dump: &'a [u8],
    at: usize,
    /// How much of the dump has gone into the chunk's bytes.
    copied: usize,
    first_number: usize,
    chunk: Chunk,
}

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        let taken = self.dump.get(self.at..)?.get(..count)?;
        self.at += count;
        Some(taken)
    }

    /// Seven bits to a byte, the highest first. The last byte has its top bit set.
    fn number(&mut self) -> Option<usize> {
        let mut number = 0;
        loop {
            let byte = self.take(1)?[0];
            number = number << 7 | usize::from(byte & 0x7F);
            if byte & 0x80 != 0 {
                return Some(number);
            }
        }
    }

    fn text(&mut self) -> Option<String> {
        let length = self.number()?.saturating_sub(1);
        Some(String::from_utf8_lossy(self.take(length)?).into_owned())
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number()?).map(|_| item(self)).collect()
    }

    /// Brings the chunk's bytes up to the place being read, and returns their length.
    fn copy(&mut self) -> usize {
        self.chunk.bytes.extend(&self.dump[self.copied..self.at]);
        self.copied = self.at;
        self.chunk.bytes.len()
    }

    /// Reads a number, and has the chunk hold another in its place.
    fn replace_number(&mut self, new: usize) -> Option<usize> {
        self.copy();
        let old = self.number()?;
        self.copied = self.at;
        let high = [28, 21, 14, 7].map(|shift| (new >> shift & 0x7F) as u8);
        self.chunk.bytes.extend(high);
        self.chunk.bytes.push(new as u8 | 0x80);
        Some(old)
    }

    fn constant(&mut self) -> Option<String> {
        const NUMBER: u8 = 3;
        const STRING: u8 = 4;
        match self.take(1)?[0] & 0x0F {
            STRING => self.text(),
            NUMBER => self.take(8).map(|_| String::new()),
            _ => Some(String::new()),
        }
    }

    /// Returns the function's index.
    fn prototype(&mut self, parent: Option<usize>) -> Option<usize> {
        let index = self.chunk.prototypes.len();
        self.chunk.prototypes.push(Prototype::default());
        self.text()?;
        let start = self.copy();
        let lines = [
            self.number()?,
            self.replace_number(self.first_number + index)?,
        ];

        let behaviour_start = self.at;
        // The counts of parameters and registers, and whether it takes `...`.
        self.take(3)?;
        let length = self.number()?;
        let (words, _) = self.take(length * 4)?.as_chunks();
        let constants = self.list(Self::constant)?;
        let mut fingerprint = Xxh3::new();
        fingerprint.update(&self.dump[behaviour_start..self.at]);
        let captures = self.list(|reader| reader.take(3))?;
        let children = self.list(|reader| reader.prototype(Some(index)))?;

        // The lines of the instructions: as differences, and now and then in full.
        let length = self.number()?;
        self.take(length)?;
        self.list(|reader| reader.number().and(reader.number()))?;
        let locals = self.list(|reader| {
            Some(Local {
                name: reader.text()?,
                scope: reader.number()?..reader.number()?,
            })
        })?;
        let names = self.list(Self::text)?;
        fingerprint.update(names.join(" ").as_bytes());
        let upvalue = |(name, capture): (String, &[u8])| Upvalue {
            name,
            is_in_register: capture[0] != 0,
            index: capture[1].into(),
        };
        let end = self.copy();
        self.chunk.prototypes[index] = Prototype {
            lines,
            fingerprint: fingerprint.digest(),
            upvalues: names.into_iter().zip(captures).map(upvalue).collect(),
            locals,
            children,
            parent,
            code: (words.iter())
                .map(|word| Instruction(u32::from_ne_bytes(*word)))
                .collect(),
            constants,
            bytes: start..end,
        };
        Some(index)
    }
}

impl Prototype {
    fn constant(&self, index: usize) -> &str {
        self.constants.get(index).map_or("", String::as_str)
    }

    fn upvalue(&self, index: usize) -> &str {
        self.upvalues.get(index).map_or("", |upvalue| &upvalue.name)
    }

    /// The index of the local variable that has this register at this instruction.
    pub fn local_in(&self, register: usize, at: usize) -> Option<usize> {
        let indices = 0..self.locals.len();
        let mut visible = indices.filter(|index| self.locals[*index].scope.contains(&at));
        visible.nth(register)
    }

    /// The indices of the local variables that last to its end, in the order of their registers.
    pub fn lasting_locals(&self) -> impl Iterator<Item = usize> {
        (0..self.locals.len()).filter(|index| self.locals[*index].scope.end >= self.code.len())
    }

    /// The last word of the expression whose value is in a register at this instruction.
    fn word_for(&self, register: usize, at: usize) -> &str {
        if let Some(local) = self.local_in(register, at) {
            return &self.locals[local].name;
        }
        let mut earlier = (at.saturating_sub(REACH)..at).rev();
        let Some(origin) = earlier.find(|origin| self.code[*origin].a() == register) else {
            return "";
        };
        let instruction = self.code[origin];
        match instruction.operation() {
            MOVE => self.word_for(instruction.b(), origin),
            LOAD_CONSTANT => self.constant(instruction.bx()),
            GET_UPVALUE => self.upvalue(instruction.b()),
            GET_UPVALUE_FIELD | GET_FIELD | GET_METHOD => self.constant(instruction.c()),
            _ => "",
        }
    }

    /// For each of `children`, the instruction that makes it a value.
    pub fn places_of_children(&self) -> impl Iterator<Item = usize> {
        (0..self.code.len()).filter(|at| self.code[*at].operation() == CLOSURE)
    }

    /// What the function that is made at this instruction is stored as. One that is only an
    /// argument has no name, and the call for its owner.
    pub fn name_of_child(&self, at: usize) -> Name {
        let register = self.code[at].a();
        let name = |owner: &str, name: &str| Name {
            owner: owner.to_owned(),
            name: name.to_owned(),
        };
        if let Some(local) = self.local_in(register, at + 1) {
            return name("", &self.locals[local].name);
        }
        let next = self.code[at + 1];
        let is_stored = !next.k() && next.c() == register;
        match next.operation() {
            SET_FIELD if is_stored => name(self.word_for(next.a(), at), self.constant(next.b())),
            SET_UPVALUE_FIELD if is_stored => name(self.upvalue(next.a()), self.constant(next.b())),
            SET_UPVALUE if next.a() == register => name("", self.upvalue(next.b())),
            MOVE if next.b() == register => name("", self.word_for(next.a(), at)),
            _ => {
                let mut calls = self.code[at..].iter().take(REACH).filter(|later| {
                    matches!(later.operation(), CALL | TAIL_CALL) && later.a() < register
                });
                let first = calls.next().map_or(register, |call| call.a());
                let words = (first..register).map(|earlier| self.word_for(earlier, at));
                name(&words.collect::<Vec<_>>().join(" "), "")
            }
        }
    }

    /// The fields, globals and upvalues that it reads.
    pub fn reads(&self) -> Vec<Name> {
        let mut names = Vec::new();
        let mut add = |owner: &str, name: &str| {
            names.push(Name {
                owner: owner.to_owned(),
                name: name.to_owned(),
            });
        };
        for (at, instruction) in self.code.iter().enumerate() {
            let (table, key) = (instruction.b(), instruction.c());
            match instruction.operation() {
                GET_UPVALUE => add("", self.upvalue(table)),
                GET_UPVALUE_FIELD => add(self.upvalue(table), self.constant(key)),
                GET_FIELD | GET_METHOD => add(self.word_for(table, at), self.constant(key)),
                _ => {}
            }
        }
        names
    }

    /// The globals that it assigns by name.
    pub fn assigned_globals(&self) -> impl Iterator<Item = &str> {
        let assignments = self.code.iter().filter(|instruction| {
            instruction.operation() == SET_UPVALUE_FIELD && self.upvalue(instruction.a()) == "_ENV"
        });
        assignments.map(|instruction| self.constant(instruction.b()))
    }
}
