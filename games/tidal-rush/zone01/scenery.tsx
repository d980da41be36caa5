<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="scenery" tilewidth="16" tileheight="16" tilecount="288" columns="16">
 <image source="art/scenery.png" width="256" height="288"/>
</tileset>
