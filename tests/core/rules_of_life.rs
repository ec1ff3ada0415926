//! Conway's rules in the four basic worlds, and the demo.

use petri::{Edges, Grid, Point, Rect, Rule, advance, library, tick};

use crate::oracle::cells;

fn world(edges: &str) -> Grid {
    Grid::new(Rule::LIFE, edges.parse().unwrap())
}

#[test]
fn all_512_neighbourhoods_follow_the_four_rules_in_every_world_and_across_borders() {
    // The engine's tiles meet at multiples of 48, and the grid's squares at multiples of 64.
    let centres = [(20, 20), (47, 48), (48, 47), (63, 64), (0, 0), (99, 99), (0, 50)];
    for (edges, centre) in
        ["", "P100,100", "T100,100", "T100,100+1"].into_iter().flat_map(|e| centres.map(|c| (e, c)))
    {
        for block in 0..512 {
            let mut grid = world(edges);
            let edges = grid.edges();
            let around = Rect::at(centre, 1, 1).grown(1).points();
            let alive = around.enumerate().filter(|(place, _)| block >> place & 1 == 1);
            grid.make_alive(alive.filter_map(|(_, cell)| edges.resolve(cell)));
            let was_alive = grid.is_alive(centre);
            let neighbours = grid.population() - u128::from(was_alive);
            let expected = neighbours == 3 || was_alive && neighbours == 2;
            assert_eq!(tick(&grid).is_alive(centre), expected, "block {block:09b} at {centre:?} on {edges}");
        }
    }
}

#[test]
fn tick_leaves_its_input_unchanged() {
    let grid = Grid::from_cells([(0, 0), (1, 0), (2, 0)]);
    let before = cells(&grid);
    let next = tick(&grid);
    assert_eq!((cells(&grid), grid.generation()), (before, 0));
    assert_eq!(next.generation(), 1);
}

#[test]
fn adjacent_cells_change_simultaneously() {
    // Had either end died first, the cells above and below the middle would see only two neighbours.
    let next = tick(&Grid::from_cells([(0, 0), (1, 0), (2, 0)]));
    assert!(next.has_same_cells(&Grid::from_cells([(1, -1), (1, 0), (1, 1)])));
}

#[test]
fn in_the_flat_array_cell_99_plus_1_is_cell_0() {
    let mut grid = world("T10,10+1");
    grid.make_alive([(8, 9), (9, 9), (0, 0)]);
    let indices: Vec<i64> = cells(&tick(&grid)).keys().map(|cell| cell.y * 10 + cell.x).collect();
    assert_eq!(indices, [9, 89, 99], "cells 98, 99 and 0 are a blinker");
}

#[test]
fn in_the_flat_array_neighbours_lie_at_the_eight_index_offsets() {
    let edges: Edges = "T10,10+1".parse().unwrap();
    let cell_at = |index: i64| Point::new(index.rem_euclid(100) % 10, index.rem_euclid(100) / 10);
    for index in 0..100 {
        // Under B1/S a lone cell gives birth to exactly its neighbours.
        let mut lone = Grid::new("B1/S".parse().unwrap(), edges);
        let mut expected = Grid::default();
        lone.make_alive([cell_at(index)]);
        expected.make_alive([-11, -10, -9, -1, 1, 9, 10, 11].map(|offset| cell_at(index + offset)));
        assert!(tick(&lone).has_same_cells(&expected), "cell {index}");
    }
}

#[test]
fn the_demos_glider_crosses_to_the_edge_and_never_disturbs_the_pulsar() {
    let demo = library::demo().grid;
    assert_eq!((demo.rule_string().as_str(), demo.population()), ("B3/S23:P40,40", 53));
    let glider_corner = Rect::spanning((0, 0), (10, 39));
    let mut glider = demo.cropped(glider_corner);
    let mut pulsar = demo.erased(glider_corner);
    assert!(advance(&glider, 4).unwrap().has_same_cells(&glider.translated(1, 1)));
    assert!(advance(&pulsar, 3).unwrap().has_same_cells(&pulsar) && !tick(&pulsar).has_same_cells(&pulsar));
    let mut both = demo;
    for _ in 0..200 {
        both = tick(&both);
        glider = tick(&glider);
        pulsar = tick(&pulsar);
        assert_eq!(cells(&both), cells(&glider).into_iter().chain(cells(&pulsar)).collect());
    }
    assert_eq!(glider.bounds().unwrap().max().y, 39);
}

#[test]
fn cells_beyond_the_coordinate_limit_are_dead_for_tick_and_an_error_for_advance() {
    let edge = Rect::EVERYTHING.max().y;
    let blinker = Grid::from_cells([(0, edge), (1, edge), (2, edge)]);
    assert_eq!(tick(&blinker).population(), 2);
    let halted = advance(&blinker, 1).unwrap_err();
    assert!(halted.to_string().contains("coordinate limit"));
    assert_eq!(*halted.last_good, blinker);
}
