//! Larger than Life, against counting each cell's neighbours one by one.

use std::collections::BTreeSet;

use petri::analysis::{Kind, census, identify};
use petri::{Edges, Grid, Point, Rect, Topology, advance, tick};
use proptest::prelude::*;

use crate::oracle::{self, Cells};
use crate::strategies::{check_everywhere, rle, seeded, soup_under, worlds};

/// Each neighbourhood at range 2. In the triangular one, the cell points down.
const SHAPES: [(&str, &str); 17] = [
    ("M", "11111 11111 11011 11111 11111"),
    ("N", "00100 01110 11011 01110 00100"),
    ("C", "01110 11111 11011 11111 01110"),
    ("2", "00100 01110 11011 01110 00100"),
    ("B", "01010 10101 01010 10101 01010"),
    ("D", "10101 01010 10001 01010 10101"),
    ("+", "00100 00100 11011 00100 00100"),
    ("X", "10001 01010 00000 01010 10001"),
    ("*", "10101 01110 11011 01110 10101"),
    ("#", "01010 11111 01010 11111 01010"),
    ("H", "11100 11110 11011 01111 00111"),
    ("A", "10100 01100 11011 00110 00101"),
    ("3", "00100 00100 11000 00010 00001"),
    ("G", "12321 24642 36963 24642 12321"),
    ("L", "011111110 111111111 111101111 011111110 001111100"),
    ("@c91893", "11001 00100 01010 00100 10011"),
    ("W1000200a00013100020030001", "10002 00-00 01310 00200 30001"),
];

struct Plain {
    weights: Vec<(i64, i64, i32)>,
    birth: [i32; 2],
    survival: [i32; 2],
    states: u8,
    is_triangular: bool,
}

impl Plain {
    fn step(&self, cells: &Cells, edges: Edges, generation: u128) -> Cells {
        let within = |[first, last]: [i32; 2], count| (first..=last).contains(&count);
        let full = self.weights.iter().map(|weight| weight.2).sum();
        let is_inverted =
            |generation| self.birth[0] == 0 && (within(self.survival, full) || generation % 2 == 1);
        let near = cells.keys().flat_map(|&cell| Rect::at(cell, 1, 1).grown(4).points());
        let candidates: BTreeSet<Point> = near.filter_map(|cell| edges.resolve(cell)).collect();
        let state = |cell: Point| {
            edges.resolve(cell).and_then(|cell| cells.get(&cell).copied()).unwrap_or(0)
                ^ u8::from(is_inverted(generation))
        };
        let next = |cell: Point| {
            let way = if self.is_triangular && (cell.x + cell.y) % 2 != 0 { -1 } else { 1 };
            let live = self.weights.iter().filter(|(dx, dy, _)| state(cell.offset(*dx, way * dy)) == 1);
            let count = live.map(|weight| weight.2).sum();
            let next = match state(cell) {
                0 => within(self.birth, count).into(),
                1 if within(self.survival, count) => 1,
                older => (older + 1) % self.states,
            };
            (cell, next ^ u8::from(is_inverted(generation + 1)))
        };
        candidates.into_iter().map(next).filter(|cell| cell.1 != 0).collect()
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_neighbourhood_counts_as_it_is_drawn(
        (letter, picture) in prop::sample::select(SHAPES.to_vec()),
        (edges, seed, generations) in (worlds(), any::<u64>(), 1..6_u128),
        (states, middle) in (prop::sample::select(vec![2, 2, 3, 255]), 0..2),
    ) {
        let weight = |(at, digit): (i64, char), y: i64, row: &str| (at - row.len() as i64 / 2, y, digit.to_digit(10).map_or(-2, |weight| weight as i32));
        let mut weights: Vec<_> = (-2..).zip(picture.split(' ')).flat_map(|(y, row)| (0..).zip(row.chars()).map(move |cell| weight(cell, y, row))).collect();
        weights.push((0, 0, if letter.starts_with('W') { 0 } else { middle }));
        weights.retain(|weight| weight.2 != 0);
        let (mut random, full): (_, i32) = (fastrand::Rng::with_seed(seed), weights.iter().map(|weight| weight.2).sum());
        let mut span = |least: i32| { let first = random.i32(least..=full / 3); [first, random.i32(first..=full)] };
        let (birth, survival) = (span((states > 2).into()), span(0));
        let rule = format!("R2,C{states},M{middle},S{}..{},B{}..{},N{letter}", survival[0], survival[1], birth[0], birth[1]);
        let grid = soup_under(rule.parse().unwrap(), edges, seed);
        let plain = Plain { weights, birth, survival, states, is_triangular: letter == "L" };
        let expected = (0..generations).fold(oracle::cells(&grid), |cells, done| plain.step(&cells, edges, grid.generation() + done));
        check_everywhere(&grid, generations, &expected);
    }
}

#[test]
fn one_cell_gives_birth_to_its_whole_neighbourhood_at_any_range() {
    for (range, letter, size) in [
        (500, 'M', 1001 * 1001 - 1),
        (300, 'N', 2 * 300 * 301),
        (90, 'H', 3 * 90 * 91),
        (100, '2', 31_416),
        (3, 'C', 36),
        (40, '*', 320),
    ] {
        let grid =
            Grid::from_cells([(-3, 70)]).with_rule(format!("R{range},C2,S,B1,N{letter}").parse().unwrap());
        assert_eq!(tick(&grid).population(), size, "{letter}");
    }
}

#[test]
fn counts_too_large_for_one_or_two_bytes_do_not_wrap_round() {
    for range in [7_i64, 8, 127, 128, 150] {
        let (side, square) = (2 * range + 1, Rect::at((0, 0), 1, 1).grown(range as u32));
        let rule = format!("R{range},C2,S0-{},B", side * side / 2);
        let grid = Grid::from_cells(square.points()).with_rule(rule.parse().unwrap());
        let survives = |cell: &Point| (side - cell.x.abs()) * (side - cell.y.abs()) - 1 <= side * side / 2;
        assert!(tick(&grid).has_same_cells(&Grid::from_cells(square.points().filter(survives))), "{rule}");
    }
}

#[test]
fn states_can_have_weights() {
    let grid = rle("x = 0, y = 0, rule = R1,C3,S,B6,NW000200000,013\nB3.A!");
    assert_eq!(oracle::cells(&tick(&grid)), Cells::from([((1, 0).into(), 1), ((4, 0).into(), 2)]));
}

#[test]
fn life_as_a_ranged_rule_is_identified_and_leaps_over_its_periods() {
    let under = |cells: &str| rle(&format!("x = 0, y = 0, rule = R1,C2,S2-3,B3\n{cells}!"));
    let answer = |cells| identify(&under(cells), 500).map(|identity| (identity.kind, identity.settles_at));
    assert_eq!(answer("bo$2bo$3o"), Ok((Kind::Spaceship, None)));
    assert_eq!(answer("2o$o"), Ok((Kind::Settles, Some(1))));
    assert_eq!(answer("2o"), Ok((Kind::Dies, Some(1))));
    assert_eq!(census(&under("3o"), 9).unwrap().objects[0].apgcode.as_deref(), Some("xp2_7"));
    let torus = under("bo$2bo$3o").with_edges(Edges::new(Topology::Torus, 7, 9).unwrap());
    let far = 1_000_000_000_001;
    assert!(
        advance(&torus, far)
            .unwrap()
            .has_same_cells(&advance(&torus.with_rule(petri::Rule::LIFE), far).unwrap())
    );
}
