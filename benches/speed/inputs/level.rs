//! Noisy square levels.

use fastrand::Rng;

pub struct Grids {
    pub side: usize,
    /// The map and the decorations, row after row.
    layers: [Vec<u8>; 2],
}

impl Grids {
    /// A fifth of the map is something other than floor, except around its middle, and a fifth of
    /// it is decorated.
    pub fn noisy(random: &mut Rng, side: usize) -> Self {
        let others = [0, 2, 3, 4, 5, 8, 12, 15, 18, 21, 23, 26];
        let is_clearing =
            |cell: usize| (cell % side).abs_diff(side / 2) + (cell / side).abs_diff(side / 2) <= 24;
        let tile = |cell| {
            if random.u8(..5) > 0 || is_clearing(cell) {
                1
            } else {
                others[random.usize(..others.len())]
            }
        };
        let map = (0..side * side).map(tile).collect();
        let decoration = (0..side * side)
            .map(|_| {
                if random.u8(..5) > 0 {
                    0
                } else {
                    random.u8(1..=13)
                }
            })
            .collect();
        Self {
            side,
            layers: [map, decoration],
        }
    }

    pub fn level(&self) -> String {
        let [map, decoration] = self
            .layers
            .each_ref()
            .map(|cells| json(&Vec::from_iter(cells.chunks(self.side))));
        let player = format!(r#"{{"x":{},"y":{}}}"#, self.side / 2, self.side / 2 - 8);
        format!(
            r#"{{"levelauthor":"","levelname":"","map":{map},"decoration":{decoration},"players":[{player}]}}"#
        )
    }

    /// In Tiled's JSON format.
    pub fn tiled_map(&self) -> String {
        let size = format!(r#""width":{0},"height":{0}"#, self.side);
        let layer = |cells| {
            format!(
                r#"{{"type":"tilelayer",{size},"opacity":1,"visible":true,"data":{}}}"#,
                json(cells)
            )
        };
        let ([map, decoration], tile) = (
            self.layers.each_ref().map(layer),
            r#""tilewidth":16,"tileheight":16"#,
        );
        let tiles = format!(
            r#"{{"firstgid":1,"name":"tiles",{tile},"tilecount":32,"columns":32,"image":"tiles.png"}}"#
        );
        format!(
            r#"{{"type":"map","orientation":"orthogonal",{size},{tile},"layers":[{map},{decoration}],"tilesets":[{tiles}]}}"#
        )
    }
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("plain data")
}
