//! Giving a chart a song, a picture or a sound, and opening another chart of its package.

use super::picked::Picked;
use super::{ChartState, Refusal, effects, line_tree};
use crate::chart::assets::{self, Assets};
use crate::chart::edit::Edit;
use crate::chart::model::Meta;
use crate::document::{AnyDocument, Model};
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileUse {
    Song,
    Background,
    /// For the selected lines.
    Texture,
    /// For the selected notes.
    HitSound,
    /// For a new effect.
    Shader,
    Video,
}

impl ChartState {
    /// `addition` is the edit that puts the file into the chart's package, if it has one.
    pub(crate) fn use_file(
        &mut self,
        purpose: FileUse,
        name: &str,
        addition: Edit,
    ) -> Result<(), Refusal> {
        match purpose {
            FileUse::Shader => {
                return effects::add_shader(self, &format!("/{name}"), Some(addition));
            }
            FileUse::Video => return effects::add_video(self, name, addition),
            FileUse::Song | FileUse::Background | FileUse::Texture | FileUse::HitSound => {}
        }
        let Some(naming) = self.naming_edit(purpose, name.to_owned()) else {
            return Ok(());
        };
        let removal = self.removal_of_replaced(purpose, &naming);
        let edit = Edit::Batch([addition, naming].into_iter().chain(removal).collect());
        self.apply(tr!("chart-step-use-file", name = name), edit);
        Ok(())
    }

    pub(crate) fn open_other_chart(&mut self, name: String) {
        let label = tr!("chart-step-open-chart", name = &name);
        self.apply_as_saved(label, Edit::OpenChart(name));
    }

    /// Takes another program's version of an `extra.json` that was edited here, if those edits were
    /// saved. It must be a step, since earlier steps point into the old text.
    pub(crate) fn follow_edited_extra(&mut self) {
        for change in self.chart().extra_files_changed_outside() {
            if !change.loses_edits {
                let label = tr!("chart-step-reload-file", name = change.name);
                self.apply_as_saved(label, change.edit);
            }
        }
    }

    /// Makes an undo step that changes nothing in the files, so a saved chart stays saved.
    fn apply_as_saved(&mut self, label: String, edit: Edit) {
        let document = self.document_mut();
        let was_saved = !document.is_dirty();
        document.apply(label, edit);
        if was_saved {
            document.mark_saved(Some(document.state()));
        }
        self.catch_up();
    }

    fn naming_edit(&self, purpose: FileUse, name: String) -> Option<Edit> {
        let chart = self.chart();
        let meta = chart.meta.clone();
        Some(match purpose {
            FileUse::Song => Edit::Meta(Box::new(Meta { song: name, ..meta })),
            FileUse::Background => Edit::Meta(Box::new(Meta {
                background: name,
                ..meta
            })),
            FileUse::Texture => line_tree::change_settings(chart, &self.selected_lines(), |line| {
                line.is_gif = name.to_lowercase().ends_with(".gif");
                line.texture.clone_from(&name);
            }),
            FileUse::HitSound => {
                let mut picked = Picked::notes_of(self.objects(), chart);
                for note in picked.notes_mut() {
                    note.hit_sound = Some(name.clone());
                }
                picked.into_edit()
            }
            FileUse::Shader | FileUse::Video => return None,
        })
    }

    /// Without this, a package would carry every song and background that was ever tried.
    fn removal_of_replaced(&self, purpose: FileUse, naming: &Edit) -> Option<Edit> {
        let chart = self.chart();
        let old = match purpose {
            FileUse::Song => &chart.meta.song,
            FileUse::Background => &chart.meta.background,
            FileUse::Texture | FileUse::HitSound | FileUse::Shader | FileUse::Video => return None,
        };
        if chart.package.is_none() || chart.may_share_files() || !Assets::of(chart, None).has(old) {
            return None;
        }
        let mut after = chart.clone();
        Model::apply(&mut after, naming.clone());
        let entry = assets::entry_name(old);
        let is_still_named = assets::named_by(&after)
            .keys()
            .any(|name| assets::entry_name(name) == entry);
        (!is_still_named).then(|| Edit::put_entry(entry, None))
    }
}
