//! `petri watch`: the animation in a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::style::{Color, Print, ResetColor, SetForegroundColor};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use super::failure::Failure;
use super::screen::{self, Drawing};
use crate::life::{Grid, Rect, Runner};
use crate::number_text;

const KEYS: &str = "space pause · n step · +/- speed · q quit";
const SHORTEST_FRAME: Duration = Duration::from_millis(33);

pub(super) fn watch(grid: Grid, generations: Option<u128>) -> Result<(), Failure> {
    let last = generations.map(|generations| grid.generation().saturating_add(generations));
    let mut animation =
        TerminalAnimation { area: None, grid, last, runner: Runner::new(), speed: 16, paused: false };
    if io::stdout().is_terminal() {
        animation.play()?;
    } else if let Some(generations) = generations {
        animation.step(generations)?;
    } else {
        return Err(Failure::Usage("watch needs a terminal; with -g it prints just the last picture".into()));
    }
    // The animation had a screen of its own, so leave the result where it can still be seen.
    if last == Some(animation.grid.generation()) {
        let TerminalSize { columns, rows } = TerminalSize::now();
        let lines = animation.picture(columns, rows.saturating_sub(2)).lines;
        writeln!(io::stdout(), "{}\n{}", lines.join("\n"), animation.status())?;
    }
    Ok(())
}

struct TerminalSize {
    columns: u16,
    rows: u16,
}

impl TerminalSize {
    fn now() -> Self {
        match terminal::size() {
            Ok((columns, rows)) if columns > 0 && rows > 0 => Self { columns, rows },
            _ => Self { columns: 80, rows: 24 },
        }
    }
}

struct TerminalAnimation {
    grid: Grid,
    last: Option<u128>,
    runner: Runner,
    /// What is shown. It only grows, so that the picture does not jump about.
    area: Option<Rect>,
    /// Generations a second.
    speed: u32,
    paused: bool,
}

impl TerminalAnimation {
    fn play(&mut self) -> Result<(), Failure> {
        let signal = catch_signals()?;
        let _terminal = RawTerminal::enter()?;
        let mut due = Instant::now() + self.frame_time();
        self.draw()?;
        while self.last != Some(self.grid.generation()) && signal.load(Ordering::Relaxed) == 0 {
            let wait = due.saturating_duration_since(Instant::now()).min(Duration::from_millis(100));
            if event::poll(wait)? {
                if let Event::Key(key) = event::read()?
                    && !key.is_release()
                    && !self.press(key)?
                {
                    break;
                }
                self.draw()?;
            } else if Instant::now() >= due {
                due = Instant::now() + self.frame_time();
                if !self.paused {
                    let generations = self.frame_time().as_secs_f64() * f64::from(self.speed);
                    self.step(generations.round() as u128)?;
                    self.draw()?;
                }
            }
        }
        Ok(())
    }

    fn frame_time(&self) -> Duration {
        (Duration::from_secs(1) / self.speed).max(SHORTEST_FRAME)
    }

    /// Acts on a key, and returns whether to go on.
    fn press(&mut self, key: KeyEvent) -> Result<bool, Failure> {
        match key.code {
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => return Ok(false),
            KeyCode::Char('c' | 'd') if key.modifiers == KeyModifiers::CONTROL => return Ok(false),
            KeyCode::Char(' ') | KeyCode::Enter => self.paused = !self.paused,
            KeyCode::Char('n' | 'N' | '.') => {
                self.paused = true;
                self.step(1)?;
            }
            KeyCode::Char('+' | '=') => self.speed = (self.speed * 2).min(1 << 16),
            KeyCode::Char('-') => self.speed = (self.speed / 2).max(1),
            _ => {}
        }
        Ok(true)
    }

    fn step(&mut self, generations: u128) -> Result<(), Failure> {
        let remaining = self.last.map_or(generations, |last| last - self.grid.generation());
        // On a terminal the keys must still respond, however slow the pattern is.
        let time = if io::stdout().is_terminal() { Duration::from_millis(100) } else { Duration::MAX };
        self.grid = self.runner.advance_for(&self.grid, generations.min(remaining), time)?;
        Ok(())
    }

    fn picture(&mut self, columns: u16, rows: u16) -> Drawing {
        self.area = self.area_to_show();
        match self.area {
            Some(area) => screen::draw(&self.grid, area, columns, rows),
            None => Drawing { lines: Vec::new(), cells_per_dot: 1 },
        }
    }

    fn area_to_show(&self) -> Option<Rect> {
        if let Some(board) = self.grid.edges().board()
            && board.longer_side() <= 1024
        {
            return Some(board);
        }
        let Some(bounds) = self.grid.bounds() else { return self.area };
        match self.area {
            None => Some(bounds.grown(4)),
            Some(area) if area.covers(bounds) => Some(area),
            Some(area) => Some(area.union(bounds.grown(6))),
        }
    }

    fn status(&self) -> String {
        let generation = number_text::readable(self.grid.generation());
        let cells = number_text::counted(self.grid.population(), "cell");
        format!("Generation {generation} · {cells}")
    }

    /// Overwrites the last frame in a single write. Clearing it first would flicker.
    fn draw(&mut self) -> io::Result<()> {
        let TerminalSize { columns, rows } = TerminalSize::now();
        let room = rows.saturating_sub(2);
        let Drawing { lines, cells_per_dot } = self.picture(columns, room);
        let pace = if self.paused { "paused".into() } else { format!("{} gen/s", self.speed) };
        let zoom = if cells_per_dot > 1 { format!(" · 1:{cells_per_dot}") } else { String::new() };
        let status = format!("{} · {pace}{zoom}", self.status());
        let above = usize::from(room).saturating_sub(lines.len()) / 2;
        let mut frame = Vec::new();
        queue!(frame, terminal::BeginSynchronizedUpdate)?;
        for row in 0..rows {
            let colour = match row.checked_sub(room) {
                None => Color::Green,
                Some(0) => Color::Reset,
                Some(_) => Color::DarkGrey,
            };
            let text = match row.checked_sub(room) {
                None => {
                    let line = usize::from(row).checked_sub(above).and_then(|index| lines.get(index));
                    line.map_or("", String::as_str)
                }
                Some(0) => status.as_str(),
                Some(_) => KEYS,
            };
            let line = format!("{text:^width$.width$}", width = usize::from(columns));
            queue!(frame, cursor::MoveTo(0, row), SetForegroundColor(colour), Print(line), ResetColor)?;
        }
        queue!(frame, terminal::EndSynchronizedUpdate)?;
        io::stdout().write_all(&frame)?;
        io::stdout().flush()
    }
}

/// Turns the signals that would end the process into a flag, so that the terminal is restored first.
fn catch_signals() -> io::Result<Arc<AtomicUsize>> {
    let flag = Arc::new(AtomicUsize::new(0));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register_usize(signal, Arc::clone(&flag), 1)?;
    }
    Ok(flag)
}

/// The terminal in raw mode on its other screen, until this is dropped.
struct RawTerminal;

impl RawTerminal {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let entered = Self;
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide,
            Clear(ClearType::All)
        )?;
        Ok(entered)
    }
}

impl Drop for RawTerminal {
    fn drop(&mut self) {
        let _ = execute!(
            io::stdout(),
            ResetColor,
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}
