# The named fields of actors. A user's table has the same form; see docs/skyward-actors.md.
# A mask stands where its bits are, in params1 unless `word` names another. Field names follow the community's.
# The masks are findings of the Skyward Sword modding community, most of them from the decompilation, zeldaret/ss (CC0),
# and the Wii randomizer, ssrando (MIT, © 2020 Skyward Sword Rando Team).
# Each actor's section and usual bits are in actor_catalogue.csv.

ActTag:
  subtype: {mask: 0x0000003F}
  trigscenefid: {mask: 0x00003FC0}
  trig2scenefid: {mask: 0x003FC000}
Barrel:
  scenefid: {mask: 0x0FF00000, access: owns}
  2scenefid: {mask: 0x000FF000}
BlockUg:
  subtype: {mask: 0x000000FF}
  scenefid: {mask: 0x0000FF00, access: sets}
  2scenefid: {mask: 0x00FF0000, access: owns}
BlsRock:
  scenefid: {mask: 0x000000FF, access: owns}
  2scenefid: {mask: 0xFF000000, access: owns}
Bombf:
  untrigscenefid: {mask: 0x0000FF00}
BrgFall:
  ropeFlagsscenefid: {mask: 0x000000FF, run: 3}
  bridgeDownscenefid: {mask: 0x0000FF00}
BrgStp:
  leftPegscenefid: {mask: 0x0000FF00, run: 2}
  rightPegscenefid: {mask: 0x00FF0000, run: 2}
BtlTg: &beetle_zone
  subtype: {mask: 0x0000000F}
  shape: {mask: 0x00000030}
  scenefid: {mask: 0x003FC000, access: reads}
  past_only: {mask: 0x00C00000}
BtlTgC: *beetle_zone
Cam2Tag: &camera_trigger
  camera: {mask: 0x000000FF, link: CAM}
  scenefid: {mask: 0x00FF0000}
CamTag: *camera_trigger
Char: &chair
  subtype: {mask: 0x0000000F}
  setscenefid: {mask: 0x00000FF0}
CharA: *chair
CharB: *chair
CharC: *chair
CharD: *chair
CharE: *chair
chest:
  scenefid: {mask: 0x000000FF, access: owns}
  itemid: {mask: 0x0000FF00}
ClrWall:
  scenefid: {mask: 0x000000FF, access: reads}
  subtype: {mask: 0x00000F00}
DieTag:
  setscenefid: {mask: 0x00000FF0}
DmtGate:
  subtype: {mask: 0x0000FF00}
  storyfid: {mask: 0x07FF0000}
Door:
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
  scenefid: {mask: 0x00003FC0, access: owns}
Dowsing:
  untrigscenefid: {mask: 0x000000FF}
  trigscenefid: {mask: 0x0000FF00}
  subtype: {mask: 0x000F0000}
  untrigstoryfid: {mask: 0x7FF00000}
  trigstoryfid: {word: anglez, mask: 0x07FF}
EBc:
  setscenefid: {word: anglez, mask: 0x00FF}
EKs:
  subtype: {mask: 0x00000007}
  start_state: {mask: 0x00000038}
  scenefid: {mask: 0x003FC000, access: reads}
  pathIdx: {mask: 0x3FC00000, link: PATH}
ERemly:
  subtype: {mask: 0x0000000F}
  scenefid: {mask: 0x00000FF0, access: sets-and-reads}
ESm:
  subtype: {mask: 0x0000000F}
  trigscenefid: {mask: 0x0000FF00}
EvfTag:
  event: {mask: 0x000000FF, link: EVNT}
  setstoryfid: {mask: 0x0007FF00}
  trigstoryfid: {mask: 0x3FF80000}
EvntTag:
  event: {mask: 0x000000FF, link: EVNT, also: [eventIdx]}
  setscenefid: {mask: 0x0000FF00}
  trigscenefid: {mask: 0x00FF0000}
Fire:
  subtype: {mask: 0x0000000F}
FrmLand:
  scenefid: {mask: 0x0000FF00, access: sets-and-reads}
GodCube:
  storyfid: {mask: 0x000007FF, access: owns}
Grave:
  scenefid: {mask: 0x000003FC, access: sets-and-reads}
HrpHint:
  scenefid: {mask: 0x000000FF, access: owns, also: [spawnscenefid]}
InsctTg:
  count: {mask: 0x0000000F}
  subtype: {mask: 0x000000F0}
  spawn_type: {mask: 0x00000F00}
  untrigscenefid: {mask: 0x000FF000}
Item:
  scenefid: {mask: 0x0003FC00, access: owns}
  itemid: {mask: 0x000000FF}
IvyRope:
  dropscenefid: {mask: 0x000FF000}
Log:
  scenefid: {mask: 0x00FF0000, access: owns}
  logInteractionType: {mask: 0x03000000, values: [moves once, fixed, resettable], also: [type]}
MassTag:
  subtype: {mask: 0x00000007}
  spacing: {mask: 0x000007F0}
  scatter: {mask: 0x0003F800}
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
OcGrs:
  subtype: {mask: 0x0000000F}
PushBlk:
  pathIdx: {mask: 0x00000FF0, link: PATH}
  goalscenefid: {mask: 0x000FF000, access: sets-and-reads}
  restrictscenefid: {mask: 0x0FF00000}
  isSwitchGoal: {mask: 0x30000000, also: [hasSwitchGoal]}
  useLargerRadius: {mask: 0xC0000000, also: [usLargerRadius]}
RopeIga:
  start_state: {mask: 0x0000000F}
  scenefid: {mask: 0x00000FF0}
saveObj:
  scenefid: {mask: 0x000000FF, access: owns}
  subtype: {mask: 0x0000FF00, values: [save only, to the sky, leave dungeon]}
  scen_link: {mask: 0x00FF0000, link: SCEN, doubtful: true}
  saveobj_name_id: {word: params2, mask: 0x000000FF}
ScChang:
  scen_link: {mask: 0x000000FF, link: SCEN}
  trigscenefid: {mask: 0xFF000000}
  trigstoryfid: {word: anglex, mask: 0x07FF}
  untrigstoryfid: {word: anglez, mask: 0x07FF}
Soil:
  scenefid: {mask: 0x00000FF0, access: owns}
StreamT:
  scenefid: {mask: 0x000000FF}
  area: {mask: 0x0000FF00}
  speed: {mask: 0x00FF0000}
Sw:
  type: {mask: 0x0000000F, also: [switchType]}
  offscenefid: {mask: 0x00000FF0}
  onscenefid: {mask: 0x003FC000, access: sets}
SwAreaT:
  setscenefid: {mask: 0x000000FF}
  unsetscenefid: {mask: 0x0000FF00}
  setstoryfid: {word: anglex, mask: 0x07FF}
  unsetstoryfid: {word: anglez, mask: 0x07FF}
SwDir2:
  combo1: {mask: 0x00070000, values: [up, down, left, right]}
  combo2: {mask: 0x00380000, values: [up, down, left, right]}
  combo3: {mask: 0x01C00000, values: [up, down, left, right]}
  combo4: {mask: 0x0E000000, values: [up, down, left, right]}
Swhit:
  setscenefid: {mask: 0x000007F8}
  unsetscenefid: {mask: 0x0007F800}
SwTag:
  setscenefid: {mask: 0x00003FC0}
  count: {mask: 0x0FC00000}
  trigscenefid: {mask: 0x003FC000, run: count}
SwWall:
  # Not the low byte, which is FF or 00 in every switch of the game.
  scenefid: {mask: 0x0000FF00, access: sets}
TBox:
  itemid: {word: anglez, mask: 0x01FF}
  chestid: {word: anglez, mask: 0xFE00}
  spawnscenefid: {mask: 0x0FF00000}
  setscenefid: {word: anglex, mask: 0x00FF}
  trigstoryfid: {word: params2, mask: 0x000007FF}
  presence: {mask: 0xF0000000, values: [not created]}
  placement: {word: anglex, mask: 0x0100, values: [buried, on the ground]}
  group: {word: anglex, mask: 0x3C00}
TgReact:
  scenefid: {mask: 0x000000FF, access: owns}
  subtype: {mask: 0xF0000000}
  trigscenefid: {word: anglex, mask: 0x00FF}
TgSndAr:
  sound_flag: {mask: 0x000000FF}
  shape: {mask: 0xF0000000}
TgTimer:
  subtype: {mask: 0x000000FF}
  timer: {mask: 0x0000FF00}
  trigscenefid: {mask: 0x00FF0000}
  setscenefid: {mask: 0xFF000000}
TlpTag:
  area: {mask: 0x0000FF00}
  trigscenefid: {mask: 0x00FF0000}
  shownscenefid: {mask: 0xFF000000, access: sets-and-reads}
TowerB:
  scenefid: {mask: 0x000000FF, access: owns}
trolley:
  scenefid: {mask: 0x00FF0000, access: owns}
TstShtr:
  subtype: {mask: 0x0000000F}
  side1room: {mask: 0x03F00000}
  side2room: {mask: 0xFC000000}
  side1scenefid: {word: anglex, mask: 0x00FF, access: reads}
  side2scenefid: {word: anglex, mask: 0xFF00, access: reads}
Tubo:
  scenefid: {mask: 0x00000FF0, access: owns}
UtaStop:
  tempflag: {mask: 0x000000FF, flag: scene, access: reads}
  ring: {mask: 0x00000F00}
  angle: {mask: 0x0000F000}
V_Clip:
  viewclip_index: {mask: 0x0000003F}
  areaIdx: {mask: 0x0000F000, link: AREA}
WarpObj:
  untrigscenefid: {mask: 0x000000FF}
  trigscenefid: {mask: 0x0000FF00}
  scen_link: {mask: 0x00FF0000, link: SCEN}
WndMilD:
  setscenefid: {mask: 0x000000FF, run: 2}
  openedscenefid: {mask: 0x0000FF00}
WoodTag: &wood_area
  subtype: {mask: 0x0000000F}
WoodTg2: *wood_area
