<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="yard" tilewidth="16" tileheight="16" tilecount="6" columns="6">
 <image source="yard.png" width="96" height="16"/>
 <tile id="3" type="water"/>
 <tile id="5" type="sack"/>
</tileset>
