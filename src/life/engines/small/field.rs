//! The field's cells, and which of them are changing.

use fearless_simd::Simd;

use super::awake::Awake;
use super::blocks::{self, Blocks};
use super::layout::{
    BANDS, BandSets, COLUMNS, CORNER, LEFT_COLUMNS, RIGHT_COLUMNS, STRIP_WIDTH, STRIPS, Strip,
};
use super::step::{STEP, WindowPlace, step};
use crate::life::engines::interface::Summary;
use crate::life::geometry::{Point, Rect};
use crate::life::kernel::{Circuit, CircuitLoop, Cpu, Kernel, set_bits, with_simd};

/// The strips and bands that a window can compute, since it needs its neighbours.
const INNER_STRIPS: u32 = u32::MAX >> 2 << 1;
const INNER_BANDS: u128 = u128::MAX >> 8 << 1;

#[derive(Clone)]
pub(super) struct Field {
    cpu: Cpu,
    /// The generations since it was cleared.
    age: u128,
    now: Box<[Strip; STRIPS]>,
    next: Box<[Strip; STRIPS]>,
    awake: Awake,
    /// The bands that may have changed since the last summary, and the strips that have any.
    changed: BandSets,
    changed_strips: u32,
    /// The bands that may have changed before it.
    used: BandSets,
    blocks: Blocks,
    /// Those of this step.
    windows: Vec<WindowPlace>,
    windows_so_far: u64,
}

impl Field {
    /// The memory of its two arrays.
    pub const BYTES: usize = 2 * size_of::<[Strip; STRIPS]>();

    pub fn new(cpu: Cpu) -> Self {
        let empty = || vec![[[0; BANDS + 8]; 4]; STRIPS].try_into().expect("the length is right");
        Self {
            cpu,
            age: 0,
            now: empty(),
            next: empty(),
            awake: Awake::default(),
            changed: [0; STRIPS],
            changed_strips: 0,
            used: [0; STRIPS],
            blocks: Blocks::default(),
            windows: Vec::new(),
            windows_so_far: 0,
        }
    }

    /// Goes back to an empty field of age 0.
    pub fn clear(&mut self) {
        for strip in 0..STRIPS {
            let used = self.used[strip] | self.changed[strip];
            if used != 0 {
                for words in self.now[strip].iter_mut().chain(&mut self.next[strip]) {
                    words[used.trailing_zeros() as usize..=used.ilog2() as usize].fill(0);
                }
            }
        }
        self.age = 0;
        self.awake = Awake::default();
        self.changed = [0; STRIPS];
        self.changed_strips = 0;
        self.used = [0; STRIPS];
        self.blocks = Blocks::default();
        self.windows_so_far = 0;
    }

    pub fn age(&self) -> u128 {
        self.age
    }

    /// The work so far, in units of one step of one tile. A step counts even if all is asleep, so that time passes.
    pub fn work(&self) -> u64 {
        self.windows_so_far / 4 + (self.age / STEP) as u64
    }

    /// Flips up to 16 cells of a row, unless they are too near the edge. The cell `at` is the lowest bit. Returns
    /// whether it did.
    #[must_use]
    pub fn toggle_row(&mut self, at: Point, cells: u16) -> bool {
        let Point { x, y } = at.offset(-CORNER.x, -CORNER.y);
        let strip = x.div_euclid(STRIP_WIDTH.into());
        let band = y.div_euclid(4);
        if !(2..STRIPS as i64 - 3).contains(&strip) || !(2..BANDS as i64 - 8).contains(&band) {
            return false;
        }
        let strip = strip as usize;
        let band = band as usize;
        let cells = u64::from(cells) << (4 + x % i64::from(STRIP_WIDTH));
        let in_this_strip = cells as u32 & COLUMNS;
        let in_next_strip = (cells >> STRIP_WIDTH) as u32 & COLUMNS;
        for (strip, cells) in [(strip, in_this_strip), (strip + 1, in_next_strip)] {
            self.now[strip][y as usize % 4][band] ^= cells;
            let sides = [cells & LEFT_COLUMNS, cells, cells & RIGHT_COLUMNS];
            self.awake.wake(strip, band - 1, sides.map(|cells| if cells == 0 { 0 } else { 0b111 }));
            self.changed[strip] |= 1 << band;
            self.changed_strips |= 1 << strip;
        }
        true
    }

    /// Takes so many steps from an even generation, and returns whether it could. It stops before a step that could reach the edge. The cells
    /// are then still right, but it must be cleared before it steps again.
    #[must_use]
    pub fn take_steps(&mut self, kernel: &Kernel, steps: u128) -> bool {
        let last_age = self.age + steps * STEP;
        kernel.run(&mut Steps { field: self, last_age });
        self.age == last_age
    }

    /// Covers the bands that are awake with windows, each of which computes six. Returns false if any is at the edge.
    #[inline(always)]
    fn list_windows(&mut self) -> bool {
        let all_strips = std::mem::take(&mut self.awake.strips);
        let mut all_bands = 0;
        let mut strips = all_strips & INNER_STRIPS;
        self.changed_strips |= strips;
        self.windows.clear();
        while strips != 0 {
            let strip = strips.trailing_zeros() as usize % STRIPS;
            let mut bands = std::mem::take(&mut self.awake.bands[strip]);
            self.changed[strip] |= bands;
            all_bands |= bands;
            bands &= INNER_BANDS;
            while bands != 0 {
                let band = bands.trailing_zeros();
                self.windows.push((strip as u8, band as u8 - 1));
                bands &= !(0b11_1111 << band);
            }
            strips &= strips - 1;
        }
        self.windows_so_far += self.windows.len() as u64;
        (all_strips & !INNER_STRIPS == 0) & (all_bands & !INNER_BANDS == 0)
    }

    pub fn summary(&mut self) -> Summary {
        let strips = std::mem::take(&mut self.changed_strips);
        with_simd!(self.cpu, _ => for strip in set_bits(strips.into()) {
            let bands = std::mem::take(&mut self.changed[strip]);
            self.used[strip] |= bands;
            self.blocks.recount(&self.now, strip, bands);
        });
        Summary {
            population: self.blocks.population(),
            hash: self.blocks.hash(),
            bounds: self.blocks.bounds(),
        }
    }

    /// Whether it had as many cells four generations ago, as it has if it is only spaceships and short periods.
    pub fn is_calm(&self) -> bool {
        let mut change = 0;
        for strip in set_bits(self.awake.strips.into()) {
            change += blocks::population_near(&self.now[strip], self.awake.bands[strip]);
            change -= blocks::population_near(&self.next[strip], self.awake.bands[strip]);
        }
        change == 0 && self.age > 0
    }

    pub fn is_clear(&self, area: Rect) -> bool {
        self.blocks.is_clear(area, &self.changed)
    }

    /// The live cells, in reading order.
    pub fn cells(&self) -> Vec<(Point, u8)> {
        self.blocks.cells(&self.now, &self.changed)
    }

    /// The cells of each group of touching blocks that is changing and has at most so many. There are none if anything
    /// has changed since the last summary.
    pub fn small_groups(&self, most_cells: u32) -> Vec<Vec<(Point, u8)>> {
        if self.changed_strips != 0 {
            return Vec::new();
        }
        self.blocks.small_groups(&self.now, &self.awake.bands, most_cells)
    }
}

/// The steps that take a field to an age, unless it reaches the edge first.
struct Steps<'a> {
    field: &'a mut Field,
    last_age: u128,
}

impl CircuitLoop for Steps<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, circuits: &[impl Circuit; 2]) {
        let field = &mut *self.field;
        while field.age < self.last_age && field.list_windows() {
            step(simd, circuits, &field.windows, &field.now, &mut field.next, &mut field.awake);
            std::mem::swap(&mut field.now, &mut field.next);
            field.age += STEP;
        }
    }
}
