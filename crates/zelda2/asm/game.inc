; Names for the parts of the US release that the code changes use, and the macros that place code.
;
; Each .s file here is one change, in the syntax of the ca65 assembler. The changes do not depend on each other, and
; no two use the same bytes. assembled.txt holds their machine code, which is what Roomwright writes.

; ---- RAM
touched_tile      = $03     ; after a test for a collision
is_fairy          = $13
link_y            = $29
slot_y            = $2A     ; six sprite slots; the elevator is in slot 0 and the locked door in slot 1
projectile_y      = $30
slot_id           = $A1
slot_list_index   = $BC     ; a value of $80 or more means that the sprite is not in the enemy list
layout_pointer    = $D4
ppu_control_copy  = $FF
object_column     = $010A   ; while a layout is read
is_falling_in     = $0704
enters_mid_room   = $0705   ; by elevator, or by a fall
world             = $0707
screen_lock       = $0728   ; not 0 during a boss fight
scroll_page       = $072A
scroll_x          = $072C
object_place      = $0730   ; while a layout is read: the row in the high nibble
object_code       = $0731   ; while a layout is read: the command's second byte
up_down_buttons   = $0743
encounter_size    = $075A
world_bank        = $0769   ; 4 in palaces 1 to 6, and 5 in the Great Palace

; ---- RAM that the game does not use, behind the room's tiles
layout_copy       = $6400   ; 256 bytes
elevator_code     = $6500
door_place        = $6501

PPU_CONTROL       = $2000

; ---- Data of the world's bank
lava_tile         = $8520

; ---- Values
FIRST_PALACE_WORLD = 3
ELEVATOR_ID       = $13
FIRST_ENEMY_ID    = 3       ; below it are the fairy, the item and the locked door
USUAL_ELEVATOR_Y  = $98
BUTTON_UP         = 8
BUTTON_DOWN       = 4

; ---- Routines of bank 7, which is always mapped
hit_sprite        = $E726
map_world_bank    = $FFC9
map_bank          = $FFCC

; `patch BANK, ADDRESS, SIZE` starts code for that place, and `endpatch` ends it. The code may take at most SIZE bytes.
; The output is the bank, the address and the length, followed by the code.
patch_count .set 0

.macro patch bank, address, size
    patch_count .set patch_count + 1
    patch_start .set address
    patch_size .set size
    .byte bank
    .word address
    .byte .ident(.sprintf("patch_length_%d", patch_count))
    .org address
.endmacro

.macro endpatch
    .ident(.sprintf("patch_length_%d", patch_count)) = * - patch_start
    .assert * - patch_start <= patch_size, error, "the code is too long for its place"
.endmacro
