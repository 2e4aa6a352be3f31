use trowel::level::BLANK;

use super::*;

fn with_action(action: &str) -> String {
    level_text(
        "[[1,8],[1,1]]",
        &format!(r#""data":[[{{"actions":[{action}]}}]],"#),
    )
}

#[test]
fn the_new_level_has_no_problems_and_the_smallest_lacks_only_a_goal() {
    assert_eq!(open(BLANK).model().check(None), []);
    let problems = open(&level_text("[[0]]", r#""data":[[null]],"#))
        .model()
        .check(None);
    assert_eq!(
        problems
            .iter()
            .map(|problem| (problem.code, problem.severity))
            .collect::<Vec<_>>(),
        [("level-no-goal", trowel::document::Severity::Warning)]
    );
}

#[test]
fn each_mistake_has_its_own_problem() {
    let player = |player: &str| level_text("[[1]]", "").replace(r#"{"x":0,"y":0}"#, player);
    let cases: [(String, &[&str]); 14] = [
        (
            r#"{"map":[[1]]}"#.into(),
            &["level-missing-key", "level-missing-key", "level-no-player"],
        ),
        (
            level_text("[]", ""),
            &["level-missing-key", "level-player-outside"],
        ),
        (player(""), &["level-no-player"]),
        (player(r#"{"x":1,"y":0}"#), &["level-player-outside"]),
        (
            player(r#"{"x":0,"y":0,"inventory":"sword"}"#),
            &["level-unknown-item"],
        ),
        (
            player(r#"{"x":0,"y":0,"inventory":"key_green"},{"x":0,"y":0,"inventory":"key_gren"}"#),
            &[],
        ),
        (
            level_text("[[9,9,9]]", r#""data":[[{"group":null},{"actions":[]}]],"#),
            &["level-no-group"; 2],
        ),
        (level_text("[[[1,2],77]]", ""), &["level-map-stack"]),
        (
            with_action(r#"{"type":"move","data":{"tid":1,"mx":0,"my":0}}"#),
            &["level-missing-field"],
        ),
        (
            with_action(r#"{"type":"move","data":{"tid":0,"mx":-1,"my":0}}"#),
            &["level-target-outside"],
        ),
        (
            with_action(r#"{"type":"teleport","data":{"mx":1,"my":0,"w":2147483647}}"#),
            &["level-target-outside"],
        ),
        (
            with_action(r#"{"type":"hologram","data":{"ax":1,"ay":1,"bx":0,"by":0}}"#),
            &["level-dead-wire"],
        ),
        (
            with_action(r#"{"type":"rotate_t","data":{"ax":1,"ay":"1","bx":0,"by":0}}"#),
            &["level-malformed-action"],
        ),
        (
            with_action(r#"{"type":"explode","data":{"mx":99}}"#),
            &["level-unknown-action"],
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(problem_codes(open(&text).model()), expected, "{text}");
    }
}

#[test]
fn a_map_full_of_one_mistake_gives_a_short_list_that_says_so() {
    let codes = problem_codes(
        open(&level_text(
            &serde_json::json!(vec![vec![9; 50]; 50]).to_string(),
            "",
        ))
        .model(),
    );
    assert_eq!((codes.len(), codes[200]), (201, "level-more"));
}

/// The dead wires of a level whose second cell has this action, each by its message.
fn dead_wires(map: &str, action: &str, group: &str) -> Vec<String> {
    let data = format!(r#""data":[[null,{{"actions":[{action}],"group":{group}}}]],"#);
    let mut document = open(&level_text(map, &data));
    let mut found = document.model().check(None);
    found.retain(|problem| problem.code == "level-dead-wire");
    for problem in &found {
        document.apply(String::new(), document.model().fix(problem).unwrap());
        assert_eq!(problem_codes(document.model()), [""; 0], "{map} {action}");
    }
    found.into_iter().map(|problem| problem.message).collect()
}

#[test]
fn a_wire_that_does_nothing_or_cannot_be_seen_is_reported_with_its_cause_and_removed() {
    let toggle = r#"{"type":"hologram","data":{"ax":2,"ay":0,"bx":3,"by":0}}"#;
    let shift = r#"{"type":"move","data":{"tid":0,"mx":3,"my":0}}"#;
    let jump = r#"{"type":"teleport","data":{"mx":3,"my":0}}"#;
    let swap = r#"{"type":"replace","data":{"tid":1,"nid":3,"mx":3,"my":0}}"#;
    let make = r#"{"type":"replace","data":{"tid":null,"nid":22,"mx":3,"my":0}}"#;
    let cases = [
        ("[[1,9,1,22]]", toggle, "null", None),
        ("[[1,9,1,5]]", toggle, "null", Some("range holds no tile")),
        ("[[1,9,1,1]]", &format!("{make},{toggle}"), "null", None),
        (
            "[[1,1,1,22]]",
            toggle,
            "null",
            Some("plain floor has actions"),
        ),
        ("[[1,0,1,22]]", toggle, "null", Some("no player can stand")),
        ("[[1,9,1,22]]", toggle, "[4,false]", Some("group 4")),
        ("[[1,9,1,22]]", toggle, "[4,true]", None),
        ("[[1,9,8,0]]", shift, "null", None),
        ("[[1,9,8,18]]", shift, "null", None),
        ("[[1,9,8,1]]", shift, "null", Some("needs an empty cell")),
        ("[[1,11,1,1]]", jump, "null", None),
        ("[[1,11,1,0]]", jump, "null", Some("nowhere else to land")),
        ("[[1,9,1,2]]", swap, "null", None),
        ("[[1,9,1,10]]", swap, "null", Some("never holds a tile")),
    ];
    for (map, action, group, cause) in cases {
        let found = dead_wires(map, action, group);
        assert_eq!(
            found.len(),
            usize::from(cause.is_some()),
            "{map} {action}: {found:?}"
        );
        assert!(
            cause.is_none_or(|cause| found[0].contains(cause)),
            "{found:?}"
        );
    }
}
