//! Files that are not there, and ways of loading code that work in Trowel but not in njin.

use super::{Fix, Linter, closest};
use crate::script::check::analysis::chunk::Meaning;
use crate::script::check::analysis::program::LIBRARY;
use crate::script::check::analysis::syntax::Node;
use crate::script::check::analysis::{asset_extensions, on_deep_stack, reading};
use crate::stage::files::module_paths;
use crate::stage::{find_syntax_error, standard_names};
use crate::tr;

fn uses_globals(code: &str) -> bool {
    let read = || reading::read_sound(code.into());
    find_syntax_error(code).is_none()
        && on_deep_stack(read).is_some_and(|chunk| {
            let mut mentions = chunk.mentions.iter();
            mentions.any(|mention| mention.meaning == Meaning::Global)
        })
}

/// The fix that gives a string literal other contents, in the same quotes.
fn respelt(literal: Node, contents: &str) -> Option<Fix> {
    let quote = literal
        .text()
        .chars()
        .next()
        .filter(|first| ['"', '\''].contains(first))?;
    (!contents.contains([quote, '\\', '\n']))
        .then(|| Fix::Spell(format!("{quote}{contents}{quote}")))
}

impl Linter<'_> {
    pub(super) fn loading(&mut self, call: Node) -> Option<()> {
        let arguments = Vec::from_iter(call.arguments());
        let first = *arguments.first()?;
        let callee = call.parts().next()?;
        match self.global_of(callee) {
            Some("require") => self.module(first),
            Some("load") => self.load(callee, &arguments),
            Some(_) | None if arguments.iter().any(|argument| argument.is_string()) => {
                self.asset(callee, &arguments)
            }
            Some(_) | None => None,
        }
    }

    fn module(&mut self, argument: Node) -> Option<()> {
        let (program, survey) = (&self.analysis.program, &self.analysis.survey);
        let name = argument.string().filter(|name| !name.is_empty())?;
        let bytes = argument.bytes();
        let is_registered = ["preload", "loaded", "searchers"]
            .iter()
            .flat_map(|table| self.sites_named(table))
            .any(|site| {
                let dotted = program
                    .mention(*site)
                    .dotted
                    .map(|dotted| &program.chunk(site.file).names[dotted]);
                site.file != LIBRARY && dotted.is_some_and(|dotted| dotted.starts_with("package."))
            });
        let is_standard = name != "njin"
            && standard_names()
                .get(&name)
                .is_some_and(|members| !members.is_empty());
        if program.module(&name).is_some() || is_standard || is_registered {
            return None;
        }
        if name == "trowel" {
            self.add("lua-trowel-module", bytes, tr!("lua-trowel-module"), None);
            return None;
        }
        self.inquiries.get_mut().has_sought_file = true;
        let paths = module_paths(&name);
        if let Some((tried, real)) = paths
            .iter()
            .find_map(|path| Some((path, survey.other_spelling(path)?)))
        {
            // The name stands at the same place in both paths.
            let start = tried.rfind(&name.replace('.', "/"))?;
            let fix = real
                .get(start..start + name.len())
                .and_then(|stem| respelt(argument, &stem.replace('/', ".")));
            self.add(
                "lua-wrong-case",
                bytes,
                tr!("lua-wrong-case", path = real),
                fix,
            );
        } else if self.files.root.is_some() && self.files.module(&name).is_err() {
            let modules = self.analysis.modules();
            let spelling = closest(&name, modules.iter().map(|module| module.word.as_str()));
            let message = tr!("lua-missing-module", name = &name, paths = paths.join(", "));
            self.add(
                "lua-missing-module",
                bytes,
                message,
                spelling.and_then(|name| respelt(argument, &name)),
            );
        }
        Some(())
    }

    fn asset(&mut self, callee: Node, arguments: &[Node]) -> Option<()> {
        let (program, survey) = (&self.analysis.program, &self.analysis.survey);
        let site = self.site_of(callee)?;
        let values = match program.mention(site).meaning {
            Meaning::Local(variable) => program
                .values_of(site.file, self.analysis.chunk().variables[variable].slot)
                .to_vec(),
            _ => program.member(
                &program.lineage(program.owners(site)),
                self.analysis.chunk().name_of(program.mention(site)),
            ),
        };
        let (_, function) = program
            .first_function(&values)
            .filter(|(file, _)| *file == LIBRARY)?;
        asset_extensions(&function.name)?;
        let argument = *arguments.get(
            function
                .parameters
                .iter()
                .position(|parameter| parameter.name == "path")?,
        )?;
        // An empty string is what the editor's own closing quote leaves while a path is chosen.
        let path = argument
            .string()
            .filter(|path| !path.is_empty() && self.files.root.is_some())?;
        let bytes = argument.bytes();
        self.inquiries.get_mut().has_sought_file = true;
        // In an exported game, the path of a source leads to what was built from it.
        let may_be_built = function.name.starts_with("trowel.") && {
            let stem = std::path::Path::new(&path).with_extension("");
            survey
                .paths()
                .any(|other| std::path::Path::new(other).with_extension("") == stem)
        };
        if let Some(real) = survey.other_spelling(&self.files.path_from_root(&path)) {
            self.add(
                "lua-wrong-case",
                bytes,
                tr!("lua-wrong-case", path = real),
                respelt(argument, real),
            );
        } else if !self.files.exists(&path) && !may_be_built {
            let file_name = path.rsplit('/').next();
            let moved = survey
                .paths()
                .find(|other| other.rsplit('/').next() == file_name)
                .map(str::to_owned);
            let fix = moved
                .or_else(|| closest(&path, survey.paths()))
                .and_then(|path| respelt(argument, &path));
            self.add(
                "lua-missing-file",
                bytes,
                tr!("script-missing-file", path = &path),
                fix,
            );
        }
        Some(())
    }

    fn load(&mut self, callee: Node, arguments: &[Node]) -> Option<()> {
        let missing = ["", ", nil, \"t\", _G", ", \"t\", _G", ", _G"].get(arguments.len())?;
        if arguments[0].string().is_none_or(|code| uses_globals(&code)) {
            let has_brackets = callee.parent()?.text().ends_with(')');
            let end = arguments.last()?.bytes().end;
            let fix = has_brackets.then_some(Fix::PassGlobals(end, missing));
            self.add(
                "lua-load-without-globals",
                callee.bytes(),
                tr!("lua-load-without-globals"),
                fix,
            );
        }
        Some(())
    }
}
