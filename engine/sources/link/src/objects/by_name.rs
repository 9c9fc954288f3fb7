//! Fields by their names alone, and dotted paths through fields.

use serde::{Deserialize, Serialize};

use super::{Member, object_of_type};
use crate::{Declaration, Lookup};

/// A name that more fields have says too little about which of them it means.
const MOST_NAMESAKES: usize = 3;
/// How many of the fields with a common name are asked what it usually refers to.
const MOST_ASKED: usize = 16;

/// An attribute, dimension, resource or tabular section, under its own name alone.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct NamedField {
    /// The full name of its object or tabular section.
    pub owner: String,
    /// The object that it refers to, if it has one type and that is a reference.
    pub referent: Option<String>,
}

impl Declaration for NamedField {
    const SPACE: &str = "named field";
}

/// A field that one name of a dotted path means.
#[derive(Debug, Clone)]
pub struct PathField {
    /// Its full name.
    pub full_name: String,
    /// False if the name, or one before it, may mean another field too.
    pub is_certain: bool,
}

impl Lookup<'_> {
    /// The full names of the fields that a name may mean wherever it stands: it is made of several words, as
    /// `СуммаЗайма` is, and few fields have it.
    fn rare_fields(&self, name: &str) -> Vec<String> {
        let has_words = name.chars().skip(1).any(|c| c.is_uppercase() || c == '_');
        let few = has_words.then(|| self.sample::<NamedField>(&[name], MOST_NAMESAKES + 1));
        let few = few.filter(|found| found.len() <= MOST_NAMESAKES).unwrap_or_default();
        few.iter().filter_map(|found| Some(self.field(&found.owner, name)?.full_name)).collect()
    }

    /// The fields along a path that starts at one of some objects or tabular sections.
    pub fn follow_path(&self, mut owners: Vec<String>, path: &str) -> Vec<PathField> {
        let mut fields = Vec::new();
        let mut is_certain = true;
        for name in path.split('.') {
            is_certain &= owners.len() == 1;
            let members: Vec<Member> = owners.iter().filter_map(|owner| self.field(owner, name)).collect();
            owners = members.iter().flat_map(|member| self.owners_behind(member)).collect();
            owners.sort_unstable();
            owners.dedup();
            fields.extend(members.into_iter().map(|member| PathField { full_name: member.full_name, is_certain }));
        }
        fields
    }

    /// The objects that values of some types refer to.
    pub fn objects_of_types(&self, types: &[String]) -> Vec<String> {
        self.plain_types(types).iter().filter_map(|name| object_of_type(name)).collect()
    }

    /// The full names of the fields that a path of unknown start may mean. `Склад.Адрес` means a warehouse's address
    /// if most fields named `Склад` refer to warehouses. A name that the one before it does not explain counts if it is
    /// rare and has at least `fewest_letters`.
    pub fn guess_path(&self, path: &str, fewest_letters: usize) -> Vec<String> {
        let mut fields: Vec<String> = Vec::new();
        let mut referent: Option<String> = None;
        let mut names = path.split('.').peekable();
        while let Some(name) = names.next() {
            if let Some(member) = referent.take().and_then(|owner| self.field(&owner, name)) {
                referent = <[_; 1]>::try_from(self.owners_behind(&member)).ok().map(|[owner]| owner);
                fields.push(member.full_name);
            } else {
                if name.chars().count() >= fewest_letters {
                    fields.extend(self.memos.rare_fields.of(&[name], || self.rare_fields(name)));
                }
                referent =
                    names.peek().and_then(|_| self.memos.usual_referent.of(&[name], || self.usual_referent(name)));
            }
        }
        fields
    }

    fn usual_referent(&self, name: &str) -> Option<String> {
        let asked = self.sample::<NamedField>(&[name], MOST_ASKED);
        let is_usual = |referent: &&String| {
            2 * asked.iter().filter(|it| it.referent.as_ref() == Some(referent)).count() > asked.len()
        };
        asked.iter().filter_map(|field| field.referent.as_ref()).find(is_usual).cloned()
    }

    /// What has the fields that may follow a member and a dot.
    fn owners_behind(&self, member: &Member) -> Vec<String> {
        if member.kind == "TabularSection" {
            vec![member.full_name.clone()]
        } else {
            self.objects_of_types(&member.types)
        }
    }
}
