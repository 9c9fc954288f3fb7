//! The variables that code binds, which hide modules of the same name.

use foldhash::HashSet;
use gyrfalcon_bsl::{Kind, Node};
use gyrfalcon_text::fold;

/// Adds the folded names that a node declares, assigns or loops over, at any depth.
pub(crate) fn bind(node: Node, names: &mut HashSet<String>) {
    for each in std::iter::once(node).chain(node.descendants()) {
        let is_name = |node: &Node| node.kind() == Kind::Name;
        match each.kind() {
            Kind::Variables | Kind::Parameter => {
                names.extend(each.children().filter(is_name).map(|name| fold(name.text())))
            }
            Kind::Assignment | Kind::For | Kind::ForEach => {
                names.extend(each.children().next().filter(is_name).map(|name| fold(name.text())));
            }
            _ => {}
        }
    }
}
