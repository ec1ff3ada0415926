//! Grids with far more cells than could ever be listed.

use std::fmt::Write;

use petri::format::{Format, Pattern};
use petri::{Edges, Grid, PasteMode, Point, Rect, Transform, advance, tick};

use crate::formats::written;
use crate::strategies::rle;

/// A square of side 2^`level` with a blinker in every 8x8 cells.
pub fn blinkers(level: u32) -> Grid {
    let mut text = String::from("[M2]\n$$$..***$\n");
    for level in 4..=level {
        writeln!(text, "{level} {0} {0} {0} {0}", level - 3).unwrap();
    }
    rle(&text)
}

#[test]
fn they_tick_advance_and_are_written_as_trees() {
    let field = blinkers(40);
    assert_eq!(field.population(), 3 << 74);
    assert!(!tick(&field).has_same_cells(&field));
    assert!(tick(&tick(&field)).has_same_cells(&field));
    assert!(advance(&field, 1_000_000_001).unwrap().has_same_cells(&tick(&field)));
    let text = written(&Pattern::from(field.clone()), Format::Macrocell);
    assert!(text.len() < 1000);
    assert_eq!(petri::format::read(&text).unwrap().grid, field);
}

#[test]
fn they_can_be_edited() {
    let field = blinkers(40);
    let bounds = field.bounds().unwrap();
    let east = Rect::spanning((0, i64::MIN), (i64::MAX, i64::MAX));
    let mut drawn = field.clone();
    drawn.make_alive([(7, 7)]);
    assert_eq!(drawn.population(), field.population() + 1);
    assert_eq!(field.erased(east).population(), field.population() / 2);
    let turned = field.transformed(bounds, Transform::RotateRight);
    assert_eq!(turned.transformed(turned.bounds().unwrap(), Transform::RotateLeft), field);
    let doubled = field.pasted(&field, bounds, bounds.min().offset(0, 3), PasteMode::Add);
    assert_eq!(doubled.population(), 2 * field.population());
}

#[test]
fn one_that_fills_a_torus_ticks_across_the_seams() {
    let side = 1 << 24;
    let torus: Edges = format!("T{side},{side}").parse().unwrap();
    let field = blinkers(24);
    // The first blinker lies across the left edge.
    let board = field.emptied().with_edges(torus).pasted(
        &field,
        field.bounds().unwrap(),
        Point::new(-1, 0),
        PasteMode::Add,
    );
    let next = tick(&board);
    assert_eq!(next.population(), field.population());
    assert!(next.is_alive((0, side - 1)) && next.is_alive((0, 1)) && !next.is_alive((1, 0)));
}
