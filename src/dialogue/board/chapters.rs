//! Finds the chapters of a long story from its graph.
//!
//! A chapter is a stretch that players can enter only through its first node: a piece of the
//! dominator tree. The tree is cut where the writer's names change their first word, or else where
//! enough nodes lie beyond a point of no return.

/// A shorter story can be read without them.
pub(crate) const LEAST_NODES: usize = 40;
/// The nodes that it takes to make a chapter: that are named alike, that have no way back, or that
/// have nothing else to set them apart.
const LEAST_NAMED: usize = 5;
const LEAST_CLOSED: usize = 16;
const LEAST_OPEN: usize = 48;
/// A tangle of more nodes than this is cut into parts, in the order of play.
const MOST_NODES: usize = 96;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chapter {
    /// The first word that its nodes' names share, or else the name of its first node. It is empty
    /// for the scraps that belong to no chapter.
    pub title: String,
    /// Indices into the cards, in the order of the file.
    pub cards: Vec<usize>,
}

/// The nodes in an order in which only loops lead backwards, one unconnected part after another.
struct Order {
    cards: Vec<usize>,
    /// For each card, its place in `cards`.
    places: Vec<usize>,
    /// For each place, that of the first node of its part.
    roots: Vec<usize>,
}

impl Order {
    fn of(names: &[&str], edges: &[Vec<usize>]) -> Self {
        let count = names.len();
        let mut is_led_to = vec![false; count];
        for &to in edges.iter().flatten() {
            is_led_to[to] = true;
        }
        let start = names.iter().position(|name| *name == "Start").unwrap_or(0);
        let unled = (0..count).filter(|&card| !is_led_to[card]);
        let mut order = Self {
            cards: Vec::new(),
            places: vec![0; count],
            roots: Vec::new(),
        };
        let mut is_seen = vec![false; count];
        for root in [start].into_iter().chain(unled).chain(0..count) {
            if std::mem::replace(&mut is_seen[root], true) {
                continue;
            }
            let first = order.cards.len();
            let mut path = vec![(root, edges[root].iter().rev())];
            while let Some((card, onward)) = path.last_mut() {
                if let Some(&to) = onward.find(|&&to| !is_seen[to]) {
                    is_seen[to] = true;
                    path.push((to, edges[to].iter().rev()));
                } else {
                    order.cards.push(*card);
                    order.roots.push(first);
                    path.pop();
                }
            }
            order.cards[first..].reverse();
        }
        for (place, &card) in order.cards.iter().enumerate() {
            order.places[card] = place;
        }
        order
    }

    /// For each place, that of the last node that all ways there pass. Loops are left out, so one
    /// pass is enough. The first node of a part has its own.
    fn gates(&self, edges: &[Vec<usize>]) -> Vec<usize> {
        let mut sources = vec![Vec::new(); self.cards.len()];
        for (from, &card) in self.cards.iter().enumerate().rev() {
            for to in edges[card].iter().map(|&to| self.places[to]) {
                if from < to {
                    sources[to].push(from);
                }
            }
        }
        let mut gates: Vec<usize> = Vec::new();
        for (place, sources) in sources.into_iter().enumerate() {
            let shared = sources.into_iter().reduce(|mut a, mut b| {
                while a != b {
                    (a, b) = (gates[a.max(b)], a.min(b));
                }
                a
            });
            gates.push(shared.unwrap_or(place));
        }
        gates
    }
}

/// `Harbour` of `Harbour_Gate` and of `HarbourGate`, and `Act2` of `Act2Gate`.
fn first_word(name: &str) -> &str {
    let is_start = |at: &usize| {
        let bytes = name.as_bytes();
        bytes[*at].is_ascii_uppercase() && !bytes[at - 1].is_ascii_uppercase()
    };
    let end = name.find('_').or_else(|| (1..name.len()).find(is_start));
    &name[..end.unwrap_or(name.len())]
}

/// The nodes beyond one that are in no chapter yet, and that node itself.
#[derive(Clone, Copy)]
struct Stretch {
    count: usize,
    named_alike: usize,
    /// The earliest place that any of them leads to, apart from a new game.
    earliest: usize,
}

/// `edges` gives, for each card, those that it leads to. There are none in a short story.
pub(super) fn find(names: &[&str], edges: &[Vec<usize>]) -> Vec<Chapter> {
    if names.len() < LEAST_NODES {
        return Vec::new();
    }
    let order = Order::of(names, edges);
    let gates = order.gates(edges);
    let word_at = |place: usize| first_word(names[order.cards[place]]);
    let alone = |(place, &card): (usize, &usize)| {
        let targets = edges[card].iter().map(|&to| order.places[to]);
        Stretch {
            count: 1,
            named_alike: 1,
            earliest: targets
                .filter(|&to| to > order.roots[place])
                .fold(place, usize::min),
        }
    };
    let mut stretches: Vec<Stretch> = order.cards.iter().enumerate().map(alone).collect();
    let mut is_first = vec![false; names.len()];
    for (place, &gate) in gates.iter().enumerate().rev() {
        let stretch = stretches[place];
        let is_named_alike = word_at(place) == word_at(gate);
        is_first[place] = if gate == place {
            true
        } else if is_named_alike {
            stretch.count >= LEAST_OPEN && stretch.earliest >= place
        } else {
            stretch.named_alike >= LEAST_NAMED
                || stretch.count >= LEAST_CLOSED && stretch.earliest >= place
                || stretch.count >= LEAST_OPEN
        };
        if !is_first[place] {
            let outer = &mut stretches[gate];
            outer.count += stretch.count;
            outer.earliest = outer.earliest.min(stretch.earliest);
            outer.named_alike += if is_named_alike {
                stretch.named_alike
            } else {
                0
            };
        }
    }

    let mut members: Vec<Vec<usize>> = Vec::new();
    let mut chapter_at: Vec<usize> = Vec::new();
    for (place, &gate) in gates.iter().enumerate() {
        if is_first[place] {
            chapter_at.push(members.len());
            members.push(Vec::new());
        } else {
            chapter_at.push(chapter_at[gate]);
        }
        members[chapter_at[place]].push(order.cards[place]);
    }
    // An opening of a few nodes is a part of the first chapter.
    if members.len() > 1 && members[0].len() < LEAST_NAMED {
        let opening = members.remove(0);
        members[0].splice(..0, opening);
    }
    let mut chapters = Vec::new();
    let mut scraps = Vec::new();
    for (index, cards) in members.into_iter().enumerate() {
        if index > 0 && cards.len() < LEAST_NAMED {
            scraps.extend(cards);
            continue;
        }
        // A hub and all that it offers belong together, however much that is.
        let is_hub = |card: &usize| 4 * edges[*card].len() > cards.len();
        let parts = if cards.iter().any(is_hub) {
            1
        } else {
            cards.len().div_ceil(MOST_NODES)
        };
        let all = cards.chunks(cards.len().div_ceil(parts));
        chapters.extend(all.map(|part| Chapter::of(title_of(part, names), part)));
    }
    if !scraps.is_empty() {
        chapters.push(Chapter::of("", &scraps));
    }
    if chapters.len() == 1 {
        chapters.clear();
    }
    chapters
}

/// `cards` are in the order of play.
fn title_of<'a>(cards: &[usize], names: &[&'a str]) -> &'a str {
    let first = names[cards[0]];
    let words = cards.iter().map(|&card| first_word(names[card]));
    // An opening node such as `Start` may be named apart from the rest.
    let word = words.clone().nth(cards.len() / 2).unwrap_or(first);
    let is_shared = 2 * words.filter(|other| *other == word).count() > cards.len();
    let is_numbered = first
        .strip_prefix(word)
        .is_some_and(|rest| rest.contains(char::is_numeric) && !rest.contains(char::is_alphabetic));
    if is_shared && !is_numbered && !word.is_empty() {
        word
    } else {
        first
    }
}

impl Chapter {
    fn of(title: &str, cards: &[usize]) -> Self {
        let mut cards = cards.to_vec();
        cards.sort_unstable();
        Self {
            title: title.to_owned(),
            cards,
        }
    }

    /// How many bytes of this name only repeat the chapter's title.
    pub(super) fn repeated_in(&self, name: &str) -> usize {
        let rest = name[first_word(name).len()..].trim_start_matches('_');
        if first_word(name) == self.title && rest.starts_with(char::is_alphabetic) {
            name.len() - rest.len()
        } else {
            0
        }
    }

    pub(crate) fn label(&self) -> String {
        if self.title.is_empty() {
            crate::tr!("dialogue-chapter-others")
        } else {
            self.title.clone()
        }
    }
}
