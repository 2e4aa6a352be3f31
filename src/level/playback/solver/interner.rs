//! Values that are each kept once, in few bytes, and known by a number.

use hashbrown::HashTable;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

/// Numbers count up from 0 in the order in which the values first came.
#[derive(Default)]
pub(super) struct Interner {
    bytes: Vec<u8>,
    ends: Vec<u32>,
    numbers: HashTable<u32>,
}

fn bytes_of<'a>(bytes: &'a [u8], ends: &[u32], number: u32) -> &'a [u8] {
    let start = number.checked_sub(1).map_or(0, |last| ends[last as usize]);
    &bytes[start as usize..ends[number as usize] as usize]
}

impl Interner {
    pub fn number_of(&mut self, value: &impl Serialize) -> u32 {
        let Self {
            bytes,
            ends,
            numbers,
        } = self;
        let start = bytes.len();
        *bytes =
            postcard::to_extend(value, std::mem::take(bytes)).expect("a vector takes any bytes");
        let hash = xxh3_64(&bytes[start..]);
        let is_same = |&number: &u32| bytes_of(bytes, ends, number) == &bytes[start..];
        if let Some(&known) = numbers.find(hash, is_same) {
            bytes.truncate(start);
            return known;
        }
        let number = ends.len() as u32;
        ends.push(bytes.len() as u32);
        numbers.insert_unique(hash, number, |&other| xxh3_64(bytes_of(bytes, ends, other)));
        number
    }

    pub fn get<T: DeserializeOwned>(&self, number: u32) -> T {
        postcard::from_bytes(bytes_of(&self.bytes, &self.ends, number))
            .expect("it was written here")
    }

    pub fn memory_bytes(&self) -> usize {
        self.bytes.capacity() + 4 * self.ends.capacity() + self.numbers.allocation_size()
    }
}

/// A quick hash of a few numbers.
#[inline]
pub(super) fn hash_of(words: &[u32]) -> u64 {
    let mixed = words.iter().fold(0, |hash: u64, &word| {
        (hash.rotate_left(26) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    });
    mixed ^ mixed >> 32
}
