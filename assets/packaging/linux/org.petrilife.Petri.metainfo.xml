<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.petrilife.Petri</id>
  <name>Petri</name>
  <summary>Play and explore Conway's Game of Life</summary>
  <developer_name>The Petri developers</developer_name>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT AND OFL-1.1</project_license>
  <description>
    <p>
      Click some cells, or type your name, and press Start. Petri says what became of your drawing, and one click
      brings it back. It has levels to reason out, a daily puzzle, and a duel.
    </p>
    <p>
      It opens Golly's files and runs its rules, rewinds to any generation, shows what a change will do before you
      make it, and searches random soups for rare objects.
    </p>
  </description>
  <launchable type="desktop-id">org.petrilife.Petri.desktop</launchable>
  <provides>
    <binary>petri</binary>
  </provides>
  <supports>
    <control>pointing</control>
    <control>keyboard</control>
  </supports>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="@VERSION@" date="@DATE@"/>
  </releases>
</component>
