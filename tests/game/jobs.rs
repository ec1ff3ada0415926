//! Work in the background.

use petri::game::Jobs;

use crate::harness::Game;

#[test]
fn a_job_that_panics_becomes_a_notice_and_play_goes_on() {
    let mut game = Game::new();
    let mut job = game.get::<Jobs>().start::<(), _>("dividing", (), |_| panic!("no divisor"));
    game.until(|game| game.has_notice("Petri failed while dividing: no divisor."));
    game.press("Step");
    assert!(job.wait().is_none() && game.grid().generation() == 1);
}

#[test]
fn dropping_a_job_cancels_it() {
    let mut game = Game::new();
    let (sender, heard) = std::sync::mpsc::channel();
    let job = game.get::<Jobs>().start("waiting", (), move |worker| {
        while !worker.is_cancelled() {
            std::thread::yield_now();
        }
        sender.send("cancelled")
    });
    drop(job);
    game.until_idle();
    assert_eq!(heard.try_recv(), Ok("cancelled"));
}
