//! Writes 1C's containers, for the tests and the fuzzer.

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;

/// Where a 64-bit container begins, after the 32-bit one that stands in for it.
const WIDE_START: usize = 0x1359;
/// Small, so that most documents take a chain of blocks.
const BLOCK_BYTES: usize = 200;

pub type Entries = Vec<(String, Vec<u8>)>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Narrow,
    Wide,
}

/// A container whose entries are stored as they are, as those of a module or an ordinary form.
pub fn container(entries: &[(String, Vec<u8>)], width: Width) -> Vec<u8> {
    let (number_bytes, no_block) = if width == Width::Wide { (8, u64::MAX) } else { (4, 0x7fff_ffff) };
    let number = |value: u64| value.to_le_bytes()[..number_bytes].to_vec();
    let document = |start: usize, data: &[u8]| {
        let digits = 2 * number_bytes;
        let count = data.len().div_ceil(BLOCK_BYTES).max(1);
        let mut bytes = Vec::new();
        for at in 0..count {
            let piece = &data[at * BLOCK_BYTES..data.len().min((at + 1) * BLOCK_BYTES)];
            let end = start + bytes.len() + 3 * digits + 7 + piece.len();
            let next = if at + 1 < count { end as u64 } else { no_block };
            let size = if at == 0 { data.len() } else { 0 };
            bytes.extend(format!("\r\n{size:0digits$x} {:0digits$x} {next:0digits$x} \r\n", piece.len()).bytes());
            bytes.extend(piece);
        }
        bytes
    };
    let header = [number(no_block), vec![0, 2, 0, 0], vec![0; 8]].concat();
    let body_start = header.len() + document(0, &vec![0; 3 * number_bytes * entries.len()]).len();
    let mut list = Vec::new();
    let mut body = Vec::new();
    for (name, data) in entries {
        let name: Vec<u8> = [0; 10].into_iter().chain(name.encode_utf16()).flat_map(u16::to_le_bytes).collect();
        for data in [&name, data] {
            let start = body_start + body.len();
            list.extend(number(start as u64));
            body.extend(document(start, data));
        }
        list.extend(number(no_block));
    }
    let mut stand_in = Vec::new();
    if width == Width::Wide {
        stand_in = container(&[], Width::Narrow);
        stand_in.resize(WIDE_START, 0);
    }
    let list = document(header.len(), &list);
    [stand_in, header, list, body].concat()
}

/// A `.cf`, `.cfe`, `.epf` or `.erf` file: a container whose entries are deflated.
pub fn binary(entries: &[(String, Vec<u8>)], width: Width) -> Vec<u8> {
    let deflated: Entries = entries.iter().map(|(name, data)| (name.clone(), deflate(data))).collect();
    container(&deflated, width)
}

pub fn deflate(data: &[u8]) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(data).and_then(|()| encoder.finish()).expect("writing to memory does not fail")
}
