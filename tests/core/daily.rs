//! Backwards, against a search that shares no code with its solver.

use petri::backwards::{Cell, Cells, Grade, Marks, Puzzle};
use petri::{Grid, tick};

/// 1 January 2026, a Thursday.
const FIRST_DAY: i64 = 20_454;

fn rows(cells: Cells) -> [u32; 8] {
    let mut rows = [0; 8];
    for (x, y) in cells.each().map(Cell::place) {
        rows[y as usize] |= 1 << x;
    }
    rows
}

/// Counts every board that becomes the picture, a row at a time. Boards that end in the same two rows are counted together.
fn count_answers(puzzle: &Puzzle) -> u64 {
    let side = usize::from(puzzle.side());
    let picture = rows(puzzle.picture());
    let alive = rows(puzzle.given().alive);
    let dead = rows(puzzle.given().dead);
    let choices = |y: usize| -> Vec<u32> {
        if y == side {
            vec![0]
        } else {
            (0..1 << side).filter(|row| row & alive[y] == alive[y] && row & dead[y] == 0).collect()
        }
    };
    let comes_right = |y: usize, three: [u32; 3]| {
        (0..side).all(|x| {
            let total: u32 = three.iter().map(|row| (row << 1 >> x & 7).count_ones()).sum();
            (total == 3 || total == 4 && three[1] >> x & 1 == 1) == (picture[y] >> x & 1 == 1)
        })
    };
    let mut ends: Vec<([u32; 2], u64)> = choices(0).into_iter().map(|row| ([0, row], 1)).collect();
    for y in 0..side {
        let rows_below = choices(y + 1);
        let mut next = std::collections::BTreeMap::new();
        for ([above, row], count) in ends {
            for &below in &rows_below {
                if comes_right(y, [above, row, below]) {
                    *next.entry([row, below]).or_default() += count;
                }
            }
        }
        ends = next.into_iter().collect();
    }
    ends.iter().map(|(_, count)| count).sum()
}

/// The marks that following every hint leads to.
fn by_hints(puzzle: &Puzzle) -> Marks {
    let mut marks = puzzle.given();
    while let Some(hint) = puzzle.hint(marks) {
        assert!(!marks.all().has(hint.cell) && !hint.because.is_empty());
        marks = marks.with(hint.cell, hint.is_alive);
    }
    marks
}

#[test]
fn the_daily_puzzle_has_one_answer_that_can_be_deduced_for_a_thousand_dates() {
    for day in FIRST_DAY..FIRST_DAY + 1000 {
        let puzzle = Puzzle::daily(day);
        assert!(3 * puzzle.given().all().count() <= puzzle.board().count(), "{day}");
        assert_eq!(count_answers(&puzzle), 1, "{day}");
        let answer = by_hints(&puzzle);
        let side = puzzle.side().into();
        assert_eq!(answer.all(), puzzle.board(), "{day}");
        let [answer, picture] = [answer.alive, puzzle.picture()].map(|cells| {
            let mut grid = Grid::board(side, side).unwrap();
            grid.make_alive(cells.each().map(Cell::place));
            grid
        });
        assert!(tick(&answer).has_same_cells(&picture), "{day}");
    }
}

#[test]
fn the_daily_puzzle_grows_and_gets_harder_through_the_week() {
    use Grade::{Easy, Hard, Medium};
    for monday in [FIRST_DAY + 4, FIRST_DAY + 704, -3] {
        let week: Vec<_> =
            (monday..monday + 7).map(Puzzle::daily).map(|puzzle| (puzzle.side(), puzzle.grade())).collect();
        assert_eq!(week, [(5, Easy), (6, Easy), (6, Medium), (7, Medium), (7, Hard), (8, Hard), (8, Hard)]);
    }
    for grade in [Easy, Medium, Hard] {
        assert!((0..5).all(|number| Puzzle::practice(grade, number).grade() == grade));
    }
}

#[test]
fn no_release_changes_a_daily_puzzle() {
    let stored = |day| {
        let puzzle = Puzzle::daily(day);
        serde_json::to_string(&(puzzle.picture(), puzzle.given().alive, puzzle.given().dead)).unwrap()
    };
    assert_eq!(
        [20_813, 20_814, 20_815, 21_000].map(stored),
        [
            "[17849738639320684826,76701931153662080,306279959066837008]",
            "[2740027509502140988,1729382256918921221,182551924152205440]",
            "[12969248256,0,77309480974]",
            "[3678072926465310,9008573683138561,8606712320]",
        ]
    );
}

#[test]
fn a_daily_hint_points_out_a_wrong_mark_first() {
    let puzzle = Puzzle::daily(FIRST_DAY);
    let right = puzzle.hint(Marks::default()).unwrap();
    let hint = puzzle.hint(Marks::default().with(right.cell, !right.is_alive)).unwrap();
    assert!(hint.cell == right.cell && hint.because.is_empty() && hint.words.contains("no answer"));
    assert!(
        puzzle.wrong_cells(by_hints(&puzzle)).is_empty() && !puzzle.wrong_cells(Marks::default()).is_empty()
    );
}

#[test]
fn the_lesson_has_one_answer_and_its_steps_lead_to_it() {
    let lesson = Puzzle::lesson();
    let open: Vec<_> = (lesson.board() - lesson.given().all()).each().collect();
    let marks_of = |bits: u32| {
        let alive = open.iter().enumerate().filter(|(place, _)| bits >> place & 1 == 1);
        alive.fold(lesson.given(), |marks, (_, &cell)| marks.with(cell, true))
    };
    let answers: Vec<_> =
        (0..1 << open.len()).map(marks_of).filter(|&marks| lesson.wrong_cells(marks).is_empty()).collect();
    let mut marks = lesson.given();
    while let Some(step) = lesson.lesson_step(marks) {
        marks = marks.with(step.cell, step.is_alive);
    }
    assert_eq!(answers.iter().map(|answer| answer.alive).collect::<Vec<_>>(), [marks.alive]);
}
