//! What rules know of a module besides its text. It is read from tables that every index has.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use gyrfalcon_platform::api::{TypeId, key, ty};
use gyrfalcon_schema::{EntryKind, entry_points, form_elements, metadata, methods, modules};
use gyrfalcon_store::{Result, Snapshot};

use crate::configuration::{Configuration, Shared, Sides, text};

/// A module as the table `modules` names it. It need not have a row there yet.
pub struct ModuleAddress<'a> {
    /// The name of its root.
    pub root: &'a str,
    /// `ОбщегоНазначения`, `Catalog.Валюты.ManagerModule`.
    pub name: &'a str,
    /// The object, form or command that it belongs to.
    pub owner: Option<&'a str>,
    /// CommonModule, FormModule and so on.
    pub module_type: &'a str,
}

/// An event that a method handles.
pub(crate) struct Handler {
    pub kind: EntryKind,
    /// Its English name.
    pub event: String,
    /// The types whose event it is; empty for a form's.
    pub sources: Vec<TypeId>,
}

/// The surroundings of one module. The default is that of code of which nothing is known.
#[derive(Default)]
pub struct Setting {
    pub(crate) configuration: Arc<Configuration>,
    /// Where a method with no directive is compiled.
    pub(crate) sides: Sides,
    /// Whether it belongs to a managed form or to a command.
    pub(crate) uses_directives: bool,
    /// The platform's type whose properties the code sees as variables.
    pub(crate) own_type: Option<TypeId>,
    /// The keys of the attributes that the code sees as variables; `None` if they are not all known.
    pub(crate) attributes: Option<HashSet<u64>>,
    /// By the key of the method's name.
    pub(crate) handlers: HashMap<u64, Vec<Handler>>,
}

impl Setting {
    /// Reads it from an index.
    pub fn read(snapshot: &Snapshot, module: &ModuleAddress) -> Result<Self> {
        let shared = snapshot.kept("diagnostics", || Shared::read(snapshot))?;
        let configuration = shared.configurations.get(module.root).cloned().unwrap_or_default();
        let mut setting = Self { configuration, ..Self::default() };
        let Some(owner) = module.owner else { return Ok(setting) };
        let facet = |facet| TypeId::of_object(owner.split('.').next().unwrap_or_default(), facet);
        (setting.sides, setting.own_type) = match module.module_type {
            "FormModule" if shared.ordinary_forms.contains(owner) => return Ok(setting),
            "FormModule" => (Sides::SERVER, Some(ty::ClientApplicationForm)),
            "CommonModule" => (shared.common_modules.get(owner).copied().unwrap_or_default(), None),
            "ManagedApplicationModule" => (Sides::CLIENT, None),
            "ObjectModule" => (Sides::SERVER, facet("Object")),
            "ManagerModule" => (Sides::SERVER, facet("Manager")),
            "RecordSetModule" => (Sides::SERVER, facet("RecordSet")),
            "ValueManagerModule" => (Sides::SERVER, facet("ValueManager")),
            "CommandModule" | "SessionModule" | "HTTPServiceModule" | "WebServiceModule" => (Sides::SERVER, None),
            _ => return Ok(setting),
        };
        let has_context = ["Form", "Object", "RecordSet", "ValueManager"].map(|stem| format!("{stem}Module"));
        setting.attributes = match (has_context.iter().any(|each| each == module.module_type), setting.own_type) {
            (false, _) => Some(HashSet::default()),
            (true, None) => None,
            (true, Some(_)) => attributes(snapshot, owner)?,
        };
        setting.uses_directives =
            setting.attributes.is_some() && matches!(module.module_type, "FormModule" | "CommandModule");
        // An extension's module also sees the variables of the module that it extends.
        if shared.extensions.contains(module.root) && setting.own_type.is_some() {
            setting.attributes = None;
        }
        setting.read_handlers(snapshot, &shared, module)?;
        Ok(setting)
    }

    fn read_handlers(&mut self, snapshot: &Snapshot, shared: &Shared, module: &ModuleAddress) -> Result<()> {
        let modules = snapshot.table(&modules::TABLE)?;
        let methods = snapshot.table(&methods::TABLE)?;
        let entries = snapshot.table(&entry_points::TABLE)?;
        for row in modules.find(modules::name, module.name)? {
            let row = row?;
            if text(modules, row, modules::root)? != module.root {
                continue;
            }
            for method in methods.referring(methods::module_id, modules.number(row, modules::id)?.unwrap_or_default()) {
                let method = method?;
                let id = methods.number(method, methods::id)?.unwrap_or_default();
                for entry in entries.referring(entry_points::method_id, id) {
                    let entry = entry?;
                    let Some(kind) = EntryKind::parse(&text(entries, entry, entry_points::kind)?) else { continue };
                    let sources = match kind {
                        EntryKind::ObjectEvent | EntryKind::ManagerEvent => Vec::from_iter(self.own_type),
                        EntryKind::Subscription => {
                            let subscription = text(entries, entry, entry_points::bound_by)?;
                            shared.subscriptions.get(&subscription).cloned().unwrap_or_default()
                        }
                        _ => Vec::new(),
                    };
                    let handler = Handler { kind, event: text(entries, entry, entry_points::event)?, sources };
                    self.handlers.entry(key(&text(methods, method, methods::name)?)).or_default().push(handler);
                }
            }
        }
        Ok(())
    }

    /// Whether a name that the module does not declare may be an attribute, a property or a global variable.
    pub(crate) fn may_provide(&self, name: &str) -> bool {
        let name = key(name);
        self.attributes.as_ref().is_none_or(|attributes| attributes.contains(&name))
            || self.configuration.shared_names.contains(&name)
            || [Some(ty::Global), self.own_type].into_iter().flatten().any(|owner| owner.property(name).is_some())
    }
}

/// The names of what a form or an object holds; `None` if the index does not describe it.
fn attributes(snapshot: &Snapshot, owner: &str) -> Result<Option<HashSet<u64>>> {
    let objects = snapshot.table(&metadata::TABLE)?;
    let elements = snapshot.table(&form_elements::TABLE)?;
    let mut names = HashSet::default();
    let mut is_described = false;
    for row in objects.find(metadata::full_name, owner)? {
        is_described = true;
        for child in objects.referring(metadata::parent_id, objects.number(row?, metadata::id)?.unwrap_or_default()) {
            names.insert(key(&text(objects, child?, metadata::name)?));
        }
    }
    for row in elements.find(form_elements::form, owner)? {
        let row = row?;
        if text(elements, row, form_elements::kind)? == "attribute" {
            names.insert(key(&text(elements, row, form_elements::name)?));
        }
    }
    Ok(is_described.then_some(names))
}
