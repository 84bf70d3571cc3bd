<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>@APP_ID@</id>
  <name>swtracker</name>
  <summary>@SUMMARY@</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT</project_license>
  <developer_name>@AUTHORS@</developer_name>
  <description>
    <p>@ABOUT@</p>
  </description>
  @HOMEPAGE@
  <launchable type="desktop-id">swtracker.desktop</launchable>
  <provides>
    <binary>swtracker</binary>
    <mediatype>application/x-swtracker-campaign</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="@VERSION@" date="@DATE@"/>
  </releases>
</component>
