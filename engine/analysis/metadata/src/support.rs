//! Vendor support: which objects may be changed.

use gyrfalcon_dump::Gap;
use gyrfalcon_link::{Declaration, Declarations, Lookup};
use gyrfalcon_schema::Issue;
use serde::{Deserialize, Serialize};

/// An object's state, under its UUID. Of several vendors' rules the strictest counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Support {
    Locked,
    Editable,
    Off,
}

impl Declaration for Support {
    const SPACE: &str = "support";
}

/// The file is `{format, all locked, vendors, …}`, and each of a vendor's records is `mode, 0, uuid, uuid`.
pub fn read(text: &str, declarations: &mut Declarations) -> Result<(), Gap> {
    let text = text.trim();
    let Some(list) = text.strip_prefix('{').and_then(|text| text.strip_suffix('}')) else {
        let detail = "the support rules are cut short or in an unknown form, so `support` is not known";
        return if text.is_empty() { Ok(()) } else { Err(Gap::new(Issue::ParseError, detail)) };
    };
    let words: Vec<&str> = list.split(',').map(str::trim).collect();
    let is_all_locked = words.get(1) == Some(&"1");
    let is_uuid = |word: &str| word.len() == 36 && word.as_bytes()[8] == b'-';
    for record in words.windows(4).filter(|record| record[1].len() == 1 && is_uuid(record[2]) && is_uuid(record[3])) {
        let support = match record[0] {
            _ if is_all_locked => Support::Locked,
            "0" => Support::Locked,
            "1" => Support::Editable,
            _ => Support::Off,
        };
        declarations.declare(&[record[2]], &support);
    }
    Ok(())
}

/// The word for the state of the object with a UUID in the root that is looking.
pub fn state(uuid: &str, lookup: &Lookup) -> Option<&'static str> {
    let own = lookup.all::<Support>(&[uuid]).into_iter().filter(|found| found.root == lookup.root());
    own.map(|found| found.value).min().map(|support| match support {
        Support::Locked => "locked",
        Support::Editable => "editable",
        Support::Off => "off",
    })
}
