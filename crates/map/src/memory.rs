//! How much memory the machine has, and refusing at once what certainly cannot fit in it.

use landbridge::ValueType;
use landbridge_formats::raster::type_size;
use landbridge_formats::{Error, Result};
use landbridge_render::figure;

pub const MEGABYTE: usize = 1_000_000;
/// A job below this is not worth asking the system about.
pub const TRIFLE: usize = 64 * MEGABYTE;

/// The memory that an analysis is sure to fill for each cell, beside the map's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Need {
    /// Grids of the map's type.
    pub copies: usize,
    pub bytes: usize,
}

impl Need {
    /// Fails if a map and this need are more than the machine has.
    pub fn check(self, (rows, cols): (usize, usize), value_type: ValueType) -> Result<()> {
        let bytes = rows.saturating_mul(cols).saturating_mul((1 + self.copies) * type_size(value_type) + self.bytes);
        // Other systems make their swap file larger as they go, so there nothing is certain.
        if bytes < TRIFLE || !cfg!(target_os = "linux") {
            return Ok(());
        }
        let Some(machine) = Machine::of_this_process().filter(|machine| bytes > machine.with_swap) else {
            return Ok(());
        };
        let mut error = Error::out_of_memory(bytes);
        error.cause = format!(
            "out of memory: {} × {} cells need at least {}, but there are only {}; read a part with `bounds`",
            figure(rows as u64),
            figure(cols as u64),
            megabytes(bytes),
            megabytes(machine.with_swap)
        );
        Err(error)
    }
}

/// The memory of the machine or, if that is less, of the process's control group: a container, or a job of Slurm or
/// systemd.
pub struct Machine {
    pub bytes: usize,
    with_swap: usize,
}

impl Machine {
    /// `None` if the system does not say.
    #[cfg(not(target_os = "macos"))]
    pub fn of_this_process() -> Option<Self> {
        let mut system = sysinfo::System::new().ok()?;
        system.refresh_memory();
        let limits = [system.cgroup_limits(), limits_of_own_group(&mut system)];
        let bytes =
            limits.into_iter().flatten().map(|limits| limits.total_memory).fold(system.total_memory(), u64::min);
        let [bytes, with_swap] =
            [bytes, bytes + system.total_swap()].map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX));
        Some(Self { bytes, with_swap }).filter(|_| bytes > 0)
    }

    #[cfg(target_os = "macos")]
    pub fn of_this_process() -> Option<Self> {
        use sysctl::{Ctl, Sysctl};
        let bytes = Ctl::new("hw.memsize").ok()?.value_string().ok()?.parse().ok()?;
        Some(Self { bytes, with_swap: bytes })
    }
}

/// The system's own figure is that of the outermost group, and misses a limit on one inside it.
#[cfg(not(target_os = "macos"))]
fn limits_of_own_group(system: &mut sysinfo::System) -> Option<sysinfo::CGroupLimits> {
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate};

    let own = sysinfo::get_current_pid().ok().filter(|_| cfg!(target_os = "linux"))?;
    let details = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, details);
    system.process(own)?.cgroup_limits()
}

/// The most that the system will let this process allocate, to within a megabyte, or `None` if that is `wanted` or more.
///
/// Trying it finds every cap that makes an allocation fail, such as `ulimit -v` or `ulimit -d`, less what is in use.
pub fn room_short_of(wanted: usize) -> Option<usize> {
    let fits = |bytes| landbridge::expect_room(bytes).is_ok();
    if fits(wanted) {
        return None;
    }
    let (mut enough, mut too_much) = (0, wanted);
    while too_much - enough > MEGABYTE {
        let middle = enough.midpoint(too_much);
        *(if fits(middle) { &mut enough } else { &mut too_much }) = middle;
    }
    Some(enough)
}

pub fn megabytes(bytes: usize) -> String {
    format!("{} MB", figure(bytes.div_ceil(MEGABYTE) as u64))
}
