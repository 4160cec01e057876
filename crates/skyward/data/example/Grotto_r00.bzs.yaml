format: roomwright-stage
version: 1
sections:
  SCEN:
    - {name: Meadow, room: 0, entrance: 1}
  PLY:
    - {entrance_id: 0, posz: 700, angley: 32768}
  LAY:
    0:
      OBJ:
        - {name: Swhit, posx: 600, posz: -400, setscenefid: 12}
        - {name: Barrel, posx: -600, posz: 200, scenefid: 13}
        - {name: EBc, posx: -200, posz: -300, setscenefid: temp 0}
      STAG:
        - {name: ScChang, posz: 950, sizex: 500, sizey: 400, sizez: 200, scen_link: 0}
