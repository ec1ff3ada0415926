//! The field's cells, and the step that advances them.

use fearless_simd::{Simd, prelude::*, u32x8};

use super::blocks::{self, Blocks};
use super::layout::{BANDS, BandSets, COLUMNS, CORNER, STRIP_WIDTH, STRIPS, Strip};
use crate::life::engines::interface::Summary;
use crate::life::geometry::{Point, Rect};
use crate::life::kernel::{Circuit, CircuitLoop, Cpu, Kernel, SmallWindow, set_bits, with_simd};

/// The generations in a step.
pub(super) const STEP: u128 = 4;
/// The strips and bands that a window can compute, since it needs its neighbours.
const INNER_STRIPS: u32 = u32::MAX >> 2 << 1;
const INNER_BANDS: u128 = u128::MAX >> 8 << 1;
/// The cells of a word that the strip to its left, or to its right, can see in a step.
const LEFT_COLUMNS: u32 = 0xf0;
const RIGHT_COLUMNS: u32 = 0x0f00_0000;

/// A window's strip and its first band.
type WindowPlace = (u8, u8);

#[derive(Clone)]
pub(super) struct Field {
    cpu: Cpu,
    /// The generations since it was cleared.
    age: u128,
    now: Box<[Strip; STRIPS]>,
    next: Box<[Strip; STRIPS]>,
    /// The bands that the next step must compute, and the strips that have any.
    awake: BandSets,
    awake_strips: u32,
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
            awake: [0; STRIPS],
            awake_strips: 0,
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
        self.awake = [0; STRIPS];
        self.awake_strips = 0;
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
            self.wake(strip, band - 1, sides.map(|cells| if cells == 0 { 0 } else { 0b111 }));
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

    /// Wakes bands from `band` on, in a strip and in those to its left and right.
    #[inline(always)]
    fn wake(&mut self, strip: usize, band: usize, bands: [u8; 3]) {
        for (side, bands) in bands.into_iter().enumerate() {
            self.awake[strip + side - 1] |= u128::from(bands) << band;
            self.awake_strips |= u32::from(bands != 0) << (strip + side - 1);
        }
    }

    /// Covers the bands that are awake with windows, each of which computes six. Returns false if any is at the edge.
    #[inline(always)]
    fn list_windows(&mut self) -> bool {
        let all_strips = std::mem::take(&mut self.awake_strips);
        let mut all_bands = 0;
        let mut strips = all_strips & INNER_STRIPS;
        self.changed_strips |= strips;
        self.windows.clear();
        while strips != 0 {
            let strip = strips.trailing_zeros() as usize % STRIPS;
            let mut bands = std::mem::take(&mut self.awake[strip]);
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

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, circuits: &[impl Circuit; 2]) {
        for index in 0..self.windows.len() {
            let place = self.windows[index];
            let mut window = self.gather(simd, place);
            for generation in 0..STEP as usize {
                window = circuits[generation % 2].next_of_small(simd, window);
            }
            self.scatter(simd, place, window);
        }
        std::mem::swap(&mut self.now, &mut self.next);
    }

    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, place: WindowPlace) -> SmallWindow<S> {
        let (strip, band) = strip_and_band(place);
        let mut window = [u32x8::splat(simd, 0); 4];
        for (row, cells) in window.iter_mut().enumerate() {
            let left = u32x8::from_slice(simd, &self.now[strip - 1][row][band..band + 8]);
            let own = u32x8::from_slice(simd, &self.now[strip][row][band..band + 8]);
            let right = u32x8::from_slice(simd, &self.now[strip + 1][row][band..band + 8]);
            *cells = left >> STRIP_WIDTH | own | right << STRIP_WIDTH;
        }
        window
    }

    /// Keeps what is not spoilt of a window after a step, and wakes what can see it change.
    #[inline(always)]
    fn scatter<S: Simd>(&mut self, simd: S, place: WindowPlace, window: SmallWindow<S>) {
        let (strip, band) = strip_and_band(place);
        let mut changes = u32x8::splat(simd, 0);
        for (row, cells) in window.into_iter().enumerate() {
            let after = cells & COLUMNS;
            changes |= after ^ u32x8::from_slice(simd, &self.now[strip][row][band..band + 8]);
            self.next[strip][row][band + 1..band + 7].copy_from_slice(&after.as_slice()[1..7]);
        }
        self.wake(strip, band, [reach(changes & LEFT_COLUMNS), reach(changes), reach(changes & RIGHT_COLUMNS)]);
    }

    pub fn summary(&mut self) -> Summary {
        let strips = std::mem::take(&mut self.changed_strips);
        with_simd!(self.cpu, _ => for strip in set_bits(strips.into()) {
            let bands = std::mem::take(&mut self.changed[strip]);
            self.used[strip] |= bands;
            self.blocks.recount(&self.now, strip, bands);
        });
        Summary { population: self.blocks.population(), hash: self.blocks.hash(), bounds: self.blocks.bounds() }
    }

    /// Whether it had as many cells four generations ago, as it has if it is only spaceships and short periods.
    pub fn is_calm(&self) -> bool {
        let mut change = 0;
        for strip in set_bits(self.awake_strips.into()) {
            change += blocks::population_near(&self.now[strip], self.awake[strip]);
            change -= blocks::population_near(&self.next[strip], self.awake[strip]);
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
        self.blocks.small_groups(&self.now, &self.awake, most_cells)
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
        while self.field.age < self.last_age && self.field.list_windows() {
            self.field.step(simd, circuits);
            self.field.age += STEP;
        }
    }
}

/// The limits change no value, but let the compiler leave out the bounds checks.
#[inline(always)]
fn strip_and_band((strip, band): WindowPlace) -> (usize, usize) {
    (usize::from(strip).clamp(1, STRIPS - 2), usize::from(band) % BANDS)
}

/// The bands of a window that have these changes, or lie beside one that has. The first and last band are not its own.
#[inline(always)]
fn reach<S: Simd>(changes: u32x8<S>) -> u8 {
    let bands = !changes.simd_eq(0).to_bitmask() as u8 & 0b0111_1110;
    bands | bands << 1 | bands >> 1
}
