use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::line::{LinkedLine, read_line};
use super::{Nullable, Whole, set};
use crate::chart::model::{
    self, Chart, ExtraFiles, Group, Line, LinesAsRead, Link, MediaFacts, Meta, PhiraSettings,
    Surroundings,
};
use crate::document::json::{
    Field, FromJson, JsonError, JsonFile, Old, Reader, ToJson, ValueKind, Writer,
};
use crate::document::{ObjectId, Problem, Source};

/// Groups are strings in the file, so their ids are counted apart from those of objects.
const FIRST_GROUP_ORDINAL: u64 = 1 << 62;

pub(in crate::chart) fn read(source: Source) -> Result<Chart, Problem> {
    let (mut root_meta, mut meta, mut names) = (Meta::default(), None, Vec::<String>::new());
    let (mut tempos, mut lines) = (None, None);
    let mut stated_fields = BTreeSet::new();
    let (file, (tempos, lines)) = JsonFile::read_with(source, |reader| {
        let origin = reader.object(|reader, key| match key {
            "BPMList" => FromJson::read(reader).map(|read| tempos = Some(read)),
            "judgeLineList" => read_lines(reader).map(|read| lines = Some(read)),
            "judgeLineGroup" => set(reader, &mut names),
            "META" => {
                let meta = meta.insert(Meta::default());
                let read_key = |reader: &mut Reader, key: &str| {
                    if reader.peek()? == ValueKind::String {
                        stated_fields.extend(field_with_key(key));
                    }
                    read_meta_key(reader, key, meta)
                };
                reader.object(read_key).map(drop)
            }
            _ => read_meta_key(reader, key, &mut root_meta),
        })?;
        match (tempos, lines) {
            (Some(tempos), Some(lines)) => Ok((tempos, lines)),
            (None, _) => Err(JsonError::missing_key(origin, "BPMList")),
            (_, None) => Err(JsonError::missing_key(origin, "judgeLineList")),
        }
    })?;
    let group = |(name, ordinal)| Group {
        id: ObjectId::loaded(ordinal),
        name,
    };
    let groups: Vec<Group> = names
        .into_iter()
        .zip(FIRST_GROUP_ORDINAL..)
        .map(group)
        .collect();
    let line_ids: Vec<ObjectId> = lines.iter().map(Line::id).collect();
    let group_ids: Vec<ObjectId> = groups.iter().map(|group| group.id).collect();
    let mut lines_as_read = LinesAsRead::default();
    let resolved = lines.into_iter().map(|mut line| {
        let father = resolve(&mut line.settings.father, &line_ids);
        let group = resolve(&mut line.settings.group, &group_ids);
        let line = Arc::new(line);
        if let Some(indices) = father.zip(group) {
            lines_as_read.insert(line.id(), (Arc::downgrade(&line), indices.into()));
        }
        line
    });
    let lines = resolved.collect();
    Ok(Chart {
        has_meta_object: meta.is_some(),
        meta: meta.unwrap_or(root_meta),
        phira: PhiraSettings::default(),
        tempos,
        groups,
        lines,
        bookmarks: Vec::new(),
        extra: Arc::default(),
        extra_files: ExtraFiles::default(),
        package: None,
        surroundings: Surroundings::stating(stated_fields),
        media: MediaFacts::default(),
        other_bookmarks: BTreeMap::new(),
        import: None,
        is_spelt_for_phira: false,
        source_has_phira_faults: Arc::default(),
        file,
        lines_as_read: Arc::new(lines_as_read),
    })
}

fn read_lines(reader: &mut Reader) -> Result<Vec<Line>, JsonError> {
    if reader.null() {
        Ok(Vec::new())
    } else {
        reader.items_in_halves(read_line)
    }
}

/// Gives the index that it was.
fn resolve(link: &mut Link, ids: &[ObjectId]) -> Option<i32> {
    let Link::Index(index) = *link else {
        return None;
    };
    if let Some(&id) = usize::try_from(index).ok().and_then(|index| ids.get(index)) {
        *link = Link::To(id);
    }
    Some(index)
}

/// The keys of `META` that hold text, in the order in which RPE writes them.
const TEXT_KEYS: [(&str, model::Field); 8] = [
    ("background", model::Field::Background),
    ("charter", model::Field::Charter),
    ("composer", model::Field::Composer),
    ("id", model::Field::Id),
    ("illustration", model::Field::Illustrator),
    ("level", model::Field::Level),
    ("name", model::Field::Name),
    ("song", model::Field::Song),
];

fn field_with_key(key: &str) -> Option<model::Field> {
    TEXT_KEYS
        .into_iter()
        .find_map(|(known, field)| (known == key).then_some(field))
}

fn read_meta_key(reader: &mut Reader, key: &str, meta: &mut Meta) -> Result<(), JsonError> {
    match (key, field_with_key(key)) {
        (_, Some(field)) => read_loose_text(reader).map(|text| meta.set_text(field, text)),
        ("RPEVersion", None) => read_version(reader).map(|version| meta.rpe_version = version),
        ("offset", None) => set(reader, &mut meta.offset_ms),
        ("duration", None) => set(reader, &mut meta.duration_seconds),
        _ => Ok(()),
    }
}

/// Other tools write `id` and `level` as numbers, and `RPEVersion` as a string.
fn read_loose_text(reader: &mut Reader) -> Result<String, JsonError> {
    match reader.peek()? {
        ValueKind::Number => reader.number().map(|number| number.to_string()),
        _ => Option::read(reader).map(Option::unwrap_or_default),
    }
}

fn read_version(reader: &mut Reader) -> Result<Option<i32>, JsonError> {
    read_loose_text(reader).map(|text| text.trim().parse().ok())
}

struct LooseText<'a>(&'a str);

impl ToJson for LooseText<'_> {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        if !out.keep_if(old, |reader| {
            read_loose_text(reader).is_ok_and(|was| was == self.0)
        }) {
            out.string(self.0, None);
        }
    }
}

struct Version(Option<i32>);

impl ToJson for Version {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        if !out.keep_if(old, |reader| {
            read_version(reader).is_ok_and(|was| was == self.0)
        }) {
            self.0.write(out, None);
        }
    }
}

/// Writes an object of `others` and the keys of `meta`.
fn write_with_meta(meta: &Meta, out: &mut Writer, old: Option<Old>, others: Vec<Field>) {
    let texts = TEXT_KEYS.map(|(key, field)| (key, LooseText(meta.text(field))));
    let version = Version(meta.rpe_version);
    let offset = Nullable {
        value: Whole(meta.offset_ms),
        is_default: meta.offset_ms == 0.0,
    };
    let duration = Nullable::of(&meta.duration_seconds, &None);
    let mut fields = vec![
        Field::optional("RPEVersion", &version, version.0.is_none()),
        duration.optional("duration"),
        offset.standard("offset"),
    ];
    fields.extend(
        texts
            .iter()
            .map(|(key, text)| Field::standard(key, text, text.0.is_empty())),
    );
    let fields: Vec<Field> = others.into_iter().chain(fields).collect();
    out.object_in_place(old, &fields);
}

impl ToJson for Meta {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        write_with_meta(self, out, old, Vec::new());
    }
}

fn is_as_read(line: &Arc<Line>, indices: [i32; 2], lines_as_read: &LinesAsRead) -> bool {
    lines_as_read
        .get(&line.id())
        .is_some_and(|(read_line, read_indices)| {
            read_line.as_ptr() == Arc::as_ptr(line) && *read_indices == indices
        })
}

impl ToJson for Chart {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        let lines: Vec<_> = self
            .lines
            .iter()
            .zip(self.link_indices())
            .map(|(line, indices)| LinkedLine {
                line,
                indices,
                is_as_read: is_as_read(line, indices, &self.lines_as_read),
            })
            .collect();
        let lines = Nullable {
            is_default: lines.is_empty(),
            value: lines,
        };
        let names: Vec<&String> = self.groups.iter().map(|group| &group.name).collect();
        let names = Nullable {
            is_default: names.is_empty(),
            value: names,
        };
        let meta = self.stated_meta();
        let mut fields = vec![
            Field::required("BPMList", &self.tempos),
            names.standard("judgeLineGroup"),
            lines.standard("judgeLineList"),
        ];
        if self.has_meta_object || self.is_spelt_for_phira {
            fields.push(Field::required("META", &meta));
            out.object_in_place(old, &fields);
        } else {
            write_with_meta(&meta, out, old, fields);
        }
    }
}
