use serde::{Deserialize, Serialize};

use super::{
    Beat, Effect, Event, EventList, Meta, Note, Property, Uniform, Value, with_line_fields,
};
use crate::document::ObjectId;
use crate::document::json::{Origin, Tracked};

/// What the file stores as an index into another list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Link {
    /// While its target is deleted it is saved as no father, or as the first group.
    To(ObjectId),
    /// An index that names nothing, saved as it was read.
    Index(i32),
}

impl Link {
    pub(crate) const NO_FATHER: Self = Self::Index(-1);
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub origin: Origin,
    pub settings: LineSettings,
    /// `None` is a `null` in the file.
    pub layers: Vec<Option<Layer>>,
    pub extended: Option<Layer>,
    pub notes: Tracked<Vec<Note>>,
    /// In the order of [`Control::ALL`].
    pub controls: [Vec<ControlKey>; 5],
    pub(in crate::chart) tally: NoteTally,
}

macro_rules! declare_settings {
    ($object:ident; $(
        $(#[doc = $help:literal])+
        $field:ident: $type:ty = $default:expr, $key:literal, $presence:ident $(, $loss:literal)?
            => $form:ident $arguments:tt;
    )+) => {
        /// The fields of a line that are not lists.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        // A recovery journal may hold lines from before a field was added.
        #[serde(default)]
        pub struct LineSettings {
            pub group: Link,
            pub father: Link,
            $($(#[doc = $help])+ pub $field: $type,)+
        }

        impl Default for LineSettings {
            fn default() -> Self {
                Self { group: Link::Index(0), father: Link::NO_FATHER, $($field: $default,)+ }
            }
        }
    };
}
with_line_fields!(declare_settings);

impl LineSettings {
    pub(crate) const PLAIN_TEXTURE: &str = "line.png";
    /// What `attachUI` may name.
    pub(crate) const HUD_ELEMENTS: [&str; 7] = [
        "pause",
        "combonumber",
        "combo",
        "score",
        "bar",
        "name",
        "level",
    ];

    /// Those of a line that is added to a chart. As in RPE since 1.6.3, it turns with its father.
    pub(crate) fn for_new_line(meta: &Meta) -> Self {
        Self {
            rotates_with_father: meta.played_version() >= 163,
            ..Self::default()
        }
    }

    /// Some tools write a blank `attachUI` for none.
    pub(crate) fn hud_element(&self) -> Option<&str> {
        self.attached_ui
            .as_deref()
            .filter(|element| !element.is_empty())
    }
}

/// `numOfNotes` as the file stated it, right or wrong, and how many notes it stood for then.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::chart) struct NoteTally {
    pub stated: Option<i32>,
    pub counted: usize,
}

/// It is spelling rather than content.
impl PartialEq for NoteTally {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// One list for each of [`Property::LAYERED`] or of [`Property::EXTENDED`]. Empty lists are left
/// out of the file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    pub origin: Origin,
    pub lists: Vec<Tracked<EventList>>,
}

impl Layer {
    pub fn empty(properties: &[Property]) -> Self {
        let list = |&property| {
            Tracked::new(EventList {
                property,
                events: Vec::new(),
            })
        };
        Self {
            origin: Origin::fresh(),
            lists: properties.iter().map(list).collect(),
        }
    }
}

/// Names one list of events within a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Lane {
    layer: usize,
    pub property: Property,
}

impl Lane {
    /// `layer` counts from 0 and means nothing to an extended property.
    pub fn new(layer: usize, property: Property) -> Self {
        Self {
            layer: if property.is_extended() { 0 } else { layer },
            property,
        }
    }

    pub fn of_variable(uniform: Uniform) -> Self {
        Self::new(0, Property::Variable(uniform))
    }

    /// `None` unless it is a lane of an effect or a video.
    pub fn uniform(self) -> Option<Uniform> {
        match self.property {
            Property::Variable(uniform) => Some(uniform),
            _ => None,
        }
    }

    /// `None` for an extended property.
    pub fn layer(self) -> Option<usize> {
        (!self.property.is_extended()).then_some(self.layer)
    }
}

/// Scales something about a note by its distance from the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    Position,
    Size,
    Skew,
    Distance,
    Alpha,
}

impl Control {
    pub const ALL: [Self; 5] = [
        Self::Position,
        Self::Size,
        Self::Skew,
        Self::Distance,
        Self::Alpha,
    ];

    /// Of its list in a line, and of the value in each entry.
    pub fn keys(self) -> (&'static str, &'static str) {
        match self {
            Self::Position => ("posControl", "pos"),
            Self::Size => ("sizeControl", "size"),
            Self::Skew => ("skewControl", "skew"),
            Self::Distance => ("yControl", "y"),
            Self::Alpha => ("alphaControl", "alpha"),
        }
    }

    pub fn neutral(self) -> f64 {
        if self == Self::Skew { 0.0 } else { 1.0 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ControlKey {
    pub origin: Origin,
    /// How far from the line the key applies, in chart units.
    pub distance: f64,
    pub easing: i32,
    pub value: f64,
}

impl Line {
    /// How many notes and events it has.
    pub(crate) fn object_count(&self) -> usize {
        let events = self.lists().map(|(_, list)| list.events.len());
        self.notes.len() + events.sum::<usize>()
    }

    /// A new line as RPE makes one, except that it is visible.
    pub fn new(settings: LineSettings) -> Self {
        let mut layer = Layer::empty(&Property::LAYERED);
        for (list, value) in layer
            .lists
            .iter_mut()
            .zip([0.0, 0.0, 0.0, 255.0, 10.0].map(Value::Number))
        {
            list.edit()
                .events
                .push(Event::new(Beat::ZERO, Beat::whole(1), value.clone(), value));
        }
        let neutral_keys = |control: Control| {
            let key = |distance| ControlKey {
                origin: Origin::fresh(),
                distance,
                easing: Event::LINEAR,
                value: control.neutral(),
            };
            vec![key(0.0), key(9_999_999.0)]
        };
        Self {
            origin: Origin::fresh(),
            settings,
            layers: vec![Some(layer)],
            extended: None,
            notes: Tracked::default(),
            controls: Control::ALL.map(neutral_keys),
            tally: NoteTally {
                stated: Some(0),
                counted: 0,
            },
        }
    }

    /// A line with the effect's id, whose only lists are those of its variables. It is never part
    /// of a chart.
    pub(in crate::chart) fn standing_for(effect: &Effect) -> Self {
        let lists = effect
            .variables
            .iter()
            .map(|variable| variable.list.clone());
        Self {
            origin: effect.origin,
            settings: LineSettings::default(),
            layers: Vec::new(),
            extended: Some(Layer {
                origin: effect.origin,
                lists: lists.collect(),
            }),
            notes: Tracked::default(),
            controls: Default::default(),
            tally: NoteTally {
                stated: None,
                counted: 0,
            },
        }
    }

    pub fn id(&self) -> ObjectId {
        self.origin.id
    }

    /// Every list of the layers that exist, empty ones included.
    pub fn lists(&self) -> impl Iterator<Item = (Lane, &Tracked<EventList>)> {
        let layers = self.layers.iter().chain([&self.extended]).enumerate();
        layers.flat_map(|(index, layer)| {
            layer
                .iter()
                .flat_map(|layer| &layer.lists)
                .map(move |list| (Lane::new(index, list.property), list))
        })
    }

    pub fn list(&self, lane: Lane) -> Option<&Tracked<EventList>> {
        let layer = lane
            .layer()
            .map_or(Some(&self.extended), |index| self.layers.get(index))?;
        layer
            .as_ref()?
            .lists
            .iter()
            .find(|list| list.property == lane.property)
    }

    pub fn events(&self, lane: Lane) -> &[Event] {
        self.list(lane).map_or(&[], |list| &list.events)
    }

    /// Makes the lane's layer if there is none, with `null`s before it as needed.
    pub(in crate::chart) fn list_mut(&mut self, lane: Lane) -> Option<&mut Tracked<EventList>> {
        let layer = match lane.layer() {
            None => self
                .extended
                .get_or_insert_with(|| Layer::empty(&Property::EXTENDED)),
            Some(index) => {
                self.layers.resize(self.layers.len().max(index + 1), None);
                self.layers[index].get_or_insert_with(|| Layer::empty(&Property::LAYERED))
            }
        };
        layer
            .lists
            .iter_mut()
            .find(|list| list.property == lane.property)
    }

    /// Whether the control does anything to this line's notes.
    pub fn uses(&self, control: Control) -> bool {
        self.controls[control as usize]
            .iter()
            .any(|key| key.value != control.neutral())
    }

    /// What `numOfNotes` counts.
    pub(in crate::chart) fn count_notes_but_holds(&self) -> usize {
        self.notes.iter().filter(|note| !note.is_hold()).count()
    }
}
