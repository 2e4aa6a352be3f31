//! The files that belong with a loose chart when it is saved or packed.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Placement, update_info};
use crate::chart::assets::{self, Assets, entry_name};
use crate::chart::extra;
use crate::chart::info::InfoFiles;
use crate::chart::model::{Chart, EXTRA_FILE, InfoKind, PhiraSettings};
use crate::document::disk::{self, file_name};
use crate::document::{Companion, Problem};

/// Every file of the chart's that is there, by its name in a package. `chart` must be located.
pub(crate) fn files_of(
    chart: &Chart,
    assets: &Assets,
) -> Result<BTreeMap<String, Vec<u8>>, Problem> {
    let found = &chart.surroundings.found;
    let mut names: Vec<String> = assets::named_by(chart)
        .into_keys()
        .map(str::to_owned)
        .collect();
    names.push(EXTRA_FILE.to_owned());
    names.extend(
        chart
            .extra
            .effects
            .iter()
            .filter_map(|effect| effect.file()),
    );
    if !found.is_unrelated {
        names.extend(InfoKind::ALL.map(|kind| kind.file_name().to_owned()));
        names.extend(found.info.unlock_video.clone());
    }
    let present = names.iter().filter(|name| assets.has(name));
    let edited = chart.extra_texts().into_iter();
    let edited = edited.filter(|(name, _)| names.contains(name));
    present
        .map(|name| Ok((entry_name(name), assets.read(name)?)))
        .chain(edited.map(|(name, text)| Ok((name, text.as_bytes().to_vec()))))
        .collect()
}

/// See [`crate::document::Model::companions`].
pub fn companions(
    chart: &Chart,
    source: Option<&Path>,
    destination: &Path,
) -> Result<Vec<Companion>, Problem> {
    if chart.package.is_some() {
        return Ok(Vec::new());
    }
    let folder_of = |path: &Path| disk::resolve(path).parent().map(Path::to_owned);
    let source = source.or(chart.surroundings.source.as_deref());
    match source.filter(|source| folder_of(source) != folder_of(destination)) {
        Some(source) => {
            copies_for_another_folder(&chart.located(Some(source)), source, destination)
        }
        None => {
            let chart = chart.located(Some(destination));
            let mut files = updated_info_files(&chart, destination)?;
            files.extend(extra::companions(&chart));
            Ok(files)
        }
    }
}

fn updated_info_files(chart: &Chart, path: &Path) -> Result<Vec<Companion>, Problem> {
    let assets = Assets::of(chart, Some(path));
    let name = &chart.surroundings.name;
    let played = chart
        .surroundings
        .found
        .played_instead
        .as_ref()
        .unwrap_or(name);
    let mut info = InfoFiles::read(&assets)?;
    update_info(
        &mut info,
        chart,
        &assets,
        Placement {
            name,
            played,
            is_introduced: false,
        },
    )?;
    Ok(info
        .changed()
        .map(|(name, bytes)| Companion {
            name: name.to_owned(),
            bytes,
            is_update: true,
        })
        .collect())
}

fn copies_for_another_folder(
    chart: &Chart,
    source: &Path,
    destination: &Path,
) -> Result<Vec<Companion>, Problem> {
    let assets = Assets::of(chart, Some(source));
    let mut files = files_of(chart, &assets)?;
    let mut info = if chart.surroundings.found.is_unrelated {
        InfoFiles::default()
    } else {
        InfoFiles::read(&assets)?
    };
    let name = &file_name(destination);
    let is_introduced =
        *name != chart.surroundings.name || chart.surroundings.found.played_instead.is_some();
    update_info(
        &mut info,
        chart,
        &assets,
        Placement {
            name,
            played: name,
            is_introduced,
        },
    )?;
    files.extend(info.changed().map(|(name, bytes)| (name.to_owned(), bytes)));

    // A folder that has info files keeps them, as long as the chart would lose nothing by leaving
    // its own behind.
    let there = Assets::of(chart, Some(destination));
    let says_it_all = chart.phira == PhiraSettings::default() && chart.stated_meta() == chart.meta;
    if says_it_all && InfoKind::ALL.iter().any(|kind| there.has(kind.file_name())) {
        files.retain(|name, _| !InfoKind::is_file_name(name));
    }
    Ok(files
        .into_iter()
        .map(|(name, bytes)| Companion {
            name,
            bytes,
            is_update: false,
        })
        .collect())
}
