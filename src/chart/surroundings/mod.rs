//! What lies around a chart, in its folder or its package, as Phira resolves it.
//!
//! A chart's `meta` and `phira` always hold what plays: the song that the info file names, say,
//! rather than a stale one in `META`. So the preview, the checker and the exports need not know
//! where a value came from. This module remembers that, so that saving writes each value back to
//! where it belongs and changes nothing else.

mod companions;
mod finding;
mod syncing;

use std::path::Path;
use std::sync::Arc;

use serde_json::{Map, Value};

pub(super) use self::companions::{companions, files_of};
pub use self::finding::PICTURE_EXTENSIONS;
pub(super) use self::syncing::{Placement, update_info};
use super::assets::Assets;
use super::model::{Chart, Field, Found, Meta, PhiraSettings, Surroundings};
use crate::document::disk::file_name;

impl Chart {
    /// How far into the song the chart's time 0 lies: `META`'s offset and the info file's together.
    pub fn offset_seconds(&self) -> f64 {
        self.meta.offset_ms / 1000.0 + self.phira.offset_seconds
    }

    /// `META` as the file has it, or will once it is saved.
    pub fn stated_meta(&self) -> Meta {
        let Surroundings {
            replaced,
            edited_fields,
            ..
        } = &self.surroundings;
        let mut meta = self.meta.clone();
        // A `META` that is written for the first time would override the info file's credits with
        // blanks.
        if self.has_meta_object || !self.is_spelt_for_phira {
            for (field, stated) in replaced
                .iter()
                .filter(|(field, _)| !edited_fields.contains_key(field))
            {
                meta.set_text(*field, stated.clone());
            }
        }
        meta
    }

    /// The reverse of [`Self::stated_meta`].
    pub(super) fn with_stand_ins(&self, mut meta: Meta) -> Meta {
        for (field, stand_in) in &self.surroundings.found.stand_ins {
            if self
                .surroundings
                .replaced
                .get(field)
                .is_some_and(|stated| stated == meta.text(*field))
            {
                meta.set_text(*field, stand_in.clone());
            }
        }
        meta
    }

    /// From now on `META` says what plays, as it must once the chart leaves its surroundings.
    pub(super) fn state_what_plays(&mut self) {
        self.surroundings.replaced.clear();
    }

    /// What lies around a loose chart that is at `path`. Blocks.
    pub(crate) fn look_around(&self, path: Option<&Path>) -> Found {
        let name = match self.package {
            Some(_) => self.surroundings.name.clone(),
            None => path
                .or(self.surroundings.source.as_deref())
                .map(file_name)
                .unwrap_or_default(),
        };
        Found::around(self, &Assets::of(self, path), name)
    }

    /// The chart with its folder as that is now. Blocks.
    pub fn located(&self, path: Option<&Path>) -> Self {
        let mut chart = self.clone();
        if chart.package.is_none() {
            chart.take_in(self.look_around(path).into());
        }
        chart
    }

    /// Follows the surroundings in everything that the user has not changed. Returns whether that
    /// made a difference.
    pub(crate) fn take_in(&mut self, found: Arc<Found>) -> bool {
        let before = (
            self.meta.clone(),
            self.phira.clone(),
            self.surroundings.found.clone(),
        );
        self.forget_edits_held_by(&found);
        let stated = self.stated_meta();
        let surroundings = &mut self.surroundings;
        for field in Field::ALL
            .into_iter()
            .filter(|field| !surroundings.edited_fields.contains_key(field))
        {
            let stand_in = found.stand_ins.get(&field);
            self.meta.set_text(
                field,
                stand_in
                    .map_or(stated.text(field), String::as_str)
                    .to_owned(),
            );
            match stand_in {
                Some(_) => surroundings
                    .replaced
                    .insert(field, stated.text(field).to_owned()),
                None => surroundings.replaced.remove(&field),
            };
        }
        if self.import.is_some() {
            // The older formats have no `META` of their own to keep.
            self.state_what_plays();
        }
        self.phira = if self.surroundings.edited_settings.is_empty() {
            found.settings.clone()
        } else {
            let mut settings = found.settings.values();
            settings.extend(self.edited_settings());
            serde_json::from_value(settings.into()).unwrap_or_else(|_| found.settings.clone())
        };
        self.surroundings.name.clone_from(&found.chart_name);
        self.surroundings.found = found;
        self.take_in_extra_files();
        before
            != (
                self.meta.clone(),
                self.phira.clone(),
                self.surroundings.found.clone(),
            )
    }

    /// Once a folder's info file holds an edit, a later change to that file is somebody else's and
    /// is followed.
    fn forget_edits_held_by(&mut self, found: &Found) {
        if self.package.is_some() {
            return;
        }
        let Surroundings {
            replaced,
            edited_fields,
            edited_settings,
            ..
        } = &mut self.surroundings;
        let is_held =
            |field: &Field, _: &mut String| found.info.text(*field) == Some(self.meta.text(*field));
        for (field, _) in edited_fields.extract_if(.., is_held) {
            replaced.remove(&field);
        }
        if !edited_settings.is_empty() {
            let differing = self.phira.changes_from(&found.settings);
            edited_settings.retain(|key, _| differing.contains_key(key));
        }
    }

    /// Whether nothing names the song or the background that plays.
    pub(crate) fn is_guessed(&self, field: Field) -> bool {
        let found = &self.surroundings.found;
        // An import's `META` holds whatever was found for it.
        found.guessed.contains_key(&field)
            || self.import.is_some() && found.info.text(field) != Some(self.meta.text(field))
    }

    /// Whether the info files will follow this field on saving.
    pub(super) fn is_edited(&self, field: Field) -> bool {
        self.surroundings.edited_fields.contains_key(&field)
    }

    /// The present values of the settings that the user has changed.
    fn edited_settings(&self) -> Map<String, Value> {
        let mut values = self.phira.values();
        values.retain(|key, _| self.surroundings.edited_settings.contains_key(key));
        values
    }

    /// Returns the one that it replaces.
    pub(super) fn set_meta(&mut self, meta: Meta) -> Meta {
        let old = std::mem::replace(&mut self.meta, meta);
        for field in Field::ALL
            .into_iter()
            .filter(|field| old.text(*field) != self.meta.text(*field))
        {
            let first = self
                .surroundings
                .edited_fields
                .entry(field)
                .or_insert_with(|| old.text(field).to_owned());
            // A package is always written from its bytes as opened. A folder may hold a save of the
            // edit by now.
            if self.package.is_some() && first == self.meta.text(field) {
                self.surroundings.edited_fields.remove(&field);
            }
        }
        old
    }

    /// Returns those that it replaces.
    pub(super) fn set_phira_settings(&mut self, settings: PhiraSettings) -> PhiraSettings {
        let old = std::mem::replace(&mut self.phira, settings);
        let new_values = self.phira.values();
        for (key, old_value) in old.changes_from(&self.phira) {
            let first = self
                .surroundings
                .edited_settings
                .entry(&key)
                .or_insert(old_value);
            if self.package.is_some() && *first == new_values[&key] {
                self.surroundings.edited_settings.remove(&key);
            }
        }
        old
    }

    /// The charts of one package share their settings, which go along when another chart is opened.
    pub(super) fn take_settings_from(&mut self, other: &mut Self) {
        self.phira = other.phira.clone();
        self.surroundings.edited_settings = std::mem::take(&mut other.surroundings.edited_settings);
    }
}
