//! Random expressions, with their operands in every kind of place, against 128-bit arithmetic.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{game, run};

const PLACES: [&str; 7] = [
    "GLOBAL[#]",
    "local[#]",
    "same(GLOBAL[#])",
    "items[#]",
    "other.items[#]",
    "TABLE[# + zero]",
    "TABLE[#]",
];
const VALUES: [i64; 6] = [0, 1, -7, 16, 1 << 40, i64::MIN];

fn floored(a: i64, b: i64) -> (i64, i64) {
    let (a, b) = (i128::from(a), i128::from(b));
    let quotient = if b > 0 { a.div_euclid(b) } else { (-a).div_euclid(-b) };
    (quotient as i64, (a - quotient * b) as i64)
}

/// An expression's source and its value.
fn expressions() -> impl Strategy<Value = (String, i64)> {
    let leaf = (0..PLACES.len(), 0..VALUES.len())
        .prop_map(|(place, at)| (PLACES[place].replace('#', &at.to_string()), VALUES[at]));
    leaf.prop_recursive(5, 40, 3, |inner| {
        (0..11, inner.clone(), inner.clone(), inner).prop_map(
            |(operator, (a, x), (b, y), (c, z))| match operator {
                0 => (format!("({a} + {b})"), x.wrapping_add(y)),
                1 => (format!("({a} * {b})"), x.wrapping_mul(y)),
                2 if y != 0 => (format!("({a} / {b})"), floored(x, y).0),
                3 if y != 0 => (format!("({a} % {b})"), floored(x, y).1),
                4 => (format!("({a} ^ -{b})"), x ^ y.wrapping_neg()),
                5 => (format!("(if {a} < {b} {{ {c} }} else {{ 3 }})"), if x < y { z } else { 3 }),
                6 => (
                    format!("int({a} >= {b} && !({b} == {c}) || {c} > 1)"),
                    (x >= y && y != z || z > 1).into(),
                ),
                7 => (format!("[{a}, {b}][{c} & 1]"), [x, y][(z & 1) as usize]),
                8 => (format!("max({a}, other.less({b}, {c}))"), x.max(y.wrapping_sub(z))),
                9 => (format!("({a} + later({b}))"), x.wrapping_add(y)),
                _ => (format!("({a} - {b})"), x.wrapping_sub(y)),
            },
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    #[test]
    fn an_expression_has_the_value_that_arithmetic_gives(cases in prop::collection::vec(expressions(), 25)) {
        let prints: String = cases.iter().map(|(source, _)| format!("print({source})\n")).collect();
        let script = format!("
            const TABLE = {VALUES:?}
            var GLOBAL = TABLE
            var zero = 0
            fn same(n: int) -> int {{ return n }}
            script later(n: int) -> int {{ wait(1); return n }}
            object Thing {{
                var items = TABLE
                fn less(a: int, b: int) -> int {{ return a - b }}
                script show(other: Thing) {{
                    var local = TABLE
                    {prints}
                }}
            }}
            on act_init {{ start spawn(Thing, 0, 0).show(spawn(Thing, 0, 0)) }}");
        let expected: String = cases.iter().map(|(_, value)| format!("{value}\n")).collect();
        for native in [false, true] {
            let mut game = game(&script);
            game.content().program.native.force(native);
            prop_assert_eq!(&run(&mut game, 1 + prints.matches("later").count()), &expected);
        }
    }
}
