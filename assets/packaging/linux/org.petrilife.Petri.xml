<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-life-rle">
    <comment>Life pattern, as RLE</comment>
    <sub-class-of type="text/plain"/>
    <icon name="org.petrilife.Petri"/>
    <glob pattern="*.rle"/>
    <magic priority="60">
      <match type="string" offset="0" value="#CXRLE"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-life-macrocell">
    <comment>Life pattern, as a macrocell tree</comment>
    <sub-class-of type="text/plain"/>
    <icon name="org.petrilife.Petri"/>
    <glob pattern="*.mc"/>
    <magic priority="60">
      <match type="string" offset="0" value="[M2]"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-life-plaintext">
    <comment>Life pattern, as plain text</comment>
    <sub-class-of type="text/plain"/>
    <icon name="org.petrilife.Petri"/>
    <glob pattern="*.cells"/>
  </mime-type>
  <mime-type type="application/x-life-lif">
    <comment>Life pattern, as Life 1.05 or 1.06</comment>
    <sub-class-of type="text/plain"/>
    <icon name="org.petrilife.Petri"/>
    <glob pattern="*.lif"/>
    <glob pattern="*.life"/>
    <magic priority="60">
      <match type="string" offset="0" value="#Life 1.0"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-life-mcell">
    <comment>Life pattern, from MCell</comment>
    <sub-class-of type="text/plain"/>
    <icon name="org.petrilife.Petri"/>
    <glob pattern="*.mcl"/>
    <magic priority="60">
      <match type="string" offset="0" value="#MCell"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-petri-level">
    <comment>Petri level</comment>
    <sub-class-of type="text/plain"/>
    <icon name="org.petrilife.Petri"/>
    <glob pattern="*.petri-level"/>
  </mime-type>
</mime-info>
