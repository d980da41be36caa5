<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="objects" tilewidth="32" tileheight="32" tilecount="18" columns="6" objectalignment="center">
 <image source="art/object-icons.png" width="192" height="96"/>
 <tile id="0" type="Start"/>
 <tile id="1" type="Shell"/>
 <tile id="2" type="Clam"/>
 <tile id="3" type="Spring"/>
 <tile id="4" type="Booster"/>
 <tile id="5" type="Spikes"/>
 <tile id="6" type="Platform"/>
 <tile id="7" type="Beacon"/>
 <tile id="8" type="Bell"/>
 <tile id="9" type="Hermit"/>
 <tile id="10" type="Gull"/>
 <tile id="11" type="Snapper"/>
 <tile id="12" type="Urchin"/>
 <tile id="13" type="Jelly"/>
 <tile id="14" type="Turret"/>
 <tile id="15" type="Piston"/>
 <tile id="16" type="Coil"/>
 <tile id="17" type="BeatPlatform"/>
</tileset>
