//! Regions, tiling, inverting and flood fill, against the same done cell by cell.

use std::collections::BTreeSet;

use petri::building::{BuildError, Region, flooded, inverted, tiled};
use petri::{Edges, Grid, Point, Rect};
use proptest::prelude::*;

use crate::oracle::cells;
use crate::strategies::{grids, rle, seeded};

const EVERYWHERE: (i64, u64) = (-20, 70);

fn rects() -> impl Strategy<Value = Rect> {
    (-16..8_i64, -16..8_i64, 1..30_u64, 1..30_u64)
        .prop_map(|(x, y, width, height)| Rect::at((x, y), width, height))
}

fn regions() -> impl Strategy<Value = Region> {
    (rects(), rects(), rects()).prop_map(|(first, added, taken)| {
        let both = Region::from(first).with(added);
        both.without(taken).unwrap_or(both)
    })
}

fn places_on(grid: &Grid) -> impl Iterator<Item = Point> {
    let (start, side) = EVERYWHERE;
    Rect::at((start, start), side, side).points().filter(|&cell| grid.edges().area().contains(cell))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_region_has_what_was_added_and_not_taken(first in rects(), changes in prop::collection::vec((rects(), any::<bool>()), 0..6)) {
        let mut plain: BTreeSet<Point> = first.points().collect();
        let mut region = Some(Region::from(first));
        for (area, is_added) in changes {
            if is_added {
                plain.extend(area.points());
                region = Some(region.map_or(area.into(), |region| region.with(area)));
            } else {
                plain.retain(|&cell| !area.contains(cell));
                region = region.and_then(|region| region.without(area));
            }
        }
        let mut listed: Vec<Point> = region.iter().flat_map(Region::pieces).flat_map(|piece| piece.points()).collect();
        listed.sort();
        prop_assert_eq!(listed, Vec::from_iter(plain));
    }

    #[test]
    fn tiling_repeats_the_frame_within_the_region(board in grids(), region in regions(), frame in rects()) {
        let result = tiled(&board, &region, &board, frame);
        if board.cropped(frame).population() == 0 {
            prop_assert_eq!(result, Err(BuildError::NoCells));
            return Ok(());
        }
        let result = result.unwrap();
        for cell in places_on(&board) {
            let across = (cell.x - frame.min().x).rem_euclid(frame.width() as i64);
            let down = (cell.y - frame.min().y).rem_euclid(frame.height() as i64);
            let source = if region.contains(cell) { frame.min().offset(across, down) } else { cell };
            prop_assert_eq!(result.state(cell), board.state(source));
        }
    }

    #[test]
    fn inverting_swaps_empty_cells_and_others(board in grids(), region in regions()) {
        let result = inverted(&board, &region, 1);
        for cell in places_on(&board) {
            let wanted = if region.contains(cell) { u8::from(board.state(cell) == 0) } else { board.state(cell) };
            prop_assert_eq!(result.state(cell), wanted);
        }
    }
}

#[test]
fn a_flood_stops_at_a_diagonal_wall_and_at_the_selection() {
    let diamond = rle("x = 5, y = 5\n2bo$bobo$o3bo$bobo$2bo!");
    let middle = Point::new(2, 2);
    assert_eq!(flooded(&diamond, middle, 1, None).unwrap().population(), 13);
    assert_eq!(flooded(&diamond, Point::new(0, 0), 1, None), Err(BuildError::NotEnclosed));
    let corner = Region::from(Rect::at((0, 0), 3, 3));
    assert_eq!(flooded(&diamond, Point::new(0, 0), 1, Some(&corner)).unwrap().population(), 11);
    let solid = flooded(&diamond, middle, 1, None).unwrap();
    assert_eq!(flooded(&solid, middle, 0, None).unwrap().population(), 0);
}

#[test]
fn a_flood_crosses_a_seam_and_follows_hexagons() {
    let mut torus = Grid::new(petri::Rule::LIFE, "T5,3".parse::<Edges>().unwrap());
    torus.make_alive([(2, 0), (2, 1), (2, 2)]);
    assert_eq!(flooded(&torus, Point::new(0, 0), 1, None).unwrap().population(), 15);
    let hexagons = rle("x = 3, y = 3, rule = B2/S34H\nobo$bo$obo!");
    let left = flooded(&hexagons, Point::new(1, 1), 0, None).unwrap();
    assert_eq!(cells(&left).into_keys().collect::<Vec<_>>(), [Point::new(0, 2), Point::new(2, 0)]);
}

#[test]
fn vast_edits_are_quick_or_refused() {
    let block = rle("x = 2, y = 2\n2o$2o!");
    let vast = Region::from(Rect::at((0, 0), 1 << 40, 1 << 40));
    assert_eq!(inverted(&block, &vast, 1).population(), (1 << 80) - 4);
    assert_eq!(tiled(&block, &vast, &block, Rect::at((0, 0), 4, 4)), Err(BuildError::TooLargeToTile));
    assert_eq!(flooded(&block, Point::new(9, 9), 1, Some(&vast)), Err(BuildError::TooLargeToFlood));
}
