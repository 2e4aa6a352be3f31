use super::*;
use crate::stage::{printed, raised, shown};

const FLOOR: &str = "njin.material3d_set{specular = 0} njin.draw_plane3d(nil, {20, 20})";
const DARK: &str = "njin.light3d_set{color = {0, 0, 0}, ambient = {0, 0, 0}}";

#[test]
fn the_sun_casts_shadows_when_told_to() {
    let levels = |shadows: bool, material: &str| {
        let sun = format!(
            "njin.light3d_set{{direction = {{1, -1, 0}}, ambient = {{0.2, 0.2, 0.2}}, shadows = {shadows}}}"
        );
        let picture = shot(
            &sun,
            ABOVE,
            &format!("{FLOOR} {material} njin.draw_cube3d({{0, 2, 0}})"),
        );
        [-2.0, 2.0].map(|x| picture.level(x, 0.0))
    };
    assert_eq!(
        [levels(true, ""), levels(false, "")],
        [[231, 51], [231, 231]]
    );
    assert_eq!(
        levels(true, "njin.material3d_set{cast_shadows = false}"),
        [231, 231]
    );
}

#[test]
fn the_light_is_merged_and_holds_from_the_next_pass() {
    let code = "njin.light3d_set{shadows = true, color = {g = 0.5}} njin.light3d_set{shadow_range = 9} local l = njin.light3d_get()
        print(l.direction, l.color.r, l.color.g, l.shadows, l.shadow_range, l.fog_density, l.fog_color.b, l.shadow_softness)";
    assert_eq!(
        printed(code),
        "vec3(-0.4, -1, -0.3) 1.0 0.5 true 9.0 0.0 0.75 nil"
    );
    let mut game = film(FLAT, ABOVE, &format!("{DARK} {FLOOR}"));
    assert_eq!(
        [game.shot().level(0.0, 0.0), game.shot().level(0.0, 0.0)],
        [255, 0]
    );
}

#[test]
fn fog_leaves_what_its_formula_says() {
    let picture = shot(
        &format!("{FLAT} njin.light3d_set{{fog_color = {{0, 0, 0}}, fog_density = 0.1}}"),
        ABOVE,
        FLOOR,
    );
    assert_eq!(
        picture.level(0.0, 0.0),
        (255.0 / std::f32::consts::E).round() as i32
    );
}

#[test]
fn lamps_fade_to_their_radius_keep_to_their_cone_and_cast_shadows() {
    let lit = |lamp: &str| {
        shot(
            DARK,
            ABOVE,
            &format!(
                "{FLOOR} njin.draw_cube3d({{1, 0.5, 0}}, {{0.2, 1, 1}}) njin.light3d_add{{{lamp}}}"
            ),
        )
    };
    let point = lit("position = {0, 1, 0}, radius = 3, color = {1, 0, 0}");
    assert!(matches!(
        [0.0, -1.0, -3.0].map(|x| point.at(x, 0.0)),
        [[100..=120, 0, 0], [40..=60, 0, 0], BLACK]
    ));
    let spot = lit("kind = 'spot', position = {-2, 1, 0}, cone = 90");
    assert!(spot.level(-2.5, 0.0) > 150 && spot.level(-3.1, 0.0) == 0);
    for kind in ["kind = 'point'", "kind = 'spot', cone = 140"] {
        let [open, shaded] = [false, true].map(|shadows| {
            lit(&format!(
                "{kind}, position = {{0, 2, 0}}, shadows = {shadows}"
            ))
        });
        assert!(
            open.level(1.7, 0.0) > 60 && shaded.level(1.7, 0.0) == 0,
            "{kind}"
        );
        assert!(
            [(-1.7, 0.0), (0.0, 2.5), (0.0, -2.5)]
                .iter()
                .all(|&(x, y)| open.at(x, y) == shaded.at(x, y)),
            "{kind}"
        );
    }
    let mut crowded = film(
        DARK,
        ABOVE,
        &format!(
            "{FLOOR} for n = 1, 17 do njin.light3d_add{{position = {{0, 1, 0}}, intensity = n // 17}} end"
        ),
    );
    crowded.0.advance(0.01);
    assert!(crowded.advice().contains("at most 16") && crowded.shot().level(0.0, 0.0) == 0);
}

#[test]
fn the_sun_stands_where_hour_latitude_and_season_put_it() {
    let game = Game::new("");
    game.expect_near(
        "njin.sky3d_sun_direction{hour = 15}",
        [-std::f32::consts::FRAC_1_SQRT_2, 0.5792, 0.4056],
        1e-4,
    );
    game.expect_near(
        "njin.sky3d_sun_direction{hour = 12, latitude = 23.44, season = 1}",
        [0.0, 1.0, 0.0],
        1e-4,
    );
    game.expect_near(
        "njin.sky3d_sun_direction{hour = 6, north = 90}",
        [0.0, 0.0, -1.0],
        1e-4,
    );
}

#[test]
fn weathers_have_the_engines_numbers() {
    let fields = "local w = njin.weather3d_preset('rain') print(w.clouds, ('%.3f'):format(w.fog), w.rain, w.snow, w.wind, w.wetness, w.cover_auto)";
    assert_eq!(printed(fields), "1.0 0.009 1.0 0.0 vec2(5, 1.5) 1.0 true");
    assert_eq!(shown("njin.weather3d_preset('clear').clouds"), "0.25");
    for code in [
        "njin.weather3d_preset('hail')",
        "njin.draw_sky3d{weather = {preset = 'hail'}}",
    ] {
        assert!(
            raised(code)
                .ends_with("njin: unknown weather 'hail' (clear, overcast, rain, snow, fog)")
        );
    }
}

#[test]
fn the_sky_shows_the_hour_and_drives_the_light() {
    let sky = |options: &str| {
        shot(
            "",
            "target = {0, 1, 0.7}",
            &format!("njin.draw_sky3d{{weather = {{clouds = 0}}, {options}}}"),
        )
    };
    let noon = sky("hour = 12");
    let night = sky("hour = 0");
    assert!(matches!(
        (noon.at(0.0, 0.0), noon.at(3.5, 2.5)),
        ([250..=255, 230..=255, _], [..110, _, 190..=255])
    ));
    assert!(
        sky("hour = 12, sun_size = 4").count(|pixel| pixel[0] > 250)
            > 8 * noon.count(|pixel| pixel[0] > 250)
    );
    assert!(
        night.count(|pixel| pixel[2] < 60) > 17_000
            && night.differences(&sky("hour = 0, stars = false")) > 20
    );

    let mut game = film(
        "options = {hour = 15, weather = 'fog'} njin.light3d_set{shadows = true}",
        "",
        "njin.draw_sky3d(options)",
    );
    game.frames(1);
    game.expect_near(
        "njin.light3d_get().direction + njin.sky3d_sun_direction(options)",
        [0.0; 3],
        1e-6,
    );
    assert_eq!(
        game.ask("njin.light3d_get().shadows, njin.light3d_get().fog_density > 0.029"),
        "true, true"
    );
    game.run("options = {hour = 0}");
    game.frames(1);
    let moon = "(function(l) return l.direction.y < 0, l.color.b > l.color.r, l.color.b < 0.5, l.fog_density end)(njin.light3d_get())";
    assert_eq!(game.ask(moon), "true, true, true, 0");
    game.run("options = {hour = 12, drive_light = false}");
    game.frames(1);
    assert_eq!(game.ask(moon), "true, true, true, 0");
}

#[test]
fn weather_brings_clouds_rain_and_snow_that_move() {
    let filmed = |weather: &str| {
        film(
            "",
            "target = {0, 0.6, -1}",
            &format!("njin.draw_sky3d{{weather = {weather}}}"),
        )
    };
    let blue = |weather| {
        filmed(weather)
            .shot()
            .count(|[red, _, blue]| blue > red.saturating_add(40))
    };
    let [cloudless, clear, overcast] = ["{clouds = 0}", "'clear'", "'overcast'"].map(blue);
    assert!(
        cloudless > clear + 300 && clear > 10_000 && overcast < 500,
        "{cloudless} {clear} {overcast}"
    );
    for kind in ["rain", "snow"] {
        let mut game = filmed(&format!("'{kind}'"));
        let dry = filmed(&format!("{{preset = '{kind}', {kind} = 0}}")).shot();
        let first = game.shot();
        game.frames(10);
        assert!(
            first.differences(&dry) > 100 && game.shot().differences(&first) > 100,
            "{kind}"
        );
    }
    let far = |weather: &str| {
        shot(
            "",
            "",
            &format!(
                "njin.draw_sky3d{{weather = '{weather}'}} njin.draw_cube3d({{0, 0, -60}}, {{9, 9, 9}}, {{0, 0, 0}})"
            ),
        )
    };
    assert!(far("clear").level(0.0, 0.0) < 20 && far("fog").level(0.0, 0.0) > 150);
}
