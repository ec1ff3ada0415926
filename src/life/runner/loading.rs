//! Which engine suits a grid, and the one place where engines are loaded.

use super::options::Engine;
use crate::life::edges::Edges;
use crate::life::engines::{
    HashLifeEngine, Layering, LoadedEngine, PatchEngine, RangedEngine, Resources, SoupEngine, TileEngine,
    TileOptions,
};
use crate::life::grid::Grid;
use crate::life::tree::LEAF_BYTES;

/// A grid with no more leaves than this starts on tiles.
const MOST_LEAVES_OF_A_SMALL_GRID: u64 = 256;
/// A soup leaves about 120 cells in a leaf, and a stream of gliders about 15.
const MOST_CELLS_IN_A_SPARSE_LEAF: u128 = 48;
/// HashLife needs about this many generations to gain from knowing a sparse grid's spaceships.
const FEWEST_GENERATIONS_TO_LEARN: u128 = 256;
/// A board with more leaves than this is ticked by HashLife if that suits it, since tiles would take gigabytes.
const MOST_LEAVES_TO_TILE: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EngineKind {
    Tiles,
    /// It takes only some rules, and then leaves tiles far behind.
    Patches,
    HashLife,
    /// The only one for Larger than Life.
    Ranged,
    SmallField,
}

impl EngineKind {
    /// Whether it remembers its results, and so may get faster as it goes.
    pub fn learns(self) -> bool {
        self == Self::HashLife
    }
}

/// What an engine is wanted for.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    /// A run of about so many generations, on the engine that the user chose.
    Run { choice: Engine, generations: u128 },
    /// One generation.
    Tick,
    /// A short run that is looked at and changed as it goes.
    Watch { keeps_trail: bool },
    /// A small pattern that is counted every few generations, for any length of time.
    Steps,
    /// Many short runs, each from a small soup. The grid must be empty.
    Soups,
}

impl Purpose {
    /// Whether HashLife competes for this grid with an engine that steps.
    pub fn is_contested(self, grid: &Grid) -> bool {
        matches!(self, Self::Run { choice: Engine::Auto, .. })
            && grid.edges == Edges::PLANE
            && grid.rule.ranged().is_none()
    }

    /// The engines that can serve it, the likeliest to be fastest first.
    fn candidates(self, grid: &Grid) -> &'static [EngineKind] {
        use EngineKind::{HashLife, Patches, Ranged, SmallField, Tiles};

        if grid.rule.ranged().is_some() {
            return &[Ranged];
        }
        let is_plane = grid.edges == Edges::PLANE;
        match self {
            Self::Run { choice: Engine::Auto, generations } if is_plane => {
                if favours_hashlife(grid, generations) {
                    &[HashLife, Patches, Tiles]
                } else {
                    &[Patches, Tiles, HashLife]
                }
            }
            Self::Run { choice: Engine::HashLife | Engine::Streams, .. } if is_plane => &[HashLife],
            Self::Tick if favours_hashlife(grid, 1) && (is_plane || grid.weight() > MOST_LEAVES_TO_TILE) => {
                &[HashLife, Tiles]
            }
            Self::Soups if SoupEngine::suits(grid) => &[SmallField],
            _ => &[Tiles],
        }
    }

    fn keeps_trail(self) -> bool {
        matches!(self, Self::Watch { keeps_trail: true })
    }

    fn tile_options(self, grid: &Grid) -> TileOptions {
        let Self::Run { choice, .. } = self else {
            let frees_empty = matches!(self, Self::Steps);
            return TileOptions { skips_periods: false, frees_empty, keeps_trail: self.keeps_trail() };
        };
        // On the plane HashLife skips periods better, so looking for them there would only slow the tiles.
        let skips_periods = grid.edges != Edges::PLANE || choice == Engine::Tiles;
        TileOptions { skips_periods, frees_empty: true, keeps_trail: false }
    }

    fn layering(self) -> Layering {
        match self {
            Self::Run { choice: Engine::Auto, .. } => Layering::WhereStreamsPass,
            Self::Run { choice: Engine::Streams, .. } => Layering::Always,
            _ => Layering::Never,
        }
    }
}

/// Whether a grid is large and repeats itself, or is large and sparse and has far to go. Tiles pay for the area at
/// every step, and HashLife only until it knows the spaceships.
fn favours_hashlife(grid: &Grid, generations: u128) -> bool {
    let leaves = grid.tree.leaves();
    if leaves <= MOST_LEAVES_OF_A_SMALL_GRID {
        return false;
    }
    let is_sparse = grid.population() < u128::from(leaves) * MOST_CELLS_IN_A_SPARSE_LEAF;
    if is_sparse && generations >= FEWEST_GENERATIONS_TO_LEARN {
        return true;
    }
    let distinct_leaves = (grid.tree.bytes() / LEAF_BYTES) as u64;
    leaves / 3 > distinct_leaves
}

/// An engine, with the record of which it is.
pub(super) struct Loaded {
    pub kind: EngineKind,
    pub engine: Box<dyn LoadedEngine>,
}

impl Loaded {
    /// Lets go of the engine, but keeps what it has learnt.
    pub fn retire(self, resources: &mut Resources) {
        if let Some(cache) = self.engine.into_cache() {
            resources.cache = Some(cache);
        }
    }
}

/// Loads each engine that suits `grid` and fits in `most_bytes`, the best first, as it is asked for.
pub(super) fn load_suitable(
    grid: &Grid,
    purpose: Purpose,
    resources: &mut Resources,
    most_bytes: usize,
) -> impl Iterator<Item = Loaded> {
    purpose.candidates(grid).iter().filter_map(move |&kind| load(kind, grid, purpose, resources, most_bytes))
}

/// Loads the engine that competes with the `leader` on the plane, unless it cannot fit in `most_bytes`.
pub(super) fn load_rival(
    leader: EngineKind,
    grid: &Grid,
    purpose: Purpose,
    resources: &mut Resources,
    most_bytes: usize,
) -> Option<Loaded> {
    let mut rivals = purpose.candidates(grid).iter().filter(|kind| kind.learns() != leader.learns());
    rivals.find_map(|&kind| load(kind, grid, purpose, resources, most_bytes))
}

/// Loads `grid` into one engine, unless that cannot run it, or it cannot fit in `most_bytes`.
pub(super) fn load(
    kind: EngineKind,
    grid: &Grid,
    purpose: Purpose,
    resources: &mut Resources,
    most_bytes: usize,
) -> Option<Loaded> {
    let engine: Box<dyn LoadedEngine> = match kind {
        EngineKind::Tiles => {
            Box::new(TileEngine::load(grid, purpose.tile_options(grid), resources, most_bytes)?)
        }
        EngineKind::Patches => Box::new(PatchEngine::load(grid, resources, most_bytes)?),
        EngineKind::HashLife => {
            // For one tick, a board is laid on the plane with the cells beyond its seams around it.
            let on_plane = if grid.edges == Edges::PLANE { grid } else { &grid.unrolled() };
            Box::new(HashLifeEngine::load(on_plane, purpose.layering(), resources, most_bytes)?)
        }
        EngineKind::Ranged => {
            Box::new(RangedEngine::load(grid, resources.cpu, most_bytes, purpose.keeps_trail())?)
        }
        EngineKind::SmallField => {
            let fallback = load(EngineKind::Tiles, grid, purpose, resources, most_bytes)?;
            Box::new(SoupEngine::new(grid, resources.cpu, fallback.engine))
        }
    };
    Some(Loaded { kind, engine })
}
