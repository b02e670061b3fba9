//! Where the tiles are kept, and how they find each other. A tile is known by its number in the slab,
//! and its *place* is its column and row.

use std::ops::ControlFlow;

use crate::engine::window::{ROUND, Window};
use crate::error::Result;
use crate::memory::MakeRoom;
use crate::memory::arena::Arena;
use crate::memory::budget::Budget;
use crate::memory::hash::Map;
use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::{Op, Patch, Visitor};

/// With a border as wide as a round is long, a tile fills a 64×64 window.
pub(in crate::engine::tiles) const SIDE: i64 = 64 - 2 * ROUND as i64;

/// Six bands of eight rows. The cells are bits 8 to 55, where they stand in the window.
pub(in crate::engine::tiles) type Cells = [[u64; 8]; 6];

pub(in crate::engine::tiles) const INSIDE: u64 = ((1 << SIDE) - 1) << ROUND;
pub(super) const WEST_BORDER: u64 = 0xFF << ROUND;
pub(super) const EAST_BORDER: u64 = 0xFF << SIDE;

/// The order of a tile's links. Direction `d` is opposite to `7 - d`.
pub(super) const DIRECTIONS: [(i64, i64); 8] = [
    (-1, -1),
    (0, -1),
    (1, -1),
    (-1, 0),
    (1, 0),
    (-1, 1),
    (0, 1),
    (1, 1),
];

/// The tile that stands for all those that do not exist. It stays empty.
pub(in crate::engine::tiles) const MISSING: u32 = 0;

/// Both generations, the links, the place, the map at its emptiest, and the lists of numbers.
pub(in crate::engine::tiles) const TILE_BYTES: usize = 2 * size_of::<Cells>() + 32 + 24 + 60 + 16;

const FIRST_CAPACITY: usize = 24;

/// A copy has room for so many more tiles. Searches make and drop small copies by the million.
const SPARE_IN_COPY: usize = 4;

#[derive(Default)]
pub(in crate::engine::tiles) struct Slab {
    /// The cells after even and after odd rounds.
    pub cells: [Arena<Cells>; 2],
    /// Which of the two is now.
    pub present: usize,
    pub links: Vec<[u32; 8]>,
    /// The column and row of each tile, or `None` where the number is not in use.
    places: Vec<Option<Point>>,
    numbers: Map<Point, u32>,
    unused: Vec<u32>,
}

impl Clone for Slab {
    fn clone(&self) -> Self {
        let capacity = self.capacity().min(self.numbers_used() + SPARE_IN_COPY);
        Self {
            cells: self
                .cells
                .each_ref()
                .map(|cells| cells.clone_first(capacity)),
            present: self.present,
            links: self.links.clone(),
            places: self.places.clone(),
            numbers: self.numbers.clone(),
            unused: self.unused.clone(),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        let used = source.numbers_used();
        if self.capacity() < used {
            return *self = source.clone();
        }
        for (own, theirs) in self.cells.iter_mut().zip(&source.cells) {
            own[..used].copy_from_slice(&theirs[..used]);
        }
        self.present = source.present;
        self.links.clone_from(&source.links);
        self.places.clone_from(&source.places);
        self.numbers.clone_from(&source.numbers);
        self.unused.clone_from(&source.unused);
    }
}

/// The cells of the tile at a column and row.
pub(in crate::engine::tiles) fn tile_area(place: Point) -> Rect {
    Rect::new(place.x * SIDE, place.y * SIDE, SIDE as u64, SIDE as u64)
}

/// The column and row of the tile that holds a cell.
pub(in crate::engine::tiles) fn place_of(cell: Point) -> Point {
    Point::new(cell.x.div_euclid(SIDE), cell.y.div_euclid(SIDE))
}

/// The columns and rows of the tiles that meet `area`.
#[inline]
pub(in crate::engine::tiles) fn places_in(area: Rect) -> impl Iterator<Item = Point> {
    let (first, last) = (place_of(area.top_left()), place_of(area.bottom_right()));
    (first.y..last.y + 1).flat_map(move |y| (first.x..last.x + 1).map(move |x| Point::new(x, y)))
}

/// One bit for each direction in which the tile has a live cell within a border's width of its edge.
pub(in crate::engine::tiles) fn live_sides(cells: &Cells) -> u8 {
    let columns = |bands: &[[u64; 8]]| bands.as_flattened().iter().fold(0, |all, row| all | row);
    let (north, south, all) = (columns(&cells[..1]), columns(&cells[5..]), columns(cells));
    let sides = [
        north & WEST_BORDER,
        north,
        north & EAST_BORDER,
        all & WEST_BORDER,
        all & EAST_BORDER,
        south & WEST_BORDER,
        south,
        south & EAST_BORDER,
    ];
    (0..8)
        .map(|direction| u8::from(sides[direction] != 0) << direction)
        .sum()
}

pub(in crate::engine::tiles) fn is_empty(cells: &Cells) -> bool {
    cells
        .iter()
        .all(|band| band.iter().fold(0, |all, row| all | row) == 0)
}

impl Slab {
    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    /// Every tile's number is below this.
    pub fn capacity(&self) -> usize {
        self.cells[1].len()
    }

    /// The tiles that there have been at once. The pages of the others are untouched.
    pub fn numbers_used(&self) -> usize {
        self.places.len()
    }

    pub fn memory_used(&self) -> usize {
        self.numbers_used() * TILE_BYTES
    }

    /// The first tiles come from the heap, and so take their memory before they are used.
    pub fn least_memory_used(&self) -> usize {
        self.capacity().min(FIRST_CAPACITY) * TILE_BYTES
    }

    pub fn find(&self, place: Point) -> Option<u32> {
        self.numbers.get(&place).copied()
    }

    pub fn place(&self, tile: u32) -> Option<Point> {
        self.places[tile as usize]
    }

    pub fn tiles(&self) -> impl Iterator<Item = (u32, Point)> + Send + Sync {
        (0..)
            .zip(&self.places)
            .filter_map(|(tile, place)| Some((tile, (*place)?)))
    }

    /// The copy that is not the present one.
    #[inline(always)]
    pub fn other(&self) -> usize {
        1 - self.present
    }

    pub fn now(&self, tile: u32) -> &Cells {
        &self.cells[self.present][tile as usize]
    }

    /// The cells as they were a round ago.
    pub fn before(&self, tile: u32) -> &Cells {
        &self.cells[self.other()][tile as usize]
    }

    pub fn contains(&self, cell: Point) -> bool {
        let row = |tile| self.now(tile).as_flattened()[cell.y.rem_euclid(SIDE) as usize];
        let bit = 1 << ROUND << cell.x.rem_euclid(SIDE);
        (self.find(place_of(cell))).is_some_and(|tile| row(tile) & bit != 0)
    }

    /// Empties a tile in both generations.
    pub fn erase(&mut self, tile: u32) {
        for cells in &mut self.cells {
            cells[tile as usize] = Cells::default();
        }
    }

    /// Adds an empty tile where there is none.
    pub fn create(&mut self, place: Point, budget: Budget) -> Result<u32> {
        self.numbers.make_room(1)?;
        let tile = (self.unused.pop()).map_or_else(|| self.new_number(budget), Ok)?;
        for (direction, (dx, dy)) in DIRECTIONS.into_iter().enumerate() {
            let neighbour = self
                .find(Point::new(place.x + dx, place.y + dy))
                .unwrap_or(MISSING);
            self.links[tile as usize][direction] = neighbour;
            self.links[neighbour as usize][7 - direction] = tile;
        }
        self.places[tile as usize] = Some(place);
        self.numbers.insert(place, tile);
        Ok(tile)
    }

    fn new_number(&mut self, budget: Budget) -> Result<u32> {
        // The first number is that of the missing tile.
        let tile = self.numbers_used().max(1);
        budget.check((tile + 1) * TILE_BYTES)?;
        if tile >= self.capacity() {
            let most = (budget.bytes() / TILE_BYTES).min(u32::MAX as usize);
            let capacity = (2 * self.capacity()).max(FIRST_CAPACITY).min(most);
            if capacity <= tile {
                return Err(budget.exceeded());
            }
            self.numbers.make_room(capacity - tile)?;
            (self.cells.iter_mut()).try_for_each(|cells| cells.grow(capacity))?;
        }
        let extra = self.capacity() - self.numbers_used();
        self.places.make_room(extra)?;
        self.links.make_room(extra)?;
        self.places.resize(tile + 1, None);
        self.links.resize(tile + 1, [MISSING; 8]);
        // A fresh page that a visit read first would fault twice, and the second time would
        // interrupt every other thread.
        self.erase(tile as u32);
        Ok(tile as u32)
    }

    /// Frees a tile that is empty in both generations.
    pub fn free(&mut self, tile: u32) -> Result<()> {
        self.unused.make_room(1)?;
        if let Some(place) = self.places[tile as usize].take() {
            for (direction, neighbour) in self.links[tile as usize].into_iter().enumerate() {
                self.links[neighbour as usize][7 - direction] = MISSING;
            }
            self.numbers.remove(&place);
            self.unused.push(tile);
        }
        Ok(())
    }

    /// Frees every tile, and keeps the memory.
    pub fn clear(&mut self) {
        for tile in 1..self.places.len() {
            self.erase(tile as u32);
        }
        self.places.truncate(1);
        self.links.truncate(1);
        self.numbers.clear();
        self.unused.clear();
    }

    /// Hands over each tile that meets `area` and is not empty.
    pub fn for_each_patch(&self, area: Rect, visit: &mut Visitor<'_>) -> ControlFlow<()> {
        let (first, last) = (place_of(area.top_left()), place_of(area.bottom_right()));
        let places = Rect::from_corners(first, last);
        let mut offer = |(tile, place)| match self.now(tile) {
            cells if is_empty(cells) => ControlFlow::Continue(()),
            cells => visit(patch(cells, place)),
        };
        if places.area() > self.len() as u128 {
            return self
                .tiles()
                .filter(|&(_, place)| places.contains(place))
                .try_for_each(offer);
        }
        places_in(area)
            .filter_map(|place| Some((self.find(place)?, place)))
            .try_for_each(&mut offer)
    }

    /// Whether a small area has no live cell.
    pub fn is_dead(&self, area: Rect) -> bool {
        self.is_dead_in(self.present, area, |place| {
            self.find(place).unwrap_or(MISSING)
        })
    }

    /// The same for either copy, where the caller can find the tiles.
    #[inline]
    pub fn is_dead_in(&self, copy: usize, area: Rect, tile_at: impl Fn(Point) -> u32) -> bool {
        let (Point { x, y }, first) = (area.top_left(), place_of(area.top_left()));
        let (left, top) = (x - first.x * SIDE, y - first.y * SIDE);
        let columns = ((1_u128 << area.width()) - 1) << left;
        let (mut rows, mut place) = (top..top + area.height() as i64, first);
        while rows.end > 0 {
            let (mut columns, own) = (columns, rows.start as usize..rows.end.min(SIDE) as usize);
            while columns != 0 {
                if let tile @ 1.. = tile_at(place) {
                    let rows = &self.cells[copy][tile as usize].as_flattened()[own.clone()];
                    if rows.iter().fold(0, |all, row| all | row) >> ROUND & columns as u64 != 0 {
                        return false;
                    }
                }
                (columns, place.x) = (columns >> SIDE, place.x + 1);
            }
            (rows, place) = (0..rows.end - SIDE, Point::new(first.x, place.y + 1));
        }
        true
    }

    /// The window with the same middle as `area`.
    pub fn window_around(&self, area: Rect) -> Window {
        let mut window = Window::around(area);
        for place in places_in(window.area()) {
            if let Some(tile) = self.find(place) {
                window.combine(Op::Or, patch(self.now(tile), place));
            }
        }
        window
    }

    /// The window of a tile's visit.
    pub fn window_of(&self, tile: u32, place: Point) -> Window {
        let mut window = Window::around(tile_area(place));
        let links = self.links[tile as usize];
        for (band, rows) in window.rows.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let (tiles, band) = match band {
                0 => ([links[0], links[1], links[2]], 5),
                7 => ([links[5], links[6], links[7]], 0),
                _ => ([links[3], tile, links[4]], band - 1),
            };
            let [west, middle, east] = tiles.map(|tile| &self.now(tile)[band]);
            *rows = std::array::from_fn(|y| west[y] >> SIDE | middle[y] | east[y] << SIDE);
        }
        window
    }
}

pub(in crate::engine::tiles) fn patch(cells: &Cells, place: Point) -> Patch<'_> {
    Patch {
        x: place.x * SIDE - i64::from(ROUND),
        y: place.y * SIDE,
        rows: cells.as_flattened(),
    }
}
