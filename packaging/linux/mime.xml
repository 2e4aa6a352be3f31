<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-trowel-project">
    <comment>Trowel project</comment>
    <sub-class-of type="application/json"/>
    <icon name="trowel"/>
    <glob pattern="*.trowel"/>
  </mime-type>
  <mime-type type="text/x-mortar">
    <comment>Mortar dialogue</comment>
    <sub-class-of type="text/plain"/>
    <icon name="trowel"/>
    <glob pattern="*.mortar"/>
  </mime-type>
  <mime-type type="application/x-mortared">
    <comment>Compiled Mortar dialogue</comment>
    <sub-class-of type="application/json"/>
    <icon name="trowel"/>
    <glob pattern="*.mortared"/>
  </mime-type>
  <mime-type type="application/x-rpe-package">
    <comment>Re:PhiEdit chart package</comment>
    <sub-class-of type="application/zip"/>
    <icon name="trowel"/>
    <glob pattern="*.pez"/>
  </mime-type>
</mime-info>
