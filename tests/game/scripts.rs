//! Golly's scripts in the window: consent, confinement, Undo, tabs, and stopping.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use bevy::input::keyboard::Key;
use bevy_egui::egui;
use petri::game::{
    Board, BrowseCommand, Console, CopiedText, DailyCommand, DialogCommand, EditCommand, FileCommand, Hand,
    RunCommand, ScriptCommand, Scripts, TabCommand, Tabs, View,
};
use petri::script::Question;
use petri::{Grid, Point};
use tempfile::TempDir;

use crate::harness::{Game, letter, points};

/// A game on an empty plane, with its home and a folder for scripts.
struct Bench {
    game: Game,
    home: TempDir,
    folder: TempDir,
}

impl Bench {
    fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut game = Game::stored_in(home.path());
        game.send(FileCommand::OpenPattern(Box::default()));
        game.frames(2);
        Self { game, home, folder: tempfile::tempdir().unwrap() }
    }

    fn drawn_on() -> Self {
        let mut bench = Self::new();
        for x in 0..3 {
            bench.game.send(EditCommand::BeginStroke(Point::new(x, 0)));
            bench.game.send(EditCommand::EndStroke);
        }
        bench
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        let file = self.folder.path().join(name);
        let start = if name == "a.py" { "import golly as g\n" } else { "local g = golly() " };
        fs::write(&file, format!("{start}{text}")).unwrap();
        file
    }

    fn start(&mut self, name: &str, text: &str) {
        let file = self.write(name, text);
        self.game.send(ScriptCommand::Run(file));
        self.game.send(ScriptCommand::Agree);
    }

    fn finish(&mut self) {
        self.game.until(|game| !game.get::<Scripts>().is_running());
        self.game.frames(2);
    }

    fn run(&mut self, text: &str) {
        self.start("a.lua", text);
        self.finish();
    }

    fn question(&mut self) -> Question {
        self.game
            .until(|game| game.get::<Scripts>().question().is_some() || !game.get::<Scripts>().is_running());
        self.game.frames(4);
        self.game.get::<Scripts>().question().unwrap_or_else(|| panic!("{}", self.console())).clone()
    }

    fn console(&self) -> String {
        self.game.get::<Console>().text()
    }

    fn until_printed(&mut self, words: &str) {
        self.game.until(|game| game.get::<Console>().text().contains(words));
    }
}

#[test]
fn a_whole_run_is_one_step_to_undo() {
    for text in [
        "for x = 1, 5 do g.setcell(x, 9, 1) g.update() g.sleep(20) end",
        "g.run(3) g.update() g.sleep(20) g.setcell(9, 9, 1) g.update() g.sleep(20) g.run(2)",
        "g.new('Other') g.setrule('WireWorld:T20,20') g.setcell(0, 0, 3) g.update() g.sleep(20) g.run(5)",
        "g.run(1001)",
        "g.setcell(9, 9, 1) error('halfway')",
    ] {
        let mut bench = Bench::drawn_on();
        let before = bench.game.grid().clone();
        bench.run(text);
        let after = bench.game.grid().clone();
        assert_ne!(after, before, "{text}");
        bench.game.send(EditCommand::Undo);
        assert_eq!(*bench.game.grid(), before, "{text}");
        bench.game.send(EditCommand::Redo);
        assert_eq!(*bench.game.grid(), after, "{text}");
        bench.game.send(EditCommand::Undo);
        bench.game.send(EditCommand::Undo);
        assert_eq!(bench.game.cells(), points([(0, 0), (1, 0)]), "{text}");
    }
}

#[test]
fn a_script_that_only_looks_adds_no_step() {
    let mut bench = Bench::drawn_on();
    bench.run("g.select(g.getrect()) g.setpos('40', '-7') g.setmag(2) g.show(g.getpop() .. ' cells')");
    assert!(bench.game.has_notice("3 cells") && bench.game.get::<Board>().selection().is_some());
    assert_eq!(bench.game.get::<View>().centre(), Point::new(40, -7));
    bench.game.send(EditCommand::Undo);
    assert_eq!(bench.game.cells().len(), 2);
}

#[test]
fn the_timeline_and_reset_go_on_from_what_a_script_leaves() {
    let mut bench = Bench::drawn_on();
    let seed = bench.game.grid().clone();
    bench.game.seek(3);
    bench.run("g.reset() g.run(7)");
    assert_eq!(bench.game.seek(6), petri::advance(&seed, 6).unwrap());
    bench.game.send(RunCommand::Reset);
    assert_eq!(*bench.game.grid(), seed);
    assert!(bench.game.earlier_boards().is_empty());
}

#[test]
fn a_drawing_that_a_script_takes_away_is_kept_even_through_a_crash() {
    for text in [
        "g.new('')",
        "g.select(g.getrect()) g.clear(0)",
        "g.run(1) g.setcell(9, 9, 1)",
        "g.setrule('B3/S23:P1,1')",
        "g.addlayer() g.setlayer(0) g.new('') g.setlayer(1)",
        "g.addlayer() g.setlayer(0) g.dellayer()",
    ] {
        let mut bench = Bench::drawn_on();
        let drawing = bench.game.grid().clone();
        bench.run(text);
        bench.game.until_stored();
        assert_eq!(Game::after_a_crash(bench.home.path()).missing(&[drawing]), [], "{text}");
    }
}

#[test]
fn layers_are_tabs() {
    let mut bench = Bench::drawn_on();
    let drawing = bench.game.grid().clone();
    bench.game.send(TabCommand::New);
    bench.run(
        "g.setlayer(0) local cells = g.getcells(g.getrect())
        g.addlayer() g.setcell(0, 0, 1) g.update() g.sleep(50) g.dellayer()
        g.addlayer() g.setname('Copy') g.putcells(cells, 0, 5)",
    );
    assert_eq!(bench.game.get::<Board>().title(), "Copy");
    assert_eq!(bench.game.grids_of_tabs(), [drawing.clone(), drawing.translated(0, 5), Grid::default()]);
    assert!(!bench.game.get::<Tabs>().can_reopen() && bench.game.earlier_boards().is_empty());
    bench.game.until_stored();
    assert_eq!(Game::after_a_crash(bench.home.path()).grids_of_tabs().len(), 3);
}

#[test]
fn the_player_can_use_other_tabs_and_modes_but_not_the_scripts_board() {
    let mut bench = Bench::new();
    let go = bench.folder.path().join("go");
    bench.start("a.lua", "while not io.open('go') do g.sleep(5) end g.setcell(1, 1, 1)");
    bench.game.send(EditCommand::BeginStroke(Point::new(5, 5)));
    assert!(bench.game.cells().is_empty() && bench.game.has_notice("A script is working"));
    bench.game.send(TabCommand::New);
    bench.game.send(EditCommand::BeginStroke(Point::new(5, 5)));
    bench.game.send(EditCommand::EndStroke);
    bench.game.keys(&[Key::Escape]);
    bench.game.send(DailyCommand::Today);
    fs::write(go, "").unwrap();
    bench.finish();
    bench.game.until_stored();
    let grids = Game::after_a_crash(bench.home.path()).grids_of_tabs();
    assert_eq!(grids, [Grid::from_cells([(1, 1)]), Grid::from_cells([(5, 5)])]);
}

#[test]
fn the_stop_button_or_closing_its_tab_stops_a_script_and_the_tab_reopens_free() {
    let mut bench = Bench::drawn_on();
    bench.start("a.lua", "while true do end");
    bench.game.frames(2);
    bench.game.press("Stop");
    bench.finish();
    bench.start("a.lua", "while true do end");
    bench.game.send(TabCommand::CloseCurrent);
    bench.finish();
    bench.game.send(TabCommand::Reopen);
    bench.game.send(RunCommand::Step);
    bench.game.until_stopped();
    assert_eq!(bench.game.cells(), points([(1, -1), (1, 0), (1, 1)]));
}

/// Whether a process is there, and is not just waiting to be counted as ended.
fn is_alive(process: &str) -> bool {
    fs::read_to_string(format!("/proc/{process}/stat")).is_ok_and(|state| !state.contains(") Z "))
}

#[test]
fn escape_stops_any_script_and_keeps_what_it_did() {
    let slow_step =
        "g.select({9, 9, 900, 900}) g.randfill(40) g.setrule('B3/S1234') print('begun') g.run(1 << 40)";
    for (name, text) in [
        ("a.lua", "g.setcell(0, 0, 1) print('begun') while true do end"),
        (
            "a.lua",
            "g.setcell(0, 0, 1) print('begun') while true do pcall(g.getpop) pcall(g.continue, '') end",
        ),
        ("a.lua", "g.setcell(0, 0, 1) print('begun') while true do g.note('again', false) end"),
        ("a.lua", "g.setcell(0, 0, 1) print('begun') string.find(('a'):rep(99), ('a-'):rep(20) .. 'b')"),
        ("a.lua", "g.setcell(0, 0, 1) print('begun') g.sleep(1e9)"),
        ("a.lua", slow_step),
        ("a.py", "g.setcell(0, 0, 1)\nprint('begun')\nwhile True: pass"),
    ] {
        let mut bench = Bench::new();
        bench.start(name, text);
        bench.until_printed("begun");
        bench.game.keys(&[Key::Escape]);
        bench.finish();
        assert!(bench.game.grid().population() > 0 && bench.game.has_notice("was stopped"), "{text}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_is_left_after_a_stop_a_crash_or_quitting() {
    let start = "import os, signal, subprocess\nchild = subprocess.Popen(['sleep', '600'])
open('ids', 'w').write(f'{os.getpid()} {os.getppid()} {child.pid}')\nprint('begun')\ng.getpop()\n";
    for (end, stops) in [
        ("while True: pass", true),
        ("while True: pass", false),
        ("os.abort()", false),
        ("os.kill(os.getppid(), signal.SIGKILL)\nwhile True: pass", false),
    ] {
        let mut bench = Bench::drawn_on();
        bench.start("a.py", &format!("{start}{end}"));
        let has_ended = |game: &Game| !game.get::<Scripts>().is_running();
        bench.game.until(|game| game.get::<Console>().text().contains("begun") || has_ended(game));
        let ids = fs::read_to_string(bench.folder.path().join("ids")).unwrap();
        if stops {
            bench.game.send(ScriptCommand::Stop);
        }
        if stops || end.starts_with("os") {
            bench.finish();
            assert_eq!(bench.game.cells().len(), 3);
        } else {
            bench.game = Game::new();
        }
        bench.game.until(|_| !ids.split(' ').any(is_alive));
    }
}

#[test]
fn a_new_or_changed_script_is_shown_before_it_runs() {
    let mut bench = Bench::new();
    let file = bench.write("a.lua", "g.setcell(0, 0, 1)");
    bench.game.send(ScriptCommand::Run(file.clone()));
    bench.game.frames(4);
    assert!(bench.game.shows("g.setcell(0, 0, 1)") && !bench.game.get::<Scripts>().is_running());
    bench.game.key(egui::Key::Enter);
    assert!(!bench.game.get::<Scripts>().is_running());
    // What runs is what was shown.
    bench.write("a.lua", "g.setcell(7, 7, 1)");
    bench.game.press("Run it");
    bench.finish();
    assert_eq!(bench.game.cells(), points([(0, 0)]));

    bench.game.send(ScriptCommand::RunAgain);
    bench.game.frames(4);
    bench.game.press("Do not run it");
    bench.game.frames(2);
    bench.game.send(ScriptCommand::Agree);
    assert!(!bench.game.get::<Scripts>().is_running());

    bench.write("a.lua", "g.setcell(0, 0, 1)");
    bench.game.until_stored();
    bench.game = Game::after_a_crash(bench.home.path());
    bench.game.send(ScriptCommand::RunAgain);
    assert!(bench.game.get::<Scripts>().offered().is_none() && bench.console().contains("a.lua"));

    bench.finish();
    bench.game.send(ScriptCommand::Run(bench.write("a.py", "")));
    bench.game.frames(4);
    assert!(bench.game.shows("Python cannot be confined"));
}

#[test]
fn no_way_of_opening_a_script_runs_it() {
    let mut bench = Bench::new();
    let proof = bench.folder.path().join("ran");
    for (name, text) in [("a.lua", "io.open('ran', 'w'):close()"), ("a.py", "open('ran', 'w').close()")] {
        // Even one that is trusted.
        bench.start(name, text);
        bench.finish();
        fs::remove_file(&proof).unwrap();
        let file = bench.folder.path().join(name);
        let source = fs::read_to_string(&file).unwrap();
        let archive = bench.folder.path().join("a.zip");
        let mut zip = zip::ZipWriter::new(fs::File::create(&archive).unwrap());
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(source.as_bytes()).unwrap();
        zip.finish().unwrap();
        bench.game.world().resource_mut::<CopiedText>().0 = source;

        let check = |game: &mut Game| {
            assert!(!game.get::<Scripts>().is_running());
            game.until_idle();
            assert!(!game.get::<Scripts>().is_running() && !proof.exists());
            game.send(DialogCommand::Close);
        };
        for dropped in [file.clone(), archive.clone(), bench.folder.path().into()] {
            bench.game.drop_files(&[dropped]);
            check(&mut bench.game);
        }
        for command in commands![
            FileCommand::Open(file.clone()),
            FileCommand::Open(archive.clone()),
            FileCommand::OpenClipboard,
            EditCommand::Paste,
            BrowseCommand::Folder(bench.folder.path().into()),
            ScriptCommand::RunClipboard,
        ] {
            bench.game.send(command);
            check(&mut bench.game);
        }
        for arguments in
            [vec![file.as_path()], vec![Path::new("run"), &file], vec![Path::new("run"), &archive]]
        {
            let mut petri = std::process::Command::new(env!("CARGO_BIN_EXE_petri"));
            petri.args(arguments).env_clear().env("HOME", bench.home.path()).output().unwrap();
            assert!(!proof.exists());
        }
    }
}

#[test]
#[cfg(unix)]
fn lua_asks_before_it_leaves_its_folders() {
    let mut bench = Bench::new();
    let outside = tempfile::tempdir().unwrap();
    let secret = outside.path().join("secret.lua");
    let original = "print('the ' .. 'secret')";
    fs::write(&secret, original).unwrap();
    fs::write(outside.path().join("other.py"), "").unwrap();
    std::os::unix::fs::symlink(outside.path(), bench.folder.path().join("link")).unwrap();
    fs::write(bench.folder.path().join("beside.py"), "").unwrap();
    let climbing = format!("../{}/secret.lua", outside.path().file_name().unwrap().to_str().unwrap());
    let attempts = [
        "io.open(path)",
        "io.open(path, 'r+')",
        "io.lines(path)",
        "io.input(path)",
        "io.output(path)",
        "os.remove(path)",
        "os.rename(path, 'mine')",
        "os.rename('a.lua', path)",
        "dofile(path)",
        "loadfile(path)",
        "package.path = path require('any')",
        "g.open(path)",
        "g.load(path)",
        "g.save(path, 'rle')",
        "g.store({}, path)",
        "g.getfiles(path:match('.*/'))",
        "os.execute('rm ' .. path)",
        "io.popen('rm ' .. path)",
        "g.open('beside.py')",
        "io.open('beside.py', 'w')",
    ];
    for path in [secret.to_str().unwrap(), "link/secret.lua", &climbing] {
        let lines = attempts.map(|attempt| format!("pcall(function() {attempt} end)")).join("\n");
        bench.start("a.lua", &format!("local path = '{path}'\n{lines}"));
        for attempt in attempts {
            assert!(matches!(bench.question(), Question::Permission { .. }), "{attempt}");
            // Enter refuses.
            bench.game.key(egui::Key::Enter);
        }
        bench.finish();
    }
    assert_eq!(fs::read_to_string(&secret).unwrap(), original);
    assert!(!bench.console().contains("the secret"));

    bench.start(
        "a.lua",
        "dofile('link/secret.lua') dofile('link/secret.lua') io.open('link/secret.lua', 'w')",
    );
    bench.question();
    bench.game.press("Allow");
    assert!(
        matches!(bench.question(), Question::Permission { deed, .. } if deed == "change or remove this file")
    );
    assert_eq!(bench.console().matches("the secret").count(), 2);
}

#[test]
fn lua_has_no_way_around_the_questions() {
    let mut bench = Bench::new();
    bench.run(
        "assert(not load(string.dump(function() end), 'made up', 'b'))
        assert(not pcall(package.loadlib, 'libc.so.6', 'system'))
        assert(not debug.getupvalue and not debug.getregistry and not debug.getinfo(1).func)
        assert(not io.open('/etc/passwd\\0/../..' .. g.getdir('temp') .. 'a'))
        assert(io.read() == nil)
        for _, folder in ipairs({ '', g.getdir('data'), g.getdir('temp') }) do assert(io.open(folder .. 'a', 'w')) end
        print('confined')",
    );
    assert!(bench.console().contains("confined"), "{}", bench.console());
}

#[test]
fn a_script_beside_petris_own_files_does_not_get_them() {
    let mut bench = Bench::new();
    let file = bench.home.path().join("a.lua");
    fs::write(&file, "io.open('scripts.json', 'w')").unwrap();
    bench.game.send(ScriptCommand::Run(file));
    bench.game.send(ScriptCommand::Agree);
    assert!(matches!(bench.question(), Question::Permission { .. }));
}

#[test]
fn questions_are_answered_in_dialogs() {
    let mut bench = Bench::new();
    let chosen = bench.home.path().join("chosen.rle");
    bench.start(
        "a.lua",
        "print(g.getstring('How many?', '5'), g.query('Sure?', '', 'Go', 'Stay'))
        g.save(g.savedialog(), 'rle')
        g.getstring('Again?') print('went on')",
    );
    bench.question();
    bench.game.fill("Answer", "12");
    bench.game.enter();
    bench.question();
    bench.game.press("Stay");
    bench.question();
    bench.game.fill("Path", chosen.to_str().unwrap());
    bench.game.press("Choose");
    bench.question();
    bench.game.press("Close");
    bench.finish();
    assert!(
        chosen.exists() && bench.console().ends_with("12    Stay\nThe script was cancelled.\n"),
        "{}",
        bench.console()
    );
}

#[test]
fn a_script_that_listens_gets_keys_and_clicks_in_place_of_petri() {
    let mut bench = Bench::new();
    bench.run("g.setrule('B3/S23:T20,20')");
    bench.start("a.lua", "while true do local event = g.getevent() if event ~= '' then print(event) end end");
    bench.game.until(|game| game.get::<Scripts>().is_listening());
    let view = bench.game.get::<View>().cell_size();
    bench.game.click(7, 12);
    bench.game.keys(&[letter("+")]);
    bench.game.keys(&[Key::Shift, letter("A")]);
    bench.game.keys(&[Key::Control, letter("t")]);
    assert_eq!(bench.game.get::<Tabs>().ids().len(), 1);
    bench.until_printed("click -3 2 left none\nmup left\nkey + none\nkup +\nkey a shift\n");
    bench.game.frames(30);
    assert!(bench.game.cells().is_empty() && (bench.game.get::<View>().cell_size() - view).abs() < 1e-9);
}

#[test]
fn the_console_runs_lines_and_keeps_its_variables() {
    let mut bench = Bench::drawn_on();
    bench.game.send(ScriptCommand::ToggleConsole);
    for line in [
        "cells = g.getcells(g.getrect())",
        "cells",
        "g.putcells(cells, 0, 9)",
        "nonsense()",
        "petri.census().objects",
    ] {
        bench.game.frames(2);
        bench.game.fill("A line of Lua", line);
        bench.game.enter();
        bench.finish();
    }
    for words in ["{0, 0, 1, 0, 2, 0}", "console:1: attempt to call", "{xp2_7 = 2}"] {
        assert!(bench.console().contains(words), "{}", bench.console());
    }
    bench.game.send(EditCommand::Undo);
    assert_eq!(bench.game.cells().len(), 3);
}

#[test]
fn the_players_own_scripts_are_found_by_name() {
    let mut bench = Bench::new();
    fs::create_dir(bench.home.path().join("scripts")).unwrap();
    fs::write(bench.home.path().join("scripts/herringbone.lua"), "golly().setclipstr('done')").unwrap();
    bench.game.keys(&[Key::Control, letter("k")]);
    bench.game.frames(4);
    bench.game.fill("What do you want to do?", "herringb");
    bench.game.enter();
    bench.game.frames(4);
    bench.game.press("Run it");
    bench.finish();
    assert_eq!(bench.game.get::<CopiedText>().0, "done");
}

#[test]
fn a_script_that_catches_the_stop_has_time_to_put_the_cells_back() {
    let python = "cells = g.getcells(g.getrect())
try:
    g.new('')
    print('begun')
    while True:
        g.getevent()
finally:
    g.sleep(600)
    g.putcells(cells)";
    let lua = "local cells = g.getcells(g.getrect())
        local _, cause = pcall(function() g.new('') print('begun') g.sleep(1e9) end)
        g.continue(cause) g.sleep(600) g.putcells(cells)";
    for (name, text) in [("a.py", python), ("a.lua", lua)] {
        let mut bench = Bench::drawn_on();
        bench.start(name, text);
        bench.until_printed("begun");
        bench.game.send(ScriptCommand::Stop);
        bench.finish();
        assert_eq!(bench.game.cells().len(), 3, "{name}");
    }
}

#[test]
fn the_pen_and_the_scripts_drawing_state_follow_each_other() {
    let mut bench = Bench::new();
    bench.start(
        "a.lua",
        "g.setrule('//5') g.setoption('drawingstate', 0) while g.getoption('drawingstate') ~= 4 do g.sleep(5) end",
    );
    bench.game.until(|game| game.get::<Hand>().state == Some(0));
    bench.game.world().resource_mut::<Hand>().state = Some(4);
    bench.finish();
    assert_eq!(bench.game.get::<Hand>().state, Some(4));
}
