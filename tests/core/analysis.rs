//! Explain, identify and census.

use petri::analysis::{AnalysisError, Fate, Kind, census, explain, identify};
use petri::library::{self, Category, entries};
use petri::{Grid, PasteMode, Point, Rect, Soup, Symmetry, Transform, Velocity, advance, tick};
use proptest::prelude::*;

use crate::strategies::{grids, rle, seeded};

fn named(name: &str) -> Grid {
    library::find(name).unwrap().grid
}

fn with(grid: &Grid, other: &Grid, corner: (i64, i64)) -> Grid {
    grid.pasted(other, other.bounds().unwrap(), corner.into(), PasteMode::Add)
}

/// The names and numbers of the objects after at most `generations`, and the number of cells left over.
fn tallies(grid: &Grid, generations: u128) -> (Vec<(String, usize)>, u128) {
    let census = census(grid, generations).unwrap();
    let tallies =
        census.objects.into_iter().map(|tally| (tally.name.or(tally.apgcode).unwrap(), tally.count));
    (tallies.collect(), census.unnamed_cells)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn explain_agrees_with_tick_for_every_cell(grid in grids()) {
        let (next, rule) = (tick(&grid), grid.rule());
        for cell in Rect::at((-16, -16), 44, 44).points().filter_map(|cell| grid.edges().resolve(cell)) {
            let explanation = explain(&grid, cell).unwrap();
            prop_assert_eq!(explanation.next_state, next.state(cell), "{}: {:?}", cell, explanation);
            let is_alive = |grid: &Grid| grid.is_alive(cell) != rule.is_inverted_at(grid.generation());
            let change = match explanation.fate {
                Fate::Survives => (true, true),
                Fate::IsBorn => (false, true),
                Fate::StaysDead | Fate::Fades => (false, false),
                _ => (true, false),
            };
            prop_assert_eq!(change, (is_alive(&grid), is_alive(&next)));
        }
    }
}

#[test]
fn explain_words_each_of_the_four_rules_and_follows_other_rules() {
    let words = |text: &str, cell: (i64, i64)| {
        explain(&rle(text), cell).map(|it| format!("{}. {}", it.fate, it.reason)).unwrap()
    };
    assert_eq!(
        words("3o!", (0, 0)),
        "Dies of underpopulation. Alive, with 1 live neighbour. Survival takes 2 or 3."
    );
    assert!(words("3o!", (1, 0)).starts_with("Survives"));
    assert!(words("3o$3o!", (1, 0)).starts_with("Dies of overpopulation. Alive, with 5"));
    assert_eq!(words("3o!", (1, 1)), "Will be born. Dead, with 3 live neighbours. Birth takes exactly 3.");
    assert!(words("x = 0, y = 0, rule = B36/S23\n3o!", (0, 1)).ends_with("Birth takes 3 or 6."));
    assert!(words("x = 0, y = 0, rule = B2/S\n3o!", (0, 0)).ends_with("This rule has no survival."));
    assert!(words("x = 0, y = 0, rule = B3-i/S23\n3o!", (1, 1)).contains("arrangement"));
    assert!(words("x = 0, y = 0, rule = B03/S238\n3o!", (1, 1)).contains("shown inverted"));
    let corner = explain(&rle("x = 9, y = 9, rule = B3/S23:T9,9\no!"), (8, 8)).unwrap();
    assert!(corner.live_neighbours == 1 && corner.neighbours.contains(&Point::new(0, 0)));
}

#[test]
fn the_library_is_identified_as_what_it_claims_and_by_name() {
    for entry in entries().iter().filter(|entry| entry.period.is_some() || entry.settles_at.is_some()) {
        let identity = identify(&entry.grid, 100_000).unwrap();
        let velocity = entry.period.map(|period| Velocity { dx: entry.moves.0, dy: entry.moves.1, period });
        assert_eq!((identity.velocity, identity.settles_at), (velocity, entry.settles_at), "{}", entry.name);
        assert_eq!(
            (identity.name.as_ref(), identity.kind == Kind::Gun),
            (Some(&entry.name), entry.category == Category::Gun)
        );
    }
}

#[test]
fn each_library_object_and_gun_is_counted_as_one_in_any_phase_and_orientation() {
    for (entry, phase) in entries()
        .iter()
        .filter(|entry| entry.period.is_some())
        .flat_map(|entry| [0, 5, 11, 207].map(|phase| (entry, phase)))
    {
        let grid = advance(&entry.grid, phase).unwrap();
        let grid = grid.transformed(
            grid.bounds().unwrap(),
            [Transform::RotateLeft, Transform::FlipVertical][phase as usize % 2],
        );
        let (objects, unnamed) = tallies(&grid, 0);
        assert!(objects.contains(&(entry.name.clone(), 1)), "{} at {phase}: {objects:?}", entry.name);
        assert!(
            entry.category == Category::Gun || (objects.len(), unnamed) == (1, 0),
            "{} at {phase}: {objects:?}",
            entry.name
        );
    }
}

#[test]
fn a_bi_block_is_two_blocks_to_the_census_and_one_thing_to_identify() {
    let bi_block = rle("2ob2o$2ob2o!");
    assert_eq!(tallies(&bi_block, 10), (vec![("Block".into(), 2)], 0));
    assert_eq!(identify(&bi_block, 10).unwrap().name.as_deref(), Some("Bi-block"));
}

#[test]
fn a_pattern_of_life_does_not_take_its_name_from_one_of_another_rule() {
    assert_eq!(identify(&rle("o!"), 10).unwrap().name, None);
}

#[test]
fn what_is_churning_is_left_unnamed_and_too_short_a_look_is_unknown() {
    let grid = with(&named("r-pentomino"), &named("beehive"), (40, 0));
    assert_eq!(tallies(&grid, 3), (vec![("Beehive".into(), 1)], 9));
    assert_eq!(
        identify(&named("acorn").with_generation(7), 5000).unwrap().to_string(),
        "Acorn: unknown after 5,000 generations"
    );
    assert_eq!(census(&named("acorn"), 5205).unwrap().settles_at, None);
    assert_eq!(census(&named("acorn"), 5206).unwrap().settles_at, Some(5206));
}

#[test]
fn objects_that_are_yet_to_collide_have_not_settled() {
    let grid = with(&named("glider"), &named("block"), (2000, 2000));
    assert_eq!(identify(&grid, 5000).unwrap().kind, Kind::Unknown);
    assert!(identify(&grid, 100_000).unwrap().settles_at > Some(7900));
    assert_eq!(
        identify(&with(&named("glider"), &named("block"), (2000, 1000)), 10).unwrap().settles_at,
        Some(0)
    );
}

#[test]
fn boards_and_other_rules() {
    let on = |edges: &str| identify(&named("glider").with_edges(edges.parse().unwrap()), 100_000).unwrap();
    assert_eq!(on("T30,20").to_string(), "Glider: an oscillator of period 240");
    assert_eq!(on("T8,0").to_string(), "Glider: a spaceship of period 32, c/4 orthogonal");
    let in_a_box = census(&named("glider").with_edges("P10,10".parse().unwrap()), 1000).unwrap();
    assert_eq!((in_a_box.settles_at, in_a_box.objects[0].apgcode.as_deref()), (Some(31), Some("xs4_33")));

    let moon = identify(&rle("x = 0, y = 0, rule = B2/S\nb2o$o2bo!"), 100).unwrap();
    assert_eq!(
        (moon.to_string().as_str(), moon.apgcode.as_deref()),
        ("A spaceship of period 1, c orthogonal", Some("xq1_69"))
    );
    assert_eq!(
        identify(&rle("x = 0, y = 0, rule = 345/2/4\no!"), 9).unwrap().to_string(),
        "Dies at generation 3"
    );
    assert_eq!(identify(&crate::huge_grids::blinkers(30), 9), Err(AnalysisError::TooLarge));
}

#[test]
fn settled_soups_are_all_objects_and_keep_their_population() {
    for (seed, rule) in
        (0..24).zip(["B3/S23", "B36/S125", "B3/S23:T40,40", "B0123478/S01234678"].into_iter().cycle())
    {
        let empty = rle(&format!("x = 0, y = 0, rule = {rule}\n!"));
        let soup = empty
            .randomised(Rect::at((0, 0), 16, 16), Soup { percent: 40, symmetry: Symmetry::None, seed })
            .unwrap();
        let census = census(&soup, 100_000).unwrap();
        let settled = advance(&soup, census.settles_at.unwrap()).unwrap();
        assert_eq!((census.population, census.unnamed_cells), (settled.population(), 0), "{rule} {seed}");
        assert_eq!(advance(&settled, 5040).unwrap().population(), census.population, "{rule} {seed}");
    }
}

#[test]
fn a_gun_that_is_being_wrecked_is_not_named() {
    let mut gun = named("gosper glider gun");
    gun.make_alive([(-1, 3), (-1, 4), (-1, 5)]);
    assert!(tallies(&gun, 0).0.iter().all(|(name, _)| !name.contains("gun")));
}
