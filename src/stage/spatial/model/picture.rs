use image::{Rgba, RgbaImage};

use super::Budget;
use crate::stage::assets::{Beside, decode_image, placeholder};
use crate::tr;

/// A texture, and its copies of half the size each, down to one pixel.
pub struct Picture(pub Vec<RgbaImage>);

fn halved(image: &RgbaImage) -> RgbaImage {
    let (width, height) = image.dimensions();
    RgbaImage::from_fn((width / 2).max(1), (height / 2).max(1), |x, y| {
        let four = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| {
            image[(
                (2 * x + right).min(width - 1),
                (2 * y + down).min(height - 1),
            )]
                .0
        });
        Rgba(
            [0, 1, 2, 3].map(|part| {
                (four.iter().map(|texel| u16::from(texel[part])).sum::<u16>() / 4) as u8
            }),
        )
    })
}

impl Picture {
    pub fn new(image: RgbaImage) -> Self {
        Self(
            std::iter::successors(Some(image), |level| {
                (level.dimensions() != (1, 1)).then(|| halved(level))
            })
            .collect(),
        )
    }

    /// A model is still of use without its texture, so that is a problem of its own.
    pub(super) fn read(
        name: &str,
        bytes: Result<Vec<u8>, String>,
        beside: &Beside,
        budget: &mut Budget,
    ) -> Result<Self, String> {
        let unusable = |cause| tr!("script-unusable-file", path = name, cause = cause);
        let image = bytes
            .and_then(|bytes| decode_image(bytes).map_err(unusable))
            .unwrap_or_else(|cause| {
                beside.report(&cause);
                placeholder()
            });
        budget.spend::<u8>(image.len() / 3 * 4)?;
        Ok(Self::new(image))
    }
}
