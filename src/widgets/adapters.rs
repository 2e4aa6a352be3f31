//! The order in which graphics adapters are tried, by the window and by whatever draws offscreen.

use std::env;
use std::process::Command;

use eframe::wgpu::{self, DeviceType, PowerPreference};

/// Names the adapters on which the window has failed, one to a line. Child processes inherit it.
const FAILED_VARIABLE: &str = "TROWEL_FAILED_ADAPTERS";

/// One card is several adapters, one for each backend.
pub(crate) fn name_of(info: &wgpu::AdapterInfo) -> String {
    format!("{} ({})", info.name, info.backend)
}

/// The fastest comes first and software last. Those that have failed are left out.
pub(crate) fn best_first(mut adapters: Vec<wgpu::Adapter>) -> Vec<wgpu::Adapter> {
    let failed = env::var(FAILED_VARIABLE).unwrap_or_default();
    adapters.retain(|adapter| {
        let name = name_of(&adapter.get_info());
        failed.lines().all(|line| line != name)
    });
    let saves_power = PowerPreference::from_env() == Some(PowerPreference::LowPower);
    // Among equals, wgpu's own order of backends stays.
    adapters.sort_by_cached_key(|adapter| match adapter.get_info().device_type {
        DeviceType::IntegratedGpu if saves_power => 0,
        DeviceType::DiscreteGpu => 1,
        DeviceType::IntegratedGpu => 2,
        DeviceType::Other | DeviceType::VirtualGpu => 3,
        DeviceType::Cpu => 4,
    });
    adapters
}

/// Makes the process that `command` starts leave out this adapter too.
pub(crate) fn pass_over(name: &str, command: &mut Command) {
    let earlier = env::var(FAILED_VARIABLE).unwrap_or_default();
    command.env(FAILED_VARIABLE, format!("{earlier}{name}\n"));
}
