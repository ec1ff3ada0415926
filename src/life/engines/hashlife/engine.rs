//! HashLife as an engine: how long its strides are, and whether it takes them in layers.

use std::time::{Duration, Instant};

use rayon::ThreadPool;

use super::leaf_form::LeafForm;
use super::universe::{HashLife, StrideError, StrideOptions};
use crate::life::engines::interface::{LoadedEngine, Stop, WorkLimits};
use crate::life::engines::resources::{Cache, Resources};
use crate::life::grid::Grid;
use crate::life::kernel::Kernel;
use crate::life::limit::Limit;

/// The first stride is 2^4 generations, the most that any base case does at once.
const FIRST_EXPONENT: u32 = 4;
/// Each short stride passes over the whole pattern. Where nobody is watching, those below this are left out.
const FIRST_UNWATCHED_EXPONENT: u32 = 12;
/// A stride twice as long pays if it is this much faster.
const WORTHWHILE_GAIN: f64 = 1.2;
/// Any stride may be followed by a longer one if it took at most one part in this many of the work so far.
const PARTS_OF_THE_WORK: u32 = 3;
/// A smaller store than this has too little work for a second thread.
const SMALLEST_SHARED_STORE: usize = 2 << 20;
/// StreamLife takes about twice HashLife's time on most things, and a small fraction of it where streams pass close
/// by each other. So it is used if at least this share of the changing cells are in such streams.
const LEAST_PASSING_SHARE: f32 = 0.4;
/// That share is looked at after so much work, or at once in a store of this size, and again whenever the work has
/// doubled.
const SMALLEST_SAMPLED_STORE: usize = 256 << 10;
const FIRST_LOOK: Duration = Duration::from_millis(10);

/// When to use StreamLife's two layers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::life) enum Layering {
    Never,
    Always,
    WhereStreamsPass,
}

#[derive(Clone)]
pub(in crate::life) struct HashLifeEngine {
    hashlife: HashLife,
    /// The next stride is at most 2 to this power.
    most_exponent: u32,
    /// The generations a second of the stride before the longest.
    shorter_rate: f64,
    in_layers: bool,
    worked: Duration,
    /// After how much work to decide again about layers; never if that is not open.
    next_look: Duration,
}

impl HashLifeEngine {
    /// Loads a grid on the plane, unless it cannot fit in `most_bytes`. It takes over the cache in `resources`.
    pub fn load(
        grid: &Grid,
        layering: Layering,
        resources: &mut Resources,
        most_bytes: usize,
    ) -> Option<Self> {
        let kernel = Kernel::new(&grid.rule, resources.cpu);
        let earlier = resources.cache.take().and_then(|cache| cache.contents.downcast::<HashLife>().ok());
        let suits_layers = kernel.planes() == 1 && !grid.rule.alternates();
        let layering = if suits_layers { layering } else { Layering::Never };
        // Streams that were passing in the last run are probably still there.
        let had_layers = earlier.as_ref().is_some_and(|earlier| earlier.form() == LeafForm::FOR_LAYERS);
        let form = match layering {
            Layering::Always => LeafForm::FOR_LAYERS,
            Layering::WhereStreamsPass if had_layers => LeafForm::FOR_LAYERS,
            _ => LeafForm::for_kernel(&kernel),
        };
        let hashlife = HashLife::load(grid, kernel, form, earlier.map(|earlier| *earlier), most_bytes)?;
        let next_look = match layering {
            Layering::WhereStreamsPass if hashlife.bytes() >= SMALLEST_SAMPLED_STORE => Duration::ZERO,
            Layering::WhereStreamsPass => FIRST_LOOK,
            Layering::Never | Layering::Always => Duration::MAX,
        };
        Some(Self {
            hashlife,
            most_exponent: FIRST_EXPONENT,
            shorter_rate: 0.0,
            in_layers: layering == Layering::Always,
            worked: Duration::ZERO,
            next_look,
        })
    }

    /// Moves the cells to leaves of the form that StreamLife takes, and returns whether there was room for that.
    fn make_ready_for_layers(&mut self, most_bytes: usize) -> bool {
        if self.hashlife.form() == LeafForm::FOR_LAYERS {
            return true;
        }
        let Ok(grid) = self.hashlife.grid(most_bytes) else { return false };
        let room = most_bytes.saturating_sub(self.bytes() + grid.bytes());
        let kernel = self.hashlife.kernel().clone();
        let Some(moved) = HashLife::load(&grid, kernel, LeafForm::FOR_LAYERS, None, room) else {
            return false;
        };
        self.hashlife = moved;
        true
    }

    /// Lets the next stride be twice the one that took `time`, unless that would keep the caller waiting for no gain.
    fn lengthen(&mut self, exponent: u32, time: Duration, longest_stride: Duration) {
        let rate = f64::from(exponent).exp2() / time.as_secs_f64();
        let was_quick = time < longest_stride.max(self.worked / PARTS_OF_THE_WORK);
        let has_paid = rate > WORTHWHILE_GAIN * self.shorter_rate;
        if exponent == self.most_exponent && (was_quick || has_paid) {
            self.most_exponent = exponent + 1;
            self.shorter_rate = rate;
        }
    }
}

impl LoadedEngine for HashLifeEngine {
    fn generation(&self) -> u128 {
        self.hashlife.generation()
    }

    fn bytes(&self) -> usize {
        self.hashlife.bytes()
    }

    /// Makes or attempts one stride.
    fn run_slice(&mut self, limits: WorkLimits, resources: &mut Resources) -> Result<bool, Stop> {
        if self.worked >= self.next_look {
            self.in_layers = self.hashlife.share_of_passing_cells() >= LEAST_PASSING_SHARE
                && self.make_ready_for_layers(limits.most_bytes);
            self.next_look = FIRST_LOOK.max(2 * self.worked);
        }
        // The lowest bit first: what remains is then rounder, and its strides line up with those already known.
        let exponent = (limits.target - self.generation()).trailing_zeros().min(self.most_exponent);
        let began = Instant::now();
        let handle = resources.handle.clone();
        let go_on = |share| {
            handle.report_share(share);
            !handle.is_cancelled() && limits.cut_off.is_none_or(|time| Instant::now() < time)
        };
        handle.begin_stride(1 << exponent);
        let pool = resources.pool_if(self.bytes() >= SMALLEST_SHARED_STORE);
        let options =
            StrideOptions { most_bytes: limits.most_bytes, in_layers: self.in_layers, pool, go_on: &go_on };
        let outcome = self.hashlife.stride(exponent, options);
        self.worked += began.elapsed();
        match outcome {
            Ok(()) => {
                let is_fair = exponent + 1 >= self.most_exponent;
                self.lengthen(exponent, began.elapsed(), limits.longest_stride);
                return Ok(is_fair);
            }
            Err(StrideError::Interrupted) => {}
            // A shorter stride needs less memory at once, and so does one without layers.
            Err(StrideError::OutOfMemory) if exponent > FIRST_EXPONENT => {
                self.most_exponent = (exponent / 2).max(FIRST_EXPONENT);
            }
            Err(StrideError::OutOfMemory) if self.in_layers => {
                self.in_layers = false;
                self.next_look = Duration::MAX;
            }
            Err(StrideError::OutOfMemory) => return Err(Stop::OutOfMemory),
            Err(StrideError::OutOfBounds) => return Err(Limit::Coordinates.into()),
        }
        Ok(false)
    }

    fn grid(&mut self, _: Option<&ThreadPool>, most_bytes: usize) -> Result<Grid, Stop> {
        self.hashlife.grid(most_bytes).map_err(|_| Stop::OutOfMemory)
    }

    fn reload(&mut self, grid: &Grid) {
        let kernel = self.hashlife.kernel().clone();
        self.hashlife =
            HashLife::load(grid, kernel, self.hashlife.form(), None, usize::MAX).expect("out of memory");
    }

    fn duplicate(&self) -> Box<dyn LoadedEngine> {
        Box::new(self.clone())
    }

    fn hurry(&mut self) {
        self.most_exponent = FIRST_UNWATCHED_EXPONENT;
    }

    fn into_cache(self: Box<Self>) -> Option<Cache> {
        Some(Cache { bytes: self.bytes(), contents: Box::new(self.hashlife) })
    }

    fn into_next_grid(self: Box<Self>) -> Option<Grid> {
        self.hashlife.into_next_grid()
    }
}
