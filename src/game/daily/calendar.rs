//! The panel on the left in Backwards: the streak, the calendar of past days, and practice.

use bevy_egui::egui::{Button, Grid, Label, RichText, ScrollArea, Stroke, Ui, Vec2, WidgetInfo, WidgetType};
use jiff::civil::{Date, Weekday};

use super::command::DailyCommand;
use super::record::{DailyRecord, Which};
use super::solving::Solving;
use crate::backwards::Grade;
use crate::game::panel::Context;
use crate::game::theme::{icons, size, widgets};
use crate::game::today::today;
use crate::number_text::counted;

/// The first day of the month on show, once the player has turned to another.
#[derive(Clone, Default)]
struct Month(Option<Date>);

pub fn show(ui: &mut Ui, cx: &Context) {
    let today = today();
    let record = cx.get::<DailyRecord>();
    ui.heading("Backwards");
    ui.label(match record.streak(today) {
        0 => "A new puzzle every day.".into(),
        days => format!("Your streak: {}", counted(days as u128, "day")),
    });
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        widgets::with_form(ui, |ui, Month(turned_to)| {
            let month = turned_to.unwrap_or(today.first_of_month());
            ui.horizontal(|ui| {
                ui.spacing_mut().button_padding.x = size::PADDING_SMALL;
                ui.add(Label::new(month.strftime("%B %Y").to_string()).truncate());
                widgets::from_right(ui, |ui| {
                    let later = month.last_of_month().tomorrow().ok().filter(|&later| later <= today);
                    for (sign, name, other) in
                        [("›", "Next month", later), ("‹", "Month before", month.yesterday().ok())]
                    {
                        let button = icons::add(ui, other.is_some(), Button::new(sign));
                        button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
                        if button.clicked()
                            && let Some(other) = other
                        {
                            *turned_to = Some(other.first_of_month());
                        }
                    }
                });
            });
            ui.scope(|ui| days(ui, cx, month, today));
        });
        ui.label(
            RichText::new("Monday is the easiest. A streak counts the days that were solved on the day.")
                .small()
                .weak(),
        );
        widgets::caption(ui, "Practice");
        widgets::button_row(ui, |ui| {
            for grade in [Grade::Easy, Grade::Medium, Grade::Hard] {
                let is_in_play = matches!(cx.get::<Solving>().which, Which::Practice(own, _) if own == grade);
                let tip = format!("{} solved", record.next_practice(grade));
                cx.wire(
                    ui.add(Button::new(format!("{grade:?}")).selected(is_in_play)),
                    &tip,
                    DailyCommand::Practise(grade),
                );
            }
            let lesson = Button::new("Learn").selected(cx.get::<Solving>().which == Which::Lesson);
            cx.wire(ui.add(lesson), "A small puzzle, step by step", DailyCommand::Play(Which::Lesson));
        });
    });
}

fn days(ui: &mut Ui, cx: &Context, month: Date, today: Date) {
    let side = (ui.available_width() / 7.0 - size::GAP_TINY).floor();
    ui.spacing_mut().button_padding = Vec2::ZERO;
    ui.spacing_mut().interact_size = Vec2::splat(side);
    Grid::new("days").spacing(Vec2::splat(size::GAP_TINY)).min_col_width(side).show(ui, |ui| {
        for letter in ["M", "T", "W", "T", "F", "S", "S"] {
            ui.add_sized([side, size::TEXT_ROW_HEIGHT], Label::new(RichText::new(letter).small().weak()));
        }
        ui.end_row();
        for _ in 0..month.weekday().to_monday_zero_offset() {
            ui.label("");
        }
        let days = std::iter::successors(Some(month), |day| day.tomorrow().ok());
        for day in days.take(month.days_in_month() as usize) {
            let which = Which::Day(day);
            let text = RichText::new(day.day().to_string()).small();
            let is_solved = cx.get::<DailyRecord>().is_solved(which);
            let button = if is_solved {
                Button::new(text.color(cx.palette.board)).fill(cx.palette.alive)
            } else {
                Button::new(text)
            };
            let outline = if cx.get::<Solving>().which == which {
                Stroke::new(size::LINE_THICK, cx.palette.gold)
            } else {
                Stroke::NONE
            };
            let button = icons::add(ui, day <= today, button.stroke(outline).min_size(Vec2::splat(side)));
            button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, day <= today, day));
            cx.wire(button, if is_solved { "Solved" } else { "" }, DailyCommand::Play(which));
            if day.weekday() == Weekday::Sunday {
                ui.end_row();
            }
        }
    });
}
