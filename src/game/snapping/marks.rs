//! The ways into and out of parts, drawn while one is in hand.

use super::aiming::Aiming;
use crate::building::{Ray, Signal};
use crate::game::editing::Hand;
use crate::game::lanes::marks::lane;
use crate::game::panel::{CellMark, CellPainter, Context};
use crate::life::Point;
use crate::picture::Rgb;

pub fn show(cells: &CellPainter, cx: &Context) {
    for nearby in &cx.get::<Aiming>().rays {
        ray(cells, cx, nearby, cx.palette.quiet_text);
    }
    let snap = cx.get::<Hand>().ghost.as_ref().and_then(|ghost| ghost.snap_on(cx.board));
    for own in snap.iter().flat_map(|snap| &snap.rays) {
        ray(cells, cx, own, if own.is_input { cx.palette.cool } else { cx.palette.gold });
    }
}

fn ray(cells: &CellPainter, cx: &Context, Ray { signal, is_input, length }: &Ray, colour: Rgb) {
    let length = length.map_or(f64::INFINITY, |generations| generations as f64);
    match signal {
        Signal::Ship(ship) if *is_input => lane(cells, ship, -length..=0.0, colour),
        Signal::Ship(ship) => lane(cells, ship, 0.0..=length, colour),
        Signal::Herschel(herschel) => {
            let mut grid = cx.board.grid().emptied();
            grid.set_cells(herschel.iter().copied());
            cells.marks(&grid, Point::default(), CellMark::Ring, colour.into());
        }
    }
}
