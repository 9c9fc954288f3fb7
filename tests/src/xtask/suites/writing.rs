//! `check_bsl` against parsing alone.

pub fn run(_setup: &super::Setup) -> anyhow::Result<()> {
    anyhow::bail!("this suite is not built yet")
}
