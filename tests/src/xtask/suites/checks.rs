//! All checks against a build.

pub fn run(_setup: &super::Setup) -> anyhow::Result<()> {
    anyhow::bail!("this suite is not built yet")
}
