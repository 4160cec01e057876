format: roomwright-stage
version: 1
sections:
  PLY:
    - {entrance_id: 0, posz: -1100, angley: 32768}
  LAY:
    0:
      OBJS:
        - {name: TBox, posz: -1800, itemid: 48, chestid: 1}
      OBJ:
        - {name: Item, posx: 400, posz: -1600, itemid: 3, scenefid: 14}
