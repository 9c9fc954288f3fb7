//! What rules know of a whole index. It is read once for each generation.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use gyrfalcon_bsl::parse;
use gyrfalcon_platform::api::{TypeId, key};
use gyrfalcon_schema::{RootKind, common_modules, metadata, metadata_properties, modules, roots, subscription_sources};
use gyrfalcon_store::{ColumnId, Result, Row, Snapshot, View};

use crate::nodes::declared_variables;

/// The modules whose variables all client code sees.
const APPLICATION_MODULES: [&str; 3] =
    ["ManagedApplicationModule", "OrdinaryApplicationModule", "ExternalConnectionModule"];

/// Where code is compiled. Neither side means that it is not known.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Sides {
    pub client: bool,
    pub server: bool,
}

impl Sides {
    pub const CLIENT: Self = Self { client: true, server: false };
    pub const SERVER: Self = Self { client: false, server: true };
    pub const BOTH: Self = Self { client: true, server: true };

    pub fn meets(self, other: Self) -> bool {
        self.client && other.client || self.server && other.server
    }
}

/// What all the modules of a root share. Names are kept as their keys.
#[derive(Default)]
pub(crate) struct Configuration {
    /// Where each common module is visible by its name.
    pub common_modules: HashMap<u64, Sides>,
    /// Common attributes, and the variables of the application's modules.
    pub shared_names: HashSet<u64>,
    pub forbids_modal_calls: bool,
    pub forbids_synchronous_calls: bool,
}

/// What is read once from a generation of an index.
#[derive(Default)]
pub(crate) struct Shared {
    pub configurations: HashMap<String, Arc<Configuration>>,
    /// The names of the roots that are extensions.
    pub extensions: HashSet<String>,
    pub ordinary_forms: HashSet<String>,
    /// Where each common module is compiled, by its full name.
    pub common_modules: HashMap<String, Sides>,
    /// The types whose events each subscription gets.
    pub subscriptions: HashMap<String, Vec<TypeId>>,
}

pub(crate) fn text(view: View, row: Row, column: ColumnId) -> Result<String> {
    view.text(row, column).map(Option::unwrap_or_default)
}

impl Shared {
    pub fn read(snapshot: &Snapshot) -> Result<Self> {
        let mut shared = Self::default();
        let roots = snapshot.table(&roots::TABLE)?;
        for row in roots.scan() {
            let row = row?;
            let name = text(roots, row, roots::name)?;
            let base = roots.text(row, roots::base)?;
            let configuration = Configuration::read(snapshot, &name, base.as_deref().unwrap_or(&name))?;
            if text(roots, row, roots::kind)? == RootKind::Extension.as_str() {
                shared.extensions.insert(name.clone());
            }
            shared.configurations.insert(name, Arc::new(configuration));
        }
        let properties = snapshot.table(&metadata_properties::TABLE)?;
        for row in properties.find(metadata_properties::property, "FormType")? {
            let row = row?;
            if text(properties, row, metadata_properties::value)? == "Ordinary" {
                shared.ordinary_forms.insert(text(properties, row, metadata_properties::full_name)?);
            }
        }
        let modules = snapshot.table(&modules::TABLE)?;
        for row in modules.find(modules::module_type, "FormModule")? {
            let row = row?;
            // An ordinary form keeps its module in a container.
            if text(modules, row, modules::rel_path)?.rsplit('.').next().is_some_and(|it| matches!(it, "bin" | "oform"))
            {
                shared.ordinary_forms.insert(text(modules, row, modules::owner)?);
            }
        }
        let flags = snapshot.table(&common_modules::TABLE)?;
        for row in flags.scan() {
            let row = row?;
            if text(flags, row, common_modules::belonging)? == "own" {
                shared.common_modules.insert(text(flags, row, common_modules::full_name)?, compiled_on(flags, row)?);
            }
        }
        let sources = snapshot.table(&subscription_sources::TABLE)?;
        for row in sources.scan() {
            let row = row?;
            let source = text(sources, row, subscription_sources::r#type)?;
            let family = TypeId::named(source.split('.').next().unwrap_or_default());
            let known =
                shared.subscriptions.entry(text(sources, row, subscription_sources::subscription)?).or_default();
            known.extend(family.filter(|family| !known.contains(family)));
        }
        Ok(shared)
    }
}

fn compiled_on(flags: View, row: Row) -> Result<Sides> {
    Ok(Sides { client: flags.flag(row, common_modules::client)?, server: flags.flag(row, common_modules::server)? })
}

impl Configuration {
    /// `base` is the root that this one extends, or else itself.
    fn read(snapshot: &Snapshot, root: &str, base: &str) -> Result<Self> {
        let is_seen = |other: String| other == root || other == base;
        let mut configuration = Self::default();
        let flags = snapshot.table(&common_modules::TABLE)?;
        for row in flags.scan() {
            let row = row?;
            if is_seen(text(flags, row, common_modules::root)?)
                && text(flags, row, common_modules::belonging)? == "own"
                && !flags.flag(row, common_modules::is_global)?
            {
                let mut sides = compiled_on(flags, row)?;
                sides.client |= flags.flag(row, common_modules::server_call)?;
                configuration.common_modules.insert(key(&text(flags, row, common_modules::name)?), sides);
            }
        }
        let objects = snapshot.table(&metadata::TABLE)?;
        for row in objects.find(metadata::kind, "CommonAttribute")? {
            configuration.shared_names.insert(key(&text(objects, row?, metadata::name)?));
        }
        let modules = snapshot.table(&modules::TABLE)?;
        for module_type in APPLICATION_MODULES {
            for row in modules.find(modules::module_type, module_type)? {
                let row = row?;
                if is_seen(text(modules, row, modules::root)?) {
                    let code = modules.long_text(row, modules::text)?.unwrap_or_default();
                    let syntax = parse(&code);
                    configuration
                        .shared_names
                        .extend(declared_variables(syntax.root(&code)).map(|name| key(name.text())));
                }
            }
        }
        configuration.forbids_modal_calls = forbids(snapshot, base, "ModalityUseMode")?;
        configuration.forbids_synchronous_calls =
            forbids(snapshot, base, "SynchronousPlatformExtensionAndAddInCallUseMode")?;
        Ok(configuration)
    }
}

fn forbids(snapshot: &Snapshot, root: &str, mode: &str) -> Result<bool> {
    let properties = snapshot.table(&metadata_properties::TABLE)?;
    for row in properties.find(metadata_properties::property, mode)? {
        let row = row?;
        if text(properties, row, metadata_properties::root)? == root {
            return Ok(text(properties, row, metadata_properties::value)? == "DontUse");
        }
    }
    Ok(false)
}
