//! Runs random soups by the thousand, and counts what they leave. The soups are Catagolue's.
//!
//! ```
//! use petri::Rule;
//! use petri::search::{Search, SoupSymmetry, Soups};
//!
//! let soups = Soups::new("petri", SoupSymmetry::default(), Rule::LIFE)?;
//! let mut findings = Search::new(soups.clone(), 1).run(0..20, |_| true);
//!
//! // A search of other soups of the same series, perhaps on another machine, adds up with it.
//! findings.merge(Search::new(soups.clone(), 2).run(20..40, |_| true))?;
//! assert_eq!(findings.soups, 40);
//!
//! // A soup that left a glider is there to be run.
//! let soup = soups.grid(findings.samples["xq4_153"][0]);
//! let census = petri::analysis::census(&soup, 100_000)?;
//! assert!(census.objects.iter().any(|tally| tally.name.as_deref() == Some("Glider")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// A soup is made in `soups` and followed to its end in `soup_run`. `searcher` counts one thread's soups, `threads`
// shares the soups out, and `findings` is the sum.
mod appearance;
mod collection;
mod findings;
mod replicators;
mod searcher;
mod soup_run;
mod soups;
mod symmetry;
mod threads;

#[doc(hidden)]
pub use self::appearance::{Appearance, appearance};
#[doc(hidden)]
pub use self::collection::{Collection, Entry, Shelf, Source};
pub use self::findings::{Findings, MergeError};
#[doc(hidden)]
pub use self::soups::SoupId;
pub use self::soups::Soups;
pub use self::symmetry::{SearchError, SoupSymmetry};
pub use self::threads::Search;
