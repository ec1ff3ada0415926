//! `petri render`.

use super::args::Render;
use super::failure::Failure;
use super::patterns::open;
use super::run::advance_with_progress;
use crate::export::{Export, ExportChoices, Subject};
use crate::life::{RunHandle, Runner};
use crate::picture::PictureFormat;

pub(super) fn render(arguments: &Render) -> Result<(), Failure> {
    let usage = |text: &str| Failure::Usage(text.into());
    let format = PictureFormat::of_path(&arguments.output)
        .ok_or_else(|| usage("the output's name must end in .png or .gif"))?;
    if format == PictureFormat::Png && arguments.frames.is_some() {
        return Err(usage("--frames is for a .gif; a .png shows one generation"));
    }
    let start = open(&arguments.source.pattern, &arguments.source.reading)?.grid;
    let export = Export {
        grid: advance_with_progress(&mut Runner::new(), &start, arguments.generations)?,
        past: Vec::new(),
        subject: Subject::Everything,
        theme: arguments.theme.into(),
        trails: arguments.trails,
        ends_at: None,
        goal: None,
        captions: Vec::new(),
        choices: ExportChoices { frames: arguments.frames, ..ExportChoices::default() },
    };
    let failure =
        |error: std::io::Error| Failure::Write { name: arguments.output.clone(), source: error.into() };
    export.save(format, &arguments.output, &RunHandle::default(), &|_| {}).map_err(failure)
}
