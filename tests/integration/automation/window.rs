use egui::Event;

use crate::readers::seed;
use crate::support::{Scratch, Window, difference};

fn run(window: &mut Window, code: &str) {
    window.press("Ctrl+Shift+E");
    window.frames(3);
    window.press("Ctrl+A");
    window.send(Event::Paste(code.to_owned()));
    window.press("Ctrl+Enter");
}

#[test]
fn a_run_is_one_undo_step_on_the_unsaved_document_and_comes_back_after_a_crash() {
    let cases = [
        (
            "rpe.json",
            "chart:add_line { Name = 'q' } table.insert(chart.lines[1].notes, { startTime = 9 })",
        ),
        (
            "level.json",
            "level:resize{ left = 1 } for x = 0, 2999 do level:set(x % 60, x // 60 + 4, 2) end",
        ),
        (
            "story.mortar",
            "dialogue:add_node('N' .. #dialogue:nodes()) dialogue:add_text('Quay', 'q') dialogue:place('Quay', 1, 2)",
        ),
        (
            "story.mortared",
            "dialogue:add_option('Quay', 'q', 'Dock') dialogue:remove_element('Dock', 1)",
        ),
    ];
    for (name, code) in cases {
        let (scratch, by_hand) = (Scratch::default(), Scratch::default());
        let (path, twin) = (
            scratch.write(name, seed(name)),
            by_hand.write(name, seed(name)),
        );
        let mut window = Window::with_state_in(&scratch.path("state"), &[&path]);
        for steps in [1, 2] {
            run(&mut window, code);
            window.settle();
            crate::support::trowel(&[&"edit", &twin, &"-e", &code]);
            let expected = crate::support::read(&twin);
            assert!(
                window.document().steps_done() == steps && window.text() == expected,
                "{name}: {:?}",
                difference(&window.text(), &expected)
            );
        }
        let edited = window.text();
        drop(window);
        let mut window = Window::restarted_with_recovery(&scratch.path("state"));
        window.click("Recover");
        window.settle();
        assert!(window.text() == edited, "{name}");
        for _ in 0..2 {
            window.press("Ctrl+Z");
        }
        assert_eq!(window.text(), seed(name));
    }
}

#[test]
fn an_error_a_stop_or_an_edit_meanwhile_changes_nothing() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.json", seed("level.json"))]);
    run(
        &mut window,
        "level:set(0, 0, 2)\nprint('so far')\nlevel:paint()",
    );
    window.settle();
    assert!(window.shows("so far") && window.shows("console:3: attempt to call a nil value"));

    run(
        &mut window,
        "level:set(0, 0, 2) print('begun'); ('a'):rep(99):find(('a*'):rep(30) .. 'b')",
    );
    window.wait_until("it runs", |window| {
        window.shows("begun") && window.shows("Running console")
    });
    window.click("Stop Edit Script");
    window.settle();
    assert!(window.shows("Stopped. Nothing has changed.") && window.document().step_count() == 0);

    run(&mut window, "level:set(0, 0, 2)");
    let editor: &mut trowel::level::ui::LevelEditor =
        window.harness.state_mut().editor_mut().unwrap();
    let document = trowel::widgets::editor::Editor::document_mut(editor);
    let had_ended = document.step_count() == 1;
    document.restore(document.fork());
    window.settle();
    assert!(
        had_ended || window.shows("its result was dropped") && window.text() == seed("level.json")
    );
}

#[test]
fn a_script_sees_the_selection_and_the_console_completes_and_undoes_its_own_typing() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[
        &scratch.write("a.json", seed("rpe.json")),
        &scratch.write("b.json", seed("level.json")),
    ]);
    window.press("Ctrl+A");
    run(&mut window, "#selection.cells, selection.area.x2");
    window.settle();
    assert!(window.shows("15    4"));

    window.click("a.json tab");
    window.press("Ctrl+A");
    run(
        &mut window,
        "for _, object in ipairs(selection.notes) do object.size = 3 end for _, object in ipairs(selection.events) do object.start = 3 end",
    );
    window.settle();
    assert_eq!(window.document().steps_done(), 1);

    window.press("Ctrl+A");
    for text in ["chart", ".", "BP"] {
        window.type_text(text);
    }
    window.press("Tab");
    window.type_text("[2].bpm");
    window.type_text(" oops");
    window.press("Ctrl+Z");
    assert_eq!(window.document().steps_done(), 1, "that undid typing");
    window.press("Ctrl+Y");
    for _ in 0..5 {
        window.press("Backspace");
    }
    window.press("Escape");
    window.press("Ctrl+Enter");
    window.settle();
    assert!(window.shows("90.5"));
    window.press("Ctrl+Z");
    assert_eq!(window.text(), seed("rpe.json"));
}

#[test]
fn a_projects_scripts_are_in_the_palette_for_their_kind_and_run_only_when_picked() {
    let scratch = Scratch::default();
    let tool = scratch.write(
        "tools/gems.lua",
        "-- edits: level\n-- Scatter gems\nlevel:set(0, 1, 2)",
    );
    scratch.write("tools/other.lua", "-- edits: chart\n-- Scatter notes");
    let (project, path) = (
        scratch.write("a.trowel", r#"{"trowel_project": 1}"#),
        scratch.write("a.json", seed("level.json")),
    );
    let mut window = Window::open(&[&project, &tool, &path]);
    assert_eq!(
        (
            window.text(),
            crate::support::trowel(&[&"check", &tool]).stdout
        ),
        (seed("level.json"), String::new())
    );
    window.press("Ctrl+P");
    window.type_text("Scatter");
    assert!(!window.shows("Scatter notes"));
    window.press("Enter");
    window.settle();
    assert_eq!(
        (
            difference(&seed("level.json"), &window.text()),
            window.document().step_label(0)
        ),
        (("1", "2"), "Run Scatter gems")
    );
}
