//! What the first game says, turn by turn.

use super::table::Choice;
use crate::duel::{Position, Side};

pub(super) fn advice(position: Position, choice: &Choice) -> &'static str {
    if position.ending().is_some() {
        return "That is the whole game. Choose an opponent below.";
    }
    if position.mover() == Side::Orange {
        return "Orange moves in the same way. Watch for its marks.";
    }
    match (position.turn(), choice) {
        (_, Choice::Place(_, cost)) if cost.len() < 2 => {
            "A new cell costs two of yours. Those with a hole die anyway, but may be parents first: watch the count."
        }
        (0, Choice::None) => {
            "You are green. After each move the board goes on by one generation of Life. Point at an orange cell to see \
             what killing it would change. Click an orange cell to choose it."
        }
        (0, _) => {
            "A minus is a cell that your move removes from the next generation, and a plus one that it adds. Look for \
             orange minuses and green pluses, and then confirm."
        }
        (2, Choice::None) => {
            "The other move places a cell of your own. Click an empty square beside some green cells."
        }
        (4, _) => {
            "A newborn takes the colour of most of its three parents. Killing one of your own can help too, if it prevents crowding."
        }
        _ => "Leave orange with no cells, or have more when the turns run out. Suggest shows a good move.",
    }
}
