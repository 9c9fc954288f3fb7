//! `scaffold`: an empty method that suits a module.

use gyrfalcon_schema::{methods, parameters};
use gyrfalcon_store::{Result, Snapshot, outputs, table_function};

use crate::site::{Request, Site, has_directives};

const LONGEST_COMMENT: usize = 200;

table_function! {
    /// An empty method in a module's language, with the directive or the export that the module calls for.
    #[name = "scaffold"]
    #[example = "SELECT text FROM scaffold('Заполняет цены')"]
    pub struct Scaffold -> EmptyMethod {
        /// What the method is for. It becomes its comment.
        task: String,
        /// The module that the code is for, in any spelling.
        module: Option<String>,
        /// A method that it will call.
        method_id: Option<i64>,
    }
}

outputs! {
    /// A method to start from.
    pub struct EmptyMethod {
        /// The method.
        text: String,
    }
}

struct Words {
    header: &'static str,
    export: &'static str,
    end: &'static str,
    at_client: &'static str,
    at_server: &'static str,
}

const RUSSIAN: Words = Words {
    header: "Процедура НоваяПроцедура()",
    export: " Экспорт",
    end: "КонецПроцедуры",
    at_client: "&НаКлиенте\n",
    at_server: "&НаСервере\n",
};

const ENGLISH: Words = Words {
    header: "Procedure NewProcedure()",
    export: " Export",
    end: "EndProcedure",
    at_client: "&AtClient\n",
    at_server: "&AtServer\n",
};

impl Scaffold {
    /// Gives one row.
    pub fn run(self, snapshot: &Snapshot) -> Result<Vec<EmptyMethod>> {
        let words: Vec<_> = self.task.split_whitespace().collect();
        let comment: String = words.join(" ").chars().take(LONGEST_COMMENT).collect();
        let callee = self.method_id.and_then(|id| u32::try_from(id).ok());
        Request { module: self.module, source: None, cursor: None }.answer(snapshot, |site| {
            let Words { header, export, end, at_client, at_server } =
                if site.is_english()? { ENGLISH } else { RUSSIAN };
            let (call, fits_client) =
                callee.map(|id| call(site, id)).transpose()?.flatten().unwrap_or((String::new(), true));
            let side = if fits_client { at_client } else { at_server };
            let directive = if site.place.as_ref().is_some_and(has_directives) { side } else { "" };
            let is_common = site.place.as_ref().is_some_and(|place| place.module_type == "CommonModule");
            let export = if is_common { export } else { "" };
            Ok(vec![EmptyMethod { text: format!("// {comment}\n{directive}{header}{export}\n\t{call}\n{end}\n") }])
        })
    }
}

/// A call with the required parameters, as a comment since they have no values yet, and whether a client can make it.
fn call(site: &Site, id: u32) -> Result<Option<(String, bool)>> {
    let Some(row) = site.snapshot.table(&methods::TABLE)?.row(id)? else { return Ok(None) };
    let (usage, view) = (site.method_usage(row)?, site.snapshot.table(&parameters::TABLE)?);
    let mut names = Vec::new();
    for parameter in view.referring(parameters::method_id, id) {
        let parameter = parameter?;
        let is_required = view.text(parameter, parameters::default_value)?.is_none();
        names.push(view.text(parameter, parameters::name)?.filter(|_| is_required).unwrap_or_default());
    }
    let list = names.join(", ");
    Ok(usage
        .spelling
        .ok()
        .map(|name| (format!("// {name}({});", list.trim_end_matches([',', ' '])), usage.sides.client)))
}
