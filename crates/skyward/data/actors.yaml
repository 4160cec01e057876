# The named fields of actors. A user's table has the same form; see docs/skyward-actors.md.
# A mask stands where its bits are, in params1 unless `word` names another. Field names are the community's.

Barrel:
  section: OBJ
  scenefid: {mask: 0x0FF00000, access: owns}
  2scenefid: {mask: 0x000FF000}
BlsRock:
  section: OBJS
  scenefid: {mask: 0x000000FF, access: owns}
  2scenefid: {mask: 0xFF000000, access: owns}
BrgFall:
  section: OBJS
  ropeFlagsscenefid: {mask: 0x000000FF, run: 3}
  bridgeDownscenefid: {mask: 0x0000FF00}
BrgStp:
  section: OBJS
  leftPegscenefid: {mask: 0x0000FF00, run: 2}
  rightPegscenefid: {mask: 0x00FF0000, run: 2}
chest:
  section: OBJ
  scenefid: {mask: 0x000000FF, access: owns}
  itemid: {mask: 0x0000FF00}
Door:
  section: OBJS
  subtype: {mask: 0x0000003F}
  needs_key: {mask: 0x00000040}
  scen_link: {mask: 0x0000FF00, link: SCEN}
  talk_behaviour: {mask: 0xFFFF0000}
  lockbehavior: {word: anglex, mask: 0x00FF}
  scenefid: {word: anglex, mask: 0xFF00, access: sets-and-reads}
  open_failed_scenefid: {word: params2, mask: 0x000000FF, access: sets}
  front_roomid: {word: anglez, mask: 0x03F0}
  back_roomid: {word: anglez, mask: 0xFC00}
DoorBs:
  section: OBJS
  scenefid: {mask: 0x00003FC0, access: owns}
EBc:
  section: OBJ
  setscenefid: {word: anglez, mask: 0x00FF}
EvfTag:
  section: STAG
  event: {mask: 0x000000FF, link: EVNT}
  setstoryfid: {mask: 0x0007FF00}
  trigstoryfid: {mask: 0x3FF80000}
EvntTag:
  section: STAG
  event: {mask: 0x000000FF, link: EVNT, also: [eventIdx]}
  setscenefid: {mask: 0x0000FF00}
  trigscenefid: {mask: 0x00FF0000}
FrmLand:
  section: OBJ
  scenefid: {mask: 0x0000FF00, access: sets-and-reads}
GodCube:
  section: OBJ
  storyfid: {mask: 0x000007FF, access: owns}
HrpHint:
  section: OBJ
  scenefid: {mask: 0x000000FF, access: owns, also: [spawnscenefid]}
Item:
  section: OBJ
  scenefid: {mask: 0x0003FC00, access: owns}
  itemid: {mask: 0x000000FF}
Log:
  section: OBJ
  scenefid: {mask: 0x00FF0000, access: owns}
  logInteractionType: {mask: 0x03000000, values: [moves once, fixed, resettable], also: [type]}
Npc:
  family: true
  section: OBJ
  trigstoryfid: {mask: 0x001FFC00}
  untrigstoryfid: {mask: 0xFFE00000}
  talk_behaviour: {word: anglez, mask: 0xFFFF}
# These keep something else in the family's bits, at least in some of their objects.
NpcBdsw: {doubtful: true}
NpcBdz: {doubtful: true}
NpcBRvl: {doubtful: true}
NpcMole: {doubtful: true}
NpcResc: {doubtful: true}
NpcSltk: {doubtful: true}
NpcStr: {doubtful: true}
NpcTke:
  subtype: {mask: 0x000000FF}
  trigscenefid: {word: anglex, mask: 0x00FF}
  untrigscenefid: {word: anglex, mask: 0xFF00, access: sets-and-reads}
  trigareaindex: {word: angley, mask: 0x00FF, link: AREA, also: [area]}
PushBlk:
  section: OBJ
  pathIdx: {mask: 0x00000FF0, link: PATH}
  goalscenefid: {mask: 0x000FF000, access: sets-and-reads}
  restrictscenefid: {mask: 0x0FF00000}
  isSwitchGoal: {mask: 0x30000000, also: [hasSwitchGoal]}
  useLargerRadius: {mask: 0xC0000000, also: [usLargerRadius]}
saveObj:
  section: OBJS
  scenefid: {mask: 0x000000FF, access: owns}
  subtype: {mask: 0x0000FF00, values: [save only, to the sky, leave dungeon]}
  scen_link: {mask: 0x00FF0000, link: SCEN, doubtful: true}
  saveobj_name_id: {word: params2, mask: 0x000000FF}
ScChang:
  section: STAG
  scen_link: {mask: 0x000000FF, link: SCEN}
  trigscenefid: {mask: 0xFF000000}
  trigstoryfid: {word: anglex, mask: 0x07FF}
  untrigstoryfid: {word: anglez, mask: 0x07FF}
Soil:
  section: OBJ
  scenefid: {mask: 0x00000FF0, access: owns}
Sw:
  section: OBJ
  type: {mask: 0x0000000F, also: [switchType]}
  offscenefid: {mask: 0x00000FF0}
  onscenefid: {mask: 0x003FC000, access: sets}
SwAreaT:
  section: STAG
  setscenefid: {mask: 0x000000FF}
  unsetscenefid: {mask: 0x0000FF00}
  setstoryfid: {word: anglex, mask: 0x07FF}
  unsetstoryfid: {word: anglez, mask: 0x07FF}
SwDir2:
  section: OBJ
  combo1: {mask: 0x00070000, values: [up, down, left, right]}
  combo2: {mask: 0x00380000, values: [up, down, left, right]}
  combo3: {mask: 0x01C00000, values: [up, down, left, right]}
  combo4: {mask: 0x0E000000, values: [up, down, left, right]}
Swhit:
  section: OBJ
  setscenefid: {mask: 0x000007F8}
  unsetscenefid: {mask: 0x0007F800}
SwWall:
  section: OBJ
  # Not the low byte, which is FF or 00 in every switch of the game.
  scenefid: {mask: 0x0000FF00, access: sets}
TBox:
  section: OBJS
  itemid: {word: anglez, mask: 0x01FF}
  chestid: {word: anglez, mask: 0xFE00}
  spawnscenefid: {mask: 0x0FF00000}
  setscenefid: {word: anglex, mask: 0x00FF}
  trigstoryfid: {word: params2, mask: 0x000007FF}
TowerB:
  section: OBJ
  scenefid: {mask: 0x000000FF, access: owns}
trolley:
  section: OBJS
  scenefid: {mask: 0x00FF0000, access: owns}
TstShtr:
  section: DOOR
  subtype: {mask: 0x0000000F}
  side1room: {mask: 0x03F00000}
  side2room: {mask: 0xFC000000}
  side1scenefid: {word: anglex, mask: 0x00FF, access: reads}
  side2scenefid: {word: anglex, mask: 0xFF00, access: reads}
Tubo:
  section: OBJ
  scenefid: {mask: 0x00000FF0, access: owns}
UtaStop:
  section: OBJ
  tempflag: {mask: 0x000000FF, flag: scene, access: reads}
  ring: {mask: 0x00000F00}
  angle: {mask: 0x0000F000}
V_Clip:
  section: STAG
  viewclip_index: {mask: 0x0000003F}
  areaIdx: {mask: 0x0000F000, link: AREA}
WarpObj:
  section: OBJ
  untrigscenefid: {mask: 0x000000FF}
  trigscenefid: {mask: 0x0000FF00}
  scen_link: {mask: 0x00FF0000, link: SCEN}
WndMilD:
  section: OBJ
  setscenefid: {mask: 0x000000FF, run: 2}
  openedscenefid: {mask: 0x0000FF00}
