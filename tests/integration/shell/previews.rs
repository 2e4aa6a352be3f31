//! The preview enlarged, in a window of its own, and scaled by whole numbers.

use std::cell::RefCell;
use std::rc::Rc;

use egui::{Context, Event, Key, Modifiers, RawInput, Rect, ViewportEvent, ViewportInfo, vec2};
use egui_kittest::kittest::Queryable;
use trowel::chart::ui::ChartEditor;
use trowel::script::ui::SceneEditor;

use super::{EDITORS, level, open_sample};
use crate::support::{Scratch, Window};

/// Stands in for the system, which the harness lacks: it runs the frames of a second window.
#[derive(Default)]
struct SecondWindow {
    events: Vec<Event>,
    is_closed_by_user: bool,
    /// Of its last frame.
    shape_count: usize,
    asked_size: Option<egui::Vec2>,
}

fn allow_second_window(window: &Window) -> Rc<RefCell<SecondWindow>> {
    let shared = Rc::new(RefCell::new(SecondWindow::default()));
    let second = Rc::clone(&shared);
    window.harness.ctx.set_embed_viewports(false);
    Context::set_immediate_viewport_renderer(move |context, mut viewport| {
        let mut second = second.borrow_mut();
        let mut info = ViewportInfo {
            parent: Some(viewport.ids.parent),
            ..ViewportInfo::default()
        };
        if std::mem::take(&mut second.is_closed_by_user) {
            info.events.push(ViewportEvent::Close);
        }
        let mut input = RawInput {
            viewport_id: viewport.ids.this,
            screen_rect: Some(Rect::from_min_size(egui::Pos2::ZERO, vec2(900.0, 500.0))),
            events: std::mem::take(&mut second.events),
            ..RawInput::default()
        };
        input.viewports.insert(viewport.ids.this, info);
        let output = context.run_ui(input, |ui| (viewport.viewport_ui_cb)(ui));
        second.shape_count = output.shapes.len();
        second.asked_size = viewport.builder.inner_size;
        output.drop_without_applying_deltas();
    });
    shared
}

fn press_in(second: &RefCell<SecondWindow>, window: &mut Window, key: Key) {
    second.borrow_mut().events = Vec::from([true, false].map(|pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    }));
    for _ in 0..6 {
        window.frame_through_hook(Vec::new());
    }
}

fn is_docked(window: &Window) -> bool {
    window.harness.query_by_label("Game screen").is_some()
}

#[test]
fn every_editors_preview_can_be_enlarged_and_escape_brings_the_editor_back() {
    let pictures = ["Preview", "Level preview", "Game screen", "Game", "Game"];
    for ((kind, file), picture) in EDITORS.into_iter().zip(pictures) {
        let scratch = Scratch::default();
        let mut window = open_sample(&scratch, kind, file);
        let small = window.node(picture).rect();
        window.click("Enlarge Preview");
        window.frames(3);
        assert!(
            window.node(picture).rect().width() > small.width() * 1.3,
            "{file}"
        );
        window.press("Escape");
        window.frames(3);
        assert_eq!(window.node(picture).rect(), small, "{file}");
    }
}

#[test]
fn an_edit_beneath_an_enlarged_preview_uncovers_the_editor() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.json", level("a"))]);
    window.press("Ctrl+A");
    window.press("Shift+F4");
    assert!(window.node("Preview").rect().width() > 1200.0);
    window.press("Delete");
    window.settle();
    assert!(window.document().is_dirty() && window.node("Preview").rect().width() < 500.0);
}

#[test]
fn the_previews_own_window_takes_keys_is_remembered_and_docks_when_closed() {
    let scratch = Scratch::default();
    let (kind, file) = EDITORS[2];
    let mut window = open_sample(&scratch, kind, file);
    let second = allow_second_window(&window);
    window.click("Preview in Its Own Window");
    assert!(!is_docked(&window) && second.borrow().shape_count > 10);

    press_in(&second, &mut window, Key::Space);
    assert!(
        window
            .editor::<ChartEditor>()
            .player()
            .transport
            .is_playing()
    );
    press_in(&second, &mut window, Key::Space);
    assert!(
        !window
            .editor::<ChartEditor>()
            .player()
            .transport
            .is_playing()
    );

    window.press("Ctrl+Q");
    window.settle();
    drop(window);
    let mut window = Window::with_state_in(&scratch.path(".state"), &[]);
    let second = allow_second_window(&window);
    window.frames(2);
    assert_eq!(second.borrow().asked_size, Some(vec2(900.0, 500.0)));
    assert!(!is_docked(&window));

    second.borrow_mut().is_closed_by_user = true;
    window.frames(3);
    assert!(is_docked(&window));
}

#[test]
fn a_line_is_dragged_in_the_previews_own_window_as_one_step() {
    let scratch = Scratch::default();
    let (kind, file) = EDITORS[2];
    let mut window = open_sample(&scratch, kind, file);
    let second = allow_second_window(&window);
    window.press("Ctrl+Alt+W");
    window.frames(3);
    let place_of_line = |window: &Window| {
        let scene = window.editor::<ChartEditor>().scene();
        scene.lines[0].pose.position
    };
    let start = place_of_line(&window);
    let from = window.editor::<ChartEditor>().screen_point(start).unwrap();
    let to = from - vec2(0.0, 80.0);
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: egui::PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    for event in [
        Event::PointerMoved(from),
        button(from, true),
        Event::PointerMoved(from.lerp(to, 0.5)),
        Event::PointerMoved(to),
        button(to, false),
    ] {
        second.borrow_mut().events.push(event);
        window.frames(2);
    }
    assert_eq!(window.document().step_count(), 1);
    assert!(place_of_line(&window).y > start.y + 100.0);
}

#[test]
fn a_key_in_the_previews_own_window_does_not_edit_the_code() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("game.lua", "return {}")]);
    let second = allow_second_window(&window);
    window.press("Ctrl+Alt+W");
    window.press("End");
    press_in(&second, &mut window, Key::Backspace);
    assert_eq!(window.text(), "return {}");
}

#[test]
fn a_pixelated_game_is_enlarged_by_whole_pixels_and_still_finds_the_pointer() {
    let scratch = Scratch::default();
    scratch.write(
        "a.lua",
        "local M = {}
         function M:on_update()
           local at = njin.mouse_pos()
           local cell = (at.x // 10 | 0) .. ',' .. (at.y // 10 | 0)
           if cell ~= self.cell then self.cell = cell print('cell ' .. cell) end
         end
         return M",
    );
    let scene = scratch.write(
        "a.scene",
        r#"{"trowel_scene": 1, "screen": [300, 160], "pixelated": true,
            "entities": [{"name": "a", "transform": {}, "script": {"path": "a.lua"}}]}"#,
    );
    for (pixels_per_point, scale) in [(1.0, 1.0), (1.25, 1.0), (1.5, 2.0), (2.0, 3.0)] {
        let mut window = Window::open(&[&scene]);
        let viewports = &mut window.harness.input_mut().viewports;
        let root = viewports.entry(egui::ViewportId::ROOT).or_default();
        root.native_pixels_per_point = Some(pixels_per_point);
        window.wait_until("the game is drawn", |window| {
            window.editor::<SceneEditor>().session().frame_count() > 5
        });
        window.frames(2);
        let game = window.node("Game").rect();
        let pixels = game.size() * pixels_per_point;
        assert!(
            (pixels - vec2(300.0, 160.0) * scale).length() < 0.01,
            "{pixels:?} at {pixels_per_point}"
        );
        window.move_to(game.min + vec2(255.0, 35.0) * scale / pixels_per_point);
        window.wait_until("the game sees the pointer", |window| {
            let session = window.editor::<SceneEditor>().session();
            session
                .console
                .iter()
                .any(|line| line.message == "cell 25,3")
        });
    }
}
