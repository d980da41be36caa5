//! No input, speed or number may put a body in the ground, or stop the runtime.

use std::fmt::Write;

use runtime_core::input::Button;

use super::stage::*;

/// A seeded xorshift generator.
struct Dice(u64);

impl Dice {
    fn roll(&mut self, from: f64, to: f64) -> f64 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        from + (to - from) * (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    fn chance(&mut self, chance: f64) -> bool {
        self.roll(0.0, 1.0) < chance
    }
}

/// The inside of a room whose walls are one pixel thick: left, top, right and bottom.
const ROOM: [f64; 4] = [1000.0, 300.0, 2200.0, FLOOR];

const CAST: &str = "
object Hero: Platformer { max_speed = 32 }

object Crate: Body {
    width = 14
    height = 20
    on update {
        speed_y = min(speed_y + 0.3, 32)
        if random(40) == 0 { speed_x = random(-32.0, 32.0) }
        if random(40) == 0 { speed_y = random(-32.0, 32.0) }
        move()
    }
}

object Lift: Solid {
    var reach = [0.0, 0.0]
    var pace = 0.0
    var age = 0
    on update {
        age += 1
        x += reach[0] * pace * cos(age * pace)
        y += reach[1] * pace * cos(age * pace)
    }
}

on act_init {
    spawn(Hero, 1040, 340)
    spawn(Crate, 2160, 340)
}

// It runs once all has settled.
on draw {
    var hero = first(Hero)
    var box = first(Crate)
    assert(!solid_at(hero.x, hero.y, hero.collision_layer) || hero.crushed)
    assert(!solid_at(box.x, box.y, box.collision_layer) || box.crushed)
    assert(box.x >= 1007 - 0.01 && box.x <= 2193 + 0.01 && box.y >= 310 - 0.01 && box.y <= 790 + 0.01)
}
";

/// A room with a loop, spikes of rock, balls, thin walls, ledges and moving solids. It also gives the
/// balls, each as a centre and a radius.
fn obstacle_course(dice: &mut Dice) -> (Stage, Vec<[f64; 3]>) {
    let [left, top, right, bottom] = ROOM;
    let (width, height) = (right - left + 2.0, bottom - top + 2.0);
    let mut shapes = vec![
        rectangle(left - 1.0, top - 1.0, width, 1.0),
        rectangle(left - 1.0, bottom, width, 1.0),
        rectangle(left - 1.0, top - 1.0, 1.0, height),
        rectangle(right, top - 1.0, 1.0, height),
    ];
    let (mut ledges, mut balls, mut script) = (Vec::new(), Vec::new(), CAST.to_owned());
    for _ in 0..5 {
        let mut spot = || [dice.roll(left + 160.0, right - 160.0), dice.roll(top, bottom)];
        let [spike, [x, y], wall, ledge, lift] = [(); 5].map(|()| spot());
        shapes.push(polygon([(); 3].map(|()| spike.map(|at| at + dice.roll(-90.0, 90.0)))));
        let radius = dice.roll(4.0, 70.0);
        shapes.push(polygon(arc([x, y], radius, 0.0, 360.0)));
        balls.push([x, y, radius]);
        shapes.push(rectangle(wall[0], wall[1], 1.0, dice.roll(1.0, 100.0)));
        ledges.push(rectangle(ledge[0], ledge[1], 90.0, 4.0));
        let [across, down] =
            [(); 2].map(|()| if dice.chance(0.7) { dice.roll(-200.0, 200.0) } else { 0.0 });
        let (pace, size, one_way) =
            (dice.roll(0.005, 0.16), dice.roll(4.0, 90.0), dice.chance(0.3));
        let place =
            format!("{}, {}, width: {size}, height: {}", lift[0], lift[1], dice.roll(4.0, 60.0));
        let motion = format!("reach: [{across:.3}, {down:.3}], pace: {pace}, one_way: {one_way}");
        writeln!(script, "on act_init {{ spawn(Lift, {place}, {motion}) }}").unwrap();
    }
    let map = solid(&shapes) + &layer("one_way=true", &ledges) + &full_loop(1600.0, 80.0);
    (Stage::load(files(&script, &map, Vec::new())), balls)
}

#[test]
fn random_play_never_ends_inside_or_beyond_solid_ground() {
    let seeds = std::env::var("HBLANK_SEEDS").map_or(8, |count| count.parse().unwrap());
    for seed in 1..=seeds {
        let mut dice = Dice(0x9E37_79B9_7F4A_7C15u64.wrapping_mul(seed));
        let ((mut stage, balls), mut buttons) = (obstacle_course(&mut dice), Vec::new());
        for frame in 0..1500 {
            if dice.chance(0.1) {
                buttons = vec![Button::Left, Button::Right, Button::Down, Button::A];
                buttons.retain(|_| dice.chance(0.35));
            }
            if frame > 0 && dice.chance(0.05) {
                for name in ["ground_speed", "speed_x", "speed_y"] {
                    stage.set(name, dice.roll(-32.0, 32.0));
                }
            }
            let outcome = stage.try_step(&buttons);
            let (x, y) = (stage.get("x"), stage.get("y"));
            let is_in_room = (ROOM[0]..ROOM[2]).contains(&x) && (ROOM[1]..ROOM[3]).contains(&y);
            let is_in_ball =
                balls.iter().any(|ball| (x - ball[0]).hypot(y - ball[1]) < ball[2] - 1.0);
            let is_safe = outcome.is_ok() && is_in_room && !is_in_ball;
            assert!(
                is_safe,
                "seed {seed}, frame {frame}: {} {}",
                stage.trace(),
                outcome.err().unwrap_or_default()
            );
        }
    }
}

#[test]
fn no_number_panics_or_hangs() {
    let odd = [
        "0.0 / 0.0",
        "1.0 / 0.0",
        "-1.0 / 0.0",
        "1e300",
        "-1e300",
        "3e9",
        "-268435456",
        "1e-300",
        "-5",
    ];
    let fields =
        ["x", "y", "speed_x", "speed_y", "width", "height", "box_x", "scale_y", "step_height"];
    let runner_fields =
        ["ground_speed", "angle", "half_width", "half_height", "push_radius", "snap_distance"];
    let sets =
        ["box", "lift"].iter().flat_map(|who| fields[..8].iter().map(move |field| (*who, *field)));
    let sets = sets.filter(|(who, field)| *who == "box" || !field.starts_with("speed"));
    let sets = sets.chain(fields.iter().chain(&runner_fields).map(|field| ("hero", *field)));
    let mut uses: Vec<_> = sets
        .chain([("box", "step_height")])
        .map(|(who, field)| format!("{who}.{field} = odd"))
        .collect();
    uses.extend(
        [
            "sense(odd, 790, Side.Down)",
            "sense(1000, odd, Side.Up, 1e9)",
            "sense(1000, 900, Side.Left, odd)",
            "solid_at(odd, odd)",
            "solid_at(0, 0, int(odd))",
            "move_by(box, odd, 1)",
            "move_by(box, odd, odd)",
            "object_at(Object, odd, odd, odd, odd)",
            "hero.resize(odd, odd)",
            "hero.launch(odd, odd)",
            "x_loop_active[0] = 1\nx_loop_size[0] = int(odd)",
        ]
        .map(String::from),
    );
    let arms: String = uses
        .iter()
        .enumerate()
        .map(|(at, text)| format!("if v100 == {at} {{ {text} }}\n"))
        .collect();
    let script = format!(
        "const ODD = [{}]
        object Hero: Platformer {{ on touch(other: Object) {{}} }}
        object Crate: Projectile {{ fn hit_wall() {{}} }}
        on act_init {{
            var odd = ODD[v101]
            var hero = spawn(Hero, 1000, 781)
            var box = spawn(Crate, 1020, 790, width: 8, height: 8, gravity: 4, speed_x: 1)
            var lift = spawn(Solid, 1040, 790, width: 8, height: 8)
            start spoil(odd, hero, box, lift)
        }}
        script spoil(odd: float, hero: Hero, box: Crate, lift: Solid) {{\nwait(3)\n{arms}}}",
        odd.join(", ")
    );
    let mut stage = Stage::load(files(&script, &solid(&[floor()]), Vec::new()));
    let start = stage.game.snapshot();
    for (usage, number) in (0..uses.len()).flat_map(|usage| (0..odd.len()).map(move |n| (usage, n)))
    {
        stage.game.restore(&start);
        for (register, value) in [usage, number].into_iter().enumerate() {
            stage
                .game
                .sim
                .memory
                .set_reg(runtime_core::registers::Reg::room(100 + register as u8), value as i32);
        }
        if let Err(error) = (0..6).try_for_each(|_| stage.try_step(&[Button::Right])) {
            let is_explained = ["no place or distance", "at most", "no collision layer"]
                .iter()
                .any(|text| error.contains(text));
            assert!(is_explained, "{} with {}: {error}", uses[usage], odd[number]);
        }
    }
}
