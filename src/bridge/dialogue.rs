//! A dialogue being played. It calls no Lua itself: it says what to call, and `module.lua` does.

use std::collections::HashMap;
use std::sync::Arc;

use mlua::{FromLua, IntoLua, Lua, Table, UserData, UserDataMethods};

use super::saving::TalkPlace;
use super::{Content, Shared, answer};
use crate::dialogue::Dialogue;
use crate::dialogue::model::condition::{Argument, Call, Value};
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::Outline;
use crate::dialogue::playback::performance::Performance;
use crate::dialogue::playback::{Pick, Playthrough, Prompt, Scene};
use crate::document::AnyDocument;
use crate::tr;

pub struct Story(Arc<Outline>);

impl Content for Story {
    fn of(document: Box<dyn AnyDocument>) -> Option<Self> {
        Dialogue::new(document).map(|dialogue| Self(dialogue.outline()))
    }
}

impl IntoLua for Value {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        match self {
            Self::Bool(flag) => lua.pack(flag),
            Self::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
                lua.pack(number as i64)
            }
            Self::Number(number) => lua.pack(number),
            Self::Text(text) => lua.pack(text),
        }
    }
}

impl FromLua for Value {
    fn from_lua(value: mlua::Value, _: &Lua) -> mlua::Result<Self> {
        Ok(match value {
            mlua::Value::Integer(number) => Self::Number(number as f64),
            mlua::Value::Number(number) => Self::Number(number),
            mlua::Value::String(text) => Self::Text(text.to_string_lossy()),
            other => Self::Bool(!matches!(
                other,
                mlua::Value::Nil | mlua::Value::Boolean(false)
            )),
        })
    }
}

/// The name, then the arguments. As in a game, one that is a name arrives as that name.
fn call_table(lua: &Lua, call: &Call) -> mlua::Result<Table> {
    let arguments = call.arguments.iter().map(|argument| match argument {
        Argument::Value(value) => value.clone(),
        Argument::Name(name) => Value::Text(name.clone()),
        Argument::Call(inner) => Value::Text(inner.to_string()),
    });
    lua.create_sequence_from(
        [Value::Text(call.name.clone())]
            .into_iter()
            .chain(arguments),
    )
}

pub struct Talk {
    story: Shared<Story>,
    outline: Arc<Outline>,
    start: Option<String>,
    playthrough: Playthrough,
    scene: Scene,
    /// `None` from a move until the game has answered all that the new page asks.
    performance: Option<Performance>,
    /// How far the performance has got, so that it carries on from there after an edit.
    seconds: f64,
}

impl Talk {
    pub fn new(story: Shared<Story>) -> Self {
        let (playthrough, scene) = Default::default();
        Self {
            story,
            outline: Arc::default(),
            start: None,
            playthrough,
            scene,
            performance: None,
            seconds: 0.0,
        }
    }

    pub(super) fn place(&self) -> TalkPlace {
        let playthrough = self.playthrough.clone();
        let choices = playthrough.choices.into_iter();
        TalkPlace {
            start: self.start.clone(),
            choices: choices.map(|pick| (pick.text, pick.position)).collect(),
            pages_turned: playthrough.pages_turned,
            values: playthrough.values,
            answers: playthrough.answers.into_iter().collect(),
            // A page whose typing was skipped has had endless time, which JSON cannot say.
            seconds: (self.performance.is_some()).then(|| self.seconds.min(f64::from(u32::MAX))),
        }
    }

    /// What had fired by then does not fire again.
    pub(super) fn resume(&mut self, place: TalkPlace) {
        let pick = |(text, position)| Pick {
            id: None,
            text,
            position,
        };
        self.follow_file();
        self.start = place.start;
        self.playthrough = Playthrough {
            start: None,
            choices: place.choices.into_iter().map(pick).collect(),
            pages_turned: place.pages_turned,
            values: place.values,
            answers: place.answers.into_iter().collect(),
        };
        self.moved();
        if let Some(seconds) = place.seconds {
            self.seconds = seconds.max(0.0);
            let performance = self.performance.insert(Performance::new(&self.scene.step));
            performance.advance(self.seconds);
        }
    }

    fn run(&mut self) {
        self.playthrough.start = self
            .start
            .as_ref()
            .and_then(|name| self.outline.node_named(name))
            .map(|node| node.id);
        self.scene = self.playthrough.run(&self.outline);
    }

    /// Returns whether the file has changed.
    fn follow_file(&mut self) -> bool {
        let latest = self.story.borrow().content.0.clone();
        let is_new = !Arc::ptr_eq(&latest, &self.outline);
        self.outline = latest;
        is_new
    }

    /// What was asked on the way to the next page may have another answer once this page's cues
    /// have fired.
    fn ask_ahead_again(&mut self) {
        self.playthrough.forget_answers_after(&self.scene);
        self.run();
    }

    fn moved(&mut self) {
        self.performance = None;
        self.seconds = 0.0;
        self.run();
    }

    /// The next call that the game has to answer before anything is shown.
    fn question(&mut self) -> Option<Call> {
        if self.follow_file() {
            self.run();
        }
        if let Some((_, call)) = &self.scene.unanswered {
            return Some(call.clone());
        }
        if self
            .performance
            .as_ref()
            .is_none_or(|performance| *performance.step() != self.scene.step)
        {
            let mut performance = Performance::new(&self.scene.step);
            // After an edit, what has fired does not fire again.
            if self.performance.is_some() {
                performance.advance(self.seconds);
            }
            self.performance = Some(performance);
        }
        None
    }

    fn is_typing(&self) -> bool {
        self.performance
            .as_ref()
            .is_some_and(|performance| !performance.is_over())
    }

    fn page(&self, lua: &Lua) -> mlua::Result<Option<Table>> {
        let has_ended = !matches!(self.scene.prompt, Prompt::Continue | Prompt::Choose(_));
        let is_read =
            self.playthrough.has_turned_past(&self.scene) || self.scene.step.text.is_empty();
        if has_ended && is_read && !self.is_typing() {
            return Ok(None);
        }
        let (table, options, text) = (
            lua.create_table()?,
            lua.create_table()?,
            &self.scene.step.text,
        );
        if let (Prompt::Choose(offers), false) = (&self.scene.prompt, self.is_typing()) {
            for offer in offers {
                let option = lua.create_table_from([("text", offer.text.as_str())])?;
                option
                    .set("enabled", offer.unmet.is_none())
                    .and_then(|()| options.raw_push(option))?;
            }
        }
        table.set("text", text.as_str())?;
        table.set(
            "shown",
            String::from_iter(
                text.chars()
                    .take(self.performance.as_ref().map_or(0, Performance::shown)),
            ),
        )?;
        table.set(
            "node",
            self.scene
                .node
                .and_then(|id| self.outline.node(id))
                .map(|node| node.name.as_str()),
        )?;
        table.set("is_typing", self.is_typing())?;
        table.set("options", options).map(|()| Some(table))
    }
}

impl UserData for Talk {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method_mut(
            "begin",
            |_, talk, (start, values): (Option<String>, HashMap<String, Value>)| {
                talk.follow_file();
                if let Some(name) = start
                    .as_ref()
                    .filter(|name| talk.outline.node_named(name).is_none())
                {
                    return answer(Err(tr!("dialogue-missing-node", name = name)));
                }
                talk.start = start;
                talk.playthrough = Playthrough {
                    values: values.into_iter().collect(),
                    ..Playthrough::default()
                };
                talk.moved();
                answer(Ok(true))
            },
        );
        methods.add_method_mut("question", |lua, talk, ()| {
            talk.question()
                .map(|call| call_table(lua, &call))
                .transpose()
        });
        methods.add_method_mut("answer", |_, talk, value: Option<Value>| {
            if let Some((occasion, _)) = talk.scene.unanswered.take() {
                talk.playthrough.answers.insert(occasion, value);
                talk.run();
            }
            Ok(())
        });
        methods.add_method_mut("advance", |lua, talk, seconds: Option<f64>| {
            let seconds = seconds.map_or(f64::INFINITY, |seconds| seconds.max(0.0));
            talk.seconds += seconds;
            let fired = talk
                .performance
                .as_mut()
                .map(|performance| performance.advance(seconds))
                .unwrap_or_default();
            fired
                .iter()
                .flat_map(|(_, firing)| &firing.actions)
                .map(|call| call_table(lua, call))
                .collect::<Result<Vec<_>, _>>()
        });
        methods.add_method_mut("ask_ahead_again", |_, talk, ()| {
            talk.ask_ahead_again();
            Ok(())
        });
        methods.add_method("is_typing", |_, talk, ()| Ok(talk.is_typing()));
        methods.add_method("page", |lua, talk, ()| talk.page(lua));
        methods.add_method_mut("turn", |_, talk, ()| {
            let is_last = talk.scene.prompt != Prompt::Continue;
            if !matches!(talk.scene.prompt, Prompt::Choose(_)) {
                talk.playthrough.turn_page(&talk.scene);
                if !is_last {
                    talk.moved();
                }
            }
            Ok(talk.scene.prompt.fault().filter(|_| is_last))
        });
        methods.add_method_mut("choose", |_, talk, number: usize| {
            let Prompt::Choose(offers) = &talk.scene.prompt else {
                return Ok(false);
            };
            let Some(offer) = offers
                .get(number.wrapping_sub(1))
                .filter(|offer| offer.unmet.is_none())
            else {
                return Ok(false);
            };
            talk.playthrough.choose(&talk.scene, offer);
            talk.moved();
            Ok(true)
        });
        methods.add_method("get", |_, talk, name: String| {
            let set = talk
                .scene
                .assigned
                .get(&name)
                .or(talk.playthrough.values.get(&name))
                .cloned();
            Ok(set.or_else(|| Names::of(&talk.outline).initial(&name)))
        });
    }
}
