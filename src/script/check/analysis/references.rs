//! Where a name is defined, everywhere that it is used, and whether it can be renamed.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::Analysis;
use super::chunk::{Meaning, VariableKind};
use super::help::{is_name, is_word_part};
use super::program::{GLOBAL_TABLE, LIBRARY, MOST_VALUES, Program, Site, TableId};
use crate::document::spot::Spot;
use crate::stage::{self, CALLBACK_NAMES, SourceLine};
use crate::tr;

/// Where a name is defined.
pub enum Definition {
    Here(Range<usize>),
    /// With the path of its script in the asset root.
    Elsewhere(String, Spot),
    /// A host function of the scene.
    Hosted(SourceLine),
}

/// Where one name stands in one script.
pub struct Occurrences {
    /// In the asset root.
    pub path: String,
    /// The text that `bytes` are of.
    pub code: Arc<str>,
    /// In order.
    pub bytes: Vec<Range<usize>>,
}

/// What a new name changes.
pub struct Renaming {
    pub files: Vec<Occurrences>,
    /// What is left as it is though it may mean the same: each a path in the asset root, and why.
    pub doubts: Vec<(String, String)>,
}

/// The mentions that mean one thing.
struct Group {
    sites: BTreeSet<Site>,
    /// Those of the same name whose owners are unknown, where there are several that they may mean.
    doubtful: Vec<Site>,
    /// The tables that have it, with all that they inherit from.
    tables: Vec<TableId>,
}

/// Sorts the mentions of one member's name into those that mean the same.
struct Linker<'a> {
    program: &'a Program,
    /// The tables through which each mention is linked to others: its owners, and those of their
    /// ancestors that own a mention too.
    links: BTreeMap<Site, Vec<TableId>>,
    by_table: HashMap<TableId, Vec<Site>>,
    /// Those whose owners are unknown.
    unknown: Vec<Site>,
    /// Those that are reached from a global which no script defines, such as `game.score`.
    hosted: Vec<Site>,
}

fn dotted_name(program: &Program, site: Site) -> Option<&str> {
    Some(&program.chunk(site.file).names[program.mention(site).dotted?])
}

impl<'a> Linker<'a> {
    fn new(program: &'a Program, name: &str) -> Self {
        let tables_of = |site: Site| {
            program
                .owners(site)
                .iter()
                .filter_map(|value| program.table_behind(*value))
        };
        let sites = program
            .sites_named(name)
            .iter()
            .copied()
            .filter(|site| program.mention(*site).owner().is_some());
        let (known, unknown): (Vec<Site>, Vec<Site>) =
            sites.partition(|site| tables_of(*site).next().is_some());
        let (hosted, unknown) = unknown.into_iter().partition(|site| {
            let global = dotted_name(program, *site).and_then(|dotted| dotted.split('.').next());
            global.is_some_and(|global| program.definition(&[GLOBAL_TABLE], global).is_none())
        });
        let owning: HashSet<TableId> = known.iter().flat_map(|site| tables_of(*site)).collect();
        let mut linker = Self {
            program,
            links: BTreeMap::new(),
            by_table: HashMap::default(),
            unknown,
            hosted,
        };
        for site in known {
            let mut tables = program.lineage(program.owners(site));
            tables.retain(|table| owning.contains(table));
            for table in &tables {
                linker.by_table.entry(*table).or_default().push(site);
            }
            linker.links.insert(site, tables);
        }
        linker
    }

    fn linked_to(&self, starts: impl IntoIterator<Item = Site>) -> BTreeSet<Site> {
        let mut waiting = Vec::from_iter(starts);
        let mut found: BTreeSet<Site> = waiting.iter().copied().collect();
        let mut seen = HashSet::default();
        while let Some(site) = waiting.pop() {
            for table in self.links[&site]
                .iter()
                .filter(|table| seen.insert(**table))
            {
                waiting.extend(
                    self.by_table[table]
                        .iter()
                        .filter(|site| found.insert(**site)),
                );
            }
        }
        found
    }

    fn is_global(&self, site: &Site) -> bool {
        self.links
            .get(site)
            .is_some_and(|tables| tables.contains(&GLOBAL_TABLE))
    }

    fn group_of(&self, start: Site) -> (BTreeSet<Site>, Vec<Site>) {
        if self.is_global(&start) {
            return (self.linked_to([start]), Vec::new());
        }
        if self.hosted.contains(&start) {
            let is_same =
                |site: &Site| dotted_name(self.program, *site) == dotted_name(self.program, start);
            return (
                self.hosted.iter().copied().filter(is_same).collect(),
                Vec::new(),
            );
        }
        let members = || {
            self.links
                .keys()
                .copied()
                .filter(|site| !self.is_global(site))
        };
        let is_known = self.links.contains_key(&start);
        let mut sites = self.linked_to(is_known.then_some(start).or_else(|| members().next()));
        // A mention with too many owners to list may be of any table that the game makes.
        let built_in = self.linked_to(members().filter(|site| site.file == LIBRARY));
        if !sites.is_subset(&built_in)
            && members().any(|site| self.program.owners(site).len() == MOST_VALUES)
        {
            sites.extend(members().filter(|site| !built_in.contains(site)));
        }
        if members().all(|site| sites.contains(&site)) {
            sites.extend(&self.unknown);
            (sites, Vec::new())
        } else if is_known {
            (sites, self.unknown.clone())
        } else {
            (
                BTreeSet::from([start]),
                members().chain(self.unknown.iter().copied()).collect(),
            )
        }
    }
}

impl Analysis {
    fn site_at(&self, byte: usize) -> Option<Site> {
        let mention = self.chunk().mention_at(byte)?;
        let name = self.chunk().name_of(&self.chunk().mentions[mention]);
        (!name.is_empty()).then_some(Site {
            file: self.file,
            mention,
        })
    }

    /// The bytes of the name that touches this byte.
    pub fn name_at(&self, byte: usize) -> Option<Range<usize>> {
        Some(self.program.mention(self.site_at(byte)?).bytes.clone())
    }

    /// Where the name that touches this byte is defined. `None` for those of njin and of Lua, and
    /// at a field's own definition, which may stand for something in a dialogue or a chart.
    pub fn definition_at(&self, byte: usize) -> Option<Definition> {
        let (program, chunk) = (&*self.program, self.chunk());
        let elsewhere = |file: usize, bytes| {
            let spot = Spot {
                text: program.chunk(file).code.clone(),
                bytes,
            };
            Some(Definition::Elsewhere(
                program.files[file].path.clone(),
                spot,
            ))
        };
        if let Some((_, module)) = chunk
            .requires
            .iter()
            .find(|(bytes, _)| (bytes.start..=bytes.end).contains(&byte))
        {
            return elsewhere(program.module(&chunk.names[*module])?, 0..0);
        }
        let site = self.site_at(byte)?;
        let mention = program.mention(site);
        let name = chunk.name_of(mention);
        if let Some(dotted) = mention.dotted.map(|dotted| &chunk.names[dotted])
            && mention.owner().is_some()
            && self.scene.host_functions.contains_key(dotted)
        {
            let path = format!("{}{dotted}", stage::HOST_PATH_PREFIX);
            return Some(Definition::Hosted(SourceLine { path, line: 1 }));
        }
        let found = match mention.meaning {
            Meaning::Local(variable) => {
                return Some(Definition::Here(chunk.variables[variable].bytes.clone()));
            }
            Meaning::Type => program.type_definition(name)?,
            Meaning::Global | Meaning::Member(_) => {
                let in_group = || {
                    self.group_of(site)
                        .sites
                        .into_iter()
                        .find(|site| program.mention(*site).is_written)
                };
                program
                    .definition(&program.lineage(program.owners(site)), name)
                    .or_else(in_group)?
            }
        };
        let bytes = program.mention(found).bytes.clone();
        match found.file {
            LIBRARY => None,
            _ if found == site => None,
            file if file == self.file => Some(Definition::Here(bytes)),
            file => elsewhere(file, bytes),
        }
    }

    fn group_of(&self, site: Site) -> Group {
        let (program, chunk) = (&*self.program, self.chunk());
        let mention = program.mention(site);
        let name = chunk.name_of(mention);
        let (sites, doubtful) = match mention.meaning {
            Meaning::Local(_) => {
                let same = (0..chunk.mentions.len())
                    .filter(|index| chunk.mentions[*index].meaning == mention.meaning);
                (
                    same.map(|mention| Site {
                        file: self.file,
                        mention,
                    })
                    .collect(),
                    Vec::new(),
                )
            }
            Meaning::Type => {
                let is_built_in = program
                    .type_definition(name)
                    .is_some_and(|site| site.file == LIBRARY);
                let is_same = |site: &Site| {
                    program.mention(*site).meaning == Meaning::Type
                        && (is_built_in || site.file != LIBRARY)
                };
                (
                    program
                        .sites_named(name)
                        .iter()
                        .copied()
                        .filter(is_same)
                        .collect(),
                    Vec::new(),
                )
            }
            Meaning::Global | Meaning::Member(_) => Linker::new(program, name).group_of(site),
        };
        let tables: BTreeSet<TableId> = sites
            .iter()
            .flat_map(|site| program.lineage(program.owners(*site)))
            .collect();
        Group {
            sites,
            doubtful,
            tables: Vec::from_iter(tables),
        }
    }

    /// This file comes first.
    fn occurrences(&self, sites: impl IntoIterator<Item = Site>) -> Vec<Occurrences> {
        let mut by_file: BTreeMap<(bool, usize), Vec<Range<usize>>> = BTreeMap::new();
        for site in sites.into_iter().filter(|site| site.file != LIBRARY) {
            let bytes = self.program.mention(site).bytes.clone();
            by_file
                .entry((site.file != self.file, site.file))
                .or_default()
                .push(bytes);
        }
        let in_file = |((_, file), mut bytes): ((bool, usize), Vec<Range<usize>>)| {
            bytes.sort_by_key(|bytes| bytes.start);
            bytes.dedup();
            let file = &self.program.files[file];
            Occurrences {
                path: file.path.clone(),
                code: file.chunk.code.clone(),
                bytes,
            }
        };
        by_file.into_iter().map(in_file).collect()
    }

    /// Everywhere that the name which touches this byte is, or may be, meant.
    pub fn references_at(&self, byte: usize) -> Vec<Occurrences> {
        let group = self.site_at(byte).map(|site| self.group_of(site));
        self.occurrences(
            group
                .into_iter()
                .flat_map(|group| group.sites.into_iter().chain(group.doubtful)),
        )
    }

    /// Why the name that touches this byte can have no other.
    pub fn why_name_is_fixed(&self, byte: usize) -> Option<String> {
        match self.site_at(byte) {
            Some(site) => self.why_fixed(site, &self.group_of(site)),
            None => Some(tr!("lua-no-name")),
        }
    }

    fn why_fixed(&self, site: Site, group: &Group) -> Option<String> {
        let (program, chunk) = (&*self.program, self.chunk());
        let mention = program.mention(site);
        let name = chunk.name_of(mention);
        let dotted = mention
            .dotted
            .map(|dotted| format!("{}.", chunk.names[dotted]));
        let is_hosted = || {
            dotted.is_some_and(|dotted| {
                self.host_names()
                    .any(|hosted| format!("{hosted}.").starts_with(&dotted))
            })
        };
        let is_engines = CALLBACK_NAMES.contains(&name)
            || name.starts_with("__")
            || ["entity", "save_id"].contains(&name);
        let reason = match mention.meaning {
            Meaning::Local(variable)
                if chunk.variables[variable].kind == VariableKind::Implicit =>
            {
                "lua-rename-built-in"
            }
            Meaning::Local(_) => return None,
            Meaning::Member(_) if is_engines => "lua-rename-built-in",
            _ if group.sites.iter().any(|site| site.file == LIBRARY) => "lua-rename-built-in",
            _ if is_hosted() || self.scene_fields(&group.tables).any(|field| field == name) => {
                "lua-rename-hosted"
            }
            _ if group.doubtful.contains(&site) => "lua-rename-unknown-owner",
            _ if !group
                .sites
                .iter()
                .any(|site| program.mention(*site).is_written) =>
            {
                "lua-rename-undefined"
            }
            _ => return None,
        };
        Some(tr!(reason, name = name))
    }

    /// What it takes to give another name to the one that touches this byte, or why that cannot be.
    pub fn rename(&self, byte: usize, new_name: &str) -> Result<Renaming, String> {
        let program = &*self.program;
        let site = self.site_at(byte).ok_or_else(|| tr!("lua-no-name"))?;
        let group = self.group_of(site);
        if let Some(reason) = self.why_fixed(site, &group) {
            return Err(reason);
        }
        if !is_name(new_name) {
            return Err(tr!("lua-rename-invalid", name = new_name));
        }
        if self.is_taken(site, &group, new_name) {
            return Err(tr!("lua-rename-taken", name = new_name));
        }
        let mention = program.mention(site);
        let name = self.chunk().name_of(mention);
        let is_local = matches!(mention.meaning, Meaning::Local(_));
        let mut in_reach = program
            .files
            .iter()
            .enumerate()
            .filter(|(file, _)| !is_local || *file == self.file);
        if let Some((_, broken)) = in_reach.find(|(_, file)| file.chunk.lost_words.contains(name)) {
            return Err(tr!("lua-rename-broken", name = name, file = &broken.path));
        }
        let doubt = |site: &Site| {
            let line = program
                .chunk(site.file)
                .line_of(program.mention(*site).bytes.start);
            (
                program.files[site.file].path.clone(),
                tr!("lua-rename-doubt", name = name, line = line),
            )
        };
        let mut doubts: Vec<_> = group.doubtful.iter().map(doubt).collect();
        doubts.dedup();
        for (function, lines) in self.scene.host_functions.iter().filter(|_| !is_local) {
            if lines
                .iter()
                .flat_map(|line| line.split(|sign| !is_word_part(sign)))
                .any(|word| word == name)
            {
                doubts.push((
                    String::new(),
                    tr!("lua-rename-doubt-host", name = name, function = function),
                ));
            }
        }
        let level = &self.scene.level;
        if self.attachments_of(&group.tables).next().is_some() && self.survey.quotes(level, name) {
            doubts.push((level.clone(), tr!("lua-rename-doubt-level", name = name)));
        }
        if !is_local && !self.survey.is_whole() {
            doubts.push((String::new(), tr!("lua-rename-doubt-unread")));
        }
        Ok(Renaming {
            files: self.occurrences(group.sites),
            doubts,
        })
    }

    /// Whether, with the new name, some mention would mean something else than it does now.
    fn is_taken(&self, site: Site, group: &Group, new_name: &str) -> bool {
        let (program, chunk) = (&*self.program, self.chunk());
        let local_at = |site: &Site| {
            program
                .chunk(site.file)
                .variable_named(new_name, program.mention(*site).bytes.start)
        };
        match program.mention(site).meaning {
            Meaning::Local(renamed) => {
                let is_hidden = |site: &Site| {
                    local_at(site).is_some_and(|(other, _)| other > renamed)
                        && program.mention(*site).bytes != chunk.variables[renamed].bytes
                };
                let hides = chunk.mentions.iter().any(|other| {
                    let is_outer = match other.meaning {
                        Meaning::Local(variable) => variable < renamed,
                        meaning => meaning == Meaning::Global,
                    };
                    is_outer
                        && chunk.name_of(other) == new_name
                        && chunk.variables[renamed]
                            .visible
                            .contains(&other.bytes.start)
                });
                hides || group.sites.iter().any(is_hidden)
            }
            Meaning::Type => program.type_definition(new_name).is_some(),
            Meaning::Global | Meaning::Member(_) => {
                let shares_a_table = |other: &Site| {
                    program
                        .lineage(program.owners(*other))
                        .iter()
                        .any(|table| group.tables.binary_search(table).is_ok())
                };
                let is_hidden = |site: &Site| {
                    program.mention(*site).meaning == Meaning::Global && local_at(site).is_some()
                };
                let is_hosted = group.tables.contains(&GLOBAL_TABLE)
                    && self
                        .host_names()
                        .any(|hosted| hosted.split('.').next() == Some(new_name));
                is_hosted
                    || self
                        .scene_fields(&group.tables)
                        .any(|field| field == new_name)
                    || program.sites_named(new_name).iter().any(shares_a_table)
                    || group.sites.iter().any(is_hidden)
            }
        }
    }
}
