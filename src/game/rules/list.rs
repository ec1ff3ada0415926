//! The rules that the Rule menu offers. A file is read, and a sample is run, only for a row that comes into view.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Instant, SystemTime};

use bevy::prelude::*;

use super::folders::RuleFolders;
use super::sample::{GENERATION_TIME, RuleSample};
use super::switching;
use crate::format::{self, ReadError, ReadOptions};
use crate::game::document::{Ability, Board, Documents};
use crate::game::jobs::{Job, JobQueue, Jobs};
use crate::game::settings::Settings;
use crate::game::wake::Wake;
use crate::life::{NAMED_RULES, Rule};

/// The rules of [`NAMED_RULES`], in its order.
pub(super) static NAMED: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let rule =
        |name, spelling: &str| if name == "Life" { Rule::LIFE } else { spelling.parse().unwrap_or_default() };
    NAMED_RULES.iter().map(|&(name, spelling, _)| rule(name, spelling)).collect()
});

/// What the Rule menu asks of its list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RuleListCommand {
    /// Look in the folders again, and keep the samples moving.
    Show,
    /// Stop the samples moving.
    Hide,
    /// Run a sample for the row of this rule.
    Preview(Source),
    /// Follow the rule in this file.
    ChooseFile(PathBuf),
}

/// Where a row's rule comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// Its place among the named rules.
    Named(usize),
    /// Its file, and when that was changed.
    File(PathBuf, Option<SystemTime>),
    /// It is a recent rule that has neither a name nor a file.
    Typed(Rule),
}

pub(super) enum RulePreview {
    NotAskedFor,
    Waiting,
    Ready(RuleSample),
    /// Why the file cannot be used.
    Faulty(String),
}

pub(super) struct RuleEntry {
    pub name: String,
    pub source: Source,
    pub preview: RulePreview,
    /// Whether it is listed only for a search, or as a recent rule.
    pub is_browsed: bool,
}

impl RuleEntry {
    /// Its rule's own text.
    fn spelling(&self) -> &str {
        static SPELLINGS: LazyLock<Vec<String>> =
            LazyLock::new(|| NAMED.iter().map(Rule::to_string).collect());
        match self.source {
            Source::Named(index) => &SPELLINGS[index],
            Source::File(..) | Source::Typed(_) => &self.name,
        }
    }
}

#[derive(Resource)]
pub struct RuleList {
    pub(super) entries: Vec<RuleEntry>,
    previews: JobQueue<(Source, RulePreview)>,
    choice: Option<Job<Result<Rule, String>>>,
    is_on_show: bool,
    /// The recent rules as they were when the menu opened, so that its rows stay in place.
    recent: Vec<String>,
}

impl FromWorld for RuleList {
    fn from_world(world: &mut World) -> Self {
        let entry = |(index, (name, ..)): (usize, &(&str, _, _))| RuleEntry {
            name: (*name).into(),
            source: Source::Named(index),
            preview: RulePreview::NotAskedFor,
            is_browsed: false,
        };
        let entries = NAMED_RULES.iter().enumerate().map(entry).collect();
        Self {
            entries,
            previews: JobQueue::new("trying a rule", world.resource()),
            choice: None,
            is_on_show: false,
            recent: Vec::new(),
        }
    }
}

pub fn handle(
    In(command): In<RuleListCommand>,
    mut list: ResMut<RuleList>,
    folders: Res<RuleFolders>,
    settings: Res<Settings>,
    jobs: Res<Jobs>,
) {
    match command {
        RuleListCommand::Show => list.show(&folders, &settings.recent_rules),
        RuleListCommand::Hide => list.is_on_show = false,
        RuleListCommand::Preview(source) => list.preview(source),
        RuleListCommand::ChooseFile(file) => {
            list.choice = Some(jobs.start("reading a rule", (), move |_| {
                read(&file).map_err(|fault| format!("Cannot open {}: {fault}.", file.display()))
            }));
        }
    }
}

impl RuleList {
    fn show(&mut self, folders: &RuleFolders, recent: &[String]) {
        self.is_on_show = true;
        self.recent = recent.to_vec();
        let mut known = self.entries.split_off(NAMED_RULES.len());
        let mut add = |entries: &mut Vec<RuleEntry>, name, source: Source, is_browsed| {
            let place = known.iter().position(|entry| entry.source == source);
            let preview = place.map_or(RulePreview::NotAskedFor, |place| known.swap_remove(place).preview);
            entries.push(RuleEntry { name, source, preview, is_browsed });
        };
        for (name, file) in folders.with_browsed().files() {
            let changed = file.metadata().and_then(|about| about.modified()).ok();
            let is_browsed = folders.is_browsed(&file);
            add(&mut self.entries, name, Source::File(file, changed), is_browsed);
        }
        for text in recent {
            if let Ok(rule) = text.parse::<Rule>()
                && self.entries.iter().all(|entry| entry.spelling() != text)
            {
                add(&mut self.entries, text.clone(), Source::Typed(rule), false);
            }
        }
    }

    /// How many rules have been used since this one, if it is among the recent ones.
    pub(super) fn recency_of(&self, entry: &RuleEntry) -> Option<usize> {
        let spelling = entry.spelling();
        self.recent.iter().position(|text| text == spelling)
    }

    fn preview(&mut self, source: Source) {
        let is_wanted = |entry: &&mut RuleEntry| {
            entry.source == source && matches!(entry.preview, RulePreview::NotAskedFor)
        };
        let Some(entry) = self.entries.iter_mut().find(is_wanted) else { return };
        entry.preview = RulePreview::Waiting;
        self.previews.push(move |_| {
            let rule = match &source {
                Source::Named(index) => Ok(NAMED[*index]),
                Source::File(file, _) => read(file),
                Source::Typed(rule) => Ok(*rule),
            };
            (source, rule.map_or_else(RulePreview::Faulty, |rule| RulePreview::Ready(RuleSample::of(rule))))
        });
    }
}

fn read(file: &Path) -> Result<Rule, String> {
    match format::load(file, &ReadOptions::default()) {
        Err(ReadError::RuleOnly(rule)) => Ok(*rule),
        Ok(pattern) => Ok(*pattern.grid.rule()),
        Err(error) => Err(error.to_string()),
    }
}

pub(super) fn collect(mut list: ResMut<RuleList>, mut documents: Documents, mut wake: ResMut<Wake>) {
    if list.is_on_show {
        wake.at(Instant::now() + GENERATION_TIME);
    }
    if let Some((source, preview)) = list.previews.take()
        && let Some(entry) = list.entries.iter_mut().find(|entry| entry.source == source)
    {
        entry.preview = preview;
    }
    match Job::take(&mut list.choice) {
        Some(Ok(rule)) => switching::switch_to(&mut documents, rule),
        Some(Err(message)) => documents.shown.notices.warn(message),
        None => {}
    }
}

/// Notes each rule that the sandbox changes to. Those that are only tried while the menu is open do not count.
pub(super) fn note_recent(
    list: Res<RuleList>,
    board: Res<Board>,
    mut settings: ResMut<Settings>,
    mut noted: Local<Option<Rule>>,
) {
    if list.is_on_show || !board.permissions().allows(Ability::ChangeRules) {
        return;
    }
    let rule = *board.grid().rule();
    if let Some(before) = noted.replace(rule).filter(|&before| before != rule) {
        settings.remember_rule(before.to_string());
        settings.remember_rule(rule.to_string());
    }
}
