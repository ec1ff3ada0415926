//! What earlier boards cost a launch, and what panning writes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use bevy::math::DVec2;
use bevy::prelude::*;
use divan::{Bencher, bench};
use petri::game::{FileCommand, TabCommand, Unsaved, UserFolders, ViewCommand, restore};
use petri::{Rect, Soup, Symmetry};

use crate::{new_game, send, soup};

fn launch(home: &Path) -> App {
    let mut app = new_game();
    restore(app.world_mut(), UserFolders::inside(home));
    app.update();
    app
}

/// From nothing to the first frame. One in twenty of the earlier boards is a 2048x2048 soup.
#[bench(args = [0, 200], sample_count = 20, sample_size = 1)]
fn launch_with_earlier_boards(bencher: Bencher, boards: u64) {
    let home = tempfile::tempdir().unwrap();
    let mut app = launch(home.path());
    for seed in 0..boards {
        let side = if seed % 20 == 0 { 2048 } else { 64 };
        let recipe = Soup { percent: 50, symmetry: Symmetry::None, seed };
        let grid = petri::Grid::default().randomised(Rect::at((0, 0), side, side), recipe).unwrap();
        send(&mut app, FileCommand::OpenPattern(Box::new(grid.into())));
        send(&mut app, TabCommand::CloseCurrent);
    }
    drop(app);
    assert_eq!(fs::read_dir(home.path().join("earlier")).into_iter().flatten().count() as u64, boards);
    bencher.bench_local(|| launch(home.path()));
}

#[bench(sample_count = 1, sample_size = 1)]
fn pan_a_2048_soup_for_ten_seconds() {
    let home = tempfile::tempdir().unwrap();
    let mut app = launch(home.path());
    send(&mut app, FileCommand::OpenPattern(Box::new(soup(2048).into())));
    while !app.world().resource::<Unsaved>().is_empty() {
        app.update();
    }
    let began = Instant::now();
    let before = files_under(home.path());
    let mut written = BTreeMap::new();
    while began.elapsed() < Duration::from_secs(10) {
        send(&mut app, ViewCommand::Pan(DVec2::X));
        written.extend(files_under(home.path()).into_iter().filter(|(file, _)| !before.contains_key(file)));
        std::thread::sleep(Duration::from_millis(16));
    }
    eprintln!("panning wrote {} files, the largest of {:?} bytes", written.len(), written.values().max());
}

/// The length of each file, by its path and the time at which it was written.
fn files_under(folder: &Path) -> BTreeMap<(PathBuf, SystemTime), u64> {
    let entries = fs::read_dir(folder)
        .unwrap()
        .flatten()
        .filter_map(|entry| Some((entry.path(), entry.metadata().ok()?)));
    let files = |(path, about): (PathBuf, fs::Metadata)| {
        if about.is_dir() {
            files_under(&path)
        } else {
            [((path, about.modified().unwrap()), about.len())].into()
        }
    };
    entries.flat_map(files).collect()
}
