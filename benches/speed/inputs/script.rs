//! Lua and scenes.

use fastrand::Rng;
use serde_json::{Value, json};
use trowel::stage::{Setup, Stage};

pub const BOUNCING: &str = "local M = {}
function M:on_start() self.velocity = vec2(njin.random_range(-90, 90), njin.random_range(-90, 90)) end
function M:on_update(dt)
  local at = njin.position(self.entity) + self.velocity * dt
  if at.x < 0 or at.x > 1280 then self.velocity.x = -self.velocity.x end
  if at.y < 0 or at.y > 720 then self.velocity.y = -self.velocity.y end
  njin.set_position(self.entity, at)
end
return M";

pub fn long_script(random: &mut Rng, lines: usize) -> String {
    let function = |number| {
        format!(
            "function M:f{number}(dt)\n  local at = njin.position(self.entity) + vec2({}, 2) * dt\n  njin.draw_circle(at, 4, 0.5, 1, 0)\nend\n\n",
            random.u16(..)
        )
    };
    format!(
        "local M = {{}}\n{}return M\n",
        (0..lines / 5).map(function).collect::<String>()
    )
}

/// A class of about 100 lines, which uses the objects of an earlier one.
pub fn module(random: &mut Rng, number: usize) -> String {
    let other = match number {
        0 => "{ new = function() return {} end }".to_owned(),
        _ => format!("require('unit{}')", random.usize(..number)),
    };
    let method = |index| {
        format!(
            "--- Moves it on.\n---@param dt number\nfunction Unit:advance{index}(dt)
  local step = self.velocity * dt * {}
  self.at = self.at + step
  if self.at.x > 640 then self.friend = Other.new{{ speed = step:length() }} end
  return self.friend
end\n\n",
            random.u16(..)
        )
    };
    format!(
        "local Other = {other}\nlocal Unit = {{}}\nUnit.__index = Unit\nfunction Unit.new(options)
  return setmetatable({{ at = vec2(), velocity = vec2(options.speed, 0) }}, Unit)
end\n{}return Unit\n",
        (0..10).map(method).collect::<String>()
    )
}

/// Sprites all over the screen.
pub fn crowd(random: &mut Rng, count: usize, script: &str) -> Value {
    let sprite = json!({"texture": "trowel:tiles.png", "source": [0, 32, 16, 16]});
    let entity = |number| {
        let position = [random.u32(..1280), random.u32(..720)];
        json!({"name": format!("coin{number}"), "transform": {"position": position}, "sprite": sprite, "script": {"path": script}})
    };
    json!({"trowel_scene": 1, "entities": (0..count).map(entity).collect::<Vec<_>>()})
}

/// `code` is the scene's `a.lua`.
pub fn staged(scene: Value, code: &str) -> Stage {
    let mut stage = Stage::new(Setup::default()).expect("a stage");
    stage.set_draft("a.lua", Some(code));
    stage.set_scene(serde_json::from_value(scene).expect("a scene"));
    stage
}

/// Gives a noisy Tiled map with coins on it, for any number of its first tile.
pub fn tiled_maps(random: &mut Rng, side: usize, count: usize) -> impl Fn(usize) -> String + use<> {
    let cells = Vec::from_iter((0..side * side).map(|_| random.u32(1..=24).to_string())).join(",");
    let mut objects = String::new();
    for id in 0..count {
        let [x, y] = [(); 2].map(|()| random.usize(0..side * 16));
        objects += &format!(r#"<object id="{id}" type="coin" x="{x}" y="{y}"><point/></object>"#);
    }
    move |first_tile: usize| {
        format!(
            r#"<map width="{side}" height="{side}" tilewidth="16" tileheight="16">
            <tileset firstgid="1" columns="8"><image source="trowel:tiles.png"/></tileset>
            <layer name="walls" width="{side}" height="{side}"><data encoding="csv">{first_tile}{}</data></layer>
            <objectgroup>{objects}</objectgroup></map>"#,
            cells.trim_start_matches(|letter| letter != ',')
        )
    }
}
