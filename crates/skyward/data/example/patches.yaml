# Try: roomwright patch Stage patches.yaml --option open-grotto=true -o Patched
global:
  startsceneflags:
    Meadow:
      - 1 # The statue was visited
Meadow:
  - name: A better reward for the block puzzle
    type: objpatch
    room: 0
    layer: 0
    objtype: OBJS
    id: 0xFC01
    expect: TBox
    object:
      itemid: 48
  - name: No rock before the grotto
    type: objdelete
    onlyif: Option "open-grotto" Enabled
    room: 0
    layer: 0
    objtype: OBJS
    id: 0xFC02
    expect: BlsRock
  - name: The way in no longer waits for the rock
    type: objpatch
    onlyif: Option "open-grotto" Enabled
    room: 0
    layer: 0
    objtype: STAG
    id: 0xFC07
    expect: ScChang
    object:
      trigscenefid: -1
