//! Drawings that seldom change, turned into triangles once and not in every frame.

use std::sync::Arc;

use egui::epaint::{TessellationOptions, Tessellator};
use egui::{Id, Mesh, Shape, Ui};

#[derive(Clone)]
struct Kept<T> {
    subject: Arc<T>,
    pixels_per_point: f32,
    options: TessellationOptions,
    mesh: Arc<Mesh>,
}

/// Paints the shapes that `draw` makes of `subject`, and calls it only if that differs from the last
/// one under this `id`. `draw` cannot capture anything, so nothing else can make the drawing stale.
/// It must not make text or pictures, which lie in textures.
pub fn paint<T>(ui: &Ui, id: Id, subject: T, draw: fn(&T) -> Vec<Shape>)
where
    T: PartialEq + Clone + Send + Sync + 'static,
{
    let pixels_per_point = ui.pixels_per_point();
    let options = ui.tessellation_options(|options| *options);
    let is_current = |kept: &Kept<T>| {
        *kept.subject == subject
            && kept.pixels_per_point == pixels_per_point
            && kept.options == options
    };
    let kept = ui.data(|data| data.get_temp::<Kept<T>>(id));
    let kept = kept.filter(is_current).unwrap_or_else(|| {
        let mut tessellator = Tessellator::new(pixels_per_point, options, [1, 1], Vec::new());
        let mut mesh = Mesh::default();
        for shape in draw(&subject) {
            tessellator.tessellate_shape(shape, &mut mesh);
        }
        let kept = Kept {
            subject: Arc::new(subject),
            pixels_per_point,
            options,
            mesh: Arc::new(mesh),
        };
        ui.data_mut(|data| data.insert_temp(id, kept.clone()));
        kept
    });
    ui.painter().add(Shape::mesh(kept.mesh));
}
