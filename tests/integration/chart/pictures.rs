//! Which pictures Phira can decode.

use std::io::Cursor;

use image::codecs::gif::GifEncoder;
use image::{Delay, Frame, ImageFormat, Rgba, RgbaImage};
use trowel::chart::pictures::{PictureKind, inspect};

fn square() -> RgbaImage {
    RgbaImage::from_fn(16, 16, |x, y| Rgba([x as u8 * 16, y as u8 * 16, 0, 255]))
}

fn gif(milliseconds: u32) -> Vec<u8> {
    let frame = || Frame::from_parts(square(), 0, 0, Delay::from_numer_denom_ms(milliseconds, 1));
    let mut bytes = Vec::new();
    GifEncoder::new(&mut bytes)
        .encode_frames([frame(), frame()])
        .unwrap();
    bytes
}

#[test]
fn a_picture_is_known_by_its_content_and_refused_if_any_of_it_is_damaged() {
    for format in [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::WebP] {
        let mut bytes = Vec::new();
        square()
            .write_to(&mut Cursor::new(&mut bytes), format)
            .unwrap();
        assert_eq!(
            inspect("a.gif", &bytes),
            Ok(PictureKind::Still),
            "{format:?}"
        );
        assert!(
            inspect("cut.png", &bytes[..30])
                .unwrap_err()
                .message
                .contains("cut.png")
        );
    }
    let animation = gif(100);
    assert_eq!(inspect("a.png", &animation), Ok(PictureKind::Gif));
    assert_eq!(
        inspect("a.gif", &animation[..animation.len() - 40])
            .unwrap_err()
            .code,
        "chart-picture-unreadable"
    );
    assert_eq!(
        inspect("a.gif", &gif(0)),
        Ok(PictureKind::Still),
        "Phira hangs on gif events for it"
    );
}
