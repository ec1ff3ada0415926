//! Whether time is passing, how fast, and until when.

use std::fmt;
use std::num::NonZeroU128;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::cues::Cues;
use crate::game::settings::USUAL_SPEED;
use crate::number_text;

/// An Advance that would take longer than this many seconds is sped up.
const LONGEST_ADVANCE_SECONDS: f64 = 30.0;
/// It then takes this many.
const HURRIED_SECONDS: f64 = 3.0;
/// Nobody can watch more steps a second than this, and HashLife does far better in a few large steps.
const FASTEST_HURRIED_RATE: f64 = 50_000.0;

/// From this many steps at a time, they are taken in powers of two, which the engines compute fastest.
const FEWEST_ROUNDED_STEPS: u128 = 64;

/// In steps a second.
const RATES: [u32; 15] = [1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000, 2500, 10_000, 100_000, 1_000_000];
const FASTEST_WATCHABLE: u32 = 60;

/// A notch of the speed control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "usize")]
pub struct Speed(usize);

impl Speed {
    /// One step a second.
    pub const SLOWEST: Self = Self(0);
    /// As fast as possible, in steps that keep doubling.
    pub const HYPER: Self = Self(RATES.len());

    /// The slowest speed of at least so many steps a second, and no slower than usual.
    pub(in crate::game) fn at_least(rate: f64) -> Self {
        Self(RATES.partition_point(|&known| f64::from(known) < rate).max(USUAL_SPEED))
    }

    /// This speed, or a slower one if a pattern would be gone in a blink.
    pub(in crate::game) fn watchable(self) -> Self {
        Self(self.0.min(RATES.partition_point(|&rate| rate < FASTEST_WATCHABLE)))
    }

    /// The notch's number, from 0.
    pub fn notch(self) -> usize {
        self.0
    }

    /// Such as `15 gen/s`.
    fn counting(rate: Option<f64>, unit: &str) -> String {
        rate.map_or("Hyperspeed".into(), |rate| format!("{} {unit}/s", number_text::brief(rate)))
    }

    fn per_second(self) -> Option<f64> {
        RATES.get(self.0).map(|&rate| rate.into())
    }
}

impl From<usize> for Speed {
    fn from(notch: usize) -> Self {
        Self(notch.min(Self::HYPER.0))
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self(USUAL_SPEED)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Self::counting(self.per_second(), "gen"))
    }
}

/// How the simulation should go on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::game) enum Pace {
    /// This many steps a second.
    Steady(f64),
    /// Straight to the end.
    FlatOut,
    /// Ever faster.
    Doubling,
    /// Straight to the end, which may lie behind, by way of the timeline's snapshots.
    Seek,
}

/// The generations that a Start, a Step, an Advance or a seek is going through.
#[derive(Clone, Copy, Debug, PartialEq)]
struct PlaybackSpan {
    first: u128,
    /// There is none if it runs until it is stopped.
    last: Option<u128>,
    pace: Pace,
}

/// The state of Start, Stop, Advance and the speed control.
#[derive(Resource, Default)]
pub struct Playback {
    /// There is none while it is stopped.
    span: Option<PlaybackSpan>,
    speed: Speed,
    /// The generations in a step, if the player or the pattern has fixed them.
    fixed_step: Option<NonZeroU128>,
    /// Steps that are due and not yet computed.
    owed: f64,
    /// The seconds for which the generation on show stays, before any step is due.
    pause: f64,
    /// Steps a second, if a script has asked for a rate. `speed` is then the nearest notch.
    exact_rate: Option<f64>,
    pub(in crate::game) cues: Option<Cues>,
}

impl Playback {
    /// Stopped, with this speed and step chosen.
    pub(in crate::game) fn at(speed: Speed, fixed_step: Option<NonZeroU128>) -> Self {
        Self { speed, fixed_step, ..Self::default() }
    }

    /// Whether time is passing.
    pub fn is_running(&self) -> bool {
        self.span.is_some()
    }

    /// The chosen speed.
    pub fn speed(&self) -> Speed {
        self.speed
    }

    /// The chosen speed in words.
    pub(in crate::game) fn speed_text(&self) -> String {
        Speed::counting(self.rate(), if self.step() == 1 { "gen" } else { "steps" })
    }

    /// The steps a second that are asked for. Hyperspeed asks for no number.
    pub(in crate::game) fn rate(&self) -> Option<f64> {
        self.exact_rate.or(self.speed.per_second())
    }

    /// The generations a second that the speed and the step ask for. Hyperspeed asks for no number.
    pub(in crate::game) fn chosen_rate(&self) -> Option<f64> {
        Some(self.rate()? * self.step() as f64)
    }

    /// The generations by which Start, Step and Back go.
    pub fn step(&self) -> u128 {
        self.fixed_step.map_or(1, NonZeroU128::get)
    }

    pub(in crate::game) fn fixed_step(&self) -> Option<NonZeroU128> {
        self.fixed_step
    }

    /// The first and last generation of the Advance in progress.
    pub fn advance(&self) -> Option<(u128, u128)> {
        let span = self.span?;
        if span.pace == Pace::Seek {
            return None;
        }
        Some((span.first, span.last?))
    }

    pub(in crate::game) fn pace(&self) -> Option<Pace> {
        self.span.map(|span| span.pace)
    }

    /// Runs from generation `now`, to `last` if given. The first step is due at once.
    pub(in crate::game) fn start(&mut self, now: u128, last: Option<u128>) {
        let pace = self.pace_for(last.map(|last| last - now));
        self.span = if last == Some(now) { None } else { Some(PlaybackSpan { first: now, last, pace }) };
        self.owed = 1.0;
        self.pause = 0.0;
    }

    /// The pace at which to run so many generations, or to run until stopped.
    fn pace_for(&self, generations: Option<u128>) -> Pace {
        let rate = self.rate();
        let Some(generations) = generations else { return rate.map_or(Pace::Doubling, Pace::Steady) };
        let Some(rate) = rate else { return Pace::FlatOut };
        let steps = generations.div_ceil(self.step()) as f64;
        if steps / rate <= LONGEST_ADVANCE_SECONDS {
            return Pace::Steady(rate);
        }
        let hurried_rate = steps / HURRIED_SECONDS;
        if hurried_rate > FASTEST_HURRIED_RATE { Pace::FlatOut } else { Pace::Steady(hurried_rate) }
    }

    /// Runs on from generation `now`, once that has been on show for so many seconds.
    pub(in crate::game) fn start_after(&mut self, seconds: f64, now: u128) {
        self.start(now, None);
        self.pause = seconds;
    }

    /// Whether it runs until it is stopped, or the board dies.
    pub(in crate::game) fn is_open_ended(&self) -> bool {
        self.span.is_some_and(|span| span.last.is_none())
    }

    /// Runs from `now` to `last` with no regard to the speed.
    pub(in crate::game) fn hurry(&mut self, now: u128, last: u128) {
        let span = PlaybackSpan { first: now, last: Some(last), pace: Pace::FlatOut };
        self.span = if last > now { Some(span) } else { None };
    }

    /// The generation that a run with no regard to the speed is heading for.
    pub(in crate::game) fn hurrying_to(&self) -> Option<u128> {
        self.span.filter(|span| span.pace == Pace::FlatOut)?.last
    }

    pub(in crate::game) fn seek(&mut self, now: u128, target: u128) {
        let span = PlaybackSpan { first: now, last: Some(target), pace: Pace::Seek };
        self.span = if target == now { None } else { Some(span) };
    }

    /// The generation that is being sought.
    pub fn seeking(&self) -> Option<u128> {
        self.span.filter(|span| span.pace == Pace::Seek)?.last
    }

    /// Whether the generations are being played, and not sought.
    pub fn is_playing(&self) -> bool {
        self.is_running() && self.seeking().is_none()
    }

    pub(in crate::game) fn stop(&mut self) {
        self.span = None;
    }

    pub(in crate::game) fn set_speed(&mut self, speed: Speed, now: u128) {
        self.speed = speed;
        self.exact_rate = None;
        self.choose_pace_again(now);
    }

    /// Plays at a rate that may lie between two notches.
    pub(in crate::game) fn set_rate(&mut self, rate: f64, now: u128) {
        self.speed = RATES.partition_point(|&notch| f64::from(notch) < rate).into();
        self.exact_rate = Some(rate);
        self.choose_pace_again(now);
    }

    pub(in crate::game) fn set_fixed_step(&mut self, step: Option<NonZeroU128>, now: u128) {
        self.fixed_step = step;
        self.choose_pace_again(now);
    }

    fn choose_pace_again(&mut self, now: u128) {
        let Some(before) = self.span else { return };
        if before.pace == Pace::Seek {
            return;
        }
        let owed = self.owed.min(1.0);
        self.start(now, before.last);
        self.owed = owed;
        if let Some(span) = &mut self.span {
            span.first = before.first;
        }
    }

    /// Lets time pass. At most a quarter of a second is owed, so that a slow engine does not fall ever further behind.
    pub(in crate::game) fn accrue(&mut self, seconds: f64) {
        if self.pause > 0.0 {
            self.pause -= seconds;
        } else if let Some(Pace::Steady(rate)) = self.pace() {
            self.owed = (self.owed + rate * seconds).min(1.0 + rate / 4.0);
        }
    }

    /// Takes the generations that are due at generation `now`.
    pub(in crate::game) fn take_due(&mut self, now: u128) -> u128 {
        let Some(span) = self.span else { return 0 };
        if self.pause > 0.0 && self.is_open_ended() {
            return 0;
        }
        let cues = self.cues.filter(|_| self.is_open_ended());
        let loops_at = cues.and_then(|cues| cues.loops_at());
        if loops_at.is_some_and(|end| now >= end) {
            return 0;
        }
        let stops_at = cues.and_then(|cues| cues.stops_at()).filter(|&stop| stop > now);
        let last = [span.last, loops_at, stops_at].into_iter().flatten().min();
        let remaining = last.unwrap_or(u128::MAX).saturating_sub(now).max(1);
        let owed = if matches!(span.pace, Pace::Steady(_)) { self.owed as u128 } else { u128::MAX };
        let is_rounded = (FEWEST_ROUNDED_STEPS..remaining / self.step()).contains(&owed);
        let steps = if is_rounded { 1 << owed.ilog2() } else { owed };
        self.owed = (self.owed - steps as f64).max(0.0);
        steps.saturating_mul(self.step()).min(remaining)
    }

    /// Goes on running from the generation that a script's loop has gone back to.
    pub(in crate::game) fn loop_back(&mut self, generation: u128) {
        if let Some(span) = &mut self.span {
            span.first = generation;
        }
    }

    /// Ends an Advance or a seek that has arrived, or a run that has come to its script's stop.
    pub(in crate::game) fn reached(&mut self, generation: u128) {
        let is_at_the_stop = self.cues.is_some_and(|cues| cues.stops_at() == Some(generation));
        self.span.take_if(|span| is_at_the_stop && span.last.is_none() && span.first < generation);
        let Some(PlaybackSpan { last: Some(last), pace, .. }) = self.span else { return };
        // A seek may be going backwards.
        let has_arrived = if pace == Pace::Seek { generation == last } else { generation >= last };
        if has_arrived {
            self.span = None;
        }
    }
}
