//! A hash of a tree's cells that no release may change. docs/editing.md defines it.

use sha2::{Digest, Sha256};

use super::editor::Editor;
use super::{Id, Node};
use crate::error::Result;
use crate::memory::hash::Map;

type Hash = [u8; 32];

impl Editor<'_> {
    /// The digest of a trimmed root whose cells all lie in its south-east child.
    pub fn digest(&mut self, root: Node) -> Result<Hash> {
        let square = self.table.children(root.id)[3];
        let hash = self.with_memo(|editor, memo| editor.hash(square, memo))?;
        let level = [(root.level - 1) as u8];
        Ok(Sha256::digest([&level[..], &hash].concat()).into())
    }

    fn hash(&mut self, id: Id, memo: &mut Map<Id, Hash>) -> Result<Hash> {
        if id == Id::EMPTY {
            return Ok([0; 32]);
        }
        if let Some(&hash) = memo.get(&id) {
            return Ok(hash);
        }
        let mut hasher = Sha256::new();
        if id.is_leaf() {
            hasher.update(self.table.rows(id).map(u32::to_le_bytes).as_flattened());
        } else {
            for child in self.table.children(id) {
                hasher.update(self.hash(child, memo)?);
            }
        }
        self.remember(memo, id, hasher.finalize().into())
    }
}
