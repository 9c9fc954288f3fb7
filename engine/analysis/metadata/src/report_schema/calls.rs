//! The functions of common modules that a schema's expressions call.

use std::cell::LazyCell;

use gyrfalcon_link::Linker;
use gyrfalcon_link::code::{Method, Module};

use crate::handlers::Handler;

pub fn link(calls: &[Handler], schema: &str, linker: &mut Linker) {
    let lookup = linker.lookup;
    let global_modules = LazyCell::new(|| lookup.global_modules());
    for call in calls {
        if let Some((module, _)) = call.written.split_once('.') {
            if lookup.first::<Module>(&[module]).is_some() {
                call.link_common(schema, linker);
            }
            continue;
        }
        // A bare name that no global module exports is a function of the expression language.
        let exports_it = |module: &&String| {
            let method = lookup.first::<Method>(&[module, &call.written]);
            method.is_some_and(|found| found.value.is_export && found.value.is_function)
        };
        for module in global_modules.iter().filter(exports_it) {
            call.link(schema, module, linker);
        }
    }
}
