format: roomwright-stage
version: 1
sections:
  STIF:
    - {wtf1: 1, wtf2: 1, wtf3: 1, flagindex: 6}
  RMPL:
    - {room: 0, related: [1]}
    - {room: 1, related: [0]}
  LAY:
    0:
      DOOR:
        - {name: TstShtr, posz: -900, subtype: 0, side1room: 0, side2room: 1, side1scenefid: 12}
