//! Works out which configuration each extension and external processor is resolved against.

use std::collections::HashMap;

use gyrfalcon_schema::RootKind;
use gyrfalcon_text::fold;

use crate::recognise::Recognised;
use crate::root::Root;

/// Makes names unique, and gives each root that is not a configuration its base.
pub(crate) fn relate(found: Vec<Recognised>) -> Vec<Root> {
    let mut namesakes = HashMap::<String, usize>::new();
    found.iter().for_each(|each| *namesakes.entry(fold(&each.root.name)).or_default() += 1);
    let related = |each: &Recognised| {
        let mut root = Root { base: base_of(each, &found), ..each.root.clone() };
        if namesakes[&fold(&root.name)] > 1 {
            root.name = format!("{} ({})", root.name, root.rel_path);
        }
        root
    };
    found.iter().map(related).collect()
}

/// The nearest configuration, among those that are the EDT project that the root names as its base, if any are.
/// One that plainly lacks what an extension adopts does not count.
fn base_of(own: &Recognised, all: &[Recognised]) -> Option<usize> {
    if own.root.kind == RootKind::Configuration {
        return None;
    }
    let mut candidates: Vec<_> =
        all.iter().enumerate().filter(|(_, each)| each.root.kind == RootKind::Configuration).collect();
    let is_named = |each: &Recognised| own.base_project.is_some() && each.project == own.base_project;
    if own.base_project.is_some() && candidates.len() > 1 {
        let any_named = candidates.iter().any(|(_, each)| is_named(each));
        candidates.retain(|(_, each)| if any_named { is_named(each) } else { each.project.is_none() });
    }
    if own.root.kind == RootKind::Extension {
        candidates.retain(|(_, each)| is_named(each) || own.contents().may_extend(each.contents()));
    }
    // More shared folders are nearer, and so is lying inside the configuration's own folder.
    let nearness = |other: &Root| {
        let shared = own.root.folders().zip(other.folders()).take_while(|(a, b)| a == b).count();
        (shared, shared == other.folders().count())
    };
    let most = candidates.iter().map(|(_, each)| nearness(&each.root)).max()?;
    let mut nearest = candidates.iter().filter(|(_, each)| nearness(&each.root) == most).map(|(at, _)| *at);
    nearest.next().filter(|_| nearest.next().is_none())
}
