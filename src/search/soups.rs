//! Catagolue's soups: 16 by 16 cells from the SHA-256 of a seed and a number, with a symmetry.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::symmetry::{SearchError, SoupSymmetry, Square, grid_of, transposed};
use crate::analysis::why_no_apgcodes;
use crate::life::{Grid, Point, Rule};

/// One soup, under any rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SoupId {
    /// The text that names its series.
    pub seed: String,
    /// Its symmetry.
    pub symmetry: SoupSymmetry,
    /// Its place in the series, from 0.
    pub number: u64,
}

/// The endless series of soups that a seed gives.
#[derive(Clone, Debug, PartialEq)]
pub struct Soups {
    pub(crate) seed: String,
    pub(crate) symmetry: SoupSymmetry,
    pub(crate) rule: Rule,
}

impl Soups {
    /// The soups of this seed.
    ///
    /// # Errors
    /// If objects have no agreed apgcodes under the rule. Life-like, isotropic, Generations and nearly all Larger than
    /// Life rules have them.
    pub fn new(seed: &str, symmetry: SoupSymmetry, rule: Rule) -> Result<Self, SearchError> {
        match why_no_apgcodes(&rule) {
            Some(reason) => Err(SearchError::Rule(reason)),
            None => Ok(Self { seed: seed.into(), symmetry, rule }),
        }
    }

    /// A seed that no one else is likely to have searched.
    pub fn random_seed() -> String {
        // It is read off a screen, so it has no letters that look like others.
        let letters =
            std::iter::repeat_with(fastrand::alphanumeric).filter(|letter| !"Il1O0".contains(*letter));
        "p_".chars().chain(letters.take(12)).collect()
    }

    /// One soup's name.
    #[doc(hidden)]
    pub fn id(&self, number: u64) -> SoupId {
        SoupId { seed: self.seed.clone(), symmetry: self.symmetry, number }
    }

    /// The soup of this number, from 0.
    pub fn grid(&self, number: u64) -> Grid {
        grid_of(self.rows(number), self.rule)
    }

    /// Rows of 16 cells, each with the place of its first, which is the lowest bit. No cell is in two.
    pub(super) fn rows(&self, number: u64) -> Vec<(Point, u16)> {
        let digest = Sha256::new().chain_update(&self.seed).chain_update(number.to_string()).finalize();
        let rows: Square =
            std::array::from_fn(|y| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).reverse_bits());
        // Catagolue transposes this symmetry, except for the seeds of one old searcher.
        let is_transposed = self.symmetry.code() == "C2_2" && !self.seed.starts_with("l_");
        let rows = if is_transposed { transposed(rows) } else { rows };
        self.symmetry.images_of(rows)
    }
}
