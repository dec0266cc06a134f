//! How much of this machine to use when the user does not say.

use std::thread;

use sysinfo::{MemoryRefreshKind, System};

/// All of the cores that this process may use.
pub fn default_threads() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Half of the memory that is available, in bytes; or 4 GiB where the system does not tell.
///
/// A container's limit and a cap on the address space count.
pub fn default_max_memory() -> usize {
    let mut system = System::new().ok();
    let ram = MemoryRefreshKind::nothing().with_ram();
    system.iter_mut().for_each(|system| system.refresh_memory_specifics(ram));
    let limits = [
        system.as_ref().map(System::available_memory),
        system.as_ref().and_then(System::cgroup_limits).map(|container| container.total_memory),
        #[cfg(unix)]
        rustix::process::getrlimit(rustix::process::Resource::As).current,
    ];
    let available = limits.into_iter().flatten().filter(|&bytes| bytes > 0).min();
    usize::try_from(available.unwrap_or(8 << 30) / 2).unwrap_or(usize::MAX)
}
