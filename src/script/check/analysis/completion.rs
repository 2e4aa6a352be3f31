//! The words that could come next.

use std::collections::HashSet;

use emmylua_parser::LuaTokenKind as Sign;

use super::annotations::{PLAIN_TYPES, TAGS};
use super::caret::{Caret, OpenCall, Step, Within, dotted};
use super::chunk::{Function, Meaning, Parameter};
use super::help::{KEYWORDS, is_name};
use super::program::{GLOBAL_TABLE, LIBRARY, Program, TableId, Value};
use super::{Analysis, Help, asset_extensions};
use crate::document::disk::has_extension;
use crate::stage::CALLBACK_NAMES;
use crate::stage::files::module_paths;
use crate::tr;

pub struct Offer {
    pub word: String,
    /// Its type, its parameters, or where it is from.
    pub detail: String,
}

impl Offer {
    fn new(word: impl Into<String>, detail: impl Into<String>) -> Self {
        Self {
            word: word.into(),
            detail: detail.into(),
        }
    }
}

fn bare<W: Into<String>>(words: impl IntoIterator<Item = W>) -> Vec<Offer> {
    words.into_iter().map(|word| Offer::new(word, "")).collect()
}

/// The parameter that is being given its argument.
pub(super) struct Argument<'a> {
    pub file: usize,
    pub function: &'a Function,
    /// Among all the function's parameters, `self` included.
    pub index: usize,
}

impl Argument<'_> {
    fn parameter(&self) -> Option<&Parameter> {
        self.function.parameters.get(self.index)
    }
}

impl Analysis {
    /// What could follow `before`, the text up to where a word or the inside of a string begins.
    /// `at` is that place in the code that was analysed. The likeliest come first.
    pub fn offers(&self, before: &str, at: usize) -> Vec<Offer> {
        let caret = Caret::after(before);
        let mut offers = match (caret.within, caret.last_sign()) {
            (Within::Comment(comment), _) => self.in_annotation(comment),
            (Within::String, _) => self.in_string(&caret, at).unwrap_or_default(),
            (Within::Code, Some(Sign::TkDot | Sign::TkColon)) => {
                self.members(&caret, at).unwrap_or_default()
            }
            (Within::Code, Some(Sign::TkLocal)) => bare(["function"]),
            (Within::Code, _) if caret.is_declaring() || before.ends_with(['"', '\'']) => {
                Vec::new()
            }
            (Within::Code, _) => self
                .option_keys(&caret, at)
                .unwrap_or_else(|| self.names_in_scope(at)),
        };
        let mut seen = HashSet::new();
        offers.retain(|offer| seen.insert(offer.word.clone()));
        offers
    }

    /// The help for one of the [`Self::offers`], if it is a name that has any.
    pub fn help_for_offer(&self, before: &str, at: usize, word: &str) -> Option<Help> {
        let caret = Caret::after(before);
        let lineage = match (caret.within, caret.last_sign()) {
            (Within::Code, Some(Sign::TkDot | Sign::TkColon)) => match caret.owner()? {
                (_, true) => return Help::of_callback(word.split('(').next()?),
                (owner, false) => self.lineage_of_owner(&caret, owner, at),
            },
            (Within::Code, _) => match self.chunk().variable_named(word, at) {
                Some((variable, _)) => return Some(self.variable_help(variable)),
                None if self.option_keys(&caret, at).is_some() => return None,
                None => vec![GLOBAL_TABLE],
            },
            (Within::String | Within::Comment(_), _) => return None,
        };
        self.member_help(&lineage, word)
    }

    /// The tables in which the members of the expression before the caret's dot are found.
    fn lineage_of_owner<'a>(
        &self,
        caret: &Caret<'a>,
        owner: Vec<Step<'a>>,
        at: usize,
    ) -> Vec<TableId> {
        let is_known = |name: &str| self.chunk().variable_named(name, at).is_some();
        let steps = caret.through_new_locals(owner, is_known);
        self.program.lineage(&self.evaluate(&steps, at))
    }

    /// What an expression may be at this byte.
    fn evaluate(&self, steps: &[Step], at: usize) -> Vec<Value> {
        let program = &*self.program;
        let (mut values, mut owners) = (Vec::new(), Vec::new());
        for (index, step) in steps.iter().enumerate() {
            let next = match step {
                Step::Name(name) => match self.chunk().variable_named(name, at) {
                    Some((_, variable)) => program.values_of(self.file, variable.slot).to_vec(),
                    None if *name == "_G" => vec![Value::Table(GLOBAL_TABLE)],
                    None => program.member(&[GLOBAL_TABLE], name),
                },
                Step::String => vec![Value::String],
                Step::Group(operands) => operands
                    .iter()
                    .flat_map(|operand| self.evaluate(operand, at))
                    .collect(),
                Step::Member(name) => program.member(&program.lineage(&values), name),
                Step::Index => program.contents(&program.lineage(&values)),
                Step::Call(Some(module)) if steps[..index] == [Step::Name("require")] => program
                    .module(module)
                    .map_or_else(Vec::new, |file| program.exports(file).to_vec()),
                Step::Call(_) => program.results(&values, &owners),
            };
            owners = std::mem::replace(&mut values, next);
        }
        values
    }

    pub(super) fn argument_of(&self, call: &OpenCall, at: usize) -> Option<Argument<'_>> {
        let callees = self.evaluate(&call.callee, at);
        let (file, function, is_given_self) = match self.program.first_function(&callees) {
            Some((file, function)) => (file, function, call.has_colon),
            None => {
                let (file, function) = self.program.constructor(&callees)?;
                (file, function, true)
            }
        };
        Some(Argument {
            file,
            function,
            index: call.argument + usize::from(is_given_self),
        })
    }

    fn member_offer(&self, lineage: &[TableId], name: &str) -> Offer {
        let values = self.program.member(lineage, name);
        Offer::new(
            name,
            self.detail(&values, self.program.declared(lineage, name)),
        )
    }

    fn members(&self, caret: &Caret, at: usize) -> Option<Vec<Offer>> {
        let program = &*self.program;
        let (owner, is_defining) = caret.owner()?;
        let has_colon = caret.last_sign() == Some(Sign::TkColon);
        let prefix = dotted(&owner).map(|name| name + ".");
        let lineage = self.lineage_of_owner(caret, owner, at);
        if is_defining {
            return has_colon.then(|| self.missing_callbacks(&lineage));
        }
        let mut offers = prefix
            .as_ref()
            .map_or_else(Vec::new, |prefix| self.host_offers(prefix));
        if lineage.is_empty() {
            return Some(if offers.is_empty() {
                self.any_members(has_colon)
            } else {
                offers
            });
        }
        let mut names = program.member_names(&lineage);
        names.retain(|name| {
            let is_method = || {
                program
                    .first_function(&program.member(&lineage, name))
                    .is_some_and(|(_, function)| {
                        !function.parameters.is_empty() || function.name.is_empty()
                    })
            };
            let is_allowed = prefix
                .as_ref()
                .is_none_or(|prefix| self.is_allowed(&format!("{prefix}{name}")));
            is_name(name) && is_allowed && (!has_colon || is_method())
        });
        // Scripts seldom call what the engine does, or put a colon before a function such as `new`.
        names.sort_by_cached_key(|name| {
            let is_plain = has_colon
                && program
                    .first_function(&program.member(&lineage, name))
                    .is_some_and(|(_, function)| !function.has_colon);
            (
                name.starts_with("__") || CALLBACK_NAMES.contains(name),
                is_plain,
            )
        });
        if !has_colon && self.is_entity_class(&lineage) {
            offers.push(Offer::new("entity", "Entity"));
            offers.extend(
                self.scene_fields(&lineage)
                    .map(String::as_str)
                    .chain(self.level_fields(&lineage))
                    .map(|name| Offer::new(name, tr!("lua-kind-host"))),
            );
        }
        offers.extend(
            names
                .into_iter()
                .map(|name| self.member_offer(&lineage, name)),
        );
        Some(offers)
    }

    fn missing_callbacks(&self, lineage: &[TableId]) -> Vec<Offer> {
        let nearest = &lineage[..lineage.len().min(1)];
        let missing = CALLBACK_NAMES
            .into_iter()
            .filter(|name| self.program.definition(nearest, name).is_none());
        let offer = |name: &str| {
            let parameter = if name.ends_with("update") { "dt" } else { "" };
            Offer::new(format!("{name}({parameter})"), tr!("lua-kind-callback"))
        };
        missing.map(offer).collect()
    }

    /// Whether the engine makes a `self` from one of these tables.
    fn is_entity_class(&self, lineage: &[TableId]) -> bool {
        CALLBACK_NAMES
            .iter()
            .any(|name| self.program.definition(lineage, name).is_some())
            || self.attachments_of(lineage).next().is_some()
    }

    /// For a value of which nothing is known: the members that this file gives to anything, then
    /// those of vectors and strings.
    fn any_members(&self, has_colon: bool) -> Vec<Offer> {
        let (program, chunk) = (&*self.program, self.chunk());
        let assigned = chunk
            .mentions
            .iter()
            .filter(|mention| matches!(mention.meaning, Meaning::Member(_)) && mention.is_written);
        let mut offers = bare(
            assigned
                .map(|mention| chunk.name_of(mention))
                .filter(|name| is_name(name)),
        );
        let vectors = program.results(&program.member(&[GLOBAL_TABLE], "vec3"), &[]);
        let common = program
            .lineage(&[vectors, Vec::from_iter(has_colon.then_some(Value::String))].concat());
        offers.extend(bare(program.member_names(&common)));
        offers
    }

    /// The next step of each of the scene's dotted names that begin with `prefix`.
    fn host_offers(&self, prefix: &str) -> Vec<Offer> {
        let steps = self
            .host_names()
            .filter_map(|name| name.strip_prefix(prefix)?.split('.').next());
        steps
            .map(|step| Offer::new(step, tr!("lua-kind-host")))
            .collect()
    }

    fn names_in_scope(&self, at: usize) -> Vec<Offer> {
        let (program, chunk) = (&*self.program, self.chunk());
        let locals = chunk.variables_at(at).map(|(_, variable)| {
            let values = program.values_of(self.file, variable.slot);
            Offer::new(
                &chunk.names[variable.name],
                self.detail(values, variable.declared.as_deref()),
            )
        });
        let globals = program
            .member_names(&[GLOBAL_TABLE])
            .into_iter()
            .filter(|name| self.is_allowed(name));
        let mut offers: Vec<Offer> = locals.collect();
        offers.extend(bare(KEYWORDS.into_iter().chain(["true", "false", "nil"])));
        offers.extend(self.host_offers(""));
        offers.extend(globals.map(|name| self.member_offer(&[GLOBAL_TABLE], name)));
        offers.retain(|offer| !offer.word.is_empty() && offer.word != "_");
        offers
    }

    /// The tables that the innermost open table of a call is expected to be like.
    fn expected_tables(&self, call: &OpenCall, argument: &Argument) -> Option<Vec<TableId>> {
        let program = &*self.program;
        let mut lineage =
            program.lineage(program.values_of(argument.file, argument.parameter()?.slot));
        for outer in call.tables.split_last()?.1 {
            lineage = program.lineage(&match outer.current_key {
                Some(key) => program.member(&lineage, key),
                None => program.contents(&lineage),
            });
        }
        lineage.retain(|table| Some(*table) != program.table_behind(Value::String));
        Some(lineage)
    }

    /// `None` where no key belongs, or none is known.
    fn option_keys(&self, caret: &Caret, at: usize) -> Option<Vec<Offer>> {
        matches!(caret.last_sign()?, Sign::TkLeftBrace | Sign::TkComma).then_some(())?;
        let program = &*self.program;
        let call = caret.open_call()?;
        let argument = self.argument_of(&call, at)?;
        let lineage = self.expected_tables(&call, &argument)?;
        let mut names = program.member_names(&lineage);
        // Without annotations, the keys are those that the function reads.
        if call.tables.len() == 1 {
            let (chunk, slot) = (program.chunk(argument.file), argument.parameter()?.slot);
            let read = chunk
                .mentions
                .iter()
                .filter(|mention| mention.meaning == Meaning::Member(slot));
            names.extend(read.map(|mention| chunk.name_of(mention)));
        }
        let given = &call.tables.last()?.keys;
        let is_method = |name: &str| {
            program
                .first_function(&program.member(&lineage, name))
                .is_some_and(|(_, function)| function.has_colon)
        };
        names.retain(|name| !given.contains(name) && !name.starts_with("__") && !is_method(name));
        let key_offer = |name: &&str| Offer {
            word: if is_name(name) {
                (*name).to_owned()
            } else {
                format!("[{name:?}]")
            },
            ..self.member_offer(&lineage, name)
        };
        let mut offers: Vec<Offer> = names.iter().map(key_offer).collect();
        // A point or a colour may as well be a list of values.
        if names.iter().all(|name| name.len() == 1) {
            offers.extend(self.names_in_scope(at));
        }
        (!names.is_empty()).then_some(offers)
    }

    fn in_string(&self, caret: &Caret, at: usize) -> Option<Vec<Offer>> {
        let program = &*self.program;
        let call = caret.open_call();
        let Some((call, argument)) = call
            .as_ref()
            .and_then(|call| Some((call, self.argument_of(call, at)?)))
        else {
            return self.paths_for(
                caret
                    .tokens
                    .iter()
                    .rfind(|token| token.sign == Sign::TkName)?
                    .text,
            );
        };
        let (name, declared) = match call.tables.last() {
            Some(table) => {
                let key = table.current_key?;
                (
                    key,
                    program.declared(&self.expected_tables(call, &argument)?, key),
                )
            }
            None => (
                argument.parameter()?.name.as_str(),
                argument.parameter()?.declared.as_deref(),
            ),
        };
        let words = declared.map_or_else(Vec::new, |declared| self.words_of_type(declared, true));
        let function = argument.function.name.as_str();
        match (argument.file == LIBRARY).then_some((function, name)) {
            _ if !words.is_empty() => Some(bare(words)),
            Some(("require", _)) => Some(self.modules()),
            Some(("njin.tr" | "njin.trf", "key")) => Some(
                self.texts
                    .iter()
                    .map(|(key, text)| Offer::new(key, text))
                    .collect(),
            ),
            Some((_, "anim" | "blend_anim" | "clip") | ("njin.model_anim_find", _)) => {
                Some(bare(&self.model_clips))
            }
            Some((_, "path")) if let Some(extensions) = asset_extensions(function) => Some(bare(
                self.survey
                    .paths()
                    .filter(|path| has_extension(path, extensions)),
            )),
            Some(_) | None => self.paths_for(name),
        }
    }

    /// Every file, for a parameter, key or variable whose name says that it holds a path.
    fn paths_for(&self, name: &str) -> Option<Vec<Offer>> {
        let name = name.to_lowercase();
        (name.contains("path") || name.contains("file")).then(|| bare(self.survey.paths()))
    }

    /// The strings that a type can be, where they can be listed.
    fn words_of_type<'a>(&'a self, declared: &'a str, follows_aliases: bool) -> Vec<&'a str> {
        let words_of = |option: &'a str| {
            let option = option.trim_matches([' ', '?', '(', ')']);
            if option.starts_with(['"', '\'']) {
                return vec![option.trim_matches(['"', '\''])];
            }
            match self
                .program
                .type_definition(option)
                .filter(|site| site.file != LIBRARY)
            {
                Some(alias) => {
                    let meaning = self.program.chunk(alias.file).declared.get(&alias.mention);
                    meaning
                        .filter(|_| follows_aliases)
                        .map_or_else(Vec::new, |meaning| self.words_of_type(meaning, false))
                }
                None => self.names_of(option).unwrap_or_default(),
            }
        };
        declared.split('|').flat_map(words_of).collect()
    }

    /// Each other script, by the shortest name under which `require` finds it.
    pub(super) fn modules(&self) -> Vec<Offer> {
        let program: &Program = &self.program;
        let exists = |path: &&String| {
            program
                .files
                .binary_search_by(|file| file.path.cmp(path))
                .is_ok()
        };
        let others = program
            .files
            .iter()
            .enumerate()
            .filter(|(index, _)| ![LIBRARY, self.file].contains(index));
        let offers = others.filter_map(|(_, file)| {
            let stem = file.path.strip_suffix(".lua")?;
            let stems = [
                stem.strip_prefix("scripts/"),
                stem.strip_suffix("/init"),
                Some(stem),
            ];
            let mut names = stems
                .into_iter()
                .flatten()
                .map(|stem| stem.replace('/', "."));
            let name =
                names.find(|name| module_paths(name).iter().find(exists) == Some(&file.path))?;
            Some(Offer::new(name, &file.path))
        });
        offers.collect()
    }

    fn in_annotation(&self, comment: &str) -> Vec<Offer> {
        let Some(annotation) = comment
            .strip_prefix("---")
            .and_then(|rest| rest.trim_start().strip_prefix('@'))
        else {
            return Vec::new();
        };
        let words: Vec<&str> = annotation.split(' ').collect();
        let wants_type = match words[..] {
            [""] => return bare(TAGS),
            ["type" | "return", ""] | ["param" | "field" | "alias", _, ""] => true,
            _ => annotation.trim_end().ends_with(['|', '<', ':']),
        };
        if !wants_type {
            return Vec::new();
        }
        let mut declared: Vec<_> = self
            .program
            .types
            .keys()
            .map(|(symbol, is_built_in)| (*is_built_in, self.program.names[*symbol].as_str()))
            .collect();
        declared.sort_unstable();
        bare(
            PLAIN_TYPES
                .into_iter()
                .chain(declared.into_iter().map(|(_, name)| name)),
        )
    }
}
