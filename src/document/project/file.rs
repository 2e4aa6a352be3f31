use std::path::Path;

use super::{Project, Settings};
use crate::document::abilities::{Abilities, Base, visit_json_strings};
use crate::document::json::{Change, JsonFile, Node};
use crate::document::stored::ReadError;
use crate::document::{Format, Model, Place, Problem, Signature, Source, disk};
use crate::tr;

/// Its value is the version of the format.
pub const FORMAT_KEY: &str = "trowel_project";
pub const FORMAT_VERSION: u32 = 1;
const VERSION: f64 = FORMAT_VERSION as f64;

pub static FORMAT: Format = Format {
    id: "project",
    extension: "trowel",
    signature: Signature::JsonKeys(&[FORMAT_KEY]),
    open: Format::open_as::<ProjectFile>,
    abilities: &ABILITIES,
};

static ABILITIES: Abilities = Abilities {
    visit_references: |document, visit| {
        let may_name_a_file = |path: &[String]| {
            !["locales", "source_locale"].contains(&&*path[0]) && path != ["export", "charts"]
        };
        visit_json_strings(document, ProjectFile::root, may_name_a_file, &mut |name| {
            visit(Base::OwnFolder, name);
        })
    },
    ..Abilities::plain::<ProjectFile>()
};

#[derive(Clone)]
pub struct ProjectFile {
    file: JsonFile,
    root: Node,
    settings: Settings,
}

impl ProjectFile {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn root(&self) -> &Node {
        &self.root
    }
}

impl Model for ProjectFile {
    type Edit = Vec<Change>;

    fn parse(source: Source) -> Result<Self, Problem> {
        let (file, root) = JsonFile::read::<Node>(source)?;
        let refusal = |message| Err(Problem::error("project-version", Place::WholeFile, message));
        match root.get(FORMAT_KEY) {
            Some(&Node::Number(VERSION)) => Ok(Self {
                settings: root.typed(&file, "project-bad-value")?,
                file,
                root,
            }),
            Some(&Node::Number(newer)) if newer > VERSION => {
                refusal(ReadError::Newer(newer as u32).to_string())
            }
            _ => refusal(tr!("project-no-version", key = FORMAT_KEY)),
        }
    }

    fn apply(&mut self, edit: Self::Edit) -> Self::Edit {
        let mut inverse: Vec<Change> = edit
            .into_iter()
            .filter_map(|change| self.root.apply(change))
            .collect();
        inverse.reverse();
        // The editor writes only values of the right types.
        self.settings = self
            .root
            .typed(&self.file, "project-bad-value")
            .unwrap_or_default();
        inverse
    }

    fn write(&self) -> Result<String, Problem> {
        Ok(self.file.write(&self.root))
    }

    fn check(&self, path: Option<&Path>) -> Vec<Problem> {
        let Some(root) = path
            .map(disk::resolve)
            .and_then(|path| Some(path.parent()?.to_owned()))
        else {
            return Vec::new();
        };
        let (project, settings) = (
            Project {
                root,
                ..Project::default()
            },
            &self.settings,
        );
        let missing = |name: &String| match project.path(name) {
            Ok(path) if path.exists() => None,
            Ok(_) => Some(Problem::error(
                "project-missing-file",
                Place::WholeFile,
                tr!("project-missing-file", path = name),
            )),
            Err(outside) => Some(outside),
        };
        let named = [&settings.start_scene, &settings.asset_root]
            .into_iter()
            .filter_map(missing);
        named
            .chain(project.path(&settings.export.folder).err())
            .collect()
    }
}
