//! A macrocell file of bgolly's, read without the code under test.

use lifeplane::{Point, Rect};

pub struct Answer {
    pub rule: String,
    pub generation: u128,
    nodes: Vec<Node>,
}

/// Its own cells and its children, each with its offset from the top left.
struct Node {
    level: u32,
    cells: Vec<(i64, i64)>,
    children: Vec<(usize, i64, i64)>,
    population: u128,
    bounds: Option<Rect>,
}

fn moved(rect: Rect, dx: i64, dy: i64) -> Rect {
    Rect::new(
        rect.top_left().x + dx,
        rect.top_left().y + dy,
        rect.width(),
        rect.height(),
    )
}

impl Answer {
    pub fn parse(text: &str) -> Self {
        let value = |tag| text.lines().find_map(|line| line.strip_prefix(tag));
        let mut answer = Self {
            rule: value("#R ").unwrap_or("B3/S23").to_owned(),
            generation: value("#G ").map_or(0, |number| number.parse().unwrap()),
            nodes: Vec::new(),
        };
        for line in text.lines().filter(|line| !line.starts_with(['[', '#'])) {
            answer.add_node(line);
        }
        answer
    }

    fn add_node(&mut self, line: &str) {
        let (mut level, mut cells, mut children) = (3, Vec::new(), Vec::new());
        if let Some((first, rest)) = line.split_once(' ') {
            level = first.parse().unwrap();
            for (i, number) in
                (0..).zip(rest.split(' ').map(|field| field.parse::<usize>().unwrap()))
            {
                let (x, y) = ((i % 2) << (level - 1), (i / 2) << (level - 1));
                match level {
                    1 => cells.extend((number % 2 == 1).then_some((x, y))),
                    _ => children.extend(number.checked_sub(1).map(|index| (index, x, y))),
                }
            }
        } else {
            for (y, row) in (0..).zip(line.split('$')) {
                cells.extend(row.match_indices('*').map(|(x, _)| (x as i64, y)));
            }
        }
        let boxes = children
            .iter()
            .filter_map(|&(index, x, y)| Some(moved(self.nodes[index].bounds?, x, y)));
        let bounds = boxes
            .chain(cells.iter().map(|&(x, y)| Rect::new(x, y, 1, 1)))
            .reduce(Rect::union);
        let below: u128 = children
            .iter()
            .map(|&(index, ..)| self.nodes[index].population)
            .sum();
        let population = below + cells.len() as u128;
        self.nodes.push(Node {
            level,
            cells,
            children,
            population,
            bounds,
        });
    }

    /// The last node, and the position of its top-left cell.
    fn root(&self) -> Option<(&Node, i64, i64)> {
        let half = 1 << (self.nodes.last()?.level - 1);
        Some((self.nodes.last()?, -half, 1 - half))
    }

    pub fn population(&self) -> u128 {
        self.root().map_or(0, |(root, ..)| root.population)
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.root()
            .and_then(|(root, x, y)| Some(moved(root.bounds?, x, y)))
    }

    pub fn cells(&self) -> Vec<Point> {
        let mut cells = Vec::new();
        self.in_reading_order(&mut |cell| cells.push(cell));
        cells
    }

    pub fn in_reading_order(&self, visit: &mut impl FnMut(Point)) {
        if let Some((root, left, top)) = self.root() {
            self.read_band(&[(root, left)], top, visit);
        }
    }

    /// A band is nodes of one level from west to east, each with its left side.
    fn read_band(&self, band: &[(&Node, i64)], top: i64, visit: &mut impl FnMut(Point)) {
        let mut cells = Vec::new();
        for (node, left) in band {
            cells.extend(node.cells.iter().map(|(x, y)| (top + y, left + x)));
        }
        cells.sort_by_key(|&(y, _)| y);
        cells.iter().for_each(|&(y, x)| visit(Point::new(x, y)));
        let Some((first, _)) = band.first() else {
            return;
        };
        for down in [0, 1 << (first.level - 1)] {
            let mut half = Vec::new();
            for (node, left) in band {
                let children = node.children.iter().filter(|&&(.., y)| y == down);
                half.extend(children.map(|&(index, x, _)| (&self.nodes[index], left + x)));
            }
            self.read_band(&half, top + down, visit);
        }
    }
}
