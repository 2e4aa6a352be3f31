//! Names that mean nothing, or not what they seem to: unknown and stray globals, misspelt members,
//! unused locals.

use std::collections::{BTreeMap, HashSet};

use emmylua_parser::{LuaSyntaxKind as Kind, LuaTokenKind};

use super::{Fix, Linter, closest};
use crate::script::check::analysis::WITH_IO;
use crate::script::check::analysis::chunk::{Meaning, VariableKind};
use crate::script::check::analysis::program::{
    GLOBAL_TABLE, LIBRARY, MOST_VALUES, Site, TableId, Value,
};
use crate::script::check::analysis::syntax::Node;
use crate::stage::{CALLBACK_NAMES, standard_names};
use crate::tr;

/// Whether `long` is `short`, or a dotted name that begins with it.
fn is_within(long: &str, short: &str) -> bool {
    long.strip_prefix(short)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

impl Linter<'_> {
    /// Whether the file somewhere allows for this dotted name being nil, as code for several
    /// versions of Lua does.
    fn is_optional(&self, name: &str) -> bool {
        let mut starts = name
            .match_indices('.')
            .map(|(at, _)| &name[..at])
            .chain([name]);
        // A test of `njin` or `math` says nothing of their members.
        starts.any(|start| self.tested.contains(start) && !standard_names().contains_key(start))
    }

    /// Whether it follows an `or` whose left side is always there, and so is never looked at.
    fn is_idle_fallback(&self, node: Node) -> bool {
        let operation = node
            .parent()
            .filter(|parent| parent.sign() == Some(LuaTokenKind::TkOr));
        let left = operation
            .and_then(|operation| operation.parts().next())
            .filter(|left| *left != node);
        left.and_then(|left| self.global_of(left))
            .is_some_and(|name| match name.split_once('.') {
                Some((library, member)) => standard_names()
                    .get(library)
                    .is_some_and(|all| all.iter().any(|known| known == member)),
                None => standard_names().contains_key(name),
            })
    }

    fn is_defined_by_scripts(&self, tables: &[TableId], name: &str) -> bool {
        let program = &self.analysis.program;
        program
            .definitions_of(tables, name)
            .any(|(_, site)| site.file != LIBRARY)
            || program.is_word_lost(name)
    }

    /// Looks at a whole dotted name, where it ends.
    pub(super) fn unknown_global(&mut self, node: Node, site: Site) -> Option<()> {
        let analysis = self.analysis;
        let mention = analysis.program.mention(site);
        let name = self.global_of(node)?;
        let (first, rest) = name.split_once('.').unwrap_or((name, ""));
        let is_allowed_io =
            analysis.allows_io && (WITH_IO.contains(&name) || WITH_IO.contains(&first));
        let is_hosted = analysis
            .host_names()
            .any(|hosted| is_within(hosted, name) || is_within(name, hosted));
        if mention.is_written
            || mention.owner().is_none()
            || is_allowed_io
            || self.is_idle_fallback(node)
        {
            return None;
        }
        if let Some(members) = standard_names().get(first) {
            let is_member = !rest.contains('.') && first != name;
            let library = || analysis.program.lineage(analysis.program.owners(site));
            if !is_member
                || members
                    .binary_search_by(|member| member.as_str().cmp(rest))
                    .is_ok()
                || is_hosted
                || self.is_defined_by_scripts(&library(), rest)
            {
                return None;
            }
            let spelling = closest(rest, members.iter().map(String::as_str));
            let code = if first == "njin" {
                "lua-unknown-function"
            } else {
                "lua-absent"
            };
            if !self.is_optional(name) || first == "njin" && spelling.is_some() {
                self.add(
                    code,
                    mention.bytes.clone(),
                    tr!(code, name = name),
                    spelling.map(Fix::Spell),
                );
            }
            return None;
        }
        let parent = node.parent()?;
        let is_continued = parent.kind() == Kind::IndexExpr && self.global_of(parent).is_some();
        let has_lost_its_method =
            first == "self" && analysis.chunk().lost_words.contains("function");
        if is_continued
            || is_hosted
            || has_lost_its_method
            || first == "_ENV"
            || self.is_defined_by_scripts(&[GLOBAL_TABLE], first)
        {
            return None;
        }
        let spelling = self
            .closest_name(name, mention.bytes.start)
            .filter(|_| node.text() == name);
        if self.is_optional(name) && spelling.is_none() {
            return None;
        }
        let is_function = parent.is_call();
        let stand_in = || Fix::StandIn {
            name: name.to_owned(),
            is_function,
        };
        let fix = spelling.map_or_else(stand_in, Fix::Spell);
        let (code, fix) = if WITH_IO.contains(&first) {
            ("lua-needs-io", None)
        } else if is_function {
            ("lua-unknown-host-function", Some(fix))
        } else {
            ("lua-unknown-global", Some(fix))
        };
        self.add(code, node.bytes(), tr!(code, name = name), fix);
        Some(())
    }

    /// The local, global or dotted name of the scene that this one may be a slip for.
    fn closest_name(&self, name: &str, at: usize) -> Option<String> {
        let (analysis, chunk) = (self.analysis, self.analysis.chunk());
        let locals = chunk
            .variables_at(at)
            .map(|(_, variable)| chunk.names[variable.name].as_str());
        let known = locals
            .chain(analysis.program.global_names())
            .chain(analysis.host_names().map(String::as_str));
        closest(
            name,
            known.filter(|other| *other != name && other.contains('.') == name.contains('.')),
        )
    }

    /// A member that nothing assigns.
    pub(super) fn unknown_member(&mut self, node: Node, site: Site) -> Option<()> {
        let (analysis, program) = (self.analysis, &*self.analysis.program);
        if node.kind() != Kind::IndexExpr {
            return None;
        }
        let mention = program.mention(site);
        let name = analysis.chunk().name_of(mention);
        let owners = program.owners(site);
        let is_the_games = |value: &Value| matches!(value, Value::Table(table) if program.tables[*table].file != LIBRARY);
        if owners.is_empty() || owners.len() == MOST_VALUES || !owners.iter().all(is_the_games) {
            return None;
        }
        let lineage = program.lineage(owners);
        let is_of_module = owners.iter().all(|owner| program.exported.contains(owner));
        if mention.is_written {
            return is_of_module.then(|| self.misspelt_assignment(site, &lineage))?;
        }
        let is_hosted = |dotted| {
            analysis
                .host_names()
                .any(|hosted| is_within(hosted, dotted))
        };
        if program.definitions_of(&lineage, name).next().is_some()
            || program.is_word_lost(name)
            || self.global_of(node).is_some_and(is_hosted)
        {
            return None;
        }
        let owner = node.parts().next()?.text();
        // The host may put anything into a `self`, which may also be passed on under another name.
        let has = |callback: &&str| program.definitions_of(&lineage, callback).next().is_some();
        let is_closed = is_of_module
            && owner != "self"
            && !CALLBACK_NAMES.iter().any(has)
            && lineage.iter().all(|table| !program.tables[*table].is_open);
        let is_called = node.parent().is_some_and(|parent| parent.is_call());
        let assignments = || {
            let sites = self.sites_named(name).iter();
            sites.filter(|other| program.mention(**other).is_written && other.file != LIBRARY)
        };
        let is_assigned = if is_closed {
            // An assignment to something unknown may have been to this.
            assignments().any(|other| {
                program.mention(*other).owner().is_some()
                    && [0, MOST_VALUES].contains(&program.owners(*other).len())
            })
        } else {
            !is_called || assignments().next().is_some()
        };
        if is_assigned {
            return None;
        }
        let spelling = closest(name, program.member_names(&lineage));
        if spelling.is_some() || is_closed && !self.tested_members.contains(name) {
            let message = tr!("lua-unknown-field", owner = owner, name = name);
            self.add(
                "lua-unknown-field",
                mention.bytes.clone(),
                message,
                spelling.map(Fix::Spell),
            );
        }
        Some(())
    }

    /// An assignment to a module that no other line takes up, with nearly the name of a member
    /// that the module itself begins with.
    fn misspelt_assignment(&mut self, site: Site, lineage: &[TableId]) -> Option<()> {
        let (program, chunk) = (&*self.analysis.program, self.analysis.chunk());
        let mention = program.mention(site);
        let name = chunk.name_of(mention);
        let is_in_module = |(table, site): (TableId, Site)| program.tables[table].file == site.file;
        let line = chunk.line_of(mention.bytes.start);
        let is_on_this_line = |other: &Site| {
            other.file == site.file && chunk.line_of(program.mention(*other).bytes.start) == line
        };
        let is_at_home = program
            .definitions_of(lineage, name)
            .any(|found| is_in_module(found) && !program.mention(found.1).is_in_function);
        if is_at_home
            || program.is_word_lost(name)
            || !self.sites_named(name).iter().all(is_on_this_line)
        {
            return None;
        }
        let is_original = |other: &&str| {
            program
                .definitions_of(lineage, other)
                .any(|found| is_in_module(found) && !program.mention(found.1).is_in_function)
        };
        // `slot1` and `slot2` are no slips for each other.
        let stem = |name: &str| {
            name.trim_end_matches(|sign: char| sign.is_ascii_digit())
                .to_owned()
        };
        let spelling = closest(
            name,
            program
                .member_names(lineage)
                .into_iter()
                .filter(is_original),
        )
        .filter(|other| stem(other) != stem(name))?;
        let message = tr!("lua-misspelt-field", name = name, other = &spelling);
        self.add(
            "lua-unknown-field",
            mention.bytes.clone(),
            message,
            Some(Fix::Spell(spelling)),
        );
        Some(())
    }

    pub(super) fn unused_locals(&mut self) {
        let chunk = self.analysis.chunk();
        for variable in chunk
            .variables
            .iter()
            .filter(|variable| variable.kind == VariableKind::Local && !variable.is_read)
        {
            let name = &chunk.names[variable.name];
            if !name.starts_with('_') && !chunk.lost_words.contains(name) {
                self.add(
                    "lua-unused-local",
                    variable.bytes.clone(),
                    tr!("lua-unused-local", name = name),
                    None,
                );
            }
        }
    }

    /// Assignments to a global where `local` seems to have been forgotten. Each name is reported
    /// once, where it is first assigned.
    pub(super) fn stray_global(&mut self, node: Node, site: Site) -> Option<()> {
        let (analysis, program) = (self.analysis, &*self.analysis.program);
        let mention = Some(program.mention(site))
            .filter(|mention| mention.meaning == Meaning::Global && mention.is_written)?;
        let name = analysis.chunk().name_of(mention);
        self.assigned_globals.insert(name).then_some(())?;
        let is_hosted = analysis.host_names().any(|hosted| is_within(hosted, name))
            || analysis
                .scene
                .host_functions
                .values()
                .flatten()
                .any(|line| line.contains(name));
        if is_hosted
            || self.is_optional(name)
            || program.is_word_lost(name)
            || name.starts_with('_')
        {
            return None;
        }
        let all = self.sites_named(name).iter().copied();
        let sites: Vec<Site> = all
            .filter(|other| program.owners(*other).contains(&Value::Table(GLOBAL_TABLE)))
            .collect();
        let mut first_in_each: BTreeMap<usize, Site> = BTreeMap::new();
        for other in &sites {
            first_in_each.entry(other.file).or_insert(*other);
        }
        let is_shared = first_in_each.len() > 1
            && first_in_each
                .values()
                .any(|first| !program.mention(*first).is_written);
        let is_declared = sites
            .iter()
            .map(|other| program.mention(*other))
            .any(|other| {
                other.is_written && (!other.is_in_function || other.meaning != Meaning::Global)
            });
        let values = program.member(&[GLOBAL_TABLE], name);
        let is_own_class = !mention.is_in_function
            && program
                .exports(site.file)
                .iter()
                .any(|class| matches!(class, Value::Table(_)) && values.contains(class));
        if is_shared || is_declared && !is_own_class {
            return None;
        }
        let statement = node.parent()?;
        let in_file = || sites.iter().filter(|other| other.file == site.file);
        let block = statement.parent()?.bytes();
        let can_be_local = statement.parts().count() == 2
            && in_file().next() == Some(&site)
            && in_file().all(|other| block.contains(&program.mention(*other).bytes.start));
        let fix = match self
            .closest_name(name, mention.bytes.start)
            .filter(|_| mention.is_in_function)
        {
            Some(spelling) => Some(Fix::Spell(spelling)),
            None => can_be_local.then(|| Fix::MakeLocal(statement.bytes().start)),
        };
        self.add(
            "lua-stray-global",
            mention.bytes.clone(),
            tr!("lua-stray-global", name = name),
            fix,
        );
        Some(())
    }

    /// A method that looks like a callback, is none, and is never called.
    pub(super) fn unknown_callbacks(&mut self) {
        let (program, chunk) = (&*self.analysis.program, self.analysis.chunk());
        let methods: HashSet<&str> = chunk
            .functions
            .iter()
            .filter_map(|function| Some(function.name.split_once(':')?.1))
            .filter(|name| name.starts_with("on_"))
            .collect();
        for mention in chunk
            .mentions
            .iter()
            .filter(|mention| mention.is_written && mention.owner().is_some())
        {
            let name = chunk.name_of(mention);
            let is_called = || {
                self.sites_named(name)
                    .iter()
                    .any(|site| !program.mention(*site).is_written)
                    || program.is_word_lost(name)
            };
            if name.starts_with("on_")
                && methods.contains(name)
                && !CALLBACK_NAMES.contains(&name)
                && !is_called()
            {
                let fix = closest(name, CALLBACK_NAMES).map(Fix::Spell);
                self.add(
                    "lua-unknown-callback",
                    mention.bytes.clone(),
                    tr!("lua-unknown-callback", name = name),
                    fix,
                );
            }
        }
    }

    /// Notes a name that the code tests for nil.
    pub(super) fn note_test(&mut self, node: Node) {
        if let Some(site) = node.is_tested().then(|| self.site_of(node)).flatten() {
            let (analysis, dotted) = (self.analysis, self.global_of(node));
            self.tested.extend(dotted);
            self.tested_members
                .insert(analysis.chunk().name_of(analysis.program.mention(site)));
        }
    }
}
