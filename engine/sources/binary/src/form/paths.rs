//! Data paths. One is `{count, {attribute's id}, steps…}`; a step is a field's uuid, a standard attribute's code, or
//! the id of a column or of a list's field.

use foldhash::HashMap;

use crate::braces::Value;
use crate::names::{Named, Names};

pub(super) const NAME: usize = 3;
pub(super) const PATTERN: usize = 5;
/// The count of an attribute's columns, which follow it.
pub(super) const COLUMNS: usize = 13;
const MAX_STEPS: usize = 16;

/// A list's settings are `{0, count, "Key", value…}`, after the attribute's columns, of which it has none.
pub(super) fn list_settings<'v>(attribute: &'v Value<'v>) -> impl Iterator<Item = (&'v str, &'v Value<'v>)> {
    let pairs = attribute[COLUMNS + 1].rest(2).as_chunks().0.iter();
    pairs.filter_map(|[key, value]| Some((key.name()?, value)))
}

pub(super) struct Paths<'v> {
    pub attributes: &'v [Value<'v>],
    /// Each is `{0, path of a table, count, columns…}`.
    pub added_columns: &'v [Value<'v>],
    pub names: &'v Names,
    by_id: HashMap<&'v str, Start<'v>>,
}

/// An attribute, with the names of its columns or of its list's fields by their ids.
struct Start<'v> {
    attribute: &'v Value<'v>,
    members: HashMap<&'v str, &'v str>,
}

impl<'v> Start<'v> {
    fn new(attribute: &'v Value<'v>) -> Self {
        let columns = attribute.counted(COLUMNS).unwrap_or_default().iter();
        let mut members: HashMap<_, _> =
            columns.filter_map(|column| Some((column[1].word(), column[NAME].name()?))).collect();
        let settings: HashMap<_, _> = list_settings(attribute).collect();
        // Older forms misspell the keys.
        for prefix in ["FiledsMapItem", "FieldsMapItem"] {
            let setting = |key, number| settings.get(format!("{prefix}{key}{number}").as_str()).copied();
            let fields = (0_usize..).map_while(|number| setting("Id", number).zip(setting("Name", number)));
            members.extend(fields.filter_map(|(id, name)| Some((id[1].word(), name[1].name()?))));
        }
        Self { attribute, members }
    }
}

impl<'v> Paths<'v> {
    pub fn new(attributes: &'v [Value<'v>], added_columns: &'v [Value<'v>], names: &'v Names) -> Self {
        let by_id = attributes.iter().map(|attribute| (attribute[1][0].word(), Start::new(attribute))).collect();
        Self { attributes, added_columns, names, by_id }
    }

    /// `None` unless every step is known.
    pub fn text(&self, path: &Value) -> Option<String> {
        let (first, steps) = path.counted(0).filter(|steps| steps.len() <= MAX_STEPS)?.split_first()?;
        let start = self.by_id.get(first[0].word()).filter(|_| first.items().len() == 1)?;
        let mut text = start.attribute[NAME].name()?.to_owned();
        // The object or section whose standard attributes may come next.
        let mut owner = self.only_object(&start.attribute[PATTERN]);
        for (depth, step) in steps.iter().enumerate() {
            let field = self.names.object(&step[1]);
            let name = match (field, owner) {
                (Some(field), _) => field.name(),
                _ if step.items().len() > 1 => return None,
                (None, Some(owner)) => owner.kind.standard_attribute(step[0].word())?,
                (None, None) => start.members.get(step[0].word()).filter(|_| depth == 0)?,
            };
            text.extend([".", name]);
            owner = field.filter(|field| field.kind.name == "TabularSection");
        }
        Some(text)
    }

    fn only_object(&self, pattern: &Value) -> Option<&'v Named> {
        let [only] = pattern.rest(1) else { return None };
        Some(&self.names.produced(&only[1])?.by)
    }
}
