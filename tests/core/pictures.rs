//! `petri render`, decoded and compared with the grid.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::BufReader;

use petri::{Grid, Rect, advance, library};

#[derive(PartialEq, Debug)]
struct Picture {
    width: usize,
    /// Whether each pixel has the colour of a live cell.
    lit: Vec<bool>,
}

impl Picture {
    fn of(width: usize, pixels: &[u8], channels: usize) -> Self {
        Self { width, lit: pixels.chunks(channels).map(|pixel| pixel[1] > 200).collect() }
    }

    /// The cells, counted from the top left live one, if each is `side` pixels.
    fn cells(&self, side: usize) -> BTreeSet<(usize, usize)> {
        let lit = || {
            self.lit
                .iter()
                .enumerate()
                .filter(|(_, lit)| **lit)
                .map(|(index, _)| (index % self.width, index / self.width))
        };
        let left = lit().map(|at| at.0).min().unwrap();
        let top = lit().map(|at| at.1).min().unwrap();
        lit().map(|(x, y)| ((x - left) / side, (y - top) / side)).collect()
    }

    fn middle(&self) -> f64 {
        let columns = self
            .lit
            .iter()
            .enumerate()
            .filter(|(_, lit)| **lit)
            .map(|(index, _)| (index % self.width) as f64);
        columns.clone().sum::<f64>() / columns.count() as f64
    }
}

fn cells(grid: &Grid) -> BTreeSet<(usize, usize)> {
    let corner = grid.bounds().unwrap().min();
    grid.cells_in(Rect::EVERYTHING)
        .map(|(cell, _)| ((cell.x - corner.x) as usize, (cell.y - corner.y) as usize))
        .collect()
}

fn render(name: &str, file: &str, options: &[&str]) -> Vec<Picture> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(file);
    assert_cmd::cargo_bin_cmd!("petri")
        .args(["render", name, "-o"])
        .arg(&path)
        .args(options)
        .assert()
        .success();
    let input = BufReader::new(File::open(path).unwrap());
    if file == "a.png" {
        let mut reader = png::Decoder::new(input).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        return vec![Picture::of(reader.next_frame(&mut pixels).unwrap().width as usize, &pixels, 3)];
    }
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(input).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    decoder
        .into_iter()
        .map(Result::unwrap)
        .map(|frame| Picture::of(frame.width.into(), &frame.buffer, 4))
        .collect()
}

fn after(name: &str, generations: usize) -> Grid {
    advance(&library::find(name).unwrap().grid, generations as u128).unwrap()
}

#[test]
fn a_png_shows_the_cells_of_the_generation_asked_for() {
    for generations in [0, 300, 5000] {
        let picture = render("acorn", "a.png", &["-g", &generations.to_string()]).remove(0);
        let grid = after("acorn", generations);
        match picture.width / (grid.bounds().unwrap().width() as usize + 4) {
            0 => assert!(picture.width <= 2048 && picture.width > 1000),
            side => assert_eq!(picture.cells(side), cells(&grid)),
        }
    }
}

#[test]
fn a_gif_has_one_frame_for_each_generation_of_a_period() {
    for (name, period) in [("pulsar", 3), ("glider", 4), ("copperhead", 10)] {
        let frames = render(name, "a.gif", &[]);
        assert_eq!(frames.len(), period);
        for (generation, frame) in frames.iter().enumerate() {
            assert_eq!(frame.cells(24), cells(&after(name, generation)), "{name} {generation}");
        }
    }
}

#[test]
fn the_frame_after_the_last_would_be_the_first_again() {
    for (name, period) in [("pentadecathlon", 15), ("lightweight spaceship", 4), ("gosper glider gun", 30)] {
        assert_eq!(render(name, "a.gif", &["--trails"]).len(), period);
        let frames = render(name, "a.gif", &["--trails", "--frames", &(period + 1).to_string()]);
        assert!(frames[0] == frames[period] && frames[0] != frames[1], "{name}");
        assert!(
            frames.windows(2).all(|pair| (pair[0].middle() - pair[1].middle()).abs() < 60.0),
            "{name} jumps"
        );
    }
}

#[test]
fn a_pattern_at_the_coordinate_limit_can_be_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("far.rle");
    let corner = (1_i64 << 62) - 2;
    std::fs::write(&file, format!("#CXRLE Pos={corner},{corner}\nx = 2, y = 2\n2o$2o!")).unwrap();
    assert_eq!(render(file.to_str().unwrap(), "a.gif", &[])[0].cells(24).len(), 4);
    std::fs::write(&file, format!("#CXRLE Pos={0},{0}\nx = 3, y = 3\nbo$2bo$3o!", corner - 2)).unwrap();
    assert!(!render(file.to_str().unwrap(), "a.gif", &[]).is_empty());
}

fn render_rle(rle: &str, file: &str, options: &[&str]) -> Vec<Picture> {
    let folder = tempfile::tempdir().unwrap();
    let pattern = folder.path().join("pattern.rle");
    std::fs::write(&pattern, rle).unwrap();
    render(pattern.to_str().unwrap(), file, options)
}

/// Checks that a picture has a hexagon 24 pixels wide for each cell, with each row half a cell left of the last.
fn assert_hexagons(picture: &Picture, grid: &Grid) {
    let centres: Vec<(f64, f64)> = cells(grid)
        .into_iter()
        .map(|(x, y)| (24.0 * x as f64 - 12.0 * y as f64, 12.0 * 3_f64.sqrt() * y as f64))
        .collect();
    let lit: Vec<(f64, f64)> = (0..picture.lit.len())
        .filter(|&index| picture.lit[index])
        .map(|index| ((index % picture.width) as f64, (index / picture.width) as f64))
        .collect();
    let mean = |all: &[(f64, f64)]| {
        all.iter()
            .fold((0.0, 0.0), |sum, at| (sum.0 + at.0 / all.len() as f64, sum.1 + at.1 / all.len() as f64))
    };
    let dx = mean(&lit).0 - mean(&centres).0;
    let dy = mean(&lit).1 - mean(&centres).1;
    let is_within = |at: (f64, f64), (x, y): (f64, f64), far: f64| (at.0 - dx - x).hypot(at.1 - dy - y) < far;
    // A square's corners would be 16 pixels from its centre.
    assert!(lit.iter().all(|&at| centres.iter().any(|&centre| is_within(at, centre, 14.0))));
    assert!(
        centres.iter().all(|&centre| lit.iter().filter(|&&at| is_within(at, centre, 12.0)).count() > 380)
    );
}

#[test]
fn a_hexagonal_rule_is_drawn_as_hexagons() {
    for rule in ["B2/S34H", "B2/S34H:T12,10"] {
        let rle = format!("x = 5, y = 4, rule = {rule}\n2o2bo$obo$b2o$o3bo!");
        let grid = petri::format::read(rle.as_bytes()).unwrap().grid;
        assert_hexagons(&render_rle(&rle, "a.png", &[])[0], &grid);
        for (generation, frame) in (0..).zip(render_rle(&rle, "a.gif", &["--frames", "2"])) {
            assert_hexagons(&frame, &advance(&grid, generation).unwrap());
        }
    }
}

#[test]
fn hexagons_far_apart_or_at_the_coordinate_limit_can_be_drawn() {
    let corner = (1_i64 << 62) - 2;
    let at_the_limit = format!("#CXRLE Pos={corner},{corner}\nx = 2, y = 2, rule = B2/S34H\n2o$2o!");
    let grid = petri::format::read(at_the_limit.as_bytes()).unwrap().grid;
    assert_hexagons(&render_rle(&at_the_limit, "a.png", &[])[0], &grid);
    // Zoomed out, a line straight down the columns leans to the left by half its length.
    let picture =
        render_rle("x = 0, y = 0, rule = B2/S34H\n4o$4o$4o$4o6000$4o$4o$4o$4o!", "a.png", &[]).remove(0);
    let columns: Vec<usize> =
        (0..picture.lit.len()).filter(|&at| picture.lit[at]).map(|at| at % picture.width).collect();
    assert!((745..755).contains(&(columns[0] - columns[columns.len() - 1])), "{columns:?}");
}
