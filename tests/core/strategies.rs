//! Random rules, boards and grids for the property tests.

use petri::analysis::explain;
use petri::format::{self, Format};
use petri::{EdgePair, Edges, Engine, Grid, Point, Rect, Rule, Runner, Topology, Transform, tick};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::oracle::{self, Cells, PlainRule};

pub const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Tiles, Engine::HashLife, Engine::Streams];

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

/// Life, Life-like, B0, hexagonal, von Neumann, arbitrary tables, and Generations over any of them.
pub fn rules() -> impl Strategy<Value = PlainRule> {
    let neighbours = prop::sample::select(vec![0b111_101_111, 0b111_101_111, 0b110_101_011, 0b010_101_010]);
    let counted =
        (0..512_u16, 0..512_u16, neighbours).prop_map(|(b, s, mask)| PlainRule::from_counts(b, s, mask, 2));
    let tabled = prop::collection::vec(any::<bool>(), 512).prop_map(|table| PlainRule { table, states: 2 });
    let states = prop::sample::select(vec![2, 2, 2, 2, 2, 3, 4, 5, 9, 256]);
    (prop_oneof![Just(PlainRule::life()), counted, tabled], states).prop_map(|(mut rule, states)| {
        rule.table[0] &= states == 2;
        PlainRule { states, ..rule }
    })
}

pub fn boards() -> impl Strategy<Value = Edges> {
    let side = || prop_oneof![1..12_u32, 44..58_u32, Just(96), Just(1_000_000)];
    let pair = || prop::sample::select(vec![EdgePair::TopAndBottom, EdgePair::LeftAndRight]);
    let topology = prop_oneof![
        Just(Topology::Box),
        Just(Topology::Torus),
        (pair(), -9..9).prop_map(|(edges, shift)| Topology::ShiftedTorus { edges, shift }),
        (pair(), any::<bool>()).prop_map(|(twisted, shifted)| Topology::KleinBottle { twisted, shifted }),
        Just(Topology::CrossSurface),
        Just(Topology::Sphere),
    ];
    (topology, side(), side(), 0..6).prop_map(|(topology, width, height, endless)| {
        match (topology, endless) {
            (Topology::Sphere, _) => Edges::new(topology, width, width).unwrap(),
            (Topology::Box | Topology::Torus, 0) => Edges::new(topology, 0, height).unwrap(),
            (Topology::Box | Topology::Torus, 1) => Edges::new(topology, width, 0).unwrap(),
            _ => Edges::new(topology, width, height).unwrap(),
        }
    })
}

pub fn worlds() -> impl Strategy<Value = Edges> {
    prop_oneof![1 => Just(Edges::PLANE), 3 => boards()]
}

/// A soup about the origin, so on a board it lies across the seams, at an even or an odd generation.
pub fn soup(rule: &PlainRule, edges: Edges, seed: u64) -> Grid {
    soup_under(rule.spelling().parse().unwrap(), edges, seed)
}

pub fn soup_under(rule: Rule, edges: Edges, seed: u64) -> Grid {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut grid = Grid::new(rule, edges).with_generation(random.u128(..2));
    let area = Rect::at((random.i64(-14..0), random.i64(-14..0)), random.u64(8..26), random.u64(8..26));
    let state = |random: &mut fastrand::Rng| {
        if random.u8(..4) == 0 { random.u16(..rule.states()) as u8 } else { random.u8(..2) }
    };
    let cells: Vec<(Point, u8)> =
        area.points().filter_map(|cell| Some((edges.resolve(cell)?, state(&mut random)))).collect();
    grid.set_cells(cells);
    grid
}

pub fn grids() -> impl Strategy<Value = Grid> {
    (rules(), worlds(), any::<u64>()).prop_map(|(rule, edges, seed)| soup(&rule, edges, seed))
}

/// Checks that every engine and instruction set reaches the `expected` cells, that Explain agrees with `tick`, and
/// that the grid comes back whole from RLE and macrocell.
pub fn check_everywhere(grid: &Grid, generations: u128, expected: &Cells) {
    let runners = ENGINES.into_iter().map(|engine| Runner::new().with_engine(engine));
    let threaded = Runner::new().with_forced_threads(3.try_into().unwrap());
    for mut runner in runners.chain(Runner::for_each_simd_level()).chain([threaded]) {
        assert_eq!(&oracle::cells(&runner.advance(grid, generations).unwrap()), expected, "{grid:?}");
    }
    assert_eq!(&oracle::cells(&(0..generations).fold(grid.clone(), |grid, _| tick(&grid))), expected);
    let next = tick(grid);
    for cell in Rect::at((-4, -4), 9, 9).points().filter_map(|cell| grid.edges().resolve(cell)) {
        assert_eq!(explain(grid, cell).unwrap().next_state, next.state(cell), "{cell:?} of {grid:?}");
    }
    for format in [Format::Rle, Format::Macrocell] {
        let mut bytes = Vec::new();
        format::write(&grid.clone().into(), format, &mut bytes).unwrap();
        let read = format::read(&bytes).unwrap();
        assert_eq!(read, grid.clone().into(), "{format:?}");
    }
}

pub fn rle(text: &str) -> Grid {
    petri::format::read(text.as_bytes()).unwrap().grid
}

/// The cells in one of their eight orientations, with their corner at the origin.
pub fn turned(grid: &Grid, way: u8) -> Grid {
    let turn = |grid: Grid, transform| grid.transformed(grid.bounds().unwrap(), transform);
    let grid = (0..way % 4).fold(grid.clone(), |grid, _| turn(grid, Transform::RotateRight));
    let grid = if way >= 4 { turn(grid, Transform::FlipHorizontal) } else { grid };
    let corner = grid.bounds().unwrap().min();
    grid.translated(-corner.x, -corner.y)
}

/// The library's pattern of this name, without any signal, after so many generations and then turned.
pub fn stamp(name: &str, generations: u128, way: u8) -> Grid {
    let entry = petri::library::entries().iter().find(|entry| entry.name == name).unwrap();
    turned(&petri::advance(&entry.stamp().grid, generations).unwrap().with_generation(0), way)
}

/// `board` with the cells of `top` added.
pub fn joined(board: &Grid, top: &Grid) -> Grid {
    let mut joined = board.clone();
    joined.set_cells(top.cells_in(Rect::EVERYTHING));
    joined
}
