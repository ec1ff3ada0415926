//! The grid's questions and whole-rectangle edits, against the same done cell by cell.

use petri::{Edges, Grid, PasteMode, Point, Rect, Soup, Symmetry, Topology, Transform};
use proptest::prelude::*;

use crate::oracle::{Cells, cells};
use crate::strategies::{grids, seeded};

fn rects() -> impl Strategy<Value = Rect> {
    (-16..8_i64, -16..8_i64, 1..70_u64, 1..70_u64)
        .prop_map(|(x, y, width, height)| Rect::at((x, y), width, height))
}

fn mapped(grid: &Grid, map: impl Fn(Point) -> Option<Point>) -> Cells {
    cells(grid).into_iter().filter_map(|(cell, state)| Some((map(cell)?, state))).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn totals_and_single_cells_agree_with_the_list(grid in grids()) {
        let listed = cells(&grid);
        prop_assert_eq!(grid.population(), listed.len() as u128);
        prop_assert_eq!(grid.bounds(), listed.keys().map(|&cell| Rect::at(cell, 1, 1)).reduce(Rect::union));
        prop_assert!(listed.iter().all(|(&cell, &state)| grid.state(cell) == state));
    }

    #[test]
    fn cropping_and_erasing_split_the_cells(grid in grids(), area in rects()) {
        prop_assert_eq!(cells(&grid.cropped(area)), mapped(&grid, |cell| area.contains(cell).then_some(cell)));
        prop_assert_eq!(cells(&grid.erased(area)), mapped(&grid, |cell| (!area.contains(cell)).then_some(cell)));
        prop_assert_eq!(grid.cells_in(area).collect::<Cells>(), cells(&grid.cropped(area)));
    }

    #[test]
    fn translating_moves_every_cell(grid in grids(), dx in -300..300_i64, far: i64) {
        let grid = grid.with_edges(Edges::PLANE);
        for dy in [dx / 3, far] {
            let moved = |cell: Point| {
                let target = cell.offset(dx, dy);
                Rect::EVERYTHING.contains(target).then_some(target)
            };
            prop_assert_eq!(cells(&grid.translated(dx, dy)), mapped(&grid, moved));
        }
    }

    #[test]
    fn transforms_keep_the_rectangles_corner(grid in grids(), area in rects()) {
        let grid = grid.with_edges(Edges::PLANE);
        let min = area.min();
        let max = area.max();
        for transform in [Transform::FlipHorizontal, Transform::FlipVertical, Transform::RotateRight, Transform::RotateLeft] {
            let moved = |Point { x, y }| match transform {
                Transform::FlipHorizontal => Point::new(min.x + max.x - x, y),
                Transform::FlipVertical => Point::new(x, min.y + max.y - y),
                Transform::RotateRight => min.offset(max.y - y, x - min.x),
                Transform::RotateLeft => min.offset(y - min.y, max.x - x),
            };
            prop_assert_eq!(cells(&grid.transformed(area, transform)), mapped(&grid.cropped(area), |cell| Some(moved(cell))));
        }
    }

    #[test]
    fn a_paste_lands_where_the_edges_lead(grid in grids(), source in grids(), x in -3..3_i64, y in -3..3_i64) {
        let edges = grid.edges();
        prop_assume!(edges.area().width().min(edges.area().height()) >= 7);
        let area = Rect::at((0, 0), 6, 6);
        let corner = Point::new(x, y);
        let is_diagonal = |cell: Point| edges.topology() == Topology::Sphere && cell.x < 0 && cell.y < 0 && cell != Point::new(-1, -1);
        let landing = |cell: Point| {
            let target = cell.offset(x, y);
            if is_diagonal(target) { None } else { edges.resolve(target) }
        };
        let source = source.with_rule(petri::Rule::LIFE).cropped(area);
        let before = cells(&grid);
        let landed = mapped(&source, landing);
        let covered: Vec<Point> = area.points().filter_map(landing).collect();
        for mode in [PasteMode::Add, PasteMode::Overwrite, PasteMode::Toggle] {
            let mut expected = before.clone();
            expected.retain(|cell, _| mode != PasteMode::Overwrite || !covered.contains(cell));
            expected.extend(&landed);
            expected.retain(|cell, _| mode != PasteMode::Toggle || !(before.contains_key(cell) && landed.contains_key(cell)));
            prop_assert_eq!(cells(&grid.pasted(&source, area, corner, mode)), expected, "{:?}", mode);
        }
    }

    #[test]
    fn density_is_each_blocks_share_and_never_hides_a_cell(grid in grids(), area in rects(), scale in 0..9_u32) {
        let density = grid.density(area, scale);
        for (index, &shade) in density.shades.iter().enumerate() {
            let x = ((index % density.columns) as i64) << scale;
            let y = ((index / density.columns) as i64) << scale;
            let block = Rect::at(density.corner.offset(x, y), 1 << scale, 1 << scale);
            let population = grid.cells_in(block).count() as u128;
            prop_assert_eq!(u128::from(shade), (population * 256).div_ceil(block.area()).min(255));
        }
    }
}

#[test]
fn a_random_fill_has_its_density_and_symmetry_and_comes_again_from_its_seed() {
    let area = Rect::at((-7, 3), 101, 101);
    let fill =
        |symmetry, seed| Grid::default().randomised(area, Soup { percent: 30, symmetry, seed }).unwrap();
    assert_eq!(fill(Symmetry::None, 5), fill(Symmetry::None, 5));
    assert_ne!(fill(Symmetry::None, 5), fill(Symmetry::None, 6));
    assert!((2900..3220).contains(&fill(Symmetry::None, 5).population()));
    let turn = Transform::RotateRight;
    let mirror = Transform::FlipHorizontal;
    let flip = Transform::FlipVertical;
    let symmetries: [(Symmetry, &[Transform]); 7] = [
        (Symmetry::LeftRight, &[mirror]),
        (Symmetry::TopBottom, &[flip]),
        (Symmetry::BothMirrors, &[mirror]),
        (Symmetry::BothMirrors, &[flip]),
        (Symmetry::HalfTurn, &[turn, turn]),
        (Symmetry::QuarterTurn, &[turn]),
        (Symmetry::Full, &[turn, mirror]),
    ];
    for (symmetry, moves) in symmetries {
        let moved =
            moves.iter().fold(fill(symmetry, 1), |grid, &transform| grid.transformed(area, transform));
        assert_eq!(moved, fill(symmetry, 1), "{symmetry:?}");
    }
}

#[test]
fn a_rule_with_fewer_states_drops_only_those_it_lacks() {
    let mut grid = Grid::new("/2/9".parse().unwrap(), Edges::PLANE);
    grid.set_cells((1..9).map(|state| (Point::new(state.into(), 0), state)));
    assert_eq!(cells(&grid.with_rule("/2/4".parse().unwrap())).into_values().collect::<Vec<_>>(), [1, 2, 3]);
    assert_eq!(grid.with_rule(petri::Rule::LIFE).population(), 1);
}
