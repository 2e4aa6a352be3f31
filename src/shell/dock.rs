//! The tree of tab groups and splits.

use std::path::{Path, PathBuf};

use egui_tiles::{
    Container, Linear, LinearDir, SimplificationOptions, Tabs, Tile, TileId, Tiles, Tree,
};

use super::session::Layout;
use super::tab::TabId;

/// Every pane sits in a tab group, so that even a lone document has its tab.
pub(crate) const SIMPLIFICATION: SimplificationOptions = SimplificationOptions {
    prune_empty_tabs: true,
    prune_empty_containers: true,
    prune_single_child_containers: true,
    prune_single_child_tabs: true,
    all_panes_must_have_tabs: true,
    join_nested_linear_containers: true,
    ..SimplificationOptions::OFF
};

pub struct Dock {
    pub tree: Tree<TabId>,
}

impl Default for Dock {
    fn default() -> Self {
        Self {
            tree: Tree::empty(egui::Id::unique("dock")),
        }
    }
}

impl Dock {
    fn group_of(&self, tab: TabId) -> Option<TileId> {
        self.tree.tiles.parent_of(self.tree.tiles.find_pane(&tab)?)
    }

    fn tabs_below(&self, tile: TileId) -> Vec<TabId> {
        match self.tree.tiles.get(tile) {
            Some(Tile::Pane(tab)) => vec![*tab],
            Some(Tile::Container(container)) => container
                .children()
                .flat_map(|&child| self.tabs_below(child))
                .collect(),
            None => Vec::new(),
        }
    }

    /// Left to right, group by group.
    pub(crate) fn in_order(&self) -> Vec<TabId> {
        self.tree
            .root()
            .map(|root| self.tabs_below(root))
            .unwrap_or_default()
    }

    /// The front tab of each group.
    pub fn visible(&self) -> Vec<TabId> {
        self.tree
            .active_tiles()
            .iter()
            .filter_map(|tile| self.tree.tiles.get_pane(tile).copied())
            .collect()
    }

    /// The tabs that share a group with `tab`, itself included.
    pub fn group(&self, tab: TabId) -> Vec<TabId> {
        self.group_of(tab)
            .map(|group| self.tabs_below(group))
            .unwrap_or_default()
    }

    pub fn add(&mut self, tab: TabId, beside: Option<TabId>) {
        let group = beside
            .or(self.in_order().first().copied())
            .and_then(|beside| self.group_of(beside));
        let pane = self.tree.tiles.insert_pane(tab);
        match group.and_then(|group| self.tree.tiles.get_mut(group)) {
            Some(Tile::Container(group)) => group.add_child(pane),
            _ => self.tree.root = Some(self.tree.tiles.insert_tab_tile(vec![pane])),
        }
    }

    /// Gives the tab that should come forward in its place.
    pub fn remove(&mut self, tab: TabId) -> Option<TabId> {
        let mut group = self.group(tab);
        let index = group.iter().position(|&other| other == tab)?;
        group.remove(index);
        self.tree
            .remove_recursively(self.tree.tiles.find_pane(&tab)?);
        self.tree.simplify(&SIMPLIFICATION);
        group
            .get(index)
            .or(group.last())
            .or(self.visible().first())
            .copied()
    }

    pub(crate) fn bring_forward(&mut self, tab: TabId) {
        self.tree
            .make_active(|_, tile| matches!(tile, Tile::Pane(other) if *other == tab));
    }

    /// Moves `tab` out of its group into a new one, to the right or below.
    pub fn split(&mut self, tab: TabId, direction: LinearDir) {
        let (Some(pane), Some(group)) = (self.tree.tiles.find_pane(&tab), self.group_of(tab))
        else {
            return;
        };
        let Some(Tile::Container(mut rest)) = self.tree.tiles.remove(group) else {
            return;
        };
        let index = rest.remove_child(pane).unwrap_or_default();
        if let Container::Tabs(rest) = &mut rest {
            rest.active = rest.children.get(index.saturating_sub(1)).copied();
        }
        // The split takes over the group's id, and with it the group's place and share in its
        // parent.
        let halves = [
            self.tree.tiles.insert_container(rest),
            self.tree.tiles.insert_tab_tile(vec![pane]),
        ];
        self.tree.tiles.insert(
            group,
            Tile::Container(Linear::new_binary(direction, halves, 0.5).into()),
        );
        self.tree.simplify(&SIMPLIFICATION);
    }

    pub(crate) fn join_all(&mut self) {
        self.tree = Tree::new_tabs(self.tree.id(), self.in_order());
    }

    /// Tabs for which `file_of` gives nothing are left out.
    pub fn layout(&self, file_of: &dyn Fn(TabId) -> Option<PathBuf>) -> Option<Layout> {
        self.layout_below(self.tree.root()?, file_of)
    }

    fn layout_below(
        &self,
        tile: TileId,
        file_of: &dyn Fn(TabId) -> Option<PathBuf>,
    ) -> Option<Layout> {
        let container = self.tree.tiles.get_container(tile);
        if let Some(Container::Linear(split)) = container {
            let part = |&child| Some((split.shares[child], self.layout_below(child, file_of)?));
            let parts: Vec<_> = split.children.iter().filter_map(part).collect();
            return (!parts.is_empty()).then_some(Layout::Split {
                is_side_by_side: split.dir == LinearDir::Horizontal,
                parts,
            });
        }
        let front = match container {
            Some(Container::Tabs(group)) => group
                .active
                .and_then(|front| file_of(*self.tree.tiles.get_pane(&front)?)),
            _ => None,
        };
        let files: Vec<_> = self
            .tabs_below(tile)
            .into_iter()
            .filter_map(file_of)
            .collect();
        (!files.is_empty()).then_some(Layout::Tabs { files, front })
    }

    pub fn restore(layout: &Layout, open: &mut dyn FnMut(&Path) -> Option<TabId>) -> Self {
        let mut dock = Self::default();
        dock.tree.root = build(&mut dock.tree.tiles, layout, open);
        dock.tree.simplify(&SIMPLIFICATION);
        dock
    }
}

fn build(
    tiles: &mut Tiles<TabId>,
    layout: &Layout,
    open: &mut dyn FnMut(&Path) -> Option<TabId>,
) -> Option<TileId> {
    let container: Container = match layout {
        Layout::Tabs { files, front } => {
            let mut group = Tabs::default();
            for file in files {
                let Some(pane) = open(file).map(|tab| tiles.insert_pane(tab)) else {
                    continue;
                };
                group.add_child(pane);
                if group.active.is_none() || front.as_ref() == Some(file) {
                    group.set_active(pane);
                }
            }
            group.into()
        }
        Layout::Split {
            is_side_by_side,
            parts,
        } => {
            let mut split = Linear::new(
                if *is_side_by_side {
                    LinearDir::Horizontal
                } else {
                    LinearDir::Vertical
                },
                vec![],
            );
            for (share, part) in parts {
                let Some(child) = build(tiles, part, open) else {
                    continue;
                };
                split.add_child(child);
                split.shares.set_share(child, share.clamp(0.01, 100.0));
            }
            split.into()
        }
    };
    (!container.is_empty()).then(|| tiles.insert_container(container))
}
