//! A shared list behaves as a `Vec` does, and so does each clone that was taken of it.

use fastrand::Rng;
use trowel::document::shared_list::SharedList;

#[test]
fn a_shared_list_and_its_earlier_clones_hold_what_vectors_would() {
    let mut random = Rng::with_seed(7);
    let mut plain = Vec::from_iter(0..1000_u32);
    let mut list = SharedList::from(plain.clone());
    let mut earlier = Vec::new();
    for round in 0..600 {
        earlier.push((list.clone(), plain.clone()));
        let most = random.choice([2, 2, 20, 400, 3000]).unwrap();
        let start = random.usize(..=plain.len());
        let old = start..plain.len().min(start + random.usize(..most));
        let old = if round % 100 == 99 {
            0..plain.len()
        } else {
            old
        };
        let new = Vec::from_iter((0..random.usize(..most.min(400))).map(|_| random.u32(..)));
        let removed = Vec::from_iter(plain.splice(old.clone(), new.clone()));
        assert_eq!(list.splice(old, new), removed);
        assert_eq!(list.iter().len(), plain.len());
        assert!((0..=plain.len()).all(|index| list.get(index) == plain.get(index)));
    }
    for (list, plain) in earlier {
        assert!(list.iter().eq(&plain) && list.iter().rev().eq(plain.iter().rev()));
        assert_eq!(list, SharedList::from(plain));
    }
}

#[test]
fn a_shared_list_knows_the_few_places_that_an_edit_may_have_changed() {
    let before = SharedList::from_iter(0..10_000_u32);
    let mut after = before.clone();
    after.splice(4321..4322, [0]);
    let touched = Vec::from_iter(after.touched_since(&before));
    assert!(touched.contains(&4321) && touched.len() < 200);
    assert_ne!(after, before);

    // All that lies between a removal and an insertion has moved.
    after.splice(1000..1001, []);
    after.splice(3000..3000, [0]);
    let touched = Vec::from_iter(after.touched_since(&before));
    assert!((0..10_000).all(|index| after[index] == before[index] || touched.contains(&index)));
}
