//! Room for a whole file.

/// An empty vector that holds `capacity` bytes. Linux is asked to back a large one with huge pages:
/// faulting it in 4 KB at a time takes as long as filling it.
#[cfg_attr(
    target_os = "linux",
    expect(unsafe_code, reason = "huge pages are asked for through libc")
)]
pub fn with_capacity(capacity: usize) -> Vec<u8> {
    let buffer = Vec::<u8>::with_capacity(capacity);
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE_BYTES: usize = 2 << 20;
        let skipped = buffer.as_ptr().align_offset(HUGE_PAGE_BYTES);
        let length = capacity.saturating_sub(skipped) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES;
        if length > 0 {
            // SAFETY: the range lies within the allocation, and this advice changes none of its
            // content.
            unsafe {
                libc::madvise(
                    buffer.as_ptr().add(skipped).cast_mut().cast(),
                    length,
                    libc::MADV_HUGEPAGE,
                )
            };
        }
    }
    buffer
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_holds_what_a_plain_vector_holds() {
        for length in [0, 1, (2 << 20) - 1, (6 << 20) + 7] {
            let plain = b"1234567".repeat(length / 7 + 1)[..length].to_vec();
            let mut buffer = super::with_capacity(length);
            assert!(buffer.capacity() >= length);
            buffer.extend_from_slice(&plain);
            assert!(buffer == plain);
        }
    }
}
