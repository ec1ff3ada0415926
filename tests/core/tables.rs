//! Rule tables and trees, against a reading of their transitions one by one.

use std::fmt::Write;

use petri::{Grid, Rule, RuleError, advance, library};
use proptest::prelude::*;

use crate::oracle;
use crate::strategies::{check_everywhere, seeded, soup_under, worlds};

/// Each neighbourhood's name, its neighbours' places among nine, and its symmetries.
const NEIGHBOURHOODS: [(&str, &[usize], &[&str]); 4] = [
    ("vonNeumann", &[1, 5, 7, 3], &["none", "rotate4", "rotate4reflect", "reflect_horizontal", "permute"]),
    (
        "Moore",
        &[1, 2, 5, 8, 7, 6, 3, 0],
        &["none", "rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal", "permute"],
    ),
    (
        "hexagonal",
        &[1, 5, 8, 7, 3, 0],
        &["none", "rotate2", "rotate3", "rotate6", "rotate6reflect", "permute"],
    ),
    ("oneDimensional", &[3, 5], &["none", "reflect", "permute"]),
];

#[derive(Clone, Copy)]
enum Term {
    State(u8),
    /// The variable `x`, which is 2 or 1, and the same wherever it stands.
    Bound,
    Any,
}

impl Term {
    fn accepts(self, state: u8, x: u8) -> bool {
        match self {
            Self::State(wanted) => state == wanted,
            Self::Bound => state == x,
            Self::Any => true,
        }
    }
}

fn matches(terms: &[Term], ring: &[u8], x: u8, symmetry: &str) -> bool {
    let size = ring.len();
    if symmetry == "permute" {
        let wanting =
            |state| terms.iter().filter(|term| !matches!(term, Term::Any) && term.accepts(state, x)).count();
        return (0..5)
            .all(|state| wanting(state) <= ring.iter().map(|&seen| usize::from(seen == state)).sum());
    }
    let turns =
        symmetry.chars().find_map(|c| c.to_digit(10)).unwrap_or(if symmetry == "reflect" { 2 } else { 1 });
    let ways: &[usize] = if symmetry.contains("reflect") { &[1, size - 1] } else { &[1] };
    (0..size).step_by(size / turns as usize).any(|first| {
        ways.iter().any(|way| (0..size).all(|at| terms[at].accepts(ring[(first + at * way) % size], x)))
    })
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn a_table_applies_its_first_matching_transition((edges, seed, generations) in (worlds(), any::<u64>(), 1..19_u128)) {
        let mut random = fastrand::Rng::with_seed(seed);
        let (name, places, symmetries) = NEIGHBOURHOODS[random.usize(..4)];
        let symmetry = symmetries[random.usize(..symmetries.len())];
        let states = random.u8(3..=5);
        let all = (0..states).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
        let mut text = format!("@RULE Random\n@TABLE\nn_states:{states}\nneighborhood:{name}\nsymmetries:{symmetry}\nvar x={{2,1}}\n");
        for at in 0..9 {
            writeln!(text, "var any{at}={{{all}}}").unwrap();
        }
        let mut transitions = Vec::new();
        for _ in 0..14 {
            let mut terms: Vec<Term> = (0..=places.len()).map(|_| match random.u8(..6) {
                0 | 1 => Term::State(random.u8(..states)),
                2 => Term::Bound,
                _ => Term::Any,
            }).collect();
            // So empty space stays empty.
            terms[random.usize(..=places.len())] = Term::Bound;
            terms.push(if random.bool() { Term::Bound } else { Term::State(random.u8(..states)) });
            let words = terms.iter().enumerate().map(|(at, term)| match term {
                Term::State(state) => state.to_string(),
                Term::Bound => "x".into(),
                Term::Any => format!("any{at}"),
            });
            writeln!(text, "{} # a comment", words.collect::<Vec<_>>().join(",")).unwrap();
            transitions.push(terms);
        }
        let grid = soup_under(Rule::from_definition(&text).unwrap(), edges, seed);
        let expected = oracle::advance_by(&grid, generations, |cells| {
            let ring: Vec<u8> = places.iter().map(|&place| cells[place]).collect();
            let mut cases = transitions.iter().flat_map(|terms| [(terms, 2), (terms, 1)]);
            let found = cases.find(|&(terms, x)| terms[0].accepts(cells[4], x) && matches(&terms[1..=ring.len()], &ring, x, symmetry));
            found.map_or(cells[4], |(terms, x)| if let Some(Term::State(state)) = terms.last() { *state } else { x })
        });
        check_everywhere(&grid, generations, &expected);
    }

    #[test]
    fn a_tree_is_followed_from_its_last_node(
        (edges, seed, generations) in (worlds(), any::<u64>(), 1..19_u128),
        states in prop::sample::select(vec![2_usize, 3, 17, 256]),
        order in prop::sample::select(vec![vec![1, 3, 5, 7, 4], vec![0, 2, 6, 8, 1, 3, 5, 7, 4]]),
    ) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut nodes = Vec::<Vec<usize>>::new();
        let mut text = format!("@RULE Tree\n@TREE\nnum_states={states}\nnum_neighbors={}\nnum_nodes={}\n", order.len() - 1, 3 * order.len() - 2);
        for index in 0..3 * order.len() - 2 {
            let first = if index < 3 { 0 } else { index / 3 * 3 - 3 };
            let count = if index < 3 { states } else { 3 };
            // The first node of each depth leads to the one before for state 0, so empty space stays empty.
            let children: Vec<usize> = (0..states).map(|state| first + if state + index % 3 == 0 { 0 } else { random.usize(..count) }).collect();
            writeln!(text, "{} {}", index / 3 + 1, children.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")).unwrap();
            nodes.push(children);
        }
        let grid = soup_under(Rule::from_definition(&text).unwrap(), edges, seed);
        let next = |cells: [u8; 9]| order.iter().fold(nodes.len() - 1, |node, &place: &usize| nodes[node][usize::from(cells[place])]) as u8;
        check_everywhere(&grid, generations, &oracle::advance_by(&grid, generations, next));
    }

    #[test]
    fn built_in_rules_follow_their_definitions((edges, seed, generations) in (worlds(), any::<u64>(), 1..19_u128), kind in 0..5_usize) {
        let number = seed as u8 & !1;
        let name = ["WireWorld", "Immigration", "QuadLife", "Langtons-Ant", &format!("W{number}")][kind].to_owned();
        let grid = soup_under(name.parse().unwrap(), edges, seed);
        let expected = oracle::advance_by(&grid, generations, |cells| match kind {
            0 => wireworld(cells),
            1 | 2 => coloured_life(cells),
            3 => ant(cells),
            _ => cells[4] | number >> (4 * cells[0] + 2 * cells[1] + cells[2]) & 1,
        });
        check_everywhere(&grid, generations, &expected);
    }
}

fn wireworld(cells: [u8; 9]) -> u8 {
    match (cells[4], cells.iter().map(|&state| u8::from(state == 1)).sum()) {
        (0, _) => 0,
        (1, _) => 2,
        (3, 1 | 2_u8) => 1,
        _ => 3,
    }
}

fn coloured_life(cells: [u8; 9]) -> u8 {
    let parents: Vec<u8> = (0..9).filter(|&at| at != 4 && cells[at] != 0).map(|at| cells[at]).collect();
    match (cells[4], &parents[..]) {
        (0, &[a, b, c]) if a == b || a == c => a,
        (0, &[_, b, c]) if b == c => b,
        (0, &[a, b, c]) => 10 - a - b - c,
        (state, [_, _] | [_, _, _]) => state,
        _ => 0,
    }
}

fn ant(cells: [u8; 9]) -> u8 {
    let heading = |state: u8| state.checked_sub(2).map(|ant| (ant + if ant < 4 { 1 } else { 3 }) % 4);
    let coming: Vec<u8> = (0..)
        .zip([7, 3, 1, 5])
        .filter(|&(way, from)| heading(cells[from]) == Some(way))
        .map(|ant| ant.0)
        .collect();
    let colour = u8::from((1..=5).contains(&cells[4]));
    if let [way] = coming[..] { 2 + 4 * colour + way } else { colour }
}

#[test]
fn the_library_shows_what_it_says_of_the_other_rules() {
    let after = |name: &str, generations| advance(&library::find(name).unwrap().grid, generations).unwrap();
    assert_eq!(
        after("Langton's ant", 11_000 + 104).population(),
        after("Langton's ant", 11_000).population() + 12
    );
    let has_a_signal = |row| (0..6).any(|later| after("WireWorld diodes", 60 + later).state((19, row)) == 1);
    assert_eq!([1, 6].map(has_a_signal), [true, false]);
}

const HEAD: &str = "@RULE Faulty\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";

#[test]
fn a_faulty_table_is_refused_with_its_line() {
    let tree = "@RULE Faulty\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n1 0 1\n";
    for (text, at, cause) in [
        (format!("{HEAD}0,1,2,3,0,1"), 6, "no state 3"),
        (format!("{HEAD}\n0,1,a,0,0,1"), 7, "\"a\" is not defined"),
        (format!("{HEAD}0,1,1"), 6, "6 states"),
        (format!("{HEAD}var a={{1,2}}\n0,1,0,0,0,a"), 7, "not one of the inputs"),
        (format!("{HEAD}000001"), 2, "empty space"),
        (HEAD.replace("none", "rotate8"), 5, "no symmetry"),
        (HEAD.replace("vonNeumann", "Margolus"), 4, "margolus"),
        (HEAD.replace(":3", ":257"), 3, "256"),
        (format!("{tree}2 0 1"), 7, "node 1"),
        (format!("{tree}2 0 0"), 7, "depth 5"),
        ("@RULE ../up\n@TABLE".into(), 1, "name"),
    ] {
        let Err(RuleError::FaultyTable { line, problem, .. }) = Rule::from_definition(&text) else {
            panic!("{text}")
        };
        assert!(line == at && problem.contains(cause), "{line}: {problem}");
    }
}

#[test]
fn a_table_that_expands_too_far_is_refused_by_name() {
    let all = (1..256).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    let text = format!(
        "@RULE Vast\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\nvar a={{{all}}}\nvar b={{a}}\nvar c={{a}}\nvar d={{a}}\n0,a,a,b,b,c,c,d,d,1"
    );
    assert!(matches!(Rule::from_definition(&text), Err(RuleError::TooLarge { name, .. }) if name == "Vast"));
}

#[test]
fn two_tables_of_one_name_are_two_rules() {
    let rule = |transition: &str| Rule::from_definition(&format!("{HEAD}{transition}")).unwrap();
    assert_eq!(rule("100002"), rule("  100002\r\n\r\n"));
    let next =
        |transition| petri::tick(&Grid::from_cells([(0, 0)]).with_rule(rule(transition))).state((0, 0));
    assert_eq!([next("100002"), next("100000")], [2, 0]);
    assert!(size_of::<Rule>() <= 88);
}
