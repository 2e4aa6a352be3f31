//! Writing objects: known fields against their old members, with unknown members left as they are.

use std::borrow::Cow;
use std::rc::Rc;

use super::unknown::{self, Carried};
use super::{Old, Origin, Span, ToJson, Writer};

/// One key that a format understands.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub(super) key: &'a str,
    pub(super) value: &'a dyn ToJson,
    /// The value is what an absent key reads as. An object that lacks the key then goes on lacking
    /// it.
    is_default: bool,
    is_optional: bool,
}

impl<'a> Field<'a> {
    pub fn key(&self) -> &'a str {
        self.key
    }

    /// Always written.
    pub fn required(key: &'a str, value: &'a dyn ToJson) -> Self {
        Self::standard(key, value, false)
    }

    /// Never removed, and written in a new object unless its sibling does without.
    pub fn standard(key: &'a str, value: &'a dyn ToJson, is_default: bool) -> Self {
        Self {
            key,
            value,
            is_default,
            is_optional: false,
        }
    }

    /// Removed when it is changed to its default, and left out of a new object while it has that
    /// value.
    pub fn optional(key: &'a str, value: &'a dyn ToJson, is_default: bool) -> Self {
        Self {
            key,
            value,
            is_default,
            is_optional: true,
        }
    }
}

pub(super) struct Member<'a> {
    pub key: Cow<'a, str>,
    /// From the key's opening quote to the end of the value.
    pub whole: Span,
    pub value: Span,
}

enum Entry<'a> {
    /// By its index among the old members; with no field it is copied.
    Old(usize, Option<&'a Field<'a>>),
    New(&'a Field<'a>),
}

impl<'a> Writer<'a> {
    /// Writes an object that has an identity: against its own bytes or, if it is new, in the layout
    /// of `old`.
    pub fn object(&mut self, origin: Origin, old: Option<Old>, fields: &[Field]) {
        if self.survey.is_some() {
            return self.survey_object(origin, fields);
        }
        let old = self
            .file
            .own(origin.span())
            .map(Old::of_itself)
            .or(old.map(Old::as_template));
        self.write_object(
            old,
            fields,
            origin.keys().map_or(&[], |keys| keys.members()),
        );
    }

    /// Writes an object that is known only by where it stands, such as the root or a fixed part of
    /// its parent.
    pub fn object_in_place(&mut self, old: Option<Old>, fields: &[Field]) {
        if self.survey.is_some() {
            return self.survey_in_place(old, fields);
        }
        self.write_object(old, fields, self.carried_inward);
    }

    /// `carried` is what the object has brought from another file.
    pub(super) fn write_object(
        &mut self,
        old: Option<Old>,
        fields: &[Field],
        carried: &'static [unknown::Member],
    ) {
        self.carried_inward = &[];
        let mut all_fields = Cow::Borrowed(fields);
        for member in carried
            .iter()
            .filter(|member| fields.iter().all(|field| field.key != member.key))
        {
            all_fields.to_mut().push(member.field());
        }
        let old = old.filter(|old| self.source(old.span).starts_with('{'));
        let members = old.map(|old| self.members_of(old)).unwrap_or_default();
        let old = old.filter(|old| !(old.is_template && members.is_empty()));
        let entries = self.plan(old, &members, &all_fields);
        let gaps = match old {
            Some(old) if members.is_empty() && entries.is_empty() => return self.copy(old.span),
            Some(old) if !members.is_empty() => self.gaps_of(
                old.span,
                &members
                    .iter()
                    .map(|member| member.whole)
                    .collect::<Vec<_>>(),
            ),
            _ => self.new_gaps(true),
        };
        self.raw("{");
        let mut is_empty = true;
        for entry in entries {
            let entry_start = self.text.len();
            match entry {
                _ if is_empty => self.raw(&gaps.after_open),
                Entry::Old(index @ 1.., _) => {
                    self.raw(self.between(members[index - 1].whole, members[index].whole));
                }
                _ => self.raw(&gaps.between),
            }
            match entry {
                Entry::Old(index, None) => self.copy(members[index].whole),
                Entry::Old(index, Some(field)) => {
                    let Member { whole, value, .. } = members[index];
                    self.copy(Span {
                        start: whole.start,
                        end: value.start,
                    });
                    let old_value = old.map(|old| old.child(value));
                    let is_repeated = members[..index]
                        .iter()
                        .any(|earlier| earlier.key == field.key);
                    // Removing a repeated key would bring the earlier value back to life.
                    if field.is_optional && field.is_default && !is_repeated {
                        let value_start = self.text.len();
                        self.in_one_piece(|out| out.write_value(field, old_value, carried));
                        if self.text[value_start..] != *self.source(value) {
                            self.text.truncate(entry_start);
                            continue;
                        }
                    } else {
                        self.write_value(field, old_value, carried);
                    }
                }
                Entry::New(field) => {
                    self.string(field.key, None);
                    self.raw(self.style().colon);
                    self.write_value(field, None, carried);
                }
            }
            is_empty = false;
        }
        if !is_empty {
            self.raw(&gaps.before_close);
        }
        self.raw("}");
    }

    fn write_value(
        &mut self,
        field: &Field,
        old: Option<Old>,
        carried: &'static [unknown::Member],
    ) {
        if let Some(Carried::Object(inner)) = carried
            .iter()
            .find(|member| member.key == field.key)
            .map(|member| &member.value)
        {
            self.carried_inward = inner;
        }
        field.value.write(self, old);
        self.carried_inward = &[];
    }

    pub(super) fn members_of(&mut self, object: Old) -> Rc<[Member<'a>]> {
        if let Some((_, members)) = self
            .last_template
            .as_ref()
            .filter(|(span, _)| *span == object.span)
        {
            return members.clone();
        }
        let mut members = Vec::new();
        // The source was checked when it was read.
        let _ = self
            .reader(object)
            .container(b'{', b'}', "json-an-object", |reader| {
                let start = reader.offset() as u32;
                let key = reader.key()?;
                let value = reader.skip_known(&self.file.landmarks)?;
                members.push(Member {
                    key,
                    whole: Span {
                        start,
                        end: value.end,
                    },
                    value,
                });
                Ok(())
            });
        let members = Rc::<[_]>::from(members);
        if object.is_template {
            self.last_template = Some((object.span, members.clone()));
        }
        members
    }

    /// Which members to write, in order.
    fn plan<'f>(
        &self,
        old: Option<Old>,
        members: &[Member],
        fields: &'f [Field<'f>],
    ) -> Vec<Entry<'f>> {
        let is_template = old.is_some_and(|old| old.is_template);
        let mut field_of: Vec<Option<&Field>> = vec![None; members.len()];
        let mut missing = Vec::new();
        for field in fields {
            // Of a repeated key the last counts, as in reading.
            match members.iter().rposition(|member| member.key == field.key) {
                Some(index) => field_of[index] = Some(field),
                None if field.is_default && (field.is_optional || old.is_some()) => {}
                None => missing.push(field),
            }
        }
        let is_wanted = |field: Option<&Field>| {
            !is_template || field.is_some_and(|field| !(field.is_optional && field.is_default))
        };
        let kept = field_of
            .into_iter()
            .enumerate()
            .filter(|&(_, field)| is_wanted(field));
        let mut entries: Vec<Entry> = kept
            .map(|(index, field)| Entry::Old(index, field))
            .collect();
        let is_sorted = members.is_sorted_by_key(|member| &member.key)
            && (self.style().is_jsoncpp || members.len() > 3);
        for field in missing {
            let comes_later = |entry: &Entry| match entry {
                Entry::Old(index, _) => *members[*index].key > *field.key,
                Entry::New(other) => other.key > field.key,
            };
            let place = entries
                .iter()
                .position(comes_later)
                .filter(|_| is_sorted)
                .unwrap_or(entries.len());
            entries.insert(place, Entry::New(field));
        }
        entries
    }
}

/// For the parts of a file that a format keeps whole. Keys that the value lacks are removed.
impl ToJson for serde_json::Value {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        match self {
            Self::Null => out.raw("null"),
            Self::Bool(value) => value.write(out, old),
            Self::Number(number) => {
                out.number(number.as_f64().unwrap_or_default(), old, !number.is_f64());
            }
            Self::String(text) => out.string(text, old),
            Self::Array(items) => out.array(old, items),
            Self::Object(members) => {
                let old = old.filter(|old| out.source(old.span).starts_with('{'));
                let old_members = old.map(|old| out.members_of(old)).unwrap_or_default();
                let gone = old_members
                    .iter()
                    .filter(|member| !members.contains_key(&*member.key));
                let fields = members
                    .iter()
                    .map(|(key, value)| Field::required(key, value));
                let fields = fields
                    .chain(gone.map(|member| Field::optional(&member.key, &Self::Null, true)));
                out.object_in_place(old, &fields.collect::<Vec<_>>());
            }
        }
    }
}

/// Implements [`FromJson`](super::FromJson) and [`ToJson`] for a struct with an `origin` field,
/// from one line a key. The rules are those of [`Field`]; the value in brackets is what an absent
/// key reads as. Keys are written in the order given, unless `ordered by` names a function that
/// rearranges them.
///
/// ```ignore
/// json_object!(Player {
///     "x" => x: required,
///     "speed" => speed: standard(1.0),
///     "inventory" => inventory: optional(None),
/// });
/// ```
///
/// A generic struct is written `json_object!([T: Bound] Event<T> { ... })`.
#[macro_export]
macro_rules! json_object {
    ([$($generics:tt)*] $type:ty { $($key:literal => $field:ident: $rule:ident $(($default:expr))?),+ $(,)? } $(ordered by $order:ident)?) => {
        impl<$($generics)*> $crate::document::json::FromJson for $type {
            fn read(reader: &mut $crate::document::json::Reader) -> Result<Self, $crate::document::json::JsonError> {
                $(let mut $field = None;)+
                let origin = reader.object(|reader, key| {
                    match key {
                        $($key => $field = Some($crate::document::json::FromJson::read(reader)?),)+
                        _ => {}
                    }
                    Ok(())
                })?;
                Ok(Self {
                    origin,
                    $($field: match $field {
                        Some(value) => value,
                        None => $crate::json_object!(@absent origin $key $rule $($default)?),
                    },)+
                })
            }
        }

        impl<$($generics)*> $crate::document::json::ToJson for $type {
            fn write(&self, out: &mut $crate::document::json::Writer, old: Option<$crate::document::json::Old>) {
                let fields = [$($crate::json_object!(@field $key, &self.$field, $rule $(, $default)?)),+];
                $(let fields = $order(fields);)?
                out.object(self.origin, old, &fields);
            }

            fn span(&self) -> Option<$crate::document::json::Span> {
                self.origin.span()
            }
        }
    };
    // A required key has no use for a default.
    (@absent $origin:ident $key:literal required $($unused:expr)?) => {
        return Err($crate::document::json::JsonError::missing_key($origin, $key))
    };
    (@absent $origin:ident $key:literal $rule:ident $default:expr) => {
        $default
    };
    (@field $key:literal, $value:expr, required $(, $unused:expr)?) => {
        $crate::document::json::Field::required($key, $value)
    };
    (@field $key:literal, $value:expr, $rule:ident, $default:expr) => {
        $crate::document::json::Field::$rule($key, $value, $crate::document::json::Field::is_default($value, &$default))
    };
    ($type:ty { $($body:tt)+ }) => {
        $crate::json_object!([] $type { $($body)+ });
    };
}

impl Field<'_> {
    /// Lets [`json_object!`] infer the default's type from the field.
    #[doc(hidden)]
    pub fn is_default<T: PartialEq>(value: &T, default: &T) -> bool {
        value == default
    }
}
