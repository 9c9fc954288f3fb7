//! The server's start, its tools and many clients.

pub fn run(_setup: &super::Setup) -> anyhow::Result<()> {
    anyhow::bail!("this suite is not built yet")
}
