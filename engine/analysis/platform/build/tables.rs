//! Resolves the names in the data, and lays it out as tables.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Debug;
use std::hash::Hash;

use xxhash_rust::xxh3::xxh3_64;

use crate::parse::{Block, BlockKind, Member, is_name};
use crate::records::{AlternativeRecord, MemberKind, MemberRecord, ParameterRecord, Sides, Span, TypeRecord};

/// A table in which each run of rows stands once.
struct Pool<T> {
    rows: Vec<T>,
    spans: HashMap<Vec<T>, Span>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), spans: HashMap::new() }
    }
}

impl<T: Clone + Eq + Hash> Pool<T> {
    fn add(&mut self, run: &[T]) -> Span {
        *self.spans.entry(run.to_vec()).or_insert_with(|| {
            let start = self.rows.len();
            self.rows.extend_from_slice(run);
            span(start, self.rows.len())
        })
    }
}

#[derive(Default)]
pub struct Tables<'t> {
    blocks: HashMap<&'t str, &'t Block<'t>>,
    /// The number of each type, under its usual English name.
    ids: BTreeMap<&'t str, u16>,
    text: Pool<u8>,
    alternatives: Pool<AlternativeRecord>,
    parameters: Pool<ParameterRecord>,
    types: Vec<TypeRecord>,
    type_keys: BTreeMap<u64, u16>,
    /// The types that objects of metadata make, by kind and facet.
    object_types: BTreeMap<(&'t str, &'t str), u16>,
    members: Vec<MemberRecord>,
    member_keys: Vec<(u64, u32)>,
}

impl<'t> Tables<'t> {
    pub fn new(blocks: &'t [Block<'t>]) -> Result<Self, String> {
        let mut tables = Self::default();
        for block in blocks {
            if tables.blocks.insert(block.names.usual_english(), block).is_some() {
                return Err(block.place.error(format!("{} is declared twice", block.names.english)));
            }
        }
        let types = || blocks.iter().filter(|block| block.kind != BlockKind::Part);
        for (id, block) in (0..).zip(types()) {
            tables.ids.insert(block.names.usual_english(), id);
            for name in block.names.spellings() {
                if tables.type_keys.insert(key(name), id).is_some_and(|other| other != id) {
                    return Err(block.place.error(format!("{name} is declared twice")));
                }
            }
        }
        types().try_for_each(|block| tables.add_type(block))?;
        Ok(tables)
    }

    /// The block, then all that it is like, nearest first.
    fn lineage(&self, block: &'t Block<'t>) -> Result<Vec<&'t Block<'t>>, String> {
        let mut lineage = vec![block];
        let mut at = 0;
        while let Some(&block) = lineage.get(at) {
            for name in &block.likes {
                let &other =
                    self.blocks.get(name).ok_or_else(|| block.place.error(format!("no part is named {name}")))?;
                if !lineage.iter().any(|&seen| std::ptr::eq(seen, other)) {
                    lineage.push(other);
                }
            }
            at += 1;
        }
        Ok(lineage)
    }

    fn add_type(&mut self, block: &'t Block<'t>) -> Result<(), String> {
        let lineage = self.lineage(block)?;
        let mut members: Vec<_> = lineage.iter().flat_map(|block| &block.members).collect();
        let mut seen = HashSet::new();
        members.retain(|member| match member.kind {
            MemberKind::Constructor => member.names.english == block.names.english,
            kind => seen.insert((kind, member.names.russian)),
        });
        members.sort_by_key(|member| member.kind != MemberKind::Constructor);

        let (first_member, first_key) = (self.members.len(), self.member_keys.len());
        let mut keys = Vec::new();
        for member in members {
            keys.extend(member.names.spellings().map(|name| (key(name), self.members.len() as u32)));
            let record = self.member(block, member).map_err(|cause| member.place.error(cause))?;
            self.members.push(record);
        }
        keys.sort_unstable();
        keys.dedup();
        self.member_keys.extend(keys);

        let element = lineage.iter().find_map(|block| block.element);
        let indexed = lineage.iter().find_map(|block| block.indexed);
        let record = TypeRecord {
            russian: self.text.add(block.names.russian.as_bytes()),
            english: self.text.add(block.names.english.as_bytes()),
            object_kind: self.text.add(object_kind(block).unwrap_or_default().as_bytes()),
            is_enumeration: block.kind == BlockKind::Enumeration,
            is_closed: block.marks.contains(&"closed"),
            has_fields: block.marks.contains(&"fields"),
            has_exports: block.marks.contains(&"exports"),
            sides: sides(&block.marks),
            members: span(first_member, self.members.len()),
            keys: span(first_key, self.member_keys.len()),
            element: self.types_of(block, element).map_err(|cause| block.place.error(cause))?,
            indexed: self.types_of(block, indexed).map_err(|cause| block.place.error(cause))?,
        };
        if let Some(kind) = object_kind(block) {
            let misnamed = || block.place.error(format!("its English name must start with {kind}"));
            let facet = block.names.english.strip_prefix(kind).ok_or_else(misnamed)?;
            self.object_types.insert((kind, facet), self.types.len() as u16);
        }
        self.types.push(record);
        Ok(())
    }

    fn member(&mut self, owner: &Block, member: &Member) -> Result<MemberRecord, String> {
        let own_type = Some(owner.names.usual_english());
        let types = match member.kind {
            MemberKind::Constructor => own_type,
            MemberKind::Property if owner.kind == BlockKind::Enumeration => member.types.or(own_type),
            _ => member.types,
        };
        let mut variants = Vec::new();
        for variant in &member.variants {
            variants.push(self.variant(owner, variant)?);
        }
        let arity = variants.iter().map(|(_, arity)| *arity).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let written: Vec<_> = member.variants.iter().map(|variant| format!("({variant})")).collect();
        let (of_owner, own) = (sides(&owner.marks), sides(&member.marks));
        Ok(MemberRecord {
            russian: self.text.add(member.names.russian.as_bytes()),
            english: self.text.add(member.names.english.as_bytes()),
            kind: member.kind,
            is_procedure: member.kind == MemberKind::Method && types.is_none(),
            sides: Sides { client: of_owner.client && own.client, server: of_owner.server && own.server },
            arity: arity.filter(|&arity| !member.marks.contains(&"loose") && arity != (0, u16::MAX)),
            variants: self.text.add(written.join(" or ").as_bytes()),
            parameters: variants.first().map(|(parameters, _)| *parameters).unwrap_or_default(),
            types: self.types_of(owner, types)?,
        })
    }

    /// The parameters in one pair of brackets, and the fewest and the most arguments that they take.
    fn variant(&mut self, owner: &Block, text: &str) -> Result<(Span, (u16, u16)), String> {
        let mut parameters = Vec::new();
        for written in text.trim_end_matches("...").split(',').map(str::trim).filter(|written| !written.is_empty()) {
            let (name, types) = written.split_once(':').map_or((written, None), |(name, types)| (name, Some(types)));
            let (name, is_optional) = name.strip_suffix('?').map_or((name, false), |name| (name, true));
            if !is_name(name) {
                return Err(format!("`{written}` is not a parameter"));
            }
            let types = self.types_of(owner, types)?;
            parameters.push(ParameterRecord { name: self.text.add(name.as_bytes()), is_optional, types });
        }
        let fewest = parameters.iter().rposition(|parameter| !parameter.is_optional).map_or(0, |last| last + 1);
        let most = if text.ends_with("...") { u16::MAX } else { parameters.len() as u16 };
        Ok((self.parameters.add(&parameters), (fewest as u16, most)))
    }

    /// Reads `Array<File>|Undefined`.
    fn types_of(&mut self, owner: &Block, text: Option<&str>) -> Result<Span, String> {
        let Some(text) = text.map(str::trim).filter(|text| *text != "Any") else { return Ok(Span::default()) };
        let mut depth = 0;
        let is_separator = |letter| {
            depth += i32::from(letter == '<') - i32::from(letter == '>');
            letter == '|' && depth == 0
        };
        let alternatives: Result<Vec<_>, _> =
            text.split(is_separator).map(|text| self.alternative(owner, text)).collect();
        Ok(self.alternatives.add(&alternatives?))
    }

    fn alternative(&mut self, owner: &Block, text: &str) -> Result<AlternativeRecord, String> {
        if let Some((collection, elements)) = text.strip_suffix('>').and_then(|text| text.split_once('<')) {
            return Ok(AlternativeRecord::Collection(self.id(collection)?, self.types_of(owner, Some(elements))?));
        }
        if let Some(facet) = text.strip_prefix('*') {
            let kind = object_kind(owner).ok_or(format!("{text} needs the mark `of` on {}", owner.names.english))?;
            return Ok(AlternativeRecord::Own(self.id(&format!("{kind}{facet}"))?));
        }
        Ok(match text {
            "Self" => AlternativeRecord::Receiver,
            "Element" => AlternativeRecord::Element,
            name => AlternativeRecord::Plain(self.id(name)?),
        })
    }

    fn id(&self, name: &str) -> Result<u16, String> {
        self.ids.get(name).copied().ok_or_else(|| format!("no type has the English name `{name}`"))
    }

    pub fn source(&self) -> String {
        let type_keys: Vec<_> = self.type_keys.iter().collect();
        let object_types: Vec<_> = self.object_types.values().collect();
        [
            format!("pub static TEXT: &str = {:?};\n", String::from_utf8_lossy(&self.text.rows)),
            table("TYPES", "TypeRecord", &self.types),
            table("TYPE_KEYS", "(u64, u16)", &type_keys),
            table("OBJECT_TYPES", "u16", &object_types),
            table("MEMBERS", "MemberRecord", &self.members),
            table("MEMBER_KEYS", "(u64, u32)", &self.member_keys),
            table("PARAMETERS", "ParameterRecord", &self.parameters.rows),
            table("ALTERNATIVES", "AlternativeRecord", &self.alternatives.rows),
        ]
        .concat()
    }

    pub fn constants(&self) -> String {
        let english = self.ids.iter().filter(|(name, _)| name.is_ascii());
        english.map(|(name, id)| format!("pub const {name}: TypeId = TypeId({id});\n")).collect()
    }
}

fn table(name: &str, row_type: &str, rows: &[impl Debug]) -> String {
    let lines: String = rows.iter().map(|row| format!("{row:?},\n")).collect();
    format!("pub static {name}: [{row_type}; {}] = [\n{lines}];\n", rows.len())
}

fn span(start: usize, end: usize) -> Span {
    Span(start as u32, end as u32)
}

/// Gives what `api::key` gives, which a test holds.
fn key(name: &str) -> u64 {
    xxh3_64(name.to_lowercase().as_bytes())
}

fn object_kind<'t>(block: &Block<'t>) -> Option<&'t str> {
    block.marks.iter().find_map(|mark| mark.strip_prefix("of "))
}

fn sides(marks: &[&str]) -> Sides {
    Sides { client: !marks.contains(&"server"), server: !marks.contains(&"client") }
}
