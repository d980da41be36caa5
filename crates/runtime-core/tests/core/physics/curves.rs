//! Loops, pipes and hills.

use runtime_core::input::Button::{self, Down, Left, Right};

use super::stage::*;

const LOOP_X: f64 = 2000.0;

fn before_loop(radius: f64, sign: f64, speed: f64) -> Stage {
    let map = solid(&[floor()]) + &full_loop(LOOP_X, radius);
    let mut stage = Stage::with_hero("max_speed = 32", LOOP_X - sign * (radius + 100.0), &map);
    stage.set("ground_speed", sign * speed);
    stage
}

fn assert_clears(radius: f64, sign: f64, speed: f64, button: Button) {
    let (mut stage, mut turned, mut last) = (before_loop(radius, sign, speed), 0.0, 0.0);
    stage.until(&[button], |stage| {
        assert!(stage.is("on_ground"), "radius {radius} at {speed}: {}", stage.trace());
        turned += (stage.get("angle") - last + 540.0) % 360.0 - 180.0;
        last = stage.get("angle");
        sign * (stage.get("x") - LOOP_X) > radius + 100.0
    });
    assert!((turned + sign * 360.0).abs() < 1e-6, "radius {radius} at {speed} turned {turned}");
    assert!(sign * stage.get("ground_speed") > speed * 0.8, "{}", stage.trace());
}

#[test]
fn a_fast_runner_clears_a_loop_in_both_directions() {
    for radius in [48.0, 64.0, 96.0, 160.0] {
        for speed in [10.0, 13.7, 16.0, 25.0, 32.0] {
            for (sign, button) in [(1.0, Right), (-1.0, Left), (1.0, Down), (-1.0, Down)] {
                assert_clears(radius, sign, speed, button);
            }
        }
    }
}

#[test]
fn top_speed_is_enough_for_a_loop_of_the_classic_size() {
    assert_clears(96.0, 1.0, 6.0, Right);
    assert_clears(96.0, -1.0, 6.0, Left);
}

#[test]
fn a_slow_runner_falls_off_a_loop() {
    for sign in [1.0, -1.0] {
        let mut stage = before_loop(96.0, sign, 0.0);
        stage.set("friction", 0.0);
        stage.set("ground_speed", sign * 5.5);
        stage.until(&[], |stage| !stage.is("on_ground"));
        assert!(
            stage.get("y") < FLOOR - 96.0 && sign * (stage.get("x") - LOOP_X) > 0.0,
            "{}",
            stage.trace()
        );
        stage.set("friction", 0.046875);
        stage.play(400, &[]);
        assert!(
            stage.is("on_ground") && sign * (stage.get("x") - LOOP_X) < 48.0,
            "{}",
            stage.trace()
        );
    }
}

#[test]
fn the_angle_follows_a_circle() {
    let mut stage = before_loop(96.0, 1.0, 8.0);
    stage.until(&[Right], |stage| stage.get("angle") < -15.0);
    stage.until(&[Right], |stage| {
        let true_angle =
            (LOOP_X - stage.get("x")).atan2(stage.get("y") - FLOOR + 96.0).to_degrees();
        let error = (stage.get("angle") - true_angle + 540.0) % 360.0 - 180.0;
        // A foot is 9 pixels from the middle, which is 6 degrees of this circle.
        assert!(error.abs() < 11.0, "{error} off at {}", stage.trace());
        (0.0..15.0).contains(&true_angle)
    });
}

#[test]
fn a_quarter_pipe_throws_it_straight_up_and_catches_it_again() {
    let pipe = arc([1300.0, FLOOR - 96.0], 96.0, 90.0, 0.0);
    let pipe =
        polygon(pipe.chain([[1396.0, FLOOR - 128.0], [1600.0, FLOOR - 128.0], [1600.0, FLOOR]]));
    let mut stage = Stage::with_hero("", 1200.0, &solid(&[floor(), pipe]));
    stage.set("ground_speed", 11.0);
    stage.until(&[], |stage| !stage.is("on_ground"));
    assert!(stage.get("speed_x") == 0.0 && stage.get("speed_y") < -7.0, "{}", stage.trace());
    stage.until(&[], |stage| stage.get("x") < 1250.0);
    assert!(stage.get("ground_speed") < -8.0, "{}", stage.trace());
}

#[test]
fn it_keeps_to_rolling_hills_and_flies_off_a_ramp() {
    let wave = (0..=400).map(|step| f64::from(step) * 4.0);
    let wave = wave.map(|x| {
        [1100.0 + x, FLOOR - 32.0 + 32.0 * (x / 1600.0 * 5.0 * std::f64::consts::TAU).cos()]
    });
    let ramp = polygon([[3000.0, FLOOR], [3064.0, FLOOR - 32.0], [3064.0, FLOOR]]);
    let mut stage = Stage::with_hero("", 1000.0, &solid(&[floor(), polygon(wave), ramp]));
    stage.set("ground_speed", 9.0);
    stage.until(&[Right], |stage| !stage.is("on_ground"));
    assert!(stage.get("x") > 3064.0, "{}", stage.trace());
    let rise = stage.get("speed_y") / stage.get("speed_x");
    assert!((rise + 0.5).abs() < 0.03, "{}", stage.trace());
}

#[test]
fn it_jumps_up_through_a_one_way_slope_and_runs_along_it() {
    let slope = polygon([[900.0, 760.0], [1300.0, 660.0], [1300.0, 668.0], [900.0, 768.0]]);
    let mut stage =
        Stage::with_hero("", 1000.0, &(solid(&[floor()]) + &layer("one_way=true", &[slope])));
    stage.play(90, &[Button::A]);
    assert!(
        (stage.get("y") + 19.0 - 733.0).abs() < 2.0 && stage.is("on_ground"),
        "{}",
        stage.trace()
    );
    stage.until(&[Right], |stage| !stage.is("on_ground"));
    assert!(stage.get("x") > 1300.0, "{}", stage.trace());
}
