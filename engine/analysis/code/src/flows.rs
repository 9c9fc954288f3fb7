//! The assignments and returns of one method.

use gyrfalcon_bsl::{Kind, Node};

use crate::platform::key;

/// Where a method's values come from and go to.
#[derive(Clone)]
pub(crate) struct Flows<'a> {
    pub returned: Vec<Node<'a>>,
    /// Each name's key with a value that it is given, in the order of keys; `None` for a parameter or a loop's variable.
    bindings: Vec<(u64, Option<Node<'a>>)>,
}

impl<'a> Flows<'a> {
    pub fn of(method: Node<'a>) -> Self {
        let mut returned = Vec::new();
        let mut bindings = Vec::new();
        for node in method.descendants() {
            let (name, value) = match node.kind() {
                Kind::Return => {
                    returned.extend(node.children());
                    continue;
                }
                Kind::Parameter => (node.child(Kind::Name), None),
                Kind::For | Kind::ForEach => (node.children().next(), None),
                Kind::Assignment => (node.children().next(), node.children().nth(1)),
                _ => continue,
            };
            bindings.extend(name.filter(|name| name.kind() == Kind::Name).map(|name| (key(name.text()), value)));
        }
        bindings.sort_by_key(|&(key, _)| key);
        Self { returned, bindings }
    }

    pub fn bound_to(&self, key: u64) -> impl Iterator<Item = Option<Node<'a>>> {
        let from = self.bindings.partition_point(|&(each, _)| each < key);
        self.bindings[from..].iter().take_while(move |&&(each, _)| each == key).map(|&(_, value)| value)
    }
}
