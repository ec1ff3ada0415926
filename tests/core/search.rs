//! The soup search, against the plain census.

use std::collections::BTreeMap;

use assert_cmd::cargo::cargo_bin_cmd;
use petri::analysis::census;
use petri::search::{Collection, Findings, MergeError, Search, SoupSymmetry, Soups, appearance};
use petri::{Rule, RunHandle, advance};

fn soups(rule: &str, symmetry: SoupSymmetry) -> Soups {
    Soups::new("test", symmetry, rule.parse().unwrap()).unwrap()
}

fn life() -> Soups {
    soups("B3/S23", SoupSymmetry::default())
}

fn search(numbers: std::ops::Range<u64>, threads: usize) -> Findings {
    Search::new(life(), threads).run(numbers, |_| true)
}

#[test]
fn the_fast_path_agrees_with_the_census_soup_by_soup() {
    for rule in ["B3/S23", "B36/S125", "B2-a/S12", "23/3/3"] {
        for symmetry in SoupSymmetry::all() {
            let soups = soups(rule, symmetry);
            // One search for all, so that what it has learnt from a soup is put to the test on the next.
            let mut search = Search::new(soups.clone(), 1);
            for number in 0..if symmetry == SoupSymmetry::default() { 10 } else { 2 } {
                let (fast, what) =
                    (search.run(number..number + 1, |_| true), format!("{rule} {symmetry} {number}"));
                let plain = census(&soups.grid(number), 100_000).unwrap();
                let objects =
                    plain.objects.into_iter().map(|tally| (tally.apgcode.unwrap(), tally.count as u64));
                assert_eq!(fast.objects, objects.collect::<BTreeMap<_, _>>(), "{what}");
                assert_eq!(fast.longest_lived, [(number, plain.settles_at.unwrap() as u64)], "{what}");
            }
        }
    }
}

#[test]
fn merged_shards_equal_one_run_on_any_number_of_threads() {
    let whole = search(5..305, 1);
    assert_eq!(search(5..305, 3), whole);
    let mut sum = search(200..305, 2);
    sum.merge(search(5..90, 1)).unwrap();
    assert_eq!(sum.gaps().collect::<Vec<_>>(), [(90, 199)]);
    assert_eq!(sum.merge(search(88..91, 1)), Err(MergeError::Overlap(88, 89)));
    sum.merge(search(90..200, 1)).unwrap();
    assert_eq!(sum, whole);
    let other_rule = Search::new(soups("B38/S23", SoupSymmetry::default()), 1).run(0..1, |_| true);
    assert_eq!(sum.merge(other_rule).unwrap_err().to_string(), "its rule is B38/S23, and not B3/S23");
}

#[test]
fn a_search_that_is_stopped_has_finished_a_whole_range() {
    assert_eq!(Search::new(life(), 2).run(7..u64::MAX, |begun| begun < 40), search(7..47, 1));
}

#[test]
fn a_soup_that_explodes_is_listed_and_not_counted() {
    let findings = Search::new(soups("B2/S", SoupSymmetry::default()), 2).run(0..2, |_| true);
    assert_eq!((findings.unsettled, findings.unsettled_count, findings.objects.len()), (vec![0, 1], 2, 0));
}

#[test]
fn a_switch_engine_is_counted_under_its_code_with_what_it_left_before() {
    for (number, code) in [
        (5542, "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"),
        (3247, "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"),
    ] {
        let soups = Soups::new("k_ceo3", SoupSymmetry::default(), Rule::LIFE).unwrap();
        let findings = Search::new(soups.clone(), 1).run(number..number + 1, |_| true);
        assert_eq!((findings.unsettled_count, findings.objects[code]), (0, 1));
        assert!(findings.objects["xs4_33"] > 0 && findings.longest_lived.is_empty());

        let found = appearance(&soups, number, code, &RunHandle::default()).unwrap();
        let engine_at =
            |generation| advance(&soups.grid(number), generation).unwrap().cropped(found.area_at(generation));
        let population = engine_at(found.generation).population();
        assert!(population > 0 && engine_at(found.generation + 11_520).population() >= population / 2);
    }
}

#[test]
fn puffers_that_fly_opposite_ways_are_each_counted() {
    let soups = Soups::new("a", "C2_4".parse().unwrap(), "B368/S245".parse().unwrap()).unwrap();
    let findings = Search::new(soups, 1).run(251..252, |_| true);
    let growing: Vec<u64> = findings
        .objects
        .iter()
        .filter(|(code, _)| code.starts_with("yl170_1_8_"))
        .map(|(_, &count)| count)
        .collect();
    assert_eq!(growing, [2]);
}

#[test]
fn a_find_appears_where_and_when_it_is_said_to() {
    for (apgcode, samples) in search(0..12, 1).samples {
        let found = appearance(&life(), samples[0], &apgcode, &RunHandle::default()).unwrap();
        let later = advance(&life().grid(samples[0]), found.generation + 6000).unwrap();
        let there = census(&later.cropped(found.area_at(later.generation())), 100).unwrap();
        assert!(there.objects.iter().any(|tally| tally.apgcode.as_ref() == Some(&apgcode)), "{apgcode}");
    }
}

#[test]
fn collections_merge_to_the_earliest_find_of_each_object() {
    let (mut early, mut late) = (Collection::default(), Collection::default());
    let first_finds = early.add_findings(&search(0..3, 1), "2026-01-01");
    assert!(
        first_finds.contains(&"xs4_33".to_owned())
            && early.add_findings(&search(0..3, 1), "2026-01-02").is_empty()
    );
    late.add_findings(&search(3..60, 1), "2026-02-02");
    let merged = late.clone().merged_with(early.clone());
    assert_eq!(merged, early.merged_with(late));
    let (shelf, whole) = (&merged.rules[&Rule::LIFE.to_string()], search(0..60, 1));
    assert!(shelf.objects.keys().eq(whole.objects.keys()));
    assert!(
        shelf.objects.iter().all(|(code, entry)| (entry.date == "2026-01-01") == first_finds.contains(code))
    );
    assert_eq!(
        shelf.longest_lived.as_ref().map(|(soup, age)| (soup.number, *age)),
        Some(whole.longest_lived[0])
    );
}

#[test]
fn the_shell_merges_files_and_names_what_is_wrong_with_them() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| {
        cargo_bin_cmd!("petri").current_dir(&folder).arg("search").args(words.split(' ')).output().unwrap()
    };
    for (name, words) in [("a", "s --first 0"), ("b", "s --first 9"), ("c", "t --first 5")] {
        std::fs::write(folder.path().join(name), run(&format!("--json --soups 5 --seed {words}")).stdout)
            .unwrap();
    }
    std::fs::write(folder.path().join("d"), "{\"seed\": ").unwrap();
    for (words, status, message) in [
        ("--merge a b", 0, "soups 5 to 8 are missing"),
        ("--merge a b a", 1, "overlaps another search, in soups 0 to 4"),
        ("--merge a c", 1, "cannot merge c: its seed is t"),
        ("--merge a d", 1, "cannot merge d: it is not what"),
        ("--rule WireWorld", 2, "no agreed apgcodes"),
        ("--symmetry C3", 2, "C2_4"),
        ("--first 18446744073709551615", 2, "2^64"),
    ] {
        let output = run(words);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(status) && said.contains(message), "{words}: {said}");
    }
}

#[test]
fn each_symmetry_has_a_plain_name_and_a_picture_of_its_own() {
    let all: Vec<_> = petri::search::SoupSymmetry::all().collect();
    for (place, one) in all.iter().enumerate() {
        for other in &all[..place] {
            assert_ne!((one.plain_name(), one.middle()), (other.plain_name(), other.middle()));
            assert_ne!(one.picture(), other.picture(), "{one} and {other}");
        }
    }
}

#[test]
fn a_soup_with_a_replicator_is_unsettled_and_those_around_it_are_counted() {
    let soups = Soups::new("1", SoupSymmetry::default(), "B36/S23".parse().unwrap()).unwrap();
    let findings = Search::new(soups.clone(), 1).run(160..170, |_| true);
    assert_eq!(findings.unsettled, [165]);
    let objects_of = |number| census(&soups.grid(number), 100_000).unwrap().objects;
    let others = (160..170).filter(|&number| number != 165).flat_map(objects_of);
    assert_eq!(findings.object_count(), others.map(|tally| tally.count as u128).sum());
}
