//! The preset of Re:PhiEdit's shortcuts.

use std::collections::HashMap;

use serde_json::json;
use trowel::chart::model::Chart;
use trowel::chart::ui::{ChartEditor, KIND};
use trowel::shell::{commands, kinds};
use trowel::widgets::shortcut;

use super::{chart_json, note};
use crate::support::{Scratch, Window};

fn choose(window: &mut Window, preset: &str) {
    window.press("Shift+F1");
    window.frames(2);
    window.click(preset);
    window.click("Close");
}

#[test]
fn the_preset_names_real_commands_and_takes_no_keys_twice_in_any_editor() {
    let mut window = Window::open(&[]);
    choose(&mut window, "RPE's keys");
    let rebindings = shortcut::rebindings(&window.harness.ctx);
    assert!(!rebindings.is_empty());
    for (id, keys) in rebindings.iter() {
        let mut known = commands::registry(Some(&KIND));
        assert!(known.any(|(_, command)| command.id == id), "{id}");
        assert!(
            keys.iter().all(|text| shortcut::parse(text).is_some()),
            "{id}"
        );
    }
    for kind in kinds::all() {
        let mut owners = HashMap::new();
        for (_, command) in commands::registry(Some(kind)) {
            for keys in shortcut::bound(&rebindings, command) {
                let rival = owners.insert(shortcut::spell(&keys), command.id);
                assert_eq!(rival, None, "it shares keys with {}", command.id);
            }
        }
    }
}

#[test]
fn rpe_keys_edit_and_play_and_going_back_keeps_what_the_user_set() {
    let scratch = Scratch::default();
    let settings = json!({ "version": 1, "shortcuts": { "chart-flip-side": ["F12"] } });
    scratch.write("state/settings.json", settings.to_string());
    let mut tap = note(1, [2, 2]);
    tap["positionX"] = json!(135);
    let chart = scratch.write(
        "chart.json",
        chart_json(json!([{ "notes": [tap] }])).to_string(),
    );
    let mut window = Window::with_state_in(&scratch.path("state"), &[&chart]);
    choose(&mut window, "RPE's keys");
    for keys in ["N", "A", "ArrowUp", "F12", "Alt+F"] {
        window.press(keys);
    }
    let tap = &window.model::<Chart>().lines[0].notes[0];
    assert_eq!(
        (tap.x, tap.start_time.to_f64(), tap.is_in_front()),
        (-135.0, 2.25, false)
    );

    let playhead = |window: &Window| window.editor::<ChartEditor>().player().seconds();
    for (stop, is_back) in [("O", true), ("P", false)] {
        window.press("I");
        window.frames(10);
        window.press(stop);
        assert!(
            !window
                .editor::<ChartEditor>()
                .player()
                .transport
                .is_playing()
        );
        assert_eq!(playhead(&window) == 2.25, is_back);
    }
    window.press("Ctrl+L");
    assert_eq!(
        window.editor::<ChartEditor>().player().transport.rate(),
        0.5
    );

    choose(&mut window, "Trowel's keys");
    let rebindings = shortcut::rebindings(&window.harness.ctx);
    assert_eq!(Vec::from_iter(rebindings.keys()), ["chart-flip-side"]);
}
