//! The `@TREE` of one of Golly's rule files: a decision tree over the neighbours and then the cell.

use super::Rule;
use super::refusal::{malformed, number_of, two_states_only};
use crate::error::Result;

#[derive(Default)]
pub(super) struct Tree {
    /// The bits of a neighbourhood, from the root's to the leaves'.
    order: &'static [u16],
    count: Option<u64>,
    /// The level of each node, and its children: states on level 1, and earlier nodes above it.
    nodes: Vec<(usize, [usize; 2])>,
}

impl Tree {
    /// Takes a line that is neither blank nor a comment.
    pub fn read(&mut self, line: &str) -> Result<()> {
        let line = &line.to_ascii_lowercase();
        match line
            .split_once('=')
            .map(|(key, value)| (key.trim(), value.trim()))
        {
            Some(("num_states", states)) => two_states_only(number_of(states)?)?,
            Some(("num_neighbors", "4")) => self.order = &[7, 5, 3, 1, 4],
            Some(("num_neighbors", "8")) => self.order = &[8, 6, 2, 0, 7, 5, 3, 1, 4],
            Some(("num_nodes", count)) => self.count = Some(number_of(count)?),
            Some(_) => {
                return Err(malformed(
                    "a tree sets num_states, num_neighbors (4 or 8) and num_nodes",
                ));
            }
            None => self.read_node(line)?,
        }
        Ok(())
    }

    pub fn finish(&self) -> Result<Rule> {
        let is_whole = self
            .count
            .is_none_or(|count| count == self.nodes.len() as u64);
        if !is_whole || self.nodes.last().map(|root| root.0) != Some(self.order.len()) {
            return Err(malformed(
                "the tree does not end with its root: was it cut short?",
            ));
        }
        Ok(Rule::from_table(|cells| {
            let child = |node: usize, bit: &u16| self.nodes[node].1[usize::from(cells >> bit & 1)];
            self.order.iter().fold(self.nodes.len() - 1, child) == 1
        }))
    }

    fn read_node(&mut self, line: &str) -> Result<()> {
        let fields: Result<Vec<usize>, _> = line.split_whitespace().map(str::parse).collect();
        let Ok(&[level @ 1..=9, dead, alive]) = fields.as_deref() else {
            return Err(malformed(
                "a node of a two-state tree is a level and two numbers",
            ));
        };
        let fits = |child: usize| match level {
            1 => child < 2,
            _ => self
                .nodes
                .get(child)
                .is_some_and(|node| node.0 == level - 1),
        };
        if !(fits(dead) && fits(alive)) {
            return Err(malformed(
                "a node needs two states on level 1, or two earlier nodes of the level below",
            ));
        }
        self.nodes.push((level, [dead, alive]));
        Ok(())
    }
}
