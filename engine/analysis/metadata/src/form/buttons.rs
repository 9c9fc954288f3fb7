//! Buttons whose commands the form lacks.

use foldhash::HashSet;
use gyrfalcon_link::Linker;
use gyrfalcon_schema::{FormElementKind, ReferenceKind};
use gyrfalcon_text::fold;

use super::Form;
use crate::mentions::{Use, is_extension};

pub fn link(form: &Form, name: &str, linker: &mut Linker) {
    // An extension's copy of a form keeps the base's buttons without their commands.
    if is_extension(linker.lookup) {
        return;
    }
    let of_kind = |kind| form.elements.iter().filter(move |element| element.kind == kind);
    let commands: HashSet<_> = of_kind(FormElementKind::Command).map(|command| fold(&command.name)).collect();
    for item in of_kind(FormElementKind::Item) {
        if let Some(command) = item.data_path.as_deref().and_then(|path| path.strip_prefix("Form.Command."))
            && !commands.contains(&fold(command))
        {
            let target = &format!("{name}.Command.{command}");
            let kind = ReferenceKind::Form;
            Use { target, referrer: name, kind, is_certain: true, is_missing: true, line: item.line }.push(linker);
        }
    }
}
