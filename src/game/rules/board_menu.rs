//! The Board menu: the usual boards, and a form for any other.

use std::mem::discriminant;

use bevy_egui::egui::{Button, DragValue, RichText, Ui};

use super::command::RulesCommand;
use crate::game::panel::Context;
use crate::game::theme::{size, widgets};
use crate::life::{EdgePair, Edges, Topology};
use crate::{library, number_text};

const MENU_WIDTH: f32 = 310.0;
const FIELD_WIDTH: f32 = 84.0;
const KINDS_TO_A_ROW: usize = 3;
/// Cells of shift for each point dragged.
const SHIFT_DRAG_SPEED: f64 = 0.1;

const SHIFTED: Topology = Topology::ShiftedTorus { edges: EdgePair::LeftAndRight, shift: 1 };
const KLEIN: Topology = Topology::KleinBottle { twisted: EdgePair::TopAndBottom, shifted: false };

/// A kind of board that the form offers.
struct BoardKind {
    topology: Topology,
    name: &'static str,
    about: &'static str,
}

const KINDS: [BoardKind; 6] = [
    BoardKind {
        topology: Topology::Box,
        name: "Box",
        about: "Everything beyond the edges is dead. A side of 0 is endless.",
    },
    BoardKind {
        topology: Topology::Torus,
        name: "Torus",
        about: "Opposite edges are joined. A side of 0 is endless, making a tube.",
    },
    BoardKind {
        topology: SHIFTED,
        name: "Shifted torus",
        about: "Opposite edges are joined, and crossing one pair moves you along.",
    },
    BoardKind {
        topology: KLEIN,
        name: "Klein bottle",
        about: "Opposite edges are joined, and crossing one pair mirrors you.",
    },
    BoardKind {
        topology: Topology::CrossSurface,
        name: "Cross-surface",
        about: "Opposite edges are joined, and crossing any mirrors you.",
    },
    BoardKind {
        topology: Topology::Sphere,
        name: "Sphere",
        about: "The top is joined to the left, and the right to the bottom.",
    },
];

#[derive(Clone)]
struct BoardForm {
    width: String,
    height: String,
    topology: Topology,
    /// The board from which the fields were last filled in.
    filled_from: Edges,
}

impl Default for BoardForm {
    fn default() -> Self {
        Self {
            width: "100".into(),
            height: "100".into(),
            topology: Topology::Torus,
            filled_from: Edges::PLANE,
        }
    }
}

impl BoardForm {
    fn edges(&self) -> Result<Edges, String> {
        let side = |text| {
            number_text::parse(text)
                .map(|side| side.try_into().unwrap_or(u32::MAX))
                .map_err(|error| error.to_string())
        };
        let width = side(&self.width)?;
        let height = if self.topology == Topology::Sphere { width } else { side(&self.height)? };
        Edges::new(self.topology, width, height).map_err(|error| format!("No such board: {error}"))
    }

    fn follow(&mut self, edges: Edges) {
        if self.filled_from != edges && edges != Edges::PLANE {
            let width = edges.width().unwrap_or(0).to_string();
            let height = edges.height().unwrap_or(0).to_string();
            *self = Self { width, height, topology: edges.topology(), filled_from: edges };
        }
    }
}

fn kind(topology: Topology) -> &'static BoardKind {
    KINDS.iter().find(|kind| discriminant(&kind.topology) == discriminant(&topology)).unwrap_or(&KINDS[0])
}

fn describe(edges: Edges) -> String {
    if edges == Edges::PLANE {
        return "Infinite plane".into();
    }
    let side = |side: Option<u32>| side.map_or("∞".into(), |side| number_text::readable(side.into()));
    let name = match (edges.topology(), edges.board()) {
        (SHIFTED, _) => "wrapping",
        (Topology::Torus, None) => "tube",
        (Topology::KleinBottle { .. }, _) => "Klein bottle",
        (topology, _) => &kind(topology).name.to_lowercase(),
    };
    format!("{}×{} {name}", side(edges.width()), side(edges.height()))
}

pub fn show(ui: &mut Ui, cx: &Context, width: f32) {
    widgets::with_form(ui, |ui, form| menu(ui, cx, form, width));
}

fn menu(ui: &mut Ui, cx: &Context, form: &mut BoardForm, width: f32) {
    let edges = cx.board.grid().edges();
    form.follow(edges);
    cx.dropdown(ui, "Board", &describe(edges), width, |ui| {
        ui.set_width(MENU_WIDTH);
        cx.item_as(ui, "Infinite plane", RulesCommand::SetEdges(Edges::PLANE));
        if let Ok(flat_array) = Edges::new(SHIFTED, 10, 10) {
            cx.item_as(ui, "Wrapping 10×10", RulesCommand::SetEdges(flat_array));
        }
        let demo = library::demo();
        cx.item_as(ui, "40×40 box", RulesCommand::SetEdges(demo.grid.edges()));
        cx.item_as(ui, "40×40 demo: glider and pulsar", RulesCommand::OpenDemo);
        ui.separator();
        ui.vertical(|ui| custom(ui, cx, form));
    });
}

fn custom(ui: &mut Ui, cx: &Context, form: &mut BoardForm) {
    ui.spacing_mut().item_spacing.y = size::GAP;
    widgets::caption(ui, "Any other board");
    for row in KINDS.chunks(KINDS_TO_A_ROW) {
        ui.horizontal(|ui| {
            for &BoardKind { topology, name, .. } in row {
                if widgets::choice(ui, kind(form.topology).name == name, name).clicked() {
                    form.topology = topology;
                }
            }
        });
    }
    ui.label(RichText::new(kind(form.topology).about).small().weak());
    match &mut form.topology {
        Topology::ShiftedTorus { edges, shift } => {
            ui.horizontal(|ui| {
                pair(ui, edges);
                ui.add(DragValue::new(shift).prefix("Shift ").speed(SHIFT_DRAG_SPEED));
            });
        }
        Topology::KleinBottle { twisted, shifted } => {
            ui.horizontal(|ui| {
                pair(ui, twisted);
                widgets::checkbox(ui, shifted, "Shift");
            });
        }
        _ => {}
    }
    ui.horizontal(|ui| {
        let width = widgets::field(ui, "Board width", &mut form.width, "Width", FIELD_WIDTH);
        let mut entered = widgets::entered(&width);
        if form.topology != Topology::Sphere {
            ui.weak("×");
            let height = widgets::field(ui, "Board height", &mut form.height, "Height", FIELD_WIDTH);
            entered |= widgets::entered(&height);
        }
        let edges = form.edges();
        let button = if edges.is_ok() { cx.primary("Set board") } else { Button::new("Set board") };
        let is_wanted = ui.add_enabled(edges.is_ok(), button).clicked() || entered;
        if is_wanted && let Ok(edges) = edges {
            cx.send(RulesCommand::SetEdges(edges));
            ui.close();
        }
    });
    if let Err(message) = form.edges() {
        widgets::fault(ui, message);
    }
}

fn pair(ui: &mut Ui, edges: &mut EdgePair) {
    ui.selectable_value(edges, EdgePair::TopAndBottom, "Top, bottom");
    ui.selectable_value(edges, EdgePair::LeftAndRight, "Left, right");
}
