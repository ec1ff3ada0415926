//! Acts on each [`EditCommand`].

use bevy::prelude::*;

use super::advancing::PartRun;
use super::command::EditCommand;
use super::copying::Copying;
use super::ghost::Ghost;
use super::hand::{Editing, PaintInput, Tool};
use crate::building::Region;
use crate::game::document::{Ability, Board, BoardInput};
use crate::game::jobs::Jobs;

pub fn handle(
    In(command): In<EditCommand>,
    mut editing: Editing,
    mut copying: Copying,
    mut part_run: ResMut<PartRun>,
    jobs: Res<Jobs>,
) {
    if !editing.editor.board.permissions().allows(Ability::Play) {
        match command {
            EditCommand::BeginStroke(cell) | EditCommand::DoubleClick(cell) => {
                editing.editor.commands.trigger(BoardInput::Click(cell));
            }
            EditCommand::Undo => editing.editor.commands.trigger(BoardInput::Undo),
            _ => {}
        }
        return;
    }
    match command {
        EditCommand::SetTool(tool) => editing.set_tool(tool),
        EditCommand::BeginStroke(cell) => editing.begin_stroke(cell),
        EditCommand::StrokeTo(cell) => editing.stroke_to(cell),
        EditCommand::EndStroke => editing.end_stroke(),
        EditCommand::DoubleClick(cell) if editing.hand.tool == Tool::Paint => editing.begin_stroke(cell),
        EditCommand::DoubleClick(cell) => editing.double_click(cell),
        EditCommand::TogglePens => editing.toggle_pens(),
        EditCommand::SetPen(pen) => editing.set_pen(pen),
        EditCommand::SetSymmetry(symmetry) => editing.set_symmetry(symmetry),
        EditCommand::Describe(info) if editing.editor.board.permissions().allows(Ability::Building) => {
            editing.editor.describe(*info);
        }
        EditCommand::Describe(_) => {}
        EditCommand::Clear => editing.clear(),
        EditCommand::Random => editing.randomise(),
        EditCommand::Undo if editing.holds_picked_object() => {
            editing.let_go();
        }
        EditCommand::Undo if editing.hand.tool == Tool::Paint => {
            editing.editor.commands.trigger(PaintInput::Undo);
        }
        EditCommand::Undo => editing.editor.undo(),
        EditCommand::Redo => editing.editor.redo(),

        EditCommand::BeginSelecting(cell) => editing.begin_selecting(cell),
        EditCommand::BeginAmending(how, cell) => editing.begin_amending(how, cell),
        EditCommand::Amend(how, area) => editing.amend(editing.editor.board.region().cloned(), how, area),
        EditCommand::BeginResizing(grip, cell) => editing.begin_resizing(grip, cell),
        EditCommand::SelectTo(cell) => editing.select_to(cell),
        EditCommand::EndSelecting => editing.end_selecting(),
        EditCommand::Select(area) => editing.editor.board.select(area),
        EditCommand::SelectAll => editing.select_all(),
        EditCommand::Shrink => editing.shrink(),
        EditCommand::MoveCells(dx, dy) | EditCommand::MoveFrame(dx, dy)
            if editing.hand.ghost.is_some() || editing.editor.board.selection().is_none() =>
        {
            editing.nudge(dx, dy);
        }
        EditCommand::MoveCells(dx, dy) => editing.move_cells(dx, dy),
        EditCommand::MoveFrame(dx, dy) => editing.move_frame(dx, dy),
        EditCommand::AdvancePart(part, generations) => {
            editing.advance_part(part, generations, &mut part_run, &jobs);
        }
        EditCommand::StopAdvancingPart => part_run.0 = None,
        EditCommand::Delete => editing.change_selection(Region::outside),
        EditCommand::Crop => editing.change_selection(Region::inside),
        EditCommand::Fill(soup) => editing.fill(soup),
        EditCommand::Tile(tiling) if !tiling.uses_clipboard => editing.tile(tiling, None),
        EditCommand::Tile(tiling) => match copying.cells() {
            Ok(ghost) => editing.tile(tiling, Some((ghost.grid(), ghost.frame()))),
            Err(reason) => editing.editor.notices.warn(format!("Cannot tile: {reason}.")),
        },
        EditCommand::Invert => editing.invert(),
        EditCommand::NextWay => {
            editing.take_next_way();
        }
        EditCommand::Transform(transform) => editing.transform(transform),

        EditCommand::Copy => copying.copy(&mut editing),
        EditCommand::Cut => {
            copying.copy(&mut editing);
            editing.cut_out();
        }
        EditCommand::Paste => copying.paste(&mut editing),

        EditCommand::Hold(pattern) => {
            editing.hold(&pattern);
            editing.zoom_out_for_ghost();
        }
        EditCommand::HoverAt(cell) => editing.change_ghost(|ghost| ghost.hover_at(cell)),
        EditCommand::Nudge(dx, dy) => editing.nudge(dx, dy),
        EditCommand::AdvanceGhost => editing.step_ghost(Ghost::advance),
        EditCommand::RewindGhost => editing.step_ghost(Ghost::rewind),
        EditCommand::PutDown => editing.place(false),
        EditCommand::Stamp => editing.place(true),
        EditCommand::SetPasteMode(mode) => editing.hand.mode = mode,
        EditCommand::EmptyHand => {
            editing.let_go();
        }
    }
}

impl Editing<'_, '_> {
    fn set_tool(&mut self, tool: Tool) {
        let may_build = self.editor.board.permissions().allows(Ability::Building);
        match tool {
            Tool::Label if !may_build => self.editor.notices.tell("Labels are for the sandbox."),
            Tool::Flood | Tool::Lanes if !may_build => {
                self.editor.notices.tell("That tool is for the sandbox.");
            }
            Tool::Eyedropper if !self.editor.board.grid().rule().has_many_states() => {}
            _ => self.hand.take_tool(tool),
        }
    }
}

/// Abandons a part that is being advanced, the ghost, or else a tool that is taken up
/// only for a moment. Returns whether there was any.
pub fn cancel(mut editing: Editing, mut part_run: ResMut<PartRun>) -> bool {
    if part_run.0.take().is_some() || editing.let_go() {
        return true;
    }
    let is_brief = matches!(editing.hand.tool, Tool::Label | Tool::Eyedropper | Tool::Flood | Tool::Lanes);
    if is_brief {
        editing.hand.take_tool(Tool::Draw);
    }
    is_brief
}

/// Selects nothing, and returns whether anything was selected.
pub fn deselect(mut board: ResMut<Board>) -> bool {
    let had_selection = board.selection().is_some();
    board.select(None);
    had_selection
}
