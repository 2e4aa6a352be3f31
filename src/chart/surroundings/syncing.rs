//! Keeps the info files in step with a chart that is being written.

use std::collections::BTreeMap;

use super::finding::default_name;
use crate::chart::assets::{Assets, entry_name};
use crate::chart::info::{FORMAT_KEY, InfoFiles, Target, Update};
use crate::chart::model::{Chart, Field, InfoKind, PhiraSettings};
use crate::document::{Place, Problem};
use crate::tr;

/// Where a chart is being written to.
#[derive(Clone, Copy)]
pub struct Placement<'a> {
    /// The name of the chart's file or entry there.
    pub name: &'a str,
    /// The chart that Phira is to play from there.
    pub played: &'a str,
    /// It is new there, or newly the played one, so the info files get all of its fields and not
    /// only edited ones.
    pub is_introduced: bool,
}

pub(crate) fn update_info(
    files: &mut InfoFiles,
    chart: &Chart,
    assets: &Assets,
    placement: Placement,
) -> Result<(), Problem> {
    let surroundings = &chart.surroundings;
    let is_played = placement.name == placement.played;
    let is_respelt = is_played && chart.is_spelt_for_phira;
    let text_of = |field: Field| match field {
        Field::Chart => (field, placement.name.to_owned()),
        Field::Song | Field::Background => (field, entry_name(chart.meta.text(field))),
        _ => (field, chart.meta.text(field).to_owned()),
    };
    let is_written = |field: &Field| {
        placement.is_introduced || chart.is_edited(*field) || is_respelt && field.is_file()
    };
    let texts: BTreeMap<Field, String> = Field::ALL
        .into_iter()
        .filter(is_written)
        .map(text_of)
        .collect();
    let mut update = Update {
        texts,
        settings: chart.edited_settings(),
    };

    let is_outranked = |field: Field| {
        let default = default_name(field);
        update.texts.get(&field).is_some_and(|name| name != default) && assets.has(default)
    };
    let needs_introducing =
        matches!(assets, Assets::Package(_)) && (placement.is_introduced || is_respelt);
    let needs_info =
        needs_introducing || is_outranked(Field::Song) || is_outranked(Field::Background);
    // RPE imports only a package that has an `info.txt`.
    let is_new_package = chart
        .package
        .as_ref()
        .is_some_and(|package| package.is_new());
    let lacks_text_file =
        is_new_package && !files.has(InfoKind::Text) && !files.has(InfoKind::Table);
    if is_played && (needs_info && files.is_empty() || lacks_text_file) {
        files.add_text_file(&Field::ALL.into_iter().map(text_of).collect());
    }

    if is_new_package && chart.phira.eases_speed.is_none() && chart.has_eased_speed() {
        update.settings.extend(
            PhiraSettings {
                eases_speed: Some(true),
                ..chart.phira.clone()
            }
            .changes_from(&chart.phira),
        );
    }
    if update.settings.values().any(|value| !value.is_null()) {
        if surroundings.found.is_unrelated {
            let message = tr!("chart-settings-of-another", chart = placement.played);
            return Err(Problem::error(
                "chart-settings-of-another",
                Place::WholeFile,
                message,
            ));
        }
        if !files.has(InfoKind::Yaml) {
            files.add_yaml_file(placement.played)?;
        }
    }
    let has_other_format = files
        .played()
        .is_ok_and(|info| info.format.is_some_and(|format| format != "rpe"));
    if has_other_format && is_played && (placement.is_introduced || is_respelt) {
        update.settings.insert(FORMAT_KEY.to_owned(), "rpe".into());
    }
    let displaces_another = surroundings.found.played_instead.is_some();
    files.update(
        Target {
            name: &surroundings.name,
            is_played,
            displaces_another,
        },
        &update,
    )?;
    if is_respelt {
        files.respell(placement.played)?;
    }
    Ok(())
}
