//! Making a root larger or smaller without moving a cell.

use super::{Id, Node, NodeWriter};

impl NodeWriter<'_> {
    /// The node of twice the side that has this one in its middle.
    pub fn padded(&mut self, node: Node) -> Option<Node> {
        let mut children = self.children(node.id);
        for (i, id) in children.iter_mut().enumerate() {
            let mut parts = [Id::EMPTY; 4];
            parts[3 - i] = *id;
            *id = self.branch(parts)?;
        }
        Some(Node {
            id: self.branch(children)?,
            level: node.level + 1,
        })
    }

    /// The smallest node above leaf level with the same centre and the same live cells.
    pub fn trimmed(&mut self, node: Node) -> Option<Node> {
        if node.id == Id::EMPTY {
            return Some(Node::EMPTY_ROOT);
        }
        let (mut children, mut level) = (self.children(node.id), node.level);
        while level > Node::EMPTY_ROOT.level {
            let mut parts = children.map(|id| self.children(id));
            let inner = [0, 1, 2, 3].map(|i| std::mem::take(&mut parts[i][3 - i]));
            if parts != [[Id::EMPTY; 4]; 4] {
                break;
            }
            (children, level) = (inner, level - 1);
        }
        Some(Node {
            id: self.branch(children)?,
            level,
        })
    }
}
