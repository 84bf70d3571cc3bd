<?xml version="1.0" encoding="UTF-8"?>
<!--
  A program that lists application/json becomes its default wherever no other lists it, even ahead
  of a text editor. So campaigns have a type of their own, told by how the file begins. The low
  weight leaves every other .json file as it was.
-->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-swtracker-campaign">
    <comment>swtracker campaign</comment>
    <sub-class-of type="application/json"/>
    <icon name="swtracker"/>
    <glob pattern="*.json" weight="10"/>
    <magic priority="80">
      <match type="string" offset="1:16" value="&quot;format&quot;:">
        <match type="string" offset="12:200" value="&quot;state&quot;:">
          <match type="string" offset="20:240" value="&quot;game&quot;:"/>
        </match>
      </match>
    </magic>
  </mime-type>
</mime-info>
