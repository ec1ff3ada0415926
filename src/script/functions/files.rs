//! Pattern files, folders, and the dialogs that choose them.

use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::function::{DONE, Function, Reply};
use super::viewing::fit_pattern;
use crate::disk::write_atomically;
use crate::format::{self, Format, Pattern};
use crate::life::{Edges, Grid, Point, Rect};
use crate::script::access::Use;
use crate::script::cell_list::GivenCells;
use crate::script::error::{CallError, Called, fail, failure};
use crate::script::host::{FileQuestion, Output, Question};
use crate::script::session::Session;
use crate::script::source::{Language, Script};
use crate::script::universe::list_of;
use crate::script::value::{Arguments, Value};

/// Golly shows such files to be read.
const DOCUMENT_ENDINGS: [&str; 4] = ["htm", "html", "txt", "doc"];

pub const FUNCTIONS: &[Function] = &[
    ("open", open),
    ("save", save),
    ("load", load),
    ("store", store),
    ("getdir", getdir),
    ("setdir", setdir),
    ("appdir", |session, _| getdir(session, Arguments(&["app".into()]))),
    ("datadir", |session, _| getdir(session, Arguments(&["data".into()]))),
    ("getfiles", getfiles),
    ("getinfo", getinfo),
    ("getpath", |session, _| Ok(session.universe().file.as_deref().map(text_of).unwrap_or_default().into())),
    ("opendialog", |session, arguments| choose(session, arguments, !arguments.flag_or(4, true))),
    ("savedialog", |session, arguments| choose(session, arguments, true)),
    ("geturl", |_, _| fail("Petri does not let scripts make downloads")),
];

fn text_of(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

fn folder_text(folder: &Path) -> String {
    format!("{}{MAIN_SEPARATOR}", text_of(folder).trim_end_matches(MAIN_SEPARATOR))
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> CallError {
    failure(format!("cannot read {}: {cause}", path.display()))
}

fn read(session: &mut Session, path: &Path) -> Called<Pattern> {
    let pattern = format::load(path, &session.read_options()).map_err(|error| unreadable(path, error))?;
    for warning in &pattern.warnings {
        session.warn(format!("{}: {warning}", path.display()));
    }
    Ok(pattern)
}

fn open(session: &mut Session, arguments: Arguments) -> Reply {
    let path = session.permitted(&arguments.text(0)?, Use::Read)?;
    if let Some(language) = Language::of_path(&path) {
        let script = Script::read(&path).map_err(|error| unreadable(&path, error))?;
        if language == Language::Python && !session.may_start(&format!("python3 {}", path.display()))? {
            return fail(format!("{} was not allowed", path.display()));
        }
        session.opened_script = Some(Box::new(script));
        return DONE;
    }
    let is_document = path.extension().is_some_and(|ending| DOCUMENT_ENDINGS.iter().any(|it| ending == *it));
    if is_document && path.is_file() {
        session
            .host
            .output(Output::Printed(format!("The script has a document for you: {}\n", path.display())));
        return DONE;
    }
    let pattern = read(session, &path)?;
    session.changing().begin(pattern);
    belong_to(session, path);
    fit_pattern(session);
    DONE
}

/// Names the current layer after a file that holds it.
fn belong_to(session: &mut Session, path: PathBuf) {
    let has_own_name = session.universe().info.name.is_some();
    let layer = session.layers.layer();
    layer.name = text_of(Path::new(path.file_name().unwrap_or_default()));
    layer.is_renamed = !has_own_name;
    session.changing().file = Some(path);
}

fn load(session: &mut Session, arguments: Arguments) -> Reply {
    let path = session.permitted(&arguments.text(0)?, Use::Read)?;
    let grid = read(session, &path)?.grid;
    let corner = grid.bounds().map_or_else(Point::default, Rect::min);
    Ok(list_of(&grid, Rect::EVERYTHING, corner)?.into())
}

fn save(session: &mut Session, arguments: Arguments) -> Reply {
    let name = arguments.text(1)?.to_lowercase();
    let format = match name.trim_end_matches(".gz") {
        "rle" => Format::Rle,
        "mc" => Format::Macrocell,
        _ => return fail(format!("there is no format \"{name}\": they are rle, rle.gz, mc and mc.gz")),
    };
    let path = session.permitted(&arguments.text(0)?, Use::Change)?;
    let universe = session.universe();
    let pattern = Pattern::new(universe.grid().clone(), universe.info.clone());
    write(session, &pattern, format, name.contains(".gz"), &path)?;
    belong_to(session, path);
    DONE
}

fn store(session: &mut Session, arguments: Arguments) -> Reply {
    let list = GivenCells(arguments.integers(0)?);
    let path = session.permitted(&arguments.text(1)?, Use::Change)?;
    let universe = session.changing();
    let cells = list.cells().map(|(cell, state)| Ok((cell, universe.checked_state(state)?)));
    let mut grid = Grid::new(*universe.rule(), Edges::PLANE);
    grid.set_cells(cells.collect::<Called<Vec<_>>>()?);
    write(session, &grid.into(), Format::Rle, false, &path)?;
    DONE
}

fn write(session: &Session, pattern: &Pattern, format: Format, is_packed: bool, path: &Path) -> Called<()> {
    let unwritable =
        |cause: &dyn std::fmt::Display| failure(format!("cannot write {}: {cause}", path.display()));
    let mut bytes = Vec::new();
    format::write(pattern, format, &mut bytes).map_err(|error| unwritable(&error))?;
    // Scripts that read their files back count on the line with the position, or on its absence.
    let has_position = bytes.starts_with(b"#CXRLE");
    let wants_position = format == Format::Rle && session.options.is_on("savexrle");
    let heading: &[u8] = if wants_position && !has_position { b"#CXRLE Pos=0,0\n" } else { b"" };
    let skipped = memchr::memchr(b'\n', &bytes).filter(|_| has_position && !wants_position);
    let bytes = [heading, &bytes[skipped.map_or(0, |end| end + 1)..]].concat();
    let written: io::Result<()> = write_atomically(path, |file| {
        if !is_packed {
            return file.write_all(&bytes);
        }
        let mut packer = GzEncoder::new(file, Compression::default());
        packer.write_all(&bytes)?;
        packer.finish().map(drop)
    });
    written.map_err(|error| unwritable(&error))
}

fn getdir(session: &mut Session, arguments: Arguments) -> Reply {
    let folders = &session.folders;
    let folder = match arguments.text(0)?.as_str() {
        "app" => session.gollies.first().unwrap_or(&folders.data),
        "data" => &folders.data,
        "temp" | "download" => &folders.temp,
        "rules" => &folders.rules,
        "files" | "patterns" | "scripts" => &folders.files,
        other => return fail(format!("there is no folder called \"{other}\"")),
    };
    // If it cannot be made, the script learns why when it writes there.
    let _ = std::fs::create_dir_all(folder);
    Ok(folder_text(folder).into())
}

fn setdir(session: &mut Session, arguments: Arguments) -> Reply {
    let name = arguments.text(0)?;
    let folder = session.full_path(&arguments.text(1)?);
    if !folder.is_dir() {
        return fail(format!("there is no folder {}", folder.display()));
    }
    match name.as_str() {
        "rules" => session.folders.rules = folder,
        "files" | "patterns" | "scripts" => session.folders.files = folder,
        "download" => {}
        _ => return fail(format!("the folder \"{name}\" cannot be set")),
    }
    DONE
}

fn getfiles(session: &mut Session, arguments: Arguments) -> Reply {
    let folder = session.permitted(&arguments.text(0)?, Use::Read)?;
    let Ok(entries) = folder.read_dir() else { return DONE };
    let mut found: Vec<(bool, PathBuf)> =
        entries.flatten().map(|entry| (entry.path().is_dir(), entry.file_name().into())).collect();
    found.sort();
    let name_of =
        |(is_folder, name): &(bool, PathBuf)| if *is_folder { folder_text(name) } else { text_of(name) };
    Ok(Value::Data(found.iter().map(name_of).collect()))
}

fn getinfo(session: &mut Session, _: Arguments) -> Reply {
    let info = &session.universe().info;
    let name = info.name.iter().map(|name| ["#N ", name, "\n"]);
    let author = info.author.iter().map(|author| ["#O ", author, "\n"]);
    let comments = info.comments.iter().map(|comment| ["#C ", comment, "\n"]);
    Ok(name.chain(author).chain(comments).flatten().collect::<String>().into())
}

fn choose(session: &mut Session, arguments: Arguments, is_for_saving: bool) -> Reply {
    let wants_folder = arguments.text_or(1, "")? == "dir";
    let question = FileQuestion {
        title: arguments.text_or(0, "Choose a file")?,
        folder: session.full_path(&arguments.text_or(2, "")?),
        name: arguments.text_or(3, "")?,
        wants_folder,
        is_for_saving,
    };
    let answer = session.ask(Question::File(question))?.filter(|answer| !answer.is_empty());
    let Some(path) = answer.map(|answer| session.full_path(&answer)) else { return Ok("".into()) };
    session.grant(&path, if is_for_saving || wants_folder { Use::Change } else { Use::Read });
    Ok(if wants_folder { folder_text(&path) } else { text_of(&path) }.into())
}
