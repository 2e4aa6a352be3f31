//! A chart's `META`, and the fields that it shares with the info files.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Meta {
    /// 142 is RPE 1.4.2.
    pub rpe_version: Option<i32>,
    /// How far into the song the chart's time 0 lies.
    pub offset_ms: f64,
    pub name: String,
    pub id: String,
    /// Paths relative to the chart.
    pub song: String,
    pub background: String,
    pub composer: String,
    pub charter: String,
    pub level: String,
    pub illustrator: String,
    pub duration_seconds: Option<f64>,
}

/// A text that an info file holds, in the order in which RPE writes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Name,
    Id,
    Song,
    Background,
    /// The name of the chart's own file, which `META` does not hold.
    Chart,
    Level,
    Composer,
    Charter,
    Illustrator,
}

impl Field {
    pub const ALL: [Self; 9] = [
        Self::Name,
        Self::Id,
        Self::Song,
        Self::Background,
        Self::Chart,
        Self::Level,
        Self::Composer,
        Self::Charter,
        Self::Illustrator,
    ];
    pub(crate) const CREDITS: [Self; 5] = [
        Self::Name,
        Self::Level,
        Self::Composer,
        Self::Charter,
        Self::Illustrator,
    ];

    /// In `info.yml`, which has all but the id.
    pub fn key(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Id => "path",
            Self::Song => "music",
            Self::Background => "illustration",
            Self::Chart => "chart",
            Self::Level => "level",
            Self::Composer => "composer",
            Self::Charter => "charter",
            Self::Illustrator => "illustrator",
        }
    }

    pub fn is_file(self) -> bool {
        matches!(self, Self::Song | Self::Background | Self::Chart)
    }
}

impl Meta {
    /// The version whose rules the players apply.
    pub(crate) fn played_version(&self) -> i32 {
        self.rpe_version.unwrap_or(160)
    }

    pub fn text(&self, field: Field) -> &str {
        match field {
            Field::Name => &self.name,
            Field::Id => &self.id,
            Field::Song => &self.song,
            Field::Background => &self.background,
            Field::Chart => "",
            Field::Level => &self.level,
            Field::Composer => &self.composer,
            Field::Charter => &self.charter,
            Field::Illustrator => &self.illustrator,
        }
    }

    pub fn set_text(&mut self, field: Field, text: String) {
        match field {
            Field::Name => self.name = text,
            Field::Id => self.id = text,
            Field::Song => self.song = text,
            Field::Background => self.background = text,
            Field::Chart => {}
            Field::Level => self.level = text,
            Field::Composer => self.composer = text,
            Field::Charter => self.charter = text,
            Field::Illustrator => self.illustrator = text,
        }
    }
}
