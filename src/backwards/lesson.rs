//! The guided puzzle that teaches the game.

use super::solver::Picture;
use super::{Cell, Cells, Hint, Marks, Puzzle};

const SIDE: u8 = 3;
const TOP_LEFT: Cell = Cell(0);
const TOP: Cell = Cell(1);
const TOP_RIGHT: Cell = Cell(2);
const LEFT: Cell = Cell(8);
const MIDDLE: Cell = Cell(9);
const RIGHT: Cell = Cell(10);
const BOTTOM_LEFT: Cell = Cell(16);

/// For each step, the cell to mark, whether it is alive, the cell that shows it, and the words.
const STEPS: [(Cell, bool, Cell, &str); 3] = [
    (
        LEFT,
        true,
        TOP,
        "Step 1 of 3. Square A has a ring, so it must be alive next. It is dead now, and a birth takes exactly three live \
         neighbours. Only the middle row can supply them. Click the question mark to make it alive.",
    ),
    (
        BOTTOM_LEFT,
        false,
        LEFT,
        "Step 2 of 3. Square A has no ring, so it must die. It has one live neighbour, and would survive with two or three. \
         So the question mark must be dead. Click it twice, to cross it out.",
    ),
    (
        RIGHT,
        true,
        TOP,
        "Step 3 of 3. Square A has two of the three neighbours that it needs. Give it the third.",
    ),
];

impl Puzzle {
    /// A blinker on 3 by 3 cells.
    pub fn lesson() -> Self {
        let board = Cells::square(SIDE);
        let answer: Cells = [LEFT, MIDDLE, RIGHT].into_iter().collect();
        let given = Marks { alive: MIDDLE.into(), dead: [TOP_LEFT, TOP, TOP_RIGHT].into_iter().collect() };
        Self { side: SIDE, picture: Picture { board, alive: answer.next_on(board) }, given, answer }
    }

    /// The step of the lesson that these marks have reached, or else a mark that is wrong.
    pub fn lesson_step(&self, marks: Marks) -> Option<Hint> {
        let is_to_do = |&(cell, is_alive, ..): &(Cell, bool, Cell, &str)| {
            !(if is_alive { marks.alive } else { marks.dead }).has(cell)
        };
        let (cell, is_alive, because, words) = STEPS.into_iter().find(is_to_do)?;
        // On the way to a cross a cell is alive, which is no mistake.
        let mistake = self.hint(marks.without(cell)).filter(|hint| hint.because.is_empty());
        mistake.or_else(|| Some(Hint { cell, is_alive, because: because.into(), words: words.into() }))
    }
}
