// Answers to the lines that change nothing, and the hints.

const VIEWS = [
    "",
    "The miller stands outside his mill, with its wheel in the stream. A scarecrow minds the wheat. Paths go east and south.",
    "One tree in the orchard has apples. Young Tib is loitering near the hives. Paths go west and south.",
    "Standing stones ring a great oak, where a magpie guards her nest. The sheep are here, being lost. The way out is south.",
    "Gran is outside the cottage, and Admiral the ram has the fold to himself. Paths go north and east.",
    "The baker and the mayor are on the green, with a cat, a sign and a well. Paths go west, north and east.",
    "A warden keeps the bridge to the north, beside a sign. A duck keeps the pond. The green is west.",
]

// The things that may be lying about, which a look round should mention.
const FINDS = ["crook", "branch", "apple", "hat", "bell"]

fn view() -> text {
    var words = VIEWS[room_no]
    for name in FINDS {
        if alive(hotspot(name)) { words = "{words}~You notice the {name}." }
    }
    return words
}

// An empty reply leaves the line to the interface, which names the word that it does not know.
fn idle_reply() -> text {
    if unknown_word_no != 0 { return "" }
    if said("look") { return view() }
    if said("look", "me") { return "Wren, aged eleven and three quarters. Shepherd of one." }
    if said(ANY, "flowers") { return "They are doing nicely without you." }
    if has_item(BELL) && said("ring", REST) { return "Clonk. No sheep is fooled: it has to come from Admiral." }
    if has_item(HAT) && said("wear", "hat") { return "It comes down to your chin. So much for politics." }
    if has_item(BELL) && said("wear", "bell") { return "You haven't the neck for leadership." }
    if said("eat", REST) { return "Gran would know. She always knows." }
    if said("herd", REST) { return "Sheep take no notice of people. They follow the bell, and the ram in it." }
    if said("climb", REST) { return "Not in your fair-day frock." }
    if said("swim", REST) { return "You had a bath in April." }
    if said("open", REST) { return "Nobody is indoors on a day like this." }
    if said("shake", REST) { return "It would only make things worse. Trees don't mind it, though." }
    if said("drop", REST) { return "You had better hold on to what you have." }
    for item in all(Item) {
        if said(ANY, item.name, REST) {
            return if has_item(item.number) { "That's no job for the {item.name}." } else { "You have no {item.name}." }
        }
    }
    if said("look", REST) || said("take", ANY, REST) || said("talk", ANY, REST) { return "That isn't here. Type LOOK to see what is." }
    if said("take") || said("give") || said("use") { return "Say what, as in TAKE CROOK or GIVE PIE TO CAT." }
    return ""
}

// The next thing to do.
fn hint() -> text {
    if !is_done[Deed.Errand] { return "TALK TO GRAN, in the pasture." }
    if !is_done[Deed.Crook] { return "A shepherd needs a crook. One leans on Gran's cottage: TAKE it." }
    if !is_done[Deed.Wheel] { return "Something has jammed the mill wheel, north of the pasture. PULL it out." }
    if !is_done[Deed.Flour] { return "The miller is awake now. TALK to him." }
    if !is_done[Deed.Apple] { return "SHAKE the TREE in the orchard, and TAKE what falls." }
    if !is_done[Deed.Pie] { return "GIVE the baker the flour and the apple." }
    if !is_done[Deed.Warden] { return "The warden, east of the green, has had no lunch." }
    if !is_done[Deed.Hat] { return "Something is floating in the pond, and your crook would reach it." }
    if !is_done[Deed.Mayor] { return "Somebody on the green has a cold head." }
    if !is_done[Deed.Magpie] { return "The magpie, over the bridge, would swap anything for silver." }
    return if has_item(BELL) { "PUT the BELL ON ADMIRAL." } else { "The bell is lying under the oak." }
}
