## Moving rows, finding the way, speakers and spelling.

## Restructuring

dialogue-step-move-rows = Move Rows
dialogue-split = Split Node Above This Row
dialogue-merge = Merge Nodes
dialogue-insert-node = Insert Node on Wire
dialogue-bypass = Delete and Reconnect
dialogue-edit-comment = Edit Comment
dialogue-bypass-forks = { $name } leads to both { $first } and { $second }, so there is no one place to reconnect to.
dialogue-merge-entered = { $name } cannot be merged, as { $other } also leads to it. Connect that elsewhere first.
dialogue-merge-apart = { $first } does not go on to { $second } at its end, so merging them would change the story.
