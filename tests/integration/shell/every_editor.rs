//! What must hold for each kind of document alike.

use egui::accesskit::Role;
use egui::{Pos2, pos2, vec2};
use egui_kittest::kittest::Queryable;

use super::{EDITORS, open_sample};
use crate::support::{Scratch, Window, read};

#[test]
fn five_undos_and_a_save_leave_the_same_bytes() {
    for (kind, file) in EDITORS {
        let scratch = Scratch::default();
        let mut window = open_sample(&scratch, kind, file);
        let original = read(&scratch.path(file));
        for _ in 0..5 {
            window.press("Ctrl+Z");
        }
        window.save();
        window.press("Ctrl+Shift+S");
        window.enter_path(&scratch.path(&file.replace('.', "-copy.")));
        assert!(
            [file, &file.replace('.', "-copy.")]
                .iter()
                .all(|name| read(&scratch.path(name)) == original),
            "{file}"
        );
    }
}

/// Tries places until a drag from one makes an edit, and takes that back.
fn place_to_drag(window: &mut Window, random: &mut fastrand::Rng) -> (Pos2, Pos2) {
    if window.shows("Scene settings") {
        window.click("map");
        window.press("B");
    }
    for _ in 0..100 {
        let from = pos2(420.0 + random.f32() * 340.0, 130.0 + random.f32() * 420.0);
        let to = from + vec2(44.0, -36.0);
        window.drag(from, to);
        if window.document().steps_done() > 0 {
            window.press("Ctrl+Z");
            return (from, to);
        }
        window.press("Escape");
    }
    panic!("no drag edits anything");
}

#[test]
fn undo_escape_or_another_tab_in_the_middle_of_a_drag_leaves_no_edit() {
    for (kind, file) in EDITORS
        .into_iter()
        .filter(|(_, file)| !file.ends_with(".lua"))
    {
        let scratch = Scratch::default();
        let random = &mut fastrand::Rng::with_seed(3);
        let mut window = open_sample(&scratch, kind, file);
        window.press("Ctrl+Shift+O");
        window.enter_path(&scratch.write("other.json", super::level("other")));
        window.press("Ctrl+Tab");
        let original = window.text();
        for keys in ["Ctrl+Z", "Escape", "Ctrl+Tab"] {
            let (from, to) = place_to_drag(&mut window, random);
            window.begin_drag(from, to);
            window.press(keys);
            window.move_to(to + vec2(9.0, 9.0));
            window.release_at(to);
            if keys == "Ctrl+Tab" {
                assert_eq!(window.text(), super::level("other"));
                window.press(keys);
            }
            assert!(
                window.text() == original && window.document().steps_done() == 0,
                "{file} {keys}"
            );
            assert!(!window.document().is_mid_gesture(), "{file} {keys}");
        }
    }
}

#[test]
fn a_reload_keeps_the_view_and_the_selection() {
    for (kind, file) in EDITORS {
        let scratch = Scratch::default();
        let random = &mut fastrand::Rng::with_seed(3);
        let mut window = open_sample(&scratch, kind, file);
        window.move_to(pos2(560.0, 330.0));
        window.send(egui::Event::Zoom(1.2));
        if file.ends_with(".lua") {
            window.drag(pos2(300.0, 200.0), pos2(400.0, 300.0));
        } else {
            let (place, _) = place_to_drag(&mut window, random);
            window.click_with(egui::PointerButton::Secondary, place);
            window.press("Escape");
        }
        window.move_to(pos2(100.0, 600.0));
        window.frames(30);
        // The status bar gives the place, the selection and the zoom.
        let status = window.app().status();
        let changed = window.text() + "\n";
        scratch.write(file, &changed);
        window.wait_until("the tab reloads", |window| window.text() == changed);
        window.settle();
        assert!(!status.is_empty() && !window.document().is_dirty());
        assert_eq!(window.app().status(), status, "{file}");
    }
}

#[test]
fn at_each_scale_the_icons_keep_their_size_and_the_bars_fit_a_full_hd_screen() {
    for (kind, file) in EDITORS {
        let scratch = Scratch::default();
        let mut window = open_sample(&scratch, kind, file);
        let sizes = [1.0, 1.5, 2.0].map(|scale| {
            let screen = egui::Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0) / scale);
            let input = window.harness.input_mut();
            input
                .viewports
                .entry(egui::ViewportId::ROOT)
                .or_default()
                .native_pixels_per_point = Some(scale);
            input.screen_rect = Some(screen);
            window.settle();
            assert_eq!(window.harness.ctx.pixels_per_point(), scale);
            let buttons = window
                .harness
                .query_all_by_role(Role::Button)
                .map(|node| node.rect());
            let outside: Vec<_> = buttons
                .filter(|rect| rect.top() < 130.0 && rect.right() > screen.right() + 1.0)
                .collect();
            assert_eq!(outside, [], "{file} at {scale}");
            assert!(
                screen.contains_rect(window.node("Inspector").rect()),
                "{file} at {scale}"
            );
            window.node("Bottom Panel").rect().size().round()
        });
        assert_eq!(sizes, [sizes[0]; 3], "{file}");
    }
}

#[test]
fn only_a_scene_has_the_scene_and_canvas_menus() {
    use egui_kittest::kittest::Queryable as _;
    for (file, is_scene) in [("scripts/runner.lua", false), ("meadow.scene", true)] {
        let scratch = Scratch::default();
        let window = super::open_sample(&scratch, &trowel::script::ui::KIND, file);
        let has_menu = |title| {
            let mut named = window.harness.query_all_by_label(title);
            named.any(|node| node.rect().bottom() <= 32.0)
        };
        assert_eq!(
            ["Game", "Scene", "Canvas"].map(has_menu),
            [true, is_scene, is_scene]
        );
    }
}
