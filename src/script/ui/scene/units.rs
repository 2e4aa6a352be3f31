//! What the numbers in a scene measure.

use crate::stage::scene::is_3d;

/// `component` is empty for the scene's own settings.
pub fn unit_of(component: &str, key: &str) -> Option<&'static str> {
    let [length, speed, acceleration] = if is_3d(component) {
        ["m", "m/s", "m/s²"]
    } else {
        ["px", "px/s", "px/s²"]
    };
    let ends_with = |endings: &[&str]| endings.iter().any(|ending| key.ends_with(ending));
    Some(match key {
        "speed" if ["animator", "model3d"].contains(&component) => "×",
        "to" if component == "animator" => return None,
        "scale" | "zoom" | "size_jitter" => "×",
        "rotation" | "angle" | "cone" | "fovy" | "spread" | "elevation" | "max_slope" => "°",
        "spin" => "°/s",
        "life" | "wait" | "smoothing" | "jump_buffer" | "wall_jump_lock" | "dash_cooldown" => "s",
        "rate" | "fps" | "fixed_hz" => "/s",
        "hour" => "h",
        "mass" => "kg",
        "temperature" => "K",
        "max_fall" | "wall_jump" => speed,
        "position" | "offset" | "points" | "area" | "deadzone" | "lookahead" | "bounds"
        | "source" | "screen" | "margin" | "spacing" | "size_start" | "size_end" | "thickness"
        | "rounding" | "to" => length,
        _ if ends_with(&["time"]) => "s",
        _ if ends_with(&["speed"]) => speed,
        _ if ends_with(&["accel", "decel", "gravity"]) => acceleration,
        _ if ends_with(&["size", "radius", "height", "climb", "distance"]) => length,
        _ => return None,
    })
}
