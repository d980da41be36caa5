//! The figures of the classic platformers, which follow from their constants by arithmetic.

use runtime_core::input::Button::{A, Down, Left, Right};

use super::stage::*;

fn on_flat_ground(members: &str) -> Stage {
    Stage::with_hero(members, 1000.0, &solid(&[floor()]))
}

fn under_water(members: &str) -> Stage {
    on_flat_ground(&format!("{members}\non act_init {{ water_level = 0 }}"))
}

/// A hero on the middle of a long slope that rises to the right by `degrees`.
fn on_slope(degrees: f64) -> Stage {
    let half = 300.0 / degrees.to_radians().tan();
    let hill = polygon([[3000.0 - half, FLOOR], [3000.0 + half, 200.0], [3000.0 + half, FLOOR]]);
    let mut stage = Stage::with_hero("", 100.0, &solid(&[floor(), hill]));
    stage.set("x", 3000.0);
    stage.set("y", 440.0);
    stage.play(1, &[]);
    stage.until(&[], |stage| stage.is("on_ground") || stage.is("steering_lock"));
    stage
}

/// How high the feet rise, and for how many frames.
fn full_jump(stage: &mut Stage) -> (f64, u32) {
    let mut highest = FLOOR;
    let frames = stage.until(&[A], |stage| {
        highest = highest.min(stage.get("y") + stage.get("half_height"));
        stage.is("on_ground")
    });
    assert_eq!(stage.get("y"), FLOOR - 19.0);
    (FLOOR - highest, frames)
}

#[test]
fn top_speed_takes_128_frames_and_387_pixels() {
    for (button, sign) in [(Right, 1.0), (Left, -1.0)] {
        let mut stage = on_flat_ground("");
        assert_eq!(stage.until(&[button], |stage| stage.get("ground_speed") == 6.0 * sign), 128);
        assert_eq!(stage.get("x"), 1000.0 + 387.0 * sign);
        stage.play(10, &[button]);
        assert_eq!(stage.get("ground_speed"), 6.0 * sign);
        assert_eq!(stage.until(&[], |stage| !stage.is("ground_speed")), 128);
    }
}

#[test]
fn a_full_jump_rises_99_84_pixels_in_61_frames() {
    assert_eq!(full_jump(&mut on_flat_ground("")), (99.84375, 61));
}

#[test]
fn a_jump_under_water_rises_99_75_pixels_in_113_frames() {
    assert_eq!(full_jump(&mut under_water("")), (99.75, 113));
}

#[test]
fn letting_go_limits_the_rise() {
    for (mut stage, limit, gravity) in
        [(on_flat_ground(""), 4.0, 0.21875), (under_water(""), 2.0, 0.0625)]
    {
        stage.play(1, &[A]);
        stage.play(1, &[]);
        assert_eq!(stage.get("speed_y"), gravity - limit);
    }
}

#[test]
fn water_halves_the_running_figures() {
    for (mut stage, part) in [(on_flat_ground(""), 1.0), (under_water(""), 0.5)] {
        assert_eq!(stage.until(&[Right], |stage| stage.get("ground_speed") == 6.0 * part), 128);
        stage.play(1, &[Left]);
        assert_eq!((stage.get("ground_speed"), stage.is("skidding")), (5.5 * part, true));
        stage.play(1, &[Down]);
        let speed = (5.5 - 0.046875) * part;
        assert_eq!((stage.get("ground_speed"), stage.is("rolling")), (speed, true));
        stage.play(1, &[]);
        assert_eq!(stage.get("ground_speed"), speed - 0.0234375 * part);
        stage.play(1, &[Left]);
        assert_eq!(stage.get("ground_speed"), speed - 2.0 * 0.0234375 * part - 0.125);
    }
}

#[test]
fn the_air_steers_and_drags_near_the_top_of_a_jump() {
    let mut stage = on_flat_ground("");
    stage.play(1, &[A]);
    stage.play(4, &[A, Right]);
    assert_eq!(stage.get("speed_x"), 4.0 * 0.09375);
    stage.set("speed_x", 4.0);
    stage.until(&[A], |stage| stage.get("speed_y") > -4.0);
    assert_eq!(stage.get("speed_x"), 4.0);
    stage.play(1, &[A]);
    assert_eq!(stage.get("speed_x"), 4.0 - 4.0 / 32.0);
    stage.until(&[A], |stage| stage.get("speed_y") >= 0.0);
    let speed = stage.get("speed_x");
    stage.play(5, &[A]);
    assert_eq!(stage.get("speed_x"), speed);
}

#[test]
fn water_slows_a_dive_and_speeds_a_leap_out() {
    let mut stage = on_flat_ground("on act_init { water_level = 400 }");
    let mut cross = |y: f64, speed_y: f64| {
        stage.set("y", y);
        stage.play(1, &[]);
        for (name, value) in [("y", y), ("speed_x", 4.0), ("speed_y", speed_y)] {
            stage.set(name, value);
        }
        stage.play(1, &[]);
        (stage.get("speed_x"), stage.get("speed_y"))
    };
    assert_eq!(cross(396.0, 8.0), (2.0, (8.0 + 0.21875) / 4.0));
    assert_eq!(cross(402.0, -5.0), (4.0, (-5.0 + 0.0625) * 2.0));
}

#[test]
fn slopes_pull_by_their_sine() {
    let pull = |speed: f64, buttons: &[_]| {
        let mut stage = on_slope(45.0);
        stage.set("ground_speed", speed);
        stage.play(1, buttons);
        assert_eq!(stage.get("angle"), -45.0);
        let before = stage.get("ground_speed");
        stage.play(1, buttons);
        before - stage.get("ground_speed")
    };
    let sine = 0.5f64.sqrt();
    assert!((pull(8.0, &[Right]) - 0.125 * sine).abs() < 1e-9);
    assert!((pull(8.0, &[Down]) - 0.078125 * sine - 0.0234375).abs() < 1e-9);
    assert!((pull(-8.0, &[Down]) - 0.3125 * sine + 0.0234375).abs() < 1e-9);
}

#[test]
fn a_slow_runner_slips_on_ground_steeper_than_45_degrees() {
    let mut stage = on_slope(45.0);
    stage.set("ground_speed", 1.0);
    stage.play(20, &[Right]);
    assert!(stage.is("on_ground") && !stage.is("steering_lock"));

    let mut stage = on_slope(55.0);
    stage.until(&[], |stage| stage.is("on_ground") && !stage.is("steering_lock"));
    stage.set("ground_speed", 3.0);
    let mut last_speed = 0.0;
    stage.until(&[Right], |stage| {
        last_speed = if stage.is("on_ground") { stage.get("ground_speed") } else { last_speed };
        !stage.is("on_ground")
    });
    assert!((2.5..2.6).contains(&last_speed), "{last_speed}");
    assert_eq!(stage.get("steering_lock"), 30.0);
    stage.until(&[Right], |stage| !stage.is("steering_lock"));
    assert!(stage.get("ground_speed") < 0.0, "{}", stage.trace());
}

#[test]
fn a_spin_dash_gives_8_to_12() {
    for (revs, speed) in [(0, 8.0), (1, 8.5), (8, 11.5)] {
        let mut stage = on_flat_ground("");
        for _ in 0..=revs {
            stage.play(1, &[Down, A]);
            stage.play(1, &[Down]);
        }
        assert_eq!(stage.get("x"), 1000.0);
        stage.play(1, &[]);
        assert_eq!((stage.get("ground_speed"), stage.is("rolling")), (speed, true));
        let size = ["half_width", "half_height", "y"].map(|name| stage.get(name));
        assert_eq!(size, [7.0, 14.0, FLOOR - 14.0]);
    }
}

#[test]
fn walls_stop_it_at_the_push_radius_and_its_feet_are_18_apart() {
    let ledge = rectangle(900.0, FLOOR, 200.0, 16.0);
    let mut stage =
        Stage::with_hero("", 1000.0, &solid(&[ledge, rectangle(1100.0, 0.0, 1.0, 900.0)]));
    stage.play(120, &[Right]);
    assert_eq!((stage.get("x"), stage.is("blocked_right")), (1090.0, true));
    for (x, stands) in [(892.0, true), (891.0, false)] {
        stage.set("x", x);
        stage.play(1, &[]);
        assert_eq!((stage.is("on_ground"), stage.get("angle")), (stands, 0.0));
    }
}

#[test]
fn the_ground_snaps_up_to_14_pixels() {
    for (drop, stays) in [(14.0, true), (15.0, false)] {
        let ground =
            [rectangle(0.0, FLOOR, 1100.0, 99.0), rectangle(1100.0, FLOOR + drop, 999.0, 99.0)];
        let mut stage = Stage::with_hero("", 1000.0, &solid(&ground));
        stage.set("ground_speed", 12.0);
        stage.until(&[Right], |stage| stage.get("x") > 1110.0);
        assert_eq!(stage.is("on_ground"), stays, "{}", stage.trace());
    }
}

#[test]
fn a_low_tunnel_lets_only_a_roll_through() {
    let map = solid(&[floor(), rectangle(1100.0, 600.0, 400.0, 168.0)]);
    let mut stage = Stage::with_hero("", 1000.0, &map);
    stage.play(120, &[Right]);
    assert!(stage.get("x") < 1100.0, "{}", stage.trace());
    stage.set("ground_speed", 2.0);
    stage.until(&[Down], |stage| !stage.is("rolling"));
    assert!(stage.get("x") > 1500.0, "{}", stage.trace());
}

#[test]
fn one_method_adds_a_double_jump() {
    let mut stage = on_flat_ground("fn air_jump() { if jumping { launch(speed_x, -jump_speed) } }");
    stage.play(29, &[A]);
    stage.play(1, &[]);
    let (height, _) = full_jump(&mut stage);
    assert!((190.0..205.0).contains(&height), "{height}");
}

#[test]
fn a_hit_knocks_it_back_and_then_it_is_safe_for_a_while() {
    let mut stage = on_flat_ground(
        "on key_held { if down(Button.Left) && hurt(x + 1) { print(frame_counter) } }",
    );
    stage.play(2, &[Left]);
    assert!(stage.is("hurting") && stage.get("speed_x") == -2.0);
    let flight = stage.until(&[Left], |stage| !stage.is("hurting"));
    assert_eq!(stage.get("ground_speed"), 0.0);
    stage.play(125, &[Left]);
    assert_eq!(stage.printed, format!("3\n{}\n", 3 + flight + 120));
}
