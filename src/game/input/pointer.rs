//! Clicks, drags, the wheel and pinches on the board.

use std::time::{Duration, Instant};

use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowEvent};

use super::chords::Modifiers;
use crate::building::Region;
use crate::game::camera::ViewCommand;
use crate::game::command::Command;
use crate::game::cursor::{Cursor, CursorCommand};
use crate::game::document::{Board, View};
use crate::game::editing::{Amendment, EditCommand, Grip, Hand, Tool};
use crate::game::frame::Step;
use crate::game::stage::{PointedPixel, Stage};
use crate::life::Point;

/// A trackpad scrolls about this many pixels for one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 100.0;
const NOTCHES_PER_PINCH: f64 = 5.0;
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(350);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pointer>();
    app.add_systems(PreUpdate, read_pointer.in_set(Step::Input));
}

/// Where the pointer is, and what it is dragging.
#[derive(Resource, Default)]
pub(super) struct Pointer {
    pixel: Option<DVec2>,
    hovered: Option<Point>,
    /// Decided at the press, so a drag that starts on a panel is never the board's.
    drag: Option<(MouseButton, Drag)>,
    /// The last press, if another on the same cell would make it a double click.
    last_press: Option<(Point, Instant)>,
    modifiers: Modifiers,
}

#[derive(Clone, Copy, PartialEq)]
enum Drag {
    /// It began on a panel.
    OnPanel,
    Pan,
    Stroke,
    Select,
    /// The press put a ghost down, and moving does no more.
    Place,
    /// Labels are widgets, which take the click themselves.
    Label,
}

impl Drag {
    /// What a press on the board begins. There is no `tool` while a ghost is held.
    fn begun_by(button: MouseButton, tool: Option<Tool>) -> Self {
        match button {
            MouseButton::Left => match tool {
                None => Self::Place,
                Some(
                    Tool::Draw | Tool::Explain | Tool::Eyedropper | Tool::Paint | Tool::Flood | Tool::Lanes,
                ) => Self::Stroke,
                Some(Tool::Select) => Self::Select,
                Some(Tool::Label) => Self::Label,
                Some(Tool::Pan) => Self::Pan,
            },
            MouseButton::Middle | MouseButton::Right => Self::Pan,
            _ => Self::OnPanel,
        }
    }
}

impl Pointer {
    /// The pixel under the pointer, unless a panel is in the way.
    fn board_pixel(&self, stage: &Stage) -> Option<DVec2> {
        if self.is_on_board(stage) { self.pixel } else { None }
    }

    /// The cell at that pixel.
    fn cell(&self, stage: &Stage, view: &View) -> Option<Point> {
        self.board_pixel(stage).map(|pixel| view.cell_at(pixel))
    }

    pub(super) fn is_on_board(&self, stage: &Stage) -> bool {
        !matches!(self.drag, Some((_, Drag::OnPanel)))
            && self.pixel.is_some_and(|pixel| stage.is_open_at(pixel))
    }

    /// Whether this event means that the player has gone back from the keys to the pointer.
    fn takes_over(&self, event: &WindowEvent, view: &View, scale_factor: f32) -> bool {
        match event {
            WindowEvent::MouseButtonInput(click) => click.state.is_pressed(),
            WindowEvent::CursorMoved(moved) => {
                let to = view.cell_at((moved.position * scale_factor).as_dvec2());
                self.pixel.is_some_and(|from| view.cell_at(from) != to)
            }
            _ => false,
        }
    }

    fn moved(&mut self, to: DVec2, view: &View) -> Option<Command> {
        let from = self.pixel.replace(to)?;
        let cell = view.cell_at(to);
        self.last_press.take_if(|(pressed, _)| *pressed != cell);
        match self.drag?.1 {
            Drag::Pan => Some(ViewCommand::Pan(to - from).into()),
            Drag::Stroke if cell != view.cell_at(from) => Some(EditCommand::StrokeTo(cell).into()),
            Drag::Select if cell != view.cell_at(from) => Some(EditCommand::SelectTo(cell).into()),
            _ => None,
        }
    }

    /// There is no `tool` while a ghost is held.
    fn clicked(
        &mut self,
        click: &MouseButtonInput,
        stage: &Stage,
        view: &View,
        tool: Option<Tool>,
        selection: Option<&Region>,
    ) -> Option<Command> {
        if let Some((button, _)) = self.drag {
            let ends_drag = button == click.button && !click.state.is_pressed();
            return if ends_drag { self.release() } else { None };
        }
        if !click.state.is_pressed() {
            return None;
        }
        let last_press = self.last_press.take();
        let Some(cell) = self.cell(stage, view) else {
            self.drag = Some((click.button, Drag::OnPanel));
            return None;
        };
        let is_double =
            last_press.is_some_and(|(last, time)| last == cell && time.elapsed() < DOUBLE_CLICK_TIME);
        if !is_double && tool.is_some() {
            self.last_press = Some((cell, Instant::now()));
        }
        let drag = Drag::begun_by(click.button, tool);
        self.drag = Some((click.button, drag));
        let grip = self.pixel.zip(selection).and_then(|(pixel, selection)| Grip::at(pixel, selection, view));
        let command = match (drag, grip) {
            (Drag::Select, _) if self.modifiers.is_command() => {
                EditCommand::BeginAmending(Amendment::Take, cell)
            }
            (Drag::Select, _) if self.modifiers.shift => EditCommand::BeginAmending(Amendment::Add, cell),
            (Drag::Select, Some(grip)) => EditCommand::BeginResizing(grip, cell),
            (Drag::Select | Drag::Stroke, _) if is_double => EditCommand::DoubleClick(cell),
            (Drag::Select, None) => EditCommand::BeginSelecting(cell),
            (Drag::Stroke, _) => EditCommand::BeginStroke(cell),
            (Drag::Place, _) if self.modifiers.shift => EditCommand::Stamp,
            (Drag::Place, _) => EditCommand::PutDown,
            (Drag::Pan | Drag::OnPanel | Drag::Label, _) => return None,
        };
        Some(command.into())
    }

    /// Notes the cell under the pointer. If it is another, returns the command that moves a ghost there.
    fn hover(&mut self, stage: &Stage, view: &View) -> Option<Command> {
        let cell = self.cell(stage, view);
        if cell == self.hovered {
            return None;
        }
        self.hovered = cell;
        Some(EditCommand::HoverAt(cell?).into())
    }

    fn release(&mut self) -> Option<Command> {
        match self.drag.take()?.1 {
            Drag::Stroke => Some(EditCommand::EndStroke.into()),
            Drag::Select => Some(EditCommand::EndSelecting.into()),
            Drag::Pan | Drag::OnPanel | Drag::Place | Drag::Label => None,
        }
    }

    fn zoom(&self, notches: f64, stage: &Stage) -> Option<Command> {
        if !self.is_on_board(stage) || notches == 0.0 {
            return None;
        }
        Some(ViewCommand::Zoom { notches, at: self.pixel }.into())
    }
}

fn notches(wheel: &MouseWheel) -> f64 {
    match wheel.unit {
        MouseScrollUnit::Pixel => f64::from(wheel.y) / PIXELS_PER_NOTCH,
        MouseScrollUnit::Line => f64::from(wheel.y),
    }
}

fn read_pointer(
    mut events: MessageReader<WindowEvent>,
    mut commands: MessageWriter<Command>,
    mut pointer: ResMut<Pointer>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut on_board: ResMut<PointedPixel>,
    (stage, view, board): (Res<Stage>, Res<View>, Res<Board>),
    (hand, cursor): (Res<Hand>, Res<Cursor>),
) {
    let is_holding = hand.is_holding();
    let tool = if is_holding { None } else { Some(hand.tool) };
    let mut cursor_leads = cursor.cell().is_some();
    // The view may have moved under a pointer that has not.
    let hover = pointer.hover(&stage, &view);
    if is_holding && !cursor_leads {
        commands.write_batch(hover);
    }
    for event in events.read() {
        if cursor_leads && pointer.takes_over(event, &view, window.scale_factor()) {
            cursor_leads = false;
            pointer.hovered = None;
            commands.write(CursorCommand::Hide.into());
        }
        let command = match event {
            WindowEvent::CursorMoved(moved) => {
                pointer.moved((moved.position * window.scale_factor()).as_dvec2(), &view)
            }
            WindowEvent::MouseButtonInput(click) => {
                pointer.clicked(click, &stage, &view, tool, board.region())
            }
            WindowEvent::KeyboardInput(key) => {
                pointer.modifiers.read(key);
                None
            }
            WindowEvent::KeyboardFocusLost(_) => {
                pointer.modifiers = Modifiers::default();
                None
            }
            WindowEvent::MouseWheel(wheel) => pointer.zoom(notches(wheel), &stage),
            WindowEvent::PinchGesture(pinch) => pointer.zoom(f64::from(pinch.0) * NOTCHES_PER_PINCH, &stage),
            WindowEvent::WindowFocused(focus) if !focus.focused => pointer.release(),
            WindowEvent::CursorLeft(_) if pointer.drag.is_none() => {
                pointer.pixel = None;
                None
            }
            _ => None,
        };
        commands.write_batch(command);
        let hover = pointer.hover(&stage, &view);
        if is_holding && !cursor_leads {
            commands.write_batch(hover);
        }
    }
    if !cursor_leads {
        on_board.0 = pointer.board_pixel(&stage);
    }
}
