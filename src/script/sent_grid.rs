//! A grid on its way between a window and a script's process, for serde's `with`.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::life::{Edges, Grid, Rule};

#[derive(Serialize, Deserialize)]
struct SentGrid {
    rule: String,
    /// The text of the rule's file, if it has one.
    definition: Option<String>,
    /// `None` is the plane.
    edges: Option<String>,
    generation: u128,
    cells: String,
}

impl SentGrid {
    fn of(grid: &Grid) -> Self {
        Self {
            rule: grid.rule().to_string(),
            definition: grid.rule().definition().map(String::from),
            edges: (grid.edges() != Edges::PLANE).then(|| grid.edges().to_string()),
            generation: grid.generation(),
            cells: BASE64.encode(grid.packed_cells()),
        }
    }

    fn into_grid(self) -> Result<Grid, Box<dyn std::error::Error>> {
        let rule = self.definition.map_or_else(|| self.rule.parse(), |text| Rule::from_definition(&text))?;
        let edges = self.edges.map_or(Ok(Edges::PLANE), |edges| edges.parse())?;
        let empty = Grid::new(rule, edges).with_generation(self.generation);
        Ok(empty.with_packed_cells(&BASE64.decode(self.cells)?).ok_or("its cells are malformed")?)
    }
}

pub fn serialize<S: Serializer>(grid: &Grid, serializer: S) -> Result<S::Ok, S::Error> {
    SentGrid::of(grid).serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Grid, D::Error> {
    SentGrid::deserialize(deserializer)?.into_grid().map_err(D::Error::custom)
}

pub mod optional {
    use super::{Deserialize, Deserializer, Grid, SentGrid, Serialize, Serializer};

    #[expect(clippy::ref_option, reason = "serde passes the field so")]
    pub fn serialize<S: Serializer>(grid: &Option<Grid>, serializer: S) -> Result<S::Ok, S::Error> {
        grid.as_ref().map(SentGrid::of).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Grid>, D::Error> {
        let sent = Option::<SentGrid>::deserialize(deserializer)?;
        sent.map(SentGrid::into_grid).transpose().map_err(serde::de::Error::custom)
    }
}
