//! The guided puzzle that teaches the game.

use super::cells::{Cell, Cells, Marks};
use super::hint::Hint;
use super::puzzle::Puzzle;
use super::solver::TargetPicture;

const SIDE: u8 = 3;
const TOP_LEFT: Cell = Cell(0);
const TOP: Cell = Cell(1);
const TOP_RIGHT: Cell = Cell(2);
const LEFT: Cell = Cell(8);
const MIDDLE: Cell = Cell(9);
const RIGHT: Cell = Cell(10);
const BOTTOM_LEFT: Cell = Cell(16);

/// One step of the lesson.
struct LessonStep {
    /// The cell to mark.
    cell: Cell,
    is_alive: bool,
    /// The cell of the picture that shows it.
    because: Cell,
    words: &'static str,
}

const STEPS: [LessonStep; 3] = [
    LessonStep {
        cell: LEFT,
        is_alive: true,
        because: TOP,
        words: "Step 1 of 3. Square A has a ring, so it must be alive next. It is dead now, and a birth takes exactly \
                three live neighbours. Only the middle row can supply them. Click the question mark to make it alive.",
    },
    LessonStep {
        cell: BOTTOM_LEFT,
        is_alive: false,
        because: LEFT,
        words: "Step 2 of 3. Square A has no ring, so it must die. It has one live neighbour, and would survive with \
                two or three. So the question mark must be dead. Click it twice, to cross it out.",
    },
    LessonStep {
        cell: RIGHT,
        is_alive: true,
        because: TOP,
        words: "Step 3 of 3. Square A has two of the three neighbours that it needs. Give it the third.",
    },
];

impl Puzzle {
    /// A blinker on 3 by 3 cells.
    pub fn lesson() -> Self {
        let board = Cells::square(SIDE);
        let answer: Cells = [LEFT, MIDDLE, RIGHT].into_iter().collect();
        let given = Marks { alive: MIDDLE.into(), dead: [TOP_LEFT, TOP, TOP_RIGHT].into_iter().collect() };
        Self { side: SIDE, picture: TargetPicture { board, alive: answer.next_on(board) }, given, answer }
    }

    /// The step of the lesson that these marks have reached, or else a mark that is wrong.
    pub fn lesson_step(&self, marks: Marks) -> Option<Hint> {
        let LessonStep { cell, is_alive, because, words } =
            STEPS.into_iter().find(|step| !marks.has(step.cell, step.is_alive))?;
        // A cell is crossed out by two clicks, and the first makes it alive. So its own mark is no mistake.
        if let Some(mistake) = self.hint(marks.without(cell))
            && mistake.because.is_empty()
        {
            return Some(mistake);
        }
        Some(Hint { cell, is_alive, because: because.into(), words: words.into() })
    }
}
