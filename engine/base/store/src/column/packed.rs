//! Integers in blocks of 128, each stored as its distance from the block's least value.
//!
//! Rows are clustered by source file, so lines, offsets and references take a few bits each.

use crate::error::Result;
use crate::manifest::Packed;
use crate::region::Region;
use crate::write::Sink;

const PER_BLOCK: usize = 128;
/// The least value, then the offset of the block's bits shifted left by 8 with their width below.
const HEADER: u64 = 16;

#[derive(Default)]
pub(crate) struct PackedBuilder {
    headers: Vec<u8>,
    bits: Vec<u8>,
    pending: Vec<u64>,
    len: u32,
    first: u64,
    step: u64,
    is_irregular: bool,
}

impl PackedBuilder {
    #[inline]
    pub fn push(&mut self, value: u64) {
        self.pending.push(value);
        if self.pending.len() == PER_BLOCK {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let Some(&head) = self.pending.first() else { return };
        if self.len == 0 {
            (self.first, self.step) = (head, self.pending.get(1).map_or(0, |second| second.saturating_sub(head)));
        }
        let expected = |at: u64| self.step.checked_mul(at).and_then(|gain| gain.checked_add(self.first));
        self.is_irregular = self.is_irregular
            || self.pending.iter().zip(self.len.into()..).any(|(&value, at)| Some(value) != expected(at));
        self.len += self.pending.len() as u32;
        let (least, most) = self.pending.iter().fold((head, head), |(least, most), &it| (least.min(it), most.max(it)));
        // A value must lie within eight bytes, whatever bit it starts at.
        let width = Some(64 - (most - least).leading_zeros()).filter(|&width| width <= 56).unwrap_or(64);
        self.headers.extend(least.to_le_bytes());
        self.headers.extend(((self.bits.len() as u64) << 8 | u64::from(width)).to_le_bytes());
        let (mut words, mut count, mut word, mut filled) = ([[0; 8]; PER_BLOCK + 1], 0, 0u64, 0);
        for distance in self.pending.drain(..).map(|value| value - least) {
            word |= distance << filled;
            filled += width;
            if filled >= 64 {
                words[count] = word.to_le_bytes();
                (count, filled) = (count + 1, filled - 64);
                word = distance.checked_shr(width - filled).unwrap_or(0);
            }
        }
        words[count] = word.to_le_bytes();
        self.bits.extend(&words.as_flattened()[..count * 8 + filled.div_ceil(8) as usize]);
    }

    /// Ends the array.
    pub fn seal(mut self) -> Sealed {
        self.flush();
        self.bits.extend([0; 8]);
        Sealed(self)
    }
}

/// A finished array, still in memory.
pub(crate) struct Sealed(PackedBuilder);

impl Sealed {
    pub fn len(&self) -> usize {
        self.0.len as usize
    }

    pub fn iter(&self) -> impl Iterator<Item = u64> + Clone {
        let PackedBuilder { headers, bits, len, .. } = &self.0;
        let (headers, _) = headers.as_chunks();
        headers.iter().zip((0..*len).step_by(PER_BLOCK)).flat_map(move |(&header, first)| {
            (0..(len - first).min(PER_BLOCK as u32)).map(move |at| {
                let slot = Slot::new(header, at);
                slot.value(bits[slot.byte as usize..].first_chunk().copied().unwrap_or_default())
            })
        })
    }

    pub fn write(&self, sink: &mut Sink) -> Result<Packed> {
        let PackedBuilder { ref headers, ref bits, len, first, step, is_irregular, .. } = self.0;
        if !is_irregular {
            return Ok(Packed::Linear { len, first, step });
        }
        Ok(Packed::Blocks { len, headers: sink.put(headers)?.offset, bits: sink.put(bits)?.offset })
    }
}

impl FromIterator<u64> for Sealed {
    fn from_iter<I: IntoIterator<Item = u64>>(values: I) -> Self {
        let mut builder = PackedBuilder::default();
        values.into_iter().for_each(|value| builder.push(value));
        builder.seal()
    }
}

/// Where one value lies among the bits.
struct Slot {
    least: u64,
    byte: u64,
    shift: u32,
    width: u32,
}

impl Slot {
    #[inline]
    fn new(header: [u8; HEADER as usize], at: u32) -> Self {
        let header = u128::from_le_bytes(header);
        let place = (header >> 72) as u64;
        let width = u32::from((header >> 64) as u8).min(64);
        let bit = at % PER_BLOCK as u32 * width;
        Self { least: header as u64, byte: place + u64::from(bit / 8), shift: bit % 8, width }
    }

    #[inline]
    fn value(&self, word: [u8; 8]) -> u64 {
        let mask = u64::MAX.checked_shr(64 - self.width).unwrap_or(0);
        self.least.wrapping_add(u64::from_le_bytes(word) >> self.shift & mask)
    }
}

impl Packed {
    #[inline]
    pub fn len(&self) -> u32 {
        let (Self::Linear { len, .. } | Self::Blocks { len, .. }) = *self;
        len
    }

    #[inline(always)]
    pub fn get(&self, region: &Region, at: u32) -> Result<u64> {
        match *self {
            _ if at >= self.len() => Err(region.malformed()),
            Self::Linear { first, step, .. } => Ok(first.wrapping_add(step.wrapping_mul(at.into()))),
            Self::Blocks { headers, bits, .. } => {
                let slot =
                    Slot::new(region.array(headers.wrapping_add(u64::from(at) / PER_BLOCK as u64 * HEADER))?, at);
                Ok(slot.value(region.array(bits.wrapping_add(slot.byte))?))
            }
        }
    }

    /// A value and the next one, which usually share a header.
    #[inline(always)]
    pub fn pair(&self, region: &Region, at: u32) -> Result<(u64, u64)> {
        let next = at.saturating_add(1);
        match *self {
            Self::Blocks { len, headers, bits } if next < len && !next.is_multiple_of(PER_BLOCK as u32) => {
                let header = region.array(headers.wrapping_add(u64::from(at) / PER_BLOCK as u64 * HEADER))?;
                let first = Slot::new(header, at);
                let second = Slot::new(header, next);
                let word = |slot: &Slot| region.array(bits.wrapping_add(slot.byte));
                Ok((first.value(word(&first)?), second.value(word(&second)?)))
            }
            _ => Ok((self.get(region, at)?, self.get(region, next)?)),
        }
    }

    /// In an ascending array, the number of values below `value`.
    #[inline]
    pub fn rank(&self, region: &Region, value: u64) -> Result<u32> {
        match *self {
            Self::Linear { len, first, step: 1 } => Ok(value.saturating_sub(first).min(len.into()) as u32),
            _ => self.search(region, value),
        }
    }

    /// Guesses from the values at both ends, which finds one among hashes in a few steps. If that is slow, it halves.
    fn search(&self, region: &Region, value: u64) -> Result<u32> {
        const MOST_GUESSES: usize = 12;
        let Some(mut high) = self.len().checked_sub(1) else { return Ok(0) };
        let mut low = 0;
        let mut below = self.get(region, 0)?;
        let mut above = self.get(region, high)?;
        if value <= below || value > above {
            return Ok(if value <= below { 0 } else { self.len() });
        }
        for _ in 0..MOST_GUESSES {
            if high - low <= 1 {
                break;
            }
            let steps = (value - below) as f64 / (above - below) as f64 * f64::from(high - low);
            let guess = low + (steps as u32).clamp(1, high - low - 1);
            match self.get(region, guess)? {
                found if found < value => (low, below) = (guess, found),
                found => (high, above) = (guess, found),
            }
        }
        Ok(low + 1 + partition_point(high - low - 1, |at| Ok(self.get(region, low + 1 + at)? < value))?)
    }
}

/// Reads many values of an array. It keeps the last block at hand, so that near ones cost a shift and a mask.
pub(crate) struct Unpacker<'r> {
    array: Packed,
    region: &'r Region,
    /// The first position of the block, and its number of values.
    start: u32,
    len: u32,
    least: u64,
    step: u64,
    width: usize,
    mask: u64,
    bits: &'r [u8],
}

impl<'r> Unpacker<'r> {
    #[inline]
    pub fn new(array: Packed, region: &'r Region) -> Self {
        let (len, least, step) = match array {
            Packed::Linear { len, first, step } => (len, first, step),
            Packed::Blocks { .. } => (0, 0, 0),
        };
        Self { array, region, start: 0, len, least, step, width: 0, mask: 0, bits: &[] }
    }

    #[inline(always)]
    pub fn get(&mut self, at: u32) -> Result<u64> {
        if at.wrapping_sub(self.start) >= self.len {
            self.load(at)?;
        }
        let bit = (at - self.start) as usize * self.width;
        let word = self.bits.get(bit / 8..).and_then(<[u8]>::first_chunk).map_or(0, |word| u64::from_le_bytes(*word));
        Ok(self.least.wrapping_add(self.step.wrapping_mul(at.into())).wrapping_add(word >> (bit % 8) & self.mask))
    }

    fn load(&mut self, at: u32) -> Result<()> {
        let (Packed::Blocks { len, headers, bits }, true) = (self.array, at < self.array.len()) else {
            return Err(self.region.malformed());
        };
        let start = at - at % PER_BLOCK as u32;
        let header = self.region.array(headers.wrapping_add(u64::from(at) / PER_BLOCK as u64 * HEADER))?;
        let slot = Slot::new(header, start);
        let len = (len - start).min(PER_BLOCK as u32);
        self.bits = self.region.bytes(bits.wrapping_add(slot.byte), u64::from((len - 1) * slot.width / 8 + 8))?;
        (self.start, self.len, self.least, self.width) = (start, len, slot.least, slot.width as usize);
        self.mask = u64::MAX.checked_shr(64 - slot.width).unwrap_or(0);
        Ok(())
    }
}

/// The first position below `len` that is not "before", by binary search.
pub(crate) fn partition_point(len: u32, mut is_before: impl FnMut(u32) -> Result<bool>) -> Result<u32> {
    let mut low = 0;
    let mut high = len;
    while low < high {
        let middle = low + (high - low) / 2;
        if is_before(middle)? {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    Ok(low)
}
