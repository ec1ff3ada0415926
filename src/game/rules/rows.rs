//! The searchable list in the Rule menu, with a moving picture of each rule.

use bevy_egui::egui::{
    Color32, FontId, Rect, Response, ScrollArea, Sense, Ui, Vec2, WidgetInfo, WidgetType, pos2, text, vec2,
};

use super::command::RulesCommand;
use super::list::{NAMED, RuleEntry, RuleList, RuleListCommand, RulePreview, Source};
use super::picture;
use super::sample::{GENERATION_TIME, RuleSample};
use crate::game::panel::Context;
use crate::game::theme::{size, widgets};
use crate::library::plain;
use crate::life::{NAMED_RULES, Rule};
use crate::number_text;

const PICTURE_SIZE: f32 = 44.0;
const TALLEST_LIST: f32 = 480.0;
const SHORTEST_LIST: f32 = 110.0;
/// The height kept under the list for the menu's frame and a margin.
const RESERVED_HEIGHT: f32 = 40.0;
const MOST_DETAIL_ROWS: usize = 2;

pub(super) fn show(ui: &mut Ui, cx: &Context, search: &mut String) {
    let field = widgets::field(ui, "Search rules", search, "Search rules", ui.available_width());
    widgets::focus_by_default(&field);
    let words: Vec<String> = search.split_whitespace().map(plain).collect();
    let matches = |entry: &&RuleEntry| {
        let text = match entry.source {
            Source::Named(index) => {
                let (_, spelling, about) = NAMED_RULES[index];
                plain(&format!("{} {spelling} {about}", entry.name))
            }
            Source::File(..) | Source::Typed(_) => plain(&entry.name),
        };
        words.iter().all(|word| text.contains(word))
    };
    let list = cx.get::<RuleList>();
    let is_listed =
        |entry: &&RuleEntry| !entry.is_browsed || !words.is_empty() || list.recency_of(entry).is_some();
    let mut found: Vec<&RuleEntry> = list.entries.iter().filter(is_listed).filter(matches).collect();
    // Enter takes the first, which should be the one whose very name was typed.
    let is_in_name = |entry: &RuleEntry| words.iter().all(|word| plain(&entry.name).contains(word));
    let age = |entry: &RuleEntry| list.recency_of(entry).unwrap_or(usize::MAX);
    found.sort_by_cached_key(|entry| (plain(&entry.name) != words.concat(), !is_in_name(entry), age(entry)));
    if widgets::entered(&field)
        && !words.is_empty()
        && let Some(first) = found.first()
    {
        choose(ui, cx, first);
    }
    ui.add_space(size::GAP_SMALL);
    let room = ui.ctx().content_rect().bottom() - ui.cursor().top() - RESERVED_HEIGHT;
    let height = room.clamp(SHORTEST_LIST, TALLEST_LIST);
    ScrollArea::vertical().id_salt(&words).max_height(height).min_scrolled_height(height).show(ui, |ui| {
        if found.is_empty() {
            ui.weak("No rule matches. Drop a .rule file on the window to add one.");
        }
        let group = |entry: &RuleEntry| match entry.source {
            _ if list.recency_of(entry).is_some() => "Recent",
            Source::Named(_) => "Well-known rules",
            Source::File(..) | Source::Typed(_) => "Your rules",
        };
        let mut last_group = "Well-known rules";
        for entry in &found {
            if words.is_empty() && std::mem::replace(&mut last_group, group(entry)) != group(entry) {
                widgets::caption(ui, group(entry));
            }
            if row(ui, cx, entry).clicked() {
                choose(ui, cx, entry);
            }
        }
    });
}

fn choose(ui: &Ui, cx: &Context, entry: &RuleEntry) {
    match &entry.source {
        Source::Named(index) => cx.send(RulesCommand::SetRule(NAMED[*index])),
        Source::Typed(rule) => cx.send(RulesCommand::SetRule(*rule)),
        Source::File(file, _) => cx.send(RuleListCommand::ChooseFile(file.clone())),
    }
    ui.close();
}

fn row(ui: &mut Ui, cx: &Context, entry: &RuleEntry) -> Response {
    let size = vec2(ui.available_width(), PICTURE_SIZE + 2.0 * size::MARGIN_SMALL);
    let (frame, row) = ui.allocate_exact_size(size, Sense::click());
    row.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &entry.name));
    if row.gained_focus() {
        row.scroll_to_me(None);
    }
    if !ui.is_rect_visible(frame) {
        return row;
    }
    if rule_of(entry).as_ref() == Some(cx.board.grid().rule()) {
        ui.painter().rect_filled(frame, size::RADIUS_LARGE, ui.visuals().selection.bg_fill);
    } else if row.hovered() || row.has_focus() {
        ui.painter().rect_filled(frame, size::RADIUS_LARGE, cx.palette.button);
    }
    let picture = Rect::from_min_size(frame.min + Vec2::splat(size::MARGIN_SMALL), Vec2::splat(PICTURE_SIZE));
    ui.painter().rect_filled(picture, 0, cx.palette.board);
    match &entry.preview {
        RulePreview::NotAskedFor => cx.send(RuleListCommand::Preview(entry.source.clone())),
        RulePreview::Ready(sample) => play(ui, cx, picture, sample),
        RulePreview::Waiting | RulePreview::Faulty(_) => {}
    }
    let left = picture.right() + size::GAP_HUGE;
    let lay_out = |line: String, font_size, colour: Color32, most_rows| {
        let width = frame.right() - left - size::GAP;
        let mut job = text::LayoutJob::simple(line, FontId::proportional(font_size), colour, width);
        job.wrap.max_rows = most_rows;
        ui.painter().layout_job(job)
    };
    let lines = [
        lay_out(entry.name.clone(), size::TEXT_BODY, cx.palette.text.into(), 1),
        lay_out(detail_of(entry), size::TEXT_SMALL, cx.palette.quiet_text.into(), MOST_DETAIL_ROWS),
    ];
    let mut top = frame.center().y - lines.iter().map(|line| line.size().y).sum::<f32>() / 2.0;
    for line in lines {
        let height = line.size().y;
        ui.painter().galley(pos2(left, top), line, Color32::PLACEHOLDER);
        top += height;
    }
    row
}

/// A file's rule is known only once its sample is ready.
fn rule_of(entry: &RuleEntry) -> Option<Rule> {
    match (&entry.source, &entry.preview) {
        (Source::Named(index), _) => Some(NAMED[*index]),
        (_, RulePreview::Ready(sample)) => Some(*sample.generations[0].rule()),
        _ => None,
    }
}

fn detail_of(entry: &RuleEntry) -> String {
    match (&entry.source, &entry.preview) {
        (Source::Named(index), _) => NAMED_RULES[*index].2.to_owned(),
        (Source::Typed(_), _) => String::new(),
        (_, RulePreview::Ready(sample)) => {
            let states = sample.generations[0].rule().states();
            format!("A rule file, with {}.", number_text::counted(states.into(), "state"))
        }
        (_, RulePreview::Faulty(fault)) => format!("Cannot be used: {fault}."),
        _ => "Reading its file…".into(),
    }
}

/// Paints the generation of the sample that is due.
fn play(ui: &Ui, cx: &Context, frame: Rect, sample: &RuleSample) {
    let step = (ui.input(|input| input.time) / GENERATION_TIME.as_secs_f64()) as usize;
    let grid = &sample.generations[step % sample.generations.len()];
    picture::paint(ui, cx, frame, grid, sample.area);
}
