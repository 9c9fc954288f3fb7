//! Checking every byte of a file.

use std::collections::BTreeMap;

use super::snapshot::{Snapshot, read_manifest};
use crate::error::{Error, Result};
use crate::format::BLOCK;
use crate::header::Commit;
use crate::manifest::{Extent, Manifest, RegionEntry, SegmentEntry};
use crate::region::Region;

impl Snapshot {
    /// Checks the file up to the end of this generation, with what earlier ones left in it.
    pub fn verify(&self) -> Result<()> {
        let is_whole = |record: &[u8]| Commit::decode(record).is_some_and(|commit| commit.encode() == record);
        if !self.commit_records()?.chunks(BLOCK as usize).all(is_whole) {
            return Err(Error::damaged(self.path(), "a commit record fails its checksum"));
        }
        let (regions, mut covered) = self.history()?;
        for region in regions {
            Region::new(self.mapping.clone(), region, self.commit.build)?.verify()?;
            covered.extend([region.data, region.checksums]);
        }
        covered.sort_unstable_by_key(|extent| (extent.offset, extent.len));
        covered.windows(2).try_for_each(|pair| self.verify_padding(pair[0].end(), pair[1].offset))
    }

    /// The regions and the manifests of every generation.
    fn history(&self) -> Result<(Vec<RegionEntry>, Vec<Extent>)> {
        let mut regions = BTreeMap::new();
        let mut manifests = Vec::new();
        let mut next = Some((self.commit.manifest, self.commit.manifest_checksum));
        while let Some((extent, checksum)) = next {
            let Manifest { segments, previous, .. } = read_manifest(&self.mapping, extent, checksum)?;
            let named = segments.iter().flat_map(SegmentEntry::regions);
            regions.extend(named.map(|region| ((region.data.offset, region.data.len), region)));
            manifests.push(extent);
            next = previous.filter(|(earlier, _)| earlier.offset < extent.offset);
        }
        Ok((regions.into_values().collect(), manifests))
    }

    /// Zeros fill a block after a manifest or a region's checksums.
    fn verify_padding(&self, start: u64, next: u64) -> Result<()> {
        let len = next.min(start.next_multiple_of(BLOCK)).saturating_sub(start);
        match self.mapping.unchecked(Extent { offset: start, len })?.iter().position(|&byte| byte != 0) {
            Some(at) => Err(Error::damaged(self.path(), format!("byte {} should be zero", start + at as u64))),
            None => Ok(()),
        }
    }
}
