//! Respells Tiled's XML as its JSON.

use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Map, Value, json};

use crate::document::{Place, Problem};
use crate::stage::level::reading::damaged;
use crate::tr;

/// Of groups in groups, and of classes in classes.
const MOST_DEPTH: usize = 64;
const NUMBERS: &[&str] = &[
    "id",
    "x",
    "y",
    "width",
    "height",
    "rotation",
    "gid",
    "firstgid",
    "tilewidth",
    "tileheight",
    "hexsidelength",
    "margin",
    "spacing",
    "columns",
    "opacity",
    "offsetx",
    "offsety",
    "parallaxx",
    "parallaxy",
    "tileid",
    "duration",
];
const FLAGS: &[&str] = &["visible", "repeatx", "repeaty"];

type Members = Map<String, Value>;

/// `root` is the name that the outermost element must have.
pub(super) fn as_json(text: &str, root: &str) -> Result<Value, Problem> {
    // Older versions of Tiled begin with a DOCTYPE.
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text, options).map_err(|error| {
        use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
        let (at, cause) = match error {
            UnclosedRootNode | UnexpectedEndOfStream => (text.len(), tr!("map-ends-early")),
            _ => (
                offset_of(text, error.pos()),
                tr!("map-bad-xml", cause = error.to_string()),
            ),
        };
        damaged(Place::in_text(text, at..at), cause)
    })?;
    let element = document.root_element();
    if !element.has_tag_name(root) {
        return Err(damaged(Place::WholeFile, tr!(&format!("map-not-a-{root}"))));
    }
    Ok(respell(element, 0)?.into())
}

fn offset_of(text: &str, position: roxmltree::TextPos) -> usize {
    let lines = text
        .split_inclusive('\n')
        .take((position.row as usize).saturating_sub(1));
    let line_start: usize = lines.map(str::len).sum();
    let before = text[line_start..]
        .chars()
        .take((position.col as usize).saturating_sub(1));
    line_start + before.map(char::len_utf8).sum::<usize>()
}

fn fault(element: Node, cause: String) -> Problem {
    let start = element.range().start;
    damaged(
        Place::in_text(element.document().input_text(), start..start),
        cause,
    )
}

fn number(element: Node, key: &str, text: &str) -> Result<Value, Problem> {
    let read = text
        .trim()
        .parse::<f64>()
        .ok()
        .filter(|number| number.is_finite());
    read.map(Value::from)
        .ok_or_else(|| fault(element, tr!("map-bad-value", key = key)))
}

fn within_depth(element: Node, depth: usize) -> Result<(), Problem> {
    if depth > MOST_DEPTH {
        return Err(fault(element, tr!("json-too-deep", limit = MOST_DEPTH)));
    }
    Ok(())
}

/// A comment may cut the text into pieces.
fn text_in(element: Node) -> String {
    let pieces = element.children().filter(Node::is_text);
    pieces.filter_map(|piece| piece.text()).collect()
}

fn push(members: &mut Members, key: &str, item: impl Into<Value>) {
    if let Value::Array(items) = members.entry(key).or_insert(json!([])) {
        items.push(item.into());
    }
}

fn respell(element: Node, depth: usize) -> Result<Members, Problem> {
    within_depth(element, depth)?;
    let mut members = Members::new();
    for attribute in element.attributes() {
        let (key, text) = (attribute.name(), attribute.value());
        let value = if NUMBERS.contains(&key) {
            number(element, key, text)?
        } else if FLAGS.contains(&key) {
            (number(element, key, text)? != 0.0).into()
        } else {
            text.into()
        };
        members.insert(key.to_owned(), value);
    }
    if element.has_tag_name("map") {
        members.insert("layers".to_owned(), json!([]));
    }
    for child in element.children().filter(Node::is_element) {
        let tag = child.tag_name().name();
        let inner = || respell(child, depth + 1);
        let value = match tag {
            "objectgroup" if element.has_tag_name("tile") => true.into(),
            "layer" | "objectgroup" | "imagelayer" | "group" => {
                let mut layer = inner()?;
                let kind = if tag == "layer" { "tilelayer" } else { tag };
                layer.insert("type".to_owned(), kind.into());
                push(&mut members, "layers", layer);
                continue;
            }
            "tileset" | "tile" | "object" => {
                push(&mut members, &format!("{tag}s"), inner()?);
                continue;
            }
            "data" => {
                add_data(&mut members, child, depth)?;
                continue;
            }
            "image" => {
                for (key, value) in inner()? {
                    let key = match &*key {
                        "source" => "image",
                        "width" => "imagewidth",
                        "trans" => "transparentcolor",
                        _ => continue,
                    };
                    members.insert(key.to_owned(), value);
                }
                continue;
            }
            "properties" => {
                let pairs = properties(child, depth)?.into_iter();
                pairs
                    .map(|(name, value)| json!({"name": name, "value": value}))
                    .collect()
            }
            "animation" => {
                let frames = child.children().filter(|frame| frame.has_tag_name("frame"));
                frames
                    .map(|frame| respell(frame, depth + 1))
                    .collect::<Result<_, _>>()?
            }
            "polygon" | "polyline" => points(child)?,
            "tileoffset" => inner()?.into(),
            "ellipse" | "point" | "text" => true.into(),
            _ => continue,
        };
        members.insert(tag.to_owned(), value);
    }
    Ok(members)
}

fn add_data(layer: &mut Members, data: Node, depth: usize) -> Result<(), Problem> {
    for key in ["encoding", "compression"] {
        layer.insert(
            key.to_owned(),
            data.attribute(key).unwrap_or_default().into(),
        );
    }
    let ids_in = |holder: Node| {
        if data.has_attribute("encoding") {
            return Ok(text_in(holder).into());
        }
        let tiles = holder.children().filter(|tile| tile.has_tag_name("tile"));
        let ids = tiles.map(|tile| number(tile, "gid", tile.attribute("gid").unwrap_or("0")));
        ids.collect::<Result<Value, _>>()
    };
    for chunk in data.children().filter(|chunk| chunk.has_tag_name("chunk")) {
        let mut members = respell(chunk, depth + 1)?;
        members.insert("data".to_owned(), ids_in(chunk)?);
        push(layer, "chunks", members);
    }
    layer.insert("data".to_owned(), ids_in(data)?);
    Ok(())
}

fn properties(list: Node, depth: usize) -> Result<Members, Problem> {
    within_depth(list, depth)?;
    let mut members = Members::new();
    for property in list
        .children()
        .filter(|child| child.has_tag_name("property"))
    {
        let name = property.attribute("name").unwrap_or_default();
        // Tiled writes a value of several lines as the element's text.
        let text = property
            .attribute("value")
            .map_or_else(|| text_in(property), str::to_owned);
        let value = match property.attribute("type") {
            Some("bool") => (text == "true").into(),
            Some("int" | "float" | "object") => number(property, name, &text)?,
            Some("class") => match property.first_element_child() {
                Some(inner) => properties(inner, depth + 1)?.into(),
                None => json!({}),
            },
            _ => text.into(),
        };
        members.insert(name.to_owned(), value);
    }
    Ok(members)
}

fn points(shape: Node) -> Result<Value, Problem> {
    let pairs = shape
        .attribute("points")
        .unwrap_or_default()
        .split_whitespace();
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
        Ok(json!({"x": number(shape, "points", x)?, "y": number(shape, "points", y)?}))
    };
    pairs.map(point).collect()
}
