//! The library's parts do what their entries say.

use petri::building::{Part, Ship, shelf};
use petri::library::{Category, entries};
use petri::{Grid, Rule, RunHandle};

use crate::strategies::{rle, stamp};

fn measured(cells: &Grid, rule: Rule) -> Option<Part> {
    Part::measure(cells, rule, &[], &RunHandle::default())
}

#[test]
fn each_part_has_the_repeat_time_and_colour_that_it_claims() {
    let parts: Vec<_> = entries().iter().filter(|entry| entry.category == Category::Part).collect();
    let claimed: Vec<_> =
        parts.iter().map(|entry| (Some(&entry.name), entry.repeat_time, entry.keeps_colour)).collect();
    let found = shelf().iter().map(|part| {
        let route = &part.routes[0];
        (part.name.as_ref(), Some(part.repeat_time(route)), route.keeps_colour())
    });
    assert_eq!(shelf().len(), claimed.len());
    for (found, claimed) in found.zip(claimed) {
        assert_eq!(found, claimed);
    }
}

#[test]
fn parts_say_what_they_do() {
    for (name, effect) in [
        ("Eater 1", "eats a glider"),
        ("Snark", "turns a glider by 90°"),
        ("Rectifier", "sends a glider back"),
        ("Glider duplicator", "takes a glider and gives 2 gliders"),
        ("Syringe", "takes a glider and gives a Herschel"),
        ("Fx77 conduit", "takes a Herschel and gives a Herschel and a glider"),
    ] {
        let part = shelf().iter().find(|part| part.name.as_deref() == Some(name)).unwrap();
        assert_eq!(part.routes[0].effect(), effect);
    }
}

#[test]
fn any_pattern_that_takes_a_signal_is_found_to_be_a_part() {
    let snark = measured(&stamp("Snark", 0, 5), Rule::LIFE).unwrap();
    let turning = snark.routes.iter().find(|route| !route.outputs.is_empty()).unwrap();
    assert_eq!((snark.repeat_time(turning), turning.keeps_colour()), (43, Some(true)));
    let pentadecathlon = measured(&stamp("Pentadecathlon", 0, 0), Rule::LIFE).unwrap();
    assert!(pentadecathlon.routes.iter().any(|route| route.effect() == "sends a glider back"));
    let eater = measured(&stamp("Eater 1", 0, 0), "B36/S23".parse().unwrap()).unwrap();
    assert!(eater.routes[0].input.ship().is_some_and(Ship::is_glider));
    let nouns: Vec<String> = shelf()[0].routes.iter().map(|route| route.input.noun()).collect();
    assert_eq!(nouns, ["glider", "lightweight spaceship", "middleweight spaceship"]);
    for name in ["Beehive", "Glider", "R-pentomino"] {
        assert_eq!(measured(&stamp(name, 0, 0), Rule::LIFE), None, "{name}");
    }
    assert_eq!(measured(&rle("x = 1, y = 1\no!"), "B2/S".parse().unwrap()), None);
}
