//! The effect whose variables the lanes show in place of a line's events.

use crate::chart::model::{Chart, Effect, Lane, Uniform, Value};
use crate::chart::shader::{self, BuiltIn, Declared};
use crate::document::{ObjectId, Source};

/// The variables that an effect's shader takes, or that a video has.
pub(crate) fn uniforms_of(chart: &Chart, effect: &Effect) -> Vec<Declared> {
    if effect.is_video() {
        let declared = |(uniform, default)| Declared {
            uniform,
            default: [default, 0.0, 0.0, 0.0],
        };
        return Effect::video_variables().map(declared).to_vec();
    }
    let text = match effect.shader_file() {
        Some(file) => chart.shader(&file).map(Source::without_bom),
        None => BuiltIn::named(effect.name()).map(|built_in| built_in.text),
    };
    text.map(shader::declared_in).unwrap_or_default()
}

#[derive(Clone)]
pub(crate) struct OpenEffect {
    pub id: ObjectId,
    /// The effect itself is what Delete and Copy act on, rather than events of its.
    pub is_selected: bool,
    /// Its custom shader is open for editing.
    pub shows_code: bool,
    /// The lane that was current before the effect was opened.
    pub(in crate::chart::editing) lane_before: Lane,
    /// The name and the text of the shader that `declared` is of.
    read: Option<(String, Option<Source>)>,
    declared: Vec<Declared>,
    lanes: Vec<Lane>,
}

impl OpenEffect {
    pub(in crate::chart::editing) fn new(id: ObjectId, lane_before: Lane) -> Self {
        Self {
            id,
            is_selected: false,
            shows_code: false,
            lane_before,
            read: None,
            declared: Vec::new(),
            lanes: Vec::new(),
        }
    }

    /// Returns whether the effect is still there.
    pub(in crate::chart::editing) fn follow(&mut self, chart: &Chart) -> bool {
        let Some(effect) = chart.extra.effect(self.id) else {
            return false;
        };
        let text = effect
            .shader_file()
            .and_then(|file| chart.shader(&file).cloned());
        let read = Some((effect.name().to_owned(), text));
        if self.read != read {
            self.read = read;
            self.declared = uniforms_of(chart, effect);
        }
        // What the file sets has a lane even if the shader ignores it, or it could not be removed.
        let set = effect.variables.iter().filter(|variable| variable.is_set());
        let set: Vec<Uniform> = set
            .map(|variable| variable.uniform)
            .take(shader::MOST_UNIFORMS)
            .collect();
        let as_set = |declared: &Declared| {
            let mut set = set.iter().copied();
            set.find(|uniform| uniform.is_namesake_of(declared.uniform))
                .unwrap_or(declared.uniform)
        };
        let mut uniforms: Vec<Uniform> = self.declared.iter().map(as_set).collect();
        let ignored: Vec<Uniform> = set
            .iter()
            .copied()
            .filter(|uniform| !uniforms.contains(uniform))
            .collect();
        uniforms.extend(ignored);
        self.lanes = uniforms.into_iter().map(Lane::of_variable).collect();
        true
    }

    /// From top to bottom.
    pub fn lanes(&self) -> &[Lane] {
        &self.lanes
    }

    /// `None` for a variable that the shader does not take.
    pub fn declared(&self, uniform: Uniform) -> Option<&Declared> {
        self.declared
            .iter()
            .find(|declared| declared.uniform == uniform)
    }

    /// What a variable is while it has no events.
    pub(crate) fn resting_value(&self, effect: &Effect, uniform: Uniform) -> Value {
        let constant = effect
            .variable(uniform)
            .and_then(|variable| variable.constant.clone());
        constant
            .or_else(|| self.declared(uniform).map(Declared::default_value))
            .unwrap_or_else(|| uniform.kind.value([0.0; 4]))
    }
}
