//! Answers a problem in one region after another, until something is found or proved.

use std::time::Instant;

use super::answer::{Answer, Progress, Scope, SolverError, Stop};
use super::layout::{Beyond, Layout};
use super::problem::Problem;
use super::question::Budget;
use super::region::Region;
use super::searchers::{self, Aim, Event, MemoryWatch, Task};

impl Problem {
    /// Searches until there is an answer or the budget is spent. `should_go_on` is called many times a second.
    ///
    /// # Errors
    /// If an answer does not do what was asked.
    pub fn solve(
        &self,
        budget: Budget,
        should_go_on: impl FnMut(&Progress) -> bool,
    ) -> Result<Answer, SolverError> {
        let mut search = Search {
            problem: self,
            budget,
            began: Instant::now(),
            memory: MemoryWatch::new(budget.memory_mib),
            progress: Progress::default(),
            is_crowded: false,
            was_short_of_memory: false,
            should_go_on,
        };
        let ending = search.widen();
        let is_fewest = self.question.wants_fewest && ending.is_ok();
        match (search.progress.best, ending) {
            (_, Err(Interruption::Error(error))) => Err(error),
            (Some(cells), _) => Ok(Answer::Found { cells, is_fewest }),
            (None, Ok(_)) if search.is_crowded => Ok(Answer::None(Scope::Crowded)),
            (None, Ok(scope)) => Ok(Answer::None(scope)),
            (None, Err(Interruption::Stop(stop))) => Ok(Answer::Unknown(stop)),
        }
    }
}

enum Interruption {
    Stop(Stop),
    Error(SolverError),
}

struct Search<'a, Callback> {
    problem: &'a Problem,
    budget: Budget,
    began: Instant,
    memory: MemoryWatch,
    progress: Progress,
    is_crowded: bool,
    was_short_of_memory: bool,
    should_go_on: Callback,
}

impl<Callback: FnMut(&Progress) -> bool> Search<'_, Callback> {
    /// Returns where there is no better answer than the best, if that was asked or there is none.
    fn widen(&mut self) -> Result<Scope, Interruption> {
        let problem = self.problem;
        let edges = problem.edges();
        let scope = match edges.board() {
            Some(board) if board == problem.limit => Scope::Board,
            _ if problem.limit == edges.area() => Scope::AnySize,
            _ => Scope::Room,
        };
        let mut margin = problem.first_margin;
        loop {
            self.progress.margin = margin;
            let region = problem.region(margin).ok_or(Interruption::Stop(Stop::Size))?;
            // Any answer comes soonest, and gives the search for the fewest a bound to start from.
            if self.progress.best.is_none() {
                self.search(&region, Beyond::Dead, Aim::Any)?;
            }
            if self.progress.best.is_some() {
                if !problem.question.wants_fewest {
                    return Ok(scope);
                }
                self.search(&region, Beyond::Dead, Aim::Fewest)?;
            }
            let is_everywhere = u128::from(region.len()) == problem.limit.area();
            if is_everywhere || !self.search(&region, Beyond::Anything, Aim::Any)? {
                return Ok(scope);
            }
            margin = margin.map(|margin| margin + 2.max(margin / 2));
        }
    }

    /// Whether the region has something better than the best so far. Only with dead cells beyond is that an answer.
    fn search(&mut self, region: &Region, beyond: Beyond, aim: Aim) -> Result<bool, Interruption> {
        let question = &self.problem.question;
        let is_answer = beyond == Beyond::Dead;
        if !self.memory.has_room_for_model(region.len() * question.generations()) {
            return Err(Interruption::Stop(Stop::Memory));
        }
        let mut was_found = false;
        for &symmetry in &self.problem.symmetries {
            self.check()?;
            let layout = Layout::new(self.problem, region, symmetry, beyond, aim);
            self.is_crowded = layout.is_crowded();
            let task = Task {
                model: &layout.into_model(),
                aim,
                fewer_than: self.progress.best.as_ref().map(|best| best.population() as u32),
                goal: &question.goal,
                budget: self.budget,
                memory: self.memory,
            };
            searchers::run(&task, |event| match event {
                Event::Found(cells) => {
                    was_found = true;
                    if is_answer {
                        self.progress.best = Some(self.problem.verified(cells).map_err(Interruption::Error)?);
                    }
                    Ok(())
                }
                Event::Working => self.check(),
                Event::ShortOfMemory => {
                    self.was_short_of_memory = true;
                    Ok(())
                }
                Event::OutOfMemory => Err(Interruption::Stop(Stop::Memory)),
            })?;
            if was_found && aim == Aim::Any {
                break;
            }
        }
        Ok(was_found)
    }

    fn check(&mut self) -> Result<(), Interruption> {
        self.progress.time = self.began.elapsed();
        if !(self.should_go_on)(&self.progress) {
            Err(Interruption::Stop(Stop::Asked))
        } else if self.progress.time >= self.budget.time {
            Err(Interruption::Stop(if self.was_short_of_memory { Stop::Memory } else { Stop::Time }))
        } else {
            Ok(())
        }
    }
}
