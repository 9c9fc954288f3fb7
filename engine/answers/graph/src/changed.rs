//! `changed_methods`: the methods that a diff adds, changes or removes.

use gyrfalcon_store::{FromArgument, Result, Snapshot, Value, outputs, table_function};

use crate::changes::{ChangedMethod, methods_in_diff};

table_function! {
    /// The methods that a unified diff adds, changes or removes. The index may hold either version.
    #[name = "changed_methods"]
    #[example = "SELECT method, change FROM changed_methods('--- /dev/null' || char(10) || '+++ b/a.bsl' || \
                 char(10) || '@@ -0,0 +1 @@' || char(10) || '+Процедура А() КонецПроцедуры')"]
    pub struct ChangedMethods -> ChangedMethodRow {
        /// The output of `git diff`.
        diff: UnifiedDiff,
    }
}

outputs! {
    /// A [`ChangedMethod`], as SQL shows it.
    pub struct ChangedMethodRow {
        /// Its full name; NULL for the code of a module that lies outside its methods.
        method: Option<String> as caseless,
        /// added, changed or removed.
        change: &'static str,
        /// Its file.
        rel_path: String,
        /// Its line in the new version; for a removed one, in the old.
        line: u32,
        /// Its id; NULL if the index does not have it.
        method_id: Option<u32>,
        /// Its module's name.
        module: String as caseless,
        /// Its own name.
        name: Option<String> as caseless,
        /// For a removed method, the added one that has the same body.
        renamed_to: Option<String> as caseless,
        /// For a changed method, 1 if its header is different.
        signature_changed: Option<bool>,
    }
}

impl ChangedMethods {
    /// Gives the files in the order of the diff.
    pub fn run(self, snapshot: &Snapshot) -> Result<Vec<ChangedMethodRow>> {
        Ok(methods_in_diff(snapshot, &self.diff.0)?.into_iter().map(row).collect())
    }
}

fn row(changed: ChangedMethod) -> ChangedMethodRow {
    ChangedMethodRow {
        method: changed.method,
        change: changed.change.as_str(),
        rel_path: changed.rel_path,
        line: changed.line,
        method_id: changed.method_id,
        module: changed.module,
        name: changed.name,
        renamed_to: changed.renamed_to,
        signature_changed: changed.signature_changed,
    }
}

/// The text of a diff, as `git diff` prints it.
pub struct UnifiedDiff(pub String);

impl FromArgument for UnifiedDiff {
    fn from_argument(value: &Value) -> Result<Self, &'static str> {
        value.as_text().map(|text| Self(text.to_owned())).ok_or("the text of a diff")
    }
}
