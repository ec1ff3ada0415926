//! Writes a level as the text that the reader takes.

use std::fmt::{self, Write};

use super::goal::Goal;
use super::level::Level;
use super::reader::STATE_MARKS;
use crate::life::{Edges, Rect, Rule};

fn quoted(text: &str) -> toml::Value {
    text.into()
}

fn rectangle(area: Rect) -> String {
    format!("[{}, {}, {}, {}]", area.min().x, area.min().y, area.width(), area.height())
}

fn kind(goal: &Goal) -> &'static str {
    match goal {
        Goal::Alive { .. } => "alive",
        Goal::Empty { .. } => "empty",
        Goal::DieOut {} => "die-out",
        Goal::StillLife { .. } => "still-life",
        Goal::Oscillator { .. } => "oscillator",
        Goal::Reach { .. } => "reach",
        Goal::Protect { .. } => "protect",
        Goal::Make { .. } => "make",
        Goal::Last { .. } => "last",
        Goal::Gate { .. } => "gate",
    }
}

/// The inside of `win = { ... }`.
fn goal(goal: &Goal) -> String {
    let optional =
        |key: &str, value: &Option<u32>| value.map(|value| format!(", {key} = {value}")).unwrap_or_default();
    let rest = match goal {
        Goal::Empty { .. } | Goal::DieOut {} | Goal::Reach { .. } => String::new(),
        Goal::Alive { only, .. } => format!(", only = {only}"),
        Goal::StillLife { cells } => optional("cells", cells),
        Goal::Oscillator { period } => format!(", period = {period}"),
        Goal::Protect { most_cells, .. } => optional("most_cells", most_cells),
        Goal::Make { object } => format!(", object = {}", quoted(object)),
        Goal::Last { at_least } => format!(", at_least = {at_least}"),
        Goal::Gate { inputs, outputs, .. } => {
            let inputs: Vec<String> = inputs.iter().map(|&input| rectangle(input)).collect();
            format!(", inputs = [{}], outputs = {outputs:?}", inputs.join(", "))
        }
    };
    let target = goal.target().map(|target| format!(", target = {}", rectangle(target))).unwrap_or_default();
    format!("kind = \"{}\"{target}{rest}", kind(goal))
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { title, task, hint, generations, budget, par, .. } = self;
        let whole = self.with_case(self.cases() - 1).fixed;
        writeln!(
            f,
            "# A level for Petri. Copy all of this text, and choose File > Play a level from the clipboard."
        )?;
        writeln!(f, "title = {}\ngoal = {}\nhint = {}", quoted(title), quoted(task), quoted(hint))?;
        writeln!(
            f,
            "win = {{ {} }}\ngenerations = {generations}\nbudget = {budget}\npar = {par}",
            goal(&self.goal)
        )?;
        if let Some(stamp) = &self.stamp {
            writeln!(f, "stamp = {}", quoted(&stamp.name))?;
        }
        if *whole.rule() != Rule::LIFE {
            writeln!(f, "rule = {}", quoted(&whole.rule().to_string()))?;
        }
        let flags = [
            ("wrap", whole.edges() != Edges::PLANE),
            ("explain", self.explains),
            ("proved", self.is_proved),
            ("clean", self.must_be_clean),
        ];
        for (key, is_set) in flags {
            if is_set {
                writeln!(f, "{key} = true")?;
            }
        }
        match self.horizon {
            None => writeln!(f, "foresight = false")?,
            Some(horizon) if horizon != *generations => writeln!(f, "foresight = {horizon}")?,
            Some(_) => {}
        }
        writeln!(f, "map = \"\"\"")?;
        for cell in self.frame.points() {
            f.write_char(match whole.state(cell) {
                0 if self.solution.contains(&cell) => '#',
                0 if self.build_area.contains(&cell) => '-',
                state => STATE_MARKS[usize::from(state).min(3)],
            })?;
            if cell.x == self.frame.max().x {
                f.write_char('\n')?;
            }
        }
        writeln!(f, "\"\"\"")
    }
}
