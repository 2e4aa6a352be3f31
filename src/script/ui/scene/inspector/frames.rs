//! Picking a sprite's frame, or the frames of an animator's clips, on the picture itself.

use egui::{Align2, FontId, Painter, Rect, RichText, Sense, Ui, vec2};
use glam::Vec2;
use serde_json::json;

use super::form::Form;
use crate::document::Action;
use crate::document::json::Change;
use crate::script::editing::scene::Selected;
use crate::script::model::edits::{in_entity, set, short};
use crate::script::ui::scene::sheet::{Cutting, Sheet, SheetView, Span};
use crate::stage::render::Textures;
use crate::stage::world::SpriteSheet;
use crate::stage::world::animation::{Animator, Clip, Sprite};
use crate::tr;
use crate::widgets::theme::{DARK, RADIUS, Theme};
use crate::widgets::{controls, icons, property};

const MOST_HEIGHT: f32 = 180.0;
const PREVIEW_SIDE: f32 = 48.0;
const USUAL_FRAME: Vec2 = Vec2::splat(16.0);

#[derive(Default)]
pub(super) struct FramePicker {
    textures: Textures,
    view: SheetView,
    /// A sprite's picture, and the size of the cells that it is shown in. The file has no such size.
    grid: Option<(String, Vec2)>,
    /// The place in the animator's list of the clip whose frames are picked.
    clip: usize,
}

fn advice_ui(ui: &mut Ui, key: &str) {
    ui.add(egui::Label::new(RichText::new(tr!(key)).small().weak()).wrap());
}

fn paint_number(painter: &Painter, frame: usize, rect: Rect) {
    let galley = painter.layout_no_wrap(
        frame.to_string(),
        FontId::proportional(9.0),
        DARK.text_strong,
    );
    let label = Align2::RIGHT_BOTTOM.anchor_size(rect.max - vec2(3.0, 2.0), galley.size());
    if label.width() < rect.width() / 2.0 {
        painter.rect_filled(
            label.expand2(vec2(1.0, 0.0)),
            2,
            DARK.canvas.gamma_multiply(0.7),
        );
        painter.galley(label.min, galley, DARK.text_strong);
    }
}

impl FramePicker {
    pub fn cancel_gesture(&mut self) {
        self.view.cancel_gesture();
    }

    /// Heads the component of this key if that is the one that chooses the entity's frames.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        form: &mut Form,
        selected: Selected,
        key: &str,
        picture: &SpriteSheet,
    ) {
        let Selected { index, entity } = selected;
        let has_one_picture = !form.is_mixed(&in_entity(index, ["sprite", "texture"]), None);
        match (key, &entity.sprite, &entity.animator) {
            ("sprite", Some(sprite), None) if has_one_picture => {
                self.source_ui(ui, form, index, sprite, picture);
            }
            ("animator", _, Some(animator)) if !form.is_for_several() => {
                self.clips_ui(ui, form, index, animator, picture);
            }
            _ => {}
        }
    }

    fn texture(&mut self, ui: &Ui, form: &Form, picture: &SpriteSheet) -> egui::TextureId {
        let images = form.state.world().map(|world| world.assets().images());
        self.textures
            .id(ui, &images.unwrap_or_default(), picture.art)
    }

    fn source_ui(
        &mut self,
        ui: &mut Ui,
        form: &mut Form,
        index: usize,
        sprite: &Sprite,
        picture: &SpriteSheet,
    ) {
        let [left, top, width, height] = sprite.source;
        let source = Rect::from_min_size(egui::pos2(left, top), vec2(width, height));
        let path = in_entity(index, ["sprite", "source"]);
        self.grid.take_if(|(texture, _)| *texture != sprite.texture);
        let (_, cell) = self.grid.get_or_insert_with(|| {
            let size = Some(Vec2::new(width, height)).filter(|_| source.is_positive());
            (sprite.texture.clone(), size.unwrap_or(USUAL_FRAME))
        });
        property::row(ui, &tr!("scene-sheet-grid"), |ui, label| {
            let whole = tr!("scene-whole-picture");
            if controls::icon_clicked(ui, icons::ICON_FIT_SCREEN.codepoint, &whole)
                && source.is_positive()
            {
                form.apply("source", Change::Remove(path.clone()));
            }
            let typed = property::columns(ui, 2, |ui, part, width| {
                property::number_field(ui, label, width, cell[part] as u32, 0.2, 1..=8192)
            });
            if let Some(Action::Apply((part, side)) | Action::Preview((part, side))) = typed {
                cell[part] = side as f32;
            }
        });
        let cutting = Cutting::into_frames_of(*cell, picture.size);
        let sheet = Sheet {
            texture: self.texture(ui, form, picture),
            size: picture.size,
            cutting,
            span: Span::Block,
            label: "scene-frame-number",
            is_chosen: &|frame| source.contains(cutting.rect_of(frame).center()),
            decorate: &|_, _, _| {},
        };
        if let Some([first, last]) = self.view.ui(ui, &sheet, MOST_HEIGHT) {
            let rect = cutting.rect_of(first).union(cutting.rect_of(last));
            if rect != source || form.is_for_several() {
                let numbers = [rect.left(), rect.top(), rect.width(), rect.height()];
                form.apply("source", set(path, numbers.map(short)));
            }
        }
        advice_ui(ui, "scene-hint-source");
    }

    fn clips_ui(
        &mut self,
        ui: &mut Ui,
        form: &mut Form,
        index: usize,
        animator: &Animator,
        picture: &SpriteSheet,
    ) {
        self.clip = self.clip.min(animator.clips.len().saturating_sub(1));
        let clip = animator.clips.get(self.clip);
        let sheet = Sheet {
            texture: self.texture(ui, form, picture),
            size: picture.size,
            cutting: match &picture.described {
                Some(described) => Cutting::Listed(&described.frames),
                None => Cutting::into_frames_of(animator.frame_size, picture.size),
            },
            span: Span::Run,
            label: "scene-frame-number",
            is_chosen: &|frame| {
                clip.is_some_and(|clip| (clip.from..=clip.to).contains(&(frame as u32)))
            },
            decorate: &paint_number,
        };
        let top = ui.cursor();
        ui.horizontal_top(|ui| {
            let (room, _) = ui.allocate_exact_size(egui::Vec2::splat(PREVIEW_SIDE), Sense::hover());
            // It plays only under the pointer, so that a window at rest does no work.
            let plays = ui.rect_contains_pointer(top.with_max_y(room.bottom() + MOST_HEIGHT));
            paint_preview(
                ui,
                room,
                &sheet,
                clip,
                if plays { animator.fps } else { 0.0 },
            );
            ui.horizontal_wrapped(|ui| self.clip_list_ui(ui, form, index, animator));
        });
        if let Some([a, b]) = self.view.ui(ui, &sheet, MOST_HEIGHT) {
            let (from, to) = (a.min(b) as u32, a.max(b) as u32);
            match clip {
                Some(clip) if (clip.from, clip.to) == (from, to) => {}
                Some(_) => {
                    let field =
                        |key| in_entity(index, ["animator", "clips", &self.clip.to_string(), key]);
                    form.apply_together(
                        "clips",
                        vec![set(field("from"), from), set(field("to"), to)],
                    );
                }
                None => self.add_clip(form, index, animator, [from, to]),
            }
        }
        advice_ui(ui, "scene-hint-clip");
    }

    fn clip_list_ui(&mut self, ui: &mut Ui, form: &mut Form, index: usize, animator: &Animator) {
        for (number, clip) in animator.clips.iter().enumerate() {
            if ui
                .selectable_label(number == self.clip, &clip.name)
                .clicked()
            {
                self.clip = number;
            }
        }
        if ui.button(tr!("scene-new-clip")).clicked() {
            self.add_clip(form, index, animator, [0, 0]);
        }
    }

    /// The first clip of an animator also becomes the one that it starts with.
    fn add_clip(
        &mut self,
        form: &mut Form,
        index: usize,
        animator: &Animator,
        [from, to]: [u32; 2],
    ) {
        let numbered = (2..).map(|number| format!("clip{number}"));
        let name = (["idle".to_owned()].into_iter().chain(numbered))
            .find(|name| animator.clips.iter().all(|clip| clip.name != *name))
            .unwrap_or_default();
        let clip = json!({"name": name, "from": from, "to": to});
        let list = in_entity(index, ["animator", "clips"]);
        let mut changes = vec![form.state.file().append(list, clip.into())];
        if animator.start.is_empty() && animator.states.is_empty() && animator.clips.is_empty() {
            changes.push(set(in_entity(index, ["animator", "start"]), name));
        }
        form.apply_together("clips", changes);
        self.clip = animator.clips.len();
    }
}

fn paint_preview(ui: &Ui, room: Rect, sheet: &Sheet, clip: Option<&Clip>, frames_a_second: f32) {
    ui.painter()
        .rect_filled(room, RADIUS, Theme::of(ui).border_strong);
    let Some(clip) = clip else { return };
    let step = ui.input(|input| input.time) * f64::from(frames_a_second);
    sheet.paint_frame(
        ui.painter(),
        clip.frame_at(step as u64) as usize,
        room.shrink(4.0),
    );
    if frames_a_second > 0.0 {
        ui.request_repaint_after_secs(frames_a_second.recip().min(1.0));
    }
}
