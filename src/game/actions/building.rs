//! The actions that build patterns: pens, placing, lanes, finding and the solver.

use bevy::input::keyboard::Key;
use bevy::prelude::World;

use super::conditions::{allows, board, has_selection};
use crate::game::command::Command;
use crate::game::dialog::DialogCommand;
use crate::game::document::Ability;
use crate::game::editing::advancing::ADVANCE_PART;
use crate::game::editing::info_dialog::DESCRIBE;
use crate::game::editing::place_dialog::PLACE;
use crate::game::editing::tile_dialog::TILE;
use crate::game::editing::{EditCommand, Hand, Part, Pen, Tool};
use crate::game::find::{Find, FindCommand};
use crate::game::foresight::ForesightCommand;
use crate::game::lanes::LaneCommand;
use crate::game::lanes::retime_dialog::RETIME;
use crate::game::panel::Action;
use crate::game::panel::Chord::{Control, ControlNamed, ShiftNamed, Typed};
use crate::game::solver::{Solver, SolverCommand, SolverTask};
use crate::life::{PasteMode, Transform};

fn may_build(world: &World) -> bool {
    allows(world, Ability::Building)
}

fn may_build_in_selection(world: &World) -> bool {
    may_build(world) && has_selection(world)
}

pub(super) fn building_actions() -> Vec<Action> {
    let part = |label, command: Command| Action::new(label, command).when(may_build_in_selection);
    let pen = |label, pen| Action::new(label, EditCommand::SetPen(pen));
    vec![
        Action::new("Shrink the selection to fit", EditCommand::Shrink).key(Typed('s')).when(has_selection),
        Action::new("Position and size…", DialogCommand::Show(PLACE)),
        part("Advance the selection", EditCommand::AdvancePart(Part::Inside, 1).into())
            .key(ControlNamed(Key::Space))
            .repeating(),
        part("Advance all the rest", EditCommand::AdvancePart(Part::Outside, 1).into())
            .key(ShiftNamed(Key::Space))
            .repeating(),
        part("Advance either by more…", DialogCommand::Show(ADVANCE_PART).into()),
        Action::new("Lines, rectangles and symmetry", EditCommand::TogglePens),
        Action::new("Add or change labels", EditCommand::SetTool(Tool::Label))
            .key(Typed('l'))
            .when(may_build),
        pen("Freehand", Pen::Freehand),
        pen("Line", Pen::Line).tip("Drag from one end to the other"),
        pen("Rectangle", Pen::Rectangle).tip("Drag from one corner to the opposite one"),
        Action::new("Flood fill", EditCommand::SetTool(Tool::Flood))
            .tip("Click an enclosed space to fill it, or a patch of cells to empty it")
            .when(may_build),
        Action::new("Tile the selection…", DialogCommand::Show(TILE))
            .tip("Cover it with copies of its own cells, or of the clipboard")
            .when(may_build_in_selection),
        Action::new("Invert the selection", EditCommand::Invert)
            .tip("Empty its cells, and fill its empty ones")
            .when(has_selection),
        Action::new("Name, author and comments…", DialogCommand::Show(DESCRIBE)).when(may_build),
        Action::new("Find a fit…", ForesightCommand::BeginFit)
            .tip("Search for where to put it, so that it does what you want"),
    ]
}

pub(super) fn solver_actions() -> Vec<Action> {
    let open = |label, task| Action::new(label, SolverCommand::Open(task)).when(may_build);
    vec![
        open("Find a parent…", SolverTask::Parent).tip("Run Life backwards: find cells that become these"),
        open("Make it still…", SolverTask::Still).tip("Add the fewest cells that hold these still"),
        open("Find a pattern…", SolverTask::Pattern)
            .tip("Find a still life, oscillator or spaceship that fits a box"),
        Action::new("Accept the solver's answer", SolverCommand::Accept)
            .short("Accept")
            .tip("Put it on the board. Enter does too.")
            .when(|world| world.resource::<Solver>().can_accept()),
        Action::new("Another answer", SolverCommand::Another)
            .short("Another")
            .tip("Look for a different answer")
            .when(|world| world.resource::<Solver>().can_search_on()),
        Action::new("The answer with the fewest cells", SolverCommand::Fewest)
            .short("Fewest cells")
            .tip("Look for the answer with the fewest cells")
            .when(|world| world.resource::<Solver>().can_search_on()),
    ]
}

pub(super) fn placing_actions() -> Vec<Action> {
    let turn = |label, key, transform| {
        let has_cells = |world: &World| has_selection(world) || world.resource::<Hand>().ghost.is_some();
        Action::new(label, EditCommand::Transform(transform)).tip(label).key(Typed(key)).when(has_cells)
    };
    let mode = |label, mode| Action::new(label, EditCommand::SetPasteMode(mode)).unlisted();
    vec![
        turn("Rotate right", '>', Transform::RotateRight).key(Typed('r')),
        turn("Rotate left", '<', Transform::RotateLeft),
        turn("Flip left and right", 'x', Transform::FlipHorizontal).short("Flip X"),
        turn("Flip top and bottom", 'y', Transform::FlipVertical).short("Flip Y"),
        Action::new("Next phase of a stamp", EditCommand::AdvanceGhost)
            .short("Next phase")
            .tip("Let it go on by one generation, along its lane")
            .key(Typed('p'))
            .repeating(),
        Action::new("Previous phase of a stamp", EditCommand::RewindGhost)
            .short("Phase back")
            .tip("Take it back by one generation, along its lane")
            .key(Typed('P'))
            .repeating(),
        Action::new("Next way to snap", EditCommand::NextWay)
            .short("Next way")
            .tip("Turn it to the next way that fits this lane")
            .key(Typed('w'))
            .when(|world| {
                world
                    .resource::<Hand>()
                    .ghost
                    .as_ref()
                    .is_some_and(|ghost| ghost.snap_on(board(world)).is_some())
            }),
        mode("Add", PasteMode::Add).tip("Its cells join those that are there"),
        mode("Overwrite", PasteMode::Overwrite).tip("It erases the rectangle under it"),
        mode("Toggle", PasteMode::Toggle).tip("Where it meets a live cell, both vanish"),
        Action::new("Cancel", EditCommand::EmptyHand).tip("Put nothing down. Esc does too.").unlisted(),
    ]
}

pub(super) fn lane_actions() -> Vec<Action> {
    let retime = |label, short, key, generations| {
        let action =
            Action::new(label, LaneCommand::Retime(generations)).short(short).key(Typed(key)).repeating();
        action
            .tip("Move the selected spaceships by one generation, and nothing else")
            .when(may_build_in_selection)
    };
    vec![
        Action::new("Lanes and timing", EditCommand::SetTool(Tool::Lanes))
            .tip("See a spaceship's lane and colour, and its difference from another")
            .key(Typed('a'))
            .when(may_build),
        retime("Rewind spaceships", "Rewind 1", '{', -1),
        retime("Advance spaceships", "Advance 1", '}', 1),
        Action::new("Rewind or advance spaceships…", DialogCommand::Show(RETIME))
            .short("By more…")
            .tip("Move the selected spaceships by any number of generations")
            .when(may_build_in_selection),
    ]
}

pub(super) fn find_actions() -> Vec<Action> {
    let step = |label, short, key, by| {
        let action = Action::new(label, FindCommand::Step(by)).short(short).key(Typed(key)).repeating();
        action.when(|world| world.resource::<Find>().has_matches(board(world)))
    };
    vec![
        Action::new("Find and replace…", FindCommand::Open)
            .tip("Find the selected pattern everywhere, in any orientation and phase")
            .key(Control('F'))
            .when(may_build),
        step("Next match", "Next", 'j', 1),
        step("Previous match", "Previous", 'J', -1),
    ]
}
