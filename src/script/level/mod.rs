//! A Tiled or LDtk file as a document. Trowel shows and checks it, and changes its text only to
//! follow a renamed file or a replacement.

pub mod export;
pub mod scaffold;

use std::path::{Path, PathBuf};

use super::check;
use crate::document::abilities::{Abilities, DrawError, Drawing, typed, visit_source};
use crate::document::asset_references::Syntax;
use crate::document::text::{Splice, Text};
use crate::document::{Format, Model, Problem, Severity, Signature, Source, disk};
use crate::stage::assets::Assets;
use crate::stage::draw::View;
use crate::stage::files::{Files, asset_root_of, path_within};
use crate::stage::level::{EXTENSIONS, LevelOptions};
use crate::stage::render::Renderer;
use crate::stage::scene::Scene;
use crate::stage::world::StaticScene;

/// Of the picture that `trowel render` makes.
const MOST_PICTURE_SIDE: f32 = 4096.0;

const fn format(id: &'static str) -> Format {
    Format {
        id,
        extension: id,
        // Only the extension tells the engine of an LDtk project, so only that tells Trowel.
        signature: Signature::Text(|_| false),
        open: Format::open_as::<LevelFile>,
        abilities: &ABILITIES,
    }
}

pub static TILED_XML: Format = format("tmx");
pub static TILED_JSON: Format = format("tmj");
pub static LDTK: Format = format("ldtk");
pub(crate) static FORMATS: &[&Format] = &[&TILED_XML, &TILED_JSON, &LDTK];

static ABILITIES: Abilities = Abilities {
    visit_references: |document, visit| {
        visit_source(document, &mut |text| {
            let syntax = Syntax::of_level(text.trim_start().starts_with('<'));
            *text = syntax.in_text(text, visit);
        })
    },
    draw: Some(|document, path, seconds| typed::<LevelFile>(document).model().draw(path, seconds)),
    ..Abilities::plain::<LevelFile>()
};

pub(crate) fn is_level(path: &Path) -> bool {
    disk::path_has_extension(path, EXTENSIONS)
}

#[derive(Clone)]
pub struct LevelFile(Text);

/// Where a level's file is, as its game sees that.
#[derive(Clone)]
pub struct Whereabouts {
    pub root: PathBuf,
    /// In the root.
    pub path: String,
}

impl Whereabouts {
    pub fn of(file: &Path) -> Self {
        let root = asset_root_of(file);
        let path = path_within(&root, &disk::resolve(file)).unwrap_or_default();
        Self { root, path }
    }

    /// A scene that has nothing but this level, or the one of this name in an LDtk project.
    pub fn bare_scene(&self, name: &str) -> Scene {
        Scene {
            level: self.path.clone(),
            level_options: LevelOptions {
                name: name.to_owned(),
                ..LevelOptions::default()
            },
            ..Scene::default()
        }
    }
}

impl LevelFile {
    /// The files of its game, with this text in place of its own.
    pub fn files(&self, whereabouts: &Whereabouts) -> Files {
        let mut files = Files::new(Some(&whereabouts.root));
        files.set_draft(&whereabouts.path, Some(&self.0.write()));
        files
    }

    /// `name` chooses among the levels of an LDtk project.
    pub fn world(&self, whereabouts: &Whereabouts, name: &str) -> StaticScene {
        let assets = Assets::new(self.files(whereabouts), Default::default());
        StaticScene::new(&whereabouts.bare_scene(name), "", assets)
    }

    /// At its own size, unless that is too large for a picture.
    fn draw(&self, path: &Path, seconds: f64) -> Result<Drawing, DrawError> {
        let mut errors = self.check(Some(path));
        errors.retain(|problem| problem.severity == Severity::Error);
        let mut world = self.world(&Whereabouts::of(path), "");
        let Some(bounds) = world.level_bounds() else {
            return Err(DrawError::Content(errors));
        };
        let zoom = (MOST_PICTURE_SIDE / bounds.size().max_element()).min(1.0);
        let size = (bounds.size() * zoom).round().max(glam::Vec2::ONE);
        world.set_time(seconds);
        let drawing = world.draw(
            View {
                centre: bounds.centre(),
                zoom,
            },
            size,
            Default::default(),
            None,
        );
        let mut picture = image::RgbaImage::new(drawing.screen.x, drawing.screen.y);
        Renderer::default()
            .render(drawing, drawing.screen, &mut picture)
            .map_err(DrawError::graphics)?;
        Ok(Drawing {
            gaps: errors,
            ..Drawing::from(picture)
        })
    }
}

impl Model for LevelFile {
    type Edit = Vec<Splice>;

    /// A damaged level opens too, so that its tab can say what is wrong and follow the repair.
    fn parse(source: Source) -> Result<Self, Problem> {
        Ok(Self(Text::new(&source)))
    }

    fn apply(&mut self, edit: Self::Edit) -> Self::Edit {
        self.0.apply(edit)
    }

    fn text_edit(splices: Vec<Splice>) -> Option<Self::Edit> {
        Some(splices)
    }

    fn write(&self) -> Result<String, Problem> {
        Ok(self.0.write())
    }

    fn check(&self, path: Option<&Path>) -> Vec<Problem> {
        let Some(whereabouts) = path.map(Whereabouts::of) else {
            return Vec::new();
        };
        check::level::of_level_file(self.files(&whereabouts), &whereabouts.path)
    }
}
