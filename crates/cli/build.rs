//! Links the command statically where the system allows it. On a contest's input, loading and relocating shared
//! libraries takes longer than the analysis.
//!
//! Cargo can ask for `crt-static` only for a whole build, which macros and the Python module cannot bear. So the
//! command alone is shown a folder in which the C libraries' shared names lead to their static archives.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

const ARCHIVES: [&str; 4] = ["libc.a", "libm.a", "libgcc.a", "libgcc_eh.a"];

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let variable = |name| env::var(name).unwrap_or_default();
    // Only the plain case that is tested: a release for this machine, with no linker or flags of the user's own.
    let is_plain = [variable("HOST"), variable("TARGET")] == ["x86_64-unknown-linux-gnu"; 2]
        && variable("PROFILE") == "release"
        && (variable("RUSTC_LINKER") + &variable("CARGO_ENCODED_RUSTFLAGS")).is_empty();
    if !is_plain {
        return Ok(());
    }
    let Some(archives) = ARCHIVES.into_iter().map(find).collect::<Option<Vec<_>>>() else { return Ok(()) };
    let folder = PathBuf::from(variable("OUT_DIR"));
    for name in ["libc.so", "libm.so", "libgcc_s.so", "libdl.so", "libpthread.so", "librt.so", "libutil.so"] {
        fs::write(folder.join(name), format!("GROUP({})\n", archives.join(" ")))?;
    }
    for argument in [&format!("-L{}", folder.display()), "-no-pie", "-static"] {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    Ok(())
}

/// The quoted path of an archive, if the system has it.
fn find(archive: &str) -> Option<String> {
    let found = Command::new("cc").arg(format!("-print-file-name={archive}")).output().ok()?;
    let path = PathBuf::from(String::from_utf8(found.stdout).ok()?.trim());
    (path.is_absolute() && path.is_file()).then(|| format!("\"{}\"", path.display()))
}
