//! A whole JSON document as a tree, for a small format that is edited key by key.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Field, FromJson, JsonError, JsonFile, Old, Origin, Reader, Span, ToJson, ValueKind, Writer,
};
use crate::document::{Place, Problem};
use crate::tr;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Node {
    Null,
    Flag(bool),
    Number(f64),
    Text(String),
    List(Arc<Vec<Node>>),
    Object(Origin, Arc<Vec<(String, Node)>>),
}

/// A path is of keys, and of indices into lists.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// Makes the objects on the way that are missing.
    Set(Vec<String>, Node),
    /// Before the item at that index.
    Insert(Vec<String>, Node),
    Remove(Vec<String>),
}

impl Change {
    pub fn path(&self) -> &[String] {
        let (Self::Set(path, _) | Self::Insert(path, _) | Self::Remove(path)) = self;
        path
    }
}

impl Node {
    pub fn get(&self, step: &str) -> Option<&Self> {
        match self {
            Self::List(items) => items.get(step.parse::<usize>().ok()?),
            Self::Object(_, members) => members
                .iter()
                .find(|(key, _)| key == step)
                .map(|(_, node)| node),
            _ => None,
        }
    }

    pub fn at(&self, path: &[String]) -> Option<&Self> {
        path.iter().try_fold(self, |node, step| node.get(step))
    }

    fn get_mut(&mut self, step: &str) -> Option<&mut Self> {
        match self {
            Self::List(items) => Arc::make_mut(items).get_mut(step.parse::<usize>().ok()?),
            Self::Object(_, members) => Arc::make_mut(members)
                .iter_mut()
                .find(|(key, _)| key == step)
                .map(|member| &mut member.1),
            _ => None,
        }
    }

    pub fn origin(&self) -> Option<Origin> {
        if let Self::Object(origin, _) = self {
            Some(*origin)
        } else {
            None
        }
    }

    /// A copy that is written with the same bytes, and has an identity of its own.
    pub fn copied(&self) -> Self {
        match self {
            Self::Object(origin, members) => Self::Object(origin.copied(), members.clone()),
            other => other.clone(),
        }
    }

    /// Returns what takes it back, or `None` if the path leads nowhere and nothing has changed.
    pub fn apply(&mut self, change: Change) -> Option<Change> {
        let known = (1..change.path().len())
            .take_while(|&length| {
                self.at(&change.path()[..length])
                    .is_some_and(Self::is_container)
            })
            .count();
        let (path, rest) = change.path().split_at_checked(known + 1)?;
        let nested = |node| {
            rest.iter().rfold(node, |inner, key| {
                Self::Object(Origin::fresh(), vec![(key.clone(), inner)].into())
            })
        };
        let parent = path[..known]
            .iter()
            .try_fold(self, |node, step| node.get_mut(step))?;
        let (step, index, path) = (
            &path[known],
            path[known].parse::<usize>().ok(),
            path.to_vec(),
        );
        match (&change, parent) {
            (Change::Set(_, node), parent) if parent.get(step).is_some() => Some(Change::Set(
                path,
                std::mem::replace(parent.get_mut(step)?, nested(node.clone())),
            )),
            (Change::Set(_, node), Self::Object(_, members)) => {
                Arc::make_mut(members).push((step.clone(), nested(node.clone())));
                Some(Change::Remove(path))
            }
            _ if !rest.is_empty() => None,
            (Change::Insert(_, node), Self::List(items)) => {
                let index = index.filter(|index| *index <= items.len())?;
                Arc::make_mut(items).insert(index, node.clone());
                Some(Change::Remove(path))
            }
            (Change::Remove(_), Self::List(items)) => {
                let index = index.filter(|index| *index < items.len())?;
                Some(Change::Insert(path, Arc::make_mut(items).remove(index)))
            }
            (Change::Remove(_), Self::Object(_, members)) => {
                let index = members.iter().position(|(key, _)| key == step)?;
                Some(Change::Set(path, Arc::make_mut(members).remove(index).1))
            }
            _ => None,
        }
    }

    /// `code` is that of the problem, and the Fluent key of its message.
    pub fn typed<T: serde::de::DeserializeOwned>(
        &self,
        file: &JsonFile,
        code: &'static str,
    ) -> Result<T, Problem> {
        serde_path_to_error::deserialize(self.to_value()).map_err(|error| {
            let steps = error
                .path()
                .iter()
                .map(|step| step.to_string().trim_matches(['[', ']']).to_owned());
            let on_the_way = steps.scan(self, |node, step| {
                node.get(&step).inspect(|next| *node = next)
            });
            let span = [self]
                .into_iter()
                .chain(on_the_way)
                .filter_map(ToJson::span)
                .last();
            let message = tr!(
                code,
                path = error.path().to_string(),
                cause = error.inner().to_string()
            );
            Problem::error(
                code,
                span.map_or(Place::WholeFile, |span| file.place(span)),
                message,
            )
        })
    }

    fn is_container(&self) -> bool {
        matches!(self, Self::List(_) | Self::Object(..))
    }

    /// A whole number becomes an integer, however the file spells it.
    pub fn to_value(&self) -> Value {
        serde_json::to_value(Plain(self)).unwrap_or_default()
    }

    /// The node as JSON with no white space.
    pub fn to_text(&self) -> String {
        serde_json::to_string(&Plain(self)).unwrap_or_default()
    }
}

/// A node as the JSON that it stands for. On its own it is serialised for the journal, origins and
/// all.
struct Plain<'a>(&'a Node);

impl Serialize for Plain<'_> {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Node::Null => out.serialize_unit(),
            Node::Flag(flag) => out.serialize_bool(*flag),
            Node::Number(number) if number.fract() == 0.0 && number.abs() < 9e15 => {
                out.serialize_i64(*number as i64)
            }
            Node::Number(number) => out.serialize_f64(*number),
            Node::Text(text) => out.serialize_str(text),
            Node::List(items) => out.collect_seq(items.iter().map(Plain)),
            Node::Object(_, members) => {
                out.collect_map(members.iter().map(|(key, node)| (key, Plain(node))))
            }
        }
    }
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(flag) => Self::Flag(flag),
            Value::Number(number) => Self::Number(number.as_f64().unwrap_or_default()),
            Value::String(text) => Self::Text(text),
            Value::Array(items) => {
                Self::List(Arc::new(items.into_iter().map(Self::from).collect()))
            }
            Value::Object(members) => Self::Object(
                Origin::fresh(),
                Arc::new(
                    members
                        .into_iter()
                        .map(|(key, value)| (key, value.into()))
                        .collect(),
                ),
            ),
        }
    }
}

impl FromJson for Node {
    fn read(reader: &mut Reader) -> Result<Self, JsonError> {
        Ok(match reader.peek()? {
            ValueKind::Object => {
                let (mut members, mut places) = (Vec::new(), std::collections::HashMap::new());
                let origin = reader.object(|reader, key| {
                    // Of a repeated key the last counts.
                    let (member, index) = (
                        (key.to_owned(), Self::read(reader)?),
                        *places.entry(key.to_owned()).or_insert(members.len()),
                    );
                    members.splice(index..(index + 1).min(members.len()), [member]);
                    Ok(())
                })?;
                Self::Object(origin, members.into())
            }
            ValueKind::Array => Self::List(Arc::new(Vec::read(reader)?)),
            ValueKind::String => Self::Text(String::read(reader)?),
            ValueKind::Number => Self::Number(reader.number()?),
            _ if reader.null() => Self::Null,
            _ => Self::Flag(reader.boolean()?),
        })
    }
}

/// Differs from any value that a file has, so that the writer drops its key.
struct Removed;

impl ToJson for Removed {
    fn write(&self, _: &mut Writer, _: Option<Old>) {}
}

impl ToJson for Node {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        self.with_lines_below(&[]).write(out, old);
    }

    fn span(&self) -> Option<Span> {
        self.origin()?.span()
    }
}

impl Node {
    /// For writing. Below these keys a list of texts stands for the lines of something, so one that
    /// is new or has changed gets a line for each.
    pub(crate) fn with_lines_below(&self, keys: &'static [&'static str]) -> impl ToJson {
        Written {
            node: self,
            line_keys: keys,
            holds_lines: false,
        }
    }
}

#[derive(Clone, Copy)]
struct Written<'a> {
    node: &'a Node,
    line_keys: &'static [&'static str],
    holds_lines: bool,
}

impl<'a> Written<'a> {
    fn write_list(self, items: &'a [Node], out: &mut Writer, old: Option<Old>) {
        // A new vector or colour stays on one line.
        if old.is_none() && items.iter().all(|item| matches!(item, Node::Number(_))) {
            return out.raw(&self.node.to_text().replace(',', ", "));
        }
        let is_as_it_was = |old: Old| {
            out.source(old.span).contains('\n')
                || !old.is_template
                    && Node::read(&mut out.reader(old)).is_ok_and(|was| was == *self.node)
        };
        if self.holds_lines
            && items.len() > 1
            && items.iter().all(|item| matches!(item, Node::Text(_)))
            && !old.is_some_and(is_as_it_was)
        {
            return out.array_of_lines(items);
        }
        out.array(old, items.iter().map(|node| Self { node, ..self }));
    }

    fn write_object(
        self,
        origin: Origin,
        members: &'a [(String, Node)],
        out: &mut Writer,
        old: Option<Old>,
    ) {
        let mut gone = Vec::new();
        if let Some(span) = origin.span() {
            // The source was checked when it was read.
            let _ = out.reader(Old::of_itself(span)).object(|_, key| {
                gone.extend(self.node.get(key).is_none().then(|| key.to_owned()));
                Ok(())
            });
        }
        let value_of = |(key, node): &'a (String, Node)| Self {
            node,
            holds_lines: self.holds_lines || self.line_keys.contains(&key.as_str()),
            ..self
        };
        let values: Vec<Self> = members.iter().map(value_of).collect();
        let kept =
            (members.iter().zip(&values)).map(|((key, _), value)| Field::required(key, value));
        let fields: Vec<_> = kept
            .chain(gone.iter().map(|key| Field::optional(key, &Removed, true)))
            .collect();
        out.object(origin, old, &fields);
    }
}

impl ToJson for Written<'_> {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        match self.node {
            Node::Null => out.raw("null"),
            Node::Flag(flag) => flag.write(out, old),
            Node::Number(number) => out.number(*number, old, true),
            Node::Text(text) => out.string(text, old),
            Node::List(items) => self.write_list(items, out, old),
            Node::Object(origin, members) => self.write_object(*origin, members, out, old),
        }
    }

    fn span(&self) -> Option<Span> {
        self.node.span()
    }
}
