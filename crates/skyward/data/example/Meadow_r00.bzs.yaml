format: roomwright-stage
version: 1
sections:
  SCEN:
    - {name: Grotto, room: 0, entrance: 0}
  PATH:
    - {pnt_start_idx: 0, pnt_total_count: 4}
  PNT:
    - {posx: -1300, posz: 500}
    - {posx: -1300, posz: -100}
    - {posx: -700, posz: -100}
    - {posx: -700, posz: -500}
  AREA:
    - {posx: 900, posz: 450, sizex: 900, sizey: 400, sizez: 600, angle: 2730}
  PLY:
    - {entrance_id: 0, posx: 0, posz: 1100, angley: 32768}
    - {entrance_id: 1, posx: 0, posz: -800}
  LAY:
    0:
      OBJS:
        - {name: saveObj, posx: -450, posz: 950, angley: 16384, scenefid: 1, subtype: save only}
        - {name: TBox, posx: -1250, posz: -750, itemid: 32, chestid: 0, spawnscenefid: 4}
        - {name: BlsRock, posx: 0, posz: -950, scenefid: 2}
      OBJ:
        - {name: PushBlk, posx: -1300, posz: 500, pathIdx: 0, goalscenefid: 4}
        - {name: Tubo, posx: 350, posz: 1000, scenefid: 5}
        - {name: Tubo, posx: 480, posz: 1060}
        - {name: Soil, posx: 1400, posz: -500, scenefid: 6}
      STAG:
        - {name: ScChang, posx: 0, posz: -1150, sizex: 500, sizey: 400, sizez: 200, scen_link: 0, trigscenefid: 2}
        - {name: V_Clip, posx: 1200, posz: -750, sizex: 900, sizey: 900, sizez: 900, viewclip_index: 0}
    1:
      OBJ:
        - {name: Item, posx: 300, posz: 100, itemid: 4, scenefid: 7}
        - {name: NpcTke, posx: 900, posz: 450, trigareaindex: 0, trigscenefid: 8, talk_behaviour: 10001}
        - {name: SwWall, posx: 1500, posz: 900, angley: 49152, scenefid: 8}
    2:
      OBJ:
        - {name: Item, posx: 300, posz: 100, itemid: 4, scenefid: 7}
        - {name: Npckyu1, posx: 600, posz: -300, angley: 57344, trigstoryfid: 300, talk_behaviour: 10002}
