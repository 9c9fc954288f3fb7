//! The plan of a vendor update: merges the modules, and fills the temporary table `upgrade`.

use anyhow::{Context, Result};
use gyrfalcon_merge::{Versions, merge_module, rebase_interceptor};
use gyrfalcon_store::Interrupt;
use rusqlite::{Connection, OptionalExtension};

use super::attached::Comparison;

const MODULE_VERSIONS: &str = include_str!("../../../../sql/diff/module_versions.sql");
const UPGRADE: &str = include_str!("../../../../sql/diff/upgrade.sql");

const EDITED_MODULES: &str = "
    SELECT v.name, v.rel_path, coalesce(o.text, ''), coalesce(n.text, ''), coalesce(u.text, '')
    FROM module_versions v
    LEFT JOIN old.modules o ON o.id = v.old_id
    LEFT JOIN new.modules n ON n.id = v.new_id
    LEFT JOIN ours.modules u ON u.id = v.our_id
    WHERE v.is_our_change AND NOT v.is_same";

/// Each `&ИзменениеИКонтроль` method of ours whose base module the vendor changed, with that module's text after the
/// update. Where the base has conflicts, the vendor's text stands for it.
const COPIED_METHODS: &str = "
    SELECT x.root, e.rel_path, e.line, e.full_name, e.name, b.full_name, b.name, e.module_id,
           coalesce((SELECT text FROM merged_modules
                     WHERE rel_path = v.rel_path AND rel_path NOT IN (SELECT rel_path FROM conflicts)), n.text)
    FROM ours.extension_overrides x
    CROSS JOIN ours.methods e ON e.id = x.ext_id
    CROSS JOIN ours.methods b ON b.id = x.target_id
    CROSS JOIN module_versions v ON v.our_id = b.module_id
    CROSS JOIN new.modules n ON n.id = v.new_id
    WHERE x.annotation = 'ChangeAndValidate' AND v.is_their_change";

/// Compares the three versions. The comparison must have an index of ours.
pub fn plan_upgrade(comparison: &Comparison) -> Result<()> {
    comparison.indexes.ours.context("an upgrade needs an index of our own version")?;
    comparison.find_changes()?;
    comparison.run(MODULE_VERSIONS)?;
    merge_modules(&comparison.connection)?;
    rebase_interceptors(&comparison.connection)?;
    comparison.run(UPGRADE)
}

fn merge_modules(connection: &Connection) -> Result<()> {
    let mut statement = connection.prepare(EDITED_MODULES)?;
    for module in statement.query_map([], |row| row.try_into())? {
        let (name, rel_path, old, new, ours): (String, String, String, String, String) = module?;
        Interrupt::current().check()?;
        let merged = merge_module(Versions { old: &old, new: &new, ours: &ours });
        save_module(connection, &rel_path, &merged.text)?;
        for conflict in merged.conflicts {
            let name = conflict.method.map_or_else(|| name.clone(), |method| format!("{name}.{method}"));
            save_conflict(connection, &rel_path, &name, &conflict.texts)?;
        }
    }
    Ok(())
}

/// A row of [`COPIED_METHODS`].
struct CopiedMethod {
    root: String,
    rel_path: String,
    line: u32,
    full_name: String,
    name: String,
    target_full_name: String,
    target_name: String,
    module_id: u32,
    base_text: String,
}

fn rebase_interceptors(connection: &Connection) -> Result<()> {
    let read = |row: &rusqlite::Row| {
        Ok(CopiedMethod {
            root: row.get(0)?,
            rel_path: row.get(1)?,
            line: row.get(2)?,
            full_name: row.get(3)?,
            name: row.get(4)?,
            target_full_name: row.get(5)?,
            target_name: row.get(6)?,
            module_id: row.get(7)?,
            base_text: row.get(8)?,
        })
    };
    let copies: Vec<_> = connection.prepare(COPIED_METHODS)?.query_map([], read)?.collect::<Result<_, _>>()?;
    for copy in copies {
        let text = current_text(connection, &copy)?;
        let Some(rebased) = rebase_interceptor(&text, &copy.name, &copy.base_text, &copy.target_name) else { continue };
        save_module(connection, &copy.rel_path, &rebased.module)?;
        if let Some(texts) = &rebased.conflict {
            save_conflict(connection, &copy.rel_path, &copy.full_name, texts)?;
        }
        connection.execute(
            "INSERT INTO rebased_interceptors VALUES (?1, ?2, ?3, ?4, ?5)",
            (copy.root, copy.rel_path, copy.line, copy.full_name, copy.target_full_name),
        )?;
    }
    Ok(())
}

/// The extension's module, with the methods that were rebased before this one.
fn current_text(connection: &Connection, copy: &CopiedMethod) -> Result<String> {
    let text = |row: &rusqlite::Row| row.get(0);
    let rebased = connection.query_row("SELECT text FROM merged_modules WHERE rel_path = ?1", [&copy.rel_path], text);
    match rebased.optional()? {
        Some(text) => Ok(text),
        None => Ok(connection.query_row("SELECT text FROM ours.modules WHERE id = ?1", [copy.module_id], text)?),
    }
}

fn save_module(connection: &Connection, rel_path: &str, text: &str) -> Result<()> {
    connection.execute("INSERT OR REPLACE INTO merged_modules VALUES (?1, ?2)", [rel_path, text])?;
    Ok(())
}

fn save_conflict(connection: &Connection, rel_path: &str, name: &str, texts: &Versions<String>) -> Result<()> {
    let row = [rel_path, name, &texts.old, &texts.new, &texts.ours];
    connection.execute("INSERT INTO conflicts VALUES (?1, ?2, ?3, ?4, ?5)", row)?;
    Ok(())
}
