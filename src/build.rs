//! The build script: it has Cargo watch the levels, and gives a Windows program its icon and version.

fn main() -> std::io::Result<()> {
    const ICON: &str = "assets/icon/petri.ico";
    println!("cargo::rerun-if-changed=assets/challenges");
    println!("cargo::rerun-if-changed={ICON}");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() || std::env::var_os("CARGO_FEATURE_GAME").is_none() {
        return Ok(());
    }
    let mut resource = winresource::WindowsResource::new();
    resource.set_icon(ICON);
    resource.set("ProductName", "Petri");
    resource.set("FileDescription", "Petri");
    resource.set("LegalCopyright", "Copyright (c) 2026 The Petri developers");
    resource.compile()
}
