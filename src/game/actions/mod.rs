//! The one table of actions. The keyboard, the buttons, the menus and the help all read it.

mod building;
mod conditions;
mod scripts;

use std::sync::LazyLock;

use bevy::input::keyboard::Key;
use bevy::prelude::World;

use self::conditions::{allows, board, has_palette, has_selection};
use super::about::ABOUT;
use super::analysis::AnalysisCommand;
use super::autosave::AutosaveCommand;
use super::browsing::{BrowseCommand, Browser};
use super::camera::ViewCommand;
use super::camera::go_to_dialog::GO_TO_CELL;
use super::camera::zoom_dialog::TYPE_ZOOM;
use super::challenges::{Attempt, ChallengeCommand, OPEN_LEVEL};
use super::command::{AppCommand, Command};
use super::comparing::CompareCommand;
use super::cursor::CursorCommand;
use super::daily::{DailyCommand, Solving, Which};
use super::dialog::{Dialog, DialogCommand};
use super::discovery::COLLECTION;
use super::discovery::{Discovery, DiscoveryCommand};
use super::document::{Ability, Playback, Tabs};
use super::duel::{DuelCommand, Opponent, Table};
use super::editing::place_dialog::PLACE;
use super::editing::{EditCommand, FILL, Hand, Tool};
use super::export::ExportCommand;
use super::files::{FileCommand, OPEN, SAVE};
use super::foresight::ForesightCommand;
use super::library::{KEEP, LibraryCommand};
use super::panel::Chord::{self, Control, ControlNamed, ControlShiftNamed, Named, ShiftNamed, Typed};
use super::panel::{Action, Context};
use super::picker::PickerCommand;
use super::posts::PostCommand;
use super::rules::DraftCommand;
use super::settings::{Settings, SettingsCommand, Switch};
use super::simulation::RunCommand;
use super::simulation::memory::MEMORY;
use super::solver::{self, Solver};
use super::states::StateCommand;
use super::states::replace_dialog::REPLACE;
use super::tabs::TabCommand;
use super::text::WRITE_TEXT;
use super::theme::icons;
use crate::backwards::Grade;
use crate::duel::Strength;
use crate::picture::Theme;

pub(super) const HELP: Dialog = Dialog("How to play");
pub(super) const FIND_ACTION: Dialog = Dialog("Find an action");

/// Every action, in the order in which the help lists their keys.
pub(super) fn actions() -> &'static [Action] {
    static ACTIONS: LazyLock<Vec<Action>> = LazyLock::new(|| {
        let groups = [
            run_actions(),
            cursor_actions(),
            view_actions(),
            edit_actions(),
            building::building_actions(),
            building::lane_actions(),
            building::find_actions(),
            building::solver_actions(),
            building::placing_actions(),
            browsing_actions(),
            file_and_tab_actions(),
            scripts::script_actions(),
            settings_actions(),
            mode_actions(),
            other_actions(),
            state_actions(),
        ];
        groups
            .into_iter()
            .flatten()
            .map(|action| Action { needs_play: needs_play(action.command.as_command()), ..action })
            .collect()
    });
    &ACTIONS
}

/// The command of each action that the player could choose now.
pub fn enabled_commands(world: &World) -> Vec<Command> {
    let cx = Context::new(world, actions());
    let enabled = actions().iter().filter(|action| cx.is_enabled(action));
    enabled.map(|action| action.command.as_command().clone()).collect()
}

/// Whether a command is disabled where a mode does all the editing and running.
fn needs_play(command: &Command) -> bool {
    match command {
        Command::Run(RunCommand::StartOrStop | RunCommand::Stop) | Command::Edit(EditCommand::Undo) => false,
        Command::Run(_) | Command::Edit(_) | Command::State(_) | Command::Foresight(_) => true,
        Command::Dialog(DialogCommand::Show(dialog)) => [PLACE, REPLACE].contains(dialog),
        _ => false,
    }
}

/// The action that a chord stands for.
pub(super) fn action_for(chord: &Chord) -> Option<&'static Action> {
    let bound_to = |chord: &Chord| actions().iter().find(|action| action.chords.contains(chord));
    match chord {
        Typed(letter) => bound_to(chord).or_else(|| bound_to(&Typed(letter.to_ascii_lowercase()))),
        ShiftNamed(key) => bound_to(chord).or_else(|| bound_to(&Named(key.clone()))),
        _ => bound_to(chord),
    }
}

fn run_actions() -> Vec<Action> {
    vec![
        Action::new("Start or stop", RunCommand::StartOrStop).key(Named(Key::Space)).unlisted(),
        Action::new("Start", RunCommand::Start)
            .icon(icons::PLAY)
            .tip("Run until stopped. Space starts and stops.")
            .when(|world| {
                let playback = world.resource::<Playback>();
                !playback.is_playing() || playback.advance().is_some()
            }),
        Action::new("Stop", RunCommand::Stop)
            .icon(icons::PAUSE)
            .tip("Stop at once. Space starts and stops.")
            .when(|world| {
                board(world).is_lent()
                    || world.resource::<Playback>().is_running() && allows(world, Ability::Play)
            }),
        Action::new("Step", RunCommand::Step)
            .icon(icons::SKIP_FORWARD)
            .tip("Go on by one generation, or by the step size")
            .key(Typed('.'))
            .key(Typed('n'))
            .repeating(),
        Action::new("Back", RunCommand::Back)
            .icon(icons::SKIP_BACK)
            .tip("Go back by one generation, or by the step size")
            .key(Typed(','))
            .key(Typed('b'))
            .repeating()
            .when(|world| {
                let board = board(world);
                board.grid().generation() > board.timeline().start() || solver::can_offer_a_parent(board)
            }),
        Action::new("Reset", RunCommand::Reset)
            .icon(icons::ARROW_COUNTER_CLOCKWISE)
            .tip("Go back to the grid as last seeded")
            .key(Control('r')),
        Action::new("Faster", RunCommand::ChangeSpeed(1)).key(Typed('+')).key(Typed('=')).repeating(),
        Action::new("Slower", RunCommand::ChangeSpeed(-1)).key(Typed('-')).repeating(),
        Action::new("Step size: show every Nth generation…", RunCommand::ToggleFixedStep),
        Action::new("Stop following the script", PostCommand::StopFollowing)
            .short("Stop following it")
            .tip("Let a post's LifeViewer script move the view and end the run no longer")
            .when(|world| world.resource::<Playback>().cues.is_some()),
        Action::new("Rule editor: every transition…", DraftCommand::Open)
            .tip("Switch the transitions of an isotropic rule, beside a running soup")
            .when(|world| allows(world, Ability::ChangeRules)),
        Action::new("Memory…", DialogCommand::Show(MEMORY)),
    ]
}

fn cursor_actions() -> Vec<Action> {
    let arrows = |label, chord: fn(Key) -> Chord, command: fn(i64, i64) -> Command| {
        let ways =
            [(Key::ArrowLeft, -1, 0), (Key::ArrowRight, 1, 0), (Key::ArrowUp, 0, -1), (Key::ArrowDown, 0, 1)];
        ways.map(|(key, dx, dy)| Action::new(label, command(dx, dy)).key(chord(key)).repeating().unlisted())
    };
    let moves = [
        arrows("Move the cell cursor", Named, |dx, dy| CursorCommand::Move(dx, dy).into()),
        arrows("Select, or move cells", ShiftNamed, |dx, dy| CursorCommand::Stretch(dx, dy).into()),
        arrows("Move the frame", ControlShiftNamed, |dx, dy| EditCommand::MoveFrame(dx, dy).into()),
        arrows("Pan", ControlNamed, |dx, dy| ViewCommand::Scroll(dx, dy).into()),
    ];
    let presses = [
        Action::new("Click the cursor's cell, or place", CursorCommand::Press)
            .key(Named(Key::Enter))
            .unlisted(),
        Action::new("Place a copy", EditCommand::Stamp).key(ShiftNamed(Key::Enter)).unlisted(),
    ];
    presses.into_iter().chain(moves.into_iter().flatten()).collect()
}

fn view_actions() -> Vec<Action> {
    vec![
        Action::new("Zoom in", ViewCommand::ZOOM_IN).short("+").tip("Zoom in").key(Typed(']')).repeating(),
        Action::new("Zoom out", ViewCommand::ZOOM_OUT).short("−").tip("Zoom out").key(Typed('[')).repeating(),
        Action::new("Fit the pattern", ViewCommand::Fit).short("Fit").tip("Show everything").key(Typed('f')),
        Action::new("Follow the pattern", ViewCommand::Follow)
            .short("Follow")
            .tip("Keep the whole pattern in view")
            .key(Typed('F')),
        Action::new("Fit the selection", ViewCommand::FitSelection).key(Typed('z')).when(has_selection),
        Action::new("Type a zoom…", DialogCommand::Show(TYPE_ZOOM)).key(Typed('Z')),
        Action::new("Compare with another tab", CompareCommand::Toggle)
            .tip("Show it beside this one or under it, and mark the cells that differ")
            .when(|world| allows(world, Ability::Tabs)),
        Action::new("Go to a cell…", DialogCommand::Show(GO_TO_CELL)).key(Control('g')),
        Action::new("Foresight", ForesightCommand::Toggle)
            .icon(icons::BINOCULARS)
            .tip("See what a stopped board will do, and what your next change would")
            .key(Typed('o'))
            .when(|world| board(world).permissions().horizon().is_some()),
        Action::new("Identify", AnalysisCommand::Identify)
            .tip("Find out what it is, or what becomes of it")
            .key(Typed('i'))
            .when(|world| allows(world, Ability::Analysis)),
    ]
}

fn edit_actions() -> Vec<Action> {
    let tool =
        |label, short, key, tool| Action::new(label, EditCommand::SetTool(tool)).short(short).key(Named(key));
    let on_selection = |label, command: EditCommand| Action::new(label, command).when(has_selection);
    vec![
        tool("Draw tool", "Draw", Key::F2, Tool::Draw)
            .icon(icons::PENCIL_SIMPLE)
            .tip("Click a cell to toggle it, or drag to paint"),
        tool("Explain tool", "Explain", Key::F3, Tool::Explain)
            .icon(icons::QUESTION)
            .tip("Point at a cell to see what happens to it next, and why. A click still draws."),
        tool("Select tool", "Select", Key::F4, Tool::Select)
            .icon(icons::SELECTION)
            .tip("Drag over cells to select them, or from inside a selection to move it"),
        tool("Pan tool", "Pan", Key::F5, Tool::Pan)
            .icon(icons::HAND)
            .tip("Drag the board. The right or middle button always does."),
        Action::new("Library: find a pattern", LibraryCommand::Search)
            .tip("Type part of its name, and press Enter")
            .key(Control('f'))
            .when(|world| allows(world, Ability::Tabs)),
        Action::new("Write with cells…", DialogCommand::Show(WRITE_TEXT))
            .short("Text")
            .icon(icons::TEXT_T)
            .tip("Type a name or any text, and place it as cells")
            .key(Typed('t'))
            .when(|world| allows(world, Ability::Building)),
        Action::new("Undo", EditCommand::Undo).key(Control('z')).repeating().when(|world| {
            let can_undo_paint =
                world.resource::<Hand>().tool == Tool::Paint && world.resource::<Solver>().can_undo_paint();
            board(world).can_undo() || can_undo_paint || !allows(world, Ability::Play)
        }),
        Action::new("Redo", EditCommand::Redo)
            .key(Control('Z'))
            .key(Control('y'))
            .repeating()
            .when(|world| board(world).can_redo()),
        Action::new("Select all", EditCommand::SelectAll).key(Control('a')),
        on_selection("Deselect", EditCommand::Select(None)).tip("Select nothing"),
        on_selection("Cut", EditCommand::Cut).tip("Move it to the clipboard").key(Control('x')),
        on_selection("Copy", EditCommand::Copy).tip("Copy it as RLE").key(Control('c')),
        Action::new("Copy as a post", PostCommand::Copy)
            .tip("In [code] tags for a forum, with this view, this speed and the labels")
            .key(Control('C'))
            .when(|world| allows(world, Ability::Building)),
        Action::new("Paste", EditCommand::Paste).key(Control('v')),
        on_selection("Delete", EditCommand::Delete)
            .tip("Empty it")
            .key(Named(Key::Delete))
            .key(Named(Key::Backspace)),
        on_selection("Crop", EditCommand::Crop).tip("Empty everything else"),
        Action::new("Fill at random…", DialogCommand::Show(FILL))
            .short("Fill…")
            .tip("Fill it at random")
            .when(has_selection),
        Action::new("Keep in the library…", DialogCommand::Show(KEEP))
            .short("Keep…")
            .tip("Add it to the library")
            .when(has_selection),
        Action::new("Clear the board", EditCommand::Clear)
            .short("Clear")
            .icon(icons::TRASH)
            .tip("Remove all that can be removed")
            .key(Control('n')),
        Action::new("Random", EditCommand::Random)
            .icon(icons::DICE_FIVE)
            .tip("Fill the board at random")
            .when(|world| allows(world, Ability::Random)),
    ]
}

fn state_actions() -> Vec<Action> {
    let digits = ('0'..='9').zip(0..).map(|(key, digit)| {
        Action::new("Draw the state of this number", StateCommand::Digit(digit)).key(Typed(key)).unlisted()
    });
    let others = [
        Action::new("Pick a cell's state", EditCommand::SetTool(Tool::Eyedropper))
            .short("Eyedropper")
            .tip("Click a cell to draw its state")
            .key(Typed('e'))
            .when(has_palette),
        Action::new("Fill with this state", StateCommand::Fill)
            .short("Fill selection")
            .tip("Give every selected cell this state")
            .when(|world| has_palette(world) && has_selection(world)),
        Action::new("Replace a state…", DialogCommand::Show(REPLACE))
            .short("Replace…")
            .tip("Change one state to another, in the selection or everywhere")
            .when(has_palette),
        Action::new("History on or off", StateCommand::ToggleHistory).key(Typed('h')).when(|world| {
            let rule = board(world).grid().rule();
            allows(world, Ability::ChangeRules) && rule.with_history().is_some()
        }),
        Action::new("Clear the envelope", StateCommand::ClearEnvelope)
            .short("Clear envelope")
            .tip("Forget where live cells have been, in the selection or everywhere")
            .key(Typed('H'))
            .when(|world| board(world).grid().rule().has_annotations()),
    ];
    others.into_iter().chain(digits).collect()
}

fn file_and_tab_actions() -> Vec<Action> {
    let tab =
        |label, command: TabCommand| Action::new(label, command).when(|world| allows(world, Ability::Tabs));
    vec![
        Action::new("Open…", PickerCommand::Ask(OPEN)).key(Control('o')),
        Action::new("Open a level…", PickerCommand::Ask(OPEN_LEVEL)).tip("Play a level from a file"),
        Action::new("Open the clipboard", FileCommand::OpenClipboard).key(Control('O')),
        Action::new("Earlier boards…", AutosaveCommand::ShowEarlier),
        Action::new("Clear the recent files", FileCommand::ForgetRecent)
            .tip("Empty the list in the File menu. The files stay.")
            .when(|world| !world.resource::<Settings>().recent_files.is_empty()),
        Action::new("Save", FileCommand::Save).key(Control('s')),
        Action::new("Save as…", PickerCommand::Ask(SAVE)).key(Control('S')),
        Action::new("Export as PNG…", ExportCommand::PreviewPicture),
        Action::new("Export as GIF…", ExportCommand::PreviewAnimation),
        tab("New tab", TabCommand::New).tip("A new tab").key(Control('t')),
        tab("Close the tab", TabCommand::CloseCurrent).key(Control('w')),
        tab("Reopen a closed tab", TabCommand::Reopen)
            .key(Control('T'))
            .when(|world| allows(world, Ability::Tabs) && world.resource::<Tabs>().can_reopen()),
        tab("Next tab", TabCommand::Cycle(1))
            .key(ControlNamed(Key::Tab))
            .key(ControlNamed(Key::PageDown))
            .repeating(),
        tab("Previous tab", TabCommand::Cycle(-1))
            .key(ControlShiftNamed(Key::Tab))
            .key(ControlNamed(Key::PageUp))
            .repeating(),
        tab("Move the tab right", TabCommand::Shift(1)).key(ControlShiftNamed(Key::PageDown)).repeating(),
        tab("Move the tab left", TabCommand::Shift(-1)).key(ControlShiftNamed(Key::PageUp)).repeating(),
    ]
}

fn browsing_actions() -> Vec<Action> {
    let step = |label, short, key, by| {
        let action = Action::new(label, BrowseCommand::Step(by)).short(short).key(Typed(key)).repeating();
        action.when(|world| allows(world, Ability::Tabs) && world.resource::<Browser>().has_files())
    };
    vec![
        Action::new("Browse a folder…", BrowseCommand::Show)
            .short("Folder")
            .tip("Look through a folder of patterns, such as Golly's")
            .when(|world| allows(world, Ability::Tabs)),
        step("Next file in the folder", "Next", 'd', 1),
        step("Previous file in the folder", "Previous", 'u', -1),
    ]
}

fn settings_actions() -> Vec<Action> {
    let switches = Switch::ALL.map(|(switch, label)| {
        let action = Action::new(label, SettingsCommand::Toggle(switch)).tip("On or off");
        if switch == Switch::Snapping { action.short("Snap").key(Typed('m')) } else { action }
    });
    let themes = [
        (Theme::Dark, "Dark theme"),
        (Theme::Light, "Light theme"),
        (Theme::HighContrast, "High contrast theme"),
    ];
    switches
        .into_iter()
        .chain(themes.map(|(theme, label)| Action::new(label, SettingsCommand::SetTheme(theme))))
        .collect()
}

fn mode_actions() -> Vec<Action> {
    let new_duel = |label, opponent| Action::new(label, DuelCommand::New(opponent)).tip("A new game");
    vec![
        Action::new("Sandbox", ChallengeCommand::Leave).tip("Play freely"),
        Action::new("Challenges", ChallengeCommand::Enter).tip("The tutorial and the puzzles"),
        Action::new("Backwards, the daily puzzle", DailyCommand::Today)
            .short("Daily")
            .tip("Backwards: a new puzzle every day"),
        Action::new("Duel", DuelCommand::Enter).tip("Play against the computer or a friend"),
        Action::new("Make a level", ChallengeCommand::BeginMaking).tip("From the board in the sandbox"),
        Action::new("Play a level from the clipboard", ChallengeCommand::OpenClipboard)
            .short("Paste a level")
            .tip("One that was shared as text"),
        Action::new("A hint for this level", ChallengeCommand::Hint)
            .when(World::contains_resource::<Attempt>),
        Action::new("Next level", ChallengeCommand::Next)
            .key(Named(Key::PageDown))
            .when(World::contains_resource::<Attempt>),
        Action::new("Previous level", ChallengeCommand::Previous)
            .key(Named(Key::PageUp))
            .when(World::contains_resource::<Attempt>),
        Action::new("Learn Backwards, with a guided puzzle", DailyCommand::Play(Which::Lesson)),
        Action::new("A hint for this puzzle", DailyCommand::Hint).when(World::contains_resource::<Solving>),
        Action::new("Start this puzzle over", DailyCommand::StartOver)
            .when(World::contains_resource::<Solving>),
        Action::new("Easy practice at Backwards", DailyCommand::Practise(Grade::Easy)),
        Action::new("Medium practice at Backwards", DailyCommand::Practise(Grade::Medium)),
        Action::new("Hard practice at Backwards", DailyCommand::Practise(Grade::Hard)),
        Action::new("Suggest a move", DuelCommand::Suggest)
            .short("Suggest")
            .tip("Choose a good move for me, and say why")
            .key(Typed('g'))
            .when(|world| {
                world.get_resource::<Table>().is_some_and(|table| table.can_suggest(world.resource()))
            }),
        new_duel("Learn to duel", Opponent::Teacher),
        new_duel("An easy duel", Opponent::Computer(Strength::Easy)),
        new_duel("A medium duel", Opponent::Computer(Strength::Medium)),
        new_duel("A hard duel", Opponent::Computer(Strength::Hard)),
        new_duel("A duel with a friend", Opponent::Friend),
    ]
}

fn other_actions() -> Vec<Action> {
    vec![
        Action::new("Find an action…", DialogCommand::Show(FIND_ACTION)).key(Control('k')).unlisted(),
        Action::new("Discover", DiscoveryCommand::Start).tip("Search random soups for rare objects"),
        Action::new("Stop the search", DiscoveryCommand::Stop)
            .short("Pause")
            .when(|world| world.resource::<Discovery>().is_searching()),
        Action::new("Your collection…", DialogCommand::Show(COLLECTION))
            .tip("Every kind of object that you have met"),
        Action::new("Tutorial", ChallengeCommand::Tutorial),
        Action::new("Cancel", AppCommand::Cancel).key(Named(Key::Escape)).unlisted(),
        Action::new("How to play", DialogCommand::Show(HELP)).key(Named(Key::F1)).key(Typed('?')),
        Action::new("About Petri", DialogCommand::Show(ABOUT))
            .tip("The version, the licences and the folders"),
        Action::new("Quit", AppCommand::Quit).key(Control('q')),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_and_no_command_has_two_actions() {
        for (index, action) in actions().iter().enumerate() {
            for other in &actions()[..index] {
                let shares_a_key = action.chords.iter().any(|chord| other.chords.contains(chord));
                assert!(
                    action.command != other.command && !shares_a_key,
                    "{} and {}",
                    action.label,
                    other.label
                );
            }
        }
    }
}
