//! A one-level game made from a script and some Tiled XML, and a pad to play it with.

use runtime_core::assets::Files;
use runtime_core::diagnostic::Diagnostic;
use runtime_core::game::{Content, Game, Start};
use runtime_core::input::{Button, InputRecord};
use runtime_core::script::{Object, Value};

/// The top of [`floor`].
pub const FLOOR: f64 = 800.0;

pub struct Stage {
    pub game: Game,
    pub printed: String,
}

pub fn files(script: &str, map: &str, more: Vec<(&str, Vec<u8>)>) -> Files {
    let head =
        r#"<map orientation="orthogonal" width="400" height="64" tilewidth="16" tileheight="16">"#;
    let map = if map.starts_with("<map") { map.to_owned() } else { format!("{head}\n{map}</map>") };
    let texts = [
        ("game.toml", "title = 'Stage'"),
        ("main.hb", script),
        ("zone00/zone.toml", "[act.0]\nmap = 'map.tmx'"),
        ("zone00/map.tmx", &map),
    ];
    Files::from_memory(texts.map(|(path, text)| (path, text.into())).into_iter().chain(more))
}

pub fn report(errors: Vec<Diagnostic>) -> String {
    errors.iter().map(|error| error.render(false)).collect()
}

impl Stage {
    pub fn load(files: Files) -> Self {
        let game = Content::load(files).and_then(|content| Game::new(content, Start::default()));
        Self { game: game.unwrap_or_else(|e| panic!("{}", report(e))), printed: String::new() }
    }

    /// A `Hero` with these members, who has come to rest on the floor at `x`.
    pub fn with_hero(members: &str, x: f64, map: &str) -> Self {
        let script = format!(
            "object Hero: Platformer {{\n{members}\n}}\non act_init {{ spawn(Hero, {x}, {FLOOR} - 19) }}"
        );
        let mut stage = Self::load(files(&script, map, Vec::new()));
        stage.play(2, &[]);
        assert!(stage.is("on_ground"));
        stage
    }

    pub fn try_step(&mut self, buttons: &[Button]) -> Result<(), String> {
        let mut input = InputRecord::default();
        buttons.iter().for_each(|&button| input.pads[0].buttons.set(button, true));
        self.game.step(&input, false).map_err(report)?;
        self.printed += &self.game.output().printed;
        Ok(())
    }

    pub fn play(&mut self, frames: u32, buttons: &[Button]) {
        (0..frames).for_each(|_| self.try_step(buttons).unwrap_or_else(|error| panic!("{error}")));
    }

    /// Plays until something holds, and gives the number of frames that took.
    pub fn until(&mut self, buttons: &[Button], mut done: impl FnMut(&Self) -> bool) -> u32 {
        let frames = (1..=2000).find(|_| {
            self.play(1, buttons);
            done(self)
        });
        frames.unwrap_or_else(|| panic!("still waiting at {}", self.trace()))
    }

    fn field(&self, name: &str) -> (Object, &runtime_core::script::Member) {
        let memory = &self.game.sim.memory;
        let class = memory.program().find_class("Hero").unwrap();
        (memory.all(class).next().unwrap(), memory.program().find_field(class, name).unwrap())
    }

    pub fn get(&self, name: &str) -> f64 {
        let ((hero, field), memory) = (self.field(name), &self.game.sim.memory);
        match memory.read(memory.address_of(hero, field), &field.ty) {
            Value::Float(value) => value,
            Value::Int(value) => value as f64,
            Value::Bool(value) => value.into(),
            other => panic!("{name} is {other:?}"),
        }
    }

    pub fn is(&self, name: &str) -> bool {
        self.get(name) != 0.0
    }

    pub fn set(&mut self, name: &str, value: f64) {
        let (hero, field) = self.field(name);
        let (field, memory) = (field.clone(), &mut self.game.sim.memory);
        let (address, keep) =
            (memory.address_of(hero, &field), runtime_core::script::References::Keep);
        memory.write(address, &field.ty, &Value::Float(value), keep).unwrap();
    }

    pub fn trace(&self) -> String {
        let names = [
            "x",
            "y",
            "ground_speed",
            "speed_x",
            "speed_y",
            "angle",
            "on_ground",
            "collision_layer",
        ];
        names.map(|name| format!("{name} {:.2}", self.get(name))).join(", ")
    }
}

pub fn properties(list: &str) -> String {
    let each = list.split_whitespace().filter_map(|pair| pair.split_once('='));
    let each = each.map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    format!("<properties>{}</properties>", each.collect::<String>())
}

/// An object layer with properties such as `solid=true collision_layer=1`.
pub fn layer(list: &str, objects: &[String]) -> String {
    format!("<objectgroup>{}\n{}</objectgroup>\n", properties(list), objects.concat())
}

pub fn solid(objects: &[String]) -> String {
    layer("solid=true", objects)
}

pub fn rectangle(x: f64, y: f64, width: f64, height: f64) -> String {
    format!(r#"<object x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
}

pub fn floor() -> String {
    rectangle(0.0, FLOOR, 6400.0, 224.0)
}

pub fn polygon(points: impl IntoIterator<Item = [f64; 2]>) -> String {
    let points: Vec<_> = points.into_iter().map(|[x, y]| format!("{x:.4},{y:.4}")).collect();
    format!(r#"<object x="0" y="0"><polygon points="{}"/></object>"#, points.join(" "))
}

/// Points of a circle between two angles, in degrees clockwise from its right.
pub fn arc([x, y]: [f64; 2], radius: f64, from: f64, to: f64) -> impl Iterator<Item = [f64; 2]> {
    (0..=64).map(move |step| {
        let (sin, cos) = (from + (to - from) * f64::from(step) / 64.0).to_radians().sin_cos();
        [x + radius * cos, y + radius * sin]
    })
}

/// A loop on the floor, with its two collision layers and three switch lines.
pub fn full_loop(x: f64, radius: f64) -> String {
    let (y, outer) = (FLOOR - radius, radius + 32.0);
    let track = |from, to, corners: &[[f64; 2]]| {
        [polygon(arc([x, y], radius, from, to).chain(corners.iter().copied()))]
    };
    let top = [[x + outer, y], [x + outer, y - outer], [x - outer, y - outer], [x - outer, y]];
    let switch = |x: f64, height: f64, list: &str| {
        let (x, y) = (x - 2.0, y - outer);
        let place = format!(r#"x="{x}" y="{y}" width="4" height="{height}""#);
        format!(r#"<object class="LayerSwitch" {place}>{}</object>"#, properties(list))
    };
    let switches = [
        switch(x - outer - 16.0, outer + radius, "left=0 right=0"),
        switch(x, outer, "left=1 right=0 grounded=true"),
        switch(x + outer + 16.0, outer + radius, "left=1 right=1"),
    ];
    [
        solid(&track(180.0, 360.0, &top)),
        layer(
            "solid=true collision_layer=0",
            &track(0.0, 90.0, &[[x + outer, FLOOR], [x + outer, y]]),
        ),
        layer(
            "solid=true collision_layer=1",
            &track(180.0, 90.0, &[[x - outer, FLOOR], [x - outer, y]]),
        ),
        layer("", &switches),
    ]
    .concat()
}
