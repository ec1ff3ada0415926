//! A grid as tiles, and the step that advances those that are awake.

use rayon::ThreadPool;
use rustc_hash::FxHashSet;

use super::convert::{Exported, FEWEST_SHARED, TileCells, keys_of, leaves_under, read_tiles};
use super::layout::{Id, Layout, NO_TILE, Tile};
use super::seam;
use super::tile::{ALL_STRIPS, Cells, Changes, Key, Strips};
use super::visit::{Batch, TILES_FOR_A_THREAD, Visit};
use crate::life::grid::Grid;
use crate::life::kernel::{Kernel, Span};
use crate::life::limit::Limit;
use crate::life::tree::LEAF_BYTES;

/// Empty tiles are freed after this many steps, and not at once, since they are often needed again soon.
const STEPS_BETWEEN_SWEEPS: u64 = 32;

#[derive(Clone)]
pub(super) struct Tiles {
    /// The grid that was loaded or last made, which the next one shares all that it can with.
    pub start: Grid,
    /// For each tile, whether it may differ from that grid.
    pub is_changed: Vec<bool>,
    /// Tiles that have been freed, where that grid has cells.
    pub freed: FxHashSet<Key>,
    pub generation: u128,
    pub kernel: Kernel,
    pub layout: Layout,
    pub now: Vec<Cells>,
    pub next: Vec<Cells>,
    /// For each tile, the strips that the next step must compute. The length is a multiple of 8.
    pub awake: Vec<Strips>,
    /// The tiles that the last step visited, and where each changed.
    pub visited: Vec<(Id, Strips)>,
    pub changes: Vec<Changes>,
    /// The generations in the last step. A tile that such a step left unchanged may change in one of another length.
    pub stride: u32,
    steps: u64,
    /// If not, a tile keeps its id for good.
    pub frees_empty: bool,
    /// For each tile, the cells that have been alive, if those are being noted. It takes one thread.
    pub trail: Option<Vec<Cells>>,
}

impl Tiles {
    /// The memory that the engine would need at least for `grid`.
    pub fn least_bytes(grid: &Grid, kernel: &Kernel) -> usize {
        usize::try_from(grid.tree.leaves()).unwrap_or(usize::MAX).saturating_mul(bytes_per_tile(kernel))
    }

    /// Whether loading `grid` would gain from more threads.
    pub fn is_large(grid: &Grid) -> bool {
        grid.tree.leaves() >= FEWEST_SHARED as u64
    }

    pub fn load(grid: &Grid, kernel: Kernel, pool: Option<&ThreadPool>) -> Self {
        let kernel = kernel.with_notes();
        let keys = keys_of(&grid.tree);
        let now = read_tiles(&grid.tree, &keys, kernel.planes(), pool);
        let mut layout = Layout::new(grid.edges);
        for key in keys {
            layout.find_or_add(key);
        }
        let mut tiles = Self {
            start: grid.clone(),
            is_changed: Vec::new(),
            freed: FxHashSet::default(),
            generation: grid.generation,
            kernel,
            layout,
            now,
            next: Vec::new(),
            awake: Vec::new(),
            visited: Vec::new(),
            changes: Vec::new(),
            stride: 0,
            steps: 0,
            frees_empty: true,
            trail: None,
        };
        tiles.make_room();
        tiles
    }

    pub fn count(&self) -> usize {
        self.layout.tiles.len()
    }

    /// The memory in use, with what it would take to make a grid.
    pub fn bytes(&self) -> usize {
        self.layout.tiles.len() * bytes_per_tile(&self.kernel)
    }

    /// The number of tiles that the last step visited.
    pub fn last_visits(&self) -> usize {
        self.visited.len()
    }

    /// How many threads the last step had enough work for.
    pub fn useful_threads(&self) -> usize {
        self.last_visits() / (2 * TILES_FOR_A_THREAD)
    }

    /// Advances by at least one generation and at most `limit`. With more than one of `threads`, it shares
    /// the work within the thread pool that it is called in.
    pub fn step(&mut self, limit: u128, threads: usize) {
        self.restore_spare_array();
        let stride = limit.min(seam::longest_stride(self.layout.edges).into()) as u32;
        let changes_parity = self.start.rule.alternates() && stride % 2 == 1;
        if stride != self.stride || changes_parity {
            self.wake_all();
        }
        self.stride = stride;
        self.list_awake();
        if self.visited.is_empty() {
            self.generation += limit - limit % u128::from(stride);
            return;
        }
        let span = Span { starts_odd: self.generation % 2 == 1, generations: stride };

        let visit = Visit { kernel: &self.kernel, layout: &self.layout, now: &self.now, span };
        let batch = Batch {
            tiles: &self.visited,
            changes: &mut self.changes,
            next: &mut self.next,
            trail: self.trail.as_deref_mut(),
            first: 0,
        };
        let parts = if threads > 1 { 8 * threads } else { 1 };
        visit.share(batch, parts);
        std::mem::swap(&mut self.now, &mut self.next);
        for index in 0..self.visited.len() {
            let id = self.visited[index].0;
            let changes = self.changes[index];
            self.is_changed[id as usize] |= changes.anywhere != 0;
            self.wake_around(id, changes);
        }
        self.generation += u128::from(stride);
        self.steps += 1;
        if self.frees_empty && self.steps.is_multiple_of(STEPS_BETWEEN_SWEEPS) {
            self.free_empty_tiles();
        }
    }

    /// Gives back the array that steps write to. The next step makes it again, which costs the whole pattern.
    pub fn free_spare_array(&mut self) {
        self.next = Vec::new();
    }

    pub fn restore_spare_array(&mut self) {
        if self.next.is_empty() {
            self.next.clone_from(&self.now);
        }
    }

    /// Counts `generations` as done, when the grid is known to be the same after them.
    pub fn skip(&mut self, generations: u128) {
        self.generation += generations;
    }

    /// The grid as it is now. It costs what has changed since the last one.
    pub fn grid(&mut self, pool: Option<&ThreadPool>) -> Result<Grid, Limit> {
        let Exported { tree, has_cells_beyond_limit } = self.export(pool);
        if has_cells_beyond_limit {
            return Err(Limit::Coordinates);
        }
        self.start = self.start.with_tree(tree).with_generation(self.generation);
        self.is_changed.fill(false);
        self.freed.clear();
        Ok(self.start.clone())
    }

    /// The cells as a tree.
    pub fn export(&self, pool: Option<&ThreadPool>) -> Exported {
        let tiles = self.layout.tiles.iter().zip(&self.is_changed).filter(|(_, is_changed)| **is_changed);
        let changed = tiles.map(|(tile, _)| tile.key).chain(self.freed.iter().copied());
        let cells = TileCells {
            layout: &self.layout,
            cells: &self.now,
            planes: self.kernel.planes(),
            state_planes: self.kernel.state_planes(),
        };
        cells.update(&self.start.tree, changed, pool)
    }

    /// The planes of a tile that hold its cells.
    pub fn state_planes(&self, id: Id) -> &[Cells] {
        &self.planes(id)[..self.kernel.state_planes()]
    }

    /// A cell's bit in each of those planes, with the first plane as the lowest.
    #[inline]
    pub fn bits_at(&self, id: Id, column: usize, row: usize) -> u16 {
        let planes = self.state_planes(id).iter().rev();
        planes.fold(0, |bits, plane| bits << 1 | (plane.row(row) >> column & 1) as u16)
    }

    /// A tile's planes of cells, and then the kernel's notes.
    fn planes(&self, id: Id) -> &[Cells] {
        &self.now[id as usize * self.kernel.planes()..][..self.kernel.planes()]
    }

    pub fn make_room(&mut self) {
        let count = self.layout.tiles.len();
        self.now.resize(count * self.kernel.planes(), Cells::EMPTY);
        self.next.resize(count * self.kernel.planes(), Cells::EMPTY);
        self.is_changed.resize(count, false);
        if let Some(trail) = &mut self.trail {
            trail.resize(count, Cells::EMPTY);
        }
        self.awake.resize(count.next_multiple_of(8), 0);
    }

    /// Moves the tiles that are awake to `visited`. It reads eight at a time, since most are asleep.
    fn list_awake(&mut self) {
        self.awake[NO_TILE as usize] = 0;
        self.visited.clear();
        for (group, flags) in self.awake.as_chunks_mut().0.iter_mut().enumerate() {
            let mut flags = u64::from_le_bytes(std::mem::take(flags));
            while flags != 0 {
                let byte = flags.trailing_zeros() / 8;
                let id = 8 * group as Id + byte;
                let strips = (flags >> (8 * byte)) as Strips;
                self.visited.push((id, strips));
                flags &= !(0xFF << (8 * byte));
            }
        }
        self.changes.resize(self.visited.len(), Changes::default());
    }

    fn wake_all(&mut self) {
        for id in 1..self.layout.tiles.len() as Id {
            let mut occupied = Changes::default();
            for cells in self.planes(id) {
                cells.note_cells(&mut occupied);
            }
            self.wake_around(id, occupied);
        }
    }

    /// Wakes the strips that can see these changes.
    #[inline(always)]
    pub fn wake_around(&mut self, id: Id, changes: Changes) {
        if changes.anywhere == 0 {
            return;
        }
        self.awake[id as usize] |= changes.reach();
        let Tile { key, around, ref seam } = self.layout.tiles[id as usize];
        let reach = changes.reach_around();
        // The directions in which a tile must wake but does not exist yet.
        let mut missing = 0;
        for (direction, (neighbour, strips)) in around.into_iter().zip(reach).enumerate() {
            self.awake[neighbour as usize] |= strips;
            missing |= u8::from((strips != 0) & (neighbour == NO_TILE)) << direction;
        }
        // Seams work both ways: the tiles that this one sees are those that see it.
        let patches = seam.as_ref().map_or(0, |seam| seam.patches.len());
        for patch in 0..patches {
            if let Some(seam) = &self.layout.tiles[id as usize].seam {
                self.wake(seam.patches[patch].source, ALL_STRIPS);
            }
        }
        while missing != 0 {
            let direction = missing.trailing_zeros() as usize;
            self.wake(key.towards(direction), reach[direction]);
            missing &= missing - 1;
        }
    }

    fn wake(&mut self, key: Key, strips: Strips) {
        let id = self.layout.find_or_add(key);
        self.make_room();
        self.awake[id as usize] |= strips;
    }

    fn free_empty_tiles(&mut self) {
        let is_idle = |&id: &Id| {
            self.awake[id as usize] == 0 && self.planes(id).iter().all(|cells| *cells == Cells::EMPTY)
        };
        for id in self.layout.ids().filter(is_idle).collect::<Vec<_>>() {
            let key = self.layout.tiles[id as usize].key;
            let had_cells = || leaves_under(key).any(|corner| self.start.tree.leaf_at(corner).is_some());
            if std::mem::take(&mut self.is_changed[id as usize]) && had_cells() {
                self.freed.insert(key);
            }
            self.layout.remove(id);
        }
    }
}

fn bytes_per_tile(kernel: &Kernel) -> usize {
    kernel.planes() * (2 * size_of::<Cells>() + LEAF_BYTES * 3 / 4)
        + size_of::<Tile>()
        + 2 * size_of::<(Key, Id)>()
}
