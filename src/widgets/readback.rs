//! Brings the pixels of a texture back from the graphics device.

use std::sync::mpsc::{self, Receiver};

use eframe::wgpu;

use super::offscreen::OffscreenError;

const BYTES_PER_PIXEL: u32 = 4;

/// A buffer for one picture. It may be filled on one thread and read on another, so that the next
/// picture is drawn meanwhile.
pub struct Readback {
    device: wgpu::Device,
    buffer: wgpu::Buffer,
    row_bytes: u32,
    padded_row_bytes: u32,
    under_way: Option<Transfer>,
}

struct Transfer {
    submission: wgpu::SubmissionIndex,
    mapped: Receiver<Result<(), wgpu::BufferAsyncError>>,
}

fn failure(cause: impl ToString) -> OffscreenError {
    OffscreenError(cause.to_string())
}

impl Readback {
    pub fn new(device: &wgpu::Device, [width, height]: [u32; 2]) -> Self {
        let row_bytes = width * BYTES_PER_PIXEL;
        let padded_row_bytes = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("readback"),
            size: u64::from(padded_row_bytes) * u64::from(height),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self {
            device: device.clone(),
            buffer,
            row_bytes,
            padded_row_bytes,
            under_way: None,
        }
    }

    /// Asks for a copy of the texture as all that has been submitted leaves it. It does not wait.
    pub fn start(&mut self, queue: &wgpu::Queue, texture: &wgpu::Texture) {
        let destination = wgpu::TexelCopyBufferInfo {
            buffer: &self.buffer,
            layout: wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(self.padded_row_bytes),
                rows_per_image: None,
            },
        };
        let mut encoder = self
            .device
            .create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        let submission = queue.submit([encoder.finish()]);
        let (sender, mapped) = mpsc::channel();
        self.buffer
            .slice(..)
            .map_async(wgpu::MapMode::Read, move |result| drop(sender.send(result)));
        self.under_way = Some(Transfer { submission, mapped });
    }

    /// Waits for the copy, and hands its pixels to `take` from the top, in pieces of whole rows.
    /// The buffer can then be started again.
    pub fn finish(&mut self, mut take: impl FnMut(&[u8])) -> Result<(), OffscreenError> {
        let Some(Transfer { submission, mapped }) = self.under_way.take() else {
            return Ok(());
        };
        let wait = wgpu::PollType::Wait {
            submission_index: Some(submission),
            timeout: None,
        };
        self.device.poll(wait).map_err(failure)?;
        mapped.recv().map_err(failure)?.map_err(failure)?;
        let padded = self.buffer.slice(..).get_mapped_range().map_err(failure)?;
        if self.row_bytes == self.padded_row_bytes {
            take(&padded);
        } else {
            for row in padded.chunks_exact(self.padded_row_bytes as usize) {
                take(&row[..self.row_bytes as usize]);
            }
        }
        drop(padded);
        self.buffer.unmap();
        Ok(())
    }
}
