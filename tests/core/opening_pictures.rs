//! Pictures open as the cells that they show.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{GrayImage, ImageFormat, Luma};
use petri::format::{self, Format};
use petri::{Grid, Rect};
use proptest::prelude::*;

use crate::strategies::seeded;
use crate::typed_grids::{read_with_alive, shape};

fn random_cells(width: u64, height: u64, seed: u64) -> Grid {
    let mut random = fastrand::Rng::with_seed(seed);
    Grid::from_cells(
        Rect::at((0, 0), width, height).points().filter(|_| random.u8(..5) < 2).chain([(0, 0).into()]),
    )
}

fn encoded(picture: &GrayImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::DynamicImage::from(picture.clone()).into_rgba8().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn an_export_opens_again(
        (width, height, seed) in (prop_oneof![1..12_u64, 1..200_u64, 200..900_u64], 1..60_u64, any::<u64>()),
        theme in prop::sample::select(vec!["dark", "light", "high-contrast"]),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let grid = random_cells(width, height, seed);
        let source = folder.path().join("a.rle");
        let picture = folder.path().join("a.png");
        format::save(&grid.clone().into(), Format::Rle, &source).unwrap();
        assert_cmd::cargo::cargo_bin_cmd!("petri").arg("render").arg(source).args(["--theme", theme, "-o"]).arg(&picture).assert().success();
        prop_assert_eq!(shape(&format::read(&std::fs::read(picture).unwrap()).unwrap().grid), shape(&grid));
    }

    #[test]
    fn a_screenshot_gives_a_cell_for_each_square(
        (width, height, seed) in (6..30_u32, 6..30_u32, any::<u64>()),
        (pitch, margin) in (prop_oneof![(6..20_u32).prop_map(f64::from), 8.0..24.0], 0..50_u32),
        [paper, ink, line] in prop::sample::select(vec![[255, 0, 255], [255, 0, 190], [255, 0, 0], [20, 230, 20], [20, 230, 70], [126, 226, 153_u8]]),
        format in prop::sample::select(vec![ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp]),
    ) {
        let grid = random_cells((width - 2).into(), (height - 2).into(), seed).translated(1, 1);
        let side = |cells: u32| (f64::from(cells) * pitch) as u32 + 1;
        let picture = GrayImage::from_fn(side(width) + 2 * margin, side(height) + 2 * margin, |x, y| {
            let inside = |at: u32, cells| at.checked_sub(margin).filter(|&at| at < side(cells)).map(|at| f64::from(at) + 0.999);
            Luma([match inside(x, width).zip(inside(y, height)) {
                Some((x, y)) if x % pitch < 1.0 || y % pitch < 1.0 => line,
                Some((x, y)) if grid.is_alive(((x / pitch) as i64, (y / pitch) as i64)) => ink,
                _ => paper,
            }])
        });
        let pattern = format::read(&encoded(&picture, format)).unwrap();
        prop_assert_eq!(shape(&pattern.grid), shape(&grid), "{:?}", pattern.warnings);
    }

    #[test]
    fn a_damaged_picture_never_panics(format in prop::sample::select(vec![ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp]), seed: u64) {
        let whole = encoded(&GrayImage::from_fn(20, 20, |x, y| Luma([(x * y) as u8])), format);
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..10 {
            let mut bytes = whole[..random.usize(60..2 * whole.len()).min(whole.len())].to_vec();
            bytes[random.usize(..60)] = random.u8(..);
            prop_assert!(format::read(&bytes).map_or(true, |pattern| !pattern.warnings.is_empty()));
        }
    }
}

#[test]
fn specks_are_a_cell_each_and_the_live_shade_can_be_named() {
    let grid = Grid::from_cells(
        [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
            .into_iter()
            .flat_map(|(x, y)| [(x + 9, y + 9), (x + 59, y + 59)]),
    );
    let picture = GrayImage::from_fn(100, 100, |x, y| {
        Luma([if grid.is_alive((i64::from(x), i64::from(y))) { 0 } else { 255 }])
    });
    let bytes = encoded(&picture, ImageFormat::Png);
    assert_eq!(format::read(&bytes).unwrap().grid, grid);
    assert_eq!(read_with_alive(&bytes, "light").unwrap().grid.population(), 9990);
}

#[test]
fn a_picture_over_the_limit_is_refused_by_its_header() {
    let mut bytes = encoded(&GrayImage::new(1, 1), ImageFormat::Bmp);
    bytes[18..26].copy_from_slice(&[9000_u32.to_le_bytes(); 2].concat());
    assert!(format::read(&bytes).unwrap_err().to_string().contains("limit of 2^26 pixels"));
}

/// Dark discs on white, so many pixels apart.
fn discs(grid: &Grid, pitch: u32, side: u32) -> GrayImage {
    GrayImage::from_fn(side * pitch, side * pitch, |x, y| {
        let from_middle = |at: u32| (f64::from(at % pitch) + 0.5) / f64::from(pitch) - 0.5;
        let is_in_disc = from_middle(x).hypot(from_middle(y)) < 0.42;
        Luma([if is_in_disc && grid.is_alive((i64::from(x / pitch), i64::from(y / pitch))) {
            20
        } else {
            250
        }])
    })
}

#[test]
fn round_cells_are_read_when_shrunk_and_from_jpeg_and_webp() {
    for seed in 0..6 {
        let grid = random_cells(14, 14, seed).translated(1, 1);
        let large = discs(&grid, 20, 16);
        let shrunk = image::imageops::resize(&large, 150, 150, image::imageops::FilterType::Triangle);
        let mut jpeg = Cursor::new(Vec::new());
        large.write_to(&mut jpeg, ImageFormat::Jpeg).unwrap();
        let all = [encoded(&large, ImageFormat::WebP), encoded(&shrunk, ImageFormat::Png), jpeg.into_inner()];
        for (kind, bytes) in all.iter().enumerate() {
            assert_eq!(shape(&format::read(bytes).unwrap().grid), shape(&grid), "{seed} {kind}");
        }
    }
}

#[test]
fn squares_in_doubt_are_asked_about_and_their_size_can_be_given() {
    let blob = GrayImage::from_fn(90, 90, |x, y| {
        Luma([if (f64::from(x) - 45.0).hypot((f64::from(y) - 45.0) * 1.7) < 37.0 { 0 } else { 255 }])
    });
    let message = format::read(&encoded(&blob, ImageFormat::Png)).unwrap_err().to_string();
    assert!(message.contains("--cell-size"), "{message}");

    let grid = random_cells(6, 6, 1).translated(1, 1);
    let mut options = format::ReadOptions::default();
    options.cell_size = Some(12.0);
    let read = format::read_with(&encoded(&discs(&grid, 12, 8), ImageFormat::Png), &options).unwrap();
    assert_eq!(shape(&read.grid), shape(&grid));
}

#[test]
fn a_rough_jpeg_with_black_lines_gives_its_cells() {
    for (seed, pitch) in (0..8).zip([9, 12, 15, 20].into_iter().cycle()) {
        let grid = random_cells(10, 10, seed).translated(2, 2);
        let picture = GrayImage::from_fn(14 * pitch + 1, 14 * pitch + 1, |x, y| {
            let is_line = x % pitch == 0 || y % pitch == 0;
            Luma([if is_line || grid.is_alive((i64::from(x / pitch), i64::from(y / pitch))) {
                0
            } else {
                255
            }])
        });
        let mut jpeg = Vec::new();
        picture.write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, 60)).unwrap();
        assert_eq!(shape(&format::read(&jpeg).unwrap().grid), shape(&grid), "{seed} {pitch}");
    }
}

#[test]
fn a_picture_with_every_shade_is_not_taken_for_an_export() {
    let picture = GrayImage::from_fn(40, 40, |x, y| {
        let is_inside = (12..28).contains(&x) && (12..28).contains(&y);
        Luma([if is_inside { ((x - 12) * 16 + y - 12) as u8 } else { 254 }])
    });
    let mut options = format::ReadOptions::default();
    options.cell_size = Some(1.0);
    assert_eq!(
        format::read_with(&encoded(&picture, ImageFormat::Png), &options).unwrap().grid.population(),
        128
    );
}
