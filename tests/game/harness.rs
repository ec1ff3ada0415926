//! One headless game, with its real panels, driven by hand.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput, NativeKeyCode};
use bevy::input::mouse::MouseButtonInput;
use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::window::{FileDragAndDrop, PrimaryWindow, WindowEvent, WindowResolution};
use bevy_egui::egui;
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use petri::game::{
    AutosaveCommand, Board, ChallengeCommand, Command, EarlierBoard, EarlierBoards, FileCommand, Jobs,
    Notices, Playback, RulesCommand, RunCommand, Scripts, Settings, TabCommand, Tabs, Unsaved, UserFolders,
    View, ViewCommand, draw, restore,
};
use petri::{Grid, Point, Rect, Soup, Symmetry};

/// A list of commands of any features.
macro_rules! commands {
    ($($command:expr),* $(,)?) => { vec![$(petri::game::Command::from($command)),*] };
}

pub const FRAME: Duration = Duration::from_nanos(16_666_667);

pub struct Game {
    pub panels: Harness<'static, App>,
    pub window: Entity,
    scale: f32,
    /// The folder that `after_a_crash` made, which is deleted with the game.
    pub copied_home: Option<tempfile::TempDir>,
}

impl Game {
    pub fn new() -> Self {
        Self::in_window(1360, 850, 1.0, |_| {})
    }

    /// A game on an infinite plane, unless the RLE names a board.
    pub fn with(rle: &str) -> Self {
        let mut game = Self::new();
        game.send(FileCommand::OpenPattern(Box::new(petri::format::read(rle.as_bytes()).unwrap())));
        game
    }

    /// A game on the first scene, in its box of 40 by 40.
    pub fn in_a_box() -> Self {
        let mut game = Self::new();
        game.send(RulesCommand::OpenDemo);
        game.frames(1);
        game
    }

    /// A game that keeps its files in `home`. Unless that has settings, the side panels are unfolded.
    pub fn stored_in(home: &Path) -> Self {
        let has_settings = home.join("settings.json").exists();
        let mut game = Self::at_first_launch(home);
        if !has_settings {
            unfold_panels(game.world());
            game.frames(4);
        }
        game
    }

    /// Likewise, with the panels as the settings have them.
    pub fn at_first_launch(home: &Path) -> Self {
        let mut game =
            Self::in_window(1360, 850, 1.0, |app| restore(app.world_mut(), UserFolders::inside(home)));
        game.until_idle();
        game
    }

    /// What a launch finds after a crash: a copy of `home` as it is now, with the game still running.
    pub fn after_a_crash(home: &Path) -> Self {
        let copy = tempfile::tempdir().unwrap();
        copy_folder(home, copy.path());
        let mut game = Self::stored_in(copy.path());
        game.copied_home = Some(copy);
        game
    }

    pub fn in_window(width: u32, height: u32, scale: f32, prepare: impl FnOnce(&mut App)) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, petri::game::plugin));
        app.init_resource::<Assets<Image>>().insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        unfold_panels(app.world_mut());
        app.world_mut().resource_mut::<Scripts>().program = env!("CARGO_BIN_EXE_petri").into();
        prepare(&mut app);
        let resolution = WindowResolution::new(width * scale as u32, height * scale as u32)
            .with_scale_factor_override(scale);
        let window = app.world_mut().spawn((Window { resolution, ..default() }, PrimaryWindow)).id();
        let builder =
            Harness::builder().with_size([width as f32, height as f32]).with_pixels_per_point(scale);
        let panels = builder.build_ui_state(|ui, app: &mut App| draw(ui, app.world_mut()), app);
        let mut game = Self { panels, window, scale, copied_home: None };
        game.frames(4);
        // Tests click anywhere in the first 40 by 40 cells, and the first view shows fewer.
        if *game.grid() == first_grid() && !game.has_in_view(Rect::at((0, 0), 40, 40)) {
            game.send(ViewCommand::Look { at: Point::new(20, 20), cell_size: f64::from(14.0 * scale) });
            game.frames(1);
        }
        game
    }

    pub fn world(&mut self) -> &mut World {
        self.panels.state_mut().world_mut()
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.panels.state().world().resource()
    }

    pub fn grid(&self) -> &Grid {
        self.get::<Board>().grid()
    }

    pub fn cells(&self) -> BTreeSet<Point> {
        self.grid().cells_in(Rect::EVERYTHING).map(|(cell, _)| cell).collect()
    }

    pub fn has_in_view(&self, cells: Rect) -> bool {
        self.get::<View>().visible().intersection(cells) == Some(cells)
    }

    pub fn is_running(&self) -> bool {
        self.get::<Playback>().is_running()
    }

    pub fn has_notice(&self, words: &str) -> bool {
        self.get::<Notices>().iter().any(|notice| notice.text.contains(words))
    }

    pub fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.panels.state_mut().update();
            self.panels.step();
        }
    }

    /// Runs frames until `done`, however long background work takes.
    pub fn until(&mut self, done: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !done(self) {
            assert!(began.elapsed() < Duration::from_mins(1), "it never happened");
            self.frames(1);
            std::thread::yield_now();
        }
    }

    pub fn until_stopped(&mut self) {
        self.until(|game| !game.is_running());
    }

    pub fn until_stored(&mut self) {
        self.until(|game| game.get::<Unsaved>().is_empty());
    }

    /// Waits until every job has ended, and what it found has been taken in.
    pub fn until_idle(&mut self) {
        loop {
            self.until(|game| game.get::<Jobs>().are_idle());
            self.frames(2);
            if self.get::<Jobs>().are_idle() {
                return self.frames(1);
            }
        }
    }

    /// Adds a command for the next frame.
    pub fn queue(&mut self, command: impl Into<Command>) {
        self.world().write_message(command.into());
    }

    pub fn send(&mut self, command: impl Into<Command>) {
        self.queue(command);
        self.frames(1);
    }

    pub fn save_to(&mut self, file: &Path) {
        self.send(FileCommand::SaveTo(file.into()));
        self.until_idle();
    }

    pub fn drop_files(&mut self, files: &[PathBuf]) {
        let window = self.window;
        for path_buf in files.iter().cloned() {
            self.world().write_message(WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile {
                window,
                path_buf,
            }));
        }
        self.frames(1);
    }

    /// The grid of each tab, from the left. It switches through them all.
    pub fn grids_of_tabs(&mut self) -> Vec<Grid> {
        let tabs = self.get::<Tabs>().ids();
        let current = self.get::<Tabs>().current();
        let mut grid_of = |tab| {
            self.send(TabCommand::Show(tab));
            self.until_stopped();
            self.grid().clone()
        };
        let grids = tabs.into_iter().map(&mut grid_of).collect();
        grid_of(current);
        grids
    }

    /// Opens the list of earlier boards, and leaves it open.
    pub fn earlier_boards(&mut self) -> Vec<EarlierBoard> {
        self.send(AutosaveCommand::ShowEarlier);
        self.until(|game| game.get::<EarlierBoards>().list.is_some());
        self.frames(3);
        self.get::<EarlierBoards>().list.clone().unwrap()
    }

    /// Opens an earlier board, and returns its seed.
    pub fn reopen(&mut self, board: &EarlierBoard) -> Grid {
        let tab = self.get::<Tabs>().current();
        self.send(AutosaveCommand::Reopen(Box::new(board.clone())));
        self.until(|game| game.get::<Tabs>().current() != tab);
        self.get::<Board>().timeline().seed().clone()
    }

    /// Goes to a generation, and returns its grid.
    pub fn seek(&mut self, generation: u128) -> Grid {
        self.send(RunCommand::Seek(generation));
        self.until_stopped();
        self.grid().clone()
    }

    /// Those of these grids that are on the timeline of no tab and of no earlier board.
    pub fn missing(&mut self, wanted: &[Grid]) -> Vec<Grid> {
        let mut missing = wanted.to_vec();
        let mut look_in_front = |game: &mut Self| {
            let timeline = game.get::<Board>().timeline().clone();
            let edited = timeline.start()..=timeline.seed().generation();
            missing.retain(|grid| {
                let generation = grid.generation();
                let is_there = *timeline.seed() == *grid
                    || edited.contains(&generation) && game.seek(generation) == *grid;
                !is_there
            });
        };
        self.send(ChallengeCommand::Leave);
        for tab in self.get::<Tabs>().ids() {
            self.send(TabCommand::Show(tab));
            look_in_front(self);
        }
        for board in self.earlier_boards() {
            self.reopen(&board);
            look_in_front(self);
        }
        missing
    }

    pub fn has_quit(&self) -> bool {
        self.panels.state().should_exit().is_some()
    }

    fn control<'a>(&'a self, label: &'a str) -> egui_kittest::Node<'a> {
        let is_control =
            |node: &egui_kittest::Node| node.accesskit_node().role() != egui::accesskit::Role::Label;
        self.panels.get_all_by_label(label).rfind(is_control).unwrap()
    }

    /// Clicks the control with this label.
    pub fn press(&mut self, label: &str) {
        self.control(label).click_accesskit();
        self.frames(3);
    }

    pub fn shows(&self, words: &str) -> bool {
        self.panels.query_all_by_label_contains(words).next().is_some()
    }

    /// Replaces the text of a field, and leaves the focus in it.
    pub fn fill(&mut self, label: &str, text: &str) {
        self.control(label).focus();
        self.frames(2);
        self.panels.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
        self.control(label).type_text(text);
        self.frames(2);
    }

    pub fn enter(&mut self) {
        self.panels.key_press(egui::Key::Enter);
        self.frames(2);
    }

    pub fn pixel_of(&self, cell: impl Into<Point>) -> DVec2 {
        let view = self.get::<View>();
        view.corner_of(cell.into()) + view.cell_size() / 2.0
    }

    pub fn point_at(&mut self, pixel: DVec2) {
        let window = self.window;
        let position = pixel.as_vec2() / self.scale;
        self.world().write_message(WindowEvent::CursorMoved(CursorMoved { window, position, delta: None }));
    }

    /// Drags through these pixels, all within one frame.
    pub fn drag_pixels(&mut self, button: MouseButton, path: &[DVec2]) {
        let window = self.window;
        let click = |state| WindowEvent::MouseButtonInput(MouseButtonInput { button, state, window });
        self.point_at(path[0]);
        self.world().write_message(click(ButtonState::Pressed));
        for &pixel in &path[1..] {
            self.point_at(pixel);
        }
        self.world().write_message(click(ButtonState::Released));
        self.frames(2);
    }

    pub fn drag(&mut self, path: &[(i64, i64)]) {
        let pixels: Vec<DVec2> = path.iter().map(|&cell| self.pixel_of(cell)).collect();
        self.drag_pixels(MouseButton::Left, &pixels);
    }

    pub fn click(&mut self, x: i64, y: i64) {
        self.drag(&[(x, y)]);
    }

    /// Presses these keys in order, and releases them.
    pub fn keys(&mut self, keys: &[Key]) {
        self.keys_at(keys, KeyCode::Unidentified(NativeKeyCode::Unidentified));
    }

    /// Presses a key for the game and for its panels, as the real window does.
    pub fn key(&mut self, key: egui::Key) {
        let named = match key {
            egui::Key::ArrowLeft => Key::ArrowLeft,
            egui::Key::ArrowRight => Key::ArrowRight,
            egui::Key::ArrowUp => Key::ArrowUp,
            egui::Key::ArrowDown => Key::ArrowDown,
            egui::Key::Enter => Key::Enter,
            egui::Key::Escape => Key::Escape,
            egui::Key::Space => Key::Space,
            egui::Key::Tab => Key::Tab,
            other => panic!("add {other:?} here"),
        };
        self.panels.key_press(key);
        self.keys(&[named]);
    }

    /// Likewise, with the place on the keyboard that the last one has.
    pub fn keys_at(&mut self, keys: &[Key], key_code: KeyCode) {
        let window = self.window;
        for state in [ButtonState::Pressed, ButtonState::Released] {
            for key in keys {
                let input = KeyboardInput {
                    key_code,
                    logical_key: key.clone(),
                    state,
                    text: None,
                    repeat: false,
                    window,
                };
                self.world().write_message(WindowEvent::KeyboardInput(input));
            }
        }
        self.frames(2);
    }

    pub fn zoom(&mut self, notches: f64) {
        self.send(ViewCommand::Zoom { notches, at: None });
        self.frames(40);
    }
}

/// Most tests use the side panels, which a first launch has folded.
fn unfold_panels(world: &mut World) {
    let mut settings = world.resource_mut::<Settings>();
    settings.shows_library = true;
    settings.shows_inspector = true;
}

/// What a first launch shows.
pub fn first_grid() -> Grid {
    petri::library::demo().grid.with_edges(petri::Edges::PLANE)
}

/// Every file under a folder.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

pub fn copy_folder(from: &Path, to: &Path) {
    for file in files_under(from) {
        let copy = to.join(file.strip_prefix(from).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
}

/// A square of cells on the plane, half of them alive.
pub fn soup(side: u64, seed: u64) -> Grid {
    let recipe = Soup { percent: 50, symmetry: Symmetry::None, seed };
    Grid::default().randomised(Rect::at((0, 0), side, side), recipe).unwrap()
}

pub fn letter(letter: &str) -> Key {
    Key::Character(letter.into())
}

pub fn points(cells: impl IntoIterator<Item = (i64, i64)>) -> BTreeSet<Point> {
    cells.into_iter().map(Point::from).collect()
}
