//! What the uses of `unsafe` for speed buy, each beside its plain twin. The loop over callbacks is in
//! `stage/scripts`.

use fastrand::Rng;
use mlua::{MetaMethod, UserData, UserDataFields, UserDataMethods, UserDataRef};
use trowel::document::buffer;
use trowel::stage::FIXED_STEP_SECONDS;

use crate::inputs::script::{crowd, staged};
use crate::row::{Figure, Row};
use crate::{Case, Size};

pub static CASES: &[Case] = &[
    Case {
        name: "fast-paths/vectors",
        inputs: &["10,000 steps of `p = p + v * dt`"],
        run: vectors,
    },
    Case {
        name: "fast-paths/huge-pages",
        inputs: &["34 MB"],
        run: huge_pages,
    },
];

const STEPS: &str = "local p, v = vec2(0, 0), vec2(1, 2)
  for _ = 1, 10000 do p = p + v * 0.016 end
  assert(p.x > 100)";

struct PlainVector(glam::Vec2);

impl UserData for PlainVector {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_field_method_get("x", |_, this| Ok(this.0.x));
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_method(MetaMethod::Add, |_, this, other: UserDataRef<Self>| {
            Ok(Self(this.0 + other.0))
        });
        methods.add_meta_method(MetaMethod::Mul, |_, this, by: f32| Ok(Self(this.0 * by)));
    }
}

fn vectors(random: &mut Rng, _: Size) {
    let lua = mlua::Lua::new();
    let make = lua.create_function(|_, (x, y)| Ok(PlainVector(glam::vec2(x, y))));
    let named = lua.globals().set("vec2", make.expect("it has the memory"));
    named.expect("it has the memory");
    let steps = lua.load(STEPS).into_function().expect("it compiles");
    let peer = Row::cpu_timed("Peer: mlua's userdata", 50, || {
        steps.call::<()>(()).expect("it runs");
    });
    let class = format!("return {{ on_update = function() {STEPS} end }}");
    let mut stage = staged(crowd(random, 1, "a.lua"), &class);
    let ours = Row::cpu_timed("The stage's vectors", 50, || {
        stage.advance(FIXED_STEP_SECONDS);
    });
    assert_eq!(stage.log().take(), []);
    ours.better_than(&peer, Figure::P50, 1.1).report();
    peer.report();
}

fn huge_pages(_: &mut Rng, _: Size) {
    let bytes = vec![b' '; 34_000_000];
    let filled = |work, make: fn(usize) -> Vec<u8>| {
        Row::timed(work, 20, || {
            let mut room = make(bytes.len());
            room.extend_from_slice(&bytes);
            std::hint::black_box(room)
        })
    };
    let peer = filled("Peer: fill a plain vector", Vec::with_capacity);
    let ours = filled("Fill a file's buffer", buffer::with_capacity);
    ours.better_than(&peer, Figure::P50, 1.1).report();
    peer.report();
}
