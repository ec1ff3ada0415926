//! The built-in patterns are what they claim to be.

use petri::library::{self, Category, entries};
use petri::{Grid, advance, tick};

/// The first generation at which the pattern is back in its first shape, and how far it has moved by then.
fn first_return(start: &Grid, within: u64) -> Option<(u64, (i64, i64))> {
    let corner = start.bounds()?.min();
    let mut grid = start.clone();
    for generation in 1..=within {
        grid = tick(&grid);
        let Some(bounds) = grid.bounds() else { continue };
        let dx = bounds.min().x - corner.x;
        let dy = bounds.min().y - corner.y;
        if start.translated(dx, dy).has_same_cells(&grid) {
            return Some((generation, (dx, dy)));
        }
    }
    None
}

#[test]
fn each_pattern_has_the_period_and_speed_that_it_claims() {
    assert!(entries().len() >= 100);
    for entry in entries() {
        assert!(entry.grid.population() > 0 && entry.about.ends_with('.'), "{}", entry.name);
        if entry.category != Category::Gun {
            let claimed = entry.period.map(|period| (period, entry.moves));
            assert_eq!(first_return(&entry.grid, entry.period.unwrap_or(4)), claimed, "{}", entry.name);
        }
    }
}

#[test]
fn each_gun_repeats_with_its_period_and_grows() {
    for entry in entries().iter().filter(|entry| entry.category == Category::Gun) {
        let area = entry.grid.bounds().unwrap().grown(20);
        let warm = advance(&entry.grid, 1000).unwrap();
        let after = |generations: u64| advance(&warm, generations.into()).unwrap();
        let period = (1..200).find(|&period| after(period).cropped(area).has_same_cells(&warm.cropped(area)));
        assert_eq!(period, entry.period, "{}", entry.name);
        assert!(after(4 * period.unwrap()).population() > warm.population(), "{}", entry.name);
    }
}

#[test]
fn every_name_finds_its_own_pattern_in_any_letter_case() {
    for name in library::names() {
        assert_eq!(library::find(&name.to_uppercase()).unwrap().info.name.as_deref(), Some(name));
    }
    assert!(library::find("diehard").is_some() && library::find("glider.rle").is_none());
}

#[test]
fn built_in_patterns_follow_the_default_rule() {
    let demo = library::demo().grid;
    for grid in entries()
        .iter()
        .filter(|entry| entry.category != Category::OtherRule)
        .map(|entry| &entry.grid)
        .chain([&demo, &Grid::default()])
    {
        assert_eq!(*grid.rule(), petri::Rule::LIFE);
    }
}
