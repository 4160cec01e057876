; Elevators and items in a boss's room.
;
; Link could leave a fight by the elevator. And when Horsehead, Helmethead, Gooma or Thunderbird dies, the game strikes
; every sprite in the room, which destroys the elevator and picks up keys and bags from afar.

.include "game.inc"

; Link stands in the car, whose slot is in X, and the game reads which way he wants to go.
patch 7, $D8D3, 3
    jsr read_car_direction      ; was: lda up_down_buttons
endpatch

patch 7, $FF54, 28
; During a fight the car moves only towards its usual height. So it cannot leave the room, and it cannot hold Link in
; the shaft either.
read_car_direction:
    lda screen_lock
    beq @done
    lda #BUTTON_DOWN
    ldy slot_y, x
    cpy #USUAL_ELEVATOR_Y
    bcc @limit
    lda #BUTTON_UP
@limit:
    and up_down_buttons
    sta up_down_buttons
@done:
    lda up_down_buttons
    rts
endpatch

; Banks 4 and 5 each have a loop that strikes the sprite in each slot X. Y holds the strength, and must stay.
.macro strike_enemies_only bank, call, free_space
    .local hit_enemy, spare
    patch bank, call, 3
        jsr hit_enemy           ; was: jsr hit_sprite
    endpatch

    patch bank, free_space, 16
    hit_enemy:
        lda slot_id, x
        cmp #FIRST_ENEMY_ID
        bcc spare
        cmp #ELEVATOR_ID
        beq spare
        jmp hit_sprite
    spare:
        rts
    endpatch
.endmacro

strike_enemies_only 4, $BEE2, $83FC
strike_enemies_only 5, $A3AF, $A56F
