// What an actor looks like: the pose that it picks for itself, or the images that a script gives it.

enum Doing { Standing, Walking, Talking }

const POSES = ["stand", "walk", "talk"]
const FACINGS = ["_down", "_up", "_right", "_right", "_right", "_down", "_left", "_left", "_left"]
const FORWARD_FOR_EVER = 0
const THERE_AND_BACK = -1
const THERE_AND_BACK_FOR_EVER = -2

// A run of images from one set of a costume.
struct Reel { costume: int, set: int, first: int, last: int }

// Shows a costume's `head` animations over its body.
object ActorHead {
    var body: Actor

    on update {
        if !alive(body) { destroy(self) }
    }
}

/// Shows one image of a costume, which is the sprite with that `number`. Sets are the rows of its
/// sheet and images the columns, both from 1.
fn load_costume(who: Actor, costume: int, set: int = 1, image: int = 1) {
    who.is_animating = false
    who.reel = Reel { costume: costume, set: set, first: image, last: image }
    show_image(who, costume, set, image)
    keep_image(who)
}

/// Chooses the images for `do_animation`. They run backwards if `last` is less than `first`.
fn set_frames(who: Actor, costume: int, set: int, first: int, last: int) {
    who.reel = Reel { costume: costume, set: set, first: first, last: last }
}

/// Sets the frames for which `do_animation` shows each image.
fn set_delay(who: Actor, frames: int) { who.image_delay = max(1, frames) }

/// Plays the chosen images: -2 forward and back for ever, -1 forward and back once, 0 forward for
/// ever, and any other number forward that many times.
fn do_animation(who: Actor, loops: int) {
    if loops < THERE_AND_BACK_FOR_EVER { fail("there is no way to loop {loops} times: use -2, -1, 0 or more") }
    who.playing = who.reel
    who.loops = loops
    who.image_step = 0
    who.image_age = 0
    who.is_animating = true
    show_image(who, who.playing.costume, who.playing.set, who.playing.first)
}

/// Stops an actor's animation on its present image.
fn end_animation(who: Actor) {
    if !who.is_animating { return }
    who.is_animating = false
    keep_image(who)
}

/// Waits until an actor's animation ends.
script finish_animation(who: Actor) {
    while alive(who) && who.is_animating && !is_hurried() { wait(1) }
}

fn show_image(who: Actor, costume: int, set: int, image: int) {
    stop_animation(who)
    if costume != 0 { who.sprite = find_sprite(costume) }
    who.frame = costume_frame(who.sprite, set, image)
    who.flip_x = false
    if who == ego && costume != 0 {
        ego_view_no = costume
        stage.view_number = ego_view_no
    }
}

fn turn_reel(who: Actor) {
    who.image_age += 1
    if who.image_age < who.image_delay { return }
    who.image_age = 0
    who.image_step += 1

    var reel = who.playing
    var span = abs(reel.last - reel.first)
    var period = if who.loops < 0 { max(1, 2 * span) } else { span + 1 }
    var is_over = who.loops == THERE_AND_BACK && who.image_step > 2 * span
    if is_over || who.loops > FORWARD_FOR_EVER && who.image_step / period >= who.loops {
        end_animation(who)
        return
    }
    var along = who.image_step % period
    if along > span { along = period - along }
    show_image(who, reel.costume, reel.set, reel.first + along * sign(reel.last - reel.first))
}

// The image stays until the actor does something that has another pose.
fn keep_image(who: Actor) {
    who.posed_sprite = who.sprite
    who.pose_name = pose_name_of(who)
    who.pose = -1
}

fn doing_of(who: Actor) -> int {
    if who.is_moving { return Doing.Walking as int }
    return if who.speech_left > 0 { Doing.Talking as int } else { Doing.Standing as int }
}

// The animation that suits an actor. A `-` in front means its mirror image.
fn pose_name_of(who: Actor) -> text {
    if who.sprite == none { return "" }
    var name = facing_animation(who, POSES[doing_of(who)], who.direction)
    return if name != "" { name } else { facing_animation(who, "stand", who.direction) }
}

fn facing_animation(who: Actor, pose: text, direction: int) -> text {
    var facing = clamp(direction, 0, 8)
    var name = "{pose}{FACINGS[facing]}"
    if has_animation(who, name) { return name }
    name = "{pose}{FACINGS[(10 - facing) % 9]}"
    if STEP_X[facing] != 0 && has_animation(who, name) { return "-{name}" }
    return if has_animation(who, pose) { pose } else { "" }
}

fn play_pose(wearer: Object, name: text) {
    wearer.flip_x = starts_with(name, "-")
    animate(wearer, if wearer.flip_x { slice(name, 1) } else { name })
}

// Brings an actor's size, pose and head up to date.
fn dress(who: Actor) {
    if who.is_new {
        who.is_new = false
        if who.map_id == 0 && who.priority == 0 { who.priority = stage.floor_priority }
    }
    if stage.is_scaled && who.scales {
        who.scale_x = depth_scale(who)
        who.scale_y = who.scale_x
    }
    if who.sprite == none && who.posed_sprite == none { return }
    var pose = (doing_of(who) * 9 + who.direction) * 9 + who.head_direction
    if !who.is_animating && (pose != who.pose || who.sprite != who.posed_sprite) {
        who.pose = pose
        change_pose(who)
    }
    if who.head_name != "" || who.head != none { dress_head(who) }
}

fn change_pose(who: Actor) {
    var name = pose_name_of(who)
    if name != who.pose_name || who.sprite != who.posed_sprite {
        if name != "" { play_pose(who, name) } else if who.pose_name != "" { stop_animation(who) }
    }
    who.pose_name = name
    who.posed_sprite = who.sprite
    var looking = if who.head_direction != 0 { who.head_direction } else { who.direction }
    who.head_name = if who.sprite != none { facing_animation(who, "head", looking) } else { "" }
}

fn dress_head(who: Actor) {
    if who.head_name == "" || who.sprite != who.posed_sprite {
        destroy(who.head)
        who.head = none
        return
    }
    if !alive(who.head) { who.head = spawn(ActorHead, 0, 0, body: who) }
    var head = who.head
    head.x = who.x
    head.y = who.y
    head.sprite = who.sprite
    head.priority = who.priority
    head.visible = who.visible
    head.opacity = who.opacity
    head.scale_x = who.scale_x
    head.scale_y = who.scale_y
    play_pose(head, who.head_name)
}
