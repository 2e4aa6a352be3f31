use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Beat, Uniform, UniformKind};
use crate::document::json::Origin;
use crate::tr;

/// Red, green and blue from 0 to 255.
pub type Rgb = [i32; 3];
pub const WHITE: Rgb = [255; 3];
/// In both ends of a text event, it makes the event count from one number to the other.
pub const NUMBER_MARK: &str = "%P%";

/// What a list of events animates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Property {
    MoveX,
    MoveY,
    Rotate,
    Alpha,
    Speed,
    ScaleX,
    ScaleY,
    Colour,
    Text,
    Incline,
    Paint,
    Gif,
    /// Belongs to an effect or a video, never to a line.
    Variable(Uniform),
}

impl Property {
    /// The properties that a layer has. Each is summed over a line's layers.
    pub const LAYERED: [Self; 5] = [
        Self::MoveX,
        Self::MoveY,
        Self::Rotate,
        Self::Alpha,
        Self::Speed,
    ];
    /// The properties for which a line has one list, outside its layers.
    pub const EXTENDED: [Self; 7] = [
        Self::ScaleX,
        Self::ScaleY,
        Self::Colour,
        Self::Text,
        Self::Incline,
        Self::Paint,
        Self::Gif,
    ];

    pub fn is_extended(self) -> bool {
        self >= Self::ScaleX
    }

    /// Where a line's property comes among [`Self::LAYERED`] and then [`Self::EXTENDED`].
    pub fn index(self) -> usize {
        let all = Self::LAYERED.into_iter().chain(Self::EXTENDED);
        all.take_while(|property| *property != self).count()
    }

    /// Whether its values are single numbers, which a curve can show.
    pub(crate) fn is_numeric(self) -> bool {
        match self {
            Self::Colour | Self::Text => false,
            Self::Variable(uniform) => uniform.kind == UniformKind::Number,
            _ => true,
        }
    }

    pub(crate) fn is_colour(self) -> bool {
        match self {
            Self::Variable(uniform) => uniform.kind == UniformKind::Colour,
            other => other == Self::Colour,
        }
    }

    /// The key of this property's list in the file.
    pub fn key(self) -> &'static str {
        match self {
            Self::MoveX => "moveXEvents",
            Self::MoveY => "moveYEvents",
            Self::Rotate => "rotateEvents",
            Self::Alpha => "alphaEvents",
            Self::Speed => "speedEvents",
            Self::ScaleX => "scaleXEvents",
            Self::ScaleY => "scaleYEvents",
            Self::Colour => "colorEvents",
            Self::Text => "textEvents",
            Self::Incline => "inclineEvents",
            Self::Paint => "paintEvents",
            Self::Gif => "gifEvents",
            Self::Variable(uniform) => uniform.name(),
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Variable(uniform) => uniform.name().to_owned(),
            _ => tr!(&format!("chart-property-{}", self.key())),
        }
    }

    /// What a list with no events amounts to.
    pub fn neutral(self) -> Value {
        match self {
            Self::ScaleX | Self::ScaleY => Value::Number(1.0),
            Self::Colour => Value::Colour(WHITE),
            Self::Text => Value::Text(Arc::default()),
            Self::Variable(uniform) => uniform.kind.value([0.0; 4]),
            _ => Value::Number(0.0),
        }
    }
}

/// One end of an event. Its list's [`Property`] says which kind it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Number(f64),
    Colour(Rgb),
    Text(Arc<String>),
    /// The pair or the colour of a [`Property::Variable`]. It is kept out of line, or every event
    /// would grow.
    Vector(Arc<Vec<f64>>),
}

impl Value {
    pub fn number(&self) -> f64 {
        if let Self::Number(number) = self {
            *number
        } else {
            0.0
        }
    }

    pub fn colour(&self) -> Rgb {
        match self {
            Self::Colour(colour) => *colour,
            Self::Vector(_) => [0, 1, 2].map(|channel| self.channels()[channel] as i32),
            Self::Number(_) | Self::Text(_) => WHITE,
        }
    }

    /// Its numbers, followed by zeros. A text has none.
    pub fn channels(&self) -> [f64; 4] {
        std::array::from_fn(|channel| match self {
            Self::Number(number) if channel == 0 => *number,
            Self::Colour(colour) if channel < 3 => colour[channel].into(),
            Self::Vector(numbers) if channel < numbers.len() => numbers[channel],
            _ => 0.0,
        })
    }

    pub fn text(&self) -> &str {
        if let Self::Text(text) = self {
            text
        } else {
            ""
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub origin: Origin,
    pub start_time: Beat,
    pub end_time: Beat,
    pub start: Value,
    pub end: Value,
    /// RPE's number. Any outside 1 to 29 plays as linear.
    pub easing: i32,
    /// RPE keeps values and easing equal across events that share a number other than 0.
    pub link_group: i32,
    /// `None` stands for [`Details::PLAIN`].
    details: Option<Arc<Details>>,
}

/// What few events use, kept out of line so that a million of them stay small.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Details {
    /// The part of the easing that is used, within 0 to 1.
    pub cut: [f64; 2],
    /// If not 0, `bezier_points` replace the easing and its cut.
    pub bezier: i32,
    pub bezier_points: [f64; 4],
    /// The font of a text event. If it is empty, the player uses its own.
    pub font: String,
}

impl Details {
    pub(crate) const PLAIN: Self = Self {
        cut: [0.0, 1.0],
        bezier: 0,
        bezier_points: [0.0; 4],
        font: String::new(),
    };
}

impl Event {
    pub const LINEAR: i32 = 1;

    pub fn new(start_time: Beat, end_time: Beat, start: Value, end: Value) -> Self {
        Self::with_origin(Origin::fresh(), [start_time, end_time], [start, end])
    }

    pub(in crate::chart) fn with_origin(
        origin: Origin,
        [start_time, end_time]: [Beat; 2],
        [start, end]: [Value; 2],
    ) -> Self {
        Self {
            origin,
            start_time,
            end_time,
            start,
            end,
            easing: Self::LINEAR,
            link_group: 0,
            details: None,
        }
    }

    /// Whether it changes its value by one of the easings other than linear.
    pub(crate) fn is_eased(&self) -> bool {
        (2..=29).contains(&self.easing) && self.start != self.end
    }

    /// Its [channels](Value::channels), this share of the way from its start to its end.
    pub(crate) fn channels_at(&self, share: f64) -> [f64; 4] {
        let (start, end) = (self.start.channels(), self.end.channels());
        std::array::from_fn(|channel| start[channel] + (end[channel] - start[channel]) * share)
    }

    pub fn details(&self) -> &Details {
        static PLAIN: Details = Details::PLAIN;
        self.details.as_deref().unwrap_or(&PLAIN)
    }

    /// Whether its details are [`Details::PLAIN`].
    pub(in crate::chart) fn is_plain(&self) -> bool {
        self.details.is_none()
    }

    pub fn change_details(&mut self, change: impl FnOnce(&mut Details)) {
        let mut details = self.details().clone();
        change(&mut details);
        self.details = (details != Details::PLAIN).then(|| Arc::new(details));
    }
}

/// In the file's order, which is by start time unless the file had it otherwise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EventList {
    pub property: Property,
    pub events: Vec<Event>,
}
