//! Identify and the census under a rule of each family.

use std::collections::BTreeMap;

use petri::analysis::{AnalysisError, Ending, Kind, census, identify};
use petri::foresight::Forecaster;
use petri::{Edges, Grid, PasteMode, Rect, Rule, RunHandle, Topology, Transform, advance, tick};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::command_line::{petri, petri_json};
use crate::strategies::{rle, seeded, soup_under};

/// Rules under which most soups settle.
const FAMILIES: [&str; 16] = [
    "B3/S23",
    "B2-a/S12",
    "B0123478/S01234678",
    "B2/S34H",
    "B2/S013V",
    "235/3/4",
    "23/3/3",
    "LifeHistory",
    "LifeSuper",
    "LifeInvestigator",
    "WireWorld",
    "QuadLife",
    "R2,C2,S6-9,B7-8",
    "R5,C0,M1,S34..58,B34..45,NM",
    "R2,C3,S6-12,B9",
    "R1,C2,S3-5,B4,NL",
];
const WIREWORLD_LOOP: &str = ".BACC$C4.C$.4C!";

fn under(rule: &str, cells: &str) -> Grid {
    rle(&format!("x = 0, y = 0, rule = {rule}\n{cells}"))
}

fn with(grid: &Grid, other: &Grid, corner: (i64, i64)) -> Grid {
    grid.pasted(other, other.bounds().unwrap(), corner.into(), PasteMode::Add)
}

/// The state of each cell that matters. Of History and Super marks only life and walls do.
fn essentials(grid: &Grid) -> BTreeMap<(i64, i64), u8> {
    let rule = grid.rule().to_string();
    let has_annotations = rule.ends_with("History") || rule.ends_with("Super");
    let essential = |state| match state {
        6 if has_annotations => 6,
        _ if has_annotations => state % 2,
        _ => state,
    };
    let cells = grid.cells_in(Rect::EVERYTHING).map(|(place, state)| ((place.x, place.y), essential(state)));
    cells.filter(|&(_, state)| state != 0).collect()
}

fn soup(rule: &str, seed: u64) -> Grid {
    let mut soup = soup_under(rule.parse().unwrap(), Edges::PLANE, seed).with_generation(0);
    if rule == "LifeInvestigator" {
        // Among many fixed cells a soup never settles.
        let fixed = soup.cells_in(Rect::EVERYTHING).filter(|&(_, state)| state > 1);
        let surplus: Vec<_> = fixed.skip(1).map(|(place, _)| (place, 0)).collect();
        soup.set_cells(surplus);
    }
    soup
}

/// Returns the number of objects, or 0 if the grid is not told apart.
fn check_apart_equals_whole(start: &Grid) -> usize {
    // A census of what never settles is slow, and Foresight is quick to tell.
    let forecast = Forecaster::default().forecast(start, 1000, &RunHandle::default()).unwrap();
    if !matches!(forecast.ending, Ending::Settles(_)) {
        return 0;
    }
    let found = census(start, 4000).unwrap();
    assert_eq!(
        (found.settles_at, found.unnamed_cells),
        (Some(forecast.end.generation()), 0),
        "{}",
        start.rule_string()
    );
    let mut whole = advance(start, found.generation - start.generation()).unwrap();
    let mut objects: Vec<Grid> = found.each_object().collect();
    assert_eq!(objects.len(), found.objects.iter().map(|tally| tally.count).sum::<usize>());
    for generations in [0, 1, 1, 1, 2, 7, 61, 400] {
        whole = advance(&whole, generations).unwrap();
        let mut together = BTreeMap::new();
        for object in &mut objects {
            *object = advance(object, generations).unwrap();
            for (place, state) in essentials(object) {
                assert_eq!(together.insert(place, state), None, "two objects share {place:?}");
            }
        }
        assert_eq!(together, essentials(&whole), "{} at {}", start.rule_string(), whole.generation());
    }
    objects.len()
}

#[test]
fn the_objects_of_a_census_run_apart_and_put_together_equal_the_board_run_whole() {
    let torus = Edges::new(Topology::Torus, 60, 48).unwrap();
    for rule in FAMILIES {
        let mut most_objects = 0;
        for seed in 0..6 {
            let edges = if seed % 3 == 2 { torus } else { Edges::PLANE };
            let soup = |seed| soup(rule, seed);
            // Super's labels are left out: one beside a wall makes the first generation unlike the others.
            let start = tick(&tick(&with(
                &with(&soup(seed), &soup(seed + 100), (22, 9)),
                &soup(seed + 200),
                (3, 24),
            )));
            most_objects = most_objects.max(check_apart_equals_whole(&start.with_edges(edges)));
        }
        assert!(most_objects > 1, "no soup under {rule} was told apart");
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn an_apgcode_under_generations_reads_back_as_its_object(seed: u64, rule in prop::sample::select(vec!["345/2/4", "3458/37/4", "23/34/9", "34/2/5H"])) {
        let soup = soup_under(rule.parse().unwrap(), Edges::PLANE, seed);
        for tally in census(&soup, 60).unwrap().objects {
            let apgcode = tally.apgcode.unwrap();
            prop_assert_eq!(identify(&rle(&format!("{apgcode}/{rule}")), 1000).unwrap().apgcode, Some(apgcode));
        }
    }
}

#[test]
fn under_generations_an_apgcode_has_layers() {
    let apgcode = |rule, cells| identify(&under(rule, cells), 100).unwrap().apgcode.unwrap();
    assert_eq!(apgcode("345/2/4", "ABC$ABC!"), "xq1_11_66_22");
    assert_eq!(apgcode("345/2/4", ".BA$C.A$.3A$2.A!"), "xp12_05e4_6_2");
    assert_eq!(apgcode("23/3/5", "2A$2A!"), "xs4_33");
    for (text, cause) in
        [("xq1_11_66_22", "Generations rule"), ("xq1_11_66_22//2/3", "lacks"), ("xp2_1_1/345/2/4", "layers")]
    {
        let error = petri::format::read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn objects_with_no_agreed_apgcode_are_counted_by_shape() {
    let circuit = under("WireWorld", WIREWORLD_LOOP);
    let identity = identify(&circuit, 100).unwrap();
    assert_eq!(identity.to_string(), "An oscillator of period 10");
    assert_eq!((identity.apgcode, identity.why_no_apgcode), (None, Some(AnalysisError::TooManyStates)));
    assert_eq!(identity.figures.unwrap().rotor_cells, Some(10));

    let turned = advance(&circuit.transformed(circuit.bounds().unwrap(), Transform::RotateLeft), 3).unwrap();
    let board = with(&with(&circuit, &turned, (20, 0)), &under("WireWorld", "5C!"), (0, 20));
    let tallies = census(&board, 100).unwrap().objects;
    let kinds: Vec<_> = tallies
        .iter()
        .map(|it| (it.count, it.kind, it.period, it.shape.as_ref().unwrap().population()))
        .collect();
    assert_eq!(kinds, [(2, Kind::Oscillator, 10, 10), (1, Kind::StillLife, 1, 5)]);
}

#[test]
fn a_wall_is_an_object_and_what_it_does_not_touch_keeps_its_name() {
    let found = census(&under("LifeHistory", "3A5.2F!"), 100).unwrap();
    let names: Vec<_> = found.objects.iter().map(|tally| (tally.name.as_deref(), tally.kind)).collect();
    assert_eq!(names, [(Some("Blinker"), Kind::Oscillator), (None, Kind::StillLife)]);
    let wall = found.objects[1].shape.as_ref().unwrap();
    assert_eq!((wall.rule_string().as_str(), wall.state((0, 0))), ("LifeHistory", 6));
    let beside_a_block = identify(&under("LifeHistory", "2AF$2A!"), 100).unwrap();
    assert_eq!(beside_a_block.kind, Kind::Settles, "the wall kills the block, and stays");
    for (rule, cells, reason) in
        [("LifeSuper", "F!", AnalysisError::Walls), ("LifeInvestigator", "C!", AnalysisError::Investigator)]
    {
        assert_eq!(identify(&under(rule, cells), 9).unwrap().why_no_apgcode, Some(reason));
    }
}

#[test]
fn under_a_long_range_objects_meet_from_afar() {
    let rule = "R3,C2,S0-1,B3";
    let count = |gap: usize| census(&under(rule, &format!("o{gap}bo{gap}bo!")), 9).unwrap();
    assert_eq!(count(7).objects[0].count, 3);
    assert_ne!(count(2).settles_at, Some(0), "the middle cell sees both of the others");
}

/// Whether the cells go through the same generations under another rule.
fn behaves_the_same(grid: &Grid, rule: Rule, period: u64) -> bool {
    let history =
        |start: Grid| std::iter::successors(Some(start), |grid| Some(tick(grid))).take(period as usize + 1);
    history(grid.clone())
        .zip(history(grid.with_rule(rule)))
        .all(|(ours, theirs)| ours.has_same_cells(&theirs))
}

#[test]
fn an_object_behaves_the_same_at_both_ends_of_its_range_of_rules() {
    for (rule, cells, ends) in [
        ("B3/S23", "bo$2bo$3o!", Some(["B3aijn/S2ae3jnr", "B2ikn34-r5-n678/S0234-k5678"])),
        ("LifeHistory", "2A$2AB!", Some(["B/S3a", "B1e2-a345678/S012345678"])),
        ("345/2/4", "ABC$ABC!", None),
        ("B2o/S2m34H", "4o$o2$4bo!", None),
        ("B0123478/S01234678", "bo$2bo$3o!", None),
    ] {
        let grid = under(rule, cells);
        let identity = identify(&grid, 100).unwrap();
        let found = [identity.min_rule.unwrap(), identity.max_rule.unwrap()];
        assert_ne!(found[0], found[1]);
        for end in found {
            let plain = if rule == "LifeHistory" { grid.with_rule(Rule::LIFE) } else { grid.clone() };
            assert!(
                behaves_the_same(&plain, end.to_string().parse().unwrap(), identity.velocity.unwrap().period),
                "{end}"
            );
        }
        if let Some(ends) = ends {
            assert_eq!(found.map(|rule| rule.to_string()), ends);
        }
    }
    for (rule, cells) in [("WireWorld", WIREWORLD_LOOP), ("R1,C2,S2-3,B3", "3o!"), ("B3/S23", "b2o$2o$bo!")] {
        assert_eq!(identify(&under(rule, cells), 100).unwrap().min_rule, None);
    }
}

#[test]
fn a_ship_that_flies_towards_a_hexagons_neighbour_is_orthogonal() {
    let identity = identify(&under("B2o/S2m34H", "4o$o2$4bo!"), 100).unwrap();
    assert_eq!(identity.speed().as_deref(), Some("c/2 orthogonal"));
    assert!(identity.velocity.is_some_and(|velocity| velocity.dx == velocity.dy));
}

#[test]
fn of_several_patterns_a_bad_one_is_named_and_the_others_are_answered() {
    for command in ["identify", "census"] {
        let output = petri(&[command, "glider", "missing.rle", "-", "--json"], "3o!");
        let lines: Vec<Value> = output.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(
            lines.iter().map(|line| line["file"].as_str().unwrap()).collect::<Vec<_>>(),
            ["glider", "-"]
        );
        assert!(output.code == 1 && output.err.contains("missing.rle"), "{output:?}");
        assert_eq!(petri_json(&[command, "glider", "--json"], "").get("file"), None);
        let text = petri(&[command, "glider", "block"], "");
        assert!(
            text.code == 0 && text.out.starts_with("glider:\n") && text.out.contains("\n\nblock:\n"),
            "{text:?}"
        );
    }
}

#[test]
fn the_shell_gives_each_shape_as_rle() {
    let found =
        petri_json(&["census", "-", "--json"], &format!("x = 0, y = 0, rule = WireWorld\n{WIREWORLD_LOOP}"));
    assert_eq!(found["objects"], json!({}));
    let shape = &found["shapes"][0];
    assert_eq!(
        [&shape["count"], &shape["kind"], &shape["period"]],
        [&json!(1), &json!("oscillator"), &json!(10)]
    );
    assert_eq!(identify(&rle(shape["rle"].as_str().unwrap()), 100).unwrap().velocity.unwrap().period, 10);
}
