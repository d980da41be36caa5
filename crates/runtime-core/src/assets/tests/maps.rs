use std::io::Write;
use std::sync::Arc;

use base64::Engine;

use super::{assert_faults, load_clean};
use crate::assets::{Alignment, Assets, LayerKind, Map, Shape, Value};
use crate::diagnostic::Diagnostic;
use crate::picture::{Cell, Colour, Flip, Rect, Region, TileGrid};

/// Eight tiles, with neither a count nor an image size, as old tilesets are.
const TILESET: &str =
    "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='../art.png'/></tileset>";

fn tmx(attributes: &str, body: &str) -> String {
    format!(
        "<map width='2' height='2' tilewidth='16' tileheight='16' {attributes}>\n{body}\n</map>"
    )
}

fn game(map: &str, others: &[(&str, &str)]) -> Assets {
    let zone = ("zone00/zone.toml", "[act.0]\nmap = 'a.tmx'");
    load_clean(&[&[("game.toml", "title = ''"), zone, ("zone00/a.tmx", map)], others].concat())
}

fn try_map(map: &str, others: &[(&str, &str)]) -> Result<Arc<Map>, Vec<Diagnostic>> {
    let assets = game(map, others);
    assets.map(assets.act(0, 0).unwrap()).map(Option::unwrap)
}

fn grid(map: &Map, layer: usize) -> &TileGrid {
    let LayerKind::Tiles(grid) = &map.layers[layer].kind else { panic!("not a tile layer") };
    grid
}

fn layer(attributes: &str, data: &str) -> String {
    format!("<layer width='2' height='2'><data {attributes}>{data}</data></layer>")
}

#[test]
fn every_encoding_gives_the_same_cells_with_a_tileset_written_after_them() {
    use flate2::write::{GzEncoder, ZlibEncoder};
    let cells = [Cell(1), Cell::EMPTY, Cell::new(8, Flip::all()), Cell::new(2, Flip::DIAGONAL)];
    let raw: Vec<_> = cells.iter().flat_map(|cell| cell.0.to_le_bytes()).collect();
    let (mut zlib, mut gzip) = (Vec::new(), Vec::new());
    ZlibEncoder::new(&mut zlib, Default::default()).write_all(&raw).unwrap();
    GzEncoder::new(&mut gzip, Default::default()).write_all(&raw).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest);
    let packed =
        [("", raw), ("zlib", zlib), ("gzip", gzip), ("zstd", zstd)].map(|(kind, bytes)| {
            let text = base64::engine::general_purpose::STANDARD.encode(bytes);
            layer(&format!("encoding='base64' compression='{kind}'"), &format!("\r\n {text}\r\n"))
        });
    let csv = layer("encoding='csv'", "\r\n1,0,\r\n3758096392, 536870914\r\n");
    let xml = layer("", "<tile gid='1'/><tile/><tile gid='3758096392'/><tile gid='536870914'/>");
    let map = try_map(&tmx("", &[&packed.concat(), &csv, &xml, TILESET].concat()), &[]).unwrap();
    assert_eq!(map.layers.len(), 6);
    (0..6).for_each(|layer| assert_eq!(grid(&map, layer).cells(), cells, "layer {layer}"));
    assert_eq!(map.tile(8).unwrap().region, Region::new(48, 16, 16, 16));
}

#[test]
fn an_infinite_map_keeps_every_chunk_where_tiled_shows_it() {
    let chunks = "<chunk x='-2' y='0' width='2' height='1'>0,3</chunk>
        <chunk x='16' y='32' width='1' height='2'>0,4</chunk>";
    let body = [TILESET, &layer("encoding='csv'", chunks)].concat();
    let map = try_map(&tmx("infinite='1'", &body), &[]).unwrap();
    assert_eq!([grid(&map, 0).cell(-1, 0), grid(&map, 0).cell(16, 33)], [Cell(3), Cell(4)]);
    assert_eq!(map.bounds, Rect::new(-256, 0, 768, 768));
}

#[test]
fn groups_pass_their_settings_and_properties_down() {
    let body = "<group offsetx='3' opacity='0.5' parallaxy='0.5' tintcolor='#80ff0000' visible='0'>
        <properties><property name='repeat_y' type='bool' value='true'/></properties>
        <group offsetx='4'><imagelayer offsety='1' opacity='0.5' parallaxy='0.5' repeatx='1'/></group>
        </group>";
    let map = try_map(&tmx("", body), &[]).unwrap();
    let layer = &map.layers[0];
    assert_eq!((layer.offset, layer.opacity, layer.parallax), ([7.0, 1.0], 0.25, [1.0, 0.25]));
    assert_eq!((layer.tint, layer.visible), (Colour::rgba(255, 0, 0, 128), false));
    assert_eq!(layer.repeat, [true, true]);
}

#[test]
fn an_object_inherits_from_its_template_and_then_its_tile() {
    let tileset = "<tileset tilewidth='32' tileheight='32' objectalignment='center'>
        <image source='art.png'/>
        <tile id='1' class='Crab'><properties>
          <property name='a' value='tile'/><property name='b' value='tile'/>
          <property name='c' value='tile'/>
        </properties></tile></tileset>";
    let template = "<template><tileset firstgid='5' source='b.tsx'/>
        <object name='crab' gid='2147483654' rotation='90'><properties>
          <property name='a' value='template'/><property name='b' value='template'/>
        </properties></object></template>";
    let objects = "<objectgroup><object id='9' template='../b.tx' x='1.5' width='8'><properties>
        <property name='a'>own\ntext</property><property name='friend' type='object' value='9'/>
        </properties></object></objectgroup>";
    let others = [("b.tsx", tileset), ("b.tx", template)];
    let map = try_map(&tmx("", &[TILESET, objects].concat()), &others).unwrap();
    let (_, object) = map.objects().next().unwrap();
    assert_eq!((&*object.name, &*object.class, object.rotation), ("crab", "Crab", 90.0));
    assert_eq!((object.top_left(), object.width, object.height), ([-2.5, -16.0], 8.0, 32.0));
    let cell = Cell::new(10, Flip::HORIZONTAL);
    assert_eq!(object.shape, Shape::Tile { cell, alignment: Alignment([0.5, 0.5]) });
    assert_eq!(map.tile(10).unwrap().region, Region::new(32, 0, 32, 32));
    let texts = ["a", "b", "c"].map(|name| object.properties.text(name).unwrap().unwrap());
    assert_eq!(texts, ["own\ntext", "template", "tile"]);
    assert!(matches!(object.properties.get("friend").unwrap().value, Value::Object(9)));
    let fault = object.properties.int("c").unwrap_err();
    assert_faults(&[fault], &["b.tsx:5: the property `c` must be a whole number"]);
}

#[test]
fn a_tileset_that_has_grown_leaves_the_next_one_its_gids() {
    let grown = "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='../art.png'/>
        <tile id='0'>
          <animation><frame tileid='1' duration='50'/><frame tileid='7' duration='70'/></animation>
          <objectgroup><object><polygon points='0,16 16,0 16,16'/></object></objectgroup>
        </tile></tileset>";
    let next = "<tileset firstgid='3' name='next' tilerendersize='grid'>
        <tile id='1' x='4' y='2' width='8' height='4'><image source='../art.png'/></tile></tileset>";
    let map = try_map(&tmx("", &[grown, next].concat()), &[]).unwrap();
    let (first, part) = (map.tile(1).unwrap(), map.tile(4).unwrap());
    assert_eq!((&*map.tilesets[part.tileset].name, part.region), ("next", Region::new(4, 2, 8, 4)));
    let corners = first.animation.iter().map(|frame| map.tile(frame.gid).unwrap().region.x);
    assert_eq!(corners.collect::<Vec<_>>(), [16, 48]);
    assert_eq!(first.shapes[0].shape, Shape::Polygon(vec![[0.0, 16.0], [16.0, 0.0], [16.0, 16.0]]));
    let stretched = &map.tile_set.images[map.tile_set.tile(Cell(4)).unwrap().image as usize];
    assert_eq!((stretched.width(), stretched.colour_at(15, 15)), (16, Colour::rgb(11, 5, 0)));
}

#[test]
fn one_run_reports_every_fault_of_a_map_with_its_line() {
    let body = [
        TILESET,
        "<tileset firstgid='100' source='gone.tsx'/>",
        &layer("encoding='csv'", "1,100,\n2,9"),
        &layer("encoding='csv'", "1,1,\n1,x"),
        &layer("encoding='csv'", "1,1,1"),
        &layer("encoding='base64' compression='zlib'", "AAAA"),
        "<objectgroup><object x='left'/>\n<object gid='50'/></objectgroup>",
    ];
    assert_faults(
        &try_map(&tmx("", &body.join("\n")), &[]).unwrap_err(),
        &[
            "zone00/a.tmx:3: cannot find `gone.tsx`",
            "zone00/a.tmx:5: no tileset of this map has tile 9",
            "zone00/a.tmx:7: this is not a tile's number",
            "zone00/a.tmx:8: this should hold 2 x 2 tiles, not 3",
            "zone00/a.tmx:9: this is damaged",
            "zone00/a.tmx:10: `x` must be a number",
            "zone00/a.tmx:11: no tileset of this map has tile 50",
        ],
    );
}

#[test]
fn what_cannot_be_played_says_what_to_do() {
    let nested = "<group>".repeat(100_000) + &"</group>".repeat(100_000);
    let vast = "<layer width='99999' height='99999'><data encoding='csv'>1</data></layer>";
    for (map, start) in [
        (
            "{\"height\": 2}".to_owned(),
            "1: this map is JSON, and hblank reads Tiled's XML (open it",
        ),
        (tmx("orientation='isometric'", ""), "1: this map is isometric"),
        (tmx("", "<layer").replace("\n</map>", ""), "2: the file is cut off"),
        (tmx("", "\n<a></b>"), "3: this is not valid XML"),
        ("<!DOCTYPE map [<!ENTITY a 'b'>]><map/>".to_owned(), "1: Tiled's files declare no"),
        (tmx("", &nested), "2: this is nested more than 64 deep"),
        (tmx("", vast), "2: the map is too large"),
    ] {
        assert_faults(&try_map(&map, &[]).unwrap_err(), &[&format!("zone00/a.tmx:{start}")]);
    }
}

#[test]
fn a_map_is_loaded_once() {
    let assets = game(&tmx("", TILESET), &[]);
    let [first, second] = [(); 2].map(|()| assets.map(assets.act(0, 0).unwrap()).unwrap().unwrap());
    assert!(Arc::ptr_eq(&first, &second));
}
