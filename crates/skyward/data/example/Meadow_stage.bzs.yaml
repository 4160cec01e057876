format: roomwright-stage
version: 1
sections:
  LYSE:
    - {story_flag: 300, night: 0, layer: 2}
    - {story_flag: -1, night: 0, layer: 1}
  STIF:
    - {wtf1: 1, wtf2: 1, wtf3: 1, flagindex: 6}
  LAY:
