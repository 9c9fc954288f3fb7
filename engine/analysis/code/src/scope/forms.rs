//! The attributes and items of managed forms.

use foldhash::HashSet;
use gyrfalcon_link::{FormAttribute, FormColumns, FormItemKind};
use gyrfalcon_platform::api::{TypeId, ty};

use super::members::Among;
use super::{Mention, Reached, Scope};
use crate::platform::{Term, Word, key};
use crate::types::{Collection, Field, Name, Origin, Trust, Type, Variant};

/// The platform's type for Designer's name of an item's kind.
fn item_type(kind: &str) -> TypeId {
    match kind {
        "Table" => ty::FormTable,
        "Button" => ty::FormButton,
        "ExtendedTooltip" => ty::FormDecoration,
        _ if kind.ends_with("Decoration") => ty::FormDecoration,
        _ if kind.ends_with("Field") => ty::FormField,
        _ if kind.ends_with("Addition") => ty::FormItemAddition,
        _ => ty::FormGroup,
    }
}

impl Scope<'_> {
    pub(super) fn form_member(&self, form: &Name, word: Word) -> Option<Reached> {
        match self.main_value(form) {
            Some(main) => self.ordinary_member(form, &main, word),
            None if word.term == Term::Items => Some(Variant::FormItems(form.clone()).into()),
            None => self.form_attribute(form, word).map(Reached::from),
        }
    }

    pub(super) fn form_attribute(&self, form: &Name, word: Word) -> Option<Type> {
        let find = || {
            let all = self.lookup.all::<FormAttribute>(&[form, word.text]);
            let typed = all.iter().find(|found| !found.value.types.is_empty()).or(all.first())?;
            if typed.value.types.is_empty() && matches!(&self.this, Variant::Form(own) if own == form) {
                // Any other module may put something else there.
                let made = self.source.always_constructed(word.key).map(|id| Type::from(id).trusted(Trust::Guess));
                return Some(made.unwrap_or_default().by(Origin::Flow).into());
            }
            Some(self.in_form(form, word.text, &typed.value.types).by(Origin::Metadata).into())
        };
        self.remembered_member((Among::FormAttributes, form.clone(), word.key), find).map(|reached| reached.value)
    }

    /// What a form makes of an attribute or a column. Code may add columns, so its tables are open.
    fn in_form(&self, form: &Name, path: &str, types: &[String]) -> Type {
        let table = |platform| {
            let columns = self.lookup.all::<FormColumns>(&[form, path]).into_iter().flat_map(|found| found.value.0);
            // Namesakes share a path, so each would read the columns of all, at every level.
            let mut seen = HashSet::default();
            let columns = columns.filter(|(name, _)| seen.insert(key(name)));
            let column = |(name, types): (String, Vec<String>)| {
                Field::typed(&name, self.in_form(form, &format!("{path}.{name}"), &types))
            };
            self.built(platform, Collection { fields: columns.map(column).collect(), ..Collection::default() })
        };
        if types == ["ConstantsSet"] {
            return ty::FormDataStructure.into();
        }
        self.of_types(types).map(|each| match each {
            Variant::Platform(ty::ValueTable) => self.nested(|| table(ty::FormDataCollection)),
            Variant::Platform(ty::ValueTree) => self.nested(|| table(ty::FormDataTree)),
            _ => self.as_form_data(each),
        })
    }

    /// What a form holds in place of a value that stays on the server.
    fn as_form_data(&self, value: &Variant) -> Type {
        match value {
            Variant::Object(owner) | Variant::Record(owner) => Variant::FormData(owner.clone()).into(),
            Variant::RecordSet(owner) => self.form_rows(ty::FormDataStructureAndCollection, owner),
            Variant::Rows(section) => self.form_rows(ty::FormDataCollection, section),
            Variant::Platform(ty::ValueTable) => ty::FormDataCollection.into(),
            Variant::Platform(ty::ValueTree) => ty::FormDataTree.into(),
            Variant::Platform(id) => match id.object_kind() {
                Some((_, "RecordSet")) => ty::FormDataStructureAndCollection.into(),
                Some((_, "Object" | "RecordManager")) => ty::FormDataStructure.into(),
                _ => value.clone().into(),
            },
            _ => value.clone().into(),
        }
    }

    fn form_rows(&self, platform: TypeId, owner: &Name) -> Type {
        self.built(platform, Collection { owner: Some(owner.clone()), ..Collection::default() })
    }

    /// A field of an object that a form holds.
    pub(super) fn form_field(&self, owner: &Name, word: Word) -> Option<Reached> {
        self.remembered_member((Among::FormFields, owner.clone(), word.key), || {
            let field = self.field(owner, word)?;
            let value = field.value.map(|each| self.as_form_data(each));
            Some(Reached { value: value.by(Origin::Metadata), ..field })
        })
    }

    pub(super) fn form_item(&self, form: &Name, word: Word) -> Option<Reached> {
        self.remembered_member((Among::FormItems, form.clone(), word.key), || {
            let item = self.lookup.first::<FormItemKind>(&[form, word.text])?.value;
            let row = item.data_path.and_then(|path| self.row_at(form, &path));
            let value = match row {
                Some(row) => self.built(ty::FormTable, Collection::of_elements(row)),
                None => item_type(&item.kind).into(),
            };
            Some(value.by(Origin::Metadata).into())
        })
    }

    /// The current row of a table that shows this path.
    fn row_at(&self, form: &Name, path: &str) -> Option<Type> {
        let mut names = path.split('.').map(Word::new);
        let first = self.form_attribute(form, names.next()?)?;
        match names.fold(first, |data, word| self.member_value(data.only(), word)).only() {
            Variant::Built(ty::FormDataTree, id) => Some(Variant::Built(ty::FormDataTreeItem, *id).into()),
            Variant::Built(_, id) => Some(Variant::Built(ty::FormDataCollectionItem, *id).into()),
            Variant::Platform(ty::ValueList) => Some(ty::FormDataCollectionItem.into()),
            _ => None,
        }
    }

    /// The fields along `Объект.Товары.Цена`, if the whole text is a path into the data of this form.
    /// An object's module writes such paths for the messages that its form shows.
    pub fn data_path(&self, text: &str) -> Option<Vec<Mention>> {
        let mut names = text.split('.').map(Word::new);
        let head = names.next()?;
        let mut data = match &self.this {
            Variant::Form(form) if self.is_split => self.form_attribute(form, head)?,
            Variant::Object(owner) if head.term == Term::MainAttribute => Variant::FormData(owner.clone()).into(),
            _ => return None,
        };
        if !matches!(data.only(), Variant::FormData(_) | Variant::Built(..)) {
            return None;
        }
        let mut fields = Vec::new();
        for word in names {
            let reached = match data.only() {
                Variant::Built(_, id) => self.collection_field(*id, word),
                holder => self.member(holder, word),
            }?;
            fields.extend(reached.mention);
            data = reached.value;
        }
        Some(fields).filter(|fields| !fields.is_empty())
    }

    /// What `РеквизитФормыВЗначение` makes of a form's data.
    pub fn out_of_form(&self, data: &Type) -> Type {
        let table = |platform, id| {
            let mut fields = self.collections.fields(id);
            // A nested table leaves the form too.
            for field in fields.iter_mut().filter(|field| matches!(field.value.only(), Variant::Built(..))) {
                field.value = Type::UNKNOWN;
            }
            self.built(platform, Collection { fields, owner: self.collections.owner(id), ..Collection::default() })
        };
        data.map(|each| match each {
            Variant::FormData(owner) if owner.starts_with("InformationRegister.") => {
                Variant::Record(owner.clone()).into()
            }
            Variant::FormData(owner) => Variant::Object(owner.clone()).into(),
            Variant::Built(ty::FormDataStructureAndCollection, id) => {
                self.collections.owner(*id).map_or(Variant::Unknown, Variant::RecordSet).into()
            }
            Variant::Built(ty::FormDataCollection, id) => table(ty::ValueTable, *id),
            Variant::Built(ty::FormDataTree, id) => table(ty::ValueTree, *id),
            _ => Type::UNKNOWN,
        })
    }
}
