//! Long songs, made of the sample music.

use trowel::audio::{SAMPLE_MUSIC, Song};

const PAGE_HEADER_BYTES: usize = 27;
const IS_LAST_PAGE: u8 = 4;

fn pages(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let lengths = rest
            .get(PAGE_HEADER_BYTES..)?
            .get(..usize::from(rest[PAGE_HEADER_BYTES - 1]))?;
        rest.split_off(
            ..PAGE_HEADER_BYTES
                + lengths
                    .iter()
                    .map(|&length| 1 + usize::from(length))
                    .sum::<usize>(),
        )
    })
}

/// How many frames have been played at the end of the page.
fn position(page: &[u8]) -> u64 {
    u64::from_le_bytes(page[6..14].try_into().expect("eight bytes"))
}

fn checksum(page: &[u8]) -> u32 {
    let step = |sum: u32, _| sum << 1 ^ ((sum >> 31) * 0x04c1_1db7);
    page.iter().fold(0, |sum, &byte| {
        (0..8).fold(sum ^ u32::from(byte) << 24, step)
    })
}

/// One Ogg Vorbis stream with the sample's 32 seconds this many times over.
pub fn ogg(repeats: u64) -> Vec<u8> {
    let (headers, sound): (Vec<_>, Vec<_>) =
        pages(SAMPLE_MUSIC).partition(|page| position(page) == 0);
    let length = position(sound[sound.len() - 1]);
    let repeated = (0..repeats).flat_map(|round| sound.iter().map(move |page| (page, round)));
    let mut file = headers.concat();
    for ((page, round), number) in repeated.zip(headers.len() as u32..) {
        let mut copy = page.to_vec();
        copy[5] &= if round + 1 < repeats {
            !IS_LAST_PAGE
        } else {
            u8::MAX
        };
        copy[6..14].copy_from_slice(&(position(page) + round * length).to_le_bytes());
        copy[18..26].copy_from_slice(&u64::from(number).to_le_bytes());
        let sum = checksum(&copy);
        copy[22..26].copy_from_slice(&sum.to_le_bytes());
        file.extend(copy);
    }
    file
}

/// In 16-bit stereo.
pub fn wav(song: &Song) -> Vec<u8> {
    let samples = song
        .frames()
        .as_flattened()
        .iter()
        .flat_map(|sample| ((sample * 32768.0) as i16).to_le_bytes());
    let (length, rate) = (song.frames().len() as u32 * 4, song.sample_rate());
    let words = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let format = words(&[16, 2 << 16 | 1, rate, rate * 4, 16 << 16 | 4]);
    let header = [
        &b"RIFF"[..],
        &words(&[length + 36]),
        b"WAVEfmt ",
        &format,
        b"data",
        &words(&[length]),
    ]
    .concat();
    header.into_iter().chain(samples).collect()
}
