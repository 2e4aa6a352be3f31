//! Every function of the `njin` module, by group.

pub(super) const GROUPS: &[(&str, &str)] = &[
    ("vector", "vec2 vec3"),
    ("time", "delta elapsed time_scale set_time_scale"),
    ("random", "random random_range random_int"),
    ("entity", "entity_create entity_destroy entity_valid"),
    (
        "transform",
        "position set_position rotation set_rotation scale set_scale position3d set_position3d rotation3d \
         set_rotation3d scale3d set_scale3d",
    ),
    (
        "input",
        "key_pressed key_held key_released mouse_pos mouse_delta mouse_wheel mouse_pressed action_pressed \
         action_held action_released axis mouse_held mouse_released",
    ),
    ("timer", "after every cancel tween_move tween_scale tween_rotate tween_value tween_cancel"),
    ("sound", "sound_load sound_play sound_play_at sound_play3d sound_stop"),
    ("scene", "scene_set scene_fade"),
    ("draw2d", "draw_rect draw_circle draw_line draw_text"),
    ("body2d", "platformer_input platformer platformer_set_velocity topdown_input topdown topdown_set_velocity"),
    ("collision2d", "collision_move overlap_rect overlap_point raycast2d"),
    (
        "sprite",
        "sprite_flip sprite_visible sprite_tint anim_play anim_stop anim_resume anim_current anim_set \
         anim_trigger",
    ),
    ("camera2d", "camera_spawn camera_follow"),
    ("tilemap", "tile_get tile_set tile_cell tile_solid"),
    ("particles2d", "particles_burst particles_spawn"),
    (
        "physics3d",
        "raycast3d body_velocity body_set_velocity body_impulse character_move character_position \
         character_grounded",
    ),
    (
        "nav3d",
        "nav3d_path nav3d_set_target nav3d_stop nav3d_position nav3d_velocity nav3d_arrived nav3d_set_filter \
         nav3d_agent_filter nav3d_add_area nav3d_remove_area nav3d_add_obstacle nav3d_move_obstacle \
         nav3d_remove_obstacle",
    ),
    (
        "draw3d",
        "begin_3d end_3d draw_cube3d draw_sphere3d draw_cylinder3d draw_capsule3d draw_plane3d draw_shape3d \
         material3d_set",
    ),
    (
        "model3d",
        "model_load model_valid draw_model model_anim_count model_anim_find model_anim_name \
         model_anim_duration model_morph_count model_bone_count model_bone_find model_bone_position \
         model3d_set model3d",
    ),
    ("light3d", "light3d_set light3d_get light3d_add draw_sky3d sky3d_sun_direction weather3d_preset"),
    ("light2d", "lighting_set light2d_set"),
    (
        "ui",
        "ui_begin ui_end ui_row ui_label ui_space ui_button ui_toggle ui_slider ui_choice ui_progress ui_back \
         ui_active ui_mouse_over ui_last_rect ui_toast ui_input ui_typing",
    ),
    ("text", "font_load draw_text_font text_measure tr trf"),
    (
        "spline",
        "spline_create spline_set_points spline_destroy spline_valid spline_length spline_point \
         spline_point_at spline_tangent_at spline_nearest spline_follow spline_draw_debug",
    ),
    ("post3d", "post3d_set post3d_off decal3d_add decal3d_remove decal3d_clear"),
    ("log", "log warn error"),
];
