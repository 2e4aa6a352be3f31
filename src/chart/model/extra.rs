//! What `extra.json` holds: a chart's shader effects and videos. [`crate::chart::extra`] reads and
//! writes it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::{
    Beat, Chart, Event, EventList, Lane, Link, Property, Tempo, Uniform, UniformKind, Value,
};
use crate::document::disk::Fingerprint;
use crate::document::json::{Origin, Tracked};
use crate::document::list_edit::Identified;
use crate::document::{ObjectId, Source};

pub const EXTRA_FILE: &str = "extra.json";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Extra {
    /// The text that the origins point into. `None` if the chart came without the file.
    pub(in crate::chart) source: Option<Arc<String>>,
    /// Why the source could not be read. There are then no effects, and the file is left alone.
    pub(in crate::chart) fault: Option<String>,
    /// See [`Chart::extra_tempos`].
    pub(in crate::chart) tempos: Vec<Tempo>,
    /// Shaders apply in this order, and videos are drawn in it.
    pub effects: Vec<Arc<Effect>>,
}

impl Extra {
    pub(crate) fn index_of(&self, id: ObjectId) -> Option<usize> {
        self.effects.iter().position(|effect| effect.id() == id)
    }

    pub fn effect(&self, id: ObjectId) -> Option<&Effect> {
        self.index_of(id).map(|index| &*self.effects[index])
    }
}

/// One entry of `effects` or of `videos`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub origin: Origin,
    pub start: Beat,
    pub kind: EffectKind,
    /// No two have the same name. A variable that is taken away stays here with no value, which is
    /// how the writer knows to remove its key.
    pub variables: Vec<Variable>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum EffectKind {
    Shader {
        /// The name of a built-in effect, or `/` and a file's name.
        name: String,
        /// The first beat without it.
        end: Beat,
        /// It covers the whole screen, with the hit effects and the HUD.
        is_global: bool,
    },
    Video {
        path: String,
        scale: VideoScale,
        /// The line whose position, rotation and colour it takes.
        attachment: Option<Link>,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum VideoScale {
    /// Fills the play area, and loses its own edges.
    #[default]
    CropCenter,
    /// Shows whole, between black bars.
    Inside,
    /// Is stretched to the play area.
    Fit,
}

impl VideoScale {
    pub const ALL: [Self; 3] = [Self::CropCenter, Self::Inside, Self::Fit];

    /// As the file names it.
    pub fn key(self) -> &'static str {
        match self {
            Self::CropCenter => "cropCenter",
            Self::Inside => "inside",
            Self::Fit => "fit",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variable {
    pub uniform: Uniform,
    /// What it is while it has no events. `None` leaves it to the shader's default.
    pub constant: Option<Value>,
    pub list: Tracked<EventList>,
}

impl Variable {
    pub(crate) fn unset(uniform: Uniform) -> Self {
        Self {
            uniform,
            constant: None,
            list: Tracked::new(EventList {
                property: Property::Variable(uniform),
                events: Vec::new(),
            }),
        }
    }

    pub fn is_set(&self) -> bool {
        self.constant.is_some() || !self.list.events.is_empty()
    }

    pub fn lane(&self) -> Lane {
        Lane::of_variable(self.uniform)
    }
}

impl Effect {
    pub fn new(start: Beat, kind: EffectKind) -> Self {
        Self {
            origin: Origin::fresh(),
            start,
            kind,
            variables: Vec::new(),
        }
    }

    /// A video's two variables, `alpha` and `dim`, each with its default.
    pub fn video_variables() -> [(Uniform, f64); 2] {
        [("alpha", 1.0), ("dim", 0.0)]
            .map(|(name, default)| (Uniform::new(name, UniformKind::Number), default))
    }

    pub fn id(&self) -> ObjectId {
        self.origin.id
    }

    pub fn is_video(&self) -> bool {
        matches!(self.kind, EffectKind::Video { .. })
    }

    /// A video has none: it plays to its own end.
    pub fn end(&self) -> Option<Beat> {
        match self.kind {
            EffectKind::Shader { end, .. } => Some(end),
            EffectKind::Video { .. } => None,
        }
    }

    /// Of its shader or its video, as the file has it.
    pub fn name(&self) -> &str {
        match &self.kind {
            EffectKind::Shader { name, .. } | EffectKind::Video { path: name, .. } => name,
        }
    }

    /// Its custom shader or its video, by the name that it has in a package.
    pub fn file(&self) -> Option<String> {
        let name = self.name().replace('\\', "/");
        (self.is_video() || name.starts_with('/')).then(|| {
            name.trim_start_matches('/')
                .trim_start_matches("./")
                .to_owned()
        })
    }

    pub(crate) fn shader_file(&self) -> Option<String> {
        self.file().filter(|_| !self.is_video())
    }

    pub fn variable(&self, uniform: Uniform) -> Option<&Variable> {
        self.variables
            .iter()
            .find(|variable| variable.uniform == uniform)
    }

    /// Adds the variable if it is missing, in place of any of that name and another kind.
    pub fn variable_mut(&mut self, uniform: Uniform) -> &mut Variable {
        let is_namesake = |variable: &Variable| variable.uniform.is_namesake_of(uniform);
        let Some(index) = self.variables.iter().position(is_namesake) else {
            return self.variables.push_mut(Variable::unset(uniform));
        };
        let variable = &mut self.variables[index];
        if variable.uniform != uniform {
            *variable = Variable::unset(uniform);
        }
        variable
    }

    pub fn events(&self, lane: Lane) -> &[Event] {
        let variable = lane.uniform().and_then(|uniform| self.variable(uniform));
        variable.map_or(&[], |variable| &variable.list.events)
    }
}

impl Identified for Arc<Effect> {
    fn id(&self) -> ObjectId {
        self.origin.id
    }
}

/// How `extra.json` and the shaders stand to the files in the chart's folder or package.
#[derive(Clone, Debug, Default)]
pub(in crate::chart) struct ExtraFiles {
    /// The shaders that were made or edited here, by file name.
    pub shaders: BTreeMap<String, Source>,
    /// Each file as it was when the chart last took it in, or found its own text there.
    pub seen: BTreeMap<String, Source>,
    /// What the latest save gave each file. Clones share it, as a save works on a clone.
    pub written: Arc<Mutex<BTreeMap<String, Fingerprint>>>,
    /// Undo steps may point into the source, which can then be replaced only by another step.
    pub is_edited: bool,
    /// A step that is in effect holds the whole [`Extra`], so that a journal can do without the
    /// file.
    pub is_grounded: bool,
}

impl ExtraFiles {
    pub(crate) fn note_seen(&mut self, name: &str, text: Option<&Source>) {
        match text {
            Some(text) => self.seen.insert(name.to_owned(), text.clone()),
            None => self.seen.remove(name),
        };
    }
}

impl Chart {
    /// These alone time the effects. A file that Trowel makes has the chart's.
    pub(crate) fn extra_tempos(&self) -> &[Tempo] {
        if self.extra.tempos.is_empty() {
            &self.tempos
        } else {
            &self.extra.tempos
        }
    }

    /// The events in a lane of a line or of an effect.
    pub fn events(&self, owner: ObjectId, lane: Lane) -> &[Event] {
        let events = match lane.uniform() {
            Some(_) => self.extra.effect(owner).map(|effect| effect.events(lane)),
            None => self.line(owner).map(|line| line.events(lane)),
        };
        events.unwrap_or_default()
    }

    /// The text of a custom shader, with any edits.
    pub fn shader(&self, file: &str) -> Option<&Source> {
        let found = || self.surroundings.found.extra_file(file);
        self.extra_files.shaders.get(file).or_else(found)
    }
}
