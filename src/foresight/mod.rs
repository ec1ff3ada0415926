//! Sees what a board will do, and searches for where to put a pattern so that it does something wanted.
//!
//! A [`Forecaster`] says how a grid ends, and gives any generation on the way.
//!
//! ```
//! use petri::RunHandle;
//! use petri::foresight::{Forecaster, HORIZON};
//!
//! let pi = petri::library::find("pi-heptomino").ok_or("no such pattern")?.grid;
//! let forecast = Forecaster::default().forecast(&pi, HORIZON, &RunHandle::default()).ok_or("cancelled")?;
//! assert_eq!(forecast.to_string(), "Settles at 173: 6 blocks, 5 blinkers, 2 ponds");
//! assert_eq!(forecast.end.population(), 55);
//! # Ok::<(), &str>(())
//! ```
//!
//! A [`FitSearch`] tries a pattern in every place, orientation and phase within an area.
//!
//! ```
//! use std::num::NonZeroUsize;
//! use std::sync::mpsc;
//!
//! use petri::foresight::{FitSearch, Wanted};
//! use petri::{Grid, Rect, RunHandle};
//!
//! let block = Grid::from_cells([(0, 0), (1, 0), (0, 1), (1, 1)]);
//! let glider = Grid::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
//! let search = FitSearch::new(&block, &glider, Rect::at((-6, -6), 5, 5), Wanted::Vanishes)?;
//! let (sender, fits) = mpsc::channel();
//! search.run(NonZeroUsize::MIN, &RunHandle::default(), |fit| sender.send(fit).unwrap_or_default());
//! assert_eq!(fits.try_recv()?.outcome, "Leaves nothing");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod fit;
mod forecast;
mod forecaster;
mod overlay;
mod placements;
mod scene;
mod trial;
mod wanted;

pub use self::fit::{Fit, FitSearch};
pub use self::forecast::{Forecast, ShipPath};
pub use self::forecaster::{Forecaster, HORIZON};
#[doc(hidden)]
pub use self::overlay::{Overlay, ShipLine};
pub use self::wanted::{FitError, Heading, Wanted};
