//! `find`, and `grep` against ripgrep.

pub fn run(_setup: &super::Setup) -> anyhow::Result<()> {
    anyhow::bail!("this suite is not built yet")
}
