struct Offer { name: text, price: int = 10 }
struct Shop { offers: [Offer; 2], open: bool }

var shop: Shop
object Stall { var offer: Offer }

on act_init {
    var local: [Offer; 100]
    print(shop.offers[1].price, shop.open, spawn(Stall).offer.price, local[99].price) // expect: 10 false 10 10
}
