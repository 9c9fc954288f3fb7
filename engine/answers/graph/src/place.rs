//! What a path stands for, whether or not the index has that file.

use gyrfalcon_dump::{Kind, ModulePlace, strip_ordinary_form, top_level};
use gyrfalcon_navigate::canonical;
use gyrfalcon_schema::{RootKind, index_meta, metadata, modules, roots};
use gyrfalcon_store::{Result, Row, Snapshot, View, outputs, table_function};

table_function! {
    /// The top-level object that a file belongs to, going by its path. The file need not be in the index.
    #[name = "owner_of"]
    #[example = "SELECT object FROM owner_of('Catalogs/Валюты/Forms/ФормаЭлемента/Ext/Form.xml')"]
    pub struct OwnerOf -> Owner {
        /// A path from the indexed folder.
        rel_path: String,
    }
}

outputs! {
    /// The object that a file belongs to.
    pub struct Owner {
        /// The object's full name; NULL for a file outside the layout.
        object: Option<String> as caseless,
    }
}

impl OwnerOf {
    /// Gives one row.
    pub fn run(self, snapshot: &Snapshot) -> Result<Vec<Owner>> {
        let name = Layout::new(snapshot)?.dotted_name(&self.rel_path);
        let object =
            name.as_deref().map(|name| if name.starts_with(CONFIGURATION) { CONFIGURATION } else { top_level(name) });
        Ok(vec![Owner { object: object.map(str::to_owned) }])
    }
}

/// The owner of the files that belong to the configuration as a whole.
const CONFIGURATION: &str = "Configuration";

/// Where an index's roots lie, by which a path is turned into a name.
pub(crate) struct Layout<'s> {
    modules: View<'s>,
    /// The indexed folder, between slashes.
    source: String,
    /// The folders of the roots, the deepest first; for an external processor, with its full name.
    roots: Vec<(String, Option<String>)>,
}

impl<'s> Layout<'s> {
    pub fn new(snapshot: &'s Snapshot) -> Result<Self> {
        let facts = snapshot.table(&index_meta::TABLE)?;
        let view = snapshot.table(&roots::TABLE)?;
        let source = facts.find(index_meta::key, "source_path")?.next().map(|row| facts.text(row?, index_meta::value));
        let source = format!("/{}/", source.transpose()?.flatten().unwrap_or_default().replace('\\', "/"));
        let objects = snapshot.table(&metadata::TABLE)?;
        let mut roots = Vec::new();
        for row in view.scan() {
            let row = row?;
            let mut external = None;
            if view.text(row, roots::kind)?.as_deref() == Some(RootKind::External.as_str())
                && let Some(any) = objects.find(metadata::root, view.value(row, roots::name)?)?.next()
            {
                external = objects.text(any?, metadata::full_name)?.map(|name| top_level(&name).to_owned());
            }
            let folder = view.text(row, roots::rel_path)?.filter(|folder| folder != ".");
            roots.push((folder.map(|folder| folder + "/").unwrap_or_default(), external));
        }
        roots.sort_by_key(|(folder, _)| std::cmp::Reverse(folder.len()));
        Ok(Self { modules: snapshot.table(&modules::TABLE)?, source, roots })
    }

    /// A diff's path as a `rel_path`: it may begin at the top of a repository that lies above the indexed folder.
    pub fn rel_path<'p>(&self, path: &'p str) -> Result<&'p str> {
        if self.module(path)?.is_some() {
            return Ok(path);
        }
        let is_above = |&slash: &usize| self.source.ends_with(&format!("/{}", &path[..=slash]));
        let slash = path.rmatch_indices('/').map(|(slash, _)| slash).find(is_above);
        Ok(slash.map_or(path, |slash| &path[slash + 1..]))
    }

    pub fn module(&self, rel_path: &str) -> Result<Option<Row>> {
        self.modules.find(modules::rel_path, rel_path)?.next().transpose()
    }

    /// What the full names of a module's methods begin with.
    pub fn module_name(&self, rel_path: &str) -> Result<String> {
        if let Some(row) = self.module(rel_path)? {
            return Ok(self.modules.text(row, modules::name)?.unwrap_or_default());
        }
        let name = self.dotted_name(rel_path).unwrap_or_default();
        let parts = name.strip_suffix(".Form.Module").filter(|form| form.matches('.').count() % 2 == 1);
        let parts = parts.map(|form| (form, "Module")).or_else(|| name.rsplit_once('.'));
        Ok(match parts {
            Some((CONFIGURATION, _)) => name.clone(),
            Some((owner, stem)) => ModulePlace::new(owner, stem).name,
            None => ModulePlace::loose(rel_path).name,
        })
    }

    /// `Catalog.Валюты.ObjectModule` for that module's path in any format.
    fn dotted_name(&self, rel_path: &str) -> Option<String> {
        let root = self.roots.iter().find_map(|(folder, external)| Some((rel_path.strip_prefix(folder)?, external)));
        let (inside, external) = root.unwrap_or((rel_path, &None));
        let inside = inside.strip_prefix("src/").unwrap_or(inside);
        let ordinary = strip_ordinary_form(inside);
        let plain = || canonical(inside.strip_suffix(".txt").unwrap_or(inside));
        let name = ordinary.map_or_else(plain, |form| canonical(&format!("{form}/Module")));
        if let Some(external) = external {
            return Some(format!("{external}.{name}"));
        }
        if inside.starts_with("Ext/") {
            return Some(format!("{CONFIGURATION}.{name}"));
        }
        let kind = name.split('.').next()?;
        (kind == CONFIGURATION || name.contains('.') && Kind::find(kind).is_some()).then_some(name)
    }
}
