; Elevators in rooms that Link falls into.
;
; When Link enters a room that has an elevator, and not by one of its sides, the game takes it that he rides the
; elevator. It moves the car to the ceiling and Link into the car, also after a fall.

.include "game.inc"

; The car has been put at its starting place. The next instruction skips the ride if Y is 0.
patch 0, $916F, 3
    jsr is_riding_in            ; was: ldy enters_mid_room
endpatch

patch 0, $AB50, 16
is_riding_in:
    ldy is_falling_in
    bne @falls
    ldy enters_mid_room
    rts
@falls:
    ldy #0
    rts
endpatch
