; Elevators that start above their usual place.
;
; The low nibble of an elevator command says by how many half rows its car is raised. The game ignores that nibble.

.include "game.inc"

; Banks 4 and 5 each have a routine that reads the elevator command.
.macro remember_elevator bank, reader, free_space
    .local remember
    patch bank, reader, 3
        jsr remember            ; was: lda object_column
    endpatch

    patch bank, free_space, 16
    remember:
        lda object_code
        sta elevator_code
        lda object_column
        rts
    endpatch
.endmacro

remember_elevator 4, $823E, $83DC
remember_elevator 5, $824F, $A54F

; The car is being put into slot 0.
patch 0, $9169, 6
    jsr set_car_height          ; was: lda #USUAL_ELEVATOR_Y, sta slot_y, sta slot_list_index
    nop
    nop
    nop
endpatch

patch 0, $AB00, 48
set_car_height:
    lda #USUAL_ELEVATOR_Y
    sta slot_list_index
    ldy world
    cpy #FIRST_PALACE_WORLD
    bcc @store                  ; caves have elevators too, which stay as they are

    lda elevator_code
    and #$0F
    asl                         ; half rows to pixels
    asl
    asl
    eor #$FF                    ; subtract them from the usual height
    sec
    adc #USUAL_ELEVATOR_Y
@store:
    sta slot_y
    rts
endpatch
