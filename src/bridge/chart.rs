use std::rc::Rc;

use mlua::{Either, UserData, UserDataMethods};

use super::{Content, Shared, answer};
use crate::chart::model::{Chart, Meta, NoteKind, Property};
use crate::chart::playback::Playback;
use crate::document::AnyDocument;
use crate::tr;

#[derive(Clone)]
pub struct Music(Rc<(Meta, Playback)>);

impl Content for Music {
    fn of(document: Box<dyn AnyDocument>) -> Option<Self> {
        let chart = document.model::<Chart>()?;
        // A game needs only the offset that plays, which includes that of the info file.
        let offset_ms = chart.offset_seconds() * 1000.0;
        Some(Self(Rc::new((Meta { offset_ms, ..chart.meta.clone() }, Playback::new(chart)))))
    }
}

pub struct Handle(pub Shared<Music>);

impl Handle {
    fn music(&self) -> Rc<(Meta, Playback)> {
        self.0.borrow().content.0.clone()
    }
}

impl UserData for Handle {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method("version", |_, own, ()| Ok(own.0.borrow().version));
        methods.add_method("song", |_, own, ()| Ok((own.music().0.song.clone(), own.music().0.offset_ms / 1000.0)));
        methods.add_method("length", |_, own, ()| Ok(own.music().1.end()));
        methods.add_method("beat_at", |_, own, seconds| Ok(own.music().1.tempo().beat_at(seconds)));
        methods.add_method("names", |_, own, ()| {
            Ok(Vec::from_iter(own.music().1.lines().iter().map(|own| own.line.settings.name.clone())))
        });
        methods.add_method("line", |lua, own, (wanted, seconds): (Either<usize, String>, f64)| {
            let playback = &own.music().1;
            let index = match &wanted {
                Either::Left(number) => number.checked_sub(1).filter(|index| *index < playback.lines().len()),
                Either::Right(name) => playback.lines().iter().position(|own| own.line.settings.name == *name),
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
            let (line, pose) = (&playback.lines()[index], playback.lineage(index).pose(seconds, 1.0));
            let scale = |property| line.extended(property, seconds).map_or(1.0, |value| value.number());
            answer(Ok(lua.create_table_from([
                ("x", pose.position.x),
                ("y", pose.position.y),
                ("rotation", pose.degrees),
                ("alpha", line.sum(Property::Alpha, seconds) / 255.0),
                ("speed", line.sum(Property::Speed, seconds)),
                ("scale_x", scale(Property::ScaleX)),
                ("scale_y", scale(Property::ScaleY)),
            ])?))
        });
        methods.add_method("notes", |lua, own, (from, to): (f64, f64)| {
            let playback = &own.music().1;
            let lines = (1_usize..).zip(playback.lines());
            let hits = lines.flat_map(|(number, line)| {
                line.notes.between([from, to]).1.iter().map(move |hit| (number, hit, line.notes.note(hit)))
            });
            let mut hits: Vec<_> = hits.filter(|(_, hit, note)| hit.hit < to && note.fake == 0).collect();
            hits.sort_by(|a, b| a.1.hit.total_cmp(&b.1.hit));
            let tables = hits.into_iter().map(|(number, hit, note)| {
                let table =
                    lua.create_table_from([("seconds", hit.hit), ("length", hit.end - hit.hit), ("x", note.x)])?;
                let kind = match note.kind {
                    NoteKind::Hold => "hold",
                    NoteKind::Flick => "flick",
                    NoteKind::Drag => "drag",
                    NoteKind::Tap | NoteKind::Unknown(_) => "tap",
                };
                table.set("kind", kind).and(table.set("line", number)).map(|()| table)
            });
            tables.collect::<Result<Vec<_>, _>>()
        });
    }
}
