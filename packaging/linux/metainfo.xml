<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.trowel.Trowel</id>
  <name>Trowel</name>
  <summary>Edit dialogue, levels, rhythm charts and Lua scripts</summary>
  <summary xml:lang="de">Dialoge, Level, Rhythmus-Charts und Lua-Skripte bearbeiten</summary>
  <summary xml:lang="zh-CN">编辑对话、关卡、音游谱面和 Lua 脚本</summary>
  <developer_name>The Trowel contributors</developer_name>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT OR Apache-2.0</project_license>
  <description>
    <p>Trowel is a desktop editor for four kinds of game content, each with a live preview:</p>
    <ul>
      <li>Mortar dialogue as a node graph, with the source beside it</li>
      <li>smilie# levels in a tile painter with wiring, a playtest and a solver</li>
      <li>Re:PhiEdit charts as notes and event curves over the song</li>
      <li>njin Lua scripts, which run beside their code and reload as you type</li>
    </ul>
    <p>
      An edit changes only what you edited. Every change can be undone, and unsaved work comes back after a crash.
      Trowel never uses the network.
    </p>
  </description>
  <launchable type="desktop-id">trowel.desktop</launchable>
  <provides>
    <binary>trowel</binary>
    <mediatype>application/x-trowel-project</mediatype>
    <mediatype>text/x-mortar</mediatype>
    <mediatype>application/x-mortared</mediatype>
    <mediatype>application/x-rpe-package</mediatype>
  </provides>
  <languages>
    <lang>de</lang>
    <lang>en</lang>
    <lang>zh_CN</lang>
  </languages>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="@VERSION@" timestamp="@TIMESTAMP@"/>
  </releases>
</component>
