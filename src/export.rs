//! Saves a picture or an animation, for the command line and the game alike.

use std::io;
use std::path::Path;
use std::time::Duration;

use crate::analysis::{Analyst, find_loop};
use crate::disk::write_atomically;
use crate::life::{DEFAULT_MEMORY_MIB, Edges, Grid, Lattice, Rect, RunHandle};
use crate::picture::{Animation, Camera, Caption, Frame, PictureFormat, Theme, write_gif, write_png};

/// The length of an animation that neither loops nor ends soon.
const USUAL_FRAMES: u32 = 100;
/// An animation runs to the pattern's ending only if that is within so many generations.
const FURTHEST_ENDING: u128 = 500;
const FRAMES_AFTER_THE_ENDING: u32 = 20;
/// The most time that is spent looking for a loop.
const LOOP_SEARCH_TIME: Duration = Duration::from_secs(5);
/// A board with a longer side than this is not shown whole.
const LARGEST_WHOLE_BOARD: u64 = 512;

/// The share of a GIF's progress that goes to measuring where its cells reach.
const MEASURING_SHARE: f32 = 0.1;

/// What the picture is of.
#[derive(Clone, Copy)]
pub(crate) enum Subject {
    /// The board, or on a large one all the cells.
    Everything,
    /// These cells. If they repeat by themselves, an animation shows them alone.
    #[cfg_attr(not(feature = "game"), expect(dead_code, reason = "only the game makes it"))]
    Selection(Rect),
    /// This area, with so many pixels to a cell, and the screen, which shows only part of an area of hexagons.
    #[cfg_attr(not(feature = "game"), expect(dead_code, reason = "only the game makes it"))]
    View(Rect, f64, Frame),
}

/// How large, how fast and how long a picture is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ExportChoices {
    /// Its size, as a multiple of the usual one.
    pub scale: f64,
    /// An animation's speed, likewise.
    pub pace: f64,
    /// An animation's length, if it is not to be one loop.
    pub frames: Option<u32>,
}

impl Default for ExportChoices {
    fn default() -> Self {
        Self { scale: 1.0, pace: 1.0, frames: None }
    }
}

/// A picture that is yet to be made.
#[derive(Clone)]
pub(crate) struct Export {
    pub grid: Grid,
    /// The generations just before, latest first.
    pub past: Vec<Grid>,
    pub subject: Subject,
    pub theme: Theme,
    pub trails: bool,
    /// The generation at which the grid settles or dies, if that is known.
    pub ends_at: Option<u128>,
    /// A generation to end on, which the grid was made to reach.
    pub goal: Option<u128>,
    /// The labels.
    pub captions: Vec<Caption>,
    pub choices: ExportChoices,
}

impl Export {
    /// Writes the picture, and calls `progress` with values that rise from 0 to 1.
    ///
    /// If `handle` is cancelled, it fails with [`io::ErrorKind::Interrupted`] and leaves `path` as it was.
    pub fn save(
        &self,
        format: PictureFormat,
        path: &Path,
        handle: &RunHandle,
        progress: &dyn Fn(f32),
    ) -> io::Result<()> {
        let report = |share: f32| {
            progress(share);
            check_not_cancelled(handle)
        };
        report(0.0)?;
        // A missing folder is reported now, since encoding may take minutes.
        if let Some(folder) = path.parent()
            && !folder.as_os_str().is_empty()
        {
            folder.metadata()?;
        }
        // No file exists until all is encoded, so a process that quits meanwhile leaves nothing behind.
        let mut bytes = Vec::new();
        if format == PictureFormat::Png {
            write_png(&self.grid, &self.past, &self.still_camera(), &self.captions, &mut bytes)?;
        } else {
            let (animation, camera) = self.animation(handle, |share| report(share * MEASURING_SHARE))?;
            write_gif(&animation, &camera, &self.captions, &mut bytes, |share, length| {
                check_length(length)?;
                report(MEASURING_SHARE + share * (1.0 - MEASURING_SHARE))
            })?;
        }
        check_not_cancelled(handle)?;
        write_atomically(path, |file| file.write_all(&bytes))?;
        progress(1.0);
        Ok(())
    }

    /// The length of an animation that does not loop: a little past its ending, if that is near enough.
    fn frames_to_its_end(&self) -> u32 {
        match self.ends_at.and_then(|end| end.checked_sub(self.grid.generation())) {
            Some(left @ 1..=FURTHEST_ENDING) => left as u32 + FRAMES_AFTER_THE_ENDING,
            _ => USUAL_FRAMES,
        }
    }

    /// The length of an animation that ends on the goal, unless another length is chosen.
    fn frames_to_its_goal(&self) -> Option<u32> {
        let left = self.goal?.checked_sub(self.grid.generation())?;
        (self.choices.frames.is_none() && (1..=FURTHEST_ENDING).contains(&left)).then(|| left as u32 + 1)
    }

    /// What a PNG shows.
    pub fn still_camera(&self) -> Camera {
        self.camera(self.grid.bounds(), false).scaled(self.choices.scale)
    }

    /// `report` gets the share of the frames that have been measured, and can stop the work with an error.
    pub fn animation(
        &self,
        handle: &RunHandle,
        report: impl Fn(f32) -> io::Result<()>,
    ) -> io::Result<(Animation, Camera)> {
        let analyst = &mut Analyst::within(LOOP_SEARCH_TIME, handle.clone());
        let frames_to_goal = self.frames_to_its_goal();
        let found = match self.subject {
            _ if frames_to_goal.is_some() => None,
            Subject::Everything => find_loop(&self.grid, None, analyst),
            Subject::View(area, ..) => find_loop(&self.grid, Some(area), analyst),
            Subject::Selection(area) => {
                let alone = self.grid.cropped(area).with_edges(Edges::PLANE);
                find_loop(&alone, Some(area), analyst).or_else(|| {
                    find_loop(&self.grid, Some(area), analyst).filter(|found| found.window.is_some())
                })
            }
        };
        check_not_cancelled(handle)?;
        let velocity = found.as_ref().map(|found| found.velocity);
        let window = found.as_ref().and_then(|found| found.window);
        let period = velocity.map(|velocity| velocity.period as u32);
        let frames =
            self.choices.frames.or(frames_to_goal).or(period).unwrap_or_else(|| self.frames_to_its_end());
        let mut start = found.map_or_else(|| self.grid.clone(), |found| found.start);
        let shown = match self.subject {
            Subject::Everything => window,
            Subject::Selection(area) | Subject::View(area, ..) => Some(area),
        };
        let loops = velocity.is_some() && window.is_none();
        // Cells that are too far off to come into the picture in time are dropped. That is unsafe if they can
        // cross a seam, or if the camera moves.
        let is_fixed = start.edges() == Edges::PLANE && velocity.is_none_or(|velocity| !velocity.is_moving());
        if is_fixed
            && !loops
            && let Some(area) = shown
        {
            let margin = 2 * frames + 2 * period.unwrap_or(0) + 16;
            start = start.cropped(area.grown(margin));
        }
        let animation = Animation {
            start,
            frames,
            velocity,
            pace: self.choices.pace,
            builds_up: frames_to_goal.is_some(),
        };
        let is_framed = matches!(self.subject, Subject::View(..)) || (shown.is_some() && !loops);
        let reach = if is_framed { shown } else { measure_reach(&animation, report)? };
        let mut camera = self.camera(reach, loops).scaled(self.choices.scale);
        // Where cells leave a framed area, the picture must show its edge, or they would seem to vanish.
        camera.fills_corners &= !is_framed;
        // Trails would blur the frame that it all leads up to.
        camera.trails &= !animation.builds_up;
        Ok((animation, camera))
    }

    /// `reach` is where there are cells at any time.
    fn camera(&self, reach: Option<Rect>, loops: bool) -> Camera {
        let fitting = |area| Camera::fitting(area, Lattice::of(self.grid.rule()), self.theme, self.trails);
        let edges = self.grid.edges();
        match (self.subject, reach) {
            (Subject::View(area, cell_size, screen), _) => {
                Camera { cell_size, crop: Some(screen), ..fitting(area) }
            }
            (Subject::Selection(area), Some(reach)) if loops => {
                Camera { fills_corners: true, ..fitting(area.union(reach)) }
            }
            (Subject::Selection(area), _) => fitting(area),
            (Subject::Everything, _) => {
                let board = edges.board().filter(|board| board.longer_side() <= LARGEST_WHOLE_BOARD);
                let cells = reach.unwrap_or(Rect::at(edges.golly_origin(), 1, 1));
                let area = board.unwrap_or(cells.grown(2));
                Camera { fills_corners: board.is_none(), ..fitting(area) }
            }
        }
    }
}

/// The area that has cells in any frame, as a camera that follows the pattern sees it.
fn measure_reach(animation: &Animation, report: impl Fn(f32) -> io::Result<()>) -> io::Result<Option<Rect>> {
    let mut reach: Option<Rect> = None;
    for (frame, (grid, (dx, dy))) in (1..=animation.frames).zip(animation.generations()) {
        if let Some(bounds) = grid.bounds() {
            let seen = Rect::at(bounds.min().offset(-dx as i64, -dy as i64), bounds.width(), bounds.height());
            reach = Some(reach.map_or(seen, |reach| seen.union(reach)));
        }
        report(frame as f32 / animation.frames as f32)?;
    }
    Ok(reach)
}

pub(crate) fn check_not_cancelled(handle: &RunHandle) -> io::Result<()> {
    if handle.is_cancelled() {
        return Err(io::Error::new(io::ErrorKind::Interrupted, "the export was cancelled"));
    }
    Ok(())
}

fn check_length(bytes: usize) -> io::Result<()> {
    if bytes >> 20 >= DEFAULT_MEMORY_MIB {
        let problem = format!("the GIF is over the limit of {DEFAULT_MEMORY_MIB} MiB; use fewer frames");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, problem));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};
    use std::fs;

    use super::*;

    fn export(name: &str) -> Export {
        let choices = ExportChoices { frames: Some(4), ..ExportChoices::default() };
        Export {
            grid: crate::library::find(name).unwrap().grid,
            past: Vec::new(),
            subject: Subject::Everything,
            theme: Theme::Dark,
            trails: false,
            ends_at: None,
            goal: None,
            captions: Vec::new(),
            choices,
        }
    }

    fn is_empty(folder: &Path) -> bool {
        fs::read_dir(folder).unwrap().next().is_none()
    }

    #[test]
    fn a_gif_reports_rising_progress_and_has_no_file_until_the_end() {
        let folder = tempfile::tempdir().unwrap();
        let shares = RefCell::new(Vec::new());
        let path = folder.path().join("a.gif");
        let progress = |share: f32| {
            assert!(share >= 1.0 || is_empty(folder.path()));
            shares.borrow_mut().push(share);
        };
        export("glider").save(PictureFormat::Gif, &path, &RunHandle::default(), &progress).unwrap();
        let shares = shares.into_inner();
        assert!(shares.is_sorted());
        assert_eq!(shares.first(), Some(&0.0));
        assert_eq!(shares.last(), Some(&1.0));
        assert!(shares.iter().any(|&share| 0.0 < share && share < MEASURING_SHARE));
        assert!(fs::read(path).unwrap().starts_with(b"GIF89a"));
    }

    #[test]
    fn a_cancel_at_any_report_stops_the_export_there_and_leaves_no_file() {
        // A glider's GIF reports at the start, for four measured frames, and for eight generations.
        for (format, reports) in [(PictureFormat::Png, 1), (PictureFormat::Gif, 13)] {
            for last in 1..=reports {
                let folder = tempfile::tempdir().unwrap();
                let handle = RunHandle::default();
                let count = Cell::new(0);
                let progress = |_| {
                    count.set(count.get() + 1);
                    if count.get() == last {
                        handle.cancel();
                    }
                };
                let error =
                    export("glider").save(format, &folder.path().join("a"), &handle, &progress).unwrap_err();
                assert_eq!((error.kind(), count.get()), (io::ErrorKind::Interrupted, last));
                assert!(is_empty(folder.path()));
            }
        }
    }

    #[test]
    fn the_search_for_a_loop_stops_when_cancelled() {
        let acorn = export("acorn");
        let handle = RunHandle::default();
        assert!(acorn.animation(&handle, |_| Ok(())).is_ok() && handle.generation() > 0);
        handle.cancel();
        let error = acorn.animation(&handle, |_| Ok(())).err().unwrap();
        assert_eq!((error.kind(), handle.generation()), (io::ErrorKind::Interrupted, 0));
    }

    #[test]
    fn a_missing_folder_is_reported_before_any_frame() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("missing/a.gif");
        let progress = |share| assert!(share <= 0.0);
        let saved = export("glider").save(PictureFormat::Gif, &path, &RunHandle::default(), &progress);
        assert_eq!(saved.unwrap_err().kind(), io::ErrorKind::NotFound);
    }

    #[test]
    fn a_gif_may_not_exceed_the_memory_limit() {
        assert!(check_length((DEFAULT_MEMORY_MIB << 20) - 1).is_ok());
        assert!(check_length(DEFAULT_MEMORY_MIB << 20).is_err());
    }
}
