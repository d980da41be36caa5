// The inventory, which holds numbers, and the kinds that give those names and replies.

const MAX_ITEMS = 256
/// What `show_inventory` gives when the player picks nothing.
const NO_ITEM = 255

var inventory: [int; MAX_ITEMS]
var items_held = 0

/// Extend it to give an item's `number` a `name`, a `sprite` and replies. The runtime makes one of
/// each such kind in every room.
object Item: Hotspot {
    visible = false

    /// With no use of its own, it is taken in hand to be used on something.
    script use() {
        if use_script == 0 && use_reply == "" { interface.item_in_hand = number } else { super.use() }
    }

    /// If it has no answer to another item, that one is asked about it.
    script use_item(item: int) {
        if wants(item) || stage.has_tried_both_items {
            super.use_item(item)
        } else {
            stage.has_tried_both_items = true
            item_of(item).use_item(number)
        }
    }
}

/// Puts an item in the inventory, unless it is there.
fn add_item(item: int) {
    if has_item(item) { return }
    if items_held >= MAX_ITEMS { fail("the inventory is full: it holds {MAX_ITEMS} items") }
    inventory[items_held] = item
    items_held += 1
    interface.reveal_item(items_held - 1)
}

/// Takes an item out of the inventory, if it is there.
fn remove_item(item: int) {
    var kept = 0
    for at in 0..items_held {
        inventory[kept] = inventory[at]
        if inventory[at] != item { kept += 1 }
    }
    items_held = kept
}

/// Whether an item is in the inventory.
fn has_item(item: int) -> bool {
    for at in 0..items_held {
        if inventory[at] == item { return true }
    }
    return false
}

/// The number of items in the inventory.
fn item_count() -> int { return items_held }

/// The item at that place in the inventory, counting from 0, or -1.
fn item_at(index: int) -> int {
    return if index >= 0 && index < items_held { inventory[index] } else { -1 }
}

/// The object of the kind that describes an item, or `none`.
fn find_item(item: int) -> Item {
    for known in all(Item) {
        if known.number == item { return known }
    }
    return none
}

fn item_of(item: int) -> Item {
    var known = find_item(item)
    return if known != none { known } else { spawn(Item, 0, 0, number: item, name: item_name(item)) }
}

/// An item's `name`, or else its number.
fn item_name(item: int) -> text {
    var known = find_item(item)
    return if known != none && known.name != "" { known.name } else { "item {item}" }
}

/// Shows the inventory, and waits until the player closes it. With `inventory_picks` set, it gives
/// the item picked or `NO_ITEM`, and leaves that in `selected_inventory_item`.
script show_inventory() -> int {
    if is_hurried() { return NO_ITEM }
    interface.open_inventory()
    while interface.shows_inventory { wait(1) }
    return interface.picked_item
}
