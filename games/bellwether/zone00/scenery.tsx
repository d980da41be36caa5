<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="scenery" tilewidth="128" tileheight="104" tilecount="30" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image source="scenery/tree.png" width="56" height="62"/>
 </tile>
 <tile id="1">
  <image source="scenery/tree-gold.png" width="56" height="62"/>
 </tile>
 <tile id="2">
  <image source="scenery/tree-dark.png" width="56" height="62"/>
 </tile>
 <tile id="3">
  <image source="scenery/tree-apple.png" width="56" height="62"/>
 </tile>
 <tile id="4">
  <image source="scenery/tree-blossom.png" width="56" height="62"/>
 </tile>
 <tile id="5">
  <image source="scenery/pine.png" width="40" height="62"/>
 </tile>
 <tile id="6">
  <image source="scenery/oak.png" width="128" height="104"/>
 </tile>
 <tile id="7">
  <image source="scenery/bush.png" width="28" height="22"/>
 </tile>
 <tile id="8">
  <image source="scenery/bush-roses.png" width="28" height="22"/>
 </tile>
 <tile id="9">
  <image source="scenery/cottage.png" width="98" height="74"/>
 </tile>
 <tile id="10">
  <image source="scenery/bakery.png" width="114" height="76"/>
 </tile>
 <tile id="11">
  <image source="scenery/hall.png" width="114" height="76"/>
 </tile>
 <tile id="12">
  <image source="scenery/mill.png" width="106" height="90"/>
 </tile>
 <tile id="13">
  <image source="scenery/well.png" width="38" height="44"/>
 </tile>
 <tile id="14">
  <image source="scenery/fence.png" width="32" height="18"/>
 </tile>
 <tile id="15">
  <image source="scenery/fence-end.png" width="8" height="34"/>
 </tile>
 <tile id="16">
  <image source="scenery/wall.png" width="32" height="20"/>
 </tile>
 <tile id="17">
  <image source="scenery/haystack.png" width="36" height="32"/>
 </tile>
 <tile id="18">
  <image source="scenery/hive.png" width="20" height="24"/>
 </tile>
 <tile id="19">
  <image source="scenery/sign.png" width="24" height="24"/>
 </tile>
 <tile id="20">
  <image source="scenery/stone.png" width="28" height="34"/>
 </tile>
 <tile id="21">
  <image source="scenery/boulder.png" width="28" height="20"/>
 </tile>
 <tile id="22">
  <image source="scenery/barrel.png" width="20" height="22"/>
 </tile>
 <tile id="23">
  <image source="scenery/sacks.png" width="30" height="20"/>
 </tile>
 <tile id="24">
  <image source="scenery/scarecrow.png" width="28" height="38"/>
 </tile>
 <tile id="25">
  <image source="scenery/bridge.png" width="48" height="62"/>
 </tile>
 <tile id="26">
  <image source="scenery/reeds.png" width="20" height="24"/>
 </tile>
 <tile id="27">
  <image source="scenery/log.png" width="40" height="18"/>
 </tile>
 <tile id="28">
  <image source="scenery/bunting.png" width="112" height="20"/>
 </tile>
 <tile id="29">
  <image source="scenery/table.png" width="44" height="26"/>
 </tile>
</tileset>
