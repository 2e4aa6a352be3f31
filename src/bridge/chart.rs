use std::rc::Rc;

use mlua::{Either, UserData, UserDataMethods};

use super::{Content, Shared, answer};
use crate::chart::assets::Assets;
use crate::chart::model::{Chart, NoteKind, Property};
use crate::chart::playback::Playback;
use crate::document::AnyDocument;
use crate::stage::extension::StageAccess;
use crate::stage::files::plain_path;
use crate::tr;

#[derive(Clone)]
pub struct Music(Rc<Played>);

struct Played {
    song: String,
    /// The package that holds the song, if it is in one.
    package: Option<Assets>,
    /// The chart's own offset, and that of its info file.
    offsets_seconds: [f64; 2],
    playback: Playback,
}

impl Played {
    /// What a script loads the song by, for the chart at `path`.
    fn song_path(&self, path: &str) -> Option<String> {
        let folder = if self.package.is_some() {
            path.to_owned()
        } else {
            format!("{path}/..")
        };
        (!self.song.is_empty()).then(|| plain_path(&format!("{folder}/{}", self.song)))
    }
}

impl Content for Music {
    fn of(document: Box<dyn AnyDocument>) -> Option<Self> {
        let chart = document.model::<Chart>()?;
        let song = chart.meta.song.clone();
        let package = chart.package.clone().map(Assets::Package);
        Some(Self(Rc::new(Played {
            song,
            package,
            offsets_seconds: [chart.meta.offset_ms / 1000.0, chart.phira.offset_seconds],
            playback: Playback::new(chart),
        })))
    }

    fn complete(&mut self, saved: impl FnOnce() -> Option<Self>) {
        if let Some(played) = Rc::get_mut(&mut self.0).filter(|played| played.package.is_none())
            && let Some(Self(saved)) = saved()
        {
            played.package.clone_from(&saved.package);
            played.song.clone_from(&saved.song);
            played.offsets_seconds[1] = saved.offsets_seconds[1];
        }
    }

    fn unpack(&self, path: &str, access: &StageAccess) {
        if let Some((package, song_path)) = self.0.package.as_ref().zip(self.0.song_path(path))
            && let Ok(song) = package.read(&self.0.song)
        {
            access.set_unpacked(&song_path, song);
        }
    }
}

pub struct Handle(pub Shared<Music>);

impl Handle {
    fn music(&self) -> Rc<Played> {
        self.0.borrow().content.0.clone()
    }
}

impl UserData for Handle {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method("version", |_, handle, ()| Ok(handle.0.borrow().version));
        methods.add_method("song", |_, handle, ()| {
            let music = handle.music();
            Ok((
                music.song_path(&handle.0.borrow().path),
                music.offsets_seconds.iter().sum::<f64>(),
            ))
        });
        methods.add_method("length", |_, handle, ()| Ok(handle.music().playback.end()));
        methods.add_method("beat_at", |_, handle, seconds| {
            Ok(handle.music().playback.tempo().beat_at(seconds))
        });
        methods.add_method("names", |_, handle, ()| {
            Ok(Vec::from_iter(
                handle
                    .music()
                    .playback
                    .lines()
                    .iter()
                    .map(|played| played.line.settings.name.clone()),
            ))
        });
        methods.add_method(
            "line",
            |lua, handle, (wanted, seconds): (Either<usize, String>, f64)| {
                let playback = &handle.music().playback;
                let index = match &wanted {
                    Either::Left(number) => number
                        .checked_sub(1)
                        .filter(|index| *index < playback.lines().len()),
                    Either::Right(name) => playback
                        .lines()
                        .iter()
                        .position(|played| played.line.settings.name == *name),
                };
                let Some(index) = index else {
                    return answer(Err(tr!(
                        "bridge-no-line",
                        name = match wanted {
                            Either::Left(number) => number.to_string(),
                            Either::Right(name) => name,
                        }
                    )));
                };
                let (line, pose) = (
                    &playback.lines()[index],
                    playback.lineage(index).pose(seconds, 1.0),
                );
                let scale = |property| {
                    line.extended(property, seconds)
                        .map_or(1.0, |value| value.number())
                };
                answer(Ok(lua.create_table_from([
                    ("x", pose.position.x),
                    ("y", pose.position.y),
                    ("rotation", pose.degrees),
                    ("alpha", line.sum(Property::Alpha, seconds) / 255.0),
                    ("speed", line.sum(Property::Speed, seconds)),
                    ("scale_x", scale(Property::ScaleX)),
                    ("scale_y", scale(Property::ScaleY)),
                ])?))
            },
        );
        methods.add_method("notes", |lua, handle, (from, to): (f64, f64)| {
            let playback = &handle.music().playback;
            let lines = (1_usize..).zip(playback.lines());
            let hits = lines.flat_map(|(number, line)| {
                line.notes
                    .between([from, to])
                    .1
                    .iter()
                    .map(move |hit| (number, hit, line.notes.note(hit)))
            });
            let mut hits: Vec<_> = hits
                .filter(|(_, hit, note)| hit.hit < to && note.fake == 0)
                .collect();
            hits.sort_by(|a, b| a.1.hit.total_cmp(&b.1.hit));
            let tables = hits.into_iter().map(|(number, hit, note)| {
                let table = lua.create_table_from([
                    ("seconds", hit.hit),
                    ("length", hit.end - hit.hit),
                    ("x", note.x),
                ])?;
                let kind = match note.kind {
                    NoteKind::Hold => "hold",
                    NoteKind::Flick => "flick",
                    NoteKind::Drag => "drag",
                    NoteKind::Tap | NoteKind::Unknown(_) => "tap",
                };
                table
                    .set("kind", kind)
                    .and(table.set("line", number))
                    .map(|()| table)
            });
            tables.collect::<Result<Vec<_>, _>>()
        });
    }
}
