; Locked doors at any row.
;
; The game keeps only the column of a door command, and puts every door at row 8.

.include "game.inc"

USUAL_DOOR_Y = $A0
STATUS_BAR_HEIGHT = $20
SPARKLE_OFFSET = $0C

; Banks 4 and 5 each have a routine that reads the door command.
.macro remember_door bank, reader, free_space
    .local remember
    patch bank, reader, 3
        jsr remember            ; was: lda object_column
    endpatch

    patch bank, free_space, 16
    remember:
        lda object_place
        sta door_place
        lda object_column
        rts
    endpatch
.endmacro

remember_door 4, $8245, $83EC
remember_door 5, $8256, $A55F

; The door is being put into slot 1.
patch 0, $9118, 4
    jsr set_door_height         ; was: lda #USUAL_DOOR_Y, sta slot_y + 1
    nop
endpatch

patch 0, $AB30, 32
set_door_height:
    lda #USUAL_DOOR_Y
    ldy world
    cpy #FIRST_PALACE_WORLD
    bcc @store                  ; doors outside palaces stay as they are

    lda door_place
    and #$F0                    ; the row times 16
    clc
    adc #STATUS_BAR_HEIGHT
@store:
    sta slot_y + 1
    rts
endpatch

; The door, whose slot is in X, has been opened and leaves a sparkle.
patch 7, $D9AA, 4
    jsr set_sparkle_height      ; was: lda #USUAL_DOOR_Y + SPARKLE_OFFSET, sta projectile_y
    nop
endpatch

patch 7, $FF4C, 8
set_sparkle_height:
    lda slot_y, x
    clc
    adc #SPARKLE_OFFSET
    sta projectile_y
    rts
endpatch
