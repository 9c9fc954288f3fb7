//! An object's description as Designer's XML.

use crate::braces::Value;
use crate::description::{Collection, Description};
use crate::error::Result;
use crate::kinds::{Property, Reading};
use crate::names::{Named, Names};
use crate::omission::Omission;
use crate::types;
use crate::xml::Xml;

/// The key of a standard attribute's synonym among its settings.
const SYNONYM: &str = "cf4abea3-37b2-11d4-940f-008048da11f9";
/// The kinds and properties whose values an adopted object has of its own. Its other plain values are copies or
/// defaults, which a dump leaves out.
#[rustfmt::skip]
const KEPT_IF_ADOPTED: &[&str] = &[
    "CommonModule", "FormType", "TemplateType", "LanguageCode", "NamePrefix", "ScriptVariant", "Vendor", "Version",
    "ConfigurationExtensionCompatibilityMode", "ConfigurationExtensionPurpose",
];

pub(crate) struct Descriptor<'a> {
    xml: Xml,
    names: &'a Names,
}

impl<'a> Descriptor<'a> {
    /// A root is known by another `uuid` than that of its header.
    pub fn write(description: &Description, named: &Named, uuid: &str, names: &'a Names) -> Result<Xml> {
        description.record()?;
        let mut descriptor = Self { xml: Xml::default(), names };
        descriptor.xml.open("MetaDataObject", &[]);
        descriptor.object(description, named, uuid)?;
        Ok(descriptor.xml)
    }

    fn object(&mut self, description: &Description, named: &Named, uuid: &str) -> Result<()> {
        self.xml.open(named.kind.name, &[("uuid", uuid)]);
        let record = description.record();
        self.xml.open("Properties", &[]);
        self.header(description, named);
        match &record {
            Ok(record) => self.properties(description, named, record),
            // An element's name and type do not depend on the version of its record.
            Err(cause) => {
                self.xml.omit(Omission::new(&named.full_name, format!("its properties are not read: {cause}")))
            }
        }
        self.xml.close();
        if let Ok(record) = record {
            self.produced_types(named, record);
        }
        self.xml.open("ChildObjects", &[]);
        description.collections().try_for_each(|collection| self.children(&collection, named))?;
        self.xml.close();
        self.xml.close();
        Ok(())
    }

    fn header(&mut self, description: &Description, named: &Named) {
        self.xml.leaf("Name", description.name);
        self.xml.localised("Synonym", description.header[3].items());
        if let Some(comment) = description.header[4].text().filter(|comment| !comment.is_empty()) {
            self.xml.leaf("Comment", &comment);
        }
        if description.is_adopted() {
            self.xml.leaf("ObjectBelonging", "Adopted");
        }
        if let Some(pattern) = description.pattern {
            types::write(&mut self.xml, "Type", pattern, self.names, &named.full_name);
        }
    }

    fn properties(&mut self, description: &Description, named: &Named, record: &Value) {
        let is_copy = description.is_adopted() && !KEPT_IF_ADOPTED.contains(&named.kind.name);
        for property @ &(name, at, reading) in named.kind.properties {
            let is_added_to = matches!(reading, Reading::Object | Reading::Objects | Reading::Types | Reading::Uses);
            let is_own = !is_copy || is_added_to || KEPT_IF_ADOPTED.contains(&name);
            let is_of_extensions = name == "ConfigurationExtensionPurpose";
            // An older version's record is shorter.
            let applies = at < record.items().len() && is_own && (!is_of_extensions || description.is_adopted());
            if applies && self.property(property, record, named).is_none() {
                let detail =
                    format!("its property {name} has a value that is not known; a default may stand in its place");
                self.xml.omit(Omission::new(&named.full_name, detail));
            }
        }
        if let Some(at) = named.kind.standard_at {
            self.standard_attributes(named, &record[at]);
        }
    }

    /// `None` if the value cannot be read.
    fn property(&mut self, &(name, at, reading): &Property, record: &Value, named: &Named) -> Option<()> {
        let Self { xml, names } = self;
        let value = &record[at];
        match reading {
            Reading::Flag => xml.leaf(name, ["false", "true"].get(value.number()?)?),
            Reading::Plain => xml.leaf(name, value.text().as_deref().unwrap_or(value.word())),
            Reading::Choice(words) => xml.leaf(name, words.iter().find(|(code, _)| Some(*code) == value.number())?.1),
            Reading::IfAllSet(others, word) => {
                let is_sure = others.iter().chain([&at]).all(|&each| record[each].word() == "1");
                xml.leaf(name, is_sure.then_some(word)?);
            }
            Reading::Object => xml.leaf(name, names.reference(value).unwrap_or_default()),
            Reading::Objects => {
                xml.open(name, &[]);
                let objects = value.rest(2).iter().filter_map(|item| names.reference(referred(item)));
                objects.for_each(|object| xml.leaf("Item", object));
                xml.close();
            }
            Reading::Method => {
                if let Some(module) = names.reference(value) {
                    xml.leaf(name, &format!("{module}.{}", record[at + 1].text()?));
                }
            }
            Reading::Event => xml.leaf(name, value.text()?.split('_').next()?),
            Reading::Types => types::write(xml, name, value, names, &named.full_name),
            Reading::Version => {
                let number = value.number().filter(|number| *number >= 80_000)?;
                xml.leaf(name, &format!("Version{}_{}_{}", number / 10_000, number / 100 % 100, number % 100));
            }
            Reading::XdtoType => xml.leaf(name, &value[2].text()?),
            Reading::Uses => {
                let setting = |[object, setting]: &'_ [Value; 2]| {
                    Some((names.reference(object)?.to_owned(), *["Auto", "Use", "DontUse"].get(setting[1].number()?)?))
                };
                let uses: Vec<_> = value.rest(2).as_chunks().0.iter().map(setting).collect::<Option<_>>()?;
                xml.open(name, &[]);
                for (object, setting) in uses {
                    xml.open("Item", &[]);
                    xml.leaf("Metadata", &object);
                    xml.leaf("Use", setting);
                    xml.close();
                }
                xml.close();
            }
        }
        Some(())
    }

    /// From `{1, {1, count, {code}, class, {_, count, key, value…}…}}`. Only the synonyms are read.
    fn standard_attributes(&mut self, named: &Named, list: &Value) {
        self.xml.open("StandardAttributes", &[]);
        for [code, _, settings] in list[1].rest(2).as_chunks().0 {
            let synonym = settings.rest(2).as_chunks().0.iter().find(|[key, _]| key.word() == SYNONYM);
            if let Some((name, [_, synonym])) = named.kind.standard_attribute(code[0].word()).zip(synonym) {
                self.xml.open("StandardAttribute", &[("name", name)]);
                self.xml.localised("Synonym", synonym[2].items());
                self.xml.close();
            }
        }
        self.xml.close();
    }

    /// Ordinary forms name the types of their attributes by these ids.
    fn produced_types(&mut self, named: &Named, record: &Value) {
        self.xml.open("InternalInfo", &[]);
        for &(at, facet) in named.kind.types {
            self.xml.open("GeneratedType", &[("category", facet)]);
            self.xml.leaf("TypeId", record[at].word());
            self.xml.close();
        }
        self.xml.close();
    }

    fn children(&mut self, collection: &Collection, owner: &Named) -> Result<()> {
        let Some(kind) = collection.kind else {
            let (count, class) = (collection.items.len(), collection.class);
            let detail =
                format!("{count} of its children are of a class that is not known ({class}), and are not read");
            self.xml.omit(Omission { hides_members: true, ..Omission::new(&owner.full_name, detail) });
            return Ok(());
        };
        for item in collection.items {
            if let Value::List(_) = item {
                let child = Description::of_item(kind, item)?;
                self.object(&child, &owner.child(kind, child.name), child.uuid())?;
            } else if let Some(child) = self.names.object(item) {
                self.xml.leaf(kind.name, child.name());
            }
        }
        Ok(())
    }
}

/// The uuid in `{"#", type, {1, uuid}}`. An option's content wraps that once more.
fn referred<'v>(item: &'v Value<'v>) -> &'v Value<'v> {
    let inner = &item[2][1];
    if let Value::List(_) = inner { &inner[2][1] } else { inner }
}
