//! A function or a JSON resource, upgraded to the newest version. The first line is its folder.
#![no_main]

use std::path::Path;

use dps_fuzz::split;
use dps_pack::Version;
use dps_source::files::{Files, MemoryFiles};
use dps_upgrade::Plan;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (era, bytes) = split(input);
    let Some(end) = bytes.iter().position(|&byte| byte == b'\n') else { return };
    let folder = String::from_utf8_lossy(&bytes[..end]);
    let extension = if folder.starts_with("function") { "mcfunction" } else { "json" };
    let files = MemoryFiles::new();
    files.insert(format!("/pack/data/t/{folder}/a.{extension}"), &bytes[end + 1..]);
    files.insert("/pack/pack.mcmeta", Version(era.profile).pack_metadata("").to_string());
    let _ = Plan::new(&Files::new(files), Path::new("/pack"), None, Version::latest());
});
