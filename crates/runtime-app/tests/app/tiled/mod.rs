//! Maps look as Tiled's own `tmxrasterizer` draws them, on both renderers.
//!
//! That tool ignores parallax and the background colour, and outlines objects that are not tiles.
//! So each map is first given no parallax and has such objects hidden, and the tool's picture is
//! laid over the background. It also overlooks templates, so it gets a copy in which Tiled has
//! detached them.

mod generated;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use runtime_core::assets::{Assets, Files, Map, Shape};
use runtime_core::picture::{Colour, Rect};

use crate::support::{Sandbox, read_png};

/// How far a channel may be from the tool's, which rounds premultiplied colours.
const TOLERANCE: u8 = 3;
/// Along the edges of a tile that is turned by an odd angle, the tool rounds to 1/64 of a pixel.
const STRAY_PIXELS: usize = 16;

/// Runs one of Tiled's programs in the game's folder, unless Tiled is not installed.
fn run_tool(sandbox: &Sandbox, program: &str, arguments: &[&str]) -> Option<()> {
    let mut command = Command::new(program);
    command.env("QT_QPA_PLATFORM", "offscreen").env("HOME", sandbox.path("home"));
    let output = command.args(arguments).current_dir(sandbox.path("game")).output().ok()?;
    assert!(output.status.success(), "{arguments:?}: {output:?}");
    Some(())
}

fn rasterize(sandbox: &Sandbox, mut name: &str) -> Option<([u32; 2], Vec<u8>)> {
    if sandbox.read(&format!("game/{name}")).contains("template=") {
        let copy = "detached.tmx";
        run_tool(sandbox, "tiled", &["--export-map", "tmx", "--detach-templates", name, copy])?;
        name = copy;
    }
    run_tool(sandbox, "tmxrasterizer", &["--no-smoothing", name, "../tiled.png"])?;
    Some(read_png(&sandbox.path("tiled.png")))
}

fn load(sandbox: &Sandbox, map: &str) -> Arc<Map> {
    sandbox.write("game/game.toml", "title = 'Map'");
    sandbox.write("game/zone00/zone.toml", format!("[act.0]\nmap = '../{map}'"));
    let assets = Assets::load(Files::open(&sandbox.path("game")).unwrap(), &mut Vec::new());
    let loaded = assets.map(assets.act(0, 0).unwrap());
    loaded.unwrap_or_else(|faults| panic!("{}", faults[0])).unwrap()
}

fn keep_what_both_draw(sandbox: &Sandbox, name: &str, map: &Map) {
    let path = format!("game/{name}");
    let mut lines: Vec<_> = sandbox.read(&path).lines().map(str::to_owned).collect();
    for (_, object) in map.objects().filter(|(_, object)| object.visible) {
        if !matches!(object.shape, Shape::Tile { .. }) {
            let line = &mut lines[object.site.place().line - 1];
            *line = line.replace("<object ", "<object visible='0' ");
        }
    }
    sandbox.write(&path, lines.join("\n").replace(" parallax", " unused"));
}

/// The part of the map in the tool's picture, which grows to hold layers that are offset.
fn pictured(map: &Map, [width, height]: [u32; 2]) -> Rect {
    let margin = |axis: usize| {
        map.layers.iter().map(|layer| (-layer.offset[axis]).ceil() as i32).fold(0, i32::max)
    };
    Rect::new(map.bounds.x - margin(0), map.bounds.y - margin(1), width as i32, height as i32)
}

/// Plays `game/{name}`, and says how it differs from the tool's picture, if it does.
fn differences(sandbox: &Sandbox, name: &str) -> Vec<String> {
    let map = load(sandbox, name);
    keep_what_both_draw(sandbox, name, &map);
    let Some((size, drawn)) = rasterize(sandbox, name) else { return Vec::new() };
    let is_turned = map.objects().any(|(_, object)| object.rotation % 90.0 != 0.0);
    let allowed = if is_turned { STRAY_PIXELS } else { 0 };
    let Rect { x, y, width, height } = pictured(&map, size);
    sandbox.write("game/game.toml", format!("title = 'Map'\nresolution = [{width}, {height}]"));
    sandbox.write("game/main.hb", format!("on update {{\nvpxr[0] = {x}\nvpyr[0] = {y}\n}}"));
    let background = Colour::BLACK.washed(map.background.unwrap_or(Colour::BLACK));
    let compare = |renderer: &str| {
        let run =
            format!("game --headless --frames 1 --renderer {renderer} --screenshot {renderer}.png");
        sandbox.run(&run).ok();
        let (_, ours) = read_png(&sandbox.path(&format!("{renderer}.png")));
        let wrong = wrong_pixels(&ours, background, &drawn);
        let (x, y) = (wrong.first()? % width as usize, wrong[0] / width as usize);
        let count = wrong.len();
        (count > allowed).then(|| format!("{name}, {renderer}: {count} pixels, from {x}, {y}"))
    };
    ["cpu", "gpu"].into_iter().filter_map(compare).collect()
}

/// Tests are not optimised and maps are large, so runs that plainly agree are compared as bytes.
fn wrong_pixels(ours: &[u8], background: Colour, drawn: &[u8]) -> Vec<usize> {
    const RUN: usize = 64;
    let (empty, plain) = ([0; RUN * 4], bytemuck::bytes_of(&background).repeat(RUN));
    let runs = ours.chunks(RUN * 4).zip(drawn.chunks(RUN * 4)).enumerate();
    let runs =
        runs.filter(|(_, (ours, drawn))| ours != drawn && (*ours, *drawn) != (&plain, &empty));
    let (ours, drawn): (&[Colour], &[Colour]) =
        (bytemuck::cast_slice(ours), bytemuck::cast_slice(drawn));
    let is_wrong = |&at: &usize| {
        let (ours, Colour { r, g, b, .. }) = (ours[at], background.washed(drawn[at]));
        ours.r.abs_diff(r).max(ours.g.abs_diff(g)).max(ours.b.abs_diff(b)) > TOLERANCE
    };
    runs.flat_map(|(run, _)| run * RUN..ours.len().min((run + 1) * RUN)).filter(is_wrong).collect()
}

/// A sandbox whose game is a copy of one folder of samples, and the maps in it.
fn samples(folder: &str) -> Option<(Sandbox, Vec<String>)> {
    let root = PathBuf::from(std::env::var_os("HBLANK_SHARED")?).join("samples/tiled").join(folder);
    let (sandbox, mut maps) = (Sandbox::new(), Vec::new());
    for file in files_under(&root) {
        let name = file.strip_prefix(&root).unwrap().to_str().unwrap();
        sandbox.write(&format!("game/{name}"), fs::read(&file).unwrap());
        if name.ends_with(".tmx")
            && sandbox.read(&format!("game/{name}")).contains("\"orthogonal\"")
        {
            maps.push(name.to_owned());
        }
    }
    maps.sort();
    assert!(!maps.is_empty());
    Some((sandbox, maps))
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[track_caller]
fn assert_all_match(sandbox: &Sandbox, maps: &[String]) {
    let found: Vec<_> = maps.iter().flat_map(|map| differences(sandbox, map)).collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn the_samples_of_each_encoding_and_feature_match() {
    let Some((sandbox, maps)) = samples("rs-tiled") else { return };
    assert_all_match(&sandbox, &maps);
}

#[test]
fn the_samples_of_scaled_and_rotated_objects_match() {
    let Some((sandbox, maps)) = samples("sticker-knight") else { return };
    assert_all_match(&sandbox, &maps);
}

#[test]
fn the_outdoor_sample_matches_opaque_and_translucent() {
    let Some((sandbox, mut maps)) = samples("outside") else { return };
    let opaque = sandbox.read(&format!("game/{}", maps[0]));
    sandbox.write("game/translucent.tmx", opaque.replace("<layer ", "<layer opacity='0.6' "));
    maps.push("translucent.tmx".into());
    assert_all_match(&sandbox, &maps);
}

/// The tool learnt to draw parts of an image in Tiled 1.9, so it is given each as a whole image.
#[test]
fn the_sample_of_tiles_cut_from_an_atlas_matches() {
    let Some((sandbox, maps)) = samples("forest") else { return };
    let tiles = load(&sandbox, &maps[0]).tiles.clone();
    let play = "game --headless --frames 1 --screenshot atlas.png";
    keep_what_both_draw(&sandbox, &maps[0], &load(&sandbox, &maps[0]));
    sandbox.write("game/game.toml", "title = 'Map'\nresolution = [640, 256]");
    sandbox.run(play).ok();
    let ([width, _], atlas) = read_png(&sandbox.path("game/squirrel.png"));
    let mut tileset = String::new();
    for tile in tiles {
        let (id, part) = (tile.gid - 1, tile.region);
        let size = [part.width, part.height].map(u32::from);
        let pixel = |x, y| {
            let at = (y + u32::from(part.y)) * width + x + u32::from(part.x);
            atlas.as_chunks().0[at as usize]
        };
        sandbox.write(&format!("game/{id}.png"), generated::png(size, pixel));
        tileset += &format!("<tile id='{id}'><image source='{id}.png'/></tile>");
    }
    sandbox.write(
        "game/forest.tsx",
        format!("<tileset tilewidth='1' tileheight='1'>{tileset}</tileset>"),
    );
    assert_all_match(&sandbox, &maps);
    if sandbox.path("cpu.png").exists() {
        assert!(read_png(&sandbox.path("atlas.png")) == read_png(&sandbox.path("cpu.png")));
    }
}
