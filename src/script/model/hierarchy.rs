//! Which entity is below which, worked out from their names. Entities are given by their indices.
//!
//! A scene keeps its entities in one list and names parents by name. The editor's selection holds
//! ids, so that it survives reordering and undo.

/// An entity's place in the tree, where children follow their parent.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    pub index: usize,
    pub depth: usize,
    /// How many rows after this one are below it.
    pub descendants: usize,
}

/// Has no loops: the first entity of a loop of parents counts as having none.
pub(crate) struct Hierarchy {
    parents: Vec<Option<usize>>,
    rows: Vec<Row>,
    /// For each entity, its place in `rows`.
    row_of: Vec<usize>,
}

impl Hierarchy {
    /// `parents` has the one that each entity names, if that exists.
    pub fn of(mut parents: Vec<Option<usize>>) -> Self {
        let count = parents.len();
        let mut children = vec![Vec::new(); count];
        for (index, parent) in parents.iter().enumerate() {
            if let Some(parent) = parent {
                children[*parent].push(index);
            }
        }
        let (roots, others): (Vec<_>, Vec<_>) =
            (0..count).partition(|index| parents[*index].is_none());
        let mut rows: Vec<Row> = Vec::with_capacity(count);
        let mut row_of = vec![usize::MAX; count];
        for top in roots.into_iter().chain(others) {
            if row_of[top] == usize::MAX {
                parents[top] = None;
            }
            let mut waiting = vec![(top, 0)];
            while let Some((index, depth)) = waiting.pop() {
                if row_of[index] != usize::MAX {
                    continue;
                }
                row_of[index] = rows.len();
                rows.push(Row {
                    index,
                    depth,
                    descendants: 0,
                });
                waiting.extend(
                    children[index]
                        .iter()
                        .rev()
                        .map(|&child| (child, depth + 1)),
                );
            }
        }
        for row in (0..count).rev() {
            if let Some(parent) = parents[rows[row].index] {
                rows[row_of[parent]].descendants += rows[row].descendants + 1;
            }
        }
        Self {
            parents,
            rows,
            row_of,
        }
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn parent(&self, index: usize) -> Option<usize> {
        self.parents[index]
    }

    /// The entity and its forebears, nearest first.
    pub fn lineage(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |below| self.parents[*below])
    }

    /// The entity and all below it, as the tree lists them.
    pub fn family(&self, index: usize) -> impl Iterator<Item = usize> {
        let first = self.row_of[index];
        let rows = &self.rows[first..=first + self.rows[first].descendants];
        rows.iter().map(|row| row.index)
    }

    pub fn is_in_family(&self, index: usize, head: usize) -> bool {
        let first = self.row_of[head];
        (first..=first + self.rows[first].descendants).contains(&self.row_of[index])
    }

    /// Those of these entities that are below none of the others, as the tree lists them.
    pub fn heads(&self, indices: &[usize]) -> Vec<usize> {
        let mut heads = indices.to_vec();
        heads.sort_by_key(|index| self.row_of[*index]);
        heads.dedup_by(|index, head| self.is_in_family(*index, *head));
        heads
    }

    /// These entities and all below them, each once, as the tree lists them.
    pub fn families(&self, indices: &[usize]) -> Vec<usize> {
        let heads = self.heads(indices).into_iter();
        heads.flat_map(|head| self.family(head)).collect()
    }

    pub fn next_sibling(&self, index: usize) -> Option<usize> {
        let row = self.row_of[index];
        let next = self.rows.get(row + self.rows[row].descendants + 1)?;
        (next.depth == self.rows[row].depth).then_some(next.index)
    }

    pub fn previous_sibling(&self, index: usize) -> Option<usize> {
        let above = self.rows[self.row_of[index].checked_sub(1)?].index;
        self.lineage(above)
            .find(|other| self.parents[*other] == self.parents[index])
    }
}
