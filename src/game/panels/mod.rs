//! Everything on screen but the cells. A panel is a plain function that reads the game and sends commands.

mod annotations;
mod backdrop;
mod board_menu;
mod brief;
mod cell_painter;
mod census;
mod dialogs;
mod edit_bar;
mod fill_dialog;
mod floating;
mod graph;
mod help;
pub(super) mod host;
mod inspector;
mod level_list;
mod level_marks;
mod library;
mod menus;
mod path_dialog;
mod rule_menu;
mod stage;
mod stars;
mod style;
mod thumbnail;
mod timeline;
mod top_bar;
mod transport;
mod verdict;
mod widgets;

use std::cell::RefCell;

use bevy::prelude::{App, Mut, Resource, World};
use bevy_egui::egui::Ui;

pub use self::stage::Stage;
use super::input::Pointer;
use super::{
    Belongings, Board, Challenges, Command, Dialog, Files, Hand, Inquiry, Lookout, Notices, Playback,
    Progress, Settings, Tool, View,
};
use crate::challenge::Level;
use crate::life::Point;
use crate::picture::Palette;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Forms>();
    app.init_resource::<Stage>();
}

/// The game as the panels see it: read only, with an outbox.
struct Game<'a> {
    board: &'a Board,
    playback: &'a Playback,
    view: &'a View,
    settings: &'a Settings,
    notices: &'a Notices,
    files: &'a Files,
    hand: &'a Hand,
    inquiry: &'a Inquiry,
    challenges: &'a Challenges,
    progress: &'a Progress,
    lookout: &'a Lookout,
    belongings: &'a Belongings,
    tool: Tool,
    dialog: Dialog,
    palette: &'static Palette,
    /// The cell under the pointer.
    pointed: Option<Point>,
    outbox: RefCell<Vec<Command>>,
}

impl<'a> Game<'a> {
    fn of(world: &'a World) -> Self {
        Self {
            board: world.resource(),
            playback: world.resource(),
            view: world.resource(),
            settings: world.resource(),
            notices: world.resource(),
            files: world.resource(),
            hand: world.resource(),
            inquiry: world.resource(),
            challenges: world.resource(),
            progress: world.resource(),
            lookout: world.resource(),
            belongings: world.resource(),
            tool: *world.resource(),
            dialog: *world.resource(),
            palette: world.resource::<Settings>().theme.palette(),
            pointed: world.resource::<Pointer>().cell(world.resource(), world.resource()),
            outbox: RefCell::default(),
        }
    }

    /// The level in play.
    fn level(&self) -> Option<&'a Level> {
        self.challenges.attempt.as_ref().map(|attempt| &*attempt.level)
    }

    fn send(&self, command: Command) {
        self.outbox.borrow_mut().push(command);
    }

    /// Asks for the settings with one change.
    fn configure(&self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.settings.clone();
        change(&mut settings);
        if settings != *self.settings {
            self.send(Command::Configure(Box::new(settings)));
        }
    }
}

/// What has been typed and not yet sent.
#[derive(Resource, Default)]
struct Forms {
    advance: transport::AdvanceForm,
    board: board_menu::BoardForm,
    rule: rule_menu::RuleForm,
    path: path_dialog::PathForm,
    fill: fill_dialog::FillForm,
    library: library::LibraryForm,
    /// The generation to go to, while it is being typed.
    generation: String,
    tour: census::Tour,
    /// The level whose hint is shown.
    hinted: String,
}

/// Draws every panel, sends their commands, and publishes the [`Stage`] that they leave.
pub fn draw(ui: &mut Ui, world: &mut World) {
    if !style::apply(ui, world.resource()) {
        return;
    }
    let (stage, commands) = world.resource_scope(|world, mut forms: Mut<Forms>| {
        let game = Game::of(world);
        top_bar::show(ui, &game, &mut forms);
        transport::show(ui, &game, &mut forms);
        library::show(ui, &game, &mut forms.library);
        inspector::show(ui, &game, &mut forms);
        let area = ui.available_rect_before_wrap();
        backdrop::show(ui, area, &game);
        floating::show(ui, area, &game);
        dialogs::show(ui, &game, &mut forms);
        (Stage::new(ui.ctx(), area, game.dialog), game.outbox.into_inner())
    });
    if !commands.is_empty() || stage.area != world.resource::<Stage>().area {
        ui.ctx().request_repaint();
    }
    world.insert_resource(stage);
    world.write_message_batch(commands);
}
