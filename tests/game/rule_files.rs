//! Rule files and zip files.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use petri::game::{
    Board, CopiedText, EditCommand, FileCommand, LibraryCommand, RulesCommand, RunCommand, TabCommand, Tabs,
};
use petri::{Grid, Rule};

use crate::harness::{Game, files_under};

/// A rule in which every cell of state 1 becomes `next`.
fn definition(name: &str, next: u8) -> String {
    format!(
        "@RULE {name}\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n\
         var a={{0,1,2,3}}\nvar b={{a}}\nvar c={{a}}\nvar d={{a}}\n1,a,b,c,d,{next}\n@NAMES\n1 seed\n"
    )
}

fn drop_text(game: &mut Game, name: &str, text: &str) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    game.drop_files(&[folder.path().join(name)]);
    game.until_idle();
}

fn zip_of(folder: &Path, files: &[(&str, &str)]) -> PathBuf {
    let path = folder.join(format!("{}.zip", files.len()));
    let mut zip = zip::ZipWriter::new(fs::File::create(&path).unwrap());
    for (name, text) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    path
}

#[test]
fn a_dropped_rule_is_installed_followed_listed_and_found_by_name() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    drop_text(&mut game, "Ripen (1).rule", &definition("Ripen", 2));
    let ripen = *game.grid().rule();
    assert_eq!((ripen.to_string().as_str(), game.grid().population()), ("Ripen", 0));
    assert!(game.has_notice("Installed Ripen") && game.shows("1 · seed"));

    game.send(RulesCommand::SetRule(Rule::LIFE));
    game.press("Rule");
    game.fill("Search rules", "rip");
    game.press("Ripen");
    game.until(|game| *game.grid().rule() == ripen);
    game.send(RulesCommand::SetRule(Rule::LIFE));
    game.press("Rule");
    game.fill("Rule text", "Ripen:T50,50");
    game.enter();
    assert_eq!(game.grid().rule_string(), "Ripen:T50,50");
    drop_text(&mut game, "one.rle", "x = 1, y = 1, rule = Ripen\nC!");
    assert_eq!((*game.grid().rule(), game.grid().population()), (ripen, 1));

    drop_text(&mut game, "Ripen.rule", &definition("Ripen", 3));
    assert!(*game.grid().rule() != ripen && game.has_notice("Ripen.rule.replaced-1"));
    assert_eq!(files_under(&home.path().join("rules")).len(), 2);
}

#[test]
fn a_pasted_rule_is_installed_too() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    game.world().resource_mut::<CopiedText>().0 = definition("Pasted", 2);
    game.press("Edit");
    game.press("Paste");
    game.until(|game| game.grid().rule().to_string() == "Pasted");
    assert!(home.path().join("rules/Pasted.rule").is_file());
}

#[test]
fn a_faulty_rule_file_is_not_installed() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    drop_text(&mut game, "Bad.rule", &definition("Bad", 9));
    assert!(game.has_notice("Cannot open") && game.has_notice("line 10"));
    assert_eq!((*game.grid().rule(), files_under(&home.path().join("rules")).len()), (Rule::LIFE, 0));
}

#[test]
fn tabs_earlier_boards_and_kept_patterns_open_when_their_rules_file_has_gone() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    drop_text(&mut game, "Gone.rule", &definition("Gone", 2));
    game.click(3, 3);
    let closed = game.grid().clone();
    game.send(TabCommand::CloseCurrent);
    game.frames(3);
    game.click(1, 1);
    game.send(RunCommand::Step);
    game.until_stopped();
    game.send(EditCommand::SelectAll);
    game.send(LibraryCommand::Keep("Ripe".into()));
    let open = game.grid().clone();
    drop(game);
    fs::remove_dir_all(home.path().join("rules")).unwrap();

    let mut game = Game::stored_in(home.path());
    assert_eq!((game.grid(), open.state((1, 1))), (&open, 2));
    let earlier = game.earlier_boards();
    assert_eq!(game.reopen(&earlier[0]), closed);
    game.press("Ripe");
    game.press("Open alone");
    assert_eq!((game.grid().rule(), game.grid().state((0, 0))), (open.rule(), 2));
}

#[test]
fn a_kept_pattern_keeps_its_marks() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    drop_text(&mut game, "marked.rle", "x = 2, y = 1, rule = LifeHistory\nCD!");
    let marked = game.grid().clone();
    game.send(EditCommand::SelectAll);
    game.send(LibraryCommand::Keep("Two marks".into()));
    game.send(TabCommand::CloseCurrent);
    drop(game);
    let mut game = Game::stored_in(home.path());
    game.press("Two marks");
    game.press("Open alone");
    assert_eq!(*game.grid(), marked);
}

#[test]
fn a_zip_opens_its_one_pattern_or_offers_its_several() {
    let folder = tempfile::tempdir().unwrap();
    let rule = definition("Zipped", 2);
    let files = [
        ("Zipped.rule", rule.as_str()),
        ("pair.rle", "#N Pair\nx = 2, y = 1, rule = Zipped\nAC!"),
        ("row.rle", "#N Row of three\nx = 3, y = 1\n3o!"),
    ];
    let one = zip_of(folder.path(), &files[..2]);
    let several = zip_of(folder.path(), &files);
    let mut game = Game::new();
    // The second file waits for the choice.
    game.drop_files(&[several.clone(), one]);
    game.until(|game| game.shows("2 patterns in 3.zip"));
    game.until_idle();
    assert_eq!(game.get::<Board>().title(), "Glider and pulsar");
    game.press("Row of three");
    game.until(|game| game.get::<Tabs>().ids().len() == 2);
    game.send(FileCommand::Open(several));
    game.until(|game| game.shows("Open them all"));
    game.press("Open them all");
    assert_eq!(game.grids_of_tabs().iter().map(Grid::population).collect::<Vec<_>>(), [3, 2, 2, 3]);
}
