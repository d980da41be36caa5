<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="terrain" tilewidth="16" tileheight="16" tilecount="1408" columns="32">
 <image source="art/terrain.png" width="512" height="704"/>
</tileset>
