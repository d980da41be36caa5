//! The commands of a `.scr` file: how each is written, and what it becomes.

use crate::script::syntax::ast::Binary;

#[derive(Debug)]
pub struct Command {
    pub name: &'static str,
    pub params: &'static [Param],
    pub action: Action,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Param {
    Int(&'static str),
    Actor,
    /// An actor, or 0 for the audience.
    Anyone,
    BinVar,
    Costume,
    Level,
    Seconds,
    /// Frames, or seconds if it has a decimal point.
    Delay,
    Text,
    /// A script's number, or the name of a `.hb` script.
    Script,
}

impl Param {
    pub fn name(self) -> &'static str {
        match self {
            Self::Int(name) => name,
            Self::Actor | Self::Anyone => "actor",
            Self::BinVar => "BinVar",
            Self::Costume => "costume",
            Self::Level => "level",
            Self::Seconds => "seconds",
            Self::Delay => "delay",
            Self::Text => "text",
            Self::Script => "script",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Calls a function of the library with the arguments.
    Call(&'static str),
    /// The same, with the current actor before them.
    CallOnCurrent(&'static str),
    CallOnEgo(&'static str),
    FaceEgo,
    Say,
    ChooseActor,
    SetTopX,
    EgoAnimating,
    Set,
    Change(Binary),
    Status,
    Start,
    Run,
    If(Binary),
    Else,
    Block,
    EndBlock,
    EndScript,
    Nothing,
}

pub const COMMANDS: &[Command] = {
    use Action::*;
    use Param::*;
    const fn command(name: &'static str, params: &'static [Param], action: Action) -> Command {
        Command { name, params, action }
    }
    const TEST: &[Param] = &[BinVar, Int("value")];
    const FRAMES: &[Param] = &[Costume, Int("set"), Int("first image"), Int("last image")];
    &[
        command("Say", &[Anyone, Text], Say),
        command("End Dialogue", &[], Call("end_dialogue")),
        command("Choose Actor", &[Actor], ChooseActor),
        command("Place Actor", &[Int("x"), Int("y")], CallOnCurrent("place")),
        command(
            "Load Costume",
            &[Costume, Int("set"), Int("image")],
            CallOnCurrent("load_costume"),
        ),
        command("Set Frames", FRAMES, CallOnCurrent("set_frames")),
        command("Do Animation", &[Int("loops")], CallOnCurrent("do_animation")),
        command("Stop Animation", &[], CallOnCurrent("end_animation")),
        command("Set Delay", &[Delay], CallOnCurrent("set_delay")),
        command("Ego Face Actor", &[Anyone], CallOnEgo("face")),
        command("Ego Face Camera", &[], CallOnEgo("face_camera")),
        command("Actor Face Ego", &[Actor], FaceEgo),
        command("Actor Face Actor", &[Actor, Anyone], Call("face")),
        command("Add To Inventory", &[Int("item")], Call("add_item")),
        command("Load Level", &[Level], Call("new_room")),
        command("Set TopX", &[Int("x")], SetTopX),
        command("Change BinVar", TEST, Set),
        command("BinVar Status", &[BinVar], Status),
        command("Load Script", &[Actor, Script], Start),
        command("End Script", &[], EndScript),
        command("Close Script", &[], Nothing),
        command("Close Files", &[], Nothing),
        command("Fade In", &[], Call("fade_room_in")),
        command("Fade Out", &[], Call("fade_room_out")),
        command("Ego Animating", &[Int("-1 or 0")], EgoAnimating),
        command("Wait", &[Seconds], Call("wait_seconds")),
        command("Set Current Poly", &[Actor, Int("polygon")], Call("set_walk_area")),
        command("IF BV Equals", TEST, If(Binary::Eq)),
        command("IF BV Less", TEST, If(Binary::Lt)),
        command("IF BV Greater", TEST, If(Binary::Gt)),
        command("IF BV LE", TEST, If(Binary::Le)),
        command("IF BV GE", TEST, If(Binary::Ge)),
        command("ELSE", &[], Else),
        command("BLOCK", &[], Block),
        command("END BLOCK", &[], EndBlock),
        command("INC BV", &[BinVar], Change(Binary::Add)),
        command("DEC BV", &[BinVar], Change(Binary::Sub)),
        command("Actor Walk To", &[Actor, Int("x"), Int("y")], Call("walk_to")),
        command("Walk To Object", &[Actor, Int("object")], Call("walk_to_object")),
        command("Set Direction", &[Actor, Int("direction")], Call("set_direction")),
        command("Set Head Direction", &[Actor, Int("direction")], Call("set_head_direction")),
        command("Set ZIndex", &[Actor, Int("z-index")], Call("set_z_index")),
        // TWIGZ has neither of these.
        command("Remove From Inventory", &[Int("item")], Call("remove_item")),
        command("Call Script", &[Actor, Script], Run),
    ]
};

impl Command {
    /// As an author would type it, with names for its arguments.
    pub fn usage(&self) -> String {
        let params = self.params.iter().map(|param| format!(",<{}>", param.name()));
        format!("\"{}\"{}", self.name, params.collect::<String>())
    }
}
