//! The rules that the Rule menu offers. A file is read, and a sample is run, only for a row that comes into view.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Instant, SystemTime};

use bevy::prelude::*;

use super::folders::RuleFolders;
use super::sample::{GENERATION_TIME, RuleSample};
use super::switching;
use crate::format::{self, ReadError, ReadOptions};
use crate::game::document::Documents;
use crate::game::jobs::{Job, JobQueue, Jobs};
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
}

#[derive(Resource)]
pub struct RuleList {
    pub(super) entries: Vec<RuleEntry>,
    previews: JobQueue<(Source, RulePreview)>,
    choice: Option<Job<Result<Rule, String>>>,
    is_on_show: bool,
}

impl FromWorld for RuleList {
    fn from_world(world: &mut World) -> Self {
        let entry = |(index, (name, ..)): (usize, &(&str, _, _))| RuleEntry {
            name: (*name).into(),
            source: Source::Named(index),
            preview: RulePreview::NotAskedFor,
        };
        let entries = NAMED_RULES.iter().enumerate().map(entry).collect();
        Self {
            entries,
            previews: JobQueue::new("trying a rule", world.resource()),
            choice: None,
            is_on_show: false,
        }
    }
}

pub fn handle(
    In(command): In<RuleListCommand>,
    mut list: ResMut<RuleList>,
    folders: Res<RuleFolders>,
    jobs: Res<Jobs>,
) {
    match command {
        RuleListCommand::Show => list.show(&folders),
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
    fn show(&mut self, folders: &RuleFolders) {
        self.is_on_show = true;
        let mut known = self.entries.split_off(NAMED_RULES.len());
        for (name, file) in folders.files() {
            let changed = file.metadata().and_then(|about| about.modified()).ok();
            let source = Source::File(file, changed);
            self.entries.push(match known.iter().position(|entry| entry.source == source) {
                Some(place) => known.swap_remove(place),
                None => RuleEntry { name, source, preview: RulePreview::NotAskedFor },
            });
        }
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
