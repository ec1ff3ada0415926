//! Chooses the graphics adapter. Bevy would panic if there were none, and cannot give OpenGL the display it needs.

use std::sync::Arc;

use bevy::prelude::default;
use bevy::render::renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper};
use bevy::render::settings::RenderResources;
use bevy::tasks::block_on;
use wgpu::{Adapter, Backends, DeviceType, Features, Instance, InstanceDescriptor, PowerPreference};
use winit::event_loop::OwnedDisplayHandle;

/// The first adapter with a GPU that works: through Vulkan, Metal or DirectX 12, or else through OpenGL. Failing
/// that, one that draws in software. `WGPU_BACKEND` narrows the choice.
pub(super) fn open(display: &OwnedDisplayHandle) -> Option<RenderResources> {
    let allowed = Backends::from_env().unwrap_or(Backends::all());
    let mut in_software = Vec::new();
    for backends in [Backends::PRIMARY, Backends::GL] {
        let Some((instance, adapter)) = find_adapter(backends & allowed, display) else { continue };
        if adapter.get_info().device_type == DeviceType::Cpu {
            in_software.push((instance, adapter));
        } else if let Some(resources) = open_device(instance, adapter) {
            return Some(resources);
        }
    }
    in_software.into_iter().find_map(|(instance, adapter)| open_device(instance, adapter))
}

fn find_adapter(backends: Backends, display: &OwnedDisplayHandle) -> Option<(Instance, Adapter)> {
    let descriptor = InstanceDescriptor::new_with_display_handle(Box::new(display.clone()));
    let instance = Instance::new(InstanceDescriptor { backends, ..descriptor });
    let power_preference = PowerPreference::from_env().unwrap_or(PowerPreference::HighPerformance);
    let options = wgpu::RequestAdapterOptions { power_preference, ..default() };
    let adapter = block_on(instance.request_adapter(&options)).ok()?;
    Some((instance, adapter))
}

fn open_device(instance: Instance, adapter: Adapter) -> Option<RenderResources> {
    let descriptor = wgpu::DeviceDescriptor {
        required_features: adapter.features() & Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES,
        required_limits: adapter.limits(),
        ..default()
    };
    let (device, queue) = block_on(adapter.request_device(&descriptor)).ok()?;
    Some(RenderResources(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}
