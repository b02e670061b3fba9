//! Macrocell files, read straight into the quadtree.

use super::builder::Builder;
use super::faults::{excerpt, syntax};
use super::lines::{Line, Lines};
use super::{detect, far, tags};
use crate::error::Result;
use crate::format::WarningKind;
use crate::limits::{self, MAX_MACROCELL_LEVEL};
use crate::memory::MakeRoom;
use crate::memory::budget::Budget;
use crate::plane::geometry::BLOCK_ORIGIN;
use crate::quadtree::{Id, LEAF_LEVEL, Node, NodeTable, Quadtree, Rows};

/// A leaf of chaos is 21 nodes in a file, whose entries take 3.4 times its memory. They may take
/// this many budgets, so that any tree that fits can be loaded.
const LIST_PER_BUDGET: usize = 4;

/// A node of the file. The tree's leaves are 32×32, so smaller ones wait outside it.
#[derive(Clone, Copy)]
struct Entry {
    content: Content,
    level: u16,
    is_used: bool,
}

#[derive(Clone, Copy)]
enum Content {
    /// Up to 8×8: a byte for each row.
    Rows([u8; 8]),
    /// 16×16: an index into `Entries::sixteens`.
    Sixteen(u32),
    Stored(Id),
}

struct Entries {
    list: Vec<Entry>,
    sixteens: Vec<[u16; 16]>,
    table: NodeTable,
    budget: Budget,
}

pub(super) fn read(lines: &mut Lines<'_, '_>, builder: &mut Builder) -> Result<()> {
    let budget = Budget::new(builder.canvas.universe.memory_budget());
    let mut nodes = Entries {
        list: Vec::new(),
        sixteens: Vec::new(),
        table: NodeTable::new(),
        budget,
    };
    let mut has_timeline = false;
    builder.for_each_line(lines, |builder, line| {
        let text = line.text.as_bytes();
        match text[0] {
            b'.' | b'*' | b'$' if text.len() < 3 || !text[..3].contains(&b' ') => {
                builder.data()?;
                nodes.push(3, Content::Rows(parse_leaf(line)?))
            }
            b'0'..=b'9' if !text.iter().any(u8::is_ascii_alphabetic) => {
                builder.data()?;
                nodes.read_branch(line, builder)
            }
            b'[' if !builder.has_data && detect::header_of(line.text).is_some() => Ok(()),
            _ => {
                match tags::tagged(line.text) {
                    Some(tagged) if tagged.tag == "G" => {
                        far::read_generation(line, tagged.value, &mut builder.canvas)?;
                    }
                    Some(tagged)
                        if tagged.tag == "CLL" && tagged.value.starts_with("state-numbering") =>
                    {
                        builder.has_bit_states = tagged.value.ends_with("lifelib");
                    }
                    Some(tagged) if tagged.tag.starts_with("FRAME") => has_timeline = true,
                    Some(tagged) => builder.hash_line(line, &tagged)?,
                    None if is_damaged_node(line.text) => return nodes.read_branch(line, builder),
                    None => builder.prose(line),
                }
                Ok(())
            }
        }
    })?;
    // The root is the one node that no other refers to.
    if nodes.list.iter().filter(|node| !node.is_used).count() > 1 && !has_timeline {
        builder.warn(WarningKind::MaybeTruncated, None, || {
            "some nodes are no part of the last one, so the file may have been cut short".to_owned()
        });
    }
    nodes.finish(builder)
}

fn is_damaged_node(text: &str) -> bool {
    text.split_whitespace()
        .filter(|field| tags::is_number(field))
        .count()
        >= 4
}

fn parse_leaf(line: &Line<'_>) -> Result<[u8; 8]> {
    let mut rows = [0; 8];
    let (mut x, mut y) = (0, 0);
    for (at, byte) in line.text.bytes().enumerate() {
        match byte {
            b'$' => (x, y) = (0, y + 1),
            b'.' => x += 1,
            b'*' if x < 8 && y < 8 => {
                rows[y] |= 1 << x;
                x += 1;
            }
            b'*' => return Err(line.fault(&line.text[at..], "this cell lies outside its 8×8 leaf")),
            _ => return Err(line.unexpected(&line.text[at..], "a macrocell leaf")),
        }
    }
    Ok(rows)
}

impl Entries {
    fn read_branch(&mut self, line: &Line<'_>, builder: &mut Builder) -> Result<()> {
        let fields = parse_fields(line)?;
        let [(level, _), numbers @ ..] = fields;
        limits::check(
            level.into(),
            MAX_MACROCELL_LEVEL.into(),
            "levels in a macrocell tree",
        )?;
        let level = level as u16;
        if level == 0 {
            return Err(line.fault(line.text, "a node cannot have level 0"));
        }
        let mut children = [None; 4];
        for (child, (number, text)) in children.iter_mut().zip(numbers) {
            *child = match (level, number) {
                (_, 0) => None,
                (1, state) => builder
                    .is_alive(state, || line.place_of(text))?
                    .then_some(Content::Rows([1, 0, 0, 0, 0, 0, 0, 0])),
                _ => Some(
                    self.refer(number, level - 1)
                        .map_err(|message| line.fault(text, message))?,
                ),
            };
        }
        let content = self.join(level, children)?;
        self.push(level, content)
    }

    fn refer(&mut self, number: u64, level: u16) -> Result<Content, String> {
        let index = usize::try_from(number - 1).unwrap_or(usize::MAX);
        match self.list.get_mut(index) {
            Some(node) if node.level == level => {
                node.is_used = true;
                Ok(node.content)
            }
            Some(node) => Err(format!(
                "node {number} has level {}, but level {level} is needed here",
                node.level
            )),
            None => Err(format!("node {number} is not defined above this line")),
        }
    }

    fn join(&mut self, level: u16, children: [Option<Content>; 4]) -> Result<Content> {
        if u32::from(level) > LEAF_LEVEL {
            let ids = children.map(|child| match child {
                Some(Content::Stored(id)) => id,
                _ => Id::EMPTY,
            });
            return self.table.branch(ids, self.budget).map(Content::Stored);
        }
        let half = 1 << (level - 1);
        let mut rows: Rows = [0; 32];
        for (i, child) in children.into_iter().enumerate() {
            if let Some(child) = child {
                self.paint(child, &mut rows[i / 2 * half..][..half], i % 2 * half);
            }
        }
        Ok(match level {
            ..=3 => Content::Rows(std::array::from_fn(|y| rows[y] as u8)),
            4 => {
                self.sixteens.make_room(1)?;
                self.sixteens.push(std::array::from_fn(|y| rows[y] as u16));
                Content::Sixteen(self.sixteens.len() as u32 - 1)
            }
            _ => Content::Stored(self.table.leaf(&rows, self.budget)?),
        })
    }

    /// Adds a node of up to 32×32 to `rows`, from column `x` on.
    fn paint(&self, content: Content, rows: &mut [u32], x: usize) {
        fn add(rows: &mut [u32], from: &[impl Copy + Into<u32>], x: usize) {
            rows.iter_mut()
                .zip(from)
                .for_each(|(row, &cells)| *row |= cells.into() << x);
        }
        match content {
            Content::Rows(from) => add(rows, &from, x),
            Content::Sixteen(index) => add(rows, &self.sixteens[index as usize], x),
            Content::Stored(id) => add(rows, self.table.rows(id), x),
        }
    }

    fn push(&mut self, level: u16, content: Content) -> Result<()> {
        self.list.make_room(1)?;
        self.list.push(Entry {
            content,
            level,
            is_used: false,
        });
        let listed = size_of_val(&self.list[..]) + size_of_val(&self.sixteens[..]);
        self.budget.check(listed / LIST_PER_BUDGET)
    }

    fn finish(self, builder: &mut Builder) -> Result<()> {
        let Some(&Entry { content, level, .. }) = self.list.last() else {
            return Ok(());
        };
        let level = u32::from(level);
        if let (Content::Stored(id), true) = (content, level > LEAF_LEVEL) {
            drop((self.list, self.sixteens));
            let root = Node { id, level };
            if let Some(far) = &mut builder.canvas.far {
                return far.set_tree(self.table, root);
            }
            let tree = Quadtree::with_root(self.table, root, self.budget)?;
            return builder.canvas.universe.set_tree(tree);
        }
        let mut rows: Rows = [0; 32];
        self.paint(content, &mut rows, 0);
        let corner = -(1 << (level - 1));
        let top = corner + i128::from(BLOCK_ORIGIN.y);
        (top..)
            .zip(rows)
            .try_for_each(|(y, row)| builder.canvas.add_word(corner, y, row.into()))
    }
}

/// The level and the four children, each with its text.
fn parse_fields<'a>(line: &Line<'a>) -> Result<[(u64, &'a str); 5]> {
    let wrong_count = || {
        line.fault(
            line.text,
            "a macrocell node needs five numbers: its level and four children",
        )
    };
    let mut texts = line.text.split_whitespace();
    let mut fields = [(0, ""); 5];
    for field in &mut fields {
        let text = texts.next().ok_or_else(wrong_count)?;
        let number = text.parse().map_err(|_| {
            let message = format!("`{}` is no level, node or state", excerpt(text));
            syntax(message).at(line.place_of(text))
        })?;
        *field = (number, text);
    }
    texts.next().map_or(Ok(fields), |_| Err(wrong_count()))
}
