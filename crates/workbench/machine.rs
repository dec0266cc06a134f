//! How much of this machine to use when the user does not say.

use std::{fs, thread};

/// All of the cores that this process may use.
pub fn default_threads() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Half of the memory that is available, in bytes; or 4 GiB where the system does not tell.
///
/// A container's limit and a cap on the address space count.
pub fn default_max_memory() -> usize {
    let limits = [
        number_after("/proc/meminfo", "MemAvailable:").map(|kib| kib.saturating_mul(1024)),
        number_after("/proc/self/limits", "Max address space"),
        number_after("/sys/fs/cgroup/memory.max", ""),
        number_after("/sys/fs/cgroup/memory/memory.limit_in_bytes", ""),
    ];
    let available = limits.into_iter().flatten().min().unwrap_or(8 << 30);
    usize::try_from(available / 2).unwrap_or(usize::MAX)
}

fn number_after(path: &str, label: &str) -> Option<u64> {
    let text = fs::read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}
