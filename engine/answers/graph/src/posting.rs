//! `posting_writes`: the lines that write registers, and how a document's posting gets to them.

use foldhash::{HashMap, HashSet};
use gyrfalcon_schema::{
    MovementOrigin, calls, event_subscriptions, extension_overrides, methods, register_movements, subscription_sources,
};
use gyrfalcon_store::{Result, Row, Snapshot, Value, View, outputs, table_function};
use gyrfalcon_text::{equal, fold};

use crate::seeds::text_cell;
use crate::walk::{Step, Walk, Way};

const POSTING: [&str; 2] = ["ОбработкаПроведения", "Posting"];

/// In a large application nearly everything reaches everything by some long way, such as the reposting of other documents.
const LONGEST_PATH: u32 = 10;

table_function! {
    /// The lines that write registers, once for each document whose posting can reach them within 10 calls.
    #[name = "posting_writes"]
    #[example = "SELECT register, path_text, rel_path, line FROM posting_writes('Document.Заказ')"]
    pub struct PostingWrites -> PostingWrite {
        /// A document's full name; all if it is NULL.
        document: Option<String>,
        /// A register's full name; all if it is NULL.
        register: Option<String>,
    }
}

outputs! {
    /// A line that writes a register, and the way to it from one document.
    pub struct PostingWrite {
        /// The document; NULL for a line that no posting is known to reach.
        document: Option<String> as caseless,
        /// The register.
        register: Option<String> as caseless,
        /// The method that writes.
        method: Option<String> as caseless,
        /// Its file.
        rel_path: Option<String>,
        /// The writing line.
        line: Option<u32>,
        /// The calls between the posting handler and that method; NULL if there is no path.
        hop: Option<usize>,
        /// The methods from the handler on, each with the line of its call.
        path_text: Option<String>,
        /// That of the least sure call on the path.
        confidence: Option<f64>,
        /// 1 for a write through `Движения`; 0 for a record set or manager.
        is_posting: bool,
    }
}

/// A method that runs when a document is posted; `None` is every document.
struct Handler {
    document: Option<String>,
    method: u32,
}

struct Write {
    row: Row,
    document: Option<String>,
    method: Option<u32>,
}

struct Tables<'s> {
    snapshot: &'s Snapshot,
    movements: View<'s>,
    methods: View<'s>,
    calls: View<'s>,
}

impl PostingWrites {
    /// Names that the index does not have give no rows.
    pub fn run(self, snapshot: &Snapshot) -> Result<Vec<PostingWrite>> {
        let tables = Tables {
            snapshot,
            movements: snapshot.table(&register_movements::TABLE)?,
            methods: snapshot.table(&methods::TABLE)?,
            calls: snapshot.table(&calls::TABLE)?,
        };
        let of_all_registers = self.register.is_none();
        let writes = tables.writes(self.register)?;
        let handlers = tables.handlers()?;
        match self.document {
            Some(document) => tables.of_document(&document, &handlers, &writes),
            None => tables.of_all_documents(&handlers, &writes, of_all_registers),
        }
    }
}

/// Whether a handler or a write that is for the document `stated`, or for any if that is `None`, applies to a document.
fn applies_to(stated: &Option<String>, document: &str) -> bool {
    stated.as_ref().is_none_or(|stated| equal(stated, document))
}

impl<'s> Tables<'s> {
    fn writes(&self, register: Option<String>) -> Result<Vec<Write>> {
        let view = self.movements;
        let mut writes = Vec::new();
        for row in register.map_or_else(|| Ok(view.scan()), |name| view.find(register_movements::register, name))? {
            let row = row?;
            if view.text(row, register_movements::origin)?.as_deref() == Some(MovementOrigin::Code.as_str()) {
                let document = view.text(row, register_movements::document)?;
                writes.push(Write { row, document, method: view.number(row, register_movements::method_id)? });
            }
        }
        Ok(writes)
    }

    /// The documents' own handlers, their interceptors, and subscriptions.
    fn handlers(&self) -> Result<Vec<Handler>> {
        let overrides = self.snapshot.table(&extension_overrides::TABLE)?;
        let mut handlers = Vec::new();
        let mut add = |object: Option<String>, name: Option<String>, method: Option<u32>| {
            let is_posting = |(object, name): (&String, String)| {
                let own = name.get(object.len()..).and_then(|rest| rest.strip_prefix(".ObjectModule."));
                object.starts_with("Document.") && own.is_some_and(|own| POSTING.iter().any(|known| equal(own, known)))
            };
            let method = method.filter(|_| object.as_ref().zip(name).is_some_and(is_posting));
            handlers.extend(method.map(|method| Handler { document: object, method }));
        };
        for name in POSTING {
            for row in self.methods.find(methods::name, name)? {
                let row = row?;
                let view = self.methods;
                add(
                    view.text(row, methods::object)?,
                    view.text(row, methods::full_name)?,
                    view.number(row, methods::id)?,
                );
            }
        }
        for row in overrides.scan() {
            let row = row?;
            let view = overrides;
            let object = extension_overrides::object;
            let target = extension_overrides::target_method;
            add(view.text(row, object)?, view.text(row, target)?, view.number(row, extension_overrides::ext_id)?);
        }
        handlers.extend(self.subscribers()?);
        Ok(handlers)
    }

    fn subscribers(&self) -> Result<Vec<Handler>> {
        let subscriptions = self.snapshot.table(&event_subscriptions::TABLE)?;
        let sources = self.snapshot.table(&subscription_sources::TABLE)?;
        let mut handlers = Vec::new();
        for row in subscriptions.find(event_subscriptions::event, POSTING[1])? {
            let row = row?;
            let number = |column| subscriptions.number(row, column);
            let Some((id, method)) =
                number(event_subscriptions::metadata_id)?.zip(number(event_subscriptions::method_id)?)
            else {
                continue;
            };
            for source in sources.referring(subscription_sources::metadata_id, id) {
                let source = source?;
                if sources.text(source, subscription_sources::kind)?.as_deref() == Some("Document") {
                    handlers.push(Handler { document: sources.text(source, subscription_sources::object)?, method });
                }
            }
        }
        Ok(handlers)
    }

    fn walk(&self, way: Way, starts: impl IntoIterator<Item = u32>) -> Result<Walk<'s>> {
        let mut walk = Walk::new(self.snapshot, way, &starts.into_iter().collect::<Vec<_>>())?;
        walk.run(LONGEST_PATH)?;
        Ok(walk)
    }

    /// One walk forward from a document's handlers.
    fn of_document(&self, document: &str, handlers: &[Handler], writes: &[Write]) -> Result<Vec<PostingWrite>> {
        let own = handlers.iter().filter(|handler| applies_to(&handler.document, document));
        let walk = self.walk(Way::Callees, own.map(|handler| handler.method))?;
        let mut rows = Vec::new();
        let mut unwritten = self.declared_by(document)?;
        let mut unreached = Vec::new();
        for write in writes.iter().filter(|write| applies_to(&write.document, document)) {
            let reached = write.method.filter(|&method| walk.has_reached(method));
            let mut path: Option<Vec<&Step>> = reached.map(|method| walk.trail(method).collect());
            path.iter_mut().for_each(|steps| steps.reverse());
            let register =
                || self.movements.text(write.row, register_movements::register).map(|it| fold(&it.unwrap_or_default()));
            let is_posting = self.movements.flag(write.row, register_movements::is_posting)?;
            if path.is_some() || write.document.is_some() {
                if is_posting {
                    unwritten.remove(&register()?);
                }
                rows.push(self.describe(write, Some(document), path.as_deref())?);
            } else if is_posting {
                unreached.push((register()?, write));
            }
        }
        // A declared register that no reached line writes may be written through a module chosen at run time, so the
        // unreached lines that write it are listed too.
        for (_, write) in unreached.iter().filter(|(register, _)| unwritten.contains(register)) {
            rows.push(self.describe(write, Some(document), None)?);
        }
        Ok(rows)
    }

    /// The registers that a document declares, folded.
    fn declared_by(&self, document: &str) -> Result<HashSet<String>> {
        let view = self.movements;
        let mut registers = HashSet::default();
        for row in view.find(register_movements::document, document)? {
            let row = row?;
            if view.text(row, register_movements::origin)?.as_deref() == Some(MovementOrigin::Declared.as_str()) {
                registers.extend(view.text(row, register_movements::register)?.map(|name| fold(&name)));
            }
        }
        Ok(registers)
    }

    /// A walk back from each method that writes. If there are many, one walk forward first rules most of them out.
    fn of_all_documents(&self, handlers: &[Handler], writes: &[Write], are_many: bool) -> Result<Vec<PostingWrite>> {
        let posted =
            are_many.then(|| self.walk(Way::Callees, handlers.iter().map(|handler| handler.method))).transpose()?;
        let mut rows = Vec::new();
        for writes in writes.chunk_by(|a, b| a.method == b.method) {
            let writer = writes[0].method.filter(|&id| posted.as_ref().is_none_or(|walk| walk.has_reached(id)));
            let walk = self.walk(Way::Callers, writer)?;
            let mut reached: Vec<(&Handler, Vec<&Step>)> = Vec::new();
            for handler in handlers.iter().filter(|handler| writer.is_some() && walk.has_reached(handler.method)) {
                reached.push((handler, walk.trail(handler.method).collect()));
            }
            reached.sort_by_key(|(_, path)| path.len());
            for write in writes {
                self.describe_for_documents(write, &reached, &mut rows)?;
            }
        }
        Ok(rows)
    }

    fn describe_for_documents(
        &self,
        write: &Write,
        reached: &[(&Handler, Vec<&Step>)],
        rows: &mut Vec<PostingWrite>,
    ) -> Result<()> {
        let mut nearest: HashMap<String, &[&Step]> = HashMap::default();
        for (handler, path) in reached {
            let documents = match handler.document.clone().or(write.document.clone()) {
                Some(document) => vec![document],
                None => self.declaring(write)?,
            };
            for document in documents.into_iter().filter(|document| applies_to(&write.document, document)) {
                nearest.entry(document).or_insert(path);
            }
        }
        if nearest.is_empty() {
            rows.push(self.describe(write, write.document.as_deref(), None)?);
        }
        let mut nearest: Vec<_> = nearest.into_iter().collect();
        nearest.sort_by(|a, b| a.0.cmp(&b.0));
        for (document, path) in nearest {
            rows.push(self.describe(write, Some(&document), Some(path))?);
        }
        Ok(())
    }

    /// The documents that declare the register of a write.
    fn declaring(&self, write: &Write) -> Result<Vec<String>> {
        let view = self.movements;
        let mut documents = Vec::new();
        for row in view.find(register_movements::register, view.value(write.row, register_movements::register)?)? {
            let row = row?;
            if view.text(row, register_movements::origin)?.as_deref() == Some(MovementOrigin::Declared.as_str()) {
                documents.extend(view.text(row, register_movements::document)?);
            }
        }
        Ok(documents)
    }

    /// `path` begins at the handler.
    fn describe(&self, write: &Write, document: Option<&str>, path: Option<&[&Step]>) -> Result<PostingWrite> {
        let mut text = String::new();
        let mut confidence = 1.0f64;
        for step in path.unwrap_or_default() {
            let caller = self.calls.text(step.call, calls::caller)?.unwrap_or_default();
            text += &format!("{caller}:{} > ", self.calls.number(step.call, calls::line)?.unwrap_or_default());
            if let Value::Real(sure) = self.calls.value(step.call, calls::confidence)? {
                confidence = confidence.min(sure);
            }
        }
        text += &write.method.map_or(Ok(String::new()), |id| text_cell(self.methods, id, methods::full_name))?;
        let of_write = |column| self.movements.text(write.row, column);
        Ok(PostingWrite {
            document: document.map(str::to_owned),
            register: of_write(register_movements::register)?,
            method: of_write(register_movements::method)?,
            rel_path: of_write(register_movements::rel_path)?,
            line: self.movements.number(write.row, register_movements::line)?,
            hop: path.map(<[_]>::len),
            path_text: path.map(|_| text),
            confidence: path.map(|_| confidence),
            is_posting: self.movements.flag(write.row, register_movements::is_posting)?,
        })
    }
}
