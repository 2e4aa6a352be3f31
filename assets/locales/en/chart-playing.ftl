## Playing by hand, resource packs and video export.
