// The score. Each deed counts once.

enum Deed { Errand, Crook, Wheel, Flour, Apple, Pie, Hat, Mayor, Warden, Magpie, Admiral, Cat, Wish }

const POINTS = [5, 5, 10, 5, 10, 10, 10, 5, 10, 10, 15, 2, 3]

var is_done: [bool; 13]

on setup {
    for points in POINTS { max_score += points }
}

fn award(deed: Deed) {
    if is_done[deed] { return }
    is_done[deed] = true
    score += POINTS[deed]
    play_sound("points")
}

fn rank() -> text {
    if score == max_score { return "Shepherd of the Year" }
    return if score >= 60 { "Promising Shepherd" } else if score >= 25 { "Fair Sheepdog" } else { "Stray Lamb" }
}
