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
            &[],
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
