//! Drawing egui shapes into pixels with no window.

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use eframe::egui_wgpu::{
    Renderer, RendererOptions, ScreenDescriptor, WgpuSetup, WgpuSetupCreateNew,
};
use eframe::wgpu;
use egui::{Color32, Context, Ui};

use super::readback::Readback;
use super::recording::Recording;
use super::{adapters, fonts, theme};
use crate::tr;

/// Not an sRGB format: egui blends in gamma space.
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

#[derive(Debug, thiserror::Error)]
#[error("{}", tr!("offscreen-failed", cause = .0.as_str()))]
pub struct OffscreenError(pub String);

fn failure(cause: impl ToString) -> OffscreenError {
    OffscreenError(cause.to_string())
}

#[derive(Clone, Copy)]
pub struct Target {
    /// In pixels.
    pub size: [u32; 2],
    pub pixels_per_point: f32,
    pub background: Color32,
}

/// What is drawn into, and the buffer that it is read back through.
struct Surface {
    size: [u32; 2],
    texture: wgpu::Texture,
    /// What a filter reads, made for the first one.
    copy: Option<wgpu::Texture>,
    /// Made when the pixels are first asked for.
    readback: RefCell<Option<Readback>>,
}

pub fn texture(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some("offscreen"),
        size: wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage,
        view_formats: &[],
    })
}

pub(crate) fn begin_pass(
    target: &wgpu::Texture,
    encoder: &mut wgpu::CommandEncoder,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'static> {
    let attachment = wgpu::RenderPassColorAttachment {
        view: &target.create_view(&wgpu::TextureViewDescriptor::default()),
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations {
            load,
            store: wgpu::StoreOp::Store,
        },
    };
    let pass = wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    };
    encoder.begin_render_pass(&pass).forget_lifetime()
}

/// A pass that draws over the picture, and may read what that held before.
pub struct FilterPass<'a> {
    pub device: &'a wgpu::Device,
    pub queue: &'a wgpu::Queue,
    pub source: &'a wgpu::TextureView,
    pub pass: &'a mut wgpu::RenderPass<'static>,
}

impl Surface {
    fn new(device: &wgpu::Device, size: [u32; 2]) -> Self {
        let texture = texture(
            device,
            size,
            wgpu::TextureUsages::RENDER_ATTACHMENT
                | wgpu::TextureUsages::COPY_SRC
                | wgpu::TextureUsages::TEXTURE_BINDING,
        );
        Self {
            size,
            texture,
            copy: None,
            readback: RefCell::default(),
        }
    }
}

/// On the best adapter that gives one.
async fn open_device() -> Result<(wgpu::Device, wgpu::Queue), OffscreenError> {
    let setup = WgpuSetupCreateNew::without_display_handle();
    let backends = setup.instance_descriptor.backends;
    let instance = WgpuSetup::CreateNew(setup).new_instance().await;
    let mut last_failure = failure(tr!("graphics-none-works"));
    for adapter in adapters::best_first(instance.enumerate_adapters(backends).await) {
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            ..Default::default()
        };
        match adapter.request_device(&descriptor).await {
            Ok(opened) => return Ok(opened),
            Err(error) => last_failure = failure(error),
        }
    }
    Err(last_failure)
}

/// A context for pictures, with the window's fonts and theme.
pub(crate) fn new_context() -> Context {
    let context = Context::default();
    theme::install(&context);
    context.add_font_provider(fonts::of_system());
    context
}

/// A graphics device of its own, and an egui context with the window's fonts and theme.
pub struct Offscreen {
    context: Context,
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
    surface: Option<Surface>,
    /// The first thing that went wrong on the device.
    fault: Arc<OnceLock<String>>,
}

impl Offscreen {
    pub fn new() -> Result<Self, OffscreenError> {
        let (device, queue) = pollster::block_on(open_device())?;
        let fault = Arc::new(OnceLock::new());
        let on_error = fault.clone();
        let on_loss = fault.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            _ = on_error.set(error.to_string());
        }));
        device.set_device_lost_callback(move |_, _| _ = on_loss.set(tr!("offscreen-device-lost")));
        let renderer = Renderer::new(
            &device,
            FORMAT,
            RendererOptions {
                dithering: false,
                ..Default::default()
            },
        );
        Ok(Self {
            context: new_context(),
            device,
            queue,
            renderer,
            surface: None,
            fault,
        })
    }

    /// Runs `content` over the whole target, and fills `rgba` with the rows of its pixels, alpha
    /// premultiplied.
    pub fn render(
        &mut self,
        target: Target,
        rgba: &mut [u8],
        content: impl FnMut(&mut Ui),
    ) -> Result<(), OffscreenError> {
        self.draw(target, true, content)?;
        self.read(rgba)
    }

    pub fn context(&self) -> &Context {
        &self.context
    }

    pub fn device(&self) -> (&wgpu::Device, &wgpu::Queue) {
        (&self.device, &self.queue)
    }

    /// What has been drawn into.
    pub fn texture(&self) -> Option<&wgpu::Texture> {
        self.surface.as_ref().map(|surface| &surface.texture)
    }

    /// Fails once the device is lost, or has refused something. It is then of no more use.
    pub fn check(&self) -> Result<(), OffscreenError> {
        // A loss is noticed only when the device is polled.
        let _ = self.device.poll(wgpu::PollType::Poll);
        self.fault.get().map_or(Ok(()), |cause| Err(failure(cause)))
    }

    /// Gives the pixels of all that has been drawn.
    pub fn read(&self, rgba: &mut [u8]) -> Result<(), OffscreenError> {
        let Some(surface) = &self.surface else {
            return Ok(());
        };
        let mut readback = surface.readback.borrow_mut();
        let readback = readback.get_or_insert_with(|| Readback::new(&self.device, surface.size));
        readback.start(&self.queue, &surface.texture);
        let mut filled = 0;
        let read = readback.finish(|rows| {
            let count = rows.len().min(rgba.len() - filled);
            rgba[filled..filled + count].copy_from_slice(&rows[..count]);
            filled += count;
        });
        self.check().and(read)
    }

    /// Asks for the pixels of all that has been drawn, and does not wait for them.
    pub(crate) fn start_reading(&self, readback: &mut Readback) -> Result<(), OffscreenError> {
        if let Some(surface) = &self.surface {
            readback.start(&self.queue, &surface.texture);
        }
        self.check()
    }

    pub fn filter(&mut self, run: impl FnOnce(FilterPass)) {
        let Self {
            device,
            queue,
            surface: Some(surface),
            ..
        } = self
        else {
            return;
        };
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let copy = surface
            .copy
            .get_or_insert_with(|| texture(device, surface.size, usage));
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        encoder.copy_texture_to_texture(
            surface.texture.as_image_copy(),
            copy.as_image_copy(),
            copy.size(),
        );
        let source = &copy.create_view(&wgpu::TextureViewDescriptor::default());
        run(FilterPass {
            device,
            queue,
            source,
            pass: &mut begin_pass(&surface.texture, &mut encoder, wgpu::LoadOp::Load),
        });
        queue.submit([encoder.finish()]);
    }

    /// Over the background if `clears`, or else over what was drawn before.
    pub fn draw(
        &mut self,
        target: Target,
        clears: bool,
        content: impl FnMut(&mut Ui),
    ) -> Result<(), OffscreenError> {
        let max_side = self.require_size(target.size)?;
        let mut recording = Recording::of(&self.context, target, max_side, content);
        self.paint(&mut recording, clears)
    }

    /// Gives the longest side that a texture may have.
    fn require_size(&self, size: [u32; 2]) -> Result<u32, OffscreenError> {
        let max_side = self.device.limits().max_texture_dimension_2d;
        if size.iter().all(|side| (1..=max_side).contains(side)) {
            Ok(max_side)
        } else {
            Err(failure(tr!("offscreen-bad-size", limit = max_side)))
        }
    }

    /// As [`Self::draw`]. All that one device is given must come from one context.
    pub fn paint(&mut self, recording: &mut Recording, clears: bool) -> Result<(), OffscreenError> {
        let Target {
            size,
            pixels_per_point,
            background,
        } = recording.target;
        self.require_size(size)?;
        let Self {
            device,
            queue,
            renderer,
            surface,
            ..
        } = self;
        for (id, change) in recording.new_textures.drain(..) {
            renderer.update_texture(device, queue, id, &change);
        }
        let meshes = &recording.meshes;
        surface.take_if(|surface| surface.size != size);
        let surface = surface.get_or_insert_with(|| Surface::new(device, size));
        let screen = ScreenDescriptor {
            size_in_pixels: size,
            pixels_per_point,
        };
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let uploads = renderer.update_buffers(device, queue, &mut encoder, meshes, &screen);
        let [r, g, b, a] = background.to_normalized_gamma_f32().map(f64::from);
        let load = if clears {
            wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
        } else {
            wgpu::LoadOp::Load
        };
        renderer.render(
            &mut begin_pass(&surface.texture, &mut encoder, load),
            meshes,
            &screen,
        );
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        for id in recording.freed_textures.drain(..) {
            renderer.free_texture(&id);
        }
        Ok(())
    }
}
