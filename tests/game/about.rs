//! Help > About Petri.

use crate::harness::Game;

#[test]
fn about_has_the_version_the_folders_and_the_licences() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    game.press("Help");
    game.press("About Petri");
    assert!(game.shows(concat!("Petri ", env!("CARGO_PKG_VERSION"))));
    assert!(game.shows(&home.path().join("logs").display().to_string()));
    assert!(game.shows("SIMD INSTRUCTIONS"));
    assert!(!game.shows("Permission is hereby granted"));
    game.press("Petri: the MIT licence");
    game.until(|game| game.shows("Permission is hereby granted"));
}
