//! Whatever snapping offers works when it is run.

use std::sync::{Arc, LazyLock};
use std::task::Poll;

use petri::analysis::{Kind, identify};
use petri::building::{Aim, Held, Part, PartSet, Ship, Snap, Snapper, shelf};
use petri::{Grid, Point, Rect, Rule, advance};
use proptest::prelude::*;

use crate::strategies::{joined, seeded, stamp};

static PARTS: LazyLock<Arc<PartSet>> = LazyLock::new(|| Arc::new(PartSet::new(Rule::LIFE, shelf().to_vec())));

fn part(name: &str) -> Arc<Part> {
    Arc::clone(shelf().iter().find(|part| part.name.as_deref() == Some(name)).unwrap())
}

/// The parts that take a glider, and give only gliders.
fn glider_parts() -> impl Strategy<Value = Arc<Part>> {
    let is_for_gliders =
        |part: &Arc<Part>| part.routes[0].input.ship().is_some() && part.routes[0].herschel().is_none();
    prop::sample::select(shelf().iter().filter(|part| is_for_gliders(part)).cloned().collect::<Vec<_>>())
}

fn snap(board: &Grid, held: Held, pointer: Point, way: usize) -> Option<Snap> {
    let aim = Aim { pointer, reach: 4.0, way, insists: false };
    let Poll::Ready(snap) = Snapper::new(board, Arc::clone(&PARTS), held).snap(aim, None) else { panic!() };
    snap
}

fn glider_in_hand() -> Held {
    Held::signal(&stamp("Glider", 0, 0)).unwrap()
}

/// Where a spaceship will be after so many generations.
fn ahead(ship: &Ship, generations: i64) -> Point {
    ship.after(generations).bounds().centre()
}

fn first_output(snap: &Snap) -> Ship {
    snap.rays.iter().filter(|ray| !ray.is_input).find_map(|ray| ray.signal.ship()).unwrap().clone()
}

/// Checks that long afterwards there are only the `fixed` cells and so many gliders.
fn check_ending(board: &Grid, fixed: &Grid, gliders: usize) {
    let mut end = advance(board, 4800).unwrap();
    let fixed = advance(fixed, 4800).unwrap();
    assert!(fixed.cells_in(Rect::EVERYTHING).all(|(cell, _)| end.is_alive(cell)));
    end.set_cells(fixed.cells_in(Rect::EVERYTHING).map(|(cell, _)| (cell, 0)));
    assert_eq!((end.population(), Ship::all_on(&end).len()), (5 * gliders as u128, gliders));
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_snap_of_a_part_to_a_glider_works_when_run(
        part in glider_parts(),
        (phase, turn, way) in (0..4_u128, 0..8_u8, 0..9_usize),
        (distance, aside) in (200..500_i64, -3..4_i64),
    ) {
        let board = stamp("Glider", phase, turn);
        let pointer = ahead(&Ship::alone_on(&board).unwrap(), distance).offset(aside, 0);
        let snap = snap(&board, Held::Part(Arc::clone(&part)), pointer, way).unwrap();
        check_ending(&joined(&board, &snap.cells), &snap.cells, part.routes[0].outputs.len());
    }

    #[test]
    fn every_snap_of_a_glider_to_a_part_works_when_run(
        part in glider_parts(),
        (phase, turn) in (0..15_usize, 0..8_u8),
        distance in 20..400_i64,
    ) {
        let board = crate::strategies::turned(&part.grid(phase), turn);
        let ring = Rect::at(board.bounds().unwrap().centre(), 1, 1).grown(30 + distance as u32 / 8);
        let mut snapper = Snapper::new(&board, Arc::clone(&PARTS), glider_in_hand());
        let on_ring = ring.points().filter(|cell| [ring.min().y, ring.max().y].contains(&cell.y) || [ring.min().x, ring.max().x].contains(&cell.x));
        let mut offers = 0;
        for pointer in on_ring.step_by(9) {
            if let Poll::Ready(Some(snap)) = snapper.snap(Aim { pointer, reach: 4.0, way: offers, insists: false }, None) {
                offers += 1;
                check_ending(&joined(&board, &snap.cells), &board, part.routes[0].outputs.len());
            }
        }
        prop_assert!(offers > 0);
    }

    #[test]
    fn every_snap_to_a_stream_among_blocks_works_when_run(
        part in glider_parts(),
        (gun, period) in prop::sample::select(vec![("Gosper glider gun", 30), ("Simkin glider gun", 120)]),
        (age, turn, way) in (0..700_u128, 0..8_u8, 0..9_usize),
        distance in 0..300_i64,
        (x, y) in (-25..25_i64, -25..25_i64),
    ) {
        let board = advance(&stamp(gun, 0, turn), age).unwrap();
        let later = Ship::all_on(&advance(&stamp(gun, 0, turn), 400).unwrap());
        let stream = later.iter().max_by_key(|ship| ship.bounds().centre().x.abs() + ship.bounds().centre().y.abs()).unwrap();
        let pointer = ahead(stream, distance - 200);
        let block = stamp("Block", 0, 0).translated(pointer.x + x, pointer.y + y);
        let is_apart = stream.distance_to_lane(pointer.offset(x, y)) > 7.0
            && stamp(gun, 0, turn).bounds().unwrap().grown(12).intersection(block.bounds().unwrap()).is_none();
        let board = if is_apart { joined(&board, &block) } else { board };
        let can_keep_up = part.repeat_time(&part.routes[0]) <= period && period % part.period() as u64 == 0;
        let Some(snap) = snap(&board, Held::Part(Arc::clone(&part)), pointer, way) else { return Ok(()) };
        prop_assert!(can_keep_up);
        // Where an output meets the gun, the block or the stream further on is the player's business.
        let mut built = board.clone();
        built.set_cells(snap.displaced.cells_in(Rect::EVERYTHING).map(|(cell, _)| (cell, 0)));
        let built = joined(&built, &snap.cells);
        let outputs: Vec<&Ship> = snap.rays.iter().filter(|ray| !ray.is_input).filter_map(|ray| ray.signal.ship()).collect();
        let scenery: Vec<Point> = joined(&stamp(gun, 0, turn), &block).cells_in(Rect::EVERYTHING).map(|(cell, _)| cell).collect();
        if outputs.iter().all(|ship| scenery.iter().all(|&cell| ship.distance_to_lane(cell) > 9.0)) {
            let near = snap.cells.bounds().unwrap().grown(10);
            let early = advance(&built, 1200).unwrap();
            let late = advance(&built, 4800).unwrap();
            prop_assert!(early.cropped(near).has_same_cells(&late.cropped(near)));
            prop_assert!(!is_apart || block.cells_in(Rect::EVERYTHING).all(|(cell, _)| late.is_alive(cell)));
            let gained = late.population() - early.population();
            prop_assert_eq!(gained, 5 * outputs.len() as u128 * 3600 / u128::from(period));
        }
    }
}

#[test]
fn a_new_gun_a_snark_and_an_eater_make_an_oscillator() {
    let mut board = stamp("Simkin glider gun", 0, 0);
    let stream = Ship::all_on(&advance(&board, 240).unwrap())
        .into_iter()
        .min_by_key(|ship| ship.bounds().min().y)
        .unwrap();
    let snark = snap(&board, Held::Part(part("Snark")), ahead(&stream, 0), 0).unwrap();
    assert!(snark.words.starts_with("Here it turns a glider to its "));
    assert_ne!(
        snap(&board, Held::Part(part("Snark")), ahead(&stream, 0), snark.way + 1).unwrap().cells,
        snark.cells
    );
    board = joined(&board, &snark.cells);
    let eater = snap(&board, Held::Part(part("Eater 1")), ahead(&first_output(&snark), 120), 0).unwrap();
    let identity = identify(&advance(&joined(&board, &eater.cells), 1200).unwrap(), 1000).unwrap();
    assert_eq!((identity.kind, identity.velocity.unwrap().period), (Kind::Oscillator, 120));
}

#[test]
fn the_last_reflector_of_a_loop_snaps_to_where_it_closes_it() {
    let mut board = stamp("Snark", 0, 0);
    let mut snapper = Snapper::new(&board, Arc::clone(&PARTS), Held::Part(part("Snark")));
    assert_eq!(
        snapper.snap(Aim { pointer: Point::new(8, 8), reach: 0.0, way: 0, insists: false }, None).map(|_| ()),
        Poll::Ready(())
    );
    let rays = snapper.rays_nearby();
    assert_eq!(rays.len(), 2);
    let [input, mut output] = [0, 1].map(|place| rays[place].signal.ship().unwrap().clone());
    let side = if input.speed()[0] * output.speed()[1] > input.speed()[1] * output.speed()[0] {
        "right"
    } else {
        "left"
    };
    for corner in 0..3 {
        let distance = (100..400)
            .min_by_key(|&time| (input.distance_to_lane(ahead(&output, time)) * 10.0) as u64)
            .unwrap();
        let pointer = ahead(&output, if corner == 2 { distance } else { 200 });
        let ways = (0..2).map(|way| snap(&board, Held::Part(part("Snark")), pointer, way).unwrap());
        let ways: Vec<Snap> = ways.collect();
        assert!(corner < 2 || ways[0] == ways[1]);
        let turned = ways.into_iter().find(|snap| snap.words.contains(side)).unwrap();
        assert_eq!(turned.words.contains("on the lane into the Snark"), corner == 2);
        board = joined(&board, &turned.cells);
        output = first_output(&turned);
    }
    let glider = snap(&board, glider_in_hand(), ahead(&input, -60), 0).unwrap();
    let looping = joined(&board, &glider.cells);
    assert_eq!(identify(&looping, 10_000).unwrap().kind, Kind::Oscillator);
    let eater = snap(&looping, Held::Part(part("Eater 1")), ahead(&output, 90), 0).unwrap();
    check_ending(&joined(&looping, &eater.cells), &joined(&board, &eater.cells), 0);
}

#[test]
fn conduits_snap_to_the_herschel_before_them() {
    let mut board = stamp("Glider", 0, 0);
    let mut last = snap(&board, Held::Part(part("Syringe")), Point::new(40, 40), 0).unwrap();
    for name in ["L112 conduit", "Fx77 conduit", "Herschel-to-glider converter"] {
        board = joined(&board, &last.cells);
        let herschel = last.rays.iter().rfind(|ray| ray.signal.ship().is_none()).unwrap().signal.cells();
        last = snap(&board, Held::Part(part(name)), herschel[0].0, 0).unwrap();
    }
    let track = joined(&board, &last.cells);
    let end = advance(&track, 3000).unwrap();
    assert!(end.cropped(track.bounds().unwrap()).has_same_cells(&track.erased(Rect::at((0, 0), 3, 3))));
}

#[test]
fn an_eater_snaps_to_a_glider_that_would_come_round_a_torus() {
    for edges in ["T300,300", "T60,40"] {
        let board = stamp("Glider", 0, 0).with_edges(edges.parse().unwrap());
        let eater = snap(&board, Held::Part(part("Eater 1")), Point::new(16, 16), 0).unwrap();
        check_ending(&joined(&board, &eater.cells), &eater.cells, 0);
    }
}

#[test]
fn nothing_is_offered_that_cannot_keep_up_or_is_far_from_a_lane() {
    let gosper = advance(&stamp("Gosper glider gun", 0, 0), 300).unwrap();
    let on_the_stream = Point::new(64, 50);
    assert!(snap(&gosper, Held::Part(part("Eater 1")), on_the_stream, 0).is_some());
    assert_eq!(snap(&gosper, Held::Part(part("Snark")), on_the_stream, 0), None);
    assert_eq!(snap(&gosper, Held::Part(part("Eater 1")), Point::new(64, 20), 0), None);
    assert_eq!(snap(&gosper, glider_in_hand(), on_the_stream, 0), None);
}
