//! The module that a draft is for.

use gyrfalcon_dump::{ModulePlace, Root};
use gyrfalcon_link::stored_roots;
use gyrfalcon_navigate::{Thing, canonical, near, resolve};
use gyrfalcon_schema::{metadata, methods, modules};
use gyrfalcon_store::{Error, Result, Row, Snapshot};

const MODULE_STEMS: [&str; 5] =
    ["ObjectModule", "ManagerModule", "RecordSetModule", "ValueManagerModule", "CommandModule"];
const MOST_CANDIDATES: usize = 10;

pub(crate) struct Located {
    pub place: ModulePlace,
    pub root: usize,
    /// How many methods the index has for it.
    pub method_count: usize,
}

/// The place of a draft that names no module.
pub(crate) fn unplaced() -> ModulePlace {
    ModulePlace::loose("draft")
}

/// The module that a name or path means, and the index of its root. An unknown or ambiguous one is refused.
pub fn locate(snapshot: &Snapshot, module: &str) -> Result<(ModulePlace, usize)> {
    find(snapshot, &stored_roots(snapshot)?, module).map(|located| (located.place, located.root))
}

pub(crate) fn find(snapshot: &Snapshot, roots: &[Root], module: &str) -> Result<Located> {
    let table = snapshot.table(&modules::TABLE)?;
    let root_named =
        |name: Option<String>| roots.iter().position(|root| Some(&root.name) == name.as_ref()).unwrap_or_default();
    let listed = |rows: &[Row], column| {
        let names =
            rows.iter().take(MOST_CANDIDATES).map(|&row| table.text(row, column).map(Option::unwrap_or_default));
        names.collect::<Result<Vec<_>>>().map(|names| names.join(", "))
    };
    match resolve(snapshot, Thing::Module, module)?[..] {
        [row] => {
            let text = |column| table.text(row, column);
            let place = ModulePlace {
                name: text(modules::name)?.unwrap_or_default(),
                owner: text(modules::owner)?,
                module_type: text(modules::module_type)?.unwrap_or_default(),
            };
            let id = table.number(row, modules::id)?.unwrap_or_default();
            let method_count = snapshot.table(&methods::TABLE)?.referring(methods::module_id, id).count();
            Ok(Located { place, root: root_named(text(modules::root)?), method_count })
        }
        [] => match unwritten(snapshot, module)? {
            Some((place, root)) => Ok(Located { place, root: root_named(root), method_count: 0 }),
            None => {
                let names = listed(&near(snapshot, Thing::Module, module)?, modules::name)?;
                let hint = if names.is_empty() { String::new() } else { format!(" Near names: {names}.") };
                let shown: String = module.chars().take(200).collect();
                Err(Error::refused(format!(
                    "the index has no module '{shown}'.{hint} Pass another, or leave `module` out"
                )))
            }
        },
        ref rows => {
            let paths = listed(rows, modules::rel_path)?;
            Err(Error::refused(format!(
                "'{module}' may mean {} modules. Pass one path as `module`: {paths}",
                rows.len()
            )))
        }
    }
}

/// A module that has no file yet, though its object, form or command exists; with its root's name.
fn unwritten(snapshot: &Snapshot, module: &str) -> Result<Option<(ModulePlace, Option<String>)>> {
    let name = canonical(module);
    let plain = name.strip_suffix(".Form.Module").or_else(|| name.strip_suffix(".Module")).unwrap_or(&name);
    let (owner, stem) =
        name.rsplit_once('.').filter(|(_, stem)| MODULE_STEMS.contains(stem)).unwrap_or((plain, "Module"));
    let [row] = resolve(snapshot, Thing::Object, owner)?[..] else { return Ok(None) };
    let table = snapshot.table(&metadata::TABLE)?;
    let place = ModulePlace::new(&table.text(row, metadata::full_name)?.unwrap_or_default(), stem);
    let is_possible = stem != "Module" || matches!(place.module_type.as_str(), "CommonModule" | "FormModule");
    Ok(is_possible.then_some((place, table.text(row, metadata::root)?)))
}
