//! The choices that the format's description leaves open. Every verdict depends on them.

use serde::{Deserialize, Serialize};

/// Declares each setting with its values, the default first.
macro_rules! settings {
    ($($field:ident: $name:ident { $first:ident = $first_key:literal $(, $other:ident = $key:literal)+ }),+ $(,)?) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default)]
        pub struct Rules {
            $(pub $field: $name,)+
        }

        $(
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
            pub enum $name {
                #[default]
                #[serde(rename = $first_key)]
                $first,
                $(#[serde(rename = $key)] $other,)+
            }
        )+

        impl Rules {
            /// Each setting's name, with these rules under each of its values and that value's
            /// name.
            pub fn settings(self) -> Vec<(&'static str, Vec<(Self, &'static str)>)> {
                vec![$((
                    stringify!($field),
                    vec![(Self { $field: $name::$first, ..self }, $first_key) $(, (Self { $field: $name::$other, ..self }, $key))+],
                )),+]
            }
        }
    };
}

settings! {
    win: Win { GemsAndAll = "gems_and_all", All = "all", GemsAndOne = "gems_and_one" },
    void: Void { Blocks = "blocks", Loses = "loses" },
    apertures: Apertures { ThreeVisits = "three_visits", TwoVisits = "two_visits", Floor = "floor" },
    troughs: Troughs { Slide = "slide", Walk = "walk" },
    rotate_c: RotateConveyors { Reverse = "reverse", Clockwise = "clockwise" },
    rotate_t: RotateTroughs { Clockwise = "clockwise", Anticlockwise = "anticlockwise" },
    holograms: Holograms { OnIsFloor = "on_is_floor", OnBlocks = "on_blocks" },
    keys: Keys { One = "one", Many = "many" },
}

impl Rules {
    /// A line for each setting, such as "Void: blocks the way".
    pub(crate) fn describe(self) -> Vec<String> {
        let line = |(name, values): (&str, Vec<(Self, &str)>)| {
            let value = values
                .into_iter()
                .find(|(rules, _)| *rules == self)
                .map_or("", |(_, value)| value);
            format!(
                "{}: {}",
                crate::tr!(&format!("level-rule-{name}")),
                crate::tr!(&format!("level-rule-{name}-{value}"))
            )
        };
        self.settings().into_iter().map(line).collect()
    }

    /// Reads the rules as a project file has them.
    pub(crate) fn from_settings(
        rules: &serde_json::Map<String, serde_json::Value>,
    ) -> Result<Self, String> {
        serde_json::from_value(rules.clone().into()).map_err(|error| error.to_string())
    }
}
