<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-mansion">
    <comment>Mansion for the game Thief</comment>
    <sub-class-of type="application/json"/>
    <icon name="mansion-editor"/>
    <glob pattern="*.mansion"/>
  </mime-type>
  <mime-type type="application/x-mansion-game">
    <comment>Saved game of Thief</comment>
    <sub-class-of type="application/json"/>
    <icon name="mansion-editor"/>
    <glob pattern="*.game"/>
  </mime-type>
</mime-info>
