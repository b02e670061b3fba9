//! Cells as sorted lists, and how they fall into clusters.

use std::ops::ControlFlow;

use crate::error::Result;
use crate::memory;
use crate::plane::geometry::{Point, Rect};
use crate::universe::Universe;
use crate::work::costs;
use crate::work::progress::Meter;

/// Two cells further apart than this share no neighbour, so neither affects the other's next step.
pub(super) const REACH: i64 = 2;

/// About the most that a search takes for each live cell, in lists of cells and of clusters.
const BYTES_PER_CELL: usize = 128;

/// So many cells are sorted between two reports.
const SORTED_AT_ONCE: usize = 1 << 16;

/// The live cells in reading order.
pub(super) fn listed(life: &Universe, meter: &mut Meter<'_>) -> Result<Vec<Point>> {
    let population = usize::try_from(life.population()).unwrap_or(usize::MAX);
    memory::check_available(population.saturating_mul(BYTES_PER_CELL))?;
    let mut cells = Vec::with_capacity(population);
    read_cells(life, &mut cells);
    sort(&mut cells, meter)?;
    Ok(cells)
}

fn sort(cells: &mut [Point], meter: &mut Meter<'_>) -> Result<()> {
    if cells.len() <= SORTED_AT_ONCE {
        cells.sort_unstable();
        return meter.charge(costs::LISTED_CELL * cells.len() as u64);
    }
    let (lesser, _, greater) = cells.select_nth_unstable(cells.len() / 2);
    meter.report()?;
    sort(lesser, meter)?;
    sort(greater, meter)
}

/// Replaces `cells` by the live ones, in no particular order.
pub(super) fn read_cells(life: &Universe, cells: &mut Vec<Point>) {
    cells.clear();
    let _ = life.for_each_patch(Rect::PLANE, |patch| {
        patch.cells().for_each(|cell| cells.push(cell));
        ControlFlow::Continue(())
    });
}

/// The first of some sorted cells, and all of them relative to it.
pub(super) fn from_first(mut cells: Vec<Point>) -> (Point, Vec<Point>) {
    let first = cells[0];
    cells
        .iter_mut()
        .for_each(|cell| *cell = minus(*cell, first));
    (first, cells)
}

pub(super) fn plus(a: Point, b: Point) -> Point {
    Point::new(a.x + b.x, a.y + b.y)
}

pub(super) fn minus(a: Point, b: Point) -> Point {
    Point::new(a.x - b.x, a.y - b.y)
}

/// The distance in king's moves.
pub(super) fn distance(a: Point, b: Point) -> u64 {
    a.x.abs_diff(b.x).max(a.y.abs_diff(b.y))
}

/// Disjoint sets of indices.
pub(super) struct Sets(Vec<usize>);

impl Sets {
    pub fn new(len: usize) -> Self {
        Self((0..len).collect())
    }

    /// The least index in the set of `index`.
    pub fn root(&mut self, mut index: usize) -> usize {
        while self.0[index] != index {
            self.0[index] = self.0[self.0[index]];
            index = self.0[index];
        }
        index
    }

    /// Unites two sets, and tells whether they were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
        a != b
    }

    /// For each index the number of its set. Sets are numbered from 0 as they first appear.
    pub fn labels(&self) -> Vec<usize> {
        let mut labels = Vec::with_capacity(self.0.len());
        let mut count = 0;
        for (index, &parent) in self.0.iter().enumerate() {
            labels.push(if parent == index {
                count
            } else {
                labels[parent]
            });
            count += usize::from(parent == index);
        }
        labels
    }
}

/// Numbers the clusters that sorted cells form by hops of up to `reach`.
pub(super) fn label_clusters(
    cells: &[Point],
    reach: i64,
    meter: &mut Meter<'_>,
) -> Result<Vec<usize>> {
    let mut sets = Sets::new(cells.len());
    for up in 0..=reach {
        let mut first = 0;
        for (index, cell) in cells.iter().enumerate() {
            meter.charge(costs::BOX)?;
            let left = Point::new(cell.x - reach, cell.y - up);
            while cells[first] < left {
                first += 1;
            }
            let near =
                |&other: &usize| cells[other].y == left.y && cells[other].x <= cell.x + reach;
            for other in (first..index).take_while(near) {
                sets.join(other, index);
            }
        }
    }
    Ok(sets.labels())
}

/// Deals the items into one list for each label in use, keeping their order.
pub(super) fn group<T>(
    items: impl IntoIterator<Item = T>,
    labels: impl IntoIterator<Item = usize>,
) -> Vec<Vec<T>> {
    let mut groups: Vec<Vec<T>> = Vec::new();
    for (item, label) in items.into_iter().zip(labels) {
        if label >= groups.len() {
            groups.resize_with(label + 1, || Vec::with_capacity(8));
        }
        groups[label].push(item);
    }
    groups.retain(|group| !group.is_empty());
    groups
}

/// The clusters that sorted cells form by hops of up to `reach`, each sorted.
pub(super) fn clusters(
    cells: &[Point],
    reach: i64,
    meter: &mut Meter<'_>,
) -> Result<Vec<Vec<Point>>> {
    Ok(group(
        cells.iter().copied(),
        label_clusters(cells, reach, meter)?,
    ))
}

/// The clusters that `items` form when each stands at `place(item)`, one of the sorted `places`.
pub(super) fn clusters_by<T: Copy>(
    items: &[T],
    places: &[Point],
    reach: i64,
    place: impl Fn(T) -> Point,
    meter: &mut Meter<'_>,
) -> Result<Vec<Vec<T>>> {
    let labels = label_clusters(places, reach, meter)?;
    let label = |&item: &T| labels[places.partition_point(|&other| other < place(item))];
    Ok(group(items.iter().copied(), items.iter().map(label)))
}
